// `athanor why`, and through it, that each feature passes its cause on.
#include "support/shell.h"

#define FUSE                                                                                                           \
    "materials: { cord: { burns: { ignitionChance: 1, fuel: 3 } }, fur: { burns: { ignitionChance: 1, fuel: 99 } } "   \
    "}\n"                                                                                                              \
    "prefabs: { grass: { material: cord }, reed: { material: cord } }\n"                                               \
    "spells: { Spark: { effects: { ignite: {} } } }\n"                                                                 \
    "scenario:\n"                                                                                                      \
    "  legend: { g: grass, r: reed }\n"                                                                                \
    "  entities:\n"                                                                                                    \
    "    Ana: { at: [0, 0], spellbook: [Spark] }\n"                                                                    \
    "    wick: { at: [1, 0], material: cord, qi: 1 }\n"                                                                \
    "    rat: { at: [22, 0], material: fur, health: 10 }\n"                                                            \
    "  steps: [cast: { by: Ana, spell: Spark, target: wick }, wait: 30]\n"

static void assert_answer(const char *arguments, const char *part) {
    assert_int_equal(athanor(arguments), 0);
    assert_holds(out, part);
    assert_string_equal(err, "");
}

TEST(a_death_is_traced_to_its_spell_with_repeats_folded) {
    write_scenario(FUSE "  map: ..gggggggggggggggggggg.\n");
    static const char answer[] =
        "rat burned to death at 13.0s, lit by grass (20 in a row), lit by wick, lit by Ana's Spark.\n"
        "   0.0s  Ana casts Spark at wick.\n"
        "   0.0s  wick catches fire.\n"
        "   0.5s  grass catches fire.\n"
        "         ... the fire passes through 18 more grass\n"
        "  10.0s  grass catches fire.\n"
        "  10.5s  rat catches fire.\n"
        "  13.0s  rat takes 2 fire damage, thanks to Ana.\n"
        "  13.0s  rat dies of fire damage, thanks to Ana.\n";
    assert_int_equal(athanor("why s.yaml rat"), 0);
    assert_string_equal(out, answer);
    assert_int_equal(athanor("why s.yaml"), 0);
    assert_string_equal(out, answer);

    write_scenario(FUSE "  map: ..grgrgrgrgrgrgrgrgrgr.\n");
    assert_answer("why s.yaml rat", "lit by grass, lit by reed, and so on back to Ana's Spark.");
    assert_holds(out, "... and the like, 8 more times");
}

TEST(each_kind_of_subject_has_an_answer_at_any_time) {
    write_scenario(FUSE "  map: ..gggggggggggggggggggg.\n");
    assert_answer("why s.yaml rat --at 11", "rat caught fire at 10.5s, lit by grass (20");
    assert_answer("why s.yaml rat --at 1",
                  "At 1.0s, rat is alive, with no fire and no status, and nothing has harmed it.");
    assert_answer("why s.yaml --at 1", "At 1.0s, nothing has died.");
    assert_answer("why s.yaml wick.onFire --at 0", "wick caught fire at 0.0s, lit by Ana's Spark.");
    assert_answer("why s.yaml wick", "wick was destroyed at 1.5s, from its fire, lit by Ana's Spark.");
    assert_answer("why s.yaml 3,0 --at 1", "grass caught fire at 1.0s, lit by grass, lit by wick");
    assert_answer("why s.yaml 3,0 --at 100",
                  "At 100.0s, the cell at [3, 0] is not burning. The last time:\ngrass caught");
    assert_answer("why s.yaml 1", "Event 1 (castStarted) came at 0.0s.\n");
    assert_answer("why s.yaml rat --history 16",
                  "; the rest is forgotten.\n         ... cut off: the history does not");
}

TEST(chains_pass_through_projectiles_explosions_containers_triggers_and_statuses) {
    write_scenario(
        "statuses:\n"
        "  thorns: { triggers: [{ when: damaged, cast: Curse }] }\n"
        "  rot: { duration: 9, interval: 1, effects: { damage: 2 } }\n"
        "spells:\n"
        "  Curse: { effects: { apply: rot } }\n"
        "  Poke: { effects: { damage: 1 } }\n"
        "  Bolt: { range: 20, projectile: { speed: 10 }, effects: { ignite: {} } }\n"
        "materials: { powder: { burns: { ignitionChance: 1, fuel: 3 }, explosion: { radius: 2, damage: 10 } } }\n"
        "scenario:\n"
        "  size: [12, 3]\n"
        "  entities:\n"
        "    Ana: { at: [0, 0], health: 3, spellbook: [Poke, Bolt] }\n"
        "    briar: { at: [1, 0], health: 10, statuses: [thorns] }\n"
        "    keg: { at: [8, 0], health: 50, material: powder }\n"
        "    jar: { at: [9, 0], health: 1, container: { capacity: 2, holds: { water: 1 } } }\n"
        "  steps:\n"
        "    - cast: { by: Ana, spell: Bolt, target: keg }\n"
        "    - wait: 2\n"
        "    - cast: { by: Ana, spell: Poke, target: briar }\n"
        "    - wait: 5\n");
    assert_answer("why s.yaml Ana", "killed by the status rot on Ana, from briar's Curse, set off by Ana's Poke.");
    assert_answer("why s.yaml $(\"$ATHANOR\" run --json s.yaml | grep spilled | cut -d, -f1 | cut -d: -f2)",
                  "from the death of jar, killed by exploding keg, lit by Ana's Bolt.");
    assert_answer("why s.yaml keg", "killed by its own explosion, lit by Ana's Bolt.");
}

TEST(a_chain_with_no_first_event_says_what_began_it) {
    write_scenario("scenario: { size: [1, 1], fill: { pour: { lava: 1 } }, entities: { rat: { at: [0, 0], health: 1 } "
                   "}, steps: [wait: 2] }");
    assert_answer("why s.yaml 0,0", "holds a fluid that always burns.");
    assert_answer("why s.yaml", "rat died at 0.5s, killed by lava.\n         ... it starts with the touch of lava\n");
    assert_answer("run s.yaml --json", "\"fluid\":\"lava\"");

    write_scenario("materials: { tar: { flows: { rate: 0.1, residue: 1 }, burns: { ignitionChance: 1, fuel: 99 } } }\n"
                   "scenario:\n"
                   "  map: .Lt#s#.\n"
                   "  legend: { L: { pour: { lava: 1 } }, t: { pour: { tar: 1 } }, s: { pour: { steam: 1 } } }\n"
                   "  entities:\n"
                   "    hay: { at: [0, 0], flammable: { ignitionChance: 1, fuel: 99 } }\n"
                   "    newt: { at: [4, 0], health: 0.1 }\n"
                   "    torch: { at: [6, 0], material: wood }\n"
                   "  steps: [ignite: torch, wait: 2]\n");
    assert_answer("why s.yaml hay", "hay caught fire at 0.5s, lit by lava.");
    assert_answer("why s.yaml 2,0", "tar caught fire at 0.5s, lit by lava.");
    assert_answer("why s.yaml newt", "killed by steam.");
    assert_answer("why s.yaml torch", "torch caught fire at 0.0s.\n         ... it starts with the scenario\n");
}

TEST(a_number_is_worked_out_line_by_line) {
    write_scenario("statuses:\n"
                   "  rage: { stacking: stack, maxStacks: 5, modifiers: [{ attribute: power, add: 1, multiply: 2 }] }\n"
                   "  frail: { modifiers: [{ attribute: health, add: -15 }] }\n"
                   "spells: { Goad: { effects: [apply: rage, apply: rage, apply: frail] } }\n"
                   "scenario:\n"
                   "  entities: { Ana: { spellbook: [Goad] }, ogre: { health: 40, attributes: { power: { base: 3, max: "
                   "15 } } } }\n"
                   "  steps: [wait: 1, cast: { by: Ana, spell: Goad, target: ogre }]\n");
    assert_int_equal(athanor("why s.yaml ogre.attributes.power"), 0);
    assert_string_equal(out, "ogre's power is 15 at 1.0s.\n"
                             "     3 is the base\n"
                             "   + 2 from rage (2 stacks), given by Ana, since 1.0s\n"
                             "   x 4 from rage (2 stacks), given by Ana, since 1.0s\n"
                             "   = 20, but it cannot be above 15\n");
    assert_answer("why s.yaml ogre.health",
                  "ogre's maximum health is 25 at 1.0s.\n     40 is the base\n   - 15 from frail");
    assert_answer("why s.yaml ogre.statuses.frail", "ogre gained the status frail at 1.0s, from Ana's Goad.");
    assert_answer("why s.yaml ogre.qi", "ogre has no such pool.");
}

TEST(a_bad_subject_is_refused) {
    static const char *const cases[][2] = {
        {"why s.yaml rta", "did you mean 'rat'"},
        {"why s.yaml rat.position.x", "'rat.position.x' cannot be explained"},
        {"why s.yaml world.casts", "cannot be explained"},
        {"why s.yaml 99,0", "99"},
        {"why s.yaml 123456", "the run has no event 123456"},
        {"why s.yaml --history 3", "--history takes a whole number from 16"},
    };
    write_scenario(FUSE "  map: ..gggggggggggggggggggg.\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(athanor(cases[i][0]), 2);
        assert_holds(err, cases[i][1]);
        assert_string_equal(out, "");
    }
}

int main(void) {
    use_program(ATHANOR_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_is_traced_to_its_spell_with_repeats_folded),
        cmocka_unit_test(each_kind_of_subject_has_an_answer_at_any_time),
        cmocka_unit_test(chains_pass_through_projectiles_explosions_containers_triggers_and_statuses),
        cmocka_unit_test(a_chain_with_no_first_event_says_what_began_it),
        cmocka_unit_test(a_number_is_worked_out_line_by_line),
        cmocka_unit_test(a_bad_subject_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
