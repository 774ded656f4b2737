// A million life cycles.
#include "baselines/grass.hpp"

#include "harness/host.hpp"
#include "harness/rows.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

const char *const CONTENT = R"(
components:
  blades: { height: int, seeds: int }
prefabs:
  tuft:
    mutable:
      current: young
      mutations:
        - { name: young, next: mature, chanceToMutate: 0.01, addComponents: { blades: { height: 1, seeds: 0 } } }
        - { name: mature, next: withered, chanceToMutate: 0.01, addComponents: { blades: { height: 3, seeds: 5 } } }
        - { name: withered, next: young, chanceToMutate: 0.01, removeComponents: [blades] }
)";
constexpr std::array<const char *, GRASS_STAGES> STAGE_NAMES = {"young", "mature", "withered"};
constexpr std::array<int64_t, GRASS_STAGES> STAGE_HEIGHTS = {1, 3, 0};

class OurMeadow final : public Meadow {
  public:
    explicit OurMeadow(uint32_t tufts) {
        const ath_id tuft = host.find(ATH_KIND_PREFAB, "tuft");
        for (uint32_t i = 0; i < tufts; i++) {
            host.spawn(tuft);
        }
    }

    void tick() override {
        mutations += host.tick(ATH_EVENT_MUTATED);
    }

    Census census() override {
        Census found;
        const ath_id component = host.find(ATH_KIND_COMPONENT, "blades");
        for (uint32_t stage = 0; stage < GRASS_STAGES; stage++) {
            const ath_id name = host.find(ATH_KIND_STAGE, STAGE_NAMES[stage]);
            for (ath_query query = {{ATH_MUTABLE}}; ath_next(host.world(), &query);) {
                if (static_cast<const ath_mutable *>(query.values[0])->current == name) {
                    const auto *const blades =
                        static_cast<const Blades *>(ath_get(host.world(), query.entity, component));
                    found.tufts[stage]++;
                    found.height[stage] += blades ? blades->height : 0;
                }
            }
        }
        found.mutations = mutations;
        return found;
    }

  private:
    Host host{CONTENT};
    uint64_t mutations = 0;
};

// Within five standard deviations of a binomial count.
bool is_likely(double count, double tries, double chance) {
    return std::abs(count - tries * chance) <= 5 * std::sqrt(tries * chance * (1 - chance));
}

std::array<double, GRASS_STAGES> shares_after(int ticks) {
    std::array<double, GRASS_STAGES> shares = {1};
    for (int tick = 0; tick < ticks; tick++) {
        const auto before = shares;
        for (uint32_t stage = 0; stage < GRASS_STAGES; stage++) {
            shares[stage] += GRASS_CHANCE * (before[(stage + GRASS_STAGES - 1) % GRASS_STAGES] - before[stage]);
        }
    }
    return shares;
}

// One side, held to the exact distribution of the cycle.
struct Side {
    std::string name;
    std::unique_ptr<Meadow> meadow;
    uint32_t tufts;
    int ticks = 0;

    double run(int count) {
        ticks += count;
        return seconds_of([&] {
            for (int i = 0; i < count; i++) {
                meadow->tick();
            }
        });
    }

    void check() const {
        const Census census = meadow->census();
        const auto shares = shares_after(ticks);
        require(is_likely(static_cast<double>(census.mutations), static_cast<double>(tufts) * ticks, GRASS_CHANCE),
                name + " mutates at the wrong rate");
        for (uint32_t stage = 0; stage < GRASS_STAGES; stage++) {
            const std::string tufts_of = std::string(STAGE_NAMES[stage]) + " tufts";
            require(is_likely(census.tufts[stage], tufts, shares[stage]),
                    name + " has an unlikely count of " + tufts_of);
            require(census.height[stage] == census.tufts[stage] * STAGE_HEIGHTS[stage],
                    name + " has the wrong blades on " + tufts_of);
        }
    }

    // The first check comes while the stages' shares still differ; by the end they are even.
    void warm_up() {
        run(60);
        check();
        run(240);
    }
};

Figures race_meadows(const Options &options, std::unique_ptr<Meadow> (*make_baseline)(uint32_t)) {
    constexpr int TICKS_A_ROUND = 25;
    const uint32_t tufts = options.quick ? 20'000 : 1'000'000;
    std::vector<Side> sides;
    sides.push_back({"ours", std::make_unique<OurMeadow>(tufts), tufts});
    if (!options.ours_only) {
        sides.push_back({"the baseline", make_baseline(tufts), tufts});
    }
    std::for_each(sides.begin(), sides.end(), std::mem_fn(&Side::warm_up));
    const Figures figures = race(
        options, options.quick ? 2 : 60, 1e3 / TICKS_A_ROUND, [&] { return sides[0].run(TICKS_A_ROUND); },
        [&] { return sides[1].run(TICKS_A_ROUND); });
    std::for_each(sides.begin(), sides.end(), std::mem_fn(&Side::check));
    return figures;
}

} // namespace

Figures grass(const Options &options) {
    return race_meadows(options, rolling_meadow);
}

Figures grass_tuned(const Options &options) {
    return race_meadows(options, skipping_meadow);
}

Figures grass_memory(const Options &options) {
    const int32_t side = options.quick ? 64 : 1024;
    const Host host("", grid_of(side));
    const ath_id tuft = host.find(ATH_KIND_PREFAB, "grass");
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            host.spawn_at(tuft, static_cast<float>(x), static_cast<float>(y));
        }
    }
    // Asking where things are brings in the spatial index, which a game's first fire would.
    require(ath_entities_at(host.world(), 0, 0, nullptr, 0) == 1, "the tufts are not one to a cell");
    return {peak_memory(host, 200, [&] { host.tick(ATH_EVENT_MUTATED); }) / (side * side), 128};
}

} // namespace bench
