// Checked definitions as worlds read them. Each load builds a whole new catalog; none changes afterwards.
#ifndef ATH_ECS_CATALOG_H
#define ATH_ECS_CATALOG_H

#include "athanor/content.h"
#include "base/names.h"
#include "ecs/heap.h"
#include "ecs/registry.h"

typedef struct ath_def {
    void *data;       // a struct of `shape`; for a component or an effect, its defaults
    const void *code; // what was registered: an ath_component_def, an ath_system_def
    const ath_shape *shape;
    const char *name;
    uint64_t name_hash;
    ath_origin origin;
    bool replaces_stock;
    const struct ath_node *key, *node; // where it was written
} ath_def;

typedef struct ath_def_table {
    ATH_ARRAY(ath_def) defs; // by id; the first stands for none
    ath_names names;
} ath_def_table;

// A member that is sound if its bits, read as a signed number of `size` bytes, are from `low` to `low + span`.
typedef struct ath_bound {
    uint32_t offset, size;
    uint64_t flip; // the bits to invert in a negative one, which puts floats in order
    uint64_t low, span;
} ath_bound;

// Tests a value of up to four words of 32 bits, two at a time. A word fails if those of its bits that are `kept` have
// the top one set, either as they are or with `bias` added.
typedef struct ath_sieve {
    uint64_t kept[2], bias[2];
    bool fits; // the component's size and bounds can be tested in this way
} ath_sieve;

// What the write path needs to know about a component, worked out from its table.
typedef struct ath_component {
    const ath_component_def *def;
    const ath_hook *hooks;
    const uint16_t *handles; // the offsets of its strings and lists
    const ath_bound *bounds;
    ath_sieve sieve;
    uint32_t hook_count, handle_count, bound_count;
    bool is_plain; // no hooks, strings, lists or references: hosts may write it in place
} ath_component;

typedef struct ath_phase {
    const ath_system_def *system;
    int32_t every;
} ath_phase;

typedef struct ath_catalog {
    ath_heap heap;
    ath_arena arena;
    ath_def_table kinds[ATH_KIND_COUNT];
    ath_component *components; // by id
    ath_settings settings;
    const char **constant_names;
    uint32_t constant_count;
    ATH_ARRAY(ath_phase) tick;     // in order, without those switched off
    ATH_ARRAY(ath_phase) frame;    //
    void *linked[ATH_STATE_COUNT]; // each module's own tables, in the arena
} ath_catalog;

static inline uint32_t ath_def_count(const ath_catalog *catalog, ath_kind kind) {
    return catalog->kinds[kind].defs.count - 1;
}

static inline bool ath_is_defined(const ath_catalog *catalog, ath_kind kind, ath_id id) {
    return id - 1 < ath_def_count(catalog, kind);
}

static inline ath_def *ath_def_of(const ath_catalog *catalog, ath_kind kind, ath_id id) {
    return &catalog->kinds[kind].defs.items[id];
}

static inline const void *ath_data_of(const ath_catalog *catalog, ath_kind kind, ath_id id) {
    return ath_def_of(catalog, kind, id)->data;
}

static inline ath_id ath_id_of(const ath_catalog *catalog, ath_kind kind, const char *name) {
    return ath_names_find(&catalog->kinds[kind].names, name);
}

static inline const void *ath_catalog_items(const ath_catalog *catalog, ath_list list) {
    return ath_heap_items(&catalog->heap, list);
}

static inline uint32_t ath_catalog_count(const ath_catalog *catalog, ath_list list) {
    return ath_heap_count(&catalog->heap, list);
}

// Whether a list of ids has this one.
static inline bool ath_has_id(const ath_heap *heap, ath_list list, ath_id id) {
    const ath_id *const ids = ath_heap_items(heap, list);
    for (uint32_t i = 0; i < ath_heap_count(heap, list); i++) {
        if (ids[i] == id) {
            return true;
        }
    }
    return false;
}

// The value that a prefab gives a component, or NULL.
const void *ath_prefab_value(const ath_catalog *catalog, ath_id prefab, ath_id component);

bool ath_start_catalog(ath_memory *memory, ath_catalog *catalog);
void ath_free_catalog(ath_memory *memory, ath_catalog *catalog);
// The name is not copied, and must be new among its kind. Returns 0 when memory runs out.
ath_id ath_add_def(ath_memory *memory, ath_catalog *catalog, ath_kind kind, const char *name, ath_origin origin);
// On every how many ticks the phase that calls `run` runs; 0 if it is switched off.
int32_t ath_phase_every(const ath_catalog *catalog, void (*run)(ath_world *, ath_time, void *));

#endif
