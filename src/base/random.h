// Random numbers as a function of what they are for, so that no roll depends on the order or number of the others.
#ifndef ATH_BASE_RANDOM_H
#define ATH_BASE_RANDOM_H

#include "base/maths.h"

// The numbers are part of every hash and save: add at the end.
typedef enum ath_purpose {
    ATH_ROLL_MUTATION = 1,
    ATH_ROLL_FIRE_SPREAD,
    ATH_ROLL_FIRE_SPREAD_TO_CELL,
    ATH_ROLL_DAMAGE_IGNITES,
    ATH_ROLL_DAMAGE_IGNITES_CELL,
    ATH_ROLL_TRIGGER,
    ATH_ROLL_BLAST_IGNITES_CELL,
    ATH_ROLL_REACTION_SPAWNS,
    ATH_ROLL_FIRST_TURN,
    ATH_ROLL_WANDER,
} ath_purpose;

// The SplitMix64 finaliser.
static inline uint64_t ath_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30U) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27U) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31U;
}

// The part of a roll that a whole phase shares.
typedef struct ath_dice {
    uint64_t key;
} ath_dice;

static inline ath_dice ath_make_dice(uint64_t seed, ath_purpose purpose, ath_time time) {
    return (ath_dice){ath_mix(ath_mix(seed + UINT64_C(0x9E3779B97F4A7C15) * purpose) ^ (uint64_t)time)};
}

// `source` tells apart the rolls on one subject at one time: another entity, or a count of occurrences.
static inline uint64_t ath_roll(ath_dice dice, uint64_t subject, uint64_t source) {
    return ath_mix(ath_mix(dice.key ^ subject) + UINT64_C(0x9E3779B97F4A7C15) * source);
}

// For dice that are rolled on a subject once.
static inline uint64_t ath_roll_once(ath_dice dice, uint64_t subject) {
    return ath_mix(dice.key + UINT64_C(0x9E3779B97F4A7C15) * subject);
}

// Evenly spread over 0 up to but not including 1.
static inline double ath_fraction(uint64_t roll) {
    return (double)(int64_t)(roll >> 11U) * 0x1p-53;
}

static inline bool ath_succeeds(uint64_t roll, double chance) {
    return ath_fraction(roll) < chance;
}

// Above 0 and below 1, and as fine near 0 as a float can be.
static inline float ath_open_fraction(uint64_t roll) {
    const float fraction = (float)(int64_t)(roll >> 1U | 1U) * 0x1p-63F;
    return fraction < 1 ? fraction : 0x1.fffffep-1F;
}

// -ln(1 - fraction), without branches: exponentially spread if `fraction` is evenly. Small fractions keep their
// precision, so that rare things happen as often as they should.
static inline float ath_exponential(float fraction) {
    const uint32_t root_of_half = 0x3F3504F3;
    const float rest = 1 - fraction;
    const uint32_t bits = ath_bits_of(rest) + (0x3F800000 - root_of_half);
    const int32_t halvings = 127 - (int32_t)(bits >> 23U);
    const float mantissa = ath_float_of((bits & 0x007FFFFFU) + root_of_half);
    const float rounding = (rest - 1) + fraction;
    const float s = ((1 - mantissa) + rounding) / (1 + mantissa);
    const float z = s * s;
    return (float)halvings * 0.6931472F + s * (2 + z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7))));
}

// A chance per try, above 0, as a mean wait: 1 + ath_exponential() times this, rounded down, is the number of tries
// until the first success. One draw then stands for a roll in each.
static inline double ath_waiting_scale(float chance) {
    return chance < 1 ? 1 / (double)ath_exponential(chance) : 0;
}

#endif
