#include "base/hasher.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t ath_hash_on(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}
