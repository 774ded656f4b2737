// Counted allocation, growable arrays and arenas.
#ifndef ATH_BASE_MEMORY_H
#define ATH_BASE_MEMORY_H

#include "athanor/base.h"
#include "base/compiler.h"

#include <string.h>

// Memory that never moves and is freed all at once. A zeroed arena is empty.
typedef struct ath_arena {
    struct ath_slab *slabs;
    char *next;
    size_t left, total;
} ath_arena;

// A failure is remembered, so code deep in a step only has to stop safely: the public call reports it.
typedef struct ath_memory {
    ath_allocator allocator;
    size_t used;
    bool failed;
    // A tick is running, so arenas take no huge pages: the first touch of one can stall for milliseconds.
    bool is_hurried;
    ath_arena lasting; // holds the plots; whoever uses any frees it last of all
} ath_memory;

ath_memory ath_make_memory(ath_allocator allocator);
// Zeroed. NULL on failure, and for a size of 0.
void *ath_allocate(ath_memory *memory, size_t size);
// Leaves new bytes as they are. On failure returns NULL and keeps the old block.
void *ath_reallocate(ath_memory *memory, void *block, size_t old_size, size_t new_size);
void ath_free(ath_memory *memory, void *block, size_t size);

// The macros below take a pointer to one of these, and may evaluate their arguments more than once.
#define ATH_ARRAY(type)                                                                                                \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be put in them */                            \
        uint32_t count, capacity;                                                                                      \
    }

typedef ATH_ARRAY(uint32_t) ath_indices;
typedef ATH_ARRAY(uint64_t) ath_words;
typedef ATH_ARRAY(char) ath_bytes;

// Returns the items, moved or not; `capacity` tells whether it worked.
void *ath_grow_items(ath_memory *memory, void *items, uint32_t *capacity, size_t needed, size_t item_size);

#define ATH_RESERVE(memory, array, needed)                                                                             \
    ((array)->capacity >= (needed) ||                                                                                  \
     ((array)->items = ath_grow_items(memory, (array)->items, &(array)->capacity, needed, sizeof *(array)->items),     \
      (array)->capacity >= (needed)))
#define ATH_PUSH(memory, array, item)                                                                                  \
    (ATH_RESERVE(memory, array, (size_t)(array)->count + 1)                                                            \
         ? ((array)->items[(array)->count] = (item), ++(array)->count)                                                 \
         : 0U)
// Lengthens an array to at least `needed` with zeroed items.
#define ATH_EXTEND(memory, array, needed)                                                                              \
    ((array)->count >= (needed) ||                                                                                     \
     (ATH_RESERVE(memory, array, needed) &&                                                                            \
      (memset((array)->items + (array)->count, 0, ((needed) - (array)->count) * sizeof *(array)->items),               \
       ((array)->count = (needed)) != 0)))
#define ATH_COPY_ARRAY(memory, to, from)                                                                               \
    (ATH_RESERVE(memory, to, (from)->count)                                                                            \
         ? (ath_copy((to)->items, (from)->items, (from)->count * sizeof *(from)->items), (to)->count = (from)->count,  \
            true)                                                                                                      \
         : false)
#define ATH_FREE_ARRAY(memory, array)                                                                                  \
    (ath_free(memory, (array)->items, (array)->capacity * sizeof *(array)->items), (array)->items = NULL,              \
     (array)->count = (array)->capacity = 0)

// memcpy that takes null pointers when there is nothing to copy, and is quick for the sizes of components.
static inline void ath_copy(void *restrict to, const void *restrict from, size_t size) {
    char *const target = to;
    const char *const source = from;
    if (size > 32) {
        memcpy(to, from, size);
    } else if (size >= 16) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else if (size >= 8) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else if (size >= 4) {
        memcpy(target, source, 4);
        memcpy(target + size - 4, source + size - 4, 4);
    } else if (size > 0) {
        target[0] = source[0];
        target[size / 2] = source[size / 2];
        target[size - 1] = source[size - 1];
    }
}

// Four bytes of any type.
static inline uint32_t ath_load_word(const void *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Zeroed. Blocks follow each other directly, so they start on a cache line for as long as sizes are multiples of 64.
void *ath_arena_allocate(ath_memory *memory, ath_arena *arena, size_t size);
char *ath_arena_string(ath_memory *memory, ath_arena *arena, const char *text, size_t length);
// Moves everything in `from` to `to`.
void ath_arena_adopt(ath_arena *to, ath_arena *from);
void ath_arena_free(ath_memory *memory, ath_arena *arena);

// Blocks of one kind that last as long as their ath_memory. They lie together in stretches of an arena that all plots
// share, so a big world is on huge pages even where it has little of a kind. A zeroed plot is empty.
typedef struct ath_plot {
    char *next;
    size_t left, total;
} ath_plot;

// Zeroed, and aligned as in an arena.
void *ath_plot_allocate(ath_memory *memory, ath_plot *plot, size_t size);

#endif
