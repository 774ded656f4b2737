// Files, and the files that they include.
#include "support/loading.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/athanor-test-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder) || mkdir("sub", 0700);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_folder(void **state) {
    (void)state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void write_file(const char *path, const char *text) {
    FILE *const file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

TEST(includes_are_relative_to_their_file_and_may_be_xml) {
    write_file("game.yaml", "include: sub/mage.json");
    write_file("sub/mage.json", "{\"include\": [\"..\\\\zap.xml\"], \"spellbook\": [\"Zap\"]}");
    write_file("zap.xml", "<entity><components><name name='Zap'/><spell/></components></entity>");
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_load_file(content, "game.yaml"));
    assert_true(ath_find(content, ATH_KIND_SPELL, "Zap") && ath_find(content, ATH_KIND_PREFAB, "mage"));
    ath_destroy_content(content);
}

TEST(a_file_loads_once_through_cycles_links_and_later_calls) {
    write_file("a.yaml", "include: [b.yaml, a.yaml, link.yaml, sub/../b.yaml, here/here/a.yaml]\nspells: { a: {} }");
    write_file("b.yaml", "include: ./a.yaml\nspells: { b: {} }");
    assert_int_equal(symlink("b.yaml", "link.yaml") || symlink(".", "here"), 0);
    ath_content *const content = ath_create_content(&(ath_content_def){0});
    assert_ok(ath_load_file(content, "a.yaml"));
    assert_ok(ath_load_file(content, "link.yaml"));
    assert_int_equal(ath_count_of(content, ATH_KIND_SPELL), 2);
    ath_destroy_content(content);
}

TEST(a_file_that_failed_can_be_mended_and_loaded_again) {
    ath_content *const content = ath_create_content(NULL);
    write_file("mend.yaml", "health: many");
    assert_int_equal(ath_load_file(content, "mend.yaml"), ATH_ERROR_CONTENT);
    write_file("mend.yaml", "health: 3");
    assert_ok(ath_load_file(content, "mend.yaml"));
    assert_true(ath_find(content, ATH_KIND_PREFAB, "mend"));
    ath_destroy_content(content);
}

TEST(text_in_memory_can_include_other_text) {
    static const char level[] = "include: [../common.yaml]\nprefabs: { mage: { spellbook: [Zap] } }";
    static const char common[] = "include: levels/one.yaml\nspells: { Zap: {} }";
    const ath_source sources[] = {{"levels/one.yaml", level, sizeof level - 1},
                                  {"./common.yaml", common, sizeof common - 1}};
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_load(content, sources, 2));
    assert_ok(ath_load_text(content, "later.yaml", "include: common.yaml"));
    ath_destroy_content(content);
}

TEST(a_path_that_cannot_be_read_is_the_only_error) {
    assert_int_equal(symlink("loop.yaml", "loop.yaml"), 0);
    static const mistake mistakes[] = {
        {"include: gone.yaml\nprefabs: { a: { extends: b } }", "test.yaml:1:10: error: cannot read 'gone.yaml'"},
        {"include: sub", "cannot read 'sub'"},
        {"include: loop.yaml", "cannot read 'loop.yaml'"},
        {"include: /dev/zero", "/dev/zero: error: a file can be at most 32 MiB"},
        {"include: [{ a: b }]\nprefabs: { a: { extends: b } }", "'include' takes paths of files"},
    };
    assert_mistakes("test.yaml", mistakes, COUNT_OF(mistakes));
}

TEST(paths_can_have_accents_and_a_wrong_letter_case_is_named) {
    assert_int_equal(mkdir("Zoë [1]", 0700), 0);
    write_file("Zoë [1]/Bête.YAML", "health: 3");
    ath_content *const content = ath_create_content(NULL);
    if (access("zoë [1]", F_OK) != 0) {
        assert_int_equal(ath_load_text(content, "a.yaml", "include: 'zoë [1]/bête.yaml'"), ATH_ERROR_CONTENT);
        assert_true(has_diagnostic(content, "letter case counts in paths here; did you mean 'Zoë [1]/Bête.YAML'?"));
    }
    assert_ok(ath_load_text(content, "a.yaml", "include: 'Zoë [1]\\Bête.YAML'"));
    assert_true(ath_find(content, ATH_KIND_PREFAB, "BÊTE"));
    ath_destroy_content(content);
}

TEST(one_load_takes_ten_thousand_files_and_no_more) {
    enum { MOST = 10000 };
    static char names[MOST + 1][16];
    static ath_source sources[MOST + 1];
    for (int i = 0; i <= MOST; i++) {
        APPEND(names[i], "p%d.yaml", i);
        sources[i] = (ath_source){names[i], "qi: 1", 5};
    }
    ath_content *const content = ath_create_content(&(ath_content_def){0});
    assert_int_equal(ath_load(content, sources, MOST + 1), ATH_ERROR_CONTENT);
    assert_diagnostics(content, "p10000.yaml: error: one load can take at most 10000 files\n");
    assert_ok(ath_load(content, sources, MOST));
    assert_int_equal(ath_count_of(content, ATH_KIND_PREFAB), MOST);
    ath_destroy_content(content);
}

TEST(null_arguments_are_refused) {
    ath_content *const content = ath_create_content(NULL);
    assert_int_equal(ath_load_file(NULL, "a.yaml"), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_load_file(content, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_load_text(content, "a.yaml", NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_load(content, NULL, 1), ATH_ERROR_ARGUMENT);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_are_relative_to_their_file_and_may_be_xml),
        cmocka_unit_test(a_file_loads_once_through_cycles_links_and_later_calls),
        cmocka_unit_test(a_file_that_failed_can_be_mended_and_loaded_again),
        cmocka_unit_test(text_in_memory_can_include_other_text),
        cmocka_unit_test(a_path_that_cannot_be_read_is_the_only_error),
        cmocka_unit_test(paths_can_have_accents_and_a_wrong_letter_case_is_named),
        cmocka_unit_test(one_load_takes_ten_thousand_files_and_no_more),
        cmocka_unit_test(null_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
