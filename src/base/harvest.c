// Threads cannot allocate. So one whose basket is full stops, and goes on when this thread has made it larger.
#include "base/harvest.h"

#include "base/parallel.h"

// The jobs of one basket.
typedef struct share {
    uint32_t next, end;
    size_t needed; // bytes, if it has stopped early
} share;

typedef struct reaping {
    ath_jobs jobs;
    ath_bytes *baskets;
    uint32_t result_size;
    share shares[ATH_MOST_BASKETS];
} reaping;

// In locals, since the baskets and the shares of all threads lie in the same cache lines.
static void fill_basket(reaping *now, uint32_t nth) {
    const ath_bytes basket = now->baskets[nth];
    const uint32_t size = now->result_size;
    share own = now->shares[nth];
    uint32_t used = basket.count;
    for (uint32_t room = (basket.capacity - used) / size; own.next < own.end; own.next++) {
        const uint32_t count = now->jobs.run(now->jobs.task, own.next, basket.items + used, room);
        if (count > room) {
            own.needed = used + (size_t)count * size;
            break;
        }
        used += count * size;
        room -= count;
    }
    now->baskets[nth].count = used;
    now->shares[nth] = own;
}

static void fill_baskets(void *task, uint32_t first, uint32_t end) {
    for (uint32_t nth = first; nth < end; nth++) {
        fill_basket(task, nth);
    }
}

// Returns whether any jobs are left, and can go on.
static bool make_room(ath_memory *memory, reaping *now, uint32_t share_count) {
    bool has_jobs = false;
    for (uint32_t nth = 0; nth < share_count; nth++) {
        const share own = now->shares[nth];
        has_jobs |= own.next < own.end && ATH_RESERVE(memory, &now->baskets[nth], own.needed);
    }
    return has_jobs && !memory->failed;
}

const void *ath_reap(ath_memory *memory, const ath_threads *threads, ath_harvest *harvest, ath_jobs jobs,
                     uint32_t result_size, uint32_t *count) {
    const uint32_t most = ATH_MIN(threads->count, (uint32_t)ATH_MOST_BASKETS);
    const uint32_t share_count = ATH_MAX(ATH_MIN(most, jobs.count / jobs.grain), 1U);
    reaping now = {jobs, harvest->baskets, result_size};
    for (uint32_t nth = 0; nth < share_count; nth++) {
        const uint64_t start = (uint64_t)jobs.count * nth;
        now.shares[nth] = (share){(uint32_t)(start / share_count), (uint32_t)((start + jobs.count) / share_count), 1};
        now.baskets[nth].count = 0;
    }
    while (make_room(memory, &now, share_count)) {
        ath_parallel_for(threads, fill_baskets, &now, share_count, 1);
    }
    ath_bytes *const all = harvest->baskets;
    for (const ath_bytes *basket = all + 1; basket < all + share_count; basket++) {
        if (ATH_RESERVE(memory, all, (size_t)all->count + basket->count)) {
            ath_copy(all->items + all->count, basket->items, basket->count);
            all->count += basket->count;
        }
    }
    *count = memory->failed ? 0 : all->count / result_size;
    return all->items;
}

void ath_free_harvest(ath_memory *memory, ath_harvest *harvest) {
    for (uint32_t nth = 0; nth < ATH_MOST_BASKETS; nth++) {
        ATH_FREE_ARRAY(memory, &harvest->baskets[nth]);
    }
}
