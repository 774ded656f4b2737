// Field tables for the components that content declares, and what the write path needs to know about all of them.
#include "content/loader.h"

#include "ecs/fields.h"
#include "ecs/write.h"

static const struct {
    const char *name;
    ath_type type;
    uint32_t flags;
} plain_types[] = {
    {"bool", ATH_TYPE_BOOL},
    {"int", ATH_TYPE_INT},
    {"float", ATH_TYPE_FLOAT},
    {"amount", ATH_TYPE_AMOUNT},
    {"time", ATH_TYPE_TIME},
    {"string", ATH_TYPE_STRING},
    {"enum", ATH_TYPE_ENUM},
    {"entity", ATH_TYPE_ENTITY},
    {"struct", ATH_TYPE_STRUCT},
    {"doc", ATH_TYPE_DOC},
    {"instant", ATH_TYPE_TIME, ATH_FIELD_INSTANT},
};

static const char *const detail_keys[] = {"default", "min", "max", "values", "fields"};

static const ath_shape *declare_struct(ath_loader *loader, const ath_node *fields);

static bool declare_named_type(ath_loader *loader, const ath_node *name, ath_field *field) {
    ath_guess guess = {.typed = name->text};
    for (uint32_t i = 0; i < ATH_COUNT_OF(plain_types); i++) {
        field->type = plain_types[i].type;
        if (ath_is_same_name(name->text, plain_types[i].name)) {
            field->flags |= plain_types[i].flags;
            return true;
        }
        ath_consider(&guess, plain_types[i].name);
    }
    field->type = ATH_TYPE_REF;
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        field->kind = (ath_kind)kind;
        if (loader->content->kinds[kind].section || loader->content->kinds[kind].is_open) {
            if (ath_is_same_name(name->text, ath_kind_name(field->kind))) {
                return true;
            }
            ath_consider(&guess, ath_kind_name(field->kind));
        }
    }
    ath_error_unknown(loader->report, name->spot, ATH_PROBLEM_UNKNOWN_NAME, "type", &guess,
                      "write bool, int, float, amount, time, string, entity, doc, or a kind such as material");
    return false;
}

static bool declare_choices(ath_loader *loader, const ath_node *values, ath_field *field) {
    const char **const choices = ath_expect(loader, values, ATH_NODE_LIST, "values")
                                     ? ath_catalog_memory(loader, (values->count + 1) * sizeof(const char *))
                                     : NULL;
    for (uint32_t i = 0; choices && i < values->count; i++) {
        if (!ath_expect(loader, values->children[i], ATH_NODE_SCALAR, "values")) {
            return false;
        }
        choices[i] = values->children[i]->text;
    }
    if (choices) {
        ath_report_repeated_names(loader, values, "the value");
    }
    field->choices = choices;
    return choices;
}

// Loads `min`, `max` or `default` as a value of the field itself, so that it is checked in the same way.
static void declare_number(ath_loader *loader, const ath_node *written, const ath_field *field, double *number) {
    const ath_node *const node = written ? ath_resolve(loader, written) : NULL;
    ath_any_value value;
    value.words[0] = 0;
    if (node) {
        ath_decode_scalar(loader, field, node, &value);
        *number = ath_field_number(field, &value);
    }
    if (node && field->type == ATH_TYPE_FLOAT) {
        ath_parse_number(node->text, number);
    }
}

static bool is_number(ath_type type) {
    return type == ATH_TYPE_INT || type == ATH_TYPE_FLOAT || type == ATH_TYPE_AMOUNT || type == ATH_TYPE_TIME;
}

static bool is_key_of(const ath_field *field, const char *key) {
    const bool has_default = !ath_field_is(field, ATH_FIELD_LIST) && !ath_inner_shape(field) &&
                             field->type != ATH_TYPE_STRUCT && field->type != ATH_TYPE_ENTITY;
    return ath_is_same_name(key, "type") || (has_default && ath_is_same_name(key, "default")) ||
           (is_number(field->type) && (ath_is_same_name(key, "min") || ath_is_same_name(key, "max"))) ||
           (field->type == ATH_TYPE_ENUM && ath_is_same_name(key, "values")) ||
           (field->type == ATH_TYPE_STRUCT && ath_is_same_name(key, "fields"));
}

static bool has_sound_keys(ath_loader *loader, const ath_node *node, const ath_field *field) {
    const uint32_t errors = loader->report->errors;
    ath_report_repeated_names(loader, node, "the key");
    for (uint32_t i = 0; i < node->count && !ath_should_stop(loader); i++) {
        const ath_node *const key = ath_key_at(node, i);
        ath_guess guess = {.typed = key->text};
        for (uint32_t k = 0; k < ATH_COUNT_OF(detail_keys); k++) {
            ath_consider(&guess, is_key_of(field, detail_keys[k]) ? detail_keys[k] : NULL);
        }
        if (!is_key_of(field, key->text)) {
            ath_error_unknown(loader->report, key->spot, ATH_PROBLEM_UNKNOWN_KEY, "key", &guess,
                              "it does not go with this type");
        }
    }
    return loader->report->errors == errors;
}

static void declare_limits(ath_loader *loader, const ath_node *node, ath_field *field) {
    if (!ath_child(node, "min") && !ath_child(node, "max")) {
        return;
    }
    double min;
    double max;
    const uint32_t errors = loader->report->errors;
    ath_field_range(field, &min, &max);
    declare_number(loader, ath_child(node, "min"), field, &min);
    declare_number(loader, ath_child(node, "max"), field, &max);
    if (loader->report->errors == errors && min >= max) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_RANGE, "'min' must be below 'max'");
    }
    if (loader->report->errors != errors) {
        return;
    }
    field->min = min;
    field->max = max;
    field->initial = ATH_MIN(ATH_MAX(0, min), max);
}

// `{ type: int, min: 0, default: 3 }`
static bool declare_details(ath_loader *loader, const ath_node *node, ath_field *field) {
    const ath_node *const values = ath_child(node, "values");
    const ath_node *const fields = ath_child(node, "fields");
    if (!has_sound_keys(loader, node, field) || (values && !declare_choices(loader, values, field))) {
        return false;
    }
    if (fields && ath_expect(loader, fields, ATH_NODE_MAP, "fields")) {
        field->shape = declare_struct(loader, fields);
    }
    declare_limits(loader, node, field);
    const ath_node *const initial = ath_child(node, "default");
    if (initial && (field->type != ATH_TYPE_ENUM || field->choices)) {
        declare_number(loader, initial, field, &field->initial);
        const ath_node *const resolved = ath_resolve(loader, initial);
        field->initial_text = resolved ? resolved->text : NULL;
    }
    return !fields || field->shape;
}

static bool declare_type(ath_loader *loader, const ath_node *node, ath_field *field) {
    const ath_node *const type = ath_child(node, "type");
    if (node->type == ATH_NODE_SCALAR) {
        return declare_named_type(loader, node, field);
    }
    if (type) {
        return (type->type != ATH_NODE_MAP || ath_expect(loader, type, ATH_NODE_SCALAR, "type")) &&
               declare_type(loader, type, field) && declare_details(loader, node, field);
    }
    if (node->type == ATH_NODE_MAP) {
        field->type = ATH_TYPE_STRUCT;
        field->shape = declare_struct(loader, node);
        return field->shape;
    }
    if (node->type == ATH_NODE_LIST && node->count == 1 && !ath_field_is(field, ATH_FIELD_LIST)) {
        field->flags |= ATH_FIELD_LIST;
        return declare_type(loader, node->children[0], field);
    }
    ath_error(loader->report, node->spot, ATH_PROBLEM_TYPE,
              "'%.60s' needs a type, such as int, [string] for a list, or { type: enum, values: [a, b] }", field->name);
    return false;
}

// The same on every platform: members of 8 bytes and structs lie at multiples of 8, as a C compiler would put them.
static uint32_t alignment_of(const ath_field *field) {
    uint32_t alignment = ATH_MIN(ath_member_size(field), 8U);
    if (!ath_field_is(field, ATH_FIELD_LIST) && ath_inner_shape(field)) {
        alignment = 1;
        for (uint32_t i = 0; i < ath_inner_shape(field)->field_count; i++) {
            const uint32_t inner = alignment_of(&ath_inner_shape(field)->fields[i]);
            alignment = ATH_MAX(alignment, inner);
        }
    }
    return alignment;
}

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static const ath_shape *lay_out(ath_loader *loader, const ath_node *node, ath_field *fields, uint32_t count) {
    ath_shape *const shape = ath_catalog_memory(loader, sizeof *shape);
    if (!shape) {
        return NULL;
    }
    *shape = (ath_shape){.fields = fields, .field_count = count};
    const ath_field whole = {.type = ATH_TYPE_STRUCT, .shape = shape};
    for (uint32_t i = 0; i < count; i++) {
        if (fields[i].type == ATH_TYPE_STRUCT && !fields[i].shape) {
            ath_error(loader->report, node->spot, ATH_PROBLEM_MISSING, "the struct '%.60s' needs 'fields'",
                      fields[i].name);
            return NULL;
        }
        if (fields[i].type == ATH_TYPE_ENUM && !ath_choice_count(&fields[i])) {
            ath_error(loader->report, ath_child_or_self(node, fields[i].name)->spot, ATH_PROBLEM_MISSING,
                      "the enum '%.60s' needs values: write { type: enum, values: [a, b] }", fields[i].name);
            return NULL;
        }
        fields[i].offset = round_up(shape->size, alignment_of(&fields[i]));
        shape->size = fields[i].offset + ath_member_size(&fields[i]);
    }
    shape->size = round_up(shape->size, alignment_of(&whole));
    const char *const problem = ath_shape_problem(shape);
    if (problem) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_RULE, "%s", problem);
    }
    return problem ? NULL : shape;
}

static const ath_shape *declare_struct(ath_loader *loader, const ath_node *fields) {
    const uint32_t count = ATH_MIN(fields->count, ATH_MAX_FIELDS + 1U);
    ath_field *const table = ath_catalog_memory(loader, count * sizeof *table);
    const uint32_t errors = loader->report->errors;
    ath_report_repeated_names(loader, fields, "the field");
    bool is_sound = table && loader->report->errors == errors;
    for (uint32_t i = 0; table && i < count; i++) {
        table[i].name = ath_key_at(fields, i)->text;
        is_sound &= declare_type(loader, ath_value_at(fields, i), &table[i]);
    }
    return is_sound ? lay_out(loader, fields, table, count) : NULL;
}

// `{ type: float, default: 2 }` describes one value, where `{ type: string, weight: float }` lists two fields.
static bool describes_one_value(const ath_node *map) {
    uint32_t details = 0;
    for (uint32_t i = 0; i < ATH_COUNT_OF(detail_keys); i++) {
        details += ath_child(map, detail_keys[i]) != NULL;
    }
    return details && map->count == details + 1 && ath_child(map, "type");
}

// A mapping lists fields; nothing, or `tag`, has none; any other type makes a component of one value.
static const ath_shape *declare_shape(ath_loader *loader, const ath_node *node) {
    if (node->type == ATH_NODE_NULL || ath_is_same_name(node->text, "tag")) {
        return &ath_tag_shape;
    }
    if (node->type == ATH_NODE_MAP && !describes_one_value(node)) {
        return declare_struct(loader, node);
    }
    ath_field *const field = ath_catalog_memory(loader, sizeof *field);
    if (!field) {
        return NULL;
    }
    *field = (ath_field){.name = "value", .flags = ATH_FIELD_SHORTHAND};
    if (!declare_type(loader, node, field)) {
        return NULL;
    }
    return field->shape && !ath_field_is(field, ATH_FIELD_LIST) ? field->shape : lay_out(loader, node, field, 1);
}

static void declare_component(ath_loader *loader, ath_def *def) {
    ath_component_def *const declared = ath_catalog_memory(loader, sizeof *declared);
    const ath_component_def *const template = &loader->content->template.def;
    const bool is_from_template = ath_is_same_name(def->node->text, template->name);
    const ath_shape *const shape = is_from_template ? template->shape : declare_shape(loader, def->node);
    // After an error it takes any value, so that its uses add no errors of their own.
    def->shape = shape ? shape : &ath_anything_shape;
    def->code = declared;
    if (declared) {
        *declared = (ath_component_def){
            .name = def->name, .shape = def->shape, .refresh = is_from_template ? template->refresh : NULL};
    }
}

typedef struct handle_finder {
    const char *value;
    uint16_t offsets[ATH_MAX_STRUCT_SIZE / sizeof(ath_list)];
    uint32_t count;
} handle_finder;

// NOLINTNEXTLINE(readability-non-const-parameter): the type of a visitor
static void note_handle(void *context, uint32_t *handle, const ath_field *items) {
    (void)items;
    handle_finder *const finder = context;
    if (finder->count < ATH_COUNT_OF(finder->offsets)) {
        finder->offsets[finder->count++] = (uint16_t)((const char *)handle - finder->value);
    }
}

static bool holds_ids(const ath_shape *shape) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (field->type == ATH_TYPE_REF || field->type == ATH_TYPE_ENUM ||
            (field->type == ATH_TYPE_STRUCT && holds_ids(field->shape))) {
            return true;
        }
    }
    return false;
}

static void gather_hooks(ath_loader *loader, ath_id id, ath_component *component) {
    const ath_registry *const registry = &loader->content->registry;
    const ath_template *const template = &loader->content->template;
    uint32_t count = 1;
    for (uint32_t i = 0; i < registry->hooks.count; i++) {
        count += registry->hooks.items[i].component == id;
    }
    ath_hook *const hooks = ath_catalog_memory(loader, count * sizeof *hooks);
    if (hooks && component->def->refresh && component->def->refresh == template->def.refresh) {
        hooks[component->hook_count++] = (ath_hook){.component = id, .run = template->hook, .user = component};
    }
    for (uint32_t i = 0; hooks && i < registry->hooks.count; i++) {
        ath_hook hook = registry->hooks.items[i];
        hook.user = hook.from_host ? hook.user : component;
        if (hook.component == id) {
            hooks[component->hook_count++] = hook;
        }
    }
    component->hooks = hooks;
}

static void describe_component(ath_loader *loader, ath_id id, ath_component *component) {
    const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_COMPONENT, id);
    ath_any_value blank = {0};
    handle_finder finder = {.value = (const char *)&blank};
    ath_visit_handles(loader->catalog, def->shape, &blank, note_handle, &finder);
    uint16_t *const handles = ath_catalog_memory(loader, finder.count * sizeof *handles);
    if (!handles) {
        return;
    }
    ath_copy(handles, finder.offsets, finder.count * sizeof *handles);
    *component = (ath_component){.def = def->code, .handles = handles, .handle_count = finder.count};
    gather_hooks(loader, id, component);
    component->is_plain =
        !component->hook_count && !finder.count && !holds_ids(def->shape) && !component->def->read_only;
}

void ath_load_components(ath_loader *loader) {
    ath_catalog *const catalog = loader->catalog;
    const uint32_t count = ath_def_count(catalog, ATH_KIND_COMPONENT);
    catalog->components = ath_catalog_memory(loader, (count + 1) * sizeof *catalog->components);
    for (ath_id id = 1; id <= count && !ath_should_stop(loader); id++) {
        ath_def *const def = ath_def_of(catalog, ATH_KIND_COMPONENT, id);
        if (!def->code) {
            declare_component(loader, def);
        }
        if (!loader->memory->failed) {
            describe_component(loader, id, &catalog->components[id]);
        }
    }
}
