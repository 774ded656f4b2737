// How fire reaches the fluids that can burn.
#include "matter/heat.h"

static void reach_cell(ath_world *world, ath_heat *heat, ath_fluid_chunk *chunk, uint32_t spot, ath_dice dice) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_cell cell = ath_cell_at_spot(chunk->corner, spot);
    const uint32_t layer = ath_fuel_layer(world, chunk, ath_slot_at_spot(spot));
    ath_cause cause = {0};
    if (!ath_spot_bit(chunk->hot, spot)) {
        const uint64_t roll = ath_roll(dice, ath_cell_number(cell), 0);
        const ath_fires fires = ath_fires_at(world, heat, spot);
        if (!ath_succeeds_in_tries(roll, ath_fluid_in_layer(tables, layer)->burns.ignition_chance, fires.count)) {
            return;
        }
        cause = ath_read_cause(ath_draw_cause(world, heat, fires, roll));
    }
    ath_light_fluid(world, chunk, cell, layer, cause, cause.event ? 0 : ath_endless_fire_near(world, cell));
}

// Returns whether there was any fuel in reach.
static bool reach_fuel(ath_world *world, ath_heat *heat, ath_fluid_chunk *chunk) {
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_FIRE_SPREAD_TO_CELL, world->now);
    uint64_t any = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t cells =
            heat->reach[row] ? heat->reach[row] & ath_fuel_cells(world, chunk)[row] & ~chunk->was_lit[row] : 0;
        any |= cells;
        if (cells && !(cells & ~chunk->hot[row]) && ath_light_hot_row(world, chunk, row, cells)) {
            continue;
        }
        for (uint64_t left = cells; left; left &= left - 1) {
            reach_cell(world, heat, chunk, row * ATH_CHUNK_WIDTH + ath_lowest_bit(left), dice);
        }
    }
    return any;
}

static bool is_near_hot_fluid(const ath_world *world, uint32_t index) {
    uint32_t chunks[ATH_PLACES] = {[ATH_HERE] = index};
    ath_chunks_around(world, index, chunks);
    bool is_near = false;
    for (uint32_t place = 0; place < ATH_PLACES; place++) {
        const ath_fluid_chunk *const chunk = ath_matter_of(world)->chunks[chunks[place]];
        is_near |= chunk && chunk->is_hot;
    }
    return is_near;
}

// Returns whether fluid that always burns may have anything in reach. Other fire asks for a visit in each phase.
static bool spread_in_chunk(ath_world *world, uint32_t index) {
    const ath_matter *const matter = ath_matter_of(world);
    const ath_chunk *const cells = &ath_space_of(world)->chunks[index];
    ath_fluid_chunk *const chunk = matter->chunks[index];
    const bool has_fuel = chunk && chunk->present & ath_tables_of(world)->flammable;
    const bool is_near_hot = matter->hot_count && is_near_hot_fluid(world, index);
    if (!has_fuel && !(is_near_hot && cells->population)) {
        return false;
    }
    ath_heat heat;
    ath_find_heat(world, index, true, &heat);
    uint64_t targets = has_fuel && reach_fuel(world, &heat, chunk);
    for (uint32_t row = 0; is_near_hot && cells->population && row < ATH_CHUNK_HEIGHT; row++) {
        targets |= heat.reach[row] & cells->occupied[row];
    }
    return is_near_hot && targets;
}

void ath_spread_to_fluids(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    for (uint32_t i = 0; matter->layers_seen && i < matter->work.count && !world->memory.failed; i++) {
        if (spread_in_chunk(world, matter->work.items[i])) {
            ath_mark(&matter->agendas[ATH_NEAR_FIRE], matter->work.items[i]);
        }
    }
}
