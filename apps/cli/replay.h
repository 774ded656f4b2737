// A recording on its way to a file.
#ifndef CLI_REPLAY_H
#define CLI_REPLAY_H

#include "cli/options.h"
#include "game/buffer.h"

#include <stdio.h>

typedef struct cli_recording {
    const char *path;
    FILE *file;        // NULL until it is opened
    game_buffer start; // what came before that
    int problem;       // the `errno` of the first write that failed
} cli_recording;

// Each returns false after printing what is wrong, and does nothing without --record. The first has `run` record.
bool cli_plan_recording(cli_recording *recording, const cli_options *options, scn_options *run);
// Call it once the run is sure to start, since it replaces the file.
bool cli_open_recording(cli_recording *recording);
// `world` may be NULL.
bool cli_close_recording(cli_recording *recording, ath_world *world);

#endif
