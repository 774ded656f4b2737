// Names that match without regard to letter case, spaces, '-' and '_', and a table that finds them.
#ifndef ATH_BASE_NAMES_H
#define ATH_BASE_NAMES_H

#include "base/memory.h"

typedef struct ath_name_slot {
    const char *name; // not copied
    uint32_t hash, value;
} ath_name_slot;

// A zeroed table is empty.
typedef struct ath_names {
    ath_name_slot *slots;
    uint32_t count, capacity;
    bool is_exact; // names match byte for byte, as paths do
} ath_names;

// 0 when the name is absent.
uint32_t ath_names_find(const ath_names *names, const char *name);
// The name must be absent, and `value` not 0.
bool ath_names_add(ath_memory *memory, ath_names *names, const char *name, uint32_t value);
void ath_names_free(ath_memory *memory, ath_names *names);

// Keeps the closest of the names that it is shown. Start with `{.typed = name}`.
typedef struct ath_guess {
    const char *typed, *best;
    uint32_t distance;
} ath_guess;

void ath_consider(ath_guess *guess, const char *known);

#endif
