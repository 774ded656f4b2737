#include "bridge.h"

#include "numbers.h"

#include <stdlib.h>

// A callback that throws answers -1.
static uint32_t count_of(double answer) {
    return answer > 0 ? (uint32_t)answer : 0;
}

static float ask_distance(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)user;
    return (float)js_call_in_world(world, JS_SLOT_DISTANCE, (double)from, (double)to, 0);
}

static bool ask_sight(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)user;
    return js_call_in_world(world, JS_SLOT_SIGHT, (double)from, (double)to, 0) > 0;
}

static uint32_t ask_area(ath_world *world, const ath_area *area, ath_entity *found, uint32_t capacity, void *user) {
    (void)user;
    return count_of(js_call_in_world(world, JS_SLOT_AREA, js_address(area), js_address(found), capacity));
}

static uint32_t ask_neighbours(ath_world *world, ath_entity entity, ath_entity *found, uint32_t capacity, void *user) {
    (void)user;
    return count_of(js_call_in_world(world, JS_SLOT_NEIGHBOURS, (double)entity, js_address(found), capacity));
}

static void adjust_damage(ath_world *world, ath_blow *blow, void *user) {
    (void)user;
    js_call_in_world(world, JS_SLOT_DAMAGE, js_address(blow), 0, 0);
}

static void adjust_cast(ath_world *world, ath_cast_def *cast, void *user) {
    (void)user;
    js_call_in_world(world, JS_SLOT_CAST, js_address(cast), 0, 0);
}

static void decide(ath_world *world, ath_entity creature, ath_intent *intent, void *user) {
    (void)user;
    js_call_in_world(world, JS_SLOT_DECIDE, (double)creature, js_address(intent), 0);
}

static bool read_source(ath_tree *tree, const ath_source *source, void *user) {
    return js_call_lent(user, js_address(tree), js_address(source->path), 0) > 0;
}

static void write_bytes(const char *bytes, size_t length, void *user) {
    js_call_lent(user, js_address(bytes), (double)length, 0);
}

static void run_hook(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    js_call_in_world(world, (uintptr_t)user, (double)entity, js_address(before), js_address(after));
}

static const char *check(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    const double why = js_call_in_world(world, (uintptr_t)user, js_address(landing), js_address(arguments), true);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript has only numbers to give
    return why >= 0 ? (const char *)(uintptr_t)why : "the game's own check has failed";
}

static ath_outcome apply(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    const double outcome = js_call_in_world(world, (uintptr_t)user, js_address(landing), js_address(arguments), false);
    return outcome >= 0 ? (ath_outcome)outcome : ATH_FAILED;
}

static void run_system(ath_world *world, ath_time elapsed, void *user) {
    js_call_in_world(world, (uintptr_t)user, (double)elapsed / ATH_SECOND, 0, 0);
}

const js_functions *js_get_functions(void) {
    static const js_functions functions = {
        .space = {ask_distance, ask_sight, ask_area, ask_neighbours},
        .rules = {adjust_damage, adjust_cast, decide},
        .reader = {read_source},
        .write = write_bytes,
        .hook = run_hook,
        .check = check,
        .apply = apply,
        .run = run_system,
    };
    return &functions;
}

void *js_allocate(size_t size) {
    return malloc(size);
}

void js_free(void *block) {
    free(block);
}

void js_store_time(ath_time *at, ath_time time) {
    *at = time;
}

void js_store_amount(ath_amount *at, ath_amount amount) {
    *at = amount;
}

uint32_t js_gather_entities(ath_world *world, ath_query *query, double *entities) {
    uint32_t count = 0;
    while (ath_next_run(world, query)) {
        for (uint32_t nth = 0; nth < query->count; nth++) {
            entities[count++] = (double)(int64_t)ath_run_entity(world, query, nth);
        }
    }
    return count;
}
