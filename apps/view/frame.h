// What a camera sees at one moment. Places are in cells: cell (3, 4) runs from 3 to 4 across, so its middle is 3.5.
#ifndef VIEW_FRAME_H
#define VIEW_FRAME_H

#include "athanor/athanor.h"
#include "view/colour.h"

#define VIEW_MAX_PIXELS 8192     // on each side of a viewport
#define VIEW_MAX_CELL_PIXELS 128 //
#define VIEW_LETTER_WIDTH 0.52F  // as a share of a line's height

typedef struct view_camera {
    float x, y;            // the place in the middle of the viewport
    int32_t cell_pixels;   // cells are square; from 1 to VIEW_MAX_CELL_PIXELS
    int32_t width, height; // of the viewport, in pixels
    ath_entity viewer;     // only what it sees shows, and dimly what it has seen; 0 shows everything
} view_camera;

typedef struct view_point {
    float x, y;
} view_point;

// The whole map, as large as fits.
view_camera view_fit_camera(const ath_world *world, int32_t width, int32_t height);
// The cell under a pixel of the viewport, and the pixel at which a place shows.
ath_cell view_cell_under(const view_camera *camera, int32_t x, int32_t y);
view_point view_pixel_of(const view_camera *camera, view_point place);

enum view_tile_flags {
    VIEW_WALL = 1U << 0U,
    VIEW_LIQUID = 1U << 1U,
    VIEW_REMEMBERED = 1U << 2U, // out of the viewer's sight now, and shown as it was last seen
    VIEW_HIDDEN = 1U << 3U,     // never seen
    VIEW_BURNING = 1U << 4U,
};

typedef enum view_surface {
    VIEW_PAVING,
    VIEW_SOIL,
    VIEW_ROCK,
    VIEW_MASONRY,
    VIEW_RIPPLES,
    VIEW_CRUST,
    VIEW_SURFACE_COUNT
} view_surface;

typedef struct view_tile {
    uint32_t glyph;         // 0 for none
    view_colour ink, paper; // lit
    view_colour haze;       // of the gas over it
    float haze_share;       // how much that covers, from 0 to 1
    view_colour glow;       // light in the air, which is added
    uint32_t flags;
    // With pixels to spare, `paper` becomes a texture between two colours, shadowed by higher neighbours.
    view_surface surface;
    view_colour low, high;
    float north_shadow, west_shadow;
    // What the glyph stands for, and the gas that is thick enough to hide it. Each may be 0.
    ath_id material, gas;
    ath_entity entity;
} view_tile;

typedef enum view_sprite_kind {
    VIEW_GLYPH,  // `glyph`, with a shadow
    VIEW_GLOW,   // a soft spot of light, which is added
    VIEW_PUFF,   // a soft spot that covers
    VIEW_RING,   // of light
    VIEW_BAR,    // `size` wide, and filled to `share`
    VIEW_TEXT,   // `text`, outlined
    VIEW_FLAME,  // a tongue of fire; `share` is its phase, as for a puff
    VIEW_SHADOW, // a smooth spot that covers
    VIEW_PLANK,  // from `at` to `to`, and `size` thick
    VIEW_RAY,    // the same, of light
} view_sprite_kind;

// Something that is not bound to a cell: a creature, a projectile, a particle, a floating number.
typedef struct view_sprite {
    view_sprite_kind kind;
    view_point at; // its middle
    float size;    // across, in cells
    view_colour colour;
    float opacity;
    float share;
    uint32_t glyph;
    ath_entity entity; // that it stands for, or 0
    char text[12];
    view_point to;
} view_sprite;

typedef struct view_frame {
    view_camera camera;
    ath_window window;          // the cells of `tiles`: those of the map that the viewport touches, and a margin
    int32_t stride;             // zoomed far out, a tile stands for `stride` by `stride` cells; otherwise 1
    int32_t columns, rows;      // of tiles
    const view_tile *tiles;     // row by row
    const view_sprite *sprites; // back to front
    uint32_t sprite_count;
    double time; // on the stage's clock, for liquids to ripple
} view_frame;

// NULL beyond the frame's window.
const view_tile *view_tile_at(const view_frame *frame, ath_cell cell);

#endif
