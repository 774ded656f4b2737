// Saves, hot reload, rollback and previews. test_laws.c tries them on random play.
#include "support/play.h"
#include "support/saves.h"

#include "base/hasher.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOOT "components: { loot: { gold: int, tier: { type: enum, values: [plain, rare] } } }\n"
#define MAGE "prefabs:\n  mage: { health: 50, qi: 50, spellbook: [Bolt], loot: { gold: 3, tier: rare } }\n"
#define BURN "damageOverTime: { quantity: 1, duration: 30, interval: 10 }"
#define BOLT "spells:\n  Bolt: { cooldown: 60, effects: [" BURN "] }\n"

static ath_entity mage;

// Twenty seconds after the mage has cast on himself.
static ath_world *after_a_cast(void) {
    ath_world *const world = world_from(LOOT MAGE BOLT, 8, 8);
    mage = spawn_at(world, "mage", 1, 1);
    assert_int_equal(ath_cast_named(world, mage, "Bolt", mage), ATH_ACCEPTED);
    wait_for(world, 20);
    return world;
}

static saved save_and_destroy(ath_world *world) {
    const saved save = save_of(world);
    ath_destroy_world(world);
    return save;
}

static double field_of(ath_world *world, ath_entity entity, const char *component, const char *name) {
    const ath_id id = id_of(world, ATH_KIND_COMPONENT, component);
    const ath_field *const field = ath_find_field(ath_shape_of(ath_world_content(world), ATH_KIND_COMPONENT, id), name);
    return ath_field_number(field, (const char *)ath_get(world, entity, id) + field->offset);
}

TEST(a_save_opens_after_spells_effects_fields_and_choices_are_added) {
    const saved save = save_and_destroy(after_a_cast());
    ath_world *const world =
        world_from("components: { aura: { hue: int }, loot: { luck: { type: int, default: 7 }, tier: { type: enum, "
                   "values: [junk, rare, plain] }, gold: "
                   "int } }\n" MAGE "spells:\n  Arc: {}\n  BOLT: { cooldown: 60, effects: [heal: 1, " BURN "] }\n",
                   0, 0);
    restore_or_fail(world, save);
    assert_int_equal(ath_cooldown_left(world, mage, id_of(world, ATH_KIND_SPELL, "Bolt")), 40 * ATH_SECOND);
    assert_int_equal(field_of(world, mage, "loot", "gold"), 3);
    assert_int_equal(field_of(world, mage, "loot", "luck"), 7);
    assert_int_equal(field_of(world, mage, "loot", "tier"), 1);
    assert_int_equal(ath_entities_at(world, 1, 1, NULL, 0), 1);
    wait_for(world, 20);
    assert_int_equal(pool_of(world, mage, ATH_HEALTH), 47000);
    ath_destroy_world(world);
    free(save.bytes);
}

static void assert_unopened(const char *content, saved save, const char *expected) {
    ath_world *const world = world_from(content, 2, 2);
    spawn_at(world, "grass", 1, 1);
    const uint64_t before = ath_hash(world);
    assert_int_equal(ath_restore(world, save.bytes, save.size), ATH_ERROR_SAVE);
    assert_holds(ath_last_error(world), expected);
    assert_int_equal(ath_hash(world), before);
    ath_destroy_world(world);
}

TEST(what_cannot_be_mapped_is_named) {
    const saved save = save_and_destroy(after_a_cast());
    assert_unopened(LOOT "prefabs: { mage: {} }", save, "the spell 'Bolt', which the content does not have");
    assert_unopened(LOOT BOLT, save, "the prefab 'mage'");
    assert_unopened(BOLT "prefabs: { mage: {} }", save, "the component 'loot'");
    assert_unopened(BOLT "prefabs: { mage: {} }\ncomponents: { loot: { gold: int } }", save,
                    "'loot' has a field 'tier', which the content does not have");
    assert_unopened(BOLT "prefabs: { mage: {} }\ncomponents: { loot: { gold: bool } }", save, "has another type");
    assert_unopened(BOLT
                    "prefabs: { mage: {} }\ncomponents: { loot: { gold: int, tier: { type: enum, values: [plain] } } }",
                    save, "loot.tier set to 'rare'");
    free(save.bytes);

    ath_world *const wet = world_from("materials: { tar: { flows: { rate: 0.1 } } }", 1, 1);
    assert_ok(ath_pour_fluid(wet, id_of(wet, ATH_KIND_MATERIAL, "tar"), 8000, 0, 0));
    const saved lake = save_and_destroy(wet);
    assert_unopened("materials: { tar: {} }", lake, "'tar' as a fluid");
    assert_unopened("materials: { tar: { flows: { rate: 0.1 } } }\nsettings: { ceiling: 5 }", lake, "fluid up to 8");
    free(lake.bytes);
}

static void mend_checksum(saved save) {
    const uint64_t sum = ath_hash_of(save.bytes, save.size - 8);
    for (size_t i = 0; i < 8; i++) {
        save.bytes[save.size - 8 + i] = (char)(sum >> (8 * i));
    }
}

TEST(a_damaged_save_is_refused) {
    const saved save = save_and_destroy(after_a_cast());
    ath_world *const world = after_a_cast();
    const uint64_t before = ath_hash(world);
    for (size_t at = 0; at < save.size; at++) {
        assert_int_equal(ath_restore(world, save.bytes, at), ATH_ERROR_SAVE);
        save.bytes[at] ^= 4;
        assert_int_equal(ath_restore(world, save.bytes, save.size), ATH_ERROR_SAVE);
        save.bytes[at] ^= 4;
    }
    assert_int_equal(ath_hash(world), before);
    ath_destroy_world(world);

    assert_unopened("", (saved){save.bytes, 0}, "empty");
    assert_unopened("", (saved){save.bytes, 100}, "cut short");
    assert_unopened("", (saved){save.bytes + 1, 100}, "not an Athanor save");
    save.bytes[8] = 9;
    mend_checksum(save);
    assert_unopened("", save, "of version 9");
    free(save.bytes);
}

TEST(a_restored_meadow_shares_its_strings_with_content_and_a_still_lake_sleeps_on) {
    ath_world *const world = world_from("", 128, 64);
    for (int32_t cell = 0; cell < 128 * 64; cell++) {
        const ath_cell at = {cell % 128, cell / 128};
        spawn_at(world, "grass", (float)at.x, (float)at.y);
        assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "oil"), 1000, at.x, at.y));
    }
    wait_for(world, 5);
    const size_t before = ath_world_memory(world);
    const saved save = save_of(world);
    restore_or_fail(world, save);
    assert_true(ath_world_memory(world) <= before);
    assert_int_equal(ath_count_awake_chunks(world), 0);
    ath_destroy_world(world);
    free(save.bytes);
}

static uint32_t count_files(const char *folder) {
    DIR *const listing = opendir(folder);
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        count += entry->d_name[0] != '.';
    }
    closedir(listing);
    return count;
}

TEST(a_file_is_replaced_whole_through_a_link_and_keeps_its_permissions) {
    char folder[] = "saves-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    ath_world *const world = after_a_cast();
    assert_ok(ath_save_file(world, "été.save"));
    assert_int_equal(chmod("été.save", 0600) | symlink("été.save", "latest") | mkdir("taken", 0700), 0);
    wait_for(world, 1);
    const uint64_t hash = ath_hash(world);
    assert_ok(ath_save_file(world, "latest"));
    assert_int_equal(ath_save_file(world, "taken"), ATH_ERROR_FILE);
    assert_int_equal(ath_save_file(world, "nowhere/a.save"), ATH_ERROR_FILE);
    assert_holds(ath_last_error(world), "cannot write 'nowhere/a.save': No such file");
    assert_int_equal(ath_restore_file(world, "missing"), ATH_ERROR_FILE);
    assert_int_equal(count_files("."), 3);

    wait_for(world, 1);
    assert_ok(ath_restore_file(world, "été.save"));
    assert_int_equal(ath_hash(world), hash);
    struct stat about;
    assert_int_equal(stat("été.save", &about), 0);
    assert_int_equal(about.st_mode & 0777U, 0600);
    assert_int_equal(remove("été.save") | remove("latest") | remove("taken") | chdir("..") | remove(folder), 0);
    ath_destroy_world(world);
}

static ath_result reload_with(ath_world *world, const char *text) {
    ath_content *const content = content_from(text);
    const ath_result result = ath_reload(world, content);
    ath_destroy_content(content);
    return result;
}

TEST(reloading_the_same_content_changes_nothing_and_unfit_content_is_refused) {
    ath_world *const world = after_a_cast();
    assert_ok(ath_heal(world, mage, 1000, 0));
    const uint64_t before = ath_hash(world);
    assert_int_equal(reload_with(world, LOOT BOLT), ATH_ERROR_SAVE);
    assert_holds(ath_last_error(world), "'mage'");
    assert_ok(reload_with(world, BOLT "  Arc: {}\n" MAGE LOOT));
    assert_int_equal(ath_hash(world), before);
    wait_for(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_HEALED), 1);
    ath_destroy_world(world);
}

TEST(entities_follow_edits_where_play_has_not_changed_them) {
    ath_world *const world = after_a_cast();
    const ath_entity other = spawn(world, "mage");
    const ath_entity tuft = spawn_at(world, "grass", 5, 5);
    assert_ok(reload_with(world, LOOT BOLT "constants: { colors: { plant: '#123456' } }\n"
                                           "materials: { plant: { burns: { ignitionChance: 0.1, fuel: 100 } } }\n"
                                           "prefabs:\n  mage: { health: 80, immortal: true, spellbook: [Bolt], "
                                           "loot: { gold: 3, tier: plain } }\n"));
    assert_int_equal(pool_of(world, other, ATH_HEALTH), 80000);
    assert_int_equal(pool_of(world, mage, ATH_HEALTH), 48000);
    assert_int_equal(field_of(world, mage, "health", "base"), 80);
    assert_int_equal(field_of(world, mage, "loot", "tier"), 0);
    assert_true(ath_has(world, mage, ATH_IMMORTAL) && !ath_has(world, other, ATH_QI));
    assert_string_equal(ath_string(world, ((const ath_appearance *)ath_get(world, tuft, ATH_APPEARANCE))->tint),
                        "#123456");
    wait_for(world, 0.5);
    assert_int_equal(field_of(world, tuft, "flammable", "fuel"), 40);
    ath_destroy_world(world);
}

TEST(edited_rates_chances_statuses_and_ticks_take_effect_at_once) {
#define SLOW "materials: { tar: { flows: { rate: 0.1, residue: 5 } } }\n"
#define SEED(chance)                                                                                                   \
    "prefabs:\n  seed: { qi: { base: 100, current: 0 }, statuses: [calm], mutable: { mutations: "                      \
    "[{ name: a, next: b, chanceToMutate: " chance " }, { name: b }] } }\n"
    ath_world *const world = world_from(SLOW SEED("0.0000001") "statuses: { calm: {} }", 2, 1);
    const ath_entity seed = spawn(world, "seed");
    assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "tar"), 4000, 0, 0));
    wait_for(world, 10);
    assert_ok(
        reload_with(world, "materials: { tar: { flows: { rate: 0.1, residue: 0 } } }\nsettings: { tick: 2 }\n" SEED(
                               "1") "statuses: { calm: { control: silence } }"));
    assert_true(ath_is_controlled(world, seed, ATH_SILENCE));
    wait_for(world, 2);
    assert_true(ath_fluid_depth(world, id_of(world, ATH_KIND_MATERIAL, "tar"), 1, 0) > 0);
    assert_int_equal(count_events(world, ATH_EVENT_MUTATED), 1);
    assert_int_equal(pool_of(world, seed, ATH_QI), 24000);
    ath_destroy_world(world);
}

TEST(things_follow_a_material_that_begins_or_ceases_to_burn_always) {
#define BRAZIER "prefabs: { brazier: { material: coal } }\nmaterials:\n  coal: "
    ath_world *const world = world_from(BRAZIER "{}", 1, 1);
    const ath_entity brazier = spawn_at(world, "brazier", 0, 0);
    assert_ok(reload_with(world, BRAZIER "{ burns: { always: true } }"));
    assert_true(ath_has(world, brazier, ATH_ON_FIRE));
    assert_ok(reload_with(world, BRAZIER "{}"));
    wait_for(world, 1);
    assert_true(ath_exists(world, brazier) && !ath_has(world, brazier, ATH_ON_FIRE));
    assert_ok(reload_with(world, BRAZIER "{ burns: { always: true } }"));
    assert_ok(reload_with(world, BRAZIER "{ burns: { fuel: 9 } }"));
    wait_for(world, 1);
    assert_true(ath_has(world, brazier, ATH_ON_FIRE));
    assert_int_equal(((const ath_flammable *)ath_get(world, brazier, ATH_FLAMMABLE))->fuel, 7);
    ath_destroy_world(world);
}

typedef struct body {
    void *rigid;
    int32_t layer;
} body;

static const ath_field body_fields[] = {{ATH_FIELD("rigid", body, rigid, POINTER)},
                                        {ATH_FIELD("layer", body, layer, INT)}};
static const ath_shape body_shape = {ATH_SHAPE(body, body_fields)};

static void count_runs(ath_world *world, ath_time elapsed, void *runs) {
    (void)elapsed;
    *(int *)runs += !ath_is_preview(world);
    assert_int_equal(ath_restore(world, NULL, 0), ATH_ERROR_STATE);
}

TEST(a_pointer_survives_a_reload_but_no_save_and_a_new_system_starts) {
    int runs = 0;
    ath_content *contents[2];
    for (int i = 0; i < 2; i++) {
        contents[i] = ath_create_content(NULL);
        ath_register_component(contents[i], &(ath_component_def){"body", &body_shape});
    }
    ath_register_system(contents[1],
                        &(ath_system_def){"count", count_runs, &runs, ATH_EVERY_PERIOD, .period = ATH_SECOND});
    ath_world *const world = ath_create_world(contents[0], NULL);
    const ath_id id = id_of(world, ATH_KIND_COMPONENT, "body");
    const ath_entity entity = ath_spawn(world, 0);
    assert_ok(ath_set(world, entity, id, &(body){&runs, 4}));
    assert_ok(ath_reload(world, contents[1]));
    assert_ptr_equal(((const body *)ath_get(world, entity, id))->rigid, &runs);
    wait_for(world, 2.5);

    const saved save = save_of(world);
    restore_or_fail(world, save);
    assert_null(((const body *)ath_get(world, entity, id))->rigid);
    assert_int_equal(((const body *)ath_get(world, entity, id))->layer, 4);
    wait_for(world, 1);
    assert_int_equal(runs, 3);
    free(save.bytes);
    ath_destroy_world(world);
    ath_destroy_content(contents[0]);
    ath_destroy_content(contents[1]);
}

TEST(a_preview_shows_what_a_cast_would_do_and_changes_nothing) {
    ath_world *const world = after_a_cast();
    const ath_entity other = spawn(world, "mage");
    const uint64_t before = ath_hash(world);
    ath_cast_def cast = {other, {.target = other, .power = 1, .spell = id_of(world, ATH_KIND_SPELL, "Bolt")}};
    ath_refusal refusal = ATH_REFUSED_ERROR;
    ath_world *const future = ath_preview_cast(world, &cast, 25 * ATH_SECOND, &refusal);
    assert_true(refusal == ATH_ACCEPTED && ath_is_preview(future) && !ath_is_preview(world));
    assert_int_equal(count_events(future, ATH_EVENT_DAMAGED), 3);
    assert_int_equal(pool_of(future, other, ATH_HEALTH), 48000);
    cast.caster = mage;
    assert_null(ath_preview_cast(world, &cast, ATH_SECOND, &refusal));
    assert_int_equal(refusal, ATH_REFUSED_COOLDOWN);
    assert_int_equal(ath_hash(world), before);
    ath_destroy_world(future);
    ath_destroy_world(world);
}

static void play_on(ath_world *world, player *hand, uint32_t moves) {
    while (moves--) {
        ath_advance(world, play_a_move(world, hand));
    }
}

TEST(rolling_back_allocates_nothing_once_warm_and_revives_a_failed_world) {
    counting_allocator counter = {0};
    ath_world_def def = play_world_def(1);
    def.allocator = count_with(&counter);
    ath_content *const content = play_content("");
    ath_world *const world = ath_create_world(content, &def);
    ath_world *const snapshot =
        ath_create_world(content, &(ath_world_def){.cell_size = 1, .threads = {1}, .allocator = def.allocator});
    player hand = {1};
    play_on(world, &hand, 200);
    assert_ok(ath_copy_world(snapshot, world));
    const size_t allocations = counter.allocations;
    assert_ok(ath_copy_world(snapshot, world));
    assert_ok(ath_copy_world(world, snapshot));
    assert_int_equal(counter.allocations, allocations);

    counter.fail_at = counter.allocations + 1;
    while (ath_spawn(world, 1)) {
    }
    assert_int_equal(ath_advance(world, 0), ATH_ERROR_MEMORY);
    assert_int_equal(ath_copy_world(snapshot, world), ATH_ERROR_MEMORY);
    assert_ok(ath_copy_world(world, snapshot));
    assert_int_equal(ath_hash(world), ath_hash(snapshot));
    ath_destroy_world(world);
    ath_destroy_world(snapshot);
    ath_destroy_content(content);
    assert_int_equal(counter.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_opens_after_spells_effects_fields_and_choices_are_added),
        cmocka_unit_test(what_cannot_be_mapped_is_named),
        cmocka_unit_test(a_damaged_save_is_refused),
        cmocka_unit_test(a_restored_meadow_shares_its_strings_with_content_and_a_still_lake_sleeps_on),
        cmocka_unit_test(a_file_is_replaced_whole_through_a_link_and_keeps_its_permissions),
        cmocka_unit_test(reloading_the_same_content_changes_nothing_and_unfit_content_is_refused),
        cmocka_unit_test(entities_follow_edits_where_play_has_not_changed_them),
        cmocka_unit_test(edited_rates_chances_statuses_and_ticks_take_effect_at_once),
        cmocka_unit_test(things_follow_a_material_that_begins_or_ceases_to_burn_always),
        cmocka_unit_test(a_pointer_survives_a_reload_but_no_save_and_a_new_system_starts),
        cmocka_unit_test(a_preview_shows_what_a_cast_would_do_and_changes_nothing),
        cmocka_unit_test(rolling_back_allocates_nothing_once_warm_and_revives_a_failed_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
