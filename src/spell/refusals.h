// Why a cast would be refused. Nothing here changes the world.
//
// Functions that take `in_full` are compiled twice. Where ath_is_bare() has ruled out every rare feature at one look,
// they are given false, and the code for those features drops out: a feature costs nothing to a spell without it.
#ifndef ATH_SPELL_REFUSALS_H
#define ATH_SPELL_REFUSALS_H

#include "spell/cooldowns.h"

ath_refusal ath_check_point(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_point point);
// Conditions explain themselves in `why`, which may be NULL.
ath_refusal ath_check_conditions(ath_world *world, uint32_t caster, const ath_spell *spell, const ath_aim *aim,
                                 const char **why);
// Its two halves, which give NULL or why not.
const char *ath_unmet_condition(ath_world *world, ath_landing landing, const ath_spell *spell);
const char *ath_verb_obstacle(ath_world *world, ath_landing landing, const ath_spell *spell);
const ath_reagent *ath_missing_reagent(const ath_world *world, uint32_t caster, const ath_spell *spell);
// Words for a refusal that has just been given, where they can say more than ath_reason_for(); else NULL.
const char *ath_particular_reason(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_refusal refusal);
bool ath_is_offered(const ath_world *world, uint32_t caster, const ath_aim *aim);
bool ath_is_ruled_out_by_taunt(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_entity target);
// Leaves in `aim` what the spell's targeting takes.
void ath_trim_aim(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_aim *aim);

// Both indices must be within the world's.
ATH_INLINE bool ath_is_bare(const ath_world *world, const ath_spell *spell, uint32_t caster, uint32_t target) {
    const uint64_t rare = ath_bit(ATH_CARRIED) | ath_bit(ATH_ACTIVE_STATUSES) | ath_bit(ATH_ATTRIBUTES);
    return spell->is_bare && !ath_spell_state_of(world)->has_hooks && !ath_page_has_any(world, caster, rare) &&
           !ath_page_has_any(world, target, ath_bit(ATH_CARRIED));
}

static inline ath_refusal ath_check_range(const ath_spell *spell, double distance) {
    if (distance > spell->range.max + ATH_RANGE_SLACK) {
        return ATH_REFUSED_TOO_FAR;
    }
    return distance < spell->range.min - ATH_RANGE_SLACK && distance >= 0 ? ATH_REFUSED_TOO_CLOSE : ATH_ACCEPTED;
}

// Most targets are, and this needs no square root to tell.
ATH_INLINE bool ath_is_plainly_in_range(const ath_world *world, uint32_t caster, const ath_spell *spell,
                                        uint32_t target) {
    const ath_position *const here = ath_position_of(world, caster);
    const ath_position *const there = ath_position_of(world, target);
    if (!here || !there || ath_bits_of(spell->range.min) || world->catalog->settings.distance == ATH_MANHATTAN) {
        return false;
    }
    const float x = there->x - here->x;
    const float y = there->y - here->y;
    const float z = there->z - here->z;
    return (x * x + y * y + z * z) * 1.0001F < spell->range.max * spell->range.max;
}

static inline bool ath_is_blind(const ath_world *world, uint32_t caster) {
    return ath_control_of(world, caster) >> ATH_BLIND & 1U;
}

// What one carries is always in reach.
ATH_INLINE ath_refusal ath_check_reach(ath_world *world, uint32_t caster, const ath_spell *spell, uint32_t target,
                                       bool in_full) {
    const ath_entity *const holder = in_full ? ath_lookup(world, target, ATH_CARRIED) : NULL;
    if (holder && ath_index(*holder) == caster) {
        return ATH_ACCEPTED;
    }
    if ((spell->range.max < ATH_ANY_RANGE || spell->range.min > 0) &&
        (in_full || !ath_is_plainly_in_range(world, caster, spell, target))) {
        const double distance = in_full
                                    ? ath_distance_between(world, caster, target)
                                    : ath_gap(world, ath_position_of(world, caster), ath_position_of(world, target));
        const ath_refusal refusal = ath_check_range(spell, distance);
        if (refusal) {
            return refusal;
        }
    }
    const bool may_be_hidden = in_full || ath_space_of(world)->has_obstacles;
    const bool is_hidden = may_be_hidden && spell->needs_sight && caster != target &&
                           ((in_full && ath_is_blind(world, caster)) || !ath_entities_see(world, caster, target));
    return is_hidden ? ATH_REFUSED_NO_LINE_OF_SIGHT : ATH_ACCEPTED;
}

ATH_INLINE ath_refusal ath_check_aim(ath_world *world, uint32_t caster, const ath_spell *spell, const ath_aim *aim,
                                     bool in_full) {
    const int32_t shape = in_full ? spell->targeting.shape : ATH_SINGLE_TARGET;
    if (shape == ATH_GROUND_TARGETTED_AOE && aim->has_point) {
        return ath_check_point(world, caster, spell, aim->point);
    }
    const bool is_for_company = shape == ATH_GROUP_MEMBERS || shape == ATH_RAID_MEMBERS;
    if (in_full && !ath_needs_target(spell) && shape != ATH_GROUND_TARGETTED_AOE && !(is_for_company && aim->target)) {
        return ATH_ACCEPTED;
    }
    const uint32_t target = ath_index(aim->target);
    // A trigger can always aim at its owner, which may be dying or no participant.
    if (!ath_is_live(world, aim->target) ||
        ((ath_holds(world, target, ATH_DEAD) ||
          !((in_full && ath_is_area(spell)) || ath_is_participant(world, target))) &&
         target != caster)) {
        return ATH_REFUSED_BAD_TARGET;
    }
    return ath_check_reach(world, caster, spell, target, in_full);
}

ATH_INLINE ath_refusal ath_check_price(const ath_world *world, uint32_t caster, const ath_spell *spell, bool in_full) {
    const ath_cost *const costs = ath_catalog_items(world->catalog, spell->cost);
    const uint32_t count = ath_catalog_count(world->catalog, spell->cost);
    for (uint32_t i = 0; i < count; i++) {
        const ath_pool *const pool = ath_pool_of(world, caster, costs[i].pool);
        if ((pool ? pool->current : 0) < costs[i].amount) {
            return ATH_REFUSED_COST;
        }
    }
    return in_full && spell->reagents && ath_missing_reagent(world, caster, spell) ? ATH_REFUSED_REAGENT : ATH_ACCEPTED;
}

ATH_INLINE ath_refusal ath_check_readiness(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_id id,
                                           bool by_choice, bool in_full) {
    if (in_full && ath_control_of(world, caster) & (ATH_HELPLESS | (spell->silenceable ? 1U << ATH_SILENCE : 0U))) {
        return ATH_REFUSED_SILENCED;
    }
    if (by_choice && ath_holds(world, caster, ATH_CASTING)) {
        return ATH_REFUSED_BUSY;
    }
    ath_cooldowns *const cooldowns = ath_cooldowns_of(world, caster);
    if (cooldowns && cooldowns->global_until > world->now && by_choice && !spell->off_global_cooldown) {
        return ATH_REFUSED_GLOBAL_COOLDOWN;
    }
    return cooldowns && ath_ready_at(world, cooldowns, id, spell) > world->now ? ATH_REFUSED_COOLDOWN : ATH_ACCEPTED;
}

// Trims `aim` to what the spell takes, and says whether it can be cast.
ATH_INLINE ath_refusal ath_check_start(ath_world *world, uint32_t caster, const ath_spell *spell, ath_aim *aim,
                                       ath_cast_manner manner, const char **why, bool in_full) {
    const bool by_choice = manner == ATH_BY_CHOICE;
    if (manner != ATH_BY_LAST_GASP && ath_holds(world, caster, ATH_DEAD)) {
        return ATH_REFUSED_DEAD;
    }
    const ath_spellbook *const book = ath_lookup_sized(world, caster, ATH_SPELLBOOK, sizeof *book);
    const bool is_own = !by_choice || (book && ath_book_allows(world, book->private_spells, aim->spell));
    if (!is_own && !ath_is_offered(world, caster, aim)) {
        return ATH_REFUSED_NOT_KNOWN;
    }
    ath_refusal refusal = ath_check_readiness(world, caster, spell, aim->spell, by_choice, in_full);
    // Whatever a public spell is aimed at, its owner must be within reach.
    if (in_full && !refusal && !is_own && !ath_needs_target(spell)) {
        refusal = ath_is_alive(world, aim->target) ? ath_check_reach(world, caster, spell, ath_index(aim->target), true)
                                                   : ATH_REFUSED_BAD_TARGET;
    }
    if (in_full && !refusal && by_choice && ath_needs_target(spell) &&
        ath_is_ruled_out_by_taunt(world, caster, spell, aim->target)) {
        refusal = ATH_REFUSED_BAD_TARGET;
    }
    if (in_full) {
        ath_trim_aim(world, caster, spell, aim);
    }
    refusal = refusal ? refusal : ath_check_aim(world, caster, spell, aim, in_full);
    refusal = refusal ? refusal : ath_check_price(world, caster, spell, in_full);
    return refusal || !in_full ? refusal : ath_check_conditions(world, caster, spell, aim, why);
}

// What is checked again when a cast lands.
ATH_INLINE ath_refusal ath_check_landing(ath_world *world, const ath_cast_context *cast, bool pays, bool does_verbs,
                                         bool in_full) {
    const uint32_t caster = ath_index(cast->caster);
    ath_refusal refusal = ath_check_aim(world, caster, cast->spell, &cast->state.aim, in_full);
    refusal = refusal || !pays ? refusal : ath_check_price(world, caster, cast->spell, in_full);
    if (in_full && !refusal && does_verbs && cast->spell->has_verbs &&
        ath_verb_obstacle(world, ath_landing_for(cast->caster, &cast->state.aim), cast->spell)) {
        return ATH_REFUSED_CONDITION;
    }
    return refusal;
}

#endif
