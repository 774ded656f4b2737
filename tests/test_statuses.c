#include "support/arena.h"

#include <stdio.h>

static void open_with_rot(const char *stacking) {
    char text[400];
    (void)snprintf(
        text, sizeof text,
        "statuses: { rot: { stacking: %s, duration: 12, interval: 3, effects: { damage: 1 } } }\n"
        "spells: { Rot: { effects: { apply: rot } }, Blight: { effects: { apply: { status: rot, power: 2 } } } }",
        stacking);
    open_arena(text);
}

TEST(expiry_keeps_the_last_tick_at_any_frame_length) {
    const ath_time frames[] = {16667, 100000, 1500000, 20000000};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        open_arena(
            "statuses: { rot: { duration: 9, interval: 1.5, effects: { damage: 2 }, finalEffects: { drain: 7 } } }");
        give_status(dummy, "rot", mage);
        assert_ok(ath_destroy(world, mage));
        while (stacks_of(dummy, "rot")) {
            assert_ok(ath_advance(world, frames[i]));
        }
        assert_health(dummy, 88);
        assert_int_equal(first_event(world, ATH_EVENT_STATUS_ENDED).time, 9 * ATH_SECOND);
        assert_int_equal(first_event(world, ATH_EVENT_DAMAGED).blame, mage);
        assert_int_equal(first_event(world, ATH_EVENT_DRAINED).amount, 7000);
    }
}

TEST(refreshing_keeps_the_tick_phase) {
    open_with_rot("refresh");
    for (uint32_t i = 0; i < 15; i++) {
        assert_casts("Rot", dummy);
        wait_for(world, 2);
    }
    assert_health(dummy, 90);
}

TEST(each_stacking_rule_gives_its_own_ticks) {
    const struct {
        const char *rule, *first, *second, *ticks;
        double health;
    } cases[] = {
        {"independent", "Rot", "Rot", "3 5 6 8 9 11 12 14", 92},
        {"refresh", "Rot", "Rot", "3 6 9 12", 96},
        {"restart", "Rot", "Rot", "5 8 11 14", 96},
        {"extend", "Rot", "Rot", "3 6 9 12 15 18 21 24", 92},
        {"stack", "Rot", "Rot", "3 6 9 12", 92},
        {"stack, maxStacks: 1", "Rot", "Rot", "3 6 9 12", 96},
        {"strongest", "Rot", "Blight", "3 6 9 12", 92},
        {"strongest", "Blight", "Rot", "3 6 9 12", 92},
        {"ignore", "Rot", "Blight", "3 6 9 12", 96},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_with_rot(cases[i].rule);
        assert_casts(cases[i].first, dummy);
        wait_for(world, 2);
        assert_casts(cases[i].second, dummy);
        wait_for(world, 60);
        assert_times(ATH_EVENT_DAMAGED, cases[i].ticks);
        assert_health(dummy, cases[i].health);
        assert_false(ath_has(world, dummy, ATH_ACTIVE_STATUSES));
    }
}

TEST(percentages_leave_no_residue) {
    open_arena("statuses:\n"
               "  a: { modifiers: { attribute: might, multiply: 1.05 } }\n"
               "  b: { modifiers: { attribute: might, multiply: 1.1 } }\n"
               "  c: { modifiers: { attribute: might, multiply: 1.33 } }\n"
               "prefabs: { ox: { attributes: { might: 7.3 } } }");
    const ath_entity ox = spawn(world, "ox");
    const ath_id first = id_of(world, ATH_KIND_STATUS, "a");
    const ath_id might = id_of(world, ATH_KIND_ATTRIBUTE, "might");
    uint64_t seed = 1;
    assert_ok(ath_want_events(world, ATH_EVENT_KIND_COUNT, false));
    for (uint32_t i = 0; i < 100000; i++) {
        const ath_id status = first + random_below(&seed, 3);
        assert_ok(ath_count_stacks(world, ox, status) ? ath_remove_status(world, ox, status)
                                                      : ath_apply_status(world, ox, status, 0));
        assert_int_equal(ath_attribute_value(world, ox, might) == 7.3, !ath_has(world, ox, ATH_ACTIVE_STATUSES));
    }
}

TEST(a_value_adds_then_multiplies_then_clamps) {
    open_arena("statuses:\n"
               "  double: { modifiers: [{ attribute: might, multiply: 2 }, { attribute: health, multiply: 0.5 }] }\n"
               "  more: { modifiers: { attribute: might, add: 3 } }\n"
               "prefabs: { ox: { health: 100, attributes: { might: { base: 10, max: 30 } } } }");
    const ath_entity ox = spawn(world, "ox");
    const ath_id might = id_of(world, ATH_KIND_ATTRIBUTE, "might");
    give_status(ox, "double", 0);
    give_status(ox, "more", 0);
    assert_true(ath_attribute_value(world, ox, might) == 26);
    give_status(ox, "more", 0);
    assert_true(ath_attribute_value(world, ox, might) == 30);
    assert_health(ox, 50);
    assert_ok(ath_remove_status(world, ox, id_of(world, ATH_KIND_STATUS, "double")));
    assert_ok(ath_heal(world, ox, ath_units(500), 0));
    assert_health(ox, 100);
}

TEST(the_longer_of_two_hastes_stays_whole) {
    open_arena("statuses:\n"
               "  brief: { duration: 2, modifiers: { attribute: haste, add: 0.25 } }\n"
               "  long: { duration: 5, modifiers: { attribute: haste, add: 0.5 } }");
    give_status(mage, "long", 0);
    give_status(mage, "brief", 0);
    const double by_second[] = {0.75, 0.75, 0.5, 0.5, 0.5, 0};
    for (size_t i = 0; i < COUNT_OF(by_second); i++, wait_for(world, 1)) {
        assert_true(ath_attribute_value(world, mage, ATH_HASTE) == by_second[i]);
    }
}

TEST(a_channel_keeps_its_landings_at_every_haste) {
    open_arena("spells: { Beam: { payload: channelledDuration, castDuration: 3, effects: { damage: 0.01 } } }");
    for (int32_t percent = 0; percent <= 200; percent++) {
        const ath_attribute haste = {ATH_HASTE, (float)percent / 100, 0, 2};
        const ath_time start = ath_now(world);
        assert_ok(ath_set(world, mage, ATH_ATTRIBUTES, &(ath_list){ath_make_list(world, &haste, 1, sizeof haste)}));
        assert_casts("Beam", dummy);
        wait_for(world, 3);
        assert_int_equal(count_events(world, ATH_EVENT_DAMAGED), 3);
        assert_int_equal(first_event(world, ATH_EVENT_CAST_SUCCEEDED).time - start,
                         ath_seconds(300.0 / (100 + percent)));
    }
}

TEST(power_and_a_flat_bonus_go_through_resistance_and_not_through_immunity) {
    open_arena("statuses:\n"
               "  keen: { modifiers: [{ attribute: damageBonus, add: 4 }, { attribute: power, multiply: 2 }] }\n"
               "  damp: { damageTaken: { fire: 0.5 } }\n"
               "  proof: { damageTaken: { fire: 0 } }\n"
               "spells: { Burn: { effects: { damage: { quantity: 10, damageType: fire } } } }");
    give_status(mage, "keen", 0);
    give_status(dummy, "damp", 0);
    assert_casts("Burn", dummy);
    assert_health(dummy, 88);
    give_status(dummy, "proof", 0);
    assert_casts("Burn", dummy);
    assert_health(dummy, 88);
}

TEST(dispel_and_immunity_go_by_tags) {
    open_arena(
        "statuses: { hex: { tags: [curse] }, ache: {}, ward: { duration: 1, immuneTo: [curse] } }\n"
        "spells: { One: { effects: { dispel: { tag: curse, count: 1 } } }, All: { effects: { dispel: curse } } }\n"
        "prefabs: { saint: { health: 1, immuneTo: [curse] }, imp: { health: 1, statuses: [hex] } }");
    const ath_entity saint = spawn(world, "saint");
    const ath_entity imp = spawn(world, "imp");
    for (uint32_t i = 0; i < 3; i++) {
        give_status(dummy, "hex", mage);
        give_status(dummy, "ache", mage);
    }
    assert_casts("One", dummy);
    assert_int_equal(stacks_of(dummy, "hex"), 2);
    assert_casts("All", dummy);
    assert_casts("All", imp);
    assert_true(!stacks_of(dummy, "hex") && stacks_of(dummy, "ache") == 3 && stacks_of(imp, "hex") == 1);
    give_status(dummy, "ward", 0);
    give_status(dummy, "hex", mage);
    give_status(saint, "hex", mage);
    wait_for(world, 1);
    assert_int_equal(count_events(world, ATH_EVENT_STATUS_RESISTED), 2);
    give_status(dummy, "hex", mage);
    assert_true(stacks_of(dummy, "hex") == 1 && !stacks_of(saint, "hex"));
}

TEST(death_ends_statuses_and_revival_brings_back_only_those_of_nature) {
    open_arena("statuses: { hex: { duration: 5, finalEffects: { spawn: dummy } }, scaly: {} }\n"
               "prefabs: { imp: { health: 1, statuses: [scaly] } }");
    const ath_entity imp = spawn(world, "imp");
    give_status(imp, "hex", mage);
    assert_ok(ath_damage(world, imp, ATH_UNIT, 0, 0));
    wait_for(world, 9);
    assert_times(ATH_EVENT_STATUS_ENDED, "0 0");
    assert_times(ATH_EVENT_SPAWNED, "");
    assert_ok(ath_set(world, imp, ATH_HEALTH, NULL));
    assert_ok(ath_remove(world, imp, ATH_DEAD));
    assert_true(stacks_of(imp, "scaly") == 1 && !stacks_of(imp, "hex"));
}

static const char *const auras =
    "factions: { red: { hates: [blue] }, blue: { likes: [red] } }\n"
    "statuses:\n"
    "  brave: { stacking: strongest, aura: 3, modifiers: { attribute: haste, add: 1 } }\n"
    "  charmed: { control: mindControl }\n"
    "spells: { Rally: { targeting: self, effects: { apply: { status: brave, power: 2 } } } }";

TEST(an_aura_reaches_friends_while_they_are_near_and_its_owner_lives) {
    open_arena(auras);
    const ath_entity stranger = spawn_at(world, "dummy", 3, 2);
    set_named(mage, ATH_FACTION, ATH_KIND_FACTION, "red");
    set_named(dummy, ATH_FACTION, ATH_KIND_FACTION, "red");
    give_status(mage, "brave", mage);
    wait_for(world, 10);
    assert_times(ATH_EVENT_STATUS_APPLIED, "0 0");
    assert_true(stacks_of(mage, "brave") == 1 && stacks_of(dummy, "brave") == 1 && !stacks_of(stranger, "brave"));
    assert_ok(ath_move(world, dummy, 6, 2));
    wait_for(world, 0.6);
    assert_int_equal(stacks_of(dummy, "brave"), 0);
    assert_ok(ath_move(world, dummy, 5, 2));
    wait_for(world, 0.5);
    assert_int_equal(stacks_of(dummy, "brave"), 1);
    assert_ok(ath_destroy(world, mage));
    assert_int_equal(stacks_of(dummy, "brave"), 0);
}

TEST(an_aura_that_another_relieves_leaves_no_gap) {
    for (uint32_t is_shared = 0; is_shared < 2; is_shared++) {
        open_arena("statuses:\n"
                   "  banner: { duration: 3, aura: { radius: 4, affects: all, status: stout } }\n"
                   "  stout: { modifiers: { attribute: health, add: 50 } }\n"
                   "  flag: { duration: 3, aura: { radius: 4, affects: all, status: hale } }\n"
                   "  hale: { stacking: refresh, modifiers: { attribute: health, add: 50 } }");
        give_status(mage, is_shared ? "flag" : "banner", 0);
        wait_for(world, 1.2);
        const ath_entity second = is_shared ? spawn_at(world, "dummy", 8, 2) : mage;
        give_status(second, is_shared ? "flag" : "banner", 0);
        assert_ok(ath_heal(world, dummy, ath_units(50), 0));
        wait_for(world, 1.1);
        if (is_shared) {
            assert_ok(ath_destroy(world, second));
        }
        wait_for(world, is_shared ? 0.6 : 1.8);
        assert_health(dummy, 150);
        wait_for(world, 0.1);
        assert_health(dummy, 100);
    }
}

TEST(the_strongest_of_two_auras_counts) {
    open_arena(auras);
    const ath_entity weaker = spawn_at(world, "dummy", 8, 2);
    set_named(mage, ATH_FACTION, ATH_KIND_FACTION, "red");
    set_named(dummy, ATH_FACTION, ATH_KIND_FACTION, "red");
    set_named(weaker, ATH_FACTION, ATH_KIND_FACTION, "red");
    give_status(weaker, "brave", weaker);
    assert_casts("Rally", 0);
    wait_for(world, 2);
    assert_true(ath_attribute_value(world, dummy, ATH_HASTE) == 2);
    assert_ok(ath_move(world, mage, 0, 2));
    wait_for(world, 1);
    assert_true(ath_attribute_value(world, dummy, ATH_HASTE) == 1);
}

TEST(factions_feel_one_way_and_mind_control_changes_sides) {
    open_arena(auras);
    assert_int_equal(ath_get_disposition(world, mage, dummy), ATH_NEUTRAL);
    set_named(mage, ATH_FACTION, ATH_KIND_FACTION, "red");
    set_named(dummy, ATH_FACTION, ATH_KIND_FACTION, "blue");
    assert_int_equal(ath_get_disposition(world, mage, dummy), ATH_HATES);
    assert_int_equal(ath_get_disposition(world, dummy, mage), ATH_LIKES);
    give_status(dummy, "charmed", mage);
    assert_int_equal(ath_get_disposition(world, mage, dummy), ATH_LIKES);
    assert_int_equal(ath_controller(world, dummy, ATH_MIND_CONTROL), mage);
}

TEST(each_control_is_readable_and_enforced_where_the_library_acts) {
    const struct {
        const char *name;
        ath_refusal refusal;
        bool cancels;
        float x;
    } cases[] = {
        [ATH_BLIND] = {"blind", ATH_REFUSED_NO_LINE_OF_SIGHT, false, 5},
        [ATH_DISARM] = {"disarm", ATH_ACCEPTED, false, 5},
        [ATH_MOVEMENT_RESTRICTED] = {"movementRestricted", ATH_ACCEPTED, false, 5},
        [ATH_ROTATION_RESTRICTED] = {"rotationRestricted", ATH_ACCEPTED, false, 5},
        [ATH_FLEE] = {"flee", ATH_ACCEPTED, false, 5},
        [ATH_MIND_CONTROL] = {"mindControl", ATH_ACCEPTED, false, 5},
        [ATH_PULL] = {"pull", ATH_ACCEPTED, true, 3},
        [ATH_TAUNT] = {"taunt", ATH_REFUSED_BAD_TARGET, false, 5},
        [ATH_THROW] = {"throw", ATH_REFUSED_SILENCED, true, 8},
        [ATH_KNOCKBACK] = {"knockback", ATH_ACCEPTED, true, 8},
        [ATH_KNOCKDOWN] = {"knockdown", ATH_REFUSED_SILENCED, true, 5},
        [ATH_POLYMORPH] = {"polymorph", ATH_REFUSED_SILENCED, true, 5},
        [ATH_SILENCE] = {"silence", ATH_REFUSED_SILENCED, true, 5},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "statuses: { it: { duration: 2, control: %s }, other: {} }\nspells: { S: { castDuration: 1 } }",
                       cases[i].name);
        open_arena(text);
        const ath_entity third = spawn_at(world, "dummy", 5, 5);
        const ath_entity sword = spawn(world, "dummy");
        assert_ok(ath_give(world, dummy, sword));
        assert_ok(ath_hold(world, dummy, sword));
        assert_int_equal(cast_by(dummy, "S", third), ATH_ACCEPTED);
        give_status(dummy, "other", mage);
        give_status(dummy, "it", mage);
        assert_true(ath_is_controlled(world, dummy, (ath_control)i));
        assert_int_equal(ath_has(world, dummy, ATH_CASTING), !cases[i].cancels);
        assert_int_equal(((const ath_carrying *)ath_get(world, dummy, ATH_CARRYING))->held,
                         i == ATH_DISARM ? 0 : sword);
        assert_at(dummy, cases[i].x, 2);
        wait_for(world, 1);
        assert_int_equal(cast_by(dummy, "S", third), cases[i].refusal);
        wait_for(world, 1);
        assert_false(ath_is_controlled(world, dummy, (ath_control)i));
    }
}

TEST(keys_that_would_do_nothing_are_refused) {
    assert_refused("statuses: { a: { interval: 0, effects: { damage: 1 } } }", "interval");
    assert_refused("statuses: { a: { maxStacks: 3 } }", "stacking: stack");
    assert_refused("statuses: { a: {} }\nspells: { S: { effects: { apply: { status: a, stacks: 2 } } } }", "'a' lacks");
    assert_refused("statuses: { a: { finalEffects: { apply: { status: b, power: 2 } } }, b: {} }", "'b' has none");
}

TEST(stealing_gives_a_share_of_what_was_really_lost) {
    open_arena("spells:\n"
               "  Bite: { effects: { damage: { quantity: 20, damageType: cold, steal: 0.5 } } }\n"
               "  Leech: { effects: { damageOverTime: { quantity: 2, duration: 3, steal: 1 } } }\n"
               "  Sip: { cost: { qi: 50 }, effects: { drain: { quantity: 30, steal: 1 } } }\n"
               "prefabs: { yeti: { health: 14, qi: 8, damageTaken: { cold: 0.5 } } }");
    const ath_entity yeti = spawn(world, "yeti");
    assert_ok(ath_damage(world, mage, ath_units(50), 0, 0));
    assert_casts("Sip", yeti);
    assert_int_equal(pool_of(world, mage, ATH_QI), ath_units(58));
    assert_casts("Bite", yeti);
    assert_health(mage, 55);
    assert_casts("Bite", yeti);
    assert_health(mage, 57);
    assert_ok(ath_destroy(world, yeti));
    assert_casts("Leech", dummy);
    wait_for(world, 2);
    assert_health(mage, 61);
    assert_ok(ath_destroy(world, mage));
    wait_for(world, 2);
    assert_health(dummy, 94);
}

TEST(a_game_reads_what_to_show_of_a_status) {
    open_arena("statuses: { hexed: { displayName: Hex, duration: 4, tags: [curse], extras: skull.png } }");
    const ath_content *const content = ath_world_content(world);
    const ath_status *const hexed = ath_definition(content, ATH_KIND_STATUS, id_of(world, ATH_KIND_STATUS, "hexed"));
    assert_string_equal(ath_content_string(content, hexed->display_name), "Hex");
    assert_string_equal(ath_content_string(content, hexed->extras.text), "skull.png");
    assert_int_equal(*(const ath_id *)ath_content_items(content, hexed->tags, NULL),
                     id_of(world, ATH_KIND_TAG, "curse"));
}

TEST(effects_over_time_are_listed_oldest_first_while_they_run) {
    open_arena(
        "spells:\n"
        "  Rot: { effects: [damageOverTime: { quantity: 2, damageType: decay, duration: 300, interval: 100 }] }\n"
        "  Calm: { effects: [replenishOverTime: { quantity: 3, duration: 2 }] }");
    assert_casts("Rot", dummy);
    assert_casts("Calm", dummy);
    assert_casts("Calm", mage);
    wait_for(world, 1);
    ath_effect_over_time all[3] = {0};
    assert_int_equal(ath_list_effects_over_time(world, dummy, all, 1), 2);
    assert_true(all[0].spell == id_of(world, ATH_KIND_SPELL, "Rot") && !all[1].spell);
    assert_int_equal(ath_list_effects_over_time(world, dummy, all, 3), 2);
    assert_true(all[0].change == -2000 && all[0].pool == ATH_HEALTH && all[0].ticks_left == 3 && all[0].blame == mage);
    assert_int_equal(all[0].damage_type, id_of(world, ATH_KIND_DAMAGE_TYPE, "decay"));
    assert_true(all[1].change == 3000 && all[1].pool == ATH_QI && all[1].ticks_left == 1);
    assert_true(all[1].next_tick == 2 * ATH_SECOND && all[1].interval == ATH_SECOND);
    wait_for(world, 1);
    assert_int_equal(ath_list_effects_over_time(world, dummy, NULL, 0), 1);
    assert_ok(ath_damage(world, dummy, ath_units(100), 0, 0));
    assert_int_equal(ath_list_effects_over_time(world, dummy, all, 3), 0);
}

TEST(a_weaker_aura_takes_over_with_no_gap_however_the_stronger_goes) {
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 60; round++) {
        open_arena("statuses:\n"
                   "  hale: { stacking: refresh, modifiers: { attribute: health, add: 10 } }\n"
                   "  flag: { aura: { radius: 3, affects: all, status: hale } }\n"
                   "  beacon: { aura: { radius: 20, affects: all, status: hale } }\n"
                   "spells:\n"
                   "  High: { targeting: self, effects: [apply: { status: flag, power: 3 }] }\n"
                   "  Middling: { targeting: self, effects: [apply: { status: beacon, power: 2 }] }");
        const ath_entity middling = spawn_at(world, "dummy", 15, 2);
        give_status(spawn_at(world, "dummy", 15, 3), "beacon", 0);
        wait_for(world, random_below(&seed, 5) / 10.0);
        assert_int_equal(cast_by(middling, "Middling", 0), ATH_ACCEPTED);
        wait_for(world, random_below(&seed, 5) / 10.0);
        assert_casts("High", 0);
        assert_ok(ath_heal(world, dummy, ath_units(99), 0));
        wait_for(world, 1 + random_below(&seed, 5) / 10.0);
        assert_health(dummy, 130);
        assert_ok(round % 2 ? ath_destroy(world, mage) : ath_move(world, mage, 0, 19));
        const bool loses_both = round % 3 == 0;
        if (loses_both) {
            assert_ok(ath_destroy(world, middling));
        }
        wait_for(world, loses_both ? 1.01 : 0.51);
        assert_health(dummy, loses_both ? 110 : 120);
        wait_for(world, 3);
        assert_health(dummy, loses_both ? 110 : 120);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(expiry_keeps_the_last_tick_at_any_frame_length),
        ARENA_TEST(refreshing_keeps_the_tick_phase),
        ARENA_TEST(each_stacking_rule_gives_its_own_ticks),
        ARENA_TEST(percentages_leave_no_residue),
        ARENA_TEST(a_value_adds_then_multiplies_then_clamps),
        ARENA_TEST(the_longer_of_two_hastes_stays_whole),
        ARENA_TEST(a_channel_keeps_its_landings_at_every_haste),
        ARENA_TEST(power_and_a_flat_bonus_go_through_resistance_and_not_through_immunity),
        ARENA_TEST(dispel_and_immunity_go_by_tags),
        ARENA_TEST(death_ends_statuses_and_revival_brings_back_only_those_of_nature),
        ARENA_TEST(an_aura_reaches_friends_while_they_are_near_and_its_owner_lives),
        ARENA_TEST(an_aura_that_another_relieves_leaves_no_gap),
        ARENA_TEST(the_strongest_of_two_auras_counts),
        ARENA_TEST(factions_feel_one_way_and_mind_control_changes_sides),
        ARENA_TEST(each_control_is_readable_and_enforced_where_the_library_acts),
        ARENA_TEST(keys_that_would_do_nothing_are_refused),
        ARENA_TEST(stealing_gives_a_share_of_what_was_really_lost),
        ARENA_TEST(a_game_reads_what_to_show_of_a_status),
        ARENA_TEST(effects_over_time_are_listed_oldest_first_while_they_run),
        ARENA_TEST(a_weaker_aura_takes_over_with_no_gap_however_the_stronger_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
