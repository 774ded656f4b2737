// Loading at its limits, short of memory, and from garbled text.
#include "support/loading.h"

#include <stdlib.h>

static const char *const samples[][2] = {
    {"a.yaml",
     "settings: { tick: 0.25, phases: { regeneration: 2 } }\n"
     "constants:\n  k: { n: 3, list: [k.n, 2], tint: \"#4f7942\" }\n"
     "components:\n  loot: { gold: { type: int, min: 0, default: k.n }, bag: [{ what: material }], any: doc }\n"
     "  mood: { type: enum, values: [calm, cross] }\n"
     "spells:\n  Zap: &zap\n    range: { min: 1, max: 9 }\n    cost: { qi: k.n }\n    effects:\n"
     "      - damageOverTime: { quantity: 1, damageType: fire, duration: 4 turns, to: source }\n      - heal: 2\n"
     "  Zip: { <<: *zap, cooldown: 2 } # again\n"
     "prefabs:\n  imp: { extends: base, loot: { bag: [what: wood], any: k.list }, qi: null, mood: cross }\n"
     "  base:\n    qi: 5\n    spellbook: [Zap]\n    appearance: { tint: k.tint }\n"
     "    mutable: { current: a, mutations: [{ name: a, next: a, chanceToMutate: 0.5, addComponents: { mood: calm } }] "
     "}\n"},
    {"imp.json",
     "{\"include\": \"imp.json\", \"name\": \"\\ud83d\\udc00\", \"health\": {\"base\": 3}, \"extras\": [null]}"},
    {"a.xml", "<?xml version='1.0'?><entity><components><name name='Zap'/><spell range='9'/><channelled/>"
              "<timer value='3'/><utilise-qi quantity='2'/><damage-over-time quantity='1' damageType='fire'/>"
              "<glow a='1'><b/>text</glow></components></entity>\n"
              "<ecs><entities><entity entityId='1'/></entities><components><name name='imp' entityId='1'/>"
              "<qi entityId='1'><qi base='5' modifiers='-1'/></qi></components></ecs>"},
};

TEST(a_load_that_runs_out_of_memory_changes_nothing_and_leaks_nothing) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (size_t nth = 1, is_done = false; !is_done; nth++) {
            counting_allocator counter = {0};
            ath_content *const content = ath_create_content(&(ath_content_def){count_with(&counter), .stock = true});
            counter.fail_at = counter.allocations + nth;
            const ath_result result = ath_load_text(content, samples[i][0], samples[i][1]);
            is_done = counter.allocations < counter.fail_at;
            assert_int_equal(result, is_done ? ATH_OK : ATH_ERROR_MEMORY);
            assert_int_equal(ath_find(content, ATH_KIND_PREFAB, "imp") != 0, is_done);
            if (!is_done) {
                assert_ok(ath_load_text(content, samples[i][0], samples[i][1]));
            }
            ath_destroy_content(content);
            assert_int_equal(counter.bytes, 0);
        }
    }
}

TEST(content_that_cannot_be_created_leaks_nothing) {
    for (size_t nth = 1, is_done = false; !is_done; nth++) {
        counting_allocator counter = {.fail_at = nth};
        ath_content *const content = ath_create_content(&(ath_content_def){count_with(&counter), .stock = true});
        is_done = counter.allocations < nth;
        assert_int_equal(content != NULL, is_done);
        ath_destroy_content(content);
        assert_int_equal(counter.bytes, 0);
    }
}

// Overwrites a byte, cuts a stretch out, or copies one over another place. Returns the new length.
static size_t garble(uint64_t *seed, char *text, size_t length) {
    static const char letters[] = "{}[]<>/:,-#&*!'\"\\=~. \t\n0a\xC3\xFF";
    const size_t at = random_below(seed, (uint32_t)length);
    const size_t from = random_below(seed, (uint32_t)length);
    const size_t room = length - (at > from ? at : from);
    const size_t span = random_below(seed, (uint32_t)(room < 24 ? room : 24));
    switch (random_below(seed, 3)) {
    case 0: text[at] = letters[random_below(seed, sizeof letters)]; return length;
    case 1: memmove(text + at, text + at + span, length - at - span); return length - span;
    default: memmove(text + at, text + from, span); return length;
    }
}

static void spawn_everything(ath_content *content) {
    ath_world *const world = ath_create_world(content, NULL);
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_PREFAB); id++) {
        assert_true(ath_spawn(world, id));
    }
    wait_for(world, 1);
    ath_destroy_world(world);
}

TEST(garbled_text_loads_or_gets_an_error) {
    uint64_t seed = 1;
    uint32_t loaded = 0;
    ath_content *content = ath_create_content(NULL);
    for (uint32_t round = 0; round < 3000; round++) {
        const char *const *const sample = samples[round % COUNT_OF(samples)];
        size_t length = strlen(sample[1]);
        char *text = memcpy(malloc(length), sample[1], length);
        for (uint32_t i = random_below(&seed, 3); i < 3; i++) {
            length = garble(&seed, text, length);
        }
        // No spare bytes, so that a sanitizer sees any read past the end.
        text = realloc(text, length);
        const ath_result result = ath_load(content, &(ath_source){sample[0], text, length}, 1);
        free(text);
        if (result == ATH_OK) {
            loaded++;
            spawn_everything(content);
            ath_destroy_content(content);
            content = ath_create_content(NULL);
        } else {
            assert_int_equal(result, ATH_ERROR_CONTENT);
            assert_true(has_diagnostic(content, ": error: "));
        }
    }
    ath_destroy_content(content);
    assert_in_range(loaded, 30, 1500);
}

typedef struct long_text {
    char bytes[1 << 22];
    size_t length;
} long_text;

// `format` can use the line's number, and then the next one twice.
static void add_lines(long_text *text, const char *format, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        text->length += (size_t)sprintf(text->bytes + text->length, format, i, i + 1, i + 1);
    }
}

static long_text *start_text(const char *start, const char *format, uint32_t count) {
    static long_text text;
    text.length = (size_t)sprintf(text.bytes, "%s", start);
    add_lines(&text, format, count);
    return &text;
}

TEST(a_prefab_can_have_sixty_four_ancestors_in_either_order) {
    static const char *const formats[] = {"  p%1$u: { extends: p%2$u }\n", "  p%2$u: { extends: p%1$u }\n"};
    static const char *const roots[][2] = {{"prefabs:\n  p64: {}\n", "prefabs:\n  p65: {}\n"},
                                           {"prefabs:\n  p0: {}\n", "prefabs:\n  p0: {}\n"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        ath_destroy_content(content_from(start_text(roots[i][0], formats[i], 64)->bytes));
        assert_refused(start_text(roots[i][1], formats[i], 65)->bytes, "'extends' goes more than 64 deep");
    }
}

TEST(components_and_their_fields_have_limits) {
    assert_refused(start_text("components:\n", "  c%u: tag\n", 4096)->bytes, "at most 4096 components");
    ath_destroy_content(content_from(start_text("components:\n c:\n", "  f%u: int\n", 64)->bytes));
    assert_refused(start_text("components:\n c:\n", "  f%u: int\n", 65)->bytes, "64 fields");
}

TEST(constants_cannot_expand_without_end) {
    long_text *const text = start_text("constants:\n k:\n  c40: x\n", "  c%u: [k.c%u, k.c%u]\n", 40);
    add_lines(text, "prefabs: { p: { extras: k.c0 } }", 1);
    assert_mistakes("test.yaml", &(mistake){text->bytes, "constants expand to more than 2000000 values"}, 1);
}

TEST(inheritance_cannot_multiply_without_end) {
    long_text *const text = start_text("components:\n", "  c%u: tag\n", 1000);
    add_lines(text, "prefabs:\n  p:\n", 1);
    add_lines(text, "    c%u: true\n", 1000);
    add_lines(text, "  q%u: { extends: p }\n", 2100);
    assert_mistakes("test.yaml", &(mistake){text->bytes, "at most 2000000 entries that 'extends' passes on"}, 1);
}

TEST(each_way_of_bringing_a_name_counts_as_a_definition) {
    static const char *const ways[][2] = {{"spells:\n", " s%u:\n"},
                                          {"constants:\n k:\n", "  c%u: 1\n"},
                                          {"constants:\n", " k%u: {}\n"},
                                          {"materials:\n m:\n  tags:\n", "  - t%u\n"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const mistake excess = {start_text(ways[i][0], ways[i][1], 100001)->bytes, "at most 100000 definitions"};
        assert_mistakes("test.yaml", &excess, 1);
    }
}

TEST(too_many_materials_are_refused_before_any_is_made) {
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = false});
    assert_int_equal(ath_load_text(content, "a", start_text("materials:\n", " m%u: 1\n", 10001)->bytes),
                     ATH_ERROR_CONTENT);
    assert_diagnostics(content, "a:10002:2: error: there can be at most 10000 materials\n");
    assert_ok(ath_load_text(content, "a", start_text("materials:\n", " m%u: {}\n", 10000)->bytes));
    ath_destroy_content(content);
}

TEST(many_inherited_entries_can_be_replaced_and_taken_away) {
    long_text *const text =
        start_text("prefabs:\n a:\n  attributes:\n", "   a%1$u: 1\n   b%1$u: 2\n   c%1$u: 3\n", 20000);
    add_lines(text, " b:\n  extends: a\n  attributes:\n", 1);
    add_lines(text, "   d%1$u: 4\n   b%1$u: 5\n   a%1$u: null\n", 20000);
    ath_world *const world = world_from(text->bytes, 0, 0);
    const ath_entity heir = spawn(world, "b");
    static const char *const names[] = {"a19999", "b19999", "c0", "d7"};
    static const int values[] = {0, 5, 3, 4};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(ath_attribute_value(world, heir, id_of(world, ATH_KIND_ATTRIBUTE, names[i])) == values[i]);
    }
    ath_destroy_world(world);
}

TEST(a_list_can_take_16_mib) {
    for (uint32_t count = 32768; count <= 32769; count++) {
        long_text *const text = start_text("components:\n c:\n  bag:\n  -\n", "   f%u: time\n", 64);
        add_lines(text, "prefabs:\n p:\n  c:\n   bag:\n", 1);
        add_lines(text, "   - {}\n", count);
        if (count == 32768) {
            ath_destroy_content(content_from(text->bytes));
        } else {
            assert_refused(text->bytes, "at most 32768 items in this list");
        }
    }
}

TEST(attributes_can_have_ten_thousand_names) {
    long_text *const text = start_text("<entities>\n", "<e a%u=''/>\n", 10001);
    add_lines(text, "</entities>", 1);
    assert_mistakes("a.xml", &(mistake){text->bytes, "10002:4: error: a file can have at most 10000 different"}, 1);
}

static ath_result load_padded(ath_content *content, const char *start, size_t length, const char *end) {
    char *const text = malloc(length);
    memset(text, ' ', length);
    memcpy(text, start, strlen(start));                    // NOLINT(bugprone-not-null-terminated-result)
    memcpy(text + length - strlen(end), end, strlen(end)); // NOLINT(bugprone-not-null-terminated-result)
    const ath_result result = ath_load(content, &(ath_source){"a.xml", text, length}, 1);
    free(text);
    return result;
}

TEST(a_tag_or_a_comment_can_have_256_kib_and_no_more) {
    static const char *const ends[][2] = {{"<entities", "/>"}, {"<!--", "-->"}};
    static const size_t lengths[] = {(256 << 10) + 1, 8 << 20};
    ath_content *const content = ath_create_content(NULL);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_ok(load_padded(content, ends[i][0], 256 << 10, ends[i][1]));
        for (size_t k = 0; k < COUNT_OF(lengths); k++) {
            assert_int_equal(load_padded(content, ends[i][0], lengths[k], ends[i][1]), ATH_ERROR_CONTENT);
            assert_diagnostics(content, "a.xml:1:1: error: a tag or a comment can be at most 256 KiB\n");
        }
    }
    assert_ok(load_padded(content, "<entities>", 8 << 20, "</entities>"));
    assert_ok(load_padded(content, "<entities/>", 8 << 20, "<entities/>"));
    ath_destroy_content(content);
}

TEST(a_thousand_errors_are_kept_and_repeats_do_not_count) {
    ath_content *const content = ath_create_content(NULL);
    uint32_t count = 0;
    ath_load_text(content, "a", start_text("prefabs:\n", "  p%u: { qi: x }\n", 1500)->bytes);
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    assert_int_equal(count, 1001);
    assert_string_equal(diagnostics[1000].message, "more follow, which are not shown");

    long_text *const text = start_text("prefabs:\n  a: &a { qi: x }\n", "  p%u: *a\n", 1500);
    add_lines(text, "  z: { health: y }", 1);
    ath_load_text(content, "a", text->bytes);
    assert_diagnostics(content, "a:2:15: error: 'qi' must be a number, not 'x'\n"
                                "a:1503:16: error: 'health' must be a number, not 'y'\n");
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_that_runs_out_of_memory_changes_nothing_and_leaks_nothing),
        cmocka_unit_test(content_that_cannot_be_created_leaks_nothing),
        cmocka_unit_test(garbled_text_loads_or_gets_an_error),
        cmocka_unit_test(a_prefab_can_have_sixty_four_ancestors_in_either_order),
        cmocka_unit_test(components_and_their_fields_have_limits),
        cmocka_unit_test(constants_cannot_expand_without_end),
        cmocka_unit_test(inheritance_cannot_multiply_without_end),
        cmocka_unit_test(each_way_of_bringing_a_name_counts_as_a_definition),
        cmocka_unit_test(too_many_materials_are_refused_before_any_is_made),
        cmocka_unit_test(many_inherited_entries_can_be_replaced_and_taken_away),
        cmocka_unit_test(a_list_can_take_16_mib),
        cmocka_unit_test(attributes_can_have_ten_thousand_names),
        cmocka_unit_test(a_tag_or_a_comment_can_have_256_kib_and_no_more),
        cmocka_unit_test(a_thousand_errors_are_kept_and_repeats_do_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
