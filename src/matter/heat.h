// The fires that reach each cell of a chunk. A target counts the k fires in reach and draws once, with the chance that
// at least one of k rolls would succeed, so a crowded cell costs no more than its crowd.
#ifndef ATH_MATTER_HEAT_H
#define ATH_MATTER_HEAT_H

#include "base/random.h"
#include "matter/state.h"

// Where a fire can be from a cell: on its four sides, or in it.
enum { ATH_HERE = ATH_SIDES, ATH_PLACES };

// The things that burn in one cell.
typedef struct ath_burners {
    uint32_t count, first;
} ath_burners;

// Bit x of [place][row] is set when there is fire at that place from cell x.
typedef struct ath_heat {
    ath_cell_bits fluids[ATH_PLACES], things[ATH_PLACES];
    ath_cell_bits reach;   // of any of those
    ath_cell_bits throngs; // in reach of a cell where several things burn
    ath_cell corner;
    bool has_fluids;
    // The last crowd that was gone through at each place, and for which spot, plus 1. A cell's targets come together.
    ath_burners crowds[ATH_PLACES];
    uint32_t crowd_spots[ATH_PLACES];
} ath_heat;

// The fires in reach of one cell.
typedef struct ath_fires {
    uint32_t count;
    uint16_t places; // a bit for each with burning fluid, and then one for each with burning things
    uint16_t spot;   // the cell's number in its chunk
} ath_fires;

// As they were when the phase began.
void ath_find_heat(const ath_world *world, uint32_t chunk, bool with_things, ath_heat *heat);
uint32_t ath_count_throngs(const ath_world *world, ath_heat *heat, ath_fires fires);
// These two give the place of a cause, so that it can be fetched ahead of ath_read_cause().
// Draws which of the fires has lit a target.
const void *ath_draw_cause(const ath_world *world, ath_heat *heat, ath_fires fires, uint64_t roll);
// Nobody is to blame for a fluid that always burns.
const void *ath_cause_in_fluid(const ath_world *world, ath_cell cell);

// From a cause, or from the `onFire` of a thing.
static inline ath_cause ath_read_cause(const void *place) {
    _Static_assert(offsetof(ath_on_fire, cause) == offsetof(ath_cause, event) &&
                       offsetof(ath_on_fire, blame) == offsetof(ath_cause, blame),
                   "the two must be laid out alike");
    ath_cause cause;
    memcpy(&cause, place, sizeof cause);
    return cause;
}

ATH_INLINE void ath_add_fires(ath_fires *fires, ath_cell_bits places[ATH_PLACES], uint32_t first) {
    for (uint32_t place = 0; place < ATH_PLACES; place++) {
        const uint32_t burns = ath_spot_bit(places[place], fires->spot);
        fires->places = (uint16_t)(fires->places | burns << (first + place));
        fires->count += burns;
    }
}

ATH_INLINE ath_fires ath_fires_at(const ath_world *world, ath_heat *heat, uint32_t spot) {
    ath_fires fires = {.spot = (uint16_t)spot};
    if (heat->has_fluids) {
        ath_add_fires(&fires, heat->fluids, 0);
    }
    ath_add_fires(&fires, heat->things, ATH_PLACES);
    if (ATH_UNLIKELY(ath_spot_bit(heat->throngs, spot))) {
        fires.count = ath_count_throngs(world, heat, fires);
    }
    return fires;
}

// Whether any of so many tries succeeds. Up to seven take no branch, since their number cannot be predicted.
ATH_INLINE bool ath_succeeds_in_tries(uint64_t roll, double chance, uint32_t tries) {
    double all_fail = 1;
    double fail = 1 - chance;
    for (uint32_t bit = 0; bit < 3 || tries; bit++, tries /= 2) {
        const double factors[] = {1, fail};
        all_fail *= factors[tries % 2];
        fail *= fail;
    }
    return ath_succeeds(roll, 1 - all_fail);
}

#endif
