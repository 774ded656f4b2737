#include "harness/rows.hpp"

namespace bench {

const std::vector<Row> &rows() {
    static const std::vector<Row> table = {
        {"flood", "ns/cell", 4, flood},
        {"flood-reacting", "ns/cell", 0.4, flood_reacting},
        {"flood-threads", "ns/cell", 1.6, flood_threads},
        {"spill", "us/tick", 0.8, spill},
        {"grass", "ms/tick", 8, grass},
        {"grass-tuned", "ms/tick", 2, grass_tuned},
        {"wildfire", "ms/tick", 3, wildfire},
        {"scorch", "ms/s", 4, scorch},
        {"scorch-frame", "us/frame", 3, scorch_frame},
        {"scorch-small", "us/s", 2, scorch_small},
        {"spawn", "ns/entity", 2, spawn},
        {"add-remove", "ns/entity", 2, add_remove},
        {"add-remove-large", "ns/entity", 1, add_remove_large},
        {"get", "ns/entity", 1.5, get},
        {"iterate", "ns/entity", 0.8, iterate},
        {"rollback", "us", 4, rollback},
        {"load", "ms", 0.4, load},
        {"sight", "us/view", 1.5, sight},
        {"paths", "us/search", 2, paths},
        {"creatures-awake", "ms/frame", 1, creatures_awake},
        {"creatures-asleep", "ms/frame", 1, creatures_asleep},
        {"js-turn", "ms/turn", 200, js_turn},
        {"js-turn-tuned", "ms/turn", 2, js_turn_tuned},
        {"whole-game", "ms/frame", 1, whole_game},
        {"memory-cell", "bytes/cell", 1, cell_memory},
        {"memory-grass", "bytes/tuft", 1, grass_memory},
        {"memory-actor", "bytes/actor", 1, actor_memory},
        {"memory-empty", "bytes", 1, empty_memory},
    };
    return table;
}

} // namespace bench
