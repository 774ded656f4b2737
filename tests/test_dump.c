// Content written out as YAML: how it reads, and that it loads to the same.
#include "support/chrysalis.h"

static dumped output;

static ath_content *load_all(const char *const *names_and_texts, ath_content_def def, ath_result *status) {
    ath_source sources[8];
    uint32_t count = 0;
    for (const char *const *at = names_and_texts; *at; at += 2) {
        sources[count++] = (ath_source){at[0], at[1], strlen(at[1])};
    }
    ath_content *const content = ath_create_content(&def);
    *status = content ? ath_load(content, sources, count) : ATH_ERROR_MEMORY;
    return content;
}

static ath_content *loaded(const char *const *names_and_texts) {
    ath_result result;
    ath_content *const content = load_all(names_and_texts, ath_default_content_def(), &result);
    assert_diagnostics(content, "");
    assert_ok(result);
    return content;
}

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void assert_dump(const char *const *files, const char *expected) {
    ath_content *const content = loaded(files);
    assert_ok(dump_into(content, &output));
    assert_string_equal(output.text, expected);
    ath_destroy_content(load_dump_of(content));
    ath_destroy_content(content);
}

#define CHILL                                                                                                          \
    ENTITY("Chill", "<spell/><damage quantity='2' damageType='ice'/><utilise-qi quantity='3'/>"                        \
                    "<debuff/><timer value='4'/><movement-factor value='0.5'/><drs/>")

TEST(xml_reads_as_a_designer_would_write_it) {
    assert_dump(FILES("a.xml", CHILL ENTITY("Monk", "<qi base='40.5' modifiers='-0.5'/>")),
                "spells:\n"
                "  Chill:\n"
                "    range: 30\n"
                "    castDuration: 2\n"
                "    effects:\n"
                "    - damage: {quantity: 2, damageType: ice}\n"
                "    - apply: {status: Chill}\n"
                "    cost: {qi: 3}\n"
                "    feedback:\n"
                "    - {when: land, extras: {name: \"drs\", attributes: {}, children: []}}\n"
                "statuses:\n"
                "  Chill:\n"
                "    tags: [debuff]\n"
                "    duration: 4\n"
                "    modifiers:\n"
                "    - {attribute: speed, multiply: 0.5}\n"
                "prefabs:\n"
                "  Monk:\n"
                "    name: {text: Monk}\n"
                "    qi: {base: 40.5, current: 40}\n");
}

#define SEVERAL                                                                                                        \
    "a.yaml", "{include: b.yaml, settings: {tick: 1}, constants: {n: {a: 1}}, prefabs: {ant: {health: n.b}}}",         \
        "b.yaml", "{Settings: {ceiling: 5}, constants: {N: {b: 2}}, spells: null, prefabs: {bee: {qi: 1}}}",           \
        "pets/cat.yaml", "{include: ../b.yaml, extends: ant, statuses: []}", "ant.yaml", "constants: {n: {c: 3}}"

TEST(files_are_joined_by_section_and_by_group) {
    assert_dump(FILES(SEVERAL), "settings:\n  tick: 1\n  ceiling: 5\n"
                                "constants:\n  n:\n    a: 1\n    b: 2\n    c: 3\n"
                                "prefabs:\n  ant:\n    health: n.b\n  bee:\n    qi: 1\n"
                                "  cat:\n    extends: ant\n    statuses: []\n");
}

TEST(no_content_is_an_empty_mapping) {
    assert_dump(FILES("a.yaml", "# nothing\n", "b.xml", "<entities/>"), "{}\n");
}

static void describe_spell(const ath_content *content, ath_id id, char *text, size_t size) {
    const ath_spell *const spell = ath_definition(content, ATH_KIND_SPELL, id);
    APPEND_WITHIN(text, size, "%s|%s|", ath_name_of(content, ATH_KIND_SPELL, id),
                  ath_content_string(content, spell->display_name));
    describe_doc(content, &spell->extras, text, size);
}

static void assert_survives(const char *name, const char *text) {
    ath_content *const content = ath_create_content(NULL);
    assert_loads(content, name, text, strlen(text));
    ath_content *const again = load_dump_of(content);
    char before[1024] = "";
    char after[1024] = "";
    describe_spell(content, ath_count_of(content, ATH_KIND_SPELL), before, sizeof before);
    describe_spell(again, ath_count_of(again, ATH_KIND_SPELL), after, sizeof after);
    assert_string_equal(before, after);
    assert_ok(dump_into(content, &output));
    for (const unsigned char *at = (const unsigned char *)output.text; *at; at++) {
        assert_true(*at == '\n' || (*at >= ' ' && *at != 0x7F && (*at != 0xC2 || at[1] >= 0xA0)));
    }
    ath_destroy_content(again);
    ath_destroy_content(content);
}

TEST(text_in_xml_stays_text) {
    static const char *const texts[] = {
        "colors.ash", "colors.none", "null",     "~",         "&lt;&lt;", "*a",      "a: b",
        "a #b",       "a, b",        "// a",     "- a",       " a ",      "a&#10;b", "a&#10;&#10;",
        "a&#13;b",    "a&#9;",       "a&#x85;b", "a&#x9B;2J", "a&#x7F;",  "a&#xA0;", "&#x1F525;",
        "a&#x2028;b", "&#xFEFF;a",   "é",        "1.5",       "!a"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char xml[512] = "";
        APPEND(xml, "<entity><components><name name='%s' displayName='%s'/><spell/><timer value='1'/>", texts[i],
               texts[i]);
        APPEND(xml, "<odd null='%s' a.b='' xml:lang='1'/></components></entity>", texts[i]);
        assert_survives("a.xml", xml);
    }
}

TEST(free_form_data_keeps_its_types) {
    assert_survives("a.yaml", "spells:\n  a:\n    displayName: \"\\e[2J\\a\"\n    extras:\n"
                              "      base: &base { n: 1, s: '1', none: ~, '<<': 2, '': 3 }\n"
                              "      more: { <<: *base, ash: colors.ash, text: !!str colors.ash }\n"
                              "      list:\n      - one, two\n      - 12:30\n      - [[], {}]\n"
                              "      lines: |+\n        a\n         b\n\n");
}

TEST(a_name_that_is_not_text_or_a_missing_argument_is_refused) {
    ath_content *const content = loaded(FILES("caf\xE9.yaml", "health: 1"));
    assert_int_equal(dump_into(content, &output), ATH_ERROR_CONTENT);
    assert_int_equal(ath_dump(content, NULL, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(dump_into(NULL, &output), ATH_ERROR_ARGUMENT);
    ath_destroy_content(content);
}

TEST(any_allocation_of_a_load_and_a_dump_can_fail) {
    static const char xml[] = CHILL ENTITY("Mend", "<spell/><buff/><heal-over-time quantity='1'/><open/>"
                                                   "<render-light><Color r='0'/></render-light>");
    for (size_t fail_at = 0, total = 0; fail_at <= total; fail_at++) {
        counting_allocator counter = {.fail_at = fail_at};
        ath_result result;
        ath_content *const content =
            load_all(FILES(SEVERAL, "c.xml", xml), (ath_content_def){count_with(&counter), true}, &result);
        result = result == ATH_OK ? dump_into(content, &output) : result;
        assert_int_equal(result, fail_at ? ATH_ERROR_MEMORY : ATH_OK);
        total = fail_at ? total : counter.allocations;
        ath_destroy_content(content);
        assert_int_equal(counter.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_reads_as_a_designer_would_write_it),
        cmocka_unit_test(files_are_joined_by_section_and_by_group),
        cmocka_unit_test(no_content_is_an_empty_mapping),
        cmocka_unit_test(text_in_xml_stays_text),
        cmocka_unit_test(free_form_data_keeps_its_types),
        cmocka_unit_test(a_name_that_is_not_text_or_a_missing_argument_is_refused),
        cmocka_unit_test(any_allocation_of_a_load_and_a_dump_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
