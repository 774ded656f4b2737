// The model of a session: the dungeon, playing, saves, reloads, rewinding and writing a scene out.
#include "support/support.h"

#include "game/dungeon.h"
#include "game/edit.h"
#include "game/play.h"

#include <glob.h>
#include <string.h>

#define CELLAR(rat_health)                                                                                             \
    "prefabs: {pest: {extends: rat, health: " rat_health ", behaviour: null, creature: {}}}\n"                         \
    "scenario:\n"                                                                                                      \
    "  map: |\n"                                                                                                       \
    "    ###########\n"                                                                                                \
    "    #.k.#..oo.#\n"                                                                                                \
    "    #......oo.#\n"                                                                                                \
    "    #...#.....#\n"                                                                                                \
    "    ###########\n"                                                                                                \
    "  legend: {k: key, o: {pour: {oil: 0.6}}}\n"                                                                      \
    "  entities:\n"                                                                                                    \
    "    door: {at: [4, 2], extends: door, openable: {locked: true}}\n"                                                \
    "    hero: {at: [3, 2], extends: player}\n"                                                                        \
    "    pest: {at: [8, 3], extends: pest}\n"

static ath_source source;

static void write_source(const char *text) {
    source = (ath_source){"level.yaml", text, strlen(text)};
}

static game_session *open_text(const char *text) {
    write_source(text);
    game_session *const game = game_create(&(game_def){&source, 1});
    assert_non_null(game);
    if (!game_run(game)) {
        fail_msg("%s", game_problems(game));
    }
    return game;
}

static void pass(game_session *game, double seconds) {
    for (int frames = (int)(seconds * 20); frames > 0; frames--) {
        game_update(game, ATH_SECOND / 20);
    }
}

static ath_entity named(const game_session *game, const char *name) {
    for (uint32_t i = 0; i < scn_named_count(game_run(game)); i++) {
        if (strcmp(scn_key_of(game_run(game), i), name) == 0) {
            return scn_named(game_run(game), i);
        }
    }
    return 0;
}

static bool has_said(const game_session *game, const char *part) {
    for (uint32_t i = 0; game_get_message(game, i); i++) {
        if (strstr(game_get_message(game, i)->text, part)) {
            return true;
        }
    }
    return false;
}

static void paint(game_session *game, const char *label, ath_cell at, int32_t radius) {
    game_brush brushes[200];
    const uint32_t count = game_list_brushes(game, brushes, COUNT_OF(brushes));
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(brushes[i].label, label) == 0) {
            game_paint(game, &brushes[i], at, radius);
            return;
        }
    }
    fail_msg("no brush is called %s", label);
}

static void collect(void *user, const view_sentence *sentence) {
    game_print(user, "%.900s\n", sentence->text);
}

static ath_cell cell_of_first(const game_session *game, const char *prefab) {
    ath_cell cell = {0};
    for (ath_query query = {.with = {ATH_PREFAB}}; ath_next(game_world(game), &query);) {
        if (*(const ath_id *)query.values[0] == id_of(game_world(game), ATH_KIND_PREFAB, prefab)) {
            game_cell_of(game, query.entity, &cell);
        }
    }
    return cell;
}

TEST(every_dungeon_has_a_safe_start_and_a_key_in_reach) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        game_session *const game = game_create(&(game_def){.has_seed = true, .seed = seed});
        assert_string_equal(game_problems(game), "");
        ath_cell route[300];
        assert_true(game_route(game, cell_of_first(game, "vaultKey"), route, 300) > 0);
        assert_int_equal(game_route(game, cell_of_first(game, "philosophersStone"), route, 300), 0);
        assert_ok(ath_give(game_world(game), game_player(game), spawn(game_world(game), "vaultKey")));
        assert_true(game_route(game, cell_of_first(game, "philosophersStone"), route, 300) > 0);
        pass(game, 10);
        assert_int_equal(pool_of(game_world(game), game_player(game), ATH_HEALTH), 100 * ATH_UNIT);
        game_destroy(game);
    }
}

TEST(the_lever_lets_the_reservoir_onto_the_lava) {
    game_session *const game = game_create(&(game_def){.has_seed = true, .seed = 1});
    ath_world *const world = game_world(game);
    const ath_cell lever = cell_of_first(game, "sluiceLever");
    const ath_id steam = id_of(world, ATH_KIND_MATERIAL, "steam");
    assert_ok(ath_move(world, game_player(game), (float)lever.x + 1, (float)lever.y));
    pass(game, 1);
    assert_int_equal(ath_get_ledger(world, steam).made, 0);
    game_cast(game, (game_aim){id_of(world, ATH_KIND_SPELL, "Switch"), game_thing_in_front(game)});
    pass(game, 12);
    assert_true(ath_get_ledger(world, steam).made > 5 * ATH_UNIT);
    game_destroy(game);
}

TEST(a_player_fetches_a_key_opens_a_door_and_lights_oil) {
    game_session *const game = open_text(CELLAR("6"));
    ath_world *const world = game_world(game);
    assert_int_equal(game_player(game), named(game, "hero"));
    game_menu menu;
    game_list_choices(game, game_thing_in_front(game), &menu);
    assert_int_equal(menu.count, 6);
    assert_holds(menu.choices[0].why, "locked");
    game_travel(game, (ath_cell){2, 1});
    pass(game, 2);
    game_travel(game, (ath_cell){5, 2});
    pass(game, 4);
    assert_true(((const ath_openable *)ath_get(world, named(game, "door"), ATH_OPENABLE))->open);

    static game_forecast forecast;
    const game_aim aim = {game_slot(game, 2), .cell = {8, 2}};
    const uint64_t before = ath_hash(world);
    game_foresee(game, aim, &forecast);
    assert_int_equal(ath_hash(world), before);
    assert_int_equal(forecast.cell_count, 10);
    assert_holds(forecast.outcome.text, "pest -");
    assert_holds(forecast.outcome.text, "dies");
    game_cast(game, aim);
    pass(game, 2.5);
    assert_false(ath_is_alive(world, named(game, "pest")));
    assert_true(has_said(game, "Pest is killed by hero's Fireball."));

    game_buffer lines = {0};
    game_why(game, (ath_cell){8, 3}, 0, collect, &lines);
    assert_holds(game_text(&lines), "Fireball");
    game_inspect_cell(game, (ath_cell){4, 2}, collect, &lines);
    assert_holds(game_text(&lines), "openable\n");
    assert_holds(game_text(&lines), "  open: true\n");
    game_free_buffer(&lines);
    game_destroy(game);
}

TEST(the_log_leaves_out_what_is_behind_a_door) {
    game_session *const game = open_text(CELLAR("6"));
    assert_ok(ath_damage(game_world(game), named(game, "pest"), ATH_UNIT, 1, 0));
    pass(game, 0.1);
    assert_false(has_said(game, "Pest"));
    game_reveal(game, true);
    assert_ok(ath_damage(game_world(game), named(game, "pest"), ATH_UNIT, 1, 0));
    pass(game, 0.1);
    assert_true(has_said(game, "Pest"));
    game_destroy(game);
}

TEST(turn_by_turn_time_passes_only_for_actions) {
    game_session *const game = open_text(CELLAR("6"));
    game_get_pace(game)->is_turn_based = true;
    pass(game, 2);
    const ath_time start = ath_now(game_world(game));
    game_walk(game, (ath_cell){-1, 0});
    pass(game, 2);
    assert_int_equal(ath_now(game_world(game)) - start, ATH_SECOND / 2);
    assert_false(game_is_running(game));
    game_destroy(game);
}

TEST(a_save_keeps_names_when_entities_are_added) {
    game_session *const game = open_text(CELLAR("6"));
    pass(game, 1);
    game_buffer save = {0};
    assert_true(game_save(game, &save));
    const ath_entity pest = named(game, "pest");
    write_source(CELLAR("6") "    lever: {at: [1, 1], extends: lever}\n");
    assert_true(game_restart(game));
    for (size_t length = 0; length < save.length; length += 7) {
        assert_false(game_load(game, save.bytes, length));
    }
    assert_true(game_load(game, save.bytes, save.length));
    assert_int_equal(ath_now(game_world(game)), ATH_SECOND);
    assert_int_equal(named(game, "pest"), pest);
    assert_int_equal(named(game, "lever"), 0);
    game_free_buffer(&save);
    game_destroy(game);
}

TEST(a_reload_applies_good_edits_and_survives_bad_ones) {
    game_session *const game = open_text(CELLAR("6"));
    pass(game, 1);
    write_source(CELLAR("lots"));
    assert_false(game_reload(game));
    assert_holds(game_problems(game), "level.yaml:1:");
    write_source("");
    assert_false(game_reload(game));
    pass(game, 1);
    write_source(CELLAR("9") "    lever: {at: [1, 1], extends: lever}\n");
    assert_true(game_reload(game));
    assert_string_equal(game_problems(game), "");
    assert_int_equal(pool_of(game_world(game), named(game, "pest"), ATH_HEALTH), 9 * ATH_UNIT);
    assert_int_equal(game_thing_at(game, (ath_cell){1, 1}), named(game, "lever"));
    game_seek(game, 0);
    assert_int_equal(ath_now(game_world(game)), 0);
    assert_int_equal(pool_of(game_world(game), named(game, "pest"), ATH_HEALTH), 9 * ATH_UNIT);
    game_destroy(game);
}

TEST(rewinding_replays_the_steps_to_the_same_end) {
    source = (ath_source){PROJECT_DIR "/examples/demo.yaml"};
    game_session *const game = game_create(&(game_def){&source, 1});
    pass(game, 12);
    const uint64_t hash = ath_hash(game_world(game));
    game_seek(game, ATH_SECOND);
    game_seek_next(game, true);
    assert_int_equal(game_get_span(game).last, 12 * ATH_SECOND);
    game_get_pace(game)->is_paused = false;
    pass(game, 10.5);
    assert_int_equal(ath_hash(game_world(game)), hash);
    pass(game, 40);
    assert_int_equal(ath_now(game_world(game)), 52 * ATH_SECOND);
    assert_int_equal(scn_get_tally(game_run(game)).unmet, 0);
    game_destroy(game);
}

TEST(the_timeline_of_a_large_map_stays_within_its_memory) {
    game_session *const game = open_text("scenario: {size: [1024, 1024], fill: {pour: {water: 0.1}}}");
    pass(game, 60);
    const game_span span = game_get_span(game);
    assert_in_range(span.memory, GAME_TIMELINE_MEMORY / 2, GAME_TIMELINE_MEMORY);
    assert_int_equal(span.first, 0);
    game_destroy(game);
}

static int64_t count_readings(void *user) {
    return ++*(int64_t *)user;
}

TEST(a_stopwatch_shares_a_step_among_the_systems) {
    ath_world *const world = world_from("{}", 200, 40);
    assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "water"), 5 * ATH_UNIT, 100, 24));
    int64_t readings = 0;
    int64_t spent[3] = {0};
    assert_ok(ath_advance_timed(world, ATH_SECOND, &(ath_stopwatch){count_readings, &readings, spent, 3}));
    assert_int_equal(spent[1], 2);
    assert_int_equal(spent[0] + spent[1] + spent[2], readings - 1);
    assert_int_equal(ath_advance_timed(world, ATH_SECOND, NULL), ATH_ERROR_ARGUMENT);
    ath_cell corner;
    assert_int_equal(ath_list_awake_chunks(world, &corner, 1), 1);
    assert_true(corner.x == 64 && corner.y == 16);
    ath_destroy_world(world);
}

static bool has_projectile(const game_session *game, ath_cell cell) {
    bool has_one = false;
    for (ath_query query = {.with = {ATH_PROJECTILE}}; ath_next(game_world(game), &query);) {
        ath_cell at;
        has_one |= game_cell_of(game, query.entity, &at) && at.x == cell.x && at.y == cell.y;
    }
    return has_one;
}

// A cell where the original has a projectile is passed over.
static void describe(const game_session *game, const game_session *original, game_buffer *out) {
    ath_world *const world = game_world(game);
    for (ath_id id = 1; id <= ath_count_of(ath_world_content(world), ATH_KIND_STATUS); id++) {
        uint32_t stacks = 0;
        for (ath_query query = {.with = {ATH_ACTIVE_STATUSES}}; ath_next(world, &query);) {
            stacks += ath_count_stacks(world, query.entity, id);
        }
        if (stacks && ath_origin_of(ath_world_content(world), ATH_KIND_STATUS, id) != ATH_FROM_MENTION) {
            game_print(out, "%s x%u\n", ath_name_of(ath_world_content(world), ATH_KIND_STATUS, id), (unsigned)stacks);
        }
    }
    const ath_cell size = ath_grid_size(world);
    for (int32_t i = 0; i < size.x * size.y; i++) {
        const ath_cell cell = {i % size.x, i / size.x};
        const ath_entity thing = game_thing_at(game, cell);
        if (has_projectile(original, cell)) {
            continue;
        }
        text_line line = {0};
        game_add_sights(&line, game, cell);
        // The step that lights a fluid again lights what stands in it too.
        const bool is_alight = ath_has(world, thing, ATH_ON_FIRE) || ath_cause_of_cell_fire(world, cell.x, cell.y);
        const ath_pool *const health = ath_get(world, thing, ATH_HEALTH);
        const ath_mutable *const life = ath_get(world, thing, ATH_MUTABLE);
        game_print(out, "%d: %d %d %u %d %d %lld %s\n", (int)i, (int)line.length,
                   (int)ath_get_terrain(world, cell.x, cell.y).floor, (unsigned)ath_get_passage(world, cell.x, cell.y),
                   is_alight, ath_is_alive(world, thing), health ? (long long)health->current : 0,
                   ath_name_of(ath_world_content(world), ATH_KIND_STAGE, life ? life->current : 0));
    }
}

static void assert_same_when_exported(game_session *game) {
    game_buffer file = {0};
    game_buffer before = {0};
    game_buffer after = {0};
    game_buffer left_out = {0};
    game_export(game, &file, &left_out);
    game_free_buffer(&left_out);
    game_session *const copy = open_text(game_text(&file));
    describe(game, game, &before);
    describe(copy, game, &after);
    size_t same = 0;
    while (same < before.length && before.bytes[same] == game_text(&after)[same]) {
        same++;
    }
    if (same < before.length) {
        same -= LESSER(same, 40U);
        fail_msg("%.90s\nbecame\n%.90s", before.bytes + same, game_text(&after) + same);
    }
    game_free_buffer(&file);
    game_free_buffer(&before);
    game_free_buffer(&after);
    game_destroy(copy);
    game_destroy(game);
}

TEST(an_exported_dungeon_loads_to_the_same_scene) {
    game_session *const game = game_create(&(game_def){.has_seed = true, .seed = 3});
    ath_cell here;
    game_cell_of(game, game_player(game), &here);
    paint(game, "oil", here, 2);
    paint(game, "wall", (ath_cell){here.x + 1, here.y}, 0);
    pass(game, 1);
    paint(game, "fire", here, 9);
    pass(game, 3);
    assert_true(ath_count(game_world(game), ATH_ON_FIRE) > 12);
    assert_same_when_exported(game);
}

TEST(every_example_exports_to_the_same_scene) {
    glob_t files;
    assert_int_equal(glob(PROJECT_DIR "/examples/*.yaml", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const ath_source example = {files.gl_pathv[i]};
        game_session *const game = game_create(&(game_def){&example, 1});
        // Those of the C and C++ examples need what their programs register.
        if (game_run(game) && !game_is_generated(game)) {
            pass(game, 12);
            assert_same_when_exported(game);
        } else {
            game_destroy(game);
        }
    }
    globfree(&files);
}

TEST(taking_the_stone_wins_and_that_is_kept_and_rewound) {
    game_session *const game = game_create(&(game_def){.has_seed = true, .seed = 1});
    const ath_cell stone = cell_of_first(game, "philosophersStone");
    assert_ok(ath_move(game_world(game), game_player(game), (float)stone.x - 1, (float)stone.y));
    pass(game, 0.25);
    assert_int_equal(game_get_ending(game), GAME_GOES_ON);
    game_walk(game, (ath_cell){1, 0});
    pass(game, 0.5);
    assert_int_equal(game_get_ending(game), GAME_WON);
    assert_true(has_said(game, "stone is yours"));
    uint32_t count = 0;
    const ath_entity *const items = game_inventory(game, &count);
    assert_ok(ath_drop(game_world(game), items[count - 1]));
    game_buffer save = {0};
    assert_true(game_save(game, &save));
    game_seek(game, 0);
    assert_int_equal(game_get_ending(game), GAME_GOES_ON);
    assert_true(game_load(game, save.bytes, save.length));
    text_line words = {0};
    game_add_ending(&words, game);
    assert_holds(words.text, "stone is yours");
    game_free_buffer(&save);
    game_destroy(game);
}

TEST(a_player_who_dies_or_is_destroyed_has_lost) {
    game_session *const game = open_text("scenario: {size: [2, 1], entities: {hero: {at: [0, 0], extends: player, "
                                         "health: 1}, foe: {at: [1, 0], extends: skeleton}}}");
    pass(game, 3);
    text_line words = {0};
    game_add_ending(&words, game);
    assert_holds(words.text, "killed by foe's Claw");
    assert_ok(ath_destroy(game_world(game), game_player(game)));
    pass(game, 1);
    assert_int_equal(game_get_ending(game), GAME_LOST);
    game_destroy(game);
}

TEST(an_export_keeps_statuses_and_the_goal_and_says_what_it_leaves_out) {
    game_session *const game = open_text(
        "statuses: {stout: {modifiers: [{attribute: health, add: 50}]}, flung: {duration: 9, control: [throw]}}\n"
        "spells: {Hex: {cooldown: 9, effects: [apply: {status: poisoned, stacks: 3}, apply: {status: {duration: "
        "9}}, apply: flung]}}\n"
        "prefabs: {dummy: {health: 40}}\n"
        "scenario:\n"
        "  map: .d.\n"
        "  legend: {d: dummy}\n"
        "  entities: {hero: {at: [0, 0], extends: player, spellbook: [Hex]}, gem: {at: [2, 0], extends: item}}\n"
        "  steps: [cast: {by: hero, spell: Hex, target: dummy}, apply: {who: hero, status: stout}, wait: 5, say: "
        "Late]\n"
        "  goal: {when: {gem.holder: hero, hero.health: {min: 1, max: 500}, hero.holds: null}, say: 'Mine: at "
        "last'}\n");
    assert_ok(ath_heal(game_world(game), game_player(game), 50 * ATH_UNIT, 0));
    game_buffer file = {0};
    game_buffer left_out = {0};
    game_export(game, &file, &left_out);
    assert_string_equal(game_text(&left_out),
                        "the time left of 1 status, 2 statuses that no step can apply, 1 cooldown, "
                        "1 step still to come");
    assert_holds(game_text(&file), "apply: { who: \"dummy #1\", status: poisoned, from: hero, times: 3 }");
    game_session *const copy = open_text(game_text(&file));
    assert_int_equal(pool_of(game_world(copy), game_player(copy), ATH_HEALTH), 150 * ATH_UNIT);
    assert_ok(ath_give(game_world(copy), game_player(copy), named(copy, "gem")));
    pass(copy, 0.1);
    assert_true(has_said(copy, "Mine: at last"));
    game_truncate(&left_out, 0);
    game_export_scene(copy, &(game_buffer){.has_failed = true}, &left_out);
    assert_holds(game_text(&left_out),
                 "the name or state of 1 carried thing, 1 goal that names something gone or carried");
    assert_same_when_exported(copy);
    game_free_buffer(&file);
    game_free_buffer(&left_out);
    game_destroy(game);
}

// The player leaps about the dungeon, and casts at whatever is there.
static void run_riot(game_session *game, uint64_t seed) {
    ath_world *const world = game_world(game);
    const ath_cell size = ath_grid_size(world);
    for (int turn = 0; turn < 12; turn++) {
        ath_cell cell = {0, 0};
        while (ath_get_passage(world, cell.x, cell.y)) {
            cell.x = (int32_t)random_below(&seed, (uint32_t)size.x);
            cell.y = (int32_t)random_below(&seed, (uint32_t)size.y);
        }
        assert_ok(ath_move(world, game_player(game), (float)cell.x, (float)cell.y));
        pass(game, 0.1);
        game_cast(game, game_suggest_aim(game, game_slot(game, random_below(&seed, 17)), 0));
        pass(game, 0.7);
    }
}

TEST(dungeons_that_have_been_played_in_export_to_the_same_scenes) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        game_session *const game = game_create(&(game_def){.has_seed = true, .seed = seed});
        run_riot(game, seed);
        assert_same_when_exported(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dungeon_has_a_safe_start_and_a_key_in_reach),
        cmocka_unit_test(the_lever_lets_the_reservoir_onto_the_lava),
        cmocka_unit_test(a_player_fetches_a_key_opens_a_door_and_lights_oil),
        cmocka_unit_test(the_log_leaves_out_what_is_behind_a_door),
        cmocka_unit_test(turn_by_turn_time_passes_only_for_actions),
        cmocka_unit_test(a_save_keeps_names_when_entities_are_added),
        cmocka_unit_test(a_reload_applies_good_edits_and_survives_bad_ones),
        cmocka_unit_test(rewinding_replays_the_steps_to_the_same_end),
        cmocka_unit_test(the_timeline_of_a_large_map_stays_within_its_memory),
        cmocka_unit_test(a_stopwatch_shares_a_step_among_the_systems),
        cmocka_unit_test(an_exported_dungeon_loads_to_the_same_scene),
        cmocka_unit_test(every_example_exports_to_the_same_scene),
        cmocka_unit_test(taking_the_stone_wins_and_that_is_kept_and_rewound),
        cmocka_unit_test(a_player_who_dies_or_is_destroyed_has_lost),
        cmocka_unit_test(an_export_keeps_statuses_and_the_goal_and_says_what_it_leaves_out),
        cmocka_unit_test(dungeons_that_have_been_played_in_export_to_the_same_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
