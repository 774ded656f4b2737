#include "baselines/entities.hpp"

#include "baselines/packed.hpp"

#include <yaml.h>

namespace bench {
namespace {

using entt::entity;

struct Armour {
    int32_t front, back;
};
struct Loot {
    int32_t gold;
};
struct Sprite {
    int32_t sheet, frame;
    float scale;
};
struct Team {
    int32_t number;
};
struct Burden {
    float weight, bulk;
};

class EnttStore final : public Store {
  public:
    EnttStore() {
        prefabs.emplace<Place>(prefab);
        prefabs.emplace<Speed>(prefab, 1.F, 2.F);
        prefabs.emplace<Armour>(prefab, 3, 1);
        prefabs.emplace<Loot>(prefab, 5);
        prefabs.emplace<Sprite>(prefab, 1, 7, 1.F);
        prefabs.emplace<Team>(prefab, 2);
        make_pools<Place, Speed, Armour, Loot, Sprite, Team>();
        for (auto [id, pool] : prefabs.storage()) {
            parts.emplace_back(registry.storage(id), pool.value(prefab));
        }
    }

    void populate(uint32_t count) override {
        for (uint32_t nth = 0; nth < count; nth++) {
            handles.push_back(spawn());
            registry.get<Place>(handles.back()).x = static_cast<float>(nth % 1000);
        }
    }

    void shuffle(const std::vector<uint32_t> &order) override {
        const std::vector<entity> spawned = handles;
        std::transform(order.begin(), order.end(), handles.begin(), [&](uint32_t nth) { return spawned[nth]; });
    }

    void spawn_and_destroy(uint32_t count) override {
        handles.resize(count);
        for (entity &handle : handles) {
            handle = spawn();
        }
        for (const entity handle : handles) {
            registry.destroy(handle);
        }
    }

    void add_to_all() override {
        for (const entity handle : handles) {
            burdens.emplace(handle, 1.F, 2.F);
        }
    }

    void remove_from_all() override {
        for (const entity handle : handles) {
            burdens.remove(handle);
        }
    }

    double sum_places() override {
        int64_t sum = 0;
        for (const entity handle : handles) {
            const Place *const place = registry.valid(handle) ? registry.try_get<Place>(handle) : nullptr;
            sum += place ? static_cast<int64_t>(place->x) : 0;
        }
        return static_cast<double>(sum);
    }

    std::pair<size_t, size_t> census() override {
        return {registry.storage<Place>().size(), burdens.size()};
    }

  private:
    template <typename... Components>
    void make_pools() {
        (registry.storage<Components>(), ...);
    }

    // A prefab's types are known only at run time, so its pools are found by type id, once.
    entity spawn() {
        const entity spawned = registry.create();
        for (const auto &[pool, value] : parts) {
            pool->push(spawned, value);
        }
        return spawned;
    }

    entt::registry registry, prefabs;
    const entity prefab = prefabs.create();
    std::vector<std::pair<entt::sparse_set *, const void *>> parts;
    Pool<Burden> &burdens = registry.storage<Burden>();
    std::vector<entity> handles;
};

} // namespace

std::unique_ptr<Store> entt_store() {
    return std::make_unique<EnttStore>();
}

void move_arrays(Place *places, const Speed *speeds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        places[i].x += speeds[i].x;
        places[i].y += speeds[i].y;
    }
}

size_t scan_with_libyaml(const std::string &text) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char *>(text.data()), text.size());
    size_t scalars = 0;
    for (bool is_over = false; !is_over;) {
        yaml_event_t event;
        is_over = !yaml_parser_parse(&parser, &event) || event.type == YAML_STREAM_END_EVENT;
        scalars += event.type == YAML_SCALAR_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return scalars;
}

} // namespace bench
