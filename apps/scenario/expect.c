#include "scenario/expect.h"

#include "scenario/paths.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double tolerance = 0.0001;

static void check_wanted(ath_check *check, void *value) {
    const scn_wanted *const want = value;
    if (!want->value.place.line == !(want->min.place.line || want->max.place.line)) {
        ath_check_error(check, NULL, "expect a value, or a range such as { min: 1, max: 4 }");
    }
}

static const ath_field wanted_fields[] = {
    {SCN_WORD("min", scn_wanted, min), .help = "The least that passes."},
    {SCN_WORD("max", scn_wanted, max), .help = "The most that passes."},
    {SCN_WORD("value", scn_wanted, value), .flags = ATH_FIELD_SHORTHAND, .help = "What it must be."},
    SCN_PLACE(scn_wanted),
};
static const ath_shape wanted_shape = {ATH_SHAPE(scn_wanted, wanted_fields), .check = check_wanted};

static const ath_field expectation_fields[] = {
    {ATH_FIELD("path", scn_expectation, path, STRING)},
    {ATH_FIELD("value", scn_expectation, wanted, STRUCT), .shape = &wanted_shape},
    SCN_PLACE(scn_expectation),
};
const ath_shape scn_expectation_shape = {ATH_SHAPE(scn_expectation, expectation_fields)};

static bool parse_flag(const char *text, bool *flag) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        if (ath_is_same_name(text, words[i])) {
            *flag = i % 2;
            return true;
        }
    }
    return false;
}

static bool parse_path(scn_outline *outline, const scn_expectation *expected, scn_path *path, text_line *problem) {
    bool flag = false;
    const bool wants_flag = parse_flag(scn_text(outline, expected->wanted.value.text), &flag);
    return scn_parse_path(outline, scn_text(outline, expected->path), wants_flag, path, problem);
}

// `otherwise` if it is not a number.
static double number_in(const scn_outline *outline, scn_word word, double otherwise) {
    double number = 0;
    return ath_parse_number(scn_text(outline, word.text), &number) ? number : otherwise;
}

static void check_numbers(scn_checker *checker, const scn_expectation *expected) {
    const scn_outline *const outline = &checker->outline;
    const scn_wanted *const want = &expected->wanted;
    const scn_word words[] = {want->value, want->min, want->max};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i].place.line && isnan(number_in(outline, words[i], NAN))) {
            scn_error(checker, words[i].place, "'%.100s' is a number, so it cannot be '%.60s'",
                      scn_text(outline, expected->path), scn_text(outline, words[i].text));
        }
    }
    if (number_in(outline, want->min, -INFINITY) > number_in(outline, want->max, INFINITY)) {
        scn_error(checker, want->min.place, "'min' is above 'max', so nothing could meet this");
    }
}

static void check_name(scn_checker *checker, const ath_field *field, scn_word name) {
    text_guess guess = {.typed = scn_text(&checker->outline, name.text)};
    text_line problem = {0};
    if (field->type == ATH_TYPE_REF && !ath_find(checker->outline.content, field->kind, guess.typed)) {
        scn_add_unknown_name(&checker->outline, &problem, field->kind, guess.typed);
    } else if (field->type == ATH_TYPE_ENUM) {
        for (const char *const *choice = field->choices; *choice; choice++) {
            text_consider(&guess, *choice);
        }
        if (!ath_is_same_name(guess.typed, guess.best)) {
            text_add_unknown(&problem, field->name, &guess);
        }
    }
    if (problem.length) {
        ath_check_error_at(checker->check, name.place, problem.text);
    }
}

static void check_value(scn_checker *checker, const scn_expectation *expected, const scn_path *path) {
    const scn_wanted *const want = &expected->wanted;
    const char *const text = scn_text(&checker->outline, expected->path);
    bool flag = false;
    if (!want->place.line) {
        if (!path->field && path->type != SCN_NAME) {
            scn_error(checker, expected->place, "'%.100s' needs a value to be compared with", text);
        }
    } else if (path->type == SCN_NUMBER) {
        check_numbers(checker, expected);
    } else if (path->type == SCN_FLAG && !parse_flag(scn_text(&checker->outline, want->value.text), &flag)) {
        scn_error(checker, want->place, "'%.100s' is true or false%s", text,
                  path->id && path->entity && !path->field ? "; to compare a value, add the name of a field" : "");
    } else if (!want->value.place.line) {
        scn_error(checker, want->place, "'%.100s' is not a number, so it has no 'min' or 'max'", text);
    } else if (path->field) {
        check_name(checker, path->field, want->value);
    }
}

void scn_check_expectations(scn_checker *checker, ath_list expectations) {
    uint32_t count = 0;
    const scn_expectation *const items = ath_content_items(checker->outline.content, expectations, &count);
    for (uint32_t i = 0; i < count; i++) {
        scn_path path;
        text_line problem = {0};
        if (parse_path(&checker->outline, &items[i], &path, &problem)) {
            check_value(checker, &items[i], &path);
        } else {
            ath_check_error_at(checker->check, items[i].place, problem.text);
        }
    }
}

static bool is_in_range(const scn_outline *outline, const scn_wanted *want, const scn_path *path, double found) {
    // A float cannot hold a large number to four decimals, and a double blurs the very edge of the tolerance.
    const bool is_float = path->field && path->field->type == ATH_TYPE_FLOAT;
    const double slack = tolerance + fabs(found) * (is_float ? FLT_EPSILON / 2 : DBL_EPSILON * 2);
    const double min = number_in(outline, want->value.text ? want->value : want->min, -INFINITY);
    const double max = number_in(outline, want->value.text ? want->value : want->max, INFINITY);
    return found >= min - slack && found <= max + slack;
}

static bool is_met(const scn_outline *outline, const scn_wanted *want, const scn_path *path, scn_value found) {
    const char *const text = scn_text(outline, want->value.text);
    bool flag = false;
    switch (want->place.line ? found.type : SCN_NOTHING) {
    case SCN_NUMBER: return is_in_range(outline, want, path, found.number);
    case SCN_FLAG: return parse_flag(text, &flag) && flag == (found.number != 0);
    case SCN_NAME: return ath_is_same_name(text, found.text);
    case SCN_TEXT: return strcmp(text, found.text) == 0;
    default: return !want->place.line && !found.type;
    }
}

static void add_wanted(text_line *line, const scn_outline *outline, const scn_wanted *want, scn_type type) {
    const char *const min = scn_text(outline, want->min.text);
    const char *const max = scn_text(outline, want->max.text);
    const char *const quote = type == SCN_TEXT ? "'" : "";
    if (*min && *max) {
        text_format(line, "from %.60s to %.60s", min, max);
    } else if (*min || *max) {
        text_format(line, "at %s %.60s", *min ? "least" : "most", *min ? min : max);
    } else if (want->place.line) {
        text_format(line, "%s%.200s%s", quote, scn_text(outline, want->value.text), quote);
    } else {
        text_add(line, "null");
    }
}

static void add_found(text_line *line, scn_value found) {
    switch (found.type) {
    case SCN_NUMBER: text_add_number(line, found.number, 6); break;
    case SCN_FLAG: text_add(line, found.number != 0 ? "true" : "false"); break;
    case SCN_NAME: text_add_name(line, found.text); break;
    case SCN_TEXT: text_format(line, "'%.200s'", found.text); break;
    default: text_format(line, "null%s%s", found.text ? ": " : "", found.text ? found.text : ""); break;
    }
}

static void test(scn_run *run, const scn_expectation *expected) {
    scn_path path;
    text_line message = {0};
    run->tally.expectations++;
    if (parse_path(&run->outline, expected, &path, &message)) {
        const scn_value found = path.read(run, &path);
        if (is_met(&run->outline, &expected->wanted, &path, found)) {
            return;
        }
        text_format(&message, "expected %.100s to be ", scn_text(&run->outline, expected->path));
        add_wanted(&message, &run->outline, &expected->wanted, path.type);
        text_add(&message, ", but found ");
        add_found(&message, found);
    }
    run->tally.unmet++;
    scn_report(run, expected->place, message.text);
}

void scn_test_expectations(scn_run *run, ath_list expectations) {
    uint32_t count = 0;
    const scn_expectation *const items = ath_content_items(run->outline.content, expectations, &count);
    for (uint32_t i = 0; i < count; i++) {
        test(run, &items[i]);
    }
}

bool scn_are_met(scn_run *run, ath_list expectations) {
    uint32_t count = 0;
    const scn_expectation *const items = ath_content_items(run->outline.content, expectations, &count);
    for (uint32_t i = 0; i < count; i++) {
        scn_path path;
        text_line problem = {0};
        if (!parse_path(&run->outline, &items[i], &path, &problem) ||
            !is_met(&run->outline, &items[i].wanted, &path, path.read(run, &path))) {
            return false;
        }
    }
    return true;
}
