#include "support/support.h"

#include "space/space.h"

TEST(the_index_agrees_with_a_search_of_every_entity) {
    enum { COUNT = 400 };
    ath_world *const world = world_from("", 70, 20);
    ath_entity entities[COUNT] = {0};
    ath_indices found = {0};
    uint64_t seed = 7;
    for (uint32_t step = 0; step < 5000; step++) {
        ath_entity *const entity = &entities[random_below(&seed, COUNT)];
        const float x = (float)random_below(&seed, 480) / 4 - 25;
        const float y = (float)random_below(&seed, 160) / 4 - 10;
        if (!*entity) {
            *entity = ath_spawn_at(world, 0, x, y);
        } else if (random_below(&seed, 8)) {
            assert_ok(ath_move(world, *entity, x, y));
        } else {
            assert_ok(ath_destroy(world, *entity));
            *entity = 0;
        }
        const ath_cell low = ath_cell_at(world, x - (float)random_below(&seed, step % 50 ? 9 : 900), y);
        const ath_cell high = ath_cell_at(world, x + 1, y + (float)random_below(&seed, step % 50 ? 9 : 900));
        assert_true(ath_gather_in_box(world, low, high, &found));
        uint32_t count = 0;
        for (ath_query query = {.with = {ATH_POSITION}}; ath_next(world, &query);) {
            const ath_cell cell = ath_cell_of(world, query.values[0]);
            if (cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y) {
                assert_true(count < found.count && found.items[count++] == ath_index(query.entity));
            }
        }
        assert_int_equal(count, found.count);
    }
    ATH_FREE_ARRAY(&world->memory, &found);
    ath_destroy_world(world);
}

TEST(a_cell_is_blocked_while_a_living_blocker_stands_in_it) {
    ath_world *const world = world_from("prefabs: { crate: { blocking: true, health: 1 } }", 4, 4);
    const ath_entity first = spawn_at(world, "crate", 1.5F, 1);
    const ath_entity second = spawn_at(world, "crate", 1, 1.5F);
    assert_ok(ath_move(world, first, 2, 1));
    assert_int_equal(ath_get_passage(world, 1, 1), ATH_PASSAGE_BLOCKED);
    assert_ok(ath_damage(world, second, ATH_UNIT, 0, 0));
    assert_int_equal(ath_get_passage(world, 1, 1), 0);
    assert_ok(ath_destroy(world, first));
    assert_int_equal(ath_get_passage(world, 2, 1), 0);
    assert_ok(ath_set_terrain(world, 3, 3, &(ath_terrain){.floor = 2000}));
    assert_ok(ath_set_terrain(world, 3, 3, &(ath_terrain){.floor = 2000, .solid = true}));
    wait_for(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_PASSAGE_CHANGED), 5);
    assert_int_equal(ath_get_terrain(world, 3, 3).floor, 2000);
    assert_true(ath_get_terrain(world, 4, 0).solid && ath_get_terrain(world, -1, 0).solid);
    assert_int_equal(ath_set_terrain(world, 0, 0, &(ath_terrain){.floor = 10001}), ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
}

TEST(cells_follow_the_hosts_size_and_origin) {
    ath_world_def def = ath_default_world_def();
    def.width = def.height = 8;
    def.cell_size = 2;
    def.origin_x = -4;
    ath_world *const world = world_with("", &def);
    const ath_entity entity = ath_spawn_at(world, 0, -0.5F, 2);
    ath_entity found = 0;
    assert_int_equal(ath_entities_at(world, 1, 1, &found, 1), 1);
    assert_int_equal(found, entity);
    assert_int_equal(ath_cell_at(world, -4.5F, 0).x, -1);
    ath_destroy_world(world);
}

static float measure_with(const char *settings) {
    ath_world *const world = world_from(settings, 0, 0);
    float distance = 0;
    const ath_entity origin = ath_spawn_at(world, 0, 0, 0);
    assert_false(ath_distance(world, origin, ath_spawn(world, 0), &distance));
    assert_true(ath_distance(world, origin, ath_spawn_at(world, 0, 3, -4), &distance));
    ath_destroy_world(world);
    return distance;
}

TEST(distance_follows_the_setting) {
    assert_true(measure_with("") == 5);
    assert_true(measure_with("settings: { distance: chebyshev }") == 4);
    assert_true(measure_with("settings: { distance: manhattan }") == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_agrees_with_a_search_of_every_entity),
        cmocka_unit_test(a_cell_is_blocked_while_a_living_blocker_stands_in_it),
        cmocka_unit_test(cells_follow_the_hosts_size_and_origin),
        cmocka_unit_test(distance_follows_the_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
