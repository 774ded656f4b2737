#include "scenario/walks.h"

static void check_offset(ath_check *check, void *value) {
    const ath_cell *const offset = value;
    if (!offset->x && !offset->y) {
        ath_check_error(check, NULL, "a step cannot be [0, 0]");
    }
}

static const ath_field offset_fields[] = {
    {ATH_FIELD("x", ath_cell, x, INT), .flags = ATH_FIELD_REQUIRED, .min = -1, .max = 1, .help = "Cells to the right."},
    {ATH_FIELD("y", ath_cell, y, INT), .flags = ATH_FIELD_REQUIRED, .min = -1, .max = 1, .help = "Cells down."},
};
static const ath_shape offset_shape = {ATH_SHAPE(ath_cell, offset_fields), .flags = ATH_SHAPE_TUPLE,
                                       .check = check_offset};

static const ath_field walk_fields[] = {
    {SCN_WORD("who", scn_walk, who), .flags = ATH_FIELD_REQUIRED, .help = "A named entity."},
    {ATH_FIELD("by", scn_walk, by, STRUCT), .flags = ATH_FIELD_REQUIRED, .shape = &offset_shape,
     .help = "-1, 0 or 1 each way."},
    {SCN_WORD("refused", scn_walk, refused), .help = "The reason for which it should be refused."},
};
const ath_shape scn_walk_shape = {ATH_SHAPE(scn_walk, walk_fields)};

// ATH_WALKED for a word that is no reason.
static ath_walk_result find_reason(text_guess *guess) {
    for (ath_walk_result reason = ATH_WALKED + 1; reason < ATH_WALK_ERROR; reason++) {
        if (ath_is_same_name(guess->typed, ath_walk_result_name(reason))) {
            return reason;
        }
        text_consider(guess, ath_walk_result_name(reason));
    }
    return ATH_WALKED;
}

void scn_check_walk(scn_checker *checker, const scn_step *step) {
    const scn_walk *const walk = &step->as.walk;
    text_guess guess = {.typed = scn_text(&checker->outline, walk->refused.text)};
    scn_check_name(checker, walk->who);
    if (walk->refused.place.line && !find_reason(&guess)) {
        text_line problem = {0};
        text_add_unknown(&problem, "reason", &guess);
        ath_check_error_at(checker->check, walk->refused.place, problem.text);
    }
}

static void add_answer(text_line *line, ath_walk_result answer) {
    text_format(line, "%s%s", answer ? "refused as " : "taken", answer ? ath_walk_result_name(answer) : "");
}

void scn_run_walk(scn_run *run, const scn_step *step) {
    const scn_walk *const walk = &step->as.walk;
    const ath_entity walker = scn_existing(run, walk->who.text);
    const ath_position *const position = ath_locate(run->world, walker);
    const ath_cell from = position ? ath_cell_at(run->world, position->x, position->y) : (ath_cell){0, 0};
    if (!walker) {
        return;
    }
    const ath_walk_result wanted = find_reason(&(text_guess){.typed = scn_text(&run->outline, walk->refused.text)});
    const ath_walk_result answer = ath_walk(run->world, walker, walk->by.x, walk->by.y, NULL);
    text_line line = {0};
    if (answer == ATH_WALK_ERROR) {
        scn_stop(run, ath_last_error(run->world));
    } else if (answer != wanted) {
        text_format(&line, "expected %.60s's step to be ", scn_name_of(run, walker));
        add_answer(&line, wanted);
        text_add(&line, ", but it was ");
        add_answer(&line, answer);
        text_add(&line, answer == ATH_WALK_TOO_SOON ? ": a step takes a turn, so put 'ticks: 1' before this one" : "");
        scn_stop(run, line.text);
    } else {
        text_add_name(&line, scn_name_of(run, walker));
        text_format(&line, " %s to [%d, %d]", answer ? "cannot step" : "steps", (int)(from.x + walk->by.x),
                    (int)(from.y + walk->by.y));
        text_format(&line, answer ? " (%s, as expected)." : "%.0s.", ath_walk_result_name(answer));
        scn_remark(run, &line, false);
    }
}
