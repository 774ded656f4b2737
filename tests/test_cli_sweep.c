// `athanor sweep`, and the merging of its results.
#include "support/shell.h"

#include <stdio.h>

#define SWEEP "\"$ATHANOR\" sweep s.yaml --path rat.alive --path world.events.ignited "

static void copy_example(void) {
    assert_int_equal(shell("cp '" PROJECT_DIR "/examples/wildfire-rat.yaml' s.yaml"), 0);
}

TEST(lines_come_in_seed_order_on_any_number_of_threads_and_agree_with_run) {
    copy_example();
    assert_int_equal(shell(SWEEP "--json --seeds 1100 --at 5 --threads 1 >a && " SWEEP
                                 "--json --seeds 1..1100 --at 5 --threads 7 >b && cmp a b && seq 1100 >seeds && "
                                 "cut -d, -f1 a | cut -d: -f2 | cmp - seeds"),
                     0);
    assert_int_equal(athanor("run s.yaml --seed 7 --json | grep '\"kind\":\"ignited\"'"), 0);
    char value[60];
    (void)snprintf(value, sizeof value, "\"world.events.ignited\":%u}}\n", (unsigned)count_of(out, "\n"));
    assert_int_equal(shell(SWEEP "--json --seeds 7..7"), 0);
    assert_holds(out, value);
}

TEST(the_table_has_the_right_statistics) {
    FILE *const file = fopen("known", "w");
    assert_non_null(file);
    for (int seed = 20; seed >= 1; seed--) {
        (void)fprintf(file,
                      "{\"seed\":%d,\"expectations\":1,\"unmet\":%d,\"stopped\":false,\"sweep\":\"0123456789abcdef\","
                      "\"values\":{\"n\":%d,\"who\":%s}}\n",
                      seed, seed % 3 == 0, seed < 19 ? (seed + 1) / 2 : 12, seed % 4 ? "\"a,\\\"}\"" : "null");
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(athanor("sweep --merge known"), 0);
    assert_string_equal(out, "path  count  mean    sd  min  5%  median  95%  max\n"
                             "n        20   5.7  3.31    1   1       5   12   12  █████████  █\n"
                             "\n"
                             "path  value  count  share\n"
                             "who   a,\\\"}     15  75.0%  ███████████████\n"
                             "      null       5  25.0%  █████\n"
                             "\n"
                             "20 seeds, 1..20: 14 (70.0%) met every expectation.\n"
                             "Failed: seeds 3, 6, 9, 12, 15 and 1 more. See one with 'athanor run --seed 3'.\n");
}

TEST(merged_ranges_equal_one_sweep) {
    copy_example();
    assert_int_equal(shell(SWEEP
                           "--json --seeds 1..20 >a && " SWEEP "--json --seeds 21..50 >b && " SWEEP
                           "--seeds 50 >table && \"$ATHANOR\" sweep --merge b a | cmp - table && " SWEEP
                           "--seeds 50 --json >lines && cat b a | \"$ATHANOR\" sweep --merge --json - | cmp - lines"),
                     0);
    assert_int_equal(shell("sed 3,4d a | \"$ATHANOR\" sweep --merge -"), 0);
    assert_holds(out, "18 seeds, 1..20 with 2 missing");
}

// The recipe is taken from the manual, and differs only in having no other machines and fewer seeds.
TEST(the_manuals_recipe_for_gnu_parallel_works) {
    copy_example();
    assert_int_equal(
        shell("mkdir bin && ln -s \"$ATHANOR\" bin/athanor && mv s.yaml rat.yaml && "
              "sed -n '/^seq 0 99/,/^athanor sweep --merge/p' '" PROJECT_DIR "/docs/sweeps.md' | "
              "sed 's/seq 0 99/seq 1 3/; s/--sshlogin [^ ]* --basefile [^ ]*//; s/{}0000..{}9999/{}0..{}9/' >recipe && "
              "PATH=\"$PWD/bin:$PATH\" PARALLEL_HOME=\"$PWD\" sh -e recipe >merged && "
              "\"$ATHANOR\" sweep rat.yaml --path rat.alive --seeds 10..39 | cmp - merged"),
        0);
}

TEST(what_does_not_belong_together_is_refused) {
    static const char *const cases[][2] = {
        {SWEEP "--json --seeds 5..9 >b", "seed 5 comes twice, in a and in b"},
        {SWEEP "--json --seeds 6..9 --at 3 >b", "b:1: this comes from another sweep"},
        {SWEEP "--json --seeds 6..9 --path rat.health >b", "b:1: this comes from another sweep"},
        {SWEEP "--json --seeds 6..9 | head -c 200 >b", "b:2: this is not a whole line"},
        {": >b", "b holds no results"},
        {"rm b", "cannot read b"},
        {"sed 's/health: 4/health: 5/' s.yaml >t && mv t s.yaml && " SWEEP "--json --seeds 6..9 >b", "another sweep"},
    };
    copy_example();
    assert_int_equal(shell(SWEEP "--json --seeds 5 >a"), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(shell(cases[i][0]), 0);
        assert_int_equal(athanor("sweep --merge a b"), 2);
        assert_holds(err, cases[i][1]);
        assert_string_equal(out, "");
    }
}

TEST(bad_options_are_refused_before_any_run) {
    static const char *const cases[][2] = {
        {"sweep s.yaml --seeds 1000000000 --path rat.helth", "did you mean 'health'"},
        {"sweep s.yaml --seeds 9..3", "--seeds takes a range"},
        {"sweep s.yaml --seeds 0", "--seeds takes a range"},
        {"sweep s.yaml --seeds 0..18446744073709551615", "--seeds takes a range"},
        {"sweep --merge a --seeds 3", "--merge runs nothing"},
    };
    copy_example();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(athanor(cases[i][0]), 2);
        assert_holds(err, cases[i][1]);
    }
}

int main(void) {
    use_program(ATHANOR_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_come_in_seed_order_on_any_number_of_threads_and_agree_with_run),
        cmocka_unit_test(the_table_has_the_right_statistics),
        cmocka_unit_test(merged_ranges_equal_one_sweep),
        cmocka_unit_test(the_manuals_recipe_for_gnu_parallel_works),
        cmocka_unit_test(what_does_not_belong_together_is_refused),
        cmocka_unit_test(bad_options_are_refused_before_any_run),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
