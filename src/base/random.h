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

// Evenly spread over 0 up to but not including 1.
static inline double ath_fraction(uint64_t roll) {
    return (double)(int64_t)(roll >> 11U) * 0x1p-53;
}

static inline bool ath_succeeds(uint64_t roll, double chance) {
    return ath_fraction(roll) < chance;
}

// Turns a chance per try, above 0, into the scale that ath_tries_until() takes.
static inline double ath_waiting_scale(double chance) {
    if (chance >= 1) {
        return 0;
    }
    return 1 / (chance < 0.25 ? ath_log_ratio(chance / (chance - 2)) : ath_log(1 - chance));
}

// How many tries until the first success, from 1: one geometric draw in place of a roll for each.
static inline double ath_tries_until(uint64_t roll, double scale) {
    return 1 + ath_log(1 - ath_fraction(roll)) * scale;
}

#endif
