// Nothing rolls each tick. Entering a stage draws the phase in which it will be left, and files the entity under it.
#include "mutation/mutation.h"

#include "base/marks.h"
#include "base/random.h"
#include "ecs/events.h"
#include "ecs/write.h"
#include "mutation/stages.h"

enum { CALENDAR_SLOTS = 1024, BLOCK_INDICES = 126, LOOK_AHEAD = 16 };

// `mutable.due` is the truth; the calendar only says whom to look at. A longer wait goes round it more than once.
typedef struct mutation_state {
    ath_bucket *calendar; // NULL until something waits
    ath_block_pool pool;
    ath_marks marks;
    ath_indices work;
    int32_t every;
} mutation_state;

// What all that enter a stage at one instant have in common.
typedef struct moment {
    ath_dice dice;
    uint32_t phase; // the last to have begun, or that of the tick under way
} moment;

static mutation_state *state_of(const ath_world *world) {
    return world->states[ATH_STATE_MUTATION];
}

static moment present_moment(const ath_world *world) {
    const int32_t every = state_of(world)->every;
    return (moment){ath_make_dice(world->def.seed, ATH_ROLL_MUTATION, world->now),
                    (uint32_t)(every > 1 ? world->ticks / every : world->ticks)};
}

static inline void file_under(ath_world *world, uint32_t index, uint32_t due) {
    mutation_state *const state = state_of(world);
    if (ATH_UNLIKELY(!state->calendar)) {
        state->calendar = ath_allocate(&world->memory, CALENDAR_SLOTS * sizeof *state->calendar);
    }
    uint32_t *const entry =
        state->calendar ? ath_bucket_append(&world->memory, &state->pool, &state->calendar[due % CALENDAR_SLOTS])
                        : NULL;
    if (entry) {
        *entry = index;
    }
}

static inline uint32_t draw_due(ath_world *world, uint32_t index, const ath_stage *stage, moment now) {
    if (stage->next_stage == ATH_NO_STAGE || !state_of(world)->every) {
        return 0;
    }
    const uint64_t roll = ath_roll(now.dice, ath_entity_in(world, index), stage->next_stage);
    const double wait = ath_tries_until(roll, stage->waiting_scale);
    if (wait >= (double)(UINT32_MAX - now.phase)) {
        return 0;
    }
    file_under(world, index, now.phase + (uint32_t)wait);
    return now.phase + (uint32_t)wait;
}

ATH_INLINE void apply_stage(ath_world *world, uint32_t index, ath_mutable *mutable, const ath_stage *stage,
                            moment now) {
    mutable->current = stage->name;
    mutable->due = draw_due(world, index, stage, now);
    ath_put_parts(world, index, stage->added);
    const ath_id *const removed = ath_catalog_items(world->catalog, stage->removed);
    const uint32_t count = ath_catalog_count(world->catalog, stage->removed);
    for (uint32_t i = 0; i < count; i++) {
        ath_take(world, index, removed[i]);
    }
}

ATH_INLINE void enter_stage(ath_world *world, uint32_t index, ath_mutable *mutable, const ath_stage *stages,
                            uint32_t nth, moment now) {
    const uint64_t outer = world->cause.event;
    world->cause.event = ath_emit(
        world,
        (ath_event){.kind = ATH_EVENT_MUTATED, .subject = ath_entity_in(world, index), .what = stages[nth].name});
    mutable->stage = nth;
    apply_stage(world, index, mutable, &stages[nth], now);
    world->cause.event = outer;
}

static void refuse(ath_world *world, uint32_t index, ath_id name, ath_mutation_refusal why) {
    ath_emit(world, (ath_event){.kind = ATH_EVENT_MUTATION_REFUSED,
                                .subject = ath_entity_in(world, index),
                                .what = name,
                                .detail = (uint16_t)why});
}

static uint32_t stage_named(const ath_world *world, const ath_mutable *mutable, ath_id name) {
    return mutable ? ath_find_stage(world->catalog, ath_stage_list(world->catalog, mutable->mutations), name)
                   : ATH_NO_STAGE;
}

static bool is_forbidden(const ath_catalog *catalog, const ath_stage *stage, ath_id name) {
    const ath_id *const forbidden = ath_catalog_items(catalog, stage->forbidden);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, stage->forbidden); i++) {
        if (forbidden[i] == name) {
            return true;
        }
    }
    return false;
}

// Returns whether the entity has mutated.
static bool grant_request(ath_world *world, uint32_t index, moment now) {
    const ath_mutate_to request = *(const ath_mutate_to *)ath_value(world, index, ATH_MUTATE_TO);
    if (request.held == (uint32_t)world->ticks) {
        return false;
    }
    ath_take(world, index, ATH_MUTATE_TO);
    ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    const uint32_t nth = stage_named(world, mutable, request.name);
    if (nth == ATH_NO_STAGE) {
        refuse(world, index, request.name, ATH_MUTATION_NO_SUCH_STAGE);
        return false;
    }
    const ath_stage *const stages = ath_stages_of(world->catalog, mutable->mutations);
    if (is_forbidden(world->catalog, &stages[mutable->stage], request.name)) {
        refuse(world, index, request.name, ATH_MUTATION_FORBIDDEN);
        return false;
    }
    enter_stage(world, index, mutable, stages, nth, now);
    return true;
}

bool ath_force_stage(ath_world *world, uint32_t index, ath_id name) {
    ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    const uint32_t nth = stage_named(world, mutable, name);
    if (nth == ATH_NO_STAGE) {
        return false;
    }
    const ath_mutate_to *const asked = ath_lookup(world, index, ATH_MUTATE_TO);
    if (asked && asked->name != name) {
        refuse(world, index, asked->name, ATH_MUTATION_BURNT_OUT);
    }
    ath_take(world, index, ATH_MUTATE_TO);
    enter_stage(world, index, mutable, ath_stages_of(world->catalog, mutable->mutations), nth, present_moment(world));
    ath_mutate_to *const added = ath_lookup(world, index, ATH_MUTATE_TO);
    if (added) {
        added->held = (uint32_t)world->ticks;
    }
    return true;
}

static void mark_all(mutation_state *state) {
    for (uint32_t i = 0; i < state->work.count; i++) {
        ath_mark(&state->marks, state->work.items[i]);
    }
}

// Leaves in `work` those that are filed under this phase or have asked for a stage, in index order.
static bool gather_work(ath_world *world, mutation_state *state, uint32_t phase) {
    ath_bucket *const bucket = state->calendar ? &state->calendar[phase % CALENDAR_SLOTS] : &(ath_bucket){0};
    if ((!bucket->count && !ath_count(world, ATH_MUTATE_TO)) ||
        !ath_marks_reserve(&world->memory, &state->marks, ath_index_limit(world)) ||
        !ATH_RESERVE(&world->memory, &state->work, bucket->count)) {
        return false;
    }
    ath_bucket_read(&state->pool, bucket, state->work.items);
    state->work.count = bucket->count;
    ath_bucket_clear(&state->pool, bucket);
    mark_all(state);
    ath_gather(world, ATH_MUTATE_TO, &state->work);
    mark_all(state);
    return ath_marks_take(&world->memory, &state->marks, &state->work);
}

// Neighbours in index order are mostly of one kind, so what one has just been given is what the next will be.
static inline void warm_entity(const ath_world *world, uint32_t index, ath_id likely_added) {
    ATH_PREFETCH(&world->store.generations[index]);
    ath_warm(world, index, ATH_MUTABLE);
    ath_warm(world, index, likely_added);
}

void ath_mutation_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    mutation_state *const state = state_of(world);
    const moment now = present_moment(world);
    if (!gather_work(world, state, now.phase)) {
        return;
    }
    const bool any_requests = ath_count(world, ATH_MUTATE_TO);
    ath_id likely_added = 0;
    for (uint32_t i = 0; i < state->work.count && !world->memory.failed; i++) {
        const uint32_t index = state->work.items[i];
        warm_entity(world, state->work.items[ATH_MIN(i + LOOK_AHEAD, state->work.count - 1)], likely_added);
        if (any_requests && ath_holds(world, index, ATH_MUTATE_TO) && grant_request(world, index, now)) {
            continue;
        }
        ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
        if (mutable && mutable->due == now.phase) {
            const ath_stage *const stages = ath_stages_of(world->catalog, mutable->mutations);
            const uint32_t next = stages[mutable->stage].next_stage;
            likely_added = ((const ath_part *)ath_catalog_items(world->catalog, stages[next].added))->kind;
            enter_stage(world, index, mutable, stages, next, now);
        } else if (mutable && mutable->due > now.phase && (mutable->due - now.phase) % CALENDAR_SLOTS == 0) {
            file_under(world, index, mutable->due);
        }
    }
}

static void on_mutable(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_mutable *const old = before;
    ath_mutable *const mutable = after;
    if (!mutable) {
        return;
    }
    const bool same_cycle = old && old->mutations == mutable->mutations;
    const uint32_t nth = mutable->current ? stage_named(world, mutable, mutable->current) : 0;
    if (nth == ATH_NO_STAGE) {
        refuse(world, ath_index(entity), mutable->current, ATH_MUTATION_NO_SUCH_STAGE);
    }
    if (same_cycle && (nth == ATH_NO_STAGE || nth == old->stage)) {
        *mutable = *old;
        return;
    }
    mutable->stage = nth == ATH_NO_STAGE ? 0 : nth;
    mutable->current = ath_stages_of(world->catalog, mutable->mutations)[mutable->stage].name;
    mutable->due = 0;
    // The stage goes on last, over whatever the hooks of later modules derive at a spawn.
    ath_signal(world, (ath_event){.kind = ATH_SIGNAL_STAGE_SET, .subject = entity});
}

static void on_stage_set(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
    const ath_stage *const stages = ath_stages_of(world->catalog, mutable->mutations);
    apply_stage(world, index, mutable, &stages[mutable->stage], present_moment(world));
}

static void declare(ath_content *content) {
    ath_declare_stages(content);
    ath_declare_hook(content, ATH_MUTABLE, on_mutable);
    ath_declare_listener(content, ATH_SIGNAL_STAGE_SET, ATH_MUTABLE, on_stage_set);
}

static void create(ath_world *world) {
    state_of(world)->pool = (ath_block_pool){.item_size = sizeof(uint32_t), .block_items = BLOCK_INDICES};
    state_of(world)->every = ath_phase_every(world->catalog, ath_mutation_phase);
}

static void destroy(ath_world *world) {
    mutation_state *const state = state_of(world);
    ath_free(&world->memory, state->calendar, CALENDAR_SLOTS * sizeof *state->calendar);
    ath_arena_free(&world->memory, &state->pool.arena);
    ath_marks_free(&world->memory, &state->marks);
    ATH_FREE_ARRAY(&world->memory, &state->work);
}

static void copy(ath_world *to, const ath_world *from) {
    mutation_state *const state = state_of(to);
    const ath_bucket *const source = state_of(from)->calendar;
    state->calendar = source ? ath_allocate(&to->memory, CALENDAR_SLOTS * sizeof *source) : NULL;
    for (uint32_t slot = 0; state->calendar && slot < CALENDAR_SLOTS; slot++) {
        ath_bucket_copy(&to->memory, &state->pool, &state->calendar[slot], &source[slot]);
    }
}

const ath_module ath_mutation_module = {.declare = declare,
                                        .slot = ATH_STATE_MUTATION,
                                        .state_size = sizeof(mutation_state),
                                        .create = create,
                                        .destroy = destroy,
                                        .copy = copy};
