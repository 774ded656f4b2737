// What the fuzzers try, on a few fixed seeds; and what they have found, each as a small case.
#include "support/damage.h"
#include "support/saves.h"

#include "matter/state.h"

#include <stdlib.h>
#include <string.h>

enum { TAPES = 60, RECORDINGS = 20, TAPE_SIZE = 1000, DAMAGES = 20 };

static ath_content *editions[EDITIONS];

static uint32_t count_damaged_that_open(saved save, uint64_t seed) {
    uint32_t opened = 0;
    const size_t room = save.size + 16;
    for (uint32_t i = 0; i < DAMAGES; i++) {
        saved copy = {memcpy(malloc(room), save.bytes, save.size), save.size};
        change_a_number(&copy, room, seed * DAMAGES + i);
        mend_checksum(copy);
        opened += try_damaged_save(editions, copy);
        free(copy.bytes);
    }
    return opened;
}

TEST(any_calls_leave_a_world_that_can_be_saved_and_a_damaged_save_is_refused_or_safe) {
    uint32_t opened = 0;
    for (uint64_t seed = 0; seed < TAPES; seed++) {
        uint8_t choices[TAPE_SIZE];
        host game;
        start_host(&game, editions, random_tape(seed, choices, sizeof choices), (ath_allocator){0});
        populate(&game);
        play_out_and_replay(&game, (uint32_t)seed);
        audit_host(&game);
        const saved save = save_of(game.world);
        opened += count_damaged_that_open(save, seed);
        free(save.bytes);
        stop_host(&game);
    }
    assert_in_range(opened, TAPES, TAPES * (DAMAGES - 1));
}

TEST(a_damaged_recording_of_any_calls_is_refused_or_safe) {
    uint32_t played = 0;
    for (uint32_t seed = 0; seed < RECORDINGS; seed++) {
        uint8_t choices[TAPE_SIZE];
        host game;
        start_host(&game, editions, random_tape(seed, choices, sizeof choices), (ath_allocator){0});
        populate(&game);
        const saved recording = record_play(&game, seed);
        stop_host(&game);
        for (uint32_t i = 0; i < DAMAGES; i++) {
            const size_t room = recording.size + 16;
            saved copy = {memcpy(malloc(room), recording.bytes, recording.size), recording.size};
            change_a_record(&copy, room, seed * DAMAGES + i, change_a_number);
            mend_records(copy);
            played += try_damaged_recording(editions, copy);
            free(copy.bytes);
        }
        free(recording.bytes);
    }
    assert_in_range(played, RECORDINGS, RECORDINGS * (DAMAGES - 1));
}

static void save_and_restore(ath_world *world) {
    const uint64_t hash = ath_hash(world);
    const saved save = save_of(world);
    restore_or_fail(world, save);
    free(save.bytes);
    assert_int_equal(ath_hash(world), hash);
}

static void reload_or_fail(ath_world *world, const char *text) {
    ath_content *const content = content_from(text);
    assert_ok(ath_reload(world, content));
    ath_destroy_content(content);
}

TEST(a_restored_world_saves_again_when_lists_of_two_types_have_the_same_bytes) {
    ath_world *const world = world_from("components: { a: { list: [int] }, b: { list: [float] } }\n"
                                        "prefabs: { both: { a: { list: [0] }, b: { list: [0] } } }",
                                        0, 0);
    spawn(world, "both");
    save_and_restore(world);
    save_and_restore(world);
    ath_destroy_world(world);
}

TEST(the_fullest_container_and_the_farthest_push_can_be_saved) {
    ath_world *const world = world_from("spells: { Shove: { effects: [knockBack: 1000] } }\n"
                                        "prefabs: { sea: { container: 4e7, health: 1, spellbook: [Shove] } }",
                                        0, 0);
    const ath_entity near = spawn_at(world, "sea", 1e9F - 128, 0);
    const ath_entity far = spawn_at(world, "sea", 1e9F, 0);
    assert_ok(ath_fill_container(world, far, id_of(world, ATH_KIND_MATERIAL, "water"), ATH_MAX_AMOUNT, NULL));
    assert_int_equal(ath_cast_named(world, near, "Shove", far), ATH_ACCEPTED);
    save_and_restore(world);
    assert_refused("prefabs: { ocean: { container: 5e7 } }", "error");
    ath_destroy_world(world);
}

TEST(state_that_a_host_sets_is_refused_or_can_be_saved) {
    ath_world *const world = world_from("{}", 4, 4);
    const ath_entity grass = spawn_at(world, "grass", 1, 1);
    assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "oil"), ATH_UNIT / 2, 1, 1));
    assert_int_equal(ath_set(world, grass, ATH_ON_FIRE, &(ath_on_fire){.cause = INT64_MAX}), ATH_ERROR_ARGUMENT);
    assert_ok(ath_set(world, grass, ATH_ON_FIRE, &(ath_on_fire){.cause = 1000000}));
    for (uint32_t tick = 0; tick < 4; tick++) {
        assert_ok(ath_advance_ticks(world, 1));
        save_and_restore(world);
    }
    ath_destroy_world(world);
}

TEST(a_cue_that_lasts_at_a_point_is_counted_after_a_restore) {
    ath_world *const world =
        world_from("spells: { Flare: { targeting: self, feedback: { on: point, until: 2, light: 3 } } }\n"
                   "prefabs: { mage: { spellbook: [Flare] } }",
                   4, 4);
    assert_int_equal(ath_cast_named(world, spawn_at(world, "mage", 1, 1), "Flare", 0), ATH_ACCEPTED);
    save_and_restore(world);
    assert_int_equal(ath_count_cues(world), 1);
    wait_for(world, 3);
    assert_int_equal(ath_count_cues(world), 0);
    ath_destroy_world(world);
}

// Writes where no host may, and puts it back.
static void assert_refused_with(ath_world *world, const void *member, int64_t damage) {
    int64_t sound;
    memcpy(&sound, member, sizeof sound);
    memcpy((void *)member, &damage, sizeof damage);
    const saved save = save_of(world);
    memcpy((void *)member, &sound, sizeof sound);
    assert_int_equal(ath_restore(world, save.bytes, save.size), ATH_ERROR_SAVE);
    free(save.bytes);
}

TEST(a_save_whose_parts_disagree_is_refused) {
    ath_world *const world = world_from("{}", 4, 4);
    const ath_entity ana = spawn_at(world, "player", 1, 1);
    const ath_entity bo = spawn_at(world, "player", 2, 1);
    wait_for(world, 1);
    assert_ok(ath_apply_status(world, bo, id_of(world, ATH_KIND_STATUS, "poisoned"), 0));
    assert_int_equal(ath_cast_named(world, ana, "Scorch", bo), ATH_ACCEPTED);
    const ath_carrying *const bag = ath_get(world, ana, ATH_CARRYING);
    const ath_entity *const items = ath_items(world, bag->items, NULL);
    const ath_casting *const cast = ath_get(world, ana, ATH_CASTING);
    const ath_active_statuses *const active = ath_get(world, bo, ATH_ACTIVE_STATUSES);
    const ath_active_status *const poison = ath_items(world, active->list, NULL);
    assert_refused_with(world, &bag->held, (int64_t)bo);
    assert_refused_with(world, items, (int64_t)bo);
    assert_refused_with(world, ath_get(world, items[0], ATH_CARRIED), (int64_t)bo);
    assert_refused_with(world, &cast->ends, 0);
    assert_refused_with(world, &poison->next_tick, 1);
    const ath_id oil = id_of(world, ATH_KIND_MATERIAL, "oil");
    assert_ok(ath_pour_fluid(world, oil, ATH_UNIT, 0, 0));
    assert_refused_with(world, &ath_matter_of(world)->ledgers[ath_layer_of(world, oil)].held, INT64_MIN);
    save_and_restore(world);
    ath_destroy_world(world);
}

static void smash(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)after, (void)user;
    ath_damage(world, entity, 100 * ATH_UNIT, 0, 0);
}

TEST(a_hook_can_break_a_barrel_that_is_being_spawned_or_filled) {
    const ath_id hooked[] = {ATH_HEALTH, ATH_CONTAINER};
    for (size_t i = 0; i < COUNT_OF(hooked); i++) {
        ath_content *const content = ath_create_content(NULL);
        assert_ok(ath_register_hook(content, hooked[i], smash, NULL));
        ath_world *const world = ath_create_world(content, NULL);
        const ath_entity barrel = spawn(world, "oilBarrel");
        assert_false(ath_is_alive(world, barrel));
        assert_ok(ath_remove(world, barrel, ATH_DEAD));
        assert_ok(ath_fill_container(world, barrel, id_of(world, ATH_KIND_MATERIAL, "water"), ATH_UNIT, NULL));
        audit_ledgers(world);
        save_and_restore(world);
        ath_destroy_world(world);
        ath_destroy_content(content);
    }
}

#define CURSED "prefabs: { imp: { health: 10, statuses: [curse] }, bystander: { health: 10 } }\n"

TEST(a_status_starts_and_stops_ticking_and_radiating_when_it_is_edited) {
    ath_world *const world = world_from(CURSED "statuses: { curse: {} }", 4, 4);
    const ath_entity imp = spawn_at(world, "imp", 1, 1);
    const ath_entity bystander = spawn_at(world, "bystander", 1, 1);
    reload_or_fail(world, CURSED "statuses: { curse: { effects: [damage: 1], aura: { radius: 2, affects: all } } }");
    wait_for(world, 2);
    assert_int_equal(pool_of(world, imp, ATH_HEALTH), 8 * ATH_UNIT);
    assert_int_equal(ath_count_stacks(world, bystander, id_of(world, ATH_KIND_STATUS, "curse")), 1);
    reload_or_fail(world, CURSED "statuses: { curse: {} }");
    wait_for(world, 3);
    assert_int_equal(ath_count_stacks(world, bystander, id_of(world, ATH_KIND_STATUS, "curse")), 0);
    ath_destroy_world(world);
}

#define CASTER "prefabs: { mage: { health: 50, spellbook: [Zap] } }\n"

TEST(a_cast_that_becomes_a_channel_in_flight_never_turns_the_clock_back) {
    ath_world *const world = world_from(CASTER "spells: { Zap: { castDuration: 3, effects: [damage: 1] } }", 0, 0);
    const ath_entity mage = spawn(world, "mage");
    assert_int_equal(ath_cast_named(world, mage, "Zap", mage), ATH_ACCEPTED);
    reload_or_fail(world,
                   CASTER "spells: { Zap: { castDuration: 3, payload: channelledDuration, effects: [damage: 1] } }");
    wait_for(world, 3);
    assert_int_equal(count_events(world, ATH_EVENT_CAST_SUCCEEDED), 1);
    assert_int_equal(pool_of(world, mage, ATH_HEALTH), 47 * ATH_UNIT);
    ath_destroy_world(world);
}

#define BLOB "prefabs: { blob: { material: slime, mass: 2 } }\n"

TEST(a_material_can_start_to_flow_but_not_stop_once_it_is_in_the_world) {
    ath_world *const world = world_from(BLOB "materials: { slime: {} }", 4, 4);
    const ath_entity blob = spawn_at(world, "blob", 1, 1);
    reload_or_fail(world, BLOB "materials: { slime: { flows: { rate: 0.1 } } }");
    assert_int_equal(ath_contained(world, blob, 0), 2 * ATH_UNIT);
    audit_ledgers(world);
    ath_content *const solid = content_from(BLOB "materials: { slime: {} }");
    assert_int_equal(ath_reload(world, solid), ATH_ERROR_SAVE);
    assert_holds(ath_last_error(world), "'slime' as a fluid");
    ath_destroy_content(solid);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_calls_leave_a_world_that_can_be_saved_and_a_damaged_save_is_refused_or_safe),
        cmocka_unit_test(a_damaged_recording_of_any_calls_is_refused_or_safe),
        cmocka_unit_test(a_restored_world_saves_again_when_lists_of_two_types_have_the_same_bytes),
        cmocka_unit_test(the_fullest_container_and_the_farthest_push_can_be_saved),
        cmocka_unit_test(state_that_a_host_sets_is_refused_or_can_be_saved),
        cmocka_unit_test(a_cue_that_lasts_at_a_point_is_counted_after_a_restore),
        cmocka_unit_test(a_save_whose_parts_disagree_is_refused),
        cmocka_unit_test(a_hook_can_break_a_barrel_that_is_being_spawned_or_filled),
        cmocka_unit_test(a_status_starts_and_stops_ticking_and_radiating_when_it_is_edited),
        cmocka_unit_test(a_cast_that_becomes_a_channel_in_flight_never_turns_the_clock_back),
        cmocka_unit_test(a_material_can_start_to_flow_but_not_stop_once_it_is_in_the_world),
    };
    load_editions(editions);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    destroy_editions(editions);
    return failures;
}
