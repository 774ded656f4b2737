// Paths and distance maps. Both go in eight directions, and never between two closed cells that touch at a corner.
#ifndef ATHANOR_PATHS_H
#define ATHANOR_PATHS_H

#include "athanor/sight.h"

ATH_BEGIN_DECLS

#define ATH_STRAIGHT_COST 10
#define ATH_DIAGONAL_COST 14
#define ATH_MAX_EXTRA_COST 300
// As an extra cost, never. As a distance, out of reach.
#define ATH_NO_WAY UINT32_MAX

// Who walks, and what entering a cell costs besides the step: up to ATH_MAX_EXTRA_COST, or ATH_NO_WAY.
typedef struct ath_path_def {
    ath_entity walker;      // 0 for one who has no keys and whom nothing hurts
    uint32_t door_cost;     // for a closed door that it could open, and twice if it must unlock it; 20 by default
    uint32_t hazard_cost;   // for a cell that would hurt it; 200 by default
    uint32_t creature_cost; // for a cell with another living creature in it; 30 by default
    uint32_t max_cost;      // the search goes no further; ATH_NO_WAY by default
} ath_path_def;

typedef struct ath_path {
    uint32_t steps; // in all, however many were written
    uint32_t cost;  // ATH_NO_WAY if there is no path
} ath_path;

ATH_API ath_path_def ath_default_path_def(void);

// Finds a cheapest path, and writes up to `capacity` of the cells after `from`. What is in the first and the last cell
// costs nothing and is never in the way, so a path can lead up to a creature or a statue. `def` may be NULL.
ATH_API ath_result ath_find_path(ath_world *world, const ath_path_def *def, ath_cell from, ath_cell to, ath_cell *cells,
                                 uint32_t capacity, ath_path *path);

// Writes for each cell of the window, row by row, the cost from there to the nearest goal. Paths may leave the window.
ATH_API ath_result ath_distance_map(ath_world *world, const ath_path_def *def, const ath_cell *goals,
                                    uint32_t goal_count, const ath_window *window, uint32_t *costs);

ATH_END_DECLS

#endif
