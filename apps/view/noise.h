// Cosmetic random numbers. Each is a function of its arguments alone, so a picture can be made again.
#ifndef VIEW_NOISE_H
#define VIEW_NOISE_H

#include <stdint.h>

#define VIEW_TURN 6.2831853F // in radians

static inline int32_t view_floor(double value) {
    const int32_t whole = (int32_t)value;
    return whole - (whole > value);
}

static inline float view_ease(float share) {
    return share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
}

static inline uint32_t view_hash(int32_t x, int32_t y, uint32_t salt) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U ^ salt * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12U) * 0x297A2D39U;
    return bits ^ bits >> 15U;
}

// From 0 to 1, like the rest.
static inline float view_noise(int32_t x, int32_t y, uint32_t salt) {
    return (float)(int32_t)(view_hash(x, y, salt) >> 16U) * (1.0F / 0x10000);
}

// The Nth number that belongs to a seed.
static inline float view_roll(uint32_t seed, uint32_t nth) {
    return view_noise((int32_t)(seed >> 1U), 77, nth);
}

// Glides from one beat's noise to the next, each seed out of step with the others.
static inline float view_flicker(uint32_t seed, double beats) {
    beats += view_roll(seed, 0);
    const uint32_t beat = (uint32_t)(int64_t)beats;
    const float from = view_roll(seed, beat + 1);
    return from + (view_roll(seed, beat + 2) - from) * view_ease((float)(beats - (double)(int64_t)beats));
}

// Smooth hills a unit wide, which repeat after `period` units. x and y must not be negative.
static inline float view_hills(float x, float y, int32_t period, uint32_t salt) {
    const int32_t left = (int32_t)x % period, right = (left + 1) % period;
    const int32_t top = (int32_t)y % period, bottom = (top + 1) % period;
    const float across = view_ease(x - (float)(int32_t)x);
    const float upper = view_noise(left, top, salt) * (1 - across) + view_noise(right, top, salt) * across;
    const float lower = view_noise(left, bottom, salt) * (1 - across) + view_noise(right, bottom, salt) * across;
    return upper + (lower - upper) * view_ease(y - (float)(int32_t)y);
}

#endif
