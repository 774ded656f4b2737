#include "support/arena.h"

#include <string.h>

static const char *const text =
    "spells:\n"
    "  Open: { effects: [open] }\n"
    "  Close: { effects: [close] }\n"
    "  Lock: { effects: [lock] }\n"
    "  Enter: { effects: [unlock, open, { heal: { quantity: 1, to: source } }] }\n"
    "  Crank: { payload: channelledActive, castDuration: 2.5, effects: [{ damage: 1 }, open] }\n"
    "  Flip: { effects: [switch] }\n"
    "  Take: { range: 3, effects: [take] }\n"
    "  Drop: { effects: [drop] }\n"
    "  Hold: { effects: [hold] }\n"
    "  Throw: { effects: { throw: 5 } }\n"
    "  Study: { effects: [use, inspect, examine] }\n"
    "  Change: { effects: [{ addComponents: { mass: 9 } }, { removeComponents: [qi] }, { mutate: old }] }\n"
    "  Shove: { effects: { knockBack: 4 } }\n"
    "  Tug: { effects: { knockBack: -9 } }\n"
    "  Vanish: { effects: [{ destroy: { to: source } }, destroy, { damage: 1 }, { spawn: brass }] }\n"
    "prefabs:\n"
    "  brass: { participant: true }\n"
    "  gate: { participant: true, blocking: true, opaque: true, openable: {} }\n"
    "  vault: { extends: gate, openable: { locked: true, key: brass } }\n"
    "  ajar: { extends: gate, openable: { open: true } }\n"
    "  handle: { participant: true, switchable: { circuit: hall } }\n"
    "  bulb: { wired: hall, switchable: {} }\n"
    "  farBulb: { wired: cellar, switchable: {} }\n"
    "  portcullis: { extends: gate, wired: hall, triggers: [\n"
    "    { when: switchedOn, cast: Open, target: self }, { when: switchedOff, cast: Close, target: self }] }\n"
    "  porter: { participant: true, inventory: { items: [brass], held: brass, slots: 2 } }\n"
    "  egg: { participant: true, mutable: { mutations: [{ name: young }, { name: old }] } }";

static bool is_on(ath_entity entity) {
    return ((const ath_switchable *)ath_get(world, entity, ATH_SWITCHABLE))->on;
}

TEST(an_open_door_that_is_made_an_obstacle_is_one_only_once_it_closes) {
    open_arena("spells: { Close: { effects: [close] }, Board: { effects: { addComponents: { opaque: true } } } }\n"
               "prefabs: { frame: { participant: true, openable: { open: true } } }");
    const ath_entity frame = spawn_at(world, "frame", 4, 2);
    assert_ok(ath_set(world, frame, ATH_BLOCKING, NULL));
    assert_casts("Board", frame);
    assert_int_equal(ath_get_passage(world, 4, 2), 0);
    assert_casts("Close", frame);
    assert_int_equal(ath_get_passage(world, 4, 2), ATH_PASSAGE_BLOCKED | ATH_PASSAGE_OPAQUE);
}

TEST(an_open_door_stops_nothing_and_closes_when_the_way_is_clear) {
    open_arena(text);
    const ath_entity gate = spawn_at(world, "ajar", 4, 2);
    assert_int_equal(ath_get_passage(world, 4, 2), 0);
    assert_string_equal(why_not("Open", gate), "it is open already");
    assert_string_equal(why_not("Lock", gate), "it is open");
    assert_ok(ath_move(world, dummy, 4, 2));
    assert_string_equal(why_not("Close", gate), "someone is in the way");
    assert_ok(ath_move(world, dummy, 5, 2));
    assert_casts("Close", gate);
    assert_int_equal(ath_get_passage(world, 4, 2), ATH_PASSAGE_BLOCKED | ATH_PASSAGE_OPAQUE);
    assert_casts("Lock", gate);
    assert_int_equal(cast_by(mage, "Open", gate), ATH_REFUSED_CONDITION);
    assert_casts("Enter", gate);
    assert_true(ath_can_see(world, mage, dummy));
}

TEST(a_lock_needs_its_key_and_leaves_it_with_the_caster) {
    open_arena(text);
    const ath_entity vault = spawn_at(world, "vault", 4, 2);
    const ath_entity key = spawn(world, "brass");
    assert_string_equal(why_not("Enter", vault), "it needs a key");
    assert_ok(ath_give(world, mage, key));
    assert_casts("Enter", vault);
    assert_true(!ath_has(world, vault, ATH_BLOCKING) && ath_has(world, key, ATH_CARRIED));
}

TEST(a_channels_verb_happens_at_its_end_and_not_if_released) {
    open_arena(text);
    const ath_entity gate = spawn_at(world, "gate", 4, 2);
    assert_casts("Crank", gate);
    wait_for(world, 2);
    assert_ok(ath_release_cast(world, mage));
    assert_casts("Crank", gate);
    wait_for(world, 9);
    assert_int_equal(first_event(world, ATH_EVENT_CAST_CANCELLED).detail, ATH_CANCELLED_RELEASED);
    assert_times(ATH_EVENT_DAMAGED, "3 4");
    assert_times(ATH_EVENT_OPENED, "4.5");
}

TEST(a_switch_sets_off_its_own_circuit) {
    open_arena(text);
    const ath_entity handle = spawn(world, "handle");
    const ath_entity bulb = spawn(world, "bulb");
    const ath_entity far = spawn(world, "farBulb");
    const ath_entity portcullis = spawn_at(world, "portcullis", 9, 9);
    assert_casts("Flip", handle);
    assert_true(is_on(handle) && is_on(bulb) && !is_on(far) && !ath_has(world, portcullis, ATH_BLOCKING));
    assert_casts("Flip", handle);
    assert_true(!is_on(handle) && !is_on(bulb) && ath_has(world, portcullis, ATH_BLOCKING));
    assert_string_equal(why_not("Flip", dummy), "it has no switch");
}

TEST(a_carried_thing_goes_with_its_holder_until_dropped_or_thrown) {
    open_arena(text);
    assert_string_equal(why_not("Drop", dummy), "the caster is not carrying it");
    assert_casts("Take", dummy);
    assert_casts("Hold", dummy);
    assert_int_equal(((const ath_carrying *)ath_get(world, mage, ATH_CARRYING))->held, dummy);
    assert_int_equal(ath_give(world, dummy, mage), ATH_ERROR_STATE);
    assert_ok(ath_move(world, mage, 7, 7));
    assert_at(dummy, 7, 7);
    assert_casts("Drop", dummy);
    assert_true(!ath_has(world, mage, ATH_CARRYING) && ath_has(world, dummy, ATH_POSITION));
    assert_casts("Take", dummy);
    build_wall(11, 7);
    assert_casts("Throw", dummy);
    assert_at(dummy, 10, 7);
}

TEST(an_inventory_starts_full_can_be_looted_and_spills_when_destroyed) {
    open_arena(text);
    const ath_entity porter = spawn_at(world, "porter", 3, 3);
    const ath_carrying carrying = *(const ath_carrying *)ath_get(world, porter, ATH_CARRYING);
    const ath_entity packed = *(const ath_entity *)ath_items(world, carrying.items, NULL);
    assert_int_equal(ath_give(world, porter, dummy), ATH_ERROR_STATE);
    assert_holds(ath_last_error(world), "no room");
    assert_string_equal(why_not("Take", carrying.held), "someone else has it");
    assert_ok(ath_damage(world, porter, ath_units(100), 0, 0));
    assert_casts("Take", carrying.held);
    assert_ok(ath_destroy(world, porter));
    assert_at(packed, 3, 3);
    assert_at(carrying.held, 2, 2);
}

TEST(using_and_looking_say_who_did_it) {
    open_arena(text);
    assert_casts("Study", dummy);
    wait_for(world, 0);
    for (int kind = ATH_EVENT_USED; kind <= ATH_EVENT_EXAMINED; kind++) {
        const ath_event event = first_event(world, (ath_event_kind)kind);
        assert_true(event.subject == dummy && event.other == mage);
    }
}

TEST(effects_change_components_and_stages) {
    open_arena(text);
    const ath_entity egg = spawn(world, "egg");
    assert_casts("Change", egg);
    wait_for(world, 0.5);
    assert_true(ath_has(world, egg, id_of(world, ATH_KIND_COMPONENT, "mass")) && !ath_has(world, egg, ATH_QI));
    assert_int_equal(first_event(world, ATH_EVENT_MUTATED).what, id_of(world, ATH_KIND_STAGE, "old"));
}

TEST(pushes_stop_at_walls_and_pulls_beside_the_caster) {
    open_arena(text);
    build_wall(12, 2);
    assert_casts("Shove", dummy);
    assert_at(dummy, 9, 2);
    assert_casts("Shove", dummy);
    assert_at(dummy, 11, 2);
    assert_casts("Tug", dummy);
    assert_at(dummy, 3, 2);
}

TEST(a_spell_that_destroys_both_sides_succeeds_and_lands_nothing_more) {
    open_arena(text);
    assert_casts("Vanish", dummy);
    wait_for(world, 0);
    assert_int_equal(ath_count(world, 0), 0);
    assert_times(ATH_EVENT_CAST_SUCCEEDED, "0");
}

TEST(a_door_changes_its_passage_in_one_event) {
    open_arena("spells: {}");
    const ath_entity door = spawn_at(world, "door", 3, 2);
    wait_for(world, 0);
    for (uint32_t closes = 0; closes < 2; closes++) {
        assert_casts(closes ? "Close" : "Open", door);
        wait_for(world, 0);
        assert_int_equal(count_events(world, ATH_EVENT_PASSAGE_CHANGED), 1);
        const ath_event change = first_event(world, ATH_EVENT_PASSAGE_CHANGED);
        assert_int_equal(change.detail, closes ? ATH_PASSAGE_BLOCKED | ATH_PASSAGE_OPAQUE : 0);
        assert_int_equal(change.cause, first_event(world, closes ? ATH_EVENT_CLOSED : ATH_EVENT_OPENED).id);
    }
}

static void drop_a_gate(ath_world *in, ath_entity entity, const void *before, void *after, void *user) {
    (void)entity, (void)user;
    if (before && !after) {
        spawn_at(in, "door", 9, 9);
    }
}

TEST(a_hook_can_block_another_cell_while_a_door_opens) {
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_register_hook(content, ATH_BLOCKING, drop_a_gate, NULL));
    open_arena_with(content, "spells: {}", NULL);
    assert_casts("Open", spawn_at(world, "door", 3, 2));
    assert_int_equal(ath_get_passage(world, 3, 2), 0);
    assert_int_equal(ath_get_passage(world, 9, 9), ATH_PASSAGE_BLOCKED | ATH_PASSAGE_OPAQUE);
}

TEST(a_full_bag_keeps_its_order_whatever_leaves_it) {
    enum { MOST = 100 };
    open_arena(text);
    const ath_entity mule = ath_spawn(world, 0);
    assert_ok(ath_set(world, mule, ATH_INVENTORY, NULL));
    ath_entity expected[MOST];
    uint32_t count = 0;
    uint64_t seed = 5;
    for (uint32_t round = 0; round < 60; round++) {
        for (const uint32_t wanted = 20 + random_below(&seed, MOST - 20); count < wanted; count++) {
            expected[count] = spawn(world, "brass");
            assert_ok(ath_give(world, mule, expected[count]));
        }
        for (uint32_t left = random_below(&seed, count); left-- > 0;) {
            const uint32_t nth = random_below(&seed, round % 2 ? count : 1);
            assert_ok(ath_destroy(world, expected[nth]));
            memmove(expected + nth, expected + nth + 1, (--count - nth) * sizeof *expected);
        }
        uint32_t carried = 0;
        const ath_carrying *const bag = ath_get(world, mule, ATH_CARRYING);
        assert_memory_equal(ath_items(world, bag->items, &carried), expected, count * sizeof *expected);
        assert_int_equal(carried, count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_open_door_stops_nothing_and_closes_when_the_way_is_clear),
        ARENA_TEST(a_lock_needs_its_key_and_leaves_it_with_the_caster),
        ARENA_TEST(a_channels_verb_happens_at_its_end_and_not_if_released),
        ARENA_TEST(a_switch_sets_off_its_own_circuit),
        ARENA_TEST(a_carried_thing_goes_with_its_holder_until_dropped_or_thrown),
        ARENA_TEST(an_inventory_starts_full_can_be_looted_and_spills_when_destroyed),
        ARENA_TEST(using_and_looking_say_who_did_it),
        ARENA_TEST(effects_change_components_and_stages),
        ARENA_TEST(pushes_stop_at_walls_and_pulls_beside_the_caster),
        ARENA_TEST(a_spell_that_destroys_both_sides_succeeds_and_lands_nothing_more),
        ARENA_TEST(an_open_door_that_is_made_an_obstacle_is_one_only_once_it_closes),
        ARENA_TEST(a_door_changes_its_passage_in_one_event),
        ARENA_TEST(a_hook_can_block_another_cell_while_a_door_opens),
        ARENA_TEST(a_full_bag_keeps_its_order_whatever_leaves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
