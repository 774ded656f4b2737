#include "baselines/grass.hpp"

#include "harness/random.hpp"

#include <cmath>
#include <entt/entity/registry.hpp>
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
    explicit EnttMeadow(uint32_t count) {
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
    entt::storage_for_t<Mutable> &mutables = registry.storage<Mutable>();
    entt::storage_for_t<Blades> &blades = registry.storage<Blades>();
    Random random{1};
    uint64_t mutations = 0;
};

class RollingMeadow final : public EnttMeadow {
  public:
    using EnttMeadow::EnttMeadow;

    void tick() override {
        Random dice = random; // a copy stays in a register
        const Stage *const table = stages.data();
        for (auto [tuft, state] : mutables.each()) {
            if (dice.next() < table[state.stage].threshold) {
                mutate(tuft, state);
            }
        }
        random = dice;
    }
};

// All stages have one chance, so every tuft that it stops at mutates.
class SkippingMeadow final : public EnttMeadow {
  public:
    using EnttMeadow::EnttMeadow;

    void tick() override {
        const entt::entity *const tufts = mutables.data();
        const auto states = mutables.rbegin(); // in the order of data()
        const auto count = static_cast<std::ptrdiff_t>(mutables.size());
        for (std::ptrdiff_t at = gap(); at < count; at += 1 + gap()) {
            mutate(tufts[at], states[at]);
        }
    }

  private:
    std::ptrdiff_t gap() {
        const float uniform = static_cast<float>((random.next() >> 40U) + 1) * 0x1p-24F;
        return static_cast<std::ptrdiff_t>(std::log(uniform) * scale);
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
