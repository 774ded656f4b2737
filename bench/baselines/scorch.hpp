// Actors who cast Scorch at each other by a script that is fixed beforehand.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace bench {

constexpr int FRAMES_A_SECOND = 60;

// In microseconds. Frames differ by one, so that 60 of them make a second exactly.
inline int32_t length_of_frame(size_t frame) {
    return frame % 3 ? 16'667 : 16'666;
}

struct Actor {
    float x, y;
    int64_t health, qi; // thousandths
};

template <typename Handle>
struct Try {
    Handle caster, target;
};

template <typename Handle>
using Frames = std::vector<std::vector<Try<Handle>>>;

struct Script {
    std::vector<Actor> actors;
    Frames<uint32_t> frames; // of places in `actors`

    // With a side's own handles, so that looking them up is not timed.
    template <typename Handle>
    Frames<Handle> frames_for(const std::vector<Handle> &handles) const {
        Frames<Handle> resolved(frames.size());
        for (size_t frame = 0; frame < frames.size(); frame++) {
            resolved[frame].reserve(frames[frame].size());
            for (const auto [caster, target] : frames[frame]) {
                resolved[frame].push_back({handles[caster], handles[target]});
            }
        }
        return resolved;
    }
};

struct Outcome {
    std::vector<int64_t> health, qi;         // of each actor
    std::map<std::string, uint64_t> answers; // how many tries got each: "accepted", "tooFar"
    uint64_t hits = 0;
};

class Fight {
  public:
    virtual ~Fight() = default;
    // Makes the next frame's tries, then advances by one frame.
    virtual void play_frame() = 0;
    virtual Outcome outcome() = 0;
    // Keep the whole state in memory, and go back to it.
    virtual void save() = 0;
    virtual void restore() = 0;
};

std::unique_ptr<Fight> entt_fight(const Script &script);

} // namespace bench
