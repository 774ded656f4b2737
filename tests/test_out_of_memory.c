// Each allocation of a game fails in turn. tests/test_content_limits.c does the same for loading.
#include "support/menagerie.h"
#include "support/saves.h"

#include <stdlib.h>

enum { SEEDS = 4, TAPE_SIZE = 400 };

static ath_content *editions[EDITIONS];

typedef struct trial {
    counting_allocator counter;
    uint8_t choices[TAPE_SIZE];
    host game;
} trial;

static void start_trial(trial *run, uint64_t seed, size_t fail_at) {
    run->counter = (counting_allocator){.fail_at = fail_at};
    tape input = random_tape(seed, run->choices, TAPE_SIZE);
    run->choices[0] = (uint8_t)seed; // each edition in turn
    start_host(&run->game, editions, input, count_with(&run->counter));
    populate(&run->game);
    play_out(&run->game);
}

static bool has_struck(const trial *run) {
    return run->counter.allocations >= run->counter.fail_at;
}

static void assert_refuses_all(ath_world *world) {
    saved save;
    assert_int_equal(ath_advance(world, 1), ATH_ERROR_MEMORY);
    assert_holds(ath_last_error(world), "memory");
    assert_int_equal(ath_spawn(world, 0), 0);
    assert_int_equal(ath_hash(world), 0);
    assert_int_equal(try_to_save(world, &save), ATH_ERROR_MEMORY);
    assert_int_equal(ath_reload(world, editions[0]), ATH_ERROR_MEMORY);
    assert_null(ath_clone_world(world));
}

// The calls go on after the failure, so each meets a world that was left half done.
TEST(a_world_that_runs_out_says_so_until_it_is_restored) {
    ath_world *const empty = ath_create_world(editions[0], NULL);
    const saved save = save_of(empty);
    uint32_t failed_worlds = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        for (size_t nth = 1, is_done = false; !is_done; nth++) {
            trial run;
            start_trial(&run, seed, nth);
            is_done = !has_struck(&run);
            run.counter.fail_at = 0;
            if (has_failed(run.game.world)) {
                failed_worlds++;
                assert_refuses_all(run.game.world);
                restore_or_fail(run.game.world, save);
                assert_ok(ath_advance(run.game.world, ATH_SECOND));
            } else if (run.game.world) {
                audit_ledgers(run.game.world);
            }
            stop_host(&run.game);
            assert_int_equal(run.counter.bytes, 0);
        }
    }
    assert_true(failed_worlds > 100);
    free(save.bytes);
    ath_destroy_world(empty);
}

typedef ath_result attempt_fn(host *game);

static ath_result try_saving(host *game) {
    saved save;
    const ath_result result = try_to_save(game->world, &save);
    free(save.bytes);
    return result;
}

static ath_result try_restoring(host *game) {
    return ath_restore(game->world, game->save.bytes, game->save.size);
}

static ath_result try_reloading(host *game) {
    return ath_reload(game->world, editions[2]);
}

static ath_result try_hashing(host *game) {
    return ath_hash(game->world) ? ATH_OK : ATH_ERROR_MEMORY;
}

static ath_result try_cloning(host *game) {
    ath_world *const clone = ath_clone_world(game->world);
    const ath_result result = clone ? ATH_OK : ATH_ERROR_MEMORY;
    ath_destroy_world(clone);
    return result;
}

static ath_result try_copying(host *game) {
    ath_world *const to = ath_create_world((ath_content *)ath_world_content(game->world), &game->def);
    const ath_result result = to ? ath_copy_world(to, game->world) : ATH_ERROR_MEMORY;
    assert_true(!to || has_failed(to) == (result != ATH_OK));
    ath_destroy_world(to);
    return result;
}

static ath_result try_previewing(host *game) {
    const ath_entity caster = ath_spawn_named(game->other, "mage");
    const ath_cast_def def = {caster, {.power = 1, .spell = id_of(game->other, ATH_KIND_SPELL, "Ward")}};
    ath_refusal refusal = ATH_REFUSED_ERROR;
    ath_destroy_world(caster ? ath_preview_cast(game->other, &def, ATH_SECOND, &refusal) : NULL);
    return refusal == ATH_ACCEPTED ? ATH_OK : ATH_ERROR_MEMORY;
}

static ath_result try_finding_a_path(host *game) {
    return ath_find_path(game->other, NULL, (ath_cell){1, 1}, (ath_cell){68, 18}, NULL, 0, &(ath_path){0});
}

static ath_result try_mapping(host *game) {
    uint32_t costs[4];
    return ath_distance_map(game->other, NULL, &(ath_cell){1, 1}, 1, &(ath_window){60, 10, 2, 2}, costs);
}

static ath_result try_looking(host *game) {
    uint8_t cells[70 * 20];
    return ath_field_of_view(game->other, (ath_cell){60, 10}, 30, &(ath_window){0, 0, 70, 20}, cells);
}

// What may fail its world is tried in `other`, a fresh copy.
TEST(a_save_a_copy_or_a_question_that_runs_out_gives_an_error_and_loses_nothing) {
    attempt_fn *const attempts[] = {try_saving,     try_restoring,      try_hashing, try_cloning, try_copying,
                                    try_previewing, try_finding_a_path, try_mapping, try_looking, try_reloading};
    trial run;
    start_trial(&run, 0, 0);
    host *const game = &run.game;
    game->is_meddling = false;
    free(game->save.bytes);
    game->save = save_of(game->world);
    const uint64_t hash = ath_hash(game->world);
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        for (size_t nth = 1, is_done = false; !is_done; nth++) {
            assert_int_equal(ath_hash(game->world), hash);
            ath_destroy_world(game->other);
            game->other = ath_clone_world(game->world);
            run.counter.fail_at = run.counter.allocations + nth;
            const ath_result result = attempts[i](game);
            is_done = !has_struck(&run);
            run.counter.fail_at = 0;
            assert_int_equal(result, is_done ? ATH_OK : ATH_ERROR_MEMORY);
        }
    }
    stop_host(game);
    assert_int_equal(run.counter.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_runs_out_says_so_until_it_is_restored),
        cmocka_unit_test(a_save_a_copy_or_a_question_that_runs_out_gives_an_error_and_loses_nothing),
    };
    load_editions(editions);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    destroy_editions(editions);
    return failures;
}
