// The feed of changed entities.
#include "support/play.h"

#include <string.h>

enum { SLOTS = 4096 };

// What a renderer would keep.
typedef struct sprite {
    ath_entity entity;
    ath_position position;
    float mass;
    bool burns;
} sprite;

static sprite sprite_of(ath_world *world, ath_entity entity) {
    const ath_position *const position = ath_get(world, entity, ATH_POSITION);
    const float *const mass = ath_get(world, entity, ATH_MASS);
    return position ? (sprite){entity, *position, mass ? *mass : 0, ath_has(world, entity, ATH_ON_FIRE)} : (sprite){0};
}

static void draw_all(ath_world *world, sprite *sprites) {
    memset(sprites, 0, SLOTS * sizeof *sprites);
    for (ath_query query = {.with = {ATH_POSITION}}; ath_next(world, &query);) {
        assert_true((uint32_t)query.entity < SLOTS);
        sprites[(uint32_t)query.entity] = sprite_of(world, query.entity);
    }
}

static void follow_feed(ath_world *world, sprite *sprites) {
    const ath_changes changes = ath_get_changes(world);
    if (changes.is_reset) {
        draw_all(world, sprites);
    }
    for (uint32_t i = 0; i < changes.count; i++) {
        sprites[(uint32_t)changes.entities[i]] = sprite_of(world, changes.entities[i]);
    }
}

TEST(a_renderer_that_follows_the_feed_stays_right_and_changes_nothing) {
    static sprite followed[SLOTS];
    static sprite drawn[SLOTS];
    ath_content *const content = play_content("");
    const ath_world_def def = play_world_def(1);
    ath_world *const world = ath_create_world(content, &def);
    ath_world *const unwatched = ath_create_world(content, &def);
    assert_ok(ath_watch_component(world, ATH_POSITION, true) | ath_watch_component(world, ATH_MASS, true) |
              ath_watch_component(world, ATH_ON_FIRE, true));
    player hands[2] = {{1}, {1}};
    for (uint32_t move = 0; move < 600; move++) {
        assert_ok(ath_advance(unwatched, play_a_move(unwatched, &hands[1])));
        if (move % 100 == 50) {
            assert_ok(ath_copy_world(world, unwatched) | ath_advance(world, 0));
            hands[0] = hands[1];
        } else {
            assert_ok(ath_advance(world, play_a_move(world, &hands[0])));
        }
        follow_feed(world, followed);
        draw_all(world, drawn);
        for (uint32_t i = 0; i < SLOTS; i++) {
            assert_true(followed[i].entity == drawn[i].entity && followed[i].position.x == drawn[i].position.x &&
                        followed[i].mass == drawn[i].mass && followed[i].burns == drawn[i].burns);
        }
        assert_true(move % 100 != 49 || ath_hash(world) == ath_hash(unwatched));
    }
    ath_destroy_world(world);
    ath_destroy_world(unwatched);
    ath_destroy_content(content);
}

TEST(each_entity_comes_once_also_when_written_in_a_query_or_destroyed) {
    ath_world *const world = world_from("components: { heat: { level: int } }\nprefabs: { ember: { heat: {} } }", 0, 0);
    const ath_id heat = id_of(world, ATH_KIND_COMPONENT, "heat");
    const ath_entity first = spawn(world, "ember");
    assert_ok(ath_watch_component(world, heat, true));
    assert_int_equal(ath_watch_component(world, ATH_HEALTH, true), ATH_ERROR_ARGUMENT);
    for (ath_query query = {.with = {heat}, .writes = 1}; ath_next_run(world, &query);) {
    }
    wait_for(world, 0);
    assert_int_equal(ath_get_changes(world).count, 1);

    assert_ok(ath_set(world, first, heat, NULL) | ath_destroy(world, first));
    const ath_entity second = spawn(world, "ember");
    wait_for(world, 0);
    assert_int_equal(ath_get_changes(world).count, 2);
    assert_memory_equal(ath_get_changes(world).entities, ((ath_entity[]){first, second}), 2 * sizeof first);

    assert_ok(ath_watch_component(world, heat, false) | ath_destroy(world, second));
    wait_for(world, 0);
    assert_int_equal(ath_get_changes(world).count, 0);
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renderer_that_follows_the_feed_stays_right_and_changes_nothing),
        cmocka_unit_test(each_entity_comes_once_also_when_written_in_a_query_or_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
