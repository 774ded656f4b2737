#include "scenario/map.h"

#include <inttypes.h>
#include <string.h>

enum { SOLID = '#', OPEN = '.', MOST_UNKNOWN_LETTERS = 20 };

typedef struct map_row {
    const char *start, *end, *next;
} map_row;

// A cell of the map, with what `fill` and the legend give it.
typedef struct map_cell {
    ath_cell at;
    uint32_t letter;
    bool solid;
    const scn_recipe *recipes[2];
} map_cell;

// Returns false to stop.
typedef bool cell_visitor(const scn_outline *outline, const map_cell *cell, void *user);

// Spaces at the end of a row cannot be seen, so they count only if the legend gives them a meaning.
static map_row row_at(const scn_outline *outline, const char *start) {
    const char *end = start + strcspn(start, "\n");
    const char *const next = end + (*end != '\0');
    while (end > start && strchr(" \t\r", end[-1]) && !scn_table_get(&outline->by_letter, (uint64_t)end[-1])) {
        end--;
    }
    return (map_row){start, end, next};
}

static map_row first_row(const scn_outline *outline) {
    map_row row = row_at(outline, scn_text(outline, outline->scenario->map.text));
    while (row.start == row.end && *row.next) {
        row = row_at(outline, row.next);
    }
    return row;
}

static int32_t width_of(map_row row) {
    int32_t width = 0;
    for (; row.start < row.end; width++) {
        text_next(&row.start);
    }
    return width;
}

// 0 unless the text is one character.
static uint32_t only_letter(const char *text) {
    const uint32_t letter = text_next(&text);
    return *text ? 0 : letter;
}

bool scn_outline_map(scn_outline *outline) {
    uint32_t count = 0;
    const scn_legend_entry *const legend = ath_content_items(outline->content, outline->scenario->legend, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!scn_table_put(&outline->by_letter, only_letter(scn_text(outline, legend[i].key)), i + 1)) {
            return false;
        }
    }
    map_row row = first_row(outline);
    outline->size = outline->scenario->map.text ? (ath_cell){width_of(row), 0} : outline->scenario->size.at;
    for (int32_t rows = 1; *row.start; rows++, row = row_at(outline, row.next)) {
        outline->size.y = row.start < row.end ? rows : outline->size.y;
    }
    return true;
}

static map_cell describe_cell(const scn_outline *outline, ath_cell at, uint32_t letter) {
    static const scn_recipe nothing = {0};
    const scn_legend_entry *const legend = ath_content_items(outline->content, outline->scenario->legend, NULL);
    const uint32_t entry = scn_table_get(&outline->by_letter, letter);
    const scn_recipe *const own = entry ? &legend[entry - 1].recipe : &nothing;
    const bool solid = own->has_solid ? own->solid : letter == SOLID;
    return (map_cell){at, letter, solid, {solid ? &nothing : &outline->scenario->fill, own}};
}

static bool visit_cells(const scn_outline *outline, cell_visitor *visit, void *user) {
    const bool has_map = outline->scenario->map.text;
    map_row row = first_row(outline);
    for (int32_t y = 0; y < outline->size.y; y++, row = row_at(outline, row.next)) {
        for (int32_t x = 0; has_map ? row.start < row.end : x < outline->size.x; x++) {
            const map_cell cell = describe_cell(outline, (ath_cell){x, y}, has_map ? text_next(&row.start) : OPEN);
            if (!visit(outline, &cell, user)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t count_spawns(const scn_outline *outline, const scn_recipe *recipe) {
    uint32_t count = 0;
    ath_content_items(outline->content, recipe->spawn, &count);
    return count;
}

typedef struct survey {
    scn_checker *checker;
    uint64_t entities;
    uint32_t unknown[MOST_UNKNOWN_LETTERS], unknown_count;
} survey;

static void report_letter(survey *found, const map_cell *cell) {
    for (uint32_t i = 0; i < found->unknown_count; i++) {
        if (found->unknown[i] == cell->letter) {
            return;
        }
    }
    found->unknown[found->unknown_count++] = cell->letter;
    char bytes[5];
    const bool is_blank = cell->letter == ' ' || cell->letter == '\t';
    scn_error(found->checker, found->checker->outline.scenario->map.place,
              "the map has '%s' at [%d, %d], which is not in 'legend'; %s",
              cell->letter == '\t' ? "\\t" : text_encode(cell->letter, bytes), (int)cell->at.x, (int)cell->at.y,
              is_blank ? "write '.' for an open cell, and start the map with 'map: |'"
                       : "add it there, or write '#' for a solid cell and '.' for an open one");
}

static bool survey_cell(const scn_outline *outline, const map_cell *cell, void *user) {
    survey *const found = user;
    found->entities += (uint64_t)count_spawns(outline, cell->recipes[0]) + count_spawns(outline, cell->recipes[1]);
    if (cell->letter != SOLID && cell->letter != OPEN && !scn_table_get(&outline->by_letter, cell->letter)) {
        report_letter(found, cell);
    }
    return found->unknown_count < MOST_UNKNOWN_LETTERS;
}

static void check_cells(scn_checker *checker) {
    const scn_outline *const outline = &checker->outline;
    const scn_scenario *const scenario = outline->scenario;
    survey found = {.checker = checker, .entities = outline->entity_count};
    if (scenario->map.text) {
        visit_cells(outline, survey_cell, &found);
    } else {
        found.entities +=
            (uint64_t)outline->size.x * (uint64_t)outline->size.y * count_spawns(outline, &scenario->fill);
    }
    if (found.entities > ATH_MAX_ENTITIES) {
        scn_error(checker, scenario->fill.spawn ? scenario->fill.place : scenario->map.place,
                  "this would spawn %" PRIu64 " entities, and a world holds at most %" PRIu32, found.entities,
                  ATH_MAX_ENTITIES);
    }
}

static bool check_rows(scn_checker *checker) {
    const scn_outline *const outline = &checker->outline;
    const ath_place place = outline->scenario->map.place;
    if (!outline->size.x) {
        ath_check_error(checker->check, "map",
                        "the map is empty; write 'map: |' and then its rows, since a bare '#' starts a comment");
        return false;
    }
    if (outline->size.x > ATH_MAX_GRID_SIDE || outline->size.y > ATH_MAX_GRID_SIDE) {
        scn_error(checker, place, "the map is %d by %d, and a side can be at most %d", (int)outline->size.x,
                  (int)outline->size.y, ATH_MAX_GRID_SIDE);
        return false;
    }
    bool is_even = true;
    map_row row = first_row(outline);
    for (int32_t y = 0; y < outline->size.y; y++, row = row_at(outline, row.next)) {
        if (width_of(row) != outline->size.x) {
            scn_error(checker, place, "row %d of the map is %d wide, but the first is %d; make them all the same",
                      (int)y + 1, (int)width_of(row), (int)outline->size.x);
            is_even = false;
        }
    }
    return is_even;
}

static void check_legend(scn_checker *checker, bool has_map) {
    uint32_t count = 0;
    const scn_outline *const outline = &checker->outline;
    const scn_legend_entry *const legend = ath_content_items(outline->content, outline->scenario->legend, &count);
    if (count && !has_map) {
        ath_check_error(checker->check, "legend", "'legend' explains a 'map', and there is none; 'size' takes 'fill'");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!only_letter(scn_text(outline, legend[i].key))) {
            scn_error(checker, legend[i].place, "a key of 'legend' is one character, not '%.60s'",
                      scn_text(outline, legend[i].key));
        }
    }
}

void scn_check_map(scn_checker *checker) {
    const scn_scenario *const scenario = checker->outline.scenario;
    const bool has_map = ath_check_given(checker->check, "map");
    const bool has_size = ath_check_given(checker->check, "size");
    if (has_map && has_size) {
        ath_check_error(checker->check, "size", "give 'map' or 'size', not both: a map has a size of its own");
    }
    if (!has_map && !has_size && scenario->fill.place.line) {
        scn_error(checker, scenario->fill.place, "'fill' needs cells to fill; give a 'map' or a 'size'");
    }
    if (scenario->fill.has_solid) {
        scn_error(checker, scenario->fill.place, "'fill' is for open cells, so it takes no 'solid'; draw a 'map'");
    }
    checker->is_grid_broken =
        has_map ? !check_rows(checker) : scenario->size.place.line && !(scenario->size.at.x && scenario->size.at.y);
    check_legend(checker, has_map);
    check_cells(checker);
}

static bool lay_terrain(const scn_outline *outline, const map_cell *cell, void *world) {
    (void)outline;
    const ath_terrain terrain = {cell->recipes[cell->recipes[1]->has_floor]->floor, cell->solid};
    return ath_set_terrain(world, cell->at.x, cell->at.y, &terrain) == ATH_OK;
}

static bool spawn_things(const scn_outline *outline, const map_cell *cell, void *world) {
    bool ok = true;
    for (uint32_t layer = 0; layer < COUNT_OF(cell->recipes); layer++) {
        uint32_t count = 0;
        const ath_id *const prefabs = ath_content_items(outline->content, cell->recipes[layer]->spawn, &count);
        for (uint32_t i = 0; ok && i < count; i++) {
            ok = ath_spawn_at(world, prefabs[i], (float)cell->at.x, (float)cell->at.y);
        }
    }
    return ok;
}

static bool pour_fluids(const scn_outline *outline, const map_cell *cell, void *world) {
    bool ok = true;
    for (uint32_t layer = 0; layer < COUNT_OF(cell->recipes); layer++) {
        uint32_t count = 0;
        const scn_dose *const doses = ath_content_items(outline->content, cell->recipes[layer]->pour, &count);
        for (uint32_t i = 0; ok && i < count; i++) {
            ok = ath_pour_fluid(world, doses[i].fluid, doses[i].volume, cell->at.x, cell->at.y) == ATH_OK;
        }
    }
    return ok;
}

bool scn_build_map(const scn_outline *outline, ath_world *world) {
    const bool is_bare = !outline->scenario->map.text && !outline->scenario->fill.place.line;
    return is_bare || (visit_cells(outline, lay_terrain, world) && visit_cells(outline, spawn_things, world) &&
                       visit_cells(outline, pour_fluids, world));
}
