// The steps `cast` and `options`.
#ifndef SCENARIO_CASTS_H
#define SCENARIO_CASTS_H

#include "scenario/steps.h"

void scn_check_cast(scn_checker *checker, const scn_step *step);
void scn_run_cast(scn_run *run, const scn_step *step);
void scn_check_options(scn_checker *checker, const scn_step *step);
void scn_run_options(scn_run *run, const scn_step *step);

#endif
