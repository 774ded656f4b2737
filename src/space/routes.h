// The search for cheapest ways over the grid. It spreads from the goals, so each cell that it reaches knows its next
// step.
#ifndef ATH_SPACE_ROUTES_H
#define ATH_SPACE_ROUTES_H

#include "athanor/paths.h"
#include "space/space.h"

enum { ATH_DIRECTIONS = 8, ATH_MOST_TOLL = 4 * ATH_MAX_EXTRA_COST };

// From +x towards +y, so the Nth faces 45 x N degrees.
extern const ath_cell ath_directions[ATH_DIRECTIONS];

ATH_INLINE ath_cell ath_beside(ath_cell cell, uint32_t direction) {
    return (ath_cell){cell.x + ath_directions[direction].x, cell.y + ath_directions[direction].y};
}

typedef struct ath_route_rules {
    // Adds the cells of a chunk that may cost extra to those that are blocked.
    void (*add_suspects)(const struct ath_route_rules *rules, uint32_t chunk, uint64_t suspects[ATH_CHUNK_HEIGHT]);
    // What entering one of those costs besides the step: up to ATH_MOST_TOLL, or ATH_NO_WAY.
    uint32_t (*toll)(const struct ath_route_rules *rules, ath_cell cell);
    ath_world *world;
    ath_path_def def;
} ath_route_rules;

// With a `start`, it heads there and stops on reaching it. All the cells are on the grid. The two functions that follow
// read the result, until the next search.
void ath_search_routes(const ath_route_rules *rules, const ath_cell *goals, uint32_t goal_count, const ath_cell *start);
// Writes the costs of `count` cells of a row, which may be off the grid.
void ath_read_route_costs(const ath_world *world, ath_cell first, int32_t count, uint32_t *costs);
// The cell must have been reached, and not be a goal.
ath_cell ath_next_on_route(const ath_world *world, ath_cell cell);

#endif
