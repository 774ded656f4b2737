#include "baselines/tcod.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr float DIAGONAL = static_cast<float>(ATH_DIAGONAL_COST) / ATH_STRAIGHT_COST;

TCOD_Map *map_of(const Dungeon &dungeon) {
    TCOD_Map *const map = TCOD_map_new(dungeon.side, dungeon.side);
    for (int32_t y = 0; y < dungeon.side; y++) {
        for (int32_t x = 0; x < dungeon.side; x++) {
            TCOD_map_set_properties(map, x, y, dungeon.is_open(x, y), dungeon.is_open(x, y));
        }
    }
    return map;
}

} // namespace

TcodSight::TcodSight(const Dungeon &dungeon, int32_t radius)
    : reach(radius), stride(dungeon.side + 2 * radius), padded(static_cast<size_t>(stride * stride)),
      window(TCOD_map_new(2 * radius + 1, 2 * radius + 1)) {
    for (int32_t y = 0; y < dungeon.side; y++) {
        for (int32_t x = 0; x < dungeon.side; x++) {
            (*(padded.begin() + ptrdiff_t{y + reach} * stride + x + reach)).transparent = dungeon.is_open(x, y);
        }
    }
}

void TcodSight::look(ath_cell from) {
    const int32_t side = window->width;
    for (int32_t y = 0; y < side; y++) {
        std::copy_n(padded.data() + ptrdiff_t{from.y + y} * stride + from.x, side, window->cells + ptrdiff_t{y} * side);
    }
    TCOD_map_compute_fov(window.get(), reach, reach, reach, true, FOV_SYMMETRIC_SHADOWCAST);
}

bool TcodSight::sees(int32_t x, int32_t y) const {
    return TCOD_map_is_in_fov(window.get(), x, y);
}

TcodPaths::TcodPaths(const Dungeon &dungeon)
    : map(map_of(dungeon)), path(TCOD_path_new_using_map(map.get(), DIAGONAL), TCOD_path_delete),
      dijkstra(TCOD_dijkstra_new(map.get(), DIAGONAL), TCOD_dijkstra_delete) {
}

uint32_t TcodPaths::find(ath_cell from, ath_cell to, ath_cell *cells) {
    uint32_t steps = 0;
    if (TCOD_path_compute(path.get(), from.x, from.y, to.x, to.y)) {
        while (TCOD_path_walk(path.get(), &cells[steps].x, &cells[steps].y, false)) {
            steps++;
        }
    }
    return steps;
}

void TcodPaths::map_distances(ath_cell goal) {
    TCOD_dijkstra_compute(dijkstra.get(), goal.x, goal.y);
}

float TcodPaths::distance(int32_t x, int32_t y) const {
    return TCOD_dijkstra_get_distance(dijkstra.get(), x, y);
}

} // namespace bench
