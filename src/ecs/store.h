// Entities and their components. A component is a column of pages addressed by entity index: adding and removing
// flip a bit, and values never move. Nothing here checks its arguments; the public calls do.
#ifndef ATH_ECS_STORE_H
#define ATH_ECS_STORE_H

#include "ecs/world.h"

// Set in a slot's generation while no entity is there.
#define ATH_VACANT (UINT32_C(1) << 31U)
#define ATH_LAST_GENERATION ((UINT32_C(1) << 21U) - 1)

static inline uint32_t ath_index(ath_entity entity) {
    return (uint32_t)entity;
}

// The live entity in a slot.
static inline ath_entity ath_entity_in(const ath_world *world, uint32_t index) {
    return (uint64_t)world->store.generations[index] << 32U | index;
}

static inline bool ath_is_live(const ath_world *world, ath_entity entity) {
    const uint32_t index = ath_index(entity);
    return index / ATH_PAGE < world->store.page_count &&
           (int32_t)world->store.generations[index] == (int64_t)(entity >> 32U);
}

// One past the highest index that has been used.
static inline uint32_t ath_index_limit(const ath_world *world) {
    return world->store.page_count * ATH_PAGE;
}

static inline ath_page *ath_page_of(const ath_world *world, uint32_t index, ath_id component) {
    return &world->store.columns[component].pages[index / ATH_PAGE];
}

static inline bool ath_holds(const ath_world *world, uint32_t index, ath_id component) {
    return ath_page_of(world, index, component)->present >> (index % ATH_PAGE) & 1U;
}

// The value of a component that is there. Writing to it in place runs no hooks: that is for the module that owns it.
static inline void *ath_value(const ath_world *world, uint32_t index, ath_id component) {
    const ath_column *const column = &world->store.columns[component];
    return column->pages[index / ATH_PAGE].values + (size_t)(index % ATH_PAGE) * column->size;
}

// The same, or NULL if it is not there.
static inline void *ath_lookup(const ath_world *world, uint32_t index, ath_id component) {
    return ath_holds(world, index, component) ? ath_value(world, index, component) : NULL;
}

// The same, and quicker, where the size is a constant.
ATH_INLINE void *ath_lookup_sized(const ath_world *world, uint32_t index, ath_id component, size_t size) {
    const ath_page *const page = ath_page_of(world, index, component);
    return page->present >> (index % ATH_PAGE) & 1U ? page->values + index % ATH_PAGE * size : NULL;
}

// Whether any entity of the index's page has one of some built-in components, given as ath_bit()s. One look rules out
// all the rare things that a hot path would otherwise ask about in turn.
static inline bool ath_page_has_any(const ath_world *world, uint32_t index, uint64_t components) {
    return world->store.masks[(size_t)(index / ATH_PAGE) * world->store.mask_words] & components;
}

// Starts fetching a byte of a value from memory, whether the value is there or not.
// Functions that only prefetch must be ATH_INLINE: GCC finds that they have no effect, and drops calls to them.
ATH_INLINE void ath_warm_in(const ath_page *pages, uint32_t index, size_t size, size_t offset) {
    const uintptr_t value = (uintptr_t)pages[index / ATH_PAGE].values + index % ATH_PAGE * size;
    ATH_PREFETCH((const void *)(value + offset)); // NOLINT(performance-no-int-to-ptr)
}

ATH_INLINE void ath_warm(const ath_world *world, uint32_t index, ath_id component) {
    ath_warm_in(world->store.columns[component].pages, index, world->store.columns[component].size, 0);
}

ATH_INLINE void ath_warm_generation(const ath_world *world, uint32_t index) {
    ATH_PREFETCH(&world->store.generations[index]);
}

static inline void ath_settle_inertia(ath_column *column) {
    const ath_component *const component = column->component;
    column->is_inert = !column->owns_memory && !column->is_watched && component && !component->hook_count;
    column->is_quiet = column->is_inert && !component->def->read_only;
    column->sieved_size = (uint8_t)(column->is_quiet && component->sieve.fits ? column->size : 0);
}

bool ath_open_page(ath_world *world, uint32_t page, ath_id component);
void ath_close_page(ath_world *world, uint32_t page, ath_id component);

// Marks an absent component present, with no hooks, and returns its value to fill in. NULL when memory runs out.
static inline void *ath_attach(ath_world *world, uint32_t index, ath_id component) {
    ath_column *const column = &world->store.columns[component];
    if (ATH_UNLIKELY(!column->pages[index / ATH_PAGE].present) && !ath_open_page(world, index / ATH_PAGE, component)) {
        return NULL;
    }
    ath_page *const page = &column->pages[index / ATH_PAGE];
    page->present |= ath_bit(index);
    column->count++;
    return page->values + (size_t)(index % ATH_PAGE) * column->size;
}

// Marks a present component absent, with no hooks.
static inline void ath_detach(ath_world *world, uint32_t index, ath_id component) {
    ath_column *const column = &world->store.columns[component];
    ath_page *const page = &column->pages[index / ATH_PAGE];
    page->present &= ~ath_bit(index);
    column->count--;
    if (ATH_UNLIKELY(!page->present)) {
        ath_close_page(world, index / ATH_PAGE, component);
    }
}

// The first page from `page` on in which some entity has the component, or the page count.
uint32_t ath_next_page(const ath_world *world, ath_id component, uint32_t page);
// The first entity from `index` on that has the component, or UINT32_MAX.
uint32_t ath_next_holder(const ath_world *world, ath_id component, uint32_t index);
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `index`
#define ATH_FOR_HOLDERS(index, world, component)                                                                       \
    for (uint32_t index = 0; (index = ath_next_holder(world, component, index)) != UINT32_MAX; index++)
// NOLINTEND(bugprone-macro-parentheses)
// Replaces `indices` with those of the entities that have the component, rising.
bool ath_gather(ath_world *world, ath_id component, ath_indices *indices);

// An entity with no components, next to others of its lane. 0 on failure, with the error set.
ath_entity ath_claim_slot(ath_world *world, uint32_t lane);
// The entity must have no components left.
void ath_vacate_slot(ath_world *world, uint32_t index);

bool ath_start_store(ath_world *world);
void ath_free_store(ath_world *world);
// For a store that is about to be filled in from a save or a copy.
bool ath_set_page_count(ath_world *world, uint32_t count);
bool ath_copy_store(ath_world *to, const ath_world *from);

#endif
