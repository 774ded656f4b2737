// The grid and the spatial index.
#ifndef ATH_SPACE_SPACE_H
#define ATH_SPACE_SPACE_H

#include "athanor/space.h"
#include "ecs/store.h"

// A row of a chunk is one word of bits, and a whole number of vectors.
enum { ATH_CHUNK_WIDTH = 64, ATH_CHUNK_HEIGHT = 16, ATH_CHUNK_CELLS = ATH_CHUNK_WIDTH * ATH_CHUNK_HEIGHT };

typedef struct ath_chunk {
    uint64_t solid[ATH_CHUNK_HEIGHT];    // cells beyond the map too
    uint64_t blocked[ATH_CHUNK_HEIGHT];  // by a `blocking` entity that is not dead
    uint64_t occupied[ATH_CHUNK_HEIGHT]; // by any entity
    int16_t *floors;                     // NULL while all are 0
    uint32_t *heads;                     // each cell's first entity index, plus 1; NULL until there is one
    uint32_t population;
} ath_chunk;

// Indices plus 1. History decides the order of a list, so results must not depend on it.
typedef struct ath_link {
    uint32_t next, previous;
} ath_link;

typedef struct ath_space {
    int32_t width, height;
    int32_t chunks_across, chunks_down;
    ath_chunk *chunks;
    ATH_ARRAY(ath_link) links; // by entity index
    // Entities off the grid, which is all of them in a world without one, are listed by a hash of their whereabouts.
    ath_indices loose;
    uint32_t loose_population;
    ath_indices scratch;
    ath_words answer; // from the host's hooks
} ath_space;

extern const ath_module ath_space_module;

static inline ath_space *ath_space_of(const ath_world *world) {
    return world->states[ATH_STATE_SPACE];
}

static inline bool ath_on_grid(const ath_space *space, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)space->width && (uint32_t)y < (uint32_t)space->height;
}

// These four take a cell on the grid.
static inline uint32_t ath_chunk_index(const ath_space *space, int32_t x, int32_t y) {
    return (uint32_t)y / ATH_CHUNK_HEIGHT * (uint32_t)space->chunks_across + (uint32_t)x / ATH_CHUNK_WIDTH;
}

static inline ath_chunk *ath_chunk_at(const ath_space *space, int32_t x, int32_t y) {
    return &space->chunks[ath_chunk_index(space, x, y)];
}

static inline uint32_t ath_cell_in_chunk(int32_t x, int32_t y) {
    return (uint32_t)y % ATH_CHUNK_HEIGHT * ATH_CHUNK_WIDTH + (uint32_t)x % ATH_CHUNK_WIDTH;
}

static inline bool ath_cell_bit(const uint64_t rows[ATH_CHUNK_HEIGHT], int32_t x, int32_t y) {
    return rows[(uint32_t)y % ATH_CHUNK_HEIGHT] & ath_bit((uint32_t)x);
}

static inline void ath_set_cell_bit(uint64_t rows[ATH_CHUNK_HEIGHT], int32_t x, int32_t y, bool on) {
    uint64_t *const row = &rows[(uint32_t)y % ATH_CHUNK_HEIGHT];
    *row = on ? *row | ath_bit((uint32_t)x) : *row & ~ath_bit((uint32_t)x);
}

static inline int32_t ath_cell_along(float coordinate, float origin, float cell_size) {
    const double cells = cell_size == 1 ? (double)coordinate - origin : ((double)coordinate - origin) / cell_size;
    const double bounded = cells < -0x1p30 ? -0x1p30 : cells < 0x1p30 ? cells : 0x1p30;
    const int32_t whole = (int32_t)bounded;
    return whole - (whole > bounded);
}

static inline ath_cell ath_cell_of(const ath_world *world, const ath_position *position) {
    return (ath_cell){ath_cell_along(position->x, world->def.origin_x, world->def.cell_size),
                      ath_cell_along(position->y, world->def.origin_y, world->def.cell_size)};
}

// That the world can be changed, and the cell is on its grid.
ath_status ath_check_cell(ath_world *world, int32_t x, int32_t y);
// Works out again whether entities block a cell, and tells of a change. The cell may be off the grid.
void ath_refresh_passage(ath_world *world, ath_cell cell);

// index.c
void ath_index_add(ath_world *world, uint32_t index, ath_cell cell);
void ath_index_remove(ath_world *world, uint32_t index, ath_cell cell);
// Replaces `found` with the indices, rising, of the entities in a box of cells, edges included, on the grid or off it.
bool ath_gather_in_box(ath_world *world, ath_cell low, ath_cell high, ath_indices *found);

// distance.c
// Replaces `found` with the indices, rising, of what fire can reach from an entity without the grid's help: by the
// host's hook, or else by positions.
bool ath_gather_neighbours(ath_world *world, uint32_t index, ath_indices *found);
double ath_measure(const ath_world *world, const ath_position *from, const ath_position *to);
// By the host's hook or else by positions. Negative when neither can answer.
double ath_distance_between(ath_world *world, uint32_t from, uint32_t to);

// Ranges include their edge, and positions are floats: 0.1 to 1.3 is within 1.2.
#define ATH_RANGE_SLACK 1e-4

#endif
