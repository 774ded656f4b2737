// Short ways to pour, read and check fluids. Volumes are in thousandths.
#ifndef TESTS_SUPPORT_MATTER_H
#define TESTS_SUPPORT_MATTER_H

#include "support/support.h"

void run_ticks(ath_world *world, uint32_t ticks);
void pour(ath_world *world, const char *fluid, ath_amount volume, int32_t x, int32_t y);
ath_amount depth_of(const ath_world *world, const char *fluid, int32_t x, int32_t y);
ath_ledger ledger_of(const ath_world *world, const char *fluid);
void set_cell(ath_world *world, int32_t x, int32_t y, bool solid, ath_amount floor);
// That each fluid's ledger matches its cells and containers, that clouds are where the gas is thick, and that no
// cell holds more than it has room for.
void assert_fluids_sound(ath_world *world);

// The same world, worked out in the `nth` of several ways: instruction sets, threads, a host's job system, no sleep.
enum { ENGINE_VARIANTS = 7 };
ath_world_def engine_variant(uint32_t nth, int32_t width, int32_t height);

#endif
