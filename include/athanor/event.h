// Events: what happened in a step, why, and who is to blame.
#ifndef ATHANOR_EVENT_H
#define ATHANOR_EVENT_H

#include "athanor/reflect.h"

ATH_BEGIN_DECLS

// Beside each kind, the fields that it fills besides `subject`. An event about a cell has x and y and no subject.
typedef enum ath_event_kind {
    ATH_EVENT_DESTROYED,        // by the simulation; the host knows of its own calls. what: its prefab
    ATH_EVENT_PASSAGE_CHANGED,  // a cell. detail: the ath_passage bits that it has now
    ATH_EVENT_MUTATED,          // what: the new stage
    ATH_EVENT_MUTATION_REFUSED, // what: the stage asked for. detail: ath_mutation_refusal
    ATH_EVENT_DAMAGED,          // what: the damage type. amount, spell. detail: the fluid that touched it, or 0
    ATH_EVENT_HEALED,           // amount, spell
    ATH_EVENT_DRAINED,          // what: the pool. amount, spell
    ATH_EVENT_REPLENISHED,      // what: the pool. amount, spell
    ATH_EVENT_DIED,             // blame is the killer. what: the damage type. amount: the overkill. spell
    ATH_EVENT_IGNITED,          // an entity or a cell. what: its material. detail: the `always` fluid that lit it, or 0
    ATH_EVENT_BURNT_OUT,        // an entity or a cell. what: its material
    ATH_EVENT_REACTED,          // a thing, or the first cell of a chunk. what: the reaction. amount: used there
    ATH_EVENT_OVERFLOWED,       // a cell. what: the fluid. amount: what fitted nowhere
    ATH_EVENT_EXPLODED,         // an entity or a cell. what: its material
    ATH_EVENT_SOAKED,           // what: the fluid that it is now wet with
    ATH_EVENT_DRIED,            // what: the fluid that it was wet with
    ATH_EVENT_SPILLED,          // what: the fluid. amount. detail: 1 if it lands in the cell x, y; 0 off the grid
    ATH_EVENT_CONTENTS_CHANGED, // of its container. what: the fluid. amount: the gain, or below 0 the loss
    ATH_EVENT_CAST_STARTED,     // the subject is the caster in all cast events. other: the target. spell.
                                // detail: 1 if it has a point
    ATH_EVENT_CAST_LANDED,      // other, spell
    ATH_EVENT_CAST_SUCCEEDED,   // other, spell
    ATH_EVENT_CAST_FAILED,      // other, spell. detail: the ath_refusal
    ATH_EVENT_CAST_CANCELLED,   // other, spell. detail: ath_cancel_reason
    ATH_EVENT_SPAWNED,          // by the simulation. what: its prefab
    ATH_EVENT_EXTINGUISHED,     // an entity or a cell. what: its material
    ATH_EVENT_STATUS_APPLIED, // what: the status. other: its source. detail: 1 if it was there already. amount: stacks,
                              // in units. spell
    ATH_EVENT_STATUS_ENDED,   // what. detail: ath_status_end. The cause of one that ran out is its `statusApplied`
    ATH_EVENT_STATUS_RESISTED, // what, other, spell
    ATH_EVENT_PUSHED,          // amount: how far; below 0 for a pull. spell
    ATH_EVENT_OPENED,          // from here to EXAMINED, `other` did it to the subject with `spell`
    ATH_EVENT_CLOSED,
    ATH_EVENT_LOCKED,
    ATH_EVENT_UNLOCKED,
    ATH_EVENT_SWITCHED, // detail: 1 for on. Also for each entity that is wired to the switch
    ATH_EVENT_TAKEN,
    ATH_EVENT_DROPPED,
    ATH_EVENT_THROWN,
    ATH_EVENT_HELD, // detail: 0 when it is put away
    ATH_EVENT_USED,
    ATH_EVENT_INSPECTED,
    ATH_EVENT_EXAMINED,
    ATH_EVENT_LAUNCHED, // a projectile. other: its target. spell, point
    ATH_EVENT_IMPACT,   // a projectile, which is then destroyed. other: what it hit. detail: ath_impact. spell, point
    ATH_EVENT_CUE, // what: the cue. other: the caster. detail: 1 if it lasts; its id is then its handle. spell, point
    ATH_EVENT_CUE_STOPPED, // what, spell. The cause is the handle
    ATH_EVENT_CHAIN_CUT,   // a trigger of the subject's did not fire, because too many had set each other off. spell
    ATH_EVENT_STEPPED_ON,  // only for what has a trigger on it. other: what has moved into its cell
    ATH_EVENT_DEPARTED,    // for another world. what: its prefab
    ATH_EVENT_ARRIVED,     // from another world. what: its prefab
    ATH_EVENT_RESUMED,     // stands in for the event, in the world that the subject left, that began something lasting
    ATH_EVENT_STEPPED,     // x, y: the cell that it is now in. detail: the direction, in steps of 45 degrees
    ATH_EVENT_NOTICED,     // other: an enemy that it was not aware of
    ATH_EVENT_FELL_ASLEEP,
    ATH_EVENT_WOKE, // other: who woke it
    ATH_EVENT_KIND_COUNT,
} ath_event_kind;

typedef struct ath_event {
    uint64_t id;      // from 1, in the order that things happened
    uint64_t cause;   // the id of the event that led to this one; 0 for the host or the passing of time
    ath_time time;    //
    ath_entity blame; // may have been destroyed since
    ath_entity subject;
    ath_entity other;
    ath_amount amount;
    ath_id what; // of the kind that ath_event_what() gives
    ath_id spell;
    int16_t x, y;
    uint16_t kind; // ath_event_kind
    uint16_t detail;
} ath_event;

// The events of the last ath_advance(), after those of calls made since the one before it. Read them after each
// step and none is lost; advancing by 0 hands over what calls have caused so far. The array lasts until the next step
// begins, or for your systems until it ends.
ATH_API const ath_event *ath_events(const ath_world *world, uint32_t *count);
// Every kind is wanted at first. ATH_EVENT_KIND_COUNT means all kinds. This never changes what happens.
ATH_API ath_result ath_want_events(ath_world *world, ath_event_kind kind, bool wanted);

// The point of a kind that has one. It is packed into `amount`, `x` and `y`.
ATH_API ath_point ath_event_point(const ath_event *event);

// "castSucceeded"
ATH_API const char *ath_event_name(ath_event_kind kind);
// The kind of definition that `what` names in such events, or ATH_KIND_COUNT if they have none.
ATH_API ath_kind ath_event_what(ath_event_kind kind);

ATH_END_DECLS

#endif
