// The step `walk`.
#ifndef SCENARIO_WALKS_H
#define SCENARIO_WALKS_H

#include "scenario/steps.h"

extern const ath_shape scn_walk_shape;

void scn_check_walk(scn_checker *checker, const scn_step *step);
void scn_run_walk(scn_run *run, const scn_step *step);

#endif
