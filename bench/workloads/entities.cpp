// Spawning, adding, removing, looking up and iterating, with the game's own components; and loading content.
#include "baselines/entities.hpp"

#include "harness/host.hpp"
#include "harness/random.hpp"
#include "harness/rows.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

namespace bench {
namespace {

const char *const CONTENT = R"(
components:
  place: { x: float, y: float }
  speed: { x: float, y: float }
  armour: { front: int, back: int }
  loot: { gold: int }
  sprite: { sheet: int, frame: int, scale: float }
  team: { number: int }
  burden: { weight: float, bulk: float }
prefabs:
  unit:
    place: {}
    speed: { x: 1, y: 2 }
    armour: { front: 3, back: 1 }
    loot: { gold: 5 }
    sprite: { sheet: 1, frame: 7, scale: 1 }
    team: { number: 2 }
)";

constexpr uint32_t FEW = 10'000;

uint32_t many(const Options &options) {
    return options.quick ? 20'000 : 1'000'000;
}

// Calls are checked together afterwards, by the census.
class OurStore final : public Store {
  public:
    void populate(uint32_t count) override {
        for (uint32_t nth = 0; nth < count; nth++) {
            handles.push_back(host.spawn(unit));
            const Place value = {static_cast<float>(nth % 1000), 0};
            host.check(ath_set(world, handles.back(), place, &value));
        }
    }

    void shuffle(const std::vector<uint32_t> &order) override {
        const std::vector<ath_entity> spawned = handles;
        std::transform(order.begin(), order.end(), handles.begin(), [&](uint32_t nth) { return spawned[nth]; });
    }

    void spawn_and_destroy(uint32_t count) override {
        handles.resize(count);
        for (ath_entity &handle : handles) {
            handle = ath_spawn(world, unit);
        }
        for (const ath_entity handle : handles) {
            ath_destroy(world, handle);
        }
    }

    void add_to_all() override {
        const float value[] = {1, 2};
        for (const ath_entity handle : handles) {
            ath_set(world, handle, burden, value);
        }
    }

    void remove_from_all() override {
        for (const ath_entity handle : handles) {
            ath_remove(world, handle, burden);
        }
    }

    double sum_places() override {
        int64_t sum = 0;
        for (const ath_entity handle : handles) {
            const auto *const found = static_cast<const Place *>(ath_get(world, handle, place));
            sum += found ? static_cast<int64_t>(found->x) : 0;
        }
        return static_cast<double>(sum);
    }

    std::pair<size_t, size_t> census() override {
        return {ath_count(world, place), ath_count(world, burden)};
    }

    void respawn_first(size_t count) {
        for (size_t i = 0; i < count; i++) {
            host.check(ath_destroy(world, handles[i]));
        }
        for (size_t i = 0; i < count; i++) {
            handles[i] = host.spawn(unit);
        }
    }

    // With the very loop that the baseline runs, so that only the store differs.
    void move_all() const {
        for (ath_query query = {{place, speed}, {}, 1}; ath_next_run(world, &query);) {
            move_arrays(static_cast<Place *>(query.writable[0]), static_cast<const Speed *>(query.values[1]),
                        query.count);
        }
    }

  private:
    const Host host{CONTENT};
    ath_world *const world = host.world();
    const ath_id unit = host.find(ATH_KIND_PREFAB, "unit");
    const ath_id place = host.find(ATH_KIND_COMPONENT, "place");
    const ath_id speed = host.find(ATH_KIND_COMPONENT, "speed");
    const ath_id burden = host.find(ATH_KIND_COMPONENT, "burden");
    std::vector<ath_entity> handles;
};

void fill_and_shuffle(Store &store, uint32_t count) {
    Random random(5);
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (uint32_t nth = 1; nth < count; nth++) {
        std::swap(order[nth], order[static_cast<size_t>(random.between(0, static_cast<int32_t>(nth)))]);
    }
    store.populate(count);
    store.shuffle(order);
}

// In nanoseconds an entity. `work` does one round on a side, and returns the seconds that count.
template <typename Work>
Figures race_stores(const Options &options, uint32_t count, bool is_filled, Work &&work) {
    OurStore ours;
    const std::unique_ptr<Store> theirs = entt_store();
    if (is_filled) {
        fill_and_shuffle(ours, count);
        fill_and_shuffle(*theirs, options.ours_only ? 0 : count);
    }
    const int rounds = options.quick ? 3 : count > FEW ? 20 : 2000;
    return race(
        options, rounds, 1e9 / count, [&] { return work(ours); }, [&] { return work(*theirs); });
}

Figures worse_of(const Figures &a, const Figures &b) {
    return !a.baseline || !b.baseline || *b.baseline / b.ours < *a.baseline / a.ours ? b : a;
}

Figures spawn_so_many(const Options &options, uint32_t count) {
    return race_stores(options, count, false, [&](Store &store) {
        const double seconds = seconds_of([&] { store.spawn_and_destroy(count); });
        require(store.census().first == 0, "entities were left over");
        return seconds;
    });
}

Figures add_and_remove(const Options &options, uint32_t count) {
    return race_stores(options, count, true, [&](Store &store) {
        const double adding = seconds_of([&] { store.add_to_all(); });
        require(store.census().second == count, "not every entity got the component");
        const double removing = seconds_of([&] { store.remove_from_all(); });
        require(store.census() == std::pair<size_t, size_t>(count, 0), "not every entity lost the component");
        return adding + removing;
    });
}

Figures get_among(const Options &options, uint32_t count) {
    return race_stores(options, count, true, [&](Store &store) {
        double sum = 0;
        const double seconds = seconds_of([&] { sum = store.sum_places(); });
        require(sum == 499.5 * count, "the look-ups gave the wrong values");
        return seconds;
    });
}

std::string write_content(int pairs) {
    std::ostringstream spells;
    std::ostringstream prefabs;
    for (int nth = 0; nth < pairs; nth++) {
        spells << "  Hex " << nth << ":\n    range: 12\n    castDuration: 1.5\n    cost: { qi: " << nth % 40 << " }\n"
               << "    effects:\n      - damage: { quantity: 10, damageType: fire }\n"
               << "      - damageOverTime: { quantity: 1, damageType: poison, duration: 6, interval: 2 }\n";
        prefabs << "  imp" << nth << ":\n    appearance: { char: i, tint: colors.fire }\n    material: flesh\n"
                << "    health: " << 10 + nth % 90 << "\n    qi: 50\n    spellbook: { private: [Hex " << nth << "] }\n";
    }
    return "spells:\n" + spells.str() + "prefabs:\n" + prefabs.str();
}

} // namespace

Figures spawn(const Options &options) {
    return worse_of(spawn_so_many(options, FEW), spawn_so_many(options, many(options)));
}

Figures add_remove(const Options &options) {
    return add_and_remove(options, FEW);
}

Figures add_remove_large(const Options &options) {
    return add_and_remove(options, many(options));
}

Figures get(const Options &options) {
    return worse_of(get_among(options, FEW), get_among(options, many(options)));
}

Figures iterate(const Options &options) {
    const uint32_t count = many(options);
    const int rounds = options.quick ? 3 : 200;
    OurStore ours;
    fill_and_shuffle(ours, count);
    ours.respawn_first(count / 10);
    const double before = ours.sum_places();
    std::vector<Place> places(count);
    const std::vector<Speed> speeds(count, {1, 2});
    const Figures figures = race(
        options, rounds, 1e9 / count, [&] { return seconds_of([&] { ours.move_all(); }); },
        [&] { return seconds_of([&] { move_arrays(places.data(), speeds.data(), count); }); });
    require(ours.sum_places() - before == static_cast<double>(rounds) * count, "not every entity moved each time");
    return figures;
}

Figures load(const Options &options) {
    const int pairs = options.quick ? 200 : 5'000;
    const std::string text = write_content(pairs);
    const auto ours = [&] {
        const std::unique_ptr<ath_content, decltype(&ath_destroy_content)> content(ath_create_content(nullptr),
                                                                                   ath_destroy_content);
        const double seconds = seconds_of([&] { ath_load_text(content.get(), "imps.yaml", text.c_str()); });
        require(ath_find(content.get(), ATH_KIND_PREFAB, "imp199"), "the content did not load");
        return seconds;
    };
    const auto theirs = [&] {
        size_t scalars = 0;
        const double seconds = seconds_of([&] { scalars = scan_with_libyaml(text); });
        require(scalars > 30 * static_cast<size_t>(pairs), "libyaml did not read it all");
        return seconds;
    };
    return race(options, options.quick ? 2 : 20, 1e3, ours, theirs);
}

} // namespace bench
