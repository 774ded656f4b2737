// Expectations: `PATH: VALUE` and `PATH: { min, max }`.
#ifndef SCENARIO_EXPECT_H
#define SCENARIO_EXPECT_H

#include "scenario/run.h"

// All text, since only the path knows what type to read.
typedef struct scn_wanted {
    scn_word value, min, max;
    ath_place place; // the line is 0 for null
} scn_wanted;

typedef struct scn_expectation {
    ath_text path;
    scn_wanted wanted;
    ath_place place;
} scn_expectation;

extern const ath_shape scn_expectation_shape;

void scn_check_expectations(scn_checker *checker, ath_list expectations);
// Reports each that is not met. The run goes on.
void scn_test_expectations(scn_run *run, ath_list expectations);
// The same without a word, and without counting them.
bool scn_are_met(scn_run *run, ath_list expectations);

#endif
