#include "harness/harness.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {

void require(bool holds, const std::string &what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

double quantile(std::vector<double> samples, double share) {
    std::sort(samples.begin(), samples.end());
    return samples.at(static_cast<size_t>(std::ceil(share * static_cast<double>(samples.size()))) - 1);
}

Figures race(const Options &options, int rounds, double scale, const Round &ours, const Round &baseline) {
    std::vector<double> our_times;
    std::vector<double> their_times;
    for (int round = 0; round < rounds; round++) {
        our_times.push_back(ours());
        if (!options.ours_only) {
            their_times.push_back(baseline());
        }
    }
    const auto figure = [scale](const std::vector<double> &times) { return scale * quantile(times, 0.25); };
    return {figure(our_times), options.ours_only ? std::nullopt : std::optional(figure(their_times))};
}

} // namespace bench
