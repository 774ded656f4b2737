#include "baselines/flood.h"

#include <stddef.h>
#include <string.h>

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t not_negative(int32_t value) {
    return value > 0 ? value : 0;
}

static inline int32_t room_in(const flood_cell *cell) {
    int32_t space = FLOOD_CEILING - cell->floor;
    for (int k = 0; k < FLOOD_FLUIDS; k++) {
        space -= cell->depth[k];
    }
    return not_negative(space) / 4;
}

// What leaves a side whose surface is `rise` above the other's.
static inline int32_t give(flood_fluid fluid, int32_t rise, int32_t depth, int32_t *room) {
    const int32_t moved = least(least((rise * fluid.rate) >> 16, not_negative(depth - fluid.residue) / 4), *room);
    *room -= moved;
    return moved;
}

static inline void cross(const flood_fluid *fluids, const flood_cell *restrict from, flood_cell *restrict to, size_t a,
                         size_t b) {
    if (from[b].solid) {
        return;
    }
    int32_t room_a = room_in(&from[a]);
    int32_t room_b = room_in(&from[b]);
    int32_t rise = from[a].floor - from[b].floor;
    for (int k = 0; k < FLOOD_FLUIDS; k++) {
        rise += from[a].depth[k] - from[b].depth[k];
        const int32_t moved = rise > 0 ? give(fluids[k], rise, from[a].depth[k], &room_b)
                                       : -give(fluids[k], -rise, from[b].depth[k], &room_a);
        to[a].depth[k] = (uint16_t)(to[a].depth[k] - moved);
        to[b].depth[k] = (uint16_t)(to[b].depth[k] + moved);
    }
}

// Each cell sees to its neighbours to the east and south, so each edge is worked out once.
void flood_tick(const flood_fluid *fluids, int32_t side, const flood_cell *from, flood_cell *to) {
    const size_t size = (size_t)side;
    memcpy(to, from, size * size * sizeof *to);
    for (size_t y = 0; y < size; y++) {
        for (size_t x = 0; x < size; x++) {
            const size_t cell = y * size + x;
            if (from[cell].solid) {
                continue;
            }
            if (x + 1 < size) {
                cross(fluids, from, to, cell, cell + 1);
            }
            if (y + 1 < size) {
                cross(fluids, from, to, cell, cell + size);
            }
        }
    }
}
