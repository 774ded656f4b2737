// What tools can learn about content, besides its field tables.
#include "support/loading.h"

static const ath_shape nothing = {0};

TEST(help_and_aliases_are_those_that_were_registered) {
    ath_content *const content = ath_create_content(NULL);
    const ath_id loot = ath_register_component(content, &(ath_component_def){"loot", &nothing, "swag", "Gold."});
    const ath_id bare = ath_register_component(content, &(ath_component_def){"bare"});
    assert_string_equal(ath_help_of(content, ATH_KIND_COMPONENT, loot), "Gold.");
    assert_string_equal(ath_alias_of(content, loot), "swag");
    assert_string_equal(ath_help_of(content, ATH_KIND_COMPONENT, bare), "");
    assert_string_equal(ath_alias_of(content, bare), "");
    assert_string_equal(ath_help_of(content, ATH_KIND_COMPONENT, bare + 1), "");
    assert_string_equal(ath_help_of(content, ATH_KIND_SYSTEM, 1), "");
    assert_string_equal(ath_help_of(content, ATH_KIND_COUNT, 1), "");
    assert_string_equal(ath_help_of(NULL, ATH_KIND_EFFECT, 1), "");
    ath_destroy_content(content);
}

TEST(kinds_say_how_they_are_written) {
    ath_content *const content = ath_create_content(NULL);
    const ath_kind_info spells = ath_describe_kind(content, ATH_KIND_SPELL);
    assert_string_equal(spells.section, "spells");
    assert_non_null(ath_find_field(spells.shape, "cooldown"));
    assert_null(spells.common_keys);
    assert_non_null(ath_find_field(ath_describe_kind(content, ATH_KIND_EFFECT).common_keys, "to"));
    assert_null(ath_describe_kind(content, ATH_KIND_COUNT).section);
    assert_null(ath_describe_kind(NULL, ATH_KIND_SPELL).shape);
    ath_destroy_content(content);
}

TEST(constants_are_listed_and_outlast_a_failed_load) {
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = false});
    assert_null(ath_constant_name(content, 0));
    assert_int_equal(ath_load_text(content, "a.yaml", "constants: { a: { b: { c: 1 } } }"), ATH_OK);
    assert_int_equal(ath_load_text(content, "b.yaml", "constants: { d: { e: 1 } }\nspels: {}"), ATH_ERROR_CONTENT);
    assert_string_equal(ath_constant_name(content, 0), "a.b");
    assert_string_equal(ath_constant_name(content, 1), "a.b.c");
    assert_null(ath_constant_name(content, 2));
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_aliases_are_those_that_were_registered),
        cmocka_unit_test(kinds_say_how_they_are_written),
        cmocka_unit_test(constants_are_listed_and_outlast_a_failed_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
