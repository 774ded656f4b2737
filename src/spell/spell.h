// Spells are prototypes in content, participants are entities, and a cast in flight is a component of its caster.
#ifndef ATH_SPELL_SPELL_H
#define ATH_SPELL_SPELL_H

#include "athanor/spell.h"
#include "vitals/vitals.h"

// Entity indices plus 1: each entity heads a list of the casters that are aiming at it, so that losing a target
// finds its casts without looking at any others.
typedef struct ath_aim {
    uint32_t first, next, previous;
} ath_aim;

typedef struct ath_spell_state {
    ATH_ARRAY(ath_aim) aims; // by entity index
    ath_indices scratch;
} ath_spell_state;

extern const ath_module ath_spell_module;
extern const ath_timer_def ath_cast_timer;

static inline ath_spell_state *ath_spell_state_of(const ath_world *world) {
    return world->states[ATH_STATE_SPELL];
}

static inline const ath_spell *ath_spell_of(const ath_world *world, ath_id spell) {
    return ath_data_of(world->catalog, ATH_KIND_SPELL, spell);
}

static inline bool ath_is_channel(const ath_spell *spell) {
    return spell->payload >= ATH_CHANNELLED_DURATION;
}

// conditions.c
ath_refusal ath_check_start(ath_world *world, uint32_t caster, ath_id spell, ath_entity target);
// What is checked again when a cast lands.
ath_refusal ath_check_aim(ath_world *world, uint32_t caster, const ath_spell *spell, ath_entity target);
ath_refusal ath_check_cost(const ath_world *world, uint32_t caster, const ath_spell *spell);

// casts.c
void ath_on_casting(ath_world *world, ath_entity entity, const void *before, void *after, void *user);
void ath_on_participant_lost(ath_world *world, const ath_event *signal);

#endif
