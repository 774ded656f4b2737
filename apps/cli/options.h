// The command line: its commands, their options, and their help.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "scenario/scenario.h"
#include "scenario/text.h"

enum { EXIT_PASSED, EXIT_UNMET, EXIT_BAD_INPUT };
enum { CLI_MOST_PATHS = 64, CLI_USUAL_SEEDS = 100 };

typedef struct cli_options {
    char *const *files;
    uint32_t file_count;
    scn_options run;
    double speed; // 0 if it was not given
    bool no_stock, quiet, hash, json, watch, full_log, help;
    bool has_at; // the run ends at the time `run.extra`, which may be before the steps do

    const char *recording; // the file that `run` writes or `replay` plays; NULL for none

    const char *png, *gif; // NULL for none
    ath_cell size;         // of those; 0 by 0 if it was not given

    const char *subject; // of `why`; NULL for none
    uint32_t history;    // 0 if it was not given

    const char *paths[CLI_MOST_PATHS]; // of `sweep`
    uint32_t path_count;
    uint64_t first_seed, seed_count; // the count is 0 if they were not given
    bool merge;

    const char *save, *new_folder; // of `play`; NULL for none
    ath_cell window;
    bool edit;

    bool markdown; // of `schema`
} cli_options;

// Groups of options, as bits.
enum {
    OPTIONS_TO_LOAD = 1U << 0U,
    OPTIONS_TO_RUN = 1U << 1U,
    OPTIONS_TO_ASK = 1U << 2U,
    OPTIONS_TO_SWEEP = 1U << 3U,
    OPTIONS_TO_REPLAY = 1U << 4U,
    OPTIONS_TO_DESCRIBE = 1U << 5U,
    OPTIONS_TO_PLAY = 1U << 6U,
};

typedef struct cli_command {
    const char *name;
    const char *summary;
    uint32_t options;
    int (*run)(const cli_options *options, ath_content *content);
    const char *usage; // more of its help, or NULL
} cli_command;

// `arguments[0]` is the command's name. False after printing what is wrong.
bool cli_parse_options(const cli_command *command, int count, char **arguments, cli_options *options);
void cli_print_help(const cli_command *command);
// Prints "athanor: error: ..." and returns false.
bool cli_error(const char *format, ...) PRINTF_LIKE(1);

// An ath_write_fn whose `user` is a FILE.
void cli_write(const char *bytes, size_t length, void *stream);

// Digits only.
bool cli_parse_whole(const char *text, uint64_t min, uint64_t max, uint64_t *number);

// False after printing that there is nothing to run.
bool cli_has_scenario(const cli_options *options, const ath_content *content);
// Runs a slice of the scenario. False once it is over, or has reached the time of --at and run the steps due then.
bool cli_continue(scn_run *run, const cli_options *options);

int cli_why(const cli_options *options, ath_content *content);
int cli_sweep(const cli_options *options, ath_content *content);
int cli_merge(const cli_options *options);
int cli_run(const cli_options *options, ath_content *content);
int cli_play(const cli_options *options, ath_content *content);
int cli_replay(const cli_options *options, ath_content *content);
int cli_check(const cli_options *options, ath_content *content);
int cli_schema(const cli_options *options, ath_content *content);
int cli_dump(const cli_options *options, ath_content *content);

#endif
