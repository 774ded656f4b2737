#include "ecs/events.h"

#include "base/maths.h"
#include "ecs/history.h"
#include "ecs/write.h"

// How often changes that hooks ask for may set off further hooks, before the rest are dropped so that the step ends.
enum { DEEPEST_REQUESTS = 64 };
enum { ROOM_TO_KEEP = 1024, TICKS_BETWEEN_REVIEWS = 32 };

static const struct {
    const char *name;
    ath_kind what;
} event_kinds[ATH_EVENT_KIND_COUNT] = {
    [ATH_EVENT_DESTROYED] = {"destroyed", ATH_KIND_PREFAB},
    [ATH_EVENT_PASSAGE_CHANGED] = {"passageChanged", ATH_KIND_COUNT},
    [ATH_EVENT_MUTATED] = {"mutated", ATH_KIND_STAGE},
    [ATH_EVENT_MUTATION_REFUSED] = {"mutationRefused", ATH_KIND_STAGE},
    [ATH_EVENT_DAMAGED] = {"damaged", ATH_KIND_DAMAGE_TYPE},
    [ATH_EVENT_HEALED] = {"healed", ATH_KIND_COUNT},
    [ATH_EVENT_DRAINED] = {"drained", ATH_KIND_COMPONENT},
    [ATH_EVENT_REPLENISHED] = {"replenished", ATH_KIND_COMPONENT},
    [ATH_EVENT_DIED] = {"died", ATH_KIND_DAMAGE_TYPE},
    [ATH_EVENT_IGNITED] = {"ignited", ATH_KIND_MATERIAL},
    [ATH_EVENT_BURNT_OUT] = {"burntOut", ATH_KIND_MATERIAL},
    [ATH_EVENT_REACTED] = {"reacted", ATH_KIND_REACTION},
    [ATH_EVENT_OVERFLOWED] = {"overflowed", ATH_KIND_MATERIAL},
    [ATH_EVENT_EXPLODED] = {"exploded", ATH_KIND_MATERIAL},
    [ATH_EVENT_SOAKED] = {"soaked", ATH_KIND_MATERIAL},
    [ATH_EVENT_DRIED] = {"dried", ATH_KIND_MATERIAL},
    [ATH_EVENT_SPILLED] = {"spilled", ATH_KIND_MATERIAL},
    [ATH_EVENT_CONTENTS_CHANGED] = {"contentsChanged", ATH_KIND_MATERIAL},
    [ATH_EVENT_CAST_STARTED] = {"castStarted", ATH_KIND_COUNT},
    [ATH_EVENT_CAST_LANDED] = {"castLanded", ATH_KIND_COUNT},
    [ATH_EVENT_CAST_SUCCEEDED] = {"castSucceeded", ATH_KIND_COUNT},
    [ATH_EVENT_CAST_FAILED] = {"castFailed", ATH_KIND_COUNT},
    [ATH_EVENT_CAST_CANCELLED] = {"castCancelled", ATH_KIND_COUNT},
    [ATH_EVENT_SPAWNED] = {"spawned", ATH_KIND_PREFAB},
    [ATH_EVENT_EXTINGUISHED] = {"extinguished", ATH_KIND_MATERIAL},
    [ATH_EVENT_STATUS_APPLIED] = {"statusApplied", ATH_KIND_STATUS},
    [ATH_EVENT_STATUS_ENDED] = {"statusEnded", ATH_KIND_STATUS},
    [ATH_EVENT_STATUS_RESISTED] = {"statusResisted", ATH_KIND_STATUS},
    [ATH_EVENT_PUSHED] = {"pushed", ATH_KIND_COUNT},
    [ATH_EVENT_OPENED] = {"opened", ATH_KIND_COUNT},
    [ATH_EVENT_CLOSED] = {"closed", ATH_KIND_COUNT},
    [ATH_EVENT_LOCKED] = {"locked", ATH_KIND_COUNT},
    [ATH_EVENT_UNLOCKED] = {"unlocked", ATH_KIND_COUNT},
    [ATH_EVENT_SWITCHED] = {"switched", ATH_KIND_COUNT},
    [ATH_EVENT_TAKEN] = {"taken", ATH_KIND_COUNT},
    [ATH_EVENT_DROPPED] = {"dropped", ATH_KIND_COUNT},
    [ATH_EVENT_THROWN] = {"thrown", ATH_KIND_COUNT},
    [ATH_EVENT_HELD] = {"held", ATH_KIND_COUNT},
    [ATH_EVENT_USED] = {"used", ATH_KIND_COUNT},
    [ATH_EVENT_INSPECTED] = {"inspected", ATH_KIND_COUNT},
    [ATH_EVENT_EXAMINED] = {"examined", ATH_KIND_COUNT},
    [ATH_EVENT_LAUNCHED] = {"launched", ATH_KIND_COUNT},
    [ATH_EVENT_IMPACT] = {"impact", ATH_KIND_COUNT},
    [ATH_EVENT_CUE] = {"cue", ATH_KIND_CUE},
    [ATH_EVENT_CUE_STOPPED] = {"cueStopped", ATH_KIND_CUE},
    [ATH_EVENT_CHAIN_CUT] = {"chainCut", ATH_KIND_COUNT},
    [ATH_EVENT_STEPPED_ON] = {"steppedOn", ATH_KIND_COUNT},
    [ATH_EVENT_STEPPED] = {"stepped", ATH_KIND_COUNT},
    [ATH_EVENT_NOTICED] = {"noticed", ATH_KIND_COUNT},
    [ATH_EVENT_FELL_ASLEEP] = {"fellAsleep", ATH_KIND_COUNT},
    [ATH_EVENT_WOKE] = {"woke", ATH_KIND_COUNT},
    [ATH_EVENT_DEPARTED] = {"departed", ATH_KIND_PREFAB},
    [ATH_EVENT_ARRIVED] = {"arrived", ATH_KIND_PREFAB},
    [ATH_EVENT_RESUMED] = {"resumed", ATH_KIND_COUNT},
};

const char *ath_event_name(ath_event_kind kind) {
    return (uint32_t)kind < ATH_EVENT_KIND_COUNT ? event_kinds[kind].name : "";
}

ath_kind ath_event_what(ath_event_kind kind) {
    return (uint32_t)kind < ATH_EVENT_KIND_COUNT ? event_kinds[kind].what : ATH_KIND_COUNT;
}

ath_point ath_event_point(const ath_event *event) {
    if (!event) {
        return (ath_point){0};
    }
    return (ath_point){ath_float_of((uint32_t)event->amount), ath_float_of((uint32_t)((uint64_t)event->amount >> 32U)),
                       ath_float_of((uint32_t)(uint16_t)event->y << 16U | (uint16_t)event->x)};
}

ath_event ath_with_point(ath_event event, ath_point point) {
    event.amount = (ath_amount)((uint64_t)ath_bits_of(point.y) << 32U | ath_bits_of(point.x));
    event.x = (int16_t)(uint16_t)ath_bits_of(point.z);
    event.y = (int16_t)(uint16_t)(ath_bits_of(point.z) >> 16U);
    return event;
}

const ath_event *ath_events(const ath_world *world, uint32_t *count) {
    if (count) {
        *count = world ? world->step_events.count : 0;
    }
    return world ? world->step_events.items : NULL;
}

void ath_route_events(ath_world *world) {
    for (uint32_t kind = 0; kind < ATH_EVENT_KIND_COUNT; kind++) {
        const bool is_kept = world->history.limit || !world->is_unwanted[kind];
        world->routes[kind] = (uint8_t)((world->routes[kind] & ATH_ROUTE_LISTENERS) | (is_kept ? ATH_ROUTE_HOST : 0));
    }
}

ath_result ath_want_events(ath_world *world, ath_event_kind kind, bool wanted) {
    if (!world) {
        return ATH_ERROR_ARGUMENT;
    }
    if ((uint32_t)kind > ATH_EVENT_KIND_COUNT) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "there is no kind of event %d", (int)kind);
    }
    ath_update_history(world);
    for (uint32_t each = 0; each < ATH_EVENT_KIND_COUNT; each++) {
        if (kind == ATH_EVENT_KIND_COUNT || each == (uint32_t)kind) {
            world->is_unwanted[each] = !wanted;
        }
    }
    ath_route_events(world);
    return ATH_OK;
}

void ath_make_event_room(ath_world *world) {
    if (!ATH_RESERVE(&world->memory, &world->events, (size_t)world->events.count + 1)) {
        world->events.count--;
    }
}

// A burst, such as the building of a level, does not keep its room for ever. One that comes every few ticks does.
static ATH_NOINLINE void give_back_room(ath_world *world) {
    const uint32_t wanted = ATH_MAX(2 * world->most_events, (uint32_t)ROOM_TO_KEEP);
    ath_event_array *const arrays[] = {&world->events, &world->step_events};
    for (uint32_t i = 0; i < ATH_COUNT_OF(arrays); i++) {
        ath_event_array *const array = arrays[i];
        ath_event *const items =
            array->capacity / 4 > wanted
                ? ath_reallocate(&world->memory, array->items, array->capacity * sizeof *items, wanted * sizeof *items)
                : NULL;
        *array = items ? (ath_event_array){items, array->count, wanted} : *array;
    }
    world->most_events = 0;
    world->room_reviewed = world->ticks;
}

void ath_reuse_event_room(ath_world *world) {
    ath_event_array *const last = &world->step_events;
    if (last->count < ATH_MAX(4 * (size_t)world->events.count, ROOM_TO_KEEP) ||
        ath_def_count(world->catalog, ATH_KIND_SYSTEM) > world->registry->own_systems) {
        return;
    }
    const ath_event_array gathered = world->events;
    ath_copy(last->items, gathered.items, gathered.count * sizeof *gathered.items);
    world->events = (ath_event_array){last->items, gathered.count, last->capacity};
    *last = (ath_event_array){gathered.items, 0, gathered.capacity};
}

void ath_publish_events(ath_world *world) {
    ath_update_history(world);
    world->most_events = ATH_MAX(world->most_events, world->events.count);
    if (ATH_UNLIKELY(world->ticks - world->room_reviewed >= TICKS_BETWEEN_REVIEWS)) {
        world->step_events.count = 0;
        give_back_room(world);
    }
    ath_event *const read = world->step_events.items;
    const uint32_t capacity = world->step_events.capacity;
    world->step_events = (ath_event_array){world->events.items, world->events.count, world->events.capacity};
    world->events = (ath_event_array){read, 0, capacity};
}

static inline bool is_for(const ath_world *world, const ath_listener *listener, const ath_event *signal) {
    const ath_entity party = listener->is_for_blame ? signal->blame : signal->subject;
    if (listener->cares) {
        return listener->cares(world, signal);
    }
    return !listener->needs || (ath_is_live(world, party) && ath_holds(world, ath_index(party), listener->needs));
}

void ath_queue_signal(ath_world *world, const ath_event *signal) {
    const ath_listener *const listeners = world->registry->listeners.items;
    for (uint32_t link = world->registry->first_listeners[signal->kind]; link; link = listeners[link - 1].next) {
        if (is_for(world, &listeners[link - 1], signal)) {
            world->has_pending |=
                ATH_PUSH(&world->memory, &world->signals, ((ath_queued_signal){*signal, world->chain})) != 0;
            return;
        }
    }
}

void ath_wake_listeners(ath_world *world, ath_id component) {
    const ath_registry *const registry = world->registry;
    for (uint32_t i = 0; i < registry->listeners.count; i++) {
        const ath_listener *const listener = &registry->listeners.items[i];
        if (listener->needs == component) {
            world->routes[listener->signal] |= ATH_ROUTE_LISTENERS;
            world->heeded[listener->signal] |= ath_bit(listener->is_for_blame ? 0 : component);
        }
    }
}

static void run_listeners(ath_world *world) {
    const ath_listener *const listeners = world->registry->listeners.items;
    for (uint32_t next = 0; next < world->signals.count && !world->memory.failed; next++) {
        const ath_queued_signal queued = world->signals.items[next];
        for (uint32_t link = world->registry->first_listeners[queued.signal.kind]; link;
             link = listeners[link - 1].next) {
            if (is_for(world, &listeners[link - 1], &queued.signal)) {
                ath_because(world, queued.signal.id, queued.signal.blame);
                world->chain = queued.chain;
                listeners[link - 1].run(world, &queued.signal);
            }
        }
    }
    world->signals.count = 0;
    world->chain = 0;
}

static void run_requests(ath_world *world, bool apply) {
    const uint32_t count = world->requests.count;
    for (uint32_t i = 0; i < count; i++) {
        ath_settle_request(world, world->requests.items[i], apply && !world->memory.failed);
    }
    world->requests.count -= count;
    if (world->requests.count) {
        memmove(world->requests.items, world->requests.items + count, world->requests.count * sizeof(ath_request));
    }
    world->hooks_went_wrong |= count && !apply;
}

void ath_drain_pending(ath_world *world) {
    if (world->is_draining || world->in_callback) {
        return;
    }
    const ath_cause outer = world->cause;
    const uint32_t chain = world->chain;
    world->is_draining = true;
    for (uint32_t round = 0; world->signals.count || world->requests.count; round++) {
        run_listeners(world);
        world->cause = outer;
        run_requests(world, round < DEEPEST_REQUESTS);
    }
    world->is_draining = world->has_pending = false;
    world->chain_links.count = world->chain = chain;
}

bool ath_start_events(ath_world *world) {
    memset(world->routes, ATH_ROUTE_HOST, ATH_EVENT_KIND_COUNT);
    ath_wake_listeners(world, 0);
    return ATH_RESERVE(&world->memory, &world->events, 1) && ATH_RESERVE(&world->memory, &world->step_events, 1);
}

void ath_free_events(ath_world *world) {
    ath_free_history(world);
    ATH_FREE_ARRAY(&world->memory, &world->events);
    ATH_FREE_ARRAY(&world->memory, &world->step_events);
    ATH_FREE_ARRAY(&world->memory, &world->signals);
    ATH_FREE_ARRAY(&world->memory, &world->chain_links);
    ATH_FREE_ARRAY(&world->memory, &world->requests);
}

void ath_copy_subscriptions(ath_world *to, const ath_world *from) {
    memcpy(to->is_unwanted, from->is_unwanted, sizeof to->is_unwanted);
    ath_set_history_limit(to, from->history.limit, from->history.is_lasting);
}

bool ath_copy_events(ath_world *to, const ath_world *from) {
    to->step_events.count = 0;
    to->last_event = from->last_event;
    to->occurrences = from->occurrences;
    to->occurred_at = from->occurred_at;
    return ATH_RESERVE(&to->memory, &to->events, (size_t)from->events.count + 1) &&
           ATH_COPY_ARRAY(&to->memory, &to->events, &from->events);
}
