#include "scenario/paths.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 1000 };

typedef struct parser {
    scn_outline *outline;
    char *rest; // NULL after the last word
    bool wants_flag;
    scn_path *path;
    text_line *problem;
} parser;

// A word that may follow `world` or an entity's name.
typedef struct branch {
    const char *word;
    bool (*parse)(parser *parsing); // takes the words after it; NULL if there are none
    scn_reader *read;
    scn_type type;
    const char *form; // of the words after it
} branch;

static scn_value number(double value) {
    return (scn_value){SCN_NUMBER, value, NULL};
}

static scn_value flag(bool value) {
    return (scn_value){SCN_FLAG, value, NULL};
}

static scn_value name_or_nothing(const char *name) {
    return (scn_value){name ? SCN_NAME : SCN_NOTHING, 0, name};
}

static const char *take_word(parser *parsing) {
    char *const word = parsing->rest;
    char *const dot = word ? strchr(word, '.') : NULL;
    parsing->rest = dot ? dot + 1 : NULL;
    if (dot) {
        *dot = '\0';
    }
    return word ? word : "";
}

// The last word of a path is a name, which may have dots of its own.
static const char *take_rest(parser *parsing) {
    const char *const rest = parsing->rest;
    parsing->rest = NULL;
    return rest ? rest : "";
}

static bool refuse(const parser *parsing, const char *noun, const text_guess *guess) {
    text_add_unknown(parsing->problem, noun, guess);
    return false;
}

static bool parse_name(parser *parsing, ath_kind kind) {
    const char *const name = take_rest(parsing);
    parsing->path->id = ath_find(parsing->outline->content, kind, name);
    if (!parsing->path->id) {
        scn_add_unknown_name(parsing->outline, parsing->problem, kind, name);
    }
    return parsing->path->id;
}

static bool parse_component(parser *parsing) {
    return parse_name(parsing, ATH_KIND_COMPONENT);
}

static bool parse_stage(parser *parsing) {
    return parse_name(parsing, ATH_KIND_STAGE);
}

static bool parse_attribute(parser *parsing) {
    return parse_name(parsing, ATH_KIND_ATTRIBUTE);
}

static bool parse_status(parser *parsing) {
    return parse_name(parsing, ATH_KIND_STATUS);
}

static bool parse_prefab(parser *parsing) {
    return parse_name(parsing, ATH_KIND_PREFAB);
}

// `other` is one more word that could have stood there, or NULL.
static bool parse_fluid_or(parser *parsing, const char *other) {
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
    return refuse(parsing, "fluid", &guess);
}

static bool parse_fluid(parser *parsing) {
    return parse_fluid_or(parsing, NULL);
}

static bool parse_event(parser *parsing) {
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
    return refuse(parsing, "kind of event", &guess);
}

static scn_value read_burning(const scn_run *run, const scn_path *path) {
    return flag(ath_is_cell_burning(run->world, path->cell.x, path->cell.y));
}

static bool parse_cell(parser *parsing) {
    static const char burning[] = "burning";
    double x = 0;
    double y = 0;
    if (!ath_parse_number(take_word(parsing), &x) || !ath_parse_number(take_word(parsing), &y) || !parsing->rest ||
        floor(x) != x || floor(y) != y) {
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
    return number((double)ath_get_ledger(run->world, path->id).lying / ATH_UNIT);
}

static scn_value read_held(const scn_run *run, const scn_path *path) {
    return number((double)ath_get_ledger(run->world, path->id).held / ATH_UNIT);
}

static scn_value read_depth(const scn_run *run, const scn_path *path) {
    return number((double)ath_fluid_depth(run->world, path->id, path->cell.x, path->cell.y) / ATH_UNIT);
}

static scn_value read_count(const scn_run *run, const scn_path *path) {
    return number(ath_count(run->world, path->id));
}

static scn_value read_stage(const scn_run *run, const scn_path *path) {
    uint32_t count = 0;
    for (ath_query query = {.with = {ATH_MUTABLE}}; ath_next_run(run->world, &query);) {
        const ath_mutable *const mutables = query.values[0];
        for (uint32_t i = 0; i < query.count; i++) {
            count += mutables[i].current == path->id;
        }
    }
    return number(count);
}

static scn_value read_events(const scn_run *run, const scn_path *path) {
    return number((double)run->event_counts[path->id]);
}

static scn_value read_awake(const scn_run *run, const scn_path *path) {
    (void)path;
    return number(ath_count_awake_chunks(run->world));
}

static scn_value read_casts(const scn_run *run, const scn_path *path) {
    (void)path;
    return number(ath_count(run->world, ATH_CASTING));
}

static scn_value read_cues(const scn_run *run, const scn_path *path) {
    (void)path;
    return number(ath_count_cues(run->world));
}

static const branch world_branches[] = {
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
    return flag(ath_is_alive(run->world, run->named[path->entity - 1]));
}

static scn_value entity_or_nothing(const scn_run *run, ath_entity entity) {
    return name_or_nothing(entity ? scn_name_of(run, entity) : NULL);
}

static scn_value read_holder(const scn_run *run, const scn_path *path) {
    const ath_entity *const holder = ath_get(run->world, run->named[path->entity - 1], ATH_CARRIED);
    return entity_or_nothing(run, holder ? *holder : 0);
}

static scn_value read_holds(const scn_run *run, const scn_path *path) {
    const ath_carrying *const carrying = ath_get(run->world, run->named[path->entity - 1], ATH_CARRYING);
    return entity_or_nothing(run, carrying ? carrying->held : 0);
}

static scn_value read_carries(const scn_run *run, const scn_path *path) {
    const ath_carrying *const carrying = ath_get(run->world, run->named[path->entity - 1], ATH_CARRYING);
    uint32_t count = 0;
    uint32_t matching = 0;
    const ath_entity *const items = ath_items(run->world, carrying ? carrying->items : 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        matching += scn_is_a(run, items[i], path->id);
    }
    return number(matching);
}

static scn_value read_attribute(const scn_run *run, const scn_path *path) {
    const ath_entity entity = run->named[path->entity - 1];
    return ath_exists(run->world, entity) ? number(ath_attribute_value(run->world, entity, path->id))
                                          : (scn_value){.text = "it is destroyed"};
}

static scn_value read_stacks(const scn_run *run, const scn_path *path) {
    return number(ath_count_stacks(run->world, run->named[path->entity - 1], path->id));
}

static scn_value read_contained(const scn_run *run, const scn_path *path) {
    return number((double)ath_contained(run->world, run->named[path->entity - 1], path->id) / ATH_UNIT);
}

static const branch entity_branches[] = {
    {"alive", NULL, read_alive, SCN_FLAG, ""},
    {"holder", NULL, read_holder, SCN_NAME, ""},
    {"holds", NULL, read_holds, SCN_NAME, ""},
    {"carries", parse_prefab, read_carries, SCN_NUMBER, ".PREFAB"},
    {"contains", parse_fluid, read_contained, SCN_NUMBER, ".FLUID"},
    {"attributes", parse_attribute, read_attribute, SCN_NUMBER, ".ATTRIBUTE"},
    {"statuses", parse_status, read_stacks, SCN_NUMBER, ".STATUS"},
    {0},
};

static const branch *find_branch(const branch *branches, const char *word) {
    while (branches->word && !ath_is_same_name(branches->word, word)) {
        branches++;
    }
    return branches->word ? branches : NULL;
}

static text_guess guess_branch(const branch *branches, const char *word) {
    text_guess guess = {.typed = word};
    for (; branches->word; branches++) {
        text_consider(&guess, branches->word);
    }
    return guess;
}

static bool follow(parser *parsing, const char *root, const branch *taken) {
    parsing->path->branch = taken->word;
    parsing->path->read = taken->read;
    parsing->path->type = taken->type;
    if (!taken->parse != !parsing->rest) {
        text_format(parsing->problem, "this path is written '%.60s.%s%s'", root, taken->word, taken->form);
        return false;
    }
    return !taken->parse || taken->parse(parsing);
}

static scn_value read_presence(const scn_run *run, const scn_path *path) {
    return flag(ath_has(run->world, run->named[path->entity - 1], path->id));
}

static scn_value read_member(const scn_run *run, const ath_field *field, const void *member) {
    if (field->flags & ATH_FIELD_LIST) {
        uint32_t count = 0;
        ath_items(run->world, *(const ath_list *)member, &count);
        return number(count);
    }
    switch (field->type) {
    case ATH_TYPE_BOOL: return flag(*(const bool *)member);
    case ATH_TYPE_ENUM: return name_or_nothing(field->choices[*(const int32_t *)member]);
    case ATH_TYPE_STRING: return (scn_value){SCN_TEXT, 0, ath_string(run->world, *(const ath_text *)member)};
    case ATH_TYPE_REF: {
        const ath_id id = *(const ath_id *)member;
        return name_or_nothing(id ? ath_name_of(run->outline.content, field->kind, id) : NULL);
    }
    case ATH_TYPE_ENTITY: return entity_or_nothing(run, *(const ath_entity *)member);
    default: return number(ath_field_number(field, member));
    }
}

static scn_value read_field(const scn_run *run, const scn_path *path) {
    const ath_entity entity = run->named[path->entity - 1];
    const char *const value = ath_get(run->world, entity, path->id);
    if (!value) {
        return (scn_value){.text = ath_exists(run->world, entity) ? "it has no such component" : "it is destroyed"};
    }
    return read_member(run, path->field, value + path->offset);
}

// SCN_NOTHING for a field that is not one value. A list counts as its length.
static scn_type type_of(const ath_field *field) {
    switch (field->flags & ATH_FIELD_LIST ? ATH_TYPE_INT : field->type) {
    case ATH_TYPE_INT:
    case ATH_TYPE_LONG:
    case ATH_TYPE_FLOAT:
    case ATH_TYPE_AMOUNT:
    case ATH_TYPE_TIME: return SCN_NUMBER;
    case ATH_TYPE_BOOL: return SCN_FLAG;
    case ATH_TYPE_STRING: return SCN_TEXT;
    case ATH_TYPE_ENUM:
    case ATH_TYPE_REF:
    case ATH_TYPE_ENTITY: return SCN_NAME;
    default: return SCN_NOTHING;
    }
}

static void enter_field(scn_path *path, const ath_field *field) {
    path->field = field;
    path->offset += field->offset;
    path->type = type_of(field);
    path->read = read_field;
}

static bool parse_fields(parser *parsing, const ath_shape *shape) {
    static const ath_shape no_fields = {0};
    while (parsing->rest) {
        text_guess guess = {.typed = take_word(parsing)};
        const ath_field *const field = ath_find_field(shape, guess.typed);
        if (!field) {
            for (uint32_t i = 0; i < shape->field_count; i++) {
                text_consider(&guess, shape->fields[i].name);
            }
            return refuse(parsing, "field", &guess);
        }
        enter_field(parsing->path, field);
        shape = field->type == ATH_TYPE_STRUCT && !(field->flags & ATH_FIELD_LIST) ? field->shape : &no_fields;
    }
    if (!parsing->path->type) {
        text_format(parsing->problem, "'%.60s' is not a single value, so it cannot be compared",
                    parsing->path->field->name);
    }
    return parsing->path->type;
}

// A pool's current value, or the field that content can write in place of the whole component.
static const ath_field *main_field(const ath_content *content, ath_id component) {
    const ath_shape *const shape = ath_shape_of(content, ATH_KIND_COMPONENT, component);
    if (ath_is_pool(content, component)) {
        return ath_find_field(shape, "current");
    }
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (field->flags & ATH_FIELD_SHORTHAND && type_of(field) && type_of(field) != SCN_FLAG) {
            return field;
        }
    }
    return NULL;
}

static bool parse_entity_path(parser *parsing, const char *name) {
    const ath_content *const content = parsing->outline->content;
    scn_path *const path = parsing->path;
    const char *const word = take_word(parsing);
    const branch *const taken = find_branch(entity_branches, word);
    const ath_id component = ath_find(content, ATH_KIND_COMPONENT, word);
    // `attributes` and `statuses` are components too, whose presence can be asked for.
    if (taken && !(component && taken->parse && !parsing->rest && parsing->wants_flag)) {
        return follow(parsing, name, taken);
    }
    path->id = component;
    if (!path->id) {
        text_guess guess = guess_branch(entity_branches, word);
        scn_consider_kind(parsing->outline, &guess, ATH_KIND_COMPONENT);
        return refuse(parsing, "component", &guess);
    }
    path->read = read_presence;
    path->type = SCN_FLAG;
    const ath_field *const field = parsing->rest || parsing->wants_flag ? NULL : main_field(content, path->id);
    if (field) {
        enter_field(path, field);
    }
    return parse_fields(parsing, ath_shape_of(content, ATH_KIND_COMPONENT, path->id));
}

static bool parse_world_path(parser *parsing, const char *root) {
    const char *const word = take_word(parsing);
    const branch *const taken = find_branch(world_branches, word);
    if (taken) {
        return follow(parsing, root, taken);
    }
    const text_guess guess = guess_branch(world_branches, word);
    return refuse(parsing, "part of the world", &guess);
}

// An entity's name may have dots in it, so the longest one that is known is taken. Failing that, the first word is.
static const char *take_root(parser *parsing) {
    char *const root = parsing->rest;
    for (char *at = root + strlen(root); at > root; at--) {
        if (*at != '.') {
            continue;
        }
        *at = '\0';
        parsing->path->entity = scn_find_entity(parsing->outline, root);
        if (parsing->path->entity) {
            parsing->rest = at + 1;
            return root;
        }
        *at = '.';
    }
    return take_word(parsing);
}

bool scn_parse_path(scn_outline *outline, const char *text, bool wants_flag, scn_path *path, text_line *problem) {
    char words[LONGEST_PATH + 1];
    if (snprintf(words, sizeof words, "%s", text) > LONGEST_PATH) {
        text_format(problem, "a path can be at most %d bytes", LONGEST_PATH);
        return false;
    }
    *path = (scn_path){0};
    parser parsing = {outline, words, wants_flag, path, problem};
    const char *const root = take_root(&parsing);
    if (!parsing.rest) {
        text_format(problem, "'%.60s' is not a whole path; write one such as 'NAME.health' or 'world.casts'", root);
    } else if (path->entity) {
        return parse_entity_path(&parsing, root);
    } else if (ath_is_same_name(root, "world")) {
        return parse_world_path(&parsing, root);
    } else if (ath_name_distance(root, "world") == 1) {
        refuse(&parsing, "entity", &(text_guess){.typed = root, .best = "world"});
    } else {
        scn_add_unknown_entity(outline, problem, root);
    }
    return false;
}
