// Drives the real window under Xvfb with xdotool, and reads the world's state from the saves that it writes.
// The game is paused and stepped by keys, so what happens depends on those alone, however fast the machine is.
#include "support/shell.h"

#include "game/play.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE = 600 }; // seconds, after which a wait fails the test
enum { MOST_STEPS = 60 };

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

static void send_input(const char *lead, const char *words) {
    char command[200];
    (void)snprintf(command, sizeof command, "xdotool %s %s", lead, words);
    assert_int_equal(shell(command), 0);
}

static void press(const char *keys) {
    send_input("key", keys);
}

// The window fills the screen, so the two count pixels alike.
static void drag(ath_cell from, ath_cell to) {
    char moves[100];
    (void)snprintf(moves, sizeof moves, "%d %d mousedown 1 mousemove %d %d mouseup 1", (int)from.x, (int)from.y,
                   (int)to.x, (int)to.y);
    send_input("mousemove", moves);
}

// The window takes its input in order, so the save shows all that was sent before it.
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

#define STEP_UNTIL(condition)                                                                                          \
    for (int steps = 0; press("period"), save_and_read(), !(condition); steps++) {                                     \
        if (steps == MOST_STEPS) {                                                                                     \
            fail_msg("gave up on: %s", #condition);                                                                    \
        }                                                                                                              \
    }

static ath_time now(void) {
    return ath_now(game_world(saved));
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

// Leaves it in the editor, paused at the start of s.yaml.
static void open_window(void) {
    static const ath_source source = {"s.yaml"};
    saved = game_create(&(game_def){&source, 1});
    assert_int_equal(shell("rm -f display game.save scene-*.yaml"), 0);
    // A key that a busy machine leaves down for a while must not repeat, even if SDL turns repeats on again.
    server = launch("exec Xvfb -r -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset -ardelay 65000 "
                    "3>display 2>/dev/null");
    await_success("grep . display");
    char display[20];
    (void)snprintf(display, sizeof display, ":%ld", strtol(out, NULL, 10));
    assert_int_equal(setenv("DISPLAY", display, 1), 0);
    window = launch("SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=none SDL_RENDER_DRIVER=software "
                    "SDL_FRAMEBUFFER_ACCELERATION=0 exec \"$ATHANOR\" play --edit --window 800x600 --threads 1 "
                    "--save game.save s.yaml");
    // Keys that come before the window has the focus are lost, so this one is pressed until it is heard.
    await_success("xdotool search --onlyvisible --class athanor windowfocus && xdotool key ctrl+s; test -e game.save");
    // Once the scene has been written, no save of those is still to come.
    press("space ctrl+r ctrl+e");
    await_success("test -e scene-1.yaml");
    save_and_read();
    assert_int_equal(now(), 0);
}

static int close_window(void **state) {
    (void)state;
    const pid_t children[] = {window, server};
    for (uint32_t i = 0; i < COUNT_OF(children); i++) {
        if (children[i] > 0 && kill(children[i], SIGTERM) == 0) {
            waitpid(children[i], NULL, 0);
        }
    }
    window = server = 0;
    game_destroy(saved);
    return 0;
}

TEST(a_player_walks_unlocks_casts_saves_loads_and_edits) {
    enum { DOOR, STATUE, HERO };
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
    open_window();
    press("Tab Right");
    STEP_UNTIL(is_ready_at(2) && part_of(HERO, ATH_CARRYING))
    press("Right");
    STEP_UNTIL(is_ready_at(2) && !((const ath_openable *)part_of(DOOR, ATH_OPENABLE))->locked)
    press("e Return");
    STEP_UNTIL(is_ready_at(2) && ((const ath_openable *)part_of(DOOR, ATH_OPENABLE))->open)
    const uint64_t before = ath_hash(game_world(saved));
    assert_int_equal(oil_burnt(), 0);
    assert_int_equal(shell("cp game.save before.save"), 0);

    press("1 Right Right Return");
    STEP_UNTIL(oil_burnt() > 0)
    assert_int_equal(shell("cp before.save game.save"), 0);
    // The export comes after the load, and so tells that the save has been read.
    press("ctrl+l ctrl+e");
    await_success("test -e scene-2.yaml");
    save_and_read();
    assert_int_equal(ath_hash(game_world(saved)), before);
    assert_int_equal(athanor("run --quiet scene-2.yaml"), 0);

    assert_int_equal(shell("echo 'prefabs: {statue: {mass: 77}}' >statue.yaml"), 0);
    AWAIT(*(const float *)part_of(STATUE, ATH_MASS) == 77)
    const ath_time paused_at = now();
    press("space");
    AWAIT(now() > paused_at)
    press("ctrl+q");
    int status = 0;
    assert_int_equal(waitpid(window, &status, 0), window);
    window = 0;
    assert_int_equal(status, 0);
}

static int32_t count_walls(int32_t y) {
    int32_t count = 0;
    for (int32_t x = 0; x < ath_grid_size(game_world(saved)).x; x++) {
        count += ath_get_terrain(game_world(saved), x, y).solid;
    }
    return count;
}

// A drag that goes past an end of the timeline stops there.
static void scrub_to(int32_t x) {
    drag((ath_cell){450, 585}, (ath_cell){x, 585});
    save_and_read();
}

static void step_ticks(int count) {
    while (count--) {
        press("period");
    }
    save_and_read();
}

// The map lies in the middle of its panel. Each stroke starts beside it, and ends over the panel on the other side.
TEST(a_designer_paints_and_scrubs_back_in_time) {
    static const ath_cell wall_brush = {60, 110}, top_left = {200, 260}, top_right = {780, 260};
    static const ath_cell bottom_left = {20, 305}, bottom_right = {500, 305};
    write_scenario("scenario: {size: [5, 2], fill: {pour: {water: 0.5}}}");
    open_window();
    step_ticks(2);
    drag(wall_brush, wall_brush);
    drag(top_left, top_right);
    step_ticks(2);
    assert_int_equal(now(), 2 * ATH_SECOND);
    assert_int_equal(count_walls(0), 5);
    assert_int_equal(count_walls(1), 0);
    const uint64_t present = ath_hash(game_world(saved));

    // What was painted in a pause is there when one comes back to it, and not before.
    press("comma comma");
    save_and_read();
    assert_int_equal(now(), ATH_SECOND);
    assert_int_equal(count_walls(0), 5);
    scrub_to(0);
    assert_int_equal(now(), 0);
    assert_int_equal(count_walls(0), 0);
    scrub_to(799);
    assert_int_equal(ath_hash(game_world(saved)), present);

    // Painting in the past ends the future that followed it.
    scrub_to(0);
    drag(bottom_right, bottom_left);
    step_ticks(1);
    scrub_to(799);
    assert_int_equal(now(), ATH_SECOND / 2);
    scrub_to(0);
    assert_int_equal(count_walls(0), 0);
    assert_int_equal(count_walls(1), 5);
}

TEST(without_a_display_or_a_font_it_says_what_to_do) {
    assert_int_equal(shell("SDL_VIDEODRIVER=x11 DISPLAY= \"$ATHANOR\" play"), 2);
    assert_holds(err, "athanor run --watch");
    assert_int_equal(shell("SDL_VIDEODRIVER=dummy ATHANOR_FONT=absent.ttf \"$ATHANOR\" play"), 2);
    assert_holds(err, "Install DejaVu Sans Mono");
}

TEST(a_new_dungeon_loads_and_overwrites_nothing) {
    assert_int_equal(shell("SDL_VIDEODRIVER=x11 DISPLAY= \"$ATHANOR\" play --new mine --seed 1"), 2);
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
        cmocka_unit_test_teardown(a_designer_paints_and_scrubs_back_in_time, close_window),
        cmocka_unit_test(without_a_display_or_a_font_it_says_what_to_do),
        cmocka_unit_test(a_new_dungeon_loads_and_overwrites_nothing),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
