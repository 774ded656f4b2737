// The table. To add a row, write its function in workloads/ and list it in rows.cpp.
#pragma once

#include "harness/harness.hpp"

namespace bench {

struct Row {
    const char *name;
    const char *unit;
    double target; // for the baseline over ours
    Figures (*measure)(const Options &options);
};

const std::vector<Row> &rows();

Figures flood(const Options &options);
Figures flood_reacting(const Options &options);
Figures flood_threads(const Options &options);
Figures cell_memory(const Options &options);
Figures spill(const Options &options);
Figures grass(const Options &options);
Figures grass_tuned(const Options &options);
Figures grass_memory(const Options &options);
Figures wildfire(const Options &options);
Figures scorch(const Options &options);
Figures scorch_frame(const Options &options);
Figures scorch_small(const Options &options);
Figures spawn(const Options &options);
Figures add_remove(const Options &options);
Figures add_remove_large(const Options &options);
Figures get(const Options &options);
Figures iterate(const Options &options);
Figures load(const Options &options);
Figures rollback(const Options &options);
Figures actor_memory(const Options &options);
Figures sight(const Options &options);
Figures paths(const Options &options);
Figures creatures_awake(const Options &options);
Figures creatures_asleep(const Options &options);
Figures whole_game(const Options &options);
Figures empty_memory(const Options &options);
Figures js_turn(const Options &options);
Figures js_turn_tuned(const Options &options);

} // namespace bench
