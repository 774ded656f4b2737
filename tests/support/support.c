#include "support/support.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_diagnostics(const ath_content *content) {
    uint32_t count = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    for (uint32_t i = 0; i < count; i++) {
        print_error("%s\n", diagnostics[i].text);
    }
}

void load_or_fail(ath_content *content, const char *text) {
    if (ath_load_text(content, "test.yaml", text) != ATH_OK) {
        print_diagnostics(content);
        fail();
    }
}

ath_content *content_from(const char *text) {
    ath_content *const content = ath_create_content(NULL);
    assert_non_null(content);
    load_or_fail(content, text);
    return content;
}

ath_world *world_with(const char *text, const ath_world_def *def) {
    ath_content *const content = content_from(text);
    ath_world *const world = ath_create_world(content, def);
    ath_destroy_content(content);
    assert_non_null(world);
    return world;
}

ath_world *world_from(const char *text, int32_t width, int32_t height) {
    ath_world_def def = ath_default_world_def();
    def.width = width;
    def.height = height;
    return world_with(text, &def);
}

bool has_diagnostic(const ath_content *content, const char *expected) {
    uint32_t count = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strstr(diagnostics[i].text, expected)) {
            return true;
        }
    }
    return false;
}

void assert_holds(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_msg("expected \"%s\" in:\n%s", part, text ? text : "nothing");
    }
}

void assert_refused(const char *text, const char *expected) {
    ath_content *const content = ath_create_content(NULL);
    const ath_result result = ath_load_text(content, "test.yaml", text);
    const bool as_expected = result == ATH_ERROR_CONTENT && has_diagnostic(content, expected);
    if (!as_expected) {
        print_error("loading:\n%.400s\nexpected: %s\ngot:\n", text, expected);
        print_diagnostics(content);
    }
    ath_destroy_content(content);
    assert_true(as_expected);
}

ath_id id_of(const ath_world *world, ath_kind kind, const char *name) {
    const ath_id id = ath_find(ath_world_content(world), kind, name);
    if (!id) {
        fail_msg("there is no %s called %s", ath_kind_name(kind), name);
    }
    return id;
}

ath_entity spawn(ath_world *world, const char *prefab) {
    const ath_entity entity = ath_spawn(world, id_of(world, ATH_KIND_PREFAB, prefab));
    assert_true(entity);
    return entity;
}

ath_entity spawn_at(ath_world *world, const char *prefab, float x, float y) {
    const ath_entity entity = ath_spawn_at(world, id_of(world, ATH_KIND_PREFAB, prefab), x, y);
    assert_true(entity);
    return entity;
}

void wait_for(ath_world *world, double seconds) {
    assert_ok(ath_advance(world, ath_seconds(seconds)));
}

uint32_t count_events(const ath_world *world, ath_event_kind kind) {
    uint32_t count = 0;
    uint32_t matching = 0;
    const ath_event *const events = ath_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        matching += events[i].kind == kind;
    }
    return matching;
}

ath_event first_event(const ath_world *world, ath_event_kind kind) {
    uint32_t count = 0;
    const ath_event *const events = ath_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == kind) {
            return events[i];
        }
    }
    fail_msg("there was no %s event", ath_event_name(kind));
    return (ath_event){0};
}

ath_amount pool_of(ath_world *world, ath_entity entity, ath_id pool) {
    const ath_pool *const value = ath_get(world, entity, pool);
    assert_non_null(value);
    return value ? value->current : -1;
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32U) * limit) >> 32U);
}

static void *resize_and_count(void *user, void *block, size_t old_size, size_t new_size) {
    counting_allocator *const counter = user;
    if (new_size && ++counter->allocations == counter->fail_at) {
        return NULL;
    }
    counter->bytes += new_size - old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

ath_allocator count_with(counting_allocator *counter) {
    return (ath_allocator){resize_and_count, counter};
}

bool has_shared_folder(void) {
    return access(SHARED_DIR "/data", R_OK) == 0;
}
