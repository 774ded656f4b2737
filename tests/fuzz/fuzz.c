#include "fuzz/fuzz.h"

ath_content *const *shared_editions(void) {
    static ath_content *editions[EDITIONS];
    if (!editions[0]) {
        load_editions(editions);
    }
    return editions;
}

// Most changes of bytes put all that follows out of step, so half the time a whole number is changed.
void change_anyhow(saved *bytes, size_t most, uint64_t seed) {
    if (seed % 2) {
        bytes->size = LLVMFuzzerMutate((uint8_t *)bytes->bytes, bytes->size, most);
    } else {
        change_a_number(bytes, most, seed);
    }
}
