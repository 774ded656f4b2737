// Life cycles as content holds them.
#ifndef ATH_MUTATION_STAGES_H
#define ATH_MUTATION_STAGES_H

#include "athanor/mutation.h"
#include "content/content.h"

#define ATH_NO_STAGE UINT32_MAX

typedef struct ath_stage {
    ath_id name, next;
    float chance;
    ath_list added;     // of ath_part
    ath_list removed;   // of component ids
    ath_list forbidden; // of stage names

    // Derived.
    uint32_t next_stage; // its place in the list, or ATH_NO_STAGE if this one is never left by chance
    ath_id bulkiest;     // of the added components: the one worth fetching from memory ahead of time
    double waiting_scale;
} ath_stage;

typedef struct ath_life_cycle {
    ath_list stages;
} ath_life_cycle;

static inline ath_list ath_stage_list(const ath_catalog *catalog, ath_id life_cycle) {
    return ((const ath_life_cycle *)ath_data_of(catalog, ATH_KIND_LIFE_CYCLE, life_cycle))->stages;
}

static inline const ath_stage *ath_stages_of(const ath_catalog *catalog, ath_id life_cycle) {
    return ath_catalog_items(catalog, ath_stage_list(catalog, life_cycle));
}

// The place of the stage with this name in a list, or ATH_NO_STAGE.
uint32_t ath_find_stage(const ath_catalog *catalog, ath_list stages, ath_id name);

// The components and the kinds of definition.
void ath_declare_stages(ath_content *content);

#endif
