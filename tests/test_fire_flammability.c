// Where `flammable` and `onFire` come from, and what writing them does.
#include "support/matter.h"

static const char *const content = "materials: { tinder: { burns: { fuel: 0.35 } } }\n"
                                   "prefabs:\n"
                                   "  log: { material: wood }\n"
                                   "  torch: { material: wood, mass: 4, flammable: { fuel: 50 }, onFire: true }\n"
                                   "  fern: { extends: grass, flammable: false }\n"
                                   "  fernling: { extends: fern }\n"
                                   "  golem: { material: lava, health: 10 }\n"
                                   "  rock: { material: stone }\n";

static const ath_flammable *flammable_of(ath_world *world, ath_entity entity) {
    assert_true(ath_has(world, entity, ATH_FLAMMABLE));
    return ath_get(world, entity, ATH_FLAMMABLE);
}

static void make_of(ath_world *world, ath_entity entity, const char *material) {
    assert_ok(ath_set(world, entity, ATH_MATERIAL, &(ath_id){id_of(world, ATH_KIND_MATERIAL, material)}));
}

TEST(chance_and_fuel_follow_material_and_mass) {
    static const struct {
        const char *material;
        float mass, chance;
        int32_t fuel;
    } rows[] = {{"wood", 1, 0.35F, 20},        {"wood", 4, 0.175F, 80}, {"wood", 400, 0.035F, 8000},
                {"wood", 0.001F, 0.7F, 1},     {"paper", 0.5F, 1, 2},   {"tinder", 90, 0.10540926F, 32},
                {"plant", 0.4F, 0.7905694F, 3}};
    ath_world *const world = world_from(content, 0, 0);
    const ath_entity thing = ath_spawn(world, 0);
    for (uint32_t i = 0; i < COUNT_OF(rows); i++) {
        make_of(world, thing, rows[i].material);
        assert_ok(ath_set(world, thing, ATH_MASS, &rows[i].mass));
        assert_float_equal(flammable_of(world, thing)->ignition_chance, rows[i].chance, 1e-6);
        assert_int_equal(flammable_of(world, thing)->fuel, rows[i].fuel);
    }
    ath_destroy_world(world);
}

TEST(a_prefab_s_own_flammable_wins_and_so_does_its_refusal) {
    ath_world *const world = world_from(content, 0, 0);
    const ath_entity torch = spawn(world, "torch");
    const ath_entity fern = spawn(world, "fernling");
    assert_int_equal(flammable_of(world, torch)->fuel, 50);
    run_ticks(world, 1);
    assert_int_equal(first_event(world, ATH_EVENT_IGNITED).subject, torch);
    assert_int_equal(flammable_of(world, torch)->fuel, 49);
    assert_false(ath_has(world, fern, ATH_FLAMMABLE));
    ath_destroy_world(world);
}

TEST(what_is_burning_is_not_refuelled) {
    ath_world *const world = world_from(content, 0, 0);
    const ath_entity log = spawn(world, "log");
    assert_ok(ath_set(world, log, ATH_ON_FIRE, NULL));
    assert_ok(ath_set(world, log, ATH_MASS, &(float){9}));
    assert_ok(ath_set(world, log, ATH_CALCULATE_FLAMMABILITY, NULL));
    run_ticks(world, 2);
    assert_int_equal(flammable_of(world, log)->fuel, 18);
    assert_false(ath_has(world, log, ATH_CALCULATE_FLAMMABILITY));
    assert_ok(ath_remove(world, log, ATH_ON_FIRE));
    assert_ok(ath_set(world, log, ATH_CALCULATE_FLAMMABILITY, NULL));
    run_ticks(world, 1);
    assert_int_equal(flammable_of(world, log)->fuel, 180);
    ath_destroy_world(world);
}

TEST(nothing_burns_without_being_flammable) {
    ath_world *const world = world_from(content, 0, 0);
    const ath_entity things[] = {spawn(world, "torch"), spawn(world, "torch"), spawn(world, "rock"),
                                 spawn(world, "golem")};
    assert_ok(ath_remove(world, things[0], ATH_FLAMMABLE));
    make_of(world, things[1], "stone");
    assert_ok(ath_set(world, things[2], ATH_ON_FIRE, NULL));
    assert_ok(ath_ignite(world, things[2], 0));
    make_of(world, things[3], "stone");
    assert_int_equal(ath_count(world, ATH_ON_FIRE), 0);
    run_ticks(world, 60);
    assert_int_equal(ath_count(world, 0), 4);
    ath_destroy_world(world);
}

TEST(what_always_burns_cannot_be_put_out_and_is_not_hurt_by_its_own_fire) {
    ath_world *const world = world_from(content, 1, 1);
    const ath_entity golem = spawn_at(world, "golem", 0, 0);
    pour(world, "lava", 1000, 0, 0);
    assert_ok(ath_remove(world, golem, ATH_ON_FIRE));
    run_ticks(world, 30);
    assert_int_equal(((const ath_on_fire *)ath_get(world, golem, ATH_ON_FIRE))->blame, golem);
    assert_int_equal(pool_of(world, golem, ATH_HEALTH), 10000);
    assert_ok(ath_destroy(world, golem));
    run_ticks(world, 1);
    assert_int_equal(count_events(world, ATH_EVENT_IGNITED) + ath_count(world, ATH_ON_FIRE), 0);
    ath_destroy_world(world);
}

TEST(each_hit_of_damage_that_ignites_rolls_afresh) {
    ath_world *const world = world_from(content, 0, 0);
    for (uint32_t i = 0; i < 4000; i++) {
        const ath_entity log = spawn(world, "log");
        assert_ok(ath_damage(world, log, 1000, id_of(world, ATH_KIND_DAMAGE_TYPE, "cold"), 0));
        assert_ok(ath_damage(world, log, 1000, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"), 0));
        assert_ok(ath_damage(world, log, 1000, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"), 0));
    }
    // 1 - 0.65^2 of them, give or take five standard deviations.
    assert_in_range(ath_count(world, ATH_ON_FIRE), 2310 - 156, 2310 + 156);
    ath_destroy_world(world);
}

TEST(fire_without_fuel_is_pointed_out) {
    assert_refused("materials: { peat: { burns: { ignitionChance: 0.5 } } }", "'burns' needs 'fuel'");
    ath_content *const loaded = content_from("prefabs: { beacon: { material: stone, onFire: true } }");
    assert_true(has_diagnostic(loaded, "'beacon' cannot be on fire"));
    ath_destroy_content(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chance_and_fuel_follow_material_and_mass),
        cmocka_unit_test(a_prefab_s_own_flammable_wins_and_so_does_its_refusal),
        cmocka_unit_test(what_is_burning_is_not_refuelled),
        cmocka_unit_test(nothing_burns_without_being_flammable),
        cmocka_unit_test(what_always_burns_cannot_be_put_out_and_is_not_hurt_by_its_own_fire),
        cmocka_unit_test(each_hit_of_damage_that_ignites_rolls_afresh),
        cmocka_unit_test(fire_without_fuel_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
