#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const frogs =
    "components: { legs: { count: int, webbed: bool }, tail: tag }\n"
    "prefabs:\n"
    "  frog:\n"
    "    legs: { count: 1, webbed: true }\n"
    "    mutable:\n"
    "      mutations:\n"
    "        - { name: egg, next: tadpole, forbid: [adult], addComponents: { mass: 2 } }\n"
    "        - { name: tadpole, next: adult, addComponents: { tail: true } }\n"
    "        - { name: adult, addComponents: { legs: { count: 4 } }, removeComponents: tail }\n";

static const char *stage_of(ath_world *world, ath_entity entity) {
    const ath_mutable *const mutable = ath_get(world, entity, ATH_MUTABLE);
    return ath_name_of(ath_world_content(world), ATH_KIND_STAGE, mutable->current);
}

static void ask_for(ath_world *world, ath_entity entity, const char *stage) {
    assert_ok(ath_set(world, entity, ATH_MUTATE_TO, &(ath_mutate_to){id_of(world, ATH_KIND_STAGE, stage)}));
}

TEST(stages_replace_and_remove_any_component_once_a_tick) {
    ath_world *const world = world_from(frogs, 0, 0);
    const ath_entity frog = spawn(world, "frog");
    const ath_id tail = id_of(world, ATH_KIND_COMPONENT, "tail");
    assert_true(ath_has(world, frog, ATH_MASS));
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 1);
    assert_true(ath_has(world, frog, tail));
    assert_ok(ath_advance_ticks(world, 1));
    const struct {
        int32_t count;
        bool webbed;
    } *const legs = ath_get(world, frog, id_of(world, ATH_KIND_COMPONENT, "legs"));
    assert_true(legs->count == 4 && !legs->webbed && !ath_has(world, frog, tail));
    ath_destroy_world(world);
}

// Those that are due together are sorted by stage, which is harder with many stages, or with two life cycles.
TEST(each_in_a_mixed_crowd_gets_the_components_of_its_own_stage) {
    static const uint32_t lengths[][2] = {{3, 0}, {7, 0}, {3, 3}};
    for (size_t mix = 0; mix < COUNT_OF(lengths); mix++) {
        char text[4000];
        char *end = text + sprintf(text, "prefabs:\n");
        for (uint32_t cycle = 0; cycle < 2 && lengths[mix][cycle]; cycle++) {
            end += sprintf(end, "  %c:\n    mutable:\n      mutations:\n", "ab"[cycle]);
            for (uint32_t nth = 0; nth < lengths[mix][cycle]; nth++) {
                const uint32_t first = 10 * cycle + 1;
                end += sprintf(end,
                               "        - { name: s%u, next: s%u, chanceToMutate: 0.5, addComponents: { mass: %u } }\n",
                               first + nth, first + (nth + 1) % lengths[mix][cycle], first + nth);
            }
        }
        ath_world *const world = world_from(text, 0, 0);
        for (uint32_t i = 0; i < 1000; i++) {
            spawn(world, lengths[mix][1] && i % 2 ? "b" : "a");
        }
        for (uint32_t tick = 0; tick < 20; tick++) {
            assert_ok(ath_advance_ticks(world, 1));
            assert_in_range(count_events(world, ATH_EVENT_MUTATED), 400, 600);
            for (ath_query query = {.with = {ATH_MUTABLE, ATH_MASS}}; ath_next(world, &query);) {
                assert_int_equal((long)*(const float *)query.values[1],
                                 strtol(stage_of(world, query.entity) + 1, NULL, 10));
            }
        }
        ath_destroy_world(world);
    }
}

TEST(a_refused_request_is_removed_and_growth_goes_on) {
    const char *const asked[] = {"adult", "burnt"};
    const ath_mutation_refusal why[] = {ATH_MUTATION_FORBIDDEN, ATH_MUTATION_NO_SUCH_STAGE};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        ath_world *const world = world_from(frogs, 0, 0);
        const ath_entity frog = spawn(world, "frog");
        ask_for(world, frog, asked[i]);
        assert_ok(ath_advance_ticks(world, 1));
        assert_int_equal(first_event(world, ATH_EVENT_MUTATION_REFUSED).detail, why[i]);
        assert_false(ath_has(world, frog, ATH_MUTATE_TO));
        assert_string_equal(stage_of(world, frog), "tadpole");
        ath_destroy_world(world);
    }
}

TEST(a_request_takes_the_place_of_the_roll) {
    ath_world *const world = world_from(frogs, 0, 0);
    const ath_entity frog = spawn(world, "frog");
    assert_ok(ath_advance_ticks(world, 1));
    ask_for(world, frog, "egg");
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 1);
    assert_string_equal(stage_of(world, frog), "egg");
    ath_destroy_world(world);
}

TEST(setting_the_stage_applies_it_without_an_event) {
    ath_world *const world = world_from(frogs, 0, 0);
    const ath_entity frog = spawn(world, "frog");
    ath_mutable value = *(const ath_mutable *)ath_get(world, frog, ATH_MUTABLE);
    value.current = id_of(world, ATH_KIND_STAGE, "adult");
    assert_ok(ath_set(world, frog, ATH_MUTABLE, &value));
    assert_int_equal(*(const int32_t *)ath_get(world, frog, id_of(world, ATH_KIND_COMPONENT, "legs")), 4);
    assert_ok(ath_advance_ticks(world, 5));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 0);
    ath_destroy_world(world);
}

static void assert_geometric(double chance, uint32_t ticks, uint32_t every) {
    enum { COUNT = 20000 };
    char text[300];
    (void)snprintf(
        text, sizeof text,
        "settings: { phases: { mutation: %u } }\n"
        "prefabs: { seed: { mutable: { mutations: [{ name: a, next: b, chanceToMutate: %g }, { name: b }] } } }",
        (unsigned)every, chance);
    ath_world *const world = world_from(text, 0, 0);
    for (uint32_t i = 0; i < COUNT; i++) {
        spawn(world, "seed");
    }
    assert_ok(ath_advance_ticks(world, ticks * every));
    const double moved = 1 - pow(1 - chance, ticks);
    assert_true(fabs(count_events(world, ATH_EVENT_MUTATED) - COUNT * moved) <= 5 * sqrt(COUNT * moved * (1 - moved)));
    ath_destroy_world(world);
}

TEST(one_draw_behaves_like_a_roll_in_every_phase) {
    assert_geometric(0, 10, 1);
    assert_geometric(1, 1, 1);
    assert_geometric(0.9, 1, 1);
    assert_geometric(0.3, 2, 3);
    assert_geometric(0.01, 100, 1);
    assert_geometric(0.0002, 5000, 1);
}

enum { CROWD = 10000 };

// Two kinds of condition: one that says which component decides it, and one that does not.
static uint32_t questions;

static const char *is_lit(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    questions++;
    return ath_has(world, landing->subject, ATH_IMMORTAL) ? NULL : "it is dark";
}

static ath_id watches_light(const ath_content *content, const void *arguments) {
    (void)content, (void)arguments;
    return ATH_IMMORTAL;
}

static ath_world *seedbed(const char *first_stage, ath_entity seeds[CROWD]) {
    ath_content *const content = ath_create_content(NULL);
    ath_register_condition(content, &(ath_condition_def){"lit", NULL, is_lit, .watches = watches_light});
    ath_register_condition(content, &(ath_condition_def){"litUnwatched", NULL, is_lit});
    char text[400];
    (void)snprintf(text, sizeof text,
                   "prefabs: { seed: { mutable: { mutations: [{ name: a, %s },\n"
                   "  { name: b, askedByGame: true }, { name: c, askedByGame: true }] } } }",
                   first_stage);
    load_or_fail(content, text);
    const ath_world_def def = ath_default_world_def();
    ath_world *const world = ath_create_world(content, &def);
    ath_destroy_content(content);
    for (uint32_t i = 0; i < CROWD; i++) {
        seeds[i] = spawn(world, "seed");
    }
    questions = 0;
    return world;
}

static void light(ath_world *world, const ath_entity seeds[CROWD], bool is_on) {
    for (uint32_t i = 0; i < CROWD; i++) {
        assert_ok(is_on ? ath_set(world, seeds[i], ATH_IMMORTAL, NULL) : ath_remove(world, seeds[i], ATH_IMMORTAL));
    }
}

static void assert_binomial(uint32_t count, uint32_t tries, double chance) {
    assert_true(fabs(count - tries * chance) <= 5 * sqrt(tries * chance * (1 - chance)));
}

// The light goes on and off at random. The first three ticks are the stage's delay.
static void assert_rolls_each_tick(const char *stage, double in_light, double in_dark) {
    static ath_entity seeds[CROWD];
    ath_world *const world = seedbed(stage, seeds);
    uint64_t dice = 7;
    for (uint32_t tick = 1, waiting = CROWD; tick <= 30; tick++) {
        const bool is_on = random_below(&dice, 2);
        light(world, seeds, is_on);
        assert_ok(ath_advance_ticks(world, 1));
        const uint32_t moved = count_events(world, ATH_EVENT_MUTATED);
        assert_binomial(moved, waiting, tick < 4 ? 0 : is_on ? in_light : in_dark);
        waiting -= moved;
        assert_int_equal(ath_count(world, ATH_MUTATION_WAIT), waiting);
    }
    ath_destroy_world(world);
}

TEST(conditions_set_the_chance_of_every_tick) {
    const char *const conditions[] = {"lit", "litUnwatched", "has: immortal"};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        char stage[200];
        const char *const rates =
            "next: b, after: 2, chanceToMutate: %g, rates: [{ conditions: [%s], chanceToMutate: %g }]";
        (void)snprintf(stage, sizeof stage, rates, 0.02, conditions[i], 0.1);
        assert_rolls_each_tick(stage, 0.1, 0.02);
        (void)snprintf(stage, sizeof stage, rates, 0.1, conditions[i], 0.0);
        assert_rolls_each_tick(stage, 0, 0.1);
        (void)snprintf(stage, sizeof stage, "next: b, after: 4 turns, conditions: [%s]", conditions[i]);
        assert_rolls_each_tick(stage, 1, 0);
    }
}

TEST(waiting_on_a_watched_condition_asks_nothing) {
    static ath_entity seeds[CROWD];
    ath_world *const world = seedbed("next: b, conditions: [lit]", seeds);
    assert_ok(ath_advance_ticks(world, 500));
    assert_int_equal(questions, CROWD);
    assert_ok(ath_set(world, seeds[5], ATH_IMMORTAL, NULL));
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(first_event(world, ATH_EVENT_MUTATED).subject, seeds[5]);
    assert_true(questions <= CROWD + 2);
    ath_destroy_world(world);
}

TEST(a_delay_is_exact_and_weights_share_out_what_follows) {
    static ath_entity seeds[CROWD];
    ath_world *const world = seedbed("after: 600.2, nextOneOf: { b: 0.5, c: 2 }", seeds);
    assert_ok(ath_advance_ticks(world, 1200));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 0);
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), CROWD);
    uint32_t lighter = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        lighter += stage_of(world, seeds[i])[0] == 'b';
    }
    assert_binomial(lighter, CROWD, 0.2);
    ath_destroy_world(world);
}

static void restore_into(const char *bytes, size_t length, void *world) {
    assert_ok(ath_restore(world, bytes, length));
}

static const char *const timed =
    "prefabs:\n"
    "  egg: { mutable: { mutations: [{ name: a, next: b, after: 10 turns }, { name: b }] } }\n"
    "  seed: { mutable: { mutations: [{ name: a, next: b, after: 10 turns, conditions: [lacks: mass] }, { name: b }] } "
    "}\n"
    "  bulb: { mutable: { mutations: [{ name: a, next: b, conditions: [has: mass] }, { name: b }] } }\n";

TEST(an_edit_elsewhere_neither_restarts_a_delay_nor_ends_a_wait) {
    ath_world *const saved = world_from(timed, 0, 0);
    spawn(saved, "egg");
    spawn(saved, "seed");
    const ath_entity bulb = spawn(saved, "bulb");
    assert_ok(ath_advance_ticks(saved, 6));
    ath_content *const edited = content_from(timed);
    load_or_fail(edited, "prefabs: { moth: { mutable: { mutations: [{ name: a }] } } }");
    const ath_world_def def = ath_default_world_def();
    ath_world *const world = ath_create_world(edited, &def);
    assert_ok(ath_save(saved, restore_into, world));
    ath_destroy_world(saved);
    ath_destroy_content(edited);
    assert_ok(ath_advance_ticks(world, 3));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 0);
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 2);
    assert_ok(ath_set(world, bulb, ATH_MASS, NULL));
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(first_event(world, ATH_EVENT_MUTATED).subject, bulb);
    ath_destroy_world(world);
}

TEST(a_restored_world_waits_and_chooses_as_the_original) {
    static ath_entity seeds[CROWD];
    const char *const stage =
        "nextOneOf: { a: 5, b: 1 }, after: 1, chanceToMutate: 0.1, rates: [\n"
        "{ conditions: [lit], chanceToMutate: 0.3 }, { conditions: [litUnwatched], chanceToMutate: 0.5 }]";
    ath_world *const original = seedbed(stage, seeds);
    ath_world *const copy = seedbed(stage, seeds);
    for (uint32_t tick = 0; tick < 12; tick++) {
        light(original, seeds, tick % 5 < 2);
        assert_ok(ath_save(original, restore_into, copy));
        assert_ok(ath_advance_ticks(original, 2));
        assert_ok(ath_advance_ticks(copy, 2));
        assert_int_equal(ath_hash(original), ath_hash(copy));
    }
    ath_destroy_world(original);
    ath_destroy_world(copy);
}

static bool warns_of_c(const char *more_of_b, const char *more_of_c, const char *rest) {
    char text[400];
    (void)snprintf(
        text, sizeof text,
        "prefabs:\n  p: { mutable: { mutations: [{ name: a, next: b }, { name: b, %s }, { name: c, %s }] } }\n%s",
        more_of_b, more_of_c, rest);
    ath_content *const content = content_from(text);
    const bool warns = has_diagnostic(content, "warning: nothing leads to the stage 'c'");
    ath_destroy_content(content);
    return warns;
}

TEST(only_a_stage_that_nothing_leads_to_is_warned_of) {
    assert_true(warns_of_c("", "", ""));
    assert_true(warns_of_c("next: a", "next: c", ""));
    assert_true(warns_of_c("next: c, chanceToMutate: 0", "", ""));
    assert_false(warns_of_c("next: c", "", ""));
    assert_false(warns_of_c("nextOneOf: { a: 1, c: 1 }", "", ""));
    assert_false(warns_of_c("addComponents: { mutateTo: c }", "", ""));
    assert_false(warns_of_c("", "askedByGame: true", ""));
    assert_false(warns_of_c("", "", "  q: { extends: p, mutable: { current: c } }"));
    assert_false(warns_of_c("", "", "spells: { Hex: { effects: [mutate: c] } }"));
    assert_false(warns_of_c("", "", "materials: { peat: { burns: { ignitionChance: 1, fuel: 1 }, burnsTo: c } }"));
    ath_content *const content = content_from("mutable: { mutations: [{ name: on }, { name: off }] }");
    assert_false(has_diagnostic(content, "warning"));
    ath_destroy_content(content);
}

TEST(only_a_move_into_its_cell_is_a_step_on_a_thing) {
    ath_world *const world = world_from("spells: { Snap: { effects: [damage: { quantity: 1, damageType: pierce }] } }\n"
                                        "prefabs:\n"
                                        "  trap: { triggers: [{ when: steppedOn, cast: Snap }] }\n"
                                        "  walker: { health: 9 }",
                                        4, 4);
    const ath_entity trap = spawn_at(world, "trap", 1, 1);
    const ath_entity walker = spawn_at(world, "walker", 1, 1);
    spawn_at(world, "grass", 1, 1);
    assert_ok(ath_move(world, walker, 1.5F, 1));
    assert_ok(ath_move(world, walker, 2, 1));
    assert_int_equal(pool_of(world, walker, ATH_HEALTH), 9 * ATH_UNIT);
    assert_int_equal(ath_walk(world, walker, -1, 0, NULL), ATH_WALKED);
    assert_int_equal(pool_of(world, walker, ATH_HEALTH), 8 * ATH_UNIT);
    wait_for(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_STEPPED_ON), 1);
    assert_int_equal(first_event(world, ATH_EVENT_STEPPED_ON).subject, trap);
    ath_destroy_world(world);
}

TEST(mistakes_in_a_life_cycle_are_named) {
    assert_refused("mutable: { mutations: [{ name: young, next: yuong }] }",
                   "unknown stage 'yuong'; did you mean 'young'?");
    assert_refused("mutable: { current: old, mutations: [{ name: young }] }", "1:21: error: unknown stage 'old'");
    assert_refused("mutable: { mutations: [{ name: a }, { name: A }] }", "an earlier mutation is also called 'a'");
    assert_refused("mutable: { mutations: [{ name: a, nextOneOf: { z: 1 } }] }", "unknown stage 'z'");
    assert_refused("mutable: { mutations: [{ name: a, next: a, nextOneOf: { a: 1 } }] }", "not both");
    assert_refused("mutable: { mutations: [{ name: a, after: 3 }] }", "needs 'next' or 'nextOneOf'");
    assert_refused("mutable: { mutations: [] }", "from 1 to 1000 mutations");
    assert_refused("mutable: { mutations: [{ name: a, removeComponents: [casting] }] }", "only the simulation writes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_replace_and_remove_any_component_once_a_tick),
        cmocka_unit_test(each_in_a_mixed_crowd_gets_the_components_of_its_own_stage),
        cmocka_unit_test(a_refused_request_is_removed_and_growth_goes_on),
        cmocka_unit_test(a_request_takes_the_place_of_the_roll),
        cmocka_unit_test(setting_the_stage_applies_it_without_an_event),
        cmocka_unit_test(one_draw_behaves_like_a_roll_in_every_phase),
        cmocka_unit_test(conditions_set_the_chance_of_every_tick),
        cmocka_unit_test(waiting_on_a_watched_condition_asks_nothing),
        cmocka_unit_test(a_delay_is_exact_and_weights_share_out_what_follows),
        cmocka_unit_test(an_edit_elsewhere_neither_restarts_a_delay_nor_ends_a_wait),
        cmocka_unit_test(a_restored_world_waits_and_chooses_as_the_original),
        cmocka_unit_test(only_a_stage_that_nothing_leads_to_is_warned_of),
        cmocka_unit_test(only_a_move_into_its_cell_is_a_step_on_a_thing),
        cmocka_unit_test(mistakes_in_a_life_cycle_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
