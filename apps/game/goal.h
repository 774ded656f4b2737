// A scenario's goal, on its way into a written scene.
#ifndef GAME_GOAL_H
#define GAME_GOAL_H

#include "game/game.h"

// Whether all that the goal names is still there to be named.
bool game_can_keep_goal(const game_session *game);
// The lines under `goal:`; none if there is no goal.
void game_write_goal(const ath_content *content, game_buffer *to);

#endif
