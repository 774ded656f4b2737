// The grid in a save and in the state hash. The index and what blocks a cell follow from the entities.
#include "space/space.h"

#include "ecs/reader.h"
#include "ecs/writer.h"

static bool has_floors(const ath_chunk *chunk, uint32_t row) {
    uint32_t any = 0;
    for (uint32_t x = 0; chunk->floors && x < ATH_CHUNK_WIDTH; x++) {
        any |= (uint16_t)chunk->floors[row * ATH_CHUNK_WIDTH + x];
    }
    return any;
}

// A chunk begins with two bits for each row: whether it has walls, and whether it has floors.
static void save_chunk(ath_writer *writer, const ath_chunk *chunk) {
    uint32_t rows = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        rows |= ((chunk->solid[row] != 0) | (uint32_t)has_floors(chunk, row) << 1U) << (2 * row);
    }
    ath_write_number(writer, rows);
    for (size_t row = 0; rows; row++, rows >>= 2U) {
        if (rows & 1U) {
            ath_write_bits(writer, chunk->solid[row], 8);
        }
        if (rows & 2U) {
            ath_write_row(writer, chunk->floors + row * ATH_CHUNK_WIDTH, ATH_CHUNK_WIDTH);
        }
    }
}

void ath_save_space(const ath_world *world, ath_writer *writer) {
    for (uint32_t i = 0; i < ath_chunk_count(ath_space_of(world)); i++) {
        save_chunk(writer, &ath_space_of(world)->chunks[i]);
    }
}

static void restore_floors(ath_world *world, ath_reader *reader, ath_chunk *chunk, size_t row) {
    if (!chunk->floors) {
        chunk->floors = ath_new_cell_table(world, ATH_CHUNK_CELLS * sizeof *chunk->floors);
    }
    const int32_t highest =
        chunk->floors ? ath_read_row(reader, chunk->floors + row * ATH_CHUNK_WIDTH, ATH_CHUNK_WIDTH) : 0;
    if (highest > world->catalog->settings.ceiling) {
        ath_reject(reader, "the saved world has a floor at %g, which is above the content's 'ceiling'",
                   (double)highest / ATH_UNIT);
    }
}

// What lies beyond the map is solid already.
static void restore_chunk(ath_world *world, ath_reader *reader, ath_chunk *chunk) {
    uint32_t rows = (uint32_t)ath_read_number(reader, UINT32_MAX);
    for (size_t row = 0; rows; row++, rows >>= 2U) {
        const uint64_t walls = rows & 1U ? ath_read_bits(reader, 8) & ~chunk->solid[row] : 0;
        chunk->solid[row] |= walls;
        ath_space_of(world)->has_obstacles |= walls != 0;
        if (rows & 2U) {
            restore_floors(world, reader, chunk, row);
        }
    }
}

static void restore_position(ath_world *world, uint32_t index) {
    ath_space *const space = ath_space_of(world);
    const ath_cell cell = ath_cell_of(world, ath_value(world, index, ATH_POSITION));
    ath_index_add(world, index, cell);
    if (!space->chunks || !ath_on_grid(space, cell.x, cell.y) || ath_holds(world, index, ATH_DEAD)) {
        return;
    }
    if (ath_holds(world, index, ATH_BLOCKING)) {
        ath_set_cell_bit(ath_chunk_at(space, cell.x, cell.y)->blocked, cell.x, cell.y, true);
        space->has_obstacles = true;
    }
    if (ath_holds(world, index, ATH_OPAQUE)) {
        ath_set_cell_bit(ath_chunk_at(space, cell.x, cell.y)->opaque, cell.x, cell.y, true);
        space->has_obstacles = true;
    }
}

// That each chain of holders ends. `known` has those whose chains have been followed, or are being.
static bool has_last_holder(const ath_world *world, uint32_t index, uint32_t *known) {
    uint32_t at = index;
    while (!known[at] && ath_holds(world, at, ATH_CARRIED)) {
        const ath_entity holder = *(const ath_entity *)ath_value(world, at, ATH_CARRIED);
        if (!ath_is_live(world, holder)) {
            return false;
        }
        known[at] = index + 1;
        at = ath_index(holder);
    }
    return known[at] != index + 1;
}

void ath_restore_space(ath_world *world, ath_reader *reader) {
    ath_space *const space = ath_space_of(world);
    for (uint32_t i = 0; i < ath_chunk_count(space) && ath_can_read(reader); i++) {
        restore_chunk(world, reader, &space->chunks[i]);
    }
    ATH_FOR_HOLDERS(index, world, ATH_POSITION) {
        restore_position(world, index);
    }
    ath_indices known = {0};
    ATH_FOR_HOLDERS(index, world, ATH_CARRIED) {
        ath_insist(reader, !ATH_EXTEND(&world->memory, &known, ath_index_limit(world)) ||
                               has_last_holder(world, index, known.items));
    }
    ATH_FREE_ARRAY(&world->memory, &known);
}
