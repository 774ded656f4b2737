#pragma once

#include <cstdint>

namespace bench {

// SplitMix64: fast enough for a baseline's inner loop, and the same on every machine.
class Random {
  public:
    explicit Random(uint64_t seed) : state(seed) {
    }

    uint64_t next() {
        uint64_t mixed = state += 0x9e3779b97f4a7c15U;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

    // From `least` to `most`, both included.
    int32_t between(int32_t least, int32_t most) {
        return least + static_cast<int32_t>(((next() >> 32U) * static_cast<uint64_t>(most - least + 1)) >> 32U);
    }

  private:
    uint64_t state;
};

} // namespace bench
