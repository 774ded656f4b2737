// A whole world as a grid of glyphs and colours, with a key. It knows nothing of terminals or windows.
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "view/look.h"

enum { VIEW_MOST_KEYS = 48 };

typedef struct view_key {
    char label[100]; // safe to show
    view_look look;  // of the first cell that showed it
    // No other entry has this one, so that things which differ only in colour can be told apart without it.
    uint32_t plain_glyph;
    uint64_t identity;
    bool is_shown; // in the last painting
} view_key;

typedef struct view_cell {
    view_look look;
    uint32_t plain_glyph;
} view_cell;

// Start it as {0}. Painting it again keeps the order and the glyphs of the key.
typedef struct view_picture {
    int32_t width, height;
    int32_t scale;    // a cell of the picture stands for this many of the world's, each way
    view_cell *cells; // row by row
    view_key keys[VIEW_MOST_KEYS];
    uint32_t key_count;
    view_stage *stage; // whose frames it is painted from
    double moment;
} view_picture;

// Scales the map down until it fits `room`. A world with no grid gives 0 by 0. False when memory runs out.
// `moment` makes flames flicker and fluids ripple: a number of seconds on any clock.
bool view_paint(view_picture *picture, const scn_run *run, ath_cell room, double moment);
void view_free_picture(view_picture *picture);

#endif
