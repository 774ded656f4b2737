// The first difference between two worlds.
#include "support/play.h"

#include <string.h>

#define THINGS                                                                                                         \
    "spells: { Nip: { effects: [damageOverTime: { quantity: 1, duration: 9, interval: 3 }] } }\n"                      \
    "prefabs: { rat: { health: 10, spellbook: [Nip] } }\n"
#define RAT "tick 0: rat (entity 4294967296): "

static ath_world *was, *now;
static ath_entity rat;

static void start(void) {
    was = world_from(THINGS, 8, 8);
    now = world_from("materials: { tar: { flows: { rate: 0.1 } } }\ncomponents: { luck: {} }\n" THINGS, 8, 8);
    rat = spawn_at(was, "rat", 1, 1);
    assert_int_equal(spawn_at(now, "rat", 1, 1), rat);
}

static ath_difference expect(ath_difference_kind kind, const char *sentence) {
    ath_difference difference;
    assert_ok(ath_compare(was, now, &difference));
    assert_string_equal(difference.sentence, sentence);
    assert_int_equal(difference.kind, kind);
    ath_destroy_world(was);
    ath_destroy_world(now);
    return difference;
}

TEST(entities_are_named_with_their_fields) {
    start();
    expect(ATH_DIFFERENCE_NONE, "");
    start();
    ath_damage(now, rat, 1950, 0, 0);
    const ath_difference hurt = expect(ATH_DIFFERENCE_ENTITY, RAT "health.current was 10 and is now 8.05");
    assert_int_equal(hurt.entity, rat);
    assert_string_equal(hurt.field, "health.current");
    start();
    ath_move(now, rat, 1.0000001F, 1);
    expect(ATH_DIFFERENCE_ENTITY, RAT "position.x was 1 and is now 1.00000012");
    start();
    ath_enable_spell(now, rat, id_of(now, ATH_KIND_SPELL, "Nip"), false);
    expect(ATH_DIFFERENCE_ENTITY, RAT "spellbook.private[0].disabled was false and is now true");
    start();
    ath_set(now, rat, id_of(now, ATH_KIND_COMPONENT, "luck"), NULL);
    expect(ATH_DIFFERENCE_ENTITY, RAT "luck was absent and is now there");
    start();
    ath_destroy(now, rat);
    expect(ATH_DIFFERENCE_ENTITY, RAT "it was there and is now absent");
}

TEST(cells_are_named_with_their_materials) {
    start();
    ath_pour_fluid(now, id_of(now, ATH_KIND_MATERIAL, "tar"), 250, 3, 4);
    assert_int_equal(expect(ATH_DIFFERENCE_CELL, "tick 0: cell 3, 4: the depth of tar was 0 and is now 0.25").cell.y,
                     4);
    start();
    ath_set_terrain(was, 2, 5, &(ath_terrain){.floor = 500});
    expect(ATH_DIFFERENCE_CELL, "tick 0: cell 2, 5: floor was 0.5 and is now 0");
}

TEST(clocks_ledgers_and_timers_are_named) {
    start();
    wait_for(now, 0.5);
    expect(ATH_DIFFERENCE_WORLD, "tick 1: the time was 0 and is now 0.5");
    start();
    ath_pour_fluid(was, id_of(was, ATH_KIND_MATERIAL, "oil"), 250, 3, 4);
    ath_drain_fluid(was, id_of(was, ATH_KIND_MATERIAL, "oil"), 250, 3, 4, NULL);
    expect(ATH_DIFFERENCE_WORLD, "tick 0: the volume of oil poured was 0.25 and is now 0");
    start();
    ath_cast_named(was, spawn(was, "rat"), "Nip", rat);
    ath_cast_with(now,
                  &(ath_cast_def){spawn(now, "rat"), {rat, .power = 2, .spell = id_of(now, ATH_KIND_SPELL, "Nip")}});
    expect(ATH_DIFFERENCE_TIMER, RAT "a timer's power was 1 and is now 2");
}

TEST(any_move_of_random_play_is_found) {
    ath_content *const content = play_content("");
    const ath_world_def def = play_world_def(3);
    was = ath_create_world(content, &def);
    now = ath_create_world(content, &def);
    player hand = {.seed = 3};
    for (uint32_t i = 0; i < 200; i++) {
        assert_ok(ath_copy_world(was, now));
        const ath_time wait = play_a_move(now, &hand);
        ath_difference difference;
        assert_ok(ath_compare(was, now, &difference));
        assert_int_equal(difference.kind == ATH_DIFFERENCE_NONE, ath_hash(was) == ath_hash(now));
        assert_true(!difference.kind || strcmp(difference.was, difference.now) != 0);
        assert_ok(ath_advance(now, wait));
    }
    ath_destroy_world(was);
    ath_destroy_world(now);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_are_named_with_their_fields),
        cmocka_unit_test(cells_are_named_with_their_materials),
        cmocka_unit_test(clocks_ledgers_and_timers_are_named),
        cmocka_unit_test(any_move_of_random_play_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
