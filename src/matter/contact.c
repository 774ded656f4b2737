// Which things the fluids may have news for. The agendas have the chunks where fluid has moved or a thing has stepped
// in it, and a chunk's census narrows that down to cells.
#include "matter/state.h"

enum { CHUNKS_A_THREAD = 48 };

static bool holds_fluid(const ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    return chunk && ath_top_layer(chunk, ath_slot(cell.x, cell.y), UINT32_MAX) != ATH_NO_LAYER;
}

static bool is_reactive(const ath_world *world, uint32_t index) {
    return ath_tables_of(world)->partners[ath_made_of(world, index)];
}

bool ath_notice_thing(ath_world *world, uint32_t index) {
    ath_matter *const matter = ath_matter_of(world);
    ath_cell cell;
    if (!matter->layers_seen || !ath_find_cell(world, index, &cell)) {
        return false;
    }
    const uint32_t chunk = ath_chunk_index(ath_space_of(world), cell.x, cell.y);
    ath_census *const census = matter->censuses[chunk];
    if (census) {
        ath_set_cell_bit(census->news, cell.x, cell.y, true);
    }
    if (census && is_reactive(world, index)) {
        ath_set_cell_bit(census->reactive, cell.x, cell.y, true);
    }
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

static uint32_t layers_followed(const ath_world *world) {
    return ath_tables_of(world)->wetting | ath_tables_of(world)->quenching;
}

static size_t size_of_census(const ath_world *world) {
    size_t size = sizeof(ath_census);
    for (uint32_t layers = layers_followed(world); layers; layers &= layers - 1) {
        size += sizeof(ath_cell_bits);
    }
    return size;
}

// A new one rules nothing out. NULL when memory runs out.
static ath_census *need_census(ath_world *world, uint32_t index) {
    ath_matter *const matter = ath_matter_of(world);
    if (!matter->censuses[index]) {
        const size_t size = size_of_census(world);
        void *const block = ath_take_block(world, &matter->census_stock, size);
        matter->censuses[index] = block ? memset(block, 0xFF, size) : NULL;
    }
    return matter->censuses[index];
}

void ath_copy_censuses(ath_world *to, const ath_world *from) {
    ath_matter *const matter = ath_matter_of(to);
    const size_t size = size_of_census(to);
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        ath_give_back(&matter->census_stock, matter->censuses[index]);
        matter->censuses[index] = ath_copy_block(to, &matter->census_stock, ath_matter_of(from)->censuses[index], size);
    }
}

// Lists the reactive things that lie in fluid, or keep it out of their cell.
static uint32_t pick_to_meet(const ath_world *world, uint32_t index, ath_census *census, uint32_t *things) {
    const ath_space *const space = ath_space_of(world);
    const ath_chunk *const chunk = &space->chunks[index];
    const ath_cell corner = ath_chunk_corner(world, index);
    uint32_t count = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        uint64_t cells = census->reactive[row] ? census->reactive[row] & chunk->occupied[row] : 0;
        for (census->reactive[row] = 0; cells; cells &= cells - 1) {
            const ath_cell cell = {corner.x + (int32_t)ath_lowest_bit(cells), corner.y + (int32_t)row};
            ATH_FOR_IN_CELL(thing, space, cell) {
                if (is_reactive(world, thing.index)) {
                    ath_set_cell_bit(census->reactive, cell.x, cell.y, true);
                    things[count] = thing.index;
                    count += ath_cell_bit(chunk->blocked, cell.x, cell.y) || holds_fluid(world, cell);
                }
            }
        }
    }
    return count;
}

// Adds to `news` the cells where some fluid has begun or ceased to be felt, and sets in `acting` those where any acts.
static void compare_depths(const ath_world *world, const ath_fluid_chunk *fluid, ath_census *census,
                           ath_cell_bits acting) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    if (fluid && fluid->present & tables->scalding) {
        ath_find_deep_cells(world, fluid, tables->scalding, true, acting);
        for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
            census->news[row] |= acting[row];
        }
    }
    ath_cell_bits *felt = census->felt;
    for (uint32_t layers = layers_followed(world); layers; layers &= layers - 1, felt++) {
        ath_cell_bits deep = {0};
        if (fluid) {
            ath_find_deep_cells(world, fluid, ath_layer_bit(ath_lowest_bit(layers)), true, deep);
        }
        for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
            census->news[row] |= deep[row] ^ (*felt)[row];
            acting[row] |= deep[row];
            (*felt)[row] = deep[row];
        }
    }
}

// Lists the things with news that fluid acts on, or that are wet.
static uint32_t pick_to_soak(const ath_world *world, uint32_t index, ath_census *census, uint32_t *things) {
    const ath_space *const space = ath_space_of(world);
    const ath_chunk *const chunk = &space->chunks[index];
    ath_cell_bits acting = {0};
    compare_depths(world, ath_matter_of(world)->chunks[index], census, acting);
    const uint64_t may_be_wet = ath_count(world, ATH_WET) ? UINT64_MAX : 0;
    const uint64_t restless = world->def.sleep ? 0 : UINT64_MAX;
    ath_cell_bits cells;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        cells[row] = chunk->occupied[row] & (census->news[row] | restless) & (acting[row] | may_be_wet);
        census->news[row] = 0;
    }
    uint16_t spots[ATH_CHUNK_CELLS];
    const uint32_t spot_count = ath_list_spots(chunk, cells, spots);
    const ath_cell corner = ath_chunk_corner(world, index);
    uint32_t count = 0;
    for (uint32_t i = 0; i < spot_count; i++) {
        ATH_FOR_IN_CELL(thing, space, ath_cell_at_spot(corner, spots[i])) {
            things[count] = thing.index;
            count += (uint32_t)ath_spot_bit(acting, spots[i]) | ath_holds(world, thing.index, ATH_WET);
        }
    }
    return count;
}

typedef uint32_t pick_fn(const ath_world *world, uint32_t index, ath_census *census, uint32_t *things);

typedef struct picking {
    const ath_world *world;
    pick_fn *pick;
} picking;

static uint32_t pick_in_chunk(void *task, uint32_t job, void *results, uint32_t room) {
    const picking *const now = task;
    const ath_matter *const matter = ath_matter_of(now->world);
    const uint32_t index = matter->work.items[job];
    const uint32_t population = ath_space_of(now->world)->chunks[index].population;
    ath_warm_next_chunk(now->world, job);
    return room < population ? population : now->pick(now->world, index, matter->censuses[index], results);
}

static void gather(ath_world *world, uint32_t agenda, pick_fn *pick, ath_indices *things) {
    ath_matter *const matter = ath_matter_of(world);
    const bool has_any_fluid = matter->layers_seen || ath_count(world, ATH_WET);
    things->count = 0;
    if (!ath_marks_take(&world->memory, &matter->agendas[agenda], &matter->work) || !matter->work.count ||
        !has_any_fluid || !ath_marks_reserve(&world->memory, &matter->dealt_with, ath_index_limit(world))) {
        return;
    }
    ath_jobs jobs = {pick_in_chunk, &(picking){world, pick}, 0, CHUNKS_A_THREAD};
    for (uint32_t i = 0; i < matter->work.count; i++) {
        const uint32_t index = matter->work.items[jobs.count] = matter->work.items[i];
        jobs.count += ath_space_of(world)->chunks[index].population && need_census(world, index);
    }
    uint32_t count = 0;
    const uint32_t *const picked =
        ath_reap(&world->memory, &world->def.threads, &matter->harvest, jobs, sizeof *picked, &count);
    for (uint32_t i = 0; i < count; i++) {
        ath_mark(&matter->dealt_with, picked[i]);
    }
    ath_marks_take(&world->memory, &matter->dealt_with, things);
}

void ath_gather_to_meet(ath_world *world, ath_indices *things) {
    gather(world, ATH_TO_MEET, pick_to_meet, things);
}

void ath_gather_to_soak(ath_world *world, ath_indices *things) {
    gather(world, ATH_TO_SOAK, pick_to_soak, things);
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
