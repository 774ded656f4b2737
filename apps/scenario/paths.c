#include "scenario/paths.h"

#include "scenario/branches.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 1000 };

static const scn_branch *find_branch(const scn_branch *branches, const char *word) {
    while (branches->word && !ath_is_same_name(branches->word, word)) {
        branches++;
    }
    return branches->word ? branches : NULL;
}

static text_guess guess_branch(const scn_branch *branches, const char *word) {
    text_guess guess = {.typed = word};
    for (; branches->word; branches++) {
        text_consider(&guess, branches->word);
    }
    return guess;
}

static bool follow(scn_parser *parsing, const char *root, const scn_branch *taken) {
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
    return scn_flag(ath_has(run->world, run->named[path->entity - 1], path->id));
}

static scn_value read_member(const scn_run *run, const ath_field *field, const void *member) {
    if (field->flags & ATH_FIELD_LIST) {
        uint32_t count = 0;
        ath_items(run->world, *(const ath_list *)member, &count);
        return scn_number(count);
    }
    switch (field->type) {
    case ATH_TYPE_BOOL: return scn_flag(*(const bool *)member);
    case ATH_TYPE_ENUM: return scn_name_or_nothing(field->choices[*(const int32_t *)member]);
    case ATH_TYPE_STRING: return (scn_value){SCN_TEXT, 0, ath_string(run->world, *(const ath_text *)member)};
    case ATH_TYPE_REF: {
        const ath_id id = *(const ath_id *)member;
        return scn_name_or_nothing(id ? ath_name_of(run->outline.content, field->kind, id) : NULL);
    }
    case ATH_TYPE_ENTITY: return scn_entity_or_nothing(run, *(const ath_entity *)member);
    default: return scn_number(ath_field_number(field, member));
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

static bool parse_fields(scn_parser *parsing, const ath_shape *shape) {
    static const ath_shape no_fields = {0};
    while (parsing->rest) {
        text_guess guess = {.typed = scn_take_word(parsing)};
        const ath_field *const field = ath_find_field(shape, guess.typed);
        if (!field) {
            for (uint32_t i = 0; i < shape->field_count; i++) {
                text_consider(&guess, shape->fields[i].name);
            }
            return scn_refuse_word(parsing, "field", &guess);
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

static bool parse_entity_path(scn_parser *parsing, const char *name) {
    const ath_content *const content = parsing->outline->content;
    scn_path *const path = parsing->path;
    const char *const word = scn_take_word(parsing);
    const scn_branch *const taken = find_branch(scn_entity_branches, word);
    const ath_id component = ath_find(content, ATH_KIND_COMPONENT, word);
    // `attributes` and `statuses` are components too, whose presence can be asked for.
    if (taken && !(component && taken->parse && !parsing->rest && parsing->wants_flag)) {
        return follow(parsing, name, taken);
    }
    path->id = component;
    if (!path->id) {
        text_guess guess = guess_branch(scn_entity_branches, word);
        scn_consider_kind(parsing->outline, &guess, ATH_KIND_COMPONENT);
        return scn_refuse_word(parsing, "component", &guess);
    }
    path->read = read_presence;
    path->type = SCN_FLAG;
    const ath_field *const field = parsing->rest || parsing->wants_flag ? NULL : main_field(content, path->id);
    if (field) {
        enter_field(path, field);
    }
    return parse_fields(parsing, ath_shape_of(content, ATH_KIND_COMPONENT, path->id));
}

static bool parse_world_path(scn_parser *parsing, const char *root) {
    const char *const word = scn_take_word(parsing);
    const scn_branch *const taken = find_branch(scn_world_branches, word);
    if (taken) {
        return follow(parsing, root, taken);
    }
    const text_guess guess = guess_branch(scn_world_branches, word);
    return scn_refuse_word(parsing, "part of the world", &guess);
}

// An entity's name may have dots in it, so the longest one that is known is taken. Failing that, the first word is.
static const char *take_root(scn_parser *parsing) {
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
    return scn_take_word(parsing);
}

bool scn_parse_path(scn_outline *outline, const char *text, bool wants_flag, scn_path *path, text_line *problem) {
    char words[LONGEST_PATH + 1];
    if (snprintf(words, sizeof words, "%s", text) > LONGEST_PATH) {
        text_format(problem, "a path can be at most %d bytes", LONGEST_PATH);
        return false;
    }
    *path = (scn_path){0};
    scn_parser parsing = {outline, words, wants_flag, path, problem};
    const char *const root = take_root(&parsing);
    if (!parsing.rest) {
        text_format(problem, "'%.60s' is not a whole path; write one such as 'NAME.health' or 'world.casts'", root);
    } else if (path->entity) {
        return parse_entity_path(&parsing, root);
    } else if (ath_is_same_name(root, "world")) {
        return parse_world_path(&parsing, root);
    } else if (ath_name_distance(root, "world") == 1) {
        scn_refuse_word(&parsing, "entity", &(text_guess){.typed = root, .best = "world"});
    } else {
        scn_add_unknown_entity(outline, problem, root);
    }
    return false;
}
