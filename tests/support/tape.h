// Choices read from a string of bytes, so that a fuzzer or a seed can make them. Most are sensible, and a few are wild.
#ifndef TESTS_SUPPORT_TAPE_H
#define TESTS_SUPPORT_TAPE_H

#include "athanor/athanor.h"

// Past its end, every byte is 0.
typedef struct tape {
    const uint8_t *at, *end;
} tape;

// Fills `bytes` from a seed, and returns a tape of them.
tape random_tape(uint64_t seed, uint8_t *bytes, size_t size);

// `limit` is at most 256.
uint32_t pick_below(tape *input, uint32_t limit);
bool pick_rarely(tape *input);
// From 0 to about `usual`; or now and then negative, huge or not a number.
int64_t pick_integer(tape *input, int64_t usual);
int32_t pick_int(tape *input, int32_t usual);
float pick_float(tape *input, float usual);
// Now and then 0, or one that is not defined.
ath_id pick_id(tape *input, const ath_world *world, ath_kind kind);
// One that has the component if any does; with 0, any. Now and then none, or a stale or forged handle.
ath_entity pick_entity(tape *input, ath_world *world, ath_id component);
// Overwrites one field of a value, and leaves what no field covers.
void pick_field(tape *input, ath_world *world, const ath_shape *shape, void *value);

#endif
