// Carries out the player's orders: steps, journeys, waits and casts.
#include "game/state.h"

#include <math.h>
#include <stdlib.h>

static const ath_time step_without_turns = ATH_SECOND / 6;
static const float degrees_in_a_radian = 57.29578F;

static bool may_act(const game_session *game) {
    return ath_can_act(game->world, game->player) && ath_now(game->world) >= game->busy_until;
}

bool game_is_idle(const game_session *game) {
    return game->order.kind == ORDER_NONE && may_act(game);
}

ath_time game_time_to_ready(const game_session *game) {
    const ath_turn *const turn = ath_get(game->world, game->player, ATH_TURN);
    const ath_casting *const casting = ath_get(game->world, game->player, ATH_CASTING);
    ath_time ready = GREATER(game->busy_until, turn ? turn->ready : 0);
    ready = GREATER(ready, casting ? casting->ends : 0);
    return GREATER(ready - ath_now(game->world), 0);
}

static void end_turn(game_session *game) {
    if (ath_has(game->world, game->player, ATH_CREATURE)) {
        ath_end_turn(game->world, game->player);
    } else {
        game->busy_until = ath_now(game->world) + step_without_turns;
    }
}

static void face(game_session *game, ath_cell cell) {
    ath_cell here;
    const ath_position *const position = ath_get(game->world, game->player, ATH_POSITION);
    if (position && game_cell_of(game, game->player, &here) && (cell.x != here.x || cell.y != here.y) &&
        !ath_is_controlled(game->world, game->player, ATH_ROTATION_RESTRICTED)) {
        ath_position turned = *position;
        turned.facing = roundf(atan2f((float)(cell.y - here.y), (float)(cell.x - here.x)) * degrees_in_a_radian);
        ath_set(game->world, game->player, ATH_POSITION, &turned);
    }
}

static void refuse(game_session *game, ath_verdict verdict) {
    text_line name = {0};
    game_add_spell_name(&name, game, verdict.spell);
    game_say(game, VIEW_FEEDBACK, "%s: %s.", name.text, verdict.why);
}

static void cast(game_session *game, game_aim aim) {
    const ath_verdict verdict = game_judge(game, aim);
    if (verdict.refusal) {
        refuse(game, verdict);
        return;
    }
    const ath_cast_def def = game_cast_def(game, aim);
    if (game_needs_aim(game, aim.spell) && (!aim.target || game_cell_of(game, aim.target, &aim.cell))) {
        face(game, aim.cell);
    }
    ath_cast_with(game->world, &def);
    end_turn(game);
}

// Casts the first of the thing's own spells that has the effect and is accepted. Keeps the first refusal.
static bool try_verb(game_session *game, ath_entity thing, const char *verb, ath_verdict *refused) {
    game_menu menu;
    game_list_choices(game, thing, &menu);
    for (uint32_t i = 0; i < menu.count; i++) {
        if (!game_has_effect(game, menu.choices[i].spell, verb)) {
            continue;
        }
        if (!menu.choices[i].refusal) {
            cast(game, (game_aim){menu.choices[i].spell, thing});
            return true;
        }
        *refused = refused->refusal ? *refused : menu.choices[i];
    }
    return false;
}

// With what costs nothing and takes no time.
static bool try_blow(game_session *game, ath_entity victim) {
    for (uint32_t slot = 0; game_slot(game, slot); slot++) {
        const game_aim aim = {game_slot(game, slot), victim};
        const ath_spell *const spell = ath_definition(game->content, ATH_KIND_SPELL, aim.spell);
        if (!spell->cost && !spell->cast_duration && spell->targeting.shape == ATH_SINGLE_TARGET &&
            game_has_effect(game, aim.spell, "damage") && !game_judge(game, aim).refusal) {
            cast(game, aim);
            return true;
        }
    }
    return false;
}

static void bump(game_session *game, ath_entity thing) {
    ath_verdict refused = {0};
    if (try_verb(game, thing, "open", &refused) || try_verb(game, thing, "unlock", &refused) ||
        try_verb(game, thing, "switch", &refused)) {
        return;
    }
    game->order.kind = ORDER_NONE;
    const bool is_friend = ath_get_disposition(game->world, game->player, thing) == ATH_LIKES;
    if (refused.refusal) {
        refuse(game, refused);
    } else if (is_friend || !try_blow(game, thing)) {
        text_line title = {0};
        game_add_title(&title, game, thing);
        game_say(game, VIEW_FEEDBACK, "In the way: %s.", title.text);
    }
}

static void pick_up(game_session *game, ath_cell cell) {
    ath_entity found[GAME_MOST_IN_CELL];
    ath_verdict refused = {0};
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        try_verb(game, found[i], "take", &refused);
    }
}

static void take_step(game_session *game, ath_cell here, ath_cell step) {
    const ath_cell there = {here.x + step.x, here.y + step.y};
    ath_entity obstacle = 0;
    const ath_walk_result result = ath_walk(game->world, game->player, step.x, step.y, &obstacle);
    if (result == ATH_WALKED) {
        end_turn(game);
        pick_up(game, there);
        return;
    }
    face(game, there);
    if (obstacle) {
        bump(game, obstacle);
        return;
    }
    game->order.kind = ORDER_NONE;
    if (result == ATH_WALK_HELD || result == ATH_WALK_AFRAID) {
        game_say(game, VIEW_FEEDBACK, result == ATH_WALK_HELD ? "You cannot move." : "You are too afraid to go there.");
    }
}

uint32_t game_route(const game_session *game, ath_cell goal, ath_cell *cells, uint32_t capacity) {
    ath_path_def def = ath_default_path_def();
    def.walker = game->player;
    def.max_cost = 300 * ATH_STRAIGHT_COST;
    ath_cell here;
    ath_path path = {0};
    const bool is_found = game_cell_of(game, game->player, &here) &&
                          !ath_get_terrain(game->world, goal.x, goal.y).solid &&
                          ath_find_path(game->world, &def, here, goal, cells, capacity, &path) == ATH_OK;
    return is_found ? LESSER(path.steps, capacity) : 0;
}

static void travel(game_session *game, ath_cell here, ath_cell goal) {
    ath_cell route[2];
    const uint32_t steps = game_route(game, goal, route, COUNT_OF(route));
    game->order.kind = steps > 1 ? ORDER_TRAVEL : ORDER_NONE;
    if (steps) {
        take_step(game, here, (ath_cell){route[0].x - here.x, route[0].y - here.y});
    } else if (here.x != goal.x || here.y != goal.y) {
        game_say(game, VIEW_FEEDBACK, "There is no way there.");
    }
}

void game_carry_out_order(game_session *game) {
    const game_order order = game->order;
    game->order.kind = ath_is_alive(game->world, game->player) ? order.kind : ORDER_NONE;
    if (order.kind == ORDER_NONE || !may_act(game)) {
        return;
    }
    game_drop_future(game);
    game->order.kind = ORDER_NONE;
    ath_cell here;
    const bool is_on_grid = game_cell_of(game, game->player, &here);
    if (order.kind == ORDER_CAST) {
        cast(game, order.aim);
    } else if (order.kind == ORDER_WAIT) {
        end_turn(game);
    } else if (is_on_grid) {
        (order.kind == ORDER_STEP ? take_step : travel)(game, here, order.aim.cell);
    }
    game_pass_time(game, 0);
}

static void give_order(game_session *game, game_order order) {
    game->order = order;
    if (!game->pace.is_paused) {
        game_carry_out_order(game);
    }
}

void game_walk(game_session *game, ath_cell step) {
    give_order(game, (game_order){ORDER_STEP, {.cell = step}});
}

void game_travel(game_session *game, ath_cell goal) {
    give_order(game, (game_order){ORDER_TRAVEL, {.cell = goal}});
}

void game_wait(game_session *game) {
    give_order(game, (game_order){ORDER_WAIT});
}

void game_cast(game_session *game, game_aim aim) {
    give_order(game, (game_order){ORDER_CAST, aim});
}

void game_stop(game_session *game) {
    game->order.kind = ORDER_NONE;
    if (ath_has(game->world, game->player, ATH_CASTING)) {
        ath_release_cast(game->world, game->player);
        ath_cancel_cast(game->world, game->player);
        game_pass_time(game, 0);
    }
}
