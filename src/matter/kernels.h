// The loops that run over every cell of a chunk, built for each instruction set. Each touches only its own chunk.
#ifndef ATH_MATTER_KERNELS_H
#define ATH_MATTER_KERNELS_H

#include "matter/chunk.h"

typedef struct ath_flow_job {
    ath_fluid_chunk *chunk; // with its halos filled in
    uint32_t changed;       // sides
    uint32_t emptied;       // layers
} ath_flow_job;

typedef struct ath_reaction_job {
    ath_fluid_chunk *chunk;                  // with planes for what is made
    int16_t *excess[ATH_MAX_REACTION_TERMS]; // zeroed planes, for what is made and does not fit
    int32_t used[ATH_MAX_REACTION_TERMS], made[ATH_MAX_REACTION_TERMS];
    uint32_t changed; // sides
    ath_cell first;
    bool has_excess;
} ath_reaction_job;

typedef struct ath_kernels {
    void (*flow)(ath_flow_job *job, const ath_layer *layers, int16_t ceiling);
    void (*react)(ath_reaction_job *job, const ath_recipe *recipe, int16_t ceiling);
    void (*find_wet)(const int16_t *depths, ath_cell_bits wet);
} ath_kernels;

// The widest that the processor has, up to `most`.
const ath_kernels *ath_choose_kernels(ath_simd most);

#endif
