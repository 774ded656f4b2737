// Hashes of bytes, the same on every platform.
#ifndef ATH_BASE_HASHER_H
#define ATH_BASE_HASHER_H

#include "athanor/base.h"

// Goes on from the hash of what came before.
uint64_t ath_hash_on(uint64_t hash, const void *bytes, size_t size);

static inline uint64_t ath_hash_of(const void *bytes, size_t size) {
    return ath_hash_on(0, bytes, size);
}

#endif
