// Tufts in an endless cycle: young adds `blades`, mature replaces it, withered removes it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace bench {

constexpr uint32_t GRASS_STAGES = 3;
constexpr double GRASS_CHANCE = 0.01;

struct Blades {
    int32_t height, seeds;
};

struct Census {
    std::array<uint32_t, GRASS_STAGES> tufts{};
    std::array<int64_t, GRASS_STAGES> height{}; // of all the blades of those tufts
    uint64_t mutations = 0;
};

class Meadow {
  public:
    virtual ~Meadow() = default;
    virtual void tick() = 0;
    virtual Census census() = 0;
};

// Rolls for each tuft in each tick.
std::unique_ptr<Meadow> rolling_meadow(uint32_t tufts);
// Draws how many tufts lie before the next one that mutates.
std::unique_ptr<Meadow> skipping_meadow(uint32_t tufts);

} // namespace bench
