// Creatures: steps, turns, awareness and behaviour.
#ifndef ATHANOR_CREATURE_H
#define ATHANOR_CREATURE_H

#include "athanor/things.h"

ATH_BEGIN_DECLS

#define ATH_MAX_SIGHTINGS 8

enum ath_creature_components {
    ATH_CREATURE = ATH_THING_COMPONENTS_END, // ath_creature: it takes turns, and is in the way while it lives
    ATH_BEHAVIOUR,                           // ath_behaviour: it acts by itself. Adds `creature` if that is missing
    ATH_ASLEEP,                              // a tag: it sees nothing and takes no turns until something wakes it
    ATH_TURN,                                // ath_turn, read-only
    ATH_AWARENESS,                           // ath_list of ath_sighting, read-only; ask ath_is_aware_of()
    ATH_CREATURE_COMPONENTS_END,
};

typedef struct ath_creature {
    ath_time turn;      // how long an action takes at a speed of 1; 0 for one tick
    ath_time memory;    // how long it stays aware of what it has seen or been hurt by
    float sight;        // a distance
    float view_angle;   // the whole opening around its facing, in degrees
    float wakes_within; // how near a hated one must come to wake it
} ath_creature;

typedef struct ath_behaviour {
    ath_time sleeps_after; // so long without an enemy; 0 for never
    ath_list attacks;      // of spell ids, best first; none for those of its private spells that deal damage
    float flees_at;        // a share of its health; 0 for never, 1 for always
    float keeps_within;    // of what it likes; 0 not to follow
    float wanders;         // the chance of a step in a turn with nothing to do
    bool avoids_hazards, opens_doors, retaliates;
} ath_behaviour;

typedef struct ath_turn {
    ath_time ready;      // when its last action is over
    ath_time calm_since; // private
    float speed;         // at which that action is going
    int32_t serial;      // private
} ath_turn;

typedef struct ath_sighting {
    ath_entity entity;
    ath_time until; // when it is forgotten
    ath_cell cell;  // where it was
    bool has_hurt;
} ath_sighting;

typedef enum ath_intent_kind {
    ATH_INTENT_WAIT,
    ATH_INTENT_WANDER,
    ATH_INTENT_GO_TO,  // one step along a path to `cell`, or opening a door on it
    ATH_INTENT_FOLLOW, // the same, to `target`
    ATH_INTENT_FLEE,   // from `target`
    ATH_INTENT_ATTACK, // `target`, closing in or backing off until one of its attacks can be cast
    ATH_INTENT_CAST,   // `spell` at `target`, or at `cell` if there is none
} ath_intent_kind;

// What a creature means to do with a turn. One that cannot be carried out is a wait.
struct ath_intent {
    ath_intent_kind kind;
    ath_id spell;
    ath_entity target;
    ath_cell cell;
};

// Why a step is not taken. The first that applies is given.
typedef enum ath_walk_result {
    ATH_WALKED,
    ATH_WALK_DEAD,
    ATH_WALK_OFF_GRID, // it is not in a cell of the grid
    ATH_WALK_HELD,     // rooted, helpless, asleep, or without speed
    ATH_WALK_TOO_SOON, // its last action is not over
    ATH_WALK_AFRAID,   // the step leads towards what it must flee from
    ATH_WALK_WALL,
    ATH_WALK_CORNER, // between two closed cells
    ATH_WALK_BLOCKED,
    ATH_WALK_OCCUPIED, // by a living creature
    ATH_WALK_ERROR,    // the call itself was wrong: see ath_last_error()
    ATH_WALK_RESULT_COUNT,
} ath_walk_result;

// Moves an entity one cell and turns it that way, which takes a creature's turn. `dx` and `dy` are -1, 0 or 1, and not
// both 0. `obstacle`, which may be NULL, gets what blocks or occupies the cell, or 0. Not from inside a hook.
ATH_API ath_walk_result ath_walk(ath_world *world, ath_entity walker, int32_t dx, int32_t dy, ath_entity *obstacle);
// A dry run.
ATH_API ath_walk_result ath_judge_walk(ath_world *world, ath_entity walker, int32_t dx, int32_t dy,
                                       ath_entity *obstacle);
// "tooSoon"
ATH_API const char *ath_walk_result_name(ath_walk_result result);

// Whether it is alive, its last action is over, and it is not casting, asleep or helpless.
ATH_API bool ath_can_act(const ath_world *world, ath_entity entity);
// Takes a creature's turn, after a cast or to wait. Does nothing if the turn is taken already.
ATH_API ath_result ath_end_turn(ath_world *world, ath_entity creature);
// One step, like ath_advance(), that ends when the entity may act or is dead or gone, or after `longest`.
ATH_API ath_result ath_advance_until_ready(ath_world *world, ath_entity entity, ath_time longest);

// Whether a creature sees the other now, or has seen it or been hurt by it lately.
ATH_API bool ath_is_aware_of(ath_world *world, ath_entity creature, ath_entity other);

ATH_END_DECLS

#endif
