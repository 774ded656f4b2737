#include "ecs/catalog.h"

bool ath_start_catalog(ath_memory *memory, ath_catalog *catalog) {
    *catalog = (ath_catalog){0};
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        if (!ATH_PUSH(memory, &catalog->kinds[kind].defs, (ath_def){.name = ""})) {
            return false;
        }
    }
    return ath_heap_start(memory, &catalog->heap, 0);
}

void ath_free_catalog(ath_memory *memory, ath_catalog *catalog) {
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        ATH_FREE_ARRAY(memory, &catalog->kinds[kind].defs);
        ath_names_free(memory, &catalog->kinds[kind].names);
    }
    ATH_FREE_ARRAY(memory, &catalog->tick);
    ATH_FREE_ARRAY(memory, &catalog->frame);
    ATH_FREE_ARRAY(memory, &catalog->heap.words);
    ath_arena_free(memory, &catalog->arena);
}

ath_id ath_add_def(ath_memory *memory, ath_catalog *catalog, ath_kind kind, const char *name, ath_origin origin) {
    ath_def_table *const table = &catalog->kinds[kind];
    const ath_id id = table->defs.count;
    const ath_def def = {.name = name, .name_hash = ath_name_hash(name), .origin = origin};
    return ATH_PUSH(memory, &table->defs, def) && ath_names_add(memory, &table->names, name, id) ? id : 0;
}

int32_t ath_phase_every(const ath_catalog *catalog, void (*run)(ath_world *, ath_time, void *)) {
    for (uint32_t i = 0; i < catalog->tick.count; i++) {
        if (catalog->tick.items[i].system->run == run) {
            return catalog->tick.items[i].every;
        }
    }
    return 0;
}

const void *ath_prefab_value(const ath_catalog *catalog, ath_id prefab, ath_id component) {
    const ath_list list = ((const ath_prefab *)ath_data_of(catalog, ATH_KIND_PREFAB, prefab))->components;
    const ath_part *const parts = ath_catalog_items(catalog, list);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, list); i++) {
        if (parts[i].kind == component) {
            return ath_catalog_items(catalog, parts[i].value);
        }
    }
    return NULL;
}
