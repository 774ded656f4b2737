// Many append-only lists of one item type, made of short arrays from one pool. These are the slots of the wheels:
// a slot that once held a burst gives its memory back to all the others.
// An item never changes once it is filled in, so a list's last block and its length say all that it holds. That is its
// edition, which a copy keeps for as long as it does not grow. Lists of one edition need no copying.
#ifndef ATH_BASE_BUCKETS_H
#define ATH_BASE_BUCKETS_H

#include "base/memory.h"

typedef struct ath_block {
    struct ath_block *next;
    uint64_t serial;   // new each time that it is taken from the pool
    uint64_t original; // the edition of the list that was copied to end in it, or 0
    uint64_t items[];
} ath_block;

// A zeroed bucket is empty. Every block but the last is full.
typedef struct ath_bucket {
    char *next, *end; // of the last block
    ath_block *first;
    uint32_t blocks;
    uint32_t marks; // for its owner; clearing it clears these
} ath_bucket;

typedef struct ath_block_pool {
    ath_plot plot;
    ath_block *spare;
    uint32_t item_size, block_items;
    uint64_t serial;  // the next to give out
    int64_t *serials; // the count of runs of serials given to pools
} ath_block_pool;

// A block's items must take less than 4096 bytes. Pools that copy from each other share `serials`, on any thread.
static inline ath_block_pool ath_make_pool(uint32_t item_size, uint32_t block_items, int64_t *serials) {
    return (ath_block_pool){.item_size = item_size, .block_items = block_items, .serials = serials};
}

// Gives a chain of blocks back.
static inline void ath_release_blocks(ath_block_pool *pool, ath_block *first, ath_block *last) {
    last->next = pool->spare;
    pool->spare = first;
}

bool ath_bucket_extend(ath_memory *memory, ath_block_pool *pool, ath_bucket *bucket);

// Room for one more item at the end, or NULL. `item_size` is the pool's, as a constant.
static inline void *ath_bucket_append(ath_memory *memory, ath_block_pool *pool, ath_bucket *bucket, size_t item_size) {
    if (ATH_UNLIKELY(bucket->next == bucket->end) && !ath_bucket_extend(memory, pool, bucket)) {
        return NULL;
    }
    char *const item = bucket->next;
    bucket->next = item + item_size;
    return item;
}

static inline uint32_t ath_bucket_count(const ath_block_pool *pool, const ath_bucket *bucket) {
    return bucket->first ? bucket->blocks * pool->block_items - (uint32_t)(bucket->end - bucket->next) / pool->item_size
                         : 0;
}

// Blocks lie anywhere, so the processor cannot guess the next. `block` may be NULL.
ATH_INLINE void ath_warm_block(const ath_block *block, size_t bytes) {
    for (size_t ahead = 0; block && ahead < bytes; ahead += 64) {
        ATH_PREFETCH((const char *)block + ahead);
    }
}

// Copies the items, oldest first, to an array with room for them.
void ath_bucket_read(const ath_block_pool *pool, const ath_bucket *bucket, void *items);
void ath_bucket_clear(ath_block_pool *pool, ath_bucket *bucket);
// Replaces a bucket's items with those of one of another pool.
bool ath_bucket_copy(ath_memory *memory, ath_block_pool *pool, ath_bucket *to, const ath_bucket *from);

#endif
