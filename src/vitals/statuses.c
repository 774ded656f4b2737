// Statuses at work. Each instance has one timer, for whatever it must do next. A later end or tick does not set
// another: the old one finds nothing due, and sets itself again.
#include "vitals/statuses.h"

#include "content/content.h"
#include "content/effects.h"
#include "ecs/reader.h"
#include "ecs/timers.h"
#include "ecs/write.h"

enum { MOST_INSTANCES = 10000 };

static ath_active_status *find_instance(const ath_world *world, ath_entity owner, uint64_t cause) {
    return ath_is_live(world, owner)
               ? ath_instance_from(world, ath_lookup(world, ath_index(owner), ATH_ACTIVE_STATUSES), cause)
               : NULL;
}

static ath_time sooner(ath_time a, ath_time b) {
    return !a || (b && b < a) ? b : a;
}

static void set_wake(ath_world *world, ath_entity owner, ath_active_status *instance) {
    const ath_time due = sooner(instance->ends, sooner(instance->next_tick, instance->next_pulse));
    if (due && (!instance->wake || due < instance->wake)) {
        instance->wake = due;
        ath_set_timer(world, ATH_TIMER_STATUS, due,
                      (ath_timer){.subject = owner, .blame = instance->blame, .cause = instance->cause});
    }
}

static bool is_summed_up_as(const ath_active_statuses *a, const ath_active_statuses *b) {
    return a->control == b->control && a->features == b->features;
}

// Brings up to date all that follows from an entity's statuses. `added` is the status of a new instance, if that is all
// that has changed; else 0.
static void summarise(ath_world *world, uint32_t index, ath_id added) {
    ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    if (!active) {
        return;
    }
    uint32_t count = 0;
    const ath_active_status *const all = ath_tallies_of(world, index, 0, &count);
    const ath_active_statuses before = *active;
    active->control = added ? before.control | ath_status_def_of(world, added)->control_bits : 0;
    active->features = added ? before.features | ath_status_def_of(world, added)->features : 0;
    // An ending adds nothing, so the search can stop once all that there was has been found again.
    for (uint32_t i = 0; !added && i < count && !is_summed_up_as(active, &before); i++) {
        active->control |= ath_status_def_of(world, all[i].status)->control_bits;
        active->features |= ath_status_def_of(world, all[i].status)->features;
    }
    const uint32_t features = active->features;
    if ((before.features ^ features) & ATH_HAS_TRIGGERS) {
        ath_write(world, index, ATH_REACTIVE, features & ATH_HAS_TRIGGERS ? active : NULL);
    }
    if (!ath_list_count(world, active->list)) {
        ath_take(world, index, ATH_ACTIVE_STATUSES);
    }
    if ((before.features | features) & ATH_CHANGES_POOLS) {
        ath_update_maximums(world, index);
    }
}

static uint64_t tell(ath_world *world, uint32_t index, ath_event_kind kind, const ath_active_status *instance,
                     uint32_t detail) {
    return ath_emit(world, (ath_event){.kind = (uint16_t)kind,
                                       .subject = ath_entity_in(world, index),
                                       .other = instance->source,
                                       .amount = instance->stacks * ATH_UNIT,
                                       .what = instance->status,
                                       .spell = instance->spell,
                                       .detail = (uint16_t)detail});
}

static bool shares_a_tag(const ath_world *world, ath_list immunities, const ath_status *def) {
    const ath_id *const tags = ath_catalog_items(world->catalog, def->tags);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, def->tags); i++) {
        if (ath_has_id(ath_heap_of(world, immunities), immunities, tags[i])) {
            return true;
        }
    }
    return false;
}

// A status never makes its owner immune to itself, or it could not be renewed.
static bool is_immune(const ath_world *world, uint32_t index, ath_id status) {
    const ath_status *const def = ath_status_def_of(world, status);
    const ath_list *const own = ath_lookup(world, index, ATH_IMMUNE_TO);
    bool immune = own && shares_a_tag(world, *own, def);
    uint32_t count = 0;
    const ath_active_status *const all = ath_tallies_of(world, index, ATH_HAS_IMMUNITIES, &count);
    for (uint32_t i = 0; i < count && !immune; i++) {
        immune =
            all[i].status != status && shares_a_tag(world, ath_status_def_of(world, all[i].status)->immune_to, def);
    }
    return immune;
}

// `old` is in the entity's list, and may have moved afterwards.
static void rewrite(ath_world *world, uint32_t index, ath_active_status *old, ath_active_status changed) {
    const ath_active_status was = *old;
    set_wake(world, ath_entity_in(world, index), &changed);
    *old = changed;
    if (changed.power != was.power || changed.stacks != was.stacks) {
        ath_tally(world, ath_value(world, index, ATH_ACTIVE_STATUSES), &changed, 1);
        ath_tally(world, ath_value(world, index, ATH_ACTIVE_STATUSES), &was, -1);
        summarise(world, index, 0);
    }
}

static void renew(ath_world *world, uint32_t index, ath_active_status *old, const ath_active_status *fresh) {
    const ath_status *const def = ath_status_def_of(world, old->status);
    ath_active_status renewed = *fresh;
    renewed.cause = old->cause;
    renewed.wake = old->wake;
    renewed.next_pulse = old->next_pulse;
    renewed.next_tick = def->stacking == ATH_RESTART ? fresh->next_tick : old->next_tick;
    if (def->stacking == ATH_EXTEND) {
        renewed.ends = old->ends && fresh->ends ? ATH_MIN(old->ends + (fresh->ends - world->now), 2 * ATH_MAX_TIME) : 0;
    } else if (def->stacking == ATH_STACK) {
        renewed.stacks = ATH_MIN(old->stacks + fresh->stacks, def->max_stacks);
    } else if (def->stacking == ATH_IGNORE || (def->stacking == ATH_STRONGEST && fresh->power < old->power)) {
        return;
    }
    tell(world, index, ATH_EVENT_STATUS_APPLIED, &renewed, 1);
    rewrite(world, index, old, renewed);
}

static float strength_of(const ath_active_status *instance) {
    return instance->power * (float)instance->stacks;
}

// Where auras of one kind overlap and do not add up, the strongest keeps the instance going. The best of those that
// have been turned away since then stands ready as its relief.
static void prolong(ath_world *world, uint32_t index, ath_active_status *old, const ath_active_status *fresh) {
    if (strength_of(fresh) >= strength_of(old)) {
        ath_active_status prolonged = *fresh;
        prolonged.cause = old->cause;
        prolonged.next_tick = old->next_tick;
        prolonged.wake = old->wake;
        prolonged.is_shared = old->relief_stacks || (old->source != fresh->source && ath_is_live(world, old->source));
        rewrite(world, index, old, prolonged);
    } else if (strength_of(fresh) >= old->relief_power * (float)old->relief_stacks) {
        old->relief_power = fresh->power;
        old->relief_stacks = fresh->stacks;
        old->is_shared = true;
    }
}

// The weaker aura's next pulse comes within a tick, and makes the instance its own.
static void relieve(ath_world *world, uint32_t index, ath_active_status *old) {
    ath_active_status relieved = *old;
    relieved.ends += world->catalog->settings.tick;
    relieved.power = old->relief_power;
    relieved.stacks = old->relief_stacks;
    relieved.relief_stacks = 0;
    rewrite(world, index, old, relieved);
}

static void add_instance(ath_world *world, uint32_t index, ath_active_status fresh) {
    if (!ath_holds(world, index, ATH_ACTIVE_STATUSES)) {
        ath_put(world, index, ATH_ACTIVE_STATUSES, &(ath_active_statuses){0});
    }
    ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    ath_active_status *const added =
        active ? ath_append_item(world, ATH_ACTIVE_STATUSES, &active->list, sizeof *added) : NULL;
    if (!added) {
        return;
    }
    fresh.cause = tell(world, index, ATH_EVENT_STATUS_APPLIED, &fresh, 0);
    set_wake(world, ath_entity_in(world, index), &fresh);
    *added = fresh;
    ath_enter_rival(world, active, &fresh);
    ath_tally(world, active, &fresh, 1);
    ath_settle_digest(world, active);
    const ath_cause outer = ath_because(world, fresh.cause, fresh.blame);
    summarise(world, index, fresh.status);
    if (fresh.next_pulse) {
        ath_pulse_aura(world, index, &fresh);
    }
    world->cause = outer;
}

static ath_active_status instance_for(const ath_world *world, ath_application application) {
    const ath_status *const def = ath_status_def_of(world, application.status);
    const ath_time duration = application.duration ? application.duration : def->duration;
    const bool radiates = def->aura.radius > 0 && application.origin != ATH_STATUS_FROM_AURA;
    return (ath_active_status){.source = application.source,
                               .blame = world->cause.blame,
                               .ends = duration ? world->now + duration : 0,
                               .next_tick = def->effects ? world->now + def->interval : 0,
                               .next_pulse = radiates ? world->now + world->catalog->settings.tick : 0,
                               .status = application.status,
                               .spell = application.spell,
                               .power = ATH_MIN(application.power, ATH_MOST_POWER),
                               .stacks = def->stacking == ATH_STACK ? ATH_MIN(application.stacks, def->max_stacks) : 1,
                               .origin = (int32_t)application.origin};
}

void ath_give_status(ath_world *world, uint32_t index, ath_application application) {
    if (ath_holds(world, index, ATH_DEAD)) {
        return;
    }
    const ath_active_status fresh = instance_for(world, application);
    const bool is_from_aura = application.origin == ATH_STATUS_FROM_AURA;
    ath_active_status *const old = ath_rival_of(world, index, &fresh);
    uint32_t count = 0;
    ath_instances_of(world, index, &count);
    if (is_immune(world, index, fresh.status) || (!old && count >= MOST_INSTANCES)) {
        if (!is_from_aura) {
            tell(world, index, ATH_EVENT_STATUS_RESISTED, &fresh, 0);
        }
    } else if (!old) {
        add_instance(world, index, fresh);
    } else if (is_from_aura) {
        prolong(world, index, old, &fresh);
    } else {
        renew(world, index, old, &fresh);
    }
}

static void announce_end(ath_world *world, uint32_t index, const ath_active_status *ended, ath_status_end why) {
    const ath_cause outer =
        ath_because(world, tell(world, index, ATH_EVENT_STATUS_ENDED, ended, why), world->cause.blame);
    if (ended->next_pulse) {
        ath_withdraw_aura(world, index, ended);
    }
    world->cause = outer;
}

static void end_instance(ath_world *world, uint32_t index, const ath_active_status *instance, ath_status_end why) {
    ath_active_statuses *const active = ath_value(world, index, ATH_ACTIVE_STATUSES);
    const ath_active_status ended = *instance;
    ath_remove_item(world, &active->list,
                    (uint32_t)(instance - (const ath_active_status *)ath_list_items(world, active->list)));
    ath_tally(world, active, &ended, -1);
    ath_settle_digest(world, active);
    announce_end(world, index, &ended, why);
}

void ath_end_status(ath_world *world, uint32_t index, const ath_active_status *instance, ath_status_end why) {
    end_instance(world, index, instance, why);
    summarise(world, index, 0);
}

void ath_end_statuses(ath_world *world, uint32_t index, ath_status_filter *filter, const void *context, uint32_t most,
                      ath_status_end why) {
    uint32_t ended = 0;
    uint32_t count = 0;
    const ath_active_status *all = ath_instances_of(world, index, &count);
    for (uint32_t nth = count; nth-- > 0 && ended < most;) {
        if (nth < count && (!filter || filter(world, &all[nth], context))) {
            end_instance(world, index, &all[nth], why);
            all = ath_instances_of(world, index, &count);
            ended++;
        }
    }
    if (ended) {
        summarise(world, index, 0);
    }
}

static bool is_awaited(const ath_world *world, const ath_timer *timer) {
    const ath_active_status *const instance = find_instance(world, timer->subject, timer->cause);
    return instance && instance->wake == ath_timer_time(timer);
}

static ath_landing landing_of(ath_entity owner, const ath_active_status *instance) {
    return (ath_landing){
        .source = instance->source, .subject = owner, .spell = instance->spell, .power = strength_of(instance)};
}

// A tick that falls on the last instant comes before the end.
static void wake(ath_world *world, const ath_timer *timer) {
    ath_active_status *instance = find_instance(world, timer->subject, timer->cause);
    if (!instance || instance->wake != world->now) {
        return;
    }
    const ath_active_status was = *instance;
    const ath_status *const def = ath_status_def_of(world, was.status);
    world->cause.blame = was.blame;
    instance->wake = 0;
    instance->next_tick += was.next_tick == world->now ? def->interval : 0;
    instance->next_pulse += was.next_pulse == world->now ? world->catalog->settings.tick : 0;
    if (was.next_pulse == world->now && was.ends != world->now) {
        ath_pulse_aura(world, ath_index(timer->subject), &was);
    }
    if (was.next_tick == world->now) {
        ath_landing tick = landing_of(timer->subject, &was);
        tick.is_tick = true;
        ath_apply_effects(world, def->effects, &tick);
    }
    instance = find_instance(world, timer->subject, timer->cause);
    if (instance && instance->ends == world->now && instance->relief_stacks) {
        relieve(world, ath_index(timer->subject), instance);
    } else if (instance && instance->ends == world->now) {
        ath_landing landing = landing_of(timer->subject, instance);
        ath_end_status(world, ath_index(timer->subject), instance, ATH_STATUS_RAN_OUT);
        ath_apply_effects(world, def->final_effects, &landing);
    } else if (instance) {
        set_wake(world, timer->subject, instance);
    }
}

static void wake_all(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, wake, NULL);
}

static const ath_timer_def status_timer = {.fire = wake_all, .is_live = is_awaited, .what = ATH_KIND_STATUS};

static void on_owner_dead(ath_world *world, const ath_event *signal) {
    ath_end_statuses(world, ath_index(signal->subject), NULL, NULL, UINT32_MAX, ATH_STATUS_OWNER_LOST);
}

// The component goes with instances in it only when its owner is destroyed.
static void on_active_statuses(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_list list = after ? 0 : ((const ath_active_statuses *)before)->list;
    for (uint32_t nth = ath_list_count(world, list); nth-- > 0;) {
        const ath_active_status instance = ((const ath_active_status *)ath_list_items(world, list))[nth];
        announce_end(world, ath_index(entity), &instance, ATH_STATUS_OWNER_LOST);
    }
}

static void on_list_gone(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)entity, (void)user;
    if (!after) {
        ath_active_statuses gone = *(const ath_active_statuses *)before;
        ath_discard_digest(world, &gone);
    }
}

static bool is_to_come(const ath_world *world, ath_time time) {
    return !time || time >= world->now;
}

static bool are_sound(const ath_world *world, const ath_active_status *all, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!all[i].status || all[i].stacks < 1 || all[i].cause > world->last_event ||
            !is_to_come(world, all[i].ends) || !is_to_come(world, all[i].next_tick) ||
            !is_to_come(world, all[i].next_pulse) || (i && all[i].cause <= all[i - 1].cause)) {
            return false;
        }
    }
    return true;
}

// It starts or stops ticking and radiating as a new instance would.
static void follow_edit(ath_world *world, uint32_t index, ath_active_status *instance) {
    const ath_active_status fresh =
        instance_for(world, (ath_application){instance->status, .origin = (ath_status_origin)instance->origin});
    instance->next_tick = instance->next_tick && fresh.next_tick ? instance->next_tick : fresh.next_tick;
    instance->next_pulse = instance->next_pulse && fresh.next_pulse ? instance->next_pulse : fresh.next_pulse;
    set_wake(world, ath_entity_in(world, index), instance);
}

// Any digest that it has come with is another world's.
void ath_resume_statuses(ath_world *world, uint32_t index) {
    ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    if (active) {
        active->tallies = active->rivals = 0;
        ath_settle_digest(world, active);
    }
}

// A status may have gained or lost modifiers, controls or triggers since it was saved.
void ath_restore_statuses(ath_world *world, ath_reader *reader) {
    ATH_FOR_HOLDERS(index, world, ATH_ACTIVE_STATUSES) {
        ath_active_statuses *const active = ath_value(world, index, ATH_ACTIVE_STATUSES);
        const uint32_t count = ath_list_count(world, active->list);
        if (!ath_insist(reader,
                        active->list & ATH_IN_WORLD && are_sound(world, ath_list_items(world, active->list), count))) {
            return;
        }
        for (uint32_t i = 0; i < count; i++) {
            follow_edit(world, index, (ath_active_status *)ath_heap_items(&world->heap, active->list) + i);
        }
        ath_resume_statuses(world, index);
        // Each bit that might be there, so that summing up looks at all of them.
        active->features =
            ~(uint32_t)ATH_HAS_TRIGGERS | (ath_holds(world, index, ATH_REACTIVE) ? ATH_HAS_TRIGGERS : 0U);
        summarise(world, index, 0);
    }
}

void ath_declare_status_rules(ath_content *content) {
    ath_declare_hook(content, ATH_ACTIVE_STATUSES, on_active_statuses);
    ath_declare_index(content, ATH_ACTIVE_STATUSES, on_list_gone);
    ath_declare_nature(content);
    ath_declare_listener(content, ATH_SIGNAL_LOST, ATH_ACTIVE_STATUSES, on_owner_dead);
    content->registry.timers[ATH_TIMER_STATUS] = status_timer;
}
