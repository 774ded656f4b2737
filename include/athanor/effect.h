// Kinds of effect and of condition: what a spell's lists can hold. The built-in ones are registered in the same way.
#ifndef ATHANOR_EFFECT_H
#define ATHANOR_EFFECT_H

#include "athanor/event.h"

ATH_BEGIN_DECLS

// An effect arriving, or a condition being asked.
typedef struct ath_landing {
    ath_entity source;  // the caster, who may be gone by now
    ath_entity subject; // whom it is about, who exists; 0 for a cell or a place
    ath_id spell;
    float power;     // scales quantities
    ath_point point; // where the spell was aimed, or the middle of its area
    ath_cell cell;   // when the subject is a cell
    bool has_point, is_area;
    bool is_tick; // of a status
} ath_landing;

typedef enum ath_outcome {
    ATH_DONE,
    ATH_FAILED,  // from a verb: the cast fails, and its later effects do not land
    ATH_PENDING, // from a verb: the caster stays busy, and the later effects wait, until ath_finish_cast()
} ath_outcome;

typedef enum ath_reach {
    ATH_REACH_ENTITIES,
    ATH_REACH_CELLS_TOO, // in an area on a grid, it also lands on each open cell
    ATH_REACH_PLACE,     // in an area or with no target, it lands once, at the point
} ath_reach;

// What a spell with the effect is good for, which creatures and projectiles go by.
typedef enum ath_role {
    ATH_ROLE_OTHER,
    ATH_ROLE_HARM,   // creatures attack with it
    ATH_ROLE_OPEN,   // they cast it on a closed door in their way
    ATH_ROLE_UNLOCK, // and this on a locked one
    ATH_ROLE_TAKE,   // what offers it lies on the floor, and projectiles fly over
} ath_role;

// Returns NULL if all is well, or else why not, in words for a player that outlast the call. It only reads the world.
typedef const char *ath_check_fn(ath_world *world, const ath_landing *landing, const void *arguments, void *user);

typedef struct ath_effect_def {
    const char *name;
    const ath_shape *shape; // of its arguments; NULL for none
    // It may change the world, but not advance it. Events that it causes are put down to the cast.
    ath_outcome (*apply)(ath_world *world, const ath_landing *landing, const void *arguments, void *user);
    void *user;
    const char *help;
    // Optional. What fails it is passed over in an area; as the one target of a verb, it refuses the cast.
    ath_check_fn *check;
    bool is_verb; // in a channel it happens once, at the end
    ath_reach reach;
    ath_role role;
    // Optional. The event that it sends, so that loading can warn of triggers that loop. For `damaged` the type is the
    // first of its fields to name one, and for `castStarted` the spell.
    ath_event_kind sends;
} ath_effect_def;

typedef struct ath_condition_def {
    const char *name;
    const ath_shape *shape; // of its arguments; NULL for none
    ath_check_fn *check;
    void *user;
    const char *help;
    bool is_about_source; // unless it is written with `of: target`
    // Optional. The component of the subject that alone decides the answer, or 0. A life cycle that waits on the
    // condition then sleeps until that is set or removed, so it must not be written in place.
    ath_id (*watches)(const ath_content *content, const void *arguments);
} ath_condition_def;

// Register before loading files that use them. They return an id of their kind, or 0 with a diagnostic.
ATH_API ath_effect_def ath_default_effect_def(void);
ATH_API ath_id ath_register_effect(ath_content *content, const ath_effect_def *def);
ATH_API ath_condition_def ath_default_condition_def(void);
ATH_API ath_id ath_register_condition(ath_content *content, const ath_condition_def *def);

ATH_END_DECLS

#endif
