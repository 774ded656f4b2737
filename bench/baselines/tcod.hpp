// Sight and paths with libtcod.
#pragma once

#include "harness/dungeon.hpp"

#include <libtcod/fov.h>
#include <libtcod/path.h>

namespace bench {

// libtcod clears its whole map for each view, so it gets a small one that holds only the window around the viewer.
class TcodSight {
  public:
    TcodSight(const Dungeon &dungeon, int32_t radius);

    void look(ath_cell from);
    // In the window.
    bool sees(int32_t x, int32_t y) const;

  private:
    const int32_t reach, stride;
    std::vector<TCOD_MapCell> padded; // the dungeon with a margin, so that a row of the window is one copy
    tcod::MapPtr_ window;
};

class TcodPaths {
  public:
    explicit TcodPaths(const Dungeon &dungeon);

    // Writes the cells after `from`, and returns how many there are.
    uint32_t find(ath_cell from, ath_cell to, ath_cell *cells);
    void map_distances(ath_cell goal);
    // In steps; below 0 for out of reach.
    float distance(int32_t x, int32_t y) const;

  private:
    tcod::MapPtr_ map;
    std::unique_ptr<TCOD_Path, decltype(&TCOD_path_delete)> path;
    std::unique_ptr<TCOD_Dijkstra, decltype(&TCOD_dijkstra_delete)> dijkstra;
};

} // namespace bench
