// The public calls that start, ask about and stop casts.
#include "spell/refusals.h"

#include "ecs/checks.h"
#include "ecs/input.h"
#include "ecs/timers.h"

// A host's effect that casts its own spell again must not run out of stack.
enum { DEEPEST_CAST = 32, LOOK_AHEAD = 8 };

ath_cast_def ath_default_cast_def(void) {
    return (ath_cast_def){.aim = {.power = 1}};
}

static ath_refusal refuse_call(ath_world *world, ath_result result, const char *why) {
    ath_fail(world, result, "%s", why);
    return ATH_REFUSED_ERROR;
}

static void let_host_adjust(ath_world *world, ath_cast_def *def) {
    const bool outer = ath_begin_callback(world);
    world->def.rules.cast(world, def, world->def.rules.user);
    ath_end_callback(world, outer);
}

ath_refusal ath_try_cast(ath_world *world, ath_cast_def asked, ath_cast_manner manner, bool for_real,
                         const char **why) {
    ath_cast_def adjusted = asked;
    ath_cast_def *const def = &adjusted;
    // A dry run from inside the hook is not shown to it again.
    if (ATH_UNLIKELY(world->def.rules.cast) && !world->in_callback) {
        let_host_adjust(world, def);
    }
    if (ath_check_entity(world, def->caster) != ATH_OK) {
        return ATH_REFUSED_ERROR;
    }
    if (!(def->aim.power >= 0 && def->aim.power <= ATH_MOST_POWER) ||
        (def->aim.has_point && !ath_is_sound_point(def->aim.point))) {
        return refuse_call(world, ATH_ERROR_ARGUMENT,
                           "a cast's power must be from 0 to a trillion, and its point finite");
    }
    if (world->depth > DEEPEST_CAST) {
        return refuse_call(world, ATH_ERROR_LIMIT, "casts set each other off too deep");
    }
    if (!ath_is_defined(world->catalog, ATH_KIND_SPELL, def->aim.spell)) {
        return ATH_REFUSED_UNKNOWN_SPELL;
    }
    def->aim.point = def->aim.has_point ? def->aim.point : (ath_point){0};
    const ath_refusal refusal = ath_check_start(world, ath_index(def->caster), ath_spell_of(world, def->aim.spell),
                                                &def->aim, manner, why, true);
    if (refusal && why && !*why) {
        *why = ath_particular_reason(world, ath_index(def->caster), ath_spell_of(world, def->aim.spell), refusal);
    } else if (!refusal && for_real && ATH_UNLIKELY(world->in_callback)) {
        ath_want_cast(world, asked.caster, &asked.aim, manner);
    } else if (!refusal && for_real) {
        ath_accept_cast(world, def->caster, &def->aim, manner != ATH_BY_CHOICE);
    }
    return refusal;
}

ATH_INLINE void warm(const ath_world *world, const ath_cast_def *def) {
    if (ATH_MAX(ath_index(def->caster), ath_index(def->aim.target)) < ath_index_limit(world)) {
        ath_warm(world, ath_index(def->caster), ATH_SPELLBOOK);
        ath_warm_cast(world, ath_index(def->caster), ath_index(def->aim.target));
    }
}

// The spell, if the cast is an everyday one that nothing rare has a say in; else NULL.
ATH_INLINE const ath_spell *bare_spell_of(const ath_world *world, const ath_cast_def *def) {
    const uint32_t target = ath_index(def->aim.target);
    if (world->depth > 1 || world->in_callback || world->memory.failed || !ath_is_live(world, def->caster) ||
        target >= ath_index_limit(world) || def->aim.power != 1 || def->aim.has_point ||
        !ath_is_defined(world->catalog, ATH_KIND_SPELL, def->aim.spell)) {
        return NULL;
    }
    const ath_spell *const spell = ath_spell_of(world, def->aim.spell);
    return ath_is_bare(world, spell, ath_index(def->caster), target) ? spell : NULL;
}

ATH_INLINE ath_refusal cast_for_host(ath_world *world, const ath_cast_def *def) {
    ath_enter(world);
    const ath_spell *const bare = bare_spell_of(world, def);
    const ath_refusal refusal = bare ? ath_try_bare_cast(world, def->caster, bare, &def->aim)
                                     : ath_try_cast(world, *def, ATH_BY_CHOICE, true, NULL);
    return ath_leave(world) == ATH_ERROR_MEMORY ? ATH_REFUSED_ERROR : refusal;
}

// Out of line, so that a cast which is not recorded pays for one test and no more.
static ATH_NOINLINE ath_result record_casts(ath_world *world, const ath_cast_def *defs, uint32_t count,
                                            ath_refusal *refusals) {
    for (uint32_t i = 0; i < count; i++) {
        const ath_refusal refusal = ath_cast_with(world, &defs[i]);
        if (refusals) {
            refusals[i] = refusal;
        }
    }
    return ath_is_usable(world) ? ATH_OK : ath_unusable(world);
}

static ATH_NOINLINE ath_refusal record_cast(ath_world *world, const ath_cast_def *def) {
    const ath_input input = ath_cast_as_input(ATH_INPUT_CAST, def);
    return (ath_refusal)world->tape->take(world, &input);
}

ath_refusal ath_cast_with(ath_world *world, const ath_cast_def *def) {
    if (!world || !def) {
        return world ? refuse_call(world, ATH_ERROR_ARGUMENT, "the cast is NULL") : ATH_REFUSED_ERROR;
    }
    if (ATH_UNLIKELY(world->takes_input)) {
        return record_cast(world, def);
    }
    if (ath_outgrows_cache(world)) {
        warm(world, def);
    }
    return cast_for_host(world, def);
}

// Out of line, since most frames of a small game have no casts.
static ATH_NOINLINE ath_result cast_each(ath_world *world, const ath_cast_def *defs, uint32_t count,
                                         ath_refusal *refusals) {
    for (uint32_t i = 0, warmed = ath_outgrows_cache(world) ? 0 : count; i < count; i++) {
        for (; warmed < count && warmed <= i + LOOK_AHEAD; warmed++) {
            warm(world, &defs[warmed]);
        }
        const ath_refusal refusal = cast_for_host(world, &defs[i]);
        if (refusals) {
            refusals[i] = refusal;
        }
    }
    return ath_is_usable(world) ? ATH_OK : ath_unusable(world);
}

ath_result ath_cast_many(ath_world *world, const ath_cast_def *defs, uint32_t count, ath_refusal *refusals) {
    if (!ath_is_usable(world) || (count && !defs)) {
        return ath_is_usable(world) ? ath_fail(world, ATH_ERROR_ARGUMENT, "the array of casts is NULL")
                                    : ath_unusable(world);
    }
    if (ATH_UNLIKELY(world->takes_input)) {
        return record_casts(world, defs, count, refusals);
    }
    return count ? cast_each(world, defs, count, refusals) : ATH_OK;
}

ath_refusal ath_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target) {
    return ath_cast_with(world, &(ath_cast_def){caster, {.target = target, .power = 1, .spell = spell}});
}

ath_refusal ath_cast_named(ath_world *world, ath_entity caster, const char *spell, ath_entity target) {
    const ath_id id = ath_find(ath_world_content(world), ATH_KIND_SPELL, spell);
    if (world && !id) {
        ath_refuse_name(world, ATH_KIND_SPELL, spell);
    }
    return ath_cast(world, caster, id, target);
}

ath_verdict ath_judge_cast_with(ath_world *world, const ath_cast_def *def) {
    ath_verdict verdict = {def ? def->aim.spell : 0, ATH_REFUSED_ERROR, NULL};
    if (world && def) {
        ath_enter(world);
        verdict.refusal = ath_try_cast(world, *def, ATH_BY_CHOICE, false, &verdict.why);
        ath_leave(world);
    }
    verdict.why = verdict.why ? verdict.why : ath_reason_for(verdict.refusal);
    return verdict;
}

ath_refusal ath_judge_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target) {
    return ath_judge_cast_with(world, &(ath_cast_def){caster, {.target = target, .power = 1, .spell = spell}}).refusal;
}

ath_result ath_cancel_cast(ath_world *world, ath_entity caster) {
    ATH_RECORD(ath_result, world, ATH_INPUT_CANCEL, .entity = caster)
    const ath_result result = ath_check_entity(world, caster);
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    ath_stop_cast(world, ath_index(caster), ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_BY_HOST);
    return ath_leave(world);
}

ath_result ath_interrupt_cast(ath_world *world, ath_entity caster, ath_entity blame) {
    ATH_RECORD(ath_result, world, ATH_INPUT_INTERRUPT, .entity = caster, .other = blame)
    const ath_result result = ath_check_entity(world, caster);
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    const ath_cause outer = ath_because(world, world->cause.event, blame);
    ath_break_off_cast(world, ath_index(caster));
    world->cause = outer;
    return ath_leave(world);
}

ath_result ath_release_cast(ath_world *world, ath_entity caster) {
    ATH_RECORD(ath_result, world, ATH_INPUT_RELEASE, .entity = caster)
    const ath_result result = ath_check_entity(world, caster);
    const ath_casting *const state = ath_get(world, caster, ATH_CASTING);
    const ath_spell *const spell = state && !state->pending ? ath_spell_of(world, state->aim.spell) : NULL;
    if (result != ATH_OK || !spell || spell->payload != ATH_CHANNELLED_ACTIVE) {
        return result;
    }
    ath_enter(world);
    ath_stop_cast(world, ath_index(caster), spell->has_verbs ? ATH_EVENT_CAST_CANCELLED : ATH_EVENT_CAST_SUCCEEDED,
                  spell->has_verbs ? ATH_CANCELLED_RELEASED : 0);
    return ath_leave(world);
}

ath_result ath_finish_cast(ath_world *world, ath_entity caster, bool succeeded) {
    ATH_RECORD(ath_result, world, ATH_INPUT_FINISH_CAST, .entity = caster, .flag = succeeded)
    const ath_result result = ath_check_outside_hooks(world, caster);
    const ath_casting *const state = ath_get(world, caster, ATH_CASTING);
    if (result != ATH_OK) {
        return result;
    }
    // Between steps, the cast may have been cancelled since. Inside an effect, the wait has not begun.
    if (!state || !state->pending) {
        return world->depth ? ath_fail(world, ATH_ERROR_STATE,
                                       "no cast is waiting yet; a verb that ends at once returns done or failed")
                            : ATH_OK;
    }
    ath_enter(world);
    if (succeeded) {
        ath_resume_cast(world, ath_index(caster));
    } else {
        ath_stop_cast(world, ath_index(caster), ATH_EVENT_CAST_FAILED, ATH_REFUSED_CONDITION);
    }
    return ath_leave(world);
}

double ath_cast_progress(const ath_world *world, ath_entity caster) {
    if (!ath_has(world, caster, ATH_CASTING)) {
        return -1;
    }
    const ath_casting *const state = ath_value(world, ath_index(caster), ATH_CASTING);
    return world->now >= state->ends ? 1
                                     : (double)(world->now - state->started) / (double)(state->ends - state->started);
}
