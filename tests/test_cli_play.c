// Drives the real window under Xvfb with xdotool, and reads the world's state from the saves that it writes.
#include "support/shell.h"

#include "game/play.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE = 600 }; // seconds

static pid_t server, window;
static game_session *saved;

static pid_t launch(const char *command) {
    const pid_t child = fork();
    if (!child) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    assert_true(child > 0);
    return child;
}

static void await_success(const char *command) {
    for (const time_t start = time(NULL); shell(command) != 0; nanosleep(&(struct timespec){0, 20000000}, NULL)) {
        if (time(NULL) - start > PATIENCE) {
            fail_msg("gave up on: %s", command);
        }
    }
}

static void press(const char *keys) {
    char command[100];
    (void)snprintf(command, sizeof command, "xdotool key %s", keys);
    assert_int_equal(shell(command), 0);
}

static void save_and_read(void) {
    static char bytes[1U << 20U];
    (void)remove("game.save");
    press("ctrl+s");
    await_success("test -e game.save");
    FILE *const file = fopen("game.save", "rb");
    assert_non_null(file);
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    assert_true(game_load(saved, bytes, length));
}

#define AWAIT(condition)                                                                                               \
    for (const time_t start = time(NULL); save_and_read(), !(condition);) {                                            \
        if (time(NULL) - start > PATIENCE) {                                                                           \
            fail_msg("gave up on: %s", #condition);                                                                    \
        }                                                                                                              \
    }

static const void *part_of(uint32_t nth_named, ath_id component) {
    return ath_get(game_world(saved), scn_named(game_run(saved), nth_named), component);
}

static bool is_ready_at(int32_t x) {
    ath_cell cell;
    return game_cell_of(saved, game_player(saved), &cell) && cell.x == x && game_is_idle(saved);
}

static ath_amount oil_burnt(void) {
    return ath_get_ledger(game_world(saved), id_of(game_world(saved), ATH_KIND_MATERIAL, "oil")).burnt;
}

static void open_window(void) {
    // Without -r, a key that stays down on a busy machine would repeat.
    server = launch("exec Xvfb -r -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display 2>/dev/null");
    await_success("grep . display");
    char display[20];
    (void)snprintf(display, sizeof display, ":%ld", strtol(out, NULL, 10));
    assert_int_equal(setenv("DISPLAY", display, 1), 0);
    window = launch("SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=none SDL_RENDER_DRIVER=software "
                    "SDL_FRAMEBUFFER_ACCELERATION=0 exec \"$ATHANOR\" play --threads 1 --save game.save s.yaml");
    // Keys that come before the window has the focus are lost, so this one is pressed until it is heard.
    await_success("xdotool search --onlyvisible --class athanor windowfocus && xdotool key ctrl+s; test -e game.save");
}

static int close_window(void **state) {
    (void)state;
    const pid_t children[] = {window, server};
    for (uint32_t i = 0; i < COUNT_OF(children); i++) {
        if (children[i] > 0 && kill(children[i], SIGTERM) == 0) {
            waitpid(children[i], NULL, 0);
        }
    }
    game_destroy(saved);
    return 0;
}

TEST(a_player_walks_unlocks_casts_saves_loads_and_edits) {
    enum { DOOR, STATUE };
    write_scenario("include: statue.yaml\n"
                   "settings: {tick: 0.1}\n"
                   "scenario:\n"
                   "  map: |\n"
                   "    ##############\n"
                   "    #.k....ooo.#.#\n"
                   "    ##############\n"
                   "  legend: {k: key, o: {pour: {oil: 0.6}}}\n"
                   "  entities:\n"
                   "    door: {at: [3, 1], extends: door, openable: {locked: true}}\n"
                   "    statue: {at: [12, 1], extends: statue}\n"
                   "    hero: {at: [1, 1], extends: player, immortal: true, spellbook: [Fireball]}\n");
    assert_int_equal(shell("echo 'prefabs: {statue: {mass: 5}}' >statue.yaml"), 0);
    static const ath_source source = {"s.yaml"};
    saved = game_create(&(game_def){&source, 1});
    open_window();
    // Once this is done, no save of those is still to come.
    press("ctrl+e");
    await_success("test -e scene-1.yaml");
    AWAIT(is_ready_at(1))
    // A key that stays down on a busy machine would walk on, so each step is ordered in a pause.
    press("space Right space");
    AWAIT(is_ready_at(2) && part_of(2, ATH_CARRYING))
    press("space Right space");
    AWAIT(is_ready_at(2) && !((const ath_openable *)part_of(DOOR, ATH_OPENABLE))->locked)
    press("e Return");
    AWAIT(is_ready_at(2) && ((const ath_openable *)part_of(DOOR, ATH_OPENABLE))->open)
    assert_int_equal(oil_burnt(), 0);
    assert_int_equal(shell("cp game.save before.save"), 0);

    press("1 Right Right Return");
    AWAIT(oil_burnt() > 0)
    assert_int_equal(shell("cp before.save game.save"), 0);
    // The export comes after the load, and so tells that the save has been read.
    press("ctrl+l ctrl+e");
    await_success("\"$ATHANOR\" run --quiet scene-2.yaml");
    AWAIT(oil_burnt() == 0 && is_ready_at(2))

    assert_int_equal(shell("echo 'prefabs: {statue: {mass: 77}}' >statue.yaml"), 0);
    AWAIT(*(const float *)part_of(STATUE, ATH_MASS) == 77)
    press("ctrl+q");
    int status = 0;
    assert_int_equal(waitpid(window, &status, 0), window);
    window = 0;
    assert_int_equal(status, 0);
}

TEST(without_a_display_or_a_font_it_says_what_to_do) {
    assert_int_equal(shell("SDL_VIDEODRIVER=x11 DISPLAY= \"$ATHANOR\" play"), 2);
    assert_holds(err, "athanor run --watch");
    assert_int_equal(shell("SDL_VIDEODRIVER=dummy ATHANOR_FONT=absent.ttf \"$ATHANOR\" play"), 2);
    assert_holds(err, "Install DejaVu Sans Mono");
}

TEST(a_new_dungeon_loads_and_overwrites_nothing) {
    assert_int_equal(shell("SDL_VIDEODRIVER=x11 DISPLAY= \"$ATHANOR\" play --new mine"), 2);
    assert_int_equal(athanor("run --quiet --for 5 mine/level.yaml"), 0);
    assert_int_equal(shell("echo mine >mine/dungeon.yaml; SDL_VIDEODRIVER=x11 DISPLAY= \"$ATHANOR\" play --new mine"),
                     2);
    assert_holds(err, "has a dungeon already");
    assert_int_equal(shell("grep -x mine mine/dungeon.yaml"), 0);
}

int main(void) {
    if (!HAS_WINDOW || system("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") != 0) {
        return SKIPPED;
    }
    use_program(ATHANOR_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_player_walks_unlocks_casts_saves_loads_and_edits, close_window),
        cmocka_unit_test(without_a_display_or_a_font_it_says_what_to_do),
        cmocka_unit_test(a_new_dungeon_loads_and_overwrites_nothing),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
