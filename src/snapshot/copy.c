// Copies of a world in memory: clones, rollback and previews. These copy bytes, so both worlds have one content.
#include "snapshot/snapshot.h"

#include "ecs/changes.h"
#include "ecs/events.h"
#include "ecs/history.h"
#include "ecs/input.h"
#include "ecs/store.h"
#include "ecs/timers.h"

ath_result ath_check_at_rest(ath_world *world) {
    if (!world) {
        return ATH_ERROR_ARGUMENT;
    }
    if (world->is_advancing || world->in_callback || world->depth) {
        return ath_fail(world, ATH_ERROR_STATE, "a world cannot be copied, saved or restored inside its own callbacks");
    }
    return ATH_OK;
}

ath_result ath_become(ath_world *world, ath_world *fresh) {
    ath_copy_subscriptions(fresh, world);
    ath_copy_watches(fresh, world);
    if (fresh->memory.failed) {
        ath_destroy_world(fresh);
        return ath_fail(world, ATH_ERROR_MEMORY, "there is not enough memory for the world's new state");
    }
    ath_reset_changes(fresh);
    ath_announce_leap(world, fresh->content);
    fresh->tape = world->tape;
    fresh->takes_input = world->takes_input;
    world->tape = NULL;
    const ath_world old = *world;
    *world = *fresh;
    *fresh = old;
    ath_destroy_world(fresh);
    return ATH_OK;
}

static void copy_state(ath_world *to, const ath_world *from) {
    to->def.seed = from->def.seed;
    to->now = from->now;
    to->next_tick = from->next_tick;
    to->ticks = from->ticks;
    if (!ath_copy_store(to, from) || !ath_copy_timers(to, from) || !ath_copy_events(to, from) ||
        !ath_heap_copy(&to->memory, &to->heap, &from->heap) ||
        !ATH_COPY_ARRAY(&to->memory, &to->temporaries, &from->temporaries)) {
        return;
    }
    for (uint32_t i = 0; i < from->registry->module_count && !to->memory.failed; i++) {
        if (from->registry->modules[i]->copy) {
            from->registry->modules[i]->copy(to, from);
        }
    }
    if (!to->memory.failed) {
        ath_copy_history(to, from);
    }
}

// NULL when memory runs out.
static ath_world *clone_with(const ath_world *world, const ath_world_def *def) {
    ath_world *const clone = ath_create_world(world->content, def);
    if (clone) {
        ath_copy_subscriptions(clone, world);
        copy_state(clone, world);
    }
    if (!ath_is_usable(clone)) {
        ath_destroy_world(clone);
        return NULL;
    }
    return clone;
}

static ath_result refuse_copy(ath_world *world) {
    return ath_fail(world, ATH_ERROR_MEMORY, "there is not enough memory for a copy of the world");
}

ath_world *ath_clone_world(ath_world *world) {
    if (!ath_is_usable(world) || ath_check_at_rest(world) != ATH_OK) {
        return NULL;
    }
    ath_world_def def = world->def;
    if (world->tape) {
        def.space = world->tape->space;
        def.rules = world->tape->rules;
    }
    ath_world *const clone = clone_with(world, &def);
    if (!clone) {
        refuse_copy(world);
    }
    return clone;
}

static bool has_same_grid(const ath_world_def *a, const ath_world_def *b) {
    return a->width == b->width && a->height == b->height && a->cell_size == b->cell_size &&
           a->origin_x == b->origin_x && a->origin_y == b->origin_y;
}

static ath_result replace_with_clone(ath_world *to, const ath_world *from) {
    ath_world_def def = to->def;
    def.width = from->def.width;
    def.height = from->def.height;
    def.cell_size = from->def.cell_size;
    def.origin_x = from->def.origin_x;
    def.origin_y = from->def.origin_y;
    ath_world *const clone = clone_with(from, &def);
    return clone ? ath_become(to, clone) : refuse_copy(to);
}

ath_result ath_copy_world(ath_world *to, ath_world *from) {
    ath_result result = ath_check_at_rest(to);
    if (result != ATH_OK || to == from) {
        return result;
    }
    result = ath_is_usable(from) ? ath_check_at_rest(from) : ath_unusable(from);
    if (result != ATH_OK) {
        return ath_fail(to, result, "%s", ath_last_error(from));
    }
    if (to->memory.failed || to->content != from->content || !has_same_grid(&to->def, &from->def)) {
        return replace_with_clone(to, from);
    }
    ath_announce_leap(to, from->content);
    copy_state(to, from);
    ath_reset_changes(to);
    return to->memory.failed ? refuse_copy(to) : ATH_OK;
}

ath_world *ath_preview_cast(ath_world *world, const ath_cast_def *cast, ath_time duration, ath_refusal *refusal) {
    ath_world *copy = ath_clone_world(world);
    ath_refusal answer = ATH_REFUSED_ERROR;
    if (copy) {
        copy->is_preview = true;
        copy->events.count = 0;
        ath_want_events(copy, ATH_EVENT_KIND_COUNT, true);
        answer = ath_cast_with(copy, cast);
        answer = answer == ATH_ACCEPTED && ath_advance(copy, duration) != ATH_OK ? ATH_REFUSED_ERROR : answer;
    }
    if (copy && answer != ATH_ACCEPTED) {
        memcpy(world->error, copy->error, sizeof world->error);
        ath_destroy_world(copy);
        copy = NULL;
    }
    if (refusal) {
        *refusal = answer;
    }
    return copy;
}

bool ath_is_preview(const ath_world *world) {
    return world && world->is_preview;
}
