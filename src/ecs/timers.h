// A hierarchical timer wheel. Timers fire at their exact microsecond, ties in the order scheduled.
// None is ever taken out: a cancelled one finds that its serial no longer matches.
#ifndef ATH_ECS_TIMERS_H
#define ATH_ECS_TIMERS_H

#include "ecs/world.h"

enum {
    ATH_NEAR_SHIFT = 10,  // a near slot is about a millisecond,
    ATH_FAR_SHIFT = 20,   // and a far one about a second;
    ATH_LATER_SHIFT = 26, // what is later still is looked over about once a minute
    // Each ring spans four slots of the next, so at least three are always open, and the common delays of a few
    // seconds go straight to the slot that they fire from.
    ATH_RING_SPAN = 4,
    ATH_NEAR_SLOTS = ATH_RING_SPAN << (ATH_FAR_SHIFT - ATH_NEAR_SHIFT),
    ATH_LOOK_AHEAD = 8, // timers
    ATH_FAR_SLOTS = ATH_RING_SPAN << (ATH_LATER_SHIFT - ATH_FAR_SHIFT),
};

// A time has 56 bits beside a timer's kind.
#define ATH_LAST_TIMER ((INT64_C(1) << 55U) - 1)

typedef struct ath_slots {
    ath_time near_end, far_end;
    uint64_t occupied[ATH_NEAR_SLOTS / 64];
    ath_bucket buckets[ATH_NEAR_SLOTS + ATH_FAR_SLOTS + 1];
} ath_slots;

static inline ath_time ath_timer_time(const ath_timer *timer) {
    return (ath_time)(timer->time_and_kind >> 8U);
}

static inline ath_timer_kind ath_timer_kind_of(const ath_timer *timer) {
    return (ath_timer_kind)(timer->time_and_kind & 0xFFU);
}

// A slot's marks have each low bit that is set in the time of some timer there, and above those each that is clear.
ATH_INLINE ath_bucket *ath_near_bucket(ath_slots *slots, ath_time time) {
    const uint32_t slot = (uint32_t)((uint64_t)time >> ATH_NEAR_SHIFT) % ATH_NEAR_SLOTS;
    slots->occupied[slot / 64] |= ath_bit(slot);
    slots->buckets[slot].marks |= (uint16_t)time | ~(uint32_t)time << 16U;
    return &slots->buckets[slot];
}

// The bucket for any time, or NULL when memory runs out.
ath_bucket *ath_distant_bucket(ath_world *world, ath_time time);

ATH_INLINE ath_bucket *ath_bucket_for(ath_world *world, ath_time time) {
    ath_slots *const slots = world->wheel.slots;
    if (ATH_UNLIKELY(!slots || time >= slots->near_end)) {
        return ath_distant_bucket(world, time);
    }
    return ath_near_bucket(slots, time);
}

// `time` must not be in the past. It fires with its `cause` and `blame` as the world's.
ATH_INLINE void ath_set_timer(ath_world *world, ath_timer_kind kind, ath_time time, ath_timer timer) {
    ath_bucket *const bucket = ath_bucket_for(world, time);
    ath_timer *const slot = bucket ? ath_bucket_append(&world->memory, &world->wheel.pool, bucket, sizeof timer) : NULL;
    if (slot) {
        *slot = (ath_timer){.time_and_kind = (uint64_t)time << 8U | kind,
                            .subject = timer.subject,
                            .blame = timer.blame,
                            .cause = timer.cause,
                            .serial = timer.serial,
                            .what = timer.what,
                            .count = timer.count,
                            .power = timer.power};
    }
}

// Whether there are so many entities that fetching ahead is worth its instructions.
static inline bool ath_outgrows_cache(const ath_world *world) {
    return world->store.page_count > 32;
}

typedef void ath_timer_fn(ath_world *world, const ath_timer *timer);

// The body of a kind's `fire`. Both functions are inlined into it; `warm`, which
// may be NULL, starts fetching from memory what a timer further on will need.
ATH_INLINE void ath_fire_each(ath_world *world, const ath_timer *timers, uint32_t count, ath_timer_fn *fire,
                              ath_timer_fn *warm) {
    const uint64_t run = timers->time_and_kind;
    uint32_t fired = 0;
    uint32_t warmed = ath_outgrows_cache(world) ? 1 : count;
    do {
        for (; warm && warmed < count && warmed <= fired + ATH_LOOK_AHEAD && timers[warmed].time_and_kind == run;
             warmed++) {
            warm(world, &timers[warmed]);
        }
        world->wheel.fired++;
        ath_because(world, timers[fired].cause, timers[fired].blame);
        fire(world, &timers[fired]);
        ath_drain_signals(world);
    } while (++fired < count && timers[fired].time_and_kind == run);
}

// A `restore` for kinds that only need their `what`.
static inline bool ath_names_something(ath_world *world, const ath_timer *timer) {
    (void)world;
    return timer->what;
}

// Something to stop the clock for.
typedef struct ath_goal {
    bool (*is_reached)(const ath_world *world, ath_entity entity);
    ath_entity entity;
} ath_goal;

static inline bool ath_is_reached(const ath_world *world, const ath_goal *goal) {
    return ATH_UNLIKELY(goal) && goal->is_reached(world, goal->entity);
}

// Fires everything due up to and including `limit`, and leaves the clock there, or at the first instant after which
// `goal` is reached. That may be NULL.
void ath_run_timers(ath_world *world, ath_time limit, const ath_goal *goal);
typedef void ath_timer_visitor(void *context, const ath_timer *timer);
// Shows each timer that is still live. Those of one instant come in the order that they will fire.
// `subjects` spares the look at most others when only a few matter: it has the ath_bit() of each one's index.
void ath_visit_timers(const ath_world *world, uint64_t subjects, ath_timer_visitor *visit, void *context);
// Replaces `timers` with those that are still live, in the order that they will fire.
bool ath_list_timers(ath_world *world, ath_timer_array *timers);

void ath_free_timers(ath_world *world);
bool ath_copy_timers(ath_world *to, const ath_world *from);

#endif
