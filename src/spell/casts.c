// A cast from its acceptance to the one event that ends it. refusals.h explains `in_full`.
#include "base/marks.h"
#include "base/maths.h"
#include "content/content.h"
#include "content/effects.h"
#include "ecs/reader.h"
#include "ecs/timers.h"
#include "spell/refusals.h"
#include "spell/things.h"

ATH_INLINE ath_event event_of(const ath_cast_context *cast, ath_event_kind kind, uint32_t detail) {
    return (ath_event){.kind = (uint16_t)kind,
                       .subject = cast->caster,
                       .other = cast->state.aim.target,
                       .spell = cast->state.aim.spell,
                       .detail = (uint16_t)detail};
}

ATH_INLINE uint64_t tell(ath_world *world, const ath_cast_context *cast, ath_event_kind kind, uint32_t detail) {
    return ath_emit(world, event_of(cast, kind, detail));
}

ATH_INLINE uint64_t tell_of_start(ath_world *world, const ath_cast_context *cast, bool in_full) {
    if (in_full && cast->state.aim.has_point) {
        return ath_emit(world, ath_with_point(event_of(cast, ATH_EVENT_CAST_STARTED, 1), cast->state.aim.point));
    }
    return tell(world, cast, ATH_EVENT_CAST_STARTED, 0);
}

// An `immediate` spell has nothing more to do with its target, so a killing blow does not cancel it.
static inline bool hangs_on_target(const ath_cast_context *cast) {
    return ath_needs_target(cast->spell) && cast->spell->payload != ATH_IMMEDIATE;
}

static inline void start_aiming(ath_world *world, uint32_t caster, uint32_t target) {
    ath_spell_state *const state = ath_spell_state_of(world);
    if (!ATH_EXTEND(&world->memory, &state->aimings, ath_index_limit(world) + 1)) {
        return;
    }
    ath_aiming *const aimings = state->aimings.items;
    const uint32_t first = aimings[target + 1].first;
    aimings[caster + 1].next = first;
    aimings[caster + 1].previous = 0;
    aimings[first].previous = caster + 1;
    aimings[target + 1].first = caster + 1;
}

static inline void stop_aiming(ath_world *world, const ath_cast_context *cast) {
    if (!hangs_on_target(cast) || world->memory.failed) {
        return;
    }
    ath_aiming *const aimings = ath_spell_state_of(world)->aimings.items;
    const ath_aiming own = aimings[ath_index(cast->caster) + 1];
    aimings[(size_t)(ath_index(cast->state.aim.target) + 1) * !own.previous].first = own.next;
    aimings[own.previous].next = own.next;
    aimings[own.next].previous = own.previous;
}

static inline ath_cast_context cast_of(const ath_world *world, ath_entity caster, const ath_casting *state) {
    return (ath_cast_context){caster, ath_spell_of(world, state->aim.spell), *state};
}

// The `castStarted` event tells a cast from any other, for timers too.
static inline ath_casting *find_in_flight(const ath_world *world, ath_entity caster, uint64_t cause) {
    ath_casting *const state =
        ath_is_live(world, caster) ? ath_lookup_sized(world, ath_index(caster), ATH_CASTING, sizeof *state) : NULL;
    return state && state->cause == cause ? state : NULL;
}

// Field by field: a block copy would have to wait for the small stores that have just built it.
ATH_INLINE ath_aim copy_of(const ath_aim *aim) {
    return (ath_aim){aim->target, {aim->point.x, aim->point.y, aim->point.z}, aim->power, aim->spell, aim->has_point};
}

ATH_INLINE void take_flight(ath_world *world, const ath_cast_context *cast) {
    ath_casting *const state = ath_attach(world, ath_index(cast->caster), ATH_CASTING);
    if (state) {
        *state = (ath_casting){copy_of(&cast->state.aim), cast->state.started,  cast->state.ends,
                               cast->state.cause,         cast->state.landings, cast->state.pending};
    }
    if (hangs_on_target(cast)) {
        start_aiming(world, ath_index(cast->caster), ath_index(cast->state.aim.target));
    }
}

static inline void leave_flight(ath_world *world, const ath_cast_context *cast) {
    stop_aiming(world, cast);
    ath_detach(world, ath_index(cast->caster), ATH_CASTING);
}

ATH_INLINE void tell_of_end(ath_world *world, const ath_cast_context *cast, ath_event_kind kind, uint32_t detail) {
    const uint64_t ended = tell(world, cast, kind, detail);
    if (ATH_UNLIKELY(cast->spell->feedback)) {
        const ath_cause outer = ath_because(world, ended, ath_blame_for(cast->spell, cast->caster));
        ath_end_cues(world, cast, kind == ATH_EVENT_CAST_SUCCEEDED);
        world->cause = outer;
    }
}

// A cancellation is put down to what brought it about, and any other end to the cast itself.
static void end_cast(ath_world *world, const ath_cast_context *cast, ath_event_kind kind, uint32_t detail) {
    const bool has_reason = kind == ATH_EVENT_CAST_CANCELLED && (world->cause.event || world->cause.blame);
    const ath_cause outer =
        has_reason ? world->cause : ath_because(world, cast->state.cause, ath_blame_for(cast->spell, cast->caster));
    tell_of_end(world, cast, kind, detail);
    world->cause = outer;
}

void ath_stop_cast(ath_world *world, uint32_t caster, ath_event_kind kind, uint32_t detail) {
    const ath_casting *const state = ath_lookup(world, caster, ATH_CASTING);
    if (state) {
        const ath_cast_context stopped = cast_of(world, ath_entity_in(world, caster), state);
        leave_flight(world, &stopped);
        end_cast(world, &stopped, kind, detail);
    }
}

static void consume_reagents(ath_world *world, const ath_cast_context *cast) {
    const ath_reagent *const reagents = ath_catalog_items(world->catalog, cast->spell->reagents);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, cast->spell->reagents); i++) {
        if (reagents[i].consumed) {
            ath_use_up(world, ath_index(cast->caster), reagents[i].item, (uint32_t)reagents[i].count);
        }
    }
}

ATH_INLINE void pay(ath_world *world, const ath_cast_context *cast, bool in_full) {
    const uint32_t caster = ath_index(cast->caster);
    const ath_cost *const costs = ath_catalog_items(world->catalog, cast->spell->cost);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, cast->spell->cost); i++) {
        const bool is_spared = costs[i].pool == ATH_HEALTH && ath_holds(world, caster, ATH_IMMORTAL);
        ath_pool *const pool = costs[i].amount && !is_spared ? ath_pool_of(world, caster, costs[i].pool) : NULL;
        if (pool) {
            pool->current -= ATH_MIN(costs[i].amount, pool->current);
            ath_pause_regeneration(world, pool);
        }
        if (pool && costs[i].pool == ATH_HEALTH && !pool->current && !ath_holds(world, caster, ATH_DEAD)) {
            ath_kill(world, caster, (ath_hit){.spell = cast->state.aim.spell});
        }
    }
    if (cast->spell->cooldown) {
        ath_start_cooldown(world, caster, cast->state.aim.spell, cast->spell);
    }
    if (in_full && cast->spell->reagents) {
        consume_reagents(world, cast);
    }
}

ATH_INLINE int32_t land(ath_world *world, const ath_cast_context *cast, bool pays, ath_effect_choice choice,
                        bool in_full) {
    const uint64_t outer = world->cause.event;
    int32_t result = ATH_LANDED;
    world->cause.event = tell(world, cast, ATH_EVENT_CAST_LANDED, 0);
    if (pays) {
        pay(world, cast, in_full);
    }
    if (!in_full || cast->spell->is_plain) {
        ath_landing landing = ath_landing_for(cast->caster, &cast->state.aim);
        ath_apply_effects(world, cast->spell->effects, &landing);
    } else if (cast->spell->projectile.speed > 0) {
        ath_launch(world, cast);
    } else {
        result = ath_deliver(world, cast, choice, 0);
    }
    world->cause.event = outer;
    return result;
}

static void wait_for_host(ath_world *world, ath_cast_context cast, int32_t pending) {
    cast.state.pending = pending;
    if (!ath_is_alive(world, cast.caster)) {
        tell_of_end(world, &cast, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_CASTER_LOST);
    } else if (hangs_on_target(&cast) && !ath_is_alive(world, cast.state.aim.target)) {
        tell_of_end(world, &cast, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_TARGET_LOST);
    } else if (ath_holds(world, ath_index(cast.caster), ATH_CASTING)) {
        tell_of_end(world, &cast, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_INTERRUPTED);
    } else {
        take_flight(world, &cast);
    }
}

// After the last landing of a cast that is not in flight.
ATH_INLINE void conclude(ath_world *world, const ath_cast_context *cast, int32_t result) {
    if (result == ATH_LANDED) {
        tell_of_end(world, cast, ATH_EVENT_CAST_SUCCEEDED, 0);
    } else if (result == ATH_LANDING_FAILED) {
        end_cast(world, cast, ATH_EVENT_CAST_FAILED, ATH_REFUSED_CONDITION);
    } else {
        wait_for_host(world, *cast, result);
    }
}

// After a landing that leaves its caster busy, unless the landing itself has ended the cast.
static void carry_on(ath_world *world, const ath_cast_context *cast, int32_t result) {
    ath_casting *const state = find_in_flight(world, cast->caster, cast->state.cause);
    if (state && result == ATH_LANDING_FAILED) {
        ath_stop_cast(world, ath_index(cast->caster), ATH_EVENT_CAST_FAILED, ATH_REFUSED_CONDITION);
    } else if (state) {
        state->pending = result;
    }
}

// Haste squeezes the whole of a channel, so it has as many landings as ever. An edit can leave some overdue.
static ath_time next_pulse(const ath_cast_context *cast) {
    const ath_time length = cast->state.ends - cast->state.started;
    const ath_time unhurried = (cast->state.landings + 1) * cast->spell->interval;
    const double share = (double)unhurried / (double)cast->spell->cast_duration;
    return cast->state.started + (length == cast->spell->cast_duration ? unhurried : ath_round((double)length * share));
}

static inline bool has_pulses_left(const ath_cast_context *cast) {
    return cast->state.landings < cast->spell->pulses;
}

// `count` tells the timer whom to fetch from memory.
ATH_INLINE void set_cast_timer(ath_world *world, const ath_cast_context *cast, bool in_full) {
    const ath_time due = in_full && has_pulses_left(cast) ? next_pulse(cast) : cast->state.ends;
    ath_set_timer(world, ATH_TIMER_CAST, in_full ? ATH_MAX(due, world->now) : due,
                  (ath_timer){.subject = cast->caster,
                              .blame = ath_blame_for(cast->spell, cast->caster),
                              .cause = cast->state.cause,
                              .count = !in_full || hangs_on_target(cast) ? ath_index(cast->state.aim.target) : 0});
}

// A channel's verbs come at its end, together with the rest if a pulse falls there.
static ath_effect_choice choice_at_end(const ath_spell *spell) {
    return !ath_is_channel(spell) || spell->pulses * spell->interval == spell->cast_duration ? ATH_ALL_EFFECTS
                                                                                             : ATH_ONLY_VERBS;
}

// Returns whether the cast is still in flight: a host's hook that was asked may have ended it too.
ATH_INLINE bool passes_checks(ath_world *world, const ath_cast_context *cast, bool pays, bool does_verbs,
                              bool in_full) {
    const ath_refusal refusal = ath_check_landing(world, cast, pays, does_verbs, in_full);
    if (refusal) {
        ath_stop_cast(world, ath_index(cast->caster), ATH_EVENT_CAST_FAILED, refusal);
    }
    return !refusal && (!in_full || ath_holds(world, ath_index(cast->caster), ATH_CASTING));
}

static void go_on_with_channel(ath_world *world, ath_cast_context *cast, ath_casting *state) {
    const bool pulses = has_pulses_left(cast);
    cast->state.landings += pulses;
    const bool is_last = world->now >= cast->state.ends && !has_pulses_left(cast);
    const bool lands = pulses || cast->spell->has_verbs;
    if (lands && !passes_checks(world, cast, false, is_last, true)) {
        return;
    }
    if (is_last) {
        leave_flight(world, cast);
        conclude(world, cast,
                 lands ? land(world, cast, false, pulses ? ATH_ALL_EFFECTS : ATH_ONLY_VERBS, true) : ATH_LANDED);
    } else {
        state->landings++;
        set_cast_timer(world, cast, true);
        land(world, cast, false, ATH_ALL_BUT_VERBS, true);
    }
}

// The last landing comes after the flight, so that the deaths which it causes do not cancel it.
ATH_INLINE void complete(ath_world *world, const ath_cast_context *cast, bool in_full) {
    const bool lands = !in_full || cast->spell->payload == ATH_ON_COMPLETION;
    if (!lands || passes_checks(world, cast, true, true, in_full)) {
        leave_flight(world, cast);
        conclude(world, cast, lands ? land(world, cast, true, ATH_ALL_EFFECTS, in_full) : ATH_LANDED);
    }
}

static ATH_NOINLINE void go_on_in_full(ath_world *world, ath_entity caster, ath_casting *state) {
    ath_cast_context cast = cast_of(world, caster, state);
    if (ath_is_channel(cast.spell)) {
        go_on_with_channel(world, &cast, state);
    } else if (!state->pending) {
        complete(world, &cast, true);
    }
}

ATH_INLINE void go_on(ath_world *world, const ath_timer *timer) {
    ath_casting *const state = find_in_flight(world, timer->subject, timer->cause);
    const ath_spell *const spell = state ? ath_spell_of(world, state->aim.spell) : NULL;
    if (spell && ath_is_bare(world, spell, ath_index(timer->subject), timer->count)) {
        complete(world, &(ath_cast_context){timer->subject, spell, {state->aim}}, false);
    } else if (spell) {
        go_on_in_full(world, timer->subject, state);
    }
}

ATH_INLINE void warm_landing(ath_world *world, const ath_timer *timer) {
    ath_warm_cast(world, ath_index(timer->subject), timer->count);
    ath_warm(world, timer->count, ATH_HEALTH);
}

static void go_on_with_all(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, go_on, warm_landing);
}

static bool is_in_flight(const ath_world *world, const ath_timer *timer) {
    return find_in_flight(world, timer->subject, timer->cause);
}

void ath_resume_cast(ath_world *world, uint32_t caster) {
    ath_casting *const state = ath_value(world, caster, ATH_CASTING);
    const uint32_t first = (uint32_t)state->pending;
    state->pending = 0;
    const ath_cast_context cast = cast_of(world, ath_entity_in(world, caster), state);
    const ath_cause outer = ath_because(world, cast.state.cause, ath_blame_for(cast.spell, cast.caster));
    if (world->now < cast.state.ends) {
        carry_on(world, &cast, ath_deliver(world, &cast, ATH_ALL_EFFECTS, first));
    } else {
        leave_flight(world, &cast);
        conclude(world, &cast, ath_deliver(world, &cast, choice_at_end(cast.spell), first));
    }
    world->cause = outer;
}

static void apply_attributes(const ath_world *world, ath_cast_context *cast) {
    const uint32_t caster = ath_index(cast->caster);
    const double power = cast->state.aim.power * ath_attribute_of(world, caster, ATH_POWER);
    const double haste = ath_attribute_of(world, caster, ATH_HASTE);
    const ath_time length = cast->state.ends - cast->state.started;
    cast->state.aim.power = (float)ATH_MIN(ATH_MAX(power, 0), ATH_MOST_POWER);
    if (length) {
        const ath_time hurried = ath_round((double)length / (1 + ATH_MAX(haste, -0.9)));
        cast->state.ends = cast->state.started + ATH_MAX(hurried, 1);
    }
}

ATH_INLINE void begin_by_choice(ath_world *world, const ath_cast_context *cast) {
    const uint32_t caster = ath_index(cast->caster);
    const ath_pool_list *const pools = ath_pools_of(world);
    for (uint32_t i = 1; i < pools->count; i++) {
        ath_pool *const pool = ath_pool_of(world, caster, pools->ids[i]);
        if (pool) {
            ath_pause_regeneration(world, pool);
        }
    }
    if (cast->spell->global_cooldown) {
        ath_start_global_cooldown(world, caster, cast->spell->global_cooldown);
    }
}

static void land_at_once(ath_world *world, ath_cast_context cast, bool takes_time) {
    const int32_t result = land(world, &cast, true, ATH_ALL_EFFECTS, true);
    if (takes_time) {
        carry_on(world, &cast, result);
    } else {
        conclude(world, &cast, result);
    }
}

ATH_INLINE void accept(ath_world *world, ath_entity caster, const ath_spell *spell, const ath_aim *aim,
                       bool is_triggered, bool in_full) {
    const bool takes_time = spell->cast_duration && !is_triggered;
    ath_cast_context cast = {
        caster, spell, {copy_of(aim), world->now, world->now + (takes_time ? spell->cast_duration : 0)}, is_triggered};
    if (in_full && ath_may_have_attributes(world, ath_index(caster))) {
        apply_attributes(world, &cast);
    }
    const ath_cause outer = ath_because(world, world->cause.event, ath_blame_for(spell, caster));
    world->cause.event = cast.state.cause = tell_of_start(world, &cast, in_full);
    if (!is_triggered) {
        begin_by_choice(world, &cast);
    }
    if (in_full && spell->feedback) {
        ath_play_cues(world, &cast, ATH_AT_START, (ath_scene){0});
    }
    if (takes_time) {
        take_flight(world, &cast);
        set_cast_timer(world, &cast, in_full);
    }
    if (!takes_time || (in_full && spell->payload == ATH_IMMEDIATE)) {
        land_at_once(world, cast, takes_time);
    } else if (in_full && ath_is_channel(spell)) {
        pay(world, &cast, true);
    }
    world->cause = outer;
}

void ath_accept_cast(ath_world *world, ath_entity caster, const ath_aim *aim, bool is_triggered) {
    accept(world, caster, ath_spell_of(world, aim->spell), aim, is_triggered, true);
}

ath_refusal ath_try_bare_cast(ath_world *world, ath_entity caster, const ath_spell *spell, const ath_aim *aim) {
    ath_aim trimmed = {.target = aim->target, .power = 1, .spell = aim->spell};
    const ath_refusal refusal = ath_check_start(world, ath_index(caster), spell, &trimmed, ATH_BY_CHOICE, NULL, false);
    if (!refusal) {
        // Made anew, so that it stays in registers.
        accept(world, caster, spell, &(ath_aim){.target = aim->target, .power = 1, .spell = aim->spell}, false, false);
    }
    return refusal;
}

// Casts start and end without the write path, so this runs only when the caster is destroyed.
static void on_casting(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)after, (void)user;
    const ath_cast_context stopped = cast_of(world, entity, before);
    stop_aiming(world, &stopped);
    end_cast(world, &stopped, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_CASTER_LOST);
}

static bool is_party_to_a_cast(const ath_world *world, const ath_event *signal) {
    const ath_spell_state *const state = ath_spell_state_of(world);
    const uint32_t index = ath_index(signal->subject);
    return ath_holds(world, index, ATH_CASTING) ||
           (index + 1 < state->aimings.count && state->aimings.items[index + 1].first);
}

static void on_participant_lost(ath_world *world, const ath_event *signal) {
    ath_spell_state *const state = ath_spell_state_of(world);
    const uint32_t lost = ath_index(signal->subject);
    if (ath_is_live(world, signal->subject)) {
        ath_stop_cast(world, lost, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_CASTER_LOST);
    }
    state->scratch.count = 0;
    for (uint32_t link = lost + 1 < state->aimings.count ? state->aimings.items[lost + 1].first : 0; link;
         link = state->aimings.items[link].next) {
        // The slot may have a new entity already, with casts of its own aimed at it.
        if (((const ath_casting *)ath_value(world, link - 1, ATH_CASTING))->aim.target == signal->subject) {
            (void)ATH_PUSH(&world->memory, &state->scratch, link - 1);
        }
    }
    ath_sort_indices(state->scratch.items, state->scratch.count);
    for (uint32_t i = 0; i < state->scratch.count; i++) {
        ath_stop_cast(world, state->scratch.items[i], ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_TARGET_LOST);
    }
}

void ath_restore_casts(ath_world *world, ath_reader *reader) {
    ATH_FOR_HOLDERS(index, world, ATH_CASTING) {
        ath_casting *const state = ath_value(world, index, ATH_CASTING);
        if (!ath_insist(reader, state->started >= 0 && state->started <= state->ends)) {
            return;
        }
        const ath_cast_context cast = cast_of(world, ath_entity_in(world, index), state);
        // A spell that needed no target before an edit may have kept any handle.
        if (hangs_on_target(&cast)) {
            state->aim.target = ath_is_live(world, state->aim.target) ? state->aim.target : 0;
            start_aiming(world, index, ath_index(state->aim.target));
        }
    }
}

static bool is_aimed_within_store(ath_world *world, const ath_timer *timer) {
    return timer->count < ath_index_limit(world);
}

void ath_declare_casting(ath_content *content) {
    ath_declare_hook(content, ATH_CASTING, on_casting);
    ath_add_listener(content,
                     (ath_listener){ATH_SIGNAL_LOST, ATH_CASTING, on_participant_lost, .cares = is_party_to_a_cast});
    content->registry.timers[ATH_TIMER_CAST] = (ath_timer_def){.fire = go_on_with_all,
                                                               .is_live = is_in_flight,
                                                               .what = ATH_KIND_SPELL,
                                                               .stays_behind = true,
                                                               .restore = is_aimed_within_store};
}
