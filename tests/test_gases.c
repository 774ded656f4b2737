// Steam and smoke.
#include "support/matter.h"

static const char *const content = "materials:\n"
                                   "  fog: { gas: { rate: 0.2, cap: 8, hides: true } }\n"
                                   "  vapour: { gas: { rate: 0.001, hides: true }, burns: { fuel: 4 } }\n"
                                   "prefabs:\n"
                                   "  ox: { health: 100, material: plant }\n"
                                   "  log: { material: wood }\n";

TEST(a_gas_ignores_floors_and_liquids_stays_symmetric_and_stops_at_walls) {
    ath_world *const world = world_from(content, 67, 1);
    set_cell(world, 59, 0, true, 0);
    set_cell(world, 62, 0, false, 9000);
    for (int32_t x = 60; x <= 66; x++) {
        pour(world, "water", x == 62 ? 1000 : 10000, x, 0);
    }
    pour(world, "fog", 7000, 63, 0);
    for (uint32_t tick = 0; tick < 200; tick++) {
        run_ticks(world, 1);
        assert_int_equal(depth_of(world, "fog", 61, 0), depth_of(world, "fog", 65, 0));
    }
    assert_in_range(depth_of(world, "fog", 60, 0), 985, 1000);
    assert_int_equal(depth_of(world, "fog", 58, 0), 0);
    assert_int_equal(ath_top_fluid(world, 63, 0), id_of(world, ATH_KIND_MATERIAL, "water"));
    assert_int_equal(ath_thickest_gas(world, 63, 0), id_of(world, ATH_KIND_MATERIAL, "fog"));
    assert_int_equal(ath_count_awake_chunks(world), 0);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(what_is_over_the_cap_goes_in_the_ledger_and_a_door_pushes_gas_aside) {
    ath_world *const world = world_from(content, 3, 1);
    pour(world, "fog", 9000, 1, 0);
    spawn_at(world, "door", 1, 0);
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_OVERFLOWED).amount, 1000);
    assert_true(depth_of(world, "fog", 0, 0) == 4000 && depth_of(world, "fog", 2, 0) == 4000);
    pour(world, "lava", 1000, 0, 0);
    pour(world, "water", 1000, 0, 0);
    pour(world, "steam", 5000, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(ledger_of(world, "steam").overflowed, 970);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(thick_steam_hides_and_scalds_until_it_thins_away) {
    ath_world *const world = world_from(content, 5, 1);
    const ath_entity left = spawn_at(world, "ox", 0, 0);
    const ath_entity middle = spawn_at(world, "ox", 2, 0);
    const ath_entity right = spawn_at(world, "ox", 4, 0);
    pour(world, "steam", 499, 2, 0);
    assert_true(ath_can_see(world, left, right) && !ath_cell_harms(world, left, 2, 0));
    pour(world, "steam", 701, 2, 0);
    assert_true(!ath_can_see(world, left, right) && !ath_can_see(world, right, left));
    uint8_t view[5];
    assert_ok(ath_field_of_view(world, (ath_cell){0, 0}, 9, &(ath_window){0, 0, 5, 1}, view));
    assert_memory_equal(view, ((uint8_t[]){ATH_SEEN, ATH_SEEN, ATH_SEEN, ATH_UNSEEN, ATH_UNSEEN}), sizeof view);
    assert_true(ath_can_see(world, left, middle) && ath_cell_harms(world, left, 2, 0));
    run_ticks(world, 1);
    assert_false(ath_can_see(world, left, right));
    run_ticks(world, 40);
    assert_true(ath_can_see(world, left, right));
    assert_int_equal(pool_of(world, middle, ATH_HEALTH), 99000);
    assert_int_equal(count_events(world, ATH_EVENT_IGNITED), 0);
    assert_int_equal(ledger_of(world, "steam").evaporated, 1200);
    assert_int_equal(ath_count_awake_chunks(world), 0);
    ath_destroy_world(world);
}

TEST(a_renderer_reads_walls_flames_and_the_smoke_of_a_fire) {
    ath_world *const world = world_from(content, 3, 1);
    set_cell(world, 1, 0, true, 0);
    pour(world, "lava", 100, 2, 0);
    assert_ok(ath_ignite(world, spawn_at(world, "log", 0, 0), 0));
    run_ticks(world, 2);
    assert_int_equal(depth_of(world, "smoke", 0, 0), 580);
    uint16_t states[4];
    assert_ok(ath_read_cells(world, -1, 0, 4, 1, states));
    assert_memory_equal(states, ((uint16_t[]){0, ATH_CELL_CLOUDED, ATH_CELL_SOLID, ATH_CELL_BURNING}), sizeof states);
    assert_int_equal(ath_read_cells(world, 0, 0, 1, 1, NULL), ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
}

TEST(a_thick_gas_burns_over_water_until_it_is_thin_and_then_hides_nothing) {
    ath_world *const world = world_from(content, 2, 1);
    const ath_entity ox = spawn_at(world, "ox", 0, 0);
    pour(world, "water", 200, 0, 0);
    pour(world, "vapour", 499, 0, 0);
    assert_ok(ath_ignite_cell(world, 0, 0, 0));
    assert_false(ath_is_cell_burning(world, 0, 0));
    pour(world, "vapour", 401, 0, 0);
    assert_ok(ath_ignite_cell(world, 0, 0, 0));
    assert_true(ath_is_cell_burning(world, 0, 0) && ath_cell_harms(world, ox, 0, 0));
    run_ticks(world, 2);
    assert_int_equal(first_event(world, ATH_EVENT_BURNT_OUT).what, id_of(world, ATH_KIND_MATERIAL, "vapour"));
    assert_fluids_sound(world);
    run_ticks(world, 2);
    assert_int_equal(ledger_of(world, "vapour").burnt, 500);
    assert_int_equal(pool_of(world, ox, ATH_HEALTH), 96000);
    ath_destroy_world(world);
}

TEST(a_gas_burns_before_the_oil_under_it_and_one_that_cannot_burn_smothers_nothing) {
    ath_world *const world = world_from(content, 1, 1);
    pour(world, "oil", 700, 0, 0);
    pour(world, "fog", 8000, 0, 0);
    pour(world, "vapour", 600, 0, 0);
    assert_ok(ath_ignite_cell(world, 0, 0, 0));
    run_ticks(world, 1);
    assert_true(depth_of(world, "vapour", 0, 0) == 350 && depth_of(world, "oil", 0, 0) == 700);
    run_ticks(world, 1);
    assert_int_equal(first_event(world, ATH_EVENT_EXPLODED).what, id_of(world, ATH_KIND_MATERIAL, "oil"));
    assert_true(depth_of(world, "vapour", 0, 0) == 350 && depth_of(world, "oil", 0, 0) == 0);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(keys_that_a_material_could_not_use_are_refused) {
    assert_refused("materials: { a: { gas: { rate: 0.1 }, flows: { rate: 0.1 } } }", "not both");
    assert_refused("materials: { a: { gas: { rate: 0.1 }, burns: { always: true } } }", "a gas cannot burn");
    assert_refused("materials: { a: { gas: { rate: 0.1, cap: 0.4, hides: true } } }", "never be thick");
    assert_refused("materials: { a: { gas: { rate: 0.1 }, quenches: true } }", "only a liquid");
    assert_refused("materials: { a: { evaporates: 1 } }", "only a fluid");
    assert_refused("prefabs: { a: { wet: steam } }", "wets nothing");
    assert_refused("materials: { a: { flows: { rate: 0.1 }, wets: 0, washes: true } }", "washes them");
    assert_refused("materials: { a: { burns: { fuel: 1 }, explosion: { radius: 1 }, burnsTo: ash } }", "no stage");
    ath_content *const warned = content_from("prefabs: { ox: { material: flesh, bleeds: true } }");
    assert_true(has_diagnostic(warned, "'ox' is not made of a fluid"));
    ath_destroy_content(warned);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gas_ignores_floors_and_liquids_stays_symmetric_and_stops_at_walls),
        cmocka_unit_test(what_is_over_the_cap_goes_in_the_ledger_and_a_door_pushes_gas_aside),
        cmocka_unit_test(thick_steam_hides_and_scalds_until_it_thins_away),
        cmocka_unit_test(a_renderer_reads_walls_flames_and_the_smoke_of_a_fire),
        cmocka_unit_test(a_thick_gas_burns_over_water_until_it_is_thin_and_then_hides_nothing),
        cmocka_unit_test(a_gas_burns_before_the_oil_under_it_and_one_that_cannot_burn_smothers_nothing),
        cmocka_unit_test(keys_that_a_material_could_not_use_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
