#include "matter/heat.h"

static const ath_cell_bits none;

// `around` has the cells that burn in each of five chunks. Sets `places`, and adds the cells that they reach.
static void shift(const uint64_t *const around[ATH_PLACES], ath_cell_bits *restrict places, uint64_t *restrict reach) {
    enum { LAST = ATH_CHUNK_HEIGHT - 1 };
    const uint64_t *restrict const here = around[ATH_HERE];
    const uint64_t *restrict const left = around[ATH_LEFT];
    const uint64_t *restrict const right = around[ATH_RIGHT];
    places[ATH_ABOVE][0] = around[ATH_ABOVE][LAST];
    places[ATH_BELOW][LAST] = around[ATH_BELOW][0];
    for (uint32_t row = 0; row < LAST; row++) {
        places[ATH_ABOVE][row + 1] = here[row];
        places[ATH_BELOW][row] = here[row + 1];
    }
    for (uint32_t row = 0; row <= LAST; row++) {
        places[ATH_LEFT][row] = here[row] << 1U | left[row] >> 63U;
        places[ATH_RIGHT][row] = here[row] >> 1U | right[row] << 63U;
        places[ATH_HERE][row] = here[row];
        reach[row] |= places[ATH_ABOVE][row] | places[ATH_LEFT][row] | places[ATH_RIGHT][row] | places[ATH_BELOW][row] |
                      here[row];
    }
}

void ath_find_heat(const ath_world *world, uint32_t chunk, bool with_things, ath_heat *heat) {
    const ath_matter *const matter = ath_matter_of(world);
    uint32_t chunks[ATH_PLACES] = {[ATH_HERE] = chunk};
    ath_chunks_around(world, chunk, chunks);
    const uint64_t *fluids[ATH_PLACES];
    const uint64_t *things[ATH_PLACES];
    const uint64_t *throngs[ATH_PLACES];
    bool has_throngs = false;
    heat->has_fluids = false;
    for (uint32_t place = 0; place < ATH_PLACES; place++) {
        const ath_fluid_chunk *const fluid = matter->chunks[chunks[place]];
        const uint32_t pyre = with_things && matter->pyres.count ? matter->pyre_numbers.items[chunks[place]] : 0;
        fluids[place] = fluid && (fluid->is_hot || fluid->flames) ? fluid->burning : none;
        things[place] = pyre ? matter->pyres.items[pyre - 1].cells : none;
        throngs[place] =
            pyre && matter->pyres.items[pyre - 1].has_throngs ? matter->pyres.items[pyre - 1].throngs : none;
        heat->has_fluids |= fluids[place] != none;
        has_throngs |= throngs[place] != none;
    }
    heat->corner = ath_chunk_corner(world, chunk);
    memset(heat->crowd_spots, 0, sizeof heat->crowd_spots);
    memset(heat->reach, 0, sizeof heat->reach);
    memset(heat->throngs, 0, sizeof heat->throngs);
    if (has_throngs) {
        shift(throngs, heat->things, heat->throngs);
    }
    shift(things, heat->things, heat->reach);
    shift(fluids, heat->fluids, heat->reach);
}

const void *ath_cause_in_fluid(const ath_world *world, ath_cell cell) {
    static const ath_cause nobody;
    const ath_fluid_chunk *const chunk =
        ath_matter_of(world)->chunks[ath_chunk_index(ath_space_of(world), cell.x, cell.y)];
    return ath_cell_bit(chunk->was_lit, cell.x, cell.y) ? &chunk->flames->causes[ath_cell_in_chunk(cell.x, cell.y)]
                                                        : &nobody;
}

static ath_burners burners_in_crowd(const ath_world *world, ath_cell cell) {
    ath_burners found = {.first = UINT32_MAX};
    ATH_FOR_IN_CELL(each, ath_space_of(world), cell) {
        if (ath_holds(world, each.index, ATH_ON_FIRE)) {
            found = (ath_burners){found.count + 1, ATH_MIN(found.first, each.index)};
        }
    }
    return found;
}

// At least one thing burns at that place.
ATH_INLINE ath_burners burners_at(const ath_world *world, ath_heat *heat, uint32_t spot, uint32_t place) {
    const ath_cell cell = ath_step(ath_cell_at_spot(heat->corner, spot), place);
    const ath_occupant head = ath_first_occupant(ath_space_of(world), cell);
    if (head.is_last) {
        return (ath_burners){1, head.index};
    }
    if (heat->crowd_spots[place] != spot + 1) {
        heat->crowd_spots[place] = spot + 1;
        heat->crowds[place] = burners_in_crowd(world, cell);
    }
    return heat->crowds[place];
}

// For the lowest of `places`.
static uint32_t count_fires(const ath_world *world, ath_heat *heat, uint32_t spot, uint32_t places) {
    const uint32_t place = ath_lowest_bit(places);
    return place < ATH_PLACES ? 1 : burners_at(world, heat, spot, place - ATH_PLACES).count;
}

uint32_t ath_count_throngs(const ath_world *world, ath_heat *heat, ath_fires fires) {
    uint32_t count = 0;
    for (uint32_t places = fires.places; places; places &= places - 1) {
        count += count_fires(world, heat, fires.spot, places);
    }
    return count;
}

const void *ath_draw_cause(const ath_world *world, ath_heat *heat, ath_fires fires, uint64_t roll) {
    uint32_t nth = (uint32_t)((ath_mix(roll) >> 32U) * fires.count >> 32U);
    uint32_t places = fires.places;
    if (ATH_UNLIKELY(ath_spot_bit(heat->throngs, fires.spot))) {
        for (uint32_t count; nth >= (count = count_fires(world, heat, fires.spot, places)); places &= places - 1) {
            nth -= count;
        }
    } else {
        // The first three without a branch.
        for (uint32_t passed = 0; passed < 3 || passed < nth; passed++) {
            places &= places - (passed < nth);
        }
    }
    const uint32_t place = ath_lowest_bit(places);
    if (place < ATH_PLACES) {
        return ath_cause_in_fluid(world, ath_step(ath_cell_at_spot(heat->corner, fires.spot), place));
    }
    return ath_value(world, burners_at(world, heat, fires.spot, place - ATH_PLACES).first, ATH_ON_FIRE);
}
