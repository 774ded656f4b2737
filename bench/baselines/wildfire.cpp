#include "baselines/wildfire.hpp"

#include "baselines/packed.hpp"
#include "harness/random.hpp"

#include <cmath>
#include <vector>

namespace bench {

// EnTT's own handles have 20 bits of index, one entity too few for this field. These are as small, and have 24.
enum class Tuft : uint32_t {};

struct TuftTraits {
    using value_type = Tuft;
    using entity_type = uint32_t;
    using version_type = uint8_t;
    static constexpr entity_type entity_mask = 0xFFFFFF, version_mask = 0xFF;
};

} // namespace bench

template <>
struct entt::entt_traits<bench::Tuft> : entt::basic_entt_traits<bench::TuftTraits> {
    static constexpr size_t page_size = ENTT_SPARSE_PAGE;
};

namespace bench {
namespace {

template <typename Component>
using Column = entt::storage_for_t<Component, Tuft>;

struct Position {
    float x, y;
};

struct Appearance {
    uint32_t glyph, tint;
};

struct Material {
    float ignition_chance, fuel;
};

struct Body {
    const Material *material;
    float mass;
};

struct Flammable {
    float ignition_chance;
    int32_t fuel;
};

struct OnFire {
    Tuft blame;
};

struct Mutable {
    FieldStage stage;
};

// Only those whose stage has a next one have this, so mature grass costs nothing.
struct Growing {
    uint64_t threshold; // the chance, out of 2^64
};

struct Stage {
    FieldStage next;
    uint64_t threshold;
    Appearance appearance;
    bool is_flammable;
};

constexpr Material PLANT = {0.5F, 7};
constexpr auto ONE_IN_100 = static_cast<uint64_t>(0.01 * 0x1p64);
constexpr std::array<Stage, FIELD_STAGES> STAGES = {
    {{MATURE, ONE_IN_100, {1, 1}, true}, {MATURE, 0, {2, 1}, true}, {YOUNG, ONE_IN_100, {1, 2}, false}}};

class EnttField final : public Field {
  public:
    explicit EnttField(int32_t side) : stride(side + 2), heads(static_cast<size_t>(stride * stride), Tuft{entt::null}) {
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                plant({static_cast<float>(x), static_cast<float>(y)});
            }
        }
    }

    void ignite(int32_t x, int32_t y) override {
        const Tuft tuft = heads[cell_of({static_cast<float>(x), static_cast<float>(y)})];
        if (!fires.contains(tuft)) {
            fires.emplace(tuft, OnFire{entt::null});
        }
    }

    void tick() override {
        // In the order of the field, neighbouring fires share their trips to memory.
        burners.assign(fires.data(), fires.data() + fires.size());
        std::sort(burners.begin(), burners.end());
        spread();
        burn();
        grow();
    }

    FieldCensus census() override {
        FieldCensus found;
        each_packed(mutables, [&](size_t, const Mutable &state) { found.tufts[state.stage]++; });
        found.flammable = static_cast<uint32_t>(flammables.size());
        found.ignitions = ignitions;
        return found;
    }

  private:
    size_t cell_of(Position position) const {
        const int32_t cell = (static_cast<int32_t>(position.y) + 1) * stride + static_cast<int32_t>(position.x) + 1;
        return static_cast<size_t>(cell);
    }

    void plant(Position position) {
        const Tuft tuft = registry.create();
        positions.emplace(tuft, position);
        bodies.emplace(tuft, Body{&PLANT, 0.4F});
        appearances.emplace(tuft);
        mutables.emplace(tuft);
        links.push_back(heads[cell_of(position)]);
        heads[cell_of(position)] = tuft;
        enter(tuft, YOUNG);
    }

    void spread() {
        const std::array<ptrdiff_t, 5> steps = {-stride, -1, 0, 1, stride};
        for (const Tuft burner : burners) {
            const Tuft *const cell = &heads[cell_of(positions.get(burner))];
            for (const ptrdiff_t step : steps) {
                for (Tuft near = cell[step]; near != entt::null; near = links[entt::to_entity(near)]) {
                    if (!fires.contains(near) && flammables.contains(near) &&
                        static_cast<float>(random.next() >> 40U) * 0x1p-24F < flammables.get(near).ignition_chance) {
                        fires.emplace(near, OnFire{fires.get(burner)});
                        ignitions++;
                    }
                }
            }
        }
    }

    void burn() {
        burnt_out.clear();
        for (const Tuft burner : burners) {
            if (--flammables.get(burner).fuel == 0) {
                burnt_out.push_back(burner);
            }
        }
        for (const Tuft tuft : burnt_out) {
            fires.erase(tuft);
            growing.remove(tuft);
        }
    }

    // What has burnt out has had its mutation for this tick, so it is not among those that roll.
    void grow() {
        due.resize(std::max(due.size(), growing.size()));
        Tuft *end = due.data();
        const Tuft *const tufts = growing.data();
        Random dice = random; // a copy stays in a register
        each_packed(growing, [&](size_t place, const Growing &growth) {
            if (dice.next() < growth.threshold) {
                *end++ = tufts[place];
            }
        });
        random = dice;
        for (const Tuft *tuft = due.data(); tuft != end; tuft++) {
            enter(*tuft, STAGES[mutables.get(*tuft).stage].next);
        }
        for (const Tuft tuft : burnt_out) {
            enter(tuft, BURNT);
        }
    }

    void enter(Tuft tuft, FieldStage name) {
        const Stage &stage = STAGES[name];
        mutables.get(tuft).stage = name;
        appearances.get(tuft) = stage.appearance;
        if (stage.threshold) {
            put(growing, tuft, Growing{stage.threshold});
        } else {
            growing.remove(tuft);
        }
        if (!stage.is_flammable) {
            flammables.remove(tuft);
        } else if (!fires.contains(tuft)) {
            const Body body = bodies.get(tuft);
            const float lightness = std::clamp(1 / std::sqrt(body.mass), 0.1F, 2.0F);
            put(flammables, tuft,
                Flammable{std::min(body.material->ignition_chance * lightness, 1.0F),
                          std::max(static_cast<int32_t>(std::rint(body.material->fuel * body.mass)), 1)});
        }
    }

    template <typename Component>
    static void put(Column<Component> &pool, Tuft tuft, Component value) {
        if (pool.contains(tuft)) {
            pool.get(tuft) = value;
        } else {
            pool.emplace(tuft, value);
        }
    }

    entt::basic_registry<Tuft> registry;
    Column<Position> &positions = registry.storage<Position>();
    Column<Appearance> &appearances = registry.storage<Appearance>();
    Column<Body> &bodies = registry.storage<Body>();
    Column<Flammable> &flammables = registry.storage<Flammable>();
    Column<OnFire> &fires = registry.storage<OnFire>();
    Column<Mutable> &mutables = registry.storage<Mutable>();
    Column<Growing> &growing = registry.storage<Growing>();

    // The grid index: a list for each cell, with an empty border so that no step needs a check.
    const int32_t stride;
    std::vector<Tuft> heads, links;

    std::vector<Tuft> burners, burnt_out, due;
    Random random{1};
    uint64_t ignitions = 0;
};

} // namespace

std::unique_ptr<Field> entt_field(int32_t side) {
    return std::make_unique<EnttField>(side);
}

} // namespace bench
