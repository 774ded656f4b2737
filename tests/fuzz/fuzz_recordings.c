// Any bytes as a recording, with the checksums put right.
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

// A change of length anywhere would put all later records out of step, so most changes stay within one.
// NOLINTNEXTLINE(readability-non-const-parameter): they are written through the struct
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    saved recording = {(char *)bytes, size};
    if (seed % 16 == 1) {
        change_anyhow(&recording, most, seed);
    } else {
        change_a_record(&recording, most, seed, change_anyhow);
    }
    return recording.size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const saved recording = {memcpy(malloc(size + !size), bytes, size), size};
    mend_records(recording);
    try_damaged_recording(shared_editions(), recording);
    free(recording.bytes);
    return 0;
}
