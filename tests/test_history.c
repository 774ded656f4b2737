#include "support/arena.h"
#include "support/play.h"

#define FUSE                                                                                                           \
    "materials: { cord: { burns: { ignitionChance: 1, fuel: 2 } }, peat: { burns: { ignitionChance: 1, fuel: 9999 } "  \
    "} }\n"                                                                                                            \
    "prefabs: { cord: { material: cord }, peat: { material: peat } }\n"                                                \
    "statuses: { hex: {} }\n"                                                                                          \
    "spells: { Spark: { effects: { damage: { quantity: 1, damageType: fire } } }, Hex: { effects: { apply: hex } } }"

static ath_event links[64];

// Five lengths of cord burn away, and leave peat burning.
static ath_entity burn_fuse(uint32_t limit) {
    open_arena(FUSE);
    assert_ok(ath_keep_history(world, limit));
    assert_ok(ath_want_events(world, ATH_EVENT_KIND_COUNT, false));
    ath_entity first = 0;
    for (int32_t x = 4; x >= 0; x--) {
        first = spawn_at(world, "cord", (float)x, 10);
    }
    const ath_entity peat = spawn_at(world, "peat", 5, 10);
    assert_ok(ath_ignite(world, first, mage));
    assert_ok(ath_advance_ticks(world, 10));
    return peat;
}

static void make_noise(uint32_t events) {
    for (uint32_t i = 0; i < events / 2; i++) {
        assert_ok(ath_damage(world, mage, 1, 0, 0));
        assert_ok(ath_heal(world, mage, 1, 0));
    }
    wait_for(world, 0);
}

TEST(noise_does_not_push_out_the_chain_behind_what_lasts) {
    const ath_entity peat = burn_fuse(64);
    assert_casts("Hex", dummy);
    const ath_entity corpse = spawn(world, "dummy");
    assert_ok(ath_damage(world, corpse, ath_units(100), 0, mage));
    for (uint32_t i = 0; i < 100; i++) {
        make_noise(i % 10 ? 10 : 1000);
        assert_in_range(ath_count_history(world), 1, 64);
    }
    const ath_chain fire = ath_trace(world, ath_cause_of_fire(world, peat), links, COUNT_OF(links));
    assert_int_equal(fire.count, 6);
    assert_int_equal(fire.forgotten, 0);
    assert_int_equal(links[0].subject, peat);
    assert_int_equal(links[5].blame, mage);
    assert_int_equal(
        ath_trace(world, ath_cause_of_status(world, dummy, id_of(world, ATH_KIND_STATUS, "hex")), links, 3).count, 3);
    assert_int_equal(links[2].kind, ATH_EVENT_CAST_STARTED);
    assert_int_equal(ath_trace(world, ath_cause_of_death(world, corpse), links, 2).count, 2);
    assert_int_equal(links[1].kind, ATH_EVENT_DAMAGED);
    assert_int_equal(ath_cause_of_death(world, dummy), 0);
    assert_int_equal(count_events(world, ATH_EVENT_DAMAGED), 0);

    const uint64_t lit = ath_cause_of_fire(world, peat);
    assert_ok(ath_destroy(world, peat));
    make_noise(100);
    assert_null(ath_recall(world, lit));
}

TEST(a_burning_cell_keeps_its_cause) {
    open_arena("materials: { tar: { flows: { rate: 0.1, residue: 5, density: 1 }, burns: { ignitionChance: 1, fuel: "
               "9999 } } }");
    assert_ok(ath_keep_history(world, 16));
    assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "tar"), ath_units(1), 9, 9));
    assert_int_equal(ath_cause_of_cell_fire(world, 9, 9), 0);
    assert_ok(ath_ignite_cell(world, 9, 9, dummy));
    make_noise(200);
    assert_int_equal(ath_trace(world, ath_cause_of_cell_fire(world, 9, 9), links, 1).count, 1);
    assert_int_equal(links[0].blame, dummy);
    assert_int_equal(ath_cause_of_cell_fire(world, -1, 9), 0);
}

TEST(a_chain_says_where_it_is_cut_off) {
    const ath_entity peat = burn_fuse(0);
    const uint64_t lit = ath_cause_of_fire(world, peat);
    assert_int_equal(ath_trace(world, lit, NULL, 0).forgotten, lit);
    assert_ok(ath_keep_history(world, 100));
    const ath_entity more = spawn_at(world, "peat", 6, 10);
    assert_ok(ath_advance_ticks(world, 2));
    const ath_chain chain = ath_trace(world, ath_cause_of_fire(world, more), NULL, 0);
    assert_int_equal(chain.count, 1);
    assert_int_equal(chain.forgotten, lit);
    assert_int_equal(ath_keep_history(world, ATH_MIN_HISTORY - 1), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_keep_history(world, ATH_MAX_HISTORY + 1), ATH_ERROR_ARGUMENT);
}

TEST(a_lower_limit_keeps_the_best_and_frees_the_rest) {
    const ath_entity peat = burn_fuse(1000);
    make_noise(900);
    const size_t before = ath_world_memory(world);
    assert_ok(ath_keep_history(world, 16));
    assert_true(ath_world_memory(world) < before - 900 * sizeof(ath_event));
    assert_int_equal(ath_trace(world, ath_cause_of_fire(world, peat), NULL, 0).count, 6);
}

static void restore_from(const char *bytes, size_t size, void *user) {
    assert_ok(ath_restore(user, bytes, size));
}

TEST(going_back_leaves_no_event_of_the_abandoned_future) {
    const ath_entity peat = burn_fuse(1000);
    ath_world *const past = ath_clone_world(world);
    for (uint32_t way = 0; way < 3; way++) {
        assert_ok(ath_damage(world, dummy, ath_units(100), 0, mage));
        wait_for(world, 1);
        const uint64_t died = ath_cause_of_death(world, dummy);
        assert_non_null(ath_recall(world, died));
        assert_ok(ath_keep_history(past, way == 1 ? 0 : 1000));
        assert_ok(way < 2 ? ath_copy_world(world, past) : ath_save(past, restore_from, world));
        assert_null(ath_recall(world, died));
        assert_int_equal(ath_trace(world, ath_cause_of_fire(world, peat), NULL, 0).count, way ? 0 : 6);
        make_noise(2 * (way + 1)); // up to the same id
        assert_int_equal(ath_recall(world, died)->kind, ATH_EVENT_HEALED);
    }
    ath_destroy_world(past);
}

static ath_entity kill_another(void) {
    const ath_entity victim = spawn(world, "dummy");
    assert_ok(ath_damage(world, victim, ath_units(100), 0, mage));
    return victim;
}

TEST(each_death_is_found_while_it_is_kept_and_after_going_back) {
    burn_fuse(64);
    ath_world *const past = ath_clone_world(world);
    size_t memory = 0;
    for (uint32_t round = 0; round < 2000; round++) {
        const ath_entity victim = kill_another();
        const uint64_t died = ath_cause_of_death(world, victim);
        assert_int_equal(ath_recall(world, died)->subject, victim);
        assert_ok(ath_destroy(world, victim));
        wait_for(world, 0);
        assert_int_equal(ath_cause_of_death(world, victim), died);
        make_noise(200);
        wait_for(world, 0);
        assert_int_equal(ath_cause_of_death(world, victim), 0);
        memory = round == 300 ? ath_world_memory(world) : memory;
    }
    assert_true(ath_world_memory(world) < memory + 20000);
    assert_ok(ath_copy_world(world, past));
    const ath_entity victim = kill_another();
    assert_int_equal(ath_recall(world, ath_cause_of_death(world, victim))->kind, ATH_EVENT_DIED);
    ath_destroy_world(past);
}

TEST(a_reload_keeps_the_limit_and_no_events) {
    const ath_entity peat = burn_fuse(1000);
    assert_ok(ath_damage(world, mage, 1, 0, 0));
    ath_content *const content = content_from(FUSE);
    load_or_fail(content, "prefabs: { dummy: { health: 100 } }");
    assert_ok(ath_reload(world, content));
    ath_destroy_content(content);
    assert_null(ath_recall(world, ath_cause_of_fire(world, peat)));
    make_noise(2);
    assert_int_equal(ath_count_history(world), 2);
    assert_int_equal(count_events(world, ATH_EVENT_DAMAGED), 0);
}

TEST(a_history_changes_neither_the_state_nor_the_hosts_events) {
    ath_content *const content = play_content("");
    for (uint64_t seed = 1; seed <= 4; seed++) {
        const ath_world_def def = play_world_def(seed);
        ath_world *const worlds[] = {ath_create_world(content, &def), ath_create_world(content, &def)};
        player hands[] = {{seed}, {seed}};
        uint64_t dice = seed;
        for (uint32_t move = 0; move < 200; move++) {
            const ath_event_kind kind = random_below(&dice, ATH_EVENT_KIND_COUNT + 1);
            const bool is_wanted = random_below(&dice, 2);
            const ath_event *events[2];
            uint32_t counts[2];
            for (uint32_t i = 0; i < 2; i++) {
                const ath_time pause = play_a_move(worlds[i], &hands[i]);
                assert_ok(ath_want_events(worlds[i], kind, is_wanted));
                assert_ok(ath_keep_history(worlds[i], i * 16 * random_below(&dice, 8)));
                assert_ok(ath_advance(worlds[i], pause));
                events[i] = ath_events(worlds[i], &counts[i]);
            }
            assert_int_equal(counts[0], counts[1]);
            assert_memory_equal(events[0], events[1], counts[0] * sizeof(ath_event));
        }
        assert_int_equal(ath_hash(worlds[0]), ath_hash(worlds[1]));
        ath_destroy_world(worlds[0]);
        ath_destroy_world(worlds[1]);
    }
    ath_destroy_content(content);
}

TEST(a_breakdown_shows_each_modifier_and_the_clamp) {
    open_arena("statuses:\n"
               "  rage: { stacking: stack, maxStacks: 5, modifiers: [{ attribute: power, add: 1, multiply: 2 }] }\n"
               "  frail: { modifiers: [{ attribute: health, multiply: 0.5 }] }\n"
               "prefabs: { ogre: { health: 40, attributes: { power: { base: 3, max: 15 } } } }");
    const ath_entity ogre = spawn(world, "ogre");
    give_status(ogre, "rage", mage);
    give_status(ogre, "rage", mage);
    give_status(ogre, "frail", dummy);
    ath_contribution part;
    const ath_breakdown power = ath_explain_attribute(world, ogre, ATH_POWER, &part, 1);
    assert_true(power.base == 3 && power.unclamped == 20 && power.max == 15 && power.value == 15 && power.count == 1);
    assert_true(part.add == 2 && part.multiply == 4 && part.stacks == 2 && part.source == mage);
    assert_int_equal(part.cause, ath_cause_of_status(world, ogre, part.status));
    const ath_breakdown health = ath_explain_maximum(world, ogre, ATH_HEALTH, &part, 1);
    assert_true(health.base == 40 && health.value == 20 && part.multiply == 0.5 && part.source == dummy);
    assert_int_equal(ath_explain_maximum(world, ogre, ATH_QI, NULL, 0).count, 0);
    assert_true(ath_explain_attribute(NULL, ogre, ATH_POWER, NULL, 0).value == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(noise_does_not_push_out_the_chain_behind_what_lasts),
        ARENA_TEST(a_burning_cell_keeps_its_cause),
        ARENA_TEST(a_chain_says_where_it_is_cut_off),
        ARENA_TEST(a_lower_limit_keeps_the_best_and_frees_the_rest),
        ARENA_TEST(going_back_leaves_no_event_of_the_abandoned_future),
        ARENA_TEST(each_death_is_found_while_it_is_kept_and_after_going_back),
        ARENA_TEST(a_reload_keeps_the_limit_and_no_events),
        cmocka_unit_test(a_history_changes_neither_the_state_nor_the_hosts_events),
        ARENA_TEST(a_breakdown_shows_each_modifier_and_the_clamp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
