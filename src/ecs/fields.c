#include "ecs/fields.h"

#include "base/maths.h"

#include <float.h>

enum { DEEPEST_SHAPE = 16 };

const ath_shape ath_tag_shape = {0};

static const char *const doc_types[] = {"null", "scalar", "string", "list", "map", NULL};
static const ath_field doc_fields[] = {
    {ATH_FIELD("type", ath_doc, type, ENUM), .choices = doc_types},
    {ATH_FIELD("key", ath_doc, key, STRING)},
    {ATH_FIELD("text", ath_doc, text, STRING)},
    {ATH_FIELD("children", ath_doc, children, DOC), .flags = ATH_FIELD_LIST},
};
static const ath_shape doc_shape = {ATH_SHAPE(ath_doc, doc_fields)};

static const ath_field anything_fields[] = {{.name = "value", .type = ATH_TYPE_DOC, .flags = ATH_FIELD_SHORTHAND}};
const ath_shape ath_anything_shape = {ATH_SHAPE(ath_doc, anything_fields)};

static const ath_field place_fields[] = {
    {ATH_FIELD("file", ath_place, file, STRING)},
    {ATH_FIELD("line", ath_place, line, INT)},
    {ATH_FIELD("column", ath_place, column, INT)},
};
static const ath_shape place_shape = {ATH_SHAPE(ath_place, place_fields)};

static const uint8_t type_sizes[] = {
    [ATH_TYPE_BOOL] = sizeof(bool),         [ATH_TYPE_INT] = sizeof(int32_t),       [ATH_TYPE_LONG] = sizeof(int64_t),
    [ATH_TYPE_FLOAT] = sizeof(float),       [ATH_TYPE_AMOUNT] = sizeof(ath_amount), [ATH_TYPE_TIME] = sizeof(ath_time),
    [ATH_TYPE_ENUM] = sizeof(int32_t),      [ATH_TYPE_STRING] = sizeof(ath_text),   [ATH_TYPE_REF] = sizeof(ath_id),
    [ATH_TYPE_ENTITY] = sizeof(ath_entity), [ATH_TYPE_DOC] = sizeof(ath_doc),       [ATH_TYPE_PART] = sizeof(ath_part),
    [ATH_TYPE_PLACE] = sizeof(ath_place),   [ATH_TYPE_POINTER] = sizeof(void *),
};

const ath_field *ath_find_field(const ath_shape *shape, const char *name) {
    for (uint32_t i = 0; shape && i < shape->field_count; i++) {
        if (ath_is_same_name(shape->fields[i].name, name)) {
            return &shape->fields[i];
        }
    }
    return NULL;
}

uint32_t ath_field_size(const ath_field *field) {
    return field->type == ATH_TYPE_STRUCT ? field->shape->size : type_sizes[field->type];
}

uint32_t ath_member_size(const ath_field *field) {
    return ath_field_is(field, ATH_FIELD_LIST) ? (uint32_t)sizeof(ath_list) : ath_field_size(field);
}

const ath_shape *ath_inner_shape(const ath_field *field) {
    switch (field->type) {
    case ATH_TYPE_STRUCT: return field->shape;
    case ATH_TYPE_DOC: return &doc_shape;
    case ATH_TYPE_PLACE: return &place_shape;
    default: return NULL;
    }
}

uint32_t ath_choice_count(const ath_field *field) {
    uint32_t count = 0;
    while (field->choices && field->choices[count]) {
        count++;
    }
    return count;
}

static double largest_of(ath_type type) {
    switch (type) {
    case ATH_TYPE_INT: return INT32_MAX;
    case ATH_TYPE_LONG: return 0x1p53;
    case ATH_TYPE_AMOUNT: return (double)ATH_MAX_AMOUNT / ATH_UNIT;
    case ATH_TYPE_TIME: return (double)ATH_MAX_TIME / ATH_SECOND;
    default: return FLT_MAX;
    }
}

void ath_field_range(const ath_field *field, double *min, double *max) {
    const double largest = largest_of(field->type);
    const bool stated = field->min != 0 || field->max != 0;
    const double least = field->type == ATH_TYPE_TIME ? 0 : -largest;
    *min = stated ? ATH_MAX(field->min, -largest) : least;
    *max = stated ? ATH_MIN(field->max, largest) : largest;
}

double ath_field_number(const ath_field *field, const void *member) {
    switch (field->type) {
    case ATH_TYPE_BOOL: return *(const uint8_t *)member;
    case ATH_TYPE_INT:
    case ATH_TYPE_ENUM: return *(const int32_t *)member;
    case ATH_TYPE_LONG: return (double)*(const int64_t *)member;
    case ATH_TYPE_FLOAT: return *(const float *)member;
    case ATH_TYPE_AMOUNT: return (double)*(const ath_amount *)member / ATH_UNIT;
    case ATH_TYPE_TIME: return (double)*(const ath_time *)member / ATH_SECOND;
    default: return 0;
    }
}

void ath_store_number(const ath_field *field, void *member, double number) {
    switch (field->type) {
    case ATH_TYPE_BOOL: *(bool *)member = number != 0; break;
    case ATH_TYPE_INT:
    case ATH_TYPE_ENUM: *(int32_t *)member = (int32_t)number; break;
    case ATH_TYPE_LONG: *(int64_t *)member = (int64_t)number; break;
    case ATH_TYPE_FLOAT: *(float *)member = (float)number; break;
    case ATH_TYPE_AMOUNT: *(ath_amount *)member = ath_units(number); break;
    case ATH_TYPE_TIME: *(ath_time *)member = ath_seconds(number); break;
    default: break;
    }
}

ath_field ath_part_field(const ath_catalog *catalog, const ath_field *field, const ath_part *part) {
    const ath_shape *const shape = part->kind ? ath_def_of(catalog, field->kind, part->kind)->shape : &ath_tag_shape;
    return (ath_field){.name = field->name, .type = ATH_TYPE_STRUCT, .flags = ATH_FIELD_LIST, .shape = shape};
}

void ath_visit_item_handles(const ath_catalog *catalog, const ath_field *field, void *item, ath_handle_fn *visit,
                            void *context) {
    const ath_shape *const inner = ath_inner_shape(field);
    if (inner) {
        ath_visit_handles(catalog, inner, item, visit, context);
    } else if (field->type == ATH_TYPE_STRING) {
        visit(context, item, NULL);
    } else if (field->type == ATH_TYPE_PART) {
        ath_part *const part = item;
        const ath_field value = ath_part_field(catalog, field, part);
        visit(context, &part->value, &value);
    }
}

void ath_visit_handles(const ath_catalog *catalog, const ath_shape *shape, void *value, ath_handle_fn *visit,
                       void *context) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        void *const member = (char *)value + field->offset;
        if (ath_field_is(field, ATH_FIELD_LIST)) {
            visit(context, member, field);
        } else {
            ath_visit_item_handles(catalog, field, member, visit, context);
        }
    }
}

static const char *shape_problem(const ath_shape *shape, uint32_t depth);

static const char *field_problem(const ath_shape *shape, const ath_field *field, uint32_t depth) {
    if (!field->name || !*field->name || ath_find_field(shape, field->name) != field) {
        return "each field needs a name of its own";
    }
    if ((uint32_t)field->type >= ATH_COUNT_OF(type_sizes) || (uint32_t)field->kind >= ATH_KIND_COUNT) {
        return "a field has an unknown type or kind";
    }
    if (field->type == ATH_TYPE_PART && field->kind != ATH_KIND_COMPONENT && field->kind != ATH_KIND_EFFECT &&
        field->kind != ATH_KIND_CONDITION) {
        return "a part must be a component, an effect or a condition";
    }
    if (field->type == ATH_TYPE_ENUM && !(field->initial >= 0 && field->initial < ath_choice_count(field))) {
        return "an enum needs choices, and a default among them";
    }
    const bool counts = field->type == ATH_TYPE_TIME || field->type == ATH_TYPE_INT || field->type == ATH_TYPE_LONG;
    if ((ath_field_is(field, ATH_FIELD_INSTANT) && !counts) ||
        (ath_field_is(field, ATH_FIELD_EVENT) && field->type != ATH_TYPE_LONG)) {
        return "an instant must be a time or an integer, and an event's id a long";
    }
    const char *const inner = field->type == ATH_TYPE_STRUCT ? shape_problem(field->shape, depth + 1) : NULL;
    if (inner) {
        return inner;
    }
    const bool has_key = field->type == ATH_TYPE_STRUCT && field->shape->field_count > 0;
    if (ath_field_is(field, ATH_FIELD_KEYED) && !has_key && field->type != ATH_TYPE_PART) {
        return "a keyed list must hold parts or structs";
    }
    return (uint64_t)field->offset + ath_member_size(field) > shape->size ? "a field lies outside its struct" : NULL;
}

static const char *shape_problem(const ath_shape *shape, uint32_t depth) {
    if (!shape || (shape->field_count && !shape->fields)) {
        return "a struct has no table of fields";
    }
    if (shape->size > ATH_MAX_STRUCT_SIZE || shape->field_count > ATH_MAX_FIELDS || depth > DEEPEST_SHAPE) {
        return "a struct can have at most 1024 bytes and 64 fields, nested 16 deep";
    }
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const char *const problem = field_problem(shape, &shape->fields[i], depth);
        if (problem) {
            return problem;
        }
    }
    return NULL;
}

const char *ath_shape_problem(const ath_shape *shape) {
    return shape_problem(shape, 0);
}
