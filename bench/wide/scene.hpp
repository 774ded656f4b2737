// What a case of `scripts/bench --wide` works on: a world, made at some size, and the files of a command.
#pragma once

#include "harness/host.hpp"
#include "harness/random.hpp"

#include <vector>

namespace bench {

using World = std::unique_ptr<ath_world, decltype(&ath_destroy_world)>;

// The grid has about four cells for each item.
struct Scene : Host {
    explicit Scene(uint32_t items);

    const uint32_t count;
    const int32_t side;
    ath_world *const w = world();
    const ath_id water = find(ATH_KIND_MATERIAL, "water"), fire = find(ATH_KIND_DAMAGE_TYPE, "fire");
    const ath_id ward = find(ATH_KIND_STATUS, "ward"), zap = find(ATH_KIND_SPELL, "Zap");
    const ath_entity hero = spawn_at(find(ATH_KIND_PREFAB, "soldier"), 0, 0);
    std::vector<ath_entity> all;
    std::vector<ath_cell> cells; // one for each item, in no order
    std::vector<uint32_t> room;  // for what calls write out: 16 bytes a cell
    World other{nullptr, ath_destroy_world};
    std::unique_ptr<ath_content, decltype(&ath_destroy_content)> library{nullptr, ath_destroy_content};
    std::string bytes; // of a save, a recording or content

    void scatter(const char *prefab);
    void pile(const char *prefab);
    void wait(double seconds) const;
    void cast(ath_entity caster, const char *spell, ath_entity target) const;
    // Runs `athanor` in a folder that has `bytes` as scene.yaml.
    void command(const std::string &arguments) const;

    ath_window whole() const {
        return {0, 0, side, side};
    }

    template <typename Item>
    Item *out() {
        return static_cast<Item *>(static_cast<void *>(room.data()));
    }
};

// An ath_write_fn for a std::string.
void append(const char *bytes, size_t length, void *text);

using Work = void (*)(Scene &);

struct Case {
    const char *name;
    Work prepare, timed;
    uint32_t large = 10'000; // items
};

const std::vector<Case> &cases();

} // namespace bench
