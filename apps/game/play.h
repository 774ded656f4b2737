// Playing: what the player perceives and does. What cannot be done is said in the log.
#ifndef GAME_PLAY_H
#define GAME_PLAY_H

#include "game/game.h"

enum { GAME_SLOTS = 22, GAME_MOST_REACHED = 4096, GAME_MOST_CHOICES = 64 };

// 0 in a scenario that is only to be watched. It may be dead or gone.
ath_entity game_player(const game_session *game);
// While it is on, the player perceives everything.
void game_reveal(game_session *game, bool is_revealed);
bool game_sees_cell(const game_session *game, ath_cell cell);
bool game_sees(const game_session *game, ath_entity entity);
// False if it is nowhere on a grid.
bool game_cell_of(const game_session *game, ath_entity entity, ath_cell *cell);
// The living others in sight that act or have names, nearest first. Returns how many were written.
uint32_t game_list_company(const game_session *game, ath_entity *found, uint32_t capacity);
// What matters most in a cell; 0 if it is empty.
ath_entity game_thing_at(const game_session *game, ath_cell cell);
// "oil barrel" for `oilBarrel`.
void game_add_words(text_line *line, const char *name);
void game_add_title(text_line *line, const game_session *game, ath_entity entity);
// "burning, wet with oil, poisoned x3"
void game_add_conditions(text_line *line, const game_session *game, ath_entity entity);
// "rat, grass, water 0.5"
void game_add_sights(text_line *line, const game_session *game, ath_cell cell);

typedef enum game_ending { GAME_GOES_ON, GAME_WON, GAME_LOST } game_ending;

// Won once the scenario's goal has been met, and else lost while the player is dead or gone.
game_ending game_get_ending(const game_session *game);
// The goal's own words, or what the player died of, if that is known.
void game_add_ending(text_line *line, const game_session *game);

// Each takes the place of the last order, and is carried out as soon as the player may act.
// A step into a thing opens, works or attacks it, and a step onto one picks it up.
void game_walk(game_session *game, ath_cell step);
void game_travel(game_session *game, ath_cell goal);
void game_wait(game_session *game);
// Drops the order, and ends a cast.
void game_stop(game_session *game);
// Whether the player may act and has no order.
bool game_is_idle(const game_session *game);
// The cells that game_travel() would go through. Returns how many were written.
uint32_t game_route(const game_session *game, ath_cell goal, ath_cell *cells, uint32_t capacity);

typedef struct game_aim {
    ath_id spell;
    ath_entity target; // 0 for whoever is in the cell
    ath_cell cell;
} game_aim;

typedef struct game_forecast {
    ath_verdict verdict;
    ath_cell cells[GAME_MOST_REACHED];
    uint32_t cell_count;
    text_line outcome; // "skeleton -25, dies; 12 catch fire"
} game_forecast;

// The player's own spells in order; 0 past the last.
ath_id game_slot(const game_session *game, uint32_t slot);
void game_add_spell_name(text_line *line, const game_session *game, ath_id spell);
// "30 qi, 1.5s to cast, range 20"
void game_add_spell_facts(text_line *line, const game_session *game, ath_id spell);
bool game_needs_aim(const game_session *game, ath_id spell);
// At the Nth nearest creature, counting round, or else ahead. A spell that only helps starts on the player.
game_aim game_suggest_aim(const game_session *game, ath_id spell, uint32_t nth);
ath_verdict game_judge(const game_session *game, game_aim aim);
// It tries the cast in a copy of the world, so call it when the aim moves and not for each frame.
void game_foresee(const game_session *game, game_aim aim, game_forecast *forecast);
void game_cast(game_session *game, game_aim aim);

typedef struct game_menu {
    ath_entity target;
    ath_verdict choices[GAME_MOST_CHOICES];
    uint32_t count;
} game_menu;

// The thing that the player faces, or else the nearest in reach that offers something; 0 for none.
ath_entity game_thing_in_front(const game_session *game);
// What the thing offers, with why not for what cannot be done.
void game_list_choices(const game_session *game, ath_entity target, game_menu *menu);
// The pointer lasts until the world next changes.
const ath_entity *game_inventory(const game_session *game, uint32_t *count);

#endif
