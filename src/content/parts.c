// Components, effects and conditions, each written as its name and its value.
#include "content/loader.h"

#include "ecs/fields.h"
#include "ecs/write.h"

// Keys that any effect, or any condition, takes besides its own.
typedef struct common_keys {
    int32_t side;
    ath_text because;
} common_keys;

static const char *const sides[] = {"target", "source", NULL};
static const ath_field effect_keys[] = {
    {ATH_FIELD("to", common_keys, side, ENUM), .choices = sides, .help = "Whom it lands on."}};
static const ath_field condition_keys[] = {
    {ATH_FIELD("of", common_keys, side, ENUM), .choices = sides,
     .help = "Whom it is asked about. Some conditions are about the source unless this is written."},
    {ATH_FIELD("because", common_keys, because, STRING), .help = "Words for the player when it does not hold."},
};
static const ath_shape effect_keys_shape = {ATH_SHAPE(common_keys, effect_keys)};
static const ath_shape condition_keys_shape = {ATH_SHAPE(common_keys, condition_keys)};

const ath_shape *ath_common_keys(ath_kind kind) {
    return kind == ATH_KIND_EFFECT ? &effect_keys_shape : kind == ATH_KIND_CONDITION ? &condition_keys_shape : NULL;
}

// `blocking: true` and `flammable: false` say whether it is there, unless the value could be its first field's.
static bool is_presence(const ath_shape *shape, const ath_node *node, bool *is_present) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (ath_field_is(field, ATH_FIELD_SHORTHAND) &&
            (field->type == ATH_TYPE_BOOL || field->type == ATH_TYPE_STRING || field->type == ATH_TYPE_DOC ||
             !(ath_is_same_name(node->text, "true") || ath_is_same_name(node->text, "false")))) {
            return false;
        }
    }
    return ath_read_bool(node, is_present);
}

// Loads the common keys of a mapping, and returns the mapping without them.
static const ath_node *take_common_keys(ath_loader *loader, const ath_shape *shape, const ath_node *map,
                                        ath_part *part) {
    bool has_any = false;
    for (uint32_t i = 0; i < shape->field_count; i++) {
        has_any |= ath_child(map, shape->fields[i].name) != NULL;
    }
    // What is defined in place keeps its node.
    ath_node *const halves = has_any ? ath_catalog_memory(loader, 2 * sizeof *halves) : NULL;
    const ath_node **const children =
        halves ? ath_catalog_memory(loader, (size_t)4 * map->count * sizeof(const ath_node *)) : NULL;
    if (!children) {
        return map;
    }
    for (uint32_t half = 0; half < 2; half++) {
        const ath_node **const pairs = children + (size_t)2 * half * map->count;
        halves[half] = (ath_node){.text = "", .children = pairs, .spot = map->spot, .type = ATH_NODE_MAP};
        for (uint32_t i = 0; i < map->count; i++) {
            if ((ath_find_field(shape, ath_key_at(map, i)->text) != NULL) == half) {
                ath_copy(pairs + (size_t)2 * halves[half].count++, map->children + (size_t)2 * i,
                         2 * sizeof(const ath_node *));
            }
        }
    }
    common_keys common = {.side = part->on_source};
    ath_decode_struct(loader, shape, &halves[1], &common, &(ath_reading){0});
    part->on_source = common.side;
    part->because = common.because;
    return &halves[0];
}

// Loads the value of a part whose kind is known, on top of any value that it has.
static void decode_value(ath_loader *loader, const ath_field *field, const ath_node *node, ath_part *part) {
    const ath_def *const def = ath_def_of(loader->catalog, field->kind, part->kind);
    const ath_shape *const shape = def->shape;
    const bool is_action = field->kind != ATH_KIND_COMPONENT;
    const ath_shape *const common = ath_common_keys(field->kind);
    const bool is_patch = ath_field_is(field, ATH_FIELD_PATCH);
    const ath_node nothing = {.text = "", .spot = node->spot};
    bool is_present = is_action || node->type != ATH_NODE_NULL;
    if (!is_action && is_presence(shape, node, &is_present)) {
        node = &nothing;
    }
    if (!is_present) {
        *part = (ath_part){.kind = part->kind};
        return;
    }
    ath_any_value value;
    value.words[0] = 0;
    ath_copy(&value, part->value ? ath_catalog_items(loader->catalog, part->value) : def->data, shape->size);
    ath_reading how = {.inherited = is_patch ? UINT64_MAX : part->given, .is_patch = is_patch, .also_known = common};
    if (is_action) {
        part->on_source = field->kind == ATH_KIND_CONDITION && ((const ath_condition_def *)def->code)->is_about_source;
        node = take_common_keys(loader, common, node, part);
    }
    if (!shape->field_count && node->type != ATH_NODE_MAP && node->type != ATH_NODE_NULL) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_TYPE, "'%.60s' takes no value; write %s", def->name,
                  is_action ? "{}" : "true or false");
        return;
    }
    ath_decode_struct(loader, shape, node, &value, &how);
    part->given |= how.given;
    part->value = ath_heap_store(loader->memory, &loader->catalog->heap, &value, 1, ATH_MAX(shape->size, 1U));
}

static void decode_named(ath_loader *loader, const ath_field *field, const ath_node *node, ath_part *part) {
    const ath_trail trail = {loader->trail, ath_def_of(loader->catalog, field->kind, part->kind)->name, 0};
    node = ath_resolve(loader, node);
    if (node) {
        loader->trail = &trail;
        loader->depth++;
        decode_value(loader, field, node, part);
        loader->depth--;
        loader->trail = trail.outer;
    }
}

static ath_id resolve_kind(ath_loader *loader, const ath_field *field, const ath_node *key) {
    const ath_id id = ath_resolve_name(loader, field->kind, key);
    if (id && field->kind == ATH_KIND_COMPONENT && loader->catalog->components[id].def->read_only) {
        ath_error(loader->report, key->spot, ATH_PROBLEM_RULE, "only the simulation writes '%.60s'", key->text);
        return 0;
    }
    return id;
}

void ath_decode_part(ath_loader *loader, const ath_field *field, const ath_node *node, ath_part *part) {
    const bool is_bare_name = node->type == ATH_NODE_SCALAR;
    if (!is_bare_name && (node->type != ATH_NODE_MAP || node->count != 1)) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_TYPE,
                  "each item of '%s' is one %s, written 'name: { ... }' with its keys inside the braces", field->name,
                  ath_kind_name(field->kind));
        return;
    }
    const ath_node defaults = {.text = "", .spot = node->spot, .type = ATH_NODE_MAP};
    *part = (ath_part){.kind = resolve_kind(loader, field, is_bare_name ? node : ath_key_at(node, 0))};
    if (part->kind) {
        decode_named(loader, field, is_bare_name ? &defaults : ath_value_at(node, 0), part);
    }
}

ath_part *ath_decode_parts(ath_loader *loader, const ath_field *field, const ath_node *map, ath_list inherited,
                           const char *skip, uint32_t *count) {
    *count = ath_catalog_count(loader->catalog, inherited);
    // One to spare, for the part that names a prefab.
    const size_t most = (size_t)*count + map->count + 1;
    ath_part *const parts = ath_scratch_memory(loader, most * sizeof *parts);
    const ath_node **const keys = ath_scratch_memory(loader, most * sizeof(const ath_node *));
    if (!parts || !keys || !ath_may_inherit(loader, map, *count)) {
        return NULL;
    }
    ath_copy(parts, ath_catalog_items(loader->catalog, inherited), *count * sizeof *parts);
    const ath_node *skipped = NULL;
    for (uint32_t i = 0; i < map->count && !ath_should_stop(loader); i++) {
        const ath_node *const key = ath_key_at(map, i);
        const ath_id kind = ath_is_skipped(loader, key, skip, &skipped) ? 0 : resolve_kind(loader, field, key);
        uint32_t at = 0;
        while (at < *count && parts[at].kind != kind) {
            at++;
        }
        if (kind && keys[at]) {
            ath_error_twice(loader->report, key->spot, keys[at]->spot, "the key", key->text);
        } else if (kind) {
            *count += at == *count;
            keys[at] = key;
            parts[at].kind = kind;
            decode_named(loader, field, ath_value_at(map, i), &parts[at]);
        }
    }
    return parts;
}

uint32_t ath_sort_parts(ath_part *parts, uint32_t count) {
    uint32_t with_values = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ath_part part = parts[i];
        uint32_t at = i;
        for (; part.value && at > 0 && (at > with_values || parts[at - 1].kind > part.kind); at--) {
            parts[at] = parts[at - 1];
        }
        parts[at] = part;
        with_values += part.value != 0;
    }
    return with_values;
}
