// The public calls on fluids.
#include "matter/state.h"

#include "ecs/checks.h"
#include "ecs/input.h"

// A ledger stays well within 64 bits.
#define MOST_POURED (INT64_C(4000) * ATH_MAX_AMOUNT)

uint32_t ath_layer_of(const ath_world *world, ath_id fluid) {
    return world && ath_is_defined(world->catalog, ATH_KIND_MATERIAL, fluid) ? ath_tables_of(world)->layer_of[fluid]
                                                                             : ATH_NO_LAYER;
}

static ath_result check_fluid(ath_world *world, ath_id fluid) {
    const ath_result result = ath_check_id(world, ATH_KIND_MATERIAL, fluid);
    if (result == ATH_OK && ath_layer_of(world, fluid) == ATH_NO_LAYER) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "'%.60s' is not a fluid: it has no 'flows'",
                        ath_def_of(world->catalog, ATH_KIND_MATERIAL, fluid)->name);
    }
    return result;
}

ath_result ath_check_volume(ath_world *world, ath_id fluid, ath_amount volume) {
    const ath_result result = check_fluid(world, fluid);
    if (result != ATH_OK) {
        return result;
    }
    if (volume < 0 || volume > ATH_MAX_AMOUNT) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a volume must be from 0 to a trillion");
    }
    return ATH_OK;
}

static ath_result check_transfer(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y) {
    const ath_result result = ath_check_volume(world, fluid, volume);
    return result == ATH_OK ? ath_check_cell(world, x, y) : result;
}

ath_result ath_pour_fluid(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y) {
    ATH_RECORD(ath_result, world, ATH_INPUT_POUR, .id = fluid, .amount = volume, .cell = {x, y})
    const ath_result result = check_transfer(world, fluid, volume, x, y);
    if (result != ATH_OK) {
        return result;
    }
    const uint32_t layer = ath_layer_of(world, fluid);
    ath_ledger *const ledger = &ath_matter_of(world)->ledgers[layer];
    if (ledger->poured + volume > MOST_POURED) {
        return ath_fail(world, ATH_ERROR_LIMIT, "a world can be given 4,000 trillion of one fluid, and no more");
    }
    ath_enter(world);
    ledger->poured += volume;
    ath_place_fluid(world, (ath_spill){{x, y}, layer, volume});
    return ath_leave(world);
}

ath_result ath_drain_fluid(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y, ath_amount *taken) {
    ATH_RECORD(ath_result, world, ATH_INPUT_DRAIN, .id = fluid, .amount = volume, .cell = {x, y}, .out = taken)
    const ath_result result = check_transfer(world, fluid, volume, x, y);
    ath_amount drained = 0;
    if (result == ATH_OK) {
        drained = ath_take_fluid(world, (ath_cell){x, y}, ath_layer_of(world, fluid), volume);
        ath_matter_of(world)->ledgers[ath_layer_of(world, fluid)].drained += drained;
    }
    if (taken) {
        *taken = drained;
    }
    return result;
}

// The depths from a cell to the end of its chunk's row, or NULL if they are all 0.
static const int16_t *depths_from(const ath_world *world, uint32_t layer, int32_t x, int32_t y) {
    const ath_fluid_chunk *const chunk = layer == ATH_NO_LAYER ? NULL : ath_fluid_at(world, (ath_cell){x, y});
    return chunk && chunk->depths[layer] ? chunk->depths[layer] + ath_slot(x, y) : NULL;
}

ath_amount ath_fluid_depth(const ath_world *world, ath_id fluid, int32_t x, int32_t y) {
    const int16_t *const depth = depths_from(world, ath_layer_of(world, fluid), x, y);
    return depth ? *depth : 0;
}

ath_mixture ath_mixture_at(const ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    ath_mixture mixture = {0};
    for (uint32_t layers = chunk ? chunk->present : 0; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        mixture.volumes[layer] = chunk->depths[layer][ath_slot(cell.x, cell.y)];
        mixture.total += mixture.volumes[layer];
        mixture.layers |= mixture.volumes[layer] ? ath_layer_bit(layer) : 0;
    }
    return mixture;
}

// Writes `count` cells from `first`, all in one row of one chunk, over zeros.
typedef void run_reader(const ath_world *world, uint32_t layer, ath_cell first, uint32_t count, uint16_t *values);

static void read_depths(const ath_world *world, uint32_t layer, ath_cell first, uint32_t count, uint16_t *values) {
    const int16_t *const source = depths_from(world, layer, first.x, first.y);
    if (source) {
        memcpy(values, source, count * sizeof *values);
    }
}

static void read_floors(const ath_world *world, uint32_t layer, ath_cell first, uint32_t count, uint16_t *values) {
    (void)layer;
    const int16_t *const floors = ath_chunk_at(ath_space_of(world), first.x, first.y)->floors;
    if (floors) {
        memcpy(values, floors + ath_cell_in_chunk(first.x, first.y), count * sizeof *values);
    }
}

static void read_states(const ath_world *world, uint32_t layer, ath_cell first, uint32_t count, uint16_t *values) {
    (void)layer;
    const ath_chunk *const chunk = ath_chunk_at(ath_space_of(world), first.x, first.y);
    const ath_fluid_chunk *const fluid = ath_fluid_at(world, first);
    const bool may_burn = fluid && (fluid->flames || fluid->present & ath_tables_of(world)->always_burning);
    for (int32_t x = first.x; x < first.x + (int32_t)count; x++) {
        *values++ = (uint16_t)((ath_cell_bit(chunk->solid, x, first.y) ? ATH_CELL_SOLID : 0U) |
                               (ath_cell_bit(chunk->clouded, x, first.y) ? ATH_CELL_CLOUDED : 0U) |
                               (may_burn && ath_is_cell_burning(world, x, first.y) ? ATH_CELL_BURNING : 0U));
    }
}

static ath_result read_box(ath_world *world, run_reader *read, uint32_t layer, ath_cell corner, ath_cell size,
                           uint16_t *values) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    if (!values || size.x < 0 || size.y < 0 || size.x > ATH_MAX_GRID_SIDE || size.y > ATH_MAX_GRID_SIDE) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "reading cells needs a buffer, and sides from 0 to %d",
                        ATH_MAX_GRID_SIDE);
    }
    memset(values, 0, (size_t)size.x * (size_t)size.y * sizeof *values);
    const int32_t right = (int32_t)ATH_MIN((int64_t)corner.x + size.x, world->def.width);
    const int32_t bottom = (int32_t)ATH_MIN((int64_t)corner.y + size.y, world->def.height);
    for (int32_t y = ATH_MAX(corner.y, 0); y < bottom; y++) {
        uint16_t *const row = values + (size_t)(y - corner.y) * (size_t)size.x;
        for (int32_t x = ATH_MAX(corner.x, 0), count = 0; x < right; x += count) {
            count = ATH_MIN(right - x, ATH_CHUNK_WIDTH - x % ATH_CHUNK_WIDTH);
            read(world, layer, (ath_cell){x, y}, (uint32_t)count, row + (x - corner.x));
        }
    }
    return ATH_OK;
}

ath_result ath_read_fluid(ath_world *world, ath_id fluid, int32_t x, int32_t y, int32_t width, int32_t height,
                          uint16_t *depths) {
    const ath_result result = check_fluid(world, fluid);
    return result == ATH_OK ? read_box(world, read_depths, ath_layer_of(world, fluid), (ath_cell){x, y},
                                       (ath_cell){width, height}, depths)
                            : result;
}

ath_result ath_read_floors(ath_world *world, int32_t x, int32_t y, int32_t width, int32_t height, uint16_t *floors) {
    return read_box(world, read_floors, ATH_NO_LAYER, (ath_cell){x, y}, (ath_cell){width, height}, floors);
}

ath_result ath_read_cells(ath_world *world, int32_t x, int32_t y, int32_t width, int32_t height, uint16_t *states) {
    return read_box(world, read_states, ATH_NO_LAYER, (ath_cell){x, y}, (ath_cell){width, height}, states);
}

ath_id ath_top_fluid(const ath_world *world, int32_t x, int32_t y) {
    const ath_fluid_chunk *const chunk = world ? ath_fluid_at(world, (ath_cell){x, y}) : NULL;
    const uint32_t layer = chunk ? ath_top_layer(chunk, ath_slot(x, y), chunk->liquids) : ATH_NO_LAYER;
    return layer == ATH_NO_LAYER ? 0 : ath_tables_of(world)->layers[layer].material;
}

ath_id ath_thickest_gas(const ath_world *world, int32_t x, int32_t y) {
    const ath_fluid_chunk *const chunk = world ? ath_fluid_at(world, (ath_cell){x, y}) : NULL;
    ath_id thickest = 0;
    int32_t most = 0;
    for (uint32_t layers = chunk ? chunk->present & ~chunk->liquids : 0; layers; layers &= layers - 1) {
        const int32_t volume = chunk->depths[ath_lowest_bit(layers)][ath_slot(x, y)];
        thickest = volume > most ? ath_tables_of(world)->layers[ath_lowest_bit(layers)].material : thickest;
        most = ATH_MAX(most, volume);
    }
    return thickest;
}

ath_ledger ath_get_ledger(const ath_world *world, ath_id fluid) {
    const uint32_t layer = ath_layer_of(world, fluid);
    ath_ledger ledger = layer == ATH_NO_LAYER ? (ath_ledger){0} : ath_matter_of(world)->ledgers[layer];
    ledger.lying = ledger.poured + ledger.made - ledger.drained - ledger.used - ledger.burnt - ledger.evaporated -
                   ledger.overflowed - ledger.held;
    return ledger;
}

uint32_t ath_list_awake_chunks(const ath_world *world, ath_cell *corners, uint32_t capacity) {
    const ath_words *const words = world ? &ath_matter_of(world)->agendas[ATH_TO_FLOW].words : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; words && i < words->count; i++) {
        for (uint64_t bits = words->items[i]; bits; bits &= bits - 1) {
            if (corners && count < capacity) {
                corners[count] = ath_chunk_corner(world, i * 64 + ath_lowest_bit(bits));
            }
            count++;
        }
    }
    return count;
}

uint32_t ath_count_awake_chunks(const ath_world *world) {
    return ath_list_awake_chunks(world, NULL, 0);
}
