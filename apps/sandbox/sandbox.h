// The window of `athanor play`.
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "game/game.h"

typedef struct sandbox_def {
    game_def game;         // its hooks are the window's to fill in
    const char *save_path; // NULL for one in the user's data folder
    ath_cell size;         // 0 by 0 to suit the display
    bool starts_editing;
} sandbox_def;

// Returns when the window is closed. False if it could not open, and then `problem` says what to do.
bool sandbox_run(const sandbox_def *def, text_line *problem);

#endif
