// Seeded random play in a small world that has some of everything, for tests of what must hold in any game.
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "support/support.h"

enum { PLAY_WIDTH = 70, PLAY_HEIGHT = 20, PLAY_ACTORS = 24 };

// All that the player remembers, so a copy of it plays on in the same way.
typedef struct player {
    uint64_t seed;
    ath_entity actors[PLAY_ACTORS];
} player;

// Its own content, without the stock. Each name that it defines gets `prefix` in front.
ath_content *play_content(const char *prefix);
ath_world_def play_world_def(uint64_t seed);
// Makes a few random calls, which may be refused, and returns how long to wait before the next.
ath_time play_a_move(ath_world *world, player *hand);
// The same, with no calls but on the actors.
ath_time play_a_fight(ath_world *world, player *hand);

#endif
