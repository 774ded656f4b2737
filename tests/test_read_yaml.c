// YAML and JSON as people write and save them.
#include "support/loading.h"

#include <stdlib.h>

#define RAT "prefabs:\n  rat:\n"

static void assert_reads_as(const char *name, const char *text, size_t length, const char *expected) {
    ath_content *const content = ath_create_content(NULL);
    assert_loads(content, name, text, length);
    assert_component(content, "rat", "extras", expected);
    ath_destroy_content(content);
}

static void assert_yaml(const char *text, const char *expected) {
    assert_reads_as("test.yaml", text, strlen(text), expected);
}

TEST(every_encoding_and_line_ending_gives_the_same) {
    static const char *const forms[] = {
        RAT "    extras: [café, 2]\n",
        "prefabs:\r\n  rat:\r\n    extras:\r\n      - café # note\r\n      - 2",
        "%YAML 1.1\n---\n" RAT "    extras:\t[café,\t2,]  \n...\n",
        "---\n# nothing yet\n---\n" RAT "    extras: [café, 2]\n---\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        for (encoding saved_as = 0; saved_as < ENCODING_COUNT; saved_as++) {
            char bytes[512];
            assert_reads_as("test", bytes, encode(forms[i], saved_as, bytes), "{value:[café 2]}");
        }
    }
}

TEST(a_file_with_nothing_in_it_loads) {
    static const char *const forms[] = {"", "\n\n", "# soon\n", "---\n", "{}", "null", "prefabs:\nspells:\n"};
    ath_content *const content = ath_create_content(NULL);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_ok(ath_load_text(content, "test.yaml", forms[i]));
    }
    assert_ok(ath_load_text(content, "test.xml", "<!-- soon -->"));
    ath_destroy_content(content);
}

TEST(null_has_four_spellings_and_quotes_or_a_tag_make_it_text) {
    assert_yaml(RAT "    extras: [~, null, Null, NULL, 'null', !!str null, !!int '3', !!null '', nULL]",
                "{value:[null null null null 'null' 'null' 3 null nULL]}");
}

TEST(a_tilde_in_place_of_text_gets_a_warning) {
    ath_content *const content = content_from(RAT "    appearance: { char: ~, tint: null }\n    qi: ~");
    assert_diagnostics(
        content, "test.yaml:3:25: warning: a bare ~ means no value; write \"~\" for the character, or null for none\n");
    ath_destroy_content(content);
}

TEST(json_may_have_tabs_and_surrogate_pairs) {
    assert_yaml("\t{\n\t\"prefabs\":\t{\"rat\":{\"extras\":[\"\\ud83d\\uDC00 "
                "\\\"\\u00e9\\/\",\"\\\\ud83d\\\\udc00\"]}}\n}\n\t\n",
                "{value:['\xF0\x9F\x90\x80 \"é/' '\\ud83d\\udc00']}");
    assert_refused("{\"prefabs\":{\"a\":{\"name\":\"\\ud83d\\udc00\",\"helth\":1}}}", "1:40: error: unknown component");
}

TEST(an_alias_repeats_the_latest_anchor_of_exactly_its_name) {
    assert_yaml(RAT "    extras: [&a 1, &A 2, *a, &a [3], *a, *A]", "{value:[1 2 1 [3] [3] 2]}");
}

TEST(merged_keys_give_way_to_written_ones) {
    assert_yaml(RAT "    extras: [&a {x: 1, y: 2}, {<<: *a, y: 3}]", "{value:[{x:1 y:2} {y:3 x:1}]}");
}

TEST(comments_and_addresses_are_not_taken_for_slips) {
    assert_yaml(RAT "    extras:\n      a: #add more later\n      b: #facade\n        - 1\n      c: x://y\n"
                    "      d: 'p // q'\n      e:f:\n      g: 1 #ffffff\n",
                "{value:{a:null b:[1] c:x://y d:'p // q' e:f:null g:1}}");
}

TEST(each_slip_gives_one_error_at_its_cause) {
    static const mistake mistakes[] = {
        {RAT "\thealth: 3\n", "3:1: error: a tab cannot indent"},
        {RAT "    qi: 3\n\thealth: 3\n", "4:1: error: a tab cannot indent"},
        {RAT "    name: \"Rat\n    qi: 3\n", "3:11: error: this quote is never closed"},
        {RAT "    name: \"Rat\n    extras: \"x\"\n", "3:11: error: this quote runs on to line 4"},
        {RAT "    qi: { base: 3\n  cat: {}\n", "close the '{' at line 3, column 9"},
        {RAT "    extras: [1, 2\n", "close the '[' at line 3, column 13"},
        {RAT "    qi: 1\n   health: 3\n", "4:4: error: check the indentation"},
        {RAT "    qi: {base:3}\n", "3:10: error: put a space after the colon in 'base:3'"},
        {RAT "    extras: {a:[1]}\n", "3:14: error: put a space after the colon"},
        {RAT "    qi:3\n", "put a space after the colon"},
        {RAT "    qi: 3\n    health:3\n", "4:5: error: expected 'key: value'"},
        {RAT "    qi: 3\n    health:\xC2\xA0 3\n", "4:12: error: there is a no-break space"},
        {RAT "    qi:\xC2\xA0 3\n    health: 3\n", "3:5: error: there is a no-break space"},
        {RAT "  \xC2\xA0 qi: 3\n", "3:3: error: there is a no-break space"},
        {"// rats\n" RAT, "1:1: error: comments start with '#'"},
        {RAT "    name: Rat // small\n", "3:11: error: comments start with '#'"},
        {RAT "    name: \"Rat\" // small\n", "3:17: error: comments start with '#'"},
        {"{\n  /* rats */\n  \"prefabs\": {}\n}", "2:3: error: comments start with '#'"},
        {RAT "    appearance:\n      tint: #4f7942\n", "4:13: error: '#' starts a comment"},
        {RAT "    appearance:\n      char: #\n", "write it in quotes: \"#\""},
        {RAT "    appearance: { tint: #4f7942, char: r }\n  cat: {}\n", "3:25: error: '#' starts a comment"},
        {RAT "    appearance: {\n      tint: #4f7942\n    }\n", "write it in quotes: \"#4f7942\""},
        {RAT "    extras: [#fff, #000]\n", "write it in quotes: \"#fff\""},
        {RAT "    extras:\n      - #fff\n", "write it in quotes: \"#fff\""},
        {RAT "    appearance: { char: @ }\n", "needs quotes"},
        {RAT "    appearance:\n      char: !\n", "the tag '!' is not supported"},
        {RAT "    extras: !!set { a }\n", "is not supported"},
        {RAT "    name: Rat: King\n", "put text that holds ': ' in quotes"},
        {RAT "    name: \"C:\\games\"\n", "write a backslash as"},
        {RAT "    name: \"\\ud83d\"\n", "not a whole character"},
        {RAT "    name: \"a\\0b\"\n", "null character"},
        {RAT "    name: caf\xE9 noir\n", "3:14: error: this character is not valid UTF-8"},
        {"# \xC3\xA9\r\n\r\n# 20\xB0\r\n", "3:5: error: this character is not valid UTF-8"},
        {RAT "    name: \x1B[2J\n", "3:11: error: a control character"},
        {RAT "    extras: *nothing\n", "'*nothing' needs a finished value"},
        {RAT "    extras: &loop [*loop]\n", "'*loop' needs a finished value"},
        {RAT "    extras: { <<: 3 }\n", "'<<' takes a mapping"},
        {RAT "    extras: { [a]: 3 }\n", "a key must be a name"},
        {RAT "---\nspells: {}\n", "3:1: error: a file holds one document"},
        {"```yaml\n" RAT "```\n", "1:1: error: this is the fence of a Markdown code block"},
        {RAT "    attributes: { speed: 1,5 }\n", "3:27: error: a comma ends a value"},
        {RAT "    extras: { a: -1,25, b: 2 }\n", "3:20: error: a comma ends a value"},
        {"spells: { a: { cooldown: 1,5 s } }", "1:27: error: a comma ends a value"},
        {"spells: { a: { effects: [damage: 1,5] } }", "1:35: error: a comma ends a value"},
        {"{\"health\":1,000}", "1:12: error: a comma ends a value"},
        {"spells: { Re\xCC\x81surrection: {} }\nprefabs: { a: { spellbook: [Résurrection] } }",
         "an accent is a character of its own"},
        {"{\"prefabs\": {}}}", "after the end of the content"},
    };
    assert_mistakes("test.yaml", mistakes, COUNT_OF(mistakes));
}

TEST(a_lost_colour_is_found_in_every_encoding) {
    for (encoding saved_as = 0; saved_as < ENCODING_COUNT; saved_as++) {
        char bytes[256];
        ath_content *const content = ath_create_content(NULL);
        const ath_source source = {"a.yaml", bytes, encode("# éé\r\nextras: #abcdef\r\n", saved_as, bytes)};
        assert_int_equal(ath_load(content, &source, 1), ATH_ERROR_CONTENT);
        assert_true(has_diagnostic(content, "2:9: error: '#' starts a comment"));
        ath_destroy_content(content);
    }
}

TEST(a_comma_between_digits_in_a_list_is_doubted_only_beside_spaced_ones) {
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_load_text(content, "a.yaml", "extras: [[1,5], [1,2,3], [1.5,2, 3], {a: 1,5: b}, {1,2}, 1, 5]"));
    assert_diagnostics(content, "");
    assert_ok(ath_load_text(content, "b.yaml", "at: [1,5, 2]"));
    assert_true(has_diagnostic(content, "b.yaml:1:7: warning: this comma parts two numbers"));
    ath_destroy_content(content);
}

static void assert_repetition_refused(const char *start, const char *format, uint32_t times, const char *expected) {
    char *const text = malloc(strlen(start) + times * (strlen(format) + 24));
    size_t length = (size_t)sprintf(text, "%s", start);
    for (uint32_t i = 0; i < times; i++) {
        length += (size_t)sprintf(text + length, format, i + 1, i + 1, i, i);
    }
    assert_mistakes("test.yaml", &(mistake){text, expected}, 1);
    free(text);
}

TEST(input_past_a_limit_is_refused) {
    assert_repetition_refused("", "[", 100000, "1:65: error: lists and mappings nest more than 64 deep");
    assert_repetition_refused("", "- ", 100000, "nest more than 64 deep");
    assert_repetition_refused("a0: &a0 x\n", "a%u: &a%u [*a%u]\n", 70, "nest more than 64 deep");
    assert_repetition_refused("a0: &a0 x\n", "a%u: &a%u [*a%u, *a%u]\n", 40, "more than 2000000 values");
    assert_repetition_refused("", "%%TAG !a%u! x\n", 100000, "too many %TAG lines");
    assert_repetition_refused("", "- &a%u x\n", 100001, "100001:3: error: a file can have at most 100000 anchors");
    assert_repetition_refused("", "---\n", 1000, "a file holds one document");
    assert_repetition_refused(
        "- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - "
        "- - - - - - - - - - - - - - [",
        "a,", 500000, "depths of the file's values add up");
}

TEST(the_literal_of_the_roguelike_loads_as_it_stands) {
    if (!has_shared_folder()) {
        skip();
    }
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_load_file(content, SHARED_DIR "/data/posts/postGrass.yaml"));
    ath_world *const world = ath_create_world(content, NULL);
    assert_true(ath_has(world, spawn(world, "postGrass"), ATH_APPEARANCE));
    ath_destroy_world(world);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_ending_gives_the_same),
        cmocka_unit_test(a_file_with_nothing_in_it_loads),
        cmocka_unit_test(null_has_four_spellings_and_quotes_or_a_tag_make_it_text),
        cmocka_unit_test(a_tilde_in_place_of_text_gets_a_warning),
        cmocka_unit_test(json_may_have_tabs_and_surrogate_pairs),
        cmocka_unit_test(an_alias_repeats_the_latest_anchor_of_exactly_its_name),
        cmocka_unit_test(merged_keys_give_way_to_written_ones),
        cmocka_unit_test(comments_and_addresses_are_not_taken_for_slips),
        cmocka_unit_test(each_slip_gives_one_error_at_its_cause),
        cmocka_unit_test(a_lost_colour_is_found_in_every_encoding),
        cmocka_unit_test(a_comma_between_digits_in_a_list_is_doubted_only_beside_spaced_ones),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(the_literal_of_the_roguelike_loads_as_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
