// Loads structs and lists from document nodes, by their field tables.
#include "content/loader.h"

#include "athanor/describe.h"
#include "base/hasher.h"
#include "ecs/fields.h"

#include <stdio.h>

// In bytes. An item that is written as `{}` can take a thousand.
enum { LARGEST_LIST = 16 << 20 };

static ath_id default_reference(ath_loader *loader, const ath_field *field) {
    const ath_id id = ath_id_of(loader->catalog, field->kind, field->initial_text);
    if (id || !loader->content->kinds[field->kind].is_open) {
        return id;
    }
    return ath_add_def(loader->memory, loader->catalog, field->kind, field->initial_text, ATH_FROM_MENTION);
}

static void set_item_default(ath_loader *loader, const ath_field *field, void *item) {
    memset(item, 0, ath_field_size(field));
    if (field->type == ATH_TYPE_STRUCT) {
        ath_set_defaults(loader, field->shape, item);
    } else if (field->type == ATH_TYPE_STRING && field->initial_text) {
        *(ath_text *)item = ath_store_text(loader, field->initial_text);
    } else if (field->type == ATH_TYPE_REF && field->initial_text) {
        *(ath_id *)item = default_reference(loader, field);
    } else if (field->initial != 0) {
        ath_store_number(field, item, field->initial);
    }
}

static void set_member_default(ath_loader *loader, const ath_field *field, void *member) {
    if (ath_field_is(field, ATH_FIELD_LIST)) {
        *(ath_list *)member = 0;
    } else {
        set_item_default(loader, field, member);
    }
}

void ath_set_defaults(ath_loader *loader, const ath_shape *shape, void *value) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        set_member_default(loader, &shape->fields[i], (char *)value + shape->fields[i].offset);
    }
}

static ath_id decode_in_place(ath_loader *loader, ath_kind kind, const ath_node *node) {
    const ath_id id = ath_define_in_place(loader, kind, node);
    if (id && kind == ATH_KIND_PREFAB) {
        ath_load_prefab(loader, id);
    } else if (id) {
        const ath_def def = *ath_def_of(loader->catalog, kind, id);
        const ath_kind outer_kind = loader->kind;
        const ath_id outer_id = loader->id;
        // A spell's cues and effects over time belong to it, wherever it is written.
        loader->kind = kind == ATH_KIND_SPELL ? kind : outer_kind;
        loader->id = kind == ATH_KIND_SPELL ? id : outer_id;
        ath_set_defaults(loader, def.shape, def.data);
        ath_decode_struct(loader, def.shape, node, def.data, &(ath_reading){0});
        loader->kind = outer_kind;
        loader->id = outer_id;
    }
    return id;
}

// One value of the field's type, or one item if it is a list.
static void decode_item(ath_loader *loader, const ath_field *field, const ath_node *node, void *item, bool inherits) {
    const bool is_in_place = field->type == ATH_TYPE_REF && ath_field_is(field, ATH_FIELD_INLINE) &&
                             node->type != ATH_NODE_SCALAR && loader->content->kinds[field->kind].shape;
    if (field->type == ATH_TYPE_STRUCT) {
        ath_decode_struct(loader, field->shape, node, item, &(ath_reading){.inherited = inherits ? UINT64_MAX : 0});
    } else if (field->type == ATH_TYPE_PART) {
        ath_decode_part(loader, field, node, item);
    } else if (field->type == ATH_TYPE_DOC) {
        ath_decode_doc(loader, node, item);
    } else if (is_in_place) {
        *(ath_id *)item = decode_in_place(loader, field->kind, node);
    } else {
        ath_decode_scalar(loader, field, node, item);
    }
}

static ath_list store_items(ath_loader *loader, const ath_field *field, const void *items, uint32_t count) {
    const uint32_t size = ATH_MAX(ath_field_size(field), 1U);
    return items ? ath_heap_store(loader->memory, &loader->catalog->heap, items, count, size) : 0;
}

static ath_list decode_list(ath_loader *loader, const ath_field *field, const ath_node *node) {
    const uint32_t size = ath_field_size(field);
    const uint32_t count = node->type == ATH_NODE_LIST ? node->count : 1;
    if ((size_t)count * size > LARGEST_LIST) {
        ath_refuse_excess(loader, node->spot, LARGEST_LIST / size, "items in this list");
        return 0;
    }
    char *const items = ath_scratch_memory(loader, (size_t)count * ATH_MAX(size, 1U));
    for (uint32_t i = 0; items && i < count && !ath_should_stop(loader); i++) {
        const ath_node *const child = node->type == ATH_NODE_LIST ? ath_resolve(loader, node->children[i]) : node;
        const ath_trail trail = {loader->trail, NULL, i + 1};
        loader->trail = &trail;
        set_item_default(loader, field, items + (size_t)i * size);
        if (child) {
            decode_item(loader, field, child, items + (size_t)i * size, false);
        }
        loader->trail = trail.outer;
    }
    return store_items(loader, field, items, count);
}

static void decode_member(ath_loader *loader, const ath_field *field, const char *name, const ath_node *node,
                          void *value, bool inherits);
static void finish_struct(ath_loader *loader, const ath_shape *shape, const ath_node *node, void *value,
                          ath_reading *how);

static bool have_same_key(const ath_loader *loader, const ath_field *key, const char *a, const char *b) {
    if (key->type != ATH_TYPE_STRING) {
        return memcmp(a + key->offset, b + key->offset, ath_member_size(key)) == 0;
    }
    return strcmp(ath_catalog_items(loader->catalog, *(const ath_text *)(const void *)(a + key->offset)),
                  ath_catalog_items(loader->catalog, *(const ath_text *)(const void *)(b + key->offset))) == 0;
}

static uint64_t hash_key(const ath_loader *loader, const ath_field *key, const char *item) {
    if (key->type != ATH_TYPE_STRING) {
        return ath_hash_of(item + key->offset, ath_member_size(key));
    }
    const char *const text = ath_catalog_items(loader->catalog, ath_load_word(item + key->offset));
    return ath_hash_of(text, strlen(text));
}

// A hash table of the inherited entries of a keyed list.
typedef struct heirlooms {
    const ath_shape *shape;
    const char *items;
    uint32_t *slots; // places in `items`, plus 1
    uint32_t mask;
} heirlooms;

// The slot of the entry that has this item's key, or else an empty one.
static uint32_t *slot_for(const ath_loader *loader, const heirlooms *old, const char *item) {
    const ath_field *const key = &old->shape->fields[0];
    for (uint32_t at = (uint32_t)hash_key(loader, key, item);; at++) {
        uint32_t *const slot = &old->slots[at & old->mask];
        if (!*slot || have_same_key(loader, key, old->items + (size_t)(*slot - 1) * old->shape->size, item)) {
            return slot;
        }
    }
}

static void decode_entry(ath_loader *loader, const ath_shape *shape, const ath_node *key, const ath_node *node,
                         void *item, bool inherits) {
    ath_reading how = {.inherited = inherits ? UINT64_MAX : 0, .given = 1};
    if (shape->field_count == 2 || (shape->field_count == 3 && shape->fields[2].type == ATH_TYPE_PLACE)) {
        ath_field named = shape->fields[1];
        named.name = key->text;
        decode_member(loader, &named, key->text, node, item, inherits);
        how.given = 3;
        finish_struct(loader, shape, shape->field_count == 2 ? node : key, item, &how);
        return;
    }
    const ath_trail trail = {loader->trail, key->text, 0};
    loader->trail = &trail;
    ath_decode_struct(loader, shape, node, item, &how);
    loader->trail = trail.outer;
}

// Returns how many are left.
static uint32_t close_gaps(char *items, size_t size, uint32_t count, const bool *is_gone) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_gone[i]) {
            memmove(items + kept++ * size, items + i * size, size);
        }
    }
    return kept;
}

// Entries go on top of the inherited ones with the same key, and null takes one away.
static ath_list decode_keyed_structs(ath_loader *loader, const ath_field *field, const ath_node *map, ath_list old) {
    const ath_shape *const shape = field->shape;
    const size_t size = shape->size;
    const uint32_t inherited = ath_catalog_count(loader->catalog, old);
    const uint32_t slots = 4U << ath_highest_bit(inherited | 1U);
    char *const items = ath_scratch_memory(loader, (inherited + (size_t)map->count) * size);
    bool *const is_gone = ath_scratch_memory(loader, inherited + (size_t)map->count);
    const heirlooms table = {shape, items, ath_scratch_memory(loader, slots * sizeof(uint32_t)), slots - 1};
    if (!items || !is_gone || !table.slots || !ath_may_inherit(loader, map, inherited)) {
        return 0;
    }
    ath_copy(items, ath_catalog_items(loader->catalog, old), inherited * size);
    for (uint32_t i = 0; i < inherited; i++) {
        *slot_for(loader, &table, items + i * size) = i + 1;
    }
    if (shape->fields[0].type != ATH_TYPE_STRING) {
        ath_report_repeated_names(loader, map, "the key");
    }
    uint32_t count = inherited;
    for (uint32_t i = 0; i < map->count && !ath_should_stop(loader); i++) {
        char *const added = items + count * size;
        ath_set_defaults(loader, shape, added);
        ath_decode_scalar(loader, &shape->fields[0], ath_key_at(map, i), added + shape->fields[0].offset);
        const uint32_t place = *slot_for(loader, &table, added);
        if (place && ath_value_at(map, i)->type == ATH_NODE_NULL) {
            is_gone[place - 1] = true;
        } else {
            decode_entry(loader, shape, ath_key_at(map, i), ath_value_at(map, i),
                         place ? items + (place - 1) * size : added, place);
            count += !place;
        }
    }
    return store_items(loader, field, items, close_gaps(items, size, count, is_gone));
}

static ath_list decode_keyed(ath_loader *loader, const ath_field *field, const ath_node *node, ath_list old) {
    if (!ath_expect(loader, node, ATH_NODE_MAP, field->name)) {
        return old;
    }
    if (field->type != ATH_TYPE_PART) {
        return decode_keyed_structs(loader, field, node, old);
    }
    uint32_t count = 0;
    ath_part *const parts = ath_decode_parts(loader, field, node, old, NULL, &count);
    if (parts) {
        ath_sort_parts(parts, count);
    }
    return store_items(loader, field, parts, count);
}

static void decode_member(ath_loader *loader, const ath_field *field, const char *name, const ath_node *node,
                          void *value, bool inherits) {
    void *const member = (char *)value + field->offset;
    node = ath_resolve(loader, node);
    if (!node) {
        return;
    }
    const ath_trail trail = {loader->trail, name, 0};
    loader->trail = name ? &trail : trail.outer;
    loader->depth++;
    if (node->is_tilde && field->type == ATH_TYPE_STRING) {
        ath_warn(loader->report, node->spot, ATH_PROBLEM_TYPE,
                 "a bare ~ means no value; write \"~\" for the character, or null for none");
    }
    if (node->type == ATH_NODE_NULL && ath_field_is(field, ATH_FIELD_REQUIRED)) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_MISSING, "'%.60s' needs a value", name ? name : field->name);
    } else if (node->type == ATH_NODE_NULL) {
        set_member_default(loader, field, member);
    } else if (ath_field_is(field, ATH_FIELD_KEYED)) {
        *(ath_list *)member = decode_keyed(loader, field, node, *(ath_list *)member);
    } else if (ath_field_is(field, ATH_FIELD_LIST)) {
        *(ath_list *)member = decode_list(loader, field, node);
    } else {
        decode_item(loader, field, node, member, inherits);
    }
    loader->depth--;
    loader->trail = trail.outer;
}

static void decode_field(ath_loader *loader, const ath_shape *shape, const ath_field *field, const char *name,
                         const ath_node *node, void *value, ath_reading *how) {
    const uint64_t bit = ath_bit((uint32_t)(field - shape->fields));
    ath_field written = *field;
    if (shape->flags & ATH_SHAPE_ONE_OF) {
        written.flags |= ATH_FIELD_REQUIRED;
        // The fields may be a union, where another that was wrongly written too has left its bytes.
        if (!(how->inherited & bit) || how->given) {
            set_member_default(loader, field, (char *)value + field->offset);
        }
    }
    decode_member(loader, &written, name, node, value, how->inherited & bit);
    how->given |= bit;
}

// Returns the field that was most likely meant, or NULL.
static const ath_field *report_unknown_key(ath_loader *loader, const ath_shape *shape, const ath_node *key,
                                           const ath_reading *how) {
    ath_guess guess = {.typed = key->text};
    char known[600] = "the keys here are";
    const size_t empty = strlen(known);
    for (uint32_t i = 0; i < shape->field_count + (how->also_known ? how->also_known->field_count : 0); i++) {
        const ath_field *const field =
            i < shape->field_count ? &shape->fields[i] : &how->also_known->fields[i - shape->field_count];
        const char *const name = field->name;
        const size_t used = strlen(known);
        if (ath_field_is_written(field)) {
            ath_consider(&guess, name);
            (void)snprintf(known + used, sizeof known - used, "%s %s", used > empty ? "," : "", name);
        }
    }
    double number;
    const char *const advice = ath_parse_number(key->text, &number)
                                   ? "a comma ends a value, so write decimals with a point"
                               : strlen(known) > empty ? known
                                                       : "nothing can be written here";
    ath_error_unknown(loader->report, key->spot, ATH_PROBLEM_UNKNOWN_KEY, "key", &guess, advice);
    return guess.best ? ath_find_field(shape, guess.best) : NULL;
}

static void decode_pairs(ath_loader *loader, const ath_shape *shape, const ath_node *map, void *value,
                         ath_reading *how) {
    const ath_node *keys[ATH_MAX_FIELDS];
    memset(keys, 0, shape->field_count * sizeof(const ath_node *));
    for (uint32_t i = 0; i < map->count && !ath_should_stop(loader); i++) {
        const ath_node *const key = ath_key_at(map, i);
        const ath_field *const field = ath_find_field(shape, key->text);
        if (field && keys[field - shape->fields]) {
            ath_error_twice(loader->report, key->spot, keys[field - shape->fields]->spot, "the key", key->text);
        } else if (field && ath_field_is_written(field)) {
            keys[field - shape->fields] = key;
            decode_field(loader, shape, field, field->name, ath_value_at(map, i), value, how);
        } else {
            // A misspelt key should not be reported again as a missing one.
            const ath_field *const meant = report_unknown_key(loader, shape, key, how);
            how->inherited |= meant ? ath_bit((uint32_t)(meant - shape->fields)) : 0;
        }
    }
}

static void decode_tuple(ath_loader *loader, const ath_shape *shape, const ath_node *list, void *value,
                         ath_reading *how) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (i == shape->field_count || !ath_field_is_written(&shape->fields[i])) {
            ath_error(loader->report, list->children[i]->spot, ATH_PROBLEM_TYPE, "this list takes at most %u values",
                      (unsigned)i);
            return;
        }
        decode_field(loader, shape, &shape->fields[i], shape->fields[i].name, list->children[i], value, how);
    }
}

// A mapping is the struct itself, unless the shorthand field is written as a mapping and is all that there is.
static const ath_field *shorthand_for(const ath_shape *shape, const ath_node *node) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const bool is_mapping = ath_field_is(field, ATH_FIELD_KEYED) || field->type == ATH_TYPE_DOC;
        if (ath_field_is(field, ATH_FIELD_SHORTHAND)) {
            return node->type != ATH_NODE_MAP || (is_mapping && shape->field_count == 1) ? field : NULL;
        }
    }
    return NULL;
}

static const char *innermost_name(const ath_loader *loader) {
    const ath_trail *trail = loader->trail;
    while (trail && !trail->name) {
        trail = trail->outer;
    }
    return trail ? trail->name : "this";
}

static void finish_struct(ath_loader *loader, const ath_shape *shape, const ath_node *node, void *value,
                          ath_reading *how) {
    bool is_complete = true;
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (field->type == ATH_TYPE_PLACE) {
            *(ath_place *)(void *)((char *)value + field->offset) = (ath_place){
                ath_store_text(loader, node->spot.file), (int32_t)node->spot.line, (int32_t)node->spot.column};
        } else if (ath_field_is(field, ATH_FIELD_REQUIRED) && !((how->given | how->inherited) & ath_bit(i))) {
            ath_error(loader->report, node->spot, ATH_PROBLEM_MISSING, "'%.60s' needs '%s'", innermost_name(loader),
                      field->name);
            is_complete = false;
        }
    }
    if (is_complete && shape->check && !ath_should_stop(loader)) {
        shape->check(&(ath_check){loader, shape, node, how}, value);
    }
}

void ath_decode_struct(ath_loader *loader, const ath_shape *shape, const ath_node *node, void *value,
                       ath_reading *how) {
    const uint32_t errors = loader->report->errors;
    const ath_field *const shorthand = shorthand_for(shape, node);
    if (node->type == ATH_NODE_LIST && shape->flags & ATH_SHAPE_TUPLE) {
        decode_tuple(loader, shape, node, value, how);
    } else if (shorthand && node->type != ATH_NODE_NULL) {
        // Messages then speak of 'health', which was written, and not of 'base', which was not.
        ath_field named = *shorthand;
        named.name = innermost_name(loader);
        decode_member(loader, &named, NULL, node, value,
                      how->inherited & ath_bit((uint32_t)(shorthand - shape->fields)));
        how->given |= ath_bit((uint32_t)(shorthand - shape->fields));
    } else if (node->type != ATH_NODE_NULL) {
        if (!ath_expect(loader, node, ATH_NODE_MAP, innermost_name(loader))) {
            return;
        }
        decode_pairs(loader, shape, node, value, how);
    }
    const bool is_sound = loader->report->errors == errors;
    if (is_sound && shape->flags & ATH_SHAPE_ONE_OF && (!how->given || how->given & (how->given - 1))) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_RULE,
                  "each item of '%.60s' takes exactly one key; start each with its own '-'", innermost_name(loader));
        return;
    }
    // A check would only trip over the values that have just failed to load.
    ath_shape unchecked = *shape;
    unchecked.check = NULL;
    finish_struct(loader, is_sound || shape->flags & ATH_SHAPE_CHECK_ALWAYS ? shape : &unchecked, node, value, how);
}
