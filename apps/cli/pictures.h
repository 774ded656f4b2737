// `--png` and `--gif`: pictures of a run, made without a display.
#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "cli/options.h"

typedef struct cli_pictures cli_pictures;

// NULL after printing what is wrong.
cli_pictures *cli_start_pictures(const cli_options *options, const scn_run *run);
// Call it after each step that has events.
void cli_show_events(cli_pictures *pictures);
// Draws the GIF's next frame if that is due, and returns the time of the one after.
ath_time cli_film(cli_pictures *pictures);
// Writes the files, each whole or not at all. False after printing what is wrong.
bool cli_save_pictures(cli_pictures *pictures);
void cli_free_pictures(cli_pictures *pictures);

#endif
