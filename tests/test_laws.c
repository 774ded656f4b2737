// What must hold in any game, tried on seeded random play.
#include "support/play.h"
#include "support/saves.h"

#include <stdlib.h>

enum { MOVES = 600, SEEDS = 4 };

typedef struct game {
    ath_world *world;
    player hand;
} game;

static game start_game(const char *prefix, ath_world_def def) {
    ath_content *const content = play_content(prefix);
    const game started = {ath_create_world(content, &def), {def.seed}};
    ath_destroy_content(content);
    return started;
}

static void play(game *current) {
    assert_ok(ath_advance(current->world, play_a_move(current->world, &current->hand)));
}

static void assert_same_events(const ath_world *a, const ath_world *b) {
    uint32_t a_count = 0;
    uint32_t b_count = 0;
    const ath_event *const a_events = ath_events(a, &a_count);
    const ath_event *const b_events = ath_events(b, &b_count);
    assert_int_equal(a_count, b_count);
    assert_memory_equal(a_events, b_events, a_count * sizeof *a_events);
}

TEST(renaming_everything_changes_nothing_that_happens) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        game plain = start_game("", play_world_def(seed));
        game renamed = start_game("zz", play_world_def(seed));
        for (uint32_t move = 0; move < MOVES; move++) {
            play(&plain);
            play(&renamed);
            assert_same_events(plain.world, renamed.world);
        }
        ath_destroy_world(plain.world);
        ath_destroy_world(renamed.world);
    }
}

static void look_at_everything(ath_world *world) {
    for (ath_query query = {.with = {ATH_QI}}; ath_next(world, &query);) {
        ath_judge_cast(world, query.entity, 1, query.entity);
    }
    ath_entities_at(world, 63, 15, NULL, 0);
    ath_find_path(world, NULL, (ath_cell){60, 13}, (ath_cell){68, 18}, NULL, 0, &(ath_path){0});
    ath_field_of_view(world, (ath_cell){63, 15}, 6, &(ath_window){63, 15, 1, 1}, &(uint8_t){0});
}

TEST(frames_threads_sleep_and_looking_do_not_change_the_hash) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        ath_world_def other = play_world_def(seed);
        other.threads.count = 3;
        other.sleep = false;
        other.max_simd = ATH_SIMD_BASELINE;
        game plain = start_game("", play_world_def(seed));
        game busy = start_game("", other);
        uint64_t cuts = seed;
        assert_ok(ath_want_events(busy.world, ATH_EVENT_KIND_COUNT, false));
        for (uint32_t move = 0; move < MOVES; move++) {
            play(&plain);
            const ath_time whole = play_a_move(busy.world, &busy.hand);
            const ath_time part = random_below(&cuts, (uint32_t)whole + 1);
            assert_ok(ath_advance(busy.world, part));
            look_at_everything(busy.world);
            assert_ok(ath_advance(busy.world, whole - part));
            assert_true(ath_hash(busy.world) != 0 && (move % 50 || ath_hash(plain.world) == ath_hash(busy.world)));
        }
        assert_int_equal(ath_hash(plain.world), ath_hash(busy.world));
        ath_destroy_world(plain.world);
        ath_destroy_world(busy.world);
    }
}

typedef void transport_fn(game *current);

static void by_clone(game *current) {
    ath_world *const old = current->world;
    current->world = ath_clone_world(old);
    ath_destroy_world(old);
}

static void by_save(game *current) {
    const saved save = save_of(current->world);
    ath_world *const fresh = ath_create_world((ath_content *)ath_world_content(current->world), NULL);
    restore_or_fail(fresh, save);
    free(save.bytes);
    ath_destroy_world(current->world);
    current->world = fresh;
}

static void by_rollback(game *current) {
    ath_world *const snapshot = ath_clone_world(current->world);
    game detour = {current->world, current->hand};
    detour.hand.seed++;
    for (uint32_t move = 0; move < 20; move++) {
        play(&detour);
    }
    assert_ok(ath_copy_world(current->world, snapshot));
    ath_destroy_world(snapshot);
}

static void assert_goes_on_after(transport_fn *transport) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        game original = start_game("", play_world_def(seed));
        game copy = start_game("", play_world_def(seed));
        uint64_t moments = seed;
        for (uint32_t move = 0; move < MOVES; move++) {
            if (!random_below(&moments, 10)) {
                transport(&copy);
                assert_int_equal(ath_hash(original.world), ath_hash(copy.world));
            }
            play(&original);
            play(&copy);
            assert_same_events(original.world, copy.world);
        }
        assert_int_equal(ath_hash(original.world), ath_hash(copy.world));
        ath_destroy_world(original.world);
        ath_destroy_world(copy.world);
    }
}

TEST(a_clone_goes_on_exactly_as_the_original) {
    assert_goes_on_after(by_clone);
}

TEST(a_restored_save_goes_on_exactly_as_the_original) {
    assert_goes_on_after(by_save);
}

TEST(a_world_that_is_rolled_back_goes_on_as_if_it_had_not_strayed) {
    assert_goes_on_after(by_rollback);
}

// A copy skips what it finds already there, so this gives worlds shared pasts that part and meet again. Each has a
// twin that plays the same moves, and is restored from a save wherever the other is copied to.
TEST(copies_among_several_worlds_are_as_good_as_saves) {
    enum { WORLDS = 3 };
    ath_content *const content = play_content("");
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const ath_world_def def = play_world_def(seed);
        game games[WORLDS];
        game twins[WORLDS];
        for (uint32_t i = 0; i < WORLDS; i++) {
            games[i] = (game){ath_create_world(content, &def), {seed + i}};
            twins[i] = (game){ath_create_world(content, &def), {seed + i}};
        }
        uint64_t dice = seed;
        for (uint32_t move = 0; move < 2 * MOVES; move++) {
            const uint32_t to = random_below(&dice, WORLDS);
            const uint32_t from = random_below(&dice, 2 * WORLDS);
            if (from < WORLDS && from != to) {
                if (!random_below(&dice, 20)) {
                    ath_destroy_world(games[to].world);
                    games[to].world = ath_create_world(content, &def);
                }
                assert_ok(ath_copy_world(games[to].world, games[from].world));
                const saved save = save_of(twins[from].world);
                restore_or_fail(twins[to].world, save);
                free(save.bytes);
                games[to].hand = games[from].hand;
                games[to].hand.seed += move;
                twins[to].hand = games[to].hand;
            } else {
                play(&games[to]);
                play(&twins[to]);
                assert_same_events(games[to].world, twins[to].world);
            }
            assert_int_equal(ath_hash(games[to].world), ath_hash(twins[to].world));
        }
        for (uint32_t i = 0; i < WORLDS; i++) {
            ath_destroy_world(games[i].world);
            ath_destroy_world(twins[i].world);
        }
    }
    ath_destroy_content(content);
}

static uint64_t hash_after_play(uint64_t world_seed) {
    game current = start_game("", play_world_def(world_seed));
    current.hand.seed = 1;
    for (uint32_t move = 0; move < MOVES; move++) {
        play(&current);
    }
    const uint64_t hash = ath_hash(current.world);
    ath_destroy_world(current.world);
    return hash;
}

TEST(a_run_follows_from_its_seed) {
    assert_int_equal(hash_after_play(1), hash_after_play(1));
    assert_int_not_equal(hash_after_play(1), hash_after_play(2));
}

TEST(no_event_is_lost_and_each_cause_comes_first) {
    game current = start_game("", play_world_def(1));
    uint32_t seen[ATH_EVENT_KIND_COUNT] = {0};
    ath_event last = {0};
    for (uint32_t move = 0; move < 4 * MOVES; move++) {
        play(&current);
        uint32_t count = 0;
        for (const ath_event *event = ath_events(current.world, &count); count--; last = *event++) {
            assert_true(event->id == last.id + 1 && event->time >= last.time && event->cause < event->id);
            assert_true(event->cause || (event->kind != ATH_EVENT_CAST_LANDED && event->kind != ATH_EVENT_DIED));
            seen[event->kind]++;
        }
    }
    assert_int_equal(seen[ATH_EVENT_CAST_STARTED], seen[ATH_EVENT_CAST_SUCCEEDED] + seen[ATH_EVENT_CAST_FAILED] +
                                                       seen[ATH_EVENT_CAST_CANCELLED] +
                                                       ath_count(current.world, ATH_CASTING));
    assert_true(seen[ATH_EVENT_DIED] && seen[ATH_EVENT_IGNITED] && seen[ATH_EVENT_MUTATED] &&
                seen[ATH_EVENT_CAST_CANCELLED] && seen[ATH_EVENT_NOTICED] && seen[ATH_EVENT_WOKE]);
    ath_destroy_world(current.world);
}

TEST(a_warm_step_does_not_allocate) {
    counting_allocator counter = {0};
    ath_world_def def = play_world_def(1);
    def.allocator = count_with(&counter);
    game current = start_game("", def);
    for (uint32_t move = 0; move < MOVES; move++) {
        play(&current);
    }
    // Chance can always set a new record for some buffer, so the world is warmed up on the very ticks that count.
    assert_ok(ath_advance_ticks(current.world, 1000));
    ath_world *const start = ath_clone_world(current.world);
    for (uint32_t tick = 0; tick < 2000; tick++) {
        assert_ok(tick == 1000 ? ath_copy_world(current.world, start) : ATH_OK);
        const size_t before = counter.allocations;
        assert_ok(ath_advance_ticks(current.world, 1));
        assert_true(tick < 1000 || counter.allocations == before);
    }
    ath_destroy_world(start);
    ath_destroy_world(current.world);
    assert_int_equal(counter.bytes, 0);
}

TEST(failing_any_allocation_gives_an_error_and_leaks_nothing) {
    ath_content *const content = play_content("");
    counting_allocator counter = {.allocations = 1, .fail_at = 0};
    while (counter.fail_at <= counter.allocations) {
        counter = (counting_allocator){.fail_at = counter.fail_at + 1};
        ath_world_def def = play_world_def(1);
        def.allocator = count_with(&counter);
        game current = {ath_create_world(content, &def), {1}};
        for (uint32_t move = 0; current.world && move < 150; move++) {
            const ath_result result = ath_advance(current.world, play_a_move(current.world, &current.hand));
            assert_int_equal(result, counter.allocations >= counter.fail_at ? ATH_ERROR_MEMORY : ATH_OK);
        }
        ath_world *const clone = ath_clone_world(current.world);
        assert_int_equal(clone == NULL, counter.allocations >= counter.fail_at);
        ath_destroy_world(clone);
        ath_destroy_world(current.world);
        assert_int_equal(counter.bytes, 0);
    }
    assert_true(counter.fail_at > 100);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renaming_everything_changes_nothing_that_happens),
        cmocka_unit_test(frames_threads_sleep_and_looking_do_not_change_the_hash),
        cmocka_unit_test(a_clone_goes_on_exactly_as_the_original),
        cmocka_unit_test(a_restored_save_goes_on_exactly_as_the_original),
        cmocka_unit_test(a_world_that_is_rolled_back_goes_on_as_if_it_had_not_strayed),
        cmocka_unit_test(copies_among_several_worlds_are_as_good_as_saves),
        cmocka_unit_test(a_run_follows_from_its_seed),
        cmocka_unit_test(no_event_is_lost_and_each_cause_comes_first),
        cmocka_unit_test(a_warm_step_does_not_allocate),
        cmocka_unit_test(failing_any_allocation_gives_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
