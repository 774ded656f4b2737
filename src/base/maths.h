// Arithmetic that gives the same bits everywhere: only + - * / and sqrt, which IEEE 754 defines exactly.
#ifndef ATH_BASE_MATHS_H
#define ATH_BASE_MATHS_H

#include "athanor/base.h"

#include <string.h>

// Halves go away from zero. The result must fit.
static inline int64_t ath_round(double value) {
    return (int64_t)(value < 0 ? value - 0.5 : value + 0.5);
}

// `amount` x `factor`, rounded, and kept within what an amount can be.
static inline ath_amount ath_scale(ath_amount amount, double factor) {
    const double scaled = (double)amount * factor;
    const double most = (double)ATH_MAX_AMOUNT;
    return ath_round(scaled > most ? most : scaled < -most ? -most : scaled);
}

static inline uint32_t ath_bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline float ath_float_of(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Exact at multiples of 90 degrees.
double ath_cosine(double degrees);

// The double that a float was written as, if it was written with up to seven digits: 0.1F gives 0.1, not 0.100000001.
double ath_as_written(float value);

#endif
