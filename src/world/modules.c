// The one list of the modules, and the order of a tick.
#include "content/core.h"
#include "creature/creature.h"
#include "matter/matter.h"
#include "mutation/mutation.h"
#include "space/space.h"
#include "spell/spell.h"
#include "vitals/vitals.h"

static const ath_module *const modules[] = {
    &ath_core_module,   &ath_space_module, &ath_mutation_module, &ath_vitals_module,
    &ath_matter_module, &ath_spell_module, &ath_creature_module,
};

// Timers that are due at the same instant have fired before the first of these.
static const ath_system_def tick[] = {
    {.name = "flow", .run = ath_flow_phase},
    {.name = "reactions", .run = ath_reaction_phase},
    {.name = "wetness", .run = ath_wetness_phase},
    {.name = "fire", .run = ath_fire_phase},
    {.name = "mutation", .run = ath_mutation_phase},
    {.name = "calculateFlammability", .run = ath_flammability_phase},
    {.name = "regeneration", .run = ath_regeneration_phase},
};

static void report_failure(const ath_content *content, ath_failure_hook hook) {
    for (uint32_t i = 0; hook.report && !content->memory.failed && i < content->report.list.count; i++) {
        if (content->report.list.items[i].is_error) {
            hook.report(&content->report.list.items[i], hook.user);
        }
    }
}

ath_content *ath_create_content(const ath_content_def *def) {
    const ath_content_def chosen = def ? *def : ath_default_content_def();
    ath_content *const content = ath_start_content(chosen.allocator);
    if (!content) {
        return NULL;
    }
    content->reader = chosen.reader;
    content->registry.modules = modules;
    content->registry.module_count = ATH_COUNT_OF(modules);
    for (uint32_t i = 0; i < ATH_COUNT_OF(modules); i++) {
        modules[i]->declare(content);
    }
    for (uint32_t i = 0; i < ATH_COUNT_OF(tick); i++) {
        content->registry.own_systems = ath_register_system(content, &tick[i]);
    }
    if ((chosen.stock ? ath_load_stock(content) : ath_compile(content)) != ATH_OK) {
        report_failure(content, chosen.failure);
        ath_destroy_content(content);
        return NULL;
    }
    content->is_ready = true;
    return content;
}
