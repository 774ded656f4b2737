// A tile of a frame as one letter: a glyph, two colours, and the words for a key.
#ifndef VIEW_LOOK_H
#define VIEW_LOOK_H

#include "scenario/scenario.h"
#include "view/stage.h"

typedef struct view_look {
    uint32_t glyph;
    view_colour ink, paper;
    bool is_surface; // ground, fluid or flame, as against a thing that stands there
    bool is_named;
    const char *name, *state; // "grass" and "burnt"; NULL for none. They last until the world next changes.
} view_look;

// Of the Nth tile of the stage's last frame, with what stands on it.
view_look view_look_at(const scn_run *run, const view_stage *stage, int32_t tile);
// The entity on top of what the cell shows already.
view_look view_look_of(const scn_run *run, ath_entity entity, view_look under);

#endif
