// Between C's values and JavaScript's numbers, and the calls that carry them out of the module.
#ifndef JS_NUMBERS_H
#define JS_NUMBERS_H

#include "athanor/base.h"

#define JS_IMPORT(name) __attribute__((import_module("athanor"), import_name(name)))

// Runs a callback of a world or its content, and a function that JavaScript has lent for a while.
JS_IMPORT("callInWorld") double js_call_in_world(ath_world *world, uintptr_t slot, double a, double b, double c);
JS_IMPORT("callLent") double js_call_lent(const void *user, double a, double b, double c);

// What is not a whole number within 53 bits gives one that is no entity's and no event's.
static inline uint64_t js_to_whole(double number) {
    const uint64_t largest = (UINT64_C(1) << 53U) - 1;
    return number >= 0 && number < (double)largest && (double)(uint64_t)number == number ? (uint64_t)number : largest;
}

static inline double js_address(const void *pointer) {
    return (double)(uintptr_t)pointer;
}

#endif
