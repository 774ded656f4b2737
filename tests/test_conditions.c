#include "support/arena.h"

#include <stdio.h>

TEST(each_kind_of_condition_passes_or_says_why_not) {
    const char *const cases[][2] = {
        {"has: mutable", ""},
        {"has: { name: mutable, of: source }", "the caster lacks what it takes"},
        {"lacks: immortal", ""},
        {"lacks: { name: health, because: too lively }", "too lively"},
        {"hasStatus: dozing", ""},
        {"lacksStatus: dozing", "the target is in a state that prevents it"},
        {"is: dummy", ""},
        {"is: rod", "the target is not the right kind of thing"},
        {"inStage: young", ""},
        {"inStage: old", "the target is not at the right stage"},
        {"holding: rod", ""},
        {"holding: dummy", "the caster is not holding the right thing"},
        {"disposition: neutral", ""},
        {"disposition: hated", "the target is not an enemy"},
        {"behind: 90", ""},
        {"behind: 80", "the caster is not behind the target"},
        {"pool: { name: health, max: 0.3 }", ""},
        {"pool: { name: health, min: 0.31 }", "the target has too little"},
        {"attribute: { name: might, min: 4 }", ""},
        {"attribute: { name: might, max: 3 }", "the target has too much"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[600];
        (void)snprintf(text, sizeof text,
                       "statuses: { dozing: {} }\n"
                       "spells: { S: { conditions: [{ %s }] } }\n"
                       "prefabs:\n"
                       "  rod: {}\n"
                       "  sentry: { extends: dummy, health: { base: 10, current: 3 }, statuses: [dozing], attributes: "
                       "{ might: 4 },\n"
                       "    mutable: { mutations: [{ name: young }, { name: old }] } }",
                       cases[i][0]);
        open_arena(text);
        const ath_entity rod = spawn(world, "rod");
        const ath_entity sentry = spawn_at(world, "sentry", 3, 3);
        assert_ok(ath_give(world, mage, rod));
        assert_ok(ath_hold(world, mage, rod));
        assert_string_equal(why_not("S", sentry), cases[i][1]);
        assert_int_equal(cast_by(mage, "S", sentry), *cases[i][1] ? ATH_REFUSED_CONDITION : ATH_ACCEPTED);
    }
}

static const char *const text =
    "components: { stamina: pool }\n"
    "spells:\n"
    "  Dash: { cooldown: 4, charges: 2 }\n"
    "  Red: { cooldown: 6, cooldownGroup: flask }\n"
    "  Blue: { cooldown: 2, cooldownGroup: flask }\n"
    "  Big: { globalCooldown: 1 }\n"
    "  Free: { offGlobalCooldown: true }\n"
    "  Heave: { cost: { stamina: 6, qi: 1 } }\n"
    "  Brew: { castDuration: 1, reagents: [{ item: herb, count: 2, consumed: true }, pot] }\n"
    "  Focus: { castDuration: 1, cancelOnMovement: true }\n"
    "  Firm: { castDuration: 1, interruptible: false }\n"
    "  Kick: { effects: [interrupt] }\n"
    "  Pat: { range: 1 }\n"
    "  Wink: {}\n"
    "  Secret: {}\n"
    "  Sulk: { targeting: self }\n"
    "prefabs:\n"
    "  herb: {}\n"
    "  pot: {}\n"
    "  porter: { participant: true, stamina: 10, inventory: [herb, pot, herb, herb] }\n"
    "  cat: { spellbook: { private: [Sulk, Dash], public: [Pat, { spell: Wink, disabled: true }, { spell: Secret, "
    "hidden: true }] } }";

TEST(charges_come_back_one_at_a_time) {
    open_arena(text);
    const ath_id dash = id_of(world, ATH_KIND_SPELL, "Dash");
    assert_casts("Dash", dummy);
    wait_for(world, 1);
    assert_casts("Dash", dummy);
    assert_int_equal(cast_by(mage, "Dash", dummy), ATH_REFUSED_COOLDOWN);
    assert_int_equal(ath_cooldown_left(world, mage, dash), 3 * ATH_SECOND);
    for (uint32_t second = 1; second < 10; second++, wait_for(world, 1)) {
        assert_int_equal(ath_charges_left(world, mage, dash), second / 4);
    }
}

TEST(a_group_shares_its_cooldown_and_some_spells_ignore_the_global_one) {
    open_arena(text);
    assert_casts("Red", dummy);
    wait_for(world, 5);
    assert_int_equal(cast_by(mage, "Blue", dummy), ATH_REFUSED_COOLDOWN);
    assert_casts("Big", dummy);
    assert_int_equal(cast_by(mage, "Dash", dummy), ATH_REFUSED_GLOBAL_COOLDOWN);
    assert_casts("Free", dummy);
    wait_for(world, 1);
    assert_casts("Blue", dummy);
}

TEST(any_pool_can_be_a_cost) {
    open_arena(text);
    const ath_entity porter = spawn(world, "porter");
    assert_int_equal(cast_by(mage, "Heave", dummy), ATH_REFUSED_COST);
    assert_int_equal(cast_by(porter, "Heave", dummy), ATH_ACCEPTED);
    assert_int_equal(cast_by(porter, "Heave", dummy), ATH_REFUSED_COST);
    assert_int_equal(pool_of(world, porter, id_of(world, ATH_KIND_COMPONENT, "stamina")), 4000);
}

TEST(reagents_are_used_up_on_landing_and_tools_are_kept) {
    open_arena(text);
    const ath_entity porter = spawn(world, "porter");
    assert_int_equal(cast_by(porter, "Brew", dummy), ATH_ACCEPTED);
    wait_for(world, 1);
    assert_times(ATH_EVENT_DESTROYED, "1 1");
    assert_int_equal(ath_count(world, ATH_CARRIED), 2);
    assert_int_equal(cast_by(porter, "Brew", dummy), ATH_REFUSED_REAGENT);
}

TEST(moving_and_interrupting_cancel_only_the_spells_that_allow_it) {
    open_arena(text);
    assert_casts("Firm", dummy);
    assert_ok(ath_move(world, mage, 3, 2));
    assert_ok(ath_interrupt_cast(world, mage, dummy));
    wait_for(world, 1);
    assert_times(ATH_EVENT_CAST_SUCCEEDED, "1");
    assert_casts("Focus", dummy);
    assert_ok(ath_set(world, mage, ATH_POSITION, &(ath_position){3, 2, .facing = 90}));
    assert_true(ath_has(world, mage, ATH_CASTING));
    assert_ok(ath_move(world, mage, 2, 2));
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_CAST_CANCELLED).detail, ATH_CANCELLED_MOVED);
    assert_casts("Focus", dummy);
    assert_int_equal(cast_by(dummy, "Kick", mage), ATH_ACCEPTED);
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_CAST_CANCELLED).detail, ATH_CANCELLED_INTERRUPTED);
    assert_int_equal(first_event(world, ATH_EVENT_CAST_CANCELLED).blame, dummy);
}

TEST(a_menu_lists_public_then_private_spells_with_their_verdicts) {
    open_arena(text);
    const ath_entity cat = spawn_at(world, "cat", 4, 2);
    ath_verdict options[4];
    teach(mage, "Kick");
    assert_int_equal(ath_list_options(world, mage, cat, options, 4), 3);
    assert_int_equal(options[0].refusal, ATH_REFUSED_TOO_FAR);
    assert_int_equal(options[1].refusal, ATH_REFUSED_NOT_KNOWN);
    assert_true(options[2].spell == id_of(world, ATH_KIND_SPELL, "Kick") && options[2].refusal == ATH_ACCEPTED);
    assert_int_equal(ath_list_options(world, cat, 0, NULL, 0), 2);
    assert_int_equal(ath_list_options(world, cat, dummy, NULL, 0), 1);
    assert_int_equal(ath_cast_named(world, mage, "Secret", cat), ATH_ACCEPTED);
    assert_int_equal(ath_cast_named(world, mage, "Secret", dummy), ATH_REFUSED_NOT_KNOWN);
    assert_int_equal(ath_cast_named(world, cat, "Secret", cat), ATH_REFUSED_NOT_KNOWN);
    assert_int_equal(ath_cast_named(world, mage, "Dash", cat), ATH_REFUSED_NOT_KNOWN);
    assert_ok(ath_enable_spell(world, cat, options[1].spell, true));
    assert_int_equal(ath_cast_named(world, mage, "Wink", cat), ATH_ACCEPTED);
    assert_int_equal(ath_cast_named(world, mage, "Wink", spawn(world, "cat")), ATH_REFUSED_NOT_KNOWN);
}

TEST(a_refusal_names_the_missing_item_and_tells_a_stun_from_silence) {
    open_arena("spells: { Brew: { reagents: [key, { item: qiPotion, count: 2 }] },\n"
               "  Pick: { reagents: { item: key, because: it takes a key } } }");
    assert_string_equal(why_not("Brew", dummy), "the caster must carry 1 key");
    assert_string_equal(why_not("Pick", dummy), "it takes a key");
    assert_ok(ath_give(world, mage, spawn(world, "key")));
    assert_string_equal(why_not("Brew", dummy), "the caster must carry 2 qiPotion");
    give_status(mage, "silenced", 0);
    assert_string_equal(why_not("Pick", dummy), "the caster is silenced");
    give_status(mage, "stunned", 0);
    assert_string_equal(why_not("Pick", dummy), "the caster is helpless");
}

#define BIG "spells: { Big: { cost: { qi: 60 } } }\n"

TEST(loading_warns_of_a_spell_that_nobody_can_afford) {
    assert_true(
        warns(BIG "prefabs: { imp: { health: 1, spellbook: [Big] } }", "'Big' can pay for it: 'imp' has no qi"));
    assert_true(warns(BIG "prefabs: { imp: { qi: 59, spellbook: [Big] }, elf: { extends: imp } }",
                      "'imp' can never have enough qi"));
    static const char *const sound[] = {
        BIG,
        BIG "prefabs: { imp: { qi: { base: 60, current: 0 }, spellbook: [Big] } }",
        BIG "prefabs: { imp: { participant: true, spellbook: [Big] } }",
        BIG "prefabs: { imp: { spellbook: [Big] }, elf: { extends: imp, qi: 99 }, orc: { extends: imp } }",
        BIG "prefabs: { altar: { spellbook: { public: [Big] } }, imp: { spellbook: [Big] } }",
        BIG
        "prefabs: { imp: { qi: 9, spellbook: [Big] } }\nstatuses: { wise: { modifiers: { attribute: qi, add: 99 } } }",
    };
    for (uint32_t i = 0; i < COUNT_OF(sound); i++) {
        assert_false(warns(sound[i], "can pay for it"));
    }
}

TEST(keys_about_a_cast_in_flight_need_a_cast_time) {
    assert_true(warns("spells: { S: { cancelOnMovement: true } }", "'cancelOnMovement' does nothing"));
    assert_true(warns("spells: { S: { interruptible: false } }", "'interruptible' does nothing"));
    assert_false(warns("spells: { S: { interruptible: false, castDuration: 1 } }", "does nothing"));
}

TEST(cooldowns_can_be_shown_and_shortened) {
    open_arena("spells:\n"
               "  Dash: { cooldown: 4, charges: 2, globalCooldown: 1 }\n"
               "  Ward: { cooldown: 30, cooldownGroup: wards, offGlobalCooldown: true }\n"
               "  Charm: { cooldownGroup: wards }");
    const ath_id dash = id_of(world, ATH_KIND_SPELL, "Dash");
    const ath_id charm = id_of(world, ATH_KIND_SPELL, "Charm");
    assert_ok(ath_shorten_cooldown(world, mage, 0, ATH_SECOND));
    assert_true(!ath_global_cooldown_left(world, mage) && !ath_recharge_left(world, mage, dash));
    assert_casts("Dash", dummy);
    assert_casts("Ward", dummy);
    wait_for(world, 0.25);
    assert_int_equal(ath_global_cooldown_left(world, mage), ath_seconds(0.75));
    assert_int_equal(ath_cooldown_left(world, mage, dash), 0);
    assert_int_equal(ath_recharge_left(world, mage, dash), ath_seconds(3.75));
    wait_for(world, 0.75);
    assert_casts("Dash", dummy);
    assert_int_equal(ath_recharge_left(world, mage, dash), ath_seconds(3));

    assert_ok(ath_shorten_cooldown(world, mage, dash, ath_seconds(3.5)));
    assert_int_equal(ath_charges_left(world, mage, dash), 1);
    assert_int_equal(ath_recharge_left(world, mage, dash), ath_seconds(3.5));
    assert_int_equal(ath_global_cooldown_left(world, mage), ATH_SECOND);
    assert_ok(ath_shorten_cooldown(world, mage, charm, ath_seconds(9)));
    assert_int_equal(ath_recharge_left(world, mage, charm), ath_seconds(20));

    assert_int_equal(ath_shorten_cooldown(world, mage, dash, -1), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_shorten_cooldown(world, mage, 9999, 1), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_shorten_cooldown(world, 0, dash, 1), ATH_ERROR_STALE);
    assert_ok(ath_shorten_cooldown(world, mage, 0, ATH_MAX_TIME));
    assert_int_equal(ath_charges_left(world, mage, dash), 2);
    assert_casts("Charm", dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_kind_of_condition_passes_or_says_why_not),
        ARENA_TEST(charges_come_back_one_at_a_time),
        ARENA_TEST(a_group_shares_its_cooldown_and_some_spells_ignore_the_global_one),
        ARENA_TEST(any_pool_can_be_a_cost),
        ARENA_TEST(reagents_are_used_up_on_landing_and_tools_are_kept),
        ARENA_TEST(moving_and_interrupting_cancel_only_the_spells_that_allow_it),
        ARENA_TEST(a_menu_lists_public_then_private_spells_with_their_verdicts),
        ARENA_TEST(a_refusal_names_the_missing_item_and_tells_a_stun_from_silence),
        ARENA_TEST(loading_warns_of_a_spell_that_nobody_can_afford),
        ARENA_TEST(keys_about_a_cast_in_flight_need_a_cast_time),
        ARENA_TEST(cooldowns_can_be_shown_and_shortened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
