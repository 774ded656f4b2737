// Nothing rolls each tick. Entering a stage draws the phase in which it will be left, and files the entity under it.
#include "mutation/mutation.h"

#include "ecs/events.h"
#include "ecs/write.h"
#include "mutation/calendar.h"

enum { BATCH = 192, AHEAD = 96, GROUPS = 4 };

static inline ath_event mutated(const ath_crossing *way) {
    return (ath_event){.kind = ATH_EVENT_MUTATED, .subject = way->entity, .what = way->stage->name};
}

// Entities that are entering one stage. Each is put down to the event `first_event` plus its `nth`.
typedef struct cohort {
    const ath_stage *stage;
    const uint32_t *indices;
    const uint8_t *nths;
    uint32_t count;
} cohort;

// Changes their components, a component at a time.
ATH_INLINE void apply_stage(ath_world *world, cohort all, uint64_t first_event) {
    const ath_catalog *const catalog = world->catalog;
    const ath_stage *const stage = all.stage;
    const ath_part *const added = ath_catalog_items(catalog, stage->added);
    const ath_id *const removed = ath_catalog_items(catalog, stage->removed);
    const uint32_t added_count = ath_catalog_count(catalog, stage->added);
    const uint32_t changes = added_count + ath_catalog_count(catalog, stage->removed);
    const uint64_t outer = world->cause.event;
    for (uint32_t i = 0; ath_is_conditional(stage) && i < all.count; i++) {
        ath_await_conditions(world, all.indices[i], ath_present_moment(world).phase + stage->least_wait);
    }
    for (uint32_t change = 0; change < changes; change++) {
        const ath_part part = change < added_count ? added[change] : (ath_part){.kind = removed[change - added_count]};
        const void *const value = part.value ? ath_catalog_items(catalog, part.value) : NULL;
        if (all.count > 1 && world->store.columns[part.kind].is_inert) {
            ath_write_inert(world, all.indices, all.count, part.kind, value);
            continue;
        }
        for (uint32_t i = 0; i < all.count; i++) {
            world->cause.event = first_event + all.nths[i];
            if (value) {
                ath_put_shared(world, all.indices[i], part.kind, value);
            } else {
                ath_take(world, all.indices[i], part.kind);
            }
        }
    }
    world->cause.event = outer;
}

ATH_INLINE ath_crossing cross(ath_world *world, uint32_t index, uint32_t nth) {
    ath_take(world, index, ATH_MUTATION_WAIT);
    ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
    return ath_begin_crossing(index, mutable, ath_stages_of(world->catalog, mutable->mutations), nth);
}

static void arrive(ath_world *world, ath_crossing way, bool with_event) {
    apply_stage(world, (cohort){way.stage, &(uint32_t){ath_index(way.entity)}, &(uint8_t){0}, 1},
                with_event ? ath_emit(world, mutated(&way)) : world->cause.event);
}

static void enter_stage(ath_world *world, uint32_t index, uint32_t nth, bool with_event) {
    if (ath_open_calendar(world)) {
        const ath_crossing way = cross(world, index, nth);
        ath_draw_wait(world, way, ath_present_moment(world));
        arrive(world, way, with_event);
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

void ath_start_forced_waits(ath_world *world) {
    ath_mutation_state *const state = ath_mutation_of(world);
    const uint32_t count = state->forced_count && ath_open_calendar(world) ? state->forced_count : 0;
    const ath_moment now = ath_present_moment(world);
    float draws[ATH_COUNT_OF(state->forced)];
    for (uint32_t i = 0; i < count; i++) {
        draws[i] = ath_wait_fraction(state->forced[i].entity, now);
    }
    for (uint32_t i = 0; i < count; i++) {
        draws[i] = ath_exponential(draws[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        ath_start_wait(world, state->forced[i], draws[i], now);
    }
    state->forced_count = 0;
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
    ath_mutation_state *const state = ath_mutation_of(world);
    const ath_crossing way = state->forced[state->forced_count++] = cross(world, index, nth);
    arrive(world, way, true);
    if (state->forced_count == ATH_COUNT_OF(state->forced)) {
        ath_start_forced_waits(world);
    }
    state->spent.count = state->spent_in == world->ticks ? state->spent.count : 0;
    state->spent_in = world->ticks;
    (void)ATH_PUSH(&world->memory, &state->spent, index);
    return true;
}

// What has been forced into a stage has had this tick's mutation, whatever has been asked of it since.
static void hold_back_requests(ath_world *world, const ath_mutation_state *state) {
    for (uint32_t i = 0; state->spent_in == world->ticks && i < state->spent.count; i++) {
        ath_mutate_to *const request = ath_lookup(world, state->spent.items[i], ATH_MUTATE_TO);
        if (request) {
            request->held = (uint32_t)world->ticks;
        }
    }
}

static void grant_requests(ath_world *world, ath_indices *asking) {
    if (ath_gather(world, ATH_MUTATE_TO, asking) && asking->count) {
        hold_back_requests(world, ath_mutation_of(world));
    }
    for (uint32_t i = 0; i < asking->count; i++) {
        if (ath_holds(world, asking->items[i], ATH_MUTATE_TO)) {
            grant_request(world, asking->items[i]);
        }
    }
}

// Leaves in `work` those that are filed under this phase, in index order, with zeros after them to look ahead into.
static bool gather_due(ath_world *world, ath_mutation_state *state, uint32_t phase) {
    ath_bucket *const bucket = state->calendar ? &state->calendar[phase % ATH_CALENDAR_SLOTS] : NULL;
    if (!bucket || !bucket->first || !ath_marks_reserve(&world->memory, &state->marks, ath_index_limit(world))) {
        return false;
    }
    for (const ath_block *block = bucket->first; block; block = block->next) {
        const uint32_t *filed = (const void *)block->items;
        const uint32_t *const end = block->next ? filed + state->pool.block_items : (const void *)bucket->next;
        ath_warm_block(block->next, sizeof *block + state->pool.block_items * sizeof *filed);
        for (; filed < end; filed++) {
            ath_mark(&state->marks, *filed);
        }
    }
    ath_bucket_clear(&state->pool, bucket);
    if (!ath_marks_take(&world->memory, &state->marks, &state->work) ||
        !ATH_RESERVE(&world->memory, &state->work, state->work.count + AHEAD)) {
        return false;
    }
    memset(state->work.items + state->work.count, 0, AHEAD * sizeof *state->work.items);
    return true;
}

// Entities that leave their stages together. Each step is a short loop over all of them, so that the processor works
// on many at once.
typedef struct batch {
    uint32_t count, cohort_count;
    bool is_varied; // a group may have more than one stage
    ath_crossing ways[BATCH];
    float draws[BATCH];
    // Stages come in random order. Sorted into groups, they make long runs that do the same thing.
    uint32_t sizes; // a byte for each group: counters in memory would make each step wait for the last
    uint32_t indices[GROUPS][BATCH];
    uint8_t nths[GROUPS][BATCH];
    cohort cohorts[BATCH];
} batch;

// The stage that an entity from the calendar goes to, or ATH_NO_STAGE.
static inline uint32_t stage_ahead(ath_world *world, uint32_t index, const ath_mutable *mutable,
                                   const ath_stage *stages, uint32_t phase) {
    if (ATH_UNLIKELY(mutable->due != phase)) {
        if (mutable->due > phase && (mutable->due - phase) % ATH_CALENDAR_SLOTS == 0) {
            ath_file_under(world, ath_mutation_of(world), index, mutable->due);
        }
        return ATH_NO_STAGE;
    }
    const ath_stage *const stage = &stages[ath_stage_in(mutable)];
    return ATH_UNLIKELY(stage->next_stage >= ATH_UNDECIDED_STAGE) ? ath_decide_stage(world, index, stage)
                                                                  : stage->next_stage;
}

static void begin_crossings(ath_world *world, const uint32_t *indices, uint32_t count, uint32_t phase, batch *all) {
    const ath_page *const pages = world->store.columns[ATH_MUTABLE].pages;
    const ath_stage *stages = NULL;
    ath_id life_cycle = 0;
    uint32_t variety = 0;
    ath_crossing *way = all->ways;
    for (const uint32_t *at = indices; at < indices + count; at++) {
        const uint32_t index = *at;
        ath_warm_in(pages, at[AHEAD], sizeof(ath_mutable), 0);
        const ath_page page = pages[index / ATH_PAGE];
        if (ATH_UNLIKELY(!(page.present >> index % ATH_PAGE & 1U))) {
            continue;
        }
        ath_mutable *const mutable = (ath_mutable *)(void *)page.values + index % ATH_PAGE;
        if (ATH_UNLIKELY(!stages || mutable->mutations != life_cycle)) {
            variety |= stages ? GROUPS : 0;
            life_cycle = mutable->mutations;
            stages = ath_stages_of(world->catalog, life_cycle);
        }
        const uint32_t next = stage_ahead(world, index, mutable, stages, phase);
        if (next != ATH_NO_STAGE) {
            variety |= next;
            *way++ = ath_begin_crossing(index, mutable, stages, next);
        }
    }
    all->count = (uint32_t)(way - all->ways);
    all->is_varied = variety >= GROUPS;
}

// Emits their events, rolls for their waits and sorts them into groups: work for different parts of the processor.
static bool announce(ath_world *world, batch *all, ath_moment now) {
    const uint32_t count = all->count;
    ath_burst burst = ath_begin_burst(world, count);
    uint32_t sizes = 0;
    for (uint32_t i = 0; burst.next && i < count; i++) {
        const ath_crossing way = all->ways[i];
        const uint32_t group = ath_stage_in(way.mutable) % GROUPS;
        const uint32_t place = sizes >> (8 * group) & 0xFFU;
        sizes += 1U << (8 * group);
        all->indices[group][place] = ath_index(way.entity);
        all->nths[group][place] = (uint8_t)i;
        all->draws[i] = ath_wait_fraction(way.entity, now);
        ath_add_to_burst(&burst, mutated(&way));
    }
    ath_end_burst(world, &burst, ATH_EVENT_MUTATED);
    all->sizes = sizes;
    return burst.next;
}

static void form_cohorts(batch *all) {
    all->cohort_count = 0;
    for (uint32_t group = 0; group < GROUPS; group++) {
        const uint8_t *const nths = all->nths[group];
        const uint32_t size = all->sizes >> (8 * group) & 0xFFU;
        for (uint32_t start = 0, end = all->is_varied ? 0 : size; start < size; start = end) {
            const ath_stage *const stage = all->ways[nths[start]].stage;
            while (end < size && all->ways[nths[end]].stage == stage) {
                end++;
            }
            all->cohorts[all->cohort_count++] = (cohort){stage, all->indices[group] + start, nths + start, end - start};
        }
    }
}

static void start_waits(ath_world *world, const batch *all, cohort some, ath_moment now) {
    const ath_stage stage = *some.stage;
    const ath_column bulkiest = world->store.columns[stage.bulkiest];
    for (uint32_t i = 0; i < some.count; i++) {
        if (bulkiest.size) {
            ath_warm_in(bulkiest.pages, some.indices[i], bulkiest.size, 0);
        }
        const ath_crossing way = {some.indices[i], all->ways[some.nths[i]].mutable, &stage};
        ath_start_wait(world, way, all->draws[some.nths[i]], now);
    }
}

static void mutate_batch(ath_world *world, const uint32_t *indices, uint32_t count, ath_moment now) {
    batch all;
    begin_crossings(world, indices, count, now.phase, &all);
    const uint64_t first_event = world->last_event + 1;
    if (!announce(world, &all, now)) {
        return;
    }
    // A logarithm is a long chain of steps, so they are taken in a loop of their own, which compilers vectorise.
    for (uint32_t i = 0; i < all.count; i++) {
        all.draws[i] = ath_exponential(all.draws[i]);
    }
    form_cohorts(&all);
    for (uint32_t i = 0; i < all.cohort_count; i++) {
        start_waits(world, &all, all.cohorts[i], now);
    }
    for (uint32_t i = 0; i < all.cohort_count; i++) {
        apply_stage(world, all.cohorts[i], first_event);
    }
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
        mutate_batch(world, state->work.items + done, ATH_MIN(count - done, BATCH), now);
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
