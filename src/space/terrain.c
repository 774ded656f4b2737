// Walls, floors, and what can pass a cell.
#include "space/space.h"

#include "ecs/events.h"
#include "ecs/input.h"

ath_cell ath_grid_size(const ath_world *world) {
    return world ? (ath_cell){world->def.width, world->def.height} : (ath_cell){0, 0};
}

ath_result ath_check_cell(ath_world *world, int32_t x, int32_t y) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    const ath_space *const space = ath_space_of(world);
    if (ath_on_grid(space, x, y)) {
        return ATH_OK;
    }
    if (!space->width) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "this world has no grid, so it has no cell %d, %d", (int)x, (int)y);
    }
    return ath_fail(world, ATH_ERROR_ARGUMENT, "cell %d, %d is outside the map, which is %d by %d", (int)x, (int)y,
                    (int)space->width, (int)space->height);
}

uint32_t ath_get_passage(const ath_world *world, int32_t x, int32_t y) {
    if (!world || !ath_on_grid(ath_space_of(world), x, y)) {
        return ATH_PASSAGE_SOLID;
    }
    const ath_chunk *const chunk = ath_chunk_at(ath_space_of(world), x, y);
    return (ath_cell_bit(chunk->solid, x, y) ? ATH_PASSAGE_SOLID : 0U) |
           (ath_cell_bit(chunk->blocked, x, y) ? ATH_PASSAGE_BLOCKED : 0U) |
           (ath_cell_bit(chunk->opaque, x, y) ? ATH_PASSAGE_OPAQUE : 0U);
}

ath_terrain ath_get_terrain(const ath_world *world, int32_t x, int32_t y) {
    if (!world || !ath_on_grid(ath_space_of(world), x, y)) {
        return (ath_terrain){.solid = true};
    }
    const ath_chunk *const chunk = ath_chunk_at(ath_space_of(world), x, y);
    return (ath_terrain){.floor = chunk->floors ? chunk->floors[ath_cell_in_chunk(x, y)] : 0,
                         .solid = ath_cell_bit(chunk->solid, x, y)};
}

static void announce(ath_world *world, int32_t x, int32_t y, bool passage_changed) {
    ath_event event = {.kind = ATH_EVENT_PASSAGE_CHANGED, .x = (int16_t)x, .y = (int16_t)y};
    event.detail = (uint16_t)ath_get_passage(world, x, y);
    ath_space_of(world)->has_obstacles |= event.detail != 0;
    const uint64_t cause = passage_changed ? ath_emit(world, event) : world->cause.event;
    const ath_cause outer = ath_because(world, cause, world->cause.blame);
    event.kind = ATH_SIGNAL_CELL_CHANGED;
    ath_signal(world, event);
    world->cause = outer;
}

static void set_floor(ath_world *world, ath_chunk *chunk, uint32_t cell, ath_amount floor) {
    if (!chunk->floors && floor) {
        chunk->floors = ath_new_cell_table(world, ATH_CHUNK_CELLS * sizeof *chunk->floors);
    }
    if (chunk->floors) {
        chunk->floors[cell] = (int16_t)floor;
    }
}

ath_result ath_set_terrain(ath_world *world, int32_t x, int32_t y, const ath_terrain *terrain) {
    const ath_result result = ath_check_cell(world, x, y);
    if (result != ATH_OK) {
        return result;
    }
    const ath_amount ceiling = world->catalog->settings.ceiling;
    if (!terrain || terrain->floor < 0 || terrain->floor > ceiling) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a floor must be from 0 to the ceiling, which is at %g",
                        (double)ceiling / ATH_UNIT);
    }
    ATH_RECORD(ath_result, world, ATH_INPUT_SET_TERRAIN, .amount = terrain->floor, .cell = {x, y},
               .flag = terrain->solid)
    const ath_terrain old = ath_get_terrain(world, x, y);
    if (old.solid == terrain->solid && old.floor == terrain->floor) {
        return ATH_OK;
    }
    ath_chunk *const chunk = ath_chunk_at(ath_space_of(world), x, y);
    ath_enter(world);
    set_floor(world, chunk, ath_cell_in_chunk(x, y), terrain->floor);
    ath_set_cell_bit(chunk->solid, x, y, terrain->solid);
    announce(world, x, y, old.solid != terrain->solid);
    return ath_leave(world);
}

void ath_refresh_passage(ath_world *world, ath_cell cell) {
    const ath_space *const space = ath_space_of(world);
    const bool is_held = space->held_cell && space->held_cell->x == cell.x && space->held_cell->y == cell.y;
    if (!ath_on_grid(space, cell.x, cell.y) || world->memory.failed || is_held) {
        return;
    }
    ath_chunk *const chunk = ath_chunk_at(space, cell.x, cell.y);
    bool is_blocked = false;
    bool is_opaque = false;
    ATH_FOR_IN_CELL(each, space, cell) {
        const bool counts = !ath_holds(world, each.index, ATH_DEAD);
        is_blocked |= counts && ath_holds(world, each.index, ATH_BLOCKING);
        is_opaque |= counts && ath_holds(world, each.index, ATH_OPAQUE);
        if ((is_blocked || !ath_count(world, ATH_BLOCKING)) && (is_opaque || !ath_count(world, ATH_OPAQUE))) {
            break;
        }
    }
    if (ath_cell_bit(chunk->blocked, cell.x, cell.y) != is_blocked ||
        ath_cell_bit(chunk->opaque, cell.x, cell.y) != is_opaque) {
        ath_set_cell_bit(chunk->blocked, cell.x, cell.y, is_blocked);
        ath_set_cell_bit(chunk->opaque, cell.x, cell.y, is_opaque);
        announce(world, cell.x, cell.y, true);
    }
}
