#include "game/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_item(game_scribe *scribe, const ath_field *field, const void *item);

bool game_is_written(const game_scribe *scribe, const ath_field *field) {
    const bool is_state = field->flags & ATH_FIELD_STATE || field->type == ATH_TYPE_ENTITY;
    return !(field->flags & ATH_FIELD_TRANSIENT) && field->type != ATH_TYPE_PLACE && field->type != ATH_TYPE_POINTER &&
           (scribe->run || !is_state);
}

static void write_struct(game_scribe *scribe, const ath_shape *shape, const void *value, uint32_t first) {
    const char *gap = "{ ";
    for (uint32_t i = first; i < shape->field_count; i++) {
        if (game_is_written(scribe, &shape->fields[i])) {
            game_put(scribe->out, gap);
            game_put_quoted(scribe->out, shape->fields[i].name);
            game_put(scribe->out, ": ");
            game_write_field(scribe, &shape->fields[i], value, NULL, NULL);
            gap = ", ";
        }
    }
    game_put(scribe->out, *gap == '{' ? "{}" : " }");
}

static void write_doc(game_scribe *scribe, const ath_doc *doc) {
    const char *const text = ath_string(scribe->world, doc->text);
    if (doc->type != ATH_DOC_LIST && doc->type != ATH_DOC_MAP) {
        const bool is_bare = doc->type == ATH_DOC_NULL || (doc->type == ATH_DOC_SCALAR && !strpbrk(text, ",[]{}\n"));
        (is_bare ? game_put : game_put_quoted)(scribe->out, doc->type == ATH_DOC_NULL ? "null" : text);
        return;
    }
    uint32_t count = 0;
    const ath_doc *const children = ath_items(scribe->world, doc->children, &count);
    game_put(scribe->out, doc->type == ATH_DOC_MAP ? "{" : "[");
    for (uint32_t i = 0; i < count; i++) {
        game_put(scribe->out, i ? ", " : "");
        if (doc->type == ATH_DOC_MAP) {
            game_put_quoted(scribe->out, ath_string(scribe->world, children[i].key));
            game_put(scribe->out, ": ");
        }
        write_doc(scribe, &children[i]);
    }
    game_put(scribe->out, doc->type == ATH_DOC_MAP ? "}" : "]");
}

// With the fewest digits that read back the same.
static void write_float(game_buffer *out, float number) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)number);
        if (strtof(text, NULL) == number) {
            break;
        }
    }
    game_put(out, text);
}

static void write_reference(game_scribe *scribe, ath_kind kind, ath_id id) {
    const ath_content *const content = ath_world_content(scribe->world);
    const bool is_open = kind == ATH_KIND_TAG || kind == ATH_KIND_STAGE || kind == ATH_KIND_ATTRIBUTE;
    scribe->has_nameless |= id && !is_open && ath_origin_of(content, kind, id) == ATH_FROM_MENTION;
    (id ? game_put_quoted : game_put)(scribe->out, id ? ath_name_of(content, kind, id) : "null");
}

static void write_item(game_scribe *scribe, const ath_field *field, const void *item) {
    game_buffer *const out = scribe->out;
    switch (field->type) {
    case ATH_TYPE_BOOL: game_put(out, *(const bool *)item ? "true" : "false"); break;
    case ATH_TYPE_LONG: game_print(out, "%" PRId64, *(const int64_t *)item); break;
    case ATH_TYPE_FLOAT: write_float(out, *(const float *)item); break;
    case ATH_TYPE_ENUM: game_put_quoted(out, field->choices[*(const int32_t *)item]); break;
    case ATH_TYPE_STRING: game_put_quoted(out, ath_string(scribe->world, *(const ath_text *)item)); break;
    case ATH_TYPE_REF: write_reference(scribe, field->kind, *(const ath_id *)item); break;
    case ATH_TYPE_PART:
        write_reference(scribe, field->kind, ((const ath_part *)item)->kind);
        scribe->has_nameless = true;
        break;
    case ATH_TYPE_STRUCT: write_struct(scribe, field->shape, item, 0); break;
    case ATH_TYPE_DOC: write_doc(scribe, item); break;
    case ATH_TYPE_ENTITY:
        game_put(out, *(const ath_entity *)item ? scn_name_of(scribe->run, *(const ath_entity *)item) : "null");
        break;
    default: game_print(out, "%.15g", ath_field_number(field, item)); break;
    }
}

static const char *items_of(const ath_world *world, const ath_field *field, const void *value, uint32_t *count) {
    *count = 0;
    return value ? ath_items(world, *(const ath_list *)(const void *)((const char *)value + field->offset), count)
                 : NULL;
}

static bool has_key(const ath_shape *shape, const char *items, uint32_t count, const char *entry) {
    const ath_field *const key = &shape->fields[0];
    for (size_t i = 0; i < count; i++) {
        if (memcmp(items + i * shape->size + key->offset, entry + key->offset, ath_field_size(key)) == 0) {
            return true;
        }
    }
    return false;
}

static void write_entries(game_scribe *scribe, const ath_shape *shape, const char *items, uint32_t count,
                          const char *old_items, uint32_t old_count) {
    game_put(scribe->out, "{ ");
    for (size_t i = 0; i < count + old_count; i++) {
        const char *const entry = i < count ? items + i * shape->size : old_items + (i - count) * shape->size;
        if (i >= count && has_key(shape, items, count, entry)) {
            continue;
        }
        game_put(scribe->out, i ? ", " : "");
        game_write_field(scribe, &shape->fields[0], entry, NULL, NULL);
        game_put(scribe->out, i < count ? ": " : ": null");
        if (i < count && shape->field_count == 2) {
            game_write_field(scribe, &shape->fields[1], entry, NULL, NULL);
        } else if (i < count) {
            write_struct(scribe, shape, entry, 1);
        }
    }
    game_put(scribe->out, " }");
}

void game_write_field(game_scribe *scribe, const ath_field *field, const void *value, const ath_world *base,
                      const void *inherited) {
    if (!(field->flags & ATH_FIELD_LIST)) {
        write_item(scribe, field, (const char *)value + field->offset);
        return;
    }
    uint32_t count = 0;
    const char *const items = items_of(scribe->world, field, value, &count);
    if ((field->flags & ATH_FIELD_KEYED) == ATH_FIELD_KEYED && field->type == ATH_TYPE_STRUCT) {
        uint32_t old_count = 0;
        const char *const old_items = items_of(base, field, inherited, &old_count);
        write_entries(scribe, field->shape, items, count, old_items, old_count);
        return;
    }
    game_put(scribe->out, "[");
    for (size_t i = 0; i < count; i++) {
        game_put(scribe->out, i ? ", " : "");
        write_item(scribe, field, items + i * ath_field_size(field));
    }
    game_put(scribe->out, "]");
}
