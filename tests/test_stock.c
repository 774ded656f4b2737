// What a user is told when the stock content does not load.
#include "support/loading.h"

TEST(a_replacement_is_blamed_for_the_stock_that_it_breaks) {
    ath_content *const content = ath_create_content(NULL);
    assert_int_equal(ath_load_text(content, "mod.yaml", "materials:\n  wood: {}\n  blood: {}\n"), ATH_ERROR_CONTENT);
    uint32_t count = 0;
    const ath_diagnostic *const errors = ath_diagnostics(content, &count);
    bool names_the_rat = false;
    for (uint32_t i = 0; i < count; i++) {
        assert_non_null(strstr(errors[i].text, "mod.yaml:3:3: error: this material 'blood' does not suit '"));
        assert_non_null(strstr(errors[i].text, "(stock/"));
        names_the_rat |= strstr(errors[i].text, "'rat' in the stock prefabs, so replace that too") != NULL;
    }
    assert_true(names_the_rat);
    ath_destroy_content(content);
}

static bool spoil_stock(ath_tree *tree, const ath_source *source, void *user) {
    (void)user;
    static const char text[] = "prefabs: { weed: { helth: 1 } }";
    const bool is_chosen = strcmp(source->path, "stock/verbs.yaml") == 0;
    if (is_chosen) {
        ath_tree_parse(tree, text, sizeof text - 1);
    }
    return is_chosen;
}

static void note_slip(const ath_diagnostic *error, void *count) {
    *(int *)count +=
        strcmp(error->text, "stock/verbs.yaml:1:20: error: unknown component 'helth'; did you mean 'health'?") == 0;
}

TEST(broken_stock_content_says_what_is_wrong) {
    int count = 0;
    ath_content_def def = ath_default_content_def();
    def.reader.read = spoil_stock;
    def.failure = (ath_failure_hook){note_slip, &count};
    assert_null(ath_create_content(&def));
    assert_int_equal(count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replacement_is_blamed_for_the_stock_that_it_breaks),
        cmocka_unit_test(broken_stock_content_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
