// The feed of changed entities, for renderers. It is no part of a world's state.
#ifndef ATH_ECS_CHANGES_H
#define ATH_ECS_CHANGES_H

#include "ecs/world.h"

// One of the entity's watched components has been written, or is about to be.
void ath_note_change(ath_world *world, uint32_t index);
// Hands the changes so far to the host.
void ath_publish_changes(ath_world *world);
// The world's whole state has been replaced.
void ath_reset_changes(ath_world *world);
// By name, since `to` may have other content.
void ath_copy_watches(ath_world *to, const ath_world *from);
void ath_free_changes(ath_world *world);

#endif
