// Errors and warnings about content, each with its place.
#ifndef ATH_CONTENT_DIAGNOSTICS_H
#define ATH_CONTENT_DIAGNOSTICS_H

#include "athanor/content.h"
#include "base/names.h"

// Lines and columns count from 1; 0 means the whole file.
typedef struct ath_spot {
    const char *file;
    uint32_t line, column;
} ath_spot;

typedef struct ath_report {
    ath_memory *memory;
    ATH_ARRAY(ath_diagnostic) list;
    ath_arena arena;
    uint32_t errors, warnings;           // repeats included
    uint32_t kept_errors, kept_warnings; // in the list
    bool is_cut_short;                   // a limit has ended the load, and nothing more is kept
} ath_report;

// Quote users' text with a bounded format, such as '%.60s'. Control characters are made harmless here.
void ath_error(ath_report *report, ath_spot spot, ath_problem problem, const char *format, ...) ATH_PRINTF(4);
void ath_warn(ath_report *report, ath_spot spot, ath_problem problem, const char *format, ...) ATH_PRINTF(4);
// Whether one more would be listed, and so is worth wording.
bool ath_keeps_warnings(const ath_report *report);
// "unknown key 'intervl'; did you mean 'interval'?" When there is no guess, `otherwise` follows, unless it is NULL.
void ath_error_unknown(ath_report *report, ath_spot spot, ath_problem problem, const char *noun, const ath_guess *guess,
                       const char *otherwise);
// Shows both places.
void ath_error_twice(ath_report *report, ath_spot second, ath_spot first, const char *noun, const char *name);

// Puts the list in order of place.
void ath_sort_report(ath_report *report);
void ath_clear_report(ath_report *report);

#endif
