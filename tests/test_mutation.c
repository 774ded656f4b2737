#include "support/support.h"

#include <math.h>
#include <stdio.h>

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

TEST(mistakes_in_a_life_cycle_are_named) {
    assert_refused("mutable: { mutations: [{ name: young, next: yuong }] }",
                   "unknown stage 'yuong'; did you mean 'young'?");
    assert_refused("mutable: { current: old, mutations: [{ name: young }] }", "1:21: error: unknown stage 'old'");
    assert_refused("mutable: { mutations: [{ name: a }, { name: A }] }", "an earlier mutation is also called 'a'");
    assert_refused("mutable: { mutations: [] }", "from 1 to 1000 mutations");
    assert_refused("mutable: { mutations: [{ name: a, removeComponents: [casting] }] }", "only the simulation writes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_replace_and_remove_any_component_once_a_tick),
        cmocka_unit_test(a_refused_request_is_removed_and_growth_goes_on),
        cmocka_unit_test(a_request_takes_the_place_of_the_roll),
        cmocka_unit_test(setting_the_stage_applies_it_without_an_event),
        cmocka_unit_test(one_draw_behaves_like_a_roll_in_every_phase),
        cmocka_unit_test(mistakes_in_a_life_cycle_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
