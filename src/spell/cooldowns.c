#include "spell/cooldowns.h"

#include "ecs/write.h"

static const ath_field cooldown_fields[] = {
    {ATH_FIELD("spell", ath_cooldown, spell, REF), .kind = ATH_KIND_SPELL},
    {ATH_FIELD("group", ath_cooldown, group, REF), .kind = ATH_KIND_TAG},
    {ATH_FIELD("until", ath_cooldown, until, TIME), .flags = ATH_FIELD_INSTANT},
};
static const ath_shape cooldown_shape = {ATH_SHAPE(ath_cooldown, cooldown_fields)};

static const ath_field cooldowns_fields[] = {
    {ATH_FIELD("globalUntil", ath_cooldowns, global_until, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("first", ath_cooldowns, first, STRUCT), .shape = &cooldown_shape},
    {ATH_FIELD("others", ath_cooldowns, others, STRUCT), .shape = &cooldown_shape, .flags = ATH_FIELD_LIST},
};
const ath_shape ath_cooldowns_shape = {ATH_SHAPE(ath_cooldowns, cooldowns_fields)};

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

void ath_start_cooldown(ath_world *world, uint32_t caster, ath_id id, const ath_spell *spell) {
    ath_cooldowns *const cooldowns = cooldowns_of(world, caster);
    ath_cooldown *entry = cooldowns ? ath_find_cooldown(world, cooldowns, id, spell) : NULL;
    entry = entry || !cooldowns ? entry : free_entry(world, cooldowns);
    if (entry) {
        *entry = (ath_cooldown){ATH_MAX(entry->until, world->now) + spell->cooldown, spell->cooldown_group ? 0 : id,
                                spell->cooldown_group};
    }
}

void ath_start_global_cooldown(ath_world *world, uint32_t caster, ath_time duration) {
    ath_cooldowns *const cooldowns = cooldowns_of(world, caster);
    if (cooldowns) {
        cooldowns->global_until = world->now + duration;
    }
}

static bool is_question_sound(const ath_world *world, ath_entity caster, ath_id spell) {
    return ath_exists(world, caster) && ath_is_defined(world->catalog, ATH_KIND_SPELL, spell);
}

ath_time ath_cooldown_left(const ath_world *world, ath_entity caster, ath_id spell) {
    ath_cooldowns *const cooldowns =
        is_question_sound(world, caster, spell) ? ath_lookup(world, ath_index(caster), ATH_COOLDOWNS) : NULL;
    const ath_time left =
        cooldowns ? ath_ready_at(world, cooldowns, spell, ath_spell_of(world, spell)) - world->now : 0;
    return ATH_MAX(left, 0);
}

uint32_t ath_charges_left(const ath_world *world, ath_entity caster, ath_id spell) {
    if (!is_question_sound(world, caster, spell)) {
        return 0;
    }
    const ath_spell *const def = ath_spell_of(world, spell);
    ath_cooldowns *const cooldowns = ath_lookup(world, ath_index(caster), ATH_COOLDOWNS);
    const ath_cooldown *const entry = cooldowns ? ath_find_cooldown(world, cooldowns, spell, def) : NULL;
    if (!entry || entry->until <= world->now) {
        return (uint32_t)def->charges;
    }
    const int64_t spent = def->cooldown ? (entry->until - world->now - 1) / def->cooldown + 1 : def->charges;
    return spent < def->charges ? (uint32_t)(def->charges - spent) : 0;
}
