// A mage who knows one spell, called S, and a dummy two cells away.
#ifndef TESTS_SUPPORT_DUEL_H
#define TESTS_SUPPORT_DUEL_H

#include "support/support.h"

typedef struct duel {
    ath_world *world;
    ath_entity mage, dummy;
    ath_id spell;
} duel;

// `spell` is the inside of its mapping. Both have 100 health and 100 qi.
duel start_duel(const char *spell);
// The mage casts at the dummy.
ath_refusal cast_at_dummy(const duel *fight);

#endif
