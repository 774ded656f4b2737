// Saves of each released version of the format, with the content of their day. `scripts/portability --freeze` writes
// them. Hashes are not compared, since later rules may change them.
#include "athanor/save.h"
#include "support/loading.h"

#include <glob.h>

#define FOLDER PROJECT_DIR "/tests/saves/v1/"

static ath_world *open_save(void) {
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = false});
    ath_source sources[64] = {0};
    glob_t files;
    assert_int_equal(glob(FOLDER "*.yaml", 0, NULL, &files), 0);
    assert_in_range(files.gl_pathc, 2, COUNT_OF(sources));
    for (size_t i = 0; i < files.gl_pathc; i++) {
        sources[i].path = files.gl_pathv[i];
    }
    if (ath_load(content, sources, (uint32_t)files.gl_pathc) != ATH_OK) {
        assert_diagnostics(content, "");
    }
    globfree(&files);
    ath_world *const world = ath_create_world(content, NULL);
    ath_destroy_content(content);
    if (ath_restore_file(world, FOLDER "busy.save") != ATH_OK) {
        fail_msg("%s", ath_last_error(world));
    }
    return world;
}

static ath_entity in_cell(ath_world *world, int32_t x, const char *prefab) {
    ath_entity found = 0;
    assert_int_equal(ath_entities_at(world, x, 0, &found, 1), 1);
    assert_int_equal(*(const ath_id *)ath_get(world, found, ATH_PREFAB), id_of(world, ATH_KIND_PREFAB, prefab));
    return found;
}

static void assert_ledgers_balance(const ath_world *world) {
    static const char *const fluids[] = {"water", "lava", "oil", "blood", "acid", "steam", "smoke"};
    for (size_t i = 0; i < COUNT_OF(fluids); i++) {
        const ath_ledger sums = ath_get_ledger(world, id_of(world, ATH_KIND_MATERIAL, fluids[i]));
        assert_true(sums.lying > 0);
        assert_int_equal(sums.lying + sums.held, sums.poured + sums.made - sums.drained - sums.used - sums.burnt -
                                                     sums.evaporated - sums.overflowed);
    }
}

TEST(version_1_has_its_land_and_its_time) {
    ath_world *const world = open_save();
    const ath_id water = id_of(world, ATH_KIND_MATERIAL, "water");
    assert_int_equal(ath_now(world), ath_seconds(12.3));
    assert_int_equal(ath_count_ticks(world), 24);
    assert_true(ath_grid_size(world).x == 500 && ath_grid_size(world).y == 250);
    assert_true(ath_get_terrain(world, 498, 0).solid);
    assert_int_equal(ath_get_terrain(world, 24, 24).floor, 31 + 2 * 57);
    assert_int_equal(ath_fluid_depth(world, water, 499, 0), 3 * ATH_UNIT);
    assert_int_equal(ath_contained(world, in_cell(world, 497, "waterBarrel"), water), 8 * ATH_UNIT);
    assert_true(ath_count_awake_chunks(world) >= 64 && ath_count(world, ATH_ON_FIRE) > 0);
    assert_ledgers_balance(world);
    ath_destroy_world(world);
}

TEST(version_1_has_a_component_of_the_games_own) {
    ath_world *const world = open_save();
    const ath_entity abbot = in_cell(world, 495, "abbot");
    const ath_id id = id_of(world, ATH_KIND_COMPONENT, "purse");
    const ath_shape *const shape = ath_shape_of(ath_world_content(world), ATH_KIND_COMPONENT, id);
    const char *const purse = ath_get(world, abbot, id);
#define MEMBER(type, name) (*(const type *)(const void *)(purse + ath_find_field(shape, name)->offset))
    assert_int_equal(MEMBER(int32_t, "gold"), -120);
    assert_true(MEMBER(float, "luck") == 0.1F);
    assert_int_equal(MEMBER(ath_amount, "owed"), 12345);
    assert_int_equal(MEMBER(ath_time, "due"), ath_seconds(90.5));
    assert_int_equal(MEMBER(int32_t, "mood"), 1);
    assert_string_equal(ath_string(world, MEMBER(ath_text, "motto")), "ora et labora");
    const ath_id *const goods = ath_items(world, MEMBER(ath_list, "goods"), NULL);
    assert_true(goods[0] == id_of(world, ATH_KIND_MATERIAL, "salt") && goods[1] == 3);
    assert_string_equal(ath_string(world, ((const ath_name *)ath_get(world, abbot, ATH_NAME))->text), "Abbé Grégoire");
    ath_destroy_world(world);
}

TEST(version_1_plays_on_with_its_cast_cooldown_and_status) {
    ath_world *const world = open_save();
    const ath_entity abbot = in_cell(world, 495, "abbot");
    const ath_entity novice = in_cell(world, 496, "novice");
    assert_int_equal(ath_cooldown_left(world, abbot, id_of(world, ATH_KIND_SPELL, "Bless")), ath_seconds(60 - 12.3));
    assert_int_equal(ath_count_stacks(world, novice, id_of(world, ATH_KIND_STATUS, "blessed")), 1);
    assert_int_equal(pool_of(world, novice, ATH_HEALTH), (40 + 12) * ATH_UNIT);
    wait_for(world, 7.6);
    assert_int_equal(pool_of(world, novice, ATH_HEALTH), (40 + 19) * ATH_UNIT);
    assert_true(count_events(world, ATH_EVENT_REACTED) && count_events(world, ATH_EVENT_BURNT_OUT) &&
                count_events(world, ATH_EVENT_MUTATED) && count_events(world, ATH_EVENT_STEPPED));
    wait_for(world, 0.1);
    assert_int_equal(pool_of(world, novice, ATH_HEALTH), (40 + 20 - 25) * ATH_UNIT);
    assert_int_equal(pool_of(world, abbot, ATH_QI), 40 * ATH_UNIT);
    assert_ledgers_balance(world);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_has_its_land_and_its_time),
        cmocka_unit_test(version_1_has_a_component_of_the_games_own),
        cmocka_unit_test(version_1_plays_on_with_its_cast_cooldown_and_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
