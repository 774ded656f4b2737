// A game with some of every feature, and a host that makes any call at any moment, with good arguments and bad.
#ifndef TESTS_SUPPORT_MENAGERIE_H
#define TESTS_SUPPORT_MENAGERIE_H

#include "support/audit.h"
#include "support/tape.h"

// Of the content. The first has no edits, the second all, and the rest some. Those of odd number have a host's hooks.
enum { EDITIONS = 4 };

typedef struct host {
    ath_content *const *editions;
    ath_world *world, *other; // one to play in, and one to copy and travel to
    ath_world_def def;
    tape input;
    saved save;
    uint32_t depth;   // of callbacks
    bool is_meddling; // its callbacks make calls too
    bool is_trusted;  // the world has come of play and not of a damaged save, so its accounts must be right
} host;

// menagerie.c
// Those of the host's own that the content uses.
void register_effects(ath_content *content);
void load_editions(ath_content *editions[EDITIONS]);
void destroy_editions(ath_content *editions[EDITIONS]);
// Worlds point to `game`, so it must stay where it is. Its world is NULL if memory runs out.
void start_host(host *game, ath_content *const *editions, tape input, ath_allocator allocator);
void stop_host(host *game);
// Audits its worlds, with the callbacks at rest.
void audit_host(host *game);

// calls.c
// A few of everything, near where calls are aimed.
void populate(host *game);
// `world` is the host's own, or the one that has called it back.
void make_a_call(host *game, ath_world *world);
// Makes calls until the tape ends.
void play_out(host *game);

#endif
