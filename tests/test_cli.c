// The `athanor` program as a user meets it: through a shell, a pipe or a terminal.
#include "support/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define DUEL                                                                                                           \
    "spells: { Zap: { castDuration: 2, effects: [damage: { quantity: 12, damageType: fire }] } }\n"                    \
    "scenario:\n"                                                                                                      \
    "  map: \"#..\\n...\"\n"                                                                                           \
    "  entities: { mage: { at: [1, 0], spellbook: { private: Zap } }, dummy: { at: [2, 1], health: 20 } }\n"           \
    "  steps:\n"                                                                                                       \
    "  - cast: { by: mage, spell: Zap, target: dummy }\n"                                                              \
    "  - wait: 2\n"

// Names and a glyph that would clear a terminal or break a JSON string.
#define UNRULY                                                                                                          \
    "scenario:\n"                                                                                                       \
    "  size: [1, 1]\n"                                                                                                  \
    "  entities: { &n \"a\\e[2J\\\"\\\\\\n\\u009bé%s\": { at: [0, 0], material: paper, appearance: { char: \"\\e\" } " \
    "} }\n"                                                                                                             \
    "  steps: [say: \"\\e[2J\", ignite: *n, expect: { world.casts: 1 }]\n"

// Runs it on a terminal of 40 by 12 and returns the wait status. It is interrupted once it has written `cue`.
static int athanor_on_terminal(const char *variables, const char *arguments, const char *cue) {
    char command[300];
    (void)snprintf(command, sizeof command, "exec env -u NO_COLOR -u COLORTERM TERM=xterm %s \"$ATHANOR\" %s",
                   variables, arguments);
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    assert_int_equal(ioctl(slave, TIOCSWINSZ, &(struct winsize){.ws_row = 12, .ws_col = 40}), 0);
    const pid_t child = fork();
    if (!child) {
        dup2(slave, STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(slave);
    out[0] = '\0';
    size_t length = 0;
    for (ssize_t got; (got = read(master, out + length, sizeof out - 1 - length)) > 0;) {
        length += (size_t)got;
        out[length] = '\0';
        if (cue && strstr(out, cue)) {
            kill(child, SIGINT);
            cue = NULL;
        }
    }
    close(master);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(a_run_tells_its_story_and_draws_the_map) {
    write_scenario(DUEL "  - expect: { dummy.health: 8 }\n");
    assert_int_equal(athanor("run s.yaml --for 1"), 0);
    assert_string_equal(out, "   0.0s  mage casts Zap at dummy.\n"
                             "   2.0s  mage's Zap hits dummy for 12 fire damage.\n"
                             "   2.0s  mage finishes casting Zap.\n"
                             "\n#m.\n..d\nm mage  d dummy  # wall\n\n"
                             "Passed after 3.0s: 1 of 1 expectation met.\n");
    assert_string_equal(err, "");
}

TEST(a_failure_exits_with_1_and_is_all_that_quiet_prints) {
    write_scenario(DUEL "  - expect: { dummy.health: 9 }\n");
    assert_int_equal(athanor("run --quiet s.yaml"), 1);
    assert_string_equal(out, "");
    assert_string_equal(err, "s.yaml:8:15: failed at 2.0s: expected dummy.health to be 9, but found 8\n");
    assert_int_equal(athanor("run --hash s.yaml"), 1);
    assert_int_equal(strlen(out), 17);
}

TEST(check_counts_definitions_and_finds_mistakes_without_running) {
    write_scenario(DUEL "  - expect: { dummy.health: 9 }\n");
    assert_int_equal(athanor("check s.yaml"), 0);
    assert_string_equal(out, "No errors. Defined: 1 spell, 1 scenario.\n");
    write_scenario("statuses: { a: {}, b: {} }\n");
    assert_int_equal(athanor("check s.yaml"), 0);
    assert_holds(out, "2 statuses");
    write_scenario(DUEL "  - destroy: dumy\n");
    assert_int_equal(athanor("check s.yaml"), 2);
    assert_string_equal(err, "s.yaml:8:14: error: unknown entity 'dumy'; did you mean 'dummy'?\n");
}

TEST(bad_usage_exits_with_2_and_says_what_is_wrong) {
    static const char *const cases[][2] = {
        {"", "Usage: athanor COMMAND"},
        {"rnu s.yaml", "did you mean 'run'?"},
        {"s.yaml", "athanor run s.yaml"},
        {"run", "needs a file"},
        {"run absent.yaml", "absent.yaml"},
        {"run --wacth s.yaml", "did you mean '--watch'?"},
        {"run -seed 3 s.yaml", "did you mean '--seed'?"},
        {"run -x s.yaml", "unknown option '-x'"},
        {"check --json s.yaml", "unknown option '--json'"},
        {"run s.yaml --seed", "--seed takes a whole number"},
        {"run --quiet=1 s.yaml", "--quiet takes no value"},
        {"run --seed -1 s.yaml", "not '-1'"},
        {"run --seed 18446744073709551616 s.yaml", "--seed takes"},
        {"run --threads 0 s.yaml", "from 1 to 256"},
        {"run --threads 2x s.yaml", "not '2x'"},
        {"run --step 0 s.yaml", "--step takes"},
        {"run --for nan s.yaml", "not 'nan'"},
        {"run --for 1,5 s.yaml", "not '1,5'"},
        {"run --for 1e9 s.yaml", "past the end of time"},
        {"run --speed 2 s.yaml", "--speed goes with --watch"},
        {"run --watch --json s.yaml", "--watch does not go with --json"},
        {"run --no-stock s.yaml", "unknown damage type 'fire'"},
    };
    write_scenario(DUEL);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const int status = athanor(cases[i][0]);
        assert_holds(err, cases[i][1]);
        assert_string_equal(out, "");
        assert_int_equal(status, 2);
    }
    write_scenario("prefabs: { a: {} }");
    assert_int_equal(athanor("run s.yaml"), 2);
    assert_holds(err, "s.yaml has no 'scenario' section");
}

TEST(help_and_version_go_to_standard_output) {
    static const char *const cases[][2] = {{"--help", "  check "},
                                           {"run --help", "--step SECONDS"},
                                           {"help check", "--no-stock"},
                                           {"--version", "athanor " ATH_VERSION "\n"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(athanor(cases[i][0]), 0);
        assert_holds(out, cases[i][1]);
    }
}

TEST(the_seed_option_replaces_the_scenarios) {
    write_scenario("scenario: { seed: 5, size: [9, 9], fill: grass, steps: [ticks: 50] }");
    char own[32];
    assert_int_equal(athanor("run --hash s.yaml"), 0);
    memcpy(own, out, sizeof own);
    assert_int_equal(athanor("run --hash --seed 5 s.yaml"), 0);
    assert_string_equal(out, own);
    assert_int_equal(athanor("run --hash --seed 0 s.yaml"), 0);
    assert_string_not_equal(out, own);
}

TEST(json_has_a_line_for_each_event_with_names_and_causes) {
    write_scenario(DUEL);
    assert_int_equal(athanor("run --json s.yaml"), 0);
    assert_int_equal(count_of(out, "}\n"), 4);
    assert_holds(out, "{\"id\":4,\"time\":2,\"kind\":\"damaged\",\"subject\":\"dummy\",\"subjectId\":");
    assert_holds(out, ",\"what\":\"fire\",\"amount\":12,\"spell\":\"Zap\",\"blame\":\"mage\",\"blameId\":");
    assert_holds(out, ",\"cause\":3}\n");
}

TEST(json_gives_a_cues_point_and_fields) {
    write_scenario("spells:\n"
                   "  Ping: { targeting: self, feedback: [{ sound: ding, light: 2, extras: { a: [1, null] } }] }\n"
                   "scenario:\n"
                   "  entities: { bat: { at: [1.5, -2, 3], spellbook: Ping } }\n"
                   "  steps: [cast: { by: bat, spell: Ping }, options: { by: bat }]\n");
    assert_int_equal(athanor("run --json s.yaml"), 0);
    assert_holds(out, ",\"point\":[1.5,-2,3],");
    assert_holds(out, "\"sound\":\"ding\",\"light\":{\"radius\":2,\"angle\":360},\"extras\":{\"a\":[\"1\",null]},");
    assert_null(strstr(out, "amount"));
}

TEST(options_say_what_can_be_cast_and_why_not) {
    write_scenario("scenario:\n"
                   "  entities: { a: { health: 1 }, b: door }\n"
                   "  steps: [options: { by: a, target: b }, options: { by: a }]\n");
    assert_int_equal(athanor("run s.yaml"), 0);
    assert_holds(out, "a's options for b:\n   0.0s    + Open\n   0.0s    - Close: it is closed already\n");
    assert_holds(out, "a has no options.");
}

TEST(watch_shows_statuses_beside_the_bars) {
    write_scenario("scenario: { entities: { a: { spellbook: Heal, statuses: alert } }, steps: [wait: 1] }");
    assert_int_equal(athanor_on_terminal("NO_COLOR=1", "run --watch --speed 1000 s.yaml", NULL), 0);
    assert_holds(out, "a          alert");
}

TEST(text_from_files_and_arguments_stays_text) {
    write_scenario(UNRULY);
    assert_int_equal(athanor("run --json s.yaml"), 1);
    assert_holds(out, "\"subject\":\"a\\u001b[2J\\\"\\\\\\u000a\\u009bé%s\"");
    assert_int_equal(athanor("run s.yaml"), 1);
    assert_holds(out, "a?[2J\"\\??é%s catches fire.");
    assert_null(strchr(out, '\033'));
    assert_int_equal(athanor("run '--\033[2J' s.yaml"), 2);
    assert_null(strchr(err, '\033'));
    athanor_on_terminal("", "run --watch --speed 1000 s.yaml 2>&1", NULL);
    assert_null(strstr(out, "\033[2J"));
}

TEST(a_long_log_says_what_it_left_out) {
    write_scenario("spells: { Rot: { effects: [damageOverTime: { quantity: 1, damageType: decay, duration: 500 }] } }\n"
                   "scenario:\n  size: [20, 20]\n  fill: grass\n"
                   "  entities: { a: { health: 500, spellbook: { private: Rot } } }\n"
                   "  steps: [cast: { by: a, spell: Rot, target: a }, wait: 500]");
    assert_int_equal(athanor("run s.yaml"), 0);
    assert_in_range(count_of(out, "\n"), 100, 130);
    assert_holds(out, " 405 lines left out; --full-log shows everything.");
    assert_holds(out, " repetitive lines left out");
    assert_holds(out, "499.0s  a's Rot hits a for 1 decay damage.\n 500.0s  a's Rot hits");
    assert_int_equal(athanor("run --full-log s.yaml"), 0);
    assert_int_equal(count_of(out, "Rot hits"), 500);
}

TEST(output_that_cannot_be_written_is_an_error_and_a_closed_pipe_is_not) {
    write_scenario("scenario: { size: [100, 100], fill: grass, steps: [ticks: 200] }");
    assert_int_equal(athanor("run --json s.yaml >&-"), 2);
    assert_holds(err, "cannot write the output");
    assert_int_equal(athanor("run --json s.yaml | head -n 1"), 0);
    assert_string_equal(err, "");
}

TEST(colour_follows_the_terminal) {
    write_scenario(DUEL);
    assert_int_equal(athanor_on_terminal("COLORTERM=truecolor", "run s.yaml", NULL), 0);
    assert_holds(out, "\033[48;2;");
    assert_int_equal(athanor_on_terminal("", "run s.yaml", NULL), 0);
    assert_holds(out, "\033[48;5;");
    assert_int_equal(athanor_on_terminal("NO_COLOR=1", "run s.yaml", NULL), 0);
    assert_null(strchr(out, '\033'));
}

TEST(watch_fits_the_terminal_and_gives_it_back) {
    write_scenario("scenario: { size: [90, 90], entities: { a: { health: 5 } }, steps: [wait: 100] }");
    assert_int_equal(athanor_on_terminal("", "run --watch --speed 1000 s.yaml", NULL), 0);
    assert_holds(out, "(scaled 1:15 to fit)");
    assert_holds(strstr(out, "\033[?25h\033[?1049l"), "Ran for 100.0s.");
    const int status = athanor_on_terminal("NO_COLOR=1", "run --watch s.yaml", "health 5/5");
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_holds(out, "\033[?25h\033[?1049l");
}

TEST(a_sweep_on_a_narrow_terminal_gives_each_path_its_own_line) {
    write_scenario(DUEL);
    assert_int_equal(athanor_on_terminal("NO_COLOR=1", "sweep s.yaml --path dummy.health", NULL), 0);
    assert_holds(out, "dummy.health\r\n    100     8   0");
}

TEST(watch_without_a_terminal_is_a_plain_run) {
    write_scenario(DUEL);
    assert_int_equal(athanor("run --watch s.yaml"), 0);
    assert_holds(err, "--watch needs a terminal");
    assert_holds(out, "mage's Zap hits dummy");
    assert_null(strchr(out, '\033'));
}

TEST(a_newcomers_slips_are_named_and_cost_nothing) {
    static const char *const cases[][2] = {
        {"sweep s.yaml --seed 5", "unknown option '--seed'; did you mean '--seeds'?"},
        {"sweep s.yaml --seed=5", "unknown option '--seed'"},
        {"sweep s.yaml world.casts", "goes after --path"},
        {"why rat s.yaml", "the subject is one word after the files"},
        {"replay s.yaml r.rec", "a recording and then content"},
        {"--seed 3 run s.yaml", "a command comes before its options"},
        {"run s.yaml --record r.rec --png nowhere/a.png", "error: "},
    };
    write_scenario("scenario: { size: [2, 2] }\n");
    assert_int_equal(athanor("run s.yaml --record r.rec --for 2.5s"), 0);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(athanor(cases[i][0]), 2);
        assert_holds(err, cases[i][1]);
    }
    assert_int_equal(athanor("replay r.rec s.yaml"), 0);
    assert_holds(out, "No difference in 2.5s");
}

int main(void) {
    use_program(ATHANOR_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_tells_its_story_and_draws_the_map),
        cmocka_unit_test(a_failure_exits_with_1_and_is_all_that_quiet_prints),
        cmocka_unit_test(check_counts_definitions_and_finds_mistakes_without_running),
        cmocka_unit_test(bad_usage_exits_with_2_and_says_what_is_wrong),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(the_seed_option_replaces_the_scenarios),
        cmocka_unit_test(json_has_a_line_for_each_event_with_names_and_causes),
        cmocka_unit_test(json_gives_a_cues_point_and_fields),
        cmocka_unit_test(options_say_what_can_be_cast_and_why_not),
        cmocka_unit_test(watch_shows_statuses_beside_the_bars),
        cmocka_unit_test(text_from_files_and_arguments_stays_text),
        cmocka_unit_test(a_long_log_says_what_it_left_out),
        cmocka_unit_test(output_that_cannot_be_written_is_an_error_and_a_closed_pipe_is_not),
        cmocka_unit_test(colour_follows_the_terminal),
        cmocka_unit_test(watch_fits_the_terminal_and_gives_it_back),
        cmocka_unit_test(a_sweep_on_a_narrow_terminal_gives_each_path_its_own_line),
        cmocka_unit_test(watch_without_a_terminal_is_a_plain_run),
        cmocka_unit_test(a_newcomers_slips_are_named_and_cost_nothing),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
