// The fluid in one of space's chunks.
#ifndef ATH_MATTER_CHUNK_H
#define ATH_MATTER_CHUNK_H

#include "matter/tables.h"
#include "space/space.h"

// A plane has a number for each cell of a chunk, and for a halo of one cell around it that copies the neighbours'.
// It is padded to whole vectors and cache lines.
enum { ATH_STRIDE = ATH_CHUNK_WIDTH + 2, ATH_PLANE_SIZE = (ATH_STRIDE * (ATH_CHUNK_HEIGHT + 2) + 31) / 32 * 32 };

typedef enum ath_side { ATH_ABOVE, ATH_LEFT, ATH_RIGHT, ATH_BELOW, ATH_SIDES } ath_side;

// Where a chunk has changed: a bit for each side whose cells have, and this one if any cell has.
enum { ATH_INSIDE = 1U << ATH_SIDES, ATH_EVERYWHERE = 2 * ATH_INSIDE - 1 };

typedef uint64_t ath_cell_bits[ATH_CHUNK_HEIGHT];

// Only for chunks in which fluid has been lit.
typedef struct ath_flames {
    ath_cell_bits lit;
    ath_cause causes[ATH_CHUNK_CELLS]; // of the lit cells
    uint8_t layers[ATH_CHUNK_CELLS];   // what each of them last burnt
} ath_flames;

typedef struct ath_fluid_chunk {
    uint32_t index, around[ATH_SIDES];
    uint32_t present; // the layers that have a plane, which may be empty until the next flow
    uint32_t liquids; // those of them that are not gases
    ath_cell corner;
    // The floor. A closed cell has its bed at the ceiling, and so neither gives nor takes.
    int16_t *bed;
    ath_flames *flames;
    bool is_hot, knows_fuel; // see `hot` and `fuel`
    int16_t *depths[ATH_MAX_FLUIDS];

    // The fire phase works these out when it begins, if the chunk has changed.
    ath_cell_bits hot; // holds a fluid that always burns
    ath_cell_bits was_lit;
    ath_cell_bits burning; // either of those
    ath_cell_bits fuel;    // has a flammable fluid on top
} ath_fluid_chunk;

// The place in a plane of a cell of the grid.
static inline uint32_t ath_slot(int32_t x, int32_t y) {
    return ((uint32_t)y % ATH_CHUNK_HEIGHT + 1) * ATH_STRIDE + (uint32_t)x % ATH_CHUNK_WIDTH + 1;
}

// A spot is a cell's number in its chunk, as ath_cell_in_chunk() gives it.
static inline ath_cell ath_cell_at_spot(ath_cell corner, uint32_t spot) {
    return (ath_cell){corner.x + (int32_t)(spot % ATH_CHUNK_WIDTH), corner.y + (int32_t)(spot / ATH_CHUNK_WIDTH)};
}

static inline uint32_t ath_slot_at_spot(uint32_t spot) {
    return (spot / ATH_CHUNK_WIDTH + 1) * ATH_STRIDE + spot % ATH_CHUNK_WIDTH + 1;
}

static inline bool ath_spot_bit(const ath_cell_bits cells, uint32_t spot) {
    return cells[spot / ATH_CHUNK_WIDTH] >> (spot % ATH_CHUNK_WIDTH) & 1U;
}

// Lists some occupied cells, and starts to fetch their first entities.
static inline uint32_t ath_list_spots(const ath_chunk *chunk, const ath_cell_bits cells,
                                      uint16_t spots[ATH_CHUNK_CELLS]) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        for (uint64_t left = cells[row]; left; left &= left - 1) {
            spots[count] = (uint16_t)(row * ATH_CHUNK_WIDTH + ath_lowest_bit(left));
            ATH_PREFETCH(&chunk->heads[spots[count]]);
            count++;
        }
    }
    return count;
}

static inline uint32_t ath_row_slot(uint32_t row) {
    return (row + 1) * ATH_STRIDE + 1;
}

// What has changed, when it is these cells of one row.
static inline uint32_t ath_sides_of_row(uint32_t row, uint64_t cells) {
    const uint32_t ends = (uint32_t)(cells & 1U) << ATH_LEFT | (uint32_t)(cells >> 63U) << ATH_RIGHT;
    const uint32_t rim = (uint32_t)(row == 0) << ATH_ABOVE | (uint32_t)(row == ATH_CHUNK_HEIGHT - 1) << ATH_BELOW;
    return cells ? ATH_INSIDE | ends | rim : 0;
}

static inline uint32_t ath_sides_of_cells(const ath_cell_bits cells) {
    uint64_t columns = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        columns |= cells[row];
    }
    return ath_sides_of_row(1, columns) | ath_sides_of_row(0, cells[0]) |
           ath_sides_of_row(ATH_CHUNK_HEIGHT - 1, cells[ATH_CHUNK_HEIGHT - 1]);
}

static inline uint32_t ath_sides_of_cell(int32_t x, int32_t y) {
    return ath_sides_of_row((uint32_t)y % ATH_CHUNK_HEIGHT, ath_bit((uint32_t)x));
}

static inline ath_cell ath_step(ath_cell cell, ath_side side) {
    return (ath_cell){cell.x + (side == ATH_RIGHT) - (side == ATH_LEFT),
                      cell.y + (side == ATH_BELOW) - (side == ATH_ABOVE)};
}

// The lightest of `layers` that a cell holds, or ATH_NO_LAYER.
static inline uint32_t ath_top_layer(const ath_fluid_chunk *chunk, uint32_t slot, uint32_t layers) {
    for (layers &= chunk->present; layers;) {
        const uint32_t layer = ath_highest_bit(layers);
        if (chunk->depths[layer][slot]) {
            return layer;
        }
        layers ^= ath_layer_bit(layer);
    }
    return ATH_NO_LAYER;
}

// Those of `layers` that are deep or thick enough in a cell to act on things.
static inline uint32_t ath_deep_layers(const ath_matter_tables *tables, const ath_fluid_chunk *chunk, uint32_t slot,
                                       uint32_t layers) {
    uint32_t deep = 0;
    for (layers &= chunk->present; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        deep |= chunk->depths[layer][slot] >= tables->layers[layer].felt_at ? ath_layer_bit(layer) : 0;
    }
    return deep;
}

// What a cell is known by in a roll.
static inline uint64_t ath_cell_number(ath_cell cell) {
    return (uint64_t)cell.y << 32U | (uint32_t)cell.x;
}

#endif
