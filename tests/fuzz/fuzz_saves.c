// Any bytes as a save, with the checksum put right.
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(readability-non-const-parameter): they are written through the struct
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    saved save = {(char *)bytes, size};
    change_anyhow(&save, most, seed);
    return save.size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const saved save = {memcpy(malloc(size + !size), bytes, size), size};
    mend_checksum(save);
    try_damaged_save(shared_editions(), save);
    free(save.bytes);
    return 0;
}
