#include "support/matter.h"

#include <stdlib.h>

void run_ticks(ath_world *world, uint32_t ticks) {
    assert_ok(ath_advance_ticks(world, ticks));
}

void pour(ath_world *world, const char *fluid, ath_amount volume, int32_t x, int32_t y) {
    assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, fluid), volume, x, y));
}

ath_amount depth_of(const ath_world *world, const char *fluid, int32_t x, int32_t y) {
    return ath_fluid_depth(world, id_of(world, ATH_KIND_MATERIAL, fluid), x, y);
}

ath_ledger ledger_of(const ath_world *world, const char *fluid) {
    return ath_get_ledger(world, id_of(world, ATH_KIND_MATERIAL, fluid));
}

void set_cell(ath_world *world, int32_t x, int32_t y, bool solid, ath_amount floor) {
    assert_ok(ath_set_terrain(world, x, y, &(ath_terrain){floor, solid}));
}

// `heights` is NULL for a gas.
static void add_row(ath_world *world, int32_t y, ath_id fluid, ath_amount *heights, ath_amount *volume) {
    const ath_material *const material = ath_definition(ath_world_content(world), ATH_KIND_MATERIAL, fluid);
    uint16_t depths[ATH_MAX_GRID_SIDE];
    const int32_t width = ath_grid_size(world).x;
    assert_ok(ath_read_fluid(world, fluid, 0, y, width, 1, depths));
    for (int32_t x = 0; x < width; x++) {
        if (heights) {
            heights[x] += depths[x];
        } else {
            assert_in_range(depths[x], 0,
                            ath_get_passage(world, x, y) & ~(uint32_t)ATH_PASSAGE_OPAQUE ? 0 : material->gas.cap);
        }
        *volume += depths[x];
    }
}

static ath_amount held_in_containers(ath_world *world, ath_id fluid) {
    ath_amount held = 0;
    for (ath_query query = {.with = {ATH_CONTAINER}}; ath_next(world, &query);) {
        held += ath_contained(world, query.entity, fluid);
    }
    return held;
}

static bool has_thick_gas(const ath_world *world, int32_t x, int32_t y) {
    const ath_content *const content = ath_world_content(world);
    bool is_thick = false;
    for (ath_id id = ath_thickest_gas(world, x, y) ? ath_count_of(content, ATH_KIND_MATERIAL) : 0; id; id--) {
        const ath_gas gas = ((const ath_material *)ath_definition(content, ATH_KIND_MATERIAL, id))->gas;
        is_thick |= gas.hides && ath_fluid_depth(world, id, x, y) >= gas.thick_at;
    }
    return is_thick;
}

static void assert_clouds_follow_gases(ath_world *world) {
    uint16_t states[ATH_MAX_GRID_SIDE];
    const ath_cell size = ath_grid_size(world);
    for (int32_t y = 0; y < size.y; y++) {
        assert_ok(ath_read_cells(world, 0, y, size.x, 1, states));
        for (int32_t x = 0; x < size.x; x++) {
            assert_int_equal((states[x] & ATH_CELL_CLOUDED) != 0, has_thick_gas(world, x, y));
        }
    }
}

void assert_fluids_sound(ath_world *world) {
    assert_clouds_follow_gases(world);
    const ath_content *const content = ath_world_content(world);
    const ath_cell size = ath_grid_size(world);
    ath_amount *const heights = calloc((size_t)size.x * (size_t)size.y, sizeof *heights);
    for (ath_id fluid = 1; fluid <= ath_count_of(content, ATH_KIND_MATERIAL); fluid++) {
        const ath_material *const material = ath_definition(content, ATH_KIND_MATERIAL, fluid);
        ath_amount volume = 0;
        for (int32_t y = 0; material->flows.rate > 0 && y < size.y; y++) {
            add_row(world, y, fluid, material->gas.rate > 0 ? NULL : heights + (ptrdiff_t)y * size.x, &volume);
        }
        assert_int_equal(volume, ath_get_ledger(world, fluid).lying);
        assert_int_equal(held_in_containers(world, fluid), ath_get_ledger(world, fluid).held);
    }
    for (int32_t i = 0; i < size.x * size.y; i++) {
        const ath_amount room =
            ath_get_settings(content)->ceiling - ath_get_terrain(world, i % size.x, i / size.x).floor;
        assert_in_range(heights[i], 0, ath_get_passage(world, i % size.x, i / size.x) ? 0 : room);
    }
    free(heights);
}

static void run_backwards_in_threes(void *user, ath_task_fn *run, void *task, uint32_t items) {
    (void)user;
    for (uint32_t end = items; end > 0;) {
        const uint32_t first = end > 3 ? end - 3 : 0;
        run(task, first, end);
        end = first;
    }
}

ath_world_def engine_variant(uint32_t nth, int32_t width, int32_t height) {
    static const struct {
        ath_threads threads;
        ath_simd simd;
        bool sleep;
    } variants[ENGINE_VARIANTS] = {
        {{1}, ATH_SIMD_AVX512, true},
        {{1}, ATH_SIMD_AVX512, false},
        {{1}, ATH_SIMD_AVX2, true},
        {{1}, ATH_SIMD_BASELINE, true},
        {{2}, ATH_SIMD_AVX512, true},
        {{3}, ATH_SIMD_BASELINE, false},
        {{5, run_backwards_in_threes}, ATH_SIMD_AVX512, true},
    };
    ath_world_def def = ath_default_world_def();
    def.width = width;
    def.height = height;
    def.max_simd = variants[nth].simd;
    def.threads = variants[nth].threads;
    def.sleep = variants[nth].sleep;
    return def;
}
