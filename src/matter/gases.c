// What sets gases apart, besides their flow: a cap in place of the ceiling, and clouds that stop sight.
#include "matter/state.h"

void ath_refresh_clouds(const ath_world *world, const ath_fluid_chunk *chunk) {
    const uint32_t hiding = ath_tables_of(world)->hiding;
    if (chunk->present & hiding) {
        ath_find_deep_cells(world, chunk, hiding, true, ath_space_of(world)->chunks[chunk->index].clouded);
    }
}

void ath_thicken_clouds(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t layers) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    for (layers &= chunk->present & tables->hiding; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        ath_matter_of(world)->kernels->mark_deep(chunk->depths[layer], tables->layers[layer].felt_at,
                                                 ath_space_of(world)->chunks[chunk->index].clouded);
    }
}

void ath_refresh_cloud(const ath_world *world, const ath_fluid_chunk *chunk, ath_cell cell) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    ath_set_cell_bit(ath_space_of(world)->chunks[chunk->index].clouded, cell.x, cell.y,
                     ath_deep_layers(tables, chunk, ath_slot(cell.x, cell.y), tables->hiding));
}

void ath_give_off(ath_world *world, ath_spill gas) {
    const ath_amount fitting = ATH_MIN(gas.volume, ath_room_for(world, gas.cell, gas.layer));
    ath_matter_of(world)->ledgers[gas.layer].overflowed += gas.volume - fitting;
    ath_change_depth(world, gas.cell, gas.layer, fitting);
}

void ath_fume(ath_world *world, const ath_burns *burns, ath_cell cell) {
    const uint32_t layer = ath_tables_of(world)->layer_of[burns->fumes];
    ath_matter_of(world)->ledgers[layer].made += burns->fume_volume;
    ath_share_out_gas(world, (ath_spill){cell, layer, burns->fume_volume});
}

void ath_fume_in_row(ath_world *world, ath_fluid_chunk *chunk, const ath_burns *burns, uint32_t row, uint64_t cells) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const uint32_t layer = tables->layer_of[burns->fumes];
    int16_t *const depths = layer != ATH_NO_LAYER && cells ? ath_need_depths(world, chunk, layer) : NULL;
    if (!depths) {
        return;
    }
    const ath_amount volume = burns->fume_volume;
    const int32_t cap = tables->layers[layer].cap;
    ath_amount made = 0;
    ath_amount kept = 0;
    for (; cells; cells &= cells - 1) {
        int16_t *const depth = &depths[ath_row_slot(row) + ath_lowest_bit(cells)];
        const ath_amount fitting = ATH_MIN(volume, cap - *depth);
        *depth = (int16_t)(*depth + fitting);
        made += volume;
        kept += fitting;
    }
    ath_matter_of(world)->ledgers[layer].made += made;
    ath_matter_of(world)->ledgers[layer].overflowed += made - kept;
}

void ath_share_out_gas(ath_world *world, ath_spill gas) {
    ath_cell cells[ATH_SIDES];
    for (uint32_t count = ath_list_outlets(world, gas.cell, cells); count > 1; count--) {
        const ath_amount share = gas.volume / count;
        ath_give_off(world, (ath_spill){cells[count - 1], gas.layer, share});
        gas.volume -= share;
    }
    ath_give_off(world, (ath_spill){cells[0], gas.layer, gas.volume});
}

void ath_displace_gases(ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    uint32_t layers = chunk && !ath_is_open(world, cell) ? chunk->present & ~chunk->liquids : 0;
    for (; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        ath_share_out_gas(world, (ath_spill){cell, layer, ath_take_fluid(world, cell, layer, ATH_DEEPEST)});
    }
}
