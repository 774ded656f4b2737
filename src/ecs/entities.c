// The public calls on entities and components: they check, then go through the write path.
#include "ecs/checks.h"
#include "ecs/fields.h"
#include "ecs/input.h"
#include "ecs/write.h"

static bool is_component(const ath_world *world, ath_id component) {
    return component - 1 < world->store.column_count - 1;
}

ath_entity ath_spawn(ath_world *world, ath_id prefab) {
    ATH_RECORD(ath_entity, world, ATH_INPUT_SPAWN, .id = prefab)
    if (!ath_is_usable(world) || prefab > ath_def_count(world->catalog, ATH_KIND_PREFAB)) {
        ath_refuse_id(world, ATH_KIND_PREFAB, prefab);
        return 0;
    }
    ath_enter(world);
    const ath_entity entity = ath_create_entity(world, prefab);
    return ath_leave(world) == ATH_ERROR_MEMORY ? 0 : entity;
}

ath_entity ath_spawn_named(ath_world *world, const char *prefab) {
    const ath_id id = world && prefab ? ath_id_of(world->catalog, ATH_KIND_PREFAB, prefab) : 0;
    if (world && !id) {
        ath_refuse_name(world, ATH_KIND_PREFAB, prefab);
    }
    return id ? ath_spawn(world, id) : 0;
}

ath_result ath_destroy(ath_world *world, ath_entity entity) {
    ATH_RECORD(ath_result, world, ATH_INPUT_DESTROY, .entity = entity)
    const ath_result result = ath_check_entity(world, entity);
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    if (ATH_UNLIKELY(world->in_callback)) {
        ath_request_change(world, entity, 0, NULL);
    } else {
        ath_delete_entity(world, ath_index(entity));
    }
    return ath_leave(world);
}

bool ath_exists(const ath_world *world, ath_entity entity) {
    return world && ath_is_live(world, entity);
}

bool ath_has(const ath_world *world, ath_entity entity, ath_id component) {
    return world && is_component(world, component) && ath_is_live(world, entity) &&
           ath_holds(world, ath_index(entity), component);
}

static ATH_NOINLINE const void *refreshed(const ath_world *world, ath_id component, void *value) {
    world->store.columns[component].refresh(world, value);
    return value;
}

const void *ath_get(ath_world *world, ath_entity entity, ath_id component) {
    if (!world || !is_component(world, component) || !ath_is_live(world, entity) ||
        !ath_holds(world, ath_index(entity), component)) {
        return NULL;
    }
    void *const value = ath_value(world, ath_index(entity), component);
    return world->store.columns[component].refresh ? refreshed(world, component, value) : value;
}

uint32_t ath_count(const ath_world *world, ath_id component) {
    return world && component < world->store.column_count ? world->store.columns[component].count : 0;
}

static inline ath_result check_writable(ath_world *world, ath_entity entity, ath_id component) {
    const ath_result result = ath_check_entity(world, entity);
    if (result != ATH_OK) {
        return result;
    }
    if (!is_component(world, component)) {
        return ath_refuse_id(world, ATH_KIND_COMPONENT, component);
    }
    const ath_component_def *const def = world->store.columns[component].component->def;
    return def->read_only ? ath_fail(world, ATH_ERROR_ARGUMENT, "only the simulation writes '%s'", def->name) : ATH_OK;
}

static inline ath_result check_fit(ath_world *world, ath_id component, const void *value) {
    const ath_component *const about = world->store.columns[component].component;
    return ath_is_within_bounds(about, value) ? ATH_OK
                                              : ath_check_value(world, about->def->name, about->def->shape, value);
}

static inline ath_result check_set(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    const ath_result result = check_writable(world, entity, component);
    return result == ATH_OK ? check_fit(world, component, value) : result;
}

ath_result ath_validate(ath_world *world, ath_id component, const void *value) {
    const ath_result result = ath_check_id(world, ATH_KIND_COMPONENT, component);
    if (result != ATH_OK || !value) {
        return result;
    }
    const ath_component_def *const def = world->store.columns[component].component->def;
    return ath_check_value(world, def->name, def->shape, value);
}

// A NULL value removes the component.
static inline void write_or_request(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    if (ATH_UNLIKELY(world->in_callback)) {
        ath_request_change(world, entity, component, value);
    } else {
        ath_write(world, ath_index(entity), component, value);
    }
}

// Whether something could refuse, delay or record a host's write. If not, one to a quiet column is bytes and a bit.
ATH_INLINE bool needs_care(const ath_world *world, ath_entity entity, ath_id component) {
    return !world || world->in_callback || world->takes_input || world->memory.failed ||
           component >= world->store.column_count || !ath_is_live(world, entity);
}

static ATH_NOINLINE ath_result set_in_full(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    ath_result result = check_writable(world, entity, component);
    if (result == ATH_OK) {
        value = value ? value : ath_data_of(world->catalog, ATH_KIND_COMPONENT, component);
        result = check_fit(world, component, value);
    }
    if (result != ATH_OK) {
        return result;
    }
    ATH_RECORD(ath_result, world, ATH_INPUT_SET, .id = component, .entity = entity, .values = value)
    ath_enter(world);
    write_or_request(world, entity, component, value);
    return ath_leave(world);
}

// Makes the component present, and returns its value to fill in. The entity's page must be open.
ATH_INLINE char *occupy(ath_column *column, uint32_t index, size_t size) {
    ath_page *const page = &column->pages[index / ATH_PAGE];
    const uint64_t before = page->present;
    page->present |= ath_bit(index);
    column->count += before < page->present;
    return page->values + index % ATH_PAGE * size;
}

static ATH_NOINLINE ath_result set_by_bounds(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    ath_column *const column = &world->store.columns[component];
    if (!column->is_quiet || !ath_is_within_bounds(column->component, value)) {
        return set_in_full(world, entity, component, value);
    }
    char *const slot = occupy(column, ath_index(entity), column->size);
    if (slot != value) {
        ath_copy(slot, value, column->size);
    }
    return ATH_OK;
}

// With a constant size, all of this fits in a few registers.
ATH_INLINE ath_result set_by_sieve(ath_world *world, ath_entity entity, ath_id component, const void *value,
                                   size_t size) {
    ath_column *const column = &world->store.columns[component];
    uint64_t words[2] = {0};
    memcpy(words, value, size);
    if (ATH_UNLIKELY(!ath_passes_sieve(&column->component->sieve, 0, words[0])) ||
        ATH_UNLIKELY(size > 8 && !ath_passes_sieve(&column->component->sieve, 1, words[1]))) {
        return set_by_bounds(world, entity, component, value);
    }
    memcpy(occupy(column, ath_index(entity), size), words, size);
    return ATH_OK;
}

static ATH_NOINLINE ath_result set_by_size(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    switch (world->store.columns[component].sieved_size) {
    case 4: return set_by_sieve(world, entity, component, value, 4);
    case 12: return set_by_sieve(world, entity, component, value, 12);
    case 16: return set_by_sieve(world, entity, component, value, 16);
    default: return set_by_bounds(world, entity, component, value);
    }
}

ath_result ath_set(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    if (ATH_UNLIKELY(needs_care(world, entity, component) || !value ||
                     !ath_page_of(world, ath_index(entity), component)->present)) {
        return set_in_full(world, entity, component, value);
    }
    if (ATH_UNLIKELY(world->store.columns[component].sieved_size != 8)) {
        return set_by_size(world, entity, component, value);
    }
    return set_by_sieve(world, entity, component, value, 8);
}

ath_result ath_set_many(ath_world *world, const ath_entity *entities, uint32_t count, ath_id component,
                        const void *values) {
    ath_result result = ath_check_id(world, ATH_KIND_COMPONENT, component);
    if (result != ATH_OK) {
        return result;
    }
    if (count && !entities) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "the array of entities is NULL");
    }
    const size_t stride = values ? world->store.columns[component].size : 0;
    const char *const first = values ? values : ath_data_of(world->catalog, ATH_KIND_COMPONENT, component);
    for (uint32_t i = 0; i < count && result == ATH_OK; i++) {
        result = check_set(world, entities[i], component, first + i * stride);
    }
    if (result != ATH_OK) {
        return result;
    }
    ATH_RECORD(ath_result, world, ATH_INPUT_SET_MANY, .id = component, .amount = count, .entities = entities,
               .values = values)
    ath_enter(world);
    for (uint32_t i = 0; i < count; i++) {
        if (ath_is_live(world, entities[i])) {
            write_or_request(world, entities[i], component, first + i * stride);
        }
    }
    return ath_leave(world);
}

static ATH_NOINLINE ath_result remove_in_full(ath_world *world, ath_entity entity, ath_id component) {
    ATH_RECORD(ath_result, world, ATH_INPUT_REMOVE, .id = component, .entity = entity)
    const ath_result result = check_writable(world, entity, component);
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    write_or_request(world, entity, component, NULL);
    return ath_leave(world);
}

ath_result ath_remove(ath_world *world, ath_entity entity, ath_id component) {
    if (ATH_UNLIKELY(needs_care(world, entity, component) || !world->store.columns[component].is_quiet)) {
        return remove_in_full(world, entity, component);
    }
    if (ath_holds(world, ath_index(entity), component)) {
        ath_detach(world, ath_index(entity), component);
    }
    return ATH_OK;
}

void ath_overlay(ath_world *world, ath_entity entity, const ath_part *part, const void *patch, ath_any_value *value) {
    const ath_shape *const shape = world->store.columns[part->kind].component->def->shape;
    const void *const present = ath_get(world, entity, part->kind);
    ath_copy(value, present ? present : patch, shape->size);
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (part->given & ath_bit(i)) {
            ath_copy((char *)value + field->offset, (const char *)patch + field->offset, ath_member_size(field));
        }
    }
}

static ath_result check_patch(ath_world *world, ath_entity entity, const ath_part *part) {
    const ath_result result = check_writable(world, entity, part->kind);
    if (result != ATH_OK || !part->value) {
        return result;
    }
    const ath_heap *const heap = &world->catalog->heap;
    if (!ath_heap_holds(heap, part->value) ||
        ath_heap_at(heap, part->value)->item_size < world->store.columns[part->kind].size) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "that is not a list of components from this content");
    }
    ath_any_value value;
    ath_overlay(world, entity, part, ath_heap_items(heap, part->value), &value);
    return check_set(world, entity, part->kind, &value);
}

ath_result ath_patch(ath_world *world, ath_entity entity, ath_list parts) {
    ath_result result = ath_check_entity(world, entity);
    if (result != ATH_OK || !parts) {
        return result;
    }
    const ath_heap *const heap = &world->catalog->heap;
    if (!ath_heap_holds(heap, parts) || ath_heap_at(heap, parts)->item_size != sizeof(ath_part)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "that is not a list of components from this content");
    }
    const ath_part *const items = ath_heap_items(heap, parts);
    for (uint32_t i = 0; i < ath_heap_count(heap, parts) && result == ATH_OK; i++) {
        result = check_patch(world, entity, &items[i]);
    }
    if (result != ATH_OK) {
        return result;
    }
    ATH_RECORD(ath_result, world, ATH_INPUT_PATCH, .entity = entity, .amount = parts)
    ath_enter(world);
    for (uint32_t i = 0; i < ath_heap_count(heap, parts) && ath_is_live(world, entity); i++) {
        ath_any_value value;
        if (items[i].value) {
            ath_overlay(world, entity, &items[i], ath_heap_items(heap, items[i].value), &value);
        }
        write_or_request(world, entity, items[i].kind, items[i].value ? &value : NULL);
    }
    return ath_leave(world);
}

const char *ath_string(const ath_world *world, ath_text text) {
    return world ? ath_heap_read(ath_heap_of(world, text), text, NULL) : "";
}

const void *ath_items(const ath_world *world, ath_list list, uint32_t *count) {
    if (count) {
        *count = 0;
    }
    return world ? ath_heap_read(ath_heap_of(world, list), list, count) : NULL;
}

ath_list ath_make_list(ath_world *world, const void *items, uint32_t count, uint32_t item_size) {
    if (!ath_is_usable(world) || !count) {
        return 0;
    }
    if (!items || !item_size || item_size > ATH_MAX_STRUCT_SIZE) {
        ath_fail(world, ATH_ERROR_ARGUMENT, "a list needs items of 1 to %d bytes", ATH_MAX_STRUCT_SIZE);
        return 0;
    }
    // The items may be another list of this world, which moves if the heap grows.
    const uintptr_t offset = (uintptr_t)items - (uintptr_t)world->heap.words.items;
    const bool in_heap = offset < world->heap.words.count * sizeof *world->heap.words.items;
    const ath_list list = ath_heap_allocate(&world->memory, &world->heap, count, item_size);
    if (!list || !ATH_PUSH(&world->memory, &world->temporaries, list)) {
        ath_unusable(world);
        return 0;
    }
    memmove(ath_heap_items(&world->heap, list), in_heap ? (const char *)world->heap.words.items + offset : items,
            (size_t)count * item_size);
    return list;
}

ath_text ath_make_string(ath_world *world, const char *string) {
    return string ? ath_make_list(world, string, (uint32_t)strlen(string), 1) : 0;
}
