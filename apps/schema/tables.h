// What the schema and the reference both need to know about field tables.
#ifndef SCHEMA_TABLES_H
#define SCHEMA_TABLES_H

#include "athanor/athanor.h"
#include "scenario/table.h"

static inline bool schema_field_is(const ath_field *field, uint32_t flags) {
    return (field->flags & flags) == flags;
}

// NULL if it has none.
const ath_field *schema_shorthand(const ath_shape *shape);
// The field that an entry of a keyed list is written as, or NULL if it is written as a mapping of all but the first.
const ath_field *schema_entry_value(const ath_shape *shape);
// Whether content can name it as a component, an effect or a condition.
bool schema_is_offered(const ath_content *content, ath_kind kind, ath_id id);
// The shape that a reference can be written as in place, or NULL.
const ath_shape *schema_inline_shape(const ath_content *content, const ath_field *field);
// The name of a choice, the text of a string or a reference, or NULL for a number or no default.
const char *schema_default_word(const ath_field *field);

typedef struct schema_entry {
    const ath_shape *shape;
    uint32_t variant; // below 16
} schema_entry;

// Shapes in the order first met, so that each is described once however often it is used. Start it as {0}.
typedef struct schema_queue {
    schema_entry *entries;
    uint32_t count, capacity;
    scn_table numbers;
    bool has_failed;
} schema_queue;

// Its number, from 1. Adds it if it is new.
uint32_t schema_enqueue(schema_queue *queue, const ath_shape *shape, uint32_t variant);
// False if memory ran out at any point.
bool schema_finish_queue(schema_queue *queue);

#endif
