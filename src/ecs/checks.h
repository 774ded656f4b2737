// Checks of what a host passes in. Each sets the world's error and returns its code, or returns ATH_OK.
#ifndef ATH_ECS_CHECKS_H
#define ATH_ECS_CHECKS_H

#include "ecs/store.h"

enum { ATH_DEEPEST_VALUE = 200 }; // lists within lists

// Of 64 bits that the simulation keeps: far past any time, amount or count that play reaches, and far from overflowing.
static inline bool ath_is_sound_state(int64_t number) {
    return number >= -(INT64_C(1) << 55U) && number <= INT64_C(1) << 55U;
}

ath_result ath_refuse_entity(ath_world *world, ath_entity entity);
ath_result ath_refuse_id(ath_world *world, ath_kind kind, ath_id id);
// For a name that was not found, with a suggestion.
ath_result ath_refuse_name(ath_world *world, ath_kind kind, const char *name);

// That the world can be changed, and has the entity.
static inline ath_result ath_check_entity(ath_world *world, ath_entity entity) {
    return ath_is_usable(world) && ath_is_live(world, entity) ? ATH_OK : ath_refuse_entity(world, entity);
}

// That the world can be changed, and its content has the definition.
static inline ath_result ath_check_id(ath_world *world, ath_kind kind, ath_id id) {
    return ath_is_usable(world) && ath_is_defined(world->catalog, kind, id) ? ATH_OK : ath_refuse_id(world, kind, id);
}

// The same as ath_check_entity(), for a call that cannot wait until a hook has returned.
ath_result ath_check_outside_hooks(ath_world *world, ath_entity entity);

// That a value is one that its table allows, down through its lists.
ath_result ath_check_value(ath_world *world, const char *name, const ath_shape *shape, const void *value);

static inline uint64_t ath_bounded_bits(const ath_bound *bound, const void *value) {
    const void *const member = (const char *)value + bound->offset;
    if (ATH_UNLIKELY(bound->size != 4)) {
        return bound->size == 8 ? *(const uint64_t *)member : *(const uint8_t *)member;
    }
    const uint64_t bits = (uint64_t)(int64_t)(int32_t)ath_load_word(member);
    return bits ^ (bits >> 32U & bound->flip);
}

// A quick way to pass most values. One that fails here, such as any with a string, may still pass ath_check_value().
ATH_INLINE bool ath_is_within_bounds(const ath_component *component, const void *value) {
    for (const ath_bound *bound = component->bounds; bound < component->bounds + component->bound_count; bound++) {
        if (ath_bounded_bits(bound, value) - bound->low > bound->span) {
            return false;
        }
    }
    return true;
}

// Quicker still, for small values such as vectors, and it passes fewer. It takes the `nth` eight bytes of one.
ATH_INLINE bool ath_passes_sieve(const ath_sieve *sieve, uint32_t nth, uint64_t words) {
    words &= sieve->kept[nth];
    return !((words | (words + sieve->bias[nth])) & UINT64_C(0x8000000080000000));
}

// From the component's bounds.
ath_sieve ath_sieve_for(const ath_component *component);
// Writes the bounds of a struct at `offset`, unless `bounds` is NULL, and returns how many there are.
uint32_t ath_find_bounds(const ath_catalog *catalog, const ath_shape *shape, uint32_t offset, ath_bound *bounds);

// The definition that a misspelt name most likely means, or 0.
ath_id ath_nearest_def(const ath_catalog *catalog, ath_kind kind, const char *name);

#endif
