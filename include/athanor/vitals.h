// Health, qi, damage and death.
#ifndef ATHANOR_VITALS_H
#define ATHANOR_VITALS_H

#include "athanor/mutation.h"

ATH_BEGIN_DECLS

enum ath_vitals_components {
    ATH_HEALTH = ATH_MUTATION_COMPONENTS_END, // ath_pool
    ATH_QI,                                   // ath_pool
    ATH_DAMAGE_TAKEN,                         // ath_list of ath_damage_factor
    ATH_IMMORTAL,                             // a tag
    ATH_VITALS_COMPONENTS_END,
};

typedef struct ath_pool {
    ath_amount current;
    float regeneration; // the share of the base regained in a second
    uint32_t life;      // private
    ath_amount maximum; // derived: the base with its modifiers
    ath_amount base;
    ath_time regeneration_delay;
    int64_t regenerated; // private
} ath_pool;

typedef struct ath_damage_factor {
    ath_id damage_type;
    float factor;
} ath_damage_factor;

typedef struct ath_damage_type {
    bool ignites;
} ath_damage_type;

// These do what the effects of the same names do. `blame` may be 0. An entity without the pool is left alone.
ATH_API ath_status ath_damage(ath_world *world, ath_entity victim, ath_amount amount, ath_id damage_type,
                              ath_entity blame);
ATH_API ath_status ath_heal(ath_world *world, ath_entity patient, ath_amount amount, ath_entity blame);

// Whether it exists and is not dead.
ATH_API bool ath_alive(const ath_world *world, ath_entity entity);
// Whether values of the component are an ath_pool.
ATH_API bool ath_is_pool(const ath_content *content, ath_id component);

ATH_END_DECLS

#endif
