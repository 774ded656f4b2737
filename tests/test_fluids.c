// Pouring, draining, capacity, displacement and sleep.
#include "support/matter.h"

#include <stdio.h>
#include <string.h>

TEST(what_does_not_fit_is_shared_by_the_nearest_cells_with_the_remainder_in_cell_order) {
    ath_world *const world = world_from("", 5, 5);
    pour(world, "blood", 9900, 2, 1);
    pour(world, "water", 10000 + 100 + 3002, 2, 2);
    assert_int_equal(depth_of(world, "water", 2, 2), 10000);
    assert_int_equal(depth_of(world, "water", 2, 1), 100);
    assert_int_equal(depth_of(world, "water", 1, 2), 1001);
    assert_int_equal(depth_of(world, "water", 3, 2), 1001);
    assert_int_equal(depth_of(world, "water", 2, 3), 1000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(what_fits_nowhere_is_reported_and_does_not_pass_walls) {
    ath_world *const world = world_from("", 4, 1);
    set_cell(world, 2, 0, true, 0);
    pour(world, "water", 25000, 0, 0);
    pour(world, "water", 1000, 1, 0);
    run_ticks(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_OVERFLOWED).amount, 5000);
    assert_int_equal(ledger_of(world, "water").overflowed, 6000);
    assert_int_equal(depth_of(world, "water", 3, 0), 0);
    set_cell(world, 2, 0, false, 0);
    pour(world, "water", 1000, 0, 0);
    assert_int_equal(depth_of(world, "water", 2, 0), 1000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_wall_or_a_blocker_pushes_fluid_aside_and_a_rising_floor_the_top_layer) {
    ath_world *const world = world_from("prefabs: { crate: { blocking: true } }", 3, 1);
    pour(world, "water", 4000, 1, 0);
    pour(world, "oil", 2000, 1, 0);
    set_cell(world, 1, 0, false, 5000);
    assert_int_equal(depth_of(world, "water", 1, 0), 4000);
    assert_int_equal(depth_of(world, "oil", 0, 0), 500);
    const ath_entity crate = spawn_at(world, "crate", 1, 0);
    assert_int_equal(depth_of(world, "water", 2, 0), 2000);
    run_ticks(world, 5);
    assert_int_equal(ath_top_fluid(world, 1, 0), 0);
    assert_int_equal(ath_top_fluid(world, 0, 0), id_of(world, ATH_KIND_MATERIAL, "oil"));
    assert_ok(ath_destroy(world, crate));
    set_cell(world, 2, 0, true, 0);
    assert_int_equal(depth_of(world, "water", 1, 0), 2000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(several_neighbours_never_overfill_a_cell) {
    ath_world *const world = world_from("", 5, 5);
    for (int32_t i = 0; i < 25; i++) {
        set_cell(world, i % 5, i / 5, false, i == 12 ? 0 : 1000);
        pour(world, "water", 3000, i % 5, i / 5);
        pour(world, "blood", 3000, i % 5, i / 5);
        pour(world, "oil", 3000, i % 5, i / 5);
    }
    for (uint32_t tick = 0; tick < 50; tick++) {
        run_ticks(world, 1);
        assert_fluids_sound(world);
    }
    assert_true(depth_of(world, "blood", 2, 2) > 3000);
    ath_destroy_world(world);
}

TEST(a_full_pit_is_no_dam) {
    ath_world *const world = world_from("", 3, 1);
    set_cell(world, 0, 0, false, 8000);
    set_cell(world, 2, 0, false, 6000);
    pour(world, "water", 10000, 1, 0);
    pour(world, "water", 2000, 0, 0);
    run_ticks(world, 200);
    assert_in_range(depth_of(world, "water", 0, 0), 660, 675);
    assert_in_range(depth_of(world, "water", 2, 0), 2660, 2675);
    ath_destroy_world(world);
}

TEST(cells_a_thousandth_apart_sleep) {
    ath_world *const world = world_from("", 2, 1);
    pour(world, "water", 3001, 0, 0);
    pour(world, "water", 3000, 1, 0);
    assert_int_equal(ath_count_awake_chunks(world), 1);
    run_ticks(world, 1);
    assert_int_equal(ath_count_awake_chunks(world), 0);
    ath_destroy_world(world);
}

TEST(still_fluid_flows_through_a_new_opening_on_either_side_of_a_chunk_border) {
    static const ath_cell pairs[][2] = {{{63, 5}, {64, 5}}, {{64, 5}, {63, 5}}, {{5, 15}, {5, 16}}, {{5, 16}, {5, 15}}};
    for (uint32_t i = 0; i < COUNT_OF(pairs); i++) {
        ath_world *const world = world_from("", 70, 20);
        const ath_cell pool = pairs[i][0];
        const ath_cell gate = pairs[i][1];
        for (int32_t near = 0; near < 9; near++) {
            set_cell(world, pool.x + near % 3 - 1, pool.y + near / 3 - 1, near != 4, 0);
        }
        pour(world, "water", 4000, pool.x, pool.y);
        run_ticks(world, 2);
        assert_int_equal(ath_count_awake_chunks(world), 0);
        set_cell(world, gate.x, gate.y, false, 0);
        run_ticks(world, 1);
        assert_int_equal(depth_of(world, "water", gate.x, gate.y), 800);
        assert_fluids_sound(world);
        ath_destroy_world(world);
    }
}

TEST(draining_takes_what_is_there_and_dry_chunks_are_reused) {
    ath_world *const world = world_from("", 1024, 16);
    size_t memory = 0;
    for (int32_t x = 30; x < 1024; x += 64) {
        ath_amount taken = 0;
        pour(world, "water", 150, x, 8);
        assert_ok(ath_drain_fluid(world, id_of(world, ATH_KIND_MATERIAL, "water"), 1000, x, 8, &taken));
        assert_int_equal(taken, 150);
        run_ticks(world, 1);
        memory = memory ? memory : ath_world_memory(world);
        assert_int_equal(ath_world_memory(world), memory);
    }
    assert_int_equal(ledger_of(world, "water").drained, 16 * 150);
    ath_destroy_world(world);
}

TEST(reading_beyond_the_map_gives_zeros) {
    ath_world *const world = world_from("", 65, 1);
    const ath_id water = id_of(world, ATH_KIND_MATERIAL, "water");
    uint16_t depths[2][4];
    pour(world, "water", 7, 63, 0);
    pour(world, "water", 9, 64, 0);
    assert_ok(ath_read_fluid(world, water, 62, -1, 4, 2, depths[0]));
    assert_memory_equal(depths, ((uint16_t[2][4]){{0}, {0, 7, 9, 0}}), sizeof depths);
    assert_ok(ath_read_fluid(world, water, INT32_MAX, INT32_MAX, 4, 2, depths[0]));
    assert_ok(ath_read_fluid(world, water, INT32_MIN, 0, 4, 2, depths[0]));
    assert_memory_equal(depths, ((uint16_t[2][4]){{0}}), sizeof depths);
    ath_destroy_world(world);
}

TEST(bad_calls_are_refused_with_a_reason) {
    ath_world *const world = world_from("", 2, 2);
    const ath_id water = id_of(world, ATH_KIND_MATERIAL, "water");
    assert_int_equal(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "wood"), 1, 0, 0), ATH_ERROR_ARGUMENT);
    assert_non_null(strstr(ath_last_error(world), "'wood' is not a fluid"));
    assert_int_equal(ath_pour_fluid(world, 999, 1, 0, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_pour_fluid(world, water, -1, 0, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_pour_fluid(NULL, water, 1, 0, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_drain_fluid(world, water, 1, 2, 0, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_read_fluid(world, water, 0, 0, 1, 1, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_ignite_cell(world, -1, 0, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_ignite(world, 12345, 0), ATH_ERROR_STALE);
    assert_int_equal(
        ath_fluid_depth(NULL, water, 0, 0) + ath_get_ledger(world, 999).lying + ath_count_awake_chunks(NULL), 0);
    for (uint32_t i = 0; i < 4000; i++) {
        pour(world, "water", ATH_MAX_AMOUNT, 0, 0);
    }
    assert_int_equal(ath_pour_fluid(world, water, 1, 0, 0), ATH_ERROR_LIMIT);
    ath_destroy_world(world);
}

static const char *extra_fluids(uint32_t count) {
    static char text[4000];
    size_t length = (size_t)snprintf(text, sizeof text, "materials:\n");
    for (uint32_t i = 0; i < count; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length,
                                   "  f%u: { flows: { rate: 0.1, density: %u.5 } }\n", i, i);
    }
    return text;
}

static uint64_t hash_of_a_spill(const char *text) {
    ath_world *const world = world_from(text, 9, 9);
    pour(world, "oil", 30000, 4, 4);
    pour(world, "water", 30000, 3, 4);
    pour(world, "lava", 3000, 1, 4);
    run_ticks(world, 10);
    const uint64_t hash = ath_hash(world);
    ath_destroy_world(world);
    return hash;
}

TEST(unused_fluids_change_nothing_up_to_the_limit) {
    assert_int_equal(hash_of_a_spill(extra_fluids(ATH_MAX_FLUIDS - 6)), hash_of_a_spill(""));
    assert_int_not_equal(hash_of_a_spill("materials: { water: { flows: { rate: 0.1 } } }"), hash_of_a_spill(""));
    assert_refused(extra_fluids(ATH_MAX_FLUIDS - 5), "'f26' is one fluid too many");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_does_not_fit_is_shared_by_the_nearest_cells_with_the_remainder_in_cell_order),
        cmocka_unit_test(what_fits_nowhere_is_reported_and_does_not_pass_walls),
        cmocka_unit_test(a_wall_or_a_blocker_pushes_fluid_aside_and_a_rising_floor_the_top_layer),
        cmocka_unit_test(several_neighbours_never_overfill_a_cell),
        cmocka_unit_test(a_full_pit_is_no_dam),
        cmocka_unit_test(cells_a_thousandth_apart_sleep),
        cmocka_unit_test(still_fluid_flows_through_a_new_opening_on_either_side_of_a_chunk_border),
        cmocka_unit_test(draining_takes_what_is_there_and_dry_chunks_are_reused),
        cmocka_unit_test(reading_beyond_the_map_gives_zeros),
        cmocka_unit_test(bad_calls_are_refused_with_a_reason),
        cmocka_unit_test(unused_fluids_change_nothing_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
