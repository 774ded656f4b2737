#include "ecs/clock.h"

#include "ecs/changes.h"
#include "ecs/events.h"
#include "ecs/history.h"
#include "ecs/input.h"
#include "ecs/timers.h"

static void time_system(ath_world *world, const ath_system_def *system, ath_time elapsed) {
    const ath_stopwatch *const watch = world->stopwatch;
    const ath_id id = ath_id_of(world->catalog, ATH_KIND_SYSTEM, system->name);
    const int64_t start = watch->clock(watch->user);
    system->run(world, elapsed, system->user);
    const int64_t spent = watch->clock(watch->user) - start;
    watch->spent[id < watch->count ? id : 0] += spent;
    watch->spent[0] -= spent;
}

// A system runs where nothing else is half done, so its calls take full effect at once, like those between steps.
static ATH_NOINLINE void run_system(ath_world *world, const ath_system_def *system, ath_time elapsed) {
    const uint32_t depth = world->depth;
    world->depth = 0;
    if (ATH_UNLIKELY(world->stopwatch)) {
        time_system(world, system, elapsed);
    } else {
        system->run(world, elapsed, system->user);
    }
    world->depth = depth;
    ath_because(world, 0, 0);
    ath_drain_signals(world);
}

static void schedule_system(ath_world *world, ath_id id) {
    const ath_system_def *const system = ath_def_of(world->catalog, ATH_KIND_SYSTEM, id)->code;
    if (system->schedule == ATH_EVERY_PERIOD) {
        ath_set_timer(world, ATH_TIMER_SYSTEM, world->now + system->period, (ath_timer){.what = id});
    }
}

static void fire_system(ath_world *world, const ath_timer *timer) {
    const ath_system_def *const system = ath_def_of(world->catalog, ATH_KIND_SYSTEM, timer->what)->code;
    schedule_system(world, timer->what);
    run_system(world, system, system->period);
}

static void fire_systems(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, fire_system, NULL);
}

const ath_timer_def ath_system_timer = {.fire = fire_systems, .what = ATH_KIND_SYSTEM, .restore = ath_names_something};

void ath_start_clock(ath_world *world) {
    world->next_tick = world->catalog->settings.tick;
    for (ath_id id = 1; id <= ath_def_count(world->catalog, ATH_KIND_SYSTEM); id++) {
        schedule_system(world, id);
    }
}

static bool has_timer_for(const ath_timer_array *timers, ath_id system) {
    for (uint32_t i = 0; i < timers->count; i++) {
        if (ath_timer_kind_of(&timers->items[i]) == ATH_TIMER_SYSTEM && timers->items[i].what == system) {
            return true;
        }
    }
    return false;
}

void ath_schedule_new_systems(ath_world *world) {
    ath_timer_array timers = {0};
    for (ath_id id = 1; id <= ath_def_count(world->catalog, ATH_KIND_SYSTEM); id++) {
        const ath_system_def *const system = ath_def_of(world->catalog, ATH_KIND_SYSTEM, id)->code;
        if (system->schedule == ATH_EVERY_PERIOD && (timers.count || ath_list_timers(world, &timers)) &&
            !has_timer_for(&timers, id)) {
            schedule_system(world, id);
        }
    }
    ATH_FREE_ARRAY(&world->memory, &timers);
}

static ATH_NOINLINE void run_tick(ath_world *world) {
    const ath_catalog *const catalog = world->catalog;
    ath_reuse_event_room(world);
    world->memory.is_hurried = true;
    world->ticks++;
    world->next_tick += catalog->settings.tick;
    for (uint32_t i = 0; i < catalog->tick.count && !world->memory.failed; i++) {
        const ath_phase *const phase = &catalog->tick.items[i];
        if (phase->every == 1 || world->ticks % phase->every == 0) {
            run_system(world, phase->system, catalog->settings.tick * phase->every);
        }
    }
    world->memory.is_hurried = false;
}

ATH_INLINE void end_step(ath_world *world, ath_time duration) {
    for (uint32_t i = 0; i < world->catalog->frame.count && !world->memory.failed; i++) {
        run_system(world, world->catalog->frame.items[i].system, duration);
    }
    while (world->temporaries.count) {
        ath_heap_release(&world->heap, world->temporaries.items[--world->temporaries.count]);
    }
    ath_publish_events(world);
    if (ATH_UNLIKELY(world->feed.gathering.count || world->feed.published.count || world->feed.is_reset ||
                     world->feed.was_reset)) {
        ath_publish_changes(world);
    }
}

ATH_INLINE ath_result advance(ath_world *world, ath_time duration, const ath_goal *goal) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    if (world->is_advancing || world->in_callback || world->depth) {
        return ath_fail(world, ATH_ERROR_STATE, "a world cannot advance from inside one of its own callbacks");
    }
    if (duration < 0 || duration > ATH_MAX_TIME - world->now) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "time goes forward only, and ends after a billion seconds");
    }
    const ath_time start = world->now;
    ath_time end = ath_is_reached(world, goal) ? start : start + duration;
    world->is_advancing = true;
    ath_enter(world);
    bool has_ticked = false;
    do {
        ath_run_timers(world, ATH_MIN(world->next_tick, end), goal);
        has_ticked = ATH_UNLIKELY(world->now == world->next_tick) && !world->memory.failed;
        if (has_ticked) {
            run_tick(world);
            end = ATH_UNLIKELY(world->tape) && !world->tape->tick(world) ? world->now : end;
            ath_update_history(world);
        }
        end = world->memory.failed || ath_is_reached(world, goal) ? world->now : end;
    } while (has_ticked || world->now < end);
    end_step(world, world->now - start);
    world->is_advancing = false;
    return ath_leave(world);
}

ath_result ath_advance_until(ath_world *world, ath_time duration, const ath_goal *goal) {
    return advance(world, duration, goal);
}

// Out of line, so that a step which is not recorded needs no stack frame here.
static ATH_NOINLINE ath_result record_advance(ath_world *world, ath_time duration) {
    return (ath_result)world->tape->take(world, &(ath_input){ATH_INPUT_ADVANCE, .amount = duration});
}

ath_result ath_advance(ath_world *world, ath_time duration) {
    return ATH_UNLIKELY(world && world->takes_input) ? record_advance(world, duration) : advance(world, duration, NULL);
}

ath_result ath_advance_timed(ath_world *world, ath_time duration, const ath_stopwatch *stopwatch) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    if (!stopwatch || !stopwatch->clock || !stopwatch->spent || !stopwatch->count) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a stopwatch needs a clock, and room for at least one time");
    }
    const ath_stopwatch *const outer = world->stopwatch;
    const int64_t start = stopwatch->clock(stopwatch->user);
    world->stopwatch = stopwatch;
    const ath_result result = ath_advance(world, duration);
    world->stopwatch = outer;
    stopwatch->spent[0] += stopwatch->clock(stopwatch->user) - start;
    return result;
}

ath_result ath_advance_ticks(ath_world *world, uint32_t ticks) {
    if (!world || !ticks) {
        return ath_advance(world, 0);
    }
    const ath_time tick = world->catalog->settings.tick;
    const bool too_long = ticks > ATH_MAX_TIME / tick;
    return ath_advance(world, too_long ? INT64_MAX : world->next_tick - world->now + (ticks - 1) * tick);
}

ath_time ath_now(const ath_world *world) {
    return world ? world->now : 0;
}

int64_t ath_count_ticks(const ath_world *world) {
    return world ? world->ticks : 0;
}
