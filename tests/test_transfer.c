#include "support/support.h"

#include <string.h>

static const char *const levels =
    "components: { notes: { friend: entity, rival: entity, motto: string, patience: time, since: instant } }\n"
    "statuses:\n"
    "  mending: { duration: 7, interval: 0.7, effects: [heal: 1], modifiers: [{ attribute: health, add: 20 }] }\n"
    "  thorny: { duration: 30, triggers: [{ when: healed, cast: Prick, target: self }] }\n"
    "spells:\n"
    "  Prick: { effects: [damage: { quantity: 0.1, damageType: pierce }] }\n"
    "  Rot: { cooldown: 3.3, charges: 2, cost: { qi: 7 },\n"
    "         effects: [damageOverTime: { quantity: 1, damageType: decay, duration: 90, interval: 4.1 }] }\n"
    "  Mend: { cooldown: 5, globalCooldown: 1, cost: { qi: 11 }, effects: [apply: mending, apply: thorny] }\n"
    "  Chant: { castDuration: 5, effects: [heal: 1], feedback: [{ when: start, until: end, sound: hum }] }\n"
    "  Glow: { effects: [heal: 1], feedback: [{ until: 9, sound: buzz }, { offset: 2, sound: pop }] }\n"
    "  Rally: { targeting: groupMembers, effects: [heal: 5] }\n"
    "prefabs:\n"
    "  egg:\n"
    "    mutable:\n"
    "      mutations: [{ name: fresh, next: old, after: 6.5 },\n"
    "                  { name: old, next: fresh, after: 4, conditions: [has: carried] }]\n"
    "  bag: { inventory: [egg, key], container: { holds: { oil: 2 } } }\n"
    "  hero:\n"
    "    health: { base: 500, current: 300, regeneration: 0.002 }\n"
    "    qi: 100\n"
    "    material: flesh\n"
    "    blocking: true\n"
    "    group: heroes\n"
    "    inventory: { items: [bag], held: key }\n"
    "    spellbook: [Rot, Mend, Chant, Glow, Rally]\n"
    "  ash: { extends: grass, mutable: { current: burnt } }\n";

typedef struct quest {
    int64_t deadline, tick;
    void *sprite;
} quest;

static const ath_field quest_fields[] = {
    {ATH_FIELD("deadline", quest, deadline, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("tick", quest, tick, LONG), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("sprite", quest, sprite, POINTER), .flags = ATH_FIELD_TRANSIENT},
};
static const ath_shape quest_shape = {ATH_SHAPE(quest, quest_fields)};

typedef struct pair {
    ath_world *here, *there;
    ath_entity hero;
} pair;

static void count_quests(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)world, (void)entity;
    ((int *)user)[0] += !before;
    ((int *)user)[1] += !after;
}

static int quests_seen[2];

static ath_content *level_content(void) {
    ath_content *const content = ath_create_content(NULL);
    const ath_id id = ath_register_component(content, &(ath_component_def){"quest", &quest_shape});
    assert_ok(ath_register_hook(content, id, count_quests, quests_seen));
    load_or_fail(content, levels);
    return content;
}

static ath_world *level_of(ath_content *content, ath_allocator allocator) {
    ath_world_def def = ath_default_world_def();
    def.width = def.height = 8;
    def.allocator = allocator;
    return ath_create_world(content, &def);
}

static pair two_levels(double here_age, double there_age) {
    ath_content *const content = level_content();
    const ath_allocator allocator = ath_default_world_def().allocator;
    pair made = {level_of(content, allocator), level_of(content, allocator)};
    ath_destroy_content(content);
    wait_for(made.here, here_age);
    wait_for(made.there, there_age);
    spawn_at(made.there, "hero", 7, 7);
    made.hero = spawn_at(made.here, "hero", 1, 2);
    return made;
}

static void end_levels(pair both) {
    ath_destroy_world(both.here);
    ath_destroy_world(both.there);
}

static ath_entity first_item(ath_world *world, ath_entity holder) {
    const ath_carrying *const carrying = ath_get(world, holder, ATH_CARRYING);
    return *(const ath_entity *)ath_items(world, carrying->items, NULL);
}

static ath_id stage_of_egg(ath_world *world, ath_entity hero) {
    return ((const ath_mutable *)ath_get(world, first_item(world, first_item(world, hero)), ATH_MUTABLE))->current;
}

static void assert_fare_alike(ath_world *a, ath_entity one, ath_world *b, ath_entity other) {
    assert_int_equal(pool_of(a, one, ATH_HEALTH), pool_of(b, other, ATH_HEALTH));
    assert_int_equal(pool_of(a, one, ATH_QI), pool_of(b, other, ATH_QI));
    assert_int_equal(stage_of_egg(a, one), stage_of_egg(b, other));
    for (ath_id id = 1; id <= ath_count_of(ath_world_content(a), ATH_KIND_COMPONENT); id++) {
        assert_int_equal(ath_has(a, one, id), ath_has(b, other, id));
    }
    for (ath_id id = 1; id <= ath_count_of(ath_world_content(a), ATH_KIND_SPELL); id++) {
        assert_int_equal(ath_cooldown_left(a, one, id), ath_cooldown_left(b, other, id));
    }
    for (ath_id id = 1; id <= ath_count_of(ath_world_content(a), ATH_KIND_STATUS); id++) {
        assert_int_equal(ath_count_stacks(a, one, id), ath_count_stacks(b, other, id));
    }
}

static void act(ath_world *world, ath_entity hero, uint32_t deed) {
    const ath_id water = id_of(world, ATH_KIND_MATERIAL, "water");
    switch (deed) {
    case 0: ath_cast_named(world, hero, "Rot", hero); break;
    case 1: ath_cast_named(world, hero, "Mend", hero); break;
    case 2: assert_ok(ath_ignite(world, hero, hero)); break;
    case 3:
        assert_ok(ath_pour_fluid(world, water, 150, 1, 2));
        assert_ok(ath_advance_ticks(world, 1));
        assert_ok(ath_drain_fluid(world, water, 150, 1, 2, NULL));
        break;
    default: break;
    }
}

// He arrives as far into a tick as he left, so that ticks fall alike for both.
TEST(a_traveller_between_worlds_of_different_ages_fares_as_one_who_stayed) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        uint64_t dice = seed;
        const pair home = two_levels(3, 0);
        pair trip = two_levels(seed % 2 ? 4000 : 0, seed % 2 ? 0 : 4000);
        for (uint32_t move = 0; move < 60; move++) {
            const uint32_t deed = random_below(&dice, 10);
            act(home.here, home.hero, deed);
            act(trip.here, trip.hero, deed);
            const ath_time pause = random_below(&dice, 1500000);
            assert_ok(ath_advance(home.here, pause));
            assert_ok(ath_advance(trip.here, pause));
            if (random_below(&dice, 3) == 0) {
                assert_ok(ath_advance_ticks(trip.there, 1 + random_below(&dice, 9)));
                assert_ok(ath_advance(trip.there, ath_now(trip.here) % (ATH_SECOND / 2)));
                trip = (pair){trip.there, trip.here, ath_transfer(trip.here, trip.hero, trip.there, NULL)};
            }
            assert_fare_alike(home.here, home.hero, trip.here, trip.hero);
        }
        end_levels(home);
        end_levels(trip);
    }
}

TEST(what_is_carried_goes_along_and_leaves_nothing_behind) {
    const pair both = two_levels(0, 0);
    const ath_entity hero = ath_transfer(both.here, both.hero, both.there, &(ath_position){4, 5});
    assert_int_equal(ath_count(both.here, 0), 0);
    assert_int_equal(ath_count(both.there, 0), 10);
    assert_true(!ath_get_passage(both.here, 1, 2) && ath_get_passage(both.there, 4, 5));
    assert_true(ath_locate(both.there, first_item(both.there, first_item(both.there, hero)))->y == 5);
    assert_true(ath_exists(both.there, ((const ath_carrying *)ath_get(both.there, hero, ATH_CARRYING))->held));
    const ath_ledger left = ath_get_ledger(both.here, id_of(both.here, ATH_KIND_MATERIAL, "oil"));
    const ath_ledger found = ath_get_ledger(both.there, id_of(both.here, ATH_KIND_MATERIAL, "oil"));
    assert_true(!left.held && !left.lying && left.drained == 2 * ATH_UNIT);
    assert_true(found.held == 4 * ATH_UNIT && found.poured == found.held);
    assert_int_equal(ath_cast_named(both.there, hero, "Rally", 0), ATH_ACCEPTED);
    wait_for(both.here, 0);
    wait_for(both.there, 0);
    assert_true(count_events(both.here, ATH_EVENT_DEPARTED) == 5 && !count_events(both.here, ATH_EVENT_DROPPED));
    assert_true(count_events(both.there, ATH_EVENT_ARRIVED) == 5 && count_events(both.there, ATH_EVENT_HEALED) == 2);

    const ath_entity bag = ath_transfer(both.there, first_item(both.there, hero), both.here, NULL);
    assert_true(!ath_has(both.here, bag, ATH_CARRIED) && ath_locate(both.here, bag)->x == 4);
    assert_false(ath_has(both.there, first_item(both.there, hero), ATH_INVENTORY));
    end_levels(both);
}

TEST(an_arrival_is_not_a_spawn) {
    const pair both = two_levels(0, 0);
    const ath_entity ash = spawn(both.here, "ash");
    assert_ok(ath_remove(both.here, ash, ATH_APPEARANCE));
    const ath_entity moved = ath_transfer(both.here, ash, both.there, NULL);
    assert_true(moved && !ath_has(both.there, moved, ATH_FLAMMABLE) && !ath_has(both.there, moved, ATH_APPEARANCE));
    end_levels(both);
}

static void restore_into(const char *bytes, size_t length, void *world) {
    assert_ok(ath_restore(world, bytes, length));
}

// A restored world works out afresh all that follows from components, so it differs if an arrival left any of it out.
TEST(every_prefab_arrives_whole_and_takes_its_part_in_the_world) {
    const pair both = two_levels(9, 2);
    const ath_content *const content = ath_world_content(both.here);
    for (ath_id prefab = 1; prefab <= ath_count_of(content, ATH_KIND_PREFAB); prefab++) {
        const ath_entity twin = ath_spawn_at(both.here, prefab, 0, 0);
        const ath_position place = {(float)(prefab % 8), (float)(prefab / 8 % 8)};
        const ath_entity moved = ath_transfer(both.here, ath_spawn_at(both.here, prefab, 0, 0), both.there, &place);
        for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_COMPONENT); id++) {
            assert_int_equal(ath_has(both.here, twin, id), ath_has(both.there, moved, id));
        }
        assert_ok(ath_destroy(both.here, twin));
    }
    assert_ok(ath_save(both.there, restore_into, both.here));
    wait_for(both.here, 30);
    wait_for(both.there, 30);
    assert_int_equal(ath_hash(both.here), ath_hash(both.there));
    assert_true(count_events(both.there, ATH_EVENT_CAST_STARTED) > 0);
    end_levels(both);
}

TEST(casts_are_cancelled_and_cues_stop) {
    const pair both = two_levels(0, 0);
    const ath_entity friend = spawn_at(both.here, "hero", 2, 2);
    assert_int_equal(ath_cast_named(both.here, both.hero, "Glow", both.hero), ATH_ACCEPTED);
    assert_int_equal(ath_cast_named(both.here, both.hero, "Chant", friend), ATH_ACCEPTED);
    assert_int_equal(ath_cast_named(both.here, friend, "Chant", both.hero), ATH_ACCEPTED);
    assert_int_equal(ath_count_cues(both.here), 3);
    const ath_entity hero = ath_transfer(both.here, both.hero, both.there, NULL);
    assert_true(!ath_count_cues(both.here) && !ath_count(both.here, ATH_CASTING));
    assert_false(ath_has(both.there, hero, ATH_CASTING));
    wait_for(both.here, 20);
    wait_for(both.there, 20);
    assert_int_equal(count_events(both.here, ATH_EVENT_CAST_CANCELLED), 2);
    assert_int_equal(count_events(both.here, ATH_EVENT_CUE_STOPPED), 3);
    assert_true(!count_events(both.there, ATH_EVENT_CUE) && !count_events(both.there, ATH_EVENT_CUE_STOPPED));
    end_levels(both);
}

TEST(a_games_components_go_by_their_tables) {
    typedef struct notes {
        ath_entity friend, rival;
        ath_text motto;
        ath_time patience, since;
    } notes;
    const pair both = two_levels(10, 2);
    const ath_id notes_id = id_of(both.here, ATH_KIND_COMPONENT, "notes");
    const ath_id quest_id = id_of(both.here, ATH_KIND_COMPONENT, "quest");
    ath_entity party[] = {both.hero, spawn(both.here, "hero")};
    const notes written = {party[1], spawn(both.here, "hero"), ath_make_string(both.here, "Onward"), 77,
                           9 * ATH_SECOND};
    assert_ok(ath_set(both.here, both.hero, notes_id, &written));
    assert_ok(ath_set(both.here, both.hero, quest_id, &(quest){15 * ATH_SECOND, 23, party}));
    assert_int_equal(ath_cast_named(both.here, party[1], "Rot", both.hero), ATH_ACCEPTED);
    memset(quests_seen, 0, sizeof quests_seen);
    assert_ok(ath_transfer_many(both.here, party, 2, both.there, NULL, party));
    ath_destroy_world(both.here);

    wait_for(both.there, 5);
    const notes *const read = ath_get(both.there, party[0], notes_id);
    const quest *const task = ath_get(both.there, party[0], quest_id);
    assert_true(read->friend == party[1] && !read->rival && read->patience == 77 && read->since == ATH_SECOND);
    assert_string_equal(ath_string(both.there, read->motto), "Onward");
    assert_true(task->deadline == 7 * ATH_SECOND && task->tick == 7 && !task->sprite);
    assert_true(quests_seen[0] == 1 && quests_seen[1] == 1);
    assert_int_equal(first_event(both.there, ATH_EVENT_DAMAGED).blame, party[1]);
    assert_int_equal(first_event(both.there, ATH_EVENT_DAMAGED).cause, first_event(both.there, ATH_EVENT_RESUMED).id);
    ath_destroy_world(both.there);
}

static void send_away(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed;
    pair *const both = user;
    if (world == both->here && ath_count_ticks(world) == 13) {
        both->hero = ath_transfer(world, both->hero, both->there, NULL);
    }
}

TEST(a_system_can_move_what_was_about_to_mutate) {
    pair both = {0};
    ath_content *const content = level_content();
    assert_true(ath_register_system(
        content, &(ath_system_def){.name = "stairs", .run = send_away, .user = &both, .before = "mutation"}));
    both.here = level_of(content, ath_default_world_def().allocator);
    both.there = level_of(content, ath_default_world_def().allocator);
    ath_destroy_content(content);
    both.hero = spawn(both.here, "egg");
    assert_ok(ath_advance_ticks(both.here, 13));
    assert_int_equal(count_events(both.here, ATH_EVENT_MUTATED), 0);
    assert_ok(ath_advance_ticks(both.there, 1));
    assert_int_equal(first_event(both.there, ATH_EVENT_MUTATED).subject, both.hero);
    end_levels(both);
}

TEST(a_refused_move_changes_neither_world) {
    const pair both = two_levels(0, 0);
    ath_world *const foreign = world_from("{}", 0, 0);
    const uint64_t hashes[] = {ath_hash(both.here), ath_hash(both.there)};
    assert_int_equal(ath_transfer(both.here, both.hero, foreign, NULL), 0);
    assert_holds(ath_last_error(both.here), "same content");
    assert_int_equal(ath_transfer(both.here, both.hero, both.here, NULL), 0);
    assert_int_equal(ath_transfer(both.here, both.hero, NULL, NULL), 0);
    assert_int_equal(ath_transfer(NULL, both.hero, both.there, NULL), 0);
    assert_int_equal(ath_transfer(both.here, both.hero, both.there, &(ath_position){.x = 1e30F}), 0);
    assert_int_not_equal(ath_transfer_many(both.here, (ath_entity[]){both.hero, 999}, 2, both.there, NULL, NULL),
                         ATH_OK);
    assert_true(ath_hash(both.here) == hashes[0] && ath_hash(both.there) == hashes[1]);
    ath_destroy_world(foreign);
    end_levels(both);
}

TEST(running_out_of_memory_there_leaves_the_traveller_whole) {
    ath_content *const content = level_content();
    ath_world *const here = level_of(content, ath_default_world_def().allocator);
    const ath_entity hero = spawn_at(here, "hero", 1, 2);
    for (uint32_t deed = 0; deed < 3; deed++) {
        act(here, hero, deed);
    }
    const uint64_t hash = ath_hash(here);
    size_t failures = 0;
    for (ath_entity arrival = 0; !arrival; failures++) {
        assert_int_equal(ath_hash(here), hash);
        counting_allocator counter = {0};
        ath_world *const there = level_of(content, count_with(&counter));
        counter.fail_at = counter.allocations + failures + 1;
        arrival = ath_transfer(here, hero, there, NULL);
        assert_int_equal(arrival != 0, counter.allocations < counter.fail_at);
        ath_destroy_world(there);
        assert_int_equal(counter.bytes, 0);
    }
    assert_true(failures > 10);
    ath_destroy_world(here);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_traveller_between_worlds_of_different_ages_fares_as_one_who_stayed),
        cmocka_unit_test(what_is_carried_goes_along_and_leaves_nothing_behind),
        cmocka_unit_test(an_arrival_is_not_a_spawn),
        cmocka_unit_test(every_prefab_arrives_whole_and_takes_its_part_in_the_world),
        cmocka_unit_test(casts_are_cancelled_and_cues_stop),
        cmocka_unit_test(a_games_components_go_by_their_tables),
        cmocka_unit_test(a_system_can_move_what_was_about_to_mutate),
        cmocka_unit_test(a_refused_move_changes_neither_world),
        cmocka_unit_test(running_out_of_memory_there_leaves_the_traveller_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
