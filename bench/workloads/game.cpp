// Everything at once, a frame at a time: lakes that slop over, meadows on fire, and a war.
#include "harness/host.hpp"
#include "harness/random.hpp"
#include "harness/rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace bench {
namespace {

// The stock has no caster that acts by itself.
const char *const CONTENT = R"(
prefabs:
  mage: { extends: player, faction: golems, behaviour: { attacks: [Scorch, Punch] } }
  pyromancer: { extends: mage, behaviour: { attacks: [Fireball, Scorch, Punch] } }
  necromancer: { extends: player, faction: skeletons, behaviour: { attacks: [Life Steal, Scorch, Punch] } }
)";

constexpr std::array<const char *, 4> FLUIDS = {"water", "oil", "blood", "lava"};
// Of each 100. Golems and fireballs set the grass alight, and with many more of them all of it is ash within seconds.
constexpr std::array<std::pair<const char *, size_t>, 6> TROOPS = {
    {{"skeleton", 40}, {"necromancer", 10}, {"mage", 30}, {"rat", 18}, {"pyromancer", 1}, {"lavaGolem", 1}}};
constexpr int FRAMES_A_SECOND = 60, WARM_UP_SECONDS = 2, SECONDS_A_CHECK = 5;
constexpr double LIMIT_MS = 8;
// Hills and basins alternate like the squares of a chessboard, at a spacing that does not line up with the chunks.
constexpr double PI = 3.141592653589793, SQUARE = 117, SHORE = 3;

struct Scale {
    int32_t side;
    size_t tufts, creatures, sparks;
    int seconds, runs;
};

double floor_at(ath_cell cell) {
    return SHORE + 2 * std::sin(cell.x * PI / SQUARE) * std::sin(cell.y * PI / SQUARE);
}

// What happened since the last check.
struct Tally {
    uint64_t tufts_lit = 0, casts = 0, deaths = 0;
};

class Game {
  public:
    explicit Game(const Scale &size) : scale(size), host(CONTENT, on_two_threads(size.side)) {
        shape_land();
        const ath_id tuft = host.find(ATH_KIND_PREFAB, "grass");
        for (const ath_cell cell : meadows) {
            host.spawn_at(tuft, static_cast<float>(cell.x), static_cast<float>(cell.y));
        }
        for (size_t i = 0; i < scale.sparks; i++) {
            const ath_cell cell = somewhere();
            host.check(ath_ignite_cell(host.world(), cell.x, cell.y, 0));
        }
        for (const auto &[name, share] : TROOPS) {
            muster.insert(muster.end(), share, host.find(ATH_KIND_PREFAB, name));
        }
        for (size_t i = 0; i < scale.creatures; i++) {
            enlist();
        }
    }

    // Returns the seconds that each frame took.
    std::vector<double> play() {
        for (int i = 0; i < WARM_UP_SECONDS * FRAMES_A_SECOND; i++) {
            frame();
        }
        std::vector<double> times;
        for (int second = 0; second < scale.seconds; second += SECONDS_A_CHECK) {
            const Depths before = read_depths();
            tally = {};
            for (int i = 0; i < SECONDS_A_CHECK * FRAMES_A_SECOND; i++) {
                times.push_back(seconds_of([&] { frame(); }));
            }
            check(before);
        }
        return times;
    }

    uint64_t hash() const {
        return ath_hash(host.world());
    }

  private:
    using Depths = std::array<std::vector<uint16_t>, FLUIDS.size()>;

    static ath_world_def on_two_threads(int32_t side) {
        ath_world_def def = grid_of(side);
        def.threads.count = 2;
        return def;
    }

    // Grass takes the highest ground.
    void shape_land() {
        for (int32_t y = 0; y < scale.side; y++) {
            for (int32_t x = 0; x < scale.side; x++) {
                const ath_terrain terrain = {std::llround(floor_at({x, y}) * ATH_UNIT), random.between(0, 49) == 0};
                host.check(ath_set_terrain(host.world(), x, y, &terrain));
                if (!terrain.solid) {
                    meadows.push_back({x, y});
                }
            }
        }
        std::vector<double> floors;
        for (const ath_cell cell : meadows) {
            floors.push_back(floor_at(cell));
            fill(cell);
        }
        const double lowest =
            quantile(floors, 1 - static_cast<double>(scale.tufts) / static_cast<double>(floors.size()));
        const auto is_low = [lowest](ath_cell cell) { return floor_at(cell) < lowest; };
        meadows.erase(std::remove_if(meadows.begin(), meadows.end(), is_low), meadows.end());
        require(meadows.size() >= scale.tufts, "the meadows are too small");
        meadows.resize(scale.tufts);
    }

    // Each basin is full to the shore of one of the fluids, with a swell on it.
    void fill(ath_cell cell) const {
        const auto basin = static_cast<size_t>(cell.x / SQUARE) / 2 + static_cast<size_t>(cell.y / SQUARE);
        const double depth = SHORE - floor_at(cell);
        const ath_amount volume = std::llround((depth + 0.6 + 0.5 * std::sin((cell.x + 2 * cell.y) / 11.0)) * ATH_UNIT);
        if (depth > 0) {
            host.check(ath_pour_fluid(host.world(), fluid(basin % FLUIDS.size()), volume, cell.x, cell.y));
        }
    }

    ath_id fluid(size_t k) const {
        return host.find(ATH_KIND_MATERIAL, FLUIDS[k]);
    }

    ath_cell somewhere() {
        return meadows[static_cast<size_t>(random.between(0, static_cast<int32_t>(meadows.size()) - 1))];
    }

    void enlist() {
        const ath_id prefab = muster[recruits++ % muster.size()];
        const ath_cell cell = somewhere();
        host.spawn_at(prefab, static_cast<float>(cell.x), static_cast<float>(cell.y));
    }

    // The game reads the events, and sends a recruit for each of the fallen.
    void frame() {
        frames++;
        host.check(ath_advance(host.world(), frames * ATH_SECOND / FRAMES_A_SECOND - ath_now(host.world())));
        uint32_t count = 0;
        const ath_event *const events = ath_events(host.world(), &count);
        fallen.clear();
        for (const ath_event *event = events; event < events + count; event++) {
            tally.tufts_lit += event->kind == ATH_EVENT_IGNITED && event->what == plant;
            tally.casts += event->kind == ATH_EVENT_CAST_SUCCEEDED;
            if (event->kind == ATH_EVENT_DIED) {
                fallen.push_back(event->subject);
            }
        }
        tally.deaths += fallen.size();
        for (const ath_entity body : fallen) {
            if (ath_exists(host.world(), body)) {
                host.check(ath_destroy(host.world(), body));
            }
            enlist();
        }
    }

    Depths read_depths() const {
        Depths depths;
        for (size_t k = 0; k < FLUIDS.size(); k++) {
            depths[k].resize(static_cast<size_t>(scale.side) * static_cast<size_t>(scale.side));
            host.check(ath_read_fluid(host.world(), fluid(k), 0, 0, scale.side, scale.side, depths[k].data()));
        }
        return depths;
    }

    void check(const Depths &before) const {
        const Depths after = read_depths();
        const size_t cells = after[0].size();
        std::vector<bool> has_flowed(cells);
        for (size_t k = 0; k < FLUIDS.size(); k++) {
            size_t changed = 0;
            for (size_t i = 0; i < cells; i++) {
                const bool flows = after[k][i] && after[k][i] != before[k][i];
                changed += flows;
                has_flowed[i] = has_flowed[i] || flows;
            }
            require(changed >= cells / 200, std::string(FLUIDS[k]) + " has stopped flowing");
        }
        const auto flowing = static_cast<size_t>(std::count(has_flowed.begin(), has_flowed.end(), true));
        require(flowing >= cells / 4, "fluid flows in less than a quarter of the map");
        require(tally.tufts_lit >= scale.tufts / 100, "the fires have stopped spreading");
        require(tally.casts >= scale.creatures / 2, "the creatures have stopped casting");
        require(tally.deaths >= scale.creatures / 100, "the creatures have stopped dying");
        require(ath_count(host.world(), ATH_BEHAVIOUR) == scale.creatures, "the armies are not at full strength");
    }

    const Scale scale;
    const Host host;
    const ath_id plant = host.find(ATH_KIND_MATERIAL, "plant");
    Random random{11};
    std::vector<ath_cell> meadows;
    std::vector<ath_id> muster;
    std::vector<ath_entity> fallen;
    Tally tally;
    ath_time frames = 0;
    size_t recruits = 0;
};

} // namespace

Figures whole_game(const Options &options) {
    const Scale scale = options.quick ? Scale{468, 100000, 2000, 20, 5, 2} : Scale{1024, 500000, 10000, 100, 15, 4};
    std::vector<double> best;
    uint64_t hash = 0;
    for (int run = 0; run < scale.runs; run++) {
        Game game(scale);
        const std::vector<double> times = game.play();
        require(!run || game.hash() == hash, "the runs were not the same");
        hash = game.hash();
        best.resize(times.size(), HUGE_VAL);
        std::transform(best.begin(), best.end(), times.begin(), best.begin(),
                       [](double a, double b) { return std::min(a, b); });
    }
    return {quantile(best, 1) * 1e3, LIMIT_MS};
}

} // namespace bench
