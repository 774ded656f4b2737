// A party is copied whole into the other world before anything is taken from its own, so a failure loses nothing.
#include "athanor/transfer.h"

#include "athanor/things.h"
#include "ecs/checks.h"
#include "ecs/events.h"
#include "ecs/input.h"
#include "ecs/timers.h"
#include "ecs/write.h"
#include "world/translation.h"

typedef struct traveller {
    ath_entity before, after;
    const ath_position *place; // the one asked for, if any
} traveller;

typedef struct journey {
    ath_world *from, *to;
    ath_translation translation;
    ATH_ARRAY(traveller) party;
} journey;

static ath_entity counterpart(const journey *trip, ath_entity entity) {
    return ath_paired_with(&trip->translation.entities, entity);
}

static bool enlist(journey *trip, ath_entity entity, const ath_position *place) {
    if (counterpart(trip, entity)) {
        return true;
    }
    const uint32_t lane = trip->from->store.page_states[ath_index(entity) / ATH_PAGE].lane;
    const traveller one = {entity, ath_claim_slot(trip->to, lane), place};
    ath_pair(&trip->to->memory, &trip->translation.entities, one.before, one.after);
    return one.after && ATH_PUSH(&trip->to->memory, &trip->party, one) && !trip->to->memory.failed;
}

// Gives each, and all that they carry, an empty entity in the other world.
static bool enlist_all(journey *trip, const ath_entity *entities, uint32_t count, const ath_position *places) {
    bool has_room = true;
    for (uint32_t i = 0; has_room && i < count; i++) {
        has_room = enlist(trip, entities[i], places ? &places[i] : NULL);
    }
    for (uint32_t i = 0; has_room && i < trip->party.count; i++) {
        const ath_carrying *const carrying = ath_get(trip->from, trip->party.items[i].before, ATH_CARRYING);
        const ath_list list = carrying ? carrying->items : 0;
        for (uint32_t nth = 0; has_room && nth < ath_list_count(trip->from, list); nth++) {
            has_room = enlist(trip, ((const ath_entity *)ath_list_items(trip->from, list))[nth], NULL);
        }
    }
    for (uint32_t i = 0; !has_room && i < trip->party.count; i++) {
        ath_vacate_slot(trip->to, ath_index(trip->party.items[i].after));
    }
    return has_room;
}

static bool is_carried_along(const journey *trip, ath_entity entity) {
    const ath_entity *const holder = ath_get(trip->from, entity, ATH_CARRIED);
    return holder && counterpart(trip, *holder);
}

// Whether the component belongs to the entity itself, and not to its place in the world.
static bool travels(const journey *trip, ath_entity entity, ath_id component) {
    return component != ATH_POSITION && !trip->from->store.columns[component].component->def->stays_behind &&
           (component != ATH_CARRIED || is_carried_along(trip, entity));
}

static ath_event event_for(ath_world *world, ath_event_kind kind, ath_entity entity, ath_entity subject) {
    const ath_id *const prefab = ath_get(world, entity, ATH_PREFAB);
    return (ath_event){.kind = (uint16_t)kind, .subject = subject, .what = prefab ? *prefab : 0};
}

static void copy_components(journey *trip, traveller one) {
    ath_world *const to = trip->to;
    trip->translation.owner = one.after;
    const ath_cause outer =
        ath_because(to, ath_emit(to, event_for(trip->from, ATH_EVENT_ARRIVED, one.before, one.after)), 0);
    for (ath_id id = 1; id < to->store.column_count; id++) {
        const void *const original = ath_get(trip->from, one.before, id);
        if (original && travels(trip, one.before, id)) {
            ath_any_value value;
            ath_copy(&value, original, to->store.columns[id].size);
            ath_translate_value(&trip->translation, to->store.columns[id].component->def->shape, &value);
            ath_adopt(to, ath_index(one.after), id, &value);
        }
    }
    for (uint32_t i = 0; i < to->registry->module_count && !to->memory.failed; i++) {
        if (to->registry->modules[i]->arrive) {
            to->registry->modules[i]->arrive(to, ath_index(one.after), trip->from);
        }
    }
    to->cause = outer;
}

static void copy_timer(void *context, const ath_timer *timer) {
    journey *const trip = context;
    trip->translation.owner = counterpart(trip, timer->subject);
    if (trip->translation.owner && !trip->to->registry->timers[ath_timer_kind_of(timer)].stays_behind) {
        ath_translate_timer(&trip->translation, timer);
    }
}

static void copy_timers(journey *trip) {
    uint64_t subjects = 0;
    for (uint32_t i = 0; i < trip->party.count; i++) {
        subjects |= ath_bit(ath_index(trip->party.items[i].before));
    }
    ath_visit_timers(trip->from, subjects, copy_timer, trip);
}

static void settle_in(const journey *trip, traveller one) {
    const ath_position *const place = one.place ? one.place : ath_locate(trip->from, one.before);
    const uint32_t index = ath_index(one.after);
    if (place && !is_carried_along(trip, one.before)) {
        ath_put(trip->to, index, ATH_POSITION, place);
    }
    for (ath_id id = 1; id < trip->to->store.column_count && !trip->to->memory.failed; id++) {
        if (ath_has(trip->from, one.before, id) && ath_has(trip->to, one.after, id) && travels(trip, one.before, id)) {
            ath_announce_adopted(trip->to, index, id);
        }
    }
}

static ath_result arrive(journey *trip, const ath_entity *entities, uint32_t count, const ath_position *places) {
    ath_world *const to = trip->to;
    ath_enter(to);
    const bool has_room = enlist_all(trip, entities, count, places);
    for (uint32_t i = 0; has_room && i < trip->party.count && !to->memory.failed; i++) {
        copy_components(trip, trip->party.items[i]);
    }
    if (has_room && !to->memory.failed) {
        copy_timers(trip);
    }
    for (uint32_t i = 0; has_room && i < trip->party.count && !to->memory.failed; i++) {
        settle_in(trip, trip->party.items[i]);
    }
    if (ath_leave(to) == ATH_ERROR_MEMORY) {
        return ath_fail(trip->from, ATH_ERROR_MEMORY, "the other world has run out of memory");
    }
    return has_room ? ATH_OK : ath_fail(trip->from, ATH_ERROR_LIMIT, "the other world has no room for more entities");
}

// What ties it to this world ends as at a destruction. The rest just goes: nothing is dropped or spilt.
static void depart(const journey *trip, ath_entity entity) {
    ath_world *const from = trip->from;
    const uint32_t index = ath_index(entity);
    const ath_cause outer = ath_because(from, ath_emit(from, event_for(from, ATH_EVENT_DEPARTED, entity, entity)), 0);
    for (ath_id id = from->store.column_count; --id;) {
        if (!travels(trip, entity, id)) {
            ath_take(from, index, id);
        }
    }
    for (ath_id id = from->store.column_count; --id;) {
        if (ath_holds(from, index, id) && travels(trip, entity, id)) {
            ath_give_up(from, index, id);
        }
    }
    ath_delete_entity(from, index);
    from->cause = outer;
}

static ath_result check_traveller(ath_world *from, ath_entity entity, const ath_position *place) {
    const ath_result result = ath_check_outside_hooks(from, entity);
    if (result != ATH_OK) {
        return result;
    }
    if (ath_has(from, entity, ATH_PROJECTILE)) {
        return ath_fail(from, ATH_ERROR_ARGUMENT, "a projectile cannot move to another world");
    }
    const ath_shape *const shape = from->store.columns[ATH_POSITION].component->def->shape;
    return place ? ath_check_value(from, "position", shape, place) : ATH_OK;
}

static ath_result check_worlds(ath_world *from, const ath_world *to) {
    if (!ath_is_usable(from)) {
        return ath_unusable(from);
    }
    if (!to || to == from || to->content != from->content) {
        return ath_fail(from, ATH_ERROR_ARGUMENT, "the destination must be another world made from the same content");
    }
    if (!ath_is_usable(to)) {
        return ath_fail(from, ATH_ERROR_MEMORY, "the other world has run out of memory");
    }
    if (from->depth || from->in_callback || to->depth || to->in_callback) {
        return ath_fail(from, ATH_ERROR_STATE, "entities cannot move between worlds from inside a hook or an effect");
    }
    return ATH_OK;
}

ath_result ath_transfer_many(ath_world *from, const ath_entity *entities, uint32_t count, ath_world *to,
                             const ath_position *places, ath_entity *arrivals) {
    ath_result result = check_worlds(from, to);
    if (result == ATH_OK && count && !entities) {
        return ath_fail(from, ATH_ERROR_ARGUMENT, "the array of entities is NULL");
    }
    for (uint32_t i = 0; i < count && result == ATH_OK; i++) {
        result = check_traveller(from, entities[i], places ? &places[i] : NULL);
    }
    if (result != ATH_OK) {
        return result;
    }
    ath_announce_leap(from, from->content);
    ath_announce_leap(to, to->content);
    journey trip = {from, to, {from, to}};
    ath_enter(from);
    // The other world's hooks must not change what is being copied.
    const bool outer = ath_begin_callback(from);
    result = arrive(&trip, entities, count, places);
    ath_end_callback(from, outer);
    for (uint32_t i = 0; result == ATH_OK && i < trip.party.count; i++) {
        depart(&trip, trip.party.items[i].before);
    }
    for (uint32_t i = 0; result == ATH_OK && arrivals && i < count; i++) {
        arrivals[i] = counterpart(&trip, entities[i]);
    }
    ATH_FREE_ARRAY(&to->memory, &trip.party);
    ath_free_translation(&trip.translation);
    // Once they have arrived the move has succeeded. If the old world has failed since, its next call says so.
    (void)ath_leave(from);
    return result;
}

ath_entity ath_transfer(ath_world *from, ath_entity entity, ath_world *to, const ath_position *place) {
    ath_entity arrival = 0;
    ath_transfer_many(from, &entity, 1, to, place, &arrival);
    return arrival;
}
