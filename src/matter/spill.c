// Putting fluid in a cell and taking it out, and finding room for what does not fit.
#include "matter/state.h"

#include "ecs/events.h"

static int32_t room_in(const ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    int32_t room = ath_matter_of(world)->ceiling - ath_bed_at(world, cell);
    for (uint32_t layers = chunk ? chunk->liquids : 0; layers; layers &= layers - 1) {
        room -= chunk->depths[ath_lowest_bit(layers)][ath_slot(cell.x, cell.y)];
    }
    return room;
}

int32_t ath_room_for(const ath_world *world, ath_cell cell, uint32_t layer) {
    const ath_layer *const fluid = &ath_tables_of(world)->layers[layer];
    if (!fluid->cap) {
        return room_in(world, cell);
    }
    return ath_is_open(world, cell) ? fluid->cap - (int32_t)ath_fluid_depth(world, fluid->material, cell.x, cell.y) : 0;
}

void ath_change_depth(ath_world *world, ath_cell cell, uint32_t layer, ath_amount change) {
    ath_fluid_chunk *const chunk =
        change ? ath_need_chunk(world, ath_chunk_index(ath_space_of(world), cell.x, cell.y)) : NULL;
    int16_t *const depths = chunk ? ath_need_depths(world, chunk, layer) : NULL;
    if (depths) {
        depths[ath_slot(cell.x, cell.y)] = (int16_t)(depths[ath_slot(cell.x, cell.y)] + change);
        ath_stir(world, chunk, ath_sides_of_cell(cell.x, cell.y));
        if (ath_is_gas(ath_tables_of(world), layer)) {
            ath_refresh_cloud(world, chunk, cell);
        }
    }
}

ath_amount ath_take_fluid(ath_world *world, ath_cell cell, uint32_t layer, ath_amount most) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    const ath_amount depth = chunk && chunk->depths[layer] ? chunk->depths[layer][ath_slot(cell.x, cell.y)] : 0;
    ath_change_depth(world, cell, layer, -ATH_MIN(depth, most));
    return ATH_MIN(depth, most);
}

// These numbers sort in cell order, and cost no division to read.
static uint32_t pack(ath_cell cell) {
    return (uint32_t)cell.y * ATH_MAX_GRID_SIDE + (uint32_t)cell.x;
}

static ath_cell unpack(uint32_t packed) {
    return (ath_cell){(int32_t)(packed % ATH_MAX_GRID_SIDE), (int32_t)(packed / ATH_MAX_GRID_SIDE)};
}

static uint32_t number_of(const ath_world *world, ath_cell cell) {
    return (uint32_t)(cell.y * world->def.width + cell.x);
}

static void add_to_ring(ath_world *world, ath_indices *ring, ath_cell cell) {
    ath_mark(&ath_matter_of(world)->search.seen, number_of(world, cell));
    (void)ATH_PUSH(&world->memory, ring, pack(cell));
}

// Moves the ring out by one step through open cells.
static void widen(ath_world *world, ath_search *search) {
    search->next.count = 0;
    for (uint32_t i = 0; i < search->ring.count; i++) {
        for (ath_side side = 0; side < ATH_SIDES; side++) {
            const ath_cell cell = ath_step(unpack(search->ring.items[i]), side);
            if (ath_is_open(world, cell) && !ath_is_marked(&search->seen, number_of(world, cell))) {
                add_to_ring(world, &search->next, cell);
            }
        }
    }
    const ath_indices inner = search->ring;
    search->ring = search->next;
    search->next = inner;
}

static void measure_ring(const ath_world *world, ath_search *search) {
    for (uint32_t i = 0; i < search->ring.count; i++) {
        const int32_t room = room_in(world, unpack(search->ring.items[i]));
        search->rooms.items[i] = (uint32_t)ATH_MAX(room, 0);
    }
}

// What the ring holds if no cell takes more than `share`.
static ath_amount ring_takes(const ath_search *search, uint32_t share) {
    ath_amount total = 0;
    for (uint32_t i = 0; i < search->ring.count; i++) {
        total += ATH_MIN(search->rooms.items[i], share);
    }
    return total;
}

// The largest equal share that `volume` pays for, where a cell with less room takes only that.
static uint32_t equal_share(const ath_search *search, ath_amount volume) {
    uint32_t share = 0;
    for (uint32_t step = 1U << ath_highest_bit(ATH_DEEPEST); step; step /= 2) {
        share += ring_takes(search, share + step) <= volume ? step : 0;
    }
    return share;
}

// Returns what is left over.
static ath_amount fill_ring(ath_world *world, ath_search *search, uint32_t layer, ath_amount volume) {
    uint32_t share = ATH_DEEPEST;
    measure_ring(world, search);
    const ath_amount room_in_ring = ring_takes(search, share);
    if (!room_in_ring) {
        return volume;
    }
    if (room_in_ring > volume) {
        ath_sort_indices(search->ring.items, search->ring.count);
        measure_ring(world, search);
        share = equal_share(search, volume);
    }
    ath_amount left = volume - ring_takes(search, share);
    for (uint32_t i = 0; i < search->ring.count; i++) {
        const uint32_t room = search->rooms.items[i];
        const bool takes_remainder = left > 0 && room > share;
        ath_change_depth(world, unpack(search->ring.items[i]), layer, ATH_MIN(room, share) + takes_remainder);
        left -= takes_remainder;
    }
    return left;
}

// A full room is searched once, however many of its cells overflow. A signal that waits may be of a new opening.
static bool is_known_full(const ath_world *world, ath_cell cell) {
    const ath_search *const search = &ath_matter_of(world)->search;
    return search->seen_is_full && world->signals.count <= (world->is_draining ? 1U : 0U) &&
           ath_is_marked(&search->seen, number_of(world, cell));
}

static bool start_search(ath_world *world, ath_cell cell) {
    ath_search *const search = &ath_matter_of(world)->search;
    search->ring.count = 0;
    search->seen_is_full = false;
    if (ath_marks_reserve(&world->memory, &search->seen, (uint32_t)(world->def.width * world->def.height)) &&
        ath_marks_take(&world->memory, &search->seen, &search->next)) {
        add_to_ring(world, &search->ring, cell);
    }
    return !world->memory.failed;
}

// Returns what fits nowhere.
static ath_amount finish_search(ath_world *world, uint32_t layer, ath_amount volume) {
    ath_search *const search = &ath_matter_of(world)->search;
    while (volume && search->ring.count && ATH_RESERVE(&world->memory, &search->rooms, search->ring.count) &&
           !world->memory.failed) {
        volume = fill_ring(world, search, layer, volume);
        if (volume) {
            widen(world, search);
        }
    }
    search->seen_is_full = volume > 0;
    return volume;
}

static void report_lost(ath_world *world, ath_spill spill) {
    if (spill.volume) {
        ath_matter_of(world)->ledgers[spill.layer].overflowed += spill.volume;
        ath_emit(world, (ath_event){.kind = ATH_EVENT_OVERFLOWED,
                                    .what = ath_tables_of(world)->layers[spill.layer].material,
                                    .amount = spill.volume,
                                    .x = (int16_t)spill.cell.x,
                                    .y = (int16_t)spill.cell.y});
    }
}

static void place_gas(ath_world *world, ath_spill gas) {
    ath_amount *const overflowed = &ath_matter_of(world)->ledgers[gas.layer].overflowed;
    const ath_amount before = *overflowed;
    ath_share_out_gas(world, gas);
    gas.volume = *overflowed - before;
    *overflowed = before;
    report_lost(world, gas);
}

void ath_place_fluid(ath_world *world, ath_spill spill) {
    if (ath_is_gas(ath_tables_of(world), spill.layer)) {
        place_gas(world, spill);
        return;
    }
    if (spill.volume <= room_in(world, spill.cell)) {
        ath_change_depth(world, spill.cell, spill.layer, spill.volume);
        return;
    }
    if (!is_known_full(world, spill.cell) && start_search(world, spill.cell)) {
        spill.volume = finish_search(world, spill.layer, spill.volume);
    }
    report_lost(world, spill);
}

// Chunk by chunk, and row by row within each.
static uint32_t rank_of(const ath_world *world, ath_cell cell) {
    return ath_chunk_index(ath_space_of(world), cell.x, cell.y) * ATH_CHUNK_CELLS + ath_cell_in_chunk(cell.x, cell.y);
}

// Empties the cell's spill, if it has one.
static ath_amount claim_spill(const ath_world *world, ath_spill *spills, uint32_t count, ath_cell cell) {
    const uint32_t rank = rank_of(world, cell);
    for (; count > 1; count -= count / 2) {
        spills += rank_of(world, spills[count / 2].cell) <= rank ? count / 2 : 0;
    }
    const ath_amount volume = rank_of(world, spills->cell) == rank ? spills->volume : 0;
    spills->volume -= volume;
    return volume;
}

// The first spill and all that touch it, directly or through others, make one search.
static void place_patch(ath_world *world, ath_spill *spills, uint32_t count) {
    ath_indices *const ring = &ath_matter_of(world)->search.ring;
    ath_spill patch = spills[0];
    const bool has_no_room = is_known_full(world, patch.cell);
    spills[0].volume = 0;
    ring->count = 0;
    if (has_no_room ? !ATH_PUSH(&world->memory, ring, pack(patch.cell)) : !start_search(world, patch.cell)) {
        return;
    }
    for (uint32_t i = 0; i < ring->count; i++) {
        for (ath_side side = 0; side < ATH_SIDES; side++) {
            const ath_cell cell = ath_step(unpack(ring->items[i]), side);
            const ath_amount volume = ath_is_open(world, cell) ? claim_spill(world, spills, count, cell) : 0;
            if (volume) {
                patch.volume += volume;
                add_to_ring(world, ring, cell);
            }
        }
    }
    patch.volume = has_no_room ? patch.volume : finish_search(world, patch.layer, patch.volume);
    report_lost(world, patch);
}

void ath_place_spills(ath_world *world, ath_spill *spills, uint32_t count) {
    for (uint32_t first = 0, end = 0; first < count; first++) {
        while (end <= first || (end < count && spills[end].layer == spills[end - 1].layer &&
                                rank_of(world, spills[end].cell) > rank_of(world, spills[end - 1].cell))) {
            end++;
        }
        if (spills[first].volume) {
            place_patch(world, spills + first, end - first);
        }
    }
}

// The top layers are pushed out, and the densest of them finds room first.
void ath_on_cell_changed(ath_world *world, const ath_event *signal) {
    const ath_cell cell = {signal->x, signal->y};
    ath_search *const search = &ath_matter_of(world)->search;
    const bool stays_full = search->seen_is_full && !ath_is_open(world, cell);
    ath_refresh_bed(world, cell);
    ath_displace_gases(world, cell);
    ath_spill spills[ATH_MAX_FLUIDS];
    uint32_t count = 0;
    for (ath_amount excess = -room_in(world, cell); excess > 0; excess -= spills[count++].volume) {
        const uint32_t layer =
            ath_top_layer(ath_fluid_at(world, cell), ath_slot(cell.x, cell.y), ~ath_tables_of(world)->gases);
        spills[count] = (ath_spill){cell, layer, ath_take_fluid(world, cell, layer, excess)};
    }
    search->seen_is_full = stays_full;
    while (count) {
        ath_place_fluid(world, spills[--count]);
    }
}
