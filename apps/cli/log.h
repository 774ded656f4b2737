// A log of bounded size. A short one is kept whole; a long one loses repeats first, and then its middle.
#ifndef CLI_LOG_H
#define CLI_LOG_H

#include "cli/terminal.h"
#include "scenario/table.h"

enum { LOG_HEAD = 70, LOG_TAIL = 30 };

typedef struct cli_line {
    view_sentence sentence; // its text is not kept here
    bool is_repeat;
    char text[400];
} cli_line;

// Start it as {0}.
typedef struct cli_log {
    cli_line lines[LOG_HEAD + LOG_TAIL]; // once it is full, the tail is a ring
    uint32_t count;
    bool drops_repeats;
    uint64_t repeats, skipped; // lines left out, each way
    scn_table seen;            // a likeness -> how many lines have had it
} cli_log;

cli_line cli_keep_line(const view_sentence *sentence);
void cli_put_line(cli_terminal *terminal, const cli_line *line);

void cli_add_to_log(cli_log *log, const view_sentence *sentence);
void cli_put_log(cli_terminal *terminal, const cli_log *log);
void cli_free_log(cli_log *log);

#endif
