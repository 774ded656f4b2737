// Times each case at three sizes, and prints the cost of an item and how that grows.
#include "harness/harness.hpp"
#include "wide/scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>

namespace bench {
namespace {

const char *const CONTENT = R"(
statuses:
  ward: { duration: 50, damageTaken: { fire: 0.9999 }, modifiers: { attribute: haste, add: 0.001 } }
  banner: { aura: { radius: 3, affects: all }, modifiers: { attribute: haste, add: 0.001 } }
  rash: { duration: 1, effects: [damage: { quantity: 1, damageType: fire }], damageTaken: { fire: 0.9999 } }
spells:
  Zap: { castDuration: 1, cooldown: 2, cost: { qi: 1 }, needsSight: false, effects: [damage: 1, apply: ward] }
  Siphon: { payload: channelledActive, castDuration: 9, needsSight: false, effects: [damage: 1] }
  Dart: { projectile: { speed: 10, interceptable: true }, effects: [damage: 1] }
  Arrow: { projectile: { speed: 10, hostReports: true }, needsSight: false, effects: [damage: 1] }
  Gleam: { needsSight: false, feedback: [{ until: 1, particles: motes }] }
  Quake: { targeting: { shape: sourceBasedAOE, radius: 2000 }, needsSight: false, effects: [damage: 1] }
prefabs:
  soldier:
    health: 1000000
    qi: 500
    material: flesh
    faction: players
    inventory: {}
    spellbook: { private: [Zap, Siphon, Dart, Arrow, Gleam, Quake, Heal], public: [Inspect] }
  walker: { extends: soldier, creature: { sight: 6 } }
)";

int32_t side_for(uint32_t items) {
    return 2 * static_cast<int32_t>(std::ceil(std::sqrt(items))) + 9;
}

std::filesystem::path folder() {
    return std::filesystem::path(ATHANOR_COMMAND).parent_path() / "wide";
}

// Processor time, that of commands too, so other load on the machine matters little.
double processor_seconds() {
    timespec own{};
    rusage children{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return static_cast<double>(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           static_cast<double>(own.tv_nsec + 1000 * (children.ru_utime.tv_usec + children.ru_stime.tv_usec)) / 1e9;
}

// The best of up to three runs, each on a fresh scene.
double nanoseconds_an_item(const Case &one, uint32_t items) {
    const double began = processor_seconds();
    double best = INFINITY;
    for (int run = 0; run < 3 && processor_seconds() - began < 0.15; run++) {
        Scene scene(items);
        one.prepare(scene);
        const double start = processor_seconds();
        one.timed(scene);
        best = std::min(best, processor_seconds() - start);
        require(!*ath_last_error(scene.w), ath_last_error(scene.w));
        require(!scene.other || !*ath_last_error(scene.other.get()), ath_last_error(scene.other.get()));
    }
    return best * 1e9 / items;
}

// Caches alone can make an item three or four times dearer. Work that is quadratic makes it ten times.
void report(const Case &one) {
    const double small = nanoseconds_an_item(one, std::max(one.large / 100, 10U));
    const double large = nanoseconds_an_item(one, one.large);
    const double tenfold = nanoseconds_an_item(one, one.large * 10);
    std::printf("%-46s %7u %9.1f %9.1f %9.1f %6.1f%s\n", one.name, one.large, small, large, tenfold, tenfold / large,
                tenfold > 5 * large ? "  grows" : "");
    std::fflush(stdout);
}

} // namespace

Scene::Scene(uint32_t items)
    : Host(CONTENT, grid_of(side_for(items))), count(items), side(side_for(items)),
      room(4 * static_cast<size_t>(side) * static_cast<size_t>(side)) {
    Random random(41);
    for (uint32_t i = 0; i < count; i++) {
        cells.push_back({random.between(1, side - 2), random.between(1, side - 2)});
    }
}

void Scene::scatter(const char *prefab) {
    const ath_id id = find(ATH_KIND_PREFAB, prefab);
    for (const ath_cell cell : cells) {
        all.push_back(spawn_at(id, static_cast<float>(cell.x), static_cast<float>(cell.y)));
    }
}

void Scene::pile(const char *prefab) {
    cells.assign(count, {8, 0});
    scatter(prefab);
}

void Scene::wait(double seconds) const {
    check(ath_advance(w, ath_seconds(seconds)));
}

void Scene::cast(ath_entity caster, const char *spell, ath_entity target) const {
    const ath_refusal refusal = ath_cast_named(w, caster, spell, target);
    if (refusal != ATH_ACCEPTED) {
        require(false, ath_refusal_name(refusal));
    }
}

void Scene::command(const std::string &arguments) const {
    std::filesystem::create_directories(folder());
    std::filesystem::current_path(folder());
    std::ofstream("scene.yaml") << bytes;
    // NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): the arguments are the table's own
    require(std::system(("../athanor " + arguments + " >output.txt").c_str()) == 0, "the command failed");
}

void append(const char *bytes, size_t length, void *text) {
    static_cast<std::string *>(text)->append(bytes, length);
}

} // namespace bench

// Arguments choose the cases whose names contain one of them.
int main(int argc, char **argv) {
    int status = 0;
    int chosen = 0;
    std::printf("%-46s %7s %9s %9s %9s %6s\n", "nanoseconds an item", "large", "small", "large", "10 x", "growth");
    for (const bench::Case &one : bench::cases()) {
        try {
            if (argc == 1 ||
                std::any_of(argv + 1, argv + argc, [&](char *word) { return std::strstr(one.name, word); })) {
                chosen++;
                bench::report(one);
            }
        } catch (const std::exception &failure) {
            std::fprintf(stderr, "%s failed: %s\n", one.name, failure.what());
            status = 1;
        }
    }
    if (!chosen) {
        std::fputs("No case has that in its name. Usage: scripts/bench --wide [WORD...]\n", stderr);
    }
    return chosen ? status : 2;
}
