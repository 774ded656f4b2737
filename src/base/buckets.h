// Many append-only lists of one item type, made of short arrays from one pool. These are the slots of the wheels:
// a slot that once held a burst gives its memory back to all the others.
#ifndef ATH_BASE_BUCKETS_H
#define ATH_BASE_BUCKETS_H

#include "base/memory.h"

typedef struct ath_block {
    struct ath_block *next;
    uint64_t items[];
} ath_block;

// A zeroed bucket is empty. Every block but the last is full.
typedef struct ath_bucket {
    ath_block *first, *last;
    uint32_t count;
    uint32_t room; // bytes left in the last block
} ath_bucket;

typedef struct ath_block_pool {
    ath_arena arena;
    ath_block *spare;
    uint32_t item_size, block_items;
} ath_block_pool;

bool ath_bucket_extend(ath_memory *memory, ath_block_pool *pool, ath_bucket *bucket);

// Room for one more item at the end, or NULL.
static inline void *ath_bucket_append(ath_memory *memory, ath_block_pool *pool, ath_bucket *bucket) {
    if (ATH_UNLIKELY(!bucket->room) && !ath_bucket_extend(memory, pool, bucket)) {
        return NULL;
    }
    char *const item = (char *)bucket->last->items + ((size_t)pool->item_size * pool->block_items - bucket->room);
    bucket->room -= pool->item_size;
    bucket->count++;
    return item;
}

// Copies the items, oldest first, to an array with room for them.
void ath_bucket_read(const ath_block_pool *pool, const ath_bucket *bucket, void *items);
void ath_bucket_clear(ath_block_pool *pool, ath_bucket *bucket);
// Appends the items of a bucket of another pool to an empty one.
bool ath_bucket_copy(ath_memory *memory, ath_block_pool *pool, ath_bucket *to, const ath_bucket *from);

#endif
