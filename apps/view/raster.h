// Turns frames into pixels, in software, so that every front end looks alike.
#ifndef VIEW_RASTER_H
#define VIEW_RASTER_H

#include "view/frame.h"

// Four bytes a pixel: red, green, blue, 255 (SDL_PIXELFORMAT_RGBA32, or a browser's ImageData).
typedef struct view_canvas {
    uint8_t *pixels;
    int32_t width, height;
    int32_t pitch; // bytes from one row to the next, a multiple of 4
} view_canvas;

// Draws a letter into `size` by `size` bytes of coverage, which start as 0. The letter is in a bold monospaced font
// whose line is about `size` high, and is centred across. The painter keeps the answers.
typedef void view_glyph_fn(uint32_t letter, int32_t size, uint8_t *coverage, void *user);

// Keeps the glyphs that it has been given.
typedef struct view_painter view_painter;

// NULL when memory runs out.
view_painter *view_create_painter(view_glyph_fn *draw_glyph, void *user);
void view_destroy_painter(view_painter *painter);

// Fills the canvas, which is the camera's viewport. With no frame it is black.
void view_draw(view_painter *painter, const view_frame *frame, const view_canvas *canvas);

// Overlays, for after view_draw(): an area's preview, a cursor, the awake chunks, a bar.
void view_tint_cells(const view_camera *camera, const view_canvas *canvas, ath_window cells, view_colour colour,
                     float opacity);
void view_outline_cells(const view_camera *camera, const view_canvas *canvas, ath_window cells, view_colour colour,
                        float opacity);
// The frame has bars already for the hurt and for those who cast. This draws any other sprite.
void view_draw_sprite(view_painter *painter, const view_camera *camera, const view_canvas *canvas,
                      const view_sprite *sprite);

#endif
