// Rooms and corridors, the same on every machine.
#pragma once

#include "harness/host.hpp"
#include "harness/random.hpp"

#include <vector>

namespace bench {

// All its open cells are joined, and no two walls touch at a corner alone, so libraries that let things squeeze
// between such walls give the same answers.
class Dungeon {
  public:
    explicit Dungeon(int32_t cells_across);

    bool is_open(int32_t x, int32_t y) const {
        return open[place_of(x, y)];
    }

    size_t place_of(int32_t x, int32_t y) const {
        return static_cast<size_t>(y) * static_cast<size_t>(side) + static_cast<size_t>(x);
    }

    ath_cell random_open_cell(Random &random) const;
    void build_in(const Host &host) const;

    const int32_t side;

  private:
    void dig(ath_cell from, ath_cell to);
    bool open_a_corner(int32_t x, int32_t y);

    std::vector<uint8_t> open;
};

} // namespace bench
