// A scenario's grid: its map or size, its legend and its fill.
#ifndef SCENARIO_MAP_H
#define SCENARIO_MAP_H

#include "scenario/outline.h"

// Indexes the legend and finds the size. False when memory runs out.
bool scn_outline_map(scn_outline *outline);
void scn_check_map(scn_checker *checker);
// Lays the terrain, then spawns, then pours. On failure, see ath_last_error().
bool scn_build_map(const scn_outline *outline, ath_world *world);

#endif
