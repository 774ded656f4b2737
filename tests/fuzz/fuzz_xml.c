// Any bytes as a content file in XML.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_content("input.xml", bytes, size);
    return 0;
}
