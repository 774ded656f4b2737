#include "base/buckets.h"

// An edition is a serial times BYTE_LIMIT, plus the bytes that are used in that block.
enum { BYTE_LIMIT = 4096, SERIALS_A_RUN = 1024 };

static size_t block_bytes(const ath_block_pool *pool) {
    return (size_t)pool->item_size * pool->block_items;
}

static ath_block *last_block(const ath_block_pool *pool, const ath_bucket *bucket) {
    return (ath_block *)(void *)(bucket->end - block_bytes(pool) - sizeof(ath_block));
}

bool ath_bucket_extend(ath_memory *memory, ath_block_pool *pool, ath_bucket *bucket) {
    ath_block *block = pool->spare;
    if (block) {
        pool->spare = block->next;
    } else {
        block = ath_plot_allocate(memory, &pool->plot, sizeof *block + block_bytes(pool));
    }
    if (!block) {
        return false;
    }
    if (pool->serial % SERIALS_A_RUN == 0) {
        pool->serial = (uint64_t)ath_atomic_add(pool->serials, 1) * SERIALS_A_RUN;
    }
    *block = (ath_block){.serial = pool->serial++};
    *(bucket->first ? &last_block(pool, bucket)->next : &bucket->first) = block;
    bucket->next = (char *)block->items;
    bucket->end = bucket->next + block_bytes(pool);
    bucket->blocks++;
    return true;
}

void ath_bucket_read(const ath_block_pool *pool, const ath_bucket *bucket, void *items) {
    const size_t bytes = block_bytes(pool);
    char *to = items;
    for (const ath_block *block = bucket->first; block; block = block->next, to += bytes) {
        ath_warm_block(block->next, bytes);
        memcpy(to, block->items, block->next ? bytes : bytes - (size_t)(bucket->end - bucket->next));
    }
}

void ath_bucket_clear(ath_block_pool *pool, ath_bucket *bucket) {
    if (bucket->first) {
        ath_release_blocks(pool, bucket->first, last_block(pool, bucket));
    }
    *bucket = (ath_bucket){0};
}

static uint64_t edition_of(const ath_block_pool *pool, const ath_bucket *bucket) {
    if (!bucket->first) {
        return 0;
    }
    const ath_block *const last = last_block(pool, bucket);
    const uint64_t used = (uint64_t)(bucket->next - (const char *)last->items);
    return last->original % BYTE_LIMIT == used ? last->original : last->serial * BYTE_LIMIT + used;
}

bool ath_bucket_copy(ath_memory *memory, ath_block_pool *pool, ath_bucket *to, const ath_bucket *from) {
    const uint64_t edition = edition_of(pool, from);
    if (edition == edition_of(pool, to)) {
        return true;
    }
    ath_bucket_clear(pool, to);
    for (const ath_block *block = from->first; block; block = block->next) {
        if (!ath_bucket_extend(memory, pool, to)) {
            return false;
        }
        ath_warm_block(block->next, block_bytes(pool));
        ath_warm_block(pool->spare, block_bytes(pool));
        const size_t used = block_bytes(pool) - (block->next ? 0 : (size_t)(from->end - from->next));
        memcpy(to->next, block->items, used);
        to->next += used;
    }
    if (to->first) {
        last_block(pool, to)->original = edition;
    }
    return true;
}
