// The results of a sweep. A run's own results go through the same lines of JSON as merged ones, so their tables agree.
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/options.h"
#include "view/spread.h"

enum { FINGERPRINT_DIGITS = 16, FAILING_SEEDS_SHOWN = 5 };

// Start it as {0}.
typedef struct cli_results {
    char fingerprint[FINGERPRINT_DIGITS + 1]; // of the content, the paths and the options
    char *paths[CLI_MOST_PATHS];              // these and the words in the spreads are escaped as in JSON
    view_spread spreads[CLI_MOST_PATHS];
    uint32_t path_count;
    uint64_t seeds, first_seed, last_seed;
    uint64_t failed, stopped;
    bool has_expectations;
    uint64_t failing[FAILING_SEEDS_SHOWN + 1]; // the lowest, in order
} cli_results;

// Takes in one line, which it overwrites. Returns NULL, or what is wrong with the line.
const char *cli_add_result(cli_results *results, char *line, uint64_t *seed);
void cli_free_results(cli_results *results);

// sweep_table.c
void cli_print_results(cli_results *results);

#endif
