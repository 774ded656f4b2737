// Cooldowns are timestamps, so one that is running costs nothing.
#ifndef ATH_SPELL_COOLDOWNS_H
#define ATH_SPELL_COOLDOWNS_H

#include "spell/spell.h"

// One of `spell` and `group` is 0.
typedef struct ath_cooldown {
    ath_time until; // when every charge is back
    ath_id spell, group;
} ath_cooldown;

// Most casters have one cooldown running, which is then read without a trip to the heap.
typedef struct ath_cooldowns {
    ath_time global_until;
    ath_cooldown first;
    ath_list others; // of ath_cooldown
} ath_cooldowns;

extern const ath_shape ath_cooldowns_shape;

static inline ath_cooldowns *ath_cooldowns_of(const ath_world *world, uint32_t caster) {
    return ath_lookup_sized(world, caster, ATH_COOLDOWNS, sizeof(ath_cooldowns));
}

static inline bool ath_is_cooldown_of(const ath_cooldown *entry, ath_id id, const ath_spell *spell) {
    return spell->cooldown_group ? entry->group == spell->cooldown_group : entry->spell == id;
}

// The spell's entry, running or not, or NULL.
static inline ath_cooldown *ath_find_cooldown(const ath_world *world, ath_cooldowns *cooldowns, ath_id id,
                                              const ath_spell *spell) {
    if (ath_is_cooldown_of(&cooldowns->first, id, spell)) {
        return &cooldowns->first;
    }
    ath_cooldown *const others = ath_heap_items(&world->heap, cooldowns->others);
    for (uint32_t i = 0; i < ath_heap_count(&world->heap, cooldowns->others); i++) {
        if (ath_is_cooldown_of(&others[i], id, spell)) {
            return &others[i];
        }
    }
    return NULL;
}

// When the spell has a charge again; in the past if it has one now.
static inline ath_time ath_ready_at(const ath_world *world, ath_cooldowns *cooldowns, ath_id id,
                                    const ath_spell *spell) {
    const ath_cooldown *const entry = ath_find_cooldown(world, cooldowns, id, spell);
    return entry ? entry->until - (spell->charges - 1) * spell->cooldown : 0;
}

void ath_start_cooldown(ath_world *world, uint32_t caster, ath_id id, const ath_spell *spell);
void ath_start_global_cooldown(ath_world *world, uint32_t caster, ath_time duration);

#endif
