// A world as a game holds one. A call that the library refuses fails the row.
#pragma once

#include <athanor/athanor.h>

#include <functional>
#include <memory>
#include <string>

namespace bench {

ath_world_def grid_of(int32_t side);

class Host {
  public:
    explicit Host(const std::string &yaml, const ath_world_def &def = ath_default_world_def(),
                  const ath_content_def &content_def = ath_default_content_def());

    ath_world *world() const {
        return owned_world.get();
    }

    void check(ath_result result) const;
    ath_id find(ath_kind kind, const char *name) const;
    const ath_material &material(ath_id id) const;
    ath_entity spawn(ath_id prefab) const;
    ath_entity spawn_at(ath_id prefab, float x, float y) const;

    // Both read every event of the step, and return how many were of the kind `counted`.
    uint64_t advance(ath_time duration, ath_event_kind counted) const;
    uint64_t tick(ath_event_kind counted) const;

  private:
    std::unique_ptr<ath_content, decltype(&ath_destroy_content)> content;
    std::unique_ptr<ath_world, decltype(&ath_destroy_world)> owned_world;
};

// The most bytes that the world holds after any of `steps` calls of `step`.
double peak_memory(const Host &host, int steps, const std::function<void()> &step);

} // namespace bench
