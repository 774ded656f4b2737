// The stage turns a world and its events into frames and sound. It only ever reads the world.
//
//     ath_advance(world, dt);  view_observe(stage, world);     // after every step
//     view_pass_time(stage, seconds);                          // once a frame
//     view_draw(painter, view_compose(stage, world, &camera), &canvas);
//     view_mix_sound(view_mixer_of(stage), samples, count);
#ifndef VIEW_STAGE_H
#define VIEW_STAGE_H

#include "view/frame.h"
#include "view/sound.h"

typedef struct view_stage view_stage;

// The same seed, events and times give the same frames. NULL when memory runs out.
view_stage *view_create_stage(uint32_t seed);
void view_destroy_stage(view_stage *stage);

// Takes in ath_events(). Call it once after each step. It notices a restore, a rollback or a reload by itself.
void view_observe(view_stage *stage, ath_world *world);
// Drops all that is in motion: for another world, or one that has been replaced while paused.
void view_reset(view_stage *stage);
// Drops the cells that viewers remember, which a reset keeps: for another level.
void view_forget(view_stage *stage);
// Real seconds. Without it the picture stands still.
void view_pass_time(view_stage *stage, double seconds);
// Whether something is under way that will end by itself, such as a step, a burst or a floating number.
bool view_is_busy(const view_stage *stage);

// The frame lasts until the next call with this stage. NULL for a camera past the limits, or when memory runs out.
// Sounds are heard from the last camera's viewer, or else from its middle.
const view_frame *view_compose(view_stage *stage, ath_world *world, const view_camera *camera);
// Where an entity shows now, between cells while it moves: for a camera that follows it.
view_point view_place_of(const view_stage *stage, ath_world *world, ath_entity entity);
view_mixer *view_mixer_of(view_stage *stage);

#endif
