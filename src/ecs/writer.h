// Writes state as a stream of bytes that is the same on every platform. One stream is both the save and what the state
// hash is taken of; the hash leaves out spellings and whatever else is no logical value. docs/saves.md has the format.
#ifndef ATH_ECS_WRITER_H
#define ATH_ECS_WRITER_H

#include "ecs/world.h"

// How a string or a list begins in a save. Those that entities share with content are written once.
enum { ATH_SAVED_EMPTY, ATH_SAVED_OWN, ATH_SAVED_SHARED, ATH_SAVED_SEEN };

// What a shared string or list has been written as. The same bytes in content can stand for values of several types.
typedef struct ath_shared_type {
    ath_type type;
    ath_kind kind;
    const ath_shape *shape;
} ath_shared_type;

// `items` is NULL for a string.
static inline ath_shared_type ath_shared_type_of(const ath_field *items) {
    return items ? (ath_shared_type){items->type, items->kind, items->shape} : (ath_shared_type){ATH_TYPE_POINTER};
}

static inline bool ath_is_same_type(ath_shared_type a, ath_shared_type b) {
    return a.type == b.type && a.kind == b.kind && a.shape == b.shape;
}

struct ath_writer {
    ath_world *world;
    ath_memory memory; // its own, so that a save can outlive its world
    bool is_save;      // otherwise the bytes are only hashed
    uint64_t hash;
    ath_bytes bytes;
    ath_indices name_numbers[ATH_KIND_COUNT]; // by id; 0 until the name has been written
    ath_indices shared_numbers;               // likewise, by handle
    ATH_ARRAY(ath_shared_type) shared_types;  // by number, less 1
    uint32_t name_count;
    uint32_t count;
    uint8_t buffer[4096];
};

void ath_start_writer(ath_writer *writer, ath_world *world, bool is_save);
// Moves what is buffered to `bytes` or into `hash`.
void ath_flush_writer(ath_writer *writer);
void ath_free_writer(ath_writer *writer);

// `size` is at most 256.
static inline uint8_t *ath_write_room(ath_writer *writer, uint32_t size) {
    if (ATH_UNLIKELY(writer->count + size > sizeof writer->buffer)) {
        ath_flush_writer(writer);
    }
    return writer->buffer + writer->count;
}

// Seven bits a byte, lowest first.
static inline void ath_write_number(ath_writer *writer, uint64_t number) {
    uint8_t *const bytes = ath_write_room(writer, 10);
    uint32_t size = 0;
    for (; number >= 0x80; number >>= 7U) {
        bytes[size++] = (uint8_t)(number | 0x80U);
    }
    bytes[size] = (uint8_t)number;
    writer->count += size + 1;
}

static inline void ath_write_signed(ath_writer *writer, int64_t number) {
    ath_write_number(writer, (uint64_t)number << 1U ^ (number < 0 ? UINT64_MAX : 0));
}

// The low `size` bytes, lowest first.
static inline void ath_write_bits(ath_writer *writer, uint64_t bits, uint32_t size) {
    uint8_t *const bytes = ath_write_room(writer, size);
    for (uint32_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(bits >> (8 * i));
    }
    writer->count += size;
}

static inline void ath_write_entity(ath_writer *writer, ath_entity entity) {
    ath_write_number(writer, (uint32_t)entity);
    ath_write_number(writer, entity >> 32U);
}

void ath_write_float(ath_writer *writer, float number);
void ath_write_string(ath_writer *writer, const char *text, uint32_t length);
// A definition, or none, by its name.
void ath_write_name(ath_writer *writer, ath_kind kind, ath_id id);
// A row of up to 128 heights or depths.
void ath_write_row(ath_writer *writer, const int16_t *cells, uint32_t count);

// The names and types of a shape's fields, by which a reader maps the values that follow. Only a save has them.
void ath_write_shape(ath_writer *writer, const ath_shape *shape);
void ath_write_value(ath_writer *writer, const ath_shape *shape, const void *value);
// Equal for values that mean the same, even in worlds of different content.
uint64_t ath_digest(ath_world *world, const ath_shape *shape, const void *value);

static inline bool ath_is_saved(const ath_field *field) {
    return !(field->flags & ATH_FIELD_TRANSIENT) && field->type != ATH_TYPE_POINTER;
}

#endif
