#include "ecs/events.h"
#include "ecs/store.h"
#include "ecs/timers.h"

static bool copy_core(ath_world *to, const ath_world *from) {
    to->now = from->now;
    to->next_tick = from->next_tick;
    to->ticks = from->ticks;
    ath_free_timers(to);
    return ath_copy_store(to, from) && ath_copy_timers(to, from) && ath_copy_events(to, from) &&
           ath_heap_copy(&to->memory, &to->heap, &from->heap) &&
           ATH_COPY_ARRAY(&to->memory, &to->temporaries, &from->temporaries);
}

ath_world *ath_clone_world(ath_world *world) {
    if (!ath_is_usable(world)) {
        return NULL;
    }
    if (world->is_advancing || world->in_callback || world->depth) {
        ath_fail(world, ATH_ERROR_STATE, "a world cannot be cloned from inside one of its own callbacks");
        return NULL;
    }
    ath_world *const clone = ath_create_world(world->content, &world->def);
    const bool has_core = clone && copy_core(clone, world);
    for (uint32_t i = 0; has_core && i < world->registry->module_count && !clone->memory.failed; i++) {
        if (world->registry->modules[i]->copy) {
            world->registry->modules[i]->copy(clone, world);
        }
    }
    if (!ath_is_usable(clone)) {
        ath_destroy_world(clone);
        ath_fail(world, ATH_ERROR_MEMORY, "there is not enough memory for a clone");
        return NULL;
    }
    return clone;
}
