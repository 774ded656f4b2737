// Content that a host's reader brings.
#include "support/support.h"

#include <string.h>

// Builds from a script with a letter for each node: brackets open and close, '<' begins XML, and words are plain.
static void build(ath_tree *tree, const char *script) {
    for (const char *at = script; *at;) {
        const size_t length = strchr("{}[]<!? ", *at) ? 1 : strcspn(at, "{}[]<!? ");
        const ath_tree_node node = *at == '{'                 ? ATH_TREE_MAP
                                   : *at == '['               ? ATH_TREE_LIST
                                   : *at == '<'               ? ATH_TREE_ELEMENTS
                                   : *at == '!'               ? ATH_TREE_ERROR
                                   : *at == '?'               ? ATH_TREE_WARNING
                                   : *at == '}' || *at == ']' ? ATH_TREE_END
                                                              : ATH_TREE_PLAIN;
        if (*at != ' ') {
            ath_tree_add(tree, node, at, length, 1, (uint32_t)(at - script) + 1);
        }
        at += length;
    }
}

static bool read_archive(ath_tree *tree, const ath_source *source, void *reads) {
    static const char packed[] = "include: ../main.tree\nprefabs: { crate: { health: 7 } }";
    if (strcmp(source->path, "pak/crate.yaml") == 0) {
        ath_tree_parse(tree, packed, strlen(packed));
    } else if (strstr(source->path, ".tree")) {
        build(tree, source->text);
    } else {
        return false;
    }
    ++*(int *)reads;
    return true;
}

static ath_content *load_script(const char *script, ath_result expected, int *reads) {
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = true, .reader = {read_archive, reads}});
    assert_int_equal(ath_load_text(content, "main.tree", script), expected);
    return content;
}

TEST(a_reader_builds_trees_and_fetches_included_files_once) {
    int reads = 0;
    ath_content *const content =
        load_script("{include [pak/crate.yaml pak/crate.yaml] prefabs {box {extends crate}}}", ATH_OK, &reads);
    ath_world *const world = ath_create_world(content, NULL);
    assert_int_equal(pool_of(world, spawn(world, "box"), ATH_HEALTH), 7000);
    assert_int_equal(reads, 2);
    ath_destroy_world(world);
    ath_destroy_content(content);
}

TEST(a_reader_can_give_the_elements_of_chrysalis_xml) {
    int reads = 0;
    ath_content *const content = load_script("<{name entity attributes {} children [{name components attributes {} "
                                             "children [{name name attributes {name Zap} children []} "
                                             "{name spell attributes {} children []}]}]}]",
                                             ATH_OK, &reads);
    assert_int_not_equal(ath_find(content, ATH_KIND_SPELL, "Zap"), 0);
    ath_destroy_content(content);
}

TEST(a_readers_warning_has_its_place_and_leaves_the_tree_alone) {
    int reads = 0;
    ath_content *const content = load_script("{prefabs ? {box {}}}", ATH_OK, &reads);
    assert_true(has_diagnostic(content, "main.tree:1:10: warning: ?"));
    assert_int_not_equal(ath_find(content, ATH_KIND_PREFAB, "box"), 0);
    ath_destroy_content(content);
}

TEST(a_broken_tree_fails_the_load_with_its_place) {
    static const char *const cases[][2] = {
        {"{prefabs {a {helth 1}}}", "main.tree:1:14: error: unknown component 'helth'"},
        {"{prefabs !", "main.tree:1:10: error: !"},
        {"{prefabs {", "left a list or a mapping open"},
        {"{prefabs}", "ended a list too soon"},
        {"}", "ended a list too soon"},
        {"{}{}", "more than one tree"},
        {"{a <]}", "XML in the middle"},
        {"<{name entity}]", "elements are malformed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int reads = 0;
        ath_content *const content = load_script(cases[i][0], ATH_ERROR_CONTENT, &reads);
        assert_holds(ath_diagnostics(content, NULL)->text, cases[i][1]);
        ath_destroy_content(content);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_builds_trees_and_fetches_included_files_once),
        cmocka_unit_test(a_reader_can_give_the_elements_of_chrysalis_xml),
        cmocka_unit_test(a_readers_warning_has_its_place_and_leaves_the_tree_alone),
        cmocka_unit_test(a_broken_tree_fails_the_load_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
