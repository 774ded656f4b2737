#include "schema/tables.h"

#include <stdlib.h>

const ath_field *schema_shorthand(const ath_shape *shape) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        if (schema_field_is(&shape->fields[i], ATH_FIELD_SHORTHAND)) {
            return &shape->fields[i];
        }
    }
    return NULL;
}

const ath_field *schema_entry_value(const ath_shape *shape) {
    const bool is_pair =
        shape->field_count == 2 || (shape->field_count == 3 && shape->fields[2].type == ATH_TYPE_PLACE);
    return is_pair ? &shape->fields[1] : NULL;
}

bool schema_is_offered(const ath_content *content, ath_kind kind, ath_id id) {
    return kind != ATH_KIND_COMPONENT || !ath_is_read_only(content, id);
}

const ath_shape *schema_inline_shape(const ath_content *content, const ath_field *field) {
    return schema_field_is(field, ATH_FIELD_INLINE) ? ath_describe_kind(content, field->kind).shape : NULL;
}

const char *schema_default_word(const ath_field *field) {
    if (field->type == ATH_TYPE_ENUM) {
        return field->choices[(size_t)field->initial];
    }
    return field->type == ATH_TYPE_STRING || field->type == ATH_TYPE_REF ? field->initial_text : NULL;
}

static bool make_room(schema_queue *queue) {
    if (queue->count < queue->capacity) {
        return true;
    }
    const uint32_t capacity = 2 * queue->capacity + 64;
    schema_entry *const entries = realloc(queue->entries, capacity * sizeof *entries);
    if (entries) {
        queue->entries = entries;
        queue->capacity = capacity;
    }
    return entries;
}

uint32_t schema_enqueue(schema_queue *queue, const ath_shape *shape, uint32_t variant) {
    const uint64_t key = (uint64_t)(uintptr_t)shape * 16 + variant;
    const uint32_t known = scn_table_get(&queue->numbers, key);
    if (known) {
        return known;
    }
    if (make_room(queue) && scn_table_put(&queue->numbers, key, queue->count + 1)) {
        queue->entries[queue->count++] = (schema_entry){shape, variant};
    } else {
        queue->has_failed = true;
    }
    return queue->count;
}

bool schema_finish_queue(schema_queue *queue) {
    free(queue->entries);
    scn_table_free(&queue->numbers);
    return !queue->has_failed;
}
