// The inside of a painter, for the rasteriser's files. Masks hold four bytes a pixel, as a canvas does, so that every
// blend is a plain loop over bytes, which compilers vectorise.
#ifndef VIEW_PAINTER_H
#define VIEW_PAINTER_H

#include "scenario/text.h"
#include "view/noise.h"
#include "view/raster.h"

enum {
    VIEW_MOST_STAMPS = 4096, // a power of two
    VIEW_SHEET_CELLS = 6,    // a texture repeats after so many
    VIEW_PHASES = 8,         // of a flame or a puff
    VIEW_ROW_BYTES = VIEW_MAX_PIXELS * 4,
};

// Shapes are numbered after the letters.
enum {
    VIEW_SHAPE_GLOW = 0x200000,
    VIEW_SHAPE_DISC,
    VIEW_SHAPE_RING,
    VIEW_SHAPE_CORNER, // four of them: what a quarter circle leaves of a square
    VIEW_SHAPE_FLAME = VIEW_SHAPE_CORNER + 4,
    VIEW_SHAPE_PUFF = VIEW_SHAPE_FLAME + VIEW_PHASES
};

// A mask, cut down to what it covers and padded to a width of whole blocks.
typedef struct view_stamp {
    uint32_t shape;
    int32_t size;
    int32_t left, top; // from the middle
    int32_t width, height;
    uint8_t *mask;
} view_stamp;

struct view_painter {
    view_glyph_fn *draw_glyph;
    void *user;
    view_stamp stamps[VIEW_MOST_STAMPS];
    size_t stamp_count, stamp_bytes;
    // Each has one more cell to the right, so that a tile's row never wraps.
    uint8_t *sheets[VIEW_SURFACE_COUNT];
    int32_t sheet_pixels; // of a cell
    // One row of the canvas.
    uint8_t low[VIEW_ROW_BYTES], high[VIEW_ROW_BYTES], mask[VIEW_ROW_BYTES];
    uint16_t keep[2][VIEW_ROW_BYTES], add[2][VIEW_ROW_BYTES], keep_step[VIEW_ROW_BYTES], add_step[VIEW_ROW_BYTES];
};

typedef struct view_box {
    int32_t left, top, right, bottom; // the last two are just outside it
} view_box;

typedef struct view_pixel {
    uint8_t bytes[4];
} view_pixel;

static inline view_pixel view_pack(view_colour colour) {
    return (view_pixel){{(uint8_t)view_clamp(colour.red, 0, 255), (uint8_t)view_clamp(colour.green, 0, 255),
                         (uint8_t)view_clamp(colour.blue, 0, 255), 255}};
}

static inline uint8_t *view_pixel_at(const view_canvas *canvas, int32_t x, int32_t y) {
    return canvas->pixels + (ptrdiff_t)y * canvas->pitch + (ptrdiff_t)x * 4;
}

static inline view_box view_clip(const view_canvas *canvas, view_box box) {
    return (view_box){GREATER(box.left, 0), GREATER(box.top, 0), LESSER(box.right, canvas->width),
                      LESSER(box.bottom, canvas->height)};
}

// stamps.c
// It lasts until the next call. It is empty when memory runs out.
const view_stamp *view_stamp_of(view_painter *painter, uint32_t shape, int32_t size);
void view_drop_stamps(view_painter *painter);

// textures.c. NULL when memory runs out.
const uint8_t *view_sheet_of(view_painter *painter, view_surface surface, int32_t cell_pixels);
void view_drop_sheets(view_painter *painter);

// sprites.c
void view_press(const view_canvas *canvas, const view_stamp *stamp, ath_cell middle, view_colour colour, float opacity,
                bool adds);
void view_fill(const view_canvas *canvas, view_box box, view_colour colour, float opacity);

#endif
