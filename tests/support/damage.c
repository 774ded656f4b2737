#include "support/damage.h"

#include "base/hasher.h"
#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { CHECKSUM_SIZE = 8, LONGEST_NUMBER = 10 };
// A record has its length before it and its checksum after it, a word each.
enum { FIRST_RECORD = 12, WORD = 4, FRAME = 2 * WORD };

void mend_checksum(saved save) {
    if (save.size < CHECKSUM_SIZE) {
        return;
    }
    const uint64_t sum = ath_hash_of(save.bytes, save.size - CHECKSUM_SIZE);
    for (uint32_t i = 0; i < CHECKSUM_SIZE; i++) {
        save.bytes[save.size - CHECKSUM_SIZE + i] = (char)(uint8_t)(sum >> (8 * i));
    }
}

static bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// Most of a save is names, and changing one only has it refused.
static size_t pick_place(tape *input, const saved *save) {
    const size_t high = pick_below(input, 256);
    const size_t at = (high << 8U | pick_below(input, 256)) % (save->size - 1);
    return is_letter(save->bytes[at + 1]) && input->at < input->end ? pick_place(input, save) : at;
}

void change_a_number(saved *save, size_t most, uint64_t seed) {
    if (save->size < 2 || save->size + LONGEST_NUMBER > most) {
        return;
    }
    uint8_t choices[16];
    tape input = random_tape(seed, choices, sizeof choices);
    const uint32_t bits = pick_below(&input, 64);
    const uint64_t nudge = pick_below(&input, 5) - UINT64_C(2);
    const uint32_t manner = pick_below(&input, 4);
    const size_t at = pick_place(&input, save);
    uint8_t *const bytes = (uint8_t *)save->bytes;
    uint64_t number = 0;
    size_t end = at;
    for (bool goes_on = true; goes_on && end < save->size && end - at < LONGEST_NUMBER; end++) {
        number |= (uint64_t)(bytes[end] & 0x7FU) << (7 * (end - at));
        goes_on = bytes[end] >= 0x80;
    }
    const uint64_t others[] = {0, bits, number + nudge, (UINT64_C(1) << bits) + nudge};
    uint8_t fresh[LONGEST_NUMBER];
    size_t size = 0;
    for (number = others[manner]; number >= 0x80; number >>= 7U) {
        fresh[size++] = (uint8_t)(number | 0x80U);
    }
    fresh[size++] = (uint8_t)number;
    memmove(bytes + at + size, bytes + end, save->size - end);
    memcpy(bytes + at, fresh, size);
    save->size += size - (end - at);
}

static void play_on(host *game) {
    ath_advance(game->world, ATH_SECOND / 2);
    play_out(game);
    ath_advance(game->world, 2 * ATH_SECOND);
    saved again;
    const ath_result result = try_to_save(game->world, &again);
    REQUIRE(result == ATH_OK || result == ATH_ERROR_MEMORY, game->world);
    free(again.bytes);
    for (ath_query query = {0}; ath_next(game->world, &query);) {
        ath_destroy(game->world, query.entity);
    }
}

typedef ath_result opening_fn(ath_world *world, saved file);

static bool try_damaged(ath_content *const *editions, saved file, opening_fn *open) {
    uint8_t choices[256];
    budget limit = {.most = MEMORY_BUDGET};
    host game;
    start_host(&game, editions, random_tape(file.size, choices, sizeof choices), limit_to(&limit));
    game.is_trusted = false;
    const uint64_t before = ath_hash(game.world);
    const ath_result result = open(game.world, file);
    REQUIRE(result == ATH_OK || result == ATH_ERROR_SAVE || result == ATH_ERROR_MEMORY, game.world);
    if (ath_hash(game.world) != before) {
        play_on(&game);
    }
    stop_host(&game);
    REQUIRE(limit.bytes == 0, NULL);
    return result == ATH_OK;
}

static ath_result restore_or_leave(ath_world *world, saved save) {
    const uint64_t before = ath_hash(world);
    const ath_result result = ath_restore(world, save.bytes, save.size);
    REQUIRE(result == ATH_OK || ath_hash(world) == before, world);
    return result;
}

bool try_damaged_save(ath_content *const *editions, saved save) {
    return try_damaged(editions, save, restore_or_leave);
}

saved record_play(host *game, uint32_t seed) {
    // Play ends at the first check that fails, so most recordings have few.
    static const uint32_t intervals[] = {1, 5, 100, 100, 100};
    saved recording = {0};
    const ath_recording_def def = {append_to, &recording, intervals[seed % 5], seed % 2};
    REQUIRE(ath_start_recording(game->world, &def) == ATH_OK, game->world);
    play_out(game);
    ath_stop_recording(game->world);
    return recording;
}

void play_out_and_replay(host *game, uint32_t seed) {
    ath_world *const other = ath_create_world((ath_content *)ath_world_content(game->world), NULL);
    const saved recording = record_play(game, seed);
    ath_replay_report report;
    REQUIRE(ath_replay(other, recording.bytes, recording.size, &report) == ATH_OK, other);
    require(game->is_meddling || has_failed(game->world) || !report.difference.kind, report.difference.sentence, other);
    ath_destroy_world(other);
    free(recording.bytes);
}

// Of the record at `at`, with its frame; 0 if it is not whole.
static size_t record_size(saved recording, size_t at) {
    const size_t length = at + FRAME <= recording.size ? ath_load_word(recording.bytes + at) : 0;
    return at + FRAME <= recording.size && length <= recording.size - at - FRAME ? length + FRAME : 0;
}

void mend_records(saved recording) {
    uint64_t checksum = 0;
    for (size_t at = FIRST_RECORD, size = 0; (size = record_size(recording, at)); at += size) {
        checksum = ath_hash_on(checksum, recording.bytes + at, size - WORD);
        memcpy(recording.bytes + at + size - WORD, &checksum, WORD);
    }
}

void change_a_record(saved *recording, size_t most, uint64_t seed, change_fn *change) {
    size_t chosen = 0;
    for (size_t at = FIRST_RECORD, size = 0, count = 1; (size = record_size(*recording, at)); at += size, count++) {
        chosen = ath_mix(seed + at) % count ? chosen : at;
    }
    const size_t size = chosen ? record_size(*recording, chosen) : 0;
    if (size <= FRAME || recording->size >= most) {
        return;
    }
    const size_t room = size - FRAME + (most - recording->size);
    char *const contents = recording->bytes + chosen + WORD;
    saved changed = {memcpy(malloc(room), contents, size - FRAME), size - FRAME};
    change(&changed, room, seed);
    memmove(contents + changed.size, contents + size - FRAME, recording->size - (chosen + size - WORD));
    memcpy(contents, changed.bytes, changed.size);
    memcpy(contents - WORD, &(uint32_t){(uint32_t)changed.size}, WORD);
    recording->size += changed.size + FRAME - size;
    free(changed.bytes);
}

static ath_result replay(ath_world *world, saved recording) {
    return ath_replay(world, recording.bytes, recording.size, &(ath_replay_report){0});
}

bool try_damaged_recording(ath_content *const *editions, saved recording) {
    return try_damaged(editions, recording, replay);
}
