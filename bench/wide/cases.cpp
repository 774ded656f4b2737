// The cases of `scripts/bench --wide`. An item is one call, or one of the things that a single call goes through.
#include "harness/harness.hpp"
#include "wide/scene.hpp"

// EACH does its work for each item, with its entity `e`, if it has one, and its cell `c`.
#define ONCE(...) [](Scene &s) { __VA_ARGS__; }
#define EACH(...) ONCE(FOR_EACH(__VA_ARGS__))
#define FOR_EACH(...)                                                                                                  \
    for (uint32_t i = 0; i < s.count; i++) {                                                                           \
        [[maybe_unused]] const ath_entity e = i < s.all.size() ? s.all[i] : 0;                                         \
        [[maybe_unused]] const ath_cell c = s.cells[i];                                                                \
        __VA_ARGS__;                                                                                                   \
    }

namespace bench {
namespace {

const ath_terrain WALL = {0, true};
const ath_path_def WALKING = ath_default_path_def();

const Work nothing = ONCE((void)s);
const Work crowd = ONCE(s.scatter("soldier"));
const Work walkers = ONCE(s.scatter("walker"));
const Work barrels = ONCE(s.scatter("waterBarrel"));
const Work meadow = ONCE(s.scatter("grass"); s.wait(1));
const Work lake = EACH(ath_pour_fluid(s.w, s.water, 3 * ATH_UNIT, c.x, c.y));
const Work pillars = EACH(if (i % 2) ath_set_terrain(s.w, c.x, c.y, &WALL));
const Work casting = ONCE(crowd(s); FOR_EACH(s.cast(e, "Zap", s.all[(i + 1) % s.count])));
const Work fight = ONCE(casting(s); s.wait(1.1); FOR_EACH(s.cast(e, "Siphon", e)); s.wait(0.1));
const Work remembered = ONCE(ath_keep_history(s.w, 10 * s.count); fight(s));
const Work laden = ONCE(s.scatter("key"); FOR_EACH(ath_give(s.w, s.hero, e)));
const Work warded = EACH(ath_apply_status(s.w, s.hero, s.ward, 0));
const Work copied = ONCE(s.other.reset(ath_clone_world(s.w)));
const Work saved = ONCE(ath_save(s.w, append, &s.bytes));
const Work restored = ONCE(ath_restore(s.w, s.bytes.data(), s.bytes.size()));
const Work hashed = ONCE(ath_hash(s.w));

void open_other(Scene &s) {
    const ath_world_def def = grid_of(s.side);
    s.other.reset(ath_create_world(const_cast<ath_content *>(ath_world_content(s.w)), &def));
}

// One corridor that winds through the whole map.
void maze(Scene &s) {
    for (int32_t y = 1; y < s.side; y += 2) {
        for (int32_t x = 0; x < s.side - 1; x++) {
            ath_set_terrain(s.w, x + y / 2 % 2, y, &WALL);
        }
    }
}

// So many in one cell that there is an item for each pair of them.
void huddle(Scene &s) {
    for (uint32_t i = 0; i * i < s.count; i++) {
        s.all.push_back(s.spawn_at(s.find(ATH_KIND_PREFAB, "soldier"), 8, 0));
    }
}

void raise_banners(Scene &s) {
    for (const ath_entity bearer : s.all) {
        ath_apply_status(s.w, bearer, s.find(ATH_KIND_STATUS, "banner"), bearer);
    }
    s.wait(0.2);
}

void record_hits(Scene &s) {
    ath_recording_def def = ath_default_recording_def();
    def.write = append;
    def.user = &s.bytes;
    ath_start_recording(s.w, &def);
    FOR_EACH(ath_damage(s.w, e, 1, 0, 0))
    s.wait(1);
    ath_stop_recording(s.w);
}

void shoot_arrows(Scene &s) {
    crowd(s);
    FOR_EACH(s.cast(e, "Arrow", s.hero))
    s.all.clear();
    for (ath_query query = {{ATH_PROJECTILE}}; ath_next(s.w, &query);) {
        s.all.push_back(query.entity);
    }
}

void write_prefabs(Scene &s) {
    s.bytes = "prefabs:\n  kin0: { health: 5 }\n";
    FOR_EACH(s.bytes += "  kin" + std::to_string(i + 1) + ": { extends: kin" + std::to_string(i / 2) + ", qi: 7 }\n")
}

void load(Scene &s) {
    s.library.reset(ath_create_content(nullptr));
    require(ath_load_text(s.library.get(), "kin.yaml", s.bytes.c_str()) == ATH_OK, "the content did not load");
}

const Work loaded = ONCE(write_prefabs(s); load(s));

// Leaves a list of parts in `room`, and the entities to patch in `other`.
void load_patch(Scene &s) {
    static const ath_field parts = {"parts", 0, ATH_TYPE_PART, ATH_FIELD_KEYED | ATH_FIELD_PATCH};
    static const ath_shape shape = {sizeof(ath_list), &parts, 1};
    s.library.reset(ath_create_content(nullptr));
    const ath_id edit = ath_register_section(s.library.get(), "edit", &shape);
    require(ath_load_text(s.library.get(), "edit.yaml", "edit: { parts: { health: 7, mass: 2 } }") == ATH_OK,
            "the patch did not load");
    s.room[0] = *static_cast<const ath_list *>(ath_definition(s.library.get(), ATH_KIND_SECTION, edit));
    s.other.reset(ath_create_world(s.library.get(), nullptr));
    FOR_EACH(s.all.push_back(ath_spawn_named(s.other.get(), "barrel")))
}

// Named entities, each of which scorches the next to death.
void write_scenario(Scene &s) {
    s.bytes = "scenario:\n  size: [" + std::to_string(s.side) + ", " + std::to_string(s.side) + "]\n  entities:\n";
    FOR_EACH(s.bytes += "    m" + std::to_string(i) + ": { health: 20, qi: 50, spellbook: { private: [Scorch] } }\n")
    s.bytes += "  steps:\n";
    FOR_EACH(s.bytes += "    - cast: { by: m" + std::to_string(i) + ", spell: Scorch, target: m" +
                        std::to_string((i + 1) % s.count) + " }\n")
    s.bytes += "    - wait: 5\n";
}

} // namespace

// clang-format off
const std::vector<Case> &cases() { // NOLINT(readability-function-size): it is one table
    static const std::vector<Case> table = {
        {"ath_load_text", write_prefabs, load, 3000},
        {"ath_dump", loaded, ONCE(ath_dump(s.library.get(), append, &s.bytes)), 3000},
        {"ath_find", loaded, EACH(ath_find(s.library.get(), ATH_KIND_PREFAB, ("kin" + std::to_string(i)).c_str())), 3000},
        {"ath_find_near, a name", loaded, ONCE(ath_find_near(s.library.get(), ATH_KIND_PREFAB, "kinn77")), 3000},
        {"ath_create_world", nothing, open_other},

        {"ath_spawn_at", nothing, crowd},
        {"ath_spawn_named", nothing, EACH(ath_spawn_named(s.w, "player"))},
        {"ath_destroy", fight, EACH(ath_destroy(s.w, e))},
        {"ath_destroy, all in one cell", ONCE(s.pile("barrel")), EACH(ath_destroy(s.w, e))},
        {"ath_get, ath_set", crowd, EACH(ath_set(s.w, e, ATH_QI, ath_get(s.w, e, ATH_HEALTH)))},
        {"ath_set_many", crowd, ONCE(ath_set_many(s.w, s.all.data(), s.count, ATH_BLOCKING, nullptr))},
        {"ath_remove", fight, EACH(ath_remove(s.w, e, ATH_POSITION))},
        {"ath_patch", load_patch, EACH(ath_patch(s.other.get(), e, s.room[0]))},
        {"ath_make_string", crowd, EACH(const ath_name name = {ath_make_string(s.w, "Odo")}; ath_set(s.w, e, ATH_NAME, &name))},
        {"ath_next", fight, ONCE(for (ath_query query = {{ATH_HEALTH, ATH_CASTING}, {ATH_DEAD}}; ath_next(s.w, &query);) {})},
        {"ath_watch_component, ath_move", crowd, ONCE(ath_watch_component(s.w, ATH_POSITION, true); FOR_EACH(ath_move(s.w, e, 2, 2)); s.wait(0))},

        {"ath_distance", crowd, EACH(ath_distance(s.w, e, s.hero, s.out<float>()))},
        {"ath_can_see", ONCE(crowd(s); pillars(s)), EACH(ath_can_see(s.w, e, s.hero))},
        {"ath_set_terrain", lake, EACH(ath_set_terrain(s.w, c.x, c.y, &WALL))},
        {"ath_entities_at", crowd, EACH(ath_entities_at(s.w, c.x, c.y, s.out<ath_entity>(), 8))},
        {"ath_field_of_view", nothing, ONCE(const ath_window all = s.whole(); ath_field_of_view(s.w, {3, 3}, 1000, &all, s.out<uint8_t>()))},
        {"ath_find_path, a maze", maze, ONCE(ath_path path; ath_find_path(s.w, &WALKING, {0, 0}, {0, s.side - 1}, nullptr, 0, &path))},
        {"ath_distance_map, many goals", pillars, ONCE(const ath_window all = s.whole();
                                                       ath_distance_map(s.w, &WALKING, s.cells.data(), s.count, &all, s.out<uint32_t>()))},
        {"ath_walk", walkers, EACH(ath_walk(s.w, e, 1, 0, nullptr))},
        {"ath_end_turn", walkers, EACH(ath_end_turn(s.w, e))},
        {"ath_is_aware_of", ONCE(walkers(s); s.wait(1)), EACH(ath_is_aware_of(s.w, e, s.hero)), 3000},
        {"ath_advance, skeletons and players", ONCE(walkers(s); s.scatter("skeleton")), ONCE(s.wait(2)), 3000},

        {"ath_pour_fluid", nothing, lake},
        {"ath_drain_fluid", lake, EACH(ath_drain_fluid(s.w, s.water, ATH_UNIT, c.x, c.y, nullptr))},
        {"ath_fluid_depth, ath_top_fluid", lake, EACH(ath_fluid_depth(s.w, ath_top_fluid(s.w, c.x, c.y), c.x, c.y))},
        {"ath_read_fluid", lake, ONCE(ath_read_fluid(s.w, s.water, 0, 0, s.side, s.side, s.out<uint16_t>()))},
        {"ath_read_floors", lake, ONCE(ath_read_floors(s.w, 0, 0, s.side, s.side, s.out<uint16_t>()))},
        {"ath_read_cells", lake, ONCE(ath_read_cells(s.w, 0, 0, s.side, s.side, s.out<uint16_t>()))},
        {"ath_get_ledger", ONCE(lake(s); barrels(s)), ONCE(ath_get_ledger(s.w, s.water))},
        {"ath_empty_container, ath_fill_container", barrels, EACH(ath_empty_container(s.w, e, s.water, 9, nullptr); ath_fill_container(s.w, e, s.water, 9, nullptr))},
        {"ath_cell_harms", lake, EACH(ath_cell_harms(s.w, s.hero, c.x, c.y))},
        {"ath_ignite", meadow, EACH(ath_ignite(s.w, e, 0))},
        {"ath_ignite_cell", meadow, EACH(ath_ignite_cell(s.w, c.x, c.y, 0))},
        {"ath_advance, a crowd in a lake", ONCE(crowd(s); lake(s)), ONCE(s.wait(1))},
        {"ath_advance, oil barrels going up", ONCE(s.scatter("oilBarrel"); FOR_EACH(ath_damage(s.w, e, 99 * ATH_UNIT, s.fire, 0);
                                                   ath_ignite_cell(s.w, c.x, c.y, 0))), ONCE(s.wait(1)), 3000},
        {"ath_advance, a fire in one cell", ONCE(s.pile("grass"); FOR_EACH(if (i % 2) ath_ignite(s.w, e, 0))), ONCE(s.wait(1)), 1000},

        {"ath_damage, ath_heal", fight, EACH(ath_damage(s.w, e, 9, s.fire, s.hero); ath_heal(s.w, e, 5, 0))},
        {"ath_damage, to death", fight, EACH(ath_damage(s.w, e, ATH_MAX_AMOUNT, 0, s.hero))},
        {"ath_apply_status", crowd, EACH(ath_apply_status(s.w, e, s.ward, 0))},
        {"ath_apply_status, one target", nothing, warded, 1000},
        {"ath_remove_status", fight, EACH(ath_remove_status(s.w, e, s.ward))},
        {"ath_remove_status, one target", warded, ONCE(ath_remove_status(s.w, s.hero, s.ward)), 1000},
        {"ath_attribute_value, ath_count_stacks", fight, EACH(ath_attribute_value(s.w, e, ATH_HASTE); ath_count_stacks(s.w, e, s.ward))},
        {"ath_explain_attribute, a status", warded, ONCE(ath_explain_attribute(s.w, s.hero, ATH_HASTE, s.out<ath_contribution>(), s.count)), 1000},
        {"ath_get_disposition", crowd, EACH(ath_get_disposition(s.w, e, s.hero))},
        {"ath_advance, statuses of one target end", warded, ONCE(s.wait(51)), 1000},
        {"ath_advance, they resist each other's ticks", EACH(ath_apply_status(s.w, s.hero, s.find(ATH_KIND_STATUS, "rash"), 0)), ONCE(s.wait(1)), 1000},
        {"ath_damage, ath_attribute_value, one target", warded, EACH(ath_damage(s.w, s.hero, 9, s.fire, 0); ath_attribute_value(s.w, s.hero, ATH_HASTE)), 1000},
        {"ath_advance, statuses end amid others", EACH(ath_apply_status(s.w, s.hero, s.find(ATH_KIND_STATUS, c.x % 2 ? "ward" : "rash"), 0)), ONCE(s.wait(2)), 1000},
        {"auras, scattered", crowd, raise_banners, 3000},
        {"auras, all overlapping", huddle, raise_banners, 100'000},
        {"auras, all overlapping, ending", ONCE(huddle(s); raise_banners(s)), ONCE(for (const ath_entity e : s.all) { ath_remove_status(s.w, e, s.find(ATH_KIND_STATUS, "banner")); }), 100'000},

        {"ath_cast, everyone at one target", crowd, EACH(ath_cast(s.w, e, s.zap, s.hero))},
        {"ath_cast_many", crowd, ONCE(std::vector<ath_cast_def> casts; FOR_EACH(casts.push_back({e, {e, {}, 1, s.zap}}));
                                      ath_cast_many(s.w, casts.data(), s.count, s.out<ath_refusal>()))},
        {"ath_cast, an area with everyone", crowd, ONCE(s.cast(s.hero, "Quake", 0))},
        {"ath_advance, everyone lands", casting, ONCE(s.wait(1.1))},
        {"ath_judge_cast, ath_cooldown_left", crowd, EACH(ath_judge_cast(s.w, e, s.zap, s.hero); ath_cooldown_left(s.w, e, s.zap))},
        {"ath_list_options", fight, EACH(ath_list_options(s.w, e, s.hero, s.out<ath_verdict>(), 8))},
        {"ath_enable_spell", crowd, EACH(ath_enable_spell(s.w, e, s.zap, false))},
        {"ath_cancel_cast", casting, EACH(ath_cancel_cast(s.w, e))},
        {"ath_interrupt_cast", casting, EACH(ath_interrupt_cast(s.w, e, s.hero))},
        {"ath_release_cast", fight, EACH(ath_release_cast(s.w, e))},
        {"ath_report_hit", shoot_arrows, EACH(ath_report_hit(s.w, e, s.hero, nullptr))},
        {"ath_advance, projectiles in one cell", ONCE(const ath_entity mark = s.spawn_at(s.find(ATH_KIND_PREFAB, "soldier"), 8, 0);
                                                      FOR_EACH(s.cast(s.hero, "Dart", mark))), ONCE(s.wait(1)), 1000},
        {"ath_advance, timed cues on one entity", EACH(s.cast(s.hero, "Gleam", s.hero)), ONCE(s.wait(1.1)), 4000},
        {"ath_give", ONCE(s.scatter("key")), EACH(ath_give(s.w, s.hero, e))},
        {"ath_hold", laden, EACH(ath_hold(s.w, s.hero, e))},
        {"ath_drop, oldest first", laden, EACH(ath_drop(s.w, e)), 4000},
        {"ath_drop, from the middle", laden, EACH(ath_drop(s.w, s.all[(s.count / 2 + i) % s.count])), 4000},
        {"ath_drop, newest first", laden, EACH(ath_drop(s.w, s.all[s.count - 1 - i])), 4000},

        {"ath_keep_history, a fight", nothing, remembered, 3000},
        {"ath_cause_of_status, ath_trace", remembered, EACH(ath_trace(s.w, ath_cause_of_status(s.w, e, s.ward), s.out<ath_event>(), 8))},
        {"ath_cause_of_death", ONCE(ath_keep_history(s.w, 10 * s.count); crowd(s); FOR_EACH(ath_damage(s.w, e, ATH_MAX_AMOUNT, 0, 0)); s.wait(0)),
         EACH(ath_cause_of_death(s.w, e)), 1000},
        {"ath_hash, a fight", fight, hashed},
        {"ath_hash, grass", meadow, hashed, 100'000},
        {"ath_hash, a lake", ONCE(lake(s); s.wait(1)), hashed, 26'000},
        {"ath_save, a fight", fight, saved},
        {"ath_save, grass", meadow, saved, 100'000},
        {"ath_save, a lake", ONCE(lake(s); s.wait(1)), saved, 26'000},
        {"ath_restore, a fight", ONCE(fight(s); saved(s)), restored},
        {"ath_restore, grass", ONCE(meadow(s); saved(s)), restored, 100'000},
        {"ath_restore, a lake", ONCE(lake(s); s.wait(1); saved(s)), restored, 26'000},
        {"ath_reload", fight, ONCE(ath_reload(s.w, const_cast<ath_content *>(ath_world_content(s.w))))},
        {"ath_clone_world", fight, copied},
        {"ath_copy_world", ONCE(fight(s); copied(s)), ONCE(ath_copy_world(s.w, s.other.get()))},
        {"ath_copy_world, with a history", ONCE(remembered(s); copied(s)), ONCE(ath_copy_world(s.w, s.other.get()))},
        {"ath_preview_cast, an entity", fight, ONCE(const ath_cast_def cast = {s.hero, {s.hero, {}, 1, s.zap}};
                                                    s.other.reset(ath_preview_cast(s.w, &cast, ath_seconds(1), nullptr)))},
        {"ath_compare", ONCE(fight(s); copied(s)), ONCE(ath_difference found; ath_compare(s.w, s.other.get(), &found))},
        {"ath_start_recording", crowd, record_hits},
        {"ath_replay", ONCE(crowd(s); record_hits(s)), ONCE(ath_replay_report report; ath_replay(s.w, s.bytes.data(), s.bytes.size(), &report))},
        {"ath_transfer", ONCE(fight(s); open_other(s)), EACH(ath_transfer(s.w, e, s.other.get(), nullptr)), 1000},
        {"ath_transfer_many", ONCE(fight(s); open_other(s)), ONCE(ath_transfer_many(s.w, s.all.data(), s.count, s.other.get(), nullptr, nullptr))},

        {"athanor check", write_prefabs, ONCE(s.command("check scene.yaml")), 3000},
        {"athanor dump", write_prefabs, ONCE(s.command("dump scene.yaml")), 3000},
        {"athanor schema", write_prefabs, ONCE(s.command("schema scene.yaml")), 3000},
        {"athanor run", write_scenario, ONCE(s.command("run scene.yaml")), 1000},
        {"athanor run --json", write_scenario, ONCE(s.command("run --json scene.yaml")), 1000},
        {"athanor why", write_scenario, ONCE(s.command("why scene.yaml m1")), 1000},
        {"athanor sweep", write_scenario, ONCE(s.command("sweep scene.yaml --seeds 4 --path m1.alive")), 1000},
        {"athanor replay", ONCE(write_scenario(s); s.command("run --record scene.rec scene.yaml")), ONCE(s.command("replay scene.rec scene.yaml")), 1000},
    };
    return table;
}
// clang-format on

} // namespace bench
