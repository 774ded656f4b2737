#include "support/support.h"

#include "base/random.h"
#include "ecs/timers.h"

#include <math.h>
#include <string.h>

typedef struct note {
    char *log;
    char letter;
} note;

static void write_letter(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed;
    const note *const entry = user;
    entry->log[strlen(entry->log)] = entry->letter;
    assert_int_equal(ath_advance(world, 1), ATH_ERROR_STATE);
}

TEST(systems_run_where_and_as_often_as_they_ask) {
    char log[64] = "";
    note notes[] = {{log, 'z'}, {log, 'a'}, {log, 'p'}, {log, 'f'}, {log, 'x'}};
    ath_content *const content = ath_create_content(NULL);
    const ath_system_def systems[] = {
        {"last", write_letter, &notes[0]},
        {"first", write_letter, &notes[1], .before = "mutation"},
        {"period", write_letter, &notes[2], ATH_EVERY_PERIOD, .period = ATH_SECOND},
        {"frame", write_letter, &notes[3], ATH_EVERY_FRAME},
        {"never", write_letter, &notes[4]},
    };
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        assert_true(ath_register_system(content, &systems[i]));
    }
    assert_false(ath_register_system(content, &(ath_system_def){"lost", write_letter, .before = "lunch"}));
    load_or_fail(content, "settings: { phases: { last: 2, never: off } }");
    ath_world *const world = ath_create_world(content, NULL);
    assert_int_equal(ath_load_text(content, "late.yaml", ""), ATH_ERROR_STATE);
    wait_for(world, 0.499999);
    wait_for(world, 1.6);
    assert_string_equal(log, "fapazapazf");
    assert_ok(ath_advance_ticks(world, 1));
    assert_int_equal(ath_now(world), 2500000);
    assert_int_equal(ath_count_ticks(world), 5);
    ath_destroy_world(world);
    ath_destroy_content(content);
}

static void count_last_events(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed;
    *(uint32_t *)user = count_events(world, ATH_EVENT_MUTATED);
}

TEST(busy_steps_lose_no_events_and_a_system_can_read_those_of_the_last) {
    enum { BLINKERS = 3000 };
    for (int32_t has_system = 0; has_system < 2; has_system++) {
        ath_content *const content = content_from("prefabs: { blinker: { health: 5, mutable: { mutations: "
                                                  "[{ name: on, next: on, chanceToMutate: 1 }] } } }");
        uint32_t seen = 0;
        assert_true(!has_system ||
                    ath_register_system(content, &(ath_system_def){"reader", count_last_events, .user = &seen}));
        ath_world *const world = ath_create_world(content, NULL);
        ath_entity last = 0;
        for (uint32_t i = 0; i < BLINKERS; i++) {
            last = spawn(world, "blinker");
        }
        for (uint32_t step = 0; step < 3; step++) {
            assert_ok(ath_damage(world, last, ATH_UNIT, 0, 0));
            assert_ok(ath_advance_ticks(world, 1));
            assert_int_equal(ath_events(world, NULL)->kind, ATH_EVENT_DAMAGED);
            assert_int_equal(count_events(world, ATH_EVENT_MUTATED), BLINKERS);
            assert_int_equal(seen, has_system && step ? BLINKERS : 0);
        }
        ath_destroy_world(world);
        ath_destroy_content(content);
    }
}

enum { TIMERS = 20000 };

static struct {
    uint64_t seed;
    uint32_t scheduled, fired, last_serial;
    ath_time last_time;
} trial;

static void schedule_at_random(ath_world *world) {
    // Few distinct delays of each size, so that ties between the levels of the wheel are common.
    static const ath_time units[] = {1, 300, 250000, 2000000, 100000000};
    const ath_time unit = units[random_below(&trial.seed, COUNT_OF(units))];
    const ath_time time = (world->now / unit + 1 + random_below(&trial.seed, 8)) * unit;
    const bool at_once = random_below(&trial.seed, 20) == 0;
    ath_set_timer(world, ATH_TIMER_SYSTEM, at_once ? world->now : time, (ath_timer){.serial = ++trial.scheduled});
}

static void check_order(ath_world *world, const ath_timer *timer) {
    assert_int_equal(world->now, ath_timer_time(timer));
    assert_true(world->now > trial.last_time || (world->now == trial.last_time && timer->serial > trial.last_serial));
    trial.last_time = world->now;
    trial.last_serial = timer->serial;
    trial.fired++;
    if (trial.scheduled < TIMERS) {
        schedule_at_random(world);
    }
}

static void check_each(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, check_order, NULL);
}

TEST(timers_fire_at_their_microsecond_with_ties_in_order) {
    for (uint64_t seed = 1; seed <= 5; seed++) {
        ath_world *const world = world_from("settings: { tick: 60 }", 0, 0);
        ath_registry registry = *world->registry;
        registry.timers[ATH_TIMER_SYSTEM].fire = check_each;
        world->registry = &registry;
        memset(&trial, 0, sizeof trial);
        trial.seed = seed;
        for (uint32_t i = 0; i < 500; i++) {
            schedule_at_random(world);
        }
        while (trial.fired < trial.scheduled && world->now < 100000 * ATH_SECOND) {
            assert_ok(ath_advance(world, random_below(&trial.seed, 1U << random_below(&trial.seed, 26))));
        }
        assert_int_equal(trial.fired, TIMERS);
        ath_destroy_world(world);
    }
}

TEST(the_portable_logarithm_matches_the_c_library) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 100000; i++) {
        const float fraction = ldexpf((float)(1 + random_below(&seed, 999999)) / 1e6F, -(int)random_below(&seed, 50));
        assert_true(fabs(ath_exponential(fraction) / -log1p(-(double)fraction) - 1) < 1e-6);
    }
    assert_true(ath_open_fraction(0) > 0 && ath_open_fraction(UINT64_MAX) < 1);
}

TEST(numbers_are_rounded_once_and_read_without_the_locale) {
    assert_int_equal(ath_seconds(4.1), 4100000);
    assert_int_equal(ath_units(-0.0015), -2);
    double number = 0;
    assert_true(ath_parse_number("-1.25e2", &number) && number == -125);
    assert_true(ath_parse_number(".5", &number) && number == 0.5);
    assert_true(ath_parse_number("0e400", &number) && number == 0);
    const char *const wrong[] = {"", "1,5", "1e", "nan", "1e999", "0x10", "1 "};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(ath_parse_number(wrong[i], &number));
    }
    assert_true(ath_as_written(0.1F) == 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_run_where_and_as_often_as_they_ask),
        cmocka_unit_test(timers_fire_at_their_microsecond_with_ties_in_order),
        cmocka_unit_test(the_portable_logarithm_matches_the_c_library),
        cmocka_unit_test(numbers_are_rounded_once_and_read_without_the_locale),
        cmocka_unit_test(busy_steps_lose_no_events_and_a_system_can_read_those_of_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
