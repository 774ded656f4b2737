// The write path: changes to entities that run hooks and look after the strings and lists that values own.
// Entities must be live and values sound; the public calls check that.
#ifndef ATH_ECS_WRITE_H
#define ATH_ECS_WRITE_H

#include "ecs/store.h"

// Room on the stack for any struct.
typedef struct ath_any_value {
    uint64_t words[ATH_MAX_STRUCT_SIZE / sizeof(uint64_t)];
} ath_any_value;

// Adds or replaces a component. `value` may be NULL for a tag.
void ath_put(ath_world *world, uint32_t index, ath_id component, const void *value);
void ath_take_present(ath_world *world, uint32_t index, ath_id component);

// The same as ath_put(), and quicker, for a value that holds nothing from the world's heap: any value in content.
static inline void ath_put_shared(ath_world *world, uint32_t index, ath_id component, const void *value) {
    const ath_column *const column = &world->store.columns[component];
    if (!column->is_inert) {
        ath_put(world, index, component, value);
        return;
    }
    void *const slot =
        ath_holds(world, index, component) ? ath_value(world, index, component) : ath_attach(world, index, component);
    if (slot && value) {
        ath_copy(slot, value, column->size);
    }
}

// Removes a component, if it is there.
static inline void ath_take(ath_world *world, uint32_t index, ath_id component) {
    if (!ath_holds(world, index, component)) {
        return;
    }
    if (world->store.columns[component].is_inert) {
        ath_detach(world, index, component);
    } else {
        ath_take_present(world, index, component);
    }
}

// Puts a value, or removes the component if `value` is NULL.
static inline void ath_write(ath_world *world, uint32_t index, ath_id component, const void *value) {
    if (value) {
        ath_put(world, index, component, value);
    } else {
        ath_take(world, index, component);
    }
}

// What the part's component would be with the fields that the part gives taken from `patch`.
void ath_overlay(ath_world *world, ath_entity entity, const ath_part *part, const void *patch, ath_any_value *value);

// The same as ath_write() for many entities, when the column `is_inert` and the value is from content.
void ath_write_inert(ath_world *world, const uint32_t *indices, uint32_t count, ath_id component, const void *value);

// Its hooks run once it has all the prefab's components. `prefab` may be 0. Returns 0 on failure.
ath_entity ath_create_entity(ath_world *world, ath_id prefab);
// The same, when it is the simulation's doing: with a `spawned` event.
ath_entity ath_create_with_event(ath_world *world, ath_id prefab);
// Removes components from the last registered to the first, so a hook still sees those of earlier modules.
void ath_delete_entity(ath_world *world, uint32_t index);
// The same, when it is the simulation's doing: with a `destroyed` event.
void ath_delete_with_event(ath_world *world, uint32_t index);

// For an entity that moves between worlds. The first adds an absent component with no hooks, and takes over the
// strings and lists of `value`. The others run only hosts' hooks and indexes: as for an addition, and for a removal.
void ath_adopt(ath_world *world, uint32_t index, ath_id component, const void *value);
void ath_announce_adopted(ath_world *world, uint32_t index, ath_id component);
void ath_give_up(ath_world *world, uint32_t index, ath_id component);

// Lengthens, in place, a list of plain items in a value of `component`, and returns the new zeroed item, or NULL.
// The list is the world's own from then on.
void *ath_append_item(ath_world *world, ath_id component, ath_list *list, uint32_t item_size);

// Takes an item out of a list that the world owns, keeping the order of the rest, which may move.
void ath_remove_item(ath_world *world, ath_list *list, uint32_t nth);

// For a value that was filled in without the write path, and may hold strings and lists of its own.
void ath_note_ownership_of(ath_world *world, ath_id component, const void *value);
// Replaces the strings and lists from the world's heap in a value with copies of its own; and gives them back.
void ath_own_value(ath_world *world, const ath_shape *shape, void *value);
void ath_release_value(ath_world *world, const ath_shape *shape, void *value);

// Keeps a change until the host's callback has returned. See ath_request for the arguments.
void ath_request_change(ath_world *world, ath_entity entity, ath_id component, const void *value);
// Makes the change, unless `apply` is false, and frees what the request holds.
void ath_settle_request(ath_world *world, ath_request request, bool apply);

#endif
