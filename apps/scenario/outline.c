#include "scenario/outline.h"

#include "scenario/map.h"
#include "scenario/variadic.h"

// Many unknown names among many known ones must not take minutes to find suggestions for.
enum { MOST_COMPARISONS = 1000000 };

const char *scn_text(const scn_outline *outline, ath_text text) {
    return ath_content_string(outline->content, text);
}

// The key under which the name is kept, or would be. Different names with one hash take the keys after it.
static uint64_t key_of(const scn_outline *outline, const char *name) {
    for (uint64_t key = ath_name_hash(name);; key++) {
        const uint32_t found = scn_table_get(&outline->by_name, key);
        if (!found || ath_is_same_name(name, scn_text(outline, outline->entities[found - 1].key))) {
            return key;
        }
    }
}

uint32_t scn_find_entity(const scn_outline *outline, const char *name) {
    return scn_table_get(&outline->by_name, key_of(outline, name));
}

bool scn_start_outline(scn_outline *outline, const ath_content *content, const scn_scenario *scenario) {
    *outline = (scn_outline){.content = content, .scenario = scenario};
    outline->entities = ath_content_items(content, scenario->entities, &outline->entity_count);
    // Backwards, so that the first of two with one name is the one that is found.
    for (uint32_t nth = outline->entity_count; nth > 0; nth--) {
        const char *const name = scn_text(outline, outline->entities[nth - 1].key);
        if (!scn_table_put(&outline->by_name, key_of(outline, name), nth)) {
            return false;
        }
    }
    return scn_outline_map(outline);
}

void scn_free_outline(scn_outline *outline) {
    scn_table_free(&outline->by_name);
    scn_table_free(&outline->by_letter);
}

static bool can_compare(scn_outline *outline, uint32_t names) {
    outline->compared += names;
    return outline->compared < MOST_COMPARISONS;
}

void scn_add_unknown_entity(scn_outline *outline, text_line *problem, const char *name) {
    text_guess guess = {.typed = name};
    const uint32_t count = can_compare(outline, outline->entity_count) ? outline->entity_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        text_consider(&guess, scn_text(outline, outline->entities[i].key));
    }
    text_add_unknown(problem, "entity", &guess);
    text_add(problem, outline->entity_count ? "" : "; name it under 'entities'");
}

void scn_consider_kind(scn_outline *outline, text_guess *guess, ath_kind kind) {
    const uint32_t count = ath_count_of(outline->content, kind);
    for (ath_id id = can_compare(outline, count) ? 1 : count + 1; id <= count; id++) {
        text_consider(guess, ath_name_of(outline->content, kind, id));
    }
}

void scn_add_unknown_name(scn_outline *outline, text_line *problem, ath_kind kind, const char *name) {
    text_guess guess = {.typed = name};
    scn_consider_kind(outline, &guess, kind);
    text_add_unknown(problem, ath_kind_name(kind), &guess);
}

bool scn_is_on_grid(const scn_outline *outline, text_line *problem, double x, double y) {
    const ath_cell size = outline->size;
    if (x >= 0 && y >= 0 && x < size.x && y < size.y) {
        return true;
    }
    if (size.x) {
        text_format(problem, "[%g, %g] is off the map, whose cells run from [0, 0] to [%d, %d]", x, y, (int)size.x - 1,
                    (int)size.y - 1);
    } else {
        text_add(problem, "there are no cells, since the scenario has no 'map' or 'size'");
    }
    return false;
}

void scn_error(scn_checker *checker, ath_place place, const char *format, ...) {
    text_line message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    ath_check_error_at(checker->check, place, message.text);
}

void scn_check_name(scn_checker *checker, scn_word name) {
    const char *const text = scn_text(&checker->outline, name.text);
    if (name.place.line && !scn_find_entity(&checker->outline, text)) {
        text_line problem = {0};
        scn_add_unknown_entity(&checker->outline, &problem, text);
        ath_check_error_at(checker->check, name.place, problem.text);
    }
}

static void check_point(scn_checker *checker, ath_place place, double x, double y) {
    text_line problem = {0};
    if (place.line && !checker->is_grid_broken && !scn_is_on_grid(&checker->outline, &problem, x, y)) {
        ath_check_error_at(checker->check, place, problem.text);
    }
}

void scn_check_cell(scn_checker *checker, scn_cell cell) {
    check_point(checker, cell.place, cell.at.x, cell.at.y);
}

void scn_check_position(scn_checker *checker, ath_place place, const ath_position *position) {
    if (position && checker->outline.size.x) {
        check_point(checker, place, position->x, position->y);
    }
}
