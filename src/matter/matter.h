// Materials, fluids, reactions and fire, for the modules that come later.
#ifndef ATH_MATTER_MATTER_H
#define ATH_MATTER_MATTER_H

#include "athanor/matter.h"
#include "ecs/world.h"

extern const ath_module ath_matter_module;

void ath_flow_phase(ath_world *world, ath_time elapsed, void *user);
void ath_reaction_phase(ath_world *world, ath_time elapsed, void *user);
void ath_wetness_phase(ath_world *world, ath_time elapsed, void *user);
void ath_fire_phase(ath_world *world, ath_time elapsed, void *user);
void ath_flammability_phase(ath_world *world, ath_time elapsed, void *user);

// What in a cell can hurt one entity. Work it out once for a search, and then ask about each cell.
typedef struct ath_dangers {
    uint32_t fluids, when_lit, when_thick; // layers
    bool fears_flames;                     // of burning things
} ath_dangers;

ath_dangers ath_dangers_to(const ath_world *world, uint32_t index);
// False if no fluid in a chunk of the grid can be among the dangers.
bool ath_has_dangerous_fluid(const ath_world *world, ath_dangers dangers, uint32_t chunk);
bool ath_is_dangerous(const ath_world *world, ath_dangers dangers, ath_cell cell);

#endif
