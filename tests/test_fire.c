// Fire spreading among things and over fluids.
#include "support/matter.h"

#include <stdlib.h>

static const char *const content =
    "materials:\n"
    "  oil: { flows: { rate: 0.12, residue: 0.7, density: 0.9 }, burns: { ignitionChance: 0.9, fuel: 15 } }\n"
    "  tinder: { burns: { fuel: 3 } }\n"
    "  damp: { burns: { ignitionChance: 0.25, fuel: 9 } }\n"
    "  spirit: { flows: { rate: 0.2, residue: 1, density: 0.8 }, burns: { fuel: 3 } }\n"
    "  foam: { flows: { rate: 0.2, residue: 1, density: 0.1 } }\n"
    "prefabs:\n"
    "  twig: { material: tinder }\n"
    "  log: { material: damp }\n"
    "  mouse: { health: 3 }\n"
    "  scarecrow: { material: tinder, health: 10 }\n"
    "  imp: { extends: scarecrow, damageTaken: { fire: 0 } }\n";

static bool burns(const ath_world *world, ath_entity entity) {
    return ath_has(world, entity, ATH_ON_FIRE);
}

TEST(a_certain_fire_is_a_diamond_on_things_and_on_fluid_across_chunks) {
    enum { REACH = 6, SIDE = 2 * REACH + 1, LEFT = 64 - REACH, TOP = 16 - REACH };
    ath_world *const things = world_from(content, 80, 30);
    ath_world *const fluid = world_from(content, 80, 30);
    ath_entity twigs[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const ath_cell cell = {LEFT + i % SIDE, TOP + i / SIDE};
        twigs[i] = spawn_at(things, "twig", (float)cell.x, (float)cell.y);
        pour(fluid, "spirit", 1000, cell.x, cell.y);
    }
    assert_ok(ath_ignite_cell(things, 64, 16, 0));
    assert_ok(ath_ignite_cell(fluid, 64, 16, 0));
    for (int32_t tick = 0; tick < 2 * REACH + 4; tick++) {
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const int32_t age = tick - abs(i % SIDE - REACH) - abs(i / SIDE - REACH);
            assert_int_equal(burns(things, twigs[i]), age >= 0 && age < 3);
            assert_int_equal(ath_exists(things, twigs[i]), age < 3);
            assert_int_equal(ath_is_cell_burning(fluid, LEFT + i % SIDE, TOP + i / SIDE), age >= 0 && age < 3);
        }
        run_ticks(things, 1);
        run_ticks(fluid, 1);
    }
    assert_int_equal(ledger_of(fluid, "spirit").burnt, SIDE * SIDE * 1000);
    ath_destroy_world(things);
    ath_destroy_world(fluid);
}

TEST(each_fire_in_reach_rolls_on_its_own_with_a_grid_or_without) {
    for (int32_t side = 0; side <= 4; side += 4) {
        ath_world *const world = world_from(content, side, side);
        for (int32_t i = 0; i < 4; i++) {
            assert_ok(ath_ignite(world, spawn_at(world, "twig", i < 2 ? 1 : 2, 1), 0));
        }
        assert_ok(ath_ignite(world, spawn_at(world, "twig", 2, 2), 0));
        for (uint32_t i = 0; i < 3000; i++) {
            spawn_at(world, "log", 1, 1);
        }
        run_ticks(world, 1);
        // 1 - 0.75^4 of them, give or take five standard deviations.
        assert_in_range(ath_count(world, ATH_ON_FIRE) - 5, 2051 - 127, 2051 + 127);
        ath_destroy_world(world);
    }
}

TEST(fire_crosses_the_edge_of_the_grid_both_ways) {
    ath_world *const world = world_from(content, 2, 1);
    const ath_entity first = spawn_at(world, "twig", -1, 0);
    spawn_at(world, "twig", 0, 0);
    spawn_at(world, "twig", 1, 0);
    const ath_entity last = spawn_at(world, "twig", 2, 0);
    assert_ok(ath_ignite(world, first, 0));
    run_ticks(world, 2);
    assert_false(burns(world, last));
    run_ticks(world, 1);
    assert_true(burns(world, last));
    ath_destroy_world(world);
}

static uint32_t one_neighbour(ath_world *world, ath_entity entity, ath_entity *found, uint32_t capacity, void *user) {
    (void)world, (void)entity, (void)capacity;
    found[0] = *(const ath_entity *)user;
    return 1;
}

TEST(a_host_s_neighbours_replace_the_grid_s) {
    ath_entity far = 0;
    ath_world_def def = engine_variant(0, 9, 1);
    def.space = (ath_space_hooks){.neighbours = one_neighbour, .user = &far};
    ath_world *const world = world_with(content, &def);
    const ath_entity near = spawn_at(world, "twig", 1, 0);
    far = spawn_at(world, "twig", 8, 0);
    assert_ok(ath_ignite(world, spawn_at(world, "twig", 0, 0), 0));
    run_ticks(world, 1);
    assert_true(burns(world, far) && !burns(world, near));
    ath_destroy_world(world);
}

TEST(the_living_outlast_their_fuel_and_can_be_lit_again_but_the_dead_burn_away) {
    ath_world *const world = world_from(content, 1, 1);
    const ath_entity scarecrow = spawn(world, "scarecrow");
    const ath_entity imp = spawn(world, "imp");
    for (uint32_t round = 0; round < 2; round++) {
        assert_ok(ath_ignite(world, scarecrow, 0));
        assert_ok(ath_ignite(world, imp, 0));
        run_ticks(world, 2);
        assert_true(burns(world, scarecrow) && burns(world, imp));
        run_ticks(world, 1);
        assert_int_equal(count_events(world, ATH_EVENT_BURNT_OUT), 2);
        assert_int_equal(ath_exists(world, scarecrow), round == 0);
    }
    assert_int_equal(pool_of(world, imp, ATH_HEALTH), 10000);
    ath_destroy_world(world);
}

TEST(a_burnt_field_grows_back) {
    ath_world *const world = world_from(content, 10, 10);
    for (int32_t i = 0; i < 100; i++) {
        const ath_cell cell = {i % 10, i / 10};
        spawn_at(world, "grass", (float)cell.x, (float)cell.y);
        assert_ok(ath_ignite_cell(world, cell.x, cell.y, 0));
    }
    run_ticks(world, 3);
    assert_int_equal(ath_count(world, ATH_FLAMMABLE) + ath_count(world, ATH_ON_FIRE), 0);
    run_ticks(world, 3000);
    assert_int_equal(ath_count(world, ATH_FLAMMABLE), 100);
    ath_destroy_world(world);
}

TEST(fire_remembers_who_lit_it) {
    ath_world *const world = world_from(content, 6, 1);
    const ath_entity arsonist = ath_spawn(world, 0);
    const ath_entity mouse = spawn_at(world, "mouse", 5, 0);
    spawn_at(world, "twig", 2, 0);
    for (int32_t x = 0; x < 6; x++) {
        pour(world, "oil", x == 2 ? 0 : 600, x, 0);
    }
    assert_ok(ath_ignite_cell(world, 0, 0, arsonist));
    assert_ok(ath_destroy(world, arsonist));
    run_ticks(world, 30);
    ath_event event = first_event(world, ATH_EVENT_DIED);
    assert_true(event.subject == mouse && event.blame == arsonist);
    uint32_t ignitions = 0;
    for (; event.cause; ignitions += event.kind == ATH_EVENT_IGNITED) {
        event = ath_events(world, NULL)[event.cause - 1];
    }
    assert_int_equal(ignitions, 6);
    ath_destroy_world(world);
}

TEST(only_the_top_layer_burns) {
    ath_world *const world = world_from(content, 1, 1);
    pour(world, "water", 1000, 0, 0);
    pour(world, "oil", 1000, 0, 0);
    assert_ok(ath_ignite_cell(world, 0, 0, 0));
    run_ticks(world, 2);
    assert_int_equal(ledger_of(world, "oil").burnt, 2 * 67);
    pour(world, "foam", 10, 0, 0);
    assert_false(ath_is_cell_burning(world, 0, 0));
    run_ticks(world, 2);
    assert_int_equal(first_event(world, ATH_EVENT_BURNT_OUT).what, id_of(world, ATH_KIND_MATERIAL, "oil"));
    assert_int_equal(ledger_of(world, "oil").burnt, 2 * 67);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(still_lava_notices_what_comes_to_it) {
    ath_world *const world = world_from(content, 200, 1);
    const ath_entity twig = spawn_at(world, "twig", 150, 0);
    pour(world, "lava", 1000, 63, 0);
    run_ticks(world, 5);
    assert_ok(ath_move(world, twig, 64, 0));
    run_ticks(world, 1);
    assert_true(burns(world, twig));
    run_ticks(world, 5);
    const ath_entity mouse = spawn_at(world, "mouse", 63, 0);
    run_ticks(world, 2);
    assert_false(ath_is_alive(world, mouse));
    assert_ok(ath_destroy(world, mouse));
    run_ticks(world, 2);
    pour(world, "spirit", 1000, 64, 0);
    run_ticks(world, 1);
    assert_true(ath_is_cell_burning(world, 64, 0));
    pour(world, "oil", 100, 63, 0);
    run_ticks(world, 3);
    assert_int_equal(ledger_of(world, "oil").burnt, 100);
    ath_destroy_world(world);
}

static uint64_t hash_of_a_crowd(bool reversed) {
    ath_world *const world = world_from(content, 2, 1);
    ath_entity logs[40];
    for (uint32_t i = 0; i < COUNT_OF(logs); i++) {
        logs[i] = spawn_at(world, "log", 1, 0);
    }
    for (uint32_t i = 0; i < COUNT_OF(logs); i++) {
        assert_ok(ath_move(world, logs[reversed ? COUNT_OF(logs) - 1 - i : i], 0, 0));
    }
    assert_ok(ath_ignite(world, logs[3], logs[3]));
    assert_ok(ath_ignite(world, logs[9], logs[9]));
    run_ticks(world, 3);
    const uint64_t hash = ath_hash(world);
    ath_destroy_world(world);
    return hash;
}

TEST(the_order_of_arrival_in_a_cell_changes_nothing) {
    assert_int_equal(hash_of_a_crowd(false), hash_of_a_crowd(true));
}

static void light_the_next_cell(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    if (!before && after) {
        const ath_position *const position = ath_get(world, entity, ATH_POSITION);
        ath_ignite_cell(world, (int32_t)position->x + 2, 0, entity);
    }
}

TEST(a_hook_sees_things_catch_and_may_light_more) {
    ath_content *const loaded = content_from(content);
    assert_ok(ath_register_hook(loaded, ATH_ON_FIRE, light_the_next_cell, NULL));
    const ath_world_def def = engine_variant(0, 7, 1);
    ath_world *const world = ath_create_world(loaded, &def);
    for (int32_t i = 0; i < 8; i++) {
        spawn_at(world, "twig", (float)(i % 4 * 2), 0);
    }
    assert_ok(ath_ignite_cell(world, 0, 0, 0));
    run_ticks(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_IGNITED), 8);
    assert_int_equal(ath_count(world, ATH_ON_FIRE), 8);
    ath_destroy_world(world);
    ath_destroy_content(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_certain_fire_is_a_diamond_on_things_and_on_fluid_across_chunks),
        cmocka_unit_test(each_fire_in_reach_rolls_on_its_own_with_a_grid_or_without),
        cmocka_unit_test(fire_crosses_the_edge_of_the_grid_both_ways),
        cmocka_unit_test(a_host_s_neighbours_replace_the_grid_s),
        cmocka_unit_test(the_living_outlast_their_fuel_and_can_be_lit_again_but_the_dead_burn_away),
        cmocka_unit_test(a_burnt_field_grows_back),
        cmocka_unit_test(fire_remembers_who_lit_it),
        cmocka_unit_test(only_the_top_layer_burns),
        cmocka_unit_test(still_lava_notices_what_comes_to_it),
        cmocka_unit_test(the_order_of_arrival_in_a_cell_changes_nothing),
        cmocka_unit_test(a_hook_sees_things_catch_and_may_light_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
