// A recording on its way to a file.
#ifndef CLI_REPLAY_H
#define CLI_REPLAY_H

#include "cli/options.h"

#include <stdio.h>

typedef struct cli_recording {
    const char *path;
    FILE *file;  // NULL if nothing is recorded
    int problem; // the `errno` of the first write that failed
} cli_recording;

// Opens the file of --record, if that was given, and has `run` write to it. False after printing what is wrong.
bool cli_open_recording(cli_recording *recording, const cli_options *options, scn_options *run);
// Likewise. `world` may be NULL.
bool cli_close_recording(cli_recording *recording, ath_world *world);

#endif
