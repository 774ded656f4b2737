// The inside of a stage, for the files of this folder. Nothing here looks up an id of content that it kept from an
// earlier call, and all motion is a function of the stage's clock, so a reload or a rollback leaves nothing to repair.
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "scenario/text.h"
#include "view/appearance.h"
#include "view/noise.h"
#include "view/stage.h"

enum {
    VIEW_LONGEST_REACH = 48, // of a lamp or of sight, in cells
    VIEW_MOST_ACTORS = 4096, // a power of two
    VIEW_MOST_BURSTS = 192,
    VIEW_MOST_NUMBERS = 48,
    VIEW_MOST_LAMPS = 48,
    VIEW_MOST_LASTING = 128,
    VIEW_MOST_SPRITES = 16384,
};

typedef struct view_spray view_spray;     // a style of particles
typedef struct view_gesture view_gesture; // a style of animation

// What the stage remembers of an entity that has been in view.
typedef struct view_actor {
    ath_entity entity;
    uint32_t seen; // the frame that last showed it
    view_point from, to;
    double moved, hurt, gestured, swung; // when each last began
    const view_gesture *gesture;
    view_point aim; // a direction
    view_mark held; // by a cue, until `holds_until`
    double holds_until;
    bool is_open;
} view_actor;

typedef struct view_lamp {
    view_point at;
    view_colour colour;
    float radius;
    float facing, angle; // of a cone, in degrees; an angle of 0 shines all round
} view_lamp;

// What a cue or an event shows, besides what it makes an actor do.
typedef struct view_burst {
    double born;
    uint32_t seed;
    ath_entity follows;   // or 0
    view_point at, other; // `other` is the far end of a stream
    view_point anchor;    // from the middle of what it follows
    float reach;          // in cells
    const view_spray *spray;
    view_colour colour; // of the spray
    view_lamp lamp;
    uint32_t sides; // of its geometry, or 0
    view_colour outline;
} view_burst;

typedef struct view_number {
    double born, grown;
    ath_entity entity;
    view_point at;
    ath_amount amount;
    uint16_t kind; // of its events
} view_number;

typedef enum view_doorway { VIEW_NO_DOORWAY, VIEW_DOORWAY_ACROSS, VIEW_DOORWAY_DOWN } view_doorway;

// What opens and stands between two walls is drawn as a leaf on a hinge.
typedef struct view_door {
    view_doorway way;
    bool is_open, is_locked;
} view_door;

// A cell while a frame is being made.
typedef struct view_spot {
    view_colour light; // what it gives off, and then what falls on it
    float level;       // of its surface
    ath_entity thing;  // the most prominent that is not scenery
    uint8_t rank, visibility;
    bool stops_light, shines;
} view_spot;

// A cell as a viewer last saw it.
typedef struct view_memory {
    view_tile tile; // unlit
    float level;
    view_mark thing; // its glyph is 0 for none
    view_door door;
    bool is_known;
} view_memory;

// Visibilities around a cell.
typedef struct view_field {
    ath_window window;
    const uint8_t *cells;
} view_field;

typedef struct view_buffer {
    void *bytes;
    size_t size;
} view_buffer;

struct view_stage {
    uint32_t seed;
    double now, busy_until;
    uint32_t frame_count;
    view_mixer *mixer;

    view_actor actors[VIEW_MOST_ACTORS];
    view_burst bursts[VIEW_MOST_BURSTS];    // a ring
    uint32_t burst_count;                   // ever
    view_number numbers[VIEW_MOST_NUMBERS]; // a ring
    uint32_t number_count;
    // The places of lasting cues that play on no entity, by handle.
    struct {
        uint64_t handle;
        view_point at;
    } pins[VIEW_MOST_LASTING];

    view_memory **memory; // square blocks of the map, each made when it is first seen
    ath_cell memory_size; // of that map; 0 by 0 while there is none

    // The frame being made.
    ath_world *world;
    view_frame frame;
    bool is_detailed; // close enough for textures, light and particles
    view_buffer tiles, spots, planes, scratch, seen_tiles, seen_spots;
    view_lamp lamps[VIEW_MOST_LAMPS];
    uint32_t lamp_count;
    view_burst lasting[VIEW_MOST_LASTING];
    uint32_t lasting_count;
    view_sprite sprites[VIEW_MOST_SPRITES];
};

static inline view_point view_middle_of(ath_cell cell) {
    return (view_point){(float)cell.x + 0.5F, (float)cell.y + 0.5F};
}

static inline ath_cell view_cell_of(view_point place) {
    return (ath_cell){view_floor(place.x), view_floor(place.y)};
}

static inline view_point view_along(view_point from, view_point direction, float distance) {
    return (view_point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline view_point view_between(view_point from, view_point to, float share) {
    return view_along(from, (view_point){to.x - from.x, to.y - from.y}, share);
}

// The cell that a tile shows.
static inline ath_cell view_cell_of_tile(const view_frame *frame, int32_t column, int32_t row) {
    return (ath_cell){frame->window.x + LESSER(column * frame->stride + frame->stride / 2, frame->window.width - 1),
                      frame->window.y + LESSER(row * frame->stride + frame->stride / 2, frame->window.height - 1)};
}

// stage.c
// Keeps nothing of what it held. NULL when memory runs out.
void *view_reserve(view_buffer *buffer, size_t size);
// A frame of just these cells, which must lie on the map.
const view_frame *view_compose_cells(view_stage *stage, ath_world *world, const view_camera *camera, ath_window window,
                                     int32_t stride);
void view_keep_busy(view_stage *stage, double seconds);
void view_add_sprite(view_stage *stage, view_sprite sprite);
// NULL unless the frame shows the place as it is now.
const view_spot *view_spot_in_sight(const view_stage *stage, view_point place);

// ground.c
// Unlit tiles, and their spots, for the window and the stride of `area`.
bool view_lay_ground(view_stage *stage, const view_frame *area, view_tile *tiles, view_spot *spots);
// Shapes the frame's walls, shadows and shores by their neighbours.
void view_give_depth(const view_stage *stage);

// sight.c
// Its `cells` last until the next call, and are NULL when memory runs out. From off the map, nothing is seen.
view_field view_field_from(view_stage *stage, ath_cell from, int32_t reach);
// Remembers what the viewer sees, and puts what it remembers in place of the tiles that it does not.
bool view_find_visible(view_stage *stage);
// NULL for a cell that has never been seen.
const view_memory *view_recall(const view_stage *stage, ath_cell cell);

// light.c
void view_add_lamp(view_stage *stage, view_lamp lamp);
bool view_light_tiles(view_stage *stage);

// actors.c
// Makes one if need be, in place of the one that has been out of view longest.
view_actor *view_actor_of(view_stage *stage, ath_entity entity);
// False if it is nowhere.
bool view_true_place(ath_world *world, ath_entity entity, view_point *place);
view_point view_facing_of(const ath_world *world, ath_entity entity);
view_door view_door_of(ath_world *world, ath_entity entity, ath_cell cell);
void view_move_actors(view_stage *stage);
void view_show_actors(view_stage *stage);
void view_show_bars(view_stage *stage);

// gestures.c
typedef struct view_pose {
    view_point offset;
    float size, aura;
} view_pose;

// Whether a word is in a list with spaces between.
bool view_is_among(const char *word, const char *words);
// Starts it, or with `lasts`, keeps it going for this frame.
void view_gesticulate(view_stage *stage, view_actor *actor, const char *word, bool lasts);
view_pose view_pose_of(const view_stage *stage, const view_actor *actor);

// sprays.c
// Fills in the burst's spray and its colour.
void view_choose_spray(view_burst *burst, const char *word);
// How long a burst shows, unless its cue lasts.
float view_burst_seconds(const view_burst *burst);
void view_light_burst(view_stage *stage, const view_burst *burst, bool lasts);
void view_show_burst(view_stage *stage, const view_burst *burst, bool lasts);

// air.c
void view_show_air(view_stage *stage);

// cues.c
void view_start_burst(view_stage *stage, view_burst burst);
void view_start_cue(view_stage *stage, ath_world *world, const ath_event *event);
// Reads the lasting cues from the world, and keeps their sounds and gestures going.
void view_follow_cues(view_stage *stage, ath_world *world);
// Calls `visit` on each burst that shows now.
void view_visit_bursts(view_stage *stage, void (*visit)(view_stage *, const view_burst *, bool lasts));

// numbers.c
void view_float_number(view_stage *stage, const ath_event *event, view_point at);
void view_show_numbers(view_stage *stage);

// sound.c
view_mixer *view_create_mixer(void);
void view_listen_from(view_mixer *mixer, view_point place);
// `at` is NULL for a sound that has no place.
void view_play_at(view_mixer *mixer, const char *word, const view_point *at, float gain);
// A loop goes on for as long as it is held between each call of view_release_loops() and the next.
void view_hold_loop(view_mixer *mixer, uint64_t handle, const char *word, const view_point *at, float gain);
void view_release_loops(view_mixer *mixer);
// The roar of the fires in view, from 0 to 1.
void view_set_blaze(view_mixer *mixer, view_point at, float gain);
void view_hush(view_mixer *mixer);

#endif
