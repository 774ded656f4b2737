// Drawing tiles, a row at a time while it is in the cache: texture, shadows, glyphs, and then the air above them.
#include "view/painter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_TEXTURED_PIXELS = 6, LEAST_GLYPH_PIXELS = 8, SHADOW_STEPS = 3 };

view_painter *view_create_painter(view_glyph_fn *draw_glyph, void *user) {
    view_painter *const painter = calloc(1, sizeof *painter);
    if (painter) {
        painter->draw_glyph = draw_glyph;
        painter->user = user;
    }
    return painter;
}

void view_destroy_painter(view_painter *painter) {
    if (painter) {
        view_drop_stamps(painter);
        view_drop_sheets(painter);
        free(painter);
    }
}

typedef struct job {
    view_painter *painter;
    const view_frame *frame;
    const view_canvas *canvas;
    int32_t size;    // of a tile, in pixels
    ath_cell corner; // of the first tile
    view_box box;    // what the tiles cover of the canvas
    int32_t first_column, end_column;
} job;

static view_box box_of_tile(const job *work, int32_t column, int32_t row) {
    const ath_cell at = {work->corner.x + column * work->size, work->corner.y + row * work->size};
    return (view_box){GREATER(at.x, work->box.left), GREATER(at.y, work->box.top),
                      LESSER(at.x + work->size, work->box.right), LESSER(at.y + work->size, work->box.bottom)};
}

static const view_tile *tile_of(const job *work, int32_t column, int32_t row) {
    const view_frame *const frame = work->frame;
    return &frame->tiles[GREATER(0, LESSER(row, frame->rows - 1)) * frame->columns +
                         GREATER(0, LESSER(column, frame->columns - 1))];
}

static void repeat(uint8_t *row, int32_t from, int32_t end, view_pixel pixel) {
    for (ptrdiff_t x = from; x < end; x++) {
        memcpy(row + x * 4, &pixel, 4);
    }
}

static void draw_flat_row(const job *work, int32_t row) {
    const view_box band = box_of_tile(work, work->first_column, row);
    uint8_t *const line = view_pixel_at(work->canvas, 0, band.top);
    for (int32_t column = work->first_column; column < work->end_column; column++) {
        const view_tile *const tile = tile_of(work, column, row);
        const view_box box = box_of_tile(work, column, row);
        const view_colour ground = tile->entity ? view_mix(tile->paper, tile->ink, 0.35F) : tile->paper;
        repeat(line, box.left, box.right, view_pack(view_mix(ground, tile->haze, tile->haze_share)));
    }
    for (int32_t y = band.top + 1; y < band.bottom; y++) {
        memcpy(view_pixel_at(work->canvas, 0, y), line, (size_t)work->canvas->width * 4);
    }
}

static void shade_line(uint8_t *restrict out, const uint8_t *restrict low, const uint8_t *restrict high,
                       const uint8_t *restrict mask, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        out[i] = (uint8_t)((uint16_t)(low[i] * (uint16_t)(256 - mask[i]) + high[i] * mask[i]) >> 8U);
    }
}

// Liquids drift, and each line of them sways a little. The result is in pixels, and is not negative.
static ath_cell drift_of(const job *work, view_surface surface, int32_t line) {
    if (surface != VIEW_RIPPLES && surface != VIEW_CRUST) {
        return (ath_cell){0, 0};
    }
    const double time = work->frame->time * (surface == VIEW_CRUST ? 0.45 : 1);
    const double sway = 1 + sin((double)line / work->size * 3.1 + time * 2.2) * 0.08;
    return (ath_cell){(int32_t)((VIEW_SHEET_CELLS - fmod(time * 0.12, VIEW_SHEET_CELLS) + sway) * work->size),
                      (int32_t)((VIEW_SHEET_CELLS - fmod(time * 0.2, VIEW_SHEET_CELLS)) * work->size)};
}

// Neighbours of one surface are copied as one run.
static void gather_grain(const job *work, int32_t row, int32_t y) {
    const int32_t side = work->size * VIEW_SHEET_CELLS;
    const ath_cell from_map = {work->frame->window.x * work->size - work->corner.x,
                               work->frame->window.y * work->size - work->corner.y};
    const view_tile *const tiles = tile_of(work, 0, row);
    const uint8_t *lines[VIEW_SURFACE_COUNT] = {0};
    int32_t shifts[VIEW_SURFACE_COUNT] = {0};
    for (int32_t column = work->first_column, x = work->box.left; column < work->end_column;) {
        const view_surface surface = tiles[column].surface;
        while (column < work->end_column && tiles[column].surface == surface) {
            column++;
        }
        if (!lines[surface]) {
            const uint8_t *const sheet = view_sheet_of(work->painter, surface, work->size);
            const ath_cell drift = drift_of(work, surface, y + from_map.y);
            lines[surface] =
                sheet ? sheet + (ptrdiff_t)((y + from_map.y + drift.y) % side) * (side + work->size) * 4 : NULL;
            shifts[surface] = from_map.x + drift.x;
        }
        const int32_t end = LESSER(work->corner.x + column * work->size, work->box.right);
        while (lines[surface] && x < end) {
            const int32_t start = (x + shifts[surface]) % side;
            const int32_t count = LESSER(end - x, side + work->size - start);
            memcpy(work->painter->mask + (ptrdiff_t)x * 4, lines[surface] + (ptrdiff_t)start * 4, (size_t)count * 4);
            x += count;
        }
        x = end;
    }
}

static void draw_textures(const job *work, int32_t row) {
    view_painter *const painter = work->painter;
    for (int32_t column = work->first_column; column < work->end_column; column++) {
        const view_box box = box_of_tile(work, column, row);
        repeat(painter->low, box.left, box.right, view_pack(tile_of(work, column, row)->low));
        repeat(painter->high, box.left, box.right, view_pack(tile_of(work, column, row)->high));
    }
    const view_box band = box_of_tile(work, work->first_column, row);
    const ptrdiff_t first = (ptrdiff_t)work->box.left * 4;
    for (int32_t y = band.top; y < band.bottom; y++) {
        gather_grain(work, row, y);
        shade_line(view_pixel_at(work->canvas, work->box.left, y), painter->low + first, painter->high + first,
                   painter->mask + first, (work->box.right - work->box.left) * 4);
    }
}

// Scenery is a little thicket of its glyph, so that a meadow does not look ruled.
static void draw_scenery(const job *work, const view_tile *tile, ath_cell cell, ath_cell corner) {
    const view_stamp *const stamp = view_stamp_of(work->painter, tile->glyph, work->size);
    const bool is_small = stamp->height * 5 < work->size * 2;
    const uint32_t seed = view_hash(cell.x, cell.y, 0);
    const float side = view_roll(seed, 0) < 0.5F ? 0.2F : -0.2F;
    for (uint32_t i = is_small ? 0 : 1; i < 2; i++) {
        const float apart = !is_small ? 0 : i ? 1.0F : -1.0F;
        const view_point at = {0.42F + view_roll(seed, 1 + i) * 0.16F + side * apart,
                               0.42F + view_roll(seed, 3 + i) * 0.16F + 0.18F * apart};
        const ath_cell middle = {corner.x + (int32_t)(at.x * (float)work->size),
                                 corner.y + (int32_t)(at.y * (float)work->size) - stamp->top - stamp->height / 2};
        view_press(work->canvas, stamp, middle, tile->ink, i ? 1 : 0.5F, false);
    }
}

// Pools and meadows have round outlines: a corner that another surface wraps around is given to it.
static void round_corners(const job *work, int32_t column, int32_t row, ath_cell at) {
    const view_tile *const tile = tile_of(work, column, row);
    const int32_t radius = work->size / 2;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const ath_cell way = {corner & 1U ? 1 : -1, corner & 2U ? 1 : -1};
        const view_tile *const beside = tile_of(work, column + way.x, row);
        if (beside->surface == tile->surface || (tile->flags | beside->flags) & (VIEW_WALL | VIEW_HIDDEN)) {
            continue;
        }
        const view_tile *const across = tile_of(work, column, row + way.y);
        const bool is_ashore =
            tile->flags & VIEW_LIQUID && !((beside->flags | across->flags) & (VIEW_LIQUID | VIEW_WALL | VIEW_HIDDEN));
        if (is_ashore || (across->surface == beside->surface &&
                          tile_of(work, column + way.x, row + way.y)->surface == beside->surface)) {
            const ath_cell middle = {at.x + radius / 2 + (way.x > 0 ? work->size - radius : 0),
                                     at.y + radius / 2 + (way.y > 0 ? work->size - radius : 0)};
            const view_colour colour =
                view_mix(view_mix(beside->low, across->low, 0.5F), view_mix(beside->high, across->high, 0.5F),
                         beside->flags & VIEW_LIQUID ? 0.25F : 0.48F);
            view_press(work->canvas, view_stamp_of(work->painter, VIEW_SHAPE_CORNER + corner, radius), middle, colour,
                       1, false);
        }
    }
}

static void draw_details(const job *work, int32_t column, int32_t row) {
    const view_tile *const tile = tile_of(work, column, row);
    const int32_t size = work->size;
    const ath_cell at = {work->corner.x + column * size, work->corner.y + row * size};
    for (int32_t step = 1; step <= SHADOW_STEPS; step++) {
        if (tile->north_shadow > 0.04F) {
            view_fill(work->canvas, (view_box){at.x, at.y, at.x + size, at.y + size * step / 9}, VIEW_BLACK,
                      tile->north_shadow * 0.4F);
        }
        if (tile->west_shadow > 0.04F) {
            view_fill(work->canvas, (view_box){at.x, at.y, at.x + size * step / 12, at.y + size}, VIEW_BLACK,
                      tile->west_shadow * 0.4F);
        }
    }
    round_corners(work, column, row, at);
    // Bare ground and liquids have their textures in place of a glyph.
    if (tile->entity && size >= LEAST_GLYPH_PIXELS) {
        draw_scenery(work, tile, (ath_cell){work->frame->window.x + column, work->frame->window.y + row}, at);
    }
}

// How much of the ground shows through a tile's air, and what the air adds, in 256ths of a level.
typedef struct air {
    float keep[4], add[4];
} air;

static air air_of(const view_tile *tile) {
    const float keep = (1 - view_clamp(tile->haze_share, 0, 1)) * 255 * 256;
    const view_pixel added = view_pack(view_add(view_scale(tile->haze, tile->haze_share), tile->glow));
    return (air){{keep, keep, keep, 255 * 256},
                 {(float)added.bytes[0] * 256, (float)added.bytes[1] * 256, (float)added.bytes[2] * 256, 0}};
}

// The air along the middle of a row of tiles, gliding from each tile's middle to the next. False if it is all clear.
static bool spread_air(const job *work, int32_t row, uint16_t *restrict keep, uint16_t *restrict add) {
    bool shows = false;
    air from = air_of(tile_of(work, work->first_column - 1, row));
    for (int32_t column = work->first_column; column <= work->end_column; column++) {
        const air to = air_of(tile_of(work, column, row));
        const int32_t start = work->corner.x + column * work->size - (work->size + 1) / 2;
        shows |= to.keep[0] < 254 * 256 || to.add[0] + to.add[1] + to.add[2] > 0;
        for (int32_t x = GREATER(start, work->box.left); x < LESSER(start + work->size, work->box.right); x++) {
            const float share = (float)(x - start) / (float)work->size;
            for (int32_t i = 0; i < 4; i++) {
                keep[x * 4 + i] = (uint16_t)(int32_t)(from.keep[i] + (to.keep[i] - from.keep[i]) * share);
                add[x * 4 + i] = (uint16_t)(int32_t)(from.add[i] + (to.add[i] - from.add[i]) * share);
            }
        }
        from = to;
    }
    return shows;
}

// A step is rounded towards 0, so that no run of them overshoots.
static void find_steps(uint16_t *restrict steps, uint16_t *restrict from, const uint16_t *restrict to, int32_t count,
                       int32_t lines, int32_t skipped) {
    const float share = 1 / (float)lines;
    for (int32_t i = 0; i < count; i++) {
        steps[i] = (uint16_t)(int32_t)((float)(to[i] - from[i]) * share);
        from[i] = (uint16_t)(from[i] + steps[i] * skipped);
    }
}

static void veil_line(uint8_t *restrict out, uint16_t *restrict keep, uint16_t *restrict add,
                      const uint16_t *restrict keep_step, const uint16_t *restrict add_step, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const int16_t sum = (int16_t)(((uint16_t)(out[i] * (uint16_t)((keep[i] >> 8U) + 1)) >> 8U) + (add[i] >> 8U));
        out[i] = (uint8_t)LESSER(sum, (int16_t)255);
        keep[i] = (uint16_t)(keep[i] + keep_step[i]);
        add[i] = (uint16_t)(add[i] + add_step[i]);
    }
}

// From the middle of the row above to the middle of this one. The air of odd and even rows is kept in turn.
static void draw_air(const job *work, int32_t row) {
    view_painter *const painter = work->painter;
    const int32_t start = work->corner.y + row * work->size - (work->size + 1) / 2;
    const int32_t top = GREATER(start, work->box.top);
    const int32_t first = work->box.left * 4;
    const int32_t count = work->box.right * 4 - first;
    uint16_t *const keep = painter->keep[(row + 1) % 2] + first;
    uint16_t *const add = painter->add[(row + 1) % 2] + first;
    find_steps(painter->keep_step, keep, painter->keep[row % 2] + first, count, work->size, top - start);
    find_steps(painter->add_step, add, painter->add[row % 2] + first, count, work->size, top - start);
    for (int32_t y = top; y < LESSER(start + work->size, work->box.bottom); y++) {
        veil_line(view_pixel_at(work->canvas, work->box.left, y), keep, add, painter->keep_step, painter->add_step,
                  count);
    }
}

static void draw_tiles(const job *work) {
    view_painter *const painter = work->painter;
    const int32_t first_row = (work->box.top - work->corner.y) / work->size;
    const int32_t end_row = (work->box.bottom - 1 - work->corner.y) / work->size + 1;
    if (work->frame->camera.cell_pixels < LEAST_TEXTURED_PIXELS) {
        for (int32_t row = first_row; row < end_row; row++) {
            draw_flat_row(work, row);
        }
        return;
    }
    bool had_air =
        spread_air(work, first_row - 1, painter->keep[(first_row + 1) % 2], painter->add[(first_row + 1) % 2]);
    for (int32_t row = first_row; row <= end_row; row++) {
        if (row < end_row) {
            draw_textures(work, row);
        }
        for (int32_t column = work->first_column; row < end_row && column < work->end_column; column++) {
            draw_details(work, column, row);
        }
        const bool has_air = spread_air(work, row, painter->keep[row % 2], painter->add[row % 2]);
        if (has_air || had_air) {
            draw_air(work, row);
        }
        had_air = has_air;
    }
}

static void clear_around(const view_canvas *canvas, view_box box) {
    const view_pixel black = view_pack(VIEW_BLACK);
    for (int32_t y = 0; y < canvas->height; y++) {
        const bool is_beside = y >= box.top && y < box.bottom && box.left < box.right;
        repeat(view_pixel_at(canvas, 0, y), 0, is_beside ? box.left : canvas->width, black);
        repeat(view_pixel_at(canvas, 0, y), is_beside ? box.right : canvas->width, canvas->width, black);
    }
}

void view_draw(view_painter *painter, const view_frame *frame, const view_canvas *canvas) {
    if (!frame) {
        clear_around(canvas, (view_box){0});
        return;
    }
    const int32_t pixels = frame->camera.cell_pixels;
    const view_point corner =
        view_pixel_of(&frame->camera, (view_point){(float)frame->window.x, (float)frame->window.y});
    job work = {painter, frame, canvas, pixels * frame->stride, {view_floor(corner.x), view_floor(corner.y)}};
    work.box = view_clip(canvas, (view_box){work.corner.x, work.corner.y,
                                            LESSER(work.corner.x + frame->window.width * pixels, VIEW_MAX_PIXELS),
                                            work.corner.y + frame->window.height * pixels});
    clear_around(canvas, work.box);
    if (work.box.left < work.box.right && work.box.top < work.box.bottom) {
        work.first_column = (work.box.left - work.corner.x) / work.size;
        work.end_column = (work.box.right - 1 - work.corner.x) / work.size + 1;
        draw_tiles(&work);
    }
    for (uint32_t i = 0; i < frame->sprite_count; i++) {
        view_draw_sprite(painter, &frame->camera, canvas, &frame->sprites[i]);
    }
}
