// Names, things and cells in the words of a player.
#include "game/state.h"

static bool is_between(uint32_t letter, uint32_t first, uint32_t last) {
    return letter >= first && letter <= last;
}

void game_add_words(text_line *line, const char *name) {
    for (uint32_t letter, last = 0; (letter = text_next(&name)); last = letter) {
        const bool starts_word = is_between(last, 'a', 'z') && is_between(letter, 'A', 'Z');
        char bytes[5];
        text_add(line, starts_word ? " " : "");
        text_add(line, text_encode(starts_word ? letter - 'A' + 'a' : letter, bytes));
    }
}

void game_add_sentence(text_line *line, const char *sentence) {
    char *const first = line->text + line->length;
    game_add_words(line, sentence);
    if (is_between((uint8_t)*first, 'a', 'z')) {
        *first = (char)(*first - 'a' + 'A');
    }
}

void game_add_title(text_line *line, const game_session *game, ath_entity entity) {
    game_add_words(line, scn_title_of(game->run, entity));
}

static void add_item(text_line *line, uint32_t start, const char *lead, const char *name) {
    text_format(line, "%s%s", line->length > start ? ", " : "", lead);
    game_add_words(line, name);
}

void game_add_conditions(text_line *line, const game_session *game, ath_entity entity) {
    ath_world *const world = game->world;
    const uint32_t start = line->length;
    const ath_openable *const door = ath_get(world, entity, ATH_OPENABLE);
    const ath_switchable *const lever = ath_get(world, entity, ATH_SWITCHABLE);
    const char *const words[] = {ath_has(world, entity, ATH_DEAD) ? "dead" : NULL,
                                 ath_has(world, entity, ATH_ON_FIRE) ? "burning" : NULL,
                                 ath_has(world, entity, ATH_ASLEEP) ? "asleep" : NULL,
                                 door && door->locked ? "locked" : NULL,
                                 door && door->open ? "open" : NULL,
                                 lever && lever->on ? "on" : NULL};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i]) {
            add_item(line, start, "", words[i]);
        }
    }
    const ath_wet *const wet = ath_get(world, entity, ATH_WET);
    if (wet) {
        add_item(line, start, "wet with ", ath_name_of(game->content, ATH_KIND_MATERIAL, wet->fluid));
    }
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_STATUS); id++) {
        const uint32_t stacks = ath_count_stacks(world, entity, id);
        if (stacks) {
            add_item(line, start, "", ath_name_of(game->content, ATH_KIND_STATUS, id));
        }
        if (stacks > 1) {
            text_format(line, " x%u", (unsigned)stacks);
        }
    }
}

void game_add_sights(text_line *line, const game_session *game, ath_cell cell) {
    const uint32_t start = line->length;
    ath_entity found[GAME_MOST_IN_CELL];
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        add_item(line, start, "", scn_title_of(game->run, found[i]));
    }
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_MATERIAL); id++) {
        const ath_amount depth = ath_fluid_depth(game->world, id, cell.x, cell.y);
        if (depth >= ATH_UNIT / 100) {
            add_item(line, start, "", ath_name_of(game->content, ATH_KIND_MATERIAL, id));
            text_add(line, " ");
            text_add_number(line, (double)depth / ATH_UNIT, 2);
        }
    }
    if (ath_is_cell_burning(game->world, cell.x, cell.y)) {
        add_item(line, start, "", "flames");
    }
    if (line->length == start) {
        text_add(line, ath_get_terrain(game->world, cell.x, cell.y).solid ? "wall" : "floor");
    }
}
