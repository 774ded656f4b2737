// Sight, paths and crowds in a dungeon. Where a row has two jobs, the one with the worse ratio counts.
#include "baselines/tcod.hpp"
#include "harness/rows.hpp"

#include <cmath>

namespace bench {
namespace {

struct Level {
    Level(int32_t side, size_t cell_count, const std::string &yaml = "") : dungeon(side), host(yaml, grid_of(side)) {
        dungeon.build_in(host);
        Random random(2);
        while (cells.size() < cell_count) {
            cells.push_back(dungeon.random_open_cell(random));
        }
    }

    const Dungeon dungeon;
    const Host host;
    std::vector<ath_cell> cells;
};

Figures worse(const Figures &a, const Figures &b) {
    return a.baseline && *a.baseline / a.ours < *b.baseline / b.ours ? a : b;
}

template <typename Work>
Round for_each_cell(const Level &level, Work work) {
    return [&level, work] {
        return seconds_of([&] {
            for (size_t i = 0; i < level.cells.size(); i++) {
                work(level.cells[i], level.cells[(i + 1) % level.cells.size()]);
            }
        });
    };
}

Figures race_each(const Options &options, const Level &level, const Round &ours, const Round &baseline) {
    return race(options, options.quick ? 2 : 20, 1e6 / static_cast<double>(level.cells.size()), ours, baseline);
}

Figures sight_within(const Options &options, const Level &level, int32_t radius) {
    const int32_t side = 2 * radius + 1;
    std::vector<uint8_t> view(static_cast<size_t>(side * side));
    auto baseline = baseline_for<TcodSight>(options, level.dungeon, radius);
    const auto look = [&](ath_cell from, ath_cell /*next*/) {
        const ath_window window = {from.x - radius, from.y - radius, side, side};
        level.host.check(ath_field_of_view(level.host.world(), from, static_cast<float>(radius), &window, view.data()));
    };
    // libtcod leaves out the edge of the radius, and treats a line that only grazes a wall differently.
    uint64_t seen = 0;
    uint64_t disputed = 0;
    for (size_t i = 0; baseline && i < level.cells.size(); i++) {
        const ath_cell from = level.cells[i];
        look(from, from);
        baseline->look(from);
        for (int32_t cell = 0; cell < side * side; cell++) {
            const int32_t x = cell % side - radius;
            const int32_t y = cell / side - radius;
            if (x * x + y * y < radius * radius && !ath_get_passage(level.host.world(), from.x + x, from.y + y)) {
                const bool is_seen = view[static_cast<size_t>(cell)] == ATH_SEEN;
                seen += is_seen;
                disputed += is_seen != baseline->sees(x + radius, y + radius);
            }
        }
    }
    require(disputed * 100 <= seen, "the two fields of view differ in more than 1% of open cells");
    return race_each(options, level, for_each_cell(level, look),
                     for_each_cell(level, [&](ath_cell from, ath_cell /*next*/) { baseline->look(from); }));
}

uint32_t cost_of(ath_cell from, const std::vector<ath_cell> &cells, uint32_t steps) {
    uint32_t cost = 0;
    for (uint32_t i = 0; i < steps; from = cells[i++]) {
        cost += cells[i].x != from.x && cells[i].y != from.y ? ATH_DIAGONAL_COST : ATH_STRAIGHT_COST;
    }
    return cost;
}

Figures a_star(const Options &options, const Level &level, std::optional<TcodPaths> &baseline) {
    std::vector<ath_cell> cells(level.dungeon.place_of(0, level.dungeon.side));
    const auto find = [&](ath_cell from, ath_cell to) {
        ath_path path;
        level.host.check(ath_find_path(level.host.world(), nullptr, from, to, cells.data(),
                                       static_cast<uint32_t>(cells.size()), &path));
        return path.cost;
    };
    // libtcod's estimate takes a diagonal as a little more than it costs, so its paths can be a little dearer.
    for (size_t i = 1; baseline && i < level.cells.size(); i++) {
        const ath_cell from = level.cells[i - 1];
        const uint32_t ours = find(from, level.cells[i]);
        const uint32_t theirs = cost_of(from, cells, baseline->find(from, level.cells[i], cells.data()));
        require(ours <= theirs && theirs <= ours + ours / 50, "the two paths differ in cost");
    }
    return race_each(options, level, for_each_cell(level, find),
                     for_each_cell(level, [&](ath_cell from, ath_cell to) { baseline->find(from, to, cells.data()); }));
}

Figures distance_map(const Options &options, const Level &level, std::optional<TcodPaths> &baseline) {
    const int32_t side = level.dungeon.side;
    std::vector<uint32_t> costs(level.dungeon.place_of(0, side));
    const auto map = [&](ath_cell goal, ath_cell /*next*/) {
        const ath_window window = {0, 0, side, side};
        level.host.check(ath_distance_map(level.host.world(), nullptr, &goal, 1, &window, costs.data()));
    };
    const Figures figures =
        race_each(options, level, for_each_cell(level, map),
                  for_each_cell(level, [&](ath_cell goal, ath_cell /*next*/) { baseline->map_distances(goal); }));
    for (int32_t cell = 0; baseline && cell < side * side; cell++) {
        const float theirs = baseline->distance(cell % side, cell / side);
        require(costs[static_cast<size_t>(cell)] ==
                    (theirs < 0 ? ATH_NO_WAY : static_cast<uint32_t>(std::lround(theirs * ATH_STRAIGHT_COST))),
                "the two distance maps differ");
    }
    return figures;
}

constexpr ath_time FRAME = ATH_SECOND / 60;

// Two armies that cannot be worn down, and the rats that trail after one of them.
const char *const armies = R"(
factions: { reds: { hates: [blues] }, blues: { hates: [reds] }, rats: { likes: [reds] } }
prefabs:
  red: { extends: skeleton, faction: reds, health: 1000000 }
  blue: { extends: red, faction: blues }
)";

// The 99th percentile of a frame, in milliseconds, against a frame's length or a share of it.
Figures crowd(const Options &options, bool is_asleep, double share) {
    const Level level(options.quick ? 128 : 512, options.quick ? 600 : 10000, armies);
    const Host &host = level.host;
    const ath_id prefabs[] = {host.find(ATH_KIND_PREFAB, "red"), host.find(ATH_KIND_PREFAB, "blue"),
                              host.find(ATH_KIND_PREFAB, "rat")};
    std::vector<ath_entity> all;
    for (const ath_cell cell : level.cells) {
        all.push_back(host.spawn_at(prefabs[all.size() % 3], static_cast<float>(cell.x), static_cast<float>(cell.y)));
    }
    for (size_t i = 0; is_asleep && i < all.size(); i++) {
        host.check(ath_set(host.world(), all[i], ATH_ASLEEP, nullptr));
    }
    host.advance(0, ATH_EVENT_KIND_COUNT);
    std::vector<double> frames;
    uint64_t steps = 0;
    while (frames.size() < (options.quick ? 120U : 1200U)) {
        frames.push_back(seconds_of([&] { steps += host.advance(FRAME, ATH_EVENT_STEPPED); }));
    }
    require(is_asleep ? steps == 0 : steps > all.size(), "the creatures did not do as they should");
    return {quantile(frames, 0.99) * 1e3, share * 1e3 * FRAME / ATH_SECOND};
}

} // namespace

Figures sight(const Options &options) {
    const Level level(256, options.quick ? 100 : 5000);
    return worse(sight_within(options, level, 8), sight_within(options, level, 20));
}

Figures paths(const Options &options) {
    const Level level(256, options.quick ? 5 : 40);
    auto baseline = baseline_for<TcodPaths>(options, level.dungeon);
    return worse(a_star(options, level, baseline), distance_map(options, level, baseline));
}

Figures creatures_awake(const Options &options) {
    return crowd(options, false, 1);
}

Figures creatures_asleep(const Options &options) {
    return crowd(options, true, 0.01);
}

} // namespace bench
