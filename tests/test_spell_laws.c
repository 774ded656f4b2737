// What must hold of casts, cues and statuses in any game, tried on seeded random play.
#include "support/play.h"

#include <stdlib.h>

enum { MOVES = 2000, SEEDS = 8, MOST_OPEN = 4096 };

// Things that have begun and not ended. One may be there several times.
typedef struct ledger {
    struct {
        uint64_t who, what;
    } open[MOST_OPEN];
    uint32_t count, ended;
} ledger;

typedef struct books {
    ledger casts, cues, statuses;
} books;

static void begin(ledger *book, uint64_t who, uint64_t what) {
    assert_true(book->count < MOST_OPEN);
    book->open[book->count].who = who;
    book->open[book->count++].what = what;
}

static void end(ledger *book, uint64_t who, uint64_t what) {
    uint32_t nth = 0;
    while (nth < book->count && (book->open[nth].who != who || book->open[nth].what != what)) {
        nth++;
    }
    assert_true(nth < book->count);
    book->open[nth] = book->open[--book->count];
    book->ended++;
}

static void enter_event(books *all, const ath_event *event) {
    if (event->kind == ATH_EVENT_CAST_STARTED) {
        begin(&all->casts, event->subject, event->spell);
    } else if (event->kind >= ATH_EVENT_CAST_SUCCEEDED && event->kind <= ATH_EVENT_CAST_CANCELLED) {
        end(&all->casts, event->subject, event->spell);
    } else if (event->kind == ATH_EVENT_CUE && event->detail) {
        begin(&all->cues, event->id, event->what);
    } else if (event->kind == ATH_EVENT_CUE_STOPPED) {
        end(&all->cues, event->cause, event->what);
    } else if (event->kind == ATH_EVENT_STATUS_APPLIED && !event->detail) {
        begin(&all->statuses, event->subject, event->what);
    } else if (event->kind == ATH_EVENT_STATUS_ENDED) {
        end(&all->statuses, event->subject, event->what);
    }
}

static void assert_pools_in_bounds(ath_world *world) {
    for (ath_id id = ATH_HEALTH; id <= ATH_QI; id++) {
        for (ath_query query = {.with = {id}}; ath_next(world, &query);) {
            const ath_pool *const pool = ath_get(world, query.entity, id);
            assert_true(pool->current >= 0 && pool->current <= pool->maximum);
            assert_true(id != ATH_HEALTH || (pool->current > 0) == ath_is_alive(world, query.entity));
        }
    }
}

static void step_and_audit(ath_world *world, ath_time time, books *all) {
    uint32_t count = 0;
    assert_ok(ath_advance(world, time));
    for (const ath_event *event = ath_events(world, &count); count--; event++) {
        enter_event(all, event);
    }
    assert_pools_in_bounds(world);
    assert_int_equal(all->casts.count, ath_count(world, ATH_CASTING));
    assert_int_equal(all->cues.count, ath_count_cues(world));
    for (uint32_t i = 0; i < all->casts.count; i++) {
        assert_true(ath_is_alive(world, all->casts.open[i].who));
    }
    for (uint32_t i = 0; i < all->statuses.count; i++) {
        assert_true(ath_count_stacks(world, all->statuses.open[i].who, (ath_id)all->statuses.open[i].what));
    }
}

static void clear_the_field(ath_world *world, player *hand, books *all) {
    for (uint32_t i = 0; i < PLAY_ACTORS; i++) {
        ath_destroy(world, hand->actors[i]);
    }
    step_and_audit(world, ath_seconds(700), all);
    assert_int_equal(all->casts.count + all->cues.count + all->statuses.count, 0);
    assert_int_equal(ath_count(world, ATH_PROJECTILE), 0);
}

TEST(pools_stay_in_bounds_and_each_cast_cue_and_status_ends_once) {
    ath_content *const content = play_content("");
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        ath_world_def def = play_world_def(seed);
        def.width = seed % 4 ? def.width : 0;
        def.height = seed % 4 ? def.height : 0;
        ath_world *const world = ath_create_world(content, &def);
        books *const all = calloc(1, sizeof *all);
        player hand = {seed};
        for (uint32_t move = 0; move < MOVES; move++) {
            step_and_audit(world, seed % 2 ? play_a_move(world, &hand) : play_a_fight(world, &hand), all);
        }
        clear_the_field(world, &hand, all);
        assert_true(all->casts.ended > 500 && all->cues.ended > 200 && all->statuses.ended > 200);
        free(all);
        ath_destroy_world(world);
    }
    ath_destroy_content(content);
}

// A world keeps the room that its busiest moment needed, so the first fights set the mark. A later one may have a
// slightly busier moment, but the margin is less than a byte for each call.
TEST(memory_returns_after_each_fight) {
    counting_allocator counter = {0};
    ath_content *const content = play_content("");
    ath_world_def def = play_world_def(1);
    def.allocator = count_with(&counter);
    ath_world *const world = ath_create_world(content, &def);
    books *const all = calloc(1, sizeof *all);
    size_t mark = 0;
    for (uint32_t fight = 0; fight < 40; fight++) {
        player hand = {1};
        for (uint32_t move = 0; move < (fight < 10 ? MOVES : MOVES / 4); move++) {
            step_and_audit(world, play_a_fight(world, &hand), all);
        }
        clear_the_field(world, &hand, all);
        assert_int_equal(ath_count(world, 0), 0);
        assert_true(fight < 10 || counter.bytes <= mark + mark / 32);
        mark = fight < 10 ? counter.bytes : mark;
    }
    free(all);
    ath_destroy_world(world);
    ath_destroy_content(content);
    assert_int_equal(counter.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pools_stay_in_bounds_and_each_cast_cue_and_status_ends_once),
        cmocka_unit_test(memory_returns_after_each_fight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
