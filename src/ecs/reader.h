// Reads what writer.h wrote, and trusts none of it. After the first failure every read gives 0, so code can read on and
// need only stay within bounds.
#ifndef ATH_ECS_READER_H
#define ATH_ECS_READER_H

#include "ecs/world.h"

typedef struct ath_saved_name {
    ath_kind kind;
    ath_id id;
} ath_saved_name;

struct ath_reader {
    ath_world *world; // the one being built; it has the error too
    const uint8_t *at, *end;
    bool failed;
    ath_time saved_tick; // the length of a tick in the content that it was saved with
    ATH_ARRAY(ath_saved_name) names;
    ath_arena scratch;
};

// Refuses the save, unless it has been already.
void ath_reject(ath_reader *reader, const char *format, ...) ATH_PRINTF(2);
// For what no world could have written. Returns `holds`, or false if reading has failed.
bool ath_insist(ath_reader *reader, bool holds);

static inline bool ath_can_read(const ath_reader *reader) {
    return !reader->failed && !reader->world->memory.failed;
}

static inline size_t ath_bytes_left(const ath_reader *reader) {
    return (size_t)(reader->end - reader->at);
}

uint64_t ath_read_long_number(ath_reader *reader, uint64_t most);

static inline uint64_t ath_read_number(ath_reader *reader, uint64_t most) {
    if (reader->at < reader->end && *reader->at < 0x80 && *reader->at <= most) {
        return *reader->at++;
    }
    return ath_read_long_number(reader, most);
}

static inline int64_t ath_read_signed(ath_reader *reader) {
    const uint64_t folded = ath_read_number(reader, UINT64_MAX);
    return (int64_t)(folded >> 1U ^ (folded & 1U ? UINT64_MAX : 0));
}

// A number of things that each take at least a byte.
static inline uint32_t ath_read_count(ath_reader *reader) {
    return (uint32_t)ath_read_number(reader, ath_bytes_left(reader));
}

// NULL if there are too few.
const uint8_t *ath_read_bytes(ath_reader *reader, size_t size);
uint64_t ath_read_bits(ath_reader *reader, uint32_t size);
float ath_read_float(ath_reader *reader);
ath_entity ath_read_entity(ath_reader *reader);
// Ends in a zero, and lasts as long as the reader. Never NULL.
const char *ath_read_word(ath_reader *reader);
// Refuses a name that the content does not define.
ath_id ath_read_name(ath_reader *reader, ath_kind kind);
// Returns the highest of them; none is negative.
int32_t ath_read_row(ath_reader *reader, int16_t *cells, uint32_t count);

#endif
