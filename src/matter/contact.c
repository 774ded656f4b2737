// Which things the fluids may have news for: those in chunks where fluid has moved, or where a thing has stepped in it.
#include "matter/state.h"

static bool holds_fluid(const ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    return chunk && ath_top_layer(chunk, ath_slot(cell.x, cell.y), UINT32_MAX) != ATH_NO_LAYER;
}

bool ath_notice_thing(ath_world *world, uint32_t index) {
    ath_matter *const matter = ath_matter_of(world);
    ath_cell cell;
    if (!matter->layers_seen || !ath_find_cell(world, index, &cell)) {
        return false;
    }
    const uint32_t chunk = ath_chunk_index(ath_space_of(world), cell.x, cell.y);
    const bool is_in_fluid = holds_fluid(world, cell);
    if (is_in_fluid) {
        ath_mark(&matter->agendas[ATH_TO_SOAK], chunk);
    }
    if (is_in_fluid || ath_holds(world, index, ATH_BLOCKING)) {
        ath_mark(&matter->agendas[ATH_TO_MEET], chunk);
    }
    return is_in_fluid;
}

void ath_notice_blocking(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)after, (void)user;
    ath_notice_thing(world, ath_index(entity));
}

static bool is_near_fluid(const ath_world *world, uint32_t index) {
    ath_fluid_chunk *const *const chunks = ath_matter_of(world)->chunks;
    uint32_t around[ATH_SIDES];
    ath_chunks_around(world, index, around);
    return chunks[index] || chunks[around[ATH_ABOVE]] || chunks[around[ATH_LEFT]] || chunks[around[ATH_RIGHT]] ||
           chunks[around[ATH_BELOW]];
}

// Only the cells that hold one of the layers, or that something blocks, or where something is wet, can have news.
static void gather_chunk(ath_world *world, uint32_t index, uint32_t layers, bool with_the_wet) {
    const ath_space *const space = ath_space_of(world);
    const ath_chunk *const chunk = &space->chunks[index];
    ath_cell_bits wet = {0};
    if (ath_matter_of(world)->chunks[index]) {
        ath_find_deep_cells(world, ath_matter_of(world)->chunks[index], layers, false, wet);
    }
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t touched = wet[row] | chunk->blocked[row];
        for (uint64_t cells = chunk->occupied[row] & (with_the_wet ? UINT64_MAX : touched); cells; cells &= cells - 1) {
            const uint32_t x = ath_lowest_bit(cells);
            for (uint32_t link = chunk->heads[row * ATH_CHUNK_WIDTH + x]; link;
                 link = space->links.items[link - 1].next) {
                if (touched & ath_bit(x) || ath_holds(world, link - 1, ATH_WET)) {
                    ath_mark(&ath_matter_of(world)->dealt_with, link - 1);
                }
            }
        }
    }
}

void ath_gather_stirred(ath_world *world, uint32_t agenda, uint32_t layers, bool with_the_wet, ath_indices *things) {
    ath_matter *const matter = ath_matter_of(world);
    things->count = 0;
    if (!ath_marks_take(&world->memory, &matter->agendas[agenda], &matter->work) || !matter->work.count ||
        !ath_marks_reserve(&world->memory, &matter->dealt_with, ath_index_limit(world))) {
        return;
    }
    for (uint32_t i = 0; i < matter->work.count; i++) {
        const uint32_t index = matter->work.items[i];
        if (ath_space_of(world)->chunks[index].population && (with_the_wet || is_near_fluid(world, index))) {
            gather_chunk(world, index, layers, with_the_wet);
        }
    }
    ath_marks_take(&world->memory, &matter->dealt_with, things);
}

void ath_notice_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    ath_matter *const matter = ath_matter_of(world);
    ath_cell cell;
    if (matter->hot_count && after && ath_find_cell(world, ath_index(entity), &cell)) {
        ath_mark(&matter->agendas[ATH_NEAR_FIRE], ath_chunk_index(ath_space_of(world), cell.x, cell.y));
    }
    if (matter->layers_seen || world->store.columns[ATH_WET].count) {
        ath_notice_wading(world, ath_index(entity));
    }
}
