// Drawing sprites and overlays.
#include "view/painter.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 16, LARGEST_STAMP = 1024 };

static inline uint8_t covered(uint8_t under, uint16_t over, uint16_t share) {
    return (uint8_t)((uint16_t)(under * (uint16_t)(256 - share) + over * share) >> 8U);
}

// Light fills what room is left below white, so that it never clips.
static inline uint8_t brightened(uint8_t under, uint16_t light) {
    return (uint8_t)(under + ((uint16_t)((uint16_t)(255 - under) * light) >> 8U));
}

// One block's worth of a colour, and of how strongly each channel of a mask counts, out of 256.
typedef struct dye {
    uint16_t colour[BLOCK], weight[BLOCK];
} dye;

static inline void cover_bytes(uint8_t *restrict out, const uint8_t *restrict mask, const dye *restrict ink,
                               int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        out[i] = covered(out[i], ink->colour[i], (uint16_t)(mask[i] * ink->weight[i]) >> 8U);
    }
}

static inline void add_bytes(uint8_t *restrict out, const uint8_t *restrict mask, const dye *restrict ink,
                             int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        out[i] = brightened(out[i], (uint16_t)(mask[i] * ink->weight[i]) >> 8U);
    }
}

static dye dye_of(view_colour colour, float opacity, bool adds) {
    const view_pixel pixel = view_pack(colour);
    const uint32_t strength = (uint32_t)(view_clamp(opacity, 0, 1) * 257);
    dye ink;
    for (uint32_t i = 0; i < 4; i++) {
        ink.colour[i] = ink.colour[i + 4] = ink.colour[i + 8] = ink.colour[i + 12] = pixel.bytes[i];
        ink.weight[i] = ink.weight[i + 4] = ink.weight[i + 8] = ink.weight[i + 12] =
            (uint16_t)(adds ? strength * pixel.bytes[i] / 255 : strength);
    }
    return ink;
}

// With a `mask_step` of 0 the mask is one block that serves everywhere.
static void blend(const view_canvas *canvas, view_box box, const uint8_t *mask, ptrdiff_t mask_pitch, int32_t mask_step,
                  const dye *ink, bool adds) {
    const int32_t bytes = (box.right - box.left) * 4;
    for (int32_t y = box.top; y < box.bottom; y++, mask += mask_pitch) {
        uint8_t *out = view_pixel_at(canvas, box.left, y);
        const uint8_t *from = mask;
        for (int32_t block = 0; block < bytes / BLOCK; block++, out += BLOCK, from += mask_step) {
            if (adds) {
                add_bytes(out, from, ink, BLOCK);
            } else {
                cover_bytes(out, from, ink, BLOCK);
            }
        }
        if (bytes % BLOCK) {
            (adds ? add_bytes : cover_bytes)(out, from, ink, bytes % BLOCK);
        }
    }
}

void view_press(const view_canvas *canvas, const view_stamp *stamp, ath_cell middle, view_colour colour, float opacity,
                bool adds) {
    const ath_cell corner = {middle.x + stamp->left, middle.y + stamp->top};
    const view_box box =
        view_clip(canvas, (view_box){corner.x, corner.y, corner.x + stamp->width, corner.y + stamp->height});
    if (box.left < box.right && box.top < box.bottom) {
        const dye ink = dye_of(colour, opacity, adds);
        const ptrdiff_t pitch = (ptrdiff_t)stamp->width * 4;
        blend(canvas, box, stamp->mask + (box.top - corner.y) * pitch + (ptrdiff_t)(box.left - corner.x) * 4, pitch,
              BLOCK, &ink, adds);
    }
}

void view_fill(const view_canvas *canvas, view_box box, view_colour colour, float opacity) {
    static const uint8_t solid[BLOCK] = {255, 255, 255, 0, 255, 255, 255, 0, 255, 255, 255, 0, 255, 255, 255, 0};
    box = view_clip(canvas, box);
    if (box.left < box.right) {
        const dye ink = dye_of(colour, opacity, false);
        blend(canvas, box, solid, 0, 0, &ink, false);
    }
}

static ath_cell pixel_of(const view_camera *camera, view_point place) {
    const view_point pixel = view_pixel_of(camera, place);
    return (ath_cell){view_floor(view_clamp(pixel.x, -1e8F, 1e8F) + 0.5),
                      view_floor(view_clamp(pixel.y, -1e8F, 1e8F) + 0.5)};
}

static view_box box_of(const view_camera *camera, ath_window cells) {
    const ath_cell first = pixel_of(camera, (view_point){(float)cells.x, (float)cells.y});
    const ath_cell end =
        pixel_of(camera, (view_point){(float)cells.x + (float)cells.width, (float)cells.y + (float)cells.height});
    return (view_box){first.x, first.y, end.x, end.y};
}

void view_tint_cells(const view_camera *camera, const view_canvas *canvas, ath_window cells, view_colour colour,
                     float opacity) {
    view_fill(canvas, box_of(camera, cells), colour, opacity);
}

void view_outline_cells(const view_camera *camera, const view_canvas *canvas, ath_window cells, view_colour colour,
                        float opacity) {
    const view_box box = box_of(camera, cells);
    const int32_t line = 1 + camera->cell_pixels / 24;
    view_fill(canvas, (view_box){box.left, box.top, box.right, box.top + line}, colour, opacity);
    view_fill(canvas, (view_box){box.left, box.bottom - line, box.right, box.bottom}, colour, opacity);
    view_fill(canvas, (view_box){box.left, box.top + line, box.left + line, box.bottom - line}, colour, opacity);
    view_fill(canvas, (view_box){box.right - line, box.top + line, box.right, box.bottom - line}, colour, opacity);
}

static void draw_bar(const view_canvas *canvas, const view_sprite *sprite, ath_cell at, int32_t width,
                     int32_t cell_pixels) {
    const int32_t height = GREATER(2, cell_pixels / 10);
    const view_box box = {at.x - width / 2, at.y - height / 2, at.x - width / 2 + width, at.y - height / 2 + height};
    const int32_t filled = (int32_t)ceilf(view_clamp(sprite->share, 0, 1) * (float)width);
    view_fill(canvas, (view_box){box.left - 1, box.top - 1, box.right + 1, box.bottom + 1}, VIEW_BLACK,
              sprite->opacity * 0.8F);
    view_fill(canvas, (view_box){box.left, box.top, box.left + filled, box.bottom}, sprite->colour, sprite->opacity);
}

static void draw_letter(const view_canvas *canvas, const view_stamp *stamp, ath_cell at, const view_sprite *sprite) {
    static const ath_cell around[] = {{-1, 0}, {1, 0}, {0, -1}, {1, 2}, {-1, 1}};
    const int32_t line = 1 + stamp->size / 48;
    for (uint32_t i = 0; i < COUNT_OF(around); i++) {
        view_press(canvas, stamp, (ath_cell){at.x + around[i].x * line, at.y + around[i].y * line}, VIEW_BLACK,
                   sprite->opacity * 0.7F, false);
    }
    view_press(canvas, stamp, at, sprite->colour, sprite->opacity, false);
}

static void draw_text(view_painter *painter, const view_canvas *canvas, const view_sprite *sprite, ath_cell at,
                      int32_t size) {
    const char *const end = memchr(sprite->text, 0, sizeof sprite->text);
    const int32_t length = (int32_t)(end ? end - sprite->text : (ptrdiff_t)sizeof sprite->text);
    const int32_t advance = (int32_t)((float)size * VIEW_LETTER_WIDTH + 0.5F);
    for (int32_t i = 0; i < length; i++) {
        draw_letter(canvas, view_stamp_of(painter, (uint8_t)sprite->text[i], size),
                    (ath_cell){at.x + (2 * i + 1 - length) * advance / 2, at.y}, sprite);
    }
}

// A line with round ends: a plank with a dark rim, or a ray of light.
static void draw_line(const view_canvas *canvas, const view_sprite *sprite, ath_cell from, ath_cell to,
                      int32_t thickness) {
    const int32_t reach = thickness / 2 + 2;
    const view_box box = view_clip(canvas, (view_box){LESSER(from.x, to.x) - reach, LESSER(from.y, to.y) - reach,
                                                      GREATER(from.x, to.x) + reach, GREATER(from.y, to.y) + reach});
    const view_point span = {(float)(to.x - from.x), (float)(to.y - from.y)};
    const float radius = (float)GREATER(thickness, 2) / 2;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            view_point off = {(float)(x - from.x) + 0.5F, (float)(y - from.y) + 0.5F};
            const float along =
                view_clamp((off.x * span.x + off.y * span.y) / (span.x * span.x + span.y * span.y + 1e-3F), 0, 1);
            off = (view_point){off.x - span.x * along, off.y - span.y * along};
            const float inside = radius + 0.5F - sqrtf(off.x * off.x + off.y * off.y);
            if (inside <= 0) {
                continue;
            }
            const float shade = view_clamp(inside * 0.6F - 0.4F, 0.25F, 1) * (1 - (off.x + off.y) / radius * 0.25F);
            const view_pixel ink = view_pack(view_scale(sprite->colour, sprite->kind == VIEW_PLANK ? shade : 1));
            const uint16_t share = (uint16_t)(view_clamp(LESSER(inside, 1) * sprite->opacity, 0, 1) * 256);
            uint8_t *const out = view_pixel_at(canvas, x, y);
            for (uint32_t i = 0; i < 3; i++) {
                out[i] = sprite->kind == VIEW_PLANK ? covered(out[i], ink.bytes[i], share)
                                                    : brightened(out[i], (uint16_t)(ink.bytes[i] * share / 256));
            }
        }
    }
}

// Soft shapes come in a few sizes for each doubling, so that few masks are made.
static int32_t rounded_size(int32_t size) {
    int32_t step = 1;
    while (step * 16 <= size) {
        step *= 2;
    }
    return size / step * step;
}

static uint32_t shape_of(const view_sprite *sprite) {
    const uint32_t phase = (uint32_t)(view_clamp(sprite->share, 0, 1) * VIEW_PHASES) % VIEW_PHASES;
    return sprite->kind == VIEW_FLAME  ? VIEW_SHAPE_FLAME + phase
           : sprite->kind == VIEW_PUFF ? VIEW_SHAPE_PUFF + phase
           : sprite->kind == VIEW_RING ? VIEW_SHAPE_RING
           : sprite->kind == VIEW_GLOW ? VIEW_SHAPE_GLOW
                                       : VIEW_SHAPE_DISC;
}

void view_draw_sprite(view_painter *painter, const view_camera *camera, const view_canvas *canvas,
                      const view_sprite *sprite) {
    const ath_cell at = pixel_of(camera, sprite->at);
    const int32_t size = (int32_t)view_clamp(sprite->size * (float)camera->cell_pixels + 0.5F, 1, LARGEST_STAMP);
    if (sprite->kind == VIEW_PLANK || sprite->kind == VIEW_RAY) {
        draw_line(canvas, sprite, at, pixel_of(camera, sprite->to), size);
    } else if (sprite->kind == VIEW_BAR) {
        draw_bar(canvas, sprite, at, size, camera->cell_pixels);
    } else if (sprite->kind == VIEW_TEXT) {
        draw_text(painter, canvas, sprite, at, size);
    } else if (at.x < -size || at.y < -size || at.x > canvas->width + size || at.y > canvas->height + size) {
        return;
    } else if (sprite->kind == VIEW_GLYPH) {
        draw_letter(canvas, view_stamp_of(painter, sprite->glyph, size), at, sprite);
    } else {
        view_press(canvas, view_stamp_of(painter, shape_of(sprite), rounded_size(size)), at, sprite->colour,
                   sprite->opacity, sprite->kind != VIEW_PUFF && sprite->kind != VIEW_SHADOW);
    }
}
