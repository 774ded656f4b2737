// Creatures take turns on timers. In each they look, choose an intent, and carry it out with a step or a cast.
#ifndef ATH_CREATURE_CREATURE_H
#define ATH_CREATURE_CREATURE_H

#include "athanor/creature.h"
#include "matter/matter.h"
#include "space/routes.h"
#include "spell/spell.h"

// The most that `wakesWithin` can be, and so how far a step looks for sleepers.
#define ATH_FARTHEST_WAKING 10

// Working memory only.
typedef struct ath_creature_state {
    ath_indices near, roused;
    bool is_searching; // for a path, which asks the conditions of doors
} ath_creature_state;

extern const ath_module ath_creature_module;

static inline ath_creature_state *ath_creature_state_of(const ath_world *world) {
    return world->states[ATH_STATE_CREATURE];
}

static inline bool ath_is_under(const ath_world *world, uint32_t index, ath_control control) {
    return ath_control_of(world, index) >> control & 1U;
}

// Who has it under the control, if that one lives; else 0.
static inline ath_entity ath_master_of(const ath_world *world, uint32_t index, ath_control control) {
    const ath_entity master =
        ath_is_under(world, index, control) ? ath_controller(world, ath_entity_in(world, index), control) : 0;
    return master && ath_index(master) != index && ath_is_alive(world, master) ? master : 0;
}

// The cell of an entity or its holder; off the grid if it has no position.
static inline ath_cell ath_cell_of_entity(const ath_world *world, uint32_t index) {
    return ath_cell_or_nowhere(world, ath_whereabouts(world, index));
}

// repertoire.c
void ath_warn_of_unknown_attacks(ath_loader *loader);

// turns.c
void ath_declare_turns(ath_content *content);
// Starts an action now. The entity must be a creature.
void ath_spend_turn(ath_world *world, uint32_t index);
bool ath_is_between_turns(const ath_world *world, uint32_t index);

// steps.c
// Leaves out whether it is the walker's turn.
ath_walk_result ath_judge_step(const ath_world *world, uint32_t index, uint32_t direction, ath_entity *obstacle);
void ath_take_step(ath_world *world, uint32_t index, uint32_t direction);
// The nearest of the eight. The offset is not 0, 0.
uint32_t ath_direction_of(double x, double y);
void ath_turn_towards(ath_world *world, uint32_t index, uint32_t other);

// paths.c
ath_dangers ath_dangers_for(const ath_world *world, uint32_t index);
// Searches, and returns the cost of the cheapest path or ATH_NO_WAY. Both cells are on the grid.
uint32_t ath_plan_path(ath_world *world, const ath_path_def *def, ath_cell from, ath_cell to);

// doors.c
// The spell with which the walker, who may be 0, would next work on a closed door; 0 if it cannot get it open.
ath_id ath_spell_for_door(ath_world *world, ath_entity walker, uint32_t door);

// awareness.c
// All that a creature has in mind: first those that it sees, enemies before friends and the nearer first.
typedef struct ath_outlook {
    ath_sighting sightings[ATH_MAX_SIGHTINGS];
    uint32_t count, seen;
} ath_outlook;

void ath_declare_awareness(ath_content *content);
// The creature must have a behaviour. Brings its awareness up to date.
void ath_look_around(ath_world *world, uint32_t index, ath_outlook *outlook);
bool ath_is_enemy(const ath_world *world, uint32_t index, const ath_sighting *sighting);

// behaviour.c
// The turn is spent already. The creature may be gone afterwards.
void ath_behave(ath_world *world, uint32_t index);

// actions.c
// Whether it knows any spell to attack with.
bool ath_can_attack(const ath_world *world, uint32_t index, const ath_behaviour *habits);
void ath_carry_out(ath_world *world, uint32_t index, const ath_behaviour *habits, ath_intent intent);

#endif
