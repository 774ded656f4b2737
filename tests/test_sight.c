#include "support/arena.h"

static const char *const text =
    "spells:\n"
    "  Bolt: { needsSight: false, projectile: 100, effects: { damage: 0.001 } }\n"
    "  Look: { castDuration: 1 }\n"
    "  Shove: { needsSight: false, effects: { knockBack: 30 } }\n"
    "  Blast: { targeting: { shape: sourceBasedAOE, radius: 30 }, effects: { damage: 1 } }\n"
    "prefabs: { curtain: { health: 1, opaque: true }, fence: { blocking: true } }";

static void place(ath_entity entity, uint32_t cell) {
    const uint32_t row = cell / 20;
    assert_ok(ath_move(world, entity, (float)(cell % 20), (float)row));
}

TEST(sight_is_symmetric_on_random_maps) {
    uint32_t seen = 0;
    for (uint64_t map = 1; map <= 12; map++) {
        uint64_t seed = map;
        open_arena(text);
        for (uint32_t i = 0; i < map * 10; i++) {
            const int32_t cell = (int32_t)random_below(&seed, 400);
            build_wall(cell % 20, cell / 20);
        }
        for (uint32_t i = 0; i < 4000; i++) {
            place(mage, random_below(&seed, 400));
            place(dummy, random_below(&seed, 400));
            assert_int_equal(ath_can_see(world, mage, dummy), ath_can_see(world, dummy, mage));
            seen += ath_can_see(world, mage, dummy);
        }
    }
    assert_in_range(seen, 8000, 40000);
}

// The solid cells are those whose x and y add up to 9, and each touches the next only at a corner.
TEST(nothing_crosses_a_diagonal_wall) {
    open_arena(text);
    for (int32_t x = 0; x <= 9; x++) {
        build_wall(x, 9 - x);
    }
    for (uint32_t pair = 0; pair < 240 * 240; pair++) {
        const uint32_t from = pair / 240;
        const uint32_t to = pair % 240;
        const int32_t side = (int32_t)(from % 20 + from / 20) - 9;
        if (from % 20 > 11 || to % 20 > 11 || side * ((int32_t)(to % 20 + to / 20) - 9) >= 0) {
            continue;
        }
        place(mage, from);
        place(dummy, to);
        assert_false(ath_can_see(world, mage, dummy));
        assert_casts("Blast", 0);
        assert_casts("Bolt", dummy);
        wait_for(world, 0.2);
        assert_health(dummy, 100);
        assert_int_equal(cast_by(dummy, "Shove", mage), ATH_ACCEPTED);
        const ath_position *const at = ath_locate(world, mage);
        const ath_cell cell = ath_cell_at(world, at->x, at->y);
        assert_true(side * (cell.x + cell.y - 9) > 0);
    }
}

TEST(a_bolt_reaches_exactly_what_can_be_seen) {
    uint64_t seed = 5;
    open_arena(text);
    for (uint32_t i = 0; i < 60; i++) {
        const int32_t cell = (int32_t)random_below(&seed, 400);
        build_wall(cell % 20, cell / 20);
    }
    for (uint32_t i = 0; i < 3000; i++) {
        const uint32_t to = random_below(&seed, 400);
        place(mage, random_below(&seed, 400));
        place(dummy, to);
        if (!ath_get_passage(world, (int32_t)to % 20, (int32_t)to / 20)) {
            assert_casts("Bolt", dummy);
            wait_for(world, 0.3);
            assert_int_equal(count_events(world, ATH_EVENT_DAMAGED), ath_can_see(world, mage, dummy));
        }
    }
}

TEST(what_is_opaque_hides_until_it_dies_and_can_be_seen_itself) {
    open_arena(text);
    spawn_at(world, "fence", 3, 2);
    assert_casts("Look", dummy);
    const ath_entity curtain = spawn_at(world, "curtain", 4, 2);
    wait_for(world, 1);
    assert_int_equal(first_event(world, ATH_EVENT_CAST_FAILED).detail, ATH_REFUSED_NO_LINE_OF_SIGHT);
    assert_int_equal(cast_by(mage, "Look", dummy), ATH_REFUSED_NO_LINE_OF_SIGHT);
    assert_true(ath_can_see(world, mage, curtain));
    assert_ok(ath_damage(world, curtain, ATH_UNIT, 0, 0));
    assert_casts("Look", dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sight_is_symmetric_on_random_maps),
        ARENA_TEST(nothing_crosses_a_diagonal_wall),
        ARENA_TEST(a_bolt_reaches_exactly_what_can_be_seen),
        ARENA_TEST(what_is_opaque_hides_until_it_dies_and_can_be_seen_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
