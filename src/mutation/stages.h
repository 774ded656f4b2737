// Life cycles as content holds them.
#ifndef ATH_MUTATION_STAGES_H
#define ATH_MUTATION_STAGES_H

#include "athanor/mutation.h"
#include "content/content.h"

#define ATH_NO_STAGE UINT32_MAX

// In place of the next stage, when conditions or weights decide it.
#define ATH_UNDECIDED_STAGE (UINT32_MAX - 1)

typedef struct ath_branch {
    ath_id name;
    float weight;
    uint32_t stage; // derived: its place in the list
} ath_branch;

typedef struct ath_rate {
    ath_list conditions; // of ath_part
    float chance;
} ath_rate;

typedef struct ath_stage {
    ath_id name, next;
    float chance;
    ath_time delay;
    ath_list branches;   // of ath_branch
    ath_list conditions; // of ath_part
    ath_list rates;      // of ath_rate
    bool is_for_game;
    ath_list added;     // of ath_part
    ath_list removed;   // of component ids
    ath_list forbidden; // of stage names

    // Derived.
    uint32_t following;  // the place of `next` in the list, or ATH_NO_STAGE
    uint32_t next_stage; // the same, or ATH_UNDECIDED_STAGE
    ath_id bulkiest;     // of the added components: the one worth fetching from memory ahead of time
    bool is_reached;
    double waiting_scale; // infinite if the wait is not drawn on entering it
    double least_wait;    // in phases
} ath_stage;

static inline bool ath_is_conditional(const ath_stage *stage) {
    return stage->conditions || stage->rates;
}

typedef struct ath_mutation_wait {
    uint32_t from; // the first phase in which it can move on
    float chance;  // that `mutable.due` was drawn with
} ath_mutation_wait;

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

// reach.c
// Notes that something in content can put an entity in a stage of this name.
void ath_note_stage_asked(ath_loader *loader, ath_id name);
void ath_warn_of_unreachable_stages(ath_loader *loader);

// odds.c
// Puts a hook on each component that a stage's conditions watch.
void ath_watch_conditions(ath_loader *loader, const ath_stage *stage);
// The chance that the entity moves on in this phase.
float ath_present_chance(ath_world *world, ath_entity entity, const ath_stage *stage);
// The most that it can be until a watched component changes.
float ath_highest_chance(ath_world *world, ath_entity entity, const ath_stage *stage);
// The place of the stage that follows.
uint32_t ath_choose_branch(const ath_catalog *catalog, const ath_stage *stage, uint64_t roll);

#endif
