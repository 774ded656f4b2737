#include "base/names.h"

#include "base/hasher.h"

enum { LONGEST_COMPARED = 48 };

// Capitals of Latin-1, Latin Extended-A, Greek and Cyrillic. A table of our own keeps the locale out of it.
static uint32_t lower_case(uint32_t letter) {
    const bool odd = letter & 1U;
    if ((letter >= 0xC0 && letter <= 0xDE && letter != 0xD7) || (letter >= 0x391 && letter <= 0x3AB) ||
        (letter >= 0x410 && letter <= 0x42F)) {
        return letter + 0x20;
    }
    if (letter >= 0x400 && letter <= 0x40F) {
        return letter + 0x50;
    }
    if ((letter >= 0x100 && letter <= 0x137) || (letter >= 0x14A && letter <= 0x177)) {
        return letter | 1U;
    }
    if (odd && ((letter >= 0x139 && letter <= 0x147) || (letter >= 0x179 && letter <= 0x17D))) {
        return letter + 1;
    }
    return letter;
}

// The next letter that counts, or 0 at the end. Longer UTF-8 sequences have no case here and go byte by byte.
static inline uint32_t next_letter(const char **cursor) {
    const unsigned char *text = (const unsigned char *)*cursor;
    while (*text == ' ' || *text == '-' || *text == '_') {
        text++;
    }
    uint32_t letter = *text;
    text += letter != 0;
    if (letter >= 'A' && letter <= 'Z') {
        letter += 'a' - 'A';
    } else if ((letter & 0xE0U) == 0xC0 && (*text & 0xC0U) == 0x80) {
        letter = lower_case((letter & 0x1FU) << 6U | (*text++ & 0x3FU)) + 0x100;
    }
    *cursor = (const char *)text;
    return letter;
}

bool ath_is_same_name(const char *a, const char *b) {
    if (!a || !b) {
        return false;
    }
    for (;;) {
        const uint32_t letter = next_letter(&a);
        if (letter != next_letter(&b)) {
            return false;
        }
        if (!letter) {
            return true;
        }
    }
}

// FNV-1a over the letters.
uint64_t ath_name_hash(const char *name) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (uint32_t letter = next_letter(&name); letter; letter = next_letter(&name)) {
        hash = (hash ^ letter) * UINT64_C(0x100000001B3);
    }
    return hash ^ hash >> 32U;
}

static uint32_t spell_out(const char *name, uint32_t letters[LONGEST_COMPARED]) {
    uint32_t count = 0;
    for (uint32_t letter = next_letter(&name); letter && count < LONGEST_COMPARED; letter = next_letter(&name)) {
        letters[count++] = letter;
    }
    return count;
}

// Edit distance in which swapping two neighbours is one slip.
static uint32_t count_edits(const uint32_t *a, uint32_t a_count, const uint32_t *b, uint32_t b_count) {
    uint32_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (uint32_t i = 0; i <= a_count; i++) {
        for (uint32_t j = 0; j <= b_count; j++) {
            if (!i || !j) {
                edits[i][j] = i + j;
                continue;
            }
            uint32_t fewest = ATH_MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            fewest = ATH_MIN(fewest, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                fewest = ATH_MIN(fewest, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = fewest;
        }
    }
    return edits[a_count][b_count];
}

uint32_t ath_name_distance(const char *typed, const char *known) {
    if (!typed || !known) {
        return UINT32_MAX;
    }
    uint32_t a[LONGEST_COMPARED];
    uint32_t b[LONGEST_COMPARED];
    const uint32_t a_count = spell_out(typed, a);
    const uint32_t b_count = spell_out(known, b);
    const uint32_t shorter = ATH_MIN(a_count, b_count);
    const uint32_t longer = ATH_MAX(a_count, b_count);
    const uint32_t allowed = ATH_MAX(longer / 3, 1U);
    // "chance" for "chanceToMutate" is a likely slip, however many letters it lacks.
    if (shorter >= 4 && memcmp(a, b, shorter * sizeof *a) == 0) {
        return longer - shorter;
    }
    if (longer - shorter > allowed) {
        return UINT32_MAX;
    }
    const uint32_t edits = count_edits(a, a_count, b, b_count);
    return edits <= allowed && edits < longer ? edits : UINT32_MAX;
}

void ath_consider(ath_guess *guess, const char *known) {
    const uint32_t distance = ath_name_distance(guess->typed, known);
    if (distance != UINT32_MAX && (!guess->best || distance < guess->distance)) {
        guess->best = known;
        guess->distance = distance;
    }
}

static uint32_t hash_in(const ath_names *names, const char *name) {
    return (uint32_t)(names->is_exact ? ath_hash_of(name, strlen(name)) : ath_name_hash(name));
}

static bool is_same_in(const ath_names *names, const char *a, const char *b) {
    return strcmp(a, b) == 0 || (!names->is_exact && ath_is_same_name(a, b));
}

uint32_t ath_names_find(const ath_names *names, const char *name) {
    if (!names->count) {
        return 0;
    }
    const uint32_t hash = hash_in(names, name);
    for (uint32_t at = hash;; at++) {
        const ath_name_slot *const slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->name || (slot->hash == hash && is_same_in(names, slot->name, name))) {
            return slot->value;
        }
    }
}

static void place(ath_names *names, ath_name_slot slot) {
    uint32_t at = slot.hash;
    while (names->slots[at & (names->capacity - 1)].name) {
        at++;
    }
    names->slots[at & (names->capacity - 1)] = slot;
    names->count++;
}

static bool grow(ath_memory *memory, ath_names *names) {
    ath_names grown = {.capacity = names->capacity ? names->capacity * 2 : 16, .is_exact = names->is_exact};
    grown.slots = ath_allocate(memory, grown.capacity * sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].name) {
            place(&grown, names->slots[i]);
        }
    }
    ath_names_free(memory, names);
    *names = grown;
    return true;
}

bool ath_names_add(ath_memory *memory, ath_names *names, const char *name, uint32_t value) {
    if (names->count * 2 >= names->capacity && !grow(memory, names)) {
        return false;
    }
    place(names, (ath_name_slot){.name = name, .hash = hash_in(names, name), .value = value});
    return true;
}

void ath_names_free(ath_memory *memory, ath_names *names) {
    ath_free(memory, names->slots, names->capacity * sizeof *names->slots);
    *names = (ath_names){0};
}
