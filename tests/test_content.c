// What content files mean, and what a designer is told when they are wrong.
#include "support/loading.h"

#define DECLARE(type) "components: { c: " type " }\n"
#define USE(value) "prefabs: { p: { c: " value " } }\n"

static void assert_value(const char *text, const char *expected) {
    ath_content *const content = content_from(text);
    assert_component(content, "p", "c", expected);
    ath_destroy_content(content);
}

TEST(every_field_type_loads) {
    assert_value(
        DECLARE("{ a: bool, b: int, c: float, d: amount, e: time, f: string, g: material, h: [int], "
                "i: { x: int, y: [string] }, j: doc, k: { type: enum, values: [low, high] }, l: entity, m: tag }")
            USE("{ a: yes, b: -3, c: 1e-2, d: 1.2345, e: 250ms, f: 007, g: WOOD, h: [1, 2], i: { y: one }, "
                "j: { n: [1, '2'] }, k: High, m: fresh }"),
        "{a:1 b:-3 c:0.01 d:1.235 e:0.25 f:007 g:wood h:[1 2] i:{x:0 y:[one]} j:{n:[1 '2']} k:high l:0 m:fresh}");
}

TEST(fields_left_out_take_their_defaults) {
    assert_value(
        DECLARE("{ a: { type: int, default: 4 }, b: { type: float, min: 2 }, c: { type: string, default: hi }, "
                "d: { type: material, default: wood }, e: { type: enum, values: [x, y], default: y }, "
                "f: { type: time, default: 2 turns }, g: { type: bool, default: true } }") USE("true"),
        "{a:4 b:2 c:hi d:wood e:y f:1 g:1}");
}

TEST(a_component_can_be_a_tag_or_one_value) {
    assert_value(DECLARE("tag") USE("true"), "{}");
    assert_value(DECLARE("tag") USE("false"), "");
    assert_value(DECLARE("bool") USE("false"), "{value:0}");
    assert_value(DECLARE("[int]") USE("[1, 2]"), "{value:[1 2]}");
    assert_value(DECLARE("{ type: float, default: 2 }") USE("{}"), "{value:2}");
    assert_value(DECLARE("{ type: enum, values: [calm, cross] }") USE("cross"), "{value:cross}");
    assert_value(DECLARE("{ type: string, weight: int }") USE("{ type: axe }"), "{type:axe weight:0}");
    assert_value(DECLARE("{ type: struct, fields: { type: string, max: int } }") USE("{ max: 2 }"), "{type: max:2}");
}

TEST(turns_follow_the_tick_wherever_it_is_set) {
    assert_value(DECLARE("[time]") USE("[3 turns, 1 tick, 2s, 1.5 seconds, 4]") "settings: { tick: 2 }",
                 "{value:[6 2 2 1.5 4]}");
}

TEST(names_match_loosely_and_keep_their_spelling) {
    ath_content *const content = content_from("Prefabs: { Cave Élf: { NAME: { Text: x } }, b: { Extends: cave_élf } }");
    assert_string_equal(ath_name_of(content, ATH_KIND_PREFAB, ath_find(content, ATH_KIND_PREFAB, "CAVE-ÉLF")),
                        "Cave Élf");
    assert_component(content, "b", "name", "{text:x description:}");
    ath_destroy_content(content);
}

TEST(a_constant_stands_for_any_value) {
    assert_value(
        DECLARE("{ a: int, b: [int], c: { x: int }, d: string, e: string }")
            USE("{ a: k.deep.x, b: k.list, c: k.deep, d: other.thing, e: K. A sentence. }") "constants: { k: { one: 1, "
                                                                                            "list: [k.one, 2], deep: { "
                                                                                            "x: k.one } } }",
        "{a:1 b:[1 2] c:{x:1} d:other.thing e:K. A sentence.}");
}

TEST(a_child_merges_fields_and_null_takes_away) {
    ath_content *const content = content_from(DECLARE(
        "{ a: { type: int, default: 9 }, b: { x: int, y: int }, l: [int] }") "prefabs:\n  child: { extends: parent, c: "
                                                                             "{ a: null, b: { y: 5 }, l: [3] } }\n"
                                                                             "  bare: { extends: child, c: null }\n  "
                                                                             "again: { extends: bare, c: {} }\n"
                                                                             "  parent: { name: P, c: { a: 1, b: { x: "
                                                                             "2, y: 3 }, l: [1, 2] } }");
    assert_component(content, "parent", "c", "{a:1 b:{x:2 y:3} l:[1 2]}");
    assert_component(content, "child", "c", "{a:9 b:{x:2 y:5} l:[3]}");
    assert_component(content, "bare", "c", "");
    assert_component(content, "again", "c", "{a:9 b:{x:0 y:0} l:[]}");
    assert_component(content, "again", "name", "{text:P description:}");
    ath_destroy_content(content);
}

TEST(definitions_come_in_any_order_and_any_file) {
    static const char *const texts[] = {"extends: base\nc: { spell: k.spell }", "prefabs: { base: { c: { n: 2 } } }",
                                        "spells: { Zap: {} }\nconstants: { k: { spell: Zap } }",
                                        DECLARE("{ spell: spell, n: int }")};
    static const char *const names[] = {"dir/p.yaml", "b.yaml", "c.yaml", "d.yaml"};
    for (size_t turn = 0; turn < 8; turn++) {
        ath_source sources[4];
        for (size_t i = 0; i < 4; i++) {
            const size_t nth = (turn < 4 ? turn + i : turn - i) % 4;
            sources[i] = (ath_source){names[nth], texts[nth], strlen(texts[nth])};
        }
        ath_content *const content = ath_create_content(NULL);
        assert_ok(ath_load(content, sources, 4));
        assert_component(content, "p", "c", "{spell:Zap n:2}");
        ath_destroy_content(content);
    }
}

TEST(a_definition_replaces_stock_once_and_then_is_a_duplicate) {
    ath_content *const content = ath_create_content(NULL);
    const ath_id grass = ath_find(content, ATH_KIND_PREFAB, "grass");
    assert_ok(ath_load_text(content, "a.yaml",
                            "prefabs: { grass: { name: colors.ash } }\nconstants: { colors: { ash: grey } }"));
    assert_int_equal(ath_find(content, ATH_KIND_PREFAB, "grass"), grass);
    assert_component(content, "grass", "name", "{text:grey description:}");
    assert_component(content, "grass", "mutable", "");
    assert_int_equal(ath_load_text(content, "b.yaml", "prefabs:\n  Grass: {}"), ATH_ERROR_CONTENT);
    assert_diagnostics(content, "b.yaml:2:3: error: prefab 'Grass' is given twice; the first is at a.yaml:1:12\n");
    ath_destroy_content(content);
}

TEST(a_later_load_keeps_the_id_of_a_file_that_is_a_prefab) {
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_load_text(content, "mole.yaml", "health: 3"));
    const ath_id mole = ath_find(content, ATH_KIND_PREFAB, "mole");
    load_or_fail(content, "prefabs: { vole: {} }");
    assert_int_equal(ath_find(content, ATH_KIND_PREFAB, "mole"), mole);
    ath_destroy_content(content);
}

TEST(one_run_reports_every_error_in_order_and_changes_nothing) {
    ath_content *const content = content_from("spells: { Old: { cooldown: 1 } }");
    const ath_spell *const old = definition_of(content, ATH_KIND_SPELL, "Old");
    const ath_time tick = ath_get_settings(content)->tick;
    assert_int_equal(ath_load_text(content, "a.yaml",
                                   "prefabs:\n  imp: { helth: 3, qi: lots }\nsettings: { tick: 7 }\nspells:\n"
                                   "  New: { effects: [healOverTime: { quantity: 1, duration: 2, intervl: 1 }] }"),
                     ATH_ERROR_CONTENT);
    assert_diagnostics(content, "a.yaml:2:10: error: unknown component 'helth'; did you mean 'health'?\n"
                                "a.yaml:2:24: error: 'qi' must be a number, not 'lots'\n"
                                "a.yaml:5:62: error: unknown key 'intervl'; did you mean 'interval'?\n");
    assert_int_equal(ath_find(content, ATH_KIND_SPELL, "New"), 0);
    assert_ptr_equal(definition_of(content, ATH_KIND_SPELL, "Old"), old);
    assert_int_equal(ath_get_settings(content)->tick, tick);
    load_or_fail(content, "spells: { New: {} }");
    assert_diagnostics(content, "");
    ath_destroy_content(content);
}

TEST(a_wrong_value_gives_one_error_that_names_it) {
    static const mistake mistakes[] = {
        {DECLARE("int") USE("1.5"), "'c' must be a whole number, not '1.5'"},
        {DECLARE("int") USE("3e9"), "must be at most 2147483647"},
        {DECLARE("float") USE(".nan"), "must be a number"},
        {DECLARE("float") USE("'1,5'"), "write decimals with a point"},
        {DECLARE("{ a: float }") USE("{ a: 1,5 }"), "a comma ends a value"},
        {DECLARE("bool") USE("maybe"), "must be true or false"},
        {DECLARE("time") USE("-1"), "must be at least 0"},
        {DECLARE("time") USE("2 weeks"), "must be a time"},
        {DECLARE("string") USE("[a]"), "must be a single value, not a list"},
        {DECLARE("material") USE("wod"), "unknown material 'wod'; did you mean 'wood'?"},
        {DECLARE("entity") USE("3"), "only the running game can set it"},
        {DECLARE("tag") USE("3"), "takes no value"},
        {DECLARE("{ type: int, min: 1, max: 5 }") USE("6"), "must be from 1 to 5, not 6"},
        {DECLARE("{ type: enum, values: [a, b] }") USE("zzz"), "the choices are a, b"},
        {DECLARE("{ a: int, b: int }") USE("{ colour: 1 }"), "the keys here are a, b"},
        {DECLARE("{ a: int }") USE("{ a: 1, A: 2 }"), "the key 'A' is given twice"},
        {"spells: { s: { cost: { qi: -1 } } }", "'qi' must be at least 0"},
        {"spells: { s: { effects: [heal: { quantty: 1 }] } }", "did you mean 'quantity'?"},
        {"spells: { s: { effects: [heal: { quantity: 1, to: source, To: target }] } }", "'To' is given twice"},
        {"spells: { s: { effects: [{ heal: 1, to: source }] } }", "each item of 'effects' is one effect"},
        {"prefabs: { p: { casting: {} } }", "only the simulation writes 'casting'"},
        {"settings: { tick: 3 turns }", "'tick' must be a time in seconds"},
        {"prefabs: { p: { \"\\e[2J\": 1 } }", "unknown component '?[2J'"},
    };
    assert_mistakes("test.yaml", mistakes, COUNT_OF(mistakes));
}

TEST(a_wrong_definition_gives_one_error_however_it_is_used) {
    static const mistake mistakes[] = {
        {DECLARE("{ a: flaot }") USE("{ a: 1 }"), "did you mean 'float'?"},
        {DECLARE("{ a: enum }") USE("{ a: x }"), "the enum 'a' needs values"},
        {DECLARE("{ a: { type: enum, values: [x, X] } }"), "the value 'X' is given twice"},
        {DECLARE("{ a: int, A: int }"), "the field 'A' is given twice"},
        {DECLARE("{ a: { type: int, min: x, max: -1 } }"), "must be a whole number"},
        {DECLARE("{ a: { type: int, min: 2, max: 1 } }") USE("{ a: 1 }"), "'min' must be below 'max'"},
        {DECLARE("{ a: { type: int, defualt: 1 } }"), "did you mean 'default'?"},
        {DECLARE("{ a: [[int]] }"), "'a' needs a type"},
        {"components: { health: int }", "is built in"},
        {"components: { extends: int }", "is built in"},
        {"prefabs: { '': {} }", "needs a name"},
        {"prefabs: { a: { extends: b }, b: { extends: a }, c: { extends: a } }", "ends up extending itself"},
        {"prefabs: { a: { extends: gras, health: { current: 300 } } }", "did you mean 'grass'?"},
        {"prefabs: { a: { extends: grass, Extends: grass } }", "'Extends' is given twice"},
        {"prefabs: { a: &a { helth: 1 }, b: *a, c: { extends: a } }", "did you mean 'health'?"},
        {"spels: { s: {} }\nprefabs: { a: { spellbook: [s] } }", "did you mean 'spells'?"},
        {"spells: [s: {}]\nprefabs: { a: { spellbook: [s] } }", "'spells' must be a mapping, not a list"},
        {"spells: {}\nspells: { s: {} }\nprefabs: { a: { spellbook: [s] } }",
         "2:1: error: the key 'spells' is given twice"},
        {"helth: 3", "did you mean 'health'?"},
        {"- a", "a content file is a mapping of sections"},
        {"constants: { pi: 3 }", "constants come in groups"},
        {"constants: { k: { a: colors.ahs } }", "did you mean 'colors.ash'?"},
        {"constants: { k: { a: k.a } }", "leads round in a circle"},
        {"constants: { k: { a: [k.a] } }\nprefabs: { p: { extras: k.a } }", "hold themselves"},
        {"constants: { k: { a: x } }\nprefabs: { p: { qi: k.a }, q: { qi: k.a } }", "'qi' must be a number"},
    };
    assert_mistakes("test.yaml", mistakes, COUNT_OF(mistakes));
}

typedef struct loot {
    int32_t gold, most;
    ath_place place;
} loot;

static void check_loot(ath_check *check, void *value) {
    const loot *const loaded = value;
    if (loaded->gold > loaded->most) {
        ath_check_error(check, "gold", "too much gold");
    }
}

static const ath_field loot_fields[] = {
    {ATH_FIELD("gold", loot, gold, INT), .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND},
    {ATH_FIELD("most", loot, most, INT), .initial = 10},
    {ATH_FIELD("place", loot, place, PLACE)},
};
static const ath_shape loot_shape = {ATH_SHAPE(loot, loot_fields), .check = check_loot};

static ath_outcome add_gold(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)world, (void)landing;
    *(int32_t *)user += ((const loot *)arguments)->gold;
    return ATH_DONE;
}

TEST(the_hosts_components_effects_and_sections_load_like_the_built_in_ones) {
    int32_t gold = 0;
    ath_content *const content = ath_create_content(NULL);
    const ath_id component = ath_register_component(content, &(ath_component_def){"loot", &loot_shape, "purse"});
    assert_true(ath_register_effect(content, &(ath_effect_def){"pay", &loot_shape, add_gold, &gold}));
    const ath_id section = ath_register_section(content, "treasury", &loot_shape);
    assert_null(ath_definition(content, ATH_KIND_SECTION, section));

    assert_int_equal(ath_load_text(content, "a", "treasury: { gold: 11 }\nprefabs: { p: { loot: {} } }"),
                     ATH_ERROR_CONTENT);
    assert_diagnostics(content, "a:1:19: error: too much gold\na:2:23: error: 'loot' needs 'gold'\n");

    load_or_fail(content, "prefabs: { p: { purse: 3, spellbook: [s] } }\ntreasury: 7\n"
                          "spells: { s: { targeting: self, effects: [pay: 5] } }");
    const loot *const treasury = ath_definition(content, ATH_KIND_SECTION, section);
    assert_true(treasury->gold == 7 && treasury->place.line == 2);
    ath_world *const world = ath_create_world(content, NULL);
    const ath_entity payer = spawn(world, "p");
    assert_int_equal(((const loot *)ath_get(world, payer, component))->gold, 3);
    assert_int_equal(ath_cast_named(world, payer, "s", 0), ATH_ACCEPTED);
    assert_int_equal(gold, 5);

    assert_int_equal(ath_load_text(content, "b", "prefabs: {}"), ATH_ERROR_STATE);
    ath_destroy_world(world);
    assert_ok(ath_load_text(content, "b", "prefabs: {}"));
    ath_destroy_content(content);
}

TEST(a_registration_under_a_taken_name_is_refused) {
    ath_content *const content = ath_create_content(NULL);
    assert_int_equal(ath_register_component(content, &(ath_component_def){"Health"}), 0);
    assert_int_equal(ath_register_component(content, &(ath_component_def){"mana", .alias = "qi"}), 0);
    assert_int_equal(ath_register_section(content, "spells", &loot_shape), 0);
    assert_true(has_diagnostic(content, "the name is taken"));
    assert_true(ath_register_component(content, &(ath_component_def){"mana"}));
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_type_loads),
        cmocka_unit_test(fields_left_out_take_their_defaults),
        cmocka_unit_test(a_component_can_be_a_tag_or_one_value),
        cmocka_unit_test(turns_follow_the_tick_wherever_it_is_set),
        cmocka_unit_test(names_match_loosely_and_keep_their_spelling),
        cmocka_unit_test(a_constant_stands_for_any_value),
        cmocka_unit_test(a_child_merges_fields_and_null_takes_away),
        cmocka_unit_test(definitions_come_in_any_order_and_any_file),
        cmocka_unit_test(a_definition_replaces_stock_once_and_then_is_a_duplicate),
        cmocka_unit_test(a_later_load_keeps_the_id_of_a_file_that_is_a_prefab),
        cmocka_unit_test(one_run_reports_every_error_in_order_and_changes_nothing),
        cmocka_unit_test(a_wrong_value_gives_one_error_that_names_it),
        cmocka_unit_test(a_wrong_definition_gives_one_error_however_it_is_used),
        cmocka_unit_test(the_hosts_components_effects_and_sections_load_like_the_built_in_ones),
        cmocka_unit_test(a_registration_under_a_taken_name_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
