// Expectations: `PATH: VALUE` and `PATH: { min, max }`.
#ifndef SCENARIO_EXPECT_H
#define SCENARIO_EXPECT_H

#include "scenario/run.h"

extern const ath_shape scn_expectation_shape;

void scn_check_expectations(scn_checker *checker, ath_list expectations);
// Reports each that is not met. The run goes on.
void scn_test_expectations(scn_run *run, ath_list expectations);

#endif
