// Recordings: random play, edited content, a host's code, and damage.
#include "support/damage.h"
#include "support/play.h"
#include "support/recordings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RATS(damage, more)                                                                                             \
    "spells: { " more "Nip: { castDuration: 3.5, effects: [damage: " #damage "] } }\n"                                 \
    "prefabs: { rat: { health: 10, spellbook: [Nip] } }\n"

static void play(ath_world *world, player *hand, uint32_t moves) {
    for (uint32_t i = 0; i < moves; i++) {
        assert_ok(ath_advance(world, play_a_move(world, hand)));
    }
}

static ath_world *new_game(const ath_world_def *def) {
    ath_content *const content = play_content("");
    ath_world *const world = ath_create_world(content, def);
    ath_destroy_content(content);
    return world;
}

// The hooks of a host whose physics no replay could work out again.
static uint32_t roll(void *user, uint32_t limit) {
    return random_below(user, limit);
}

static float any_distance(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)world, (void)from, (void)to;
    return (float)roll(user, 50) / 7;
}

static bool any_sight(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)world, (void)from, (void)to;
    return roll(user, 5);
}

static uint32_t any_neighbours(ath_world *world, ath_entity entity, ath_entity *found, uint32_t capacity, void *user) {
    uint32_t count = 0;
    const uint32_t share = entity % 7 ? 20 : 1;
    for (ath_query query = {0}; ath_next(world, &query);) {
        if (!roll(user, share) && count++ < capacity) {
            found[count - 1] = query.entity;
        }
    }
    return count;
}

static uint32_t any_area(ath_world *world, const ath_area *area, ath_entity *found, uint32_t capacity, void *user) {
    return any_neighbours(world, area->centre, found, capacity, user);
}

static void any_damage(ath_world *world, ath_blow *blow, void *user) {
    blow->amount += ath_can_see(world, blow->victim, blow->blame) ? roll(user, 900) : 0;
    if (!roll(user, 4)) {
        ath_set(world, blow->victim, ATH_MASS, &(float){1 + (float)roll(user, 9)});
    }
}

static void any_power(ath_world *world, ath_cast_def *cast, void *user) {
    (void)world;
    cast->aim.power = 1 + (float)roll(user, 3);
}

static void any_intent(ath_world *world, ath_entity creature, ath_intent *intent, void *user) {
    (void)world, (void)creature;
    *intent =
        (ath_intent){ATH_INTENT_GO_TO, .cell = {(int32_t)roll(user, PLAY_WIDTH), (int32_t)roll(user, PLAY_HEIGHT)}};
}

static ath_world_def with_hooks(uint64_t seed, void *physics) {
    ath_world_def def = play_world_def(seed);
    def.space = (ath_space_hooks){any_distance, any_sight, any_area, any_neighbours, physics};
    def.rules = (ath_rule_hooks){any_damage, any_power, any_intent, physics};
    return def;
}

// Returns the final hash. `recording` may be NULL.
static uint64_t play_a_game(uint64_t seed, bool has_hooks, uint32_t moves, saved *recording) {
    uint64_t physics = seed;
    const ath_world_def def = has_hooks ? with_hooks(seed, &physics) : play_world_def(seed);
    ath_world *const world = new_game(&def);
    player hand = {.seed = seed};
    play(world, &hand, (uint32_t)seed * 7);
    ath_set(world, ath_spawn_at(world, 1, 3, 3), ATH_BEHAVIOUR, NULL);
    if (recording) {
        record_into(world, recording);
    }
    play(world, &hand, moves / 3);
    ath_world *const confirmed = ath_clone_world(world);
    play(world, &hand, moves / 3);
    ath_judge_cast(world, hand.actors[0], 1, hand.actors[1]);
    play(confirmed, &hand, 2);
    assert_ok(ath_copy_world(world, confirmed));
    play(world, &hand, moves / 3);
    if (recording) {
        assert_ok(ath_stop_recording(world));
        const ath_replay_report report = assert_replays(world, *recording);
        assert_false(report.is_cut_short);
        assert_true(report.calls >= 5 * (uint64_t)moves && report.checks > moves / 12);
    }
    play(confirmed, &hand, 2);
    const uint64_t hash = ath_hash(world);
    ath_destroy_world(confirmed);
    ath_destroy_world(world);
    return hash;
}

TEST(random_play_replays_and_is_not_changed_by_recording) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        saved recording = {0};
        assert_int_equal(play_a_game(seed, seed % 2, 150, &recording), play_a_game(seed, seed % 2, 150, NULL));
        free(recording.bytes);
    }
}

static saved record_rats(const ath_recording_def *checks) {
    ath_world *const world = world_from(RATS(2, ""), 0, 0);
    saved recording = {0};
    ath_recording_def def = *checks;
    def.write = append_to;
    def.user = &recording;
    assert_ok(ath_start_recording(world, &def));
    const ath_entity victim = spawn(world, "rat");
    assert_int_equal(ath_cast_named(world, spawn(world, "rat"), "Nip", victim), ATH_ACCEPTED);
    wait_for(world, 20);
    assert_ok(ath_stop_recording(world));
    ath_destroy_world(world);
    return recording;
}

static void assert_difference(saved recording, const char *text, const char *sentence) {
    ath_world *const world = world_from(text, 0, 0);
    const ath_replay_report report = replay_in(world, recording);
    assert_string_equal(report.difference.sentence, sentence);
    const int64_t last_tick = report.difference.tick + (report.difference.kind == ATH_DIFFERENCE_QUESTION);
    assert_true(!*sentence || ath_count_ticks(world) == last_tick);
    ath_destroy_world(world);
}

TEST(an_edit_is_named_by_tick_entity_and_field) {
    saved recording = record_rats(&(ath_recording_def){.check_every = 1, .is_detailed = true});
    assert_difference(recording, RATS(2, "Other: { effects: [heal: 1] }, "), "");
    assert_difference(recording, RATS(4, ""), "tick 7: rat (entity 4294967296): health.current was 8 and is now 6");
    ath_world *const world = world_from("prefabs: { rat: { health: 10 } }", 0, 0);
    assert_int_equal(ath_replay(world, recording.bytes, recording.size, &(ath_replay_report){0}), ATH_ERROR_SAVE);
    ath_destroy_world(world);
    free(recording.bytes);
    recording = record_rats(&(ath_recording_def){.check_every = 5});
    assert_difference(recording, RATS(2, ""), "");
    assert_difference(recording, RATS(4, ""), "tick 10: the hashes differ, and the recording has no details");
    free(recording.bytes);
}

#define LUCK "components: { luck: float }\n"

static void bless(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    const ath_id luck = id_of(world, ATH_KIND_COMPONENT, "luck");
    ath_set(world, ath_spawn(world, 0), luck, NULL);
    for (ath_query query = {.with = {luck}, .writes = 1}; ath_next(world, &query);) {
        *(float *)query.writable[0] += 1;
    }
}

TEST(a_hosts_systems_run_again_and_are_not_doubled) {
    ath_content *const content = ath_create_content(NULL);
    assert_true(ath_register_system(content, &(ath_system_def){.name = "bless", .run = bless}));
    load_or_fail(content, LUCK);
    ath_world *const world = ath_create_world(content, NULL);
    saved recording = {0};
    record_into(world, &recording);
    wait_for(world, 5);
    assert_int_equal(assert_replays(world, recording).calls, 1);
    ath_destroy_world(world);
    ath_destroy_content(content);
    free(recording.bytes);
}

TEST(writes_in_place_keep_their_order_among_calls) {
    ath_world *const world = world_from(LUCK "prefabs: { stone: { luck: 2 } }", 0, 0);
    const ath_id luck = id_of(world, ATH_KIND_COMPONENT, "luck");
    const ath_entity stones[] = {spawn(world, "stone"), spawn(world, "stone"), spawn(world, "stone")};
    saved recording = {0};
    record_into(world, &recording);
    float *kept = NULL;
    for (ath_query query = {.with = {luck}, .writes = 1}; ath_next(world, &query);) {
        kept = kept ? kept : query.writable[0];
        *(float *)query.writable[0] = 3;
        assert_ok(ath_set(world, query.entity, luck, &(float){4}));
        *(float *)query.writable[0] = query.entity == stones[1] ? 4 : 3;
    }
    ath_spawn(world, 0);
    if (kept) {
        *kept = 9;
    }
    wait_for(world, 1);
    assert_true(*(const float *)ath_get(world, stones[0], luck) == 9);
    assert_replays(world, recording);
    ath_destroy_world(world);
    free(recording.bytes);
}

static bool mark_the_seen(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)from, (void)user;
    return ath_set(world, to, ATH_IMMORTAL, NULL) == ATH_OK;
}

TEST(what_a_hook_changes_in_a_dry_run_is_kept) {
    ath_world_def def = ath_default_world_def();
    def.space.sight = mark_the_seen;
    ath_world *const world = world_with(RATS(2, ""), &def);
    saved recording = {0};
    record_into(world, &recording);
    const ath_entity seen = spawn(world, "rat");
    assert_true(ath_can_see(world, spawn(world, "rat"), seen));
    assert_ok(ath_stop_recording(world));
    assert_true(ath_has(world, seen, ATH_IMMORTAL));
    assert_replays(world, recording);
    ath_destroy_world(world);
    free(recording.bytes);
}

TEST(a_question_without_an_answer_is_a_difference) {
    uint64_t physics = 1;
    ath_world_def def = ath_default_world_def();
    def.rules = (ath_rule_hooks){.damage = any_damage, .user = &physics};
    ath_world *const world = world_with(RATS(2, ""), &def);
    const ath_entity victim = spawn(world, "rat");
    saved recording = {0};
    record_into(world, &recording);
    ath_cast_named(world, spawn(world, "rat"), "Nip", victim);
    wait_for(world, 5);
    assert_difference(
        recording, RATS(4, ""),
        "tick 6: rat (entity 4294967296): the 'damage' hook is asked something that the recording has no answer to");
    ath_destroy_world(world);
    free(recording.bytes);
}

TEST(a_world_has_its_own_hooks_again_after_a_replay) {
    uint64_t physics = 1;
    ath_world_def def = ath_default_world_def();
    def.rules = (ath_rule_hooks){.cast = any_power, .user = &physics};
    ath_world *const world = world_with(RATS(2, ""), &def);
    const saved recording = record_rats(&(ath_recording_def){.check_every = 1});
    assert_int_equal(replay_in(world, recording).difference.kind, ATH_DIFFERENCE_NONE);
    assert_int_equal(physics, 1);
    ath_cast_named(world, spawn(world, "rat"), "Nip", spawn(world, "rat"));
    assert_int_not_equal(physics, 1);
    ath_destroy_world(world);
    free(recording.bytes);
}

TEST(other_content_ends_a_recording) {
    ath_world *const world = world_from(RATS(2, ""), 0, 0);
    ath_content *const edited = content_from(RATS(4, ""));
    saved recording = {0};
    record_into(world, &recording);
    assert_int_equal(ath_start_recording(world, NULL), ATH_ERROR_STATE);
    spawn(world, "rat");
    wait_for(world, 2);
    assert_ok(ath_reload(world, (ath_content *)ath_world_content(world)));
    assert_true(ath_is_recording(world));
    assert_ok(ath_reload(world, edited));
    assert_false(ath_is_recording(world));
    assert_true(assert_replays(world, recording).is_cut_short);
    const size_t size = recording.size;
    wait_for(world, 2);
    assert_int_equal(ath_stop_recording(world), ATH_ERROR_STATE);
    assert_string_equal(ath_last_error(world), "the recording ended early, because the world moved to other content");
    assert_int_equal(recording.size, size);
    assert_int_equal(ath_start_recording(world, NULL), ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
    ath_destroy_content(edited);
    free(recording.bytes);
}

TEST(a_cut_recording_plays_and_a_damaged_one_is_refused) {
    saved recording = {0};
    uint64_t seed = 1;
    uint32_t played = 0;
    uint32_t refused = 0;
    play_a_game(1, true, 36, &recording);
    const saved altered = {malloc(recording.size), recording.size};
    ath_content *const content = play_content("");
    for (uint32_t i = 0; i < 300; i++) {
        ath_world *const world = ath_create_world(content, NULL);
        const uint32_t at = random_below(&seed, (uint32_t)recording.size);
        ath_replay_report report;
        if (i % 5 == 0 && ath_replay(world, recording.bytes, at, &report) == ATH_OK) {
            assert_true(report.is_cut_short && !report.difference.kind);
            played++;
        }
        memcpy(altered.bytes, recording.bytes, recording.size);
        altered.bytes[at] = (char)(altered.bytes[at] ^ 1 << random_below(&seed, 8));
        const uint64_t hash = ath_hash(world);
        if (ath_replay(world, altered.bytes, altered.size, &report) == ATH_OK) {
            assert_true(report.is_cut_short && !report.difference.kind);
        } else {
            assert_int_equal(ath_hash(world), hash);
        }
        mend_records(altered);
        refused += ath_replay(world, altered.bytes, altered.size, &report) == ATH_ERROR_SAVE;
        ath_destroy_world(world);
    }
    assert_true(played > 30 && refused > 30);
    ath_destroy_content(content);
    free(altered.bytes);
    free(recording.bytes);
}

TEST(each_allocation_may_fail) {
    ath_content *const content = content_from(RATS(2, ""));
    counting_allocator counter = {.allocations = 1};
    for (size_t fail_at = 1; fail_at <= counter.allocations; fail_at++) {
        counter = (counting_allocator){.fail_at = fail_at};
        ath_world_def def = ath_default_world_def();
        def.allocator = count_with(&counter);
        ath_world *const world = ath_create_world(content, &def);
        saved recording = {0};
        ath_start_recording(world, &(ath_recording_def){append_to, &recording, 1, true});
        const ath_entity rat = ath_spawn_named(world, "rat");
        ath_set(world, rat, ATH_NAME, &(ath_name){.text = ath_make_string(world, "Rex")});
        ath_advance(world, 2 * ATH_SECOND);
        ath_stop_recording(world);
        ath_replay_report report;
        if (ath_replay(world, recording.bytes, recording.size, &report) == ATH_OK) {
            assert_string_equal(report.difference.sentence, "");
        } else {
            assert_true(counter.allocations >= fail_at);
        }
        ath_destroy_world(world);
        assert_int_equal(counter.bytes, 0);
        free(recording.bytes);
    }
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_replays_and_is_not_changed_by_recording),
        cmocka_unit_test(an_edit_is_named_by_tick_entity_and_field),
        cmocka_unit_test(a_hosts_systems_run_again_and_are_not_doubled),
        cmocka_unit_test(writes_in_place_keep_their_order_among_calls),
        cmocka_unit_test(what_a_hook_changes_in_a_dry_run_is_kept),
        cmocka_unit_test(a_question_without_an_answer_is_a_difference),
        cmocka_unit_test(a_world_has_its_own_hooks_again_after_a_replay),
        cmocka_unit_test(other_content_ends_a_recording),
        cmocka_unit_test(a_cut_recording_plays_and_a_damaged_one_is_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
