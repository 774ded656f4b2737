#include "support/support.h"

#include "ecs/checks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct velocity {
    float x, y;
} velocity;

typedef struct journal {
    ath_text title;
    ath_list lines;
    void *host;
} journal;

static const ath_field velocity_fields[] = {
    {ATH_FIELD("x", velocity, x, FLOAT), .initial = 2},
    {ATH_FIELD("y", velocity, y, FLOAT), .min = -10, .max = 10},
};
static const ath_shape velocity_shape = {ATH_SHAPE(velocity, velocity_fields)};
static const ath_field journal_fields[] = {
    {ATH_FIELD("title", journal, title, STRING)},
    {ATH_FIELD("lines", journal, lines, STRING), .flags = ATH_FIELD_LIST},
    {ATH_FIELD("host", journal, host, POINTER)},
};
static const ath_shape journal_shape = {ATH_SHAPE(journal, journal_fields)};

static ath_id velocity_id;
static ath_id journal_id;
static ath_id flag_id;

static ath_world *host_world(ath_hook_fn *velocity_hook, void *user) {
    ath_content *const content = ath_create_content(NULL);
    velocity_id = ath_register_component(content, &(ath_component_def){"velocity", &velocity_shape});
    journal_id = ath_register_component(content, &(ath_component_def){"journal", &journal_shape});
    flag_id = ath_register_component(content, &(ath_component_def){"flag"});
    if (velocity_hook) {
        assert_ok(ath_register_hook(content, velocity_id, velocity_hook, user));
    }
    load_or_fail(content,
                 "prefabs: { dart: { velocity: { y: 3 } }, book: { journal: { title: Log, lines: [a, b] } } }");
    ath_world *const world = ath_create_world(content, NULL);
    ath_destroy_content(content);
    return world;
}

TEST(a_prefab_takes_defaults_from_the_table) {
    ath_world *const world = host_world(NULL, NULL);
    const velocity *const value = ath_get(world, spawn(world, "dart"), velocity_id);
    assert_true(value->x == 2 && value->y == 3);
    assert_int_equal(ath_spawn_named(world, "dartt"), 0);
    assert_string_equal(ath_last_error(world), "unknown prefab 'dartt'; did you mean 'dart'?");
    ath_destroy_world(world);
}

TEST(a_recycled_slot_never_revives_a_handle) {
    ath_world *const world = host_world(NULL, NULL);
    const ath_entity first = ath_spawn(world, 0);
    assert_ok(ath_destroy(world, first));
    // Past the last generation of the slot, and on to the next slot.
    for (uint32_t i = 0; i < 2200000; i++) {
        const ath_entity entity = ath_spawn(world, 0);
        if (!entity || entity >= UINT64_C(1) << 53U || ath_exists(world, first) || ath_destroy(world, entity)) {
            fail_msg("after %u", (unsigned)i);
        }
    }
    assert_int_equal(ath_set(world, first, flag_id, NULL), ATH_ERROR_STALE);
    assert_int_equal(ath_count(world, 0), 0);
    ath_destroy_world(world);
}

TEST(bad_arguments_are_refused_and_change_nothing) {
    ath_world *const world = host_world(NULL, NULL);
    const ath_entity dart = spawn(world, "dart");
    const uint64_t before = ath_hash(world);
    assert_int_equal(ath_set(world, dart, velocity_id, &(velocity){NAN, 0}), ATH_ERROR_ARGUMENT);
    assert_non_null(strstr(ath_last_error(world), "velocity.x"));
    assert_int_equal(ath_set(world, dart, velocity_id, &(velocity){0, 11}), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_set(world, dart, journal_id, &(journal){.title = 0x8FFFFFFF}), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_set(world, dart, ATH_MATERIAL, &(ath_id){9999}), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_set(world, dart, ATH_MUTABLE, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_set(world, dart, ATH_CASTING, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_set(world, dart, 9999, NULL), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_remove(world, dart, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_move(world, dart, INFINITY, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_advance(world, ath_seconds(NAN)), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_damage(world, dart, ath_units(NAN), 0, 0), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_destroy(world, UINT64_MAX), ATH_ERROR_STALE);
    assert_int_equal(ath_destroy(NULL, dart), ATH_ERROR_ARGUMENT);
    assert_int_equal(ath_spawn(world, 9999), 0);
    assert_null(ath_get(world, 0, velocity_id));
    const ath_entity batch[] = {dart, dart + 1};
    assert_int_equal(ath_set_many(world, batch, 2, velocity_id, (velocity[]){{1, 1}, {1, 1}}), ATH_ERROR_STALE);
    assert_int_equal(ath_hash(world), before);
    ath_destroy_world(world);
}

static void write_journal(ath_world *world, ath_entity entity, const char *line) {
    const ath_text lines[] = {ath_make_string(world, line), ath_make_string(world, "end")};
    const journal value = {ath_make_string(world, "Notes"), ath_make_list(world, lines, 2, sizeof *lines), world};
    assert_ok(ath_set(world, entity, journal_id, &value));
}

// Bits around the limits that tables use, and random ones.
static uint32_t awkward_word(uint64_t *seed) {
    static const uint32_t words[] = {0,          0,          0,          0,          1,          2,
                                     UINT32_MAX, INT32_MAX,  0x80000000, 0x3F800000, 0x3F800001, 0xBF800000,
                                     0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0xFF800000};
    return random_below(seed, 8) ? words[random_below(seed, COUNT_OF(words))] : random_below(seed, UINT32_MAX);
}

TEST(the_quick_check_of_a_value_passes_nothing_that_the_full_one_refuses) {
    ath_world *const world = world_from("", 0, 0);
    uint64_t seed = 1;
    uint32_t passed = 0;
    for (uint32_t trial = 0; trial < 200000; trial++) {
        const ath_id id = 1 + trial % (world->store.column_count - 1);
        const ath_component *const component = world->store.columns[id].component;
        const ath_shape *const shape = component->def->shape;
        uint64_t value[ATH_MAX_STRUCT_SIZE / 8];
        memcpy(value, ath_definition(ath_world_content(world), ATH_KIND_COMPONENT, id), shape->size);
        const uint32_t word = awkward_word(&seed);
        memcpy((char *)value + (size_t)4 * random_below(&seed, shape->size / 4 + 1), &word, sizeof word);
        if (ath_is_within_bounds(component, value)) {
            assert_ok(ath_check_value(world, "", shape, value));
            passed++;
        }
    }
    assert_in_range(passed, 50000, 190000);
    ath_destroy_world(world);
}

TEST(strings_and_lists_are_copied_and_given_back) {
    ath_world *const world = host_world(NULL, NULL);
    const ath_entity copy = spawn(world, "book");
    size_t warm = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        const ath_entity original = spawn(world, "book");
        write_journal(world, original, "a line of some length");
        assert_ok(ath_set(world, copy, journal_id, ath_get(world, original, journal_id)));
        assert_ok(ath_destroy(world, original));
        wait_for(world, 0);
        warm = i == 10 ? ath_world_memory(world) : warm;
    }
    const journal *const value = ath_get(world, copy, journal_id);
    uint32_t count = 0;
    const ath_text *const lines = ath_items(world, value->lines, &count);
    assert_int_equal(count, 2);
    assert_string_equal(ath_string(world, lines[0]), "a line of some length");
    assert_int_equal(ath_world_memory(world), warm);
    ath_destroy_world(world);
}

TEST(the_hash_sees_text_but_not_where_it_lives_or_pointers) {
    ath_world *const a = host_world(NULL, NULL);
    ath_world *const b = host_world(NULL, NULL);
    const ath_entity book = spawn(a, "book");
    assert_int_equal(spawn(b, "book"), book);
    write_journal(b, book, "something else first");
    assert_int_not_equal(ath_hash(a), ath_hash(b));
    write_journal(a, book, "same");
    write_journal(b, book, "same");
    assert_int_equal(ath_hash(a), ath_hash(b));
    ath_destroy_world(a);
    ath_destroy_world(b);
}

TEST(changing_entities_during_a_query_skips_none) {
    ath_world *const world = host_world(NULL, NULL);
    ath_entity darts[100];
    for (uint32_t i = 0; i < 100; i++) {
        darts[i] = spawn(world, "dart");
    }
    uint32_t visits = 0;
    for (ath_query query = {.with = {velocity_id}}; ath_next(world, &query); visits++) {
        assert_int_equal(query.entity, darts[visits + (visits > 10)]);
        assert_ok(ath_remove(world, query.entity, velocity_id));
        if (visits == 10) {
            assert_ok(ath_destroy(world, darts[11]));
        }
    }
    assert_int_equal(visits, 99);
    ath_destroy_world(world);
}

TEST(a_query_that_spawns_what_it_seeks_ends) {
    ath_world *const world = host_world(NULL, NULL);
    spawn(world, "dart");
    uint32_t visits = 0;
    for (ath_query query = {.with = {velocity_id}}; ath_next(world, &query); visits++) {
        spawn(world, "dart");
    }
    assert_in_range(visits, 1, 64);
    ath_destroy_world(world);
}

TEST(runs_cover_exactly_what_matches) {
    enum { COUNT = 5000 };
    static ath_entity entities[COUNT];
    ath_world *const world = host_world(NULL, NULL);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < COUNT; i++) {
        entities[i] = spawn(world, "dart");
    }
    for (uint32_t i = 0; i < 40; i++) {
        assert_ok(ath_set(world, entities[random_below(&seed, COUNT)], flag_id, NULL));
        assert_ok(ath_remove(world, entities[random_below(&seed, COUNT)], velocity_id));
    }
    uint32_t longest = 0;
    for (ath_query query = {.with = {velocity_id}, .without = {flag_id}, .writes = 1}; ath_next_run(world, &query);) {
        for (uint32_t i = 0; i < query.count; i++) {
            ((velocity *)query.writable[0])[i].x += 1;
            assert_false(ath_has(world, ath_run_entity(world, &query, i), flag_id));
        }
        longest = query.count > longest ? query.count : longest;
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        const velocity *const value = ath_get(world, entities[i], velocity_id);
        assert_true(!value || value->x == (ath_has(world, entities[i], flag_id) ? 2 : 3));
    }
    assert_true(longest > 64);
    ath_query hooked = {.with = {ATH_POSITION}, .writes = 1};
    assert_false(ath_next(world, &hooked));
    assert_int_equal(hooked.result, ATH_ERROR_ARGUMENT);
    ath_destroy_world(world);
}

TEST(there_can_be_hundreds_of_components) {
    static char text[8000] = "components:\n";
    for (uint32_t i = 0; i < 300; i++) {
        (void)snprintf(text + strlen(text), 32, "  c%u: int\n", (unsigned)i);
    }
    ath_world *const world = world_from(text, 0, 0);
    const ath_entity entity = ath_spawn(world, 0);
    const ath_id first = id_of(world, ATH_KIND_COMPONENT, "c0");
    for (int32_t i = 0; i < 300; i++) {
        assert_ok(ath_set(world, entity, first + (ath_id)i, &i));
    }
    assert_int_equal(*(const int32_t *)ath_get(world, entity, first + 299), 299);
    assert_ok(ath_destroy(world, entity));
    assert_int_equal(ath_count(world, first + 299) + ath_count(world, first + 100), 0);
    ath_destroy_world(world);
}

static void note_writes(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    char *const log = user;
    log[strlen(log)] = (char)(!before ? 'a' : after ? 's' : 'r');
    assert_int_equal(ath_advance(world, 0), ATH_ERROR_STATE);
    assert_null(ath_clone_world(world));
    if (after && ((const velocity *)after)->x > 50) {
        assert_ok(ath_destroy(world, entity));
        assert_true(ath_exists(world, entity));
    }
}

TEST(hooks_see_every_write_and_their_changes_wait) {
    char log[16] = "";
    ath_world *const world = host_world(note_writes, log);
    const ath_entity dart = spawn(world, "dart");
    assert_ok(ath_remove(world, dart, velocity_id));
    assert_ok(ath_set(world, dart, velocity_id, NULL));
    assert_ok(ath_set(world, dart, velocity_id, &(velocity){99, 0}));
    assert_false(ath_exists(world, dart));
    assert_string_equal(log, "arasr");
    ath_destroy_world(world);
}

static void set_again(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    ath_set(world, entity, velocity_id, after);
}

TEST(a_hook_that_sets_itself_off_is_stopped_with_an_error) {
    ath_world *const world = host_world(set_again, NULL);
    assert_int_equal(ath_set(world, ath_spawn(world, 0), velocity_id, NULL), ATH_ERROR_LIMIT);
    assert_ok(ath_advance(world, ATH_SECOND));
    ath_destroy_world(world);
}

TEST(like_entities_share_pages_however_they_are_interleaved) {
    ath_world *const world = world_from("prefabs: { a: { mass: 1 }, b: { participant: true } }", 0, 0);
    for (uint32_t i = 0; i < 64000; i++) {
        spawn(world, i % 64 ? "a" : "b");
    }
    assert_true(ath_world_memory(world) < (size_t)64000 * 32);
    ath_destroy_world(world);
}

static void shove(ath_world *world, ath_entity entity, const void *before, void *after, void *distance) {
    (void)world, (void)entity, (void)before;
    if (after) {
        ((ath_position *)after)->x += *(const float *)distance;
    }
}

TEST(a_hooks_adjustment_is_followed_up_or_else_undone) {
    float distance = 2;
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_register_hook(content, ATH_POSITION, shove, &distance));
    ath_world_def def = ath_default_world_def();
    def.width = def.height = 8;
    ath_world *const world = ath_create_world(content, &def);
    const ath_entity crate = ath_spawn_at(world, 0, 1, 1);
    assert_int_equal(ath_entities_at(world, 1, 1, NULL, 0), 0);
    assert_int_equal(ath_entities_at(world, 3, 1, NULL, 0), 1);

    distance = 1e30F;
    assert_int_equal(ath_move(world, crate, 5, 5), ATH_ERROR_ARGUMENT);
    assert_string_equal(ath_last_error(world),
                        "a hook's adjustment was undone: position.x is missing, out of range or not a number");
    assert_true(ath_locate(world, crate)->x == 5);
    assert_int_equal(ath_entities_at(world, 5, 5, NULL, 0), 1);
    assert_ok(ath_reload(world, content));
    ath_destroy_world(world);
    ath_destroy_content(content);
}

// Once a page is open, ath_set() tries the quick checks. ath_validate() always makes the full one.
TEST(the_quick_check_of_small_values_agrees_with_the_full_one) {
    static const char *const names[] = {"single", "pair", "triple", "quad", "odd"};
    static const size_t sizes[] = {4, 8, 12, 16, 8};
    static const uint32_t edges[] = {0,          1,          9,          10,         0x3F800000, 0x3F800001,
                                     0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7FFFFFFF, 0x80000000, 0x80000001,
                                     0xBF800000, 0xBF800001, 0xFF7FFFFF, 0xFF800000, 0xFFFFFFF7, 0xFFFFFFFF};
    ath_world *const world = world_from(
        "components:\n"
        "  single: { a: { type: float, min: -1, max: 1 } }\n"
        "  pair: { a: float, b: int }\n"
        "  triple: { a: { type: int, min: -9, max: 9 }, b: float, c: { type: float, min: 0, max: 1 } }\n"
        "  quad: { a: float, b: { type: float, min: -1, max: 1 }, c: { type: float, min: -1, max: 9 }, d: int }\n"
        "  odd: { a: { type: int, min: 1, max: 9, default: 1 }, b: float }\n",
        0, 0);
    const ath_entity entity = ath_spawn(world, 0);
    uint64_t seed = 3;
    for (uint32_t i = 0; i < 20000; i++) {
        const ath_id id = id_of(world, ATH_KIND_COMPONENT, names[i % 5]);
        uint32_t value[4];
        for (uint32_t word = 0; word < 4; word++) {
            value[word] = edges[random_below(&seed, random_below(&seed, 2) ? 2 : sizeof edges / sizeof *edges)];
        }
        const ath_result result = ath_set(world, entity, id, value);
        assert_int_equal(result, ath_validate(world, id, value));
        if (result == ATH_OK) {
            assert_memory_equal(ath_get(world, entity, id), value, sizes[i % 5]);
        }
    }
    ath_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefab_takes_defaults_from_the_table),
        cmocka_unit_test(a_recycled_slot_never_revives_a_handle),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
        cmocka_unit_test(the_quick_check_of_a_value_passes_nothing_that_the_full_one_refuses),
        cmocka_unit_test(strings_and_lists_are_copied_and_given_back),
        cmocka_unit_test(the_hash_sees_text_but_not_where_it_lives_or_pointers),
        cmocka_unit_test(changing_entities_during_a_query_skips_none),
        cmocka_unit_test(a_query_that_spawns_what_it_seeks_ends),
        cmocka_unit_test(runs_cover_exactly_what_matches),
        cmocka_unit_test(there_can_be_hundreds_of_components),
        cmocka_unit_test(hooks_see_every_write_and_their_changes_wait),
        cmocka_unit_test(a_hook_that_sets_itself_off_is_stopped_with_an_error),
        cmocka_unit_test(a_hooks_adjustment_is_followed_up_or_else_undone),
        cmocka_unit_test(the_quick_check_of_small_values_agrees_with_the_full_one),
        cmocka_unit_test(like_entities_share_pages_however_they_are_interleaved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
