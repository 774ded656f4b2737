#include "support/duel.h"

TEST(a_cast_is_refused_for_the_first_reason_and_changes_nothing) {
    const duel fight =
        start_duel("range: { min: 1, max: 1.2 }, castDuration: 1, globalCooldown: 2, cooldown: 3, cost: { qi: 60 }");
    ath_world *const world = fight.world;
    const uint64_t before = ath_hash(world);
    assert_int_equal(ath_cast_named(world, fight.mage, "nothing", fight.dummy), ATH_REFUSED_UNKNOWN_SPELL);
    assert_int_equal(ath_cast(world, fight.dummy, fight.spell, fight.mage), ATH_REFUSED_NOT_KNOWN);
    assert_int_equal(ath_cast(world, fight.mage, fight.spell, 0), ATH_REFUSED_BAD_TARGET);
    assert_int_equal(ath_cast(world, fight.mage, fight.spell, fight.mage), ATH_REFUSED_TOO_CLOSE);
    assert_int_equal(ath_cast(world, 0, fight.spell, fight.mage), ATH_REFUSED_ERROR);
    assert_int_equal(cast_at_dummy(&fight), ATH_REFUSED_TOO_FAR);
    assert_int_equal(ath_hash(world), before);
    assert_ok(ath_move(world, fight.mage, 0.8F, 0));
    assert_int_equal(ath_judge_cast(world, fight.mage, fight.spell, fight.dummy), ATH_ACCEPTED);
    const ath_refusal in_turn[] = {ATH_REFUSED_GLOBAL_COOLDOWN, ATH_REFUSED_COOLDOWN, ATH_REFUSED_COOLDOWN,
                                   ATH_REFUSED_COST};
    assert_int_equal(cast_at_dummy(&fight), ATH_ACCEPTED);
    assert_int_equal(cast_at_dummy(&fight), ATH_REFUSED_BUSY);
    for (size_t i = 0; i < COUNT_OF(in_turn); i++) {
        wait_for(world, 1);
        assert_int_equal(cast_at_dummy(&fight), in_turn[i]);
    }
    assert_ok(ath_damage(world, fight.mage, 100000, 0, 0));
    assert_int_equal(cast_at_dummy(&fight), ATH_REFUSED_DEAD);
    ath_destroy_world(world);
}

TEST(losing_either_side_cancels_at_once_and_costs_nothing) {
    for (uint32_t way = 0; way < 4; way++) {
        const duel fight = start_duel("castDuration: 2, cooldown: 9, cost: { qi: 10 }, effects: { damage: 1 }");
        const ath_entity lost = way < 2 ? fight.dummy : fight.mage;
        cast_at_dummy(&fight);
        wait_for(fight.world, 1);
        assert_ok(way % 2 ? ath_destroy(fight.world, lost) : ath_damage(fight.world, lost, 100000, 0, 0));
        assert_int_equal(ath_count(fight.world, ATH_CASTING), 0);
        wait_for(fight.world, 5);
        assert_int_equal(count_events(fight.world, ATH_EVENT_CAST_CANCELLED), 1);
        assert_int_equal(first_event(fight.world, ATH_EVENT_CAST_CANCELLED).detail,
                         way < 2 ? ATH_CANCELLED_TARGET_LOST : ATH_CANCELLED_CASTER_LOST);
        assert_int_equal(count_events(fight.world, ATH_EVENT_CAST_LANDED), 0);
        assert_int_equal(ath_cooldown_left(fight.world, fight.mage, fight.spell), 0);
        assert_true(way == 3 || pool_of(fight.world, fight.mage, ATH_QI) == 100000);
        ath_destroy_world(fight.world);
    }
}

TEST(a_target_that_walks_away_fails_the_cast) {
    const duel fight = start_duel("range: 5, castDuration: 2, cost: { qi: 10 }");
    cast_at_dummy(&fight);
    assert_ok(ath_move(fight.world, fight.dummy, 6, 0));
    wait_for(fight.world, 2);
    assert_int_equal(first_event(fight.world, ATH_EVENT_CAST_FAILED).detail, ATH_REFUSED_TOO_FAR);
    assert_int_equal(pool_of(fight.world, fight.mage, ATH_QI), 100000);
    ath_destroy_world(fight.world);
}

TEST(a_killing_blow_succeeds) {
    const char *const spells[] = {"effects: { damage: 100 }", "castDuration: 1, effects: { damage: 100 }",
                                  "castDuration: 1, payload: immediate, effects: { damage: 100 }"};
    for (size_t i = 0; i < COUNT_OF(spells); i++) {
        const duel fight = start_duel(spells[i]);
        cast_at_dummy(&fight);
        assert_int_equal(ath_is_alive(fight.world, fight.dummy), i == 1);
        wait_for(fight.world, 1);
        assert_int_equal(count_events(fight.world, ATH_EVENT_CAST_SUCCEEDED), 1);
        assert_int_equal(count_events(fight.world, ATH_EVENT_CAST_CANCELLED), 0);
        ath_destroy_world(fight.world);
    }
}

TEST(a_channel_pays_at_once_and_lands_at_intervals_until_released) {
    const duel fight =
        start_duel("payload: channelledActive, castDuration: 3.5, cost: { qi: 10 }, effects: { damage: 5 }");
    cast_at_dummy(&fight);
    assert_int_equal(pool_of(fight.world, fight.mage, ATH_QI), 90000);
    wait_for(fight.world, 4);
    assert_int_equal(first_event(fight.world, ATH_EVENT_CAST_SUCCEEDED).time, 3500000);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_HEALTH), 85000);
    cast_at_dummy(&fight);
    wait_for(fight.world, 1.5);
    assert_ok(ath_release_cast(fight.world, fight.mage));
    wait_for(fight.world, 4);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_HEALTH), 80000);
    ath_destroy_world(fight.world);
}

TEST(a_spell_without_a_source_blames_nobody) {
    const duel fight = start_duel("source: none, targeting: self, effects: { damage: 5 }");
    cast_at_dummy(&fight);
    wait_for(fight.world, 0);
    assert_int_equal(first_event(fight.world, ATH_EVENT_DAMAGED).subject, fight.mage);
    assert_int_equal(first_event(fight.world, ATH_EVENT_DAMAGED).blame, 0);
    ath_destroy_world(fight.world);
}

TEST(each_spell_keeps_its_own_cooldown) {
    ath_world *const world = world_from("spells: { A: &a { targeting: none, cooldown: 1 }, B: { <<: *a, cooldown: 5 },"
                                        " C: { <<: *a, cooldown: 3 } }\nprefabs: { mage: { spellbook: [A, B, C] } }",
                                        0, 0);
    const ath_entity mage = spawn(world, "mage");
    const char *const names[] = {"A", "B", "C"};
    uint32_t casts[3] = {0};
    for (uint32_t second = 0; second < 30; second++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            casts[i] += ath_cast_named(world, mage, names[i], 0) == ATH_ACCEPTED;
        }
        wait_for(world, 1);
    }
    assert_true(casts[0] == 30 && casts[1] == 6 && casts[2] == 10);
    ath_destroy_world(world);
}

TEST(a_million_casts_leave_nothing_behind) {
    const duel fight =
        start_duel("castDuration: 0.1, cooldown: 0.01, effects: { healOverTime: { quantity: 1, duration: 1 } }");
    size_t early = 0;
    for (uint32_t i = 1; i <= 1000000; i++) {
        if (cast_at_dummy(&fight) || ath_advance(fight.world, 125000)) {
            fail_msg("at cast %u", (unsigned)i);
        }
        early = i == 1000 ? ath_world_memory(fight.world) : early;
    }
    assert_int_equal(ath_world_memory(fight.world), early);
    ath_destroy_world(fight.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_is_refused_for_the_first_reason_and_changes_nothing),
        cmocka_unit_test(losing_either_side_cancels_at_once_and_costs_nothing),
        cmocka_unit_test(a_target_that_walks_away_fails_the_cast),
        cmocka_unit_test(a_killing_blow_succeeds),
        cmocka_unit_test(a_channel_pays_at_once_and_lands_at_intervals_until_released),
        cmocka_unit_test(a_spell_without_a_source_blames_nobody),
        cmocka_unit_test(each_spell_keeps_its_own_cooldown),
        cmocka_unit_test(a_million_casts_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
