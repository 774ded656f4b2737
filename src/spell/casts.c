// A cast from its acceptance to the one event that ends it.
#include "base/marks.h"
#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/events.h"
#include "ecs/timers.h"
#include "ecs/write.h"
#include "spell/cooldowns.h"

// A host's effect that casts its own spell again must not run out of stack.
enum { DEEPEST_CAST = 32 };

typedef struct cast_context {
    ath_entity caster;
    const ath_spell *spell;
    ath_casting state;
} cast_context;

static ath_entity blame_for(const cast_context *cast) {
    return cast->spell->source == ATH_SOURCE_NONE ? 0 : cast->caster;
}

ATH_INLINE uint64_t tell(ath_world *world, const cast_context *cast, ath_event_kind kind, uint32_t detail) {
    return ath_emit(world, (ath_event){.kind = (uint16_t)kind,
                                       .subject = cast->caster,
                                       .other = cast->state.target,
                                       .spell = cast->state.spell,
                                       .detail = (uint16_t)detail});
}

// An `immediate` spell has nothing more to do with its target, so a killing blow does not cancel it.
static bool needs_target(const cast_context *cast) {
    return cast->spell->targeting == ATH_SINGLE_TARGET && cast->spell->payload != ATH_IMMEDIATE;
}

static void start_aiming(ath_world *world, uint32_t caster, uint32_t target) {
    ath_spell_state *const state = ath_spell_state_of(world);
    if (state->aims.count < ath_index_limit(world) &&
        !ATH_EXTEND(&world->memory, &state->aims, ath_index_limit(world))) {
        return;
    }
    ath_aim *const aims = state->aims.items;
    aims[caster].next = aims[target].first;
    aims[caster].previous = 0;
    if (aims[target].first) {
        aims[aims[target].first - 1].previous = caster + 1;
    }
    aims[target].first = caster + 1;
}

static void stop_aiming(ath_world *world, const cast_context *cast) {
    if (!needs_target(cast) || world->memory.failed) {
        return;
    }
    ath_aim *const aims = ath_spell_state_of(world)->aims.items;
    const ath_aim aim = aims[ath_index(cast->caster)];
    *(aim.previous ? &aims[aim.previous - 1].next : &aims[ath_index(cast->state.target)].first) = aim.next;
    if (aim.next) {
        aims[aim.next - 1].previous = aim.previous;
    }
}

static cast_context cast_of(const ath_world *world, ath_entity caster, const ath_casting *state) {
    return (cast_context){caster, ath_spell_of(world, state->spell), *state};
}

static void leave_flight(ath_world *world, const cast_context *cast) {
    stop_aiming(world, cast);
    ath_detach(world, ath_index(cast->caster), ATH_CASTING);
}

static void end_cast(ath_world *world, const cast_context *cast, ath_event_kind kind, uint32_t detail) {
    const bool has_reason = kind == ATH_EVENT_CAST_CANCELLED && world->cause.event;
    const ath_cause outer = has_reason ? world->cause : ath_because(world, cast->state.cause, blame_for(cast));
    tell(world, cast, kind, detail);
    world->cause = outer;
}

static void stop_cast(ath_world *world, uint32_t caster, ath_event_kind kind, uint32_t detail) {
    const ath_casting *const state = ath_lookup(world, caster, ATH_CASTING);
    if (state) {
        const cast_context stopped = cast_of(world, ath_entity_in(world, caster), state);
        leave_flight(world, &stopped);
        end_cast(world, &stopped, kind, detail);
    }
}

static void pay(ath_world *world, const cast_context *cast) {
    const uint32_t caster = ath_index(cast->caster);
    const ath_cost *const costs = ath_catalog_items(world->catalog, cast->spell->cost);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, cast->spell->cost); i++) {
        ath_pool *const pool = costs[i].amount ? ath_pool_of(world, caster, costs[i].pool) : NULL;
        if (pool) {
            pool->current -= ATH_MIN(costs[i].amount, pool->current);
            ath_pause_regeneration(world, pool);
        }
        if (pool && costs[i].pool == ATH_HEALTH && !pool->current) {
            ath_kill(world, caster, (ath_hit){.spell = cast->state.spell});
        }
    }
    if (cast->spell->cooldown) {
        ath_start_cooldown(world, caster, cast->state.spell, cast->spell->cooldown);
    }
}

static void land(ath_world *world, const cast_context *cast, bool pays) {
    const ath_catalog *const catalog = world->catalog;
    const uint64_t outer = world->cause.event;
    world->cause.event = tell(world, cast, ATH_EVENT_CAST_LANDED, 0);
    if (pays) {
        pay(world, cast);
    }
    const ath_part *const effects = ath_catalog_items(catalog, cast->spell->effects);
    const uint32_t count = ath_catalog_count(catalog, cast->spell->effects);
    for (uint32_t i = 0; i < count; i++) {
        const ath_effect_def *const effect = ath_def_of(catalog, ATH_KIND_EFFECT, effects[i].kind)->code;
        const ath_landing landing = {.source = cast->caster,
                                     .subject = effects[i].on_source ? cast->caster : cast->state.target,
                                     .spell = cast->state.spell,
                                     .power = 1};
        if (ath_is_live(world, landing.subject)) {
            effect->apply(world, &landing, ath_catalog_items(catalog, effects[i].value), effect->user);
            ath_drain_signals(world);
        }
    }
    world->cause.event = outer;
}

static ath_time next_landing(const cast_context *cast) {
    return cast->state.started + (cast->state.landings + 1) * cast->spell->interval;
}

// The `castStarted` event is the timer's serial: no other cast has it.
static void set_cast_timer(ath_world *world, const cast_context *cast) {
    const ath_time due = ath_is_channel(cast->spell) ? ATH_MIN(next_landing(cast), cast->state.ends) : cast->state.ends;
    ath_set_timer(world, ATH_TIMER_CAST, due,
                  (ath_timer){.subject = cast->caster,
                              .blame = blame_for(cast),
                              .cause = cast->state.cause,
                              .count = ath_index(cast->state.target)});
}

static bool is_in_flight(const ath_world *world, const ath_timer *timer) {
    const bool is_live = ath_is_live(world, timer->subject);
    const ath_casting *const state = is_live ? ath_lookup(world, ath_index(timer->subject), ATH_CASTING) : NULL;
    return state && state->cause == timer->cause;
}

static void go_on(ath_world *world, const ath_timer *timer) {
    if (!is_in_flight(world, timer)) {
        return;
    }
    const uint32_t caster = ath_index(timer->subject);
    ath_casting *const state = ath_value(world, caster, ATH_CASTING);
    cast_context cast = cast_of(world, timer->subject, state);
    const bool pays = cast.spell->payload == ATH_ON_COMPLETION;
    const bool lands = pays || (ath_is_channel(cast.spell) && next_landing(&cast) == world->now);
    ath_refusal refusal = lands ? ath_check_aim(world, caster, cast.spell, cast.state.target) : ATH_ACCEPTED;
    refusal = refusal || !pays ? refusal : ath_check_cost(world, caster, cast.spell);
    if (refusal) {
        stop_cast(world, caster, ATH_EVENT_CAST_FAILED, refusal);
        return;
    }
    // The last landing comes after the flight, so that the deaths which it causes do not cancel it.
    const bool is_last = world->now == cast.state.ends;
    if (is_last) {
        leave_flight(world, &cast);
    } else {
        cast.state.landings = ++state->landings;
        set_cast_timer(world, &cast);
    }
    if (lands) {
        land(world, &cast, pays);
    }
    if (is_last) {
        tell(world, &cast, ATH_EVENT_CAST_SUCCEEDED, 0);
    }
}

// All that a cast reads of either side. Fetched together, they take one trip to memory and not ten.
ATH_INLINE void warm_cast(const ath_world *world, uint32_t caster, uint32_t target) {
    const ath_spell_state *const state = ath_spell_state_of(world);
    ath_warm_pool(world, caster, ATH_QI);
    ath_warm(world, caster, ATH_POSITION);
    ath_warm(world, caster, ATH_COOLDOWNS);
    ath_warm(world, caster, ATH_CASTING);
    ath_warm_at(world, caster, ATH_CASTING, sizeof(ath_casting) - 1);
    ath_warm_generation(world, caster);
    ath_warm_generation(world, target);
    ath_warm(world, target, ATH_POSITION);
    if (ATH_MAX(caster, target) < state->aims.count) {
        ATH_PREFETCH(&state->aims.items[caster]);
        ATH_PREFETCH(&state->aims.items[target]);
    }
}

ATH_INLINE void warm_landing(ath_world *world, const ath_timer *timer) {
    warm_cast(world, ath_index(timer->subject), timer->count);
    ath_warm(world, timer->count, ATH_HEALTH);
}

static void go_on_with_all(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, go_on, warm_landing);
}

const ath_timer_def ath_cast_timer = {.fire = go_on_with_all, .is_live = is_in_flight, .what = ATH_KIND_SPELL};

static void take_flight(ath_world *world, const cast_context *cast) {
    ath_casting *const state = ath_attach(world, ath_index(cast->caster), ATH_CASTING);
    if (!state) {
        return;
    }
    *state = cast->state;
    if (needs_target(cast)) {
        start_aiming(world, ath_index(cast->caster), ath_index(cast->state.target));
    }
    set_cast_timer(world, cast);
}

static void accept(ath_world *world, cast_context *cast) {
    const uint32_t caster = ath_index(cast->caster);
    const ath_spell *const spell = cast->spell;
    const ath_cause outer = ath_because(world, world->cause.event, blame_for(cast));
    world->cause.event = cast->state.cause = tell(world, cast, ATH_EVENT_CAST_STARTED, 0);
    ath_pool *const qi = ath_pool_of(world, caster, ATH_QI);
    if (qi) {
        ath_pause_regeneration(world, qi);
    }
    if (spell->global_cooldown) {
        ath_start_global_cooldown(world, caster, spell->global_cooldown);
    }
    if (spell->cast_duration) {
        take_flight(world, cast);
    }
    if (ath_is_channel(spell)) {
        pay(world, cast);
    } else if (spell->payload == ATH_IMMEDIATE || !spell->cast_duration) {
        land(world, cast, true);
    }
    if (!spell->cast_duration) {
        tell(world, cast, ATH_EVENT_CAST_SUCCEEDED, 0);
    }
    world->cause = outer;
}

static ath_refusal try_cast(ath_world *world, ath_entity caster, ath_id id, ath_entity target, bool for_real) {
    if (world && ATH_MAX(ath_index(caster), ath_index(target)) < ath_index_limit(world)) {
        ath_warm(world, ath_index(caster), ATH_SPELLBOOK);
        warm_cast(world, ath_index(caster), ath_index(target));
    }
    if (ath_check_entity(world, caster) != ATH_OK) {
        return ATH_REFUSED_ERROR;
    }
    if (world->depth > DEEPEST_CAST) {
        ath_fail(world, ATH_ERROR_LIMIT, "casts set each other off more than %d deep", DEEPEST_CAST);
        return ATH_REFUSED_ERROR;
    }
    if (!ath_is_defined(world->catalog, ATH_KIND_SPELL, id)) {
        return ATH_REFUSED_UNKNOWN_SPELL;
    }
    const ath_spell *const spell = ath_spell_of(world, id);
    target = spell->targeting == ATH_SINGLE_TARGET ? target : spell->targeting == ATH_TARGET_SELF ? caster : 0;
    ath_enter(world);
    const ath_refusal refusal = ath_check_start(world, ath_index(caster), id, target);
    if (!refusal && for_real) {
        const ath_casting state = {
            .target = target, .started = world->now, .ends = world->now + spell->cast_duration, .spell = id};
        accept(world, &(cast_context){caster, spell, state});
    }
    return ath_leave(world) == ATH_ERROR_MEMORY ? ATH_REFUSED_ERROR : refusal;
}

ath_refusal ath_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target) {
    return try_cast(world, caster, spell, target, true);
}

ath_refusal ath_can_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target) {
    return try_cast(world, caster, spell, target, false);
}

ath_refusal ath_cast_named(ath_world *world, ath_entity caster, const char *spell, ath_entity target) {
    const ath_id id = ath_find(ath_world_content(world), ATH_KIND_SPELL, spell);
    if (world && !id) {
        ath_refuse_name(world, ATH_KIND_SPELL, spell);
    }
    return ath_cast(world, caster, id, target);
}

ath_status ath_cancel(ath_world *world, ath_entity caster) {
    const ath_status status = ath_check_entity(world, caster);
    if (status != ATH_OK) {
        return status;
    }
    ath_enter(world);
    stop_cast(world, ath_index(caster), ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_BY_HOST);
    return ath_leave(world);
}

ath_status ath_release(ath_world *world, ath_entity caster) {
    const ath_status status = ath_check_entity(world, caster);
    const ath_casting *const state = ath_get(world, caster, ATH_CASTING);
    if (status != ATH_OK || !state || ath_spell_of(world, state->spell)->payload != ATH_CHANNELLED_ACTIVE) {
        return status;
    }
    ath_enter(world);
    stop_cast(world, ath_index(caster), ATH_EVENT_CAST_SUCCEEDED, 0);
    return ath_leave(world);
}

// Casts start and end without the write path, so this runs only when the caster is destroyed.
void ath_on_casting(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)after, (void)user;
    const cast_context stopped = cast_of(world, entity, before);
    stop_aiming(world, &stopped);
    end_cast(world, &stopped, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_CASTER_LOST);
}

void ath_on_participant_lost(ath_world *world, const ath_event *signal) {
    ath_spell_state *const state = ath_spell_state_of(world);
    const uint32_t lost = ath_index(signal->subject);
    if (ath_is_live(world, signal->subject)) {
        stop_cast(world, lost, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_CASTER_LOST);
    }
    state->scratch.count = 0;
    for (uint32_t link = lost < state->aims.count ? state->aims.items[lost].first : 0; link;
         link = state->aims.items[link - 1].next) {
        // The slot may have a new entity already, with casts of its own aimed at it.
        if (((const ath_casting *)ath_value(world, link - 1, ATH_CASTING))->target == signal->subject) {
            (void)ATH_PUSH(&world->memory, &state->scratch, link - 1);
        }
    }
    ath_sort_indices(state->scratch.items, state->scratch.count);
    for (uint32_t i = 0; i < state->scratch.count; i++) {
        stop_cast(world, state->scratch.items[i], ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_TARGET_LOST);
    }
}
