// Life cycles: stages that add and remove components.
#ifndef ATHANOR_MUTATION_H
#define ATHANOR_MUTATION_H

#include "athanor/space.h"

ATH_BEGIN_DECLS

enum ath_mutation_components {
    ATH_MUTABLE = ATH_SPACE_COMPONENTS_END, // ath_mutable
    ATH_MUTATE_TO,                          // ath_mutate_to
    ATH_MUTATION_WAIT,                      // private: its stage has conditions
    ATH_MUTATION_RECHECK,                   // private: what they depend on has changed
    ATH_MUTATION_COMPONENTS_END,
};

// Setting it with another stage or life cycle applies that stage at once, with no event, and restarts the wait.
typedef struct ath_mutable {
    ath_id current;   // ATH_KIND_STAGE
    ath_id mutations; // ATH_KIND_LIFE_CYCLE
    uint32_t due;     // private from here on
    uint32_t cache;
} ath_mutable;

// Asks for a stage in the next mutation phase.
typedef struct ath_mutate_to {
    ath_id name;   // ATH_KIND_STAGE
    uint32_t held; // private
} ath_mutate_to;

typedef enum ath_mutation_refusal {
    ATH_MUTATION_NO_SUCH_STAGE,
    ATH_MUTATION_FORBIDDEN,
    ATH_MUTATION_BURNT_OUT, // it has entered another stage in this tick, at the end of its fuel
} ath_mutation_refusal;

ATH_END_DECLS

#endif
