// Running the effects and conditions that content lists.
#ifndef ATH_CONTENT_EFFECTS_H
#define ATH_CONTENT_EFFECTS_H

#include "athanor/effect.h"
#include "ecs/store.h"

static inline const ath_effect_def *ath_effect_of(const ath_catalog *catalog, const ath_part *part) {
    return ath_def_of(catalog, ATH_KIND_EFFECT, part->kind)->code;
}

// NULL, or why the effect cannot land on the landing's subject.
const char *ath_effect_obstacle(ath_world *world, const ath_part *effect, const ath_landing *landing);
// NULL, or why the condition does not hold for the landing's subject.
const char *ath_condition_obstacle(ath_world *world, const ath_part *condition, const ath_landing *landing);

// Lands one effect, unless its check rules that out, and lets what it has set off happen.
ATH_INLINE ath_outcome ath_apply_effect(ath_world *world, const ath_part *part, const ath_landing *landing) {
    const ath_effect_def *const effect = ath_effect_of(world->catalog, part);
    if (effect->check && ath_effect_obstacle(world, part, landing)) {
        return effect->is_verb ? ATH_FAILED : ATH_DONE;
    }
    const ath_id outer = world->landing_spell;
    world->landing_spell = landing->spell;
    const ath_outcome outcome =
        effect->apply(world, landing, ath_catalog_items(world->catalog, part->value), effect->user);
    world->landing_spell = outer;
    ath_drain_signals(world);
    return effect->is_verb ? outcome : ATH_DONE;
}

// Lands a list of effects on one subject, or on the source for those that say so, while those exist.
ATH_INLINE void ath_apply_effects(ath_world *world, ath_list effects, ath_landing *landing) {
    const ath_part *const parts = ath_catalog_items(world->catalog, effects);
    const ath_entity subject = landing->subject;
    const uint32_t count = ath_catalog_count(world->catalog, effects);
    for (uint32_t i = 0; i < count; i++) {
        landing->subject = parts[i].on_source ? landing->source : subject;
        if (ath_is_live(world, landing->subject)) {
            ath_apply_effect(world, &parts[i], landing);
        }
    }
}

// An amount as a landing's power makes it.
ath_amount ath_empowered(ath_amount amount, float power);

#endif
