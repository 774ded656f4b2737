// Events for the host, and signals for the modules that come after the sender.
#ifndef ATH_ECS_EVENTS_H
#define ATH_ECS_EVENTS_H

#include "ecs/world.h"

enum { ATH_ROUTE_HOST = 1U << 0U, ATH_ROUTE_LISTENERS = 1U << 1U };

// The event with a point packed into it, for ath_event_point().
ath_event ath_with_point(ath_event event, ath_point point);
void ath_queue_signal(ath_world *world, const ath_event *signal);
void ath_make_event_room(ath_world *world);

// Field by field, so that the compiler builds the event where it is to stay.
ATH_INLINE void ath_stamp_event(ath_event *slot, ath_event event, uint64_t id, ath_time time, ath_cause cause) {
    *slot = (ath_event){.id = id,
                        .cause = cause.event,
                        .time = time,
                        .blame = cause.blame,
                        .subject = event.subject,
                        .other = event.other,
                        .amount = event.amount,
                        .what = event.what,
                        .spell = event.spell,
                        .x = event.x,
                        .y = event.y,
                        .kind = event.kind,
                        .detail = event.detail};
}

// Fills in the id, the time, and the world's current cause and blame. Returns the id.
ATH_INLINE uint64_t ath_emit(ath_world *world, ath_event event) {
    const uint64_t id = ++world->last_event;
    const uint32_t route = world->routes[event.kind];
    ath_event *const slot = &world->events.items[world->events.count];
    ath_stamp_event(slot, event, id, world->now, world->cause);
    if (ATH_UNLIKELY(route & ATH_ROUTE_LISTENERS)) {
        ath_queue_signal(world, slot);
    }
    world->events.count += route & ATH_ROUTE_HOST;
    if (ATH_UNLIKELY(world->events.count == world->events.capacity)) {
        ath_make_event_room(world);
    }
    return id;
}

// Many events of one kind, with nothing else emitted between them.
typedef struct ath_burst {
    ath_event *next; // NULL when memory has run out
    uint64_t last_id;
    ath_time time;
    ath_cause cause;
} ath_burst;

ATH_INLINE ath_burst ath_begin_burst(ath_world *world, uint32_t most) {
    const bool has_room = ATH_RESERVE(&world->memory, &world->events, (size_t)world->events.count + most + 1);
    return (ath_burst){has_room ? world->events.items + world->events.count : NULL, world->last_event, world->now,
                       world->cause};
}

ATH_INLINE void ath_add_to_burst(ath_burst *burst, ath_event event) {
    ath_stamp_event(burst->next++, event, ++burst->last_id, burst->time, burst->cause);
}

ATH_INLINE void ath_end_burst(ath_world *world, const ath_burst *burst, ath_event_kind kind) {
    const uint32_t count = (uint32_t)(burst->last_id - world->last_event);
    for (uint32_t i = 0; world->routes[kind] & ATH_ROUTE_LISTENERS && i < count; i++) {
        ath_queue_signal(world, &world->events.items[world->events.count + i]);
    }
    world->events.count += world->routes[kind] & ATH_ROUTE_HOST ? count : 0;
    world->last_event += count;
}

// Sends an ath_signal_kind. Its listeners run with the present cause.
ATH_INLINE void ath_signal(ath_world *world, ath_event signal) {
    if (world->routes[signal.kind] & ATH_ROUTE_LISTENERS) {
        ath_event stamped = signal;
        stamped.id = world->cause.event;
        stamped.blame = world->cause.blame;
        ath_queue_signal(world, &stamped);
    }
}

// Turns on the listeners that need this component, now that it is in use.
void ath_wake_listeners(ath_world *world, ath_id component);
// When one busy step follows another, writes its events over the last's, which are still in the cache. A host's system
// may want to read those, so where there is one they stay.
void ath_reuse_event_room(ath_world *world);
// Hands the events so far to the host.
void ath_publish_events(ath_world *world);

bool ath_start_events(ath_world *world);
void ath_free_events(ath_world *world);
// Sends to the host's array the kinds that the host or the history wants.
void ath_route_events(ath_world *world);
// Which kinds the host wants, and how much history.
void ath_copy_subscriptions(ath_world *to, const ath_world *from);
bool ath_copy_events(ath_world *to, const ath_world *from);

#endif
