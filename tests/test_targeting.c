#include "support/arena.h"

#include <stdio.h>
#include <string.h>

enum { CROWD = 8 };

static ath_entity crowd[CROWD];

// The mage and the dummy are the first two. Those at 2, 5 and 8, 2 are in the mage's group, and that at 4, 4 in his
// raid.
static void open_with_crowd(const char *spell) {
    static const ath_cell places[CROWD] = {{2, 2}, {5, 2}, {3, 2}, {0, 2}, {2, 5}, {4, 4}, {8, 2}, {6, 3}};
    char text[600];
    (void)snprintf(text, sizeof text,
                   "factions: { red: { hates: [blue] }, blue: {} }\n"
                   "spells: { S: { effects: [{ damage: 8 }, { drain: { quantity: 1, to: source } }], %s } }\n"
                   "prefabs: { member: { group: us, raid: all }, outsider: { group: them } }",
                   spell);
    open_arena(text);
    for (uint32_t i = 0; i < CROWD; i++) {
        crowd[i] = i > 1 ? spawn_at(world, "dummy", (float)places[i].x, (float)places[i].y) : i ? dummy : mage;
        const bool is_in_group = i == 0 || i == 4 || i == 6;
        set_named(crowd[i], ATH_GROUP, ATH_KIND_TAG, is_in_group ? "us" : "them");
        set_named(crowd[i], ATH_FACTION, ATH_KIND_FACTION, is_in_group ? "red" : "blue");
        if (is_in_group || i == 5) {
            set_named(crowd[i], ATH_RAID, ATH_KIND_TAG, "all");
        }
    }
}

// A digit for each of the crowd.
static void assert_damage(const char *expected) {
    char found[CROWD + 1] = "";
    for (uint32_t i = 0; i < CROWD; i++) {
        found[i] = (char)('0' + 100 - pool_of(world, crowd[i], ATH_HEALTH) / ATH_UNIT);
    }
    assert_string_equal(found, expected);
}

TEST(each_shape_reaches_whom_it_should_and_the_source_once) {
    const struct {
        const char *spell;
        bool has_target;
        const char *damage;
    } cases[] = {
        {"targeting: none", true, "00000000"},
        {"targeting: self", true, "80000000"},
        {"targeting: singleTarget", true, "08000000"},
        {"targeting: groupMembers", false, "80008080"},
        {"targeting: groupMembers, range: 3", false, "80008000"},
        {"targeting: groupMembers", true, "08880808"},
        {"targeting: { shape: raidMembers, includeCaster: false }", false, "00008880"},
        {"targeting: { shape: cone, radius: 5 }", false, "08800808"},
        {"targeting: { shape: cone, radius: 5, angle: 10 }", true, "08800000"},
        {"targeting: { shape: column, radius: 6 }", false, "08800080"},
        {"targeting: { shape: column, radius: 5, width: 2 }", true, "08800008"},
        {"targeting: { shape: chain, radius: 3, falloff: 0.5 }", true, "08000204"},
        {"targeting: { shape: sourceBasedAOE, radius: 3 }", false, "08888800"},
        {"targeting: { shape: sourceBasedAOE, radius: 2, includeCaster: true, falloff: 1 }", false, "80400000"},
        {"targeting: { shape: sourceBasedAOE, radius: 9, maxTargets: 2 }", false, "00880000"},
        {"targeting: { shape: sourceBasedAOE, radius: 9, affects: liked }", false, "00008080"},
        {"targeting: { shape: sourceBasedAOE, radius: 3, affects: hated }", false, "08880800"},
        {"targeting: { shape: sourceBasedAOE, radius: 9 }, conditions: { has: raid }", false, "00008880"},
        {"targeting: { shape: targetBasedAOE, radius: 2 }", true, "08800008"},
        {"targeting: { shape: groundTargettedAOE, radius: 1 }", true, "08000000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_with_crowd(cases[i].spell);
        assert_casts("S", cases[i].has_target ? dummy : 0);
        assert_damage(cases[i].damage);
        assert_int_equal(pool_of(world, mage, ATH_QI), 99000);
    }
}

TEST(the_ground_must_be_in_range_and_in_sight) {
    open_with_crowd("targeting: { shape: groundTargettedAOE, radius: 1.5 }, range: 6");
    build_wall(2, 4);
    assert_int_equal(cast_by(mage, "S", 0), ATH_REFUSED_BAD_TARGET);
    assert_int_equal(cast_at_point("S", 9, 2), ATH_REFUSED_TOO_FAR);
    assert_int_equal(cast_at_point("S", 2, 6), ATH_REFUSED_NO_LINE_OF_SIGHT);
    assert_int_equal(cast_at_point("S", 2, 4), ATH_REFUSED_NO_LINE_OF_SIGHT);
    assert_int_equal(cast_at_point("S", 7, 2), ATH_ACCEPTED);
    assert_damage("00000088");
}

TEST(walls_stop_areas_chains_and_groups) {
    const char *const cases[][2] = {
        {"targeting: { shape: sourceBasedAOE, radius: 19 }", "08888808"},
        {"targeting: { shape: chain, radius: 9, maxTargets: 20 }", "08888808"},
        {"targeting: groupMembers", "80008000"},
        {"targeting: groupMembers, needsSight: false", "80008080"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_with_crowd(cases[i][0]);
        for (int32_t y = 0; y < 20; y++) {
            build_wall(7, y);
        }
        assert_casts("S", strstr(cases[i][0], "chain") ? dummy : 0);
        assert_damage(cases[i][1]);
    }
}

TEST(a_group_follows_those_who_join_and_leave) {
    open_with_crowd("targeting: groupMembers");
    set_named(dummy, ATH_GROUP, ATH_KIND_TAG, "us");
    set_named(crowd[4], ATH_GROUP, ATH_KIND_TAG, "them");
    assert_ok(ath_remove(world, crowd[6], ATH_GROUP));
    assert_ok(ath_destroy(world, spawn(world, "member")));
    assert_casts("S", 0);
    assert_damage("88000000");
    assert_casts("S", crowd[6]);
    assert_damage("88000080");
}

TEST(an_area_touches_cells_and_scenery_that_its_conditions_allow) {
    open_arena("spells:\n"
               "  Spill: { targeting: &area { shape: groundTargettedAOE, radius: 1 }, effects: { pour: { fluid: oil, "
               "volume: 0.5 } } }\n"
               "  Light: { targeting: *area, effects: [ignite, { spawn: { prefab: pebble, count: 2 } }] }\n"
               "  Douse: { targeting: *area, effects: [extinguish] }\n"
               "  Weed: { targeting: *area, conditions: { is: straw }, effects: [destroy] }\n"
               "prefabs: { straw: { material: paper }, pebble: {} }");
    const ath_id oil = id_of(world, ATH_KIND_MATERIAL, "oil");
    const ath_entity straw = spawn_at(world, "straw", 10, 11);
    const uint32_t before = ath_count(world, 0);
    assert_int_equal(cast_at_point("Spill", 10, 10), ATH_ACCEPTED);
    assert_true(ath_fluid_depth(world, oil, 9, 10) == 500 && ath_fluid_depth(world, oil, 9, 9) == 0);
    assert_int_equal(cast_at_point("Light", 10, 10), ATH_ACCEPTED);
    assert_int_equal(cast_at_point("Douse", 10, 10), ATH_ACCEPTED);
    wait_for(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_IGNITED), 6);
    assert_int_equal(count_events(world, ATH_EVENT_EXTINGUISHED), 6);
    assert_at(first_event(world, ATH_EVENT_SPAWNED).subject, 10, 10);
    assert_int_equal(cast_at_point("Weed", 10, 10), ATH_ACCEPTED);
    assert_true(!ath_exists(world, straw) && ath_count(world, 0) == before + 1);
}

TEST(keys_that_a_shape_has_no_use_for_are_reported) {
    const char *const ranged = "spells: { S: { targeting: { shape: cone, radius: 3 }, range: 8 } }";
    assert_true(warns(ranged, "'range' does nothing"));
    assert_false(warns("spells: { S: { targeting: { shape: cone, radius: 3 }, range: 8 } }\n"
                       "prefabs: { pot: { spellbook: { public: [S] } } }",
                       "'range' does nothing"));
    assert_true(
        warns("spells: { S: { payload: channelledActive, castDuration: 0.5, effects: { heal: 1 } } }", "never lands"));
    assert_refused("spells: { S: { targeting: cone } }", "needs a 'radius'");
    assert_refused("spells: { S: { targeting: { shape: chain, radius: 2, angle: 3 } } }", "goes with a cone");
    assert_refused("spells: { S: { payload: channelledActive, castDuration: 2, projectile: 3, effects: [use] } }",
                   "verbs happen once");
}

TEST(a_blast_at_a_closed_door_stays_on_the_near_side) {
    static const char *const spells[] = {"Ground", "Around", "Thrown"};
    for (uint32_t i = 0; i < 2 * COUNT_OF(spells); i++) {
        const bool is_open = i % 2;
        open_arena(
            "spells:\n"
            "  Ground: { targeting: { shape: groundTargettedAOE, radius: 2 }, effects: &e [damage: 5, ignite] }\n"
            "  Around: { targeting: { shape: targetBasedAOE, radius: 2 }, effects: *e }\n"
            "  Thrown: { targeting: { shape: groundTargettedAOE, radius: 2 }, projectile: 9, effects: *e }");
        for (int32_t y = 0; y < 20; y++) {
            assert_ok(ath_set_terrain(world, 6, y, &(ath_terrain){.solid = y != 2}));
        }
        const ath_entity door = spawn_at(world, "door", 6, 2);
        const ath_entity behind = spawn_at(world, "dummy", 7, 2);
        assert_ok(ath_set(world, door, ATH_OPENABLE, &(ath_openable){.open = is_open}));
        assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "oil"), 100, 8, 2));
        assert_casts(spells[i / 2], door);
        assert_ok(ath_move(world, mage, i / 2 == 2 ? 15 : 2, 2));
        wait_for(world, 0.45);
        assert_health(door, 35);
        assert_health(dummy, 95);
        assert_health(behind, is_open ? 95 : 100);
        assert_int_equal(ath_is_cell_burning(world, 8, 2), is_open);
    }
}

TEST(the_start_of_a_ground_spell_says_where) {
    open_arena("spells: { Mark: { targeting: { shape: groundTargettedAOE, radius: 1 }, castDuration: 1 } }");
    assert_int_equal(cast_at_point("Mark", 4.5F, 7), ATH_ACCEPTED);
    wait_for(world, 1);
    ath_event start = first_event(world, ATH_EVENT_CAST_STARTED);
    assert_true(start.detail && ath_event_point(&start).x == 4.5F && ath_event_point(&start).y == 7);
    assert_casts("Mark", dummy);
    wait_for(world, 1);
    start = first_event(world, ATH_EVENT_CAST_STARTED);
    assert_true(start.detail && ath_event_point(&start).x == 5 && ath_event_point(&start).y == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_shape_reaches_whom_it_should_and_the_source_once),
        ARENA_TEST(the_ground_must_be_in_range_and_in_sight),
        ARENA_TEST(walls_stop_areas_chains_and_groups),
        ARENA_TEST(a_group_follows_those_who_join_and_leave),
        ARENA_TEST(an_area_touches_cells_and_scenery_that_its_conditions_allow),
        ARENA_TEST(keys_that_a_shape_has_no_use_for_are_reported),
        ARENA_TEST(a_blast_at_a_closed_door_stays_on_the_near_side),
        ARENA_TEST(the_start_of_a_ground_spell_says_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
