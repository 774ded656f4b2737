#include "harness/dungeon.hpp"

#include <algorithm>

namespace bench {

// Each square of 16 cells has a room with a pillar, joined to the one on its left and often to the one above.
Dungeon::Dungeon(int32_t cells_across) : side(cells_across), open(place_of(0, cells_across)) {
    constexpr int32_t SQUARE = 16;
    Random random(1);
    std::vector<ath_cell> middles;
    for (int32_t y = 0; y < side; y += SQUARE) {
        for (int32_t x = 0; x < side; x += SQUARE) {
            const ath_cell low = {x + random.between(1, 5), y + random.between(1, 5)};
            const ath_cell high = {x + random.between(10, 14), y + random.between(10, 14)};
            const ath_cell middle = {random.between(low.x, high.x), random.between(low.y, high.y)};
            dig(low, high);
            open[place_of(x + 7, y + 7)] = false;
            const auto join = [&](ath_cell other) {
                dig(middle, {other.x, middle.y});
                dig({other.x, middle.y}, other);
            };
            if (x) {
                join(middles.back());
            }
            if (y && (!x || random.between(0, 1))) {
                join(middles[middles.size() - static_cast<size_t>(side / SQUARE)]);
            }
            middles.push_back(middle);
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t cell = 0; cell < (side - 1) * (side - 1); cell++) {
            has_changed |= open_a_corner(cell % (side - 1), cell / (side - 1));
        }
    }
}

void Dungeon::dig(ath_cell from, ath_cell to) {
    for (int32_t y = std::min(from.y, to.y); y <= std::max(from.y, to.y); y++) {
        for (int32_t x = std::min(from.x, to.x); x <= std::max(from.x, to.x); x++) {
            open[place_of(x, y)] = true;
        }
    }
}

bool Dungeon::open_a_corner(int32_t x, int32_t y) {
    const bool is_chequered = is_open(x, y) == is_open(x + 1, y + 1) && is_open(x + 1, y) == is_open(x, y + 1) &&
                              is_open(x, y) != is_open(x + 1, y);
    if (is_chequered) {
        dig({x, y}, {x + 1, y});
    }
    return is_chequered;
}

ath_cell Dungeon::random_open_cell(Random &random) const {
    for (;;) {
        const ath_cell cell = {random.between(0, side - 1), random.between(0, side - 1)};
        if (is_open(cell.x, cell.y)) {
            return cell;
        }
    }
}

void Dungeon::build_in(const Host &host) const {
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            const ath_terrain terrain = {0, !is_open(x, y)};
            host.check(ath_set_terrain(host.world(), x, y, &terrain));
        }
    }
    host.advance(0, ATH_EVENT_KIND_COUNT);
}

} // namespace bench
