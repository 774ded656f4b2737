// Where two worlds differ, in words.
#ifndef ATH_SNAPSHOT_COMPARE_H
#define ATH_SNAPSHOT_COMPARE_H

#include "athanor/replay.h"
#include "snapshot/snapshot.h"

// compare.c
// Fills in `difference` for two sound worlds whose hashes differ.
void ath_find_difference(ath_world *was, ath_world *now, ath_difference *difference);
// Writes the sentence: the tick, the entity or the cell, and then this.
void ath_tell_difference(ath_world *world, ath_difference *difference, const char *format, ...) ATH_PRINTF(3);

// compare_values.c
typedef struct ath_side {
    ath_world *world;
    const ath_shape *shape;
    const void *value;
} ath_side;

// Whether two values of a component differ. If so, lengthens `field` to the place and fills in `was` and `now`.
bool ath_values_differ(ath_side was, ath_side now, ath_difference *difference);
// As content would write a number of thousandths or of microseconds.
void ath_format_fraction(char *text, size_t size, int64_t number, int64_t unit);

#endif
