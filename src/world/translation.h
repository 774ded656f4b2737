// Rewrites the values of one world for another, by their field tables.
#ifndef ATH_WORLD_TRANSLATION_H
#define ATH_WORLD_TRANSLATION_H

#include "ecs/world.h"

typedef struct ath_pairing {
    uint64_t before, after;
} ath_pairing;

// A hash table from the numbers of one world to those of the other. 0 stands for none on both sides.
typedef ATH_ARRAY(ath_pairing) ath_pairings;

// Its memory is `to`'s, so that running out of it never harms the world that has the originals.
typedef struct ath_translation {
    const ath_world *from;
    ath_world *to;
    ath_pairings entities, events;
    ath_entity owner; // in `to`, of what is being translated
} ath_translation;

void ath_pair(ath_memory *memory, ath_pairings *pairings, uint64_t before, uint64_t after);
uint64_t ath_paired_with(const ath_pairings *pairings, uint64_t before);

// Leaves the value with strings and lists of its own in `to`.
void ath_translate_value(ath_translation *translation, const ath_shape *shape, void *value);
// Sets the like of a timer in `to`.
void ath_translate_timer(ath_translation *translation, const ath_timer *timer);
void ath_free_translation(ath_translation *translation);

#endif
