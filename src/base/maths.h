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

// 2 x atanh(s), which is ln((1 + s) / (1 - s)). Good to one part in 10^9 for s within 0.18 of 0.
static inline double ath_log_ratio(double s) {
    const double z = s * s;
    const double zz = z * z;
    return s * ((2 + z * (2.0 / 3)) + zz * ((2.0 / 5 + z * (2.0 / 7)) + zz * (2.0 / 9 + z * (2.0 / 11))));
}

// The natural logarithm of a positive, normal number.
static inline double ath_log(double value) {
    const uint64_t root_of_half = UINT64_C(0x3FE6A09E667F3BCD);
    const uint64_t one = UINT64_C(0x3FF0000000000000);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits += one - root_of_half;
    const int32_t exponent = (int32_t)(bits >> 52U) - 1023;
    bits = (bits & UINT64_C(0x000FFFFFFFFFFFFF)) + root_of_half;
    double mantissa;
    memcpy(&mantissa, &bits, sizeof mantissa);
    return exponent * 0.6931471805599453 + ath_log_ratio((mantissa - 1) / (mantissa + 1));
}

// The double that a float was written as, if it was written with up to seven digits: 0.1F gives 0.1, not 0.100000001.
double ath_as_written(float value);

#endif
