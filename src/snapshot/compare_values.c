// The first difference between two values, whose shapes may come from different content.
#include "snapshot/compare.h"

#include "ecs/fields.h"

#include <inttypes.h>
#include <stdio.h>

// A member of a struct, or an item of a list.
typedef struct member {
    ath_world *world;
    ath_field field;
    const char *bytes;
} member;

void ath_format_fraction(char *text, size_t size, int64_t number, int64_t unit) {
    const uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    char decimals[24];
    // The unit's leading 1 keeps the zeros after the point, and then gives way to it.
    int end = snprintf(decimals, sizeof decimals, "%" PRIu64, (uint64_t)unit + magnitude % (uint64_t)unit);
    decimals[0] = '.';
    while (end > 0 && (decimals[end - 1] == '0' || end == 1)) {
        end--;
    }
    (void)snprintf(text, size, "%s%" PRIu64 "%.*s", number < 0 ? "-" : "", magnitude / (uint64_t)unit, end, decimals);
}

static void spell_name(const member *item, ath_id id, char *text, size_t size) {
    (void)snprintf(text, size, "%s", id ? ath_def_of(item->world->catalog, item->field.kind, id)->name : "none");
}

// Nine digits tell any two floats apart.
static void spell_item(const member *item, int digits, char *text, size_t size) {
    const void *const bytes = item->bytes;
    switch (item->field.type) {
    case ATH_TYPE_BOOL: (void)snprintf(text, size, "%s", *(const uint8_t *)bytes ? "true" : "false"); break;
    case ATH_TYPE_FLOAT: (void)snprintf(text, size, "%.*g", digits, (double)*(const float *)bytes); break;
    case ATH_TYPE_AMOUNT: ath_format_fraction(text, size, *(const int64_t *)bytes, ATH_UNIT); break;
    case ATH_TYPE_TIME: ath_format_fraction(text, size, *(const int64_t *)bytes, ATH_SECOND); break;
    case ATH_TYPE_STRING:
        (void)snprintf(text, size, "'%.70s'", ath_string(item->world, *(const ath_text *)bytes));
        break;
    case ATH_TYPE_REF: spell_name(item, *(const ath_id *)bytes, text, size); break;
    case ATH_TYPE_PART: spell_name(item, ((const ath_part *)bytes)->kind, text, size); break;
    case ATH_TYPE_LONG:
    case ATH_TYPE_ENTITY: ath_format_fraction(text, size, *(const int64_t *)bytes, 1); break;
    case ATH_TYPE_INT:
    case ATH_TYPE_ENUM:
        if (*(const uint32_t *)bytes < ath_choice_count(&item->field)) {
            (void)snprintf(text, size, "%s", item->field.choices[*(const uint32_t *)bytes]);
        } else {
            ath_format_fraction(text, size, *(const int32_t *)bytes, 1);
        }
        break;
    default: (void)snprintf(text, size, "a struct"); break;
    }
}

static uint64_t digest_of(const member *item) {
    return ath_digest(item->world, &(ath_shape){.fields = &item->field, .field_count = 1}, item->bytes);
}

static member member_of(ath_side side, const ath_field *field) {
    member result = {side.world, *field, (const char *)side.value + field->offset};
    result.field.offset = 0;
    return result;
}

static member item_of(const member *list, uint32_t nth) {
    const char *const items = ath_list_items(list->world, *(const ath_list *)(const void *)list->bytes);
    member item = {list->world, list->field, items + (size_t)nth * ath_field_size(&list->field)};
    item.field.flags &= ~(uint32_t)ATH_FIELD_KEYED;
    return item;
}

static void lengthen(ath_difference *difference, const char *before, const char *text, const char *after) {
    const size_t length = strlen(difference->field);
    (void)snprintf(difference->field + length, sizeof difference->field - length, "%s%s%s", before, text, after);
}

static void explain(const member *was, const member *now, ath_difference *difference);

static void explain_list(const member *was, const member *now, ath_difference *difference) {
    const uint32_t before = ath_list_count(was->world, *(const ath_list *)(const void *)was->bytes);
    const uint32_t after = ath_list_count(now->world, *(const ath_list *)(const void *)now->bytes);
    for (uint32_t i = 0; i < before && i < after; i++) {
        const member first = item_of(was, i);
        const member second = item_of(now, i);
        if (digest_of(&first) != digest_of(&second)) {
            char number[12];
            ath_format_fraction(number, sizeof number, i, 1);
            lengthen(difference, "[", number, "]");
            explain(&first, &second, difference);
            return;
        }
    }
    (void)snprintf(difference->was, sizeof difference->was, "a list of %" PRIu32, before);
    (void)snprintf(difference->now, sizeof difference->now, "a list of %" PRIu32, after);
}

static ath_side inside(const member *item) {
    if (item->field.type != ATH_TYPE_PART) {
        return (ath_side){item->world, ath_inner_shape(&item->field), item->bytes};
    }
    const ath_part *const part = (const void *)item->bytes;
    return (ath_side){item->world, part->value ? ath_part_field(item->world->catalog, &item->field, part).shape : NULL,
                      ath_list_items(item->world, part->value)};
}

// For two members that differ.
static void explain(const member *was, const member *now, ath_difference *difference) {
    if (ath_field_is(&was->field, ATH_FIELD_LIST)) {
        explain_list(was, now, difference);
        return;
    }
    for (int digits = 6; digits <= 9 && (digits == 6 || strcmp(difference->was, difference->now) == 0); digits += 3) {
        spell_item(was, digits, difference->was, sizeof difference->was);
        spell_item(now, digits, difference->now, sizeof difference->now);
    }
    if (inside(was).shape && inside(now).shape && strcmp(difference->was, difference->now) == 0) {
        ath_values_differ(inside(was), inside(now), difference);
    }
}

static bool are_alike(const ath_field *first, const ath_field *second) {
    return second && ath_is_saved(second) && first->type == second->type &&
           ath_field_is(first, ATH_FIELD_LIST) == ath_field_is(second, ATH_FIELD_LIST);
}

// Whether one side has a field that the other lacks.
static bool has_more(const ath_shape *shape, const ath_shape *other, bool is_first, ath_difference *difference) {
    for (const ath_field *field = shape->fields; shape->field_count && field < shape->fields + shape->field_count;
         field++) {
        if (ath_is_saved(field) && !are_alike(field, ath_find_field(other, field->name))) {
            lengthen(difference, ".", field->name, "");
            (void)snprintf(difference->was, sizeof difference->was, is_first ? "there" : "absent");
            (void)snprintf(difference->now, sizeof difference->now, is_first ? "absent" : "there");
            return true;
        }
    }
    return false;
}

bool ath_values_differ(ath_side was, ath_side now, ath_difference *difference) {
    if (was.shape != now.shape &&
        (has_more(was.shape, now.shape, true, difference) || has_more(now.shape, was.shape, false, difference))) {
        return true;
    }
    for (uint32_t i = 0; i < was.shape->field_count; i++) {
        const ath_field *const field = &was.shape->fields[i];
        if (!ath_is_saved(field)) {
            continue;
        }
        const member first = member_of(was, field);
        const member second = member_of(now, was.shape == now.shape ? field : ath_find_field(now.shape, field->name));
        if (digest_of(&first) != digest_of(&second)) {
            // A component that is one value goes by its own name.
            if (was.shape->field_count > 1 || !ath_field_is(field, ATH_FIELD_SHORTHAND)) {
                lengthen(difference, ".", field->name, "");
            }
            explain(&first, &second, difference);
            return true;
        }
    }
    return false;
}
