// Who the player is, and what the player sees.
#include "game/state.h"

#include <string.h>

// How well an entity would do as the player; 0 for not at all.
static int fitness_to_play(ath_world *world, ath_entity entity) {
    if (!ath_exists(world, entity) || ath_has(world, entity, ATH_BEHAVIOUR)) {
        return 0;
    }
    const ath_appearance *const look = ath_get(world, entity, ATH_APPEARANCE);
    const ath_spellbook *const book = ath_get(world, entity, ATH_SPELLBOOK);
    return 8 * (look && strcmp(ath_string(world, look->glyph), "@") == 0) + 4 * ath_has(world, entity, ATH_CREATURE) +
           2 * (book && book->private_spells) + ath_has(world, entity, ATH_INVENTORY);
}

ath_entity game_find_player(const game_session *game) {
    ath_entity best = 0;
    for (uint32_t i = 0; i < scn_named_count(game->run); i++) {
        const ath_entity entity = scn_named(game->run, i);
        best = fitness_to_play(game->world, entity) > fitness_to_play(game->world, best) ? entity : best;
    }
    ath_query query = {.with = {ATH_CREATURE}, .without = {ATH_BEHAVIOUR}};
    return !best && ath_next(game->world, &query) ? query.entity : best;
}

ath_entity game_player(const game_session *game) {
    return game->player;
}

bool game_cell_of(const game_session *game, ath_entity entity, ath_cell *cell) {
    const ath_position *const position = ath_locate(game->world, entity);
    const ath_cell size = ath_grid_size(game->world);
    *cell = position ? ath_cell_at(game->world, position->x, position->y) : (ath_cell){-1, -1};
    return cell->x >= 0 && cell->y >= 0 && cell->x < size.x && cell->y < size.y;
}

// A player who is no creature has no eyes of its own, and watches the whole scene.
void game_look_around(game_session *game) {
    ath_cell here;
    const ath_creature *const creature = ath_get(game->world, game->player, ATH_CREATURE);
    game->has_view = creature && game_cell_of(game, game->player, &here);
    if (game->has_view) {
        const float sight = ath_is_controlled(game->world, game->player, ATH_BLIND) ? 1 : creature->sight;
        game->view = (ath_window){here.x - GAME_SIGHT, here.y - GAME_SIGHT, GAME_SIGHT_SIDE, GAME_SIGHT_SIDE};
        ath_field_of_view(game->world, here, LESSER(sight, (float)GAME_SIGHT), &game->view, game->seen);
    }
}

void game_reveal(game_session *game, bool is_revealed) {
    game->is_revealed = is_revealed;
}

bool game_sees_cell(const game_session *game, ath_cell cell) {
    const int32_t x = cell.x - game->view.x;
    const int32_t y = cell.y - game->view.y;
    return game->is_revealed || !game->has_view ||
           (x >= 0 && y >= 0 && x < GAME_SIGHT_SIDE && y < GAME_SIGHT_SIDE &&
            game->seen[y * GAME_SIGHT_SIDE + x] == ATH_SEEN);
}

bool game_sees(const game_session *game, ath_entity entity) {
    ath_cell cell;
    return game->is_revealed || !game->has_view || (game_cell_of(game, entity, &cell) && game_sees_cell(game, cell));
}

static float distance_to(const game_session *game, ath_entity entity) {
    float distance = 0;
    return ath_distance(game->world, game->player, entity, &distance) ? distance : 0;
}

static uint32_t add_company(const game_session *game, ath_entity entity, ath_entity *found, uint32_t count,
                            uint32_t capacity) {
    if (entity == game->player || !ath_is_alive(game->world, entity) || ath_has(game->world, entity, ATH_CARRIED) ||
        !game_sees(game, entity)) {
        return count;
    }
    const float distance = distance_to(game, entity);
    uint32_t at = count;
    for (; at && distance_to(game, found[at - 1]) > distance; at--) {
        if (at < capacity) {
            found[at] = found[at - 1];
        }
    }
    if (at < capacity) {
        found[at] = entity;
    }
    return LESSER(count + 1, capacity);
}

uint32_t game_list_company(const game_session *game, ath_entity *found, uint32_t capacity) {
    uint32_t count = 0;
    for (ath_query query = {.with = {ATH_CREATURE}}; ath_next(game->world, &query);) {
        count = add_company(game, query.entity, found, count, capacity);
    }
    for (uint32_t i = 0; i < scn_named_count(game->run); i++) {
        const ath_entity entity = scn_named(game->run, i);
        count = ath_has(game->world, entity, ATH_CREATURE) ? count : add_company(game, entity, found, count, capacity);
    }
    return count;
}

uint32_t game_things_at(const game_session *game, ath_cell cell, ath_entity found[GAME_MOST_IN_CELL]) {
    const uint32_t count = ath_entities_at(game->world, cell.x, cell.y, found, GAME_MOST_IN_CELL);
    return LESSER(count, (uint32_t)GAME_MOST_IN_CELL);
}

bool game_offers_anything(const game_session *game, ath_entity entity) {
    const ath_spellbook *const book = ath_get(game->world, entity, ATH_SPELLBOOK);
    return book && book->public_spells;
}

static int prominence(const game_session *game, ath_entity entity) {
    const bool is_alive = ath_is_alive(game->world, entity);
    return 1 + 8 * (is_alive && ath_has(game->world, entity, ATH_CREATURE)) +
           4 * (is_alive && ath_has(game->world, entity, ATH_HEALTH)) + 2 * game_offers_anything(game, entity) +
           is_alive;
}

ath_entity game_thing_at(const game_session *game, ath_cell cell) {
    ath_entity found[GAME_MOST_IN_CELL];
    ath_entity best = 0;
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        best = !best || prominence(game, found[i]) > prominence(game, best) ? found[i] : best;
    }
    return best;
}
