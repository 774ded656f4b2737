#ifndef ATH_MUTATION_MUTATION_H
#define ATH_MUTATION_MUTATION_H

#include "athanor/mutation.h"
#include "ecs/world.h"

extern const ath_module ath_mutation_module;

void ath_mutation_phase(ath_world *world, ath_time elapsed, void *user);
// Enters the named stage now, whatever was asked or forbidden, as this tick's one mutation. For phases that come
// before the mutation phase. False if the entity has no such stage.
bool ath_force_stage(ath_world *world, uint32_t index, ath_id name);
// Their waits are drawn several at a time, so a phase that has forced stages must end with this.
void ath_start_forced_waits(ath_world *world);

#endif
