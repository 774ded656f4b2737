// The plain work of an entity store. Each side does it with its own handles, and gives a sum to compare.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace bench {

struct Place {
    float x, y;
};
struct Speed {
    float x, y;
};

class Store {
  public:
    virtual ~Store() = default;
    // Spawns the six-component prefab until there are `count`. The Nth is at N % 1000, 0, with a speed of 1, 2.
    virtual void populate(uint32_t count) = 0;
    // `order` numbers the entities as they were spawned. The rest visit them in it.
    virtual void shuffle(const std::vector<uint32_t> &order) = 0;
    virtual void spawn_and_destroy(uint32_t count) = 0;
    virtual void add_to_all() = 0;
    virtual void remove_from_all() = 0;
    virtual double sum_places() = 0;
    // Entities, and those with the added component.
    virtual std::pair<size_t, size_t> census() = 0;
};

std::unique_ptr<Store> entt_store();
void move_arrays(Place *places, const Speed *speeds, size_t count);
// Returns the number of scalars.
size_t scan_with_libyaml(const std::string &text);

} // namespace bench
