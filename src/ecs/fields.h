// What a field table says about the bytes that it describes.
#ifndef ATH_ECS_FIELDS_H
#define ATH_ECS_FIELDS_H

#include "ecs/catalog.h"

extern const ath_shape ath_tag_shape;
// A struct that is one free-form document.
extern const ath_shape ath_anything_shape;

static inline bool ath_field_is(const ath_field *field, uint32_t flags) {
    return (field->flags & flags) == flags;
}

// The size of the struct member, which for a list is its handle.
uint32_t ath_member_size(const ath_field *field);
// The shape of a struct, a document or a place; NULL for other types.
const ath_shape *ath_inner_shape(const ath_field *field);
// The limits that apply, in the units that content uses.
void ath_field_range(const ath_field *field, double *min, double *max);
// Stores a number in range, given in the units that content uses.
void ath_store_number(const ath_field *field, void *member, double number);
uint32_t ath_choice_count(const ath_field *field);

// `items` describes one item of the list; it is NULL for a string.
typedef void ath_handle_fn(void *context, uint32_t *handle, const ath_field *items);
// Calls `visit` on each string and list that lies directly in a struct, or in one item of a list.
void ath_visit_handles(const ath_catalog *catalog, const ath_shape *shape, void *value, ath_handle_fn *visit,
                       void *context);
void ath_visit_item_handles(const ath_catalog *catalog, const ath_field *field, void *item, ath_handle_fn *visit,
                            void *context);
// The field that describes a part's value.
ath_field ath_part_field(const ath_catalog *catalog, const ath_field *field, const ath_part *part);

// NULL if a host's table is sound, or else what is wrong with it.
const char *ath_shape_problem(const ath_shape *shape);

#endif
