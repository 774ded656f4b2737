// An entity with many statuses keeps a digest of them, which must never show.
#include "support/arena.h"
#include "support/saves.h"

#include <math.h>
#include <stdlib.h>

static const char *const text =
    "statuses:\n"
    "  ward: { duration: 9, damageTaken: { cold: 0.99 }, modifiers: { attribute: haste, add: 0.25 } }\n"
    "  gag: { duration: 2, control: silence }\n"
    "  rage: { duration: 5, stacking: stack, modifiers: { attribute: haste, add: 1 } }\n"
    "  thorns: { duration: 7, triggers: { when: damaged, target: self, cast: { silenceable: false, effects: { use: {} "
    "} } } }\n"
    "  banner: { aura: { radius: 2, affects: all, status: cheer } }\n"
    "  cheer: { modifiers: { attribute: haste, add: 2 } }\n"
    "spells:\n"
    "  Ward: { effects: { apply: { status: ward, power: 2 } } }\n"
    "  Rage: { effects: { apply: { status: rage, power: 3 } } }\n"
    "  Purge: { effects: { dispel: { status: ward, count: 3 } } }\n"
    "prefabs: { giant: { health: 1000000 } }";

static const char *const names[] = {"ward", "gag", "rage", "thorns", "cheer"};
static const double hastes[] = {0.25, 0, 1, 0, 2};
enum { WARD, GAG, RAGE, THORNS };

// Works everything out from the public list, and returns its length.
static uint32_t check_against_list(ath_entity owner) {
    const ath_active_statuses *const active = ath_get(world, owner, ATH_ACTIVE_STATUSES);
    uint32_t count = 0;
    const ath_active_status *const all = ath_items(world, active ? active->list : 0, &count);
    uint32_t stacks[COUNT_OF(names)] = {0};
    double haste = 0;
    for (uint32_t kind = 0; kind < COUNT_OF(names); kind++) {
        uint32_t instances = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (all[i].status == id_of(world, ATH_KIND_STATUS, names[kind])) {
                instances++;
                stacks[kind] += (uint32_t)all[i].stacks;
                haste += hastes[kind] * all[i].power * all[i].stacks;
            }
        }
        assert_true(kind != RAGE || instances <= 1);
        assert_int_equal(stacks_of(owner, names[kind]), stacks[kind]);
    }
    assert_true(ath_attribute_value(world, owner, ATH_HASTE) == haste);
    assert_true(ath_explain_attribute(world, owner, ATH_HASTE, NULL, 0).value == haste);
    assert_int_equal(ath_is_controlled(world, owner, ATH_SILENCE), stacks[GAG] > 0);
    wait_for(world, 0);
    assert_ok(ath_damage(world, owner, 100000, id_of(world, ATH_KIND_DAMAGE_TYPE, "cold"), 0));
    wait_for(world, 0);
    assert_true(fabs((double)first_event(world, ATH_EVENT_DAMAGED).amount - 100000 * pow(0.99, stacks[WARD])) <= 1);
    assert_int_equal(count_events(world, ATH_EVENT_USED), stacks[THORNS]);
    return count;
}

static ath_entity send_there_and_back(ath_entity traveller) {
    ath_world *const other = ath_clone_world(world);
    traveller = ath_transfer(other, ath_transfer(world, traveller, other, NULL), world, NULL);
    ath_destroy_world(other);
    return traveller;
}

static void save_and_restore(void) {
    const saved save = save_of(world);
    restore_or_fail(world, save);
    free(save.bytes);
}

TEST(tallies_agree_with_the_list_through_any_play) {
    static const char *const spells[] = {"Ward", "Ward", "Rage", "Purge"};
    open_arena(text);
    ath_entity giant = spawn_at(world, "giant", 3, 2);
    uint64_t seed = 5;
    uint32_t crossings = 0;
    for (uint32_t turn = 0, had = 0; turn < 3000; turn++) {
        const uint32_t choice = random_below(&seed, 100);
        if (choice < 55) {
            give_status(giant, names[random_below(&seed, 4)], mage);
        } else if (choice < 75) {
            assert_casts(spells[random_below(&seed, 4)], giant);
        } else if (choice < 97) {
            wait_for(world, random_below(&seed, 16) / 10.0);
        } else if (choice == 97) {
            giant = send_there_and_back(giant);
        } else if (choice == 98) {
            save_and_restore();
        } else {
            assert_ok(ath_remove_status(world, giant, id_of(world, ATH_KIND_STATUS, "ward")));
        }
        const uint32_t count = check_against_list(giant);
        crossings += (had > 16) != (count > 16);
        had = count;
    }
    assert_true(crossings > 20);
}

TEST(each_of_many_auras_counts_once_while_it_reaches) {
    open_arena(text);
    const ath_entity giant = spawn_at(world, "giant", 10, 10);
    ath_entity bearers[40];
    bool is_near[COUNT_OF(bearers)] = {0};
    bool is_raised[COUNT_OF(bearers)] = {0};
    for (uint32_t i = 0; i < COUNT_OF(bearers); i++) {
        bearers[i] = spawn_at(world, "giant", 15, 10);
    }
    uint64_t seed = 9;
    for (uint32_t turn = 0; turn < 400; turn++) {
        const uint32_t nth = random_below(&seed, COUNT_OF(bearers));
        is_near[nth] = random_below(&seed, 4);
        assert_ok(ath_move(world, bearers[nth], is_near[nth] ? 11 : 15, 10));
        assert_ok(ath_remove_status(world, bearers[nth], id_of(world, ATH_KIND_STATUS, "banner")));
        is_raised[nth] = random_below(&seed, 4);
        if (is_raised[nth]) {
            give_status(bearers[nth], "banner", bearers[nth]);
        }
        wait_for(world, 0.6);
        uint32_t reaching = 0;
        for (uint32_t i = 0; i < COUNT_OF(bearers); i++) {
            reaching += is_near[i] && is_raised[i];
        }
        assert_int_equal(check_against_list(giant), reaching);
    }
}

TEST(a_digest_goes_with_its_owner) {
    open_arena(text);
    size_t memory = 0;
    for (uint32_t round = 0; round < 100; round++) {
        const ath_entity giant = spawn(world, "giant");
        for (uint32_t i = 0; i < 80; i++) {
            give_status(giant, names[i % 4], 0);
        }
        assert_ok(ath_destroy(world, send_there_and_back(giant)));
        wait_for(world, 10);
        memory = round == 20 ? ath_world_memory(world) : memory;
    }
    assert_int_equal(ath_world_memory(world), memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(tallies_agree_with_the_list_through_any_play),
        ARENA_TEST(each_of_many_auras_counts_once_while_it_reaches),
        ARENA_TEST(a_digest_goes_with_its_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
