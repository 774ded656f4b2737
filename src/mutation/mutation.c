// Nothing rolls each tick. Entering a stage draws the phase in which it will be left, and files the entity under it.
#include "mutation/mutation.h"

#include "ecs/events.h"
#include "ecs/write.h"
#include "mutation/calendar.h"

enum { BATCH = 192, AHEAD = 3 * ATH_STRIDE, GROUPS = 4 };

static inline ath_event mutated(const ath_crossing *way) {
    return (ath_event){.kind = ATH_EVENT_MUTATED, .subject = way->entity, .what = way->stage->name};
}

// Changes the components of entities that are entering one stage, a component at a time. The Nth of `ways` is put
// down to the event `first_event` + N.
static void apply_stage(ath_world *world, const ath_crossing *ways, const uint8_t *which, uint32_t count,
                        uint64_t first_event) {
    const ath_catalog *const catalog = world->catalog;
    const ath_stage *const stage = ways[which[0]].stage;
    const ath_part *const added = ath_catalog_items(catalog, stage->added);
    const ath_id *const removed = ath_catalog_items(catalog, stage->removed);
    const uint32_t added_count = ath_catalog_count(catalog, stage->added);
    const uint32_t changes = added_count + ath_catalog_count(catalog, stage->removed);
    const uint64_t outer = world->cause.event;
    uint32_t indices[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = ath_index(ways[which[i]].entity);
    }
    for (uint32_t i = 0; ath_is_conditional(stage) && i < count; i++) {
        ath_await_conditions(world, indices[i], ath_present_moment(world).phase + stage->least_wait);
    }
    for (uint32_t change = 0; change < changes; change++) {
        const ath_part part = change < added_count ? added[change] : (ath_part){.kind = removed[change - added_count]};
        const void *const value = part.value ? ath_catalog_items(catalog, part.value) : NULL;
        if (world->store.columns[part.kind].is_inert) {
            ath_write_inert(world, indices, count, part.kind, value);
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            world->cause.event = first_event + which[i];
            ath_write(world, indices[i], part.kind, value);
        }
    }
    world->cause.event = outer;
}

static void enter_stage(ath_world *world, uint32_t index, uint32_t nth, bool with_event) {
    if (ath_open_calendar(world)) {
        ath_take(world, index, ATH_MUTATION_WAIT);
        ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
        const ath_crossing way =
            ath_begin_crossing(index, mutable, ath_stages_of(world->catalog, mutable->mutations), nth);
        ath_draw_waits(world, &way, 1, ath_present_moment(world));
        apply_stage(world, &way, &(uint8_t){0}, 1, with_event ? ath_emit(world, mutated(&way)) : world->cause.event);
    }
}

static void refuse(ath_world *world, uint32_t index, ath_id name, ath_mutation_refusal why) {
    ath_emit(world, (ath_event){.kind = ATH_EVENT_MUTATION_REFUSED,
                                .subject = ath_entity_in(world, index),
                                .what = name,
                                .detail = (uint16_t)why});
}

static bool is_forbidden(const ath_catalog *catalog, const ath_mutable *mutable, ath_id name) {
    const ath_stage *const stage = &ath_stages_of(catalog, mutable->mutations)[ath_stage_in(mutable)];
    return ath_has_id(&catalog->heap, stage->forbidden, name);
}

static void grant_request(ath_world *world, uint32_t index) {
    const ath_mutate_to request = *(const ath_mutate_to *)ath_value(world, index, ATH_MUTATE_TO);
    if (request.held == (uint32_t)world->ticks) {
        return;
    }
    ath_take(world, index, ATH_MUTATE_TO);
    const ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    const uint32_t nth = ath_stage_named(world, mutable, request.name);
    if (nth == ATH_NO_STAGE) {
        refuse(world, index, request.name, ATH_MUTATION_NO_SUCH_STAGE);
    } else if (is_forbidden(world->catalog, mutable, request.name)) {
        refuse(world, index, request.name, ATH_MUTATION_FORBIDDEN);
    } else {
        enter_stage(world, index, nth, true);
    }
}

bool ath_force_stage(ath_world *world, uint32_t index, ath_id name) {
    const ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    const uint32_t nth = ath_stage_named(world, mutable, name);
    if (nth == ATH_NO_STAGE) {
        return false;
    }
    const ath_mutate_to *const asked = ath_lookup(world, index, ATH_MUTATE_TO);
    if (asked && asked->name != name) {
        refuse(world, index, asked->name, ATH_MUTATION_BURNT_OUT);
    }
    ath_take(world, index, ATH_MUTATE_TO);
    enter_stage(world, index, nth, true);
    ath_mutate_to *const added = ath_lookup(world, index, ATH_MUTATE_TO);
    if (added) {
        added->held = (uint32_t)world->ticks;
    }
    return true;
}

static void grant_requests(ath_world *world, ath_indices *asking) {
    ath_gather(world, ATH_MUTATE_TO, asking);
    for (uint32_t i = 0; i < asking->count; i++) {
        if (ath_holds(world, asking->items[i], ATH_MUTATE_TO)) {
            grant_request(world, asking->items[i]);
        }
    }
}

// Leaves in `work` those that are filed under this phase, in index order.
static bool gather_due(ath_world *world, ath_mutation_state *state, uint32_t phase) {
    ath_bucket *const bucket = state->calendar ? &state->calendar[phase % ATH_CALENDAR_SLOTS] : NULL;
    const uint32_t count = bucket ? ath_bucket_count(&state->pool, bucket) : 0;
    if (!count || !ath_marks_reserve(&world->memory, &state->marks, ath_index_limit(world)) ||
        !ATH_RESERVE(&world->memory, &state->work, count)) {
        return false;
    }
    ath_bucket_read(&state->pool, bucket, state->work.items);
    for (uint32_t i = 0; i < count; i++) {
        ath_mark(&state->marks, state->work.items[i]);
    }
    ath_bucket_clear(&state->pool, bucket);
    return ath_marks_take(&world->memory, &state->marks, &state->work);
}

static uint32_t begin_crossings(ath_world *world, const uint32_t *indices, uint32_t count, uint32_t phase,
                                ath_crossing *ways) {
    const ath_page *const pages = world->store.columns[ATH_MUTABLE].pages;
    const ath_stage *stages = NULL;
    ath_id life_cycle = 0;
    uint32_t begun = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ath_page page = pages[indices[i] / ATH_PAGE];
        if (!(page.present & ath_bit(indices[i]))) {
            continue;
        }
        ath_mutable *const mutable = (ath_mutable *)(void *)page.values + indices[i] % ATH_PAGE;
        if (!stages || mutable->mutations != life_cycle) {
            life_cycle = mutable->mutations;
            stages = ath_stages_of(world->catalog, life_cycle);
        }
        if (mutable->due == phase) {
            uint32_t next = stages[ath_stage_in(mutable)].next_stage;
            if (ATH_UNLIKELY(next >= ATH_UNDECIDED_STAGE)) {
                next = ath_decide_stage(world, indices[i], &stages[ath_stage_in(mutable)]);
            }
            if (next != ATH_NO_STAGE) {
                ways[begun++] = ath_begin_crossing(indices[i], mutable, stages, next);
            }
        } else if (mutable->due > phase && (mutable->due - phase) % ATH_CALENDAR_SLOTS == 0) {
            ath_file_under(world, ath_mutation_of(world), indices[i], mutable->due);
        }
    }
    return begun;
}

// Stages come in random order. Sorted into groups, they make long runs that do the same thing.
static void apply_stages(ath_world *world, const ath_crossing *ways, uint32_t count, uint64_t first_event) {
    uint8_t groups[GROUPS][BATCH];
    uint32_t sizes = 0; // a byte each: counters in memory would make each step wait for the last
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t group = ath_stage_in(ways[i].mutable) % GROUPS;
        groups[group][sizes >> (8 * group) & 0xFFU] = (uint8_t)i;
        sizes += 1U << (8 * group);
    }
    for (uint32_t group = 0; group < GROUPS; group++, sizes >>= 8U) {
        const uint8_t *const which = groups[group];
        for (uint32_t start = 0, end = 0; start < (sizes & 0xFFU); start = end) {
            while (end < (sizes & 0xFFU) && ways[which[end]].stage == ways[which[start]].stage) {
                end++;
            }
            apply_stage(world, ways, which + start, end - start, first_event);
        }
    }
}

// Short loops that each do one thing let the processor work on many entities at once, and a stride asks for no more
// from memory than can be on its way while the next is worked on.
ATH_INLINE uint32_t mutate_stride(ath_world *world, const uint32_t *indices, uint32_t remaining, ath_moment now,
                                  ath_crossing *ways) {
    const uint32_t count = begin_crossings(world, indices, ATH_MIN(remaining, ATH_STRIDE), now.phase, ways);
    ath_draw_waits(world, ways, count, now);
    ath_burst burst = ath_begin_burst(world, count);
    for (uint32_t i = 0; burst.next && i < count; i++) {
        ath_warm(world, indices[ATH_MIN(AHEAD + i, remaining - 1)], ATH_MUTABLE);
        ath_add_to_burst(&burst, mutated(&ways[i]));
    }
    ath_end_burst(world, &burst, ATH_EVENT_MUTATED);
    return count;
}

static void mutate_batch(ath_world *world, const uint32_t *indices, uint32_t remaining, ath_moment now) {
    ath_crossing ways[BATCH];
    const uint64_t first_event = world->last_event + 1;
    uint32_t count = 0;
    for (uint32_t done = 0; done < ATH_MIN(remaining, BATCH); done += ATH_STRIDE) {
        count += mutate_stride(world, indices + done, remaining - done, now, ways + count);
    }
    apply_stages(world, ways, count, first_event);
}

// A request that is granted draws a new wait, so the entity is then no longer due.
void ath_mutation_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    ath_mutation_state *const state = ath_mutation_of(world);
    const ath_moment now = ath_present_moment(world);
    grant_requests(world, &state->work);
    ath_recheck_waits(world, &state->work, now.phase);
    const uint32_t count = gather_due(world, state, now.phase) ? state->work.count : 0;
    for (uint32_t done = 0; done < count && !world->memory.failed; done += BATCH) {
        mutate_batch(world, state->work.items + done, count - done, now);
    }
}

static void on_mutable(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_mutable *const old = before;
    ath_mutable *const mutable = after;
    if (!mutable) {
        ath_take(world, ath_index(entity), ATH_MUTATION_WAIT);
        return;
    }
    const bool same_cycle = old && old->mutations == mutable->mutations;
    const uint32_t nth = mutable->current ? ath_stage_named(world, mutable, mutable->current) : 0;
    if (nth == ATH_NO_STAGE) {
        refuse(world, ath_index(entity), mutable->current, ATH_MUTATION_NO_SUCH_STAGE);
    }
    if (same_cycle && (nth == ATH_NO_STAGE || nth == ath_stage_in(old))) {
        *mutable = *old;
        return;
    }
    mutable->cache = ath_cache_for(entity, nth == ATH_NO_STAGE ? 0 : nth);
    mutable->current = ath_stages_of(world->catalog, mutable->mutations)[ath_stage_in(mutable)].name;
    mutable->due = 0;
    // The stage goes on last, over whatever the hooks of later modules derive at a spawn.
    ath_signal(world, (ath_event){.kind = ATH_SIGNAL_STAGE_SET, .subject = entity});
}

static void on_stage_set(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    enter_stage(world, index, ath_stage_in(ath_value(world, index, ATH_MUTABLE)), false);
}

void ath_declare_mutation(ath_content *content) {
    ath_declare_stages(content);
    ath_declare_hook(content, ATH_MUTABLE, on_mutable);
    ath_declare_listener(content, ATH_SIGNAL_STAGE_SET, ATH_MUTABLE, on_stage_set);
}
