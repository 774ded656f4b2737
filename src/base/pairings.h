// A hash table from numbers to numbers. 0 stands for none on both sides.
#ifndef ATH_BASE_PAIRINGS_H
#define ATH_BASE_PAIRINGS_H

#include "base/memory.h"

typedef struct ath_pairing {
    uint64_t before, after;
} ath_pairing;

typedef ATH_ARRAY(ath_pairing) ath_pairings;

void ath_pair(ath_memory *memory, ath_pairings *pairings, uint64_t before, uint64_t after);
uint64_t ath_paired_with(const ath_pairings *pairings, uint64_t before);

#endif
