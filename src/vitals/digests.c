// What spares an entity with many statuses from going through them all: tallies of those that are alike, and a hash
// table of those that a new one could meet. Both follow from its list alone, so no save holds them.
#include "vitals/statuses.h"

#include "base/random.h"
#include "ecs/write.h"

static void discard(ath_world *world, ath_list *list) {
    if (*list) {
        ath_heap_release(&world->heap, *list);
    }
    *list = 0;
}

void ath_discard_digest(ath_world *world, ath_active_statuses *active) {
    discard(world, &active->tallies);
    discard(world, &active->rivals);
}

static bool comes_before(const ath_active_status *a, const ath_active_status *b) {
    return a->cause != b->cause     ? a->cause < b->cause
           : a->status != b->status ? a->status < b->status
                                    : a->power < b->power;
}

void ath_tally(ath_world *world, ath_active_statuses *active, const ath_active_status *instance, int32_t sign) {
    if (!active->tallies) {
        return;
    }
    const ath_status *const def = ath_status_def_of(world, instance->status);
    const ath_active_status own = {.cause = def->triggers ? instance->cause : 0,
                                   .status = instance->status,
                                   .power = def->modifiers ? instance->power : 1,
                                   .stacks = sign * instance->stacks};
    const uint32_t count = ath_heap_count(&world->heap, active->tallies);
    ath_active_status *all = ath_heap_items(&world->heap, active->tallies);
    uint32_t nth = 0;
    for (uint32_t end = count; nth < end;) {
        const uint32_t middle = (nth + end) / 2;
        const bool is_earlier = comes_before(&all[middle], &own);
        *(is_earlier ? &nth : &end) = middle + is_earlier;
    }
    if (nth < count && !comes_before(&own, &all[nth])) {
        all[nth].stacks = (int32_t)((uint32_t)all[nth].stacks + (uint32_t)own.stacks);
        if (!all[nth].stacks) {
            ath_remove_item(world, &active->tallies, nth);
        }
    } else if (ath_append_item(world, ATH_ACTIVE_STATUSES, &active->tallies, sizeof own)) {
        all = ath_heap_items(&world->heap, active->tallies);
        memmove(all + nth + 1, all + nth, (count - nth) * sizeof own);
        all[nth] = own;
    }
}

void ath_settle_digest(ath_world *world, ath_active_statuses *active) {
    const uint32_t count = ath_heap_count(&world->heap, active->list);
    if (count <= ATH_FEW_STATUSES) {
        ath_discard_digest(world, active);
    } else if (!active->tallies) {
        active->tallies = ath_heap_allocate(&world->memory, &world->heap, 0, sizeof(ath_active_status));
        for (uint32_t i = 0; i < count; i++) {
            ath_tally(world, active, (const ath_active_status *)ath_heap_items(&world->heap, active->list) + i, 1);
        }
    }
}

static bool is_independent(const ath_world *world, const ath_active_status *instance) {
    return ath_status_def_of(world, instance->status)->stacking == ATH_INDEPENDENT;
}

static bool can_meet(const ath_world *world, const ath_active_status *instance) {
    return instance->origin == ATH_STATUS_FROM_AURA || !is_independent(world, instance);
}

// Those from nature, from auras and from spells come and go for different reasons, so they do not meet each other.
static bool meet(const ath_world *world, const ath_active_status *old, const ath_active_status *fresh) {
    return old->status == fresh->status && old->origin == fresh->origin &&
           (old->source == fresh->source || !is_independent(world, fresh));
}

// The table holds the instances' events. One that has ended stays there until its place is taken.
// This gives the place of an instance's rival, or with `is_entering` the first that is free, or else an empty one.
static uint64_t *probe(const ath_world *world, const ath_active_statuses *active, const ath_active_status *instance,
                       bool is_entering) {
    uint64_t *const table = ath_heap_items(&world->heap, active->rivals);
    const uint32_t size = ath_heap_count(&world->heap, active->rivals);
    const ath_entity source = is_independent(world, instance) ? instance->source : 0;
    for (uint32_t at = (uint32_t)ath_mix(ath_mix(source) + instance->status) % size;; at = (at + 1) % size) {
        const ath_active_status *const there = table[at] ? ath_instance_from(world, active, table[at]) : NULL;
        if (!table[at] || (is_entering ? !there : there && meet(world, there, instance))) {
            return &table[at];
        }
    }
}

void ath_enter_rival(ath_world *world, ath_active_statuses *active, const ath_active_status *instance) {
    if (active->rivals && can_meet(world, instance)) {
        *probe(world, active, instance, true) = instance->cause;
        if (++active->entered > ath_heap_count(&world->heap, active->rivals) / 2) {
            discard(world, &active->rivals);
        }
    }
}

static void make_table(ath_world *world, ath_active_statuses *active) {
    const uint32_t count = ath_heap_count(&world->heap, active->list);
    active->rivals = ath_heap_allocate(&world->memory, &world->heap, 4 * count, sizeof(uint64_t));
    active->entered = 0;
    for (uint32_t i = 0; i < count; i++) {
        ath_enter_rival(world, active, (const ath_active_status *)ath_heap_items(&world->heap, active->list) + i);
    }
}

ath_active_status *ath_rival_of(ath_world *world, uint32_t index, const ath_active_status *fresh) {
    ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    if (!active || !can_meet(world, fresh)) {
        return NULL;
    }
    if (active->tallies && !active->rivals) {
        make_table(world, active);
    }
    if (active->rivals) {
        const uint64_t cause = *probe(world, active, fresh, false);
        return cause ? ath_instance_from(world, active, cause) : NULL;
    }
    ath_active_status *const all = ath_heap_items(&world->heap, active->list);
    for (uint32_t i = 0; i < ath_heap_count(&world->heap, active->list); i++) {
        if (meet(world, &all[i], fresh)) {
            return &all[i];
        }
    }
    return NULL;
}
