// Making and destroying worlds.
#include "content/content.h"
#include "ecs/changes.h"
#include "ecs/events.h"
#include "ecs/input.h"
#include "ecs/store.h"
#include "ecs/timers.h"

#include <math.h>

ath_world_def ath_default_world_def(void) {
    return (ath_world_def){.cell_size = 1, .threads = {.count = 1}, .max_simd = ATH_SIMD_AVX512, .sleep = true};
}

const char *ath_world_def_problem(const ath_world_def *def) {
    if (!def) {
        return NULL;
    }
    if (def->width < 0 || def->height < 0 || def->width > ATH_MAX_GRID_SIDE || def->height > ATH_MAX_GRID_SIDE ||
        !def->width != !def->height) {
        return "a grid is from 1 to 16384 cells each way, or 0 by 0 for none";
    }
    if (!isfinite(def->cell_size) || def->cell_size <= 0 || !isfinite(def->origin_x) || !isfinite(def->origin_y)) {
        return "the cell size must be above 0, and the origin finite; start from ath_default_world_def()";
    }
    if (def->threads.count < 1 || def->threads.count > ATH_MAX_THREADS) {
        return "there must be from 1 to 256 threads";
    }
    return (uint32_t)def->max_simd > ATH_SIMD_AVX512 ? "there is no such instruction set" : NULL;
}

static void create_modules(ath_world *world) {
    for (uint32_t i = 0; i < world->registry->module_count && !world->memory.failed; i++) {
        const ath_module *const module = world->registry->modules[i];
        world->states[module->slot] = ath_allocate(&world->memory, module->state_size);
        if (module->create && !world->memory.failed) {
            module->create(world);
        }
    }
}

ath_world *ath_create_world(ath_content *content, const ath_world_def *def) {
    if (!content || ath_world_def_problem(def)) {
        return NULL;
    }
    const ath_world_def chosen = def ? *def : ath_default_world_def();
    ath_memory memory = ath_make_memory(chosen.allocator);
    ath_world *const world = ath_allocate(&memory, sizeof *world);
    if (!world) {
        return NULL;
    }
    ath_hold_content(content);
    world->content = content;
    world->catalog = &content->catalog;
    world->registry = &content->registry;
    world->serials = &content->serials;
    world->memory = memory;
    world->def = chosen;
    if (ath_start_events(world) && ath_start_store(world) &&
        ath_heap_start(&world->memory, &world->heap, ATH_IN_WORLD)) {
        create_modules(world);
    }
    if (world->memory.failed) {
        ath_destroy_world(world);
        return NULL;
    }
    return world;
}

void ath_destroy_world(ath_world *world) {
    if (!world) {
        return;
    }
    if (world->tape) {
        world->tape->destroy(world);
    }
    for (uint32_t i = world->registry->module_count; i-- > 0;) {
        const ath_module *const module = world->registry->modules[i];
        if (module->destroy && world->states[module->slot]) {
            module->destroy(world);
        }
        ath_free(&world->memory, world->states[module->slot], module->state_size);
    }
    ath_free_timers(world);
    ath_free_events(world);
    ath_free_changes(world);
    ath_free_store(world);
    ATH_FREE_ARRAY(&world->memory, &world->heap.words);
    ATH_FREE_ARRAY(&world->memory, &world->temporaries);
    ath_arena_free(&world->memory, &world->memory.lasting);
    ath_destroy_content(world->content);
    ath_memory memory = world->memory;
    ath_free(&memory, world, sizeof *world);
}
