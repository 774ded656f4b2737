// Pools, damage and death, for the modules that come later.
#ifndef ATH_VITALS_VITALS_H
#define ATH_VITALS_VITALS_H

#include "athanor/vitals.h"
#include "base/maths.h"
#include "ecs/events.h"
#include "ecs/store.h"

// In `regenerated`, while the pool's owner is dead.
#define ATH_NEVER_REGENERATES (INT64_C(1) << 53U)

typedef struct ath_vitals {
    int64_t regenerations; // phases so far: pools catch up with it when they are read
    ath_time period;       // between two of them; 0 if they are switched off
    ath_id spellbook;      // the component; the module that declares it fills this in
    // The type of a caster's damage that names none, or 0; the module that knows of materials fills this in.
    ath_id (*natural_damage_type)(const ath_world *world, ath_entity caster);
    ath_indices in_aura;
} ath_vitals;

typedef struct ath_hit {
    ath_amount amount;
    ath_id damage_type; // may be 0
    ath_id spell;       // may be 0
    bool is_burn;       // the damage of a fire that is already there, which lights nothing
    uint16_t fluid;     // the material of a fluid or a gas whose touch this is, or 0
} ath_hit;

extern const ath_module ath_vitals_module;

static inline ath_vitals *ath_vitals_of(const ath_world *world) {
    return world->states[ATH_STATE_VITALS];
}

void ath_regeneration_phase(ath_world *world, ath_time elapsed, void *user);

void ath_hurt_in_full(ath_world *world, uint32_t index, const ath_hit *hit);

ATH_INLINE ath_event ath_damaged(ath_entity victim, ath_hit hit) {
    return (ath_event){.kind = ATH_EVENT_DAMAGED,
                       .subject = victim,
                       .amount = hit.amount,
                       .what = hit.damage_type,
                       .spell = hit.spell,
                       .detail = hit.fluid};
}

// Most hits are a subtraction and an event that nobody listens for. With one of these components, as ath_bit()s, in
// the victim's page, there may be more to it. Every page has component 0.
static inline uint64_t ath_complications(const ath_world *world) {
    return ath_bit(ATH_DEAD) | ath_bit(ATH_IMMORTAL) | ath_bit(ATH_DAMAGE_TAKEN) | ath_bit(ATH_ACTIVE_STATUSES) |
           world->heeded[ATH_SIGNAL_SCORCHED] | world->heeded[ATH_EVENT_DAMAGED] | (world->def.rules.damage != NULL);
}

static inline bool ath_is_flesh_wound(const ath_pool *health, ath_amount amount) {
    return amount > 0 && amount < health->current && !ath_bits_of(health->regeneration);
}

// These put their events down to the world's present cause, and leave alone an entity that lacks the pool or is dead.
ATH_INLINE void ath_hurt(ath_world *world, uint32_t index, ath_hit hit) {
    ath_pool *const health = ath_lookup_sized(world, index, ATH_HEALTH, sizeof *health);
    if (!health || !ath_is_flesh_wound(health, hit.amount) ||
        ath_page_has_any(world, index, ath_complications(world))) {
        const ath_hit copy = hit;
        ath_hurt_in_full(world, index, &copy);
        return;
    }
    health->current -= hit.amount;
    ath_emit(world, ath_damaged(ath_entity_in(world, index), hit));
}

// Adds to a pool or takes from it, as far as it goes. Health that rises is healed, and at 0 it dies.
void ath_shift_pool(ath_world *world, uint32_t index, ath_id pool, ath_amount change, ath_id spell);
// The entity must not be dead.
void ath_kill(ath_world *world, uint32_t index, ath_hit overkill);

// Whether it has health to lose, and is not immune.
bool ath_can_be_hurt_by(const ath_world *world, uint32_t index, ath_id damage_type);

// Damage that ignites, arriving in a cell.
void ath_scorch_cell(ath_world *world, ath_cell cell, ath_hit hit);

static inline bool ath_is_participant(const ath_world *world, uint32_t index) {
    return ath_holds(world, index, ATH_HEALTH) || ath_holds(world, index, ATH_QI) ||
           ath_holds(world, index, ath_vitals_of(world)->spellbook);
}

// pools.c
// The components that are pools, health first.
typedef struct ath_pool_list {
    uint32_t count;
    ath_id ids[];
} ath_pool_list;

static inline const ath_pool_list *ath_pools_of(const ath_world *world) {
    return world->catalog->linked[ATH_STATE_VITALS];
}

void ath_link_pools(ath_loader *loader);
// Works out each pool's maximum again, after its modifiers have changed.
void ath_update_maximums(ath_world *world, uint32_t index);
void ath_resume_pools(ath_world *to, uint32_t index, const ath_world *from);
// `regenerations` is the count that the saved world had reached.
void ath_restore_pools(ath_world *world, int64_t regenerations);
void ath_declare_pools(ath_content *content);
void ath_refresh_pool(const ath_world *world, void *value);
// Starts the pool's delay afresh. It must be up to date.
void ath_pause_regeneration(const ath_world *world, ath_pool *pool);

// The pool, up to date, or NULL if the entity has none.
static inline ath_pool *ath_pool_of(const ath_world *world, uint32_t index, ath_id component) {
    ath_pool *const pool = ath_lookup_sized(world, index, component, sizeof *pool);
    if (pool && pool->regenerated < ath_vitals_of(world)->regenerations && pool->regeneration > 0) {
        ath_refresh_pool(world, pool);
    }
    return pool;
}

ATH_INLINE void ath_warm_pool(const ath_world *world, uint32_t index, ath_id component) {
    ath_warm_in(world->store.columns[component].pages, index, sizeof(ath_pool), 0);
    ath_warm_in(world->store.columns[component].pages, index, sizeof(ath_pool), sizeof(ath_pool) - 1);
}

// effects.c
void ath_declare_vital_effects(ath_content *content);

#endif
