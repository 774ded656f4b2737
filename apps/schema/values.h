// The JSON Schemas of fields and structs. They follow src/content/decode.c.
#ifndef SCHEMA_VALUES_H
#define SCHEMA_VALUES_H

#include "scenario/text.h"
#include "schema/json_writer.h"
#include "schema/tables.h"

// How a struct is written, as bits.
enum {
    SCHEMA_AS_PATCH = 1U << 0U, // on top of inherited values, so nothing is required
    SCHEMA_AS_ENTRY = 1U << 1U, // under its first field as a key
    SCHEMA_AS_EFFECT = 1U << 2U,
    SCHEMA_AS_CONDITION = 1U << 3U,
};

typedef struct schema_job {
    const ath_content *content;
    json_writer json;
    schema_queue shapes;
} schema_job;

// Its key under "definitions".
text_line schema_definition_name(const char *group, const char *name);
// These two write an object that points at a definition.
void schema_refer(schema_job *job, const char *key, const char *group, const char *name);
void schema_refer_to_shape(schema_job *job, const char *key, const ath_shape *shape, uint32_t variant);
// With the field's help and default.
void schema_field(schema_job *job, const char *key, const ath_field *field, uint32_t variant);

// Opens an object with a description and its list of alternatives, and closes both.
void schema_open_choice(schema_job *job, const char *key, const char *help);
void schema_close_choice(schema_job *job);

// Defines every shape that has been referred to, and those that they refer to.
void schema_define_shapes(schema_job *job);

#endif
