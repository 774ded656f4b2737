// The public calls on fluids.
#include "matter/state.h"

#include "ecs/checks.h"

// A ledger stays well within 64 bits.
#define MOST_POURED (INT64_C(4000) * ATH_MAX_AMOUNT)

uint32_t ath_layer_of(const ath_world *world, ath_id fluid) {
    return world && ath_is_defined(world->catalog, ATH_KIND_MATERIAL, fluid) ? ath_tables_of(world)->layer_of[fluid]
                                                                             : ATH_NO_LAYER;
}

static ath_status check_fluid(ath_world *world, ath_id fluid) {
    const ath_status status = ath_check_id(world, ATH_KIND_MATERIAL, fluid);
    if (status == ATH_OK && ath_layer_of(world, fluid) == ATH_NO_LAYER) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "'%.60s' is not a fluid: it has no 'flows'",
                        ath_def_of(world->catalog, ATH_KIND_MATERIAL, fluid)->name);
    }
    return status;
}

ath_status ath_check_volume(ath_world *world, ath_id fluid, ath_amount volume) {
    const ath_status status = check_fluid(world, fluid);
    if (status != ATH_OK) {
        return status;
    }
    if (volume < 0 || volume > ATH_MAX_AMOUNT) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a volume must be from 0 to a trillion");
    }
    return ATH_OK;
}

static ath_status check_transfer(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y) {
    const ath_status status = ath_check_volume(world, fluid, volume);
    return status == ATH_OK ? ath_check_cell(world, x, y) : status;
}

ath_status ath_pour(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y) {
    const ath_status status = check_transfer(world, fluid, volume, x, y);
    if (status != ATH_OK) {
        return status;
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

ath_status ath_drain(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y, ath_amount *taken) {
    const ath_status status = check_transfer(world, fluid, volume, x, y);
    ath_amount drained = 0;
    if (status == ATH_OK) {
        drained = ath_take_fluid(world, (ath_cell){x, y}, ath_layer_of(world, fluid), volume);
        ath_matter_of(world)->ledgers[ath_layer_of(world, fluid)].drained += drained;
    }
    if (taken) {
        *taken = drained;
    }
    return status;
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

static void read_row(const ath_world *world, uint32_t layer, ath_cell start, int32_t width, uint16_t *depths) {
    const int32_t end = (int32_t)ATH_MIN((int64_t)start.x + width, world->def.width);
    for (int32_t x = ATH_MAX(start.x, 0); x < end;) {
        const int32_t count = ATH_MIN(end - x, ATH_CHUNK_WIDTH - x % ATH_CHUNK_WIDTH);
        const int16_t *const source = depths_from(world, layer, x, start.y);
        if (source) {
            memcpy(depths + (x - start.x), source, (size_t)count * sizeof *depths);
        }
        x += count;
    }
}

ath_status ath_read_fluid(ath_world *world, ath_id fluid, int32_t x, int32_t y, int32_t width, int32_t height,
                          uint16_t *depths) {
    const ath_status status = check_fluid(world, fluid);
    if (status != ATH_OK) {
        return status;
    }
    if (!depths || width < 0 || height < 0 || width > ATH_MAX_GRID_SIDE || height > ATH_MAX_GRID_SIDE) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "reading fluid needs a buffer, and sides from 0 to %d",
                        ATH_MAX_GRID_SIDE);
    }
    memset(depths, 0, (size_t)width * (size_t)height * sizeof *depths);
    for (int32_t row = 0; row < height && y < world->def.height - row; row++) {
        read_row(world, ath_layer_of(world, fluid), (ath_cell){x, y + row}, width,
                 depths + (size_t)row * (size_t)width);
    }
    return ATH_OK;
}

ath_id ath_top_fluid(const ath_world *world, int32_t x, int32_t y) {
    const ath_fluid_chunk *const chunk = world ? ath_fluid_at(world, (ath_cell){x, y}) : NULL;
    const uint32_t layer = chunk ? ath_top_layer(chunk, ath_slot(x, y), UINT32_MAX) : ATH_NO_LAYER;
    return layer == ATH_NO_LAYER ? 0 : ath_tables_of(world)->layers[layer].material;
}

ath_ledger ath_get_ledger(const ath_world *world, ath_id fluid) {
    const uint32_t layer = ath_layer_of(world, fluid);
    ath_ledger ledger = layer == ATH_NO_LAYER ? (ath_ledger){0} : ath_matter_of(world)->ledgers[layer];
    ledger.lying = ledger.poured + ledger.made - ledger.drained - ledger.used - ledger.burnt - ledger.evaporated -
                   ledger.overflowed - ledger.held;
    return ledger;
}

uint32_t ath_awake_chunks(const ath_world *world) {
    const ath_words *const words = world ? &ath_matter_of(world)->agendas[ATH_TO_FLOW].words : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; words && i < words->count; i++) {
        for (uint64_t bits = words->items[i]; bits; bits &= bits - 1) {
            count++;
        }
    }
    return count;
}
