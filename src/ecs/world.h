// The world's own state, and the frame that every public call which changes it runs in.
#ifndef ATH_ECS_WORLD_H
#define ATH_ECS_WORLD_H

#include "base/buckets.h"
#include "base/pairings.h"
#include "ecs/catalog.h"

enum {
    ATH_PAGE = 64,   // entities: one word of presence bits
    ATH_LANES = 256, // families of prefabs that keep to pages of their own
};

typedef struct ath_page {
    uint64_t present;
    char *values;
} ath_page;

typedef struct ath_column {
    ath_page *pages;   // the world's blank pages until the component is first used
    uint64_t *summary; // a bit for each page that is not empty; NULL until then
    uint32_t size, count;
    bool is_inert; // writing it is copying bytes: it has no hooks or watcher, and no value has yet owned heap memory
    bool is_quiet; // it is inert, and a host may write it
    uint8_t sieved_size; // its size, if it is quiet and its sieve fits; or 0
    bool owns_memory, is_watched;
    const ath_component *component;
    void (*refresh)(const ath_world *world, void *value);
    ath_plot plot;
} ath_column;

typedef struct ath_page_state {
    uint64_t taken;     // live entities, and slots whose generations have run out
    uint32_t next_open; // the next page of the lane with a free slot, plus 1
    uint32_t lane;
} ath_page_state;

typedef struct ath_store {
    ath_column *columns; // by component; column 0 has every live entity
    uint32_t column_count, mask_words;
    uint32_t page_count, page_capacity;
    uint32_t *generations; // by index
    ath_page *blank;
    ath_page_state *page_states;
    uint64_t *masks;          // for each page, a bit for each column that is not empty there
    uint32_t open[ATH_LANES]; // the first page of each lane with a free slot, plus 1
} ath_store;

// Self-contained, so that firing one follows no pointers. The kind gives the other fields their meaning.
struct ath_timer {
    uint64_t time_and_kind;
    ath_entity subject, blame;
    uint64_t cause;
    uint32_t serial; // for cancelling
    ath_id what;
    uint32_t count;
    float power;
};

typedef ATH_ARRAY(ath_timer) ath_timer_array;

typedef struct ath_wheel {
    struct ath_slots *slots; // NULL until the first timer
    ath_block_pool pool;
    int64_t cursor;      // the slot that holds the present
    ath_timer_array due; // that slot's timers, in order
    ath_timer_array spare;
    uint32_t fired; // of `due`
} ath_wheel;

typedef ATH_ARRAY(ath_event) ath_event_array;

// Whether what the event began is still there.
typedef bool ath_lasting_fn(const ath_world *world, const ath_event *event);

typedef struct ath_history {
    uint32_t limit;         // 0 while none is kept
    ath_event_array events; // in the order of their ids
    uint64_t last_sifted;
    ATH_ARRAY(uint8_t) ranks;
    ath_lasting_fn *is_lasting;
    ath_pairings deaths; // an index for ath_cause_of_death(), which fills it in
    uint64_t last_indexed;
} ath_history;

typedef struct ath_cause {
    uint64_t event;
    ath_entity blame;
} ath_cause;

typedef struct ath_queued_signal {
    ath_event signal;
    uint32_t chain; // the world's, when it was sent
} ath_queued_signal;

// One step of a chain of reactions within a drain: who reacted, and with what.
typedef struct ath_chain_link {
    ath_entity owner;
    uint64_t reaction;
    uint32_t outer; // plus 1
} ath_chain_link;

// A change that a host's callback asked for.
typedef struct ath_request {
    ath_entity entity;
    ath_id component; // 0 to destroy the entity
    ath_list value;   // 0 to remove the component
} ath_request;

typedef struct ath_feed {
    ath_words gathering, published; // of entities
    ath_indices noted;              // by index: the generation that is in `gathering`, or 0
    bool is_reset, was_reset;
} ath_feed;

struct ath_world {
    const ath_catalog *catalog;
    ath_store store;
    ath_time now, next_tick;
    int64_t ticks;

    ath_cause cause;      // of whatever is being done; new events take it
    ath_id landing_spell; // of the effect that is being applied
    uint64_t last_event;
    ath_event_array events; // always has room for one more
    ath_event_array step_events;
    uint32_t most_events; // in one step, since the tick `room_reviewed`
    int64_t room_reviewed;
    ATH_ARRAY(ath_queued_signal) signals;
    ATH_ARRAY(ath_chain_link) chain_links; // those of this drain
    uint32_t chain;                        // the link that led to what is being done, plus 1
    uint32_t occurrences;
    ath_time occurred_at;
    ATH_ARRAY(ath_request) requests;
    uint8_t routes[ATH_SIGNAL_KIND_COUNT];
    uint64_t heeded[ATH_SIGNAL_KIND_COUNT]; // a signal is heard only if its subject has one of these, as ath_bit()s

    uint32_t depth; // of public calls
    bool in_callback;
    bool takes_input; // it is being recorded, and a call now would be the host's own
    bool has_pending, is_draining, is_advancing;
    bool is_preview;
    bool is_giving_up;     // the component that hooks are told is gone has moved to another world
    bool hooks_went_wrong; // they ran away or misadjusted a value, and no call has said so yet

    void *states[ATH_STATE_COUNT];
    ath_memory memory;
    ath_wheel wheel;
    ath_heap heap;
    ath_indices temporaries;
    ath_feed feed;
    struct ath_tape *tape;          // NULL unless it is being recorded or replayed
    const ath_stopwatch *stopwatch; // NULL except inside ath_advance_timed()
    ath_history history;
    bool is_unwanted[ATH_EVENT_KIND_COUNT]; // by the host
    ath_world_def def;
    const ath_registry *registry;
    ath_content *content;
    int64_t *serials; // the content's, for pools of blocks
    char error[200];
    char misadjustment[200]; // what was wrong with it, until a call has said so
};

// Keeps the message for ath_last_error(), and returns `result`.
ath_result ath_fail(ath_world *world, ath_result result, const char *format, ...) ATH_PRINTF(3);
// What to return when ath_is_usable() is false.
ath_result ath_unusable(ath_world *world);
// What to return from a call during which memory ran out or hooks went wrong.
ath_result ath_trouble(ath_world *world);
// Runs listeners and requests until there are none. Does nothing inside a listener or a callback.
void ath_drain_pending(ath_world *world);

static inline bool ath_is_usable(const ath_world *world) {
    return world && !world->memory.failed;
}

static inline void ath_drain_signals(ath_world *world) {
    if (ATH_UNLIKELY(world->has_pending)) {
        ath_drain_pending(world);
    }
}

// A public call checks its arguments, enters, makes its change, and returns what ath_leave() returns.
static inline void ath_enter(ath_world *world) {
    world->depth++;
}

static inline ath_result ath_leave(ath_world *world) {
    if (world->depth == 1) {
        ath_drain_signals(world);
    }
    world->depth--;
    return ATH_UNLIKELY(world->memory.failed | world->hooks_went_wrong) ? ath_trouble(world) : ATH_OK;
}

// Tells apart rolls that have the same purpose, subject and time, for subjects with nowhere to count their own.
static inline uint32_t ath_next_occurrence(ath_world *world) {
    world->occurrences = world->occurred_at == world->now ? world->occurrences + 1 : 1;
    world->occurred_at = world->now;
    return world->occurrences;
}

// Sets the cause of what follows, and returns the old one to put back.
static inline ath_cause ath_because(ath_world *world, uint64_t event, ath_entity blame) {
    const ath_cause outer = world->cause;
    world->cause = (ath_cause){event, blame};
    return outer;
}

// Put around a host's callback that runs in the middle of something. Returns what to pass to the second.
static inline bool ath_begin_callback(ath_world *world) {
    const bool outer = world->in_callback;
    world->in_callback = true;
    return outer;
}

static inline void ath_end_callback(ath_world *world, bool outer) {
    world->in_callback = outer;
}

static inline const ath_heap *ath_heap_of(const ath_world *world, uint32_t handle) {
    return handle & ATH_IN_WORLD ? &world->heap : &world->catalog->heap;
}

// For handles that the world holds, and so has checked.
static inline const void *ath_list_items(const ath_world *world, ath_list list) {
    return ath_heap_items(ath_heap_of(world, list), list);
}

static inline uint32_t ath_list_count(const ath_world *world, ath_list list) {
    return ath_heap_count(ath_heap_of(world, list), list);
}

#endif
