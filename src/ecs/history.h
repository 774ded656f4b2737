// The events that a world remembers. While it keeps any, every kind is routed to the host's array, and is sifted from
// there after each tick; so emitting an event is the same work with a history or without.
#ifndef ATH_ECS_HISTORY_H
#define ATH_ECS_HISTORY_H

#include "ecs/world.h"

// Records the events that are new since the last time, and drops those that the host does not want.
void ath_sift_events(ath_world *world);
void ath_set_history_limit(ath_world *world, uint32_t limit, ath_lasting_fn *is_lasting);
// `to` has all the rest of the state of `from` already.
void ath_copy_history(ath_world *to, const ath_world *from);
void ath_forget_deaths(ath_world *world);
void ath_free_history(ath_world *world);

static inline void ath_update_history(ath_world *world) {
    if (ATH_UNLIKELY(world->history.limit)) {
        ath_sift_events(world);
    }
}

#endif
