#include "ecs/reader.h"

#include "base/maths.h"
#include "ecs/checks.h"

#include <stdarg.h>
#include <stdio.h>

void ath_reject(ath_reader *reader, const char *format, ...) {
    if (!reader->failed) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(reader->world->error, sizeof reader->world->error, format, arguments);
        va_end(arguments);
    }
    reader->failed = true;
    reader->at = reader->end;
}

bool ath_insist(ath_reader *reader, bool holds) {
    if (!holds) {
        ath_reject(reader, "the save is damaged: it holds a state that no world can be in");
    }
    return ath_can_read(reader);
}

uint64_t ath_read_long_number(ath_reader *reader, uint64_t most) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        const uint8_t byte = *reader->at++;
        number |= (uint64_t)(byte & 0x7FU) << shift;
        if (byte < 0x80) {
            return ath_insist(reader, number <= most) ? number : 0;
        }
    }
    ath_insist(reader, false);
    return 0;
}

const uint8_t *ath_read_bytes(ath_reader *reader, size_t size) {
    if (size > ath_bytes_left(reader)) {
        ath_insist(reader, false);
        return NULL;
    }
    reader->at += size;
    return reader->at - size;
}

uint64_t ath_read_bits(ath_reader *reader, uint32_t size) {
    const uint8_t *const bytes = ath_read_bytes(reader, size);
    uint64_t bits = 0;
    for (uint32_t i = 0; bytes && i < size; i++) {
        bits |= (uint64_t)bytes[i] << (8 * i);
    }
    return bits;
}

float ath_read_float(ath_reader *reader) {
    return ath_float_of((uint32_t)ath_read_bits(reader, 4));
}

ath_entity ath_read_entity(ath_reader *reader) {
    const uint64_t index = ath_read_number(reader, UINT32_MAX);
    return ath_read_number(reader, UINT32_MAX) << 32U | index;
}

const char *ath_read_word(ath_reader *reader) {
    const uint32_t length = ath_read_count(reader);
    const char *const bytes = (const char *)ath_read_bytes(reader, length);
    const char *const word = bytes ? ath_arena_string(&reader->world->memory, &reader->scratch, bytes, length) : NULL;
    return word ? word : "";
}

static ath_id find_name(ath_reader *reader, ath_kind kind) {
    const ath_catalog *const catalog = reader->world->catalog;
    const char *const name = ath_read_word(reader);
    const ath_id id = ath_id_of(catalog, kind, name);
    if (!id) {
        ath_reject(reader, "the saved world uses the %s '%.100s', which the content does not have", ath_kind_name(kind),
                   name);
    }
    return id;
}

ath_id ath_read_name(ath_reader *reader, ath_kind kind) {
    const uint32_t number = (uint32_t)ath_read_number(reader, reader->names.count + 1U);
    if (number > reader->names.count) {
        const ath_saved_name name = {kind, find_name(reader, kind)};
        return ATH_PUSH(&reader->world->memory, &reader->names, name) ? name.id : 0;
    }
    if (number && reader->names.items[number - 1].kind != kind) {
        const ath_saved_name *const name = &reader->names.items[number - 1];
        ath_reject(reader, "the saved world has the %s '%.100s' where the content has a %s", ath_kind_name(name->kind),
                   ath_def_of(reader->world->catalog, name->kind, name->id)->name, ath_kind_name(kind));
        return 0;
    }
    return number ? reader->names.items[number - 1].id : 0;
}

int32_t ath_read_row(ath_reader *reader, int16_t *cells, uint32_t count) {
    const uint8_t *restrict const bytes = ath_read_bytes(reader, 2 * (size_t)count);
    uint16_t highest = 0;
    for (size_t i = 0; bytes && i < count; i++) {
        const uint16_t cell = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8U);
        highest = ATH_MAX(highest, cell);
        cells[i] = (int16_t)(cell & INT16_MAX);
    }
    return highest;
}
