#include "support/arena.h"

static const char *const text =
    "spells:\n"
    "  Bolt: { projectile: 2, cost: { qi: 5 }, effects: { damage: 10 } }\n"
    "  Arrow: { projectile: { speed: 2, interceptable: true }, effects: { damage: 10 } }\n"
    "  Spark: { projectile: { speed: 2, lifetime: 1 }, effects: { damage: 10 } }\n"
    "  Shell: { projectile: { speed: 2, hostReports: true, lifetime: 9 }, effects: { damage: 10 } }\n"
    "  Bomb: { projectile: 2, needsSight: false, targeting: { shape: groundTargettedAOE, radius: 1 }, effects: { "
    "damage: 10 } }";

TEST(a_projectile_is_paid_for_at_launch_and_lands_after_its_flight) {
    open_arena(text);
    assert_casts("Bolt", dummy);
    assert_int_equal(pool_of(world, mage, ATH_QI), 95000);
    wait_for(world, 1);
    assert_times(ATH_EVENT_CAST_SUCCEEDED, "0");
    assert_at(first_event(world, ATH_EVENT_LAUNCHED).subject, 4, 2);
    assert_ok(ath_destroy(world, mage));
    wait_for(world, 1);
    assert_times(ATH_EVENT_DAMAGED, "1.5");
    assert_int_equal(first_event(world, ATH_EVENT_DAMAGED).blame, mage);
    assert_int_equal(first_event(world, ATH_EVENT_DAMAGED).cause, first_event(world, ATH_EVENT_IMPACT).id);
    assert_int_equal(ath_count(world, 0), 1);
}

TEST(without_a_grid_it_takes_distance_over_speed) {
    const ath_world_def def = ath_default_world_def();
    open_arena_with(ath_create_content(NULL), text, &def);
    assert_ok(ath_set(world, dummy, ATH_POSITION, &(ath_position){2, 5, 4}));
    assert_casts("Bolt", dummy);
    wait_for(world, 9);
    assert_times(ATH_EVENT_DAMAGED, "2.5");
}

TEST(a_wall_raised_in_its_way_stops_it) {
    open_arena(text);
    assert_casts("Bolt", dummy);
    build_wall(4, 2);
    wait_for(world, 9);
    const ath_event impact = first_event(world, ATH_EVENT_IMPACT);
    assert_true(impact.detail == ATH_IMPACT_STOPPED && ath_event_point(&impact).x == 3);
    assert_health(dummy, 100);
}

TEST(a_stopped_area_bursts_on_the_near_side_of_the_wall) {
    open_arena(text);
    const ath_entity near = spawn_at(world, "dummy", 3, 3);
    build_wall(4, 2);
    assert_int_equal(cast_at_point("Bomb", 5, 2), ATH_ACCEPTED);
    wait_for(world, 9);
    assert_health(near, 90);
    assert_health(dummy, 100);
}

TEST(it_follows_its_target_and_only_an_interceptable_one_hits_others) {
    open_arena(text);
    const ath_entity guard = spawn_at(world, "dummy", 4, 2);
    assert_casts("Bolt", dummy);
    assert_casts("Arrow", dummy);
    assert_ok(ath_move(world, dummy, 9, 2));
    wait_for(world, 9);
    assert_times(ATH_EVENT_DAMAGED, "1 3.5");
    assert_health(guard, 90);
    assert_health(dummy, 90);
}

TEST(one_whose_caster_is_gone_tells_of_no_push_that_does_not_happen) {
    for (uint32_t stays = 0; stays < 2; stays++) {
        open_arena("spells: { Gust: { projectile: 2, effects: [knockBack: 3, damage: 1] } }");
        assert_casts("Gust", dummy);
        assert_ok(stays ? ATH_OK : ath_destroy(world, mage));
        wait_for(world, 2);
        assert_health(dummy, 99);
        assert_int_equal(count_events(world, ATH_EVENT_PUSHED), stays);
        assert_at(dummy, stays ? 8 : 5, 2);
    }
}

TEST(a_volley_in_a_cell_hides_nobody_there) {
    ath_content *const content = content_from(text);
    open_arena_with(
        content,
        "prefabs: { mote: { position: { x: 2, y: 2 } } }\n"
        "spells: { Drift: { projectile: { speed: 1, prefab: mote, hostReports: true }, effects: { damage: 1 } } }",
        NULL);
    const ath_entity guard = spawn_at(world, "dummy", 2, 2);
    assert_casts("Drift", dummy);
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(cast_by(dummy, "Arrow", spawn_at(world, "dummy", 0, 2)), ATH_ACCEPTED);
    }
    assert_ok(ath_move(world, mage, 2, 9));
    wait_for(world, 4);
    assert_health(guard, 50);
}

TEST(it_flies_through_an_open_door_and_over_a_bottle) {
    open_arena(text);
    const ath_entity door = spawn_at(world, "door", 3, 2);
    const ath_entity bottle = spawn_at(world, "bottle", 4, 2);
    assert_int_equal(ath_cast_named(world, mage, "Open", door), ATH_ACCEPTED);
    assert_casts("Arrow", dummy);
    wait_for(world, 9);
    assert_health(door, 40);
    assert_health(bottle, 1);
    assert_health(dummy, 90);
}

TEST(one_that_expires_or_loses_its_target_does_nothing) {
    open_arena(text);
    assert_casts("Spark", dummy);
    wait_for(world, 9);
    assert_int_equal(first_event(world, ATH_EVENT_IMPACT).detail, ATH_IMPACT_EXPIRED);
    assert_health(dummy, 100);
    assert_casts("Bolt", dummy);
    assert_ok(ath_destroy(world, dummy));
    const ath_entity heir = spawn_at(world, "dummy", 5, 2);
    wait_for(world, 9);
    assert_health(heir, 100);
    assert_int_equal(ath_count(world, ATH_PROJECTILE), 0);
}

TEST(the_host_can_say_what_it_hits_once) {
    open_arena(text);
    const ath_entity other = spawn_at(world, "dummy", 9, 9);
    assert_casts("Shell", dummy);
    wait_for(world, 5);
    const ath_entity shell = first_event(world, ATH_EVENT_LAUNCHED).subject;
    assert_int_equal(ath_report_hit(world, dummy, other, NULL), ATH_ERROR_ARGUMENT);
    assert_ok(ath_report_hit(world, shell, other, NULL));
    assert_int_equal(ath_report_hit(world, shell, other, NULL), ATH_ERROR_STALE);
    assert_health(other, 90);
    assert_health(dummy, 100);
}

TEST(a_freely_aimed_bolt_lands_on_whatever_the_host_says_it_hit) {
    const char *const shot = "spells: { Shot: { targeting: none, projectile: { speed: 9, hostReports: true },\n"
                             "  effects: [damage: 5, apply: { status: {} }, pour: water], feedback: [sound: thud] } }";
    assert_false(warns(shot, "lands on nobody"));
    assert_refused("spells: { Shot: { targeting: none, projectile: 9 } }", "or else 'none' and 'hostReports'");
    for (uint32_t hits = 0; hits < 2; hits++) {
        open_arena(shot);
        assert_casts("Shot", 0);
        wait_for(world, 2);
        const ath_entity bolt = first_event(world, ATH_EVENT_LAUNCHED).subject;
        assert_int_equal(ath_report_hit(world, dummy, bolt, NULL), ATH_ERROR_ARGUMENT);
        assert_holds(ath_last_error(world), "not a projectile");
        assert_ok(ath_report_hit(world, bolt, hits ? dummy : 0, &(ath_point){5, 2, 0}));
        wait_for(world, 0);
        assert_health(dummy, hits ? 95 : 100);
        assert_int_equal(count_events(world, ATH_EVENT_STATUS_APPLIED), hits);
        assert_int_equal(ath_fluid_depth(world, id_of(world, ATH_KIND_MATERIAL, "water"), 5, 2), ATH_UNIT);
        assert_int_equal(first_event(world, ATH_EVENT_CUE).subject, hits ? dummy : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_projectile_is_paid_for_at_launch_and_lands_after_its_flight),
        ARENA_TEST(without_a_grid_it_takes_distance_over_speed),
        ARENA_TEST(a_wall_raised_in_its_way_stops_it),
        ARENA_TEST(a_stopped_area_bursts_on_the_near_side_of_the_wall),
        ARENA_TEST(it_follows_its_target_and_only_an_interceptable_one_hits_others),
        ARENA_TEST(one_whose_caster_is_gone_tells_of_no_push_that_does_not_happen),
        ARENA_TEST(a_volley_in_a_cell_hides_nobody_there),
        ARENA_TEST(it_flies_through_an_open_door_and_over_a_bottle),
        ARENA_TEST(one_that_expires_or_loses_its_target_does_nothing),
        ARENA_TEST(the_host_can_say_what_it_hits_once),
        ARENA_TEST(a_freely_aimed_bolt_lands_on_whatever_the_host_says_it_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
