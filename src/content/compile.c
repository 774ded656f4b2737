// Builds a catalog: first every name, so that definitions can come in any order, then the definitions, kind by kind.
#include "content/loader.h"

#include "ecs/fields.h"

#include <stdio.h>

static const char *const fixed_sections[] = {"include", "settings", "constants"};

// A game that loads a designer's file need not know what a scenario is: it is kept for whoever does.
static const char *const kept_section = "scenario";

static const char *built_in_section(const ath_content *content, uint32_t nth) {
    return nth < ATH_KIND_COUNT ? content->kinds[nth].section : fixed_sections[nth - ATH_KIND_COUNT];
}

enum { BUILT_IN_SECTIONS = ATH_KIND_COUNT + ATH_COUNT_OF(fixed_sections) };

static uint32_t find_built_in_section(const ath_content *content, const char *name) {
    uint32_t nth = 0;
    while (nth < BUILT_IN_SECTIONS && !ath_is_same_name(built_in_section(content, nth), name)) {
        nth++;
    }
    return nth;
}

bool ath_is_built_in_section(const ath_content *content, const char *name) {
    return find_built_in_section(content, name) < BUILT_IN_SECTIONS;
}

static void add_code(ath_loader *loader, const ath_registration *registration) {
    const ath_kind kind = registration->kind;
    const ath_component_def *const component = kind == ATH_KIND_COMPONENT ? registration->def : NULL;
    const char *const alias = component ? component->alias : NULL;
    if (ath_id_of(loader->catalog, kind, registration->name) ||
        (alias && (ath_id_of(loader->catalog, kind, alias) || ath_is_same_name(alias, registration->name)))) {
        ath_error(loader->report, (ath_spot){0}, ATH_PROBLEM_DUPLICATE, "cannot register '%.60s': the name is taken",
                  registration->name);
        return;
    }
    const ath_id id = ath_define(loader, kind, registration->name, ATH_FROM_CODE, (ath_spot){0});
    if (id) {
        ath_def_of(loader->catalog, kind, id)->code = registration->def;
        ath_def_of(loader->catalog, kind, id)->shape = registration->shape;
    }
    if (id && alias) {
        ath_names_add(loader->memory, &loader->catalog->kinds[kind].names, alias, id);
    }
}

static void declare_code(ath_loader *loader) {
    const ath_registry *const registry = &loader->content->registry;
    for (uint32_t i = 0; i < registry->named.count; i++) {
        add_code(loader, &registry->named.items[i]);
    }
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        for (const char *const *name = loader->content->kinds[kind].known; name && *name; name++) {
            ath_add_def(loader->memory, loader->catalog, (ath_kind)kind, *name, ATH_FROM_CODE);
        }
    }
    if (!ath_id_of(loader->catalog, ATH_KIND_SECTION, kept_section)) {
        add_code(loader, &(ath_registration){ATH_KIND_SECTION, kept_section, &ath_anything_shape, NULL});
    }
}

static void declare(ath_loader *loader, ath_kind kind, const ath_node *key, const ath_node *node, bool is_stock) {
    if (ath_is_same_name(key->text, "")) {
        ath_error(loader->report, key->spot, ATH_PROBLEM_RULE, "this %s needs a name with a letter or a digit in it",
                  ath_kind_name(kind));
        return;
    }
    ath_id id = ath_id_of(loader->catalog, kind, key->text);
    const ath_def *const earlier = ath_def_of(loader->catalog, kind, id);
    const bool is_reserved = kind == ATH_KIND_COMPONENT && ath_is_same_name(key->text, "extends");
    if (is_reserved || (id && earlier->origin == ATH_FROM_CODE && kind != ATH_KIND_SECTION)) {
        ath_error(loader->report, key->spot, ATH_PROBLEM_DUPLICATE, "the %s '%.60s' is built in; choose another name",
                  ath_kind_name(kind), key->text);
        return;
    }
    if (id && earlier->key && (earlier->origin != ATH_FROM_STOCK || is_stock)) {
        ath_error_twice(loader->report, key->spot, earlier->key->spot, ath_kind_name(kind), key->text);
        return;
    }
    id = id ? id : ath_define(loader, kind, key->text, ATH_FROM_FILE, key->spot);
    if (id) {
        ath_def *const def = ath_def_of(loader->catalog, kind, id);
        def->name = key->text;
        def->replaces_stock = def->origin == ATH_FROM_STOCK;
        def->origin = is_stock ? ATH_FROM_STOCK : ATH_FROM_FILE;
        def->key = key;
        def->node = node;
        def->shape = kind == ATH_KIND_SECTION ? def->shape : loader->content->kinds[kind].shape;
    }
}

static bool has_sections(const ath_loader *loader, const ath_node *root) {
    for (uint32_t i = 0; i < root->count; i++) {
        const char *const key = ath_key_at(root, i)->text;
        // `statuses` is a section when it is a mapping, and a component when it is a list.
        const bool is_component =
            ath_value_at(root, i)->type == ATH_NODE_LIST && ath_id_of(loader->catalog, ATH_KIND_COMPONENT, key);
        if (!is_component && !ath_is_same_name(key, fixed_sections[0]) &&
            (ath_is_built_in_section(loader->content, key) || ath_id_of(loader->catalog, ATH_KIND_SECTION, key))) {
            return true;
        }
    }
    return false;
}

static void report_unknown_section(ath_loader *loader, const ath_node *key, const ath_node *root) {
    ath_guess guess = {.typed = key->text};
    char known[400] = "the sections are include";
    const uint32_t sections = BUILT_IN_SECTIONS + ath_def_count(loader->catalog, ATH_KIND_SECTION);
    for (uint32_t i = 0; i < sections; i++) {
        const char *const name = i < BUILT_IN_SECTIONS
                                     ? built_in_section(loader->content, i)
                                     : ath_def_of(loader->catalog, ATH_KIND_SECTION, i - BUILT_IN_SECTIONS + 1)->name;
        const size_t used = strlen(known);
        ath_consider(&guess, name);
        if (name && name != fixed_sections[0]) {
            (void)snprintf(known + used, sizeof known - used, ", %s", name);
        }
    }
    loader->unread_sections |= ath_bit(find_built_in_section(loader->content, guess.best));
    // A file without sections is a prefab.
    const ath_id component = guess.best || root->count > ATH_MAX_FIELDS || has_sections(loader, root)
                                 ? 0
                                 : ath_find_near(loader->content, ATH_KIND_COMPONENT, key->text);
    if (component) {
        (void)snprintf(known, sizeof known, "if this file is one prefab, did you mean '%.60s'?",
                       ath_def_of(loader->catalog, ATH_KIND_COMPONENT, component)->name);
    }
    ath_error_unknown(loader->report, key->spot, ATH_PROBLEM_UNKNOWN_KEY, "section", &guess, known);
}

static void declare_members(ath_loader *loader, uint32_t section, const ath_node *key, const ath_node *node,
                            bool is_stock) {
    if (node->type != ATH_NODE_NULL && !ath_expect(loader, node, ATH_NODE_MAP, key->text)) {
        loader->unread_sections |= ath_bit(section);
    } else if (section >= ATH_KIND_COUNT) {
        ath_declare_constants(loader, node, is_stock);
    } else {
        for (uint32_t i = 0; i < node->count && !ath_should_stop(loader); i++) {
            declare(loader, (ath_kind)section, ath_key_at(node, i), ath_value_at(node, i), is_stock);
        }
    }
}

// Either the `components` section alone, or all the others.
static void declare_sections(ath_loader *loader, const ath_document *document, bool of_components) {
    const ath_node *const root = document->root;
    const ath_node *keys[BUILT_IN_SECTIONS + 1] = {0};
    for (uint32_t i = 0; i < root->count && !ath_should_stop(loader); i++) {
        const ath_node *const key = ath_key_at(root, i);
        const uint32_t section = find_built_in_section(loader->content, key->text);
        if ((section == ATH_KIND_COMPONENT) != of_components) {
            continue;
        }
        if (section < BUILT_IN_SECTIONS && keys[section]) {
            ath_error_twice(loader->report, key->spot, keys[section]->spot, "the section", key->text);
        }
        keys[section] = key;
        if (section < ATH_KIND_COUNT || ath_is_same_name(key->text, "constants")) {
            declare_members(loader, section, key, ath_value_at(root, i), document->is_stock);
        } else if (ath_id_of(loader->catalog, ATH_KIND_SECTION, key->text)) {
            declare(loader, ATH_KIND_SECTION, key, ath_value_at(root, i), document->is_stock);
        } else if (section == BUILT_IN_SECTIONS) {
            report_unknown_section(loader, key, root);
        }
    }
}

static bool has_components(const ath_loader *loader, const ath_node *root) {
    for (uint32_t i = 0; i < root->count; i++) {
        const ath_node *const key = ath_key_at(root, i);
        if (ath_is_same_name(key->text, "extends") || ath_id_of(loader->catalog, ATH_KIND_COMPONENT, key->text)) {
            return true;
        }
    }
    return false;
}

static const char *stem_of(ath_memory *memory, ath_arena *arena, const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    const char *const dot = strrchr(name, '.');
    const size_t length = dot && dot > name ? (size_t)(dot - name) : strlen(name);
    return ath_arena_string(memory, arena, name, length);
}

const ath_def *ath_prefab_of_file(const ath_content *content, const ath_document *document, ath_memory *memory,
                                  ath_arena *scratch) {
    const ath_id id = ath_find(content, ATH_KIND_PREFAB, stem_of(memory, scratch, document->path));
    const ath_def *const def = id ? ath_def_of(&content->catalog, ATH_KIND_PREFAB, id) : NULL;
    // Only a name that was made from the path has no bytes in the file.
    return def && def->key && !def->key->count && def->key->spot.file == document->root->spot.file ? def : NULL;
}

// A file of components is one prefab, named after the file. Its `include` has been followed already.
static void declare_file_as_prefab(ath_loader *loader, const ath_document *document) {
    const ath_node *const root = document->root;
    ath_node *const nodes = ath_catalog_memory(loader, 2 * sizeof *nodes);
    const ath_node **const children = ath_catalog_memory(loader, (size_t)2 * root->count * sizeof(const ath_node *));
    const char *const name = stem_of(loader->memory, &loader->catalog->arena, document->path);
    if (!nodes || !children || !name) {
        return;
    }
    nodes[0] = (ath_node){.text = name, .spot = root->spot, .type = ATH_NODE_SCALAR};
    nodes[1] = (ath_node){.text = "", .children = children, .spot = root->spot, .type = ATH_NODE_MAP};
    for (uint32_t i = 0; i < root->count; i++) {
        if (!ath_is_same_name(ath_key_at(root, i)->text, fixed_sections[0])) {
            ath_copy(children + (size_t)2 * nodes[1].count++, root->children + (size_t)2 * i,
                     2 * sizeof(const ath_node *));
        }
    }
    declare(loader, ATH_KIND_PREFAB, &nodes[0], &nodes[1], document->is_stock);
}

static void declare_document(ath_loader *loader, const ath_document *document) {
    const ath_node *const root = document->root;
    if (root->type != ATH_NODE_MAP && root->type != ATH_NODE_NULL) {
        ath_error(loader->report, root->spot, ATH_PROBLEM_TYPE,
                  "a content file is a mapping of sections, such as 'prefabs:' and 'spells:', not %s",
                  ath_node_noun(root));
    } else if (!has_sections(loader, root) && has_components(loader, root)) {
        declare_file_as_prefab(loader, document);
    } else {
        declare_sections(loader, document, false);
    }
}

// Components come first, since they tell which files are prefabs. Within a kind, ids follow the order of loading, so a
// later load leaves them as they were.
static void declare_documents(ath_loader *loader) {
    const ath_content *const content = loader->content;
    for (uint32_t i = 0; i < content->documents.count; i++) {
        if (content->documents.items[i].root->type == ATH_NODE_MAP) {
            declare_sections(loader, &content->documents.items[i], true);
        }
    }
    for (uint32_t i = 0; i < content->documents.count; i++) {
        declare_document(loader, &content->documents.items[i]);
    }
}

// Before any definition loads, since one may need another of a later kind, as an inline prefab needs its parent.
static void make_defaults(ath_loader *loader, ath_kind kind) {
    const bool is_code = kind == ATH_KIND_COMPONENT || kind == ATH_KIND_EFFECT || kind == ATH_KIND_CONDITION;
    for (ath_id id = 1; id <= ath_def_count(loader->catalog, kind) && !ath_should_stop(loader); id++) {
        ath_def *const def = ath_def_of(loader->catalog, kind, id);
        const ath_shape *const shape = def->shape;
        void *const data = shape && (is_code || def->node) ? ath_catalog_memory(loader, shape->size) : NULL;
        def->data = data;
        if (data) {
            ath_set_defaults(loader, shape, data);
        }
    }
}

static void load_definition(ath_loader *loader, ath_kind kind, ath_id id) {
    const ath_def def = *ath_def_of(loader->catalog, kind, id);
    if (!def.node || def.origin == ATH_FROM_MENTION || kind == ATH_KIND_COMPONENT) {
        return;
    }
    loader->kind = kind;
    loader->id = id;
    if (kind == ATH_KIND_PREFAB) {
        ath_load_prefab(loader, id);
        return;
    }
    const ath_trail trail = {NULL, def.name, 0};
    const ath_node *const node = ath_resolve(loader, def.node);
    loader->trail = &trail;
    if (node) {
        ath_decode_struct(loader, def.shape, node, def.data, &(ath_reading){0});
    }
    loader->trail = NULL;
}

static void load_definitions(ath_loader *loader) {
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        make_defaults(loader, (ath_kind)kind);
    }
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        for (ath_id id = 1; id <= ath_def_count(loader->catalog, (ath_kind)kind) && !ath_should_stop(loader); id++) {
            load_definition(loader, (ath_kind)kind, id);
            ath_arena_free(loader->memory, &loader->scratch);
        }
    }
}

static void link_modules(ath_loader *loader) {
    const ath_registry *const registry = &loader->content->registry;
    for (uint32_t i = 0; i < registry->module_count && !loader->memory->failed; i++) {
        if (registry->modules[i]->link) {
            registry->modules[i]->link(loader);
        }
    }
}

static void build_catalog(ath_loader *loader) {
    declare_code(loader);
    declare_documents(loader);
    ath_check_constants(loader);
    if (!ath_should_stop(loader)) {
        ath_load_settings(loader);
        ath_load_components(loader);
        load_definitions(loader);
    }
    if (!loader->report->errors) {
        link_modules(loader);
        ath_list_constants(loader);
    }
    if (loader->report->errors) {
        ath_blame_replacements(loader);
    }
}

ath_result ath_compile(ath_content *content) {
    ath_catalog old = content->catalog;
    ath_loader loader = {
        .content = content, .catalog = &content->catalog, .memory = &content->memory, .report = &content->report};
    if (ath_start_catalog(loader.memory, loader.catalog) && !loader.memory->failed) {
        build_catalog(&loader);
    }
    ath_arena_free(loader.memory, &loader.scratch);
    ATH_FREE_ARRAY(loader.memory, &loader.constants);
    ath_names_free(loader.memory, &loader.constant_names);
    ath_names_free(loader.memory, &loader.constant_groups);
    ath_sort_report(loader.report);
    const ath_result result = loader.memory->failed   ? ATH_ERROR_MEMORY
                              : loader.report->errors ? ATH_ERROR_CONTENT
                                                      : ATH_OK;
    ath_free_catalog(loader.memory, result == ATH_OK ? &old : loader.catalog);
    if (result != ATH_OK) {
        content->catalog = old;
    }
    return result;
}
