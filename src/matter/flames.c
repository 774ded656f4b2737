// Fire on fluids: which cells burn, and what they use up.
#include "matter/state.h"

#include "ecs/events.h"

static bool any_cell(const ath_cell_bits cells) {
    uint64_t any = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        any |= cells[row];
    }
    return any;
}

static inline uint64_t tell_of_cell(ath_world *world, ath_event_kind kind, ath_cell cell, uint32_t layer,
                                    ath_cause cause, uint16_t detail) {
    const ath_cause outer = ath_because(world, cause.event, cause.blame);
    const uint64_t event = ath_emit(world, (ath_event){.kind = (uint16_t)kind,
                                                       .what = ath_tables_of(world)->layers[layer].material,
                                                       .x = (int16_t)cell.x,
                                                       .y = (int16_t)cell.y,
                                                       .detail = detail});
    world->cause = outer;
    return event;
}

uint16_t ath_endless_fire_near(const ath_world *world, ath_cell cell) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    for (uint32_t nth = 0; nth <= ATH_SIDES; nth++) {
        const ath_cell near = ath_nth_in_reach(cell, nth);
        const ath_fluid_chunk *const chunk = ath_fluid_at(world, near);
        const uint32_t layer =
            chunk ? ath_top_layer(chunk, ath_slot(near.x, near.y), tables->always_burning) : ATH_NO_LAYER;
        if (layer != ATH_NO_LAYER) {
            return ath_as_detail(tables->layers[layer].material);
        }
    }
    return 0;
}

void ath_light_fluid(ath_world *world, ath_fluid_chunk *chunk, ath_cell cell, uint32_t layer, ath_cause cause,
                     uint16_t lit_by) {
    ath_flames *const flames = ath_need_flames(world, chunk);
    if (!flames || ath_cell_bit(flames->lit, cell.x, cell.y)) {
        return;
    }
    const uint32_t nth = ath_cell_in_chunk(cell.x, cell.y);
    ath_set_cell_bit(flames->lit, cell.x, cell.y, true);
    flames->causes[nth] = (ath_cause){tell_of_cell(world, ATH_EVENT_IGNITED, cell, layer, cause, lit_by), cause.blame};
    flames->layers[nth] = (uint8_t)layer;
    ath_mark(&ath_matter_of(world)->agendas[ATH_TO_SURVEY], chunk->index);
}

bool ath_light_hot_row(ath_world *world, ath_fluid_chunk *chunk, uint32_t row, uint64_t cells) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const uint32_t fuels = chunk->present & tables->flammable;
    const uint32_t fires = chunk->present & tables->always_burning;
    ath_flames *const flames = fuels & (fuels - 1) || fires & (fires - 1) ? NULL : ath_need_flames(world, chunk);
    ath_burst burst = ath_begin_burst(world, ATH_CHUNK_WIDTH);
    if (!flames || !burst.next) {
        return false;
    }
    const uint32_t layer = ath_lowest_bit(fuels);
    ath_event event = {.kind = ATH_EVENT_IGNITED,
                       .what = tables->layers[layer].material,
                       .y = (int16_t)(chunk->corner.y + (int32_t)row),
                       .detail = ath_as_detail(tables->layers[ath_lowest_bit(fires)].material)};
    burst.cause = (ath_cause){0};
    for (uint64_t left = cells & ~flames->lit[row]; left; left &= left - 1) {
        const uint32_t x = ath_lowest_bit(left);
        event.x = (int16_t)(chunk->corner.x + (int32_t)x);
        ath_add_to_burst(&burst, event);
        flames->causes[row * ATH_CHUNK_WIDTH + x] = (ath_cause){burst.last_id};
        flames->layers[row * ATH_CHUNK_WIDTH + x] = (uint8_t)layer;
    }
    ath_end_burst(world, &burst, ATH_EVENT_IGNITED);
    flames->lit[row] |= cells;
    ath_mark(&ath_matter_of(world)->agendas[ATH_TO_SURVEY], chunk->index);
    return true;
}

static void put_out(ath_world *world, const ath_fluid_chunk *chunk, uint32_t row, uint64_t cells) {
    ath_flames *const flames = chunk->flames;
    flames->lit[row] &= ~cells;
    for (; cells; cells &= cells - 1) {
        const ath_cell cell = {chunk->corner.x + (int32_t)ath_lowest_bit(cells), chunk->corner.y + (int32_t)row};
        const uint32_t nth = ath_cell_in_chunk(cell.x, cell.y);
        tell_of_cell(world, ATH_EVENT_BURNT_OUT, cell, flames->layers[nth], flames->causes[nth], 0);
    }
}

void ath_put_out_cell(ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    if (chunk && chunk->flames && ath_cell_bit(chunk->flames->lit, cell.x, cell.y)) {
        ath_set_cell_bit(chunk->flames->lit, cell.x, cell.y, false);
        tell_of_cell(world, ATH_EVENT_EXTINGUISHED, cell, chunk->flames->layers[ath_cell_in_chunk(cell.x, cell.y)],
                     world->cause, 0);
        ath_stir(world, chunk, ATH_INSIDE);
    }
}

void ath_find_tops(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t layers, uint32_t wanted,
                   ath_cell_bits cells) {
    bool has_any = false;
    memset(cells, 0, sizeof(ath_cell_bits));
    for (layers &= chunk->liquids | (chunk->present & ath_tables_of(world)->flammable); layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        const bool is_wanted = wanted & ath_layer_bit(layer);
        has_any |= is_wanted;
        if (has_any) {
            ath_cell_bits wet;
            ath_find_deep_cells(world, chunk, ath_layer_bit(layer), ath_is_gas(ath_tables_of(world), layer), wet);
            for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
                cells[row] = is_wanted ? cells[row] | wet[row] : cells[row] & ~wet[row];
            }
        }
    }
}

// Fire stays with the cell, so it goes out where its fuel has flowed away or been covered.
static void survey_flames(ath_world *world, ath_fluid_chunk *chunk) {
    ath_matter *const matter = ath_matter_of(world);
    const uint64_t *const fuel = ath_fuel_cells(world, chunk);
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        put_out(world, chunk, row, chunk->flames->lit[row] & ~fuel[row]);
        chunk->was_lit[row] = chunk->flames->lit[row];
        chunk->burning[row] = chunk->hot[row] | chunk->was_lit[row];
    }
    if (any_cell(chunk->was_lit)) {
        (void)ATH_PUSH(&world->memory, &matter->burning_chunks, chunk->index);
        ath_mark_around(world, &matter->agendas[ATH_NEAR_FIRE], chunk->index, ATH_EVERYWHERE);
    } else {
        ath_give_back(&matter->flame_stock, chunk->flames);
        chunk->flames = NULL;
        ath_drop_layers(world, chunk, 0);
    }
}

static void survey(ath_world *world, ath_fluid_chunk *chunk) {
    ath_matter *const matter = ath_matter_of(world);
    const ath_matter_tables *const tables = ath_tables_of(world);
    chunk->knows_fuel = false;
    if (chunk->is_hot || chunk->present & tables->always_burning) {
        ath_find_tops(world, chunk, tables->always_burning, tables->always_burning, chunk->hot);
        memcpy(chunk->burning, chunk->hot, sizeof chunk->burning);
        matter->hot_count -= chunk->is_hot;
        chunk->is_hot = any_cell(chunk->hot);
        matter->hot_count += chunk->is_hot;
    }
    if (chunk->is_hot || (matter->hot_count && chunk->present & tables->flammable)) {
        ath_mark_around(world, &matter->agendas[ATH_NEAR_FIRE], chunk->index,
                        chunk->is_hot ? ATH_EVERYWHERE : ATH_INSIDE);
    }
    if (chunk->flames) {
        survey_flames(world, chunk);
    }
}

// The chunk may be NULL.
ATH_INLINE void warm_fires_and_fuels(const ath_world *world, const ath_fluid_chunk *chunk) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const uint32_t wanted = tables->always_burning | (chunk && chunk->flames ? tables->flammable : 0);
    for (uint32_t layers = chunk ? chunk->present & wanted : 0; layers; layers &= layers - 1) {
        for (uint32_t slot = 0; slot < ATH_PLANE_SIZE; slot += 32) {
            ATH_PREFETCH(chunk->depths[ath_lowest_bit(layers)] + slot);
        }
    }
}

void ath_survey_fluids(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    matter->burning_chunks.count = 0;
    ath_marks_take(&world->memory, &matter->agendas[ATH_TO_SURVEY], &matter->work);
    for (uint32_t i = 0; i < matter->work.count; i++) {
        warm_fires_and_fuels(world, i + 1 < matter->work.count ? matter->chunks[matter->work.items[i + 1]] : NULL);
        if (matter->chunks[matter->work.items[i]]) {
            survey(world, matter->chunks[matter->work.items[i]]);
        }
    }
}

// Returns the cells that have run out.
static uint64_t burn_row(ath_world *world, ath_fluid_chunk *chunk, uint32_t row) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    ath_ledger *const ledgers = ath_matter_of(world)->ledgers;
    uint64_t spent = 0;
    for (uint64_t cells = chunk->was_lit[row]; cells; cells &= cells - 1) {
        const uint32_t x = ath_lowest_bit(cells);
        const uint32_t slot = ath_row_slot(row) + x;
        const uint32_t layer = ath_fuel_layer(world, chunk, slot);
        int16_t *const depth = &chunk->depths[layer][slot];
        const int32_t burnt = ATH_MIN(*depth, tables->layers[layer].burnt_a_tick);
        *depth = (int16_t)(*depth - burnt);
        ledgers[layer].burnt += burnt;
        chunk->flames->layers[row * ATH_CHUNK_WIDTH + x] = (uint8_t)layer;
        if (ath_fluid_in_layer(tables, layer)->burns.fumes) {
            ath_fume_in_row(world, chunk, &ath_fluid_in_layer(tables, layer)->burns, row, ath_bit(x));
        }
        if (*depth < tables->layers[layer].felt_at && ath_fuel_layer(world, chunk, slot) == ATH_NO_LAYER) {
            spent |= ath_bit(x);
        }
    }
    return spent;
}

void ath_burn_fluids(ath_world *world) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_matter *const matter = ath_matter_of(world);
    for (uint32_t i = 0; i < matter->burning_chunks.count; i++) {
        ath_fluid_chunk *const chunk = matter->chunks[matter->burning_chunks.items[i]];
        uint32_t sides = 0;
        for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
            put_out(world, chunk, row, burn_row(world, chunk, row));
            sides |= ath_sides_of_row(row, chunk->was_lit[row]);
        }
        ath_stir(world, chunk, sides);
        if (chunk->present & tables->flammable & tables->hiding) {
            ath_refresh_clouds(world, chunk);
        } else {
            ath_thicken_clouds(world, chunk, tables->fumes);
        }
    }
}

bool ath_is_cell_burning(const ath_world *world, int32_t x, int32_t y) {
    const ath_fluid_chunk *const chunk = world ? ath_fluid_at(world, (ath_cell){x, y}) : NULL;
    if (!chunk) {
        return false;
    }
    const bool is_lit = chunk->flames && ath_cell_bit(chunk->flames->lit, x, y);
    return (is_lit && ath_fuel_layer(world, chunk, ath_slot(x, y)) != ATH_NO_LAYER) ||
           ath_top_layer(chunk, ath_slot(x, y), ath_tables_of(world)->always_burning) != ATH_NO_LAYER;
}
