// Fire sweeps a field of stock grass, which then grows back.
#include "baselines/wildfire.hpp"

#include "harness/host.hpp"
#include "harness/random.hpp"
#include "harness/rows.hpp"

#include <cmath>

namespace bench {
namespace {

constexpr std::array<const char *, FIELD_STAGES> STAGE_NAMES = {"young", "mature", "burnt"};
constexpr int SPARKS = 100;
// While the fronts spread, once they have met, in the midst of regrowth, and at the end.
constexpr std::array<int, 4> CHECKED_TICKS = {25, 100, 300, 1000};

class OurField final : public Field {
  public:
    explicit OurField(int32_t side) : host("", grid_of(side)) {
        const ath_id tuft = host.find(ATH_KIND_PREFAB, "grass");
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                host.spawn_at(tuft, static_cast<float>(x), static_cast<float>(y));
            }
        }
    }

    void ignite(int32_t x, int32_t y) override {
        host.check(ath_ignite_cell(host.world(), x, y, 0));
        host.advance(0, ATH_EVENT_IGNITED);
    }

    void tick() override {
        ignitions += host.tick(ATH_EVENT_IGNITED);
    }

    FieldCensus census() override {
        FieldCensus found;
        for (uint32_t stage = 0; stage < FIELD_STAGES; stage++) {
            const ath_id name = host.find(ATH_KIND_STAGE, STAGE_NAMES[stage]);
            for (ath_query query = {{ATH_MUTABLE}}; ath_next_run(host.world(), &query);) {
                for (uint32_t i = 0; i < query.count; i++) {
                    found.tufts[stage] += static_cast<const ath_mutable *>(query.values[0])[i].current == name;
                }
            }
        }
        found.flammable = ath_count(host.world(), ATH_FLAMMABLE);
        found.ignitions = ignitions;
        return found;
    }

  private:
    Host host;
    uint64_t ignitions = 0;
};

using History = std::array<FieldCensus, CHECKED_TICKS.size()>;

// Returns the seconds that the ticks took.
double play(Field &field, int32_t side, History &history) {
    Random random(7);
    for (int spark = 0; spark < SPARKS; spark++) {
        const int32_t x = random.between(0, side - 1);
        field.ignite(x, random.between(0, side - 1));
    }
    double seconds = 0;
    int tick = 0;
    for (size_t check = 0; check < history.size(); check++) {
        seconds += seconds_of([&] {
            for (; tick < CHECKED_TICKS[check]; tick++) {
                field.tick();
            }
        });
        history[check] = field.census();
    }
    return seconds;
}

void check_whole(const History &history, uint32_t tufts, const std::string &name) {
    for (const FieldCensus &census : history) {
        require(census.tufts[YOUNG] + census.tufts[MATURE] + census.tufts[BURNT] == tufts, name + " has lost tufts");
        require(census.flammable + census.tufts[BURNT] == tufts, name + " has the wrong tufts flammable");
    }
    require(history.back().ignitions > tufts - tufts / 50, name + " did not burn the field");
    require(history.back().tufts[MATURE] > 0.98 * tufts, name + " did not grow back");
}

// The sides roll different dice, so their counts differ by chance, on the scale of the field's side.
void check_alike(const History &ours, const History &theirs, int32_t side) {
    const auto is_near = [side](auto a, auto b) {
        return std::abs(static_cast<double>(a) - static_cast<double>(b)) <= 5.0 * side;
    };
    for (size_t check = 0; check < ours.size(); check++) {
        const std::string when = " after " + std::to_string(CHECKED_TICKS[check]) + " ticks";
        require(is_near(ours[check].ignitions, theirs[check].ignitions), "the sides differ in fires" + when);
        for (uint32_t stage = 0; stage < FIELD_STAGES; stage++) {
            require(is_near(ours[check].tufts[stage], theirs[check].tufts[stage]),
                    std::string("the sides differ in ") + STAGE_NAMES[stage] + " tufts" + when);
        }
    }
}

} // namespace

Figures wildfire(const Options &options) {
    const int32_t side = options.quick ? 128 : 1024;
    const auto tufts = static_cast<uint32_t>(side * side);
    History ours;
    History theirs;
    const Figures figures = race(
        options, options.quick ? 1 : 5, 1e3 / CHECKED_TICKS.back(),
        [&] { return play(*std::make_unique<OurField>(side), side, ours); },
        [&] { return play(*entt_field(side), side, theirs); });
    check_whole(ours, tufts, "ours");
    if (!options.ours_only) {
        check_whole(theirs, tufts, "the baseline");
        check_alike(ours, theirs, side);
    }
    return figures;
}

} // namespace bench
