// What a row is made of: two sides, timed in turn, and checks that they did the same.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Options {
    bool quick = false;     // small sizes: the checks hold, the figures mean nothing
    bool ours_only = false; // no baseline is built, run or compared
};

// In the row's unit. Less is better.
struct Figures {
    double ours = 0;
    std::optional<double> baseline;
};

// Fails the row with `what`, which says what went wrong.
void require(bool holds, const std::string &what);

template <typename Work>
double seconds_of(Work &&work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The smallest sample that at least `share` of them do not exceed.
double quantile(std::vector<double> samples, double share);

// A baseline made from `arguments`, or none when only ours runs.
template <typename Baseline, typename... Arguments>
std::optional<Baseline> baseline_for(const Options &options, const Arguments &...arguments) {
    return options.ours_only ? std::optional<Baseline>() : std::optional<Baseline>(std::in_place, arguments...);
}

// Does one round's work and returns the seconds that its timed part took.
using Round = std::function<double()>;

// Runs the sides in turn, so that a slow spell of the machine falls on both. Noise only ever adds time, so a side's
// figure is the lower quartile of its rounds, times `scale`.
Figures race(const Options &options, int rounds, double scale, const Round &ours, const Round &baseline);

} // namespace bench
