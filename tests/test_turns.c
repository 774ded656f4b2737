// Steps, speed and turns.
#include "support/drawing.h"

static const char *const text =
    "statuses:\n"
    "  afraid: { control: [flee] }\n"
    "  hobbled: { control: [movementRestricted, rotationRestricted], modifiers: { attribute: speed, multiply: 0.5 } }\n"
    "  frozen: { duration: 1, modifiers: { attribute: speed, multiply: 0.001 } }\n"
    "prefabs:\n"
    "  pacer: { behaviour: { wanders: 1 } }\n"
    "  hare: { extends: pacer, attributes: { speed: 2 } }\n"
    "  snail: { extends: pacer, creature: { turn: 4 turns } }";

static void give(ath_world *world, ath_entity entity, const char *status, ath_entity source) {
    assert_ok(ath_apply_status(world, entity, id_of(world, ATH_KIND_STATUS, status), source));
}

// Returns how long it had to wait.
static ath_time wait_for_turn(ath_world *world, ath_entity entity) {
    const ath_time start = ath_now(world);
    assert_ok(ath_advance_until_ready(world, entity, 60 * ATH_SECOND));
    return ath_now(world) - start;
}

TEST(a_step_says_what_is_in_the_way) {
    ath_world *const world = world_drawn(".#.\n"
                                         "+..\n"
                                         "...\n",
                                         text, NULL);
    const ath_entity hero = spawn_at(world, "player", 1.25F, 1.5F);
    const ath_entity other = spawn_at(world, "player", 2, 1);
    ath_entity obstacle = 0;
    assert_int_equal(ath_walk(world, hero, 0, -1, &obstacle), ATH_WALK_WALL);
    assert_int_equal(ath_walk(world, hero, -1, -1, &obstacle), ATH_WALK_CORNER);
    assert_int_equal(ath_walk(world, hero, -1, 0, &obstacle), ATH_WALK_BLOCKED);
    assert_true(ath_has(world, obstacle, ATH_OPENABLE));
    assert_int_equal(ath_walk(world, hero, 1, 0, &obstacle), ATH_WALK_OCCUPIED);
    assert_int_equal(obstacle, other);
    assert_int_equal(ath_walk(world, other, 1, 0, NULL), ATH_WALK_WALL);
    assert_int_equal(ath_walk(world, spawn(world, "player"), 1, 0, NULL), ATH_WALK_OFF_GRID);
    assert_int_equal(ath_walk(world, hero, 2, 0, NULL), ATH_WALK_ERROR);
    assert_int_equal(ath_walk(world, hero, 0, 0, NULL), ATH_WALK_ERROR);
    assert_int_equal(ath_judge_walk(world, hero, 1, -1, NULL), ATH_WALKED);
    assert_in_cell(world, hero, 1, 1);

    assert_ok(ath_set(world, other, ATH_DEAD, NULL));
    assert_int_equal(ath_walk(world, other, 0, 1, NULL), ATH_WALK_DEAD);
    assert_int_equal(ath_walk(world, hero, 1, 0, &obstacle), ATH_WALKED);
    assert_true(!obstacle && ath_locate(world, hero)->x == 2.25F && ath_locate(world, hero)->y == 1.5F);
    assert_int_equal(ath_walk(world, hero, 0, 1, NULL), ATH_WALK_TOO_SOON);
    wait_for_turn(world, hero);
    const ath_event step = first_event(world, ATH_EVENT_STEPPED);
    assert_true(step.subject == hero && step.blame == hero && step.x == 2 && step.y == 1);
    ath_destroy_world(world);
}

TEST(crowd_control_limits_steps) {
    ath_world *const world = world_from(text, 9, 9);
    const ath_entity hero = spawn_at(world, "player", 4, 4);
    static const char *const holds[] = {"rooted", "stunned"};
    for (uint32_t i = 0; i < COUNT_OF(holds); i++) {
        give(world, hero, holds[i], 0);
        assert_int_equal(ath_walk(world, hero, 1, 0, NULL), ATH_WALK_HELD);
        wait_for(world, 5);
    }
    give(world, hero, "afraid", spawn_at(world, "player", 8, 4));
    assert_int_equal(ath_walk(world, hero, 1, 1, NULL), ATH_WALK_AFRAID);
    assert_int_equal(ath_walk(world, hero, -1, 1, NULL), ATH_WALKED);
    assert_int_equal(wait_for_turn(world, hero), 500000);
    give(world, hero, "hobbled", 0);
    assert_int_equal(ath_walk(world, hero, -1, 0, NULL), ATH_WALKED);
    assert_int_equal(wait_for_turn(world, hero), 1000000);
    assert_true(ath_locate(world, hero)->facing == 135);
    ath_destroy_world(world);
}

TEST(advancing_until_ready_waits_for_turns_casts_and_stuns) {
    ath_world *const world = world_from(text, 9, 9);
    const ath_entity hero = spawn_at(world, "player", 4, 4);
    assert_int_equal(wait_for_turn(world, hero), 0);
    assert_ok(ath_end_turn(world, hero));
    assert_false(ath_can_act(world, hero));
    assert_int_equal(wait_for_turn(world, hero), 500000);
    assert_int_equal(ath_count_ticks(world), 1);

    give(world, hero, "hasted", 0);
    assert_ok(ath_end_turn(world, hero));
    assert_int_equal(wait_for_turn(world, hero), 333000);
    assert_int_equal(ath_cast_named(world, hero, "Heal", hero), ATH_ACCEPTED);
    assert_ok(ath_end_turn(world, hero));
    assert_int_equal(wait_for_turn(world, hero), 1000000);
    assert_true(count_events(world, ATH_EVENT_CAST_STARTED) == 1 && count_events(world, ATH_EVENT_CAST_SUCCEEDED) == 1);

    give(world, hero, "stunned", 0);
    assert_ok(ath_advance_until_ready(world, hero, 700000));
    assert_int_equal(wait_for_turn(world, hero), 1300000);
    assert_true(ath_can_act(world, hero));
    assert_int_equal(ath_end_turn(world, spawn(world, "door")), ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
}

TEST(the_wait_ends_at_a_death) {
    ath_world *const world = world_from("prefabs: { doomed: { extends: player, health: 2 } }", 2, 2);
    const ath_entity hero = spawn_at(world, "doomed", 0, 0);
    give(world, hero, "unconscious", 0);
    give(world, hero, "poisoned", 0);
    assert_int_equal(wait_for_turn(world, hero), 2000000);
    assert_false(ath_is_alive(world, hero));
    ath_destroy_world(world);
}

TEST(a_slowness_ends_with_its_status) {
    ath_world *const world = world_from(text, 9, 9);
    const ath_entity hero = spawn_at(world, "player", 4, 4);
    give(world, hero, "frozen", 0);
    assert_int_equal(ath_walk(world, hero, 1, 0, NULL), ATH_WALKED);
    assert_int_equal(wait_for_turn(world, hero), 1499000);
    ath_destroy_world(world);
}

TEST(creatures_act_as_often_as_their_speed_says) {
    static const struct {
        const char *prefab;
        uint32_t steps;
    } cases[] = {{"pacer", 20}, {"hare", 40}, {"snail", 5}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        ath_world *const world = world_from(text, 101, 101);
        spawn_at(world, cases[i].prefab, 50, 50);
        wait_for(world, 10);
        assert_int_equal(count_events(world, ATH_EVENT_STEPPED), cases[i].steps);
        ath_destroy_world(world);
    }
}

TEST(a_crowd_is_spread_over_the_frames) {
    ath_world *const world = world_from(text, 200, 200);
    for (int32_t y = 10; y < 190; y += 6) {
        for (int32_t x = 10; x < 190; x += 6) {
            spawn_at(world, "pacer", (float)x, (float)y);
        }
    }
    for (uint32_t frame = 0; frame < 60; frame++) {
        wait_for(world, 1.0 / 60);
        assert_in_range(count_events(world, ATH_EVENT_STEPPED), 10, 60);
    }
    ath_destroy_world(world);
}

TEST(a_creature_goes_on_in_another_world_and_after_it_is_revived) {
    ath_content *const content = content_from(text);
    ath_world_def def = ath_default_world_def();
    def.width = def.height = 101;
    ath_world *const old = ath_create_world(content, &def);
    ath_world *const world = ath_create_world(content, &def);
    ath_destroy_content(content);
    ath_entity pacer = spawn_at(old, "pacer", 50, 50);
    wait_for(old, 5);
    pacer = ath_transfer(old, pacer, world, NULL);
    wait_for(world, 5);
    assert_int_equal(count_events(world, ATH_EVENT_STEPPED), 10);
    assert_ok(ath_set(world, pacer, ATH_DEAD, NULL));
    wait_for(world, 5);
    assert_int_equal(count_events(world, ATH_EVENT_STEPPED), 0);
    assert_ok(ath_remove(world, pacer, ATH_DEAD));
    wait_for(world, 5);
    assert_int_equal(count_events(world, ATH_EVENT_STEPPED), 10);
    ath_destroy_world(old);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_says_what_is_in_the_way),
        cmocka_unit_test(crowd_control_limits_steps),
        cmocka_unit_test(advancing_until_ready_waits_for_turns_casts_and_stuns),
        cmocka_unit_test(the_wait_ends_at_a_death),
        cmocka_unit_test(a_slowness_ends_with_its_status),
        cmocka_unit_test(creatures_act_as_often_as_their_speed_says),
        cmocka_unit_test(a_crowd_is_spread_over_the_frames),
        cmocka_unit_test(a_creature_goes_on_in_another_world_and_after_it_is_revived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
