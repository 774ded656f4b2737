#include "support/arena.h"
#include "support/saves.h"

#include <stdlib.h>

static const char *const text =
    "statuses: { glow: { duration: 3 }, quick: { modifiers: { attribute: haste, add: 1 } } }\n"
    "spells:\n"
    "  Show:\n"
    "    castDuration: 2\n"
    "    feedback:\n"
    "      - { when: start, animation: wave, anchor: hand, heldItem: wand, until: end }\n"
    "      - { when: start, offset: 0.5, sound: hum }\n"
    "      - { when: land, offset: 0.25, particles: sparks, geometry: ring, until: 1 }\n"
    "      - { when: end, offset: 1, sound: sigh }\n"
    "      - { when: cancel, offset: 0.125, sound: fizz }\n"
    "  Lamp: { targeting: self, feedback: { light: { radius: 4, color: amber }, until: recast } }\n"
    "  Glow: { effects: { apply: glow }, feedback: { light: 2, while: glow } }\n"
    "  Ray: { payload: channelledDuration, castDuration: 3, effects: { damage: 60 }, feedback: { sound: buzz, until: "
    "end } }\n"
    "  Smite: { payload: channelledDuration, castDuration: 3, effects: { damage: 100 }, feedback: { sound: buzz, "
    "until: end } }\n"
    "  Bolt: { projectile: 2, feedback: [{ when: launch, particles: trail, until: impact }, { sound: thud }] }\n"
    "  Nova: { targeting: { shape: groundTargettedAOE, radius: 9 }, feedback: [{ sound: boom, until: 2 }, { on: "
    "target, sound: ouch }] }";

TEST(cues_come_at_their_exact_times) {
    open_arena(text);
    assert_casts("Show", dummy);
    wait_for(world, 9);
    assert_times(ATH_EVENT_CUE, "0 0.5 2.25 3");
    assert_times(ATH_EVENT_CUE_STOPPED, "2 3.25");
    const ath_event first = first_event(world, ATH_EVENT_CUE);
    assert_true(first.subject == mage && first.detail == 1);
    assert_int_equal(first_event(world, ATH_EVENT_CUE_STOPPED).cause, first.id);
}

TEST(haste_hurries_the_cues_within_a_cast_and_its_progress) {
    open_arena(text);
    give_status(mage, "quick", 0);
    assert_casts("Show", dummy);
    wait_for(world, 0.25);
    assert_times(ATH_EVENT_CUE, "0 0.25");
    assert_true(ath_cast_progress(world, mage) == 0.25 && ath_cast_progress(world, dummy) < 0);
}

TEST(a_cast_that_ends_early_stops_its_cues_and_starts_no_later_ones) {
    for (uint32_t way = 0; way < 3; way++) {
        open_arena(text);
        assert_casts("Show", dummy);
        wait_for(world, 0.25);
        assert_ok(way == 0   ? ath_cancel_cast(world, mage)
                  : way == 1 ? ath_destroy(world, mage)
                             : ath_damage(world, mage, ath_units(100), 0, 0));
        wait_for(world, 9);
        assert_times(ATH_EVENT_CUE, "0.375");
        assert_times(ATH_EVENT_CUE_STOPPED, "0.25");
    }
}

TEST(a_landing_that_ends_its_channel_leaves_no_cue_playing) {
    open_arena(text);
    assert_casts("Ray", dummy);
    wait_for(world, 9);
    assert_times(ATH_EVENT_CUE, "1");
    assert_times(ATH_EVENT_CUE_STOPPED, "2");
    assert_casts("Smite", spawn(world, "dummy"));
    wait_for(world, 9);
    assert_int_equal(ath_count_cues(world), 0);
}

TEST(a_light_lasts_until_the_next_cast_or_death) {
    open_arena(text);
    for (uint32_t i = 1; i <= 3; i++) {
        assert_casts("Lamp", 0);
        assert_int_equal(ath_count_cues(world), i % 2);
    }
    assert_ok(ath_damage(world, mage, ath_units(100), 0, 0));
    assert_int_equal(ath_count_cues(world), 0);
}

TEST(a_cue_lasts_as_long_as_any_instance_of_its_status) {
    open_arena(text);
    assert_casts("Glow", dummy);
    wait_for(world, 1);
    assert_casts("Glow", dummy);
    wait_for(world, 9);
    assert_times(ATH_EVENT_CUE, "");
    assert_times(ATH_EVENT_CUE_STOPPED, "4");
}

TEST(cues_ride_on_projectiles_and_play_at_points_and_on_each_target) {
    open_arena(text);
    assert_casts("Bolt", dummy);
    wait_for(world, 2);
    assert_int_equal(first_event(world, ATH_EVENT_CUE).subject, first_event(world, ATH_EVENT_LAUNCHED).subject);
    assert_times(ATH_EVENT_CUE, "0 1.5");
    assert_times(ATH_EVENT_CUE_STOPPED, "1.5");
    spawn_at(world, "dummy", 7, 7);
    assert_int_equal(cast_at_point("Nova", 6.5F, 4), ATH_ACCEPTED);
    wait_for(world, 9);
    const ath_event boom = first_event(world, ATH_EVENT_CUE);
    assert_true(!boom.subject && ath_event_point(&boom).x == 6.5F && ath_event_point(&boom).y == 4);
    assert_times(ATH_EVENT_CUE, "2 2 2");
    assert_times(ATH_EVENT_CUE_STOPPED, "4");
}

TEST(a_cue_that_could_never_play_is_refused) {
    assert_refused("spells: { S: { feedback: { when: launch, sound: a } } }", "needs a spell with a 'projectile'");
    assert_refused("spells: { S: { feedback: { when: end, until: end, sound: a } } }", "over before");
    assert_refused("spells: { S: { feedback: { until: recats, sound: a } } }", "recast");
    assert_refused("spells: { S: { feedback: { until: stunned, sound: a } } }", "write 'while: stunned'");
    assert_refused("spells: { S: { feedback: { until: 1, while: stunned, sound: a } } }", "not both");
}

TEST(a_restored_world_lists_each_lasting_cue_with_its_place) {
    open_arena("spells:\n"
               "  Smoke:\n"
               "    targeting: { shape: groundTargettedAOE, radius: 1 }\n"
               "    feedback:\n"
               "      - { until: 5, particles: smoke }\n"
               "      - { until: recast, on: point, light: 2 }\n"
               "      - { until: 5, on: source, sound: cough }");
    assert_int_equal(cast_at_point("Smoke", 7, 8), ATH_ACCEPTED);
    wait_for(world, 1);
    const uint64_t first = first_event(world, ATH_EVENT_CUE).id;
    const saved save = save_of(world);
    wait_for(world, 5);
    assert_int_equal(ath_list_cues(world, NULL, 0), 1);
    assert_ok(ath_restore(world, save.bytes, save.size));
    free(save.bytes);
    ath_lasting_cue cues[4] = {0};
    assert_int_equal(ath_list_cues(world, cues, 1), 3);
    assert_int_equal(cues[1].handle, 0);
    assert_int_equal(ath_list_cues(world, cues, 4), 3);
    uint32_t seen = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const uint64_t nth = cues[i].handle - first;
        seen |= 1U << nth;
        assert_int_equal(cues[i].subject, nth == 2 ? mage : 0);
        assert_true(nth == 2 || (cues[i].point.x == 7 && cues[i].point.y == 8));
    }
    assert_int_equal(seen, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(cues_come_at_their_exact_times),
        ARENA_TEST(haste_hurries_the_cues_within_a_cast_and_its_progress),
        ARENA_TEST(a_cast_that_ends_early_stops_its_cues_and_starts_no_later_ones),
        ARENA_TEST(a_landing_that_ends_its_channel_leaves_no_cue_playing),
        ARENA_TEST(a_light_lasts_until_the_next_cast_or_death),
        ARENA_TEST(a_cue_lasts_as_long_as_any_instance_of_its_status),
        ARENA_TEST(cues_ride_on_projectiles_and_play_at_points_and_on_each_target),
        ARENA_TEST(a_cue_that_could_never_play_is_refused),
        ARENA_TEST(a_restored_world_lists_each_lasting_cue_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
