// Cooldowns are timestamps, so one that is running costs nothing.
#ifndef ATH_SPELL_COOLDOWNS_H
#define ATH_SPELL_COOLDOWNS_H

#include "spell/spell.h"

typedef struct ath_cooldown {
    ath_time until;
    ath_id spell;
} ath_cooldown;

// Most casters have one cooldown running, which is then read without a trip to the heap.
typedef struct ath_cooldowns {
    ath_time global_until;
    ath_cooldown first;
    ath_list others; // of ath_cooldown
} ath_cooldowns;

extern const ath_shape ath_cooldowns_shape;

// When the spell is ready again; in the past if it is ready now.
ath_time ath_ready_at(const ath_world *world, const ath_cooldowns *cooldowns, ath_id spell);
void ath_start_cooldown(ath_world *world, uint32_t caster, ath_id spell, ath_time duration);
void ath_start_global_cooldown(ath_world *world, uint32_t caster, ath_time duration);

#endif
