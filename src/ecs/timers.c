#include "ecs/timers.h"

enum {
    LATER = ATH_NEAR_SLOTS + ATH_FAR_SLOTS,
    SLOTS_A_SECOND = 1 << (ATH_FAR_SHIFT - ATH_NEAR_SHIFT),
    BLOCK_TIMERS = 42,
};

static ath_time ring_end(int64_t cursor, uint32_t shift) {
    return (ath_time)((((uint64_t)cursor >> (shift - ATH_NEAR_SHIFT)) + ATH_RING_SPAN) << shift);
}

static ath_bucket *near_bucket(const ath_wheel *wheel, int64_t slot) {
    return &wheel->slots->buckets[(uint64_t)slot % ATH_NEAR_SLOTS];
}

static ath_bucket *far_bucket(const ath_wheel *wheel, ath_time time) {
    return &wheel->slots->buckets[ATH_NEAR_SLOTS + ((uint64_t)time >> ATH_FAR_SHIFT) % ATH_FAR_SLOTS];
}

static bool start_wheel(ath_world *world) {
    ath_wheel *const wheel = &world->wheel;
    wheel->slots = ath_allocate(&world->memory, sizeof *wheel->slots);
    if (!wheel->slots) {
        return false;
    }
    wheel->pool = ath_make_pool(sizeof(ath_timer), BLOCK_TIMERS, world->serials);
    wheel->cursor = (int64_t)((uint64_t)world->now >> ATH_NEAR_SHIFT);
    wheel->slots->near_end = ring_end(wheel->cursor, ATH_FAR_SHIFT);
    wheel->slots->far_end = ring_end(wheel->cursor, ATH_LATER_SHIFT);
    return true;
}

ath_bucket *ath_distant_bucket(ath_world *world, ath_time time) {
    const ath_wheel *const wheel = &world->wheel;
    if (!wheel->slots && !start_wheel(world)) {
        return NULL;
    }
    if (time < wheel->slots->near_end) {
        return ath_near_bucket(wheel->slots, time);
    }
    return time < wheel->slots->far_end ? far_bucket(wheel, time) : &wheel->slots->buckets[LATER];
}

static bool append_bucket(ath_world *world, ath_timer_array *timers, const ath_bucket *bucket) {
    const uint32_t count = ath_bucket_count(&world->wheel.pool, bucket);
    if (!count) {
        return true;
    }
    if (!ATH_RESERVE(&world->memory, timers, (size_t)timers->count + count)) {
        return false;
    }
    ath_bucket_read(&world->wheel.pool, bucket, timers->items + timers->count);
    timers->count += count;
    return true;
}

static uint32_t end_of_run(const ath_timer_array *timers, uint32_t start) {
    uint32_t end = ATH_MIN(start + 1, timers->count);
    while (end < timers->count && ath_timer_time(&timers->items[end - 1]) <= ath_timer_time(&timers->items[end])) {
        end++;
    }
    return end;
}

static void merge(const ath_timer *from, uint32_t start, uint32_t middle, uint32_t end, ath_timer *to) {
    uint32_t left = start;
    uint32_t right = middle;
    uint32_t at = start;
    while (left < middle && right < end) {
        to[at++] = ath_timer_time(&from[right]) < ath_timer_time(&from[left]) ? from[right++] : from[left++];
    }
    ath_copy(to + at, from + left, (middle - left) * sizeof *to);
    ath_copy(to + at + (middle - left), from + right, (end - right) * sizeof *to);
}

// A stable natural merge sort: timers arrive in a few long runs, most often one.
static bool sort_timers(ath_world *world, ath_timer_array *timers) {
    ath_timer_array *const spare = &world->wheel.spare;
    for (uint32_t middle = end_of_run(timers, 0); middle < timers->count;) {
        if (!ATH_RESERVE(&world->memory, spare, timers->count)) {
            return false;
        }
        const uint32_t first_end = end_of_run(timers, middle);
        merge(timers->items, 0, middle, first_end, spare->items);
        for (uint32_t start = first_end; start < timers->count;) {
            middle = end_of_run(timers, start);
            const uint32_t end = end_of_run(timers, middle);
            merge(timers->items, start, middle, end, spare->items);
            start = end;
        }
        const ath_timer_array merged = {spare->items, timers->count, spare->capacity};
        *spare = *timers;
        *timers = merged;
        middle = end_of_run(timers, first_end - 1);
    }
    return true;
}

// Appends a bucket's timers to an array with room for them, and returns whether that is then in order.
static inline bool take_bucket(ath_timer_array *timers, const ath_bucket *bucket) {
    ath_timer *to = timers->items + timers->count;
    ath_time latest = timers->count ? ath_timer_time(to - 1) : 0;
    bool is_in_order = true;
    for (const ath_block *block = bucket->first; block; block = block->next) {
        const ath_timer *timer = (const void *)block->items;
        const ath_timer *const end = block->next ? timer + BLOCK_TIMERS : (const void *)bucket->next;
        for (const char *ahead = (const char *)(block->next ? block->next : block); timer < end;
             ahead += sizeof *timer) {
            ATH_PREFETCH(ahead);
            is_in_order &= ath_timer_time(timer) >= latest;
            latest = ath_timer_time(timer);
            *to++ = *timer++;
        }
    }
    timers->count = (uint32_t)(to - timers->items);
    return is_in_order;
}

// Moves the present slot's timers in among those that are already due.
static ATH_NOINLINE bool load_slot(ath_world *world, ath_bucket *bucket) {
    ath_wheel *const wheel = &world->wheel;
    wheel->due.count -= wheel->fired;
    if (wheel->due.count) {
        memmove(wheel->due.items, wheel->due.items + wheel->fired, wheel->due.count * sizeof(ath_timer));
    }
    wheel->fired = 0;
    if (!ATH_RESERVE(&world->memory, &wheel->due, wheel->due.count + (size_t)bucket->blocks * BLOCK_TIMERS + 1)) {
        return false;
    }
    const bool is_in_order = take_bucket(&wheel->due, bucket);
    ath_bucket_clear(&wheel->pool, bucket);
    return is_in_order || sort_timers(world, &wheel->due);
}

// Files a bucket's timers again, now that a ring reaches further. They get there before any timer that is scheduled
// for the same time later on, which keeps ties in order.
static void cascade(ath_world *world, ath_bucket *bucket) {
    ath_wheel *const wheel = &world->wheel;
    wheel->spare.count = 0;
    if (!append_bucket(world, &wheel->spare, bucket)) {
        return;
    }
    ath_bucket_clear(&wheel->pool, bucket);
    for (uint32_t i = 0; i < wheel->spare.count; i++) {
        const ath_timer *const timer = &wheel->spare.items[i];
        ath_set_timer(world, ath_timer_kind_of(timer), ath_timer_time(timer), *timer);
    }
}

static ATH_NOINLINE void open_far_slot(ath_world *world) {
    const ath_wheel *const wheel = &world->wheel;
    ath_slots *const slots = wheel->slots;
    const ath_time opened = slots->near_end;
    slots->near_end = ring_end(wheel->cursor, ATH_FAR_SHIFT);
    cascade(world, far_bucket(wheel, opened));
    if (slots->far_end != ring_end(wheel->cursor, ATH_LATER_SHIFT)) {
        slots->far_end = ring_end(wheel->cursor, ATH_LATER_SHIFT);
        cascade(world, &slots->buckets[LATER]);
    }
}

// The first slot with timers from the present one on, or the 63rd ahead if there is none before.
static inline int64_t next_occupied(const ath_wheel *wheel) {
    const uint64_t *const words = wheel->slots->occupied;
    const uint64_t slot = (uint64_t)wheel->cursor;
    const uint64_t ahead = words[slot % ATH_NEAR_SLOTS / 64] >> (slot % 64) | words[(slot + 64) % ATH_NEAR_SLOTS / 64]
                                                                                  << 1U << (63 - slot % 64);
    return wheel->cursor + ath_lowest_bit(ahead | ath_bit(63));
}

// Goes towards the next slot with timers, but not past `last` or the start of the next far slot.
ATH_INLINE void turn(ath_world *world, int64_t last) {
    ath_wheel *const wheel = &world->wheel;
    const int64_t boundary = (int64_t)((uint64_t)wheel->cursor | (SLOTS_A_SECOND - 1U)) + 1;
    const int64_t next = next_occupied(wheel);
    wheel->cursor = ATH_MIN(next, ATH_MIN(last, boundary));
    if (ATH_UNLIKELY(wheel->cursor == boundary)) {
        open_far_slot(world);
    }
}

ATH_INLINE void fire_instant(ath_world *world) {
    const ath_wheel *const wheel = &world->wheel;
    const ath_timer *next = &wheel->due.items[wheel->fired];
    const ath_time now = world->now = ath_timer_time(next);
    do {
        world->registry->timers[ath_timer_kind_of(next)].fire(world, next, wheel->due.count - wheel->fired);
        next = &wheel->due.items[wheel->fired];
    } while (wheel->fired < wheel->due.count && ath_timer_time(next) == now);
    ath_because(world, 0, 0);
}

// In a small game a slot has a few timers, all of one instant. Their block can then stand in for the array of those
// due.
ATH_INLINE bool fires_in_place(ath_world *world, ath_bucket *bucket, ath_time limit) {
    ath_wheel *const wheel = &world->wheel;
    if (bucket->blocks != 1 || bucket->marks >> 16U & bucket->marks || wheel->fired < wheel->due.count) {
        return false;
    }
    ath_block *const block = bucket->first;
    ath_timer *const timers = (void *)block->items;
    if (ath_timer_time(timers) > limit) {
        return false;
    }
    ath_timer *const own = wheel->due.items;
    wheel->due.items = timers;
    wheel->due.count = (uint32_t)((ath_timer *)(void *)bucket->next - timers);
    wheel->fired = 0;
    *bucket = (ath_bucket){0};
    fire_instant(world);
    wheel->due.items = own;
    wheel->due.count = wheel->fired = 0;
    ath_release_blocks(&wheel->pool, block, block);
    return true;
}

static inline bool is_occupied(const ath_wheel *wheel) {
    const uint32_t slot = (uint32_t)((uint64_t)wheel->cursor % ATH_NEAR_SLOTS);
    return wheel->slots->occupied[slot / 64] >> (slot % 64) & 1U;
}

// Returns whether any timers have fired; if none has, and some are due, they come after `limit`.
ATH_INLINE bool fire_next(ath_world *world, ath_time limit) {
    ath_wheel *const wheel = &world->wheel;
    const uint32_t slot = (uint32_t)((uint64_t)wheel->cursor % ATH_NEAR_SLOTS);
    if (is_occupied(wheel)) {
        wheel->slots->occupied[slot / 64] &= ~ath_bit(slot);
        if (fires_in_place(world, &wheel->slots->buckets[slot], limit)) {
            return true;
        }
        if (!load_slot(world, &wheel->slots->buckets[slot])) {
            return false;
        }
    }
    const bool is_time = wheel->fired < wheel->due.count && ath_timer_time(&wheel->due.items[wheel->fired]) <= limit;
    if (is_time) {
        fire_instant(world);
    }
    return is_time;
}

// The next step will start with it.
ATH_INLINE void warm_next_slot(const ath_wheel *wheel) {
    const uintptr_t block = (uintptr_t)near_bucket(wheel, next_occupied(wheel))->first;
    for (uintptr_t line = 0; line < 3; line++) {
        ATH_PREFETCH((const void *)(block + 64 * line)); // NOLINT(performance-no-int-to-ptr)
    }
}

void ath_run_timers(ath_world *world, ath_time limit, const ath_goal *goal) {
    const ath_wheel *const wheel = &world->wheel;
    const int64_t last = (int64_t)((uint64_t)limit >> ATH_NEAR_SHIFT);
    while (wheel->slots && !world->memory.failed) {
        if (wheel->cursor < last && wheel->fired == wheel->due.count) {
            turn(world, last);
        }
        if (!fire_next(world, limit)) {
            if (wheel->cursor >= last) {
                break;
            }
        } else if (ath_is_reached(world, goal)) {
            return;
        } else if (world->now == limit && !is_occupied(wheel)) {
            break;
        }
    }
    world->now = limit;
    if (wheel->slots) {
        warm_next_slot(wheel);
    }
}

typedef struct tour {
    uint64_t subjects;
    ath_timer_visitor *visit;
    void *context;
} tour;

static void visit_live(const ath_world *world, const ath_timer *timers, size_t count, tour by) {
    for (const ath_timer *timer = timers; timer < timers + count; timer++) {
        const ath_timer_def *const kind = &world->registry->timers[ath_timer_kind_of(timer)];
        if (by.subjects & ath_bit((uint32_t)timer->subject) && (!kind->is_live || kind->is_live(world, timer))) {
            by.visit(by.context, timer);
        }
    }
}

void ath_visit_timers(const ath_world *world, uint64_t subjects, ath_timer_visitor *visit, void *context) {
    const ath_wheel *const wheel = &world->wheel;
    const tour by = {subjects, visit, context};
    if (wheel->fired < wheel->due.count) {
        visit_live(world, wheel->due.items + wheel->fired, wheel->due.count - wheel->fired, by);
    }
    for (uint32_t i = 0; wheel->slots && i <= LATER; i++) {
        const ath_bucket *const bucket =
            i < ATH_NEAR_SLOTS ? near_bucket(wheel, wheel->cursor + i) : &wheel->slots->buckets[i];
        for (const ath_block *block = bucket->first; block; block = block->next) {
            const size_t unused = block->next ? 0 : (size_t)(bucket->end - bucket->next) / sizeof(ath_timer);
            visit_live(world, (const void *)block->items, BLOCK_TIMERS - unused, by);
        }
    }
}

typedef struct listing {
    ath_memory *memory;
    ath_timer_array *timers;
} listing;

static void add_to_listing(void *context, const ath_timer *timer) {
    const listing *const list = context;
    (void)ATH_PUSH(list->memory, list->timers, *timer);
}

bool ath_list_timers(ath_world *world, ath_timer_array *timers) {
    timers->count = 0;
    ath_visit_timers(world, UINT64_MAX, add_to_listing, &(listing){&world->memory, timers});
    return !world->memory.failed && sort_timers(world, timers);
}

void ath_free_timers(ath_world *world) {
    ath_wheel *const wheel = &world->wheel;
    ath_free(&world->memory, wheel->slots, sizeof *wheel->slots);
    ATH_FREE_ARRAY(&world->memory, &wheel->due);
    ATH_FREE_ARRAY(&world->memory, &wheel->spare);
    *wheel = (ath_wheel){0};
}

bool ath_copy_timers(ath_world *to, const ath_world *from) {
    const ath_wheel *const source = &from->wheel;
    ath_wheel *const wheel = &to->wheel;
    if (!source->slots) {
        ath_free_timers(to);
        return true;
    }
    const ath_timer_array due = {source->fired ? source->due.items + source->fired : source->due.items,
                                 source->due.count - source->fired};
    if ((!wheel->slots && !start_wheel(to)) || !ATH_COPY_ARRAY(&to->memory, &wheel->due, &due)) {
        return false;
    }
    wheel->cursor = source->cursor;
    wheel->fired = 0;
    for (uint32_t first = 0; first <= LATER; first += 64) {
        uint64_t used = first < ATH_NEAR_SLOTS
                            ? wheel->slots->occupied[first / 64] | source->slots->occupied[first / 64]
                        : first < LATER ? UINT64_MAX
                                        : 1;
        for (; used; used &= used - 1) {
            const uint32_t slot = first + ath_lowest_bit(used);
            if (!ath_bucket_copy(&to->memory, &wheel->pool, &wheel->slots->buckets[slot],
                                 &source->slots->buckets[slot])) {
                return false;
            }
            wheel->slots->buckets[slot].marks = source->slots->buckets[slot].marks;
        }
    }
    memcpy(wheel->slots, source->slots, offsetof(ath_slots, buckets));
    return true;
}
