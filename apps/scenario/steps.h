// The steps of a scenario. A new one is a member of scn_step, a field in step_tables.c and a row in steps.c.
#ifndef SCENARIO_STEPS_H
#define SCENARIO_STEPS_H

#include "scenario/run.h"

typedef struct scn_point {
    ath_position position;
    bool has_z;
    ath_place place;
} scn_point;

// `options` has only `by` and `target`.
typedef struct scn_cast {
    scn_word by, spell, target, refused;
    scn_point at;
    float power;
} scn_cast;

typedef struct scn_move {
    scn_word who;
    scn_point to;
} scn_move;

typedef struct scn_walk {
    scn_word who, refused;
    ath_cell by;
} scn_walk;

enum { SCN_MOST_APPLICATIONS = 10000 };

typedef struct scn_apply {
    scn_word who, from;
    ath_id status;
    int32_t times;
} scn_apply;

typedef struct scn_pour {
    scn_dose dose;
    scn_cell at;
} scn_pour;

// An entity, or else a cell.
typedef struct scn_ignite {
    scn_cell cell;
    scn_word name;
} scn_ignite;

typedef struct scn_terrain {
    scn_cell at;
    ath_terrain terrain;
    bool has_floor, has_solid;
} scn_terrain;

typedef struct scn_step {
    union {
        ath_time wait;
        int32_t ticks;
        scn_word word;
        ath_list entries; // of scn_entry, or of scn_expectation
        scn_cast cast;
        scn_move move;
        scn_walk walk;
        scn_apply apply;
        scn_pour pour;
        scn_ignite ignite;
        scn_terrain terrain;
    } as;
    uint32_t kind; // from 1; 0 if the step did not load
    ath_place place;
} scn_step;

extern const ath_shape scn_step_shape;

// The check of scn_step_shape.
void scn_note_step_kind(ath_check *check, void *value);
void scn_check_steps(scn_checker *checker);
// When a step that starts at `now` is over.
ath_time scn_step_end(const scn_outline *outline, const scn_step *step, ath_time now);
ath_time scn_steps_duration(const scn_outline *outline);
void scn_run_step(scn_run *run, const scn_step *step);

#endif
