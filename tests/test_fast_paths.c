// Bare casts, plain hits and plain ticks must be quicker and nothing else. Rule hooks that do nothing send a world down
// the general path of each, so two worlds that differ only in those must agree.
#include "support/support.h"

enum { CROWD = 640, SIDE = 30, ROUNDS = 150, SPELLS = 7 };

static const char *const text =
    "damageTypes: { cut: {}, heat: { ignites: true } }\n"
    "materials: { straw: { burns: { ignitionChance: 0.3, fuel: 2 } } }\n"
    "statuses: { quick: { duration: 1, modifiers: [{ attribute: haste, add: 1 }, { attribute: power, add: 1 }] } }\n"
    "spells:\n"
    "  Sear: { castDuration: 0.5, cooldown: 1, range: { min: 2, max: 25 }, cost: { qi: 9 }, effects: [\n"
    "    damage: { quantity: 5, damageType: heat }, damageOverTime: { quantity: 3, damageType: heat, duration: 3, "
    "interval: 0.5 }] }\n"
    "  Rend: { effects: { damageOverTime: { quantity: 4, damageType: cut, duration: 2, interval: 0.25 } } }\n"
    "  Jab: { globalCooldown: 0.5, range: 12, effects: [damage: 20, heal: { quantity: 1, to: source }] }\n"
    "  Pact: { castDuration: 0.25, source: none, needsSight: false, cost: { health: 15 }, effects: { damage: 30 } }\n"
    "  Leech: { cooldown: 2, charges: 2, effects: { damageOverTime: { quantity: 2, duration: 2, steal: 1 } } }\n"
    "  Mend: { castDuration: 0.75, cancelOnMovement: true, effects: { healOverTime: { quantity: 2, duration: 3 } } }\n"
    "  Banish: { castDuration: 0.5, cooldown: 9, range: 5, effects: [destroy, drain: { quantity: 5, to: source }] }\n"
    "prefabs:\n"
    "  mage: { health: 90, qi: 30, spellbook: [Sear, Rend, Jab, Pact, Leech, Mend, Banish] }\n"
    "  troll: { extends: mage, health: { base: 90, regeneration: 0.1, regenerationDelay: 1 } }\n"
    "  knight: { extends: mage, damageTaken: { cut: 0.5 } }\n"
    "  scarecrow: { extends: mage, material: straw }\n"
    "  hedgehog: { extends: mage, triggers: [{ when: damaged, cast: Rend, chance: 0.2 }] }\n";

typedef struct brawl {
    ath_world *world;
    uint64_t seed;
    ath_entity crowd[CROWD];
} brawl;

static void leave_blow(ath_world *world, ath_blow *blow, void *user) {
    (void)world, (void)blow, (void)user;
}

static void leave_cast(ath_world *world, ath_cast_def *cast, void *user) {
    (void)world, (void)cast, (void)user;
}

static void replace_the_fallen(brawl *game, uint32_t prefabs) {
    for (uint32_t i = 0; i < CROWD; i++) {
        if (!ath_is_alive(game->world, game->crowd[i])) {
            const ath_id prefab = random_below(&game->seed, 8) ? 1 : 1 + random_below(&game->seed, prefabs);
            const uint32_t cell = random_below(&game->seed, SIDE * SIDE);
            const uint32_t row = cell / SIDE;
            ath_destroy(game->world, game->crowd[i]);
            game->crowd[i] = ath_spawn_at(game->world, prefab, (float)(cell % SIDE), (float)row);
        }
    }
}

// Most cast the same spell, so that long runs of like ticks fall due together.
static void play_a_round(brawl *game, uint32_t round, ath_refusal *refusals) {
    ath_cast_def casts[CROWD];
    if (round % 3 == 0) {
        replace_the_fallen(game, 1 + round * 5 / ROUNDS);
    }
    for (uint32_t i = 0; i < CROWD; i++) {
        const ath_id spell = 1 + (random_below(&game->seed, 30) ? round % SPELLS : random_below(&game->seed, SPELLS));
        casts[i] =
            (ath_cast_def){game->crowd[i], {game->crowd[random_below(&game->seed, CROWD)], .power = 1, .spell = spell}};
    }
    assert_ok(ath_cast_many(game->world, casts, CROWD, refusals));
    const ath_entity someone = game->crowd[random_below(&game->seed, CROWD)];
    const int32_t place = (int32_t)random_below(&game->seed, SIDE);
    switch (round % 5) {
    case 0: ath_cancel_cast(game->world, someone); break;
    case 1: ath_destroy(game->world, someone); break;
    case 2: ath_move(game->world, someone, (float)place, 0); break;
    case 3: ath_apply_status(game->world, someone, 1, 0); break;
    default: ath_set_terrain(game->world, place, SIDE / 2, &(ath_terrain){.solid = round > ROUNDS / 3}); break;
    }
    assert_ok(ath_advance(game->world, ath_seconds(0.25)));
}

TEST(the_fast_paths_give_the_same_events_and_state_as_the_general_ones) {
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = false});
    load_or_fail(content, text);
    ath_world_def def = ath_default_world_def();
    def.width = def.height = SIDE;
    brawl fast = {ath_create_world(content, &def), 1};
    def.rules = (ath_rule_hooks){.damage = leave_blow, .cast = leave_cast};
    brawl general = {ath_create_world(content, &def), 1};
    uint32_t seen[ATH_EVENT_KIND_COUNT] = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        ath_refusal refusals[2][CROWD];
        uint32_t counts[2];
        play_a_round(&fast, round, refusals[0]);
        play_a_round(&general, round, refusals[1]);
        const ath_event *const events = ath_events(fast.world, &counts[0]);
        const ath_event *const expected = ath_events(general.world, &counts[1]);
        assert_memory_equal(refusals[0], refusals[1], sizeof refusals[0]);
        assert_int_equal(counts[0], counts[1]);
        assert_memory_equal(events, expected, counts[0] * sizeof *events);
        assert_int_equal(ath_hash(fast.world), ath_hash(general.world));
        for (uint32_t i = 0; i < counts[0]; i++) {
            seen[events[i].kind]++;
        }
    }
    assert_true(seen[ATH_EVENT_DIED] && seen[ATH_EVENT_CAST_FAILED] && seen[ATH_EVENT_CAST_CANCELLED] &&
                seen[ATH_EVENT_IGNITED]);
    ath_destroy_world(fast.world);
    ath_destroy_world(general.world);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_paths_give_the_same_events_and_state_as_the_general_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
