// One spill on a lake at rest. Its cost should not depend on the size of the lake.
#include "harness/host.hpp"
#include "harness/rows.hpp"

#include <numeric>

namespace bench {
namespace {

constexpr int32_t SMALL_SIDE = 128;
constexpr int TICKS = 200;
constexpr ath_amount VOLUME = 500 * ATH_UNIT;

class Lake {
  public:
    explicit Lake(int32_t side) : host("", grid_of(side)), middle(side / 2), corner(middle - SMALL_SIDE / 2) {
        const ath_id water = host.find(ATH_KIND_MATERIAL, "water");
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                host.check(ath_pour_fluid(host.world(), water, ATH_UNIT, x, y));
            }
        }
        spill();
    }

    // Clears away the last spill first, outside the time.
    double spill() {
        calm();
        const double seconds = seconds_of([&] {
            host.check(ath_pour_fluid(host.world(), oil, VOLUME, middle, middle));
            for (int tick = 0; tick < TICKS; tick++) {
                host.tick(ATH_EVENT_KIND_COUNT);
            }
        });
        require(ath_count_awake_chunks(host.world()) > 0, "the spill came to rest before the time was up");
        host.check(ath_read_fluid(host.world(), oil, corner, corner, SMALL_SIDE, SMALL_SIDE, slick.data()));
        require(std::accumulate(slick.begin(), slick.end(), ath_amount{0}) == VOLUME, "oil was lost or made");
        return seconds;
    }

    // The oil's depths in the middle of the lake.
    std::vector<uint16_t> slick = std::vector<uint16_t>(size_t{SMALL_SIDE} * SMALL_SIDE);

  private:
    void calm() const {
        for (int32_t i = 0; i < SMALL_SIDE * SMALL_SIDE; i++) {
            if (const uint16_t depth = slick[static_cast<size_t>(i)]) {
                host.check(ath_drain_fluid(host.world(), oil, depth, corner + i % SMALL_SIDE, corner + i / SMALL_SIDE,
                                           nullptr));
            }
        }
        for (int tick = 0; tick < 4; tick++) {
            host.tick(ATH_EVENT_KIND_COUNT);
        }
        require(ath_count_awake_chunks(host.world()) == 0, "the lake is not still");
    }

    const Host host;
    const ath_id oil = host.find(ATH_KIND_MATERIAL, "oil");
    const int32_t middle, corner;
};

} // namespace

Figures spill(const Options &options) {
    Lake large(options.quick ? 512 : 4096);
    auto small = baseline_for<Lake>(options, SMALL_SIDE);
    const Figures figures = race(
        options, options.quick ? 2 : 200, 1e6 / TICKS, [&] { return large.spill(); }, [&] { return small->spill(); });
    require(!small || small->slick == large.slick, "the oil lies differently on the two lakes");
    return figures;
}

} // namespace bench
