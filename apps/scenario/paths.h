// Paths such as `mage.qi` and `world.cell.3.0.water`, and the values at their ends.
#ifndef SCENARIO_PATHS_H
#define SCENARIO_PATHS_H

#include "scenario/run.h"

typedef enum scn_type { SCN_NOTHING, SCN_NUMBER, SCN_FLAG, SCN_NAME, SCN_TEXT } scn_type;

typedef struct scn_value {
    scn_type type;
    double number;    // or a flag, as 0 or 1
    const char *text; // or a name; for nothing, why there is none, if there is more to say
} scn_value;

typedef struct scn_path scn_path;
typedef scn_value scn_reader(const scn_run *run, const scn_path *path);

struct scn_path {
    scn_reader *read;
    scn_type type;
    const char *branch; // the word after the root, such as "statuses"; NULL if that is a component
    uint32_t entity;    // from 1
    uint32_t id;        // of a component, a fluid, a stage or a kind of event
    ath_cell cell;
    const ath_field *field; // if it ends in one
    uint32_t offset;        // of that field in its component
};

// `NAME.COMPONENT` is whether it is there if a flag is wanted, and else its main value if it has one.
// On failure it writes the problem.
bool scn_parse_path(scn_outline *outline, const char *text, bool wants_flag, scn_path *path, text_line *problem);

#endif
