// Recordings in memory.
#ifndef TESTS_SUPPORT_RECORDINGS_H
#define TESTS_SUPPORT_RECORDINGS_H

#include "support/saves.h"

// With the default checks.
void record_into(ath_world *world, saved *recording);
// Fails the test, showing the error, if the recording cannot be played.
ath_replay_report replay_in(ath_world *world, saved recording);
// That it plays without a difference in a new world of the same content and no hooks, and ends as `world` is now.
ath_replay_report assert_replays(ath_world *world, saved recording);

#endif
