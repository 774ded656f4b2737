// The values that a path took over many runs, and their statistics. The order in which they come changes nothing.
#ifndef VIEW_SPREAD_H
#define VIEW_SPREAD_H

#include "scenario/table.h"
#include "scenario/text.h"

typedef struct view_outcome {
    char *word; // NULL for a number
    double number;
    uint64_t count;
} view_outcome;

// Start it as {0}. Each distinct value is kept once.
typedef struct view_spread {
    view_outcome *outcomes;
    uint32_t count, capacity;
    scn_table by_key; // a number's bits, or a word's hash -> its outcome, from 1
} view_spread;

// These two return false when memory runs out.
bool view_add_number(view_spread *spread, double number);
bool view_add_word(view_spread *spread, const char *word);
// Puts the numbers first, rising, and then the words, commonest first. Returns how many are numbers. Add no more after.
uint32_t view_sort_spread(view_spread *spread);
void view_free_spread(view_spread *spread);

enum { VIEW_QUANTILES = 5 };

typedef struct view_statistics {
    uint64_t count;
    double mean, deviation;           // the sample's standard deviation
    double quantiles[VIEW_QUANTILES]; // the least, 5%, the median, 95% and the most; each is a value that came
} view_statistics;

// These take one or more sorted numbers.
view_statistics view_measure(const view_outcome *numbers, uint32_t count);
// Up to 12 columns of blocks, from the least to the most.
void view_add_histogram(text_line *line, const view_outcome *numbers, uint32_t count);
// Up to 20 columns, for a share from 0 to 1.
void view_add_bar(text_line *line, double share);

#endif
