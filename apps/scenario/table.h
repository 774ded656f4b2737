// A hash table from 64-bit keys to numbers. Start it as {0}.
#ifndef SCENARIO_TABLE_H
#define SCENARIO_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct scn_table {
    struct scn_table_slot *slots;
    size_t count, capacity;
} scn_table;

// 0 for a key that is absent.
uint32_t scn_table_get(const scn_table *table, uint64_t key);
// `value` must not be 0. False when memory runs out.
bool scn_table_put(scn_table *table, uint64_t key, uint32_t value);
void scn_table_free(scn_table *table);

// Tells apart texts that differ in any byte. Start from 0, and pass each result on to the next call.
uint64_t scn_hash_bytes(uint64_t hash, const char *bytes, size_t length);

#endif
