#include "baselines/grass.hpp"

#include "baselines/packed.hpp"
#include "harness/random.hpp"

#include <cmath>
#include <optional>
#include <vector>

namespace bench {
namespace {

struct Stage {
    uint32_t next;
    uint64_t threshold;          // the chance, out of 2^64
    std::optional<Blades> added; // without them, the stage removes the component
};

struct Mutable {
    uint32_t stage;
};

class EnttMeadow : public Meadow {
  public:
    explicit EnttMeadow(uint32_t count) : due(count) {
        std::vector<entt::entity> tufts(count);
        registry.create(tufts.begin(), tufts.end());
        mutables.insert(tufts.begin(), tufts.end(), Mutable{0});
        blades.insert(tufts.begin(), tufts.end(), *stages[0].added);
    }

    Census census() override {
        Census found;
        for (const auto [tuft, state] : mutables.each()) {
            found.tufts[state.stage]++;
            found.height[state.stage] += blades.contains(tuft) ? blades.get(tuft).height : 0;
        }
        found.mutations = mutations;
        return found;
    }

  protected:
    // Doing them together, after the search, lets their cache misses overlap.
    void mutate_all(const uint32_t *end) {
        const auto states = mutables.rbegin(); // in the order of data()
        for (const uint32_t *place = due.data(); place != end; place++) {
            mutate(mutables.data()[*place], states[*place]);
        }
    }

    void mutate(entt::entity tuft, Mutable &state) {
        state.stage = stages[state.stage].next;
        const std::optional<Blades> &added = stages[state.stage].added;
        if (!added) {
            blades.remove(tuft);
        } else if (blades.contains(tuft)) {
            blades.get(tuft) = *added;
        } else {
            blades.emplace(tuft, *added);
        }
        mutations++;
    }

    static constexpr auto THRESHOLD = static_cast<uint64_t>(GRASS_CHANCE * 0x1p64);
    const std::vector<Stage> stages = {{1, THRESHOLD, Blades{1, 0}}, {2, THRESHOLD, Blades{3, 5}}, {0, THRESHOLD, {}}};
    entt::registry registry;
    Pool<Mutable> &mutables = registry.storage<Mutable>();
    Pool<Blades> &blades = registry.storage<Blades>();
    std::vector<uint32_t> due; // places in `mutables`
    Random random{1};
    uint64_t mutations = 0;
};

class RollingMeadow final : public EnttMeadow {
  public:
    using EnttMeadow::EnttMeadow;

    void tick() override {
        Random dice = random; // a copy stays in a register
        const Stage *const table = stages.data();
        uint32_t *end = due.data();
        each_packed(mutables, [&](size_t place, const Mutable &state) {
            if (dice.next() < table[state.stage].threshold) {
                *end++ = static_cast<uint32_t>(place);
            }
        });
        random = dice;
        mutate_all(end);
    }
};

// All stages have one chance, so every tuft that it stops at mutates.
class SkippingMeadow final : public EnttMeadow {
  public:
    using EnttMeadow::EnttMeadow;

    void tick() override {
        uint32_t *end = due.data();
        for (size_t place = gap(), count = mutables.size(); place < count; place += 1 + gap()) {
            *end++ = static_cast<uint32_t>(place);
        }
        mutate_all(end);
    }

  private:
    size_t gap() {
        const float uniform = static_cast<float>((random.next() >> 40U) + 1) * 0x1p-24F;
        return static_cast<uint32_t>(std::log(uniform) * scale);
    }

    const float scale = static_cast<float>(1 / std::log1p(-GRASS_CHANCE));
};

} // namespace

std::unique_ptr<Meadow> rolling_meadow(uint32_t tufts) {
    return std::make_unique<RollingMeadow>(tufts);
}

std::unique_ptr<Meadow> skipping_meadow(uint32_t tufts) {
    return std::make_unique<SkippingMeadow>(tufts);
}

} // namespace bench
