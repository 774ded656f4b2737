// A crowd casting Scorch at 60 frames a second.
#include "baselines/scorch.hpp"

#include "harness/host.hpp"
#include "harness/random.hpp"
#include "harness/rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace bench {
namespace {

const char *const CONTENT = R"(
spells:
  Scorch:
    range: 30
    castDuration: 2
    cooldown: 0.25
    cost: { qi: 11 }
    effects:
      - damage: { quantity: 12, damageType: fire }
      - damageOverTime: { quantity: 2, damageType: fire, duration: 10, interval: 1.5 }
prefabs:
  mage: { health: 100, qi: 100, spellbook: { private: [Scorch] } }
)";

// The first tries are spread over 6 s and a cast with its burn lasts 11 s. After that the load is steady.
constexpr int WARM_UP_SECONDS = 20;

// Actors stand on a square lattice, in an order unrelated to that of spawning.
class Crowd {
  public:
    Crowd(uint32_t count, Random &random) : side(static_cast<int32_t>(std::ceil(std::sqrt(count)))), actor_at(count) {
        std::iota(actor_at.begin(), actor_at.end(), 0);
        for (uint32_t place = 1; place < count; place++) {
            std::swap(actor_at[place], actor_at[static_cast<size_t>(random.between(0, static_cast<int32_t>(place)))]);
        }
        cells.resize(count);
        for (int32_t place = 0; place < static_cast<int32_t>(count); place++) {
            cells[actor_at[static_cast<size_t>(place)]] = {place % side, place / side};
        }
    }

    // Nobody dies. One in 50 has so little qi that he waits for it to come back.
    Actor actor(uint32_t nth) const {
        return {SPACING * static_cast<float>(cells[nth].x), SPACING * static_cast<float>(cells[nth].y),
                1'000'000 * ATH_UNIT, (nth % 50 ? 100'000 : 100) * ATH_UNIT};
    }

    // Someone else in a square whose corners are just out of range.
    uint32_t target_for(uint32_t caster, Random &random) const {
        const auto near = [&](int32_t at) {
            return random.between(std::max(at - REACH, 0), std::min(at + REACH, side - 1));
        };
        for (;;) {
            const int32_t row = near(cells[caster].y) * side;
            const size_t place = static_cast<size_t>(row) + static_cast<size_t>(near(cells[caster].x));
            if (place < actor_at.size() && actor_at[place] != caster) {
                return actor_at[place];
            }
        }
    }

  private:
    static constexpr float SPACING = 2.5F;
    static constexpr int32_t REACH = 9;
    int32_t side;
    std::vector<uint32_t> actor_at;
    std::vector<ath_cell> cells;
};

Script write_script(uint32_t actors, int timed_seconds) {
    Random random(7);
    const Crowd crowd(actors, random);
    const int32_t frames = (WARM_UP_SECONDS + timed_seconds) * FRAMES_A_SECOND;
    Script script;
    script.frames.resize(static_cast<size_t>(frames));
    for (uint32_t caster = 0; caster < actors; caster++) {
        script.actors.push_back(crowd.actor(caster));
        const auto pause = [&] { return random.between(2 * FRAMES_A_SECOND, 6 * FRAMES_A_SECOND); };
        for (int32_t frame = random.between(0, pause()); frame < frames; frame += pause()) {
            script.frames[static_cast<size_t>(frame)].push_back({caster, crowd.target_for(caster, random)});
        }
    }
    return script;
}

class OurFight final : public Fight {
  public:
    explicit OurFight(const Script &script, const ath_world_def &def = ath_default_world_def()) : host(CONTENT, def) {
        const ath_id mage = host.find(ATH_KIND_PREFAB, "mage");
        for (const Actor &actor : script.actors) {
            handles.push_back(host.spawn_at(mage, actor.x, actor.y));
            fill(handles.back(), ATH_HEALTH, actor.health);
            fill(handles.back(), ATH_QI, actor.qi);
        }
        frames = script.frames_for(handles);
    }

    void play_frame() override {
        const auto &tries = frames[frame];
        casts.resize(std::max(casts.size(), tries.size()), {0, {0, {}, 1, scorch}});
        refusals.resize(casts.size());
        for (size_t i = 0; i < tries.size(); i++) {
            const auto [caster, target] = tries[i];
            casts[i].caster = caster;
            casts[i].aim.target = target;
        }
        host.check(ath_cast_many(host.world(), casts.data(), static_cast<uint32_t>(tries.size()), refusals.data()));
        for (size_t i = 0; i < tries.size(); i++) {
            answers[refusals[i]]++;
        }
        hits += host.advance(length_of_frame(frame++), ATH_EVENT_DAMAGED);
    }

    Outcome outcome() override {
        Outcome found;
        for (const ath_entity actor : handles) {
            found.health.push_back(pool_of(actor, ATH_HEALTH).current);
            found.qi.push_back(pool_of(actor, ATH_QI).current);
        }
        for (size_t answer = 0; answer < answers.size(); answer++) {
            if (answers[answer]) {
                found.answers[ath_refusal_name(static_cast<ath_refusal>(answer))] = answers[answer];
            }
        }
        found.hits = hits;
        return found;
    }

    void save() override {
        kept = {frame, answers, hits};
        if (!snapshot) {
            snapshot.reset(ath_clone_world(host.world()));
        }
        host.check(ath_copy_world(snapshot.get(), host.world()));
    }

    void restore() override {
        std::tie(frame, answers, hits) = kept;
        host.check(ath_copy_world(host.world(), snapshot.get()));
    }

    const Host host;

  private:
    ath_pool pool_of(ath_entity actor, ath_id component) const {
        return *static_cast<const ath_pool *>(ath_get(host.world(), actor, component));
    }

    void fill(ath_entity actor, ath_id component, ath_amount base) const {
        ath_pool pool = pool_of(actor, component);
        pool.current = pool.base = base;
        host.check(ath_set(host.world(), actor, component, &pool));
    }

    const ath_id scorch = host.find(ATH_KIND_SPELL, "Scorch");
    std::vector<ath_entity> handles;
    Frames<ath_entity> frames;
    std::vector<ath_cast_def> casts;
    std::vector<ath_refusal> refusals;
    size_t frame = 0;
    std::array<uint64_t, ATH_REFUSAL_COUNT> answers{};
    uint64_t hits = 0;
    std::tuple<size_t, decltype(answers), uint64_t> kept;
    std::unique_ptr<ath_world, decltype(&ath_destroy_world)> snapshot{nullptr, ath_destroy_world};
};

double play(Fight &fight, int frames) {
    return seconds_of([&] {
        for (int i = 0; i < frames; i++) {
            fight.play_frame();
        }
    });
}

// Both sides, warmed up.
struct Match {
    OurFight ours;
    std::unique_ptr<Fight> baseline;

    Match(const Options &options, const Script &script, const ath_world_def &def = ath_default_world_def())
        : ours(script, def), baseline(options.ours_only ? nullptr : entt_fight(script)) {
        play(ours, WARM_UP_SECONDS * FRAMES_A_SECOND);
        if (baseline) {
            play(*baseline, WARM_UP_SECONDS * FRAMES_A_SECOND);
        }
    }

    void check() {
        Outcome mine = ours.outcome();
        const uint64_t tries = std::accumulate(mine.answers.begin(), mine.answers.end(), uint64_t{0},
                                               [](uint64_t sum, const auto &answer) { return sum + answer.second; });
        require(mine.answers["accepted"] * 10 >= tries * 9, "fewer than nine tries in ten were accepted");
        require(ath_count(ours.host.world(), ATH_DEAD) == 0, "actors died");
        if (baseline) {
            const Outcome theirs = baseline->outcome();
            require(mine.answers == theirs.answers, "the sides accepted or refused different casts");
            require(mine.hits == theirs.hits, "the sides dealt different numbers of hits");
            require(mine.health == theirs.health, "the sides differ in an actor's health");
            require(mine.qi == theirs.qi, "the sides differ in an actor's qi");
        }
    }
};

uint32_t crowd_size(const Options &options) {
    return options.quick ? 2'000 : 100'000;
}

Figures race_fights(const Options &options, uint32_t actors, int seconds_a_round, double scale) {
    const int rounds = options.quick ? 4 : 60;
    const int frames = seconds_a_round * FRAMES_A_SECOND;
    Match match(options, write_script(actors, rounds * seconds_a_round));
    const Figures figures = race(
        options, rounds, scale / seconds_a_round, [&] { return play(match.ours, frames); },
        [&] { return play(*match.baseline, frames); });
    match.check();
    return figures;
}

void keep_best_frames(Fight &fight, std::vector<double> &best) {
    for (double &seconds : best) {
        seconds = std::min(seconds, play(fight, 1));
    }
}

// Three fluids in every cell.
void flood_map(const Host &host, int32_t side) {
    Random random(3);
    for (const char *const fluid : {"blood", "water", "oil"}) {
        for (int32_t cell = 0; cell < side * side; cell++) {
            host.check(ath_pour_fluid(host.world(), host.find(ATH_KIND_MATERIAL, fluid), random.between(500, 2500),
                                      cell % side, cell / side));
        }
    }
}

// Plays on for a few frames that are then taken back, and again for good. Returns the time of saving and restoring.
double mispredict(Fight &fight, std::vector<int16_t> &fluid, std::vector<int16_t> &kept_fluid) {
    const double saving = seconds_of([&] {
        fight.save();
        kept_fluid = fluid;
    });
    play(fight, 4);
    const double restoring = seconds_of([&] {
        fight.restore();
        fluid = kept_fluid;
    });
    play(fight, 4);
    return saving + restoring;
}

} // namespace

Figures rollback(const Options &options) {
    constexpr int32_t SIDE = 256;
    const int rounds = options.quick ? 4 : 300;
    Match match(options, write_script(options.quick ? 1'000 : 10'000, rounds), grid_of(SIDE));
    flood_map(match.ours.host, SIDE);
    std::vector<int16_t> none, fluid(size_t{3} * SIDE * SIDE, 1), kept_fluid;
    const Figures figures = race(
        options, rounds, 1e6, [&] { return mispredict(match.ours, none, none); },
        [&] { return mispredict(*match.baseline, fluid, kept_fluid); });
    match.check();
    return figures;
}

Figures scorch(const Options &options) {
    return race_fights(options, crowd_size(options), 2, 1e3);
}

Figures scorch_small(const Options &options) {
    return race_fights(options, 100, 120, 1e6);
}

// A frame that is slow by its own work is slow in every run of the same script; one that the system interrupted is not.
Figures scorch_frame(const Options &options) {
    const int seconds = options.quick ? 2 : 50;
    const Script script = write_script(crowd_size(options), seconds);
    std::vector<double> ours(static_cast<size_t>(seconds) * FRAMES_A_SECOND, std::numeric_limits<double>::infinity());
    std::vector<double> theirs = ours;
    for (int run = 0; run < (options.quick ? 1 : 6); run++) {
        Match match(options, script);
        keep_best_frames(match.ours, ours);
        if (match.baseline) {
            keep_best_frames(*match.baseline, theirs);
        }
        match.check();
    }
    const auto figure = [](const std::vector<double> &frames) { return 1e6 * quantile(frames, 0.999); };
    return {figure(ours), options.ours_only ? std::nullopt : std::optional(figure(theirs))};
}

Figures actor_memory(const Options &options) {
    constexpr int SECONDS = 20;
    OurFight fight(write_script(crowd_size(options), SECONDS));
    const double peak =
        peak_memory(fight.host, (WARM_UP_SECONDS + SECONDS) * FRAMES_A_SECOND, [&] { fight.play_frame(); });
    return {peak / crowd_size(options), 1024};
}

} // namespace bench
