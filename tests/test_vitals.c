#include "support/duel.h"

// Returns how many ticks did damage, and when the last was.
static uint32_t run_over_time(const char *spell, ath_time frame, ath_time *last) {
    const duel fight = start_duel(spell);
    assert_int_equal(cast_at_dummy(&fight), ATH_ACCEPTED);
    uint32_t ticks = 0;
    while (ath_now(fight.world) < 30 * ATH_SECOND) {
        assert_ok(ath_advance(fight.world, frame));
        uint32_t count = 0;
        for (const ath_event *event = ath_events(fight.world, &count); count--; event++) {
            ticks += event->kind == ATH_EVENT_DAMAGED;
            *last = event->kind == ATH_EVENT_DAMAGED ? event->time : *last;
        }
    }
    ath_destroy_world(fight.world);
    return ticks;
}

TEST(an_effect_over_time_ticks_on_its_last_instant_at_any_frame_length) {
    const ath_time frames[] = {997, 16667, 1500000, 30000000};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        ath_time last = 0;
        assert_int_equal(
            run_over_time("effects: { damageOverTime: { quantity: 2, duration: 9, interval: 1.5 } }", frames[i], &last),
            6);
        assert_int_equal(last, 9000000);
        assert_int_equal(run_over_time("effects: { damageOverTime: { quantity: 2, duration: 10, interval: 1.5 } }",
                                       frames[i], &last),
                         6);
        assert_int_equal(run_over_time("effects: { damageOverTime: { quantity: 2, duration: 0.9, interval: 0.3 } }",
                                       frames[i], &last),
                         3);
        assert_int_equal(run_over_time("castDuration: 4.1, effects: { damage: 1 }", frames[i], &last), 1);
        assert_int_equal(last, 4100000);
    }
    assert_refused("spells: { S: { effects: { healOverTime: { quantity: 1, duration: 1, interval: 0 } } } }",
                   "'interval' must be at least");
}

TEST(an_effect_outlives_its_caster_and_credits_the_kill) {
    const duel fight = start_duel("effects: { damageOverTime: { quantity: 30, damageType: poison, duration: 9 } }");
    cast_at_dummy(&fight);
    assert_ok(ath_destroy(fight.world, fight.mage));
    wait_for(fight.world, 20);
    const ath_event died = first_event(fight.world, ATH_EVENT_DIED);
    assert_int_equal(died.blame, fight.mage);
    assert_int_equal(died.amount, 20000);
    assert_int_equal(died.spell, fight.spell);
    assert_int_equal(died.cause, died.id - 1);
    assert_int_equal(first_event(fight.world, ATH_EVENT_DAMAGED).cause,
                     first_event(fight.world, ATH_EVENT_CAST_LANDED).id);
    assert_int_equal(count_events(fight.world, ATH_EVENT_DAMAGED), 4);
    ath_destroy_world(fight.world);
}

TEST(the_dead_die_once_do_not_heal_and_lose_their_effects) {
    const duel fight = start_duel("effects: [{ drain: 50 }, { damageOverTime: { quantity: 1, duration: 9 } }]");
    cast_at_dummy(&fight);
    assert_ok(ath_damage(fight.world, fight.dummy, 500000, 0, 0));
    assert_ok(ath_damage(fight.world, fight.dummy, 500000, 0, 0));
    assert_ok(ath_heal(fight.world, fight.dummy, 5000, 0));
    wait_for(fight.world, 0.5);
    assert_int_equal(count_events(fight.world, ATH_EVENT_DIED), 1);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_HEALTH), 0);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_QI), 50000);
    assert_ok(ath_set(fight.world, fight.dummy, ATH_HEALTH, NULL));
    assert_ok(ath_remove(fight.world, fight.dummy, ATH_DEAD));
    wait_for(fight.world, 5);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_HEALTH), 100000);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_QI), 60000);
    ath_destroy_world(fight.world);
}

TEST(damage_is_scaled_by_type_and_spares_the_immortal) {
    ath_world *const world = world_from(
        "prefabs: { imp: { health: 50, damageTaken: { fire: 0, cold: 1.5 } }, god: { health: 1, immortal: true } }", 0,
        0);
    const ath_entity imp = spawn(world, "imp");
    const ath_entity god = spawn(world, "god");
    const char *const types[] = {"fire", "cold", "slash"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        assert_ok(ath_damage(world, imp, 10000, id_of(world, ATH_KIND_DAMAGE_TYPE, types[i]), 0));
        assert_ok(ath_damage(world, god, 10000, id_of(world, ATH_KIND_DAMAGE_TYPE, types[i]), 0));
    }
    assert_int_equal(pool_of(world, imp, ATH_HEALTH), 25000);
    assert_int_equal(pool_of(world, god, ATH_HEALTH), 1000);
    assert_ok(ath_heal(world, imp, 99000, 0));
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_HEALED).amount, 25000);
    ath_destroy_world(world);
}

TEST(qi_comes_back_five_seconds_after_the_cost_was_paid) {
    const duel fight = start_duel("castDuration: 2, cost: { qi: 20 }, effects: { drain: 10 }");
    cast_at_dummy(&fight);
    wait_for(fight.world, 2);
    assert_int_equal(pool_of(fight.world, fight.dummy, ATH_QI), 91000);
    wait_for(fight.world, 4.999999);
    assert_int_equal(pool_of(fight.world, fight.mage, ATH_QI), 80000);
    wait_for(fight.world, 0.000001);
    assert_int_equal(pool_of(fight.world, fight.mage, ATH_QI), 81000);
    cast_at_dummy(&fight);
    assert_ok(ath_cancel_cast(fight.world, fight.mage));
    wait_for(fight.world, 5.5);
    assert_int_equal(pool_of(fight.world, fight.mage, ATH_QI), 83000);
    wait_for(fight.world, 1000);
    assert_int_equal(pool_of(fight.world, fight.mage, ATH_QI), 100000);
    ath_destroy_world(fight.world);
}

TEST(health_that_regenerates_waits_after_being_hurt) {
    ath_world *const world =
        world_from("prefabs: { troll: { health: { base: 10, regeneration: 0.2, regenerationDelay: 2 turns } } }", 0, 0);
    const ath_entity troll = spawn(world, "troll");
    wait_for(world, 10);
    assert_ok(ath_damage(world, troll, 5000, 0, 0));
    wait_for(world, 1.5);
    assert_int_equal(pool_of(world, troll, ATH_HEALTH), 7000);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_over_time_ticks_on_its_last_instant_at_any_frame_length),
        cmocka_unit_test(an_effect_outlives_its_caster_and_credits_the_kill),
        cmocka_unit_test(the_dead_die_once_do_not_heal_and_lose_their_effects),
        cmocka_unit_test(damage_is_scaled_by_type_and_spares_the_immortal),
        cmocka_unit_test(qi_comes_back_five_seconds_after_the_cost_was_paid),
        cmocka_unit_test(health_that_regenerates_waits_after_being_hurt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
