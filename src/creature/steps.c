// Steps from cell to cell, for a host's player and for creatures alike.
#include "creature/creature.h"

#include "ecs/checks.h"
#include "ecs/input.h"
#include "ecs/write.h"

static const char *const result_names[ATH_WALK_RESULT_COUNT] = {
    "walked", "dead", "offGrid", "held", "tooSoon", "afraid", "wall", "corner", "blocked", "occupied", "error"};

const char *ath_walk_result_name(ath_walk_result result) {
    return (uint32_t)result < ATH_WALK_RESULT_COUNT ? result_names[result] : "";
}

static bool modifies(const ath_world *world, const ath_status *status, ath_id attribute) {
    const ath_modifier *const modifiers = ath_catalog_items(world->catalog, status->modifiers);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, status->modifiers); i++) {
        if (modifiers[i].attribute == attribute) {
            return true;
        }
    }
    return false;
}

// A restriction is total, unless its status says by how much it scales the attribute.
static bool is_restricted(const ath_world *world, uint32_t index, ath_control control, ath_id attribute) {
    uint32_t count = 0;
    const ath_active_status *const all =
        ath_is_under(world, index, control) ? ath_tallies_of(world, index, 0, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const ath_status *const status = ath_status_def_of(world, all[i].status);
        if (status->control_bits >> control & 1U && !modifies(world, status, attribute)) {
            return true;
        }
    }
    return ath_may_have_attributes(world, index) && ath_attribute_of(world, index, attribute) <= 0;
}

static bool can_turn(const ath_world *world, uint32_t index) {
    return !is_restricted(world, index, ATH_ROTATION_RESTRICTED, ATH_TURNING);
}

static bool leads_to_fear(const ath_world *world, uint32_t index, ath_cell to) {
    const ath_position *const feared = ath_locate(world, ath_master_of(world, index, ATH_FLEE));
    if (!feared) {
        return false;
    }
    const ath_point here = ath_point_of(ath_position_of(world, index));
    return ath_measure(world, ath_point_in_cell(world, to, here), ath_point_of(feared)) <
           ath_measure(world, here, ath_point_of(feared));
}

static ath_walk_result judge_walker(const ath_world *world, uint32_t index) {
    const ath_cell here = ath_cell_of_entity(world, index);
    if (ath_holds(world, index, ATH_DEAD)) {
        return ATH_WALK_DEAD;
    }
    if (!ath_holds(world, index, ATH_POSITION) || !ath_on_grid(ath_space_of(world), here.x, here.y)) {
        return ATH_WALK_OFF_GRID;
    }
    const bool is_held = ath_control_of(world, index) & ATH_HELPLESS || ath_holds(world, index, ATH_ASLEEP) ||
                         is_restricted(world, index, ATH_MOVEMENT_RESTRICTED, ATH_SPEED);
    return is_held ? ATH_WALK_HELD : ATH_WALKED;
}

static bool is_closed(const ath_world *world, int32_t x, int32_t y) {
    return ath_get_passage(world, x, y) & (ATH_PASSAGE_SOLID | ATH_PASSAGE_BLOCKED);
}

static ath_walk_result judge_way(const ath_world *world, uint32_t index, uint32_t direction, ath_entity *obstacle) {
    const ath_cell way = ath_directions[direction];
    const ath_cell to = ath_beside(ath_cell_of_entity(world, index), direction);
    const uint32_t passage = ath_get_passage(world, to.x, to.y);
    if (leads_to_fear(world, index, to)) {
        return ATH_WALK_AFRAID;
    }
    if (passage & ATH_PASSAGE_SOLID) {
        return ATH_WALK_WALL;
    }
    if (way.x && way.y && is_closed(world, to.x - way.x, to.y) && is_closed(world, to.x, to.y - way.y)) {
        return ATH_WALK_CORNER;
    }
    const bool is_blocked = passage & ATH_PASSAGE_BLOCKED;
    *obstacle = ath_one_in_cell(world, to, is_blocked ? ATH_BLOCKING : ATH_CREATURE, 0);
    return is_blocked ? ATH_WALK_BLOCKED : *obstacle ? ATH_WALK_OCCUPIED : ATH_WALKED;
}

ath_walk_result ath_judge_step(const ath_world *world, uint32_t index, uint32_t direction, ath_entity *obstacle) {
    const ath_walk_result result = judge_walker(world, index);
    return result ? result : judge_way(world, index, direction, obstacle);
}

void ath_take_step(ath_world *world, uint32_t index, uint32_t direction) {
    const ath_entity walker = ath_entity_in(world, index);
    const ath_position old = *ath_position_of(world, index);
    const ath_cell to = ath_beside(ath_cell_of_entity(world, index), direction);
    const ath_point point = ath_point_in_cell(world, to, ath_point_of(&old));
    const float facing = can_turn(world, index) ? 45.0F * (float)direction : old.facing;
    const ath_cause outer = ath_because(world, world->cause.event, walker);
    world->cause.event = ath_emit(world, (ath_event){.kind = ATH_EVENT_STEPPED,
                                                     .subject = walker,
                                                     .x = (int16_t)to.x,
                                                     .y = (int16_t)to.y,
                                                     .detail = (uint16_t)direction});
    ath_put(world, index, ATH_POSITION, &(ath_position){point.x, point.y, point.z, facing});
    world->cause = outer;
}

uint32_t ath_direction_of(double x, double y) {
    static const uint8_t by_signs[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    const double least = 0.41421356 * ATH_MAX(fabs(x), fabs(y)); // the tangent of half a direction
    return by_signs[1 + (y > least) - (y < -least)][1 + (x > least) - (x < -least)];
}

void ath_turn_towards(ath_world *world, uint32_t index, uint32_t other) {
    const ath_position *const here = ath_position_of(world, index);
    const ath_position *const there = ath_whereabouts(world, other);
    if (here && there && (here->x != there->x || here->y != there->y) && can_turn(world, index)) {
        const float facing = 45.0F * (float)ath_direction_of((double)there->x - here->x, (double)there->y - here->y);
        if (facing != here->facing) {
            ath_put(world, index, ATH_POSITION, &(ath_position){here->x, here->y, here->z, facing});
        }
    }
}

ath_walk_result ath_judge_walk(ath_world *world, ath_entity walker, int32_t dx, int32_t dy, ath_entity *obstacle) {
    ath_entity unwanted = 0;
    obstacle = obstacle ? obstacle : &unwanted;
    *obstacle = 0;
    if (ath_check_entity(world, walker) != ATH_OK) {
        return ATH_WALK_ERROR;
    }
    if (dx < -1 || dx > 1 || dy < -1 || dy > 1 || !(dx || dy)) {
        ath_fail(world, ATH_ERROR_ARGUMENT, "a step is -1, 0 or 1 each way, and not 0 in both");
        return ATH_WALK_ERROR;
    }
    const uint32_t index = ath_index(walker);
    const ath_walk_result result = judge_walker(world, index);
    return result                               ? result
           : ath_is_between_turns(world, index) ? ATH_WALK_TOO_SOON
                                                : judge_way(world, index, ath_direction_of(dx, dy), obstacle);
}

ath_walk_result ath_walk(ath_world *world, ath_entity walker, int32_t dx, int32_t dy, ath_entity *obstacle) {
    ATH_RECORD(ath_walk_result, world, ATH_INPUT_WALK, .entity = walker, .cell = {dx, dy}, .out = obstacle)
    const ath_walk_result result = ath_judge_walk(world, walker, dx, dy, obstacle);
    if (result || ath_check_outside_hooks(world, walker) != ATH_OK) {
        return result ? result : ATH_WALK_ERROR;
    }
    ath_enter(world);
    if (ath_holds(world, ath_index(walker), ATH_CREATURE)) {
        ath_spend_turn(world, ath_index(walker));
    }
    ath_take_step(world, ath_index(walker), ath_direction_of(dx, dy));
    return ath_leave(world) == ATH_ERROR_MEMORY ? ATH_WALK_ERROR : ATH_WALKED;
}
