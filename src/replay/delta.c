// One save as the changes to another. A delta is a run of steps, each some new bytes and then a piece of the old save.
// The pieces add up to no more than that save, so a short delta cannot stand for a huge one.
#include "replay/tape.h"

enum { SHORTEST_PIECE = 8 };

typedef struct matcher {
    const uint8_t *before;
    uint32_t size;
    ath_indices starts; // by a hash of the bytes there, plus 1
} matcher;

static uint32_t *start_for(const matcher *old, const uint8_t *bytes) {
    const uint64_t word = (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8U | (uint64_t)bytes[2] << 16U |
                          (uint64_t)bytes[3] << 24U | (uint64_t)bytes[4] << 32U | (uint64_t)bytes[5] << 40U |
                          (uint64_t)bytes[6] << 48U | (uint64_t)bytes[7] << 56U;
    return &old->starts.items[(word * UINT64_C(0x9E3779B97F4A7C15) >> 32U) * old->starts.count >> 32U];
}

// 0 if it is too short to be worth a step.
static uint32_t common_length(const matcher *old, uint32_t start, const uint8_t *bytes, uint32_t most) {
    most = start < old->size ? ATH_MIN(most, old->size - start) : 0;
    uint32_t length = 0;
    while (length + SHORTEST_PIECE <= most &&
           memcmp(old->before + start + length, bytes + length, SHORTEST_PIECE) == 0) {
        length += SHORTEST_PIECE;
    }
    while (length && length < most && old->before[start + length] == bytes[length]) {
        length++;
    }
    return length;
}

void ath_write_delta(ath_writer *writer, const ath_bytes *before, const ath_bytes *now) {
    matcher old = {(const uint8_t *)before->items, before->count, {0}};
    if (!ATH_EXTEND(&writer->memory, &old.starts, old.size / 4 + 1)) {
        return;
    }
    for (uint32_t start = 0; start + SHORTEST_PIECE <= old.size; start += SHORTEST_PIECE) {
        *start_for(&old, old.before + start) = start + 1;
    }
    const uint8_t *const bytes = (const uint8_t *)now->items;
    uint32_t written = 0;
    uint32_t old_end = 0;
    for (uint32_t at = 0, budget = old.size; at + SHORTEST_PIECE <= now->count;) {
        // Most changes leave what follows them where it was.
        const uint32_t expected = old_end + (at - written);
        const uint32_t most = ATH_MIN(now->count - at, budget);
        uint32_t start = expected;
        uint32_t length = common_length(&old, start, bytes + at, most);
        if (!length) {
            start = *start_for(&old, bytes + at) - 1;
            length = common_length(&old, start, bytes + at, most);
        }
        if (length) {
            ath_write_string(writer, now->items + written, at - written);
            ath_write_number(writer, length);
            ath_write_signed(writer, (int64_t)start - expected);
            written = at + length;
            old_end = start + length;
            budget -= length;
        }
        at += length ? length : 1;
    }
    ath_write_string(writer, now->items + written, now->count - written);
    ath_write_number(writer, 0);
    ATH_FREE_ARRAY(&writer->memory, &old.starts);
}

static void append(ath_reader *reader, ath_memory *memory, ath_bytes *to, const void *bytes, uint32_t size) {
    if (size && ath_insist(reader, size <= ATH_MAX_SAVE_SIZE - to->count) &&
        ATH_RESERVE(memory, to, (size_t)to->count + size)) {
        memcpy(to->items + to->count, bytes, size);
        to->count += size;
    }
}

void ath_read_delta(ath_reader *reader, ath_memory *memory, ath_bytes *bytes) {
    ath_bytes now = {0};
    uint64_t old_end = 0;
    for (uint32_t budget = bytes->count, length = 1; length && ath_can_read(reader); budget -= length) {
        const uint32_t fresh = ath_read_count(reader);
        append(reader, memory, &now, ath_read_bytes(reader, fresh), fresh);
        length = (uint32_t)ath_read_number(reader, budget);
        const uint64_t start = old_end + fresh + (length ? (uint64_t)ath_read_signed(reader) : 0);
        if (length && ath_insist(reader, start <= bytes->count - length)) {
            append(reader, memory, &now, bytes->items + start, length);
        }
        old_end = start + length;
    }
    ATH_FREE_ARRAY(memory, bytes);
    *bytes = now;
}
