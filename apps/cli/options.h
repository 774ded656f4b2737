// The command line: its commands, their options, and their help.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "scenario/scenario.h"
#include "scenario/text.h"

enum { EXIT_PASSED, EXIT_UNMET, EXIT_BAD_INPUT };

typedef struct cli_options {
    char *const *files;
    uint32_t file_count;
    scn_options run;
    double speed; // 0 if it was not given
    bool no_stock, quiet, hash, json, watch, full_log, help;
} cli_options;

// Groups of options, as bits.
enum { OPTIONS_TO_LOAD = 1U << 0U, OPTIONS_TO_RUN = 1U << 1U };

typedef struct cli_command {
    const char *name;
    const char *summary;
    uint32_t options;
    int (*run)(const cli_options *options, ath_content *content);
} cli_command;

// `arguments[0]` is the command's name. False after printing what is wrong.
bool cli_parse_options(const cli_command *command, int count, char **arguments, cli_options *options);
void cli_print_help(const cli_command *command);
// Prints "athanor: error: ..." and returns false.
bool cli_error(const char *format, ...) PRINTF_LIKE(1);

int cli_run(const cli_options *options, ath_content *content);
int cli_check(const cli_options *options, ath_content *content);
int cli_dump(const cli_options *options, ath_content *content);

#endif
