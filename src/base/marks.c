#include "base/marks.h"

bool ath_marks_reserve(ath_memory *memory, ath_marks *marks, uint32_t limit) {
    return ATH_EXTEND(memory, &marks->words, limit / 64 + 1) && ATH_EXTEND(memory, &marks->summary, limit / 4096 + 1);
}

bool ath_marks_take(ath_memory *memory, ath_marks *marks, ath_indices *indices) {
    indices->count = 0;
    for (uint32_t group = 0; group < marks->summary.count; group++) {
        for (uint64_t used = marks->summary.items[group]; used; used &= used - 1) {
            if (!ATH_RESERVE(memory, indices, indices->count + 65)) {
                return false;
            }
            const uint32_t word = group * 64 + ath_lowest_bit(used);
            uint32_t count = indices->count;
            // Two at a time, wanted or not: in a sparse set, how many a word holds is a branch that cannot be
            // predicted.
            for (uint64_t bits = marks->words.items[word]; bits; bits &= bits - 1) {
                indices->items[count++] = word * 64 + ath_lowest_bit(bits);
                bits &= bits - 1;
                indices->items[count] = word * 64 + ath_lowest_bit(bits | ath_bit(63));
                count += bits != 0;
            }
            indices->count = count;
            marks->words.items[word] = 0;
        }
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
