// `athanor run --record` and `athanor replay`.
#include "support/shell.h"

#define NIP(damage)                                                                                                    \
    "spells: { Nip: { castDuration: 2, effects: [damage: " #damage "] } }\n"                                           \
    "scenario:\n"                                                                                                      \
    "  size: [2, 1]\n"                                                                                                 \
    "  entities: { cat: { at: [0, 0], spellbook: [Nip] }, rat: { name: \"R\\e[2Jex\", at: [1, 0], health: 10 } }\n"    \
    "  steps: [cast: { by: cat, spell: Nip, target: rat }, wait: 5]\n"

TEST(a_recording_replays_until_the_content_is_edited) {
    write_scenario(NIP(2));
    assert_int_equal(athanor("run --reload --record r s.yaml"), 0);
    assert_int_equal(athanor("replay r s.yaml"), 0);
    assert_holds(out, "No difference in 5.0s: ");
    assert_int_equal(shell("head -c $(($(wc -c <r) - 30)) r >cut"), 0);
    assert_int_equal(athanor("replay cut s.yaml"), 0);
    assert_holds(out, "cut short");
    write_scenario(NIP(4));
    assert_int_equal(athanor("replay r s.yaml"), 1);
    assert_holds(out, "tick 4: R");
    assert_holds(out, "): health.current was 8 and is now 6\n");
    assert_int_equal(count_of(out, "\x1B"), 0);
}

TEST(threads_do_not_change_a_recording) {
    assert_int_equal(athanor("run --quiet --threads 1 --record one " PROJECT_DIR "/examples/demo.yaml"), 0);
    assert_int_equal(athanor("run --quiet --threads 2 --record two " PROJECT_DIR "/examples/demo.yaml"), 0);
    assert_int_equal(shell("cmp one two"), 0);
}

static void assert_bad_input(const char *arguments, const char *message) {
    assert_int_equal(athanor(arguments), 2);
    assert_holds(err, message);
}

TEST(mistakes_are_named_and_cost_no_file) {
    write_scenario(NIP(2));
    assert_bad_input("run --record s.yaml s.yaml", "would overwrite 's.yaml'");
    assert_bad_input("run --record no/r s.yaml", "cannot write 'no/r'");
    assert_bad_input("replay s.yaml", "needs a recording and then content");
    assert_bad_input("replay s.yaml s.yaml", "not an Athanor recording");
    assert_bad_input("replay missing s.yaml", "cannot read 'missing'");
    assert_int_equal(athanor("run --record r s.yaml"), 0);
    write_scenario("prefabs: { rat: {} }");
    assert_bad_input("replay r s.yaml", "which the content does not have");
}

int main(void) {
    use_program(ATHANOR_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_replays_until_the_content_is_edited),
        cmocka_unit_test(threads_do_not_change_a_recording),
        cmocka_unit_test(mistakes_are_named_and_cost_no_file),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
