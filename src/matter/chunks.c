// Fluid chunks come and go with their fluid, and wake when it changes.
#include "matter/state.h"

enum { PLANE_BYTES = ATH_PLANE_SIZE * sizeof(int16_t) };

void *ath_take_block(ath_world *world, ath_stockpile *stock, size_t size) {
    void *const block = stock->spare;
    if (!block) {
        return ath_plot_allocate(&world->memory, &stock->plot, size);
    }
    memcpy(&stock->spare, block, sizeof stock->spare);
    return block;
}

void ath_give_back(ath_stockpile *stock, void *block) {
    if (block) {
        memcpy(block, &stock->spare, sizeof stock->spare);
        stock->spare = block;
    }
}

int16_t *ath_take_plane(ath_world *world) {
    int16_t *const plane = ath_take_block(world, &ath_matter_of(world)->plane_stock, PLANE_BYTES);
    return plane ? memset(plane, 0, PLANE_BYTES) : NULL;
}

ath_cell ath_chunk_corner(const ath_world *world, uint32_t index) {
    const uint32_t across = (uint32_t)ath_space_of(world)->chunks_across;
    return (ath_cell){(int32_t)(index % across * ATH_CHUNK_WIDTH), (int32_t)(index / across * ATH_CHUNK_HEIGHT)};
}

void ath_chunks_around(const ath_world *world, uint32_t index, uint32_t around[ATH_SIDES]) {
    const uint32_t across = (uint32_t)ath_space_of(world)->chunks_across;
    const uint32_t beyond = ath_matter_of(world)->chunk_count;
    around[ATH_ABOVE] = index >= across ? index - across : beyond;
    around[ATH_LEFT] = index % across > 0 ? index - 1 : beyond;
    around[ATH_RIGHT] = index % across < across - 1 ? index + 1 : beyond;
    around[ATH_BELOW] = ATH_MIN(index + across, beyond);
}

void ath_mark_around(const ath_world *world, ath_marks *marks, uint32_t index, uint32_t sides) {
    ath_mark(marks, index);
    if (!(sides % ATH_INSIDE)) {
        return;
    }
    uint32_t around[ATH_SIDES];
    ath_chunks_around(world, index, around);
    for (uint32_t side = 0; side < ATH_SIDES; side++) {
        if (sides >> side & 1U && around[side] < ath_matter_of(world)->chunk_count) {
            ath_mark(marks, around[side]);
        }
    }
}

void ath_stir(ath_world *world, const ath_fluid_chunk *chunk, uint32_t sides) {
    ath_matter *const matter = ath_matter_of(world);
    ath_mark_around(world, &matter->agendas[ATH_TO_FLOW], chunk->index, sides);
    ath_mark(&matter->agendas[ATH_TO_REACT], chunk->index);
    ath_mark(&matter->agendas[ATH_TO_SURVEY], chunk->index);
    if (world->store.columns[ATH_POSITION].count) {
        ath_mark_around(world, &matter->agendas[ATH_TO_MEET], chunk->index, sides);
        ath_mark(&matter->agendas[ATH_TO_SOAK], chunk->index);
    }
    matter->search.seen_is_full = false;
}

int16_t ath_bed_at(const ath_world *world, ath_cell cell) {
    const ath_space *const space = ath_space_of(world);
    const ath_chunk *const chunk = ath_on_grid(space, cell.x, cell.y) ? ath_chunk_at(space, cell.x, cell.y) : NULL;
    if (!chunk || ath_cell_bit(chunk->solid, cell.x, cell.y) || ath_cell_bit(chunk->blocked, cell.x, cell.y)) {
        return ath_matter_of(world)->ceiling;
    }
    return (int16_t)(chunk->floors ? chunk->floors[ath_cell_in_chunk(cell.x, cell.y)] : 0);
}

// The cell may lie in the halo.
static void lay_bed(const ath_world *world, const ath_fluid_chunk *chunk, ath_cell cell) {
    chunk->bed[(cell.y - chunk->corner.y + 1) * ATH_STRIDE + cell.x - chunk->corner.x + 1] = ath_bed_at(world, cell);
}

void ath_refresh_bed(ath_world *world, ath_cell cell) {
    ath_matter_of(world)->search.seen_is_full = false;
    for (ath_side side = 0; side <= ATH_SIDES; side++) {
        const ath_cell near = ath_step(cell, side);
        const ath_fluid_chunk *const chunk = ath_fluid_at(world, near);
        if (chunk) {
            lay_bed(world, chunk, cell);
            ath_stir(world, chunk, ath_sides_of_cell(near.x, near.y));
        }
    }
}

static ath_fluid_chunk *add_chunk(ath_world *world, uint32_t index) {
    ath_matter *const matter = ath_matter_of(world);
    ath_fluid_chunk *const chunk = ath_take_block(world, &matter->chunk_stock, sizeof *chunk);
    int16_t *const bed = ath_take_plane(world);
    if (!chunk || !bed) {
        return NULL;
    }
    *chunk = (ath_fluid_chunk){.index = index, .corner = ath_chunk_corner(world, index), .bed = bed};
    ath_chunks_around(world, index, chunk->around);
    matter->chunks[index] = chunk;
    return chunk;
}

ath_fluid_chunk *ath_need_chunk(ath_world *world, uint32_t index) {
    if (ath_matter_of(world)->chunks[index]) {
        return ath_matter_of(world)->chunks[index];
    }
    ath_fluid_chunk *const chunk = add_chunk(world, index);
    for (int32_t y = -1; chunk && y <= ATH_CHUNK_HEIGHT; y++) {
        for (int32_t x = -1; x <= ATH_CHUNK_WIDTH; x++) {
            lay_bed(world, chunk, (ath_cell){chunk->corner.x + x, chunk->corner.y + y});
        }
    }
    return chunk;
}

int16_t *ath_need_depths(ath_world *world, ath_fluid_chunk *chunk, uint32_t layer) {
    if (!chunk->depths[layer]) {
        chunk->depths[layer] = ath_take_plane(world);
        chunk->present |= chunk->depths[layer] ? ath_layer_bit(layer) : 0;
        chunk->liquids = chunk->present & ~ath_tables_of(world)->gases;
        ath_matter_of(world)->layers_seen |= chunk->present;
        ath_space_of(world)->has_obstacles |= (chunk->present & ath_tables_of(world)->hiding) != 0;
    }
    return chunk->depths[layer];
}

ath_flames *ath_need_flames(ath_world *world, ath_fluid_chunk *chunk) {
    if (!chunk->flames) {
        chunk->flames = ath_take_block(world, &ath_matter_of(world)->flame_stock, sizeof *chunk->flames);
        if (chunk->flames) {
            memset(chunk->flames->lit, 0, sizeof chunk->flames->lit);
        }
    }
    return chunk->flames;
}

void ath_drop_layers(ath_world *world, ath_fluid_chunk *chunk, uint32_t layers) {
    ath_matter *const matter = ath_matter_of(world);
    chunk->present &= ~layers;
    chunk->liquids &= ~layers;
    for (; layers; layers &= layers - 1) {
        ath_give_back(&matter->plane_stock, chunk->depths[ath_lowest_bit(layers)]);
        chunk->depths[ath_lowest_bit(layers)] = NULL;
    }
    if (!chunk->present && !chunk->flames) {
        matter->hot_count -= chunk->is_hot;
        matter->chunks[chunk->index] = NULL;
        ath_give_back(&matter->plane_stock, chunk->bed);
        ath_give_back(&matter->chunk_stock, chunk);
    }
}

void ath_find_deep_cells(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t layers, bool must_be_felt,
                         ath_cell_bits cells) {
    memset(cells, 0, sizeof(ath_cell_bits));
    for (layers &= chunk->present; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        const int32_t least = must_be_felt ? ath_tables_of(world)->layers[layer].felt_at : 1;
        ath_matter_of(world)->kernels->mark_deep(chunk->depths[layer], (int16_t)least, cells);
    }
}

void *ath_copy_block(ath_world *world, ath_stockpile *stock, const void *block, size_t size) {
    void *const copy = block ? ath_take_block(world, stock, size) : NULL;
    return copy ? memcpy(copy, block, size) : NULL;
}

void ath_copy_chunks(ath_world *to, const ath_world *from) {
    ath_matter *const matter = ath_matter_of(to);
    for (uint32_t index = 0; index < matter->chunk_count && !to->memory.failed; index++) {
        ath_fluid_chunk *const old = matter->chunks[index];
        if (old) {
            ath_give_back(&matter->flame_stock, old->flames);
            old->flames = NULL;
            ath_drop_layers(to, old, old->present);
        }
        ath_fluid_chunk *const chunk =
            ath_copy_block(to, &matter->chunk_stock, ath_matter_of(from)->chunks[index], sizeof *chunk);
        if (!chunk) {
            continue;
        }
        matter->chunks[index] = chunk;
        chunk->bed = ath_copy_block(to, &matter->plane_stock, chunk->bed, PLANE_BYTES);
        chunk->flames = ath_copy_block(to, &matter->flame_stock, chunk->flames, sizeof *chunk->flames);
        for (uint32_t layer = 0; layer < ATH_MAX_FLUIDS; layer++) {
            chunk->depths[layer] = ath_copy_block(to, &matter->plane_stock, chunk->depths[layer], PLANE_BYTES);
        }
    }
}
