// What JavaScript needs besides the public API: memory, and C functions that stand for its own.
#ifndef JS_BRIDGE_H
#define JS_BRIDGE_H

#include "athanor/athanor.h"

// A world's own hooks. Systems, effects and the like are registered with a `user` from JS_SLOT_COUNT up.
typedef enum js_slot {
    JS_SLOT_DISTANCE,
    JS_SLOT_SIGHT,
    JS_SLOT_AREA,
    JS_SLOT_NEIGHBOURS,
    JS_SLOT_DAMAGE,
    JS_SLOT_CAST,
    JS_SLOT_DECIDE,
    JS_SLOT_COUNT,
} js_slot;

typedef struct js_functions {
    ath_space_hooks space;
    ath_rule_hooks rules;
    ath_reader_hook reader;
    ath_write_fn *write;
    ath_hook_fn *hook;
    ath_check_fn *check;
    ath_outcome (*apply)(ath_world *world, const ath_landing *landing, const void *arguments, void *user);
    void (*run)(ath_world *world, ath_time elapsed, void *user);
} js_functions;

const js_functions *js_get_functions(void);

void *js_allocate(size_t size);
void js_free(void *block);
void js_store_time(ath_time *at, ath_time time);
void js_store_amount(ath_amount *at, ath_amount amount);

// Writes the entities that match, as JavaScript's numbers. There must be room for all. Returns how many there are.
uint32_t js_gather_entities(ath_world *world, ath_query *query, double *entities);

#endif
