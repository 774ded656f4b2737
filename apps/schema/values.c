#include "schema/values.h"

#include <string.h>

// A limit this large is there for the arithmetic, and tells a designer nothing.
static const double huge = 1e30;

text_line schema_definition_name(const char *group, const char *name) {
    text_line key = {0};
    text_format(&key, "%s%s", group, name);
    // It goes into a URL, and some names of kinds are two words.
    for (char *at = strchr(key.text, ' '); at; at = strchr(at, ' ')) {
        *at = '-';
    }
    return key;
}

void schema_refer(schema_job *job, const char *key, const char *group, const char *name) {
    text_line path = {0};
    text_format(&path, "#/definitions/%s", schema_definition_name(group, name).text);
    json_open(&job->json, key, "{");
    json_string(&job->json, "$ref", path.text);
    json_close(&job->json, "}");
}

void schema_refer_to_shape(schema_job *job, const char *key, const ath_shape *shape, uint32_t variant) {
    text_line number = {0};
    text_format(&number, "%u", (unsigned)schema_enqueue(&job->shapes, shape, variant));
    schema_refer(job, key, "struct-", number.text);
}

static void describe(schema_job *job, const char *help) {
    if (help && *help) {
        json_string(&job->json, "description", help);
    }
}

void schema_open_choice(schema_job *job, const char *key, const char *help) {
    json_open(&job->json, key, "{");
    describe(job, help);
    json_open(&job->json, "anyOf", "[");
}

void schema_close_choice(schema_job *job) {
    json_close(&job->json, "]");
    json_close(&job->json, "}");
}

static void write_choices(json_writer *json, const char *const *choices) {
    json_open(json, NULL, "{");
    json_open(json, "enum", "[");
    for (; *choices; choices++) {
        json_string(json, NULL, *choices);
    }
    json_close(json, "]");
    json_close(json, "}");
}

static void write_number(json_writer *json, const ath_field *field) {
    const bool is_whole = field->type == ATH_TYPE_INT || field->type == ATH_TYPE_LONG;
    const bool has_range = field->min != 0 || field->max != 0;
    json_open(json, NULL, "{");
    json_string(json, "type", is_whole ? "integer" : "number");
    if (has_range ? field->min > -huge : field->type == ATH_TYPE_TIME) {
        json_number(json, "minimum", field->min);
    }
    if (has_range && field->max < huge) {
        json_number(json, "maximum", field->max);
    }
    json_close(json, "}");
}

static void write_reference(schema_job *job, const ath_field *field) {
    const ath_shape *const in_place = schema_inline_shape(job->content, field);
    schema_refer(job, NULL, "name-of-", ath_kind_name(field->kind));
    if (in_place && field->kind == ATH_KIND_PREFAB) {
        schema_refer(job, NULL, "", "prefab");
    } else if (in_place) {
        schema_refer_to_shape(job, NULL, in_place, 0);
    }
}

// The alternatives for one value of the field's type.
static void write_item(schema_job *job, const ath_field *field, uint32_t variant) {
    switch (field->type) {
    case ATH_TYPE_BOOL: schema_refer(job, NULL, "", "bool"); break;
    case ATH_TYPE_STRING: schema_refer(job, NULL, "", "text"); break;
    case ATH_TYPE_ENUM: write_choices(&job->json, field->choices); break;
    case ATH_TYPE_REF: write_reference(job, field); break;
    case ATH_TYPE_STRUCT: schema_refer_to_shape(job, NULL, field->shape, variant); break;
    case ATH_TYPE_PART: schema_refer(job, NULL, "one-", ath_kind_name(field->kind)); break;
    case ATH_TYPE_DOC: json_literal(&job->json, NULL, "{}"); break;
    case ATH_TYPE_ENTITY: break; // only the running game can set one
    default:
        write_number(&job->json, field);
        if (field->type == ATH_TYPE_TIME) {
            schema_refer(job, NULL, "", "time");
        } else if (field->choices) {
            write_choices(&job->json, field->choices);
            schema_refer(job, NULL, "", "bool");
        }
        break;
    }
}

static void write_list(schema_job *job, const ath_field *field) {
    json_open(&job->json, NULL, "{");
    json_string(&job->json, "type", "array");
    schema_open_choice(job, "items", NULL);
    write_item(job, field, 0);
    schema_refer(job, NULL, "", "constant");
    schema_close_choice(job);
    json_close(&job->json, "}");
    write_item(job, field, 0);
}

static void write_keyed(schema_job *job, const ath_field *field, uint32_t variant) {
    if (field->type == ATH_TYPE_PART) {
        schema_refer(job, NULL, "each-", ath_kind_name(field->kind));
        return;
    }
    const ath_field *const value = schema_entry_value(field->shape);
    json_open(&job->json, NULL, "{");
    json_string(&job->json, "type", "object");
    if (field->shape->fields[0].type == ATH_TYPE_REF || field->shape->fields[0].type == ATH_TYPE_ENUM) {
        schema_open_choice(job, "propertyNames", NULL);
        write_item(job, &field->shape->fields[0], 0);
        schema_close_choice(job);
    }
    if (value) {
        schema_field(job, "additionalProperties", value, variant);
    } else {
        schema_open_choice(job, "additionalProperties", NULL);
        schema_refer_to_shape(job, NULL, field->shape, variant | SCHEMA_AS_ENTRY);
        schema_refer(job, NULL, "", "unset");
        schema_close_choice(job);
    }
    json_close(&job->json, "}");
}

static void write_default(json_writer *json, const ath_field *field) {
    if (field->flags & (ATH_FIELD_LIST | ATH_FIELD_REQUIRED)) {
        return;
    }
    if (schema_default_word(field)) {
        json_string(json, "default", schema_default_word(field));
    } else if (field->type == ATH_TYPE_BOOL) {
        json_literal(json, "default", field->initial != 0 ? "true" : "false");
    } else if (field->initial != 0 && field->initial > -huge && field->initial < huge) {
        json_number(json, "default", field->initial);
    }
}

void schema_field(schema_job *job, const char *key, const ath_field *field, uint32_t variant) {
    json_open(&job->json, key, "{");
    describe(job, field->help);
    write_default(&job->json, field);
    json_open(&job->json, "anyOf", "[");
    if (schema_field_is(field, ATH_FIELD_KEYED)) {
        write_keyed(job, field, variant);
    } else if (schema_field_is(field, ATH_FIELD_LIST)) {
        write_list(job, field);
    } else {
        write_item(job, field, variant);
    }
    // In a patch, null also takes an entry of a keyed list away.
    const bool needs_value = schema_field_is(field, ATH_FIELD_REQUIRED) && !(variant & SCHEMA_AS_PATCH);
    schema_refer(job, NULL, "", needs_value ? "constant" : "unset");
    schema_close_choice(job);
}

static void write_properties(schema_job *job, const ath_shape *shape, uint32_t variant) {
    for (uint32_t i = variant & SCHEMA_AS_ENTRY ? 1 : 0; shape && i < shape->field_count; i++) {
        ath_field field = shape->fields[i];
        field.flags |= shape->flags & ATH_SHAPE_ONE_OF ? ATH_FIELD_REQUIRED : 0U;
        if (ath_field_is_written(&field)) {
            schema_field(job, field.name, &field, variant & SCHEMA_AS_PATCH);
        }
    }
}

static bool is_required(const ath_shape *shape, uint32_t nth, uint32_t variant) {
    return schema_field_is(&shape->fields[nth], ATH_FIELD_REQUIRED) && !(variant & SCHEMA_AS_PATCH) &&
           !(nth == 0 && variant & SCHEMA_AS_ENTRY);
}

static void write_mapping(schema_job *job, const ath_shape *shape, uint32_t variant) {
    json_writer *const json = &job->json;
    const ath_kind kind = variant & SCHEMA_AS_EFFECT      ? ATH_KIND_EFFECT
                          : variant & SCHEMA_AS_CONDITION ? ATH_KIND_CONDITION
                                                          : ATH_KIND_COUNT;
    json_open(json, NULL, "{");
    json_string(json, "type", "object");
    json_open(json, "properties", "{");
    write_properties(job, shape, variant);
    write_properties(job, ath_describe_kind(job->content, kind).common_keys, 0);
    json_close(json, "}");
    json_literal(json, "additionalProperties", "false");
    json_open(json, "required", "[");
    for (uint32_t i = 0; i < shape->field_count; i++) {
        if (is_required(shape, i, variant)) {
            json_string(json, NULL, shape->fields[i].name);
        }
    }
    json_close(json, "]");
    if (shape->flags & ATH_SHAPE_ONE_OF) {
        json_literal(json, NULL, "'minProperties':1,'maxProperties':1");
    }
    json_close(json, "}");
}

static void write_tuple(schema_job *job, const ath_shape *shape, uint32_t variant) {
    uint32_t least = 0;
    json_open(&job->json, NULL, "{");
    json_literal(&job->json, NULL, "'type':'array','additionalItems':false");
    json_open(&job->json, "items", "[");
    for (uint32_t i = 0; i < shape->field_count && ath_field_is_written(&shape->fields[i]); i++) {
        schema_field(job, NULL, &shape->fields[i], variant & SCHEMA_AS_PATCH);
        least = is_required(shape, i, variant) ? i + 1 : least;
    }
    json_close(&job->json, "]");
    json_number(&job->json, "minItems", least);
    json_close(&job->json, "}");
}

static void write_struct(schema_job *job, const ath_shape *shape, uint32_t variant) {
    const ath_field *const shorthand = schema_shorthand(shape);
    if (shorthand && shape->field_count == 1 &&
        (schema_field_is(shorthand, ATH_FIELD_KEYED) || shorthand->type == ATH_TYPE_DOC)) {
        schema_field(job, NULL, shorthand, variant & SCHEMA_AS_PATCH);
        return;
    }
    write_mapping(job, shape, variant);
    if (shape->flags & ATH_SHAPE_TUPLE) {
        write_tuple(job, shape, variant);
    }
    if (shorthand) {
        json_open(&job->json, NULL, "{");
        json_literal(&job->json, "type", "['array','string','number','boolean']");
        json_open(&job->json, "allOf", "[");
        schema_field(job, NULL, shorthand, variant & SCHEMA_AS_PATCH);
        schema_close_choice(job);
    }
}

void schema_define_shapes(schema_job *job) {
    for (uint32_t i = 0; i < job->shapes.count; i++) {
        const schema_entry entry = job->shapes.entries[i];
        text_line name = {0};
        text_format(&name, "struct-%u", (unsigned)i + 1);
        schema_open_choice(job, name.text, NULL);
        write_struct(job, entry.shape, entry.variant);
        schema_close_choice(job);
    }
}
