// The components and kinds that belong to no one subject.
#include "content/core.h"

#include "content/loader.h"
#include "ecs/checks.h"
#include "ecs/clock.h"
#include "ecs/fields.h"

static const ath_field prefab_fields[] = {
    {.name = "name", .type = ATH_TYPE_REF, .kind = ATH_KIND_PREFAB, .flags = ATH_FIELD_SHORTHAND}};
static const ath_shape prefab_shape = {ATH_SHAPE(ath_id, prefab_fields)};

static const ath_field name_fields[] = {
    {ATH_FIELD("text", ath_name, text, STRING), .flags = ATH_FIELD_SHORTHAND, .help = "What players call it."},
    {ATH_FIELD("description", ath_name, description, STRING), .help = "What players read on a closer look."},
};
static const ath_shape name_shape = {ATH_SHAPE(ath_name, name_fields)};

static const ath_field appearance_fields[] = {
    {ATH_FIELD("char", ath_appearance, glyph, STRING), .help = "The glyph that stands for it."},
    {ATH_FIELD("tint", ath_appearance, tint, STRING), .help = "Its colour, such as \"#4f7942\"."},
    {ATH_FIELD("tileSet", ath_appearance, tile_set, STRING), .help = "For the game's renderer."},
};
const ath_shape ath_appearance_shape = {ATH_SHAPE(ath_appearance, appearance_fields)};

static const ath_field tag_name_fields[] = {
    {.name = "name", .type = ATH_TYPE_REF, .kind = ATH_KIND_TAG, .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND}};
const ath_shape ath_tag_name_shape = {ATH_SHAPE(ath_id, tag_name_fields)};

static void declare(ath_content *content) {
    ath_declare_component(
        content, ATH_PREFAB,
        (ath_component_def){"prefab", &prefab_shape, .read_only = true, .help = "What the entity was spawned from."});
    ath_declare_component(content, ATH_NAME, (ath_component_def){"name", &name_shape, .help = "A name to show."});
    ath_declare_component(content, ATH_APPEARANCE,
                          (ath_component_def){"appearance", &ath_appearance_shape, .help = "How to draw it."});
    ath_declare_component(content, ATH_EXTRAS,
                          (ath_component_def){"extras", &ath_anything_shape, .help = "Any data, kept for the game."});
    ath_declare_component(content, ATH_DEAD, (ath_component_def){"dead", .help = "Its health has reached 0."});
    content->kinds[ATH_KIND_COMPONENT] = (ath_kind_def){.section = "components", .most = ATH_MAX_COMPONENTS};
    content->kinds[ATH_KIND_PREFAB] = (ath_kind_def){.section = "prefabs", .shape = &ath_prefab_shape};
    content->kinds[ATH_KIND_TAG] = (ath_kind_def){.is_open = true};
    content->registry.timers[ATH_TIMER_SYSTEM] = ath_system_timer;
}

// A reference's bound is the count of its kind, which is known only now.
static void link_components(ath_loader *loader) {
    ath_catalog *const catalog = loader->catalog;
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_COMPONENT); id++) {
        ath_component *const component = &catalog->components[id];
        const uint32_t count = ath_find_bounds(catalog, component->def->shape, 0, NULL);
        ath_bound *const bounds = ath_catalog_memory(loader, (count + 1) * sizeof *bounds);
        component->bounds = bounds;
        component->bound_count = bounds ? ath_find_bounds(catalog, component->def->shape, 0, bounds) : 0;
        component->sieve = ath_sieve_for(component);
    }
    ath_warn_of_unprovided(loader);
}

const ath_module ath_core_module = {.declare = declare, .link = link_components, .create = ath_start_clock};
