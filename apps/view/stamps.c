// The masks of letters and of soft shapes, made when first needed.
#include "view/painter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 48 << 20 };

// x and y run from -1 to 1. A tongue is white at its root, then yellow, orange and red.
static view_colour flame_at(float x, float y, uint32_t phase) {
    const float up = (0.85F - y) / 1.8F;
    if (up <= 0 || up >= 1) {
        return VIEW_BLACK;
    }
    const float wave = (float)phase / VIEW_PHASES * VIEW_TURN;
    const float width = 1.25F * sqrtf(up) * (1 - up) * (1 + 0.14F * sinf(up * 11 - wave * 2));
    const float off = (x - sinf(up * 6 - wave) * 0.2F * up) / width;
    const float heat = view_clamp(1 - off * off, 0, 1) * (1 - up * 0.7F) * view_ease(up * 7);
    return (view_colour){255 * view_ease(heat * 3.2F), 215 * view_ease(heat * 1.25F),
                         130 * view_ease(heat * 2.4F - 1.15F)};
}

static view_colour shape_at(uint32_t shape, float x, float y) {
    const float square = x * x + y * y;
    const float inside = view_clamp(1 - square, 0, 1);
    float cover;
    if (shape == VIEW_SHAPE_GLOW) {
        cover = inside * inside / (1 + 5 * square);
    } else if (shape == VIEW_SHAPE_DISC) {
        cover = inside * inside;
    } else if (shape == VIEW_SHAPE_RING) {
        const float off = sqrtf(square) - 0.87F;
        cover = view_ease(1 - fabsf(off) * 16) * 0.75F + view_ease(1 + off * (off < 0 ? 3.0F : -8.0F)) * 0.25F;
    } else if (shape < VIEW_SHAPE_FLAME) {
        const uint32_t corner = shape - VIEW_SHAPE_CORNER;
        cover = view_ease((hypotf(x + (corner & 1U ? 1.0F : -1.0F), y + (corner & 2U ? 1.0F : -1.0F)) - 1.9F) * 6);
    } else if (shape < VIEW_SHAPE_PUFF) {
        return flame_at(x, y, shape - VIEW_SHAPE_FLAME);
    } else {
        const float lumps =
            view_hills(x * 2 + 2, y * 2 + 2, 8, shape) * 0.7F + view_hills(x * 5 + 5, y * 5 + 5, 16, shape) * 0.3F;
        cover = view_ease(inside * (0.2F + lumps * 1.1F));
    }
    return view_scale(VIEW_WHITE, cover);
}

// `square` is all 0, with room for a byte a pixel after its pixels.
static void draw_square(const view_painter *painter, uint32_t shape, int32_t size, view_pixel *square) {
    uint8_t *const coverage = (uint8_t *)(square + (ptrdiff_t)size * size);
    if (shape < VIEW_SHAPE_GLOW) {
        painter->draw_glyph(shape, size, coverage, painter->user);
    }
    for (int32_t y = 0, i = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++, i++) {
            square[i] = view_pack(shape < VIEW_SHAPE_GLOW ? (view_colour){coverage[i], coverage[i], coverage[i]}
                                                          : shape_at(shape, (float)(2 * x + 1) / (float)size - 1,
                                                                     (float)(2 * y + 1) / (float)size - 1));
            square[i].bytes[3] = 0;
        }
    }
}

static void crop(view_stamp *stamp, const view_pixel *square) {
    const int32_t size = stamp->size;
    view_box box = {size, size, 0, 0};
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            if (square[y * size + x].bytes[0] > 1) {
                box = (view_box){LESSER(box.left, x), LESSER(box.top, y), GREATER(box.right, x + 1), y + 1};
            }
        }
    }
    const int32_t width = (box.right - box.left + 3) / 4 * 4;
    stamp->mask = box.right ? calloc((size_t)width * (size_t)(box.bottom - box.top), 4) : NULL;
    if (stamp->mask) {
        *stamp = (view_stamp){stamp->shape,         size,       box.left - size / 2, box.top - size / 2, width,
                              box.bottom - box.top, stamp->mask};
        for (int32_t y = 0; y < stamp->height; y++) {
            memcpy(stamp->mask + (ptrdiff_t)y * width * 4, &square[(box.top + y) * size + box.left],
                   (size_t)(box.right - box.left) * 4);
        }
    }
}

void view_drop_stamps(view_painter *painter) {
    for (uint32_t i = 0; i < VIEW_MOST_STAMPS; i++) {
        free(painter->stamps[i].mask);
        painter->stamps[i] = (view_stamp){0};
    }
    painter->stamp_count = painter->stamp_bytes = 0;
}

const view_stamp *view_stamp_of(view_painter *painter, uint32_t shape, int32_t size) {
    if (painter->stamp_count > VIEW_MOST_STAMPS / 2 || painter->stamp_bytes > MOST_BYTES) {
        view_drop_stamps(painter);
    }
    size = GREATER(size, 1);
    uint32_t slot = view_hash(size, 0, shape) % VIEW_MOST_STAMPS;
    while (painter->stamps[slot].size && (painter->stamps[slot].shape != shape || painter->stamps[slot].size != size)) {
        slot = (slot + 1) % VIEW_MOST_STAMPS;
    }
    view_stamp *const stamp = &painter->stamps[slot];
    view_pixel *const square = stamp->size ? NULL : calloc((size_t)size * (size_t)size, sizeof *square + 1);
    if (square) {
        *stamp = (view_stamp){shape, size};
        draw_square(painter, shape, size, square);
        crop(stamp, square);
        free(square);
        painter->stamp_count++;
        painter->stamp_bytes += (size_t)stamp->width * (size_t)stamp->height * 4;
    }
    return stamp;
}
