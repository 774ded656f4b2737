// A session of playing and editing, for any front end. It opens no files and draws nothing: text in, text out.
// This header has the session and its time; play.h and edit.h have what can be done in it.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "game/buffer.h"
#include "view/story.h"

typedef struct game_session game_session;

// What it points to must outlive the session, and is read again by each reload and restart.
typedef struct game_def {
    const ath_source *sources; // if none has a scenario, they add to a generated dungeon
    uint32_t source_count;
    ath_reader_hook reader;
    bool no_stock;
    bool has_seed; // otherwise a scenario keeps its own
    uint64_t seed; // a dungeon is made from its low 32 bits
    uint32_t threads;

    // Each is optional.
    int64_t (*clock)(void *user); // in microseconds, to time the systems
    void (*events)(void *user, const ath_event *events, uint32_t count);
    void *user;
} game_def;

// NULL when memory runs out. If the content does not load, there is no run yet, and game_problems() says why.
game_session *game_create(const game_def *def);
void game_destroy(game_session *game);
// These two change with a restart. Nothing but game_problems(), game_restart() and game_destroy() works without a run.
scn_run *game_run(const game_session *game);
ath_world *game_world(const game_session *game);
// Goes up when the world leaps: at a restart, a load, a reload or a rewind. Ids and what is on screen are then stale.
uint32_t game_leaps(const game_session *game);
bool game_is_generated(const game_session *game);
uint64_t game_seed(const game_session *game);

// These two load the sources again. On failure the game runs on as it was.
bool game_restart(game_session *game);
bool game_reload(game_session *game);
// Restarts with another seed, and so in another dungeon.
bool game_reseed(game_session *game, uint64_t seed);
// The errors and warnings of the last of those, a line each. Safe to show.
const char *game_problems(const game_session *game);

typedef struct game_pace {
    double speed;
    bool is_paused;
    bool is_turn_based; // time passes only while the player acts
} game_pace;

// The front end's to change.
game_pace *game_get_pace(game_session *game);
// Call it for each frame, with the real time since the last.
void game_update(game_session *game, ath_time elapsed);
// Whether game_update() would let time pass.
bool game_is_running(game_session *game);
// Pauses, and goes on to the next tick.
void game_step(game_session *game);

typedef struct game_message {
    char text[400]; // safe to show
    view_tone tone;
    ath_time time;
    uint64_t likeness;
    uint32_t repeats;
} game_message;

// The Nth newest of the log, from 0; NULL past the oldest that is kept.
const game_message *game_get_message(const game_session *game, uint32_t nth);
void game_say(game_session *game, view_tone tone, const char *format, ...) PRINTF_LIKE(3);

// A saved game: the world, who has which name, and how far the steps have got. These say in the log what went wrong.
bool game_save(game_session *game, game_buffer *out);
bool game_is_save(const char *bytes, size_t length);
bool game_load(game_session *game, const char *bytes, size_t length);

#endif
