#include "base/pairings.h"

#include "base/random.h"

enum { FIRST_PAIRINGS = 32 };

// The number's own place, or else the empty one where it belongs.
static ath_pairing *place_of(const ath_pairings *pairings, uint64_t before) {
    for (uint64_t at = ath_mix(before);; at++) {
        ath_pairing *const place = &pairings->items[at & (pairings->capacity - 1)];
        if (!place->before || place->before == before) {
            return place;
        }
    }
}

static bool make_room(ath_memory *memory, ath_pairings *pairings) {
    const uint32_t capacity = ATH_MAX(2 * pairings->capacity, (uint32_t)FIRST_PAIRINGS);
    const ath_pairings grown = {ath_allocate(memory, capacity * sizeof(ath_pairing)), pairings->count, capacity};
    if (!grown.items) {
        return false;
    }
    for (uint32_t i = 0; i < pairings->capacity; i++) {
        if (pairings->items[i].before) {
            *place_of(&grown, pairings->items[i].before) = pairings->items[i];
        }
    }
    ATH_FREE_ARRAY(memory, pairings);
    *pairings = grown;
    return true;
}

void ath_pair(ath_memory *memory, ath_pairings *pairings, uint64_t before, uint64_t after) {
    if (pairings->count < pairings->capacity / 2 || make_room(memory, pairings)) {
        ath_pairing *const place = place_of(pairings, before);
        pairings->count += !place->before;
        *place = (ath_pairing){before, after};
    }
}

uint64_t ath_paired_with(const ath_pairings *pairings, uint64_t before) {
    return pairings->count ? place_of(pairings, before)->after : 0;
}
