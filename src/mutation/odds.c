// What conditions and weights make of a stage's way out.
#include "mutation/stages.h"

#include "base/random.h"
#include "content/effects.h"
#include "content/loader.h"
#include "ecs/write.h"

typedef enum answer { NO, MAYBE, YES } answer;

static ath_id watched_by(const ath_content *content, const ath_catalog *catalog, const ath_part *condition) {
    const ath_condition_def *const def = ath_def_of(catalog, ATH_KIND_CONDITION, condition->kind)->code;
    const ath_id component = def->watches ? def->watches(content, ath_catalog_items(catalog, condition->value)) : 0;
    return ath_is_defined(catalog, ATH_KIND_COMPONENT, component) ? component : 0;
}

// With `from_now_on`, an answer that could change unnoticed is left open.
static answer ask(ath_world *world, ath_entity entity, ath_list conditions, bool from_now_on) {
    const ath_part *const parts = ath_catalog_items(world->catalog, conditions);
    const ath_landing landing = {.source = entity, .subject = entity, .power = 1};
    answer all = YES;
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, conditions); i++) {
        if (from_now_on && !watched_by(world->content, world->catalog, &parts[i])) {
            all = MAYBE;
        } else if (ath_condition_obstacle(world, &parts[i], &landing)) {
            return NO;
        }
    }
    return all;
}

static float chance_for(ath_world *world, ath_entity entity, const ath_stage *stage, bool from_now_on) {
    if (ask(world, entity, stage->conditions, from_now_on) == NO) {
        return 0;
    }
    const ath_rate *const rates = ath_catalog_items(world->catalog, stage->rates);
    float highest = 0;
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, stage->rates); i++) {
        const answer holds = ask(world, entity, rates[i].conditions, from_now_on);
        highest = holds == NO ? highest : ATH_MAX(highest, rates[i].chance);
        if (holds == YES) {
            return highest;
        }
    }
    return ATH_MAX(highest, stage->chance);
}

float ath_present_chance(ath_world *world, ath_entity entity, const ath_stage *stage) {
    return chance_for(world, entity, stage, false);
}

float ath_highest_chance(ath_world *world, ath_entity entity, const ath_stage *stage) {
    return chance_for(world, entity, stage, true);
}

uint32_t ath_choose_branch(const ath_catalog *catalog, const ath_stage *stage, uint64_t roll) {
    const ath_branch *const branches = ath_catalog_items(catalog, stage->branches);
    const uint32_t count = ath_catalog_count(catalog, stage->branches);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += branches[i].weight;
    }
    double left = ath_fraction(roll) * total;
    uint32_t nth = 0;
    for (; nth + 1 < count && left >= branches[nth].weight; nth++) {
        left -= branches[nth].weight;
    }
    return count ? branches[nth].stage : stage->following;
}

static void on_watched(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)after, (void)user;
    if (ath_holds(world, ath_index(entity), ATH_MUTATION_WAIT)) {
        ath_put_shared(world, ath_index(entity), ATH_MUTATION_RECHECK, NULL);
    }
}

static void watch(ath_loader *loader, ath_id id) {
    ath_component *const component = &loader->catalog->components[id];
    if (component->hook_count && component->hooks[component->hook_count - 1].run == on_watched) {
        return;
    }
    ath_hook *const hooks = ath_catalog_memory(loader, (component->hook_count + 1) * sizeof *hooks);
    if (hooks) {
        ath_copy(hooks, component->hooks, component->hook_count * sizeof *hooks);
        hooks[component->hook_count++] = (ath_hook){.component = id, .run = on_watched};
        component->hooks = hooks;
    }
}

static void watch_all(ath_loader *loader, ath_list conditions) {
    const ath_part *const parts = ath_catalog_items(loader->catalog, conditions);
    for (uint32_t i = 0; i < ath_catalog_count(loader->catalog, conditions); i++) {
        const ath_id component = watched_by(loader->content, loader->catalog, &parts[i]);
        if (component) {
            watch(loader, component);
        }
    }
}

void ath_watch_conditions(ath_loader *loader, const ath_stage *stage) {
    const ath_rate *const rates = ath_catalog_items(loader->catalog, stage->rates);
    watch_all(loader, stage->conditions);
    for (uint32_t i = 0; i < ath_catalog_count(loader->catalog, stage->rates); i++) {
        watch_all(loader, rates[i].conditions);
    }
}
