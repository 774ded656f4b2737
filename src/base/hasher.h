// Hashes numbers as little-endian bytes, so that every platform agrees.
#ifndef ATH_BASE_HASHER_H
#define ATH_BASE_HASHER_H

#include "athanor/base.h"

typedef struct ath_hasher {
    uint64_t hash;
    uint32_t count;
    uint8_t bytes[4096];
} ath_hasher;

// Takes in what is buffered, and returns the hash so far.
uint64_t ath_hash_flush(ath_hasher *hasher);
uint64_t ath_hash_of(const void *bytes, size_t size);

static inline void ath_hash_number(ath_hasher *hasher, uint64_t number) {
    if (hasher->count + 8 > sizeof hasher->bytes) {
        ath_hash_flush(hasher);
    }
    uint8_t *const bytes = hasher->bytes + hasher->count;
    for (uint32_t i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(number >> (8 * i));
    }
    hasher->count += 8;
}

void ath_hash_float(ath_hasher *hasher, float number);

#endif
