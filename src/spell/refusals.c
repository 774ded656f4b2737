// Why a cast would be refused. Nothing here changes the world.
#include "content/effects.h"
#include "spell/cooldowns.h"
#include "spell/things.h"

static const struct {
    const char *name, *reason;
} refusals[ATH_REFUSAL_COUNT] = {
    {"accepted", ""},
    {"unknownSpell", "there is no such spell"},
    {"dead", "the caster is dead"},
    {"notKnown", "the spell is not known"},
    {"silenced", "the caster cannot cast now"},
    {"busy", "another cast is under way"},
    {"globalCooldown", "it is too soon after the last spell"},
    {"cooldown", "the spell is not ready"},
    {"badTarget", "it needs another target"},
    {"tooClose", "the target is too close"},
    {"tooFar", "the target is too far away"},
    {"noLineOfSight", "the target is out of sight"},
    {"cost", "the caster cannot pay for it"},
    {"reagent", "it needs something that the caster does not carry"},
    {"condition", "a condition does not hold"},
    {"error", "the call was wrong"},
};

const char *ath_refusal_name(ath_refusal refusal) {
    return (uint32_t)refusal < ATH_REFUSAL_COUNT ? refusals[refusal].name : "";
}

const char *ath_reason_for(ath_refusal refusal) {
    return refusals[refusal].reason;
}

static inline ath_refusal check_range(const ath_spell *spell, double distance) {
    if (distance >= 0 && distance < spell->range.min - ATH_RANGE_SLACK) {
        return ATH_REFUSED_TOO_CLOSE;
    }
    return distance > spell->range.max + ATH_RANGE_SLACK ? ATH_REFUSED_TOO_FAR : ATH_ACCEPTED;
}

static bool is_blind(const ath_world *world, uint32_t caster) {
    return ath_control_of(world, caster) >> ATH_BLIND & 1U;
}

static bool is_in_own_hands(const ath_world *world, uint32_t caster, uint32_t target) {
    const ath_entity *const holder = ath_lookup(world, target, ATH_CARRIED);
    return holder && ath_index(*holder) == caster;
}

// What one carries is always in reach.
ATH_INLINE ath_refusal check_reach(ath_world *world, uint32_t caster, const ath_spell *spell, uint32_t target) {
    if (is_in_own_hands(world, caster, target)) {
        return ATH_ACCEPTED;
    }
    const bool has_range = spell->range.min > 0 || spell->range.max < ATH_ANY_RANGE;
    const ath_refusal refusal =
        has_range ? check_range(spell, ath_distance_between(world, caster, target)) : ATH_ACCEPTED;
    if (refusal || !spell->needs_sight || caster == target) {
        return refusal;
    }
    const bool may_be_hidden = world->def.space.sight || ath_space_of(world)->has_obstacles;
    return is_blind(world, caster) || (may_be_hidden && !ath_entities_see(world, caster, target))
               ? ATH_REFUSED_NO_LINE_OF_SIGHT
               : ATH_ACCEPTED;
}

static ath_refusal check_point(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_point point) {
    const ath_position *const here = ath_whereabouts(world, caster);
    const ath_refusal refusal = here ? check_range(spell, ath_measure(world, ath_point_of(here), point)) : ATH_ACCEPTED;
    const ath_cell cell = ath_cell_of_point(world, point);
    const ath_cell own = here ? ath_cell_of(world, here) : cell;
    // An area that began inside a wall would come out on both sides.
    const bool is_in_wall =
        ath_on_grid(ath_space_of(world), own.x, own.y) && ath_get_passage(world, cell.x, cell.y) & ATH_PASSAGE_SOLID;
    if (refusal || is_in_wall) {
        return refusal ? refusal : ATH_REFUSED_NO_LINE_OF_SIGHT;
    }
    const bool is_hidden = is_blind(world, caster) || (here && !ath_points_see(world, ath_point_of(here), point));
    return spell->needs_sight && is_hidden ? ATH_REFUSED_NO_LINE_OF_SIGHT : ATH_ACCEPTED;
}

static bool is_ruled_out_by_taunt(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_entity target) {
    const ath_entity self = ath_entity_in(world, caster);
    const ath_entity taunter = ath_controller(world, self, ATH_TAUNT);
    return ath_alive(world, taunter) && target != taunter && !spell->has_verbs &&
           ath_get_disposition(world, self, target) != ATH_LIKES;
}

ATH_INLINE ath_refusal check_aim(ath_world *world, uint32_t caster, const ath_spell *spell, const ath_aim *aim) {
    const int32_t shape = spell->targeting.shape;
    if (shape == ATH_GROUND_TARGETTED_AOE && aim->has_point) {
        return check_point(world, caster, spell, aim->point);
    }
    const bool is_for_company = shape == ATH_GROUP_MEMBERS || shape == ATH_RAID_MEMBERS;
    if (!ath_needs_target(spell) && shape != ATH_GROUND_TARGETTED_AOE && !(is_for_company && aim->target)) {
        return ATH_ACCEPTED;
    }
    const uint32_t target = ath_index(aim->target);
    if (!ath_is_live(world, aim->target) || ath_holds(world, target, ATH_DEAD) ||
        (!ath_is_area(spell) && !ath_is_participant(world, target))) {
        return ATH_REFUSED_BAD_TARGET;
    }
    return check_reach(world, caster, spell, target);
}

static bool has_reagents(const ath_world *world, uint32_t caster, const ath_spell *spell) {
    const ath_reagent *const reagents = ath_catalog_items(world->catalog, spell->reagents);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, spell->reagents); i++) {
        if (ath_count_carried(world, caster, reagents[i].item) < (uint32_t)reagents[i].count) {
            return false;
        }
    }
    return true;
}

ATH_INLINE ath_refusal check_price(const ath_world *world, uint32_t caster, const ath_spell *spell) {
    const ath_cost *const costs = ath_catalog_items(world->catalog, spell->cost);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, spell->cost); i++) {
        const ath_pool *const pool = ath_pool_of(world, caster, costs[i].pool);
        if ((pool ? pool->current : 0) < costs[i].amount) {
            return ATH_REFUSED_COST;
        }
    }
    return spell->reagents && !has_reagents(world, caster, spell) ? ATH_REFUSED_REAGENT : ATH_ACCEPTED;
}

// A `target` of 0 leaves out the conditions about targets.
static const char *unmet_condition(ath_world *world, ath_landing landing, ath_list conditions, bool with_source,
                                   ath_entity target) {
    const ath_part *const parts = ath_catalog_items(world->catalog, conditions);
    const char *why = NULL;
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, conditions) && !why; i++) {
        landing.subject = !parts[i].on_source ? target : with_source ? landing.source : 0;
        why = landing.subject ? ath_condition_obstacle(world, &parts[i], &landing) : NULL;
    }
    return why;
}

bool ath_suits(ath_world *world, const ath_cast_context *cast, ath_entity target) {
    return !unmet_condition(world, ath_landing_for(cast->caster, &cast->state.aim), cast->spell->conditions, false,
                            target);
}

// Only the first verb is asked, since it may clear the way for the next, as unlocking does for opening.
static const char *verb_obstacle(ath_world *world, ath_landing landing, const ath_spell *spell) {
    const ath_part *effect = ath_catalog_items(world->catalog, spell->effects);
    while (!ath_effect_of(world->catalog, effect)->is_verb) {
        effect++;
    }
    landing.subject = effect->on_source ? landing.source : ath_has_one_target(spell) ? landing.subject : 0;
    return landing.subject ? ath_effect_obstacle(world, effect, &landing) : NULL;
}

static ath_refusal check_conditions(ath_world *world, uint32_t caster, const ath_spell *spell, const ath_aim *aim,
                                    const char **why) {
    const ath_landing landing = ath_landing_for(ath_entity_in(world, caster), aim);
    const bool has_first_target = ath_has_one_target(spell) || spell->targeting.shape == ATH_CHAIN;
    const char *obstacle = unmet_condition(world, landing, spell->conditions, true, has_first_target ? aim->target : 0);
    obstacle = obstacle || !spell->has_verbs ? obstacle : verb_obstacle(world, landing, spell);
    if (obstacle && why) {
        *why = obstacle;
    }
    return obstacle ? ATH_REFUSED_CONDITION : ATH_ACCEPTED;
}

ath_refusal ath_check_landing(ath_world *world, const ath_cast_context *cast, bool pays, bool does_verbs) {
    const uint32_t caster = ath_index(cast->caster);
    ath_refusal refusal = check_aim(world, caster, cast->spell, &cast->state.aim);
    refusal = refusal || !pays ? refusal : check_price(world, caster, cast->spell);
    if (!refusal && does_verbs && cast->spell->has_verbs &&
        verb_obstacle(world, ath_landing_for(cast->caster, &cast->state.aim), cast->spell)) {
        return ATH_REFUSED_CONDITION;
    }
    return refusal;
}

static void trim_aim(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_aim *aim) {
    const int32_t shape = spell->targeting.shape;
    if (shape == ATH_TARGET_SELF) {
        aim->target = ath_entity_in(world, caster);
    } else if (shape == ATH_TARGET_NONE || shape == ATH_SOURCE_BASED_AOE) {
        aim->target = 0;
    } else if (shape == ATH_GROUND_TARGETTED_AOE) {
        const ath_position *const there = aim->has_point ? NULL : ath_locate(world, aim->target);
        aim->point = there ? ath_point_of(there) : aim->point;
        aim->has_point |= there != NULL;
        aim->target = aim->has_point ? 0 : aim->target;
    }
}

static bool is_offered(const ath_world *world, uint32_t caster, const ath_aim *aim) {
    const bool is_another = ath_is_live(world, aim->target) && ath_index(aim->target) != caster;
    const ath_spellbook *const book = is_another ? ath_lookup(world, ath_index(aim->target), ATH_SPELLBOOK) : NULL;
    return book && ath_is_participant(world, caster) && ath_book_allows(world, book->public_spells, aim->spell);
}

ATH_INLINE ath_refusal check_readiness(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_id id,
                                       bool by_choice) {
    if (ath_control_of(world, caster) & (ATH_HELPLESS | (spell->silenceable ? 1U << ATH_SILENCE : 0U))) {
        return ATH_REFUSED_SILENCED;
    }
    if (by_choice && ath_holds(world, caster, ATH_CASTING)) {
        return ATH_REFUSED_BUSY;
    }
    ath_cooldowns *const cooldowns = ath_lookup(world, caster, ATH_COOLDOWNS);
    if (cooldowns && cooldowns->global_until > world->now && by_choice && !spell->off_global_cooldown) {
        return ATH_REFUSED_GLOBAL_COOLDOWN;
    }
    return cooldowns && ath_ready_at(world, cooldowns, id, spell) > world->now ? ATH_REFUSED_COOLDOWN : ATH_ACCEPTED;
}

ath_refusal ath_check_start(ath_world *world, uint32_t caster, ath_aim *aim, ath_cast_manner manner, const char **why) {
    const ath_spell *const spell = ath_spell_of(world, aim->spell);
    if (manner != ATH_BY_LAST_GASP && ath_holds(world, caster, ATH_DEAD)) {
        return ATH_REFUSED_DEAD;
    }
    const ath_spellbook *const book = ath_lookup(world, caster, ATH_SPELLBOOK);
    const bool is_own = manner != ATH_BY_CHOICE || (book && ath_book_allows(world, book->private_spells, aim->spell));
    if (!is_own && !is_offered(world, caster, aim)) {
        return ATH_REFUSED_NOT_KNOWN;
    }
    ath_refusal refusal = check_readiness(world, caster, spell, aim->spell, manner == ATH_BY_CHOICE);
    // Whatever a public spell is aimed at, its owner must be within reach.
    if (!refusal && !is_own && !ath_needs_target(spell)) {
        refusal = ath_alive(world, aim->target) ? check_reach(world, caster, spell, ath_index(aim->target))
                                                : ATH_REFUSED_BAD_TARGET;
    }
    if (!refusal && manner == ATH_BY_CHOICE && ath_control_of(world, caster) && ath_needs_target(spell) &&
        is_ruled_out_by_taunt(world, caster, spell, aim->target)) {
        refusal = ATH_REFUSED_BAD_TARGET;
    }
    if (spell->targeting.shape != ATH_SINGLE_TARGET) {
        trim_aim(world, caster, spell, aim);
    }
    refusal = refusal ? refusal : check_aim(world, caster, spell, aim);
    refusal = refusal ? refusal : check_price(world, caster, spell);
    return refusal || !(spell->conditions || spell->has_verbs) ? refusal
                                                               : check_conditions(world, caster, spell, aim, why);
}
