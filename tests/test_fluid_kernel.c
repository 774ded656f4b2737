// The flow kernel against the rule written out cell by cell, and the properties that follow from the rule.
#include "support/matter.h"

#include <stdlib.h>
#include <string.h>

enum { FLUIDS = 4, CEILING = 30000, WIDTH = 133, HEIGHT = 130, CELLS = WIDTH * HEIGHT };

static const char *const content = "settings: { ceiling: 30 }\n"
                                   "materials:\n"
                                   "  light: { flows: { rate: 0.2, density: 0.5 } }\n"
                                   "  first: { flows: { rate: 0.13, residue: 0.3 } }\n"
                                   "  second: { flows: { rate: 0.001, residue: 0.002 } }\n"
                                   "  heavy: { flows: { rate: 0.125, residue: 1, density: 9 } }\n";

// Densest first. Rates are in 65536ths, rounded up.
static const struct {
    const char *name;
    int32_t rate, residue;
} fluids[FLUIDS] = {{"heavy", 8192, 1000}, {"first", 8520, 300}, {"second", 66, 2}, {"light", 13108, 0}};

typedef struct cell {
    int32_t floor, depths[FLUIDS];
    bool solid;
} cell;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t surface(const cell *at, int32_t fluid) {
    int32_t height = at->floor;
    for (int32_t i = 0; i <= fluid; i++) {
        height += at->depths[i];
    }
    return height;
}

static void give(const cell *before, cell *after, int32_t from, int32_t to) {
    int32_t room = (CEILING - surface(&before[to], FLUIDS - 1)) / 4;
    for (int32_t i = 0; i < FLUIDS && !before[to].solid; i++) {
        const int32_t wanted = (surface(&before[from], i) - surface(&before[to], i)) * fluids[i].rate / 65536;
        const int32_t moved = least(wanted, least((before[from].depths[i] - fluids[i].residue) / 4, room));
        if (moved > 0) {
            after[from].depths[i] -= moved;
            after[to].depths[i] += moved;
            room -= moved;
        }
    }
}

static void step_reference(cell *map) {
    static cell before[CELLS];
    memcpy(before, map, sizeof before);
    for (int32_t i = 0; i < CELLS; i++) {
        if (i % WIDTH > 0) {
            give(before, map, i, i - 1);
            give(before, map, i - 1, i);
        }
        if (i >= WIDTH) {
            give(before, map, i, i - WIDTH);
            give(before, map, i - WIDTH, i);
        }
    }
}

static cell random_cell(uint64_t *seed, bool wet) {
    cell made = {.solid = random_below(seed, 10) == 0};
    made.floor = random_below(seed, 4) ? 0 : (int32_t)random_below(seed, CEILING + 1);
    for (int32_t i = 0; i < FLUIDS && wet && !made.solid; i++) {
        const int32_t room = CEILING - surface(&made, FLUIDS - 1);
        const uint32_t how = random_below(seed, 6);
        made.depths[i] = how < 2 ? 0 : how == 2 ? room : (int32_t)random_below(seed, (uint32_t)room + 1);
    }
    return made;
}

static void build_cell(ath_world *world, const cell *made, int32_t x, int32_t y) {
    set_cell(world, x, y, made->solid, made->floor);
    for (int32_t i = 0; i < FLUIDS; i++) {
        if (made->depths[i]) {
            pour(world, fluids[i].name, made->depths[i], x, y);
        }
    }
}

static void assert_same(ath_world *world, const cell *map) {
    static uint16_t depths[CELLS];
    for (int32_t fluid = 0; fluid < FLUIDS; fluid++) {
        assert_ok(
            ath_read_fluid(world, id_of(world, ATH_KIND_MATERIAL, fluids[fluid].name), 0, 0, WIDTH, HEIGHT, depths));
        for (int32_t i = 0; i < CELLS; i++) {
            if (depths[i] != map[i].depths[fluid]) {
                fail_msg("%s differs at %d, %d", fluids[fluid].name, i % WIDTH, i / WIDTH);
            }
        }
    }
}

static void compare_with_reference(uint64_t seed, uint32_t one_wet_in, uint32_t ticks) {
    static cell map[CELLS];
    ath_world *worlds[ENGINE_VARIANTS];
    for (int32_t i = 0; i < CELLS; i++) {
        map[i] = random_cell(&seed, random_below(&seed, one_wet_in) == 0);
    }
    for (uint32_t nth = 0; nth < ENGINE_VARIANTS; nth++) {
        const ath_world_def def = engine_variant(nth, WIDTH, HEIGHT);
        worlds[nth] = world_with(content, &def);
        for (int32_t i = 0; i < CELLS; i++) {
            build_cell(worlds[nth], &map[i], i % WIDTH, i / WIDTH);
        }
    }
    for (uint32_t tick = 0; tick < ticks; tick++) {
        step_reference(map);
        for (uint32_t nth = 0; nth < ENGINE_VARIANTS; nth++) {
            run_ticks(worlds[nth], 1);
            assert_same(worlds[nth], map);
        }
    }
    assert_fluids_sound(worlds[0]);
    const uint64_t hash = ath_hash(worlds[0]);
    for (uint32_t nth = 0; nth < ENGINE_VARIANTS; nth++) {
        assert_int_equal(ath_hash(worlds[nth]), hash);
        ath_destroy_world(worlds[nth]);
    }
}

TEST(the_kernel_equals_the_reference_on_a_flooded_map) {
    compare_with_reference(1, 1, 6);
}

TEST(the_kernel_equals_the_reference_as_puddles_enter_dry_chunks) {
    compare_with_reference(2, 40, 6);
    compare_with_reference(3, 900, 20);
}

TEST(a_centred_spill_stays_symmetric) {
    enum { CENTRE = 64, REACH = 12 };
    ath_world *const world = world_from(content, 2 * CENTRE + 1, 2 * CENTRE + 1);
    pour(world, "heavy", 25000, CENTRE, CENTRE);
    pour(world, "light", 125000, CENTRE, CENTRE);
    const ath_id light = id_of(world, ATH_KIND_MATERIAL, "light");
    for (uint32_t tick = 0; tick < 40; tick++) {
        run_ticks(world, 1);
        for (int32_t y = -REACH; y <= REACH; y++) {
            for (int32_t x = -REACH; x <= REACH; x++) {
                const ath_amount depth = ath_fluid_depth(world, light, CENTRE + x, CENTRE + y);
                assert_int_equal(depth, ath_fluid_depth(world, light, CENTRE - x, CENTRE + y));
                assert_int_equal(depth, ath_fluid_depth(world, light, CENTRE - y, CENTRE + x));
            }
        }
    }
    assert_true(ath_fluid_depth(world, light, CENTRE + REACH, CENTRE) > 0);
    ath_destroy_world(world);
}

static void assert_level(const ath_world *world, ath_cell high, ath_cell low) {
    ath_amount drop = ath_get_terrain(world, high.x, high.y).floor - ath_get_terrain(world, low.x, low.y).floor;
    ath_amount room = CEILING - ath_get_terrain(world, low.x, low.y).floor;
    for (int32_t i = 0; i < FLUIDS; i++) {
        room -= depth_of(world, fluids[i].name, low.x, low.y);
    }
    for (int32_t i = 0; i < FLUIDS && !ath_get_passage(world, low.x, low.y); i++) {
        const ath_amount depth = depth_of(world, fluids[i].name, high.x, high.y);
        drop += depth - depth_of(world, fluids[i].name, low.x, low.y);
        assert_true(drop * fluids[i].rate < 65536 || depth - fluids[i].residue < 4 || room < 4);
    }
}

TEST(a_sealed_random_map_comes_to_rest_level) {
    enum { SIDE = 4 };
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t state = seed;
        ath_world *const world = world_from(content, SIDE, SIDE);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            cell made = random_cell(&state, i % 2);
            made.depths[2] = 0; // It would take thousands of ticks.
            build_cell(world, &made, i % SIDE, i / SIDE);
        }
        run_ticks(world, 5000);
        assert_int_equal(ath_count_awake_chunks(world), 0);
        assert_fluids_sound(world);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const ath_cell here = {i % SIDE, i / SIDE};
            assert_level(world, here, (ath_cell){here.x + 1, here.y});
            assert_level(world, here, (ath_cell){here.x - 1, here.y});
            assert_level(world, here, (ath_cell){here.x, here.y + 1});
            assert_level(world, here, (ath_cell){here.x, here.y - 1});
        }
        ath_destroy_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernel_equals_the_reference_on_a_flooded_map),
        cmocka_unit_test(the_kernel_equals_the_reference_as_puddles_enter_dry_chunks),
        cmocka_unit_test(a_centred_spill_stays_symmetric),
        cmocka_unit_test(a_sealed_random_map_comes_to_rest_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
