// Scenarios: what is refused before a run, how a run fails, and the words and pictures that show one.
#include "support/support.h"

#include "view/picture.h"
#include "view/story.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct played {
    scn_run *run;
    char story[8192], failures[2048];
} played;

static void add_line(char *text, size_t size, const char *line) {
    (void)snprintf(text + strlen(text), size - strlen(text), "%s\n", line);
}

static void on_sentence(void *user, const view_sentence *sentence) {
    add_line(((played *)user)->story, sizeof((played *)user)->story, sentence->text);
}

static void on_events(void *user, const ath_event *events, uint32_t count) {
    view_tell(((played *)user)->run, events, count, on_sentence, user);
}

static void on_failure(void *user, const char *message) {
    add_line(((played *)user)->failures, sizeof((played *)user)->failures, message);
}

static ath_content *empty_content(void) {
    ath_content *const content = ath_create_content(NULL);
    assert_true(scn_register(content));
    return content;
}

static void play(played *out, const char *text) {
    ath_content *const content = empty_content();
    load_or_fail(content, text);
    *out = (played){0};
    out->run = scn_start(content, &(scn_options){.observer = {on_events, NULL, on_failure, out}});
    ath_destroy_content(content);
    assert_non_null(out->run);
    while (scn_continue(out->run, ATH_MAX_TIME)) {
    }
}

// `expected` has a line for each error, and there are no others.
static void assert_errors(const char *text, const char *const *expected, uint32_t count) {
    ath_content *const content = empty_content();
    assert_int_equal(ath_load_text(content, "s.yaml", text), ATH_ERROR_CONTENT);
    uint32_t found = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &found);
    for (uint32_t i = 0; i < found; i++) {
        assert_holds(diagnostics[i].text, i < count ? expected[i] : "no more errors");
    }
    assert_int_equal(found, count);
    ath_destroy_content(content);
}

TEST(one_load_reports_every_mistake_at_its_place) {
    static const char *const expected[] = {
        "s.yaml:3:22: error: unknown component 'helth'; did you mean 'health'?",
        "s.yaml:5:17: error: unknown entity 'mgae'; did you mean 'mage'?",
        "s.yaml:5:30: error: unknown spell 'Zap'",
        "s.yaml:5:44: error: unknown reason 'tooFra'; did you mean 'tooFar'?",
        "s.yaml:6:5: error: unknown key 'wiat'; did you mean 'wait'?",
        "s.yaml:7:15: error: unknown component 'qii'; did you mean 'qi'?",
        "s.yaml:7:28: error: unknown kind of event 'dide'; did you mean 'died'?",
        "s.yaml:8:20: error: 'stone' cannot be poured",
        "s.yaml:8:42: error: [2, 0] is off the map, whose cells run from [0, 0] to [1, 1]",
    };
    assert_errors("scenario:\n"
                  "  size: [2, 2]\n"
                  "  entities: {mage: { helth: 3 }}\n"
                  "  steps:\n"
                  "  - cast: { by: mgae, spell: Zap, refused: tooFra }\n"
                  "  - wiat: 1\n"
                  "  - expect: { mage.qii: 1, world.events.dide: 1 }\n"
                  "  - pour: { fluid: stone, volume: 1, at: [2, 0] }\n",
                  expected, COUNT_OF(expected));
}

TEST(each_mistake_gives_one_error_that_names_its_cause) {
    static const char *const cases[][2] = {
        {"map: \"..\\n.\"", "row 2 of the map is 1 wide, but the first is 2"},
        {"map: \".é\"", "the map has 'é' at [1, 0], which is not in 'legend'"},
        {"map: \". .\"", "start the map with 'map: |'"},
        {"goal: { when: {} }", "'when' needs a path"},
        {"goal: { when: { hero.alive: true } }", "unknown entity 'hero'"},
        {"entities: { a: {} }, steps: [apply: { who: a, status: slowd }]", "did you mean 'slowed'?"},
        {"map: null", "the map is empty"},
        {"map: ., size: [1, 1]", "'map' or 'size', not both"},
        {"map: ., legend: { ab: grass }", "one character, not 'ab'"},
        {"map: x, legend: { x: gras }", "did you mean 'grass'?"},
        {"map: x, legend: { x: { floor: 11 } }", "above the ceiling, which is at 10"},
        {"size: [1, 1], legend: { x: grass }", "'legend' explains a 'map'"},
        {"fill: grass", "'fill' needs cells"},
        {"size: [0, 1], steps: [ignite: [0, 0]]", "'width' must be from 1 to 16384"},
        {"size: [16384, 16384], fill: grass", "a world holds at most"},
        {"size: [1, 1], entities: { a: { at: [1, 0] } }", "[1, 0] is off the map"},
        {"size: [1, 1], entities: { a: {} }, steps: [move: { who: a, to: [-0.5, 0] }]", "off the map"},
        {"size: [1, 1], entities: { a: {} }, steps: [set: { a: { at: [0, 3] } }]", "off the map"},
        {"entities: { old imp: {}, OldImp: {} }", "given twice; the first is at s.yaml:1:"},
        {"entities: { World: {} }", "cannot be called 'World'"},
        {"steps: [ignite: [0, 0]]", "no 'map' or 'size'"},
        {"size: [1, 1], steps: [ignite: [0]]", "an entity's name or a cell"},
        {"size: [1, 1], steps: [terrain: { at: [0, 0] }]", "needs 'solid' or 'floor'"},
        {"steps: [{ wait: 1, ticks: 1 }]", "exactly one key"},
        {"steps: [{ wait: 1000, expect: { world.casts: 0 } }]", "exactly one key"},
        {"steps: [{ cast: null }]", "'cast' needs a value"},
        {"steps: [wait: -1]", "'wait' must be at least 0"},
        {"steps: [wait: 1e9, ticks: 1]", "past the end of time"},
        {"steps: [destroy: a]", "unknown entity 'a'; name it under 'entities'"},
        {"steps: [remove: { a: [qi] }]", "unknown entity 'a'"},
        {"entities: { a: {} }, steps: [remove: { a: [casting] }]", "only the simulation removes 'casting'"},
        {"steps: [expect: { wrld.casts: 0 }]", "did you mean 'world'?"},
        {"steps: [expect: { world.cast: 0 }]", "did you mean 'casts'?"},
        {"steps: [expect: { world.casts.x: 0 }]", "is written 'world.casts'"},
        {"steps: [expect: { world.volume: 0 }]", "is written 'world.volume.FLUID'"},
        {"steps: [expect: { world.volume.watr: 0 }]", "did you mean 'water'?"},
        {"steps: [expect: { world.stage.brunt: 0 }]", "did you mean 'burnt'?"},
        {"steps: [expect: { world.casts: many }]", "is a number, so it cannot be 'many'"},
        {"steps: [expect: { world.casts: {} }]", "expect a value, or a range"},
        {"steps: [expect: { world.casts: null }]", "needs a value"},
        {"steps: [expect: { world.casts: { min: 2, max: 1 } }]", "'min' is above 'max'"},
        {"size: [1, 1], steps: [expect: { world.cell.0.1.water: 0 }]", "off the map"},
        {"size: [1, 1], steps: [expect: { world.cell.0.0.burnin: true }]", "did you mean 'burning'?"},
        {"entities: { a: {} }, steps: [expect: { a.statuses.alrt: 1 }]", "did you mean 'alert'?"},
        {"entities: { a: {} }, steps: [expect: { a.attributes.powr: 1 }]", "did you mean 'power'?"},
        {"entities: { a: {} }, steps: [expect: { a.carries: 1 }]", "is written 'a.carries.PREFAB'"},
        {"entities: { a: {} }, steps: [options: { by: a, target: b }]", "unknown entity 'b'"},
        {"entities: { a: {} }, steps: [expect: { a: 1 }]", "not a whole path"},
        {"entities: { a: {} }, steps: [expect: { a.alive: 1 }]", "is true or false"},
        {"entities: { a: {} }, steps: [expect: { a.qi.bsae: 1 }]", "did you mean 'base'?"},
        {"entities: { a: {} }, steps: [expect: { a.mutable.current: yuong }]", "did you mean 'young'?"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char text[200];
        (void)snprintf(text, sizeof text, "scenario: { %s }", cases[i][0]);
        assert_errors(text, &cases[i][1], 1);
    }
}

TEST(unseen_spaces_and_blank_lines_around_a_map_change_nothing) {
    played clean;
    played untidy;
    play(&clean, "scenario:\n  map: |\n    #.\n    .#\n");
    play(&untidy, "scenario:\r\n  map: |+\r\n\r\n    #.  \r\n    .#\t\r\n\r\n");
    assert_int_equal(ath_hash(scn_world(clean.run)), ath_hash(scn_world(untidy.run)));
    scn_destroy(clean.run);
    scn_destroy(untidy.run);
}

TEST(unmet_expectations_say_what_was_found_and_the_run_goes_on) {
    played out;
    play(&out, "scenario:\n"
               "  entities: { a: { health: 5 } }\n"
               "  steps:\n"
               "  - expect: { a.health: 5.0001, a.health.base: 5.00011, a.qi: 1 }\n"
               "  - wait: 1.25\n"
               "  - expect: { a.health: { max: 4 }, a.alive: false, a.health.base: null }\n");
    assert_string_equal(
        out.failures,
        "test.yaml:4:33: failed at 0.0s: expected a.health.base to be 5.00011, but found 5\n"
        "test.yaml:4:57: failed at 0.0s: expected a.qi to be 1, but found null: it has no such component\n"
        "test.yaml:6:15: failed at 1.25s: expected a.health to be at most 4, but found 5\n"
        "test.yaml:6:37: failed at 1.25s: expected a.alive to be false, but found true\n"
        "test.yaml:6:53: failed at 1.25s: expected a.health.base to be null, but found 5\n");
    assert_int_equal(scn_get_tally(out.run).expectations, 6);
    assert_int_equal(scn_get_tally(out.run).unmet, 5);
    scn_destroy(out.run);
}

TEST(a_failed_step_stops_the_run) {
    static const char *const cases[][2] = {
        {"cast: { by: b, spell: Zap, target: a }",
         "b's cast of Zap to be accepted, but it was refused as notKnown: the spell is not known"},
        {"cast: { by: a, spell: Zap, target: key }", "expected a key to exist, but there is none"},
        {"cast: { by: a, spell: Zap, target: b, refused: cost }", "to be refused as cost, but it was accepted"},
        {"destroy: b, set: { b: { qi: 1 } }", "expected b to exist, but it has been destroyed"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char text[300];
        (void)snprintf(
            text, sizeof text,
            "spells: { Zap: {} }\nscenario:\n  entities: { a: { spellbook: { private: Zap } }, b: { qi: 1 } }\n"
            "  steps: [%s, wait: 1]",
            cases[i][0]);
        played out;
        play(&out, text);
        assert_holds(out.failures, cases[i][1]);
        assert_true(scn_get_tally(out.run).is_stopped);
        assert_int_equal(ath_now(scn_world(out.run)), 0);
        scn_destroy(out.run);
    }
}

TEST(many_entities_and_steps_each_find_their_own) {
    enum { MANY = 5000 };
    char *const text = malloc((size_t)MANY * 80);
    char *end = text + sprintf(text, "scenario:\n  entities:\n");
    for (int i = 0; i < MANY; i++) {
        end += sprintf(end, "    e%d: { qi: %d }\n", i, i);
    }
    end += sprintf(end, "  steps:\n");
    for (int i = 0; i < MANY; i++) {
        end += sprintf(end, "  - expect: { E_%d.qi: %d }\n", i, i);
    }
    played out;
    play(&out, text);
    assert_string_equal(out.failures, "");
    assert_int_equal(scn_get_tally(out.run).expectations, MANY);
    scn_destroy(out.run);
    free(text);
}

TEST(a_cast_is_told_with_names_that_outlive_their_owners) {
    played out;
    play(&out,
         "spells:\n"
         "  Hex: { castDuration: 1, effects: [damageOverTime: { quantity: 2.5, damageType: acid, duration: 2 }] }\n"
         "scenario:\n"
         "  entities: { witch: { spellbook: { private: Hex } }, toad: { health: 5 } }\n"
         "  steps: [cast: { by: witch, spell: Hex, target: toad }, wait: 1, destroy: witch, wait: 2]\n");
    assert_string_equal(out.story, "witch casts Hex at toad.\n"
                                   "witch finishes casting Hex.\n"
                                   "witch's Hex hits toad for 2.5 acid damage.\n"
                                   "witch's Hex hits toad for 2.5 acid damage.\n"
                                   "toad is killed by witch's Hex.\n");
    scn_destroy(out.run);
}

TEST(like_events_on_unnamed_things_fold_into_one_sentence) {
    played out;
    play(&out, "materials: { tinder: { burns: { ignitionChance: 1, fuel: 1 } } }\n"
               "prefabs: { twig: { material: tinder }, b: { extends: twig, name: birch } }\n"
               "scenario:\n"
               "  map: x\n"
               "  legend: { x: [twig, b, twig, twig] }\n"
               "  entities: { wand: { extends: twig, at: [0, 0] } }\n"
               "  steps: [ignite: [0, 0], ticks: 1]\n");
    assert_holds(out.story, "3 twigs catch fire.\n");
    assert_holds(out.story, "wand catches fire.\n");
    assert_holds(out.story, "3 twigs are destroyed.\n");
    assert_holds(out.story, "birch is destroyed.\n");
    scn_destroy(out.run);
}

TEST(a_door_and_an_aura_are_told_once_and_a_projectile_by_its_flight) {
    played out;
    play(&out, "statuses: { bold: { aura: { radius: 3, affects: all } } }\n"
               "spells: { Dart: { projectile: 2, effects: [knockBack: -1] } }\n"
               "scenario:\n"
               "  size: [6, 2]\n"
               "  entities:\n"
               "    a: { at: [0, 0], statuses: bold, spellbook: Dart }\n"
               "    b: { at: [3, 0], health: 1 }\n"
               "    gate: { at: [0, 1], extends: door }\n"
               "  steps: [cast: { by: a, spell: Open, target: gate }, destroy: gate,\n"
               "          cast: { by: a, spell: Dart, target: b }, wait: 5]\n");
    assert_string_equal(out.story, "a gains the status bold.\n"
                                   "a opens gate.\n"
                                   "the cell at [0, 1] is now open.\n"
                                   "cue on a: animation push.\n"
                                   "cue on gate: sound creak.\n"
                                   "a casts Dart at b.\n"
                                   "a's Dart flies off towards b.\n"
                                   "b gains the status bold from a.\n"
                                   "a's Dart reaches b.\n"
                                   "b is pulled in by 1.\n");
    scn_destroy(out.run);
}

TEST(the_map_shows_a_doors_state_a_projectile_and_whoever_stands_on_a_thing) {
    played out;
    play(&out, "spells: { Dart: { projectile: 1 } }\n"
               "scenario:\n"
               "  map: .......+k\n"
               "  legend: { +: door, k: key }\n"
               "  entities:\n"
               "    a: { at: [0, 0], health: 1, spellbook: Dart }\n"
               "    under: { at: [0, 0], extends: key }\n"
               "    b: { at: [5, 0], health: 1 }\n"
               "    ajar: { at: [6, 0], extends: door, openable: { open: true } }\n"
               "  steps: [cast: { by: a, spell: Dart, target: b }, wait: 2.2]\n");
    view_picture picture = {0};
    assert_true(view_paint(&picture, out.run, (ath_cell){80, 24}, 0));
    char row[10] = {0};
    for (int x = 0; x < 9; x++) {
        row[x] = (char)picture.cells[x].look.glyph;
    }
    assert_string_equal(row, "a.*..b'+-");
    view_free_picture(&picture);
    scn_destroy(out.run);
}

static void assert_loads_quietly(const char *text) {
    ath_content *const content = empty_content();
    load_or_fail(content, text);
    uint32_t count = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    assert_string_equal(count ? diagnostics->text : "", "");
    ath_destroy_content(content);
}

TEST(any_stock_spell_status_or_prefab_can_be_replaced_without_a_warning) {
    static const struct {
        ath_kind kind;
        const char *section;
    } kinds[] = {{ATH_KIND_SPELL, "spells"}, {ATH_KIND_STATUS, "statuses"}, {ATH_KIND_PREFAB, "prefabs"}};
    ath_content *const stock = empty_content();
    assert_loads_quietly("prefabs: {}");
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_true(ath_count_of(stock, kinds[i].kind) > 1);
        for (ath_id id = 1; id <= ath_count_of(stock, kinds[i].kind); id++) {
            char text[200];
            (void)snprintf(text, sizeof text, "%s: { %s: {} }", kinds[i].section,
                           ath_name_of(stock, kinds[i].kind, id));
            assert_loads_quietly(text);
        }
    }
    ath_destroy_content(stock);
}

TEST(every_kind_of_event_has_words_of_its_own) {
    played out;
    play(&out, "spells: { Zap: { castDuration: 1, feedback: [sound: zap] } }\nscenario: { entities: { a: {} } }");
    const ath_id zap = id_of(scn_world(out.run), ATH_KIND_SPELL, "Zap");
    for (uint32_t kind = 0; kind < ATH_EVENT_KIND_COUNT; kind++) {
        out.story[0] = '\0';
        const ath_event event = {.kind = (uint16_t)kind, .subject = scn_named(out.run, 0), .what = 1, .spell = zap};
        on_events(&out, &event, 1);
        char bare[100];
        (void)snprintf(bare, sizeof bare, "a: %s.\n", ath_event_name(kind));
        assert_string_not_equal(out.story, bare);
        assert_int_equal(*out.story == '\0', kind == ATH_EVENT_CAST_LANDED || kind == ATH_EVENT_STEPPED);
    }
    scn_destroy(out.run);
}

TEST(fluids_that_share_a_glyph_differ_without_colour_and_darken_with_depth) {
    played out;
    play(&out, "scenario:\n  map: w#W#o\n"
               "  legend: { w: { pour: { water: 1 } }, W: { pour: { water: 8 } }, o: { pour: { oil: 1 } } }");
    view_picture picture = {0};
    assert_true(view_paint(&picture, out.run, (ath_cell){80, 24}, 0));
    assert_int_equal(picture.cells[0].plain_glyph, '~');
    assert_int_equal(picture.cells[4].plain_glyph, 'o');
    assert_true(picture.cells[2].look.paper.blue < picture.cells[0].look.paper.blue);
    assert_int_equal(picture.key_count, 3);
    view_free_picture(&picture);
    scn_destroy(out.run);
}

TEST(scaling_a_map_down_keeps_named_entities_in_sight) {
    played out;
    play(&out, "scenario: { size: [100, 31], entities: { hero: { at: [99, 0], appearance: { char: '@' } } } }");
    view_picture picture = {0};
    assert_true(view_paint(&picture, out.run, (ath_cell){80, 10}, 0));
    assert_int_equal(picture.scale, 4);
    assert_int_equal(picture.width, 25);
    assert_int_equal(picture.height, 8);
    assert_int_equal(picture.cells[24].look.glyph, '@');
    view_free_picture(&picture);
    scn_destroy(out.run);
}

TEST(a_step_applies_a_status_by_its_stacking_rule) {
    played out;
    play(&out, "scenario:\n"
               "  entities: { a: { health: 50 }, b: {} }\n"
               "  steps:\n"
               "  - apply: { who: a, status: poisoned, from: b, times: 7 }\n"
               "  - expect: { a.statuses.poisoned: 5 }\n"
               "  - destroy: b\n"
               "  - apply: { who: a, status: slowed, from: b }\n");
    assert_holds(out.story, "a gains the status poisoned from b.");
    assert_string_equal(out.failures,
                        "test.yaml:7:5: failed at 0.0s: expected b to exist, but it has been destroyed\n");
    scn_destroy(out.run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_load_reports_every_mistake_at_its_place),
        cmocka_unit_test(each_mistake_gives_one_error_that_names_its_cause),
        cmocka_unit_test(unseen_spaces_and_blank_lines_around_a_map_change_nothing),
        cmocka_unit_test(unmet_expectations_say_what_was_found_and_the_run_goes_on),
        cmocka_unit_test(a_failed_step_stops_the_run),
        cmocka_unit_test(many_entities_and_steps_each_find_their_own),
        cmocka_unit_test(a_cast_is_told_with_names_that_outlive_their_owners),
        cmocka_unit_test(like_events_on_unnamed_things_fold_into_one_sentence),
        cmocka_unit_test(a_door_and_an_aura_are_told_once_and_a_projectile_by_its_flight),
        cmocka_unit_test(the_map_shows_a_doors_state_a_projectile_and_whoever_stands_on_a_thing),
        cmocka_unit_test(any_stock_spell_status_or_prefab_can_be_replaced_without_a_warning),
        cmocka_unit_test(every_kind_of_event_has_words_of_its_own),
        cmocka_unit_test(fluids_that_share_a_glyph_differ_without_colour_and_darken_with_depth),
        cmocka_unit_test(scaling_a_map_down_keeps_named_entities_in_sight),
        cmocka_unit_test(a_step_applies_a_status_by_its_stacking_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
