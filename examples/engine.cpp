// A game with its own 3D space. Athanor has no grid and no positions here: it asks the game about distance, sight and
// areas, and tells it what to play. Run it from the project's folder.
#include <athanor/athanor.h>

#include <cmath>
#include <cstdio>
#include <map>
#include <memory>
#include <string>

namespace {

struct Vec3 {
    float x, y, z; // z is up
};

struct Body {
    std::string name;
    Vec3 at;
};

// Open ground, and a long wall across it.
struct Scene {
    static constexpr float wall_x = 5;
    static constexpr float wall_height = 3;
    std::map<ath_entity, Body> bodies;

    float distance(ath_entity from, ath_entity to) const {
        const Vec3 a = bodies.at(from).at;
        const Vec3 b = bodies.at(to).at;
        return std::hypot(b.x - a.x, b.y - a.y, b.z - a.z);
    }

    bool sees(ath_entity from, ath_entity to) const {
        const Vec3 a = bodies.at(from).at;
        const Vec3 b = bodies.at(to).at;
        const bool crosses_wall = (a.x < wall_x) != (b.x < wall_x);
        return !crosses_wall || a.z + (b.z - a.z) * (wall_x - a.x) / (b.x - a.x) > wall_height;
    }
};

Scene &scene_of(const ath_world *world) {
    return *static_cast<Scene *>(ath_world_user(world));
}

// This game's spells have only one kind of area: a sphere around an entity.
uint32_t find_in_area(ath_world *world, const ath_area *area, ath_entity *found, uint32_t capacity, void *) {
    const Scene &scene = scene_of(world);
    uint32_t count = 0;
    for (const auto &[entity, body] : scene.bodies) {
        if (scene.distance(area->centre, entity) <= area->radius && scene.sees(area->centre, entity)) {
            if (count < capacity) {
                found[count] = entity;
            }
            count++;
        }
    }
    return count;
}

ath_world *create_world(ath_content *content, Scene &scene) {
    ath_world_def def = ath_default_world_def();
    def.user = &scene;
    def.space.distance = [](ath_world *world, ath_entity from, ath_entity to, void *) {
        return scene_of(world).distance(from, to);
    };
    def.space.sight = [](ath_world *world, ath_entity from, ath_entity to, void *) {
        return scene_of(world).sees(from, to);
    };
    def.space.area = find_in_area;
    return ath_create_world(content, &def);
}

// The game's own kind of effect, which content writes as `lift: { height: 8 }`.
struct Lift {
    float height;
};

ath_outcome lift(ath_world *world, const ath_landing *landing, const void *arguments, void *) {
    scene_of(world).bodies.at(landing->subject).at.z += static_cast<const Lift *>(arguments)->height * landing->power;
    return ATH_DONE;
}

bool register_lift(ath_content *content) {
    // Athanor keeps pointers to these two.
    static const ath_field fields[] = {{"height", offsetof(Lift, height), ATH_TYPE_FLOAT, ATH_FIELD_REQUIRED}};
    static const ath_shape shape = {sizeof(Lift), fields, 1};
    ath_effect_def def = ath_default_effect_def();
    def.name = "lift";
    def.shape = &shape;
    def.apply = lift;
    return ath_register_effect(content, &def) != 0;
}

// A cue from XML keeps its whole element in `extras`.
void print_extras(const ath_content *content, const ath_doc &doc) {
    if (doc.text) {
        std::printf(" %s=%s", ath_content_string(content, doc.key), ath_content_string(content, doc.text));
    }
    uint32_t count = 0;
    const auto *children = static_cast<const ath_doc *>(ath_content_items(content, doc.children, &count));
    for (uint32_t i = 0; i < count; i++) {
        print_extras(content, children[i]);
    }
}

void print_cue(const ath_content *content, ath_id id) {
    const auto &cue = *static_cast<const ath_cue *>(ath_definition(content, ATH_KIND_CUE, id));
    if (cue.light.radius > 0) {
        std::printf(" light=%s radius=%g", ath_content_string(content, cue.light.color), double{cue.light.radius});
    } else if (cue.animation) {
        std::printf(" animation=%s", ath_content_string(content, cue.animation));
    } else if (cue.sound) {
        std::printf(" sound=%s", ath_content_string(content, cue.sound));
    } else {
        print_extras(content, cue.extras);
    }
}

void print_event(const ath_world *world, const ath_event &event) {
    // A cue at the middle of an area has no subject; `other` is its caster.
    const Body &body = scene_of(world).bodies.at(event.subject ? event.subject : event.other);
    std::printf("%.1f s  %s: %s", static_cast<double>(event.time) / ATH_SECOND, body.name.c_str(),
                ath_event_name(static_cast<ath_event_kind>(event.kind)));
    if (event.kind == ATH_EVENT_CUE || event.kind == ATH_EVENT_CUE_STOPPED) {
        print_cue(ath_world_content(world), event.what);
    } else if (event.kind == ATH_EVENT_DAMAGED) {
        std::printf(" by %g", static_cast<double>(event.amount) / ATH_UNIT);
    }
    std::printf("\n");
}

void play_one_second(ath_world *world) {
    constexpr int frames = 50;
    for (int frame = 0; frame < frames; frame++) {
        ath_advance(world, ATH_SECOND / frames);
        uint32_t count = 0;
        const ath_event *events = ath_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            print_event(world, events[i]);
        }
    }
}

ath_entity spawn(ath_world *world, const char *prefab, Vec3 at) {
    const ath_entity entity = ath_spawn_named(world, prefab);
    scene_of(world).bodies[entity] = {prefab, at};
    return entity;
}

void cast(ath_world *world, ath_entity caster, const char *spell, ath_entity target = 0) {
    std::printf("> %s: %s\n", spell, ath_refusal_name(ath_cast_named(world, caster, spell, target)));
    play_one_second(world);
}

void play(ath_world *world) {
    ath_want_events(world, ATH_EVENT_KIND_COUNT, false);
    for (const ath_event_kind kind : {ATH_EVENT_CUE, ATH_EVENT_CUE_STOPPED, ATH_EVENT_DAMAGED, ATH_EVENT_DIED}) {
        ath_want_events(world, kind, true);
    }
    const ath_entity wizard = spawn(world, "wizard", {0, 0, 0});
    const ath_entity ogre = spawn(world, "ogre", {10, 0, 0});
    spawn(world, "goblin", {11, 2, 0});
    const ath_entity harpy = spawn(world, "harpy", {10, 0, 30});

    cast(world, wizard, "Wisp");
    cast(world, wizard, "Thunderclap", ogre); // the wall is in the way
    cast(world, wizard, "Levitate");
    cast(world, wizard, "Thunderclap", harpy); // still too high
    cast(world, wizard, "Thunderclap", ogre);
    cast(world, wizard, "Wisp");
}

} // namespace

int main() {
    const std::unique_ptr<ath_content, decltype(&ath_destroy_content)> content(ath_create_content(nullptr),
                                                                               ath_destroy_content);
    if (!content) {
        return 1;
    }
    if (!register_lift(content.get()) || ath_load_file(content.get(), "examples/engine.yaml") != ATH_OK) {
        uint32_t count = 0;
        const ath_diagnostic *diagnostics = ath_diagnostics(content.get(), &count);
        for (uint32_t i = 0; i < count; i++) {
            (void)std::fprintf(stderr, "%s\n", diagnostics[i].text);
        }
        return 1;
    }
    Scene scene;
    const std::unique_ptr<ath_world, decltype(&ath_destroy_world)> world(create_world(content.get(), scene),
                                                                         ath_destroy_world);
    if (!world) {
        return 1;
    }
    play(world.get());
}
