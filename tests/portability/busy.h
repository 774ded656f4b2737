// The busy scenario: a land awash with fluids, and villages where everything else happens at once.
#ifndef TESTS_PORTABILITY_BUSY_H
#define TESTS_PORTABILITY_BUSY_H

#include "athanor/athanor.h"

enum { BUSY_STEPS = 60, BUSY_SAVE_STEP = 30 };

// A step is no whole number of ticks, so the save falls between two.
#define BUSY_STEP (ATH_SECOND * 41 / 100)

// Sets the seed and the grid.
void busy_define(ath_world_def *def);
// These two return false if a call fails: see ath_last_error().
bool busy_lay_out(ath_world *world);
// The inputs follow from the step's number and the world alone, so a restored world gets the same ones.
bool busy_step(ath_world *world, uint32_t step);

#endif
