#include "support/damage.h"

#include "base/hasher.h"

#include <stdlib.h>
#include <string.h>

enum { CHECKSUM_SIZE = 8, LONGEST_NUMBER = 10 };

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

bool try_damaged_save(ath_content *const *editions, saved save) {
    uint8_t choices[256];
    budget limit = {.most = MEMORY_BUDGET};
    host game;
    start_host(&game, editions, random_tape(save.size, choices, sizeof choices), limit_to(&limit));
    game.is_trusted = false;
    const uint64_t before = ath_hash(game.world);
    const ath_result result = ath_restore(game.world, save.bytes, save.size);
    if (result == ATH_OK) {
        play_on(&game);
    } else {
        REQUIRE(result == ATH_ERROR_SAVE || result == ATH_ERROR_MEMORY, game.world);
        REQUIRE(ath_hash(game.world) == before, game.world);
    }
    stop_host(&game);
    REQUIRE(limit.bytes == 0, NULL);
    return result == ATH_OK;
}
