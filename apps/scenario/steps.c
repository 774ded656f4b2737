// What each step checks before a run, and does in one.
#include "scenario/steps.h"

#include "scenario/casts.h"
#include "scenario/expect.h"
#include "scenario/walks.h"

static void remark_on(const scn_run *run, ath_entity entity, const char *rest) {
    text_line sentence = {0};
    text_add_name(&sentence, scn_name_of(run, entity));
    text_add(&sentence, rest);
    scn_remark(run, &sentence, false);
}

static ath_time end_of_wait(const scn_outline *outline, const scn_step *step, ath_time now) {
    (void)outline;
    return now + step->as.wait;
}

static ath_time end_of_ticks(const scn_outline *outline, const scn_step *step, ath_time now) {
    const ath_time tick = ath_get_settings(outline->content)->tick;
    if (step->as.ticks > ATH_MAX_TIME / tick) {
        return ATH_MAX_TIME + 1;
    }
    return step->as.ticks ? (now / tick + step->as.ticks) * tick : now;
}

static void check_word(scn_checker *checker, const scn_step *step) {
    scn_check_name(checker, step->as.word);
}

static bool call_on(scn_run *run, ath_text name, ath_result (*call)(ath_world *, ath_entity)) {
    const ath_entity entity = scn_existing(run, name);
    return entity && scn_succeeds(run, call(run->world, entity));
}

static void run_cancel(scn_run *run, const scn_step *step) {
    call_on(run, step->as.word.text, ath_cancel_cast);
}

static void run_release(scn_run *run, const scn_step *step) {
    call_on(run, step->as.word.text, ath_release_cast);
}

static void run_destroy(scn_run *run, const scn_step *step) {
    if (call_on(run, step->as.word.text, ath_destroy)) {
        remark_on(run, scn_entity(run, step->as.word.text), " vanishes.");
    }
}

static void check_move(scn_checker *checker, const scn_step *step) {
    scn_check_name(checker, step->as.move.who);
    scn_check_position(checker, step->as.move.to.place, &step->as.move.to.position);
}

static void run_move(scn_run *run, const scn_step *step) {
    const ath_entity entity = scn_existing(run, step->as.move.who.text);
    const ath_position *const old = ath_get(run->world, entity, ATH_POSITION);
    ath_position to = step->as.move.to.position;
    to.z = old && !step->as.move.to.has_z ? old->z : to.z;
    to.facing = old ? old->facing : 0;
    if (entity && scn_succeeds(run, ath_set(run->world, entity, ATH_POSITION, &to))) {
        text_line rest = {0};
        text_format(&rest, " moves to [%g, %g].", (double)to.x, (double)to.y);
        remark_on(run, entity, rest.text);
    }
}

static void check_entries(scn_checker *checker, const scn_step *step, bool holds_parts) {
    uint32_t count = 0;
    const ath_content *const content = checker->outline.content;
    const scn_entry *const entries = ath_content_items(content, step->as.entries, &count);
    for (uint32_t i = 0; i < count; i++) {
        scn_check_name(checker, (scn_word){entries[i].key, entries[i].place});
        if (holds_parts) {
            scn_check_position(checker, entries[i].place, scn_part_value(content, entries[i].value, ATH_POSITION));
        }
    }
}

static void check_set(scn_checker *checker, const scn_step *step) {
    check_entries(checker, step, true);
}

static void check_remove(scn_checker *checker, const scn_step *step) {
    check_entries(checker, step, false);
}

static void run_entries(scn_run *run, const scn_step *step, ath_result (*call)(ath_world *, ath_entity, ath_list)) {
    uint32_t count = 0;
    const scn_entry *const entries = ath_content_items(run->outline.content, step->as.entries, &count);
    for (uint32_t i = 0; i < count && !run->tally.is_stopped; i++) {
        const ath_entity entity = scn_existing(run, entries[i].key);
        if (entity) {
            scn_succeeds(run, call(run->world, entity, entries[i].value));
        }
    }
}

static ath_result remove_components(ath_world *world, ath_entity entity, ath_list components) {
    uint32_t count = 0;
    const ath_id *const ids = ath_content_items(ath_world_content(world), components, &count);
    ath_result result = ATH_OK;
    for (uint32_t i = 0; i < count && result == ATH_OK; i++) {
        result = ath_remove(world, entity, ids[i]);
    }
    return result;
}

static void run_set(scn_run *run, const scn_step *step) {
    run_entries(run, step, ath_patch);
}

static void run_remove(scn_run *run, const scn_step *step) {
    run_entries(run, step, remove_components);
}

static void check_apply(scn_checker *checker, const scn_step *step) {
    scn_check_name(checker, step->as.apply.who);
    scn_check_name(checker, step->as.apply.from);
}

static void run_apply(scn_run *run, const scn_step *step) {
    const scn_apply *const apply = &step->as.apply;
    const ath_entity source = apply->from.text ? scn_existing(run, apply->from.text) : 0;
    for (int32_t i = 0; i < apply->times && !run->tally.is_stopped; i++) {
        const ath_entity owner = scn_existing(run, apply->who.text);
        if (owner) {
            scn_succeeds(run, ath_apply_status(run->world, owner, apply->status, source));
        }
    }
}

static void check_pour(scn_checker *checker, const scn_step *step) {
    scn_check_cell(checker, step->as.pour.at);
}

static void run_pour(scn_run *run, const scn_step *step) {
    const scn_dose dose = step->as.pour.dose;
    const ath_cell at = step->as.pour.at.at;
    if (scn_succeeds(run, ath_pour_fluid(run->world, dose.fluid, dose.volume, at.x, at.y))) {
        text_line sentence = {0};
        text_add_amount(&sentence, dose.volume);
        text_format(&sentence, " %.60s pours out at [%d, %d].",
                    ath_name_of(run->outline.content, ATH_KIND_MATERIAL, dose.fluid), (int)at.x, (int)at.y);
        scn_remark(run, &sentence, false);
    }
}

static void check_ignite(scn_checker *checker, const scn_step *step) {
    if (step->as.ignite.name.place.line) {
        scn_check_name(checker, step->as.ignite.name);
    } else {
        scn_check_cell(checker, step->as.ignite.cell);
    }
}

static ath_result ignite_entity(ath_world *world, ath_entity entity) {
    return ath_ignite(world, entity, 0);
}

static void run_ignite(scn_run *run, const scn_step *step) {
    const scn_ignite *const ignite = &step->as.ignite;
    if (ignite->name.text) {
        call_on(run, ignite->name.text, ignite_entity);
    } else {
        scn_succeeds(run, ath_ignite_cell(run->world, ignite->cell.at.x, ignite->cell.at.y, 0));
    }
}

static void check_terrain(scn_checker *checker, const scn_step *step) {
    scn_check_cell(checker, step->as.terrain.at);
}

static void run_terrain(scn_run *run, const scn_step *step) {
    const scn_terrain *const change = &step->as.terrain;
    const ath_cell at = change->at.at;
    const ath_terrain old = ath_get_terrain(run->world, at.x, at.y);
    const ath_terrain terrain = {change->has_floor ? change->terrain.floor : old.floor,
                                 change->has_solid ? change->terrain.solid : old.solid};
    const bool has_moved = terrain.floor != old.floor && terrain.solid == old.solid;
    if (scn_succeeds(run, ath_set_terrain(run->world, at.x, at.y, &terrain)) && has_moved) {
        text_line sentence = {0};
        text_format(&sentence, "the floor at [%d, %d] %s to ", (int)at.x, (int)at.y,
                    terrain.floor > old.floor ? "rises" : "sinks");
        text_add_amount(&sentence, terrain.floor);
        text_add(&sentence, ".");
        scn_remark(run, &sentence, false);
    }
}

static void run_say(scn_run *run, const scn_step *step) {
    scn_say(run, step->as.word.text);
}

static void check_expect(scn_checker *checker, const scn_step *step) {
    scn_check_expectations(checker, step->as.entries);
}

static void run_expect(scn_run *run, const scn_step *step) {
    scn_test_expectations(run, step->as.entries);
}

// Each function is optional.
typedef struct step_kind {
    const char *key;
    void (*check)(scn_checker *checker, const scn_step *step);
    void (*run)(scn_run *run, const scn_step *step);
    ath_time (*end)(const scn_outline *outline, const scn_step *step, ath_time now);
} step_kind;

static const step_kind kinds[] = {
    {0},
    {"wait", .end = end_of_wait},
    {"ticks", .end = end_of_ticks},
    {"cast", scn_check_cast, scn_run_cast},
    {"options", scn_check_options, scn_run_options},
    {"cancel", check_word, run_cancel},
    {"release", check_word, run_release},
    {"move", check_move, run_move},
    {"walk", scn_check_walk, scn_run_walk},
    {"destroy", check_word, run_destroy},
    {"set", check_set, run_set},
    {"remove", check_remove, run_remove},
    {"apply", check_apply, run_apply},
    {"pour", check_pour, run_pour},
    {"ignite", check_ignite, run_ignite},
    {"terrain", check_terrain, run_terrain},
    {"say", NULL, run_say},
    {"expect", check_expect, run_expect},
};

void scn_note_step_kind(ath_check *check, void *value) {
    scn_step *const step = value;
    uint32_t given = 0;
    for (uint32_t kind = 1; kind < COUNT_OF(kinds); kind++) {
        if (ath_check_given(check, kinds[kind].key)) {
            step->kind = given++ ? 0 : kind;
        }
    }
}

ath_time scn_step_end(const scn_outline *outline, const scn_step *step, ath_time now) {
    return kinds[step->kind].end ? kinds[step->kind].end(outline, step, now) : now;
}

ath_time scn_steps_duration(const scn_outline *outline) {
    uint32_t count = 0;
    const scn_step *const steps = ath_content_items(outline->content, outline->scenario->steps, &count);
    ath_time now = 0;
    for (uint32_t i = 0; i < count; i++) {
        now = scn_step_end(outline, &steps[i], now);
    }
    return now;
}

void scn_check_steps(scn_checker *checker) {
    uint32_t count = 0;
    const scn_outline *const outline = &checker->outline;
    const scn_step *const steps = ath_content_items(outline->content, outline->scenario->steps, &count);
    ath_time now = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kinds[steps[i].kind].check) {
            kinds[steps[i].kind].check(checker, &steps[i]);
        }
        now = scn_step_end(outline, &steps[i], now);
        if (now > ATH_MAX_TIME) {
            scn_error(checker, steps[i].place, "this step goes past the end of time, at a billion seconds");
            now = 0;
        }
    }
}

void scn_run_step(scn_run *run, const scn_step *step) {
    if (kinds[step->kind].run) {
        kinds[step->kind].run(run, step);
    }
}
