// The rule of flow in straightforward C. Depths and heights are thousandths.
#ifndef BENCH_FLOOD_H
#define BENCH_FLOOD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FLOOD_FLUIDS = 4, FLOOD_CEILING = 10000 };

typedef struct flood_fluid {
    int32_t rate; // out of 65536
    int32_t residue;
} flood_fluid;

typedef struct flood_cell {
    uint16_t depth[FLOOD_FLUIDS]; // densest first
    uint16_t floor;
    bool solid;
} flood_cell;

// Writes the square map `from` as it is one tick later.
void flood_tick(const flood_fluid *fluids, int32_t side, const flood_cell *from, flood_cell *to);

#ifdef __cplusplus
}
#endif

#endif
