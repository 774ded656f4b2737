#include "spell/cooldowns.h"

#include "ecs/checks.h"
#include "ecs/input.h"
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

// Until every charge is back.
static ath_time time_to_full(const ath_world *world, ath_entity caster, ath_id spell) {
    ath_cooldowns *const cooldowns =
        is_question_sound(world, caster, spell) ? ath_lookup(world, ath_index(caster), ATH_COOLDOWNS) : NULL;
    const ath_cooldown *const entry =
        cooldowns ? ath_find_cooldown(world, cooldowns, spell, ath_spell_of(world, spell)) : NULL;
    return entry ? ATH_MAX(entry->until - world->now, 0) : 0;
}

ath_time ath_cooldown_left(const ath_world *world, ath_entity caster, ath_id spell) {
    const ath_time left = time_to_full(world, caster, spell);
    const ath_spell *const def = left ? ath_spell_of(world, spell) : NULL;
    return def ? ATH_MAX(left - (def->charges - 1) * def->cooldown, 0) : 0;
}

ath_time ath_global_cooldown_left(const ath_world *world, ath_entity caster) {
    const ath_cooldowns *const cooldowns =
        ath_exists(world, caster) ? ath_lookup(world, ath_index(caster), ATH_COOLDOWNS) : NULL;
    return cooldowns ? ATH_MAX(cooldowns->global_until - world->now, 0) : 0;
}

uint32_t ath_charges_left(const ath_world *world, ath_entity caster, ath_id spell) {
    if (!is_question_sound(world, caster, spell)) {
        return 0;
    }
    const ath_spell *const def = ath_spell_of(world, spell);
    const ath_time left = time_to_full(world, caster, spell);
    const int64_t spent = !left ? 0 : def->cooldown ? (left - 1) / def->cooldown + 1 : def->charges;
    return spent < def->charges ? (uint32_t)(def->charges - spent) : 0;
}

// With a charge in hand the spell has a cooldown to divide by. Without, a group may hold it back for longer than that.
ath_time ath_recharge_left(const ath_world *world, ath_entity caster, ath_id spell) {
    const ath_time left = time_to_full(world, caster, spell);
    return left && ath_charges_left(world, caster, spell) ? (left - 1) % ath_spell_of(world, spell)->cooldown + 1
                                                          : ath_cooldown_left(world, caster, spell);
}

static void shorten(const ath_world *world, ath_time *until, ath_time by) {
    *until -= *until > world->now ? ATH_MIN(by, *until - world->now) : 0;
}

ath_result ath_shorten_cooldown(ath_world *world, ath_entity caster, ath_id spell, ath_time by) {
    ATH_RECORD(ath_result, world, ATH_INPUT_SHORTEN_COOLDOWN, .id = spell, .entity = caster, .amount = by)
    ath_result result = ath_check_entity(world, caster);
    result = result == ATH_OK && spell ? ath_check_id(world, ATH_KIND_SPELL, spell) : result;
    if (result == ATH_OK && (by < 0 || by > ATH_MAX_TIME)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a cooldown is shortened by 0 to a billion seconds");
    }
    ath_cooldowns *const cooldowns = result == ATH_OK ? ath_lookup(world, ath_index(caster), ATH_COOLDOWNS) : NULL;
    if (!cooldowns) {
        return result;
    }
    shorten(world, &cooldowns->global_until, spell ? 0 : by);
    ath_cooldown *const others = ath_heap_items(&world->heap, cooldowns->others);
    for (uint32_t i = 0; i <= ath_heap_count(&world->heap, cooldowns->others); i++) {
        ath_cooldown *const entry = i ? &others[i - 1] : &cooldowns->first;
        if (!spell || ath_is_cooldown_of(entry, spell, ath_spell_of(world, spell))) {
            shorten(world, &entry->until, by);
        }
    }
    return ATH_OK;
}
