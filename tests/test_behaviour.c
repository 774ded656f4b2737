// What creatures notice, and what they do about it.
#include "support/drawing.h"

static const char *const text =
    "factions: { wolves: { hates: [sheep] }, sheep: { likes: [players], hates: [wolves] } }\n"
    "statuses: { afraid: { control: [flee] }, taunted: { control: [taunt] }, charmed: { control: [mindControl] } }\n"
    "spells:\n"
    "  Arrow: { range: { min: 3, max: 6 }, cooldown: 2, effects: { damage: 5 } }\n"
    "  Howl: { targeting: { shape: sourceBasedAOE, radius: 2 }, effects: { damage: 3 } }\n"
    "prefabs:\n"
    "  post: { health: 100, faction: sheep, creature: {} }\n"
    "  wolf: { health: 20, qi: 100, faction: wolves, behaviour: { wanders: 0 }, spellbook: [Heal, Bite] }\n"
    "  warden: { extends: wolf, inventory: { items: [key] } }\n"
    "  archer: { extends: wolf, spellbook: [Arrow, Bite], behaviour: { attacks: [Arrow] } }\n"
    "  howler: { extends: wolf, spellbook: [Howl] }\n"
    "  coward: { extends: wolf, behaviour: { fleesAt: 0.5 } }\n"
    "  touchy: { extends: wolf, behaviour: { retaliates: true } }\n"
    "  sleeper: { extends: wolf, asleep: true, behaviour: { sleepsAfter: 3 } }\n"
    "  guard: { extends: wolf, creature: { viewAngle: 180, memory: 4 } }\n"
    "  lamb: { health: 5, faction: sheep, behaviour: { wanders: 0, keepsWithin: 2 } }\n"
    "  rover: { health: 5, behaviour: { wanders: 1 } }";

static ath_world *world;

static int close_world(void **state) {
    (void)state;
    ath_destroy_world(world);
    world = NULL;
    return 0;
}

static void draw(const char *picture) {
    close_world(NULL);
    world = world_drawn(picture, text, NULL);
}

static void give(ath_entity entity, const char *status, ath_entity source) {
    assert_ok(ath_apply_status(world, entity, id_of(world, ATH_KIND_STATUS, status), source));
}

static bool is_hurt(ath_entity entity) {
    const ath_pool *const health = ath_get(world, entity, ATH_HEALTH);
    return health->current < health->maximum;
}

TEST(it_attacks_the_nearest_that_it_hates_and_only_with_what_harms) {
    draw("...............\n");
    const ath_entity far = spawn_at(world, "post", 0, 0);
    const ath_entity wolf = spawn_at(world, "wolf", 7, 0);
    const ath_entity near = spawn_at(world, "post", 11, 0);
    wait_for(world, 5);
    assert_in_cell(world, wolf, 10, 0);
    assert_int_equal(pool_of(world, near, ATH_HEALTH), 93000);
    assert_true(!is_hurt(far) && !count_events(world, ATH_EVENT_HEALED));
    assert_int_equal(count_events(world, ATH_EVENT_NOTICED), 1);
    assert_int_equal(first_event(world, ATH_EVENT_NOTICED).other, near);
}

TEST(it_notices_one_who_joins_a_faction_and_stays_when_others_leave_the_cell) {
    draw("........\n");
    const ath_entity convert = spawn_at(world, "lever", 6, 0);
    const ath_entity passer_by = spawn_at(world, "grass", 6, 0);
    spawn_at(world, "wolf", 0, 0);
    wait_for(world, 2);
    assert_int_equal(count_events(world, ATH_EVENT_NOTICED), 0);
    assert_ok(ath_set(world, convert, ATH_FACTION, &(ath_id){id_of(world, ATH_KIND_FACTION, "sheep")}));
    assert_ok(ath_destroy(world, passer_by));
    wait_for(world, 2);
    assert_int_equal(first_event(world, ATH_EVENT_NOTICED).other, convert);
}

TEST(it_ignores_what_it_cannot_see) {
    draw("..#..................\n");
    const ath_entity wolf = spawn_at(world, "wolf", 4, 0);
    spawn_at(world, "post", 0, 0);
    const ath_entity post = spawn_at(world, "post", 13, 0);
    wait_for(world, 5);
    give(wolf, "blinded", 0);
    assert_ok(ath_move(world, post, 12, 0));
    wait_for(world, 3.5);
    assert_in_cell(world, wolf, 4, 0);
    wait_for(world, 6);
    assert_true(is_hurt(post));
}

TEST(it_keeps_to_the_range_of_its_attacks) {
    draw("..........\n");
    const ath_entity post = spawn_at(world, "post", 0, 0);
    const ath_entity archer = spawn_at(world, "archer", 1, 0);
    wait_for(world, 5);
    assert_in_cell(world, archer, 3, 0);
    assert_int_equal(pool_of(world, post, ATH_HEALTH), 90000);
    assert_ok(ath_destroy(world, archer));
    const ath_entity howler = spawn_at(world, "howler", 8, 0);
    wait_for(world, 5);
    assert_in_cell(world, howler, 2, 0);
    assert_int_equal(count_events(world, ATH_EVENT_CAST_STARTED), 4);
}

TEST(it_follows_a_trail_through_doors_that_it_can_open) {
    static const struct {
        const char *picture, *prefab;
        uint32_t opened, unlocked;
    } cases[] = {{"..+..\n", "wolf", 1, 0}, {"..*..\n", "wolf", 0, 0}, {"..*..\n", "warden", 1, 1}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        draw(cases[i].picture);
        const ath_entity post = spawn_at(world, "post", 4, 0);
        assert_ok(ath_damage(world, spawn_at(world, cases[i].prefab, 0, 0), 1, 0, post));
        wait_for(world, 5);
        assert_int_equal(count_events(world, ATH_EVENT_OPENED), cases[i].opened);
        assert_int_equal(count_events(world, ATH_EVENT_UNLOCKED), cases[i].unlocked);
        assert_int_equal(is_hurt(post), cases[i].opened);
    }
}

#define GATE(spells) "prefabs: { gate: { extends: door, spellbook: { public: [" spells "] } } }\n"
#define PRISE(keys) "spells: { Prise: { " keys ", effects: { open: {} } } }\n"

// A wolf hunts a post behind a gate. Returns whether it opens the gate; it must get there in any case.
static bool hunts_through(ath_content *content, const char *gate, const char *status) {
    load_or_fail(content, gate);
    ath_world_def def = ath_default_world_def();
    def.width = 5;
    def.height = 4;
    close_world(NULL);
    world = ath_create_world(content, &def);
    ath_destroy_content(content);
    make_solid(world, 2, 1);
    make_solid(world, 2, 2);
    spawn_at(world, "gate", 2, 0);
    const ath_entity post = spawn_at(world, "post", 4, 0);
    const ath_entity wolf = spawn_at(world, "wolf", 0, 0);
    if (status) {
        give(wolf, status, 0);
    }
    const ath_path_def straight = {.walker = wolf, .max_cost = 45};
    ath_path path;
    assert_ok(ath_find_path(world, &straight, (ath_cell){0, 0}, (ath_cell){4, 0}, NULL, 0, &path));
    assert_ok(ath_damage(world, wolf, 1, 0, post));
    wait_for(world, 9);
    assert_true(is_hurt(post));
    assert_int_equal(count_events(world, ATH_EVENT_OPENED), path.cost != ATH_NO_WAY);
    return path.cost != ATH_NO_WAY;
}

TEST(it_goes_round_a_door_that_would_refuse_it) {
    static const struct {
        const char *gate, *status;
        bool opens;
    } cases[] = {
        {PRISE("conditions: { is: { name: wolf, of: source } }") GATE("Prise"), NULL, true},
        {PRISE("conditions: { is: { name: lamb, of: source } }") GATE("Prise"), NULL, false},
        {PRISE("conditions: { is: lamb }") GATE("Prise"), NULL, false},
        {PRISE("conditions: { is: lamb }") GATE("Prise, Open"), NULL, true},
        {PRISE("cost: { qi: 100 }") GATE("Prise"), NULL, true},
        {PRISE("cost: { qi: 101 }") GATE("Prise"), NULL, false},
        {PRISE("reagents: [key]") GATE("Prise"), NULL, false},
        {PRISE("range: { min: 3 }") GATE("Prise"), NULL, false},
        {PRISE("range: 0.5") GATE("Prise"), NULL, false},
        {PRISE("range: 2") GATE("Prise") "statuses: { mute: { control: silence } }", "mute", false},
        {GATE("Open") "statuses: { mute: { control: silence } }", "mute", true},
        {"spells: { Force: { effects: [unlock: {}, open: {}] } }\n" GATE("Force"), NULL, false},
        {"spells: { Pick: { conditions: { is: lamb }, effects: { unlock: {} } } }\n"
         "prefabs: { gate: { blocking: true, openable: { locked: true }, spellbook: { public: [Open, Pick] } } }",
         NULL, false},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(hunts_through(content_from(text), cases[i].gate, cases[i].status), cases[i].opens);
    }
}

static const char *search_again(ath_world *asked, const ath_landing *landing, const void *arguments, void *user) {
    (void)landing, (void)arguments;
    ath_path path;
    *(uint32_t *)user +=
        ath_find_path(asked, NULL, (ath_cell){0, 0}, (ath_cell){0, 2}, NULL, 0, &path) == ATH_ERROR_STATE;
    return NULL;
}

TEST(a_condition_cannot_upset_the_search_that_asks_it) {
    uint32_t refused = 0;
    ath_content *const content = content_from(text);
    assert_true(ath_register_condition(content, &(ath_condition_def){"curious", NULL, search_again, &refused}));
    assert_true(hunts_through(content, PRISE("conditions: { curious: {} }") GATE("Prise"), NULL));
    assert_true(refused);
}

static ath_outcome maul(ath_world *where, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    assert_ok(ath_damage(where, landing->subject, 1, 0, landing->source));
    return ATH_DONE;
}

TEST(it_attacks_with_a_hosts_effect_that_says_that_it_harms) {
    for (ath_role role = ATH_ROLE_OTHER; role <= ATH_ROLE_HARM; role++) {
        ath_content *const content = content_from(text);
        assert_false(ath_register_effect(content, &(ath_effect_def){"maul", NULL, maul, .role = (ath_role)7}));
        assert_true(ath_register_effect(content, &(ath_effect_def){"maul", NULL, maul, .role = role}));
        load_or_fail(content, "spells: { Maul: { effects: { maul: {} } } }\n"
                              "prefabs: { bear: { extends: wolf, spellbook: [Maul] } }");
        close_world(NULL);
        world = ath_create_world(content, NULL);
        ath_destroy_content(content);
        spawn_at(world, "bear", 0, 0);
        const ath_entity post = spawn_at(world, "post", 1, 0);
        wait_for(world, 2);
        assert_int_equal(is_hurt(post), role == ATH_ROLE_HARM);
    }
}

TEST(it_steps_out_of_a_diagonal_from_which_it_cannot_reach) {
    static const char *const texts[] = {
        "settings: { distance: manhattan }\n",
        "spells: { Claw: { range: 1, effects: { damage: 1 } }, Open: { range: 1, effects: { open: {} } } }\n",
    };
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        close_world(NULL);
        world = world_drawn(".#...\n"
                            ".+...\n"
                            ".#...\n",
                            texts[i], NULL);
        const ath_entity player = spawn_at(world, "player", 4, 2);
        assert_ok(ath_damage(world, spawn_at(world, "skeleton", 0, 0), 1, 0, player));
        wait_for(world, 5);
        assert_int_equal(count_events(world, ATH_EVENT_OPENED), 1);
        assert_true(is_hurt(player));

        close_world(NULL);
        world = world_drawn("..\n..\n", texts[i], NULL);
        const ath_entity cornered = spawn_at(world, "player", 1, 1);
        spawn_at(world, "skeleton", 0, 0);
        wait_for(world, 2);
        assert_true(is_hurt(cornered));
    }
}

TEST(loading_warns_of_an_attack_that_is_not_in_the_spellbook) {
    static const struct {
        const char *prefabs;
        uint32_t warnings;
    } cases[] = {
        {"prefabs: { imp: { behaviour: { attacks: [Bite] } } }", 1},
        {"prefabs: { imp: { behaviour: { attacks: [Claw, Bite] }, spellbook: { private: Claw, public: Bite } } }", 1},
        {"prefabs: { imp: { behaviour: { attacks: [Bite] }, spellbook: [Claw] }, elf: { extends: imp } }", 1},
        {"prefabs: { elf: { behaviour: { attacks: [Bite] } }, imp: { extends: elf } }", 1},
        {"prefabs: { elf: { behaviour: { attacks: [Bite] } }, imp: { extends: elf, spellbook: [Bite] } }", 0},
        {"prefabs: { imp: { behaviour: { attacks: [Bite] }, spellbook: [{ spell: Bite, disabled: true }] } }", 0},
        {"prefabs: { imp: { behaviour: { attacks: [Bite] },\n"
         "  mutable: { current: old, mutations: [{ name: old, addComponents: { spellbook: [Bite] } }] } } }",
         0},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        ath_content *const content = content_from(cases[i].prefabs);
        uint32_t count = 0;
        ath_diagnostics(content, &count);
        assert_int_equal(count, cases[i].warnings);
        assert_int_equal(has_diagnostic(content, "'imp' cannot attack with 'Bite'"), cases[i].warnings);
        ath_destroy_content(content);
    }
}

TEST(it_goes_round_what_hurts_and_gets_out_of_it) {
    draw("..~..\n"
         "..~..\n"
         ".....\n");
    const ath_entity wolf = spawn_at(world, "wolf", 0, 0);
    const ath_entity post = spawn_at(world, "post", 4, 0);
    wait_for(world, 5);
    assert_true(is_hurt(post) && !is_hurt(wolf));

    draw("~~~..\n");
    const ath_entity wader = spawn_at(world, "wolf", 0, 0);
    wait_for(world, 1.5);
    assert_in_cell(world, wader, 3, 0);

    draw("~~~~\n"
         "~..~\n"
         "~~~~\n");
    const ath_entity rover = spawn_at(world, "rover", 1, 1);
    wait_for(world, 100);
    assert_true(count_events(world, ATH_EVENT_STEPPED) > 10 && !is_hurt(rover));
}

TEST(it_keeps_near_what_it_likes_before_its_own_kind) {
    draw("..........\n"
         "..........\n");
    spawn_at(world, "post", 0, 1);
    const ath_entity lamb = spawn_at(world, "lamb", 1, 0);
    spawn_at(world, "player", 9, 0);
    wait_for(world, 5);
    assert_in_cell(world, lamb, 7, 0);
}

TEST(it_flees_when_wounded_and_fights_when_cornered) {
    draw("......\n");
    const ath_entity post = spawn_at(world, "post", 0, 0);
    const ath_entity coward = spawn_at(world, "coward", 1, 0);
    assert_ok(ath_damage(world, coward, 10000, 0, 0));
    wait_for(world, 5);
    assert_in_cell(world, coward, 5, 0);
    assert_false(is_hurt(post));
    assert_ok(ath_move(world, post, 4, 0));
    wait_for(world, 1);
    assert_true(is_hurt(post));
}

TEST(only_one_that_retaliates_turns_on_a_stranger) {
    static const char *const prefabs[] = {"wolf", "touchy"};
    for (uint32_t i = 0; i < 2; i++) {
        draw(".....\n");
        const ath_entity hero = spawn_at(world, "player", 0, 0);
        assert_ok(ath_damage(world, spawn_at(world, prefabs[i], 4, 0), 1, 0, hero));
        wait_for(world, 5);
        assert_int_equal(is_hurt(hero), i);
    }
}

TEST(crowd_control_is_obeyed) {
    static const struct {
        const char *status;
        int32_t x;
        bool bites_post, bites_hero;
    } cases[] = {{"taunted", 7, false, true}, {"afraid", 1, false, false},  {"charmed", 5, false, false},
                 {"rooted", 2, false, false}, {"silenced", 1, true, false}, {"unconscious", 2, false, false}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        draw(".........\n");
        const ath_entity post = spawn_at(world, "post", 0, 0);
        const ath_entity wolf = spawn_at(world, "wolf", 2, 0);
        const ath_entity hero = spawn_at(world, "player", 8, 0);
        give(wolf, cases[i].status, hero);
        wait_for(world, 3.5);
        assert_in_cell(world, wolf, cases[i].x, 0);
        assert_int_equal(is_hurt(post), cases[i].bites_post);
        assert_int_equal(is_hurt(hero), cases[i].bites_hero);
    }
}

TEST(under_mind_control_it_fights_its_masters_enemies) {
    draw(".......\n");
    const ath_entity friend = spawn_at(world, "wolf", 6, 0);
    give(friend, "unconscious", 0);
    give(spawn_at(world, "wolf", 3, 0), "charmed", spawn_at(world, "post", 0, 0));
    wait_for(world, 3);
    assert_true(is_hurt(friend));
}

TEST(a_sleeper_wakes_when_a_hated_one_comes_near_and_dozes_off_again) {
    draw("..........\n"
         "##########\n"
         "..........\n");
    const ath_entity sleeper = spawn_at(world, "sleeper", 0, 0);
    const ath_entity post = spawn_at(world, "post", 5, 0);
    spawn_at(world, "player", 0, 0);
    spawn_at(world, "post", 0, 2);
    wait_for(world, 5);
    assert_true(ath_has(world, sleeper, ATH_ASLEEP) && !ath_is_aware_of(world, sleeper, post));
    assert_int_equal(ath_walk(world, post, -1, 0, NULL), ATH_WALKED);
    wait_for(world, 3);
    const ath_event woke = first_event(world, ATH_EVENT_WOKE);
    assert_true(woke.other == post && woke.cause == first_event(world, ATH_EVENT_STEPPED).id && is_hurt(post));
    assert_ok(ath_destroy(world, post));
    wait_for(world, 2);
    assert_false(ath_has(world, sleeper, ATH_ASLEEP));
    wait_for(world, 2);
    assert_true(ath_has(world, sleeper, ATH_ASLEEP) && count_events(world, ATH_EVENT_FELL_ASLEEP) == 1);
    assert_ok(ath_damage(world, sleeper, 1, 0, 0));
    assert_false(ath_has(world, sleeper, ATH_ASLEEP));
}

TEST(a_chokehold_needs_a_target_that_has_not_seen_the_caster_lately) {
    draw(".....\n");
    const ath_id chokehold = id_of(world, ATH_KIND_SPELL, "Chokehold");
    const ath_entity guard = spawn_at(world, "guard", 1, 0);
    const ath_entity hero = spawn_at(world, "player", 0, 0);
    wait_for(world, 1);
    assert_int_equal(ath_judge_cast(world, hero, chokehold, guard), ATH_ACCEPTED);
    assert_ok(ath_move(world, hero, 4, 0));
    assert_true(ath_is_aware_of(world, guard, hero));
    wait_for(world, 1);
    assert_ok(ath_move(world, hero, 0, 0));
    wait_for(world, 3);
    assert_string_equal(ath_judge_cast_with(world, &(ath_cast_def){hero, {guard, .power = 1, .spell = chokehold}}).why,
                        "the target is aware of the caster");
    wait_for(world, 1.5);
    assert_int_equal(ath_judge_cast(world, hero, chokehold, guard), ATH_ACCEPTED);
    assert_ok(ath_damage(world, guard, 1, 0, hero));
    assert_int_equal(ath_judge_cast(world, hero, chokehold, guard), ATH_REFUSED_CONDITION);
}

// Sends a creature to the far end, and there has it heal what it meant to attack.
static void decide(ath_world *own, ath_entity creature, ath_intent *intent, void *user) {
    (void)user;
    if (cell_of(own, creature).x < 4) {
        *intent = (ath_intent){ATH_INTENT_GO_TO, .cell = {4, 0}};
    } else {
        *intent = (ath_intent){ATH_INTENT_CAST, id_of(own, ATH_KIND_SPELL, "Heal"), intent->target};
    }
}

TEST(a_host_can_decide_and_keep_turns_paths_and_doors) {
    ath_world_def def = ath_default_world_def();
    def.rules.decide = decide;
    world = world_drawn("..+....\n", text, &def);
    const ath_entity wolf = spawn_at(world, "wolf", 0, 0);
    const ath_entity post = spawn_at(world, "post", 6, 0);
    assert_ok(ath_damage(world, post, 50000, 0, 0));
    wait_for(world, 5);
    assert_in_cell(world, wolf, 4, 0);
    assert_int_equal(pool_of(world, post, ATH_HEALTH), 75000);
}

TEST(without_a_grid_it_casts_from_where_it_is) {
    world = world_from(text, 0, 0);
    spawn_at(world, "archer", -2, 0);
    const ath_entity post = spawn_at(world, "post", 2, 0);
    wait_for(world, 1);
    assert_int_equal(pool_of(world, post, ATH_HEALTH), 95000);
}

TEST(the_golem_burns_the_skeleton_with_its_own_lava) {
    draw("......\n");
    const ath_entity golem = spawn_at(world, "lavaGolem", 0, 0);
    const ath_entity skeleton = spawn_at(world, "skeleton", 5, 0);
    wait_for(world, 10);
    const ath_event death = first_event(world, ATH_EVENT_DIED);
    assert_true(death.subject == skeleton && death.blame == golem && is_hurt(golem));
    assert_int_equal(death.what, id_of(world, ATH_KIND_DAMAGE_TYPE, "fire"));
}

#define WORLD_TEST(name) cmocka_unit_test_teardown(name, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_attacks_the_nearest_that_it_hates_and_only_with_what_harms),
        WORLD_TEST(it_notices_one_who_joins_a_faction_and_stays_when_others_leave_the_cell),
        WORLD_TEST(it_ignores_what_it_cannot_see),
        WORLD_TEST(it_keeps_to_the_range_of_its_attacks),
        WORLD_TEST(it_follows_a_trail_through_doors_that_it_can_open),
        WORLD_TEST(it_goes_round_a_door_that_would_refuse_it),
        WORLD_TEST(a_condition_cannot_upset_the_search_that_asks_it),
        WORLD_TEST(it_attacks_with_a_hosts_effect_that_says_that_it_harms),
        WORLD_TEST(it_steps_out_of_a_diagonal_from_which_it_cannot_reach),
        WORLD_TEST(loading_warns_of_an_attack_that_is_not_in_the_spellbook),
        WORLD_TEST(it_goes_round_what_hurts_and_gets_out_of_it),
        WORLD_TEST(it_keeps_near_what_it_likes_before_its_own_kind),
        WORLD_TEST(it_flees_when_wounded_and_fights_when_cornered),
        WORLD_TEST(only_one_that_retaliates_turns_on_a_stranger),
        WORLD_TEST(crowd_control_is_obeyed),
        WORLD_TEST(under_mind_control_it_fights_its_masters_enemies),
        WORLD_TEST(a_sleeper_wakes_when_a_hated_one_comes_near_and_dozes_off_again),
        WORLD_TEST(a_chokehold_needs_a_target_that_has_not_seen_the_caster_lately),
        WORLD_TEST(a_host_can_decide_and_keep_turns_paths_and_doors),
        WORLD_TEST(without_a_grid_it_casts_from_where_it_is),
        WORLD_TEST(the_golem_burns_the_skeleton_with_its_own_lava),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
