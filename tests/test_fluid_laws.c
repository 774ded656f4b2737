// Determinism, cloning and memory, in a world where everything flows, reacts and burns while a host meddles.
#include "support/matter.h"

static const char *const content =
    "materials:\n"
    "  slag: { flows: { rate: 0.1, residue: 0.1, density: 2 } }\n"
    "  vapour: { gas: { rate: 0.1, hides: true }, burns: { ignitionChance: 0.5, fuel: 3, fumes: damp } }\n"
    "  damp: { gas: { rate: 0.2, thickAt: 0.2 }, burns: { fuel: 1, fumes: vapour }, explosion: { radius: 2 } }\n"
    "reactions:\n"
    "  foam: { meets: [blood, oil], uses: { blood: 0.3, oil: 0.1 }, makes: { slag: 6 } }\n"
    "  gnaw: { meets: slag, withTag: organic, uses: { slag: 0.01 }, usesTagged: 0.1, makes: { stone: 0.02 } }\n"
    "prefabs:\n"
    "  crate: { material: wood, blocking: true }\n"
    "  mouse: { material: flesh, health: 30, bleeds: blood }\n"
    "  golem: { material: lava, health: 30 }\n"
    "  flask: { health: 3, container: { holds: { lava: 1, water: 4 } } }\n";

// Ignores errors, so that it also serves worlds that are running out of memory.
static void meddle(ath_world *world, uint64_t *seed) {
    static const char *const fluids[] = {"lava", "blood", "water", "oil", "oil", "steam", "vapour", "damp"};
    static const char *const prefabs[] = {"grass", "grass",     "crate",    "mouse", "golem",
                                          "flask", "oilBarrel", "fountain", "grate"};
    const ath_cell size = ath_grid_size(world);
    // Near the corners of chunks, where mistakes would be.
    const int32_t x = (int32_t)(random_below(seed, (uint32_t)size.x / 64) * 64 + 61 + random_below(seed, 6));
    const int32_t y = (int32_t)(random_below(seed, (uint32_t)size.y / 16) * 16 + 13 + random_below(seed, 6));
    const ath_id fluid = id_of(world, ATH_KIND_MATERIAL, fluids[random_below(seed, COUNT_OF(fluids))]);
    switch (random_below(seed, 8)) {
    case 0: ath_set_terrain(world, x, y, &(ath_terrain){random_below(seed, 3000), x % 3 == 0}); break;
    case 1: ath_drain_fluid(world, fluid, 5000, x, y, NULL); break;
    case 2: ath_ignite_cell(world, x, y, 0); break;
    case 3:
    case 4:
        ath_spawn_at(world, id_of(world, ATH_KIND_PREFAB, prefabs[random_below(seed, COUNT_OF(prefabs))]), (float)x,
                     (float)y);
        break;
    default: ath_pour_fluid(world, fluid, 1 + random_below(seed, 1U << (8 + random_below(seed, 8))), x, y); break;
    }
}

static ath_result play(ath_world *world, uint64_t seed, uint32_t meddlings, uint32_t ticks) {
    for (uint32_t i = 0; i < meddlings; i++) {
        meddle(world, &seed);
    }
    return ath_advance_ticks(world, ticks);
}

TEST(every_way_of_working_gives_the_same_world) {
    uint64_t hashes[3];
    for (uint32_t nth = 0; nth < ENGINE_VARIANTS; nth++) {
        const ath_world_def def = engine_variant(nth, 330, 200);
        ath_world *const world = world_with(content, &def);
        for (uint32_t round = 0; round < COUNT_OF(hashes); round++) {
            assert_ok(play(world, round, 1500, 2));
            hashes[round] = nth ? hashes[round] : ath_hash(world);
            assert_int_equal(ath_hash(world), hashes[round]);
        }
        ath_destroy_world(world);
    }
}

TEST(sleeping_and_cloning_change_nothing_and_the_ledger_balances) {
    const ath_world_def restless_def = engine_variant(1, 70, 40);
    ath_world *const restless = world_with(content, &restless_def);
    ath_world *world = world_from(content, 70, 40);
    for (uint64_t round = 0; round < 80; round++) {
        const uint32_t ticks = round % 10 ? 1 : 40;
        assert_ok(play(restless, round * 977, 3, ticks));
        assert_ok(play(world, round * 977, 3, ticks));
        ath_world *const clone = ath_clone_world(world);
        ath_destroy_world(world);
        world = clone;
        assert_int_equal(ath_hash(world), ath_hash(restless));
        assert_fluids_sound(world);
    }
    assert_true(ledger_of(world, "oil").burnt && ledger_of(world, "water").used && ledger_of(world, "slag").made);
    ath_destroy_world(world);
    ath_destroy_world(restless);
}

TEST(any_allocation_may_fail) {
    ath_content *const loaded = content_from(content);
    bool has_failed = true;
    for (size_t fail_at = 1; has_failed; fail_at++) {
        counting_allocator counter = {.fail_at = fail_at};
        ath_world_def def = engine_variant(0, 70, 20);
        def.allocator = count_with(&counter);
        ath_world *const world = ath_create_world(loaded, &def);
        ath_world *const clone = world && play(world, 5, 60, 3) == ATH_OK ? ath_clone_world(world) : NULL;
        has_failed = counter.allocations >= fail_at;
        assert_int_equal(clone == NULL, has_failed);
        ath_destroy_world(clone);
        ath_destroy_world(world);
        assert_int_equal(counter.bytes, 0);
    }
    ath_destroy_content(loaded);
}

TEST(a_warmed_up_step_allocates_nothing) {
    counting_allocator counter = {0};
    ath_world_def def = engine_variant(0, 70, 20);
    def.allocator = count_with(&counter);
    ath_world *const world = world_with(content, &def);
    size_t allocations = 0;
    for (uint32_t round = 0; round < 12; round++) {
        allocations = round <= 6 ? counter.allocations : allocations;
        pour(world, "oil", 12000, 63, 15);
        pour(world, "lava", round ? 0 : 900, 64, 16);
        pour(world, "water", 300, 64, 16);
        run_ticks(world, 41);
    }
    assert_true(ledger_of(world, "oil").burnt > 100000);
    assert_int_equal(counter.allocations, allocations);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_working_gives_the_same_world),
        cmocka_unit_test(sleeping_and_cloning_change_nothing_and_the_ledger_balances),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_warmed_up_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
