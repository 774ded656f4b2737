// Effect kinds: what a spell's list of effects can hold. The built-in ones are registered in the same way.
#ifndef ATHANOR_EFFECT_H
#define ATHANOR_EFFECT_H

#include "athanor/reflect.h"

ATH_BEGIN_DECLS

// One effect arriving.
typedef struct ath_landing {
    ath_entity source;  // the caster, who may be gone by now
    ath_entity subject; // whom the effect is on: it exists
    ath_id spell;
    float power; // scales quantities; 1 unless the host changed it
} ath_landing;

typedef struct ath_effect_def {
    const char *name;
    const ath_shape *shape; // of its arguments; NULL for none
    // It may change the world, but not advance it. Events that it causes are put down to the cast.
    void (*apply)(ath_world *world, const ath_landing *landing, const void *arguments, void *user);
    void *user;
    const char *help;
} ath_effect_def;

ATH_API ath_effect_def ath_default_effect_def(void);
// Register before loading files that use it. Returns an id of ATH_KIND_EFFECT, or 0 with a diagnostic.
ATH_API ath_id ath_register_effect(ath_content *content, const ath_effect_def *def);

ATH_END_DECLS

#endif
