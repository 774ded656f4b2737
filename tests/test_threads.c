// A world that is large and busy enough for every phase to share its work out.
#include "portability/workers.h"
#include "support/matter.h"

enum { WIDTH = 512, HEIGHT = 320, TICKS = 12 };

static void fill_cell(ath_world *world, int32_t x, int32_t y, uint64_t *dice) {
    static const char *const fluids[] = {"water", "oil", "blood", "lava"};
    static const char *const things[] = {"rat", "oilBarrel", "skeleton", "grass", "grass"};
    if (!random_below(dice, 40)) {
        set_cell(world, x, y, true, 0);
        return;
    }
    if (x % 40 < 9 && y % 14 < 4) {
        pour(world, fluids[(x / 40 + y / 14) % 4], 1500, x, y);
    }
    if (random_below(dice, 4)) {
        spawn_at(world, "grass", (float)x, (float)y);
    }
    const uint32_t nth = random_below(dice, 400);
    if (nth < COUNT_OF(things)) {
        spawn_at(world, things[nth], (float)x, (float)y);
    }
    if (!random_below(dice, 200)) {
        assert_ok(ath_ignite_cell(world, x, y, 0));
    }
}

typedef struct outcome {
    uint64_t hash, story;
    uint32_t most_fires;
} outcome;

static outcome play(ath_threads threads) {
    ath_world_def def = engine_variant(0, WIDTH, HEIGHT);
    def.threads = threads;
    ath_world *const world = world_with("", &def);
    uint64_t dice = 5;
    for (int32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
        fill_cell(world, cell % WIDTH, cell / WIDTH, &dice);
    }
    outcome seen = {0};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        run_ticks(world, 1);
        uint32_t count = 0;
        const ath_event *const events = ath_events(world, &count);
        for (const ath_event *event = events; event < events + count; event++) {
            seen.story = (seen.story * 31 + event->subject) * 31 + event->cause + event->kind;
        }
        const uint32_t fires = ath_count(world, ATH_ON_FIRE);
        seen.most_fires = fires > seen.most_fires ? fires : seen.most_fires;
    }
    assert_fluids_sound(world);
    seen.hash = ath_hash(world);
    ath_destroy_world(world);
    return seen;
}

TEST(a_great_fire_has_the_same_events_and_end_on_any_threads) {
    const outcome alone = play((ath_threads){1});
    assert_true(alone.most_fires > 10000);
    workers team = {.count = 3};
    const ath_threads ways[] = {{2}, {3, share_out, &team}, {ATH_MAX_THREADS, share_out, &team}};
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        const outcome shared = play(ways[i]);
        assert_int_equal(shared.hash, alone.hash);
        assert_int_equal(shared.story, alone.story);
    }
    // Flow shares out two jobs in a tick; burning, spreading and wetness at least one each.
    assert_true(team.jobs >= 2 * 5 * TICKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_great_fire_has_the_same_events_and_end_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
