#include "support/drawing.h"

#include <stdlib.h>

// Wider and taller than a chunk.
enum { WIDTH = 70, HEIGHT = 20, CELLS = WIDTH * HEIGHT };

static const char *const text = "prefabs:\n"
                                "  hiker: { health: 10, creature: {}, inventory: {} }\n"
                                "  warden: { extends: hiker, inventory: { items: [key] } }\n"
                                "  statue: { blocking: true }";

static ath_path_def walking(ath_entity walker) {
    ath_path_def def = ath_default_path_def();
    def.walker = walker;
    return def;
}

static uint32_t cost_of(ath_world *world, ath_path_def def, ath_cell from, ath_cell to) {
    ath_path path;
    assert_ok(ath_find_path(world, &def, from, to, NULL, 0, &path));
    return path.cost;
}

typedef struct chart {
    ath_world *world;
    uint32_t tolls[CELLS], costs[CELLS];
} chart;

static void scatter(chart *map, uint64_t *seed, uint32_t walls) {
    map->world = world_from(text, WIDTH, HEIGHT);
    for (int32_t cell = 0; cell < CELLS; cell++) {
        const int32_t x = cell % WIDTH;
        const int32_t y = cell / WIDTH;
        const uint32_t roll = random_below(seed, 100);
        static const char *const things[] = {"door", "statue", "hiker"};
        static const uint32_t tolls[] = {20, ATH_NO_WAY, 30};
        map->tolls[cell] = roll < 6 ? tolls[roll / 2] : roll < 12 ? 200 : roll < 12 + walls ? ATH_NO_WAY : 0;
        if (roll < 6) {
            spawn_at(map->world, things[roll / 2], (float)x, (float)y);
        } else if (roll < 12) {
            assert_ok(ath_pour_fluid(map->world, id_of(map->world, ATH_KIND_MATERIAL, "lava"), 1, x, y));
        } else if (roll < 12 + walls) {
            make_solid(map->world, x, y);
        }
    }
}

static bool is_closed(const chart *map, int32_t x, int32_t y) {
    return ath_get_passage(map->world, x, y) & (ATH_PASSAGE_SOLID | ATH_PASSAGE_BLOCKED);
}

static uint32_t cost_of_step(const chart *map, ath_cell from, ath_cell to, ath_cell goal) {
    const bool is_diagonal = from.x != to.x && from.y != to.y;
    if (ath_get_terrain(map->world, to.x, to.y).solid ||
        (is_diagonal && is_closed(map, from.x, to.y) && is_closed(map, to.x, from.y))) {
        return ATH_NO_WAY;
    }
    const uint32_t toll = to.x == goal.x && to.y == goal.y ? 0 : map->tolls[to.y * WIDTH + to.x];
    return toll == ATH_NO_WAY ? toll : toll + (is_diagonal ? ATH_DIAGONAL_COST : ATH_STRAIGHT_COST);
}

// The slow, plain way: improve every cell from its neighbours until nothing changes.
static void relax(chart *map, ath_cell goal) {
    for (int32_t cell = 0; cell < CELLS; cell++) {
        map->costs[cell] = cell == goal.y * WIDTH + goal.x ? 0 : ATH_NO_WAY;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = 0; i < CELLS * 9; i++) {
            const ath_cell from = {i / 9 % WIDTH, i / 9 / WIDTH};
            const ath_cell to = {from.x + i % 3 - 1, from.y + i / 3 % 3 - 1};
            const uint32_t step = map->tolls[i / 9] == ATH_NO_WAY ? ATH_NO_WAY : cost_of_step(map, from, to, goal);
            if (step != ATH_NO_WAY && (uint64_t)step + map->costs[to.y * WIDTH + to.x] < map->costs[i / 9]) {
                map->costs[i / 9] = step + map->costs[to.y * WIDTH + to.x];
                has_changed = true;
            }
        }
    }
}

static ath_cell random_free_cell(const chart *map, uint64_t *seed) {
    int32_t cell = 0;
    do {
        cell = (int32_t)random_below(seed, CELLS);
    } while (map->tolls[cell] == ATH_NO_WAY);
    return (ath_cell){cell % WIDTH, cell / WIDTH};
}

static bool check_path(const chart *map, const ath_path_def *def, ath_cell from, ath_cell goal) {
    ath_cell cells[CELLS];
    ath_path path;
    assert_ok(ath_find_path(map->world, def, from, goal, cells, CELLS, &path));
    assert_int_equal(path.cost, map->costs[from.y * WIDTH + from.x]);
    uint64_t cost = 0;
    for (uint32_t i = 0; i < path.steps; from = cells[i++]) {
        assert_true(abs(cells[i].x - from.x) <= 1 && abs(cells[i].y - from.y) <= 1);
        cost += cost_of_step(map, from, cells[i], goal);
    }
    assert_true(path.cost == ATH_NO_WAY ? !path.steps : cost == path.cost && from.x == goal.x && from.y == goal.y);
    return path.steps;
}

TEST(paths_and_distance_maps_are_the_cheapest_on_random_maps) {
    static chart map;
    uint32_t found = 0;
    for (uint64_t number = 1; number <= 10; number++) {
        uint64_t seed = number;
        scatter(&map, &seed, (uint32_t)number * 4);
        const ath_path_def def = walking(spawn(map.world, "hiker"));
        const ath_cell goal = random_free_cell(&map, &seed);
        uint32_t costs[CELLS];
        relax(&map, goal);
        assert_ok(ath_distance_map(map.world, &def, &goal, 1, &(ath_window){0, 0, WIDTH, HEIGHT}, costs));
        assert_memory_equal(costs, map.costs, sizeof costs);
        for (uint32_t i = 0; i < 60; i++) {
            found += check_path(&map, &def, random_free_cell(&map, &seed), goal);
        }
        ath_destroy_world(map.world);
    }
    assert_in_range(found, 200, 590);
}

TEST(a_locked_door_needs_its_key) {
    ath_world *const world = world_drawn(".+.*.\n", text, NULL);
    const ath_cell start = {0, 0};
    ath_path_def def = walking(spawn_at(world, "hiker", 0, 0));
    assert_int_equal(cost_of(world, def, start, (ath_cell){2, 0}), 40);
    assert_int_equal(cost_of(world, def, start, (ath_cell){3, 0}), 50);
    assert_int_equal(cost_of(world, def, start, (ath_cell){4, 0}), ATH_NO_WAY);
    def.walker = spawn(world, "warden");
    assert_int_equal(cost_of(world, def, start, (ath_cell){4, 0}), 100);
    def.door_cost = ATH_NO_WAY;
    assert_int_equal(cost_of(world, def, start, (ath_cell){2, 0}), ATH_NO_WAY);
    ath_destroy_world(world);
}

TEST(a_hazard_counts_only_for_those_whom_it_hurts) {
    ath_world *const world = world_drawn(".~.\n"
                                         ".#.\n"
                                         "...\n",
                                         text, NULL);
    const ath_cell from = {0, 0};
    const ath_cell to = {2, 0};
    assert_int_equal(cost_of(world, walking(spawn(world, "hiker")), from, to), 48);
    assert_int_equal(cost_of(world, walking(spawn(world, "player")), from, to), 20);
    assert_int_equal(cost_of(world, walking(spawn(world, "lavaGolem")), from, to), 20);
    make_solid(world, 1, 2);
    assert_int_equal(cost_of(world, walking(spawn(world, "hiker")), from, to), 220);
    ath_destroy_world(world);
}

TEST(a_distance_map_has_many_goals_a_limit_and_any_window) {
    ath_world *const world = world_drawn(".......#\n", text, NULL);
    ath_path_def def = ath_default_path_def();
    def.max_cost = 20;
    uint32_t costs[10];
    const ath_cell goals[] = {{0, 0}, {6, 0}, {7, 0}};
    assert_ok(ath_distance_map(world, &def, goals, 3, &(ath_window){-1, 0, 10, 1}, costs));
    const uint32_t expected[] = {ATH_NO_WAY, 0, 10, 20, ATH_NO_WAY, 20, 10, 0, ATH_NO_WAY, ATH_NO_WAY};
    assert_memory_equal(costs, expected, sizeof costs);
    ath_destroy_world(world);
}

TEST(a_short_path_on_a_huge_map_takes_little_memory) {
    ath_world *const world = world_from("", 4096, 4096);
    const size_t before = ath_world_memory(world);
    ath_cell cells[2];
    ath_path path;
    assert_ok(ath_find_path(world, NULL, (ath_cell){2000, 2000}, (ath_cell){2100, 2000}, cells, 2, &path));
    assert_true(path.steps == 100 && cells[1].x == 2002 && cells[1].y == 2000);
    assert_in_range(ath_world_memory(world) - before, 1, 200000);
    ath_destroy_world(world);
}

TEST(a_wrong_call_says_what_is_wrong) {
    ath_world *const world = world_from("", 2, 2);
    const ath_cell cell = {0, 0};
    ath_path path;
    assert_int_equal(ath_find_path(world, NULL, cell, (ath_cell){0, 2}, NULL, 0, &path), ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "outside the map");
    assert_int_equal(ath_find_path(world, &(ath_path_def){.door_cost = 301}, cell, cell, NULL, 0, &path),
                     ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "from 0 to 300");
    assert_int_equal(ath_find_path(world, &(ath_path_def){.walker = 77}, cell, cell, NULL, 0, &path), ATH_ERROR_STALE);
    assert_int_equal(ath_find_path(world, NULL, cell, cell, NULL, 0, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_distance_map(world, NULL, NULL, 1, &(ath_window){0}, &path.cost), ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_and_distance_maps_are_the_cheapest_on_random_maps),
        cmocka_unit_test(a_locked_door_needs_its_key),
        cmocka_unit_test(a_hazard_counts_only_for_those_whom_it_hurts),
        cmocka_unit_test(a_distance_map_has_many_goals_a_limit_and_any_window),
        cmocka_unit_test(a_short_path_on_a_huge_map_takes_little_memory),
        cmocka_unit_test(a_wrong_call_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
