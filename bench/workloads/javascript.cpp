// The rows that run in Node. Both sides and their checks are in bench/js.
#include "harness/rows.hpp"

#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace bench {
namespace {

std::string output_of(const std::string &command) {
    // The shell gets the path as a variable, whatever is in it.
    setenv("ATHANOR_CHECKOUT", ATHANOR_CHECKOUT, 1);
    FILE *const pipe = popen(("cd \"$ATHANOR_CHECKOUT\" && " + command).c_str(), "r");
    require(pipe, "there is no shell");
    std::string output;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) {
        output += static_cast<char>(letter);
    }
    require(pclose(pipe) == 0, "'" + command + "' failed\n" + output);
    return output;
}

Figures turn_against(const std::string &baseline, const Options &options) {
    [[maybe_unused]] static const std::string built = output_of("scripts/js --build");
    std::istringstream output(output_of("node build-js/bench/turn.js " + baseline + (options.quick ? " --quick" : "") +
                                        (options.ours_only ? " --ours-only" : "")));
    Figures figures;
    output >> figures.ours;
    if (!options.ours_only) {
        output >> figures.baseline.emplace();
    }
    require(!output.fail(), "Node printed no figures");
    return figures;
}

} // namespace

Figures js_turn(const Options &options) {
    return turn_against("miniplex", options);
}

Figures js_turn_tuned(const Options &options) {
    return turn_against("arrays", options);
}

} // namespace bench
