// Materials, fluids, reactions and fire, for the modules that come later.
#ifndef ATH_MATTER_MATTER_H
#define ATH_MATTER_MATTER_H

#include "athanor/matter.h"
#include "ecs/world.h"

extern const ath_module ath_matter_module;

void ath_flow_phase(ath_world *world, ath_time elapsed, void *user);
void ath_reaction_phase(ath_world *world, ath_time elapsed, void *user);
void ath_fire_phase(ath_world *world, ath_time elapsed, void *user);
void ath_flammability_phase(ath_world *world, ath_time elapsed, void *user);

#endif
