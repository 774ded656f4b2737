// The paths that are no component's field, such as `mage.alive` and `world.volume.oil`: their words and their values.
#ifndef SCENARIO_BRANCHES_H
#define SCENARIO_BRANCHES_H

#include "scenario/paths.h"

typedef struct scn_parser {
    scn_outline *outline;
    char *rest; // NULL after the last word
    bool wants_flag;
    scn_path *path;
    text_line *problem;
} scn_parser;

// A word that may follow `world` or an entity's name.
typedef struct scn_branch {
    const char *word;
    bool (*parse)(scn_parser *parsing); // takes the words after it; NULL if there are none
    scn_reader *read;
    scn_type type;
    const char *form; // of the words after it
} scn_branch;

// Each ends with a row of zeros.
extern const scn_branch scn_world_branches[], scn_entity_branches[];

// "" after the last.
const char *scn_take_word(scn_parser *parsing);
// Writes that the word is unknown, and returns false.
bool scn_refuse_word(const scn_parser *parsing, const char *noun, const text_guess *guess);

scn_value scn_number(double value);
scn_value scn_flag(bool value);
scn_value scn_name_or_nothing(const char *name);
scn_value scn_entity_or_nothing(const scn_run *run, ath_entity entity);

#endif
