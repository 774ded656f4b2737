// Casts that other things set off. Each is a link in a chain that the signals carry along. No link comes twice in one
// chain, and chains are limited in length and in number, so every step ends.
#include "spell/spell.h"

#include "base/random.h"
#include "content/content.h"

enum { LONGEST_CHAIN = 64, SPARE_LINKS = 100000, LINKS_AN_ENTITY = 16 };

static bool extend_chain(ath_world *world, ath_entity owner, uint64_t reaction, ath_id spell) {
    uint32_t length = 0;
    for (uint32_t link = world->chain; link; link = world->chain_links.items[link - 1].outer, length++) {
        if (world->chain_links.items[link - 1].owner == owner &&
            world->chain_links.items[link - 1].reaction == reaction) {
            return false;
        }
    }
    if (length >= LONGEST_CHAIN || world->chain_links.count >= SPARE_LINKS + LINKS_AN_ENTITY * ath_count(world, 0)) {
        ath_emit(world, (ath_event){.kind = ATH_EVENT_CHAIN_CUT, .subject = owner, .spell = spell});
        return false;
    }
    world->chain = ATH_PUSH(&world->memory, &world->chain_links, ((ath_chain_link){owner, reaction, world->chain}));
    return world->chain;
}

static void cast_in_chain(ath_world *world, const ath_cast_def *def, uint64_t reaction, ath_cast_manner manner) {
    const uint32_t outer = world->chain;
    if (extend_chain(world, def->caster, reaction << 32U | def->aim.spell, def->aim.spell)) {
        ath_try_cast(world, *def, manner, true, NULL);
    }
    world->chain = outer;
}

// The signal carries the power in `what`, whether there is a point in the low bit of `detail`, and the manner above.
void ath_want_cast(ath_world *world, ath_entity caster, const ath_aim *aim, ath_cast_manner manner) {
    const ath_event signal = {.kind = ATH_SIGNAL_CAST_WANTED,
                              .subject = caster,
                              .other = aim->target,
                              .what = ath_bits_of(aim->power),
                              .spell = aim->spell,
                              .detail = (uint16_t)(manner * 2 + aim->has_point)};
    ath_signal(world, ath_with_point(signal, aim->point));
}

static void on_cast_wanted(ath_world *world, const ath_event *signal) {
    const ath_aim aim = {signal->other, ath_event_point(signal), ath_float_of(signal->what), signal->spell,
                         signal->detail % 2};
    if (ath_is_live(world, signal->subject)) {
        cast_in_chain(world, &(ath_cast_def){signal->subject, aim}, ath_occasion_count,
                      (ath_cast_manner)(signal->detail / 2));
    }
}

// A status can set off the hook that asked for it, so this too is a link.
static void on_status_wanted(ath_world *world, const ath_event *signal) {
    const uint32_t outer = world->chain;
    const uint64_t reaction = (uint64_t)ath_occasion_count + 1 + signal->detail;
    if (ath_is_live(world, signal->subject) &&
        extend_chain(world, signal->subject, reaction << 32U | signal->what, 0)) {
        ath_grant_status_wish(world, signal);
    }
    world->chain = outer;
}

static bool is_occasion(const ath_trigger *trigger, const ath_event *signal, bool is_for_blame) {
    const ath_occasion *const occasion = &ath_occasions[trigger->when];
    return occasion->event == signal->kind && occasion->is_for_blame == is_for_blame &&
           (occasion->detail < 0 || occasion->detail == signal->detail) &&
           (!trigger->damage_type || trigger->damage_type == signal->what);
}

static void fire(ath_world *world, ath_entity owner, ath_trigger trigger, const ath_event *signal, bool is_for_blame) {
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_TRIGGER, world->now);
    if (trigger.chance < 1 && !ath_succeeds(ath_roll(dice, owner, ath_next_occurrence(world)), trigger.chance)) {
        return;
    }
    const ath_entity other = is_for_blame ? signal->subject : signal->other ? signal->other : signal->blame;
    const double amount = (double)signal->amount / ATH_UNIT;
    const ath_aim aim = {.target = trigger.target ? owner : other,
                         .power = trigger.scaled ? (float)ATH_MIN(amount, ATH_MOST_POWER) : 1,
                         .spell = trigger.spell};
    const bool is_own_death = signal->kind == ATH_EVENT_DIED && !is_for_blame;
    cast_in_chain(world, &(ath_cast_def){owner, aim}, (uint64_t)trigger.when,
                  is_own_death ? ATH_BY_LAST_GASP : ATH_BY_TRIGGER);
}

// What a trigger casts may change or destroy its owner, so the list is looked up afresh for each.
static void fire_own(ath_world *world, const ath_event *signal, bool is_for_blame) {
    const ath_entity owner = is_for_blame ? signal->blame : signal->subject;
    const ath_list *list = NULL;
    for (uint32_t i = 0; (list = ath_get(world, owner, ATH_TRIGGERS)) && i < ath_list_count(world, *list); i++) {
        const ath_trigger trigger = ((const ath_trigger *)ath_list_items(world, *list))[i];
        if (is_occasion(&trigger, signal, is_for_blame)) {
            fire(world, owner, trigger, signal, is_for_blame);
        }
    }
}

// The oldest instance with triggers that came after one event and was there by another, or NULL.
static const ath_active_status *next_reactive(const ath_world *world, ath_entity owner, uint64_t after, uint64_t by) {
    uint32_t count = 0;
    const ath_active_status *const all =
        ath_is_live(world, owner) ? ath_tallies_of(world, ath_index(owner), ATH_HAS_TRIGGERS, &count) : NULL;
    for (uint32_t i = ath_instances_before(all, count, after + 1); i < count && all[i].cause <= by; i++) {
        if (ath_status_def_of(world, all[i].status)->triggers) {
            return &all[i];
        }
    }
    return NULL;
}

static void fire_of_statuses(ath_world *world, const ath_event *signal, bool is_for_blame) {
    const ath_entity owner = is_for_blame ? signal->blame : signal->subject;
    const ath_active_status *instance = NULL;
    for (uint64_t last = 0; (instance = next_reactive(world, owner, last, signal->id));) {
        const ath_list list = ath_status_def_of(world, instance->status)->triggers;
        const ath_trigger *const triggers = ath_catalog_items(world->catalog, list);
        last = instance->cause;
        for (uint32_t i = 0; i < ath_catalog_count(world->catalog, list) && ath_is_live(world, owner); i++) {
            if (is_occasion(&triggers[i], signal, is_for_blame)) {
                fire(world, owner, triggers[i], signal, is_for_blame);
            }
        }
    }
}

static void for_subject(ath_world *world, const ath_event *signal) {
    fire_own(world, signal, false);
}

static void for_blame(ath_world *world, const ath_event *signal) {
    fire_own(world, signal, true);
}

static void for_subjects_statuses(ath_world *world, const ath_event *signal) {
    fire_of_statuses(world, signal, false);
}

static void for_blames_statuses(ath_world *world, const ath_event *signal) {
    fire_of_statuses(world, signal, true);
}

void ath_declare_triggers(ath_content *content) {
    for (uint32_t i = 0; i < ath_occasion_count; i++) {
        const ath_occasion occasion = ath_occasions[i];
        const bool blames = occasion.is_for_blame;
        if (!i || occasion.event != ath_occasions[i - 1].event || blames != ath_occasions[i - 1].is_for_blame) {
            ath_add_listener(content,
                             (ath_listener){occasion.event, ATH_TRIGGERS, blames ? for_blame : for_subject, blames});
            ath_add_listener(content, (ath_listener){occasion.event, ATH_REACTIVE,
                                                     blames ? for_blames_statuses : for_subjects_statuses, blames});
        }
    }
    ath_declare_listener(content, ATH_SIGNAL_CAST_WANTED, 0, on_cast_wanted);
    ath_declare_listener(content, ATH_SIGNAL_STATUS_WANTED, 0, on_status_wanted);
}
