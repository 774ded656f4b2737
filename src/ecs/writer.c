#include "ecs/writer.h"

#include "athanor/save.h"
#include "base/hasher.h"
#include "base/maths.h"
#include "ecs/fields.h"

#include <math.h>

enum { LONGEST_PIECE = 256, QUIET_NAN = 0x7FC00000 };

void ath_start_writer(ath_writer *writer, ath_world *world, bool is_save) {
    memset(writer, 0, offsetof(ath_writer, buffer));
    writer->world = world;
    writer->memory.allocator = world->memory.allocator;
    writer->is_save = is_save;
}

void ath_flush_writer(ath_writer *writer) {
    ath_bytes *const bytes = &writer->bytes;
    if (!writer->is_save) {
        writer->hash = ath_hash_on(writer->hash, writer->buffer, writer->count);
    } else if (bytes->count <= ATH_MAX_SAVE_SIZE &&
               ATH_RESERVE(&writer->memory, bytes, (size_t)bytes->count + writer->count)) {
        ath_copy(bytes->items + bytes->count, writer->buffer, writer->count);
        bytes->count += writer->count;
    }
    writer->count = 0;
}

void ath_free_writer(ath_writer *writer) {
    ath_memory *const memory = &writer->memory;
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        ATH_FREE_ARRAY(memory, &writer->name_numbers[kind]);
    }
    ATH_FREE_ARRAY(memory, &writer->shared_numbers);
    ATH_FREE_ARRAY(memory, &writer->shared_types);
    ATH_FREE_ARRAY(memory, &writer->bytes);
}

// Processors differ in the bits of a NaN, which a host can write in a query. Adding zero turns -0 into 0.
void ath_write_float(ath_writer *writer, float number) {
    ath_write_bits(writer, isnan(number) ? QUIET_NAN : ath_bits_of(writer->is_save ? number : number + 0.0F), 4);
}

void ath_write_string(ath_writer *writer, const char *text, uint32_t length) {
    ath_write_number(writer, length);
    for (uint32_t done = 0, size = 0; done < length; done += size) {
        size = ATH_MIN(length - done, (uint32_t)LONGEST_PIECE);
        ath_copy(ath_write_room(writer, size), text + done, size);
        writer->count += size;
    }
}

static void write_word(ath_writer *writer, const char *word) {
    ath_write_string(writer, word, (uint32_t)strlen(word));
}

// A save numbers names as it meets them, and spells each out the first time.
void ath_write_name(ath_writer *writer, ath_kind kind, ath_id id) {
    const ath_catalog *const catalog = writer->world->catalog;
    ath_indices *const numbers = &writer->name_numbers[kind];
    if (!id) {
        ath_write_number(writer, 0);
    } else if (!writer->is_save) {
        ath_write_bits(writer, ath_def_of(catalog, kind, id)->name_hash | 1U, 8);
    } else if (ATH_EXTEND(&writer->memory, numbers, ath_def_count(catalog, kind) + 1)) {
        const bool is_new = !numbers->items[id];
        numbers->items[id] = is_new ? ++writer->name_count : numbers->items[id];
        ath_write_number(writer, numbers->items[id]);
        if (is_new) {
            write_word(writer, ath_def_of(catalog, kind, id)->name);
        }
    }
}

void ath_write_row(ath_writer *writer, const int16_t *cells, uint32_t count) {
    uint8_t *restrict const bytes = ath_write_room(writer, 2 * count);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i] = (uint8_t)cells[i];
        bytes[2 * i + 1] = (uint8_t)((uint16_t)cells[i] >> 8U);
    }
    writer->count += 2 * count;
}

static void write_field(ath_writer *writer, const ath_field *field) {
    write_word(writer, field->name);
    ath_write_number(writer, (uint32_t)field->type << 1U | ath_field_is(field, ATH_FIELD_LIST));
    if (field->type == ATH_TYPE_STRUCT) {
        ath_write_shape(writer, field->shape);
    } else if (field->type == ATH_TYPE_ENUM) {
        ath_write_number(writer, ath_choice_count(field));
        for (const char *const *choice = field->choices; *choice; choice++) {
            write_word(writer, *choice);
        }
    }
}

void ath_write_shape(ath_writer *writer, const ath_shape *shape) {
    if (!writer->is_save) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->field_count; i++) {
        count += ath_is_saved(&shape->fields[i]);
    }
    ath_write_number(writer, count);
    for (uint32_t i = 0; i < shape->field_count; i++) {
        if (ath_is_saved(&shape->fields[i])) {
            write_field(writer, &shape->fields[i]);
        }
    }
}

// Returns whether the contents must follow.
static bool introduce(ath_writer *writer, uint32_t handle, const ath_field *items) {
    ath_world *const world = writer->world;
    if (!writer->is_save) {
        return true;
    }
    if (!handle || handle & ATH_IN_WORLD) {
        ath_write_number(writer, ath_list_count(world, handle) ? ATH_SAVED_OWN : ATH_SAVED_EMPTY);
        return ath_list_count(world, handle);
    }
    if (!ATH_EXTEND(&writer->memory, &writer->shared_numbers, world->catalog->heap.words.count)) {
        return false;
    }
    uint32_t *const number = &writer->shared_numbers.items[handle];
    const ath_shared_type type = ath_shared_type_of(items);
    const bool is_new = !*number || !ath_is_same_type(writer->shared_types.items[*number - 1], type);
    ath_write_number(writer, is_new ? ATH_SAVED_SHARED : ATH_SAVED_SEEN + *number - 1);
    *number = is_new ? ATH_PUSH(&writer->memory, &writer->shared_types, type) : *number;
    return is_new;
}

static void write_list(ath_writer *writer, const ath_field *field, ath_list list);

static void write_text(ath_writer *writer, ath_text text) {
    if (introduce(writer, text, NULL)) {
        ath_write_string(writer, ath_list_items(writer->world, text), ath_list_count(writer->world, text));
    }
}

static void write_part(ath_writer *writer, const ath_field *field, const ath_part *part) {
    const ath_field value = ath_part_field(writer->world->catalog, field, part);
    ath_write_name(writer, field->kind, part->kind);
    ath_write_number(writer, part->on_source);
    write_text(writer, part->because);
    ath_write_shape(writer, value.shape);
    for (uint32_t i = 0; i < value.shape->field_count; i++) {
        if (ath_is_saved(&value.shape->fields[i])) {
            ath_write_number(writer, part->given >> i & 1U);
        }
    }
    write_list(writer, &value, part->value);
}

static inline void write_item(ath_writer *writer, const ath_field *field, const void *item) {
    switch (field->type) {
    case ATH_TYPE_BOOL: ath_write_number(writer, *(const uint8_t *)item != 0); break;
    case ATH_TYPE_INT:
    case ATH_TYPE_ENUM: ath_write_signed(writer, *(const int32_t *)item); break;
    case ATH_TYPE_FLOAT: ath_write_float(writer, *(const float *)item); break;
    case ATH_TYPE_STRING: write_text(writer, *(const ath_text *)item); break;
    case ATH_TYPE_REF: ath_write_name(writer, field->kind, *(const ath_id *)item); break;
    case ATH_TYPE_ENTITY: ath_write_entity(writer, *(const ath_entity *)item); break;
    case ATH_TYPE_PART: write_part(writer, field, item); break;
    case ATH_TYPE_STRUCT:
    case ATH_TYPE_DOC: ath_write_value(writer, ath_inner_shape(field), item); break;
    case ATH_TYPE_PLACE:
        if (writer->is_save) {
            ath_write_value(writer, ath_inner_shape(field), item);
        }
        break;
    default: ath_write_signed(writer, *(const int64_t *)item); break;
    }
}

static void write_list(ath_writer *writer, const ath_field *field, ath_list list) {
    if (!introduce(writer, list, field)) {
        return;
    }
    const char *const items = ath_list_items(writer->world, list);
    const uint32_t count = ath_list_count(writer->world, list);
    const size_t size = ath_field_size(field);
    ath_write_number(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        write_item(writer, field, items + i * size);
    }
}

void ath_write_value(ath_writer *writer, const ath_shape *shape, const void *value) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const void *const member = (const char *)value + field->offset;
        if (ath_is_saved(field) && ath_field_is(field, ATH_FIELD_LIST)) {
            write_list(writer, field, *(const ath_list *)member);
        } else if (ath_is_saved(field)) {
            write_item(writer, field, member);
        }
    }
}

uint64_t ath_digest(ath_world *world, const ath_shape *shape, const void *value) {
    ath_writer writer;
    ath_start_writer(&writer, world, false);
    ath_write_value(&writer, shape, value);
    ath_flush_writer(&writer);
    return writer.hash;
}
