// `--watch`: a run animated in place, in real time.
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/log.h"

enum { WATCH_LINES = 32 };

// What the screen remembers of the log. Start it as {0}.
typedef struct cli_ticker {
    cli_line lines[WATCH_LINES]; // the oldest first
    uint32_t count;
    cli_line caption;
} cli_ticker;

void cli_add_to_ticker(cli_ticker *ticker, const view_sentence *sentence);
// Runs it to the end. The terminal is put back as it was, also if a signal ends or suspends the program.
void cli_watch(scn_run *run, const cli_ticker *ticker, double speed);

#endif
