// Three registries: actors, spell prototypes and casts in flight. A cast is a clone of its prototype with one
// countdown, which runs first to the landing and then to each tick of the burn.
#include "baselines/scorch.hpp"

#include "baselines/packed.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <entt/entity/snapshot.hpp>

namespace bench {
namespace {

using entt::entity;

constexpr int32_t TICK = 500'000;
constexpr int64_t REGENERATION_DELAY = 5'000'000;
constexpr int64_t TICKS_TO_FILL_QI = 100;
constexpr uint32_t FIRE = 0;

enum Answer {
    ACCEPTED,
    DEAD,
    NOT_KNOWN,
    BUSY,
    GLOBAL_COOLDOWN,
    COOLDOWN,
    BAD_TARGET,
    TOO_CLOSE,
    TOO_FAR,
    COST,
    ANSWERS
};
constexpr std::array<const char *, ANSWERS> ANSWER_NAMES = {
    "accepted", "dead", "notKnown", "busy", "globalCooldown", "cooldown", "badTarget", "tooClose", "tooFar", "cost"};

struct Position {
    float x, y, z;
};
struct Health {
    int64_t current;
};
struct Qi {
    int64_t current, base, regenerates_from;
};
struct Caster {
    struct Known {
        entity spell = entt::null;
        int64_t ready_at = 0;
    };
    bool busy = false;
    int64_t global_ready_at = 0;
    std::array<Known, 2> book;

    Known *find(entity spell) {
        for (Known &known : book) {
            if (known.spell == spell) {
                return &known;
            }
        }
        return nullptr;
    }
};
struct DamageTaken {
    std::array<float, 24> factors;
};
struct Dead {};
struct Immortal {};

struct Spell {
    int32_t cast_duration, cooldown, global_cooldown;
    float min_range, max_range;
    int64_t cost;
};
struct Damage {
    int32_t quantity;
    uint32_t type;
};
struct DamageOverTime {
    Damage each;
    int32_t interval, ticks;
};
struct Cast {
    entity spell, source, target;
    bool landed;
};
struct Countdown {
    int32_t left;
};

// For EnTT's snapshot and loader: raw bytes, in a buffer that is reused.
class Archive {
  public:
    template <typename Value>
    void write(const Value &value) {
        if (end + sizeof value > bytes.size()) {
            bytes.resize(2 * (end + sizeof value));
        }
        std::memcpy(&bytes[end], &value, sizeof value);
        end += sizeof value;
    }

    template <typename Value>
    void read(Value &value) {
        std::memcpy(&value, &bytes[end], sizeof value);
        end += sizeof value;
    }

    void rewind() {
        end = 0;
    }

  private:
    std::vector<char> bytes;
    size_t end = 0;
};

template <typename... Components>
struct Snapshot {
    static void save(const entt::registry &registry, Archive &archive) {
        const auto out = [&](const auto &value) { archive.write(value); };
        const entt::snapshot snapshot{registry};
        snapshot.get<entity>(out);
        (snapshot.get<Components>(out), ...);
    }

    static void restore(entt::registry &registry, Archive &archive) {
        const auto in = [&](auto &value) { archive.read(value); };
        (registry.storage<Components>().clear(), ...);
        registry.storage<entity>().clear();
        entt::snapshot_loader loader{registry};
        loader.get<entity>(in);
        (loader.get<Components>(in), ...);
    }
};

using Actors = Snapshot<Position, Health, Qi, Caster, DamageTaken, Dead, Immortal>;
using Flight = Snapshot<Cast, Countdown, Damage, DamageOverTime>;

class EnttFight final : public Fight {
  public:
    explicit EnttFight(const Script &script) {
        spells.emplace(scorch, Spell{2'000'000, 250'000, 0, 0, 30, 11'000});
        prototype_damages.emplace(scorch, Damage{12'000, FIRE});
        prototype_burns.emplace(scorch, DamageOverTime{{2'000, FIRE}, 1'500'000, 6});
        for (const Actor &actor : script.actors) {
            const entity handle = handles.emplace_back(actors.create());
            positions.emplace(handle, Position{actor.x, actor.y, 0});
            healths.emplace(handle, Health{actor.health});
            qis.emplace(handle, Qi{actor.qi, actor.qi, 0});
            casters.emplace(handle).book[0].spell = scorch;
        }
        frames = script.frames_for(handles);
    }

    void play_frame() override {
        for (const auto [caster, target] : frames[frame]) {
            answers[try_cast(caster, scorch, target)]++;
        }
        const int32_t elapsed = length_of_frame(frame++);
        now += elapsed;
        count_down(elapsed);
        for (; next_tick <= now; next_tick += TICK) {
            regenerate();
        }
    }

    Outcome outcome() override {
        Outcome found;
        for (const entity actor : handles) {
            found.health.push_back(healths.get(actor).current);
            found.qi.push_back(qis.get(actor).current);
        }
        for (size_t answer = 0; answer < ANSWERS; answer++) {
            if (answers[answer]) {
                found.answers[ANSWER_NAMES[answer]] = answers[answer];
            }
        }
        found.hits = hits;
        return found;
    }

    void save() override {
        archive.rewind();
        kept = {frame, now, next_tick, answers, hits};
        Actors::save(actors, archive);
        Flight::save(flight, archive);
    }

    void restore() override {
        archive.rewind();
        std::tie(frame, now, next_tick, answers, hits) = kept;
        Actors::restore(actors, archive);
        Flight::restore(flight, archive);
    }

  private:
    // A pool holds an entity together with its version, so asking it also tells whether a handle is stale.
    bool is_alive(entity actor) const {
        return healths.contains(actor) && !dead.contains(actor);
    }

    Answer check_aim_and_cost(entity source, const Spell &spell, entity target) const {
        if (!is_alive(target)) {
            return BAD_TARGET;
        }
        const Position &from = positions.get(source);
        const Position &to = positions.get(target);
        const Position apart = {to.x - from.x, to.y - from.y, to.z - from.z};
        const float squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
        if (squared < spell.min_range * spell.min_range) {
            return TOO_CLOSE;
        }
        if (squared > spell.max_range * spell.max_range) {
            return TOO_FAR;
        }
        return qis.get(source).current < spell.cost ? COST : ACCEPTED;
    }

    Answer check_caster(entity source, entity prototype) {
        if (!is_alive(source)) {
            return DEAD;
        }
        Caster &caster = casters.get(source);
        const Caster::Known *const known = caster.find(prototype);
        if (!known) {
            return NOT_KNOWN;
        }
        if (caster.busy) {
            return BUSY;
        }
        return caster.global_ready_at > now ? GLOBAL_COOLDOWN : known->ready_at > now ? COOLDOWN : ACCEPTED;
    }

    template <typename Storage>
    static void clone(const Storage &from, entity prototype, Storage &to, entity cast) {
        if (from.contains(prototype)) {
            to.emplace(cast, from.get(prototype));
        }
    }

    Answer try_cast(entity source, entity prototype, entity target) {
        const Spell &spell = spells.get(prototype);
        Answer answer = check_caster(source, prototype);
        answer = answer ? answer : check_aim_and_cost(source, spell, target);
        if (answer) {
            return answer;
        }
        Caster &caster = casters.get(source);
        caster.busy = true;
        caster.global_ready_at = now + spell.global_cooldown;
        qis.get(source).regenerates_from = now + REGENERATION_DELAY;
        const entity cast = flight.create();
        casts.emplace(cast, Cast{prototype, source, target, false});
        countdowns.emplace(cast, Countdown{spell.cast_duration});
        clone(prototype_damages, prototype, damages, cast);
        clone(prototype_burns, prototype, burns, cast);
        return ACCEPTED;
    }

    void hurt(entity victim, Damage damage) {
        if (immortal.contains(victim)) {
            return;
        }
        const float factor = damage_taken.contains(victim) ? damage_taken.get(victim).factors[damage.type] : 1;
        int64_t &health = healths.get(victim).current;
        health -= static_cast<int64_t>(static_cast<float>(damage.quantity) * factor);
        hits++;
        if (health <= 0) {
            health = 0;
            dead.emplace(victim);
        }
    }

    // These two return whether the cast goes on.
    bool land(entity id, Cast &cast) {
        if (!is_alive(cast.source)) {
            return false;
        }
        const Spell &spell = spells.get(cast.spell);
        Caster &caster = casters.get(cast.source);
        caster.busy = false;
        if (check_aim_and_cost(cast.source, spell, cast.target)) {
            return false;
        }
        Qi &qi = qis.get(cast.source);
        qi.current -= spell.cost;
        qi.regenerates_from = now + REGENERATION_DELAY;
        caster.find(cast.spell)->ready_at = now + spell.cooldown;
        if (damages.contains(id)) {
            hurt(cast.target, damages.get(id));
        }
        cast.landed = true;
        return burns.contains(id);
    }

    bool burn(entity id, const Cast &cast) {
        if (!is_alive(cast.target)) {
            return false;
        }
        DamageOverTime &effect = burns.get(id);
        hurt(cast.target, effect.each);
        return --effect.ticks > 0;
    }

    // The sweep only notes what is due, which keeps it tight and lets the cache misses of the rest overlap.
    void count_down(int32_t elapsed) {
        due.clear();
        each_packed(countdowns, [&](size_t place, Countdown &countdown) {
            countdown.left -= elapsed;
            if (countdown.left <= 0) {
                due.push_back(countdowns.data()[place]);
            }
        });
        for (const entity id : due) {
            Cast &cast = casts.get(id);
            if (cast.landed ? burn(id, cast) : land(id, cast)) {
                countdowns.get(id).left += burns.get(id).interval;
            } else {
                flight.destroy(id);
            }
        }
    }

    void regenerate() {
        for (auto [actor, qi] : qis.each()) {
            if (qi.regenerates_from <= next_tick && !dead.contains(actor)) {
                qi.current = std::min(qi.base, qi.current + qi.base / TICKS_TO_FILL_QI);
            }
        }
    }

    entt::registry actors, prototypes, flight;
    Pool<Position> &positions = actors.storage<Position>();
    Pool<Health> &healths = actors.storage<Health>();
    Pool<Qi> &qis = actors.storage<Qi>();
    Pool<Caster> &casters = actors.storage<Caster>();
    Pool<DamageTaken> &damage_taken = actors.storage<DamageTaken>();
    Pool<Dead> &dead = actors.storage<Dead>();
    Pool<Immortal> &immortal = actors.storage<Immortal>();
    Pool<Spell> &spells = prototypes.storage<Spell>();
    Pool<Damage> &prototype_damages = prototypes.storage<Damage>();
    Pool<DamageOverTime> &prototype_burns = prototypes.storage<DamageOverTime>();
    Pool<Cast> &casts = flight.storage<Cast>();
    Pool<Countdown> &countdowns = flight.storage<Countdown>();
    Pool<Damage> &damages = flight.storage<Damage>();
    Pool<DamageOverTime> &burns = flight.storage<DamageOverTime>();

    const entity scorch = prototypes.create();
    std::vector<entity> handles, due;
    Frames<entity> frames;
    size_t frame = 0;
    int64_t now = 0, next_tick = TICK;
    std::array<uint64_t, ANSWERS> answers{};
    uint64_t hits = 0;
    Archive archive;
    std::tuple<size_t, int64_t, int64_t, decltype(answers), uint64_t> kept;
};

} // namespace

std::unique_ptr<Fight> entt_fight(const Script &script) {
    return std::make_unique<EnttFight>(script);
}

} // namespace bench
