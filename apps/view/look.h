// How one cell of a world looks: a glyph and two colours, from the `appearance` of what is in it.
#ifndef VIEW_LOOK_H
#define VIEW_LOOK_H

#include "scenario/scenario.h"
#include "view/colour.h"

typedef struct view_look {
    uint32_t glyph;
    view_colour ink, paper;
    float glow;      // the firelight that it casts, from 0 to 1
    bool is_surface; // ground, fluid or flame, as against a thing that stands there
    bool is_named;
    const char *name, *state; // "grass" and "burnt"; NULL for none. They last until the world next changes.
} view_look;

// `moment` makes flames flicker and fluids ripple: a number of seconds on any clock.
view_look view_look_at(const scn_run *run, ath_cell cell, double moment);
// The entity on top of what the cell shows already.
view_look view_look_of(const scn_run *run, ath_entity entity, view_look under, ath_cell cell, double moment);

#endif
