// What a scene loses when it is written as a scenario.
#ifndef GAME_OMISSIONS_H
#define GAME_OMISSIONS_H

#include "game/changes.h"

// Whether it stands in the scene by itself, as a carried thing and a projectile do not.
bool game_is_listed(const game_session *game, ath_entity entity);
const ath_active_status *game_statuses_of(const game_session *game, ath_entity entity, uint32_t *count);
// Whether an `apply` step can give the status again, and do no more than that.
bool game_can_apply(const game_session *game, const ath_active_status *status);
// Call it once the comparer has written the scene.
void game_list_omissions(game_comparer *comparer, game_buffer *list);

#endif
