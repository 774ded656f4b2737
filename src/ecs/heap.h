// Where strings and lists live. They are known by handles, not addresses, so a heap can move and be copied as bytes.
// Content has one that only grows; each world has one that reuses blocks. The top bit of a handle says which.
#ifndef ATH_ECS_HEAP_H
#define ATH_ECS_HEAP_H

#include "base/memory.h"

#define ATH_IN_WORLD (UINT32_C(1) << 31U)

typedef struct ath_heap_header {
    uint32_t count;     // of a free block: the next free one
    uint16_t item_size; // 0 in a free block
    uint8_t size_class;
    bool has_slid; // along its block; the word before it then counts the words that it has left behind
} ath_heap_header;

typedef struct ath_heap {
    ATH_ARRAY(ath_heap_header) words;
    uint32_t spare[32]; // the first free block of each power of two
    uint32_t owner;     // ATH_IN_WORLD or 0
} ath_heap;

bool ath_heap_start(ath_memory *memory, ath_heap *heap, uint32_t owner);
// Zeroed, with a zero byte after the items. 0 on failure. Earlier pointers into the heap become invalid.
uint32_t ath_heap_allocate(ath_memory *memory, ath_heap *heap, uint32_t count, uint32_t item_size);
// The same, filled from `items`, which must lie outside the heap. Nothing to store gives 0, the empty handle.
uint32_t ath_heap_store(ath_memory *memory, ath_heap *heap, const void *items, uint32_t count, uint32_t item_size);
// Adds a zeroed item to a world's list, if its block has room.
bool ath_heap_lengthen(ath_heap *heap, uint32_t handle);
// Takes an item out of a world's list, keeping the order of the rest, and returns the list's new handle. It is quick
// near either end.
uint32_t ath_heap_remove(ath_heap *heap, uint32_t handle, uint32_t nth);
void ath_heap_release(ath_heap *heap, uint32_t handle);
// The block that follows one in content's heap, which has no gaps.
uint32_t ath_heap_after(const ath_heap *heap, uint32_t handle);
// Whether a handle from outside is safe to read.
bool ath_heap_holds(const ath_heap *heap, uint32_t handle);
bool ath_heap_copy(ath_memory *memory, ath_heap *to, const ath_heap *from);

static inline ath_heap_header *ath_heap_at(const ath_heap *heap, uint32_t handle) {
    return heap->words.items + (handle & ~ATH_IN_WORLD);
}

static inline void *ath_heap_items(const ath_heap *heap, uint32_t handle) {
    return ath_heap_at(heap, handle) + 1;
}

static inline uint32_t ath_heap_count(const ath_heap *heap, uint32_t handle) {
    return ath_heap_at(heap, handle)->count;
}

// For handles from outside: one that is not in the heap reads as empty.
const void *ath_heap_read(const ath_heap *heap, uint32_t handle, uint32_t *count);

#endif
