// Any bytes as a content file in YAML.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_content("input.yaml", bytes, size);
    return 0;
}
