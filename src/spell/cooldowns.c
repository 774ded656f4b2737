#include "spell/cooldowns.h"

#include "ecs/write.h"

static const ath_field cooldown_fields[] = {
    {ATH_FIELD("spell", ath_cooldown, spell, REF), .kind = ATH_KIND_SPELL},
    {ATH_FIELD("until", ath_cooldown, until, TIME)},
};
static const ath_shape cooldown_shape = {ATH_SHAPE(ath_cooldown, cooldown_fields)};

static const ath_field cooldowns_fields[] = {
    {ATH_FIELD("globalUntil", ath_cooldowns, global_until, TIME)},
    {ATH_FIELD("first", ath_cooldowns, first, STRUCT), .shape = &cooldown_shape},
    {ATH_FIELD("others", ath_cooldowns, others, STRUCT), .shape = &cooldown_shape, .flags = ATH_FIELD_LIST},
};
const ath_shape ath_cooldowns_shape = {ATH_SHAPE(ath_cooldowns, cooldowns_fields)};

ath_time ath_ready_at(const ath_world *world, const ath_cooldowns *cooldowns, ath_id spell) {
    ath_time until = cooldowns->first.spell == spell ? cooldowns->first.until : 0;
    const ath_cooldown *const others = ath_list_items(world, cooldowns->others);
    for (uint32_t i = 0; i < ath_list_count(world, cooldowns->others); i++) {
        until = others[i].spell == spell ? ATH_MAX(until, others[i].until) : until;
    }
    return until;
}

static ath_cooldowns *cooldowns_of(ath_world *world, uint32_t caster) {
    if (!ath_holds(world, caster, ATH_COOLDOWNS)) {
        ath_put(world, caster, ATH_COOLDOWNS, &(ath_cooldowns){0});
    }
    return ath_lookup(world, caster, ATH_COOLDOWNS);
}

// Entries that have run out are used again, so the list is as long as the most that ever ran at once.
static ath_cooldown *free_entry(ath_world *world, ath_cooldowns *cooldowns) {
    if (cooldowns->first.until <= world->now) {
        return &cooldowns->first;
    }
    for (uint32_t i = 0; i < ath_list_count(world, cooldowns->others); i++) {
        ath_cooldown *const entry = (ath_cooldown *)ath_heap_items(&world->heap, cooldowns->others) + i;
        if (entry->until <= world->now) {
            return entry;
        }
    }
    return ath_append_item(world, ATH_COOLDOWNS, &cooldowns->others, sizeof(ath_cooldown));
}

void ath_start_cooldown(ath_world *world, uint32_t caster, ath_id spell, ath_time duration) {
    ath_cooldowns *const cooldowns = cooldowns_of(world, caster);
    ath_cooldown *const entry = cooldowns ? free_entry(world, cooldowns) : NULL;
    if (entry) {
        *entry = (ath_cooldown){.until = world->now + duration, .spell = spell};
    }
}

void ath_start_global_cooldown(ath_world *world, uint32_t caster, ath_time duration) {
    ath_cooldowns *const cooldowns = cooldowns_of(world, caster);
    if (cooldowns) {
        cooldowns->global_until = world->now + duration;
    }
}

ath_time ath_cooldown_left(const ath_world *world, ath_entity caster, ath_id spell) {
    if (!ath_has(world, caster, ATH_COOLDOWNS)) {
        return 0;
    }
    const ath_time until = ath_ready_at(world, ath_value(world, ath_index(caster), ATH_COOLDOWNS), spell);
    return ATH_MAX(until - world->now, 0);
}
