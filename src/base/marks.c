#include "base/marks.h"

bool ath_marks_reserve(ath_memory *memory, ath_marks *marks, uint32_t limit) {
    return ATH_EXTEND(memory, &marks->words, limit / 64 + 1) && ATH_EXTEND(memory, &marks->summary, limit / 4096 + 1);
}

// Empties the words that `used` names, of which the first stands for the indices from `first`. Returns the new end.
static uint32_t *take_group(uint64_t *words, uint64_t used, uint32_t first, uint32_t *end) {
    for (; used; used &= used - 1) {
        const uint32_t word = ath_lowest_bit(used);
        uint64_t bits = words[word];
        words[word] = 0;
        // Three at a time, wanted or not: in a sparse set, how many a word holds is a branch that cannot be predicted.
        do {
            for (uint32_t i = 0; i < 3; i++, bits &= bits - 1) {
                *end = first + word * 64 + ath_lowest_bit(bits | ath_bit(63));
                end += bits != 0;
            }
        } while (bits);
    }
    return end;
}

bool ath_marks_take(ath_memory *memory, ath_marks *marks, ath_indices *indices) {
    const uint32_t most_in_group = 64 * ATH_MIN(marks->words.count, 64U);
    indices->count = 0;
    for (uint32_t group = 0; group < marks->summary.count; group++) {
        const uint64_t used = marks->summary.items[group];
        if (!used) {
            continue;
        }
        if (!ATH_RESERVE(memory, indices, indices->count + most_in_group + 1)) {
            return false;
        }
        const uint32_t *const end =
            take_group(marks->words.items + (size_t)group * 64, used, group * 4096, indices->items + indices->count);
        indices->count = (uint32_t)(end - indices->items);
        marks->summary.items[group] = 0;
    }
    return true;
}

bool ath_marks_copy(ath_memory *memory, ath_marks *to, const ath_marks *from) {
    return ATH_COPY_ARRAY(memory, &to->words, &from->words) && ATH_COPY_ARRAY(memory, &to->summary, &from->summary);
}

void ath_marks_free(ath_memory *memory, ath_marks *marks) {
    ATH_FREE_ARRAY(memory, &marks->words);
    ATH_FREE_ARRAY(memory, &marks->summary);
}

static void sift_down(uint32_t *heap, uint32_t at, uint32_t count) {
    const uint32_t sinking = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= sinking) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

// Heapsort, because glibc's qsort allocates behind the host's allocator.
void ath_sort_indices(uint32_t *indices, uint32_t count) {
    for (uint32_t at = count / 2; at-- > 0;) {
        sift_down(indices, at, count);
    }
    while (count-- > 1) {
        const uint32_t largest = indices[0];
        indices[0] = indices[count];
        indices[count] = largest;
        sift_down(indices, 0, count);
    }
}
