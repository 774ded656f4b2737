// Asking why: the chain of events behind something, and what makes up a number.
#ifndef ATHANOR_HISTORY_H
#define ATHANOR_HISTORY_H

#include "athanor/event.h"

ATH_BEGIN_DECLS

#define ATH_MIN_HISTORY 16
#define ATH_MAX_HISTORY (UINT32_C(1) << 24U)

// Keeps up to `limit` events of every kind, wanted or not; 0, as at first, keeps none. This never changes what happens.
// A full history holds on to its newest events, and to the chains behind fires, statuses, casts, projectiles and
// corpses that are still there. A clone has a copy. ath_copy_world() keeps the limit of `to`, and replaces its events
// with those of `from`. A restore or a reload keeps the limit and no events.
ATH_API ath_result ath_keep_history(ath_world *world, uint32_t limit);
// How many events it holds, without those since the last step.
ATH_API uint32_t ath_count_history(const ath_world *world);
// NULL if the history does not hold it. The pointer lasts until the next call that takes a world that is not const.
ATH_API const ath_event *ath_recall(const ath_world *world, uint64_t event);

typedef struct ath_chain {
    uint32_t count;     // of events in all, which may be more than there was room for
    uint64_t forgotten; // the event at which the chain is cut off, since the history does not hold it; 0 if it is whole
} ath_chain;

// Writes the event, then its cause, then the cause of that, and so on, up to `capacity` of them.
ATH_API ath_chain ath_trace(const ath_world *world, uint64_t event, ath_event *events, uint32_t capacity);

// These return the id of an event, or 0 if there is none. Only the first needs a history, which it indexes.
// Its `died`, or if it has been destroyed without dying, its `destroyed`.
ATH_API uint64_t ath_cause_of_death(ath_world *world, ath_entity entity);
// The `ignited` of a fire that is burning. A fluid that always burns has none.
ATH_API uint64_t ath_cause_of_fire(const ath_world *world, ath_entity entity);
ATH_API uint64_t ath_cause_of_cell_fire(const ath_world *world, int32_t x, int32_t y);
// The first `statusApplied` of the oldest instance that it has.
ATH_API uint64_t ath_cause_of_status(const ath_world *world, ath_entity entity, ath_id status);

// One modifier of one instance of a status.
typedef struct ath_contribution {
    double add, multiply; // with its power and its stacks counted in
    uint64_t cause;       // the instance's first `statusApplied`
    ath_entity source;
    ath_id status;
    int32_t stacks;
} ath_contribution;

// `unclamped` is the base and every `add`, times every `multiply`. `value` is that, kept from `min` to `max`.
typedef struct ath_breakdown {
    double base, unclamped, min, max, value;
    uint32_t count; // of contributions in all, which may be more than there was room for
} ath_breakdown;

// What makes up ath_attribute_value(), and a pool's maximum, in units. They write up to `capacity` contributions, need
// no history, and give all zeros for an entity, an attribute or a pool that is not there.
ATH_API ath_breakdown ath_explain_attribute(const ath_world *world, ath_entity entity, ath_id attribute,
                                            ath_contribution *contributions, uint32_t capacity);
ATH_API ath_breakdown ath_explain_maximum(const ath_world *world, ath_entity entity, ath_id pool,
                                          ath_contribution *contributions, uint32_t capacity);

ATH_END_DECLS

#endif
