#include "content/loader.h"

#include <stdio.h>

// A thousand unknown names among a hundred thousand must not take minutes to find suggestions for.
enum { MOST_COMPARISONS = 250000 };
// A definition takes far more memory than the two values that can write it.
enum { MOST_DEFINITIONS = 100000 };
enum { MOST_INHERITED = 2000000, LONGEST_TRAIL = 400 };

void *ath_catalog_memory(ath_loader *loader, size_t size) {
    return ath_arena_allocate(loader->memory, &loader->catalog->arena, size);
}

void *ath_scratch_memory(ath_loader *loader, size_t size) {
    return ath_arena_allocate(loader->memory, &loader->scratch, size);
}

ath_text ath_store_text(ath_loader *loader, const char *text) {
    return ath_heap_store(loader->memory, &loader->catalog->heap, text, (uint32_t)strlen(text), 1);
}

bool ath_expect(ath_loader *loader, const ath_node *node, ath_node_type type, const char *what) {
    if (node->type == type) {
        return true;
    }
    const ath_node wanted = {.type = (uint8_t)type};
    const bool is_word = node->type == ATH_NODE_SCALAR;
    const bool lacks_space = is_word && type == ATH_NODE_MAP && node->style == ATH_PLAIN && strchr(node->text, ':');
    ath_error(loader->report, node->spot, ATH_PROBLEM_TYPE, "'%.60s' must be %s, not %s%.60s%s%s", what,
              ath_node_noun(&wanted), is_word ? "'" : "", is_word ? node->text : ath_node_noun(node),
              is_word ? "'" : "", lacks_space ? "; put a space after the colon" : "");
    return false;
}

bool ath_consider_within_budget(ath_loader *loader, ath_guess *guess, const char *known) {
    ath_consider(guess, known);
    return ++loader->compared < MOST_COMPARISONS;
}

void ath_refuse_excess(ath_loader *loader, ath_spot spot, uint32_t most, const char *noun) {
    ath_error(loader->report, spot, ATH_PROBLEM_LIMIT, "there can be at most %u %s", (unsigned)most, noun);
    loader->report->is_cut_short = true;
}

void ath_count_definition(ath_loader *loader, ath_spot spot) {
    if (++loader->defined > MOST_DEFINITIONS) {
        ath_refuse_excess(loader, spot, MOST_DEFINITIONS, "definitions, tags, stages and constants in all");
    }
}

ath_id ath_define(ath_loader *loader, ath_kind kind, const char *name, ath_origin origin, ath_spot spot) {
    const ath_kind_def *const def = &loader->content->kinds[kind];
    if (def->most && ath_def_count(loader->catalog, kind) >= def->most) {
        ath_refuse_excess(loader, spot, def->most, def->section);
    }
    ath_count_definition(loader, spot);
    return ath_add_def(loader->memory, loader->catalog, kind, name, origin);
}

bool ath_may_inherit(ath_loader *loader, const ath_node *node, uint32_t count) {
    loader->inherited += count;
    if (loader->inherited > MOST_INHERITED) {
        ath_refuse_excess(loader, node->spot, MOST_INHERITED, "entries that 'extends' passes on");
    }
    return !ath_should_stop(loader);
}

void ath_report_repeated_names(ath_loader *loader, const ath_node *node, const char *noun) {
    const size_t step = node->type == ATH_NODE_MAP ? 2 : 1;
    ath_names seen = {0};
    for (uint32_t i = 0; node->count > 1 && i < node->count; i++) {
        const ath_node *const name = node->children[i * step];
        const uint32_t first = ath_names_find(&seen, name->text);
        if (first) {
            ath_error_twice(loader->report, name->spot, node->children[(first - 1) * step]->spot, noun, name->text);
        } else {
            ath_names_add(loader->memory, &seen, name->text, i + 1);
        }
    }
    ath_names_free(loader->memory, &seen);
}

bool ath_is_skipped(ath_loader *loader, const ath_node *key, const char *skip, const ath_node **first) {
    if (!ath_is_same_name(key->text, skip)) {
        return false;
    }
    if (*first) {
        ath_error_twice(loader->report, key->spot, (*first)->spot, "the key", key->text);
    }
    *first = key;
    return true;
}

static void report_unknown(ath_loader *loader, ath_kind kind, const ath_node *name) {
    // The section's own error is the one to show, but whatever holds this name must still count as unsound.
    if (loader->unread_sections & ath_bit(kind)) {
        loader->report->errors++;
        return;
    }
    ath_guess guess = {.typed = name->text};
    ath_id id = 1;
    while (id <= ath_def_count(loader->catalog, kind) &&
           ath_consider_within_budget(loader, &guess, ath_def_of(loader->catalog, kind, id)->name)) {
        id++;
    }
    if (kind == ATH_KIND_COMPONENT) {
        ath_consider(&guess, "extends");
    }
    char advice[80];
    const char *const section = loader->content->kinds[kind].section;
    (void)snprintf(advice, sizeof advice, "no file defines it under '%s'", section ? section : "");
    ath_error_unknown(loader->report, name->spot, ATH_PROBLEM_UNKNOWN_NAME, ath_kind_name(kind), &guess,
                      section ? advice : NULL);
}

ath_id ath_resolve_name(ath_loader *loader, ath_kind kind, const ath_node *name) {
    const ath_id id = ath_id_of(loader->catalog, kind, name->text);
    if (id) {
        return id;
    }
    if (loader->content->kinds[kind].is_open) {
        return ath_define(loader, kind, name->text, ATH_FROM_MENTION, name->spot);
    }
    report_unknown(loader, kind, name);
    return 0;
}

enum { FEW_NAMESAKES = 16 };

static size_t write_trail(const ath_trail *trail, char text[LONGEST_TRAIL], bool with_numbers) {
    if (!trail) {
        return 0;
    }
    const size_t start = write_trail(trail->outer, text, with_numbers);
    if (!trail->name && !with_numbers) {
        return start;
    }
    const char *const dot = start ? "." : "";
    const int length = trail->name ? snprintf(text + start, LONGEST_TRAIL - start, "%s%s", dot, trail->name)
                                   : snprintf(text + start, LONGEST_TRAIL - start, "%s%u", dot, (unsigned)trail->item);
    return ATH_MIN(start + (size_t)length, (size_t)LONGEST_TRAIL - 1);
}

ath_id ath_define_in_place(ath_loader *loader, ath_kind kind, const ath_node *node) {
    char text[LONGEST_TRAIL + 16] = "";
    // Saves find a running effect over time by its name, which should outlast a new effect being put before it.
    size_t length = write_trail(loader->trail, text, kind != ATH_KIND_PERIODIC);
    // Past a few of one name, the count of the kind is a quicker way to a number that is free.
    for (uint32_t nth = 2; ath_id_of(loader->catalog, kind, text); nth++) {
        nth = nth == FEW_NAMESAKES ? ATH_MAX(nth, ath_def_count(loader->catalog, kind)) : nth;
        (void)snprintf(text + length, 16, "#%u", (unsigned)nth);
    }
    length = strlen(text);
    const ath_shape *const shape = loader->content->kinds[kind].shape;
    const char *const name = ath_arena_string(loader->memory, &loader->catalog->arena, text, length);
    void *const data = ath_catalog_memory(loader, shape->size);
    const ath_id id = name && data ? ath_define(loader, kind, name, ATH_FROM_MENTION, node->spot) : 0;
    if (id) {
        ath_def *const def = ath_def_of(loader->catalog, kind, id);
        def->data = data;
        def->shape = shape;
        def->key = def->node = node;
    }
    return id;
}

// Such a definition has no place of its own, so `key` is where it is provided and `node` where it is needed.
void ath_note_provided(ath_check *check, ath_kind kind, ath_id id) {
    static const ath_node somewhere = {.text = ""};
    ath_def_of(check->loader->catalog, kind, id)->key = &somewhere;
}

void ath_note_needed(ath_check *check, const char *field, ath_kind kind, ath_id id) {
    ath_def *const def = ath_def_of(check->loader->catalog, kind, id);
    ath_node *const place = id && !def->node ? ath_catalog_memory(check->loader, sizeof *place) : NULL;
    if (place) {
        *place = (ath_node){.text = "", .spot = ath_child_or_self(check->node, field)->spot};
        def->node = place;
    }
}

static void warn_if_unprovided(ath_loader *loader, ath_kind kind, const ath_def *def) {
    if (!def->node || def->key || def->origin == ATH_FROM_CODE) {
        return;
    }
    ath_guess guess = {.typed = def->name};
    bool can_go_on = true;
    for (ath_id id = 1; can_go_on && id <= ath_def_count(loader->catalog, kind); id++) {
        const ath_def *const other = ath_def_of(loader->catalog, kind, id);
        can_go_on = ath_consider_within_budget(loader, &guess,
                                               other->key || other->origin == ATH_FROM_CODE ? other->name : NULL);
    }
    ath_warn(loader->report, def->node->spot, ATH_PROBLEM_UNKNOWN_NAME,
             "nothing in the content has the %s '%.60s'%s%.60s%s", ath_kind_name(kind), def->name,
             guess.best ? "; did you mean '" : "", guess.best ? guess.best : "", guess.best ? "'?" : "");
}

void ath_warn_of_unprovided(ath_loader *loader) {
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        for (ath_id id = 1;
             loader->content->kinds[kind].is_open && id <= ath_def_count(loader->catalog, (ath_kind)kind); id++) {
            warn_if_unprovided(loader, (ath_kind)kind, ath_def_of(loader->catalog, (ath_kind)kind, id));
        }
    }
}

void ath_check_removable(ath_check *check, const char *field, ath_list components) {
    const ath_catalog *const catalog = check->loader->catalog;
    const ath_id *const ids = ath_catalog_items(catalog, components);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, components); i++) {
        if (ids[i] && catalog->components[ids[i]].def->read_only) {
            ath_check_error(check, field, "one of these is a component that only the simulation writes");
        }
    }
}

static uint64_t field_bit(const ath_check *check, const char *name) {
    const ath_field *const field = ath_find_field(check->shape, name);
    return field ? ath_bit((uint32_t)(field - check->shape->fields)) : 0;
}

bool ath_check_given(const ath_check *check, const char *field) {
    return check->reading->given & field_bit(check, field);
}

void ath_check_give(ath_check *check, const char *field) {
    check->reading->given |= field_bit(check, field);
}

void ath_check_error(ath_check *check, const char *field, const char *message) {
    const ath_node *const at = ath_child_or_self(check->node, field);
    ath_error(check->loader->report, at->spot, ATH_PROBLEM_RULE, "%s", message ? message : "");
}

void ath_check_error_at(ath_check *check, ath_place place, const char *message) {
    const ath_spot spot = {ath_content_string(check->loader->content, place.file), (uint32_t)place.line,
                           (uint32_t)place.column};
    ath_error(check->loader->report, place.line > 0 ? spot : check->node->spot, ATH_PROBLEM_RULE, "%s",
              message ? message : "");
}

const ath_content *ath_check_content(const ath_check *check) {
    return check->loader->content;
}
