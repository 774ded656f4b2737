// Winning and losing.
#include "game/state.h"
#include "scenario/format.h"
#include "view/why.h"

game_ending game_get_ending(const game_session *game) {
    const bool has_died = game->player && !ath_is_alive(game->world, game->player);
    return scn_get_tally(game->run).is_won ? GAME_WON : has_died ? GAME_LOST : GAME_GOES_ON;
}

static void keep_summary(void *line, const view_sentence *sentence) {
    if (sentence->tone == VIEW_CAPTION) {
        game_add_sentence(line, sentence->text);
    }
}

void game_add_ending(text_line *line, const game_session *game) {
    const game_ending ending = game_get_ending(game);
    const uint64_t death = ending == GAME_LOST ? ath_cause_of_death(game->world, game->player) : 0;
    if (ending == GAME_WON) {
        text_add(line, ath_content_string(game->content, scn_find(game->content)->goal.say));
    } else if (death) {
        view_explain_event(game->run, death, keep_summary, line);
    }
}
