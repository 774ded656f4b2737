#include "harness/host.hpp"

#include "harness/harness.hpp"

#include <algorithm>

namespace bench {

ath_world_def grid_of(int32_t side) {
    ath_world_def def = ath_default_world_def();
    def.width = def.height = side;
    return def;
}

Host::Host(const std::string &yaml, const ath_world_def &def, const ath_content_def &content_def)
    : content(ath_create_content(&content_def), ath_destroy_content), owned_world(nullptr, ath_destroy_world) {
    require(content != nullptr, "no memory for the content");
    if (!yaml.empty() && ath_load_text(content.get(), "bench.yaml", yaml.c_str()) != ATH_OK) {
        uint32_t count = 0;
        const ath_diagnostic *const diagnostics = ath_diagnostics(content.get(), &count);
        require(false, count ? diagnostics->text : "the content did not load");
    }
    owned_world.reset(ath_create_world(content.get(), &def));
    require(owned_world != nullptr, "the world could not be made");
}

void Host::check(ath_result result) const {
    if (result != ATH_OK) {
        require(false, ath_last_error(world()));
    }
}

ath_id Host::find(ath_kind kind, const char *name) const {
    const ath_id id = ath_find(content.get(), kind, name);
    require(id != 0, std::string("there is no ") + ath_kind_name(kind) + " '" + name + "'");
    return id;
}

const ath_material &Host::material(ath_id id) const {
    return *static_cast<const ath_material *>(ath_definition(content.get(), ATH_KIND_MATERIAL, id));
}

ath_entity Host::spawn(ath_id prefab) const {
    const ath_entity entity = ath_spawn(world(), prefab);
    check(entity ? ATH_OK : ATH_ERROR_STATE);
    return entity;
}

ath_entity Host::spawn_at(ath_id prefab, float x, float y) const {
    const ath_entity entity = ath_spawn_at(world(), prefab, x, y);
    check(entity ? ATH_OK : ATH_ERROR_STATE);
    return entity;
}

uint64_t Host::advance(ath_time duration, ath_event_kind counted) const {
    check(ath_advance(world(), duration));
    uint32_t count = 0;
    const ath_event *const events = ath_events(world(), &count);
    uint64_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += events[i].kind == counted;
    }
    return found;
}

uint64_t Host::tick(ath_event_kind counted) const {
    return advance(ath_get_settings(content.get())->tick, counted);
}

double peak_memory(const Host &host, int steps, const std::function<void()> &step) {
    size_t peak = 0;
    for (int i = 0; i < steps; i++) {
        step();
        peak = std::max(peak, ath_world_memory(host.world()));
    }
    return static_cast<double>(peak);
}

} // namespace bench
