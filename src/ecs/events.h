// Events for the host, and signals for the modules that come after the sender.
#ifndef ATH_ECS_EVENTS_H
#define ATH_ECS_EVENTS_H

#include "ecs/world.h"

enum { ATH_ROUTE_HOST = 1U << 0U, ATH_ROUTE_LISTENERS = 1U << 1U };

void ath_queue_signal(ath_world *world, const ath_event *signal);
void ath_make_event_room(ath_world *world);

// Fills in the id, the time, and the world's current cause and blame. Returns the id.
ATH_INLINE uint64_t ath_emit(ath_world *world, ath_event event) {
    const uint64_t id = ++world->last_event;
    const uint32_t route = world->routes[event.kind];
    ath_event *const slot = &world->events.items[world->events.count];
    *slot = (ath_event){.id = id,
                        .cause = world->cause.event,
                        .time = world->now,
                        .blame = world->cause.blame,
                        .subject = event.subject,
                        .other = event.other,
                        .amount = event.amount,
                        .what = event.what,
                        .spell = event.spell,
                        .x = event.x,
                        .y = event.y,
                        .kind = event.kind,
                        .detail = event.detail};
    if (ATH_UNLIKELY(route & ATH_ROUTE_LISTENERS)) {
        ath_queue_signal(world, slot);
    }
    world->events.count += route & ATH_ROUTE_HOST;
    if (ATH_UNLIKELY(world->events.count == world->events.capacity)) {
        ath_make_event_room(world);
    }
    return id;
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
// Hands the events so far to the host.
void ath_publish_events(ath_world *world);

bool ath_start_events(ath_world *world);
void ath_free_events(ath_world *world);
bool ath_copy_events(ath_world *to, const ath_world *from);

#endif
