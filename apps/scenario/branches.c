#include "scenario/branches.h"

#include <math.h>
#include <string.h>

scn_value scn_number(double value) {
    return (scn_value){SCN_NUMBER, value, NULL};
}

scn_value scn_flag(bool value) {
    return (scn_value){SCN_FLAG, value, NULL};
}

scn_value scn_name_or_nothing(const char *name) {
    return (scn_value){name ? SCN_NAME : SCN_NOTHING, 0, name};
}

const char *scn_take_word(scn_parser *parsing) {
    char *const word = parsing->rest;
    char *const dot = word ? strchr(word, '.') : NULL;
    parsing->rest = dot ? dot + 1 : NULL;
    if (dot) {
        *dot = '\0';
    }
    return word ? word : "";
}

// The last word of a path is a name, which may have dots of its own.
static const char *take_rest(scn_parser *parsing) {
    const char *const rest = parsing->rest;
    parsing->rest = NULL;
    return rest ? rest : "";
}

bool scn_refuse_word(const scn_parser *parsing, const char *noun, const text_guess *guess) {
    text_add_unknown(parsing->problem, noun, guess);
    return false;
}

static bool parse_name(scn_parser *parsing, ath_kind kind) {
    const char *const name = take_rest(parsing);
    parsing->path->id = ath_find(parsing->outline->content, kind, name);
    if (!parsing->path->id) {
        scn_add_unknown_name(parsing->outline, parsing->problem, kind, name);
    }
    return parsing->path->id;
}

static bool parse_component(scn_parser *parsing) {
    return parse_name(parsing, ATH_KIND_COMPONENT);
}

static bool parse_stage(scn_parser *parsing) {
    return parse_name(parsing, ATH_KIND_STAGE);
}

static bool parse_attribute(scn_parser *parsing) {
    return parse_name(parsing, ATH_KIND_ATTRIBUTE);
}

static bool parse_status(scn_parser *parsing) {
    return parse_name(parsing, ATH_KIND_STATUS);
}

static bool parse_prefab(scn_parser *parsing) {
    return parse_name(parsing, ATH_KIND_PREFAB);
}

// `other` is one more word that could have stood there, or NULL.
static bool parse_fluid_or(scn_parser *parsing, const char *other) {
    const ath_content *const content = parsing->outline->content;
    text_guess guess = {.typed = take_rest(parsing)};
    parsing->path->id = ath_find(content, ATH_KIND_MATERIAL, guess.typed);
    if (scn_is_fluid(content, parsing->path->id)) {
        return true;
    }
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_MATERIAL); id++) {
        if (scn_is_fluid(content, id)) {
            text_consider(&guess, ath_name_of(content, ATH_KIND_MATERIAL, id));
        }
    }
    if (other) {
        text_consider(&guess, other);
    }
    return scn_refuse_word(parsing, "fluid", &guess);
}

static bool parse_fluid(scn_parser *parsing) {
    return parse_fluid_or(parsing, NULL);
}

static bool parse_event(scn_parser *parsing) {
    const char *const name = take_rest(parsing);
    for (parsing->path->id = 0; parsing->path->id < ATH_EVENT_KIND_COUNT; parsing->path->id++) {
        if (ath_is_same_name(name, ath_event_name(parsing->path->id))) {
            return true;
        }
    }
    text_guess guess = {.typed = name};
    for (ath_event_kind kind = 0; kind < ATH_EVENT_KIND_COUNT; kind++) {
        text_consider(&guess, ath_event_name(kind));
    }
    return scn_refuse_word(parsing, "kind of event", &guess);
}

static scn_value read_burning(const scn_run *run, const scn_path *path) {
    return scn_flag(ath_is_cell_burning(run->world, path->cell.x, path->cell.y));
}

static bool parse_cell(scn_parser *parsing) {
    static const char burning[] = "burning";
    double x = 0;
    double y = 0;
    if (!ath_parse_number(scn_take_word(parsing), &x) || !ath_parse_number(scn_take_word(parsing), &y) ||
        !parsing->rest || floor(x) != x || floor(y) != y) {
        text_add(parsing->problem, "a cell's path is 'world.cell.X.Y.FLUID' or 'world.cell.X.Y.burning'");
        return false;
    }
    if (!scn_is_on_grid(parsing->outline, parsing->problem, x, y)) {
        return false;
    }
    parsing->path->cell = (ath_cell){(int32_t)x, (int32_t)y};
    if (!ath_is_same_name(parsing->rest, burning)) {
        return parse_fluid_or(parsing, burning);
    }
    parsing->path->read = read_burning;
    parsing->path->type = SCN_FLAG;
    return true;
}

static scn_value read_volume(const scn_run *run, const scn_path *path) {
    return scn_number((double)ath_get_ledger(run->world, path->id).lying / ATH_UNIT);
}

static scn_value read_held(const scn_run *run, const scn_path *path) {
    return scn_number((double)ath_get_ledger(run->world, path->id).held / ATH_UNIT);
}

static scn_value read_depth(const scn_run *run, const scn_path *path) {
    return scn_number((double)ath_fluid_depth(run->world, path->id, path->cell.x, path->cell.y) / ATH_UNIT);
}

static scn_value read_count(const scn_run *run, const scn_path *path) {
    return scn_number(ath_count(run->world, path->id));
}

static scn_value read_stage(const scn_run *run, const scn_path *path) {
    uint32_t count = 0;
    for (ath_query query = {.with = {ATH_MUTABLE}}; ath_next_run(run->world, &query);) {
        const ath_mutable *const mutables = query.values[0];
        for (uint32_t i = 0; i < query.count; i++) {
            count += mutables[i].current == path->id;
        }
    }
    return scn_number(count);
}

static scn_value read_events(const scn_run *run, const scn_path *path) {
    return scn_number((double)run->event_counts[path->id]);
}

static scn_value read_awake(const scn_run *run, const scn_path *path) {
    (void)path;
    return scn_number(ath_count_awake_chunks(run->world));
}

static scn_value read_casts(const scn_run *run, const scn_path *path) {
    (void)path;
    return scn_number(ath_count(run->world, ATH_CASTING));
}

static scn_value read_cues(const scn_run *run, const scn_path *path) {
    (void)path;
    return scn_number(ath_count_cues(run->world));
}

const scn_branch scn_world_branches[] = {
    {"volume", parse_fluid, read_volume, SCN_NUMBER, ".FLUID"},
    {"held", parse_fluid, read_held, SCN_NUMBER, ".FLUID"},
    {"cell", parse_cell, read_depth, SCN_NUMBER, ".X.Y.FLUID"},
    {"count", parse_component, read_count, SCN_NUMBER, ".COMPONENT"},
    {"stage", parse_stage, read_stage, SCN_NUMBER, ".STAGE"},
    {"events", parse_event, read_events, SCN_NUMBER, ".KIND"},
    {"awake", NULL, read_awake, SCN_NUMBER, ""},
    {"casts", NULL, read_casts, SCN_NUMBER, ""},
    {"cues", NULL, read_cues, SCN_NUMBER, ""},
    {0},
};

static scn_value read_alive(const scn_run *run, const scn_path *path) {
    return scn_flag(ath_is_alive(run->world, run->named[path->entity - 1]));
}

scn_value scn_entity_or_nothing(const scn_run *run, ath_entity entity) {
    return scn_name_or_nothing(entity ? scn_name_of(run, entity) : NULL);
}

static scn_value read_holder(const scn_run *run, const scn_path *path) {
    const ath_entity *const holder = ath_get(run->world, run->named[path->entity - 1], ATH_CARRIED);
    return scn_entity_or_nothing(run, holder ? *holder : 0);
}

static scn_value read_holds(const scn_run *run, const scn_path *path) {
    const ath_carrying *const carrying = ath_get(run->world, run->named[path->entity - 1], ATH_CARRYING);
    return scn_entity_or_nothing(run, carrying ? carrying->held : 0);
}

static scn_value read_carries(const scn_run *run, const scn_path *path) {
    const ath_carrying *const carrying = ath_get(run->world, run->named[path->entity - 1], ATH_CARRYING);
    uint32_t count = 0;
    uint32_t matching = 0;
    const ath_entity *const items = ath_items(run->world, carrying ? carrying->items : 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        matching += scn_is_a(run, items[i], path->id);
    }
    return scn_number(matching);
}

static scn_value read_attribute(const scn_run *run, const scn_path *path) {
    const ath_entity entity = run->named[path->entity - 1];
    return ath_exists(run->world, entity) ? scn_number(ath_attribute_value(run->world, entity, path->id))
                                          : (scn_value){.text = "it is destroyed"};
}

static scn_value read_stacks(const scn_run *run, const scn_path *path) {
    return scn_number(ath_count_stacks(run->world, run->named[path->entity - 1], path->id));
}

static scn_value read_contained(const scn_run *run, const scn_path *path) {
    return scn_number((double)ath_contained(run->world, run->named[path->entity - 1], path->id) / ATH_UNIT);
}

const scn_branch scn_entity_branches[] = {
    {"alive", NULL, read_alive, SCN_FLAG, ""},
    {"holder", NULL, read_holder, SCN_NAME, ""},
    {"holds", NULL, read_holds, SCN_NAME, ""},
    {"carries", parse_prefab, read_carries, SCN_NUMBER, ".PREFAB"},
    {"contains", parse_fluid, read_contained, SCN_NUMBER, ".FLUID"},
    {"attributes", parse_attribute, read_attribute, SCN_NUMBER, ".ATTRIBUTE"},
    {"statuses", parse_status, read_stacks, SCN_NUMBER, ".STATUS"},
    {0},
};
