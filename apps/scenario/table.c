#include "scenario/table.h"

#include <stdlib.h>

typedef struct scn_table_slot {
    uint64_t key;
    uint32_t value;
} slot;

uint64_t scn_hash_bytes(uint64_t hash, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ hash >> 29U ^ (uint8_t)bytes[i]) * UINT64_C(0xBF58476D1CE4E5B9) + 1;
    }
    return hash;
}

// The key's slot, or the empty one where it would go.
static slot *slot_for(const scn_table *table, uint64_t key) {
    for (size_t at = (size_t)((key ^ key >> 32U) * UINT64_C(0x9E3779B97F4A7C15) >> 32U);; at++) {
        slot *const found = &table->slots[at & (table->capacity - 1)];
        if (!found->value || found->key == key) {
            return found;
        }
    }
}

static bool grow(scn_table *table) {
    scn_table grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 16};
    grown.slots = calloc(grown.capacity, sizeof(slot));
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value) {
            *slot_for(&grown, table->slots[i].key) = table->slots[i];
        }
    }
    free(table->slots);
    *table = grown;
    return true;
}

uint32_t scn_table_get(const scn_table *table, uint64_t key) {
    return table->count ? slot_for(table, key)->value : 0;
}

bool scn_table_put(scn_table *table, uint64_t key, uint32_t value) {
    if (table->count * 2 >= table->capacity && !grow(table)) {
        return false;
    }
    slot *const found = slot_for(table, key);
    table->count += !found->value;
    *found = (slot){key, value};
    return true;
}

void scn_table_free(scn_table *table) {
    free(table->slots);
    *table = (scn_table){0};
}
