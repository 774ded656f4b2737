// What libFuzzer calls, and what the targets share.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "support/damage.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

// fuzz.c
// Loaded at the first call.
ath_content *const *shared_editions(void);
void change_anyhow(saved *bytes, size_t most, uint64_t seed);

// content.c
// Loads the bytes as a file of this name. If they load, plays with all that they define.
void try_content(const char *name, const uint8_t *bytes, size_t size);

#endif
