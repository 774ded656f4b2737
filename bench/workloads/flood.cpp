// A map on which the fluid moves everywhere at once.
#include "baselines/flood.h"

#include "harness/host.hpp"
#include "harness/random.hpp"
#include "harness/rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace bench {
namespace {

const char *const CONTENT = R"(
materials:
  sludge: { flows: { rate: 0.05, residue: 0.4, density: 4 } }
  syrup: { flows: { rate: 0.15, residue: 0.3, density: 3.5 } }
  brine: { flows: { rate: 0.2, residue: 0.1, density: 2 } }
  spirit: { flows: { rate: 0.12, residue: 0.2, density: 0.5 } }
)";

using Names = std::array<const char *, FLOOD_FLUIDS>;
constexpr Names INERT = {"sludge", "syrup", "brine", "spirit"};
constexpr Names STOCK = {"lava", "blood", "water", "oil"};
enum { LAVA, BLOOD, WATER, OIL };

constexpr int WARM_UP_TICKS = 8;
constexpr int TICKS_A_ROUND = 6;

struct Map {
    int32_t side;
    std::vector<flood_cell> cells;

    size_t place(int32_t x, int32_t y) const {
        return static_cast<size_t>(y) * static_cast<size_t>(side) + static_cast<size_t>(x);
    }

    template <typename Visit>
    void each_cell(Visit &&visit) const {
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                visit(x, y, cells[place(x, y)]);
            }
        }
    }

    template <typename Test>
    double count_open(Test &&test) const {
        double count = 0;
        each_cell([&](int32_t x, int32_t y, const flood_cell &cell) { count += !cell.solid && test(x, y); });
        return count;
    }

    double open_cells() const {
        return count_open([](int32_t, int32_t) { return true; });
    }
};

// Noise alone would lie flat in a few ticks. Under it each fluid has a swell, in a direction of its own, that takes
// hundreds.
Map flooded_map(const Options &options) {
    const int32_t side = options.quick ? 150 : 1024;
    Map map = {side, {}};
    Random random(3);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            flood_cell &cell = map.cells.emplace_back();
            cell.solid = random.between(0, 9) == 0;
            for (int k = 0; k < FLOOD_FLUIDS && !cell.solid; k++) {
                const double swell = std::sin((x * std::cos(k) + y * std::sin(k)) / 7);
                cell.depth[k] = static_cast<uint16_t>(1600 + 800 * swell + random.between(-100, 100));
            }
        }
    }
    return map;
}

class OurFlood {
  public:
    OurFlood(const Map &start, const Names &names, uint32_t threads)
        : map(start), host(CONTENT, world_def(start.side, threads)) {
        for (size_t k = 0; k < FLOOD_FLUIDS; k++) {
            fluids[k] = host.find(ATH_KIND_MATERIAL, names[k]);
        }
        map.each_cell([&](int32_t x, int32_t y, const flood_cell &cell) {
            const ath_terrain terrain = {cell.floor, cell.solid};
            host.check(ath_set_terrain(host.world(), x, y, &terrain));
        });
        map.each_cell([&](int32_t x, int32_t y, const flood_cell &cell) {
            for (size_t k = 0; k < FLOOD_FLUIDS; k++) {
                pour(k, cell.depth[k], x, y);
            }
        });
        all_chunks = ath_count_awake_chunks(host.world());
    }

    void pour(size_t k, ath_amount volume, int32_t x, int32_t y) const {
        host.check(volume > 0 ? ath_pour_fluid(host.world(), fluids[k], volume, x, y) : ATH_OK);
    }

    double run(int ticks) const {
        double seconds = 0;
        for (int i = 0; i < ticks; i++) {
            seconds += seconds_of([&] { host.tick(ATH_EVENT_KIND_COUNT); });
            require(all_chunks && ath_count_awake_chunks(host.world()) == all_chunks, "part of the flood fell asleep");
        }
        return seconds;
    }

    Map read() const {
        Map now = map;
        std::vector<uint16_t> depths(map.cells.size());
        for (size_t k = 0; k < FLOOD_FLUIDS; k++) {
            host.check(ath_read_fluid(host.world(), fluids[k], 0, 0, map.side, map.side, depths.data()));
            for (size_t i = 0; i < depths.size(); i++) {
                now.cells[i].depth[k] = depths[i];
            }
        }
        return now;
    }

    // Runs one more tick. A cell that gains as much as it loses shows no change, so not all of them can.
    void check_still_moving() const {
        const Map before = read();
        run(1);
        require(differing_cells(before) >= 0.9 * map.open_cells(), "fewer than nine cells in ten still change");
    }

    double differing_cells(const Map &other) const {
        const Map now = read();
        return map.count_open([&](int32_t x, int32_t y) {
            const uint16_t *const depths = now.cells[map.place(x, y)].depth;
            return !std::equal(depths, depths + FLOOD_FLUIDS, other.cells[map.place(x, y)].depth);
        });
    }

    const Map map; // as it began
    const Host host;
    std::array<ath_id, FLOOD_FLUIDS> fluids{};

  private:
    static ath_world_def world_def(int32_t side, uint32_t threads) {
        ath_world_def def = grid_of(side);
        def.threads.count = threads;
        return def;
    }

    uint32_t all_chunks = 0;
};

class PlainFlood {
  public:
    explicit PlainFlood(const OurFlood &ours) : map(ours.map), next(map.cells) {
        for (size_t k = 0; k < FLOOD_FLUIDS; k++) {
            const ath_flows flows = ours.host.material(ours.fluids[k]).flows;
            fluids[k] = {static_cast<int32_t>(std::ceil(flows.rate * 65536.0)), static_cast<int32_t>(flows.residue)};
        }
    }

    double run(int ticks) {
        return seconds_of([&] {
            for (int i = 0; i < ticks; i++) {
                flood_tick(fluids.data(), map.side, map.cells.data(), next.data());
                map.cells.swap(next);
            }
        });
    }

    Map map;

  private:
    std::vector<flood_cell> next;
    std::array<flood_fluid, FLOOD_FLUIDS> fluids{};
};

// Beds of lava under blood, water and exploding oil, with blood and water flowing over all the map. Lava and oil lie no
// deeper than their residues, which keeps the fire to the beds.
class BoilingFlood {
  public:
    explicit BoilingFlood(const Map &inert) : flood(without_lava_or_oil(inert), STOCK, 1) {
        flood.map.each_cell([&](int32_t x, int32_t y, const flood_cell &cell) {
            if (!cell.solid && x % BED_SPACING < BED_SIDE && y % BED_SPACING < BED_SIDE) {
                beds.push_back({x, y});
            }
        });
    }

    double run(int count) {
        double seconds = 0;
        for (int i = 0; i < count; i++, ticks++) {
            top_up();
            seconds += flood.run(1);
        }
        return seconds;
    }

    void check() {
        ath_world *const world = flood.host.world();
        const double burning =
            flood.map.count_open([&](int32_t x, int32_t y) { return ath_is_cell_burning(world, x, y); });
        require(std::abs(burning / flood.map.open_cells() - 0.1) < 0.01, "the burning cells are not a tenth of all");
        const auto each_tick = [&](ath_amount total) {
            return static_cast<double>(total) / ticks / static_cast<double>(beds.size());
        };
        for (const size_t k : {BLOOD, WATER}) {
            require(each_tick(ath_get_ledger(world, flood.fluids[k]).used) >= 0.95 * BOILED,
                    std::string(STOCK[k]) + " did not boil in every bed");
        }
        // It is lit in one tick and explodes in the next.
        const auto oil = static_cast<double>(flood.host.material(flood.fluids[OIL]).flows.residue);
        require(each_tick(ath_get_ledger(world, flood.fluids[OIL]).burnt) >= 0.95 * oil / 2,
                "oil did not explode in every bed");
        require(each_tick(ath_get_ledger(world, flood.host.find(ATH_KIND_MATERIAL, "steam")).made) >= 2 * BOILED,
                "the beds made too little steam");
        top_up();
        flood.check_still_moving();
    }

  private:
    static constexpr int32_t BED_SIDE = 8, BED_SPACING = 25;
    static constexpr ath_amount BOILED = 500; // of blood and of water, in a cell in a tick

    static Map without_lava_or_oil(Map map) {
        for (flood_cell &cell : map.cells) {
            cell.depth[LAVA] = cell.depth[OIL] = 0;
        }
        return map;
    }

    void top_up() const {
        for (const size_t k : {LAVA, OIL}) {
            const ath_amount residue = flood.host.material(flood.fluids[k]).flows.residue;
            for (const auto [x, y] : beds) {
                flood.pour(k, residue - ath_fluid_depth(flood.host.world(), flood.fluids[k], x, y), x, y);
            }
        }
        for (const auto [x, y] : beds) {
            flood.pour(BLOOD, BOILED, x, y);
            flood.pour(WATER, BOILED, x, y);
        }
    }

    OurFlood flood;
    std::vector<ath_cell> beds;
    int ticks = 0;
};

// `baseline` is empty when only ours runs.
template <typename Ours, typename Baseline>
Figures race_floods(const Options &options, const Map &map, Ours &ours, std::optional<Baseline> &baseline) {
    ours.run(WARM_UP_TICKS);
    if (baseline) {
        baseline->run(WARM_UP_TICKS);
    }
    return race(
        options, options.quick ? 8 : 32, 1e9 / TICKS_A_ROUND / static_cast<double>(map.cells.size()),
        [&] { return ours.run(TICKS_A_ROUND); }, [&] { return baseline->run(TICKS_A_ROUND); });
}

} // namespace

Figures flood(const Options &options) {
    const OurFlood ours(flooded_map(options), INERT, 1);
    auto plain = baseline_for<PlainFlood>(options, ours);
    const Figures figures = race_floods(options, ours.map, ours, plain);
    require(!plain || ours.differing_cells(plain->map) == 0, "the depths differ from the baseline's");
    ours.check_still_moving();
    return figures;
}

Figures flood_reacting(const Options &options) {
    const Map map = flooded_map(options);
    BoilingFlood ours(map);
    auto inert = baseline_for<OurFlood>(options, map, INERT, 1U);
    const Figures figures = race_floods(options, map, ours, inert);
    ours.check();
    return figures;
}

Figures flood_threads(const Options &options) {
    const OurFlood ours(flooded_map(options), INERT, 2);
    auto single = baseline_for<OurFlood>(options, ours.map, INERT, 1U);
    const Figures figures = race_floods(options, ours.map, ours, single);
    require(!single || ours.differing_cells(single->read()) == 0, "the depths differ between one thread and two");
    ours.check_still_moving();
    return figures;
}

Figures cell_memory(const Options &options) {
    const OurFlood ours(flooded_map(options), INERT, 1);
    ours.run(70); // until the room for the events of building the map has been given back
    return {peak_memory(ours.host, 50, [&] { ours.run(1); }) / ours.map.open_cells(), 24};
}

} // namespace bench
