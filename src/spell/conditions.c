// Why a cast would be refused. Nothing here changes the world.
#include "space/space.h"
#include "spell/cooldowns.h"

const char *ath_refusal_name(ath_refusal refusal) {
    static const char *const names[ATH_REFUSAL_COUNT] = {
        "accepted",  "unknownSpell", "dead",   "notKnown",      "silenced", "busy",    "globalCooldown", "cooldown",
        "badTarget", "tooClose",     "tooFar", "noLineOfSight", "cost",     "reagent", "condition",      "error"};
    return (uint32_t)refusal < ATH_REFUSAL_COUNT ? names[refusal] : "";
}

static bool knows(const ath_world *world, uint32_t caster, ath_id spell) {
    const ath_spellbook *const book = ath_lookup(world, caster, ATH_SPELLBOOK);
    const ath_list list = book ? book->private_spells : 0;
    const ath_spellbook_entry *const entries = ath_list_items(world, list);
    for (uint32_t i = 0; i < ath_list_count(world, list); i++) {
        if (entries[i].spell == spell) {
            return true;
        }
    }
    return false;
}

static bool is_participant(const ath_world *world, uint32_t index) {
    return ath_holds(world, index, ATH_HEALTH) || ath_holds(world, index, ATH_QI) ||
           ath_holds(world, index, ATH_SPELLBOOK);
}

ath_refusal ath_check_aim(ath_world *world, uint32_t caster, const ath_spell *spell, ath_entity target) {
    if (spell->targeting != ATH_SINGLE_TARGET) {
        return ATH_ACCEPTED;
    }
    const uint32_t index = ath_index(target);
    if (!ath_is_live(world, target) || ath_holds(world, index, ATH_DEAD) || !is_participant(world, index)) {
        return ATH_REFUSED_BAD_TARGET;
    }
    const bool has_range = spell->range.min > 0 || spell->range.max < ATH_ANY_RANGE;
    const double distance = has_range ? ath_distance_between(world, caster, index) : -1;
    if (distance >= 0 && distance < spell->range.min - ATH_RANGE_SLACK) {
        return ATH_REFUSED_TOO_CLOSE;
    }
    return distance > spell->range.max + ATH_RANGE_SLACK ? ATH_REFUSED_TOO_FAR : ATH_ACCEPTED;
}

ath_refusal ath_check_cost(const ath_world *world, uint32_t caster, const ath_spell *spell) {
    const ath_cost *const costs = ath_catalog_items(world->catalog, spell->cost);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, spell->cost); i++) {
        const ath_pool *const pool = ath_pool_of(world, caster, costs[i].pool);
        if ((pool ? pool->current : 0) < costs[i].amount) {
            return ATH_REFUSED_COST;
        }
    }
    return ATH_ACCEPTED;
}

ath_refusal ath_check_start(ath_world *world, uint32_t caster, ath_id spell, ath_entity target) {
    if (ath_holds(world, caster, ATH_DEAD)) {
        return ATH_REFUSED_DEAD;
    }
    if (!knows(world, caster, spell)) {
        return ATH_REFUSED_NOT_KNOWN;
    }
    if (ath_holds(world, caster, ATH_CASTING)) {
        return ATH_REFUSED_BUSY;
    }
    const ath_cooldowns *const cooldowns = ath_lookup(world, caster, ATH_COOLDOWNS);
    if (cooldowns && cooldowns->global_until > world->now) {
        return ATH_REFUSED_GLOBAL_COOLDOWN;
    }
    if (cooldowns && ath_ready_at(world, cooldowns, spell) > world->now) {
        return ATH_REFUSED_COOLDOWN;
    }
    const ath_refusal aim = ath_check_aim(world, caster, ath_spell_of(world, spell), target);
    return aim ? aim : ath_check_cost(world, caster, ath_spell_of(world, spell));
}
