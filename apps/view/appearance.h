// How one thing looks, from its `appearance` and its state.
#ifndef VIEW_APPEARANCE_H
#define VIEW_APPEARANCE_H

#include "view/frame.h"

typedef struct view_mark {
    uint32_t glyph;
    view_colour colour;
} view_mark;

// Whoever stands in a doorway, or on a key or a corpse, hides it.
typedef enum view_rank { VIEW_NOTHING, VIEW_SCENERY, VIEW_CORPSE, VIEW_THING, VIEW_CREATURE, VIEW_MISSILE } view_rank;

view_rank view_rank_of(const ath_world *world, ath_entity entity);
view_mark view_mark_of(ath_world *world, ath_entity entity);
// With another name to fall back on, if it has no appearance.
view_mark view_mark_as(ath_world *world, ath_entity entity, const char *name);
view_mark view_mark_of_material(const ath_content *content, ath_id material);
// Of the prefab with that name, or else the word's initial.
view_mark view_mark_of_word(const ath_content *content, const char *word);
// NULL if it has none.
const ath_material *view_material_of(ath_world *world, ath_entity entity);

#endif
