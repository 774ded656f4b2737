#include "support/arena.h"

static const char *const text =
    "statuses:\n"
    "  mirror: { triggers: [{ when: damaged, cast: Return, scaled: true }] }\n"
    "  sling: { triggers: [{ when: damaged, cast: Lob }] }\n"
    "  lucky: { triggers: [{ when: dealtDamage, cast: Mend, target: self, chance: 0.25 }] }\n"
    "  fiery: { triggers: [{ when: damaged, cast: Return, damageType: fire }] }\n"
    "  frail: { triggers: [{ when: damaged, cast: Banish, target: self }] }\n"
    "  vengeful: { triggers: [{ when: damaged, cast: Banish }] }\n"
    "spells:\n"
    "  Hit: { effects: { damage: 100 } }\n"
    "  Tap: { effects: [{ damage: 0.001 }, { damage: 0.001 }] }\n"
    "  Slow: { castDuration: 9 }\n"
    "  Return: { castDuration: 5, effects: { damage: 0.5 } }\n"
    "  Lob: { projectile: 3, effects: [{ heal: 1 }, { damage: 1 }] }\n"
    "  Mend: { effects: [use] }\n"
    "  Banish: { effects: [destroy] }\n"
    "  Burst: { targeting: { shape: sourceBasedAOE, radius: 1 }, effects: { damage: 1 } }\n"
    "  Relay: { effects: [{ cast: Return }, { cast: Return }] }\n"
    "prefabs:\n"
    "  giant: { health: 1000 }\n"
    "  keg: { health: 1, triggers: [{ when: died, cast: Burst }] }";

TEST(two_reflecting_shields_fire_once_each) {
    open_arena(text);
    const ath_entity a = spawn(world, "giant");
    const ath_entity b = spawn(world, "giant");
    give_status(a, "mirror", 0);
    give_status(b, "mirror", 0);
    assert_int_equal(cast_by(a, "Hit", b), ATH_ACCEPTED);
    assert_health(a, 950);
    assert_health(b, 875);
}

TEST(a_chain_goes_on_through_projectiles_even_when_they_take_no_time) {
    for (uint32_t distance = 0; distance <= 3; distance += 3) {
        open_arena(text);
        assert_ok(ath_move(world, dummy, 2 + (float)distance, 2));
        give_status(mage, "sling", 0);
        give_status(dummy, "sling", 0);
        assert_ok(ath_damage(world, dummy, ATH_UNIT, 0, mage));
        wait_for(world, 9);
        assert_times(ATH_EVENT_IMPACT, distance ? "1 2" : "0 0");
    }
}

static const char *const loop =
    "spells: { X: { targeting: self, effects: { heal: 1 } }, Y: { targeting: self, effects: { damage: 3 } } }\n"
    "prefabs: { twitcher: { health: 100, triggers: [{ when: damaged, cast: X }, { when: healed, cast: Y }] } }";

TEST(triggers_that_set_each_other_off_run_once_each) {
    open_arena(loop);
    const ath_entity twitcher = spawn(world, "twitcher");
    assert_ok(ath_damage(world, twitcher, ath_units(10), 0, 0));
    assert_health(twitcher, 88);
}

TEST(loading_warns_of_loops_and_not_of_shields) {
    assert_true(warns(loop, "'X' leads to 'Y', which sets it off again"));
    assert_true(warns("spells: { A: { effects: { cast: B } }, B: { effects: { cast: A } } }", "'A' leads to 'B'"));
    assert_true(warns("spells: { A: { effects: { cast: A } } }", "'A' leads to 'A'"));
    assert_false(warns(text, "sets it off again"));
}

TEST(a_trigger_needs_no_spellbook_or_time_and_leaves_a_cast_alone) {
    open_arena(text);
    give_status(mage, "fiery", 0);
    assert_casts("Slow", dummy);
    assert_ok(ath_damage(world, mage, ATH_UNIT, id_of(world, ATH_KIND_DAMAGE_TYPE, "cold"), dummy));
    assert_health(dummy, 100);
    assert_ok(ath_damage(world, mage, ATH_UNIT, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"), dummy));
    assert_health(dummy, 99.5);
    assert_true(ath_has(world, mage, ATH_CASTING));
}

TEST(a_spell_can_cast_another_twice) {
    open_arena(text);
    assert_casts("Relay", dummy);
    assert_health(dummy, 99);
}

TEST(a_chance_is_rolled_afresh_for_each_occasion) {
    open_arena(text);
    give_status(mage, "lucky", 0);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_casts("Tap", dummy);
    }
    wait_for(world, 0);
    assert_in_range(count_events(world, ATH_EVENT_USED), 430, 570);
}

TEST(a_trigger_may_destroy_either_side_in_the_middle_of_a_landing) {
    for (uint32_t hits = 1; hits <= 2; hits++) {
        open_arena(text);
        give_status(dummy, hits == 1 ? "frail" : "vengeful", 0);
        assert_casts("Tap", dummy);
        wait_for(world, 0);
        assert_int_equal(count_events(world, ATH_EVENT_DAMAGED), hits);
        assert_false(ath_exists(world, hits == 1 ? dummy : mage));
        assert_int_equal(count_events(world, ATH_EVENT_CAST_SUCCEEDED), 2);
    }
}

TEST(a_chain_is_cut_at_its_limit_with_an_event) {
    const ath_world_def def = ath_default_world_def();
    open_arena_with(ath_create_content(NULL), text, &def);
    for (uint32_t i = 1; i <= 100; i++) {
        spawn_at(world, "keg", (float)i, 50);
    }
    assert_ok(ath_damage(world, spawn_at(world, "keg", 0, 50), ATH_UNIT, 0, 0));
    wait_for(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_DIED), 65);
    assert_int_equal(count_events(world, ATH_EVENT_CHAIN_CUT), 1);
}

TEST(a_trigger_can_hold_its_effects_and_cues_in_place) {
    open_arena(
        "prefabs:\n"
        "  cactus:\n"
        "    health: 9\n"
        "    triggers:\n"
        "      - when: damaged\n"
        "        cast: { effects: [damage: 2, damageOverTime: { quantity: 1, duration: 1 }], feedback: { sound: ouch } "
        "}\n"
        "spells: { Kick: { effects: [cast: { spell: { effects: { damage: 1 } } }], feedback: { sound: thud } } }");
    assert_casts("Kick", spawn(world, "cactus"));
    assert_health(mage, 98);
    wait_for(world, 0);
    const ath_id prick = first_event(world, ATH_EVENT_CUE).spell;
    assert_holds(ath_name_of(ath_world_content(world), ATH_KIND_SPELL, prick), "cactus.triggers");
    assert_int_equal(count_events(world, ATH_EVENT_CUE), 2);
    wait_for(world, 1);
    assert_health(mage, 97);
    assert_int_equal(first_event(world, ATH_EVENT_DAMAGED).spell, prick);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(two_reflecting_shields_fire_once_each),
        ARENA_TEST(a_chain_goes_on_through_projectiles_even_when_they_take_no_time),
        ARENA_TEST(triggers_that_set_each_other_off_run_once_each),
        ARENA_TEST(loading_warns_of_loops_and_not_of_shields),
        ARENA_TEST(a_trigger_needs_no_spellbook_or_time_and_leaves_a_cast_alone),
        ARENA_TEST(a_spell_can_cast_another_twice),
        ARENA_TEST(a_chance_is_rolled_afresh_for_each_occasion),
        ARENA_TEST(a_trigger_may_destroy_either_side_in_the_middle_of_a_landing),
        ARENA_TEST(a_chain_is_cut_at_its_limit_with_an_event),
        ARENA_TEST(a_trigger_can_hold_its_effects_and_cues_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
