// Any bytes as a save, with the checksum put right.
#include "fuzz/fuzz.h"
#include "support/damage.h"

#include <stdlib.h>
#include <string.h>

// Most changes of bytes put all that follows out of step, so half the time a whole number is changed.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    if (seed % 2) {
        return LLVMFuzzerMutate(bytes, size, most);
    }
    saved save = {(char *)bytes, size};
    change_a_number(&save, most, seed);
    return save.size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static ath_content *editions[EDITIONS];
    if (!editions[0]) {
        load_editions(editions);
    }
    const saved save = {memcpy(malloc(size + !size), bytes, size), size};
    mend_checksum(save);
    try_damaged_save(editions, save);
    free(save.bytes);
    return 0;
}
