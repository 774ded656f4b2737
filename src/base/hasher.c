#include "base/hasher.h"

#include "base/maths.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t ath_hash_flush(ath_hasher *hasher) {
    hasher->hash = XXH3_64bits_withSeed(hasher->bytes, hasher->count, hasher->hash);
    hasher->count = 0;
    return hasher->hash;
}

uint64_t ath_hash_of(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

void ath_hash_float(ath_hasher *hasher, float number) {
    // Adding zero turns -0 into 0.
    ath_hash_number(hasher, ath_bits_of(number + 0.0F));
}
