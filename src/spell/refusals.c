// The checks that few casts need.
#include "spell/refusals.h"

#include "content/effects.h"
#include "spell/things.h"

static const struct {
    const char *name, *reason;
} refusals[ATH_REFUSAL_COUNT] = {
    {"accepted", ""},
    {"unknownSpell", "there is no such spell"},
    {"dead", "the caster is dead"},
    {"notKnown", "the spell is not known"},
    {"silenced", "the caster is silenced"},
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

ath_refusal ath_check_point(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_point point) {
    const ath_position *const here = ath_whereabouts(world, caster);
    const ath_refusal refusal =
        here ? ath_check_range(spell, ath_measure(world, ath_point_of(here), point)) : ATH_ACCEPTED;
    const ath_cell cell = ath_cell_of_point(world, point);
    const ath_cell own = here ? ath_cell_of(world, here) : cell;
    // An area that began inside a wall would come out on both sides.
    const bool is_in_wall =
        ath_on_grid(ath_space_of(world), own.x, own.y) && ath_get_passage(world, cell.x, cell.y) & ATH_PASSAGE_SOLID;
    if (refusal || is_in_wall) {
        return refusal ? refusal : ATH_REFUSED_NO_LINE_OF_SIGHT;
    }
    const bool is_hidden = ath_is_blind(world, caster) || (here && !ath_is_in_view(world, ath_point_of(here), point));
    return spell->needs_sight && is_hidden ? ATH_REFUSED_NO_LINE_OF_SIGHT : ATH_ACCEPTED;
}

bool ath_is_ruled_out_by_taunt(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_entity target) {
    const ath_entity self = ath_entity_in(world, caster);
    const ath_entity taunter = ath_controller(world, self, ATH_TAUNT);
    return ath_is_alive(world, taunter) && target != taunter && !spell->has_verbs &&
           ath_get_disposition(world, self, target) != ATH_LIKES;
}

const ath_reagent *ath_missing_reagent(const ath_world *world, uint32_t caster, const ath_spell *spell) {
    const ath_reagent *const reagents = ath_catalog_items(world->catalog, spell->reagents);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, spell->reagents); i++) {
        if (!ath_carries(world, caster, reagents[i].item, (uint32_t)reagents[i].count)) {
            return &reagents[i];
        }
    }
    return NULL;
}

const char *ath_particular_reason(const ath_world *world, uint32_t caster, const ath_spell *spell,
                                  ath_refusal refusal) {
    if (refusal == ATH_REFUSED_REAGENT) {
        return ath_catalog_items(world->catalog, ath_missing_reagent(world, caster, spell)->because);
    }
    return refusal == ATH_REFUSED_SILENCED && ath_control_of(world, caster) & ATH_HELPLESS ? "the caster is helpless"
                                                                                           : NULL;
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
const char *ath_verb_obstacle(ath_world *world, ath_landing landing, const ath_spell *spell) {
    const ath_part *effect = ath_catalog_items(world->catalog, spell->effects);
    while (!ath_effect_of(world->catalog, effect)->is_verb) {
        effect++;
    }
    landing.subject = effect->on_source ? landing.source : ath_has_one_target(spell) ? landing.subject : 0;
    return landing.subject ? ath_effect_obstacle(world, effect, &landing) : NULL;
}

const char *ath_unmet_condition(ath_world *world, ath_landing landing, const ath_spell *spell) {
    const bool has_first_target = ath_has_one_target(spell) || spell->targeting.shape == ATH_CHAIN;
    return unmet_condition(world, landing, spell->conditions, true, has_first_target ? landing.subject : 0);
}

ath_refusal ath_check_conditions(ath_world *world, uint32_t caster, const ath_spell *spell, const ath_aim *aim,
                                 const char **why) {
    const ath_landing landing = ath_landing_for(ath_entity_in(world, caster), aim);
    const char *obstacle = ath_unmet_condition(world, landing, spell);
    obstacle = obstacle || !spell->has_verbs ? obstacle : ath_verb_obstacle(world, landing, spell);
    if (obstacle && why) {
        *why = obstacle;
    }
    return obstacle ? ATH_REFUSED_CONDITION : ATH_ACCEPTED;
}

void ath_trim_aim(const ath_world *world, uint32_t caster, const ath_spell *spell, ath_aim *aim) {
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

bool ath_is_offered(const ath_world *world, uint32_t caster, const ath_aim *aim) {
    const bool is_another = ath_is_live(world, aim->target) && ath_index(aim->target) != caster;
    const ath_spellbook *const book = is_another ? ath_lookup(world, ath_index(aim->target), ATH_SPELLBOOK) : NULL;
    return book && ath_is_participant(world, caster) && ath_book_allows(world, book->public_spells, aim->spell);
}
