// What doors, hazards and creatures cost a walker, and the public calls for paths.
#include "creature/creature.h"

#include "ecs/checks.h"

typedef struct wayfarer {
    ath_route_rules rules; // first, so that the rules' functions can find the rest
    ath_world *world;
    ath_dangers dangers;
    bool minds_creatures, minds_flames;
} wayfarer;

ath_path_def ath_default_path_def(void) {
    return (ath_path_def){.door_cost = 20, .hazard_cost = 200, .creature_cost = 30, .max_cost = ATH_NO_WAY};
}

// One who burns already would find flames wherever it stood.
ath_dangers ath_dangers_for(const ath_world *world, uint32_t index) {
    ath_dangers dangers = ath_dangers_to(world, index);
    dangers.fears_flames &= !ath_holds(world, index, ATH_ON_FIRE);
    return dangers;
}

static uint32_t add_tolls(uint32_t a, uint32_t b) {
    return a == ATH_NO_WAY || b == ATH_NO_WAY ? ATH_NO_WAY : ATH_MIN(a + b, (uint32_t)ATH_MOST_TOLL);
}

static uint32_t toll_of_entity(ath_world *world, const ath_path_def *def, uint32_t index) {
    if (ath_holds(world, index, ATH_DEAD) || ath_entity_in(world, index) == def->walker) {
        return 0;
    }
    if (ath_holds(world, index, ATH_CREATURE) || !ath_holds(world, index, ATH_BLOCKING)) {
        return ath_holds(world, index, ATH_CREATURE) ? def->creature_cost : 0;
    }
    if (!ath_spell_for_door(world, def->walker, index)) {
        return ATH_NO_WAY;
    }
    const bool is_locked = ((const ath_openable *)ath_value(world, index, ATH_OPENABLE))->locked;
    return add_tolls(def->door_cost, is_locked ? def->door_cost : 0);
}

static uint32_t toll(const ath_route_rules *rules, ath_cell cell) {
    ath_world *const world = ((const wayfarer *)rules)->world;
    const ath_space *const space = ath_space_of(world);
    uint32_t sum = ath_is_dangerous(world, ((const wayfarer *)rules)->dangers, cell) ? rules->def.hazard_cost : 0;
    ATH_FOR_IN_CELL(each, space, cell) {
        sum = add_tolls(sum, toll_of_entity(world, &rules->def, each.index));
    }
    return sum;
}

static void add_suspects(const ath_route_rules *rules, uint32_t chunk, uint64_t suspects[ATH_CHUNK_HEIGHT]) {
    const wayfarer *const walker = (const wayfarer *)rules;
    const ath_chunk *const cells = &ath_space_of(rules->world)->chunks[chunk];
    const uint64_t wet = ath_has_dangerous_fluid(rules->world, walker->dangers, chunk) ? UINT64_MAX : 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        suspects[row] |= wet | (walker->minds_creatures ? cells->peopled[row] : 0) |
                         (walker->minds_flames ? cells->occupied[row] : 0);
    }
}

static void search(ath_world *world, const ath_path_def *def, const ath_cell *goals, uint32_t count,
                   const ath_cell *start) {
    wayfarer walker = {.rules = {add_suspects, toll, world, *def}, .world = world};
    if (def->walker && def->hazard_cost) {
        walker.dangers = ath_dangers_for(world, ath_index(def->walker));
    }
    walker.minds_creatures = def->creature_cost;
    walker.minds_flames = walker.dangers.fears_flames && ath_count(world, ATH_ON_FIRE);
    ath_creature_state_of(world)->is_searching = true;
    ath_search_routes(&walker.rules, goals, count, start);
    ath_creature_state_of(world)->is_searching = false;
}

uint32_t ath_plan_path(ath_world *world, const ath_path_def *def, ath_cell from, ath_cell to) {
    uint32_t cost = ATH_NO_WAY;
    search(world, def, &to, 1, &from);
    if (!world->memory.failed) {
        ath_read_route_costs(world, from, 1, &cost);
    }
    return cost;
}

static bool is_extra_cost(uint32_t cost) {
    return cost <= ATH_MAX_EXTRA_COST || cost == ATH_NO_WAY;
}

static ath_result check_search(ath_world *world, const ath_path_def *def, const ath_cell *cells, uint32_t count) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    if (ath_creature_state_of(world)->is_searching) {
        return ath_fail(world, ATH_ERROR_STATE,
                        "a condition of a door cannot search for a path while a search asks it");
    }
    if (!is_extra_cost(def->door_cost) || !is_extra_cost(def->hazard_cost) || !is_extra_cost(def->creature_cost)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "an extra cost is from 0 to %d, or ATH_NO_WAY", ATH_MAX_EXTRA_COST);
    }
    if (count && !cells) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "the array of goals is NULL");
    }
    ath_result result = def->walker ? ath_check_entity(world, def->walker) : ATH_OK;
    for (uint32_t i = 0; i < count && result == ATH_OK; i++) {
        result = ath_check_cell(world, cells[i].x, cells[i].y);
    }
    return result;
}

ath_result ath_find_path(ath_world *world, const ath_path_def *def, ath_cell from, ath_cell to, ath_cell *cells,
                         uint32_t capacity, ath_path *path) {
    const ath_path_def chosen = def ? *def : ath_default_path_def();
    const ath_result result = check_search(world, &chosen, (const ath_cell[]){from, to}, 2);
    if (result != ATH_OK || !path) {
        return result != ATH_OK ? result : ath_fail(world, ATH_ERROR_ARGUMENT, "the path is NULL");
    }
    *path = (ath_path){.cost = ath_plan_path(world, &chosen, from, to)};
    for (ath_cell cell = from; path->cost != ATH_NO_WAY && (cell.x != to.x || cell.y != to.y); path->steps++) {
        cell = ath_next_on_route(world, cell);
        if (cells && path->steps < capacity) {
            cells[path->steps] = cell;
        }
    }
    return world->memory.failed ? ath_unusable(world) : ATH_OK;
}

ath_result ath_distance_map(ath_world *world, const ath_path_def *def, const ath_cell *goals, uint32_t goal_count,
                            const ath_window *window, uint32_t *costs) {
    const ath_path_def chosen = def ? *def : ath_default_path_def();
    ath_result result = check_search(world, &chosen, goals, goal_count);
    result = result == ATH_OK ? ath_check_window(world, window, costs) : result;
    if (result != ATH_OK) {
        return result;
    }
    search(world, &chosen, goals, goal_count, NULL);
    for (int32_t row = 0; row < window->height && !world->memory.failed; row++) {
        ath_read_route_costs(world, (ath_cell){window->x, window->y + row}, window->width,
                             costs + (size_t)row * (size_t)window->width);
    }
    return world->memory.failed ? ath_unusable(world) : ATH_OK;
}
