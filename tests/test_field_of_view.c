#include "support/drawing.h"

#include <math.h>

// Large enough for a beam to be split.
enum { WIDTH = 75, HEIGHT = 70 };

static ath_world *random_map(uint64_t *seed, const char *text, uint32_t obstacles) {
    ath_world *const world = world_from(text, WIDTH, HEIGHT);
    for (uint32_t i = 0; i < obstacles; i++) {
        const int32_t x = (int32_t)random_below(seed, WIDTH);
        const int32_t y = (int32_t)random_below(seed, HEIGHT);
        if (i % 4) {
            make_solid(world, x, y);
        } else if (i % 8) {
            assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "smoke"), ATH_UNIT, x, y));
        } else {
            spawn_at(world, "door", (float)x, (float)y);
        }
    }
    return world;
}

// Returns how many cells are seen.
static uint32_t compare_with_lines(ath_world *world, ath_cell from, float radius) {
    uint8_t cells[WIDTH * HEIGHT];
    assert_ok(ath_field_of_view(world, from, radius, &(ath_window){0, 0, WIDTH, HEIGHT}, cells));
    const ath_entity eye = ath_spawn_at(world, 0, (float)from.x, (float)from.y);
    const ath_entity mote = ath_spawn(world, 0);
    uint32_t seen = 0;
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            float distance = 0;
            assert_ok(ath_move(world, mote, (float)x, (float)y));
            assert_true(ath_distance(world, eye, mote, &distance));
            const uint8_t visibility = cells[y * WIDTH + x];
            assert_int_equal(visibility == ATH_SEEN, distance <= radius && ath_can_see(world, eye, mote));
            assert_true(
                visibility != ATH_GLIMPSED ||
                (distance <= radius && (ath_get_passage(world, x, y) ||
                                        ath_fluid_depth(world, id_of(world, ATH_KIND_MATERIAL, "smoke"), x, y))));
            seen += visibility == ATH_SEEN;
        }
    }
    assert_ok(ath_destroy(world, eye));
    assert_ok(ath_destroy(world, mote));
    return seen;
}

TEST(the_field_of_view_agrees_with_single_lines_in_every_cell) {
    static const char *const metrics[] = {"", "settings: { distance: chebyshev }", "settings: { distance: manhattan }"};
    static const float radii[] = {0, 1, 1.5F, 5, 8, 20, 100};
    uint32_t seen = 0;
    for (uint64_t map = 0; map < 18; map++) {
        uint64_t seed = map + 1;
        ath_world *const world = random_map(&seed, metrics[map % 3], (uint32_t)(map * map * map / 2));
        for (uint32_t i = 0; i < 21; i++) {
            const int32_t x = (int32_t)random_below(&seed, WIDTH);
            seen += compare_with_lines(world, (ath_cell){x, (int32_t)random_below(&seed, HEIGHT)}, radii[i % 7]);
        }
        ath_destroy_world(world);
    }
    assert_true(seen > 40000);
}

TEST(a_room_shows_all_its_walls_and_nothing_behind_them) {
    ath_world *const world = world_drawn("..........\n"
                                         ".########.\n"
                                         ".#......#.\n"
                                         ".#......+.\n"
                                         ".########.\n",
                                         "", NULL);
    uint8_t cells[7][12];
    assert_ok(ath_field_of_view(world, (ath_cell){2, 2}, INFINITY, &(ath_window){-1, -1, 12, 7}, cells[0]));
    for (int32_t y = -1; y < 6; y++) {
        for (int32_t x = -1; x < 11; x++) {
            assert_int_equal(cells[y + 1][x + 1] != ATH_UNSEEN, x >= 1 && x <= 8 && y >= 1 && y <= 4);
        }
    }
    assert_int_equal(cells[2][2], ATH_GLIMPSED);
    assert_int_equal(cells[4][9], ATH_SEEN);
    ath_destroy_world(world);
}

TEST(a_radius_is_in_the_units_of_positions) {
    ath_world_def def = ath_default_world_def();
    def.cell_size = 2;
    ath_world *const world = world_drawn("......\n", "", &def);
    uint8_t cells[6];
    assert_ok(ath_field_of_view(world, (ath_cell){0, 0}, 6, &(ath_window){0, 0, 6, 1}, cells));
    assert_memory_equal(cells, ((uint8_t[]){ATH_SEEN, ATH_SEEN, ATH_SEEN, ATH_SEEN, ATH_UNSEEN, ATH_UNSEEN}), 6);
    ath_destroy_world(world);
}

TEST(a_wrong_call_says_what_is_wrong) {
    ath_world *const world = world_from("", 2, 2);
    const ath_window window = {0, 0, 2, 2};
    uint8_t cells[4];
    assert_int_equal(ath_field_of_view(world, (ath_cell){2, 0}, 1, &window, cells), ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "outside the map");
    assert_int_equal(ath_field_of_view(world, (ath_cell){0, 0}, NAN, &window, cells), ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "radius");
    assert_int_equal(ath_field_of_view(world, (ath_cell){0, 0}, 1, &(ath_window){0, 0, -1, 2}, cells),
                     ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "a window is from 0");
    assert_int_equal(ath_field_of_view(world, (ath_cell){0, 0}, 1, NULL, cells), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_field_of_view(NULL, (ath_cell){0, 0}, 1, &window, cells), ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_of_view_agrees_with_single_lines_in_every_cell),
        cmocka_unit_test(a_room_shows_all_its_walls_and_nothing_behind_them),
        cmocka_unit_test(a_radius_is_in_the_units_of_positions),
        cmocka_unit_test(a_wrong_call_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
