// Runs the rows that the command line names and prints their figures.
#include "harness/rows.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <getopt.h>

namespace {

using namespace bench;

enum { CHECK_FAILED = 1, BAD_USAGE = 2 };

void print_usage(FILE *to) {
    std::fputs("Usage: scripts/bench [--json] [--ours-only] [--quick] [NAME...]\n"
               "       scripts/bench --wide [WORD...]\n"
               "Measures Athanor against baselines. The ratio is the baseline over ours, so more is better.\n\n"
               "  --json       print one object a line\n"
               "  --ours-only  run no baseline, for profiling\n"
               "  --quick      run the checks at small sizes, and judge no figures\n"
               "  --wide       time each call and command at three sizes, with no baseline\n\n"
               "Rows:\n",
               to);
    for (const Row &row : rows()) {
        std::fprintf(to, "  %s\n", row.name);
    }
}

std::string printable(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return text;
}

// At least four significant digits, and no exponent.
std::string number(std::optional<double> value, const char *absent) {
    if (!value || !std::isfinite(*value)) {
        return absent;
    }
    const int decimals = *value > 0 ? std::max(0, 3 - static_cast<int>(std::floor(std::log10(*value)))) : 0;
    char text[64];
    std::snprintf(text, sizeof text, "%.*f", decimals, *value);
    return text;
}

std::optional<double> ratio_of(const Figures &figures) {
    return figures.baseline ? std::optional(*figures.baseline / figures.ours) : std::nullopt;
}

void print_json(const Row &row, const Figures &figures) {
    std::printf(R"({"name":"%s","ours":%s,"baseline":%s,"unit":"%s","ratio":%s,"target":%g})"
                "\n",
                row.name, number(figures.ours, "null").c_str(), number(figures.baseline, "null").c_str(), row.unit,
                number(ratio_of(figures), "null").c_str(), row.target);
}

void print_heading() {
    std::printf("%-15s %9s %9s  %-11s %7s %7s\n", "name", "ours", "baseline", "unit", "ratio", "target");
}

void print_line(const Row &row, const Figures &figures, const Options &options) {
    const std::optional<double> ratio = ratio_of(figures);
    const char *const verdict = !ratio ? "" : options.quick ? "  checked" : *ratio >= row.target ? "  met" : "  missed";
    std::printf("%-15s %9s %9s  %-11s %7s %7g%s\n", row.name, number(figures.ours, "-").c_str(),
                number(figures.baseline, "-").c_str(), row.unit, number(ratio, "-").c_str(), row.target, verdict);
}

int run(const std::vector<Row> &chosen, const Options &options, bool json) {
    int status = 0;
    if (!json) {
        print_heading();
    }
    for (const Row &row : chosen) {
        std::fflush(stdout);
        try {
            const Figures figures = row.measure(options);
            json ? print_json(row, figures) : print_line(row, figures, options);
        } catch (const std::exception &failure) {
            std::fprintf(stderr, "%s failed: %s\n", row.name, failure.what());
            status = CHECK_FAILED;
        }
    }
    return status;
}

} // namespace

int main(int argc, char **argv) {
    static const option flags[] = {{"json", no_argument, nullptr, 'j'},
                                   {"ours-only", no_argument, nullptr, 'o'},
                                   {"quick", no_argument, nullptr, 'q'},
                                   {"help", no_argument, nullptr, 'h'},
                                   {}};
    Options options;
    bool json = false;
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, nullptr)) != -1;) {
        switch (flag) {
        case 'j': json = true; break;
        case 'o': options.ours_only = true; break;
        case 'q': options.quick = true; break;
        case 'h': print_usage(stdout); return 0;
        default: print_usage(stderr); return BAD_USAGE;
        }
    }
    std::vector<Row> chosen;
    for (int i = optind; i < argc; i++) {
        const std::string name = argv[i];
        const auto row = std::find_if(rows().begin(), rows().end(), [&](const Row &r) { return r.name == name; });
        if (row == rows().end()) {
            std::fprintf(stderr, "There is no row '%s'.\n\n", printable(name).c_str());
            print_usage(stderr);
            return BAD_USAGE;
        }
        chosen.push_back(*row);
    }
    return run(chosen.empty() ? rows() : chosen, options, json);
}
