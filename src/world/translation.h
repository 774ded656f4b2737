// Rewrites the values of one world for another, by their field tables.
#ifndef ATH_WORLD_TRANSLATION_H
#define ATH_WORLD_TRANSLATION_H

#include "ecs/world.h"

// Its memory is `to`'s, so that running out of it never harms the world that has the originals.
typedef struct ath_translation {
    const ath_world *from;
    ath_world *to;
    ath_pairings entities, events; // from the numbers of one world to those of the other
    ath_entity owner;              // in `to`, of what is being translated
} ath_translation;

// Leaves the value with strings and lists of its own in `to`.
void ath_translate_value(ath_translation *translation, const ath_shape *shape, void *value);
// Sets the like of a timer in `to`.
void ath_translate_timer(ath_translation *translation, const ath_timer *timer);
void ath_free_translation(ath_translation *translation);

#endif
