// A scenario as it lies in content once loaded.
#ifndef SCENARIO_FORMAT_H
#define SCENARIO_FORMAT_H

#include "athanor/athanor.h"

// Text and where it was written. The line is 0 if it was not.
typedef struct scn_word {
    ath_text text;
    ath_place place;
} scn_word;

typedef struct scn_cell {
    ath_cell at;
    ath_place place;
} scn_cell;

// One `key: value` of a mapping.
typedef struct scn_entry {
    ath_text key;
    uint32_t value; // an id or a list
    ath_place place;
} scn_entry;

typedef struct scn_dose {
    ath_id fluid;
    ath_amount volume;
} scn_dose;

// What a cell starts with.
typedef struct scn_recipe {
    ath_list spawn; // of prefab ids
    ath_list pour;  // of scn_dose
    ath_amount floor;
    bool solid;
    bool has_floor, has_solid;
    ath_place place;
} scn_recipe;

typedef struct scn_legend_entry {
    ath_text key;
    scn_recipe recipe;
    ath_place place;
} scn_legend_entry;

typedef struct scn_goal {
    ath_list expectations; // of scn_expectation; 0 if there is no goal
    ath_text say;
} scn_goal;

typedef struct scn_scenario {
    int64_t seed;
    scn_word map;
    scn_cell size;
    ath_list legend; // of scn_legend_entry
    scn_recipe fill;
    ath_list entities; // of scn_entry: a prefab
    ath_list steps;    // of scn_step
    scn_goal goal;
} scn_scenario;

extern const ath_shape scn_word_shape;
extern const ath_shape scn_cell_shape;

#define SCN_PLACE(owner)                                                                                               \
    { ATH_FIELD("place", owner, place, PLACE) }
#define SCN_WORD(key, owner, member) ATH_FIELD(key, owner, member, STRUCT), .shape = &scn_word_shape

// NULL if no file has one.
const scn_scenario *scn_find(const ath_content *content);
// For the checks of shapes: an error at the field unless the material, if there is one, flows.
void scn_check_fluid(ath_check *check, const char *field, ath_id material);
void scn_check_floor(ath_check *check, ath_amount floor);
bool scn_is_fluid(const ath_content *content, ath_id material);
// The value that a list of parts gives a component, or NULL.
const void *scn_part_value(const ath_content *content, ath_list parts, ath_id component);
const void *scn_prefab_value(const ath_content *content, ath_id prefab, ath_id component);

#endif
