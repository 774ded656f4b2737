// What most tests need: content from a string, a world, and short ways to ask about it.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "athanor/athanor.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name)                                                                                                     \
    static void name##_body(void);                                                                                     \
    static void name(void **state) {                                                                                   \
        (void)state;                                                                                                   \
        name##_body();                                                                                                 \
    }                                                                                                                  \
    static void name##_body(void)

#define assert_ok(call) assert_int_equal(call, ATH_OK)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// The exit status that CTest shows as skipped.
enum { SKIPPED = 77 };

// Fails the test, showing the diagnostics, if the text does not load.
void load_or_fail(ath_content *content, const char *text);
// Stock content and `text`.
ath_content *content_from(const char *text);
// A world that is the only holder of its content. A width and height of 0 give no grid.
ath_world *world_from(const char *text, int32_t width, int32_t height);
ath_world *world_with(const char *text, const ath_world_def *def);
// That loading `text` as "test.yaml" fails, with a diagnostic that contains `expected`.
void assert_refused(const char *text, const char *expected);
bool has_diagnostic(const ath_content *content, const char *expected);
// That `part` is somewhere in `text`.
void assert_holds(const char *text, const char *part);

// These fail the test on an unknown name.
ath_id id_of(const ath_world *world, ath_kind kind, const char *name);
ath_entity spawn(ath_world *world, const char *prefab);
ath_entity spawn_at(ath_world *world, const char *prefab, float x, float y);

void wait_for(ath_world *world, double seconds);
// Of the last step.
uint32_t count_events(const ath_world *world, ath_event_kind kind);
// The first in the last step; fails the test if there is none.
ath_event first_event(const ath_world *world, ath_event_kind kind);
// In thousandths.
ath_amount pool_of(ath_world *world, ath_entity entity, ath_id pool);

// A seeded generator for property tests: 0 up to but not including `limit`.
uint32_t random_below(uint64_t *state, uint32_t limit);

// Counts what goes through it, and fails the allocation numbered `fail_at` (from 1) and no other.
typedef struct counting_allocator {
    size_t bytes, allocations, fail_at;
} counting_allocator;

ath_allocator count_with(counting_allocator *counter);

// Whether the folder of other people's data is beside the checkout.
bool has_shared_folder(void);

#endif
