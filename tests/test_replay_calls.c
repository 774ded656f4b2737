// Each public function that may change a world is either made here and replayed, or listed as changing nothing.
#include "support/recordings.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These change nothing that a hash covers, or no world that can be recorded. ath_reload() is in test_replay.c.
static char accounted[4000] =
    " ath_judge_walk ath_is_aware_of ath_get ath_make_string ath_make_list ath_watch_component ath_want_events "
    "ath_keep_history"
    " ath_read_fluid ath_read_floors ath_read_cells ath_find_path ath_distance_map ath_field_of_view ath_distance"
    " ath_can_see ath_entities_at ath_judge_cast ath_judge_cast_with ath_list_options ath_compare ath_start_recording"
    " ath_validate ath_cause_of_death"
    " ath_stop_recording ath_replay ath_save ath_save_file ath_preview_cast ath_clone_world ath_destroy_world ath_hash"
    " ath_reload ";

static const char *const text =
    "statuses: { glad: { duration: 50 } }\n"
    "spells:\n"
    "  Slow: { targeting: self, castDuration: 9, interruptible: true, effects: [heal: 1] }\n"
    "  Hum: { targeting: self, payload: channelledActive, castDuration: 9, interval: 1, effects: [heal: 1] }\n"
    "  Mull: { targeting: self, effects: [ponder, heal: 1] }\n"
    "  Dart: { cooldown: 9, projectile: { speed: 0.1, hostReports: true }, effects: [damage: 1] }\n"
    "prefabs:\n"
    "  hero: { health: 50, creature: {}, inventory: [], spellbook: [Slow, Hum, Mull, Dart] }\n"
    "  jar: { health: 9, material: wood, flammable: { fuel: 90 }, container: { capacity: 5 } }\n"
    "components: { luck: float }\n"
    "edit: { parts: { name: Jo, luck: 3, health: { current: 45 }, mass: null } }\n";

static const ath_field edit_fields[] = {
    {.name = "parts", .type = ATH_TYPE_PART, .flags = ATH_FIELD_KEYED | ATH_FIELD_PATCH}};
static const ath_shape edit_shape = {ATH_SHAPE(ath_list, edit_fields)};

static ath_world *world;
static saved recording;
static uint64_t hash;

static void check_call(const char *name) {
    if (ath_hash(world) == hash) {
        fail_msg("%s() has changed nothing, so this shows nothing: %s", name, ath_last_error(world));
    }
    assert_ok(ath_advance(world, 0));
    assert_replays(world, recording);
    hash = ath_hash(world);
    (void)snprintf(accounted + strlen(accounted), sizeof accounted - strlen(accounted), "%s ", name);
}

#define MAKE(function, ...) (function(__VA_ARGS__), check_call(#function))

static ath_outcome ponder(ath_world *in, const ath_landing *landing, const void *arguments, void *user) {
    (void)in, (void)landing, (void)arguments, (void)user;
    return ATH_PENDING;
}

static int64_t stopped_clock(void *user) {
    (void)user;
    return 0;
}

static void write_luck(bool (*next)(ath_world *, ath_query *), const char *name) {
    for (ath_query query = {.with = {id_of(world, ATH_KIND_COMPONENT, "luck")}, .writes = 1}; next(world, &query);) {
        *(float *)query.writable[0] += 1;
    }
    check_call(name);
}

static void change_entities(ath_entity hero, ath_entity jar) {
    const ath_list *const edit =
        ath_definition(ath_world_content(world), ATH_KIND_SECTION, id_of(world, ATH_KIND_SECTION, "edit"));
    MAKE(ath_spawn, world, 0);
    MAKE(ath_spawn_named, world, "jar");
    MAKE(ath_spawn_at, world, id_of(world, ATH_KIND_PREFAB, "jar"), 7, 7);
    MAKE(ath_destroy, world, ath_spawn(world, 0));
    MAKE(ath_set, world, hero, ATH_NAME, &(ath_name){.text = ath_make_string(world, "Ana")});
    MAKE(ath_set, world, hero, ATH_IMMORTAL, NULL);
    MAKE(ath_remove, world, hero, ATH_IMMORTAL);
    MAKE(ath_set_many, world, (ath_entity[]){hero, jar}, 2, ATH_MASS, (float[]){7, 8});
    MAKE(ath_patch, world, hero, *edit);
    write_luck(ath_next, "ath_next");
    write_luck(ath_next_run, "ath_next_run");
    MAKE(ath_move, world, hero, 2, 1);
    MAKE(ath_damage, world, hero, 20000, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"), jar);
    MAKE(ath_heal, world, hero, 1000, jar);
    MAKE(ath_apply_status, world, hero, id_of(world, ATH_KIND_STATUS, "glad"), jar);
    MAKE(ath_remove_status, world, hero, id_of(world, ATH_KIND_STATUS, "glad"));
    MAKE(ath_give, world, hero, jar);
    MAKE(ath_hold, world, hero, jar);
    MAKE(ath_drop, world, jar);
    MAKE(ath_walk, world, hero, 1, -1, NULL);
    MAKE(ath_advance_until_ready, world, hero, 9 * ATH_SECOND);
    MAKE(ath_end_turn, world, hero);
    MAKE(ath_advance, world, ATH_SECOND);
    MAKE(ath_advance_ticks, world, 2);
    MAKE(ath_advance_timed, world, 1000, &(ath_stopwatch){stopped_clock, NULL, &(int64_t){0}, 1});
}

static void cast_spells(ath_entity hero, ath_entity jar) {
    const ath_cast_def hum = {hero, {.power = 2, .spell = id_of(world, ATH_KIND_SPELL, "Hum")}};
    MAKE(ath_cast, world, hero, id_of(world, ATH_KIND_SPELL, "Slow"), 0);
    MAKE(ath_cancel_cast, world, hero);
    MAKE(ath_cast_with, world, &hum);
    MAKE(ath_release_cast, world, hero);
    MAKE(ath_cast_named, world, hero, "Slow", 0);
    MAKE(ath_interrupt_cast, world, hero, jar);
    MAKE(ath_cast_named, world, hero, "Mull", 0);
    MAKE(ath_finish_cast, world, hero, true);
    MAKE(ath_cast_named, world, hero, "Dart", jar);
    ath_query darts = {.with = {ATH_PROJECTILE}};
    assert_true(ath_next(world, &darts));
    MAKE(ath_report_hit, world, darts.entity, jar, &(ath_point){1, 2, 3});
    MAKE(ath_shorten_cooldown, world, hero, id_of(world, ATH_KIND_SPELL, "Dart"), ATH_SECOND);
    MAKE(ath_cast_many, world, &hum, 1, NULL);
    MAKE(ath_enable_spell, world, hero, hum.aim.spell, false);
}

static void change_matter(ath_entity hero, ath_entity jar) {
    const ath_id oil = id_of(world, ATH_KIND_MATERIAL, "oil");
    ath_amount moved = 0;
    MAKE(ath_set_terrain, world, 5, 6, &(ath_terrain){250, false});
    MAKE(ath_pour_fluid, world, oil, 2000, 5, 4);
    MAKE(ath_drain_fluid, world, oil, 300, 5, 4, &moved);
    assert_int_equal(moved, 300);
    MAKE(ath_fill_container, world, jar, oil, 9000, &moved);
    assert_int_equal(moved, 5000);
    MAKE(ath_empty_container, world, jar, oil, 700, &moved);
    assert_int_equal(moved, 700);
    MAKE(ath_ignite, world, jar, hero);
    MAKE(ath_ignite_cell, world, 5, 4, hero);
}

static void leap(ath_entity hero, ath_entity jar) {
    ath_world *const other = ath_clone_world(world);
    const saved save = save_of(world);
    char path[] = "/tmp/athanor-save-XXXXXX";
    assert_int_equal(fclose(fdopen(mkstemp(path), "w")), 0);
    assert_ok(ath_save_file(world, path));
    MAKE(ath_transfer, world, hero, other, NULL);
    MAKE(ath_restore, world, save.bytes, save.size);
    MAKE(ath_transfer_many, other, &jar, 1, world, NULL, NULL);
    MAKE(ath_restore_file, world, path);
    MAKE(ath_copy_world, world, other);
    assert_int_equal(remove(path), 0);
    free(save.bytes);
    ath_destroy_world(other);
}

static void assert_accounted_for(const char *name, int length) {
    char word[100];
    (void)snprintf(word, sizeof word, " %.*s ", length, name);
    if (!strstr(accounted, word)) {
        fail_msg("%stakes a world that it may change. Record it (see docs/architecture.md), or list it in this file",
                 word + 1);
    }
}

// Returns how many functions of the header take a world that is not const.
static uint32_t check_header(const char *path) {
    static char header[1 << 16];
    FILE *const file = fopen(path, "r");
    assert_non_null(file);
    header[fread(header, 1, sizeof header - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    uint32_t count = 0;
    for (char *start = header, *end = NULL; (start = strstr(start, "\nATH_API ")); start = end + 1) {
        end = strchr(start, ';');
        *end = '\0';
        const char *const open = strchr(start, '(');
        const char *name = open;
        while (isalnum((unsigned char)name[-1]) || name[-1] == '_') {
            name--;
        }
        for (const char *at = open; (at = strstr(at + 1, "ath_world *"));) {
            if (strncmp(at - strlen("const "), "const ", strlen("const ")) != 0) {
                assert_accounted_for(name, (int)(open - name));
                count++;
            }
        }
    }
    return count;
}

TEST(every_call_that_changes_a_world_is_recorded) {
    ath_content *const content = ath_create_content(NULL);
    assert_true(ath_register_effect(content, &(ath_effect_def){.name = "ponder", .apply = ponder, .is_verb = true}));
    assert_true(ath_register_section(content, "edit", &edit_shape));
    load_or_fail(content, text);
    ath_world_def def = ath_default_world_def();
    def.width = def.height = 8;
    world = ath_create_world(content, &def);
    const ath_entity hero = spawn_at(world, "hero", 1, 1);
    const ath_entity jar = spawn_at(world, "jar", 1, 2);
    record_into(world, &recording);
    hash = ath_hash(world);
    change_entities(hero, jar);
    cast_spells(hero, jar);
    change_matter(hero, jar);
    leap(hero, jar);
    ath_destroy_world(world);
    ath_destroy_content(content);
    free(recording.bytes);

    glob_t headers;
    uint32_t count = 0;
    assert_int_equal(glob(PROJECT_DIR "/include/athanor/*.h", 0, NULL, &headers), 0);
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        count += check_header(headers.gl_pathv[i]);
    }
    globfree(&headers);
    assert_true(count > 70);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_that_changes_a_world_is_recorded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
