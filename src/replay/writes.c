// The values that a host writes, as bytes of a recording. They come in groups: a component, what is done to it, and
// entities with their values.
#include "replay/tape.h"

#include "ecs/fields.h"
#include "ecs/write.h"

typedef enum manner { REMOVED, DEFAULTS, WHOLE, SOME_FIELDS } manner;

// Strings and lists may grow the heap by this many words for each byte of a record, and by the allowance besides.
enum { HEAP_WORDS_A_BYTE = 32, HEAP_ALLOWANCE = 4 << 20 };

static const ath_shape *shape_of(const ath_world *world, ath_id component) {
    return world->store.columns[component].component->def->shape;
}

static void start_group(ath_writer *writer, ath_id component, manner how, uint64_t given, uint32_t count) {
    const ath_shape *const shape = shape_of(writer->world, component);
    ath_write_name(writer, ATH_KIND_COMPONENT, component);
    ath_write_number(writer, how);
    if (how >= WHOLE) {
        ath_write_shape(writer, shape);
    }
    if (how == SOME_FIELDS) {
        for (uint32_t i = 0; i < shape->field_count; i++) {
            if (given & ath_bit(i)) {
                ath_write_string(writer, shape->fields[i].name, (uint32_t)strlen(shape->fields[i].name));
            }
        }
        ath_write_string(writer, "", 0);
    }
    ath_write_number(writer, count);
}

static void write_values(ath_writer *writer, ath_id component, const ath_entity *entities, uint32_t count,
                         const char *values) {
    const ath_shape *const shape = shape_of(writer->world, component);
    start_group(writer, component, values ? WHOLE : DEFAULTS, 0, count);
    for (uint32_t i = 0; i < count; i++) {
        ath_write_entity(writer, entities[i]);
        if (values) {
            ath_write_value(writer, shape, values + (size_t)i * shape->size);
        }
    }
}

// A part alone may lack required fields, so it is written as it will turn out.
static void write_patch(ath_writer *writer, ath_entity entity, ath_list list) {
    ath_world *const world = writer->world;
    const ath_part *const parts = ath_catalog_items(world->catalog, list);
    for (const ath_part *part = parts; part < parts + ath_catalog_count(world->catalog, list); part++) {
        start_group(writer, part->kind, part->value ? SOME_FIELDS : REMOVED, part->given, 1);
        ath_write_entity(writer, entity);
        if (part->value) {
            ath_any_value value;
            ath_overlay(world, entity, part, ath_catalog_items(world->catalog, part->value), &value);
            ath_write_value(writer, shape_of(world, part->kind), &value);
        }
    }
}

void ath_write_changes(ath_writer *writer, const ath_input *input) {
    if (input->kind == ATH_INPUT_PATCH) {
        write_patch(writer, input->entity, (ath_list)input->amount);
    } else if (input->kind == ATH_INPUT_SET_MANY) {
        write_values(writer, input->id, input->entities, (uint32_t)input->amount, input->values);
    } else {
        const bool is_default = input->values == ath_data_of(writer->world->catalog, ATH_KIND_COMPONENT, input->id);
        write_values(writer, input->id, &input->entity, 1, is_default ? NULL : input->values);
    }
}

void ath_write_present_values(ath_writer *writer, ath_id component, const ath_words *entities) {
    start_group(writer, component, WHOLE, 0, entities->count);
    for (uint32_t i = 0; i < entities->count; i++) {
        ath_write_entity(writer, entities->items[i]);
        ath_write_value(writer, shape_of(writer->world, component),
                        ath_value(writer->world, ath_index(entities->items[i]), component));
    }
}

static uint64_t read_given(ath_reader *reader, const ath_shape *shape) {
    uint64_t given = 0;
    for (const char *name = ath_read_word(reader); *name; name = ath_read_word(reader)) {
        const ath_field *const field = ath_find_field(shape, name);
        given |= ath_insist(reader, field) && field ? ath_bit((uint32_t)(field - shape->fields)) : 0;
    }
    return given;
}

// Transient fields stay as they are.
static void put_in_place(ath_world *world, ath_entity entity, ath_id component, const char *value) {
    const ath_shape *const shape = shape_of(world, component);
    char *const slot = ath_has(world, entity, component) ? ath_value(world, ath_index(entity), component) : NULL;
    for (const ath_field *field = shape->fields; slot && field < shape->fields + shape->field_count; field++) {
        if (ath_is_saved(field)) {
            ath_copy(slot + field->offset, value + field->offset, ath_member_size(field));
        }
    }
}

static void apply(ath_world *world, ath_entity entity, const ath_part *part, manner how, const void *value) {
    ath_any_value overlaid;
    if (how == SOME_FIELDS) {
        ath_overlay(world, entity, part, value, &overlaid);
    }
    if (how == REMOVED) {
        ath_remove(world, entity, part->kind);
    } else {
        ath_set(world, entity, part->kind, how == DEFAULTS ? NULL : how == WHOLE ? value : &overlaid);
    }
}

static void replay_group(ath_value_reader *values, ath_id component, bool is_in_place) {
    ath_reader *const reader = values->reader;
    ath_world *const world = reader->world;
    const ath_shape *const shape = shape_of(world, component);
    values->component = world->store.columns[component].component;
    const manner how = (manner)ath_read_number(reader, SOME_FIELDS);
    const ath_plan *const plan = how >= WHOLE ? ath_read_plan(values, shape) : NULL;
    const ath_part part = {component, .given = how == SOME_FIELDS ? read_given(reader, shape) : 0};
    if (is_in_place && ath_insist(reader, how == WHOLE) && !values->component->is_plain) {
        ath_reject(reader, "'%.60s' can no longer be written in a query", values->component->def->name);
    }
    for (uint32_t left = ath_read_count(reader); left && ath_can_read(reader); left--) {
        const ath_entity entity = ath_read_entity(reader);
        ath_any_value value;
        memset(&value, 0, shape->size);
        if (plan) {
            ath_read_value(values, plan, &value);
        }
        if (ath_can_read(reader) && is_in_place) {
            put_in_place(world, entity, component, (const char *)&value);
        } else if (ath_can_read(reader)) {
            apply(world, entity, &part, how, &value);
            ath_release_value(world, shape, &value);
        }
    }
}

// One call, as it was when recorded: what it sets off waits until all is written.
void ath_replay_changes(ath_reader *reader, bool is_in_place) {
    ath_world *const world = reader->world;
    ath_value_reader values = {reader, .heap_budget = world->heap.words.count + (size_t)HEAP_ALLOWANCE +
                                                      HEAP_WORDS_A_BYTE * ath_bytes_left(reader)};
    ath_enter(world);
    while (ath_bytes_left(reader) && ath_can_read(reader)) {
        const ath_id component = ath_read_name(reader, ATH_KIND_COMPONENT);
        if (ath_insist(reader, component)) {
            replay_group(&values, component, is_in_place);
        }
    }
    ath_free_value_reader(&values);
    ath_leave(world);
}
