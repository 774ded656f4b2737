#include "ecs/write.h"

#include "ecs/changes.h"
#include "ecs/checks.h"
#include "ecs/events.h"
#include "ecs/fields.h"

static bool may_hold_handles(const ath_field *items) {
    return items && (ath_inner_shape(items) || items->type == ATH_TYPE_STRING || items->type == ATH_TYPE_PART);
}

// Items are visited on the stack, since the heap moves when it grows.
static void visit_items(ath_world *world, uint32_t handle, const ath_field *items, ath_handle_fn *visit) {
    const ath_heap_header header = *ath_heap_at(&world->heap, handle);
    for (uint32_t i = 0; may_hold_handles(items) && i < header.count; i++) {
        ath_any_value item;
        const size_t offset = (size_t)i * header.item_size;
        ath_copy(&item, (const char *)ath_heap_items(&world->heap, handle) + offset, header.item_size);
        ath_visit_item_handles(world->catalog, items, &item, visit, world);
        ath_copy((char *)ath_heap_items(&world->heap, handle) + offset, &item, header.item_size);
    }
}

static void own_handle(void *context, uint32_t *handle, const ath_field *items) {
    ath_world *const world = context;
    const uint32_t borrowed = *handle;
    if (!(borrowed & ATH_IN_WORLD)) {
        return;
    }
    const ath_heap_header header = *ath_heap_at(&world->heap, borrowed);
    *handle = ath_heap_allocate(&world->memory, &world->heap, header.count, header.item_size);
    if (*handle) {
        ath_copy(ath_heap_items(&world->heap, *handle), ath_heap_items(&world->heap, borrowed),
                 (size_t)header.count * header.item_size);
        visit_items(world, *handle, items, own_handle);
    }
}

static void release_handle(void *context, uint32_t *handle, const ath_field *items) {
    ath_world *const world = context;
    if (*handle & ATH_IN_WORLD) {
        visit_items(world, *handle, items, release_handle);
        ath_heap_release(&world->heap, *handle);
        *handle = 0;
    }
}

void ath_own_value(ath_world *world, const ath_shape *shape, void *value) {
    ath_visit_handles(world->catalog, shape, value, own_handle, world);
}

void ath_release_value(ath_world *world, const ath_shape *shape, void *value) {
    ath_visit_handles(world->catalog, shape, value, release_handle, world);
}

static void note_ownership(ath_world *world, ath_id component) {
    world->store.columns[component].owns_memory = true;
    ath_settle_inertia(&world->store.columns[component]);
}

void *ath_append_item(ath_world *world, ath_id component, ath_list *list, uint32_t item_size) {
    const ath_list old = *list;
    const uint32_t count = ath_list_count(world, old);
    if (!(old & ATH_IN_WORLD) || !ath_heap_lengthen(&world->heap, old)) {
        const ath_list longer = ath_heap_allocate(&world->memory, &world->heap, count + 1, item_size);
        if (!longer) {
            return NULL;
        }
        ath_copy(ath_heap_items(&world->heap, longer), ath_list_items(world, old), (size_t)count * item_size);
        if (old & ATH_IN_WORLD) {
            ath_heap_release(&world->heap, old);
        }
        note_ownership(world, component);
        *list = longer;
    }
    return (char *)ath_heap_items(&world->heap, *list) + (size_t)count * item_size;
}

void ath_remove_item(ath_world *world, ath_list *list, uint32_t nth) {
    *list = ath_heap_remove(&world->heap, *list, nth);
}

static inline bool uses_world_heap(const ath_component *component, const void *value) {
    uint32_t all = 0;
    for (uint32_t i = 0; i < component->handle_count; i++) {
        all |= *(const uint32_t *)(const void *)((const char *)value + component->handles[i]);
    }
    return all & ATH_IN_WORLD;
}

void ath_note_ownership_of(ath_world *world, ath_id component, const void *value) {
    if (uses_world_heap(world->store.columns[component].component, value)) {
        note_ownership(world, component);
    }
}

// An adjustment is one more write, which the modules' own hooks must follow: a position that is moved is indexed anew.
static void apply_adjustment(ath_world *world, ath_entity entity, ath_id id, ath_any_value *offered,
                             ath_any_value *adjusted) {
    const ath_component *const component = world->store.columns[id].component;
    const ath_shape *const shape = component->def->shape;
    if (ath_check_value(world, component->def->name, shape, adjusted) != ATH_OK) {
        world->hooks_went_wrong = true;
        memcpy(world->misadjustment, world->error, sizeof world->misadjustment);
        return;
    }
    void *const slot = ath_value(world, ath_index(entity), id);
    ath_note_ownership_of(world, id, adjusted);
    ath_own_value(world, shape, adjusted);
    ath_copy(slot, adjusted, shape->size);
    for (const ath_hook *hook = component->hooks; hook < component->hooks + component->hook_count; hook++) {
        if (!hook->from_host) {
            hook->run(world, entity, offered, slot, hook->user);
        }
    }
    ath_release_value(world, shape, offered);
}

// A host's hook adjusts a copy, so the component keeps what it owns and stays in range. If a call that the hook makes
// rewrites the component, as a death empties a container, that stands.
static void run_host_hook(ath_world *world, const ath_hook *hook, ath_entity entity, const void *before, void *after) {
    const uint32_t size = after ? world->store.columns[hook->component].size : 0;
    ath_any_value offered;
    ath_any_value adjusted;
    ath_copy(&offered, after, size);
    ath_copy(&adjusted, after, size);
    const bool outer = ath_begin_callback(world);
    hook->run(world, entity, before, after ? &adjusted : NULL, hook->user);
    ath_end_callback(world, outer);
    if (size && memcmp(&offered, &adjusted, size) != 0 && memcmp(&offered, after, size) == 0 &&
        ath_holds(world, ath_index(entity), hook->component)) {
        apply_adjustment(world, entity, hook->component, &offered, &adjusted);
    }
}

static inline void run_hook(ath_world *world, const ath_hook *hook, ath_entity entity, const void *before,
                            void *after) {
    if (hook->from_host) {
        run_host_hook(world, hook, entity, before, after);
    } else {
        hook->run(world, entity, before, after, hook->user);
    }
}

static inline void tell_watcher(ath_world *world, uint32_t index, const ath_column *column) {
    if (ATH_UNLIKELY(column->is_watched)) {
        ath_note_change(world, index);
    }
}

static inline void run_hooks(ath_world *world, uint32_t index, const ath_column *column, const void *before,
                             void *after) {
    const ath_component *const component = column->component;
    const ath_entity entity = ath_entity_in(world, index);
    tell_watcher(world, index, column);
    for (uint32_t i = 0; i < component->hook_count; i++) {
        run_hook(world, &component->hooks[i], entity, before, after);
    }
}

static inline void keep_old_value(const ath_world *world, const ath_column *column, void *slot, ath_any_value *old) {
    if (column->refresh) {
        column->refresh(world, slot);
    }
    ath_copy(old, slot, column->size);
}

static inline void release_old_value(ath_world *world, const ath_column *column, ath_any_value *old) {
    if (ATH_UNLIKELY(column->owns_memory) && uses_world_heap(column->component, old)) {
        ath_release_value(world, column->component->def->shape, old);
    }
}

void ath_put(ath_world *world, uint32_t index, ath_id component, const void *value) {
    const ath_column *const column = &world->store.columns[component];
    const bool had = ath_holds(world, index, component);
    void *const slot = had ? ath_value(world, index, component) : ath_attach(world, index, component);
    if (!slot) {
        return;
    }
    ath_any_value old;
    if (had) {
        keep_old_value(world, column, slot, &old);
    }
    if (value && value != slot) {
        ath_copy(slot, value, column->size);
    }
    if (uses_world_heap(column->component, slot)) {
        note_ownership(world, component);
        ath_own_value(world, column->component->def->shape, slot);
    }
    run_hooks(world, index, column, had ? &old : NULL, slot);
    if (had) {
        release_old_value(world, column, &old);
    }
}

static void take_inert(ath_world *world, const uint32_t *indices, uint32_t count, ath_id component) {
    ath_column *const column = &world->store.columns[component];
    ath_page *const pages = column->pages;
    uint32_t taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        ath_page *const page = &pages[indices[i] / ATH_PAGE];
        const uint64_t before = page->present;
        if (before & ath_bit(indices[i])) {
            page->present = before & ~ath_bit(indices[i]);
            taken++;
        }
        if (ATH_UNLIKELY(before == ath_bit(indices[i]))) {
            ath_close_page(world, indices[i] / ATH_PAGE, component);
        }
    }
    column->count -= taken;
}

void ath_write_inert(ath_world *world, const uint32_t *indices, uint32_t count, ath_id component, const void *value) {
    if (!value) {
        take_inert(world, indices, count, component);
        return;
    }
    ath_column *const column = &world->store.columns[component];
    const size_t size = column->size;
    uint32_t added = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        if (ATH_UNLIKELY(!column->pages[index / ATH_PAGE].present) &&
            !ath_open_page(world, index / ATH_PAGE, component)) {
            break;
        }
        ath_page *const page = &column->pages[index / ATH_PAGE];
        added += !(page->present & ath_bit(index));
        page->present |= ath_bit(index);
        ath_copy(page->values + index % ATH_PAGE * size, value, size);
    }
    column->count += added;
}

void ath_take_present(ath_world *world, uint32_t index, ath_id component) {
    const ath_column *const column = &world->store.columns[component];
    ath_any_value old;
    keep_old_value(world, column, ath_value(world, index, component), &old);
    ath_detach(world, index, component);
    run_hooks(world, index, column, &old, NULL);
    release_old_value(world, column, &old);
}

static void run_travel_hooks(ath_world *world, uint32_t index, ath_id id, const void *before, void *after) {
    const ath_component *const component = world->store.columns[id].component;
    tell_watcher(world, index, &world->store.columns[id]);
    for (uint32_t i = 0; i < component->hook_count; i++) {
        const ath_hook *const hook = &component->hooks[i];
        if (hook->from_host || hook->keeps_index) {
            run_hook(world, hook, ath_entity_in(world, index), before, after);
        }
    }
}

void ath_adopt(ath_world *world, uint32_t index, ath_id component, const void *value) {
    const ath_column *const column = &world->store.columns[component];
    void *const slot = ath_attach(world, index, component);
    if (slot) {
        ath_copy(slot, value, column->size);
    }
    ath_note_ownership_of(world, component, value);
}

void ath_announce_adopted(ath_world *world, uint32_t index, ath_id component) {
    run_travel_hooks(world, index, component, NULL, ath_value(world, index, component));
}

void ath_give_up(ath_world *world, uint32_t index, ath_id component) {
    const ath_column *const column = &world->store.columns[component];
    ath_any_value old;
    keep_old_value(world, column, ath_value(world, index, component), &old);
    ath_detach(world, index, component);
    world->is_giving_up = true;
    run_travel_hooks(world, index, component, &old, NULL);
    world->is_giving_up = false;
    release_old_value(world, column, &old);
}

static void run_spawn_hooks(ath_world *world, uint32_t index, const ath_part *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const ath_column *const column = &world->store.columns[parts[i].kind];
        if (!column->is_inert && ath_holds(world, index, parts[i].kind)) {
            run_hooks(world, index, column, NULL, ath_value(world, index, parts[i].kind));
        }
    }
}

ath_entity ath_create_entity(ath_world *world, ath_id prefab) {
    const ath_catalog *const catalog = world->catalog;
    if (!prefab) {
        return ath_claim_slot(world, 0);
    }
    const ath_prefab *const def = ath_data_of(catalog, ATH_KIND_PREFAB, prefab);
    const ath_entity entity = ath_claim_slot(world, def->lane);
    const ath_part *const parts = ath_catalog_items(catalog, def->components);
    const uint32_t count = entity ? ath_catalog_count(catalog, def->components) : 0;
    bool all_inert = true;
    for (uint32_t i = 0; i < count; i++) {
        const ath_column *const column = &world->store.columns[parts[i].kind];
        void *const slot = ath_attach(world, ath_index(entity), parts[i].kind);
        if (!slot) {
            return 0;
        }
        ath_copy(slot, ath_catalog_items(catalog, parts[i].value), column->size);
        all_inert &= column->is_inert;
    }
    if (!all_inert) {
        run_spawn_hooks(world, ath_index(entity), parts, count);
    }
    return entity;
}

ath_entity ath_create_with_event(ath_world *world, ath_id prefab) {
    const ath_entity entity = ath_create_entity(world, prefab);
    if (entity) {
        ath_emit(world, (ath_event){.kind = ATH_EVENT_SPAWNED, .subject = entity, .what = prefab});
    }
    return entity;
}

// Returns whether a hook ran, and so may have put something back.
static bool take_all(ath_world *world, uint32_t index) {
    const ath_store *const store = &world->store;
    bool hooked = false;
    for (uint32_t word = store->mask_words; word-- > 0;) {
        // Column 0, the entity itself, goes last.
        uint64_t used =
            store->masks[(size_t)(index / ATH_PAGE) * store->mask_words + word] & (word ? UINT64_MAX : ~UINT64_C(1));
        // Listed from the lowest and then read backwards, since finding the highest bit is slow on some processors.
        ath_id components[64];
        uint32_t count = 0;
        for (; used; used &= used - 1) {
            components[count++] = word * 64 + ath_lowest_bit(used);
        }
        while (count) {
            const ath_id component = components[--count];
            if (!ath_holds(world, index, component)) {
                continue;
            }
            if (store->columns[component].is_inert) {
                ath_detach(world, index, component);
            } else {
                hooked = true;
                ath_take_present(world, index, component);
            }
        }
    }
    return hooked;
}

void ath_delete_entity(ath_world *world, uint32_t index) {
    const ath_entity entity = ath_entity_in(world, index);
    while (take_all(world, index)) {
    }
    if (ath_is_live(world, entity)) {
        ath_vacate_slot(world, index);
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_LOST, .subject = entity});
    }
}

void ath_delete_with_event(ath_world *world, uint32_t index) {
    const ath_id *const prefab = ath_lookup(world, index, ATH_PREFAB);
    const ath_event event = {
        .kind = ATH_EVENT_DESTROYED, .subject = ath_entity_in(world, index), .what = prefab ? *prefab : 0};
    const ath_cause outer = ath_because(world, ath_emit(world, event), world->cause.blame);
    ath_delete_entity(world, index);
    world->cause = outer;
}

void ath_request_change(ath_world *world, ath_entity entity, ath_id component, const void *value) {
    ath_request request = {.entity = entity, .component = component};
    if (value) {
        const ath_shape *const shape = world->store.columns[component].component->def->shape;
        ath_any_value copy = {0};
        ath_copy(&copy, value, shape->size);
        ath_own_value(world, shape, &copy);
        request.value = ath_heap_store(&world->memory, &world->heap, &copy, 1, ATH_MAX(shape->size, 1U));
    }
    if (!world->memory.failed && ATH_PUSH(&world->memory, &world->requests, request)) {
        world->has_pending = true;
    }
}

void ath_settle_request(ath_world *world, ath_request request, bool apply) {
    const uint32_t index = ath_index(request.entity);
    const bool wanted = apply && ath_is_live(world, request.entity);
    if (request.value) {
        const ath_shape *const shape = world->store.columns[request.component].component->def->shape;
        ath_any_value value = {0};
        ath_copy(&value, ath_heap_items(&world->heap, request.value), shape->size);
        ath_heap_release(&world->heap, request.value);
        if (wanted) {
            ath_put(world, index, request.component, &value);
        }
        ath_release_value(world, shape, &value);
    } else if (wanted && request.component) {
        ath_take(world, index, request.component);
    } else if (wanted) {
        ath_delete_entity(world, index);
    }
}
