// The loops that run over every cell of a chunk, built for each instruction set. Each touches only its own chunk.
#ifndef ATH_MATTER_KERNELS_H
#define ATH_MATTER_KERNELS_H

#include "matter/chunk.h"

typedef struct ath_flow_job {
    ath_fluid_chunk *chunk;      // with its halos filled in
    const ath_fluid_chunk *next; // only to be fetched meanwhile; may be NULL
    uint32_t arriving;           // layers that lay just outside it, and not in it
    uint32_t changed;            // sides
    uint32_t emptied;            // layers
    int32_t evaporated[ATH_MAX_FLUIDS];
} ath_flow_job;

typedef struct ath_reaction_job {
    ath_fluid_chunk *chunk;            // with planes for what is made
    const ath_fluid_chunk *next;       // as for flow
    int16_t *excess[ATH_MAX_PRODUCTS]; // zeroed planes, for what is made and does not fit; none for a gas
    int32_t used[ATH_MAX_REACTION_TERMS], made[ATH_MAX_PRODUCTS], over_cap[ATH_MAX_PRODUCTS];
    uint32_t changed; // sides
    ath_cell first;
    uint64_t event; // its `reacted`, once the job is done
    bool has_excess;
} ath_reaction_job;

typedef struct ath_kernels {
    void (*flow)(ath_flow_job *job, const ath_layer *layers, int16_t ceiling);
    void (*react)(ath_reaction_job *job, const ath_recipe *recipe, int16_t ceiling);
    // Adds the cells that are at least so deep.
    void (*mark_deep)(const int16_t *depths, int16_t depth, ath_cell_bits cells);
} ath_kernels;

// The widest that the processor has, up to `most`.
const ath_kernels *ath_choose_kernels(ath_simd most);

#endif
