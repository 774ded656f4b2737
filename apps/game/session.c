// Loads content, starts and reloads the run, and lets time pass.
#include "game/dungeon.h"
#include "game/state.h"
#include "scenario/format.h"

#include <stdlib.h>
#include <string.h>

enum { HISTORY = 16384, MOST_SLICES = 256 };
// A longer frame is a stall, such as a window being dragged, and is not made up for.
static const ath_time longest_frame = ATH_SECOND / 4;

static bool add_problem(game_session *game, const char *text) {
    text_line safe = {0};
    text_add(&safe, text);
    game_put(&game->problems, safe.text);
    game_put(&game->problems, "\n");
    return false;
}

static bool load(game_session *game, ath_content *content, const ath_source *sources, uint32_t source_count) {
    const ath_result result = ath_load(content, sources, source_count);
    uint32_t count = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    game_truncate(&game->problems, 0);
    for (uint32_t i = 0; i < count; i++) {
        add_problem(game, diagnostics[i].text);
    }
    return result == ATH_OK || (!count && add_problem(game, ath_result_name(result)));
}

// The sources may hold an edited copy of the dungeon's content, or a tick of their own.
static bool load_dungeon(game_session *game, ath_content *content) {
    const ath_time usual_tick = ATH_SECOND / 2;
    const bool has_content = ath_find(content, ATH_KIND_PREFAB, "adventurer");
    game_buffer level = {0};
    game_generate_dungeon(&level, (uint32_t)game->def.seed, ath_get_settings(content)->tick == usual_tick);
    const ath_source sources[] = {{"generated/level.yaml", game_text(&level), level.length},
                                  {"generated/dungeon.yaml", game_dungeon_content, strlen(game_dungeon_content)}};
    const bool ok =
        level.has_failed ? add_problem(game, "out of memory") : load(game, content, sources, 2 - has_content);
    game_free_buffer(&level);
    return ok;
}

static ath_content *load_content(game_session *game, bool *is_generated) {
    ath_content_def def = ath_default_content_def();
    def.stock = !game->def.no_stock;
    def.reader = game->def.reader;
    ath_content *const content = ath_create_content(&def);
    bool ok = (content && scn_register(content)) || add_problem(game, "out of memory");
    ok = ok && (!game->def.source_count || load(game, content, game->def.sources, game->def.source_count));
    *is_generated = ok && !scn_is_present(content);
    // A scenario's file is often empty for an instant while an editor saves it.
    if (*is_generated && game->run && !game->is_generated) {
        ok = add_problem(game, "error: the files have no 'scenario' any more");
    }
    if (ok && (!*is_generated || load_dungeon(game, content))) {
        return content;
    }
    ath_destroy_content(content);
    return NULL;
}

void game_note_leap(game_session *game) {
    game->leaps++;
    game->order.kind = ORDER_NONE;
    game->busy_until = 0;
    game->timed_tick = ath_count_ticks(game->world);
    game->player = game_find_player(game);
    game_look_around(game);
}

bool game_restart(game_session *game) {
    bool is_generated = false;
    ath_content *const content = load_content(game, &is_generated);
    const scn_options options = {.has_seed = game->def.has_seed,
                                 .seed = game->def.seed,
                                 .threads = game->def.threads,
                                 .stopwatch = game->def.clock ? &game->stopwatch : NULL,
                                 .observer = game_observer(game)};
    scn_run *const run = content ? scn_start(content, &options) : NULL;
    if (!run) {
        ath_destroy_content(content);
        return content && add_problem(game, "out of memory");
    }
    game_drop_moments(game);
    scn_destroy(game->run);
    ath_destroy_content(game->content);
    game->content = content;
    game->run = run;
    game->world = scn_world(run);
    game->is_generated = is_generated;
    game->logged = 0;
    ath_keep_history(game->world, HISTORY);
    game_note_leap(game);
    // The steps that are due at once belong to the scene.
    scn_continue(run, 0);
    game_look_around(game);
    game_keep_moment(game);
    return true;
}

bool game_reseed(game_session *game, uint64_t seed) {
    const game_def before = game->def;
    game->def.has_seed = true;
    game->def.seed = seed;
    const bool ok = game_restart(game);
    game->def = ok ? game->def : before;
    return ok;
}

static const char *map_of(const ath_content *content) {
    return ath_content_string(content, scn_find(content)->map.text);
}

bool game_reload(game_session *game) {
    bool is_generated = false;
    ath_content *const content = load_content(game, &is_generated);
    const char *const problem = content ? scn_reload(game->run, content) : NULL;
    if (problem) {
        add_problem(game, problem);
        add_problem(game, "The edit does not fit the running world. A restart applies it.");
    }
    if (!content || problem) {
        ath_destroy_content(content);
        return false;
    }
    const bool has_new_map = strcmp(map_of(content), map_of(game->content)) != 0;
    game_say(game, VIEW_HELP, "Reloaded.%s", has_new_map ? " The map has changed, and a restart lays it out." : "");
    ath_destroy_content(game->content);
    game->content = content;
    game->is_generated = is_generated;
    game_note_leap(game);
    return true;
}

game_session *game_create(const game_def *def) {
    game_session *const game = calloc(1, sizeof *game);
    if (game) {
        game->def = *def;
        game->pace.speed = 1;
        game->stopwatch = (ath_stopwatch){def->clock, def->user, game->spent, GAME_MOST_SYSTEMS};
        game_restart(game);
    }
    return game;
}

void game_destroy(game_session *game) {
    if (game) {
        game_drop_moments(game);
        scn_destroy(game->run);
        ath_destroy_content(game->content);
        game_free_buffer(&game->problems);
        free(game);
    }
}

static void average_times(game_session *game) {
    const int64_t ticks = ath_count_ticks(game->world) - game->timed_tick;
    for (uint32_t i = 0; ticks > 0 && i < GAME_MOST_SYSTEMS; i++) {
        game->system_times[i] += ((double)game->spent[i] / (double)ticks - game->system_times[i]) / 4;
        game->spent[i] = 0;
    }
    game->timed_tick += ticks;
}

double game_system_time(const game_session *game, ath_id system) {
    return system < GAME_MOST_SYSTEMS ? game->system_times[system] : 0;
}

void game_pass_time(game_session *game, ath_time duration) {
    game_drop_future(game);
    if (duration) {
        game_keep_setting(game);
    }
    game->pace.is_paused |= !scn_play(game->run, duration);
    // One who is destroyed has lost, unless there is another to play.
    const ath_entity heir = ath_exists(game->world, game->player) ? 0 : game_find_player(game);
    game->player = heir ? heir : game->player;
    game_look_around(game);
    average_times(game);
}

bool game_is_running(game_session *game) {
    const bool awaits_player =
        game->pace.is_turn_based && game_is_idle(game) && !ath_count(game->world, ATH_PROJECTILE);
    return !game->pace.is_paused && !awaits_player;
}

void game_update(game_session *game, ath_time elapsed) {
    const ath_time tick = ath_get_settings(game->content)->tick;
    ath_time left = (ath_time)((double)LESSER(elapsed, longest_frame) * game->pace.speed);
    const int64_t start = game->def.clock ? game->def.clock(game->def.user) : 0;
    for (int slices = 0; left > 0 && slices < MOST_SLICES && game_is_running(game); slices++) {
        game_carry_out_order(game);
        const ath_time to_ready = game_time_to_ready(game);
        const ath_time slice = LESSER(left, to_ready ? LESSER(to_ready, tick) : tick);
        game_pass_time(game, slice);
        game_keep_moment(game);
        // A world that cannot keep up runs slower, so that the front end still answers.
        const bool is_late = game->def.clock && game->def.clock(game->def.user) - start > ATH_SECOND / 25;
        left = is_late ? 0 : left - slice;
    }
}

void game_step(game_session *game) {
    const ath_time tick = ath_get_settings(game->content)->tick;
    game->pace.is_paused = true;
    game_carry_out_order(game);
    game_pass_time(game, tick - ath_now(game->world) % tick);
    game_keep_moment(game);
}

scn_run *game_run(const game_session *game) {
    return game->run;
}

ath_world *game_world(const game_session *game) {
    return game->world;
}

uint32_t game_leaps(const game_session *game) {
    return game->leaps;
}

bool game_is_generated(const game_session *game) {
    return game->is_generated;
}

uint64_t game_seed(const game_session *game) {
    return game->def.has_seed ? game->def.seed : (uint64_t)scn_find(game->content)->seed;
}

const char *game_problems(const game_session *game) {
    return game_text(&game->problems);
}

game_pace *game_get_pace(game_session *game) {
    return &game->pace;
}
