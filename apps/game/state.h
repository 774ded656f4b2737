// What a session keeps, and the functions that its files share.
#ifndef GAME_STATE_H
#define GAME_STATE_H

#include "game/edit.h"
#include "game/play.h"

enum { GAME_LOG_LENGTH = 256, GAME_MOST_MOMENTS = 240, GAME_MOST_SYSTEMS = 32, GAME_MOST_IN_CELL = 32 };
enum { GAME_SIGHT = 31, GAME_SIGHT_SIDE = 2 * GAME_SIGHT + 1 };

typedef enum game_order_kind { ORDER_NONE, ORDER_STEP, ORDER_TRAVEL, ORDER_WAIT, ORDER_CAST } game_order_kind;

typedef struct game_order {
    game_order_kind kind;
    game_aim aim; // its cell is also the step or the goal
} game_order;

typedef struct game_moment {
    ath_world *world;
    scn_bookmark bookmark;
} game_moment;

struct game_session {
    game_def def;
    ath_content *content;
    scn_run *run;
    ath_world *world;
    bool is_generated;
    uint32_t leaps;
    game_buffer problems;
    game_pace pace;

    ath_entity player;
    game_order order;
    ath_time busy_until; // for a player who is no creature, and so has no turns
    bool is_revealed, has_view;
    ath_window view;
    uint8_t seen[GAME_SIGHT_SIDE * GAME_SIGHT_SIDE];

    game_message log[GAME_LOG_LENGTH];
    uint32_t logged;

    game_moment moments[GAME_MOST_MOMENTS];
    uint32_t moment_count;
    bool is_rewound; // the world is one of the moments
    bool is_set_up;  // it has been painted in a pause, and not kept since

    ath_stopwatch stopwatch;
    int64_t spent[GAME_MOST_SYSTEMS];
    double system_times[GAME_MOST_SYSTEMS];
    int64_t timed_tick;
};

// session.c
// After the world has been put in another state.
void game_note_leap(game_session *game);
// Hands over the events of what has just been done, after letting time pass.
void game_pass_time(game_session *game, ath_time duration);

// log.c
scn_observer game_observer(game_session *game);

// senses.c
ath_entity game_find_player(const game_session *game);
void game_look_around(game_session *game);
uint32_t game_things_at(const game_session *game, ath_cell cell, ath_entity found[GAME_MOST_IN_CELL]);
bool game_offers_anything(const game_session *game, ath_entity entity);

// words.c
// As game_add_words(), with a capital.
void game_add_sentence(text_line *line, const char *sentence);

// orders.c
void game_carry_out_order(game_session *game);
// How long until the player's last action is over; 0 if it is, or if there is no telling.
ath_time game_time_to_ready(const game_session *game);

// spells.c
ath_cast_def game_cast_def(const game_session *game, game_aim aim);
bool game_has_effect(const game_session *game, ath_id spell, const char *effect);

// timeline.c
void game_keep_moment(game_session *game);
// Before time passes: a scene that was set up in a pause is one to come back to.
void game_keep_setting(game_session *game);
// Before a change to a world that has been rewound.
void game_drop_future(game_session *game);
void game_drop_moments(game_session *game);

#endif
