// A set of indices that gives them back in rising order, at a cost that follows its size and not its range.
// Work that was gathered in an order that history chose goes through one of these, so that results do not depend on it.
#ifndef ATH_BASE_MARKS_H
#define ATH_BASE_MARKS_H

#include "base/memory.h"

// A zeroed set is empty and has room for nothing.
typedef struct ath_marks {
    ath_words words;
    ath_words summary; // a bit for each word that is not 0
} ath_marks;

// Makes room for the indices below `limit`.
bool ath_marks_reserve(ath_memory *memory, ath_marks *marks, uint32_t limit);

static inline void ath_mark(ath_marks *marks, uint32_t index) {
    marks->words.items[index >> 6U] |= ath_bit(index);
    marks->summary.items[index >> 12U] |= ath_bit(index >> 6U);
}

static inline bool ath_is_marked(const ath_marks *marks, uint32_t index) {
    return marks->words.items[index >> 6U] & ath_bit(index);
}

// Replaces `indices` with the set, and empties the set.
bool ath_marks_take(ath_memory *memory, ath_marks *marks, ath_indices *indices);
bool ath_marks_copy(ath_memory *memory, ath_marks *to, const ath_marks *from);
void ath_marks_free(ath_memory *memory, ath_marks *marks);

void ath_sort_indices(uint32_t *indices, uint32_t count);

#endif
