// Explosions and their chains.
#include "support/matter.h"

static const char *const content =
    "materials:\n"
    "  nitro: { flows: { rate: 0.1, residue: 9 }, burns: { fuel: 1 }, explosion: { radius: 2, damage: 3 } }\n"
    "  powder: { burns: { fuel: 1 }, explosion: { radius: 2, damage: 30 } }\n"
    "prefabs:\n"
    "  ox: { health: 100 }\n"
    "  bomb: { material: powder }\n"
    "  slick: { material: oil, mass: 2, health: 50 }\n";

TEST(a_victim_takes_the_strongest_blast_of_a_tick_once) {
    ath_world *const world = world_from(content, 5, 1);
    const ath_entity ox = spawn_at(world, "ox", 2.9F, 0.9F);
    for (int32_t x = 0; x < 5; x++) {
        pour(world, x < 3 ? "nitro" : "oil", 500, x, 0);
        assert_ok(ath_ignite_cell(world, x, 0, 0));
    }
    run_ticks(world, 3);
    assert_int_equal(count_events(world, ATH_EVENT_EXPLODED), 5);
    assert_int_equal(pool_of(world, ox, ATH_HEALTH), 90000);
    assert_int_equal(ledger_of(world, "nitro").burnt, 1500);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_chain_moves_a_radius_a_tick_stops_at_walls_and_remembers_who_lit_it) {
    ath_world *const world = world_from(content, 80, 1);
    const ath_entity arsonist = ath_spawn(world, 0);
    const ath_entity ox = spawn_at(world, "ox", 68, 0);
    set_cell(world, 59, 0, true, 0);
    for (int32_t x = 58; x <= 66; x += 2) {
        pour(world, "nitro", 500, x, 0);
    }
    assert_ok(ath_ignite_cell(world, 60, 0, arsonist));
    assert_ok(ath_destroy(world, arsonist));
    for (int32_t x = 60; x <= 66; x += 2) {
        run_ticks(world, 1);
        assert_int_equal(count_events(world, ATH_EVENT_EXPLODED), 1);
        assert_int_equal(first_event(world, ATH_EVENT_EXPLODED).x, x);
    }
    const ath_event hit = first_event(world, ATH_EVENT_DAMAGED);
    assert_true(hit.subject == ox && hit.blame == arsonist && hit.cause == first_event(world, ATH_EVENT_EXPLODED).id);
    assert_int_equal(ledger_of(world, "nitro").lying, 500);
    ath_destroy_world(world);
}

TEST(a_lake_goes_up_symmetrically) {
    enum { SIDE = 71 };
    ath_world *const world = world_from(content, SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        pour(world, "nitro", 500, i % SIDE, i / SIDE);
    }
    assert_ok(ath_ignite_cell(world, SIDE / 2, SIDE / 2, 0));
    for (uint32_t tick = 0; tick < 36; tick++) {
        run_ticks(world, 1);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const bool burns = ath_is_cell_burning(world, i % SIDE, i / SIDE);
            assert_true(burns == ath_is_cell_burning(world, i / SIDE, i % SIDE) &&
                        burns == ath_is_cell_burning(world, SIDE - 1 - i % SIDE, i / SIDE));
        }
    }
    assert_int_equal(ledger_of(world, "nitro").lying, 0);
    ath_destroy_world(world);
}

TEST(things_explode_too_with_or_without_a_grid) {
    for (int32_t side = 0; side <= 9; side += 9) {
        ath_world *const world = world_from(content, side, side);
        const ath_entity first = spawn_at(world, "bomb", 0, 0);
        const ath_entity second = spawn_at(world, "bomb", 2, 0);
        const ath_entity ox = spawn_at(world, "ox", 4, 0);
        assert_ok(ath_ignite(world, first, 0));
        run_ticks(world, 1);
        assert_true(!ath_exists(world, first) && ath_has(world, second, ATH_ON_FIRE));
        run_ticks(world, 1);
        assert_false(ath_exists(world, second));
        assert_int_equal(pool_of(world, ox, ATH_HEALTH), 70000);
        ath_destroy_world(world);
    }
}

TEST(a_creature_of_oil_dies_in_its_blast_and_leaves_nothing_to_spill) {
    ath_world *const world = world_from(content, 1, 1);
    assert_ok(ath_ignite(world, spawn_at(world, "slick", 0, 0), 0));
    run_ticks(world, 1);
    assert_int_equal(count_events(world, ATH_EVENT_DIED), 1);
    assert_int_equal(count_events(world, ATH_EVENT_DESTROYED), 1);
    assert_int_equal(ledger_of(world, "oil").burnt, 2000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(an_explosion_needs_something_that_can_be_lit) {
    assert_refused("materials: { a: { explosion: { radius: 1 } } }", "needs 'burns'");
    assert_refused("materials: { a: { burns: { fuel: 1, fumes: water } } }", "must be a gas");
}

TEST(a_chain_crosses_cells_that_are_larger_than_its_radius_and_hurts_nobody_beyond_that) {
    ath_world_def def = engine_variant(0, 70, 2);
    def.cell_size = 4;
    ath_world *const world = world_with(content, &def);
    const ath_entity ox = spawn_at(world, "ox", 66 * 4, 0);
    for (int32_t x = 62; x < 66; x++) {
        pour(world, "nitro", 500, x, 0);
    }
    assert_ok(ath_ignite_cell(world, 62, 0, 0));
    run_ticks(world, 4);
    assert_int_equal(ledger_of(world, "nitro").burnt, 2000);
    assert_int_equal(pool_of(world, ox, ATH_HEALTH), 100000);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_crosses_cells_that_are_larger_than_its_radius_and_hurts_nobody_beyond_that),
        cmocka_unit_test(a_victim_takes_the_strongest_blast_of_a_tick_once),
        cmocka_unit_test(a_chain_moves_a_radius_a_tick_stops_at_walls_and_remembers_who_lit_it),
        cmocka_unit_test(a_lake_goes_up_symmetrically),
        cmocka_unit_test(things_explode_too_with_or_without_a_grid),
        cmocka_unit_test(a_creature_of_oil_dies_in_its_blast_and_leaves_nothing_to_spill),
        cmocka_unit_test(an_explosion_needs_something_that_can_be_lit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
