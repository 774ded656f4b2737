// What fluids do to things that stand in them: wetting, quenching, reacting. Also springs, drains and doors.
#include "support/matter.h"

static const char *const content =
    "materials:\n"
    "  tinder: { burns: { fuel: 99 } }\n"
    "  acid: { flows: { rate: 0.1, residue: 9 }, tags: sour }\n"
    "  vinegar: { flows: { rate: 0.1, residue: 9 }, tags: sour }\n"
    "  lye: { flows: { rate: 0.1, residue: 9 } }\n"
    "  dew: { flows: { rate: 0.1, residue: 9 }, evaporates: 0.3 }\n"
    "reactions:\n"
    "  eat: { meets: acid, withTag: organic, usesTagged: 0.4 }\n"
    "  salt: { meets: lye, withTag: sour, usesTagged: 1, makes: { stone: 0.5 }, spawns: crystal }\n"
    "prefabs:\n"
    "  twig: { material: tinder }\n"
    "  note: { material: paper }\n"
    "  crystal: {}\n";

static ath_id film_on(ath_world *world, ath_entity entity) {
    const ath_wet *const wet = ath_get(world, entity, ATH_WET);
    return wet ? wet->fluid : 0;
}

TEST(water_puts_things_out_from_a_depth_of_a_tenth_and_keeps_them_from_catching) {
    ath_world *const world = world_from(content, 2, 1);
    const ath_entity twig = spawn_at(world, "twig", 0, 0);
    assert_ok(ath_ignite(world, spawn_at(world, "twig", 1, 0), 0));
    pour(world, "water", 99, 0, 0);
    run_ticks(world, 2);
    assert_true(ath_has(world, twig, ATH_ON_FIRE) && !film_on(world, twig));
    pour(world, "water", 1, 0, 0);
    run_ticks(world, 60);
    assert_int_equal(count_events(world, ATH_EVENT_EXTINGUISHED), 1);
    assert_int_equal(count_events(world, ATH_EVENT_IGNITED), 0);
    assert_int_equal(count_events(world, ATH_EVENT_SOAKED), 1);
    assert_int_equal(count_events(world, ATH_EVENT_DRIED), 0);
    ath_destroy_world(world);
}

TEST(a_thing_dries_ten_seconds_after_it_leaves_a_fluid_or_the_fluid_goes) {
    ath_world *const world = world_from(content, 200, 1);
    pour(world, "water", 200, 0, 0);
    run_ticks(world, 5);
    const ath_entity leaver = spawn_at(world, "twig", 0, 0);
    const ath_entity stayer = spawn_at(world, "twig", 0, 0);
    wait_for(world, 30);
    assert_ok(ath_move(world, leaver, 150, 0));
    assert_ok(ath_drain_fluid(world, id_of(world, ATH_KIND_MATERIAL, "water"), 200, 0, 0, NULL));
    wait_for(world, 9.9);
    assert_true(film_on(world, leaver));
    wait_for(world, 0.1);
    assert_true(!film_on(world, leaver) && film_on(world, stayer));
    wait_for(world, 0.5);
    assert_false(film_on(world, stayer));
    ath_destroy_world(world);
}

TEST(still_water_puts_out_what_is_lit_in_it_and_soaks_what_came_while_it_was_gone) {
    ath_world *const world = world_from(content, 1, 1);
    const ath_entity twig = spawn_at(world, "twig", 0, 0);
    pour(world, "water", 200, 0, 0);
    run_ticks(world, 5);
    assert_ok(ath_ignite(world, twig, 0));
    run_ticks(world, 1);
    assert_false(ath_has(world, twig, ATH_ON_FIRE));
    assert_ok(ath_drain_fluid(world, id_of(world, ATH_KIND_MATERIAL, "water"), 200, 0, 0, NULL));
    const ath_entity latecomer = spawn_at(world, "twig", 0, 0);
    pour(world, "water", 200, 0, 0);
    run_ticks(world, 1);
    assert_true(film_on(world, latecomer));
    ath_destroy_world(world);
}

TEST(only_water_washes_oil_off) {
    static const char *const baths[][2] = {{"water", "water"}, {"oil", "oil"}, {"blood", "oil"}, {"water", "water"}};
    ath_world *const world = world_from(content, 4, 1);
    const ath_entity twig = spawn(world, "twig");
    for (uint32_t i = 0; i < COUNT_OF(baths); i++) {
        pour(world, baths[i][0], 200, (int32_t)i, 0);
        assert_ok(ath_move(world, twig, (float)i, 0));
        run_ticks(world, 1);
        assert_int_equal(film_on(world, twig), id_of(world, ATH_KIND_MATERIAL, baths[i][1]));
    }
    ath_destroy_world(world);
}

static uint32_t lit_of_a_thousand(const char *prefab) {
    ath_world *const world = world_from("prefabs:\n"
                                        "  dry: { material: plant }\n"
                                        "  soggy: { material: plant, wet: water }\n"
                                        "  greasy: { material: plant, wet: oil }\n",
                                        0, 0);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_ok(ath_damage(world, spawn(world, prefab), 1, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"), 0));
    }
    const uint32_t lit = ath_count(world, ATH_ON_FIRE);
    ath_destroy_world(world);
    return lit;
}

TEST(wet_with_water_resists_fire_and_wet_with_oil_catches_at_once) {
    assert_in_range(lit_of_a_thousand("dry"), 440, 560);
    assert_in_range(lit_of_a_thousand("soggy"), 25, 75);
    assert_int_equal(lit_of_a_thousand("greasy"), 1000);
}

TEST(a_reaction_with_a_tag_wears_things_away_even_in_a_pool_that_sleeps) {
    ath_world *const world = world_from(content, 1, 1);
    pour(world, "acid", 1000, 0, 0);
    run_ticks(world, 5);
    const ath_entity note = spawn_at(world, "note", 0, 0);
    const ath_entity twig = spawn_at(world, "twig", 0, 0);
    assert_true(ath_cell_harms(world, note, 0, 0) && !ath_cell_harms(world, twig, 0, 0));
    run_ticks(world, 2);
    assert_true(*(const float *)ath_get(world, note, ATH_MASS) == 0.2F);
    assert_int_equal(first_event(world, ATH_EVENT_REACTED).amount, 400);
    run_ticks(world, 1);
    assert_true(!ath_exists(world, note) && ath_exists(world, twig));
    ath_destroy_world(world);
}

TEST(a_reaction_raises_the_floor_and_spawns_one_entity_a_cell) {
    ath_world *const world = world_from(content, 3, 1);
    for (int32_t x = 0; x < 3; x++) {
        pour(world, "lye", 100, x, 0);
    }
    pour(world, "acid", 3000, 0, 0);
    pour(world, "vinegar", 1000, 1, 0);
    run_ticks(world, 5);
    uint16_t floors[4];
    assert_ok(ath_read_floors(world, 0, 0, 4, 1, floors));
    assert_memory_equal(floors, ((uint16_t[]){1500, 500, 0, 0}), sizeof floors);
    assert_int_equal(count_events(world, ATH_EVENT_SPAWNED), 2);
    assert_int_equal(ath_entities_at(world, 1, 0, NULL, 0), 1);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_fluid_evaporates_residue_and_all) {
    ath_world *const world = world_from(content, 1, 1);
    pour(world, "dew", 1000, 0, 0);
    run_ticks(world, 3);
    assert_int_equal(depth_of(world, "dew", 0, 0), 100);
    run_ticks(world, 2);
    assert_int_equal(ledger_of(world, "dew").evaporated, 1000);
    assert_int_equal(ath_count_awake_chunks(world), 0);
    ath_destroy_world(world);
}

TEST(a_spring_fills_a_room_and_rests_until_the_door_opens_on_a_drain) {
    ath_world *const world = world_from(content, 4, 1);
    spawn_at(world, "fountain", 0, 0);
    const ath_entity door = spawn_at(world, "door", 2, 0);
    spawn_at(world, "grate", 3, 0);
    run_ticks(world, 100);
    assert_int_equal(ath_count_awake_chunks(world), 0);
    assert_in_range(ledger_of(world, "water").lying, 1990, 2000);
    assert_int_equal(ledger_of(world, "water").drained, 0);
    assert_ok(ath_set(world, door, ATH_OPENABLE, &(ath_openable){.open = true}));
    run_ticks(world, 100);
    assert_true(ledger_of(world, "water").drained > 2000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_puts_things_out_from_a_depth_of_a_tenth_and_keeps_them_from_catching),
        cmocka_unit_test(a_thing_dries_ten_seconds_after_it_leaves_a_fluid_or_the_fluid_goes),
        cmocka_unit_test(still_water_puts_out_what_is_lit_in_it_and_soaks_what_came_while_it_was_gone),
        cmocka_unit_test(only_water_washes_oil_off),
        cmocka_unit_test(wet_with_water_resists_fire_and_wet_with_oil_catches_at_once),
        cmocka_unit_test(a_reaction_with_a_tag_wears_things_away_even_in_a_pool_that_sleeps),
        cmocka_unit_test(a_reaction_raises_the_floor_and_spawns_one_entity_a_cell),
        cmocka_unit_test(a_fluid_evaporates_residue_and_all),
        cmocka_unit_test(a_spring_fills_a_room_and_rests_until_the_door_opens_on_a_drain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
