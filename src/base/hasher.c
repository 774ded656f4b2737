#include "base/hasher.h"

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
    const float plain = number + 0.0F;
    uint32_t bits;
    memcpy(&bits, &plain, sizeof bits);
    ath_hash_number(hasher, bits);
}
