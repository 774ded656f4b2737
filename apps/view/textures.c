// The grain of each surface: from 0, a tile's low colour, to 1, its high one. x and y are in cells.
#include "view/painter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static float hills(float x, float y, int32_t per_cell, uint32_t salt) {
    return view_hills(x * (float)per_cell, y * (float)per_cell, VIEW_SHEET_CELLS * per_cell, salt) - 0.5F;
}

static float roughness(float x, float y) {
    return hills(x, y, 3, 1) * 0.5F + hills(x, y, 8, 2) * 0.35F + hills(x, y, 19, 3) * 0.3F;
}

typedef struct plate {
    float edge;  // how far it is to the next plate
    float slope; // towards the lower right, from its middle
    float shade; // its own, from -0.5 to 0.5
} plate;

// The plane broken into irregular plates, `count` of them across the sheet.
static plate plate_at(float x, float y, int32_t count, uint32_t salt) {
    x *= (float)count / VIEW_SHEET_CELLS;
    y *= (float)count / VIEW_SHEET_CELLS;
    float nearest = 9, second = 9;
    plate found = {0};
    for (int32_t i = 0; i < 9; i++) {
        const ath_cell cell = {view_floor(x) + i % 3 - 1, view_floor(y) + i / 3 - 1};
        const uint32_t bits = view_hash((cell.x + count) % count, (cell.y + count) % count, salt);
        const float dx = x - (float)cell.x - 0.1F - (float)(bits & 255U) / 320;
        const float dy = y - (float)cell.y - 0.1F - (float)(bits >> 8U & 255U) / 320;
        const float distance = dx * dx + dy * dy;
        second = LESSER(second, GREATER(distance, nearest));
        if (distance < nearest) {
            nearest = distance;
            found = (plate){0, dx + dy, (float)(bits >> 24U) / 255 - 0.5F};
        }
    }
    found.edge = sqrtf(second) - sqrtf(nearest);
    return found;
}

// A block with dark joints, lit from the upper left. u and v run across it, and its size is in cells.
static float block(float u, float v, float width, float height) {
    const float near = LESSER(u * width, v * height);
    const float far = LESSER((1 - u) * width, (1 - v) * height);
    return view_ease(1 - near * 14) * 0.14F - view_ease(1 - far * 13) * 0.4F;
}

static float fraction(float value) {
    return value - (float)view_floor(value);
}

// Some slabs are split in two.
static float paving(float x, float y) {
    const float kind = view_noise((int32_t)x, (int32_t)y, 4);
    const float across = kind < 0.22F ? 2 : 1;
    const float down = kind > 0.12F && kind < 0.4F ? 2 : 1;
    return 0.53F + block(fraction(x * across), fraction(y * down), 1 / across, 1 / down) * 0.7F +
           roughness(x, y) * 0.22F + (view_noise((int32_t)(x * across), (int32_t)(y * down), 5) - 0.5F) * 0.1F;
}

static float rock(float x, float y) {
    const plate stone = plate_at(x, y, 11, 6);
    return 0.2F + view_ease(stone.edge * 6) * (0.3F + stone.shade * 0.14F - stone.slope * 0.13F) +
           roughness(x, y) * 0.16F;
}

// The top of the wall, its bright lip, and two courses that darken towards the floor.
static float masonry(float x, float y) {
    const float down = (fraction(y) - 0.4F) / 0.6F;
    if (down < 0) {
        return rock(x, y) + view_ease(1 + down * 6) * 0.3F;
    }
    const int32_t course = (int32_t)(down * 2);
    const float along = x * 2 + (float)course * 0.5F + 0.2F;
    const float shade = view_noise((int32_t)along % (2 * VIEW_SHEET_CELLS), (int32_t)y * 2 + course, 7) - 0.5F;
    return 0.33F - down * 0.17F + block(fraction(along), fraction(down * 2), 0.5F, 0.3F) * 0.6F + shade * 0.12F +
           roughness(x, y) * 0.12F;
}

static float soil(float x, float y) {
    return 0.5F + roughness(x, y) * 0.7F;
}

// The net of light that waves throw.
static float ripples(float x, float y) {
    const plate wave = plate_at(x + hills(x, y, 2, 8) * 0.4F, y + hills(x, y, 2, 9) * 0.4F, 7, 10);
    const float line = view_clamp(1 - wave.edge * 3, 0, 1);
    return 0.2F + hills(x, y, 1, 11) * 0.2F + line * line * line * (0.42F + hills(x, y, 1, 12) * 0.8F);
}

static float crust(float x, float y) {
    const plate raft = plate_at(x + hills(x, y, 3, 13) * 0.22F, y + hills(x, y, 3, 14) * 0.22F, 8, 15);
    const float crack = view_clamp(1 - raft.edge * (2.6F + hills(x, y, 1, 16) * 3), 0, 1);
    return 0.08F + crack * crack * 0.9F + raft.shade * 0.12F + roughness(x, y) * 0.2F;
}

void view_drop_sheets(view_painter *painter) {
    for (uint32_t i = 0; i < VIEW_SURFACE_COUNT; i++) {
        free(painter->sheets[i]);
        painter->sheets[i] = NULL;
    }
}

const uint8_t *view_sheet_of(view_painter *painter, view_surface surface, int32_t cell_pixels) {
    static float (*const grains[VIEW_SURFACE_COUNT])(float, float) = {
        [VIEW_PAVING] = paving,   [VIEW_SOIL] = soil,       [VIEW_ROCK] = rock,
        [VIEW_MASONRY] = masonry, [VIEW_RIPPLES] = ripples, [VIEW_CRUST] = crust};
    if (cell_pixels != painter->sheet_pixels) {
        view_drop_sheets(painter);
        painter->sheet_pixels = cell_pixels;
    }
    if (painter->sheets[surface]) {
        return painter->sheets[surface];
    }
    const size_t pixels = (size_t)cell_pixels;
    const size_t side = pixels * VIEW_SHEET_CELLS;
    uint8_t *const sheet = malloc((side + pixels) * side * 4);
    for (size_t y = 0; sheet && y < side; y++) {
        uint8_t *const row = sheet + y * (side + pixels) * 4;
        for (size_t x = 0; x < side; x++) {
            const float grain = grains[surface](((float)x + 0.5F) / (float)pixels, ((float)y + 0.5F) / (float)pixels);
            memset(row + x * 4, (int)(view_clamp(grain, 0, 1) * 255), 4);
        }
        memcpy(row + side * 4, row, pixels * 4);
    }
    painter->sheets[surface] = sheet;
    return sheet;
}
