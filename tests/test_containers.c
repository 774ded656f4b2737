// Containers, bleeding, and things made of fluid.
#include "support/matter.h"

static const char *const content =
    "materials:\n"
    "  acid: { flows: { rate: 0.1 }, damageType: acid }\n"
    "reactions:\n"
    "  rot: { meets: [acid, wood], uses: { acid: 0.1 }, damage: 5 }\n"
    "spells:\n"
    "  Hit: { effects: [damage: 4] }\n"
    "  Sip: { conditions: [contains: { fluid: water, min: 0.5 }], effects: [empty: 1] }\n"
    "  Brim: { effects: [fill: { fluid: water, volume: 9 }] }\n"
    "prefabs:\n"
    "  jar: { health: 5, container: { holds: { water: 3 }, capacity: 4 } }\n"
    "  blob: { health: 100, material: lava, mass: 3, spellbook: [Hit, Sip, Brim] }\n"
    "  ooze: { health: 100, material: water, bleeds: { volume: 0.1 } }\n"
    "  ox: { health: 100, material: flesh, bleeds: blood }\n";

static ath_id fluid(const ath_world *world, const char *name) {
    return id_of(world, ATH_KIND_MATERIAL, name);
}

static void hurt(ath_world *world, ath_entity victim, ath_amount amount, const char *type) {
    assert_ok(ath_damage(world, victim, amount, id_of(world, ATH_KIND_DAMAGE_TYPE, type), 0));
}

static ath_refusal cast(ath_world *world, ath_entity caster, const char *spell, ath_entity target) {
    return ath_cast(world, caster, id_of(world, ATH_KIND_SPELL, spell), target);
}

TEST(a_host_cannot_list_a_fluid_twice) {
    ath_world *const world = world_from(content, 1, 1);
    const ath_entity jar = spawn_at(world, "jar", 0, 0);
    ath_portion portions[] = {{fluid(world, "oil"), 1}, {fluid(world, "water"), 2}, {fluid(world, "oil"), 4}};
    ath_container container = {.holds = ath_make_list(world, portions, 3, sizeof *portions)};
    assert_int_equal(ath_set(world, jar, ATH_CONTAINER, &container), ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "container.holds lists 'oil' twice");
    assert_int_equal(ath_contained(world, jar, 0), 3000);

    container.holds = ath_make_list(world, portions, 2, sizeof *portions);
    assert_ok(ath_set(world, jar, ATH_CONTAINER, &container));
    assert_int_equal(ath_contained(world, jar, 0), 3);

    const ath_id acid = id_of(world, ATH_KIND_DAMAGE_TYPE, "acid");
    const ath_list factors =
        ath_make_list(world, (ath_damage_factor[]){{acid, 0}, {acid, 2}}, 2, sizeof(ath_damage_factor));
    assert_int_equal(ath_set(world, jar, ATH_DAMAGE_TAKEN, &factors), ATH_ERROR_ARGUMENT);
    assert_holds(ath_last_error(world), "lists 'acid' twice");
    ath_destroy_world(world);
}

TEST(killed_twice_and_destroyed_it_spills_once) {
    ath_world *const world = world_from(content, 1, 1);
    const ath_entity jar = spawn_at(world, "jar", 0, 0);
    hurt(world, jar, 9000, "crush");
    assert_int_equal(depth_of(world, "water", 0, 0), 3000);
    assert_ok(ath_remove(world, jar, ATH_DEAD));
    hurt(world, jar, 9000, "crush");
    assert_ok(ath_destroy(world, jar));
    run_ticks(world, 1);
    assert_int_equal(count_events(world, ATH_EVENT_SPILLED), 1);
    assert_int_equal(depth_of(world, "water", 0, 0), 3000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(two_containers_in_one_cell_keep_the_ledger_on_every_tick) {
    ath_world *const world = world_from(content, 5, 1);
    const ath_entity barrels[] = {spawn_at(world, "waterBarrel", 2, 0), spawn_at(world, "waterBarrel", 2, 0)};
    for (uint32_t tick = 0; tick < 20; tick++) {
        hurt(world, barrels[tick % 2], 2000, "crush");
        run_ticks(world, 1);
        assert_fluids_sound(world);
        assert_int_equal(ledger_of(world, "water").lying + ledger_of(world, "water").held, 16000);
    }
    assert_int_equal(ledger_of(world, "water").held, 0);
    ath_destroy_world(world);
}

TEST(filling_and_emptying_stop_at_the_brim_and_the_bottom) {
    ath_world *const world = world_from(content, 0, 0);
    const ath_entity jar = spawn(world, "jar");
    ath_amount moved = 0;
    assert_ok(ath_fill_container(world, jar, fluid(world, "oil"), 5000, &moved));
    assert_int_equal(moved, 1000);
    assert_ok(ath_empty_container(world, jar, fluid(world, "water"), 5000, &moved));
    assert_int_equal(moved, 3000);
    assert_int_equal(ath_contained(world, jar, 0), 1000);
    assert_int_equal(ath_fill_container(world, jar, fluid(world, "wood"), 1, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_fill_container(world, ath_spawn(world, 0), fluid(world, "oil"), 1, NULL), ATH_ERROR_ARGUMENT);
    assert_ok(ath_destroy(world, jar));
    wait_for(world, 0);
    assert_int_equal(count_events(world, ATH_EVENT_CONTENTS_CHANGED), 2);
    assert_int_equal(first_event(world, ATH_EVENT_SPILLED).detail, 0);
    assert_int_equal(ledger_of(world, "oil").overflowed, 1000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(spells_ask_how_full_it_is_and_change_that) {
    ath_world *const world = world_from(content, 9, 1);
    const ath_entity blob = spawn_at(world, "blob", 8, 0);
    const ath_entity jar = spawn_at(world, "jar", 0, 0);
    assert_int_equal(cast(world, blob, "Sip", jar), 0);
    assert_int_equal(cast(world, blob, "Sip", jar), 0);
    assert_int_equal(cast(world, blob, "Sip", jar), ATH_REFUSED_CONDITION);
    assert_int_equal(depth_of(world, "water", 0, 0), 2000);
    assert_int_equal(cast(world, blob, "Brim", jar), 0);
    assert_int_equal(ath_contained(world, jar, 0), 4000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(reactions_go_on_inside_and_with_the_walls) {
    ath_world *const world = world_from(content, 3, 1);
    const ath_entity jar = spawn_at(world, "jar", 0, 0);
    const ath_entity barrel = spawn_at(world, "barrel", 2, 0);
    set_cell(world, 1, 0, true, 0);
    assert_ok(ath_fill_container(world, jar, fluid(world, "lava"), 1000, NULL));
    assert_ok(ath_fill_container(world, barrel, fluid(world, "acid"), 1000, NULL));
    run_ticks(world, 1);
    assert_int_equal(ath_contained(world, jar, fluid(world, "water")), 2500);
    assert_int_equal(ath_contained(world, jar, fluid(world, "steam")), 500);
    assert_int_equal(depth_of(world, "steam", 0, 0), 500);
    run_ticks(world, 1);
    assert_int_equal(depth_of(world, "acid", 2, 0), 800);
    run_ticks(world, 10);
    assert_int_equal(ath_count(world, ATH_REACTING), 0);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_thing_made_of_fluid_hits_suffers_and_spills_by_its_material) {
    ath_world *const world = world_from(content, 9, 1);
    const ath_entity blob = spawn_at(world, "blob", 0, 0);
    const ath_entity ox = spawn_at(world, "ox", 8, 0);
    assert_int_equal(cast(world, blob, "Hit", ox), 0);
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_DAMAGED).what, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"));
    pour(world, "water", 200, 0, 0);
    assert_true(ath_cell_harms(world, blob, 0, 0) && !ath_cell_harms(world, blob, 1, 0));
    run_ticks(world, 3);
    assert_int_equal(pool_of(world, blob, ATH_HEALTH), 96000);
    assert_int_equal(ledger_of(world, "steam").made, 400);
    assert_true(ath_has(world, blob, ATH_ON_FIRE));

    assert_ok(ath_set(world, blob, ATH_MATERIAL, &(ath_id){fluid(world, "acid")}));
    assert_int_equal(ledger_of(world, "lava").held, 0);
    hurt(world, blob, 999000, "crush");
    assert_int_equal(depth_of(world, "acid", 0, 0), 3000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(wounds_bleed_and_burns_do_not) {
    ath_world *const world = world_from(content, 2, 1);
    const ath_entity ox = spawn_at(world, "ox", 0, 0);
    const ath_entity ooze = spawn_at(world, "ooze", 1, 0);
    hurt(world, ox, 10000, "slash");
    hurt(world, ox, 10000, "fire");
    assert_int_equal(depth_of(world, "blood", 0, 0), 200);
    hurt(world, ooze, 6000, "slash");
    assert_int_equal(depth_of(world, "water", 1, 0), 600);
    hurt(world, ooze, 6000, "slash");
    assert_int_equal(depth_of(world, "water", 1, 0), 1000);
    assert_fluids_sound(world);
    ath_destroy_world(world);
}

TEST(a_container_that_cannot_be_is_refused) {
    assert_refused("prefabs: { a: { container: { holds: { wood: 1 } } } }", "not a fluid");
    assert_refused("prefabs: { a: { container: { holds: { water: 2 }, capacity: 1 } } }", "'capacity'");
    assert_refused("prefabs: { a: { bleeds: bone } }", "not a fluid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(killed_twice_and_destroyed_it_spills_once),
        cmocka_unit_test(two_containers_in_one_cell_keep_the_ledger_on_every_tick),
        cmocka_unit_test(filling_and_emptying_stop_at_the_brim_and_the_bottom),
        cmocka_unit_test(spells_ask_how_full_it_is_and_change_that),
        cmocka_unit_test(reactions_go_on_inside_and_with_the_walls),
        cmocka_unit_test(a_thing_made_of_fluid_hits_suffers_and_spills_by_its_material),
        cmocka_unit_test(a_host_cannot_list_a_fluid_twice),
        cmocka_unit_test(wounds_bleed_and_burns_do_not),
        cmocka_unit_test(a_container_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
