#include "game/goal.h"

#include "game/omissions.h"
#include "scenario/expect.h"
#include "scenario/paths.h"

bool game_can_keep_goal(const game_session *game) {
    uint32_t count = 0;
    const scn_expectation *const items =
        ath_content_items(game->content, scn_find(game->content)->goal.expectations, &count);
    for (uint32_t i = 0; i < count; i++) {
        scn_path path;
        text_line problem = {0};
        if (!scn_parse_path(&game->run->outline, ath_content_string(game->content, items[i].path), true, &path,
                            &problem) ||
            (path.entity && !game_is_listed(game, scn_named(game->run, path.entity - 1)))) {
            return false;
        }
    }
    return true;
}

static void write_wanted(const ath_content *content, game_buffer *to, const scn_wanted *wanted) {
    static const char *const keys[] = {"value", "min", "max"};
    const scn_word words[] = {wanted->value, wanted->min, wanted->max};
    uint32_t written = 0;
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i].place.line) {
            game_print(to, "%s%s: ", written++ ? ", " : "{ ", keys[i]);
            game_put_quoted(to, ath_content_string(content, words[i].text));
        }
    }
    game_put(to, written ? " }\n" : "null\n");
}

void game_write_goal(const ath_content *content, game_buffer *to) {
    const scn_goal *const goal = &scn_find(content)->goal;
    uint32_t count = 0;
    const scn_expectation *const items = ath_content_items(content, goal->expectations, &count);
    for (uint32_t i = 0; i < count; i++) {
        game_put(to, i ? "      " : "    when:\n      ");
        game_put_quoted(to, ath_content_string(content, items[i].path));
        game_put(to, ": ");
        write_wanted(content, to, &items[i].wanted);
    }
    if (count) {
        game_put(to, "    say: ");
        game_put_quoted(to, ath_content_string(content, goal->say));
        game_put(to, "\n");
    }
}
