// What is known of a scenario without running it, and the errors that follow from that.
#ifndef SCENARIO_OUTLINE_H
#define SCENARIO_OUTLINE_H

#include "scenario/format.h"
#include "scenario/table.h"
#include "scenario/text.h"

typedef struct scn_outline {
    const ath_content *content;
    const scn_scenario *scenario;
    const scn_entry *entities;
    uint32_t entity_count;
    scn_table by_name;   // a name's hash -> its entity, from 1
    scn_table by_letter; // a map character -> its entry of the legend, from 1
    ath_cell size;       // 0 by 0 without a grid
    uint64_t compared;   // names that were tried as suggestions
} scn_outline;

typedef struct scn_checker {
    ath_check *check;
    scn_outline outline;
    bool is_grid_broken; // so nothing can be said of cells
} scn_checker;

// False when memory runs out. Free it in either case.
bool scn_start_outline(scn_outline *outline, const ath_content *content, const scn_scenario *scenario);
void scn_free_outline(scn_outline *outline);

const char *scn_text(const scn_outline *outline, ath_text text);
// Counted from 1; 0 for an unknown name.
uint32_t scn_find_entity(const scn_outline *outline, const char *name);

// These write why a name is unknown, with a suggestion.
void scn_add_unknown_entity(scn_outline *outline, text_line *problem, const char *name);
void scn_consider_kind(scn_outline *outline, text_guess *guess, ath_kind kind);
void scn_add_unknown_name(scn_outline *outline, text_line *problem, ath_kind kind, const char *name);
// Whether the point is on the grid; if not, it writes why.
bool scn_is_on_grid(const scn_outline *outline, text_line *problem, double x, double y);

void scn_error(scn_checker *checker, ath_place place, const char *format, ...) PRINTF_LIKE(3);
// These pass over what was not written.
void scn_check_name(scn_checker *checker, scn_word name);
void scn_check_cell(scn_checker *checker, scn_cell cell);
// Without a grid, any position will do.
void scn_check_position(scn_checker *checker, ath_place place, const ath_position *position);

#endif
