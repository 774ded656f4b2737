#include "view/spread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS = 12, BAR_COLUMNS = 20, EIGHTHS = 8, LOWEST_BLOCK = 0x2581, FULL_BLOCK = 0x2588 };

// A new one has a count of 0. NULL when memory runs out.
static view_outcome *outcome_for(view_spread *spread, uint64_t key) {
    const uint32_t known = scn_table_get(&spread->by_key, key);
    if (known) {
        return &spread->outcomes[known - 1];
    }
    if (spread->count == spread->capacity) {
        const uint32_t capacity = 2 * spread->capacity + 16;
        view_outcome *const outcomes = realloc(spread->outcomes, capacity * sizeof *outcomes);
        if (!outcomes) {
            return NULL;
        }
        spread->outcomes = outcomes;
        spread->capacity = capacity;
    }
    spread->outcomes[spread->count] = (view_outcome){0};
    return scn_table_put(&spread->by_key, key, spread->count + 1) ? &spread->outcomes[spread->count++] : NULL;
}

bool view_add_number(view_spread *spread, double number) {
    view_outcome *const outcome = outcome_for(spread, scn_hash_bytes(0, (const char *)&number, sizeof number));
    if (outcome) {
        outcome->number = number;
        outcome->count++;
    }
    return outcome;
}

bool view_add_word(view_spread *spread, const char *word) {
    const size_t size = strlen(word) + 1;
    view_outcome *const outcome = outcome_for(spread, scn_hash_bytes(UINT64_MAX, word, size));
    if (outcome && !outcome->count++) {
        outcome->word = malloc(size);
        return outcome->word && memcpy(outcome->word, word, size);
    }
    return outcome;
}

static int compare_outcomes(const void *first, const void *second) {
    const view_outcome *const a = first;
    const view_outcome *const b = second;
    if (a->word && b->word) {
        return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : strcmp(a->word, b->word);
    }
    return a->word ? 1 : b->word ? -1 : (a->number > b->number) - (a->number < b->number);
}

uint32_t view_sort_spread(view_spread *spread) {
    if (spread->count) {
        qsort(spread->outcomes, spread->count, sizeof *spread->outcomes, compare_outcomes);
    }
    uint32_t numbers = 0;
    while (numbers < spread->count && !spread->outcomes[numbers].word) {
        numbers++;
    }
    return numbers;
}

void view_free_spread(view_spread *spread) {
    for (uint32_t i = 0; i < spread->count; i++) {
        free(spread->outcomes[i].word);
    }
    free(spread->outcomes);
    scn_table_free(&spread->by_key);
}

// The least value that this many in a hundred do not exceed.
static double quantile(const view_outcome *numbers, uint64_t total, uint64_t percent) {
    uint64_t seen = numbers->count;
    while (seen * 100 < total * percent) {
        seen += (++numbers)->count;
    }
    return numbers->number;
}

view_statistics view_measure(const view_outcome *numbers, uint32_t count) {
    static const uint64_t percents[VIEW_QUANTILES] = {0, 5, 50, 95, 100};
    view_statistics found = {0};
    for (uint32_t i = 0; i < count; i++) {
        found.count += numbers[i].count;
        found.mean += (numbers[i].number - found.mean) * (double)numbers[i].count / (double)found.count;
    }
    double squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        squares += (numbers[i].number - found.mean) * (numbers[i].number - found.mean) * (double)numbers[i].count;
    }
    found.deviation = found.count > 1 ? sqrt(squares / (double)(found.count - 1)) : 0;
    for (uint32_t i = 0; i < VIEW_QUANTILES; i++) {
        found.quantiles[i] = quantile(numbers, found.count, percents[i]);
    }
    return found;
}

// Values such as whole numbers come in steps. Each bin takes a whole number of steps, or it would show a false comb.
static double bin_width(const view_outcome *numbers, uint32_t count, double *step) {
    const double range = numbers[count - 1].number - numbers->number;
    *step = range > 0 ? range : 1;
    for (uint32_t i = 1; i < count; i++) {
        const double gap = numbers[i].number - numbers[i - 1].number;
        *step = gap > range * 1e-9 ? fmin(*step, gap) : *step;
    }
    return *step * ceil((round(range / *step) + 1) / BINS);
}

void view_add_histogram(text_line *line, const view_outcome *numbers, uint32_t count) {
    double step = 0;
    const double width = bin_width(numbers, count, &step);
    uint64_t bins[BINS] = {0};
    uint64_t tallest = 1;
    uint32_t last = 0;
    for (uint32_t i = 0; i < count; i++) {
        last = (uint32_t)fmin((numbers[i].number - numbers->number + step / 2) / width, BINS - 1);
        bins[last] += numbers[i].count;
        tallest = GREATER(tallest, bins[last]);
    }
    for (uint32_t i = 0; i <= last; i++) {
        char bytes[5];
        const uint32_t height = (uint32_t)((bins[i] * EIGHTHS + tallest - 1) / tallest);
        text_add(line, height ? text_encode(LOWEST_BLOCK + height - 1, bytes) : " ");
    }
}

void view_add_bar(text_line *line, double share) {
    for (uint32_t left = (uint32_t)ceil(share * BAR_COLUMNS * EIGHTHS); left; left -= LESSER(left, EIGHTHS)) {
        char bytes[5];
        text_add(line, text_encode(FULL_BLOCK + EIGHTHS - LESSER(left, EIGHTHS), bytes));
    }
}
