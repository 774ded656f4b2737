// Constant numbers for what the built-in modules register, so that hot paths index arrays and look nothing up.
#ifndef ATH_ECS_SLOTS_H
#define ATH_ECS_SLOTS_H

#include "athanor/event.h"

typedef enum ath_state_slot {
    ATH_STATE_NONE,
    ATH_STATE_SPACE,
    ATH_STATE_MUTATION,
    ATH_STATE_VITALS,
    ATH_STATE_MATTER,
    ATH_STATE_SPELL,
    ATH_STATE_CREATURE,
    ATH_STATE_COUNT,
} ath_state_slot;

// The numbers are part of every save: add at the end.
typedef enum ath_timer_kind {
    ATH_TIMER_SYSTEM,
    ATH_TIMER_PERIODIC,
    ATH_TIMER_STATUS,
    ATH_TIMER_CAST,
    ATH_TIMER_PROJECTILE,
    ATH_TIMER_CUE_START,
    ATH_TIMER_CUE_STOP,
    ATH_TIMER_DRYING,
    ATH_TIMER_TURN,
    ATH_TIMER_KIND_COUNT,
} ath_timer_kind;

// Every event is also a signal. These are the signals that hosts do not see, and that use up no ids.
typedef enum ath_signal_kind {
    ATH_SIGNAL_LOST = ATH_EVENT_KIND_COUNT, // the subject has died or been destroyed
    ATH_SIGNAL_CELL_CHANGED,                // x, y: its floor, or what can pass it
    ATH_SIGNAL_STAGE_SET,                   // the subject's `mutable` names a stage that has not been applied
    ATH_SIGNAL_SCORCHED,                    // damage that ignites has hit the subject, whether it hurt or not
    ATH_SIGNAL_FIRE_SET,                    // the subject's `onFire` may not agree with what it is made of
    ATH_SIGNAL_CELL_SCORCHED,               // x, y: the same for a cell
    ATH_SIGNAL_STATUSES_SET,                // the subject's innate statuses have changed
    ATH_SIGNAL_INVENTORY_SET,               // the subject has a new list of starting items
    ATH_SIGNAL_OPENING_BARRED,              // the subject is open, and has become `blocking` or `opaque`
    ATH_SIGNAL_CAST_WANTED,                 // by the subject, from an effect or a hook
    ATH_SIGNAL_STATUS_WANTED,               // on the subject, from a hook. what, other: its source. detail: 0 to end it
    ATH_SIGNAL_MOVED_NEAR_SLEEPERS,         // the subject has moved, in a world where something sleeps
    ATH_SIGNAL_KIND_COUNT,
} ath_signal_kind;

#endif
