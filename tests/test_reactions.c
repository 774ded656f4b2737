// Reactions in cells, and how they are written.
#include "support/matter.h"

// The residue keeps everything where it is poured.
#define STILL_FLUIDS                                                                                                   \
    "materials:\n"                                                                                                     \
    "  acid: { flows: { rate: 0.1, residue: 30 } }\n"                                                                  \
    "  lye: { flows: { rate: 0.1, residue: 30 } }\n"                                                                   \
    "  brine: { flows: { rate: 0.1, residue: 30 } }\n"

TEST(lava_destroys_half_a_unit_each_of_water_and_blood_and_is_not_used_up) {
    ath_world *const world = world_from("", 1, 1);
    pour(world, "lava", 1, 0, 0);
    pour(world, "water", 1200, 0, 0);
    pour(world, "blood", 700, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(count_events(world, ATH_EVENT_REACTED), 2);
    assert_int_equal(depth_of(world, "water", 0, 0), 700);
    assert_int_equal(depth_of(world, "blood", 0, 0), 200);
    run_ticks(world, 9);
    assert_int_equal(count_events(world, ATH_EVENT_REACTED), 3);
    assert_int_equal(ledger_of(world, "water").used, 1200);
    assert_int_equal(depth_of(world, "lava", 0, 0), 1);
    assert_int_equal(ledger_of(world, "steam").made, 2 * 1900);
    run_ticks(world, 130);
    assert_int_equal(ath_count_awake_chunks(world), 0);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_chunk_reports_once_and_a_cell_that_is_short_reacts_in_proportion) {
    ath_world *const world = world_from(
        STILL_FLUIDS
        "reactions: { mix: { meets: [acid, lye], uses: { acid: 1, lye: 2 }, makes: { brine: 3 }, rate: 0.5 } }",
        9, 9);
    pour(world, "acid", 2000, 5, 2);
    pour(world, "lye", 2000, 5, 2);
    pour(world, "acid", 2000, 1, 3);
    pour(world, "lye", 300, 1, 3);
    pour(world, "acid", 2000, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(depth_of(world, "brine", 5, 2), 1500);
    assert_int_equal(depth_of(world, "brine", 1, 3), 450);
    assert_int_equal(depth_of(world, "acid", 1, 3), 1850);
    assert_int_equal(depth_of(world, "acid", 0, 0), 2000);
    const ath_event event = first_event(world, ATH_EVENT_REACTED);
    assert_int_equal(count_events(world, ATH_EVENT_REACTED), 1);
    assert_true(event.x == 5 && event.y == 2 && event.amount == 1950);
    assert_int_equal(event.what, id_of(world, ATH_KIND_REACTION, "mix"));
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(the_fluid_that_runs_short_is_used_to_the_last_thousandth) {
    ath_world *const world = world_from("settings: { ceiling: 30 }\n" STILL_FLUIDS
                                        "reactions: { decay: { meets: acid, uses: { acid: 29.999 } } }",
                                        300, 100);
    const ath_id acid = id_of(world, ATH_KIND_MATERIAL, "acid");
    for (int32_t i = 0; i < 30000; i++) {
        assert_ok(ath_pour_fluid(world, acid, i + 1, i % 300, i / 300));
    }
    run_ticks(world, 1);
    assert_int_equal(ledger_of(world, "acid").lying, 1);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(what_is_made_and_does_not_fit_moves_on_and_then_overflows) {
    ath_world *const world =
        world_from(STILL_FLUIDS "reactions: { well: { meets: acid, makes: { brine: 12 } } }", 2, 1);
    pour(world, "acid", 1000, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(depth_of(world, "brine", 0, 0), 9000);
    assert_int_equal(depth_of(world, "brine", 1, 0), 3000);
    run_ticks(world, 1);
    assert_int_equal(first_event(world, ATH_EVENT_OVERFLOWED).amount, 5000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(touching_cells_overflow_as_one_and_walls_keep_others_apart) {
    ath_world *const world =
        world_from(STILL_FLUIDS "reactions: { well: { meets: acid, makes: { brine: 3 } } }", 70, 1);
    for (int32_t x = 62; x <= 65; x++) {
        pour(world, "acid", 9000, x, 0);
    }
    set_cell(world, 1, 0, true, 0);
    pour(world, "acid", 9000, 0, 0);
    run_ticks(world, 1);
    assert_int_equal(depth_of(world, "brine", 61, 0), 4000);
    assert_int_equal(depth_of(world, "brine", 66, 0), 4000);
    assert_int_equal(ledger_of(world, "brine").overflowed, 2000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_stock_reaction_can_be_switched_off_and_lapses_with_its_fluid) {
    static const char *const texts[] = {"reactions: { lavaBoilsWater: { meets: [lava, water], rate: 0 } }",
                                        "materials: { blood: {} }\nprefabs: { player: {}, rat: {} }"};
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        ath_world *const world = world_from(texts[i], 1, 1);
        pour(world, "lava", 1000, 0, 0);
        pour(world, "water", 1000, 0, 0);
        run_ticks(world, 1);
        assert_int_equal(ledger_of(world, "water").used, i * 500);
        ath_destroy_world(world);
    }
}

TEST(a_reaction_that_could_not_run_as_written_is_refused) {
    assert_refused("reactions: { r: { meets: [lava, wood, bone], uses: { lava: 1 } } }",
                   "'bone' in 'meets' is a second solid");
    assert_refused("reactions: { r: { meets: stone, makes: { lava: 1 } } }", "'stone' in 'meets' is not a fluid");
    assert_refused("reactions: { r: { meets: lava, usesTagged: 1 } }", "needs 'withTag'");
    assert_refused("reactions: { r: { meets: lava, damage: 1 } }", "that meets another");
    assert_refused("reactions: { r: { meets: lava, uses: { oil: 1 } } }", "must be in 'meets' too");
    assert_refused("reactions: { r: { meets: lava } }", "needs 'uses' or 'makes'");
    assert_refused("reactions: { r: { meets: [], makes: { oil: 1 } } }", "at least one fluid");
    assert_refused("reactions: { r: { meets: lava, uses: { lava: 0.001 }, rate: 0.1 } }", "between 0.001 and 30");
    assert_refused("reactions: { r: { meets: lava, uses: { lava: 31 } } }", "between 0.001 and 30");
    assert_refused(STILL_FLUIDS
                   "reactions: { r: { meets: oil, makes: { acid: 1, lye: 1, brine: 1, lava: 1, water: 1 } } }",
                   "'water' in 'makes' is one too many");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lava_destroys_half_a_unit_each_of_water_and_blood_and_is_not_used_up),
        cmocka_unit_test(a_chunk_reports_once_and_a_cell_that_is_short_reacts_in_proportion),
        cmocka_unit_test(the_fluid_that_runs_short_is_used_to_the_last_thousandth),
        cmocka_unit_test(what_is_made_and_does_not_fit_moves_on_and_then_overflows),
        cmocka_unit_test(touching_cells_overflow_as_one_and_walls_keep_others_apart),
        cmocka_unit_test(a_stock_reaction_can_be_switched_off_and_lapses_with_its_fluid),
        cmocka_unit_test(a_reaction_that_could_not_run_as_written_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
