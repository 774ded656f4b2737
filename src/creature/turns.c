// Speed and turns. A creature that acts by itself has one live timer, which lapses when it sleeps or dies.
#include "creature/creature.h"

#include "base/random.h"
#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/clock.h"
#include "ecs/input.h"
#include "ecs/timers.h"
#include "ecs/write.h"

// Actions take whole milliseconds, and at least one, so that no speed makes a step of the world endless.
enum { MILLISECOND = 1000 };
#define SLOWEST 1e-3

static ath_turn *turn_of(const ath_world *world, uint32_t index) {
    return ath_lookup_sized(world, index, ATH_TURN, sizeof(ath_turn));
}

static bool acts_by_itself(const ath_world *world, uint32_t index) {
    return ath_holds(world, index, ATH_BEHAVIOUR) && ath_holds(world, index, ATH_CREATURE) &&
           ath_holds(world, index, ATH_TURN) && !ath_holds(world, index, ATH_ASLEEP) &&
           !ath_holds(world, index, ATH_DEAD);
}

// Without speed it cannot move, but can still strike at the usual pace.
static float pace_of(const ath_world *world, uint32_t index) {
    const double speed = ath_may_have_attributes(world, index) ? ath_attribute_of(world, index, ATH_SPEED) : 1;
    return speed > 0 ? (float)ATH_MAX(speed, SLOWEST) : 1;
}

static ath_time rounded(double duration) {
    return MILLISECOND * ath_round(ATH_MIN(ATH_MAX(duration, MILLISECOND), (double)ATH_MAX_TIME) / MILLISECOND);
}

static ath_time length_of_action(const ath_world *world, uint32_t index, float pace) {
    const ath_time own = ((const ath_creature *)ath_value(world, index, ATH_CREATURE))->turn;
    return rounded((double)(own ? own : world->catalog->settings.tick) / pace);
}

// Cancels the timer that it had. For a host's player, the timer only gives the clock an instant to stop at.
static void set_next_turn(ath_world *world, uint32_t index, ath_time time) {
    ath_turn *const turn = turn_of(world, index);
    turn->serial = turn->serial == INT32_MAX ? 1 : turn->serial + 1;
    ath_set_timer(world, ATH_TIMER_TURN, time,
                  (ath_timer){.subject = ath_entity_in(world, index), .count = (uint32_t)turn->serial});
}

void ath_spend_turn(ath_world *world, uint32_t index) {
    ath_turn *const turn = turn_of(world, index);
    if (turn) {
        turn->speed = pace_of(world, index);
        turn->ready = world->now + length_of_action(world, index, turn->speed);
        set_next_turn(world, index, turn->ready);
    }
}

bool ath_is_between_turns(const ath_world *world, uint32_t index) {
    const ath_turn *const turn = turn_of(world, index);
    return turn && turn->ready > world->now && ath_holds(world, index, ATH_CREATURE);
}

// Each starts at its own moment within a turn, which spreads a crowd over the frames.
static void start_acting(ath_world *world, uint32_t index) {
    const uint64_t roll =
        ath_roll_once(ath_make_dice(world->def.seed, ATH_ROLL_FIRST_TURN, world->now), ath_entity_in(world, index));
    const ath_time length = length_of_action(world, index, pace_of(world, index));
    const ath_time first = world->now + rounded(ath_fraction(roll) * (double)(length - MILLISECOND));
    ath_turn *const turn = turn_of(world, index);
    turn->calm_since = world->now;
    set_next_turn(world, index, ATH_MAX(first, turn->ready));
}

static void on_change_of_life(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    if (!(before && after) && acts_by_itself(world, ath_index(entity))) {
        start_acting(world, ath_index(entity));
    }
}

static void add_if_missing(ath_world *world, uint32_t index, ath_id component) {
    if (!ath_holds(world, index, component)) {
        ath_put(world, index, component, ath_data_of(world->catalog, ATH_KIND_COMPONENT, component));
    }
}

static void on_creature(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    if (after) {
        add_if_missing(world, ath_index(entity), ATH_TURN);
        add_if_missing(world, ath_index(entity), ATH_AWARENESS);
        on_change_of_life(world, entity, before, after, user);
    }
}

static void on_behaviour(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    on_change_of_life(world, entity, before, after, user);
    if (after) {
        add_if_missing(world, ath_index(entity), ATH_CREATURE);
    }
}

// What is left of an action goes at the new speed, so a slowness ends with its status.
static void on_status_changed(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    ath_turn *const turn = turn_of(world, index);
    const float pace = pace_of(world, index);
    if (ath_is_between_turns(world, index) && pace != turn->speed) {
        turn->ready = world->now + rounded((double)(turn->ready - world->now) * turn->speed / pace);
        turn->speed = pace;
        set_next_turn(world, index, turn->ready);
    }
}

static bool is_live_turn(const ath_world *world, const ath_timer *timer) {
    const uint32_t index = ath_index(timer->subject);
    return ath_is_live(world, timer->subject) && turn_of(world, index) &&
           (uint32_t)turn_of(world, index)->serial == timer->count;
}

static void take_turn(ath_world *world, const ath_timer *timer) {
    const uint32_t index = ath_index(timer->subject);
    if (!is_live_turn(world, timer) || !acts_by_itself(world, index)) {
        return;
    }
    const ath_casting *const casting = ath_lookup(world, index, ATH_CASTING);
    if (casting) {
        // The cast may end early, so it looks again a turn later at most.
        const ath_time later = world->now + length_of_action(world, index, pace_of(world, index));
        set_next_turn(world, index, casting->ends > world->now ? ATH_MIN(casting->ends, later) : later);
        return;
    }
    ath_spend_turn(world, index);
    if (!(ath_control_of(world, index) & ATH_HELPLESS)) {
        ath_because(world, 0, timer->subject);
        ath_behave(world, index);
    }
}

ATH_INLINE void warm_turn(ath_world *world, const ath_timer *timer) {
    static const ath_id needed[] = {ATH_TURN,      ATH_POSITION, ATH_BEHAVIOUR, ATH_CREATURE,
                                    ATH_AWARENESS, ATH_FACTION,  ATH_MATERIAL,  ATH_SPELLBOOK};
    const uint32_t index = ath_index(timer->subject);
    ath_warm_generation(world, index);
    for (uint32_t i = 0; i < ATH_COUNT_OF(needed); i++) {
        ath_warm(world, index, needed[i]);
    }
}

static void take_turns(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, take_turn, warm_turn);
}

void ath_declare_turns(ath_content *content) {
    content->registry.timers[ATH_TIMER_TURN] = (ath_timer_def){.fire = take_turns, .is_live = is_live_turn};
    ath_declare_hook(content, ATH_CREATURE, on_creature);
    ath_declare_hook(content, ATH_BEHAVIOUR, on_behaviour);
    ath_declare_hook(content, ATH_ASLEEP, on_change_of_life);
    ath_declare_hook(content, ATH_DEAD, on_change_of_life);
    ath_declare_listener(content, ATH_EVENT_STATUS_APPLIED, ATH_CREATURE, on_status_changed);
    ath_declare_listener(content, ATH_EVENT_STATUS_ENDED, ATH_CREATURE, on_status_changed);
}

bool ath_can_act(const ath_world *world, ath_entity entity) {
    const uint32_t index = ath_index(entity);
    return ath_is_alive(world, entity) && !ath_is_between_turns(world, index) &&
           !ath_holds(world, index, ATH_CASTING) && !ath_holds(world, index, ATH_ASLEEP) &&
           !(ath_control_of(world, index) & ATH_HELPLESS);
}

ath_result ath_end_turn(ath_world *world, ath_entity creature) {
    ATH_RECORD(ath_result, world, ATH_INPUT_END_TURN, .entity = creature)
    const ath_result result = ath_check_outside_hooks(world, creature);
    if (result != ATH_OK) {
        return result;
    }
    if (!ath_holds(world, ath_index(creature), ATH_CREATURE)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "only an entity with the component 'creature' takes turns");
    }
    ath_enter(world);
    if (!ath_is_between_turns(world, ath_index(creature))) {
        ath_spend_turn(world, ath_index(creature));
    }
    return ath_leave(world);
}

static bool is_wait_over(const ath_world *world, ath_entity entity) {
    return !ath_is_alive(world, entity) || ath_can_act(world, entity);
}

ath_result ath_advance_until_ready(ath_world *world, ath_entity entity, ath_time longest) {
    ATH_RECORD(ath_result, world, ATH_INPUT_ADVANCE_UNTIL_READY, .entity = entity, .amount = longest)
    return ath_advance_until(world, longest, &(ath_goal){is_wait_over, entity});
}
