// The `settings` section, and the order of a tick that follows from it.
#include "content/loader.h"

#include "athanor/describe.h"

static const char *const switches[] = {"off", "on", NULL};
static const ath_field phase_fields[] = {
    {ATH_FIELD("phase", ath_phase_setting, system, REF), .kind = ATH_KIND_SYSTEM},
    {ATH_FIELD("every", ath_phase_setting, every, INT), .choices = switches, .initial = 1, .max = 1000},
};

static void check_phase(ath_check *check, void *value) {
    const ath_phase_setting *const setting = value;
    const ath_system_def *const system = ath_def_of(check->loader->catalog, ATH_KIND_SYSTEM, setting->system)->code;
    if (system && system->schedule != ATH_EVERY_TICK) {
        ath_check_error(check, NULL, "that system does not run in the tick");
    }
}

static const ath_shape phase_shape = {ATH_SHAPE(ath_phase_setting, phase_fields), .check = check_phase};

static const char *const metrics[] = {"euclidean", "chebyshev", "manhattan", NULL};
static const ath_field settings_fields[] = {
    {ATH_FIELD("tick", ath_settings, tick, TIME), .initial = 0.5, .min = 0.001, .max = 86400,
     .help = "The time between ticks."},
    {ATH_FIELD("ceiling", ath_settings, ceiling, AMOUNT), .initial = 10, .min = 0.001, .max = 30,
     .help = "The height that no liquid rises above."},
    {ATH_FIELD("distance", ath_settings, distance, ENUM), .choices = metrics, .help = "How distance is measured."},
    {ATH_FIELD("phases", ath_settings, phases, STRUCT), .flags = ATH_FIELD_KEYED, .shape = &phase_shape,
     .help = "For each phase of the tick, 'off', or N to run it on every Nth tick."},
};
static const ath_shape settings_shape = {ATH_SHAPE(ath_settings, settings_fields)};

const ath_shape *ath_settings_shape(void) {
    return &settings_shape;
}

static void report_repeats(ath_loader *loader, const ath_node *map, const ath_node **keys) {
    for (uint32_t i = 0; map->type == ATH_NODE_MAP && i < map->count; i++) {
        const ath_node *const key = ath_key_at(map, i);
        const ath_field *const field = ath_find_field(&settings_shape, key->text);
        if (field && keys[field - settings_fields]) {
            ath_error_twice(loader->report, key->spot, keys[field - settings_fields]->spot, "the setting", key->text);
        } else if (field) {
            keys[field - settings_fields] = key;
        }
    }
}

static int32_t every_of(const ath_catalog *catalog, ath_id system) {
    const ath_phase_setting *const settings = ath_catalog_items(catalog, catalog->settings.phases);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, catalog->settings.phases); i++) {
        if (settings[i].system == system) {
            return settings[i].every;
        }
    }
    return 1;
}

static void insert_phase(ath_loader *loader, ath_phase phase) {
    ath_catalog *const catalog = loader->catalog;
    uint32_t at = 0;
    while (at < catalog->tick.count && !ath_is_same_name(catalog->tick.items[at].system->name, phase.system->before)) {
        at++;
    }
    if (ATH_PUSH(loader->memory, &catalog->tick, phase)) {
        ath_phase *const phases = catalog->tick.items;
        memmove(phases + at + 1, phases + at, (catalog->tick.count - 1 - at) * sizeof *phases);
        phases[at] = phase;
    }
}

static void order_systems(ath_loader *loader) {
    ath_catalog *const catalog = loader->catalog;
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_SYSTEM); id++) {
        const ath_phase phase = {ath_def_of(catalog, ATH_KIND_SYSTEM, id)->code, every_of(catalog, id)};
        if (phase.system->schedule == ATH_EVERY_TICK) {
            insert_phase(loader, phase);
        } else if (phase.system->schedule == ATH_EVERY_FRAME) {
            (void)ATH_PUSH(loader->memory, &catalog->frame, phase);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < catalog->tick.count; i++) {
        if (catalog->tick.items[i].every) {
            catalog->tick.items[kept++] = catalog->tick.items[i];
        }
    }
    catalog->tick.count = kept;
}

void ath_load_settings(ath_loader *loader) {
    const ath_content *const content = loader->content;
    ath_settings *const settings = &loader->catalog->settings;
    const ath_node *keys[ATH_COUNT_OF(settings_fields)] = {0};
    const ath_trail trail = {NULL, "settings", 0};
    loader->trail = &trail;
    ath_set_defaults(loader, &settings_shape, settings);
    for (uint32_t i = 0; i < content->documents.count; i++) {
        const ath_node *const node = ath_child(content->documents.items[i].root, trail.name);
        if (node && !content->documents.items[i].is_stock) {
            report_repeats(loader, node, keys);
        }
        if (node) {
            ath_decode_struct(loader, &settings_shape, node, settings, &(ath_reading){0});
        }
    }
    loader->trail = NULL;
    loader->tick = settings->tick;
    order_systems(loader);
}
