#include "scenario/casts.h"

#include <stdlib.h>

// ATH_ACCEPTED for a word that is no reason. `guess` may be NULL.
static ath_refusal find_refusal(const char *word, text_guess *guess) {
    for (ath_refusal reason = ATH_ACCEPTED + 1; reason < ATH_REFUSED_ERROR; reason++) {
        if (ath_is_same_name(word, ath_refusal_name(reason))) {
            return reason;
        }
        if (guess) {
            text_consider(guess, ath_refusal_name(reason));
        }
    }
    return ATH_ACCEPTED;
}

// A target that is not a named entity can be a prefab. 0 if it is not.
static ath_id prefab_meant(const scn_outline *outline, scn_word target) {
    const char *const name = scn_text(outline, target.text);
    return scn_find_entity(outline, name) ? 0 : ath_find(outline->content, ATH_KIND_PREFAB, name);
}

void scn_check_options(scn_checker *checker, const scn_step *step) {
    scn_check_name(checker, step->as.cast.by);
    if (!prefab_meant(&checker->outline, step->as.cast.target)) {
        scn_check_name(checker, step->as.cast.target);
    }
}

void scn_check_cast(scn_checker *checker, const scn_step *step) {
    const scn_cast *const cast = &step->as.cast;
    scn_outline *const outline = &checker->outline;
    scn_check_options(checker, step);
    text_guess guess = {.typed = scn_text(outline, cast->refused.text)};
    const ath_refusal wanted = cast->refused.place.line ? find_refusal(guess.typed, &guess) : ATH_ACCEPTED;
    if (cast->refused.place.line && !wanted) {
        text_line problem = {0};
        text_add_unknown(&problem, "reason", &guess);
        ath_check_error_at(checker->check, cast->refused.place, problem.text);
    }
    const char *const spell = scn_text(outline, cast->spell.text);
    const bool is_known = ath_find(outline->content, ATH_KIND_SPELL, spell);
    if (cast->spell.place.line && !is_known && wanted != ATH_REFUSED_UNKNOWN_SPELL) {
        text_line problem = {0};
        scn_add_unknown_name(outline, &problem, ATH_KIND_SPELL, spell);
        ath_check_error_at(checker->check, cast->spell.place, problem.text);
    }
}

// What the caster carries comes before what lies about. Of equals, the first is taken.
static ath_entity nearest_of(const scn_run *run, ath_entity caster, ath_id prefab) {
    ath_entity nearest = 0;
    float least = 0;
    for (ath_query query = {.with = {ATH_PREFAB}}; ath_next(run->world, &query);) {
        if (query.entity == caster || !scn_is_a(run, query.entity, prefab)) {
            continue;
        }
        const ath_entity *const holder = ath_get(run->world, query.entity, ATH_CARRIED);
        float distance = -1;
        if (!(holder && *holder == caster) && !ath_distance(run->world, caster, query.entity, &distance)) {
            distance = ATH_ANY_RANGE;
        }
        if (!nearest || distance < least) {
            nearest = query.entity;
            least = distance;
        }
    }
    return nearest;
}

// False if the run has stopped.
static bool find_parties(scn_run *run, const scn_cast *cast, ath_cast_def *def) {
    const ath_id prefab = prefab_meant(&run->outline, cast->target);
    *def = ath_default_cast_def();
    def->caster = scn_entity(run, cast->by.text);
    def->aim.target = prefab ? nearest_of(run, def->caster, prefab) : scn_entity(run, cast->target.text);
    if (prefab && !def->aim.target) {
        text_line message = {0};
        text_format(&message, "expected a %.60s to exist, but there is none",
                    scn_text(&run->outline, cast->target.text));
        scn_stop(run, message.text);
    }
    return !run->tally.is_stopped;
}

static void add_target(text_line *line, const scn_run *run, const char *link, ath_entity target) {
    if (target) {
        text_add(line, link);
        text_add_name(line, scn_name_of(run, target));
    }
}

static void add_answer(text_line *line, ath_refusal answer) {
    text_format(line, "%s%s", answer ? "refused as " : "", ath_refusal_name(answer));
}

void scn_run_cast(scn_run *run, const scn_step *step) {
    const scn_cast *const cast = &step->as.cast;
    const char *const spell = scn_text(&run->outline, cast->spell.text);
    ath_cast_def def;
    if (!find_parties(run, cast, &def)) {
        return;
    }
    def.aim.spell = ath_find(run->outline.content, ATH_KIND_SPELL, spell);
    def.aim.power = cast->power;
    def.aim.has_point = cast->at.place.line;
    def.aim.point = (ath_point){cast->at.position.x, cast->at.position.y, cast->at.position.z};
    const ath_refusal wanted = find_refusal(scn_text(&run->outline, cast->refused.text), NULL);
    const ath_refusal answer = ath_cast_with(run->world, &def);
    // A refusal changes nothing, so asking again finds the same obstacle.
    const char *const why = answer ? ath_judge_cast_with(run->world, &def).why : "";
    text_line line = {0};
    if (answer == ATH_REFUSED_ERROR) {
        if (scn_existing(run, cast->by.text)) {
            scn_stop(run, ath_last_error(run->world));
        }
    } else if (answer != wanted) {
        text_format(&line, "expected %.60s's cast of %.60s to be ", scn_name_of(run, def.caster), spell);
        add_answer(&line, wanted);
        text_add(&line, ", but it was ");
        add_answer(&line, answer);
        text_format(&line, "%s%.200s", answer ? ": " : "", why);
        scn_stop(run, line.text);
    } else if (answer) {
        text_add_name(&line, scn_name_of(run, def.caster));
        text_format(&line, " cannot cast %.60s", spell);
        add_target(&line, run, " at ", def.aim.target);
        text_format(&line, ": %.200s (%s, as expected).", why, ath_refusal_name(answer));
        scn_remark(run, &line, false);
    }
}

static void tell_option(const scn_run *run, const ath_verdict *option) {
    text_line line = {0};
    text_add(&line, option->refusal ? "  - " : "  + ");
    text_add_name(&line, ath_name_of(run->outline.content, ATH_KIND_SPELL, option->spell));
    text_format(&line, "%s%.200s", option->refusal ? ": " : "", option->why);
    scn_remark(run, &line, false);
}

void scn_run_options(scn_run *run, const scn_step *step) {
    ath_cast_def def;
    if (!scn_existing(run, step->as.cast.by.text) || !find_parties(run, &step->as.cast, &def)) {
        return;
    }
    const uint32_t count = ath_list_options(run->world, def.caster, def.aim.target, NULL, 0);
    ath_verdict *const options = calloc(count + (size_t)1, sizeof *options);
    if (!options) {
        scn_stop(run, "out of memory");
        return;
    }
    ath_list_options(run->world, def.caster, def.aim.target, options, count);
    text_line heading = {0};
    text_add_name(&heading, scn_name_of(run, def.caster));
    text_add(&heading, count ? "'s options" : " has no options");
    add_target(&heading, run, " for ", def.aim.target);
    text_add(&heading, count ? ":" : ".");
    scn_remark(run, &heading, false);
    for (uint32_t i = 0; i < count; i++) {
        tell_option(run, &options[i]);
    }
    free(options);
}
