// The events behind what lasts. This looks into every module that has something lasting, so it comes after them all.
#include "athanor/history.h"
#include "athanor/spell.h"
#include "ecs/history.h"
#include "matter/state.h"
#include "vitals/statuses.h"

static const void *component_of(const ath_world *world, ath_entity entity, ath_id component) {
    return ath_exists(world, entity) ? ath_lookup(world, ath_index(entity), component) : NULL;
}

uint64_t ath_cause_of_fire(const ath_world *world, ath_entity entity) {
    const ath_on_fire *const fire = component_of(world, entity, ATH_ON_FIRE);
    return fire ? fire->cause : 0;
}

uint64_t ath_cause_of_cell_fire(const ath_world *world, int32_t x, int32_t y) {
    const ath_fluid_chunk *const chunk =
        ath_is_cell_burning(world, x, y) ? ath_fluid_at(world, (ath_cell){x, y}) : NULL;
    const bool is_lit = chunk && chunk->flames && ath_cell_bit(chunk->flames->lit, x, y);
    return is_lit ? chunk->flames->causes[ath_cell_in_chunk(x, y)].event : 0;
}

uint64_t ath_cause_of_status(const ath_world *world, ath_entity entity, ath_id status) {
    uint32_t count = 0;
    const ath_active_status *const all =
        ath_exists(world, entity) ? ath_instances_of(world, ath_index(entity), &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].status == status) {
            return all[i].cause;
        }
    }
    return 0;
}

static uint64_t key_of(ath_entity subject, ath_event_kind kind) {
    return subject << 1U | (kind == ATH_EVENT_DIED);
}

static void index_deaths(ath_world *world, const ath_event_array *events) {
    ath_history *const history = &world->history;
    uint32_t nth = events->count;
    while (nth && events->items[nth - 1].id > history->last_indexed) {
        nth--;
    }
    for (; nth < events->count; nth++) {
        const ath_event *const event = &events->items[nth];
        if (event->kind == ATH_EVENT_DIED || event->kind == ATH_EVENT_DESTROYED) {
            ath_pair(&world->memory, &history->deaths, key_of(event->subject, event->kind), event->id);
        }
        history->last_indexed = event->id;
    }
}

static uint64_t latest(const ath_world *world, ath_event_kind kind, ath_entity subject) {
    const ath_event *const event = ath_recall(world, ath_paired_with(&world->history.deaths, key_of(subject, kind)));
    return event && event->subject == subject ? event->id : 0;
}

// The index catches up only when it is asked, and starts afresh once half of it must have been forgotten.
uint64_t ath_cause_of_death(ath_world *world, ath_entity entity) {
    if (!ath_is_usable(world) || !world->history.limit || ath_is_alive(world, entity)) {
        return 0;
    }
    if (world->history.deaths.count / 2 > world->history.events.count + world->events.count) {
        ath_forget_deaths(world);
    }
    index_deaths(world, &world->history.events);
    index_deaths(world, &world->events);
    const uint64_t died = latest(world, ATH_EVENT_DIED, entity);
    return died ? died : latest(world, ATH_EVENT_DESTROYED, entity);
}

static bool is_casting_from(const ath_world *world, const ath_event *event) {
    const ath_casting *const casting = component_of(world, event->subject, ATH_CASTING);
    return casting && casting->cause == event->id;
}

// Asking of each event, and not of each entity, makes the cost follow the size of the history and not of the world.
static bool is_lasting(const ath_world *world, const ath_event *event) {
    switch (event->kind) {
    case ATH_EVENT_IGNITED:
        return event->id == (event->subject ? ath_cause_of_fire(world, event->subject)
                                            : ath_cause_of_cell_fire(world, event->x, event->y));
    case ATH_EVENT_STATUS_APPLIED:
        return ath_instance_from(world, component_of(world, event->subject, ATH_ACTIVE_STATUSES), event->id);
    case ATH_EVENT_CAST_STARTED: return is_casting_from(world, event);
    case ATH_EVENT_DIED: return ath_has(world, event->subject, ATH_DEAD);
    case ATH_EVENT_LAUNCHED:
    case ATH_EVENT_RESUMED: return ath_exists(world, event->subject);
    default: return false;
    }
}

ath_result ath_keep_history(ath_world *world, uint32_t limit) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    if (limit && (limit < ATH_MIN_HISTORY || limit > ATH_MAX_HISTORY)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a history holds from 16 to 16777216 events, or 0 for none");
    }
    ath_set_history_limit(world, limit, is_lasting);
    return world->memory.failed ? ath_trouble(world) : ATH_OK;
}
