// Nothing rolls each tick. Entering a stage draws the phase in which it will be left, and files the entity under it.
#include "mutation/mutation.h"

#include "base/marks.h"
#include "base/random.h"
#include "content/loader.h"
#include "ecs/events.h"
#include "ecs/reader.h"
#include "ecs/write.h"
#include "ecs/writer.h"
#include "mutation/stages.h"

enum {
    CALENDAR_SLOTS = 1024,
    BLOCK_INDICES = 126,
    BATCH = 192,
    STRIDE = 16,
    AHEAD = 3 * STRIDE,
    GROUPS = 4,
    STAGE_BITS = 10
};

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
    double phases_left;
} moment;

static mutation_state *state_of(const ath_world *world) {
    return world->states[ATH_STATE_MUTATION];
}

static moment present_moment(const ath_world *world) {
    const int32_t every = state_of(world)->every;
    const uint32_t phase = (uint32_t)(every > 1 ? world->ticks / every : world->ticks);
    return (moment){ath_make_dice(world->def.seed, ATH_ROLL_MUTATION, world->now), phase,
                    every ? UINT32_MAX - phase : 0};
}

static inline void file_under(ath_world *world, mutation_state *state, uint32_t index, uint32_t due) {
    uint32_t *const entry =
        ath_bucket_append(&world->memory, &state->pool, &state->calendar[due % CALENDAR_SLOTS], sizeof index);
    if (entry) {
        ATH_PREFETCH(entry + 16);
        *entry = index;
    }
}

// `cache` holds the stage's place in its list and the entity's generation, which saves a trip to memory for each.
static inline uint32_t stage_in(const ath_mutable *mutable) {
    return mutable->cache & ((1U << STAGE_BITS) - 1);
}

static uint32_t cache_for(ath_entity entity, uint32_t stage) {
    return (uint32_t)(entity >> 32U) << STAGE_BITS | stage;
}

static inline ath_entity owner_of(const ath_mutable *mutable, uint32_t index) {
    return (uint64_t)(mutable->cache >> STAGE_BITS) << 32U | index;
}

// An entity on its way into a stage.
typedef struct passage {
    ath_entity entity;
    ath_mutable *mutable;
    const ath_stage *stage;
} passage;

static inline passage begin_passage(uint32_t index, ath_mutable *mutable, const ath_stage *stages, uint32_t nth) {
    mutable->cache += nth - stage_in(mutable);
    mutable->current = stages[nth].name;
    return (passage){owner_of(mutable, index), mutable, &stages[nth]};
}

// A logarithm is a long chain of steps, so they are taken in a loop of their own, which compilers vectorise.
ATH_INLINE void draw_waits(ath_world *world, const passage *ways, uint32_t count, moment now) {
    mutation_state *const state = state_of(world);
    float draws[STRIDE];
    for (uint32_t i = 0; i < count; i++) {
        ath_warm(world, ath_index(ways[i].entity), ways[i].stage->bulkiest);
        draws[i] = ath_open_fraction(ath_roll_once(now.dice, ways[i].entity));
    }
    for (uint32_t i = 0; i < count; i++) {
        draws[i] = ath_exponential(draws[i]);
    }
    uint32_t dues[STRIDE];
    for (uint32_t i = 0; i < count; i++) {
        const double wait = ways[i].stage->least_wait + draws[i] * ways[i].stage->waiting_scale;
        ways[i].mutable->due = dues[i] = wait < now.phases_left ? now.phase + (uint32_t)wait : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (dues[i]) {
            file_under(world, state, ath_index(ways[i].entity), dues[i]);
        }
    }
}

static inline ath_event mutated(const passage *way) {
    return (ath_event){.kind = ATH_EVENT_MUTATED, .subject = way->entity, .what = way->stage->name};
}

// Conditions are first asked in the next mutation phase, when the stage's components are in place.
static void await_conditions(ath_world *world, const uint32_t *indices, uint32_t count, const ath_stage *stage) {
    const ath_mutation_wait wait = {.from =
                                        (uint32_t)ATH_MIN(present_moment(world).phase + stage->least_wait, UINT32_MAX)};
    for (uint32_t i = 0; i < count; i++) {
        ath_put(world, indices[i], ATH_MUTATION_WAIT, &wait);
        ath_put(world, indices[i], ATH_MUTATION_RECHECK, NULL);
    }
}

// Changes the components of entities that are entering one stage, a component at a time. The Nth of `ways` is put
// down to the event `first_event` + N.
static void apply_stage(ath_world *world, const passage *ways, const uint8_t *which, uint32_t count,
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
    if (ath_is_conditional(stage)) {
        await_conditions(world, indices, count, stage);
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

static bool open_calendar(ath_world *world) {
    mutation_state *const state = state_of(world);
    if (!state->calendar) {
        state->calendar = ath_allocate(&world->memory, CALENDAR_SLOTS * sizeof *state->calendar);
    }
    return state->calendar;
}

static void enter_stage(ath_world *world, uint32_t index, uint32_t nth, bool with_event) {
    if (open_calendar(world)) {
        ath_take(world, index, ATH_MUTATION_WAIT);
        ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
        const passage way = begin_passage(index, mutable, ath_stages_of(world->catalog, mutable->mutations), nth);
        draw_waits(world, &way, 1, present_moment(world));
        apply_stage(world, &way, &(uint8_t){0}, 1, with_event ? ath_emit(world, mutated(&way)) : world->cause.event);
    }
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

static bool is_forbidden(const ath_catalog *catalog, const ath_mutable *mutable, ath_id name) {
    const ath_stage *const stage = &ath_stages_of(catalog, mutable->mutations)[stage_in(mutable)];
    return ath_has_id(&catalog->heap, stage->forbidden, name);
}

static void grant_request(ath_world *world, uint32_t index) {
    const ath_mutate_to request = *(const ath_mutate_to *)ath_value(world, index, ATH_MUTATE_TO);
    if (request.held == (uint32_t)world->ticks) {
        return;
    }
    ath_take(world, index, ATH_MUTATE_TO);
    const ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    const uint32_t nth = stage_named(world, mutable, request.name);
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
    const uint32_t nth = stage_named(world, mutable, name);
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

// The rolls that one entity can need in a phase, besides that for the wait on entering a stage.
enum { ROLL_RECHECKED_WAIT = 1, ROLL_ACCEPTANCE, ROLL_FURTHER_WAIT, ROLL_BRANCH };

static void draw_conditional_wait(ath_world *world, uint32_t index, double first_phase, uint32_t purpose) {
    const ath_mutation_wait *const wait = ath_value(world, index, ATH_MUTATION_WAIT);
    ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
    const float draw =
        ath_exponential(ath_open_fraction(ath_roll(present_moment(world).dice, owner_of(mutable, index), purpose)));
    const double due =
        wait->chance > 0 ? ATH_MAX(first_phase, wait->from) + draw * ath_waiting_scale(wait->chance) : UINT32_MAX;
    mutable->due = due < UINT32_MAX ? (uint32_t)due : 0;
    if (mutable->due) {
        file_under(world, state_of(world), index, mutable->due);
    }
}

// A chance in each tick has no memory, so the wait can be drawn again whenever the chance changes.
static void recheck(ath_world *world, uint32_t index, uint32_t phase) {
    ath_take(world, index, ATH_MUTATION_RECHECK);
    ath_mutation_wait *const wait = ath_lookup(world, index, ATH_MUTATION_WAIT);
    const ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    if (!wait || !mutable) {
        return;
    }
    const ath_stage *const stage = &ath_stages_of(world->catalog, mutable->mutations)[stage_in(mutable)];
    const float chance = ath_highest_chance(world, owner_of(mutable, index), stage);
    if (chance != wait->chance) {
        wait->chance = chance;
        draw_conditional_wait(world, index, phase, ROLL_RECHECKED_WAIT);
    }
}

static void recheck_all(ath_world *world, ath_indices *changed, uint32_t phase) {
    ath_gather(world, ATH_MUTATION_RECHECK, changed);
    for (uint32_t i = 0; i < changed->count && open_calendar(world); i++) {
        recheck(world, changed->items[i], phase);
    }
}

// The stage that an entity which is due goes to, or ATH_NO_STAGE if it waits on. The wait was drawn with the highest
// chance that it could have; taking the share that the present chance is of that comes to a roll in every phase.
static ATH_NOINLINE uint32_t decide(ath_world *world, uint32_t index, const ath_stage *stage) {
    const moment now = present_moment(world);
    const ath_entity entity = ath_entity_in(world, index);
    const ath_mutation_wait *const wait = ath_lookup(world, index, ATH_MUTATION_WAIT);
    if (wait && !ath_succeeds(ath_roll(now.dice, entity, ROLL_ACCEPTANCE),
                              (double)ath_present_chance(world, entity, stage) / wait->chance)) {
        draw_conditional_wait(world, index, now.phase + 1.0, ROLL_FURTHER_WAIT);
        return ATH_NO_STAGE;
    }
    ath_take(world, index, ATH_MUTATION_WAIT);
    return ath_choose_branch(world->catalog, stage, ath_roll(now.dice, entity, ROLL_BRANCH));
}

// Leaves in `work` those that are filed under this phase, in index order.
static bool gather_due(ath_world *world, mutation_state *state, uint32_t phase) {
    ath_bucket *const bucket = state->calendar ? &state->calendar[phase % CALENDAR_SLOTS] : NULL;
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

static uint32_t begin_passages(ath_world *world, const uint32_t *indices, uint32_t count, uint32_t phase,
                               passage *ways) {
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
            uint32_t next = stages[stage_in(mutable)].next_stage;
            if (ATH_UNLIKELY(next >= ATH_UNDECIDED_STAGE)) {
                next = decide(world, indices[i], &stages[stage_in(mutable)]);
            }
            if (next != ATH_NO_STAGE) {
                ways[begun++] = begin_passage(indices[i], mutable, stages, next);
            }
        } else if (mutable->due > phase && (mutable->due - phase) % CALENDAR_SLOTS == 0) {
            file_under(world, state_of(world), indices[i], mutable->due);
        }
    }
    return begun;
}

// Stages come in random order. Sorted into groups, they make long runs that do the same thing.
static void apply_stages(ath_world *world, const passage *ways, uint32_t count, uint64_t first_event) {
    uint8_t groups[GROUPS][BATCH];
    uint32_t sizes = 0; // a byte each: counters in memory would make each step wait for the last
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t group = stage_in(ways[i].mutable) % GROUPS;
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
ATH_INLINE uint32_t mutate_stride(ath_world *world, const uint32_t *indices, uint32_t remaining, moment now,
                                  passage *ways) {
    const uint32_t count = begin_passages(world, indices, ATH_MIN(remaining, STRIDE), now.phase, ways);
    draw_waits(world, ways, count, now);
    ath_burst burst = ath_begin_burst(world, count);
    for (uint32_t i = 0; burst.next && i < count; i++) {
        ath_warm(world, indices[ATH_MIN(AHEAD + i, remaining - 1)], ATH_MUTABLE);
        ath_add_to_burst(&burst, mutated(&ways[i]));
    }
    ath_end_burst(world, &burst, ATH_EVENT_MUTATED);
    return count;
}

static void mutate_batch(ath_world *world, const uint32_t *indices, uint32_t remaining, moment now) {
    passage ways[BATCH];
    const uint64_t first_event = world->last_event + 1;
    uint32_t count = 0;
    for (uint32_t done = 0; done < ATH_MIN(remaining, BATCH); done += STRIDE) {
        count += mutate_stride(world, indices + done, remaining - done, now, ways + count);
    }
    apply_stages(world, ways, count, first_event);
}

// A request that is granted draws a new wait, so the entity is then no longer due.
void ath_mutation_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    mutation_state *const state = state_of(world);
    const moment now = present_moment(world);
    grant_requests(world, &state->work);
    recheck_all(world, &state->work, now.phase);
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
    const uint32_t nth = mutable->current ? stage_named(world, mutable, mutable->current) : 0;
    if (nth == ATH_NO_STAGE) {
        refuse(world, ath_index(entity), mutable->current, ATH_MUTATION_NO_SUCH_STAGE);
    }
    if (same_cycle && (nth == ATH_NO_STAGE || nth == stage_in(old))) {
        *mutable = *old;
        return;
    }
    mutable->cache = cache_for(entity, nth == ATH_NO_STAGE ? 0 : nth);
    mutable->current = ath_stages_of(world->catalog, mutable->mutations)[stage_in(mutable)].name;
    mutable->due = 0;
    // The stage goes on last, over whatever the hooks of later modules derive at a spawn.
    ath_signal(world, (ath_event){.kind = ATH_SIGNAL_STAGE_SET, .subject = entity});
}

static void on_stage_set(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    enter_stage(world, index, stage_in(ath_value(world, index, ATH_MUTABLE)), false);
}

static void arrive(ath_world *to, uint32_t index, const ath_world *from) {
    ath_mutable *const mutable = ath_lookup(to, index, ATH_MUTABLE);
    if (!mutable || !open_calendar(to)) {
        return;
    }
    const moment now = present_moment(to);
    const uint32_t left_in = present_moment(from).phase;
    const uint32_t wait = mutable->due - left_in;
    ath_mutation_wait *const conditional = ath_lookup(to, index, ATH_MUTATION_WAIT);
    if (conditional) {
        conditional->from =
            (uint32_t)ATH_MIN((double)now.phase + ATH_MAX(conditional->from, left_in) - left_in, UINT32_MAX);
    }
    mutable->cache = cache_for(ath_entity_in(to, index), stage_in(mutable));
    mutable->due = mutable->due && wait < now.phases_left ? now.phase + wait : 0;
    if (mutable->due) {
        file_under(to, state_of(to), index, mutable->due);
    }
}

static void declare(ath_content *content) {
    ath_declare_stages(content);
    ath_declare_hook(content, ATH_MUTABLE, on_mutable);
    ath_declare_listener(content, ATH_SIGNAL_STAGE_SET, ATH_MUTABLE, on_stage_set);
}

static void link_stages(ath_loader *loader) {
    const ath_catalog *const catalog = loader->catalog;
    const ath_time period = catalog->settings.tick * ATH_MAX(ath_phase_every(catalog, ath_mutation_phase), 1);
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_LIFE_CYCLE); id++) {
        ath_stage *const stages = ath_heap_items(&catalog->heap, ath_stage_list(catalog, id));
        for (uint32_t i = 0; i < ath_catalog_count(catalog, ath_stage_list(catalog, id)); i++) {
            const int64_t phases = (stages[i].delay + period - 1) / period;
            stages[i].least_wait = (double)ATH_MAX(phases, 1);
            ath_watch_conditions(loader, &stages[i]);
        }
    }
    ath_warn_of_unreachable_stages(loader);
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
    for (uint32_t slot = 0; (source ? open_calendar(to) : state->calendar != NULL) && slot < CALENDAR_SLOTS; slot++) {
        ath_bucket_copy(&to->memory, &state->pool, &state->calendar[slot], source ? &source[slot] : &(ath_bucket){0});
    }
}

// All that decides how long a stage lasts.
static uint64_t digest_waits(const ath_world *world) {
    ath_writer writer;
    ath_start_writer(&writer, (ath_world *)world, false);
    ath_write_number(&writer, (uint64_t)(world->catalog->settings.tick * state_of(world)->every));
    for (ath_id id = 1; id <= ath_def_count(world->catalog, ATH_KIND_LIFE_CYCLE); id++) {
        const ath_def *const def = ath_def_of(world->catalog, ATH_KIND_LIFE_CYCLE, id);
        ath_write_value(&writer, def->shape, def->data);
    }
    ath_flush_writer(&writer);
    return writer.hash;
}

static void save(const ath_world *world, ath_writer *writer) {
    if (writer->is_save) {
        ath_write_bits(writer, digest_waits(world), 8);
    }
}

// After an edit the waits are drawn again, by the new chances. A wait by chance has no memory, so that costs nothing.
static void restore(ath_world *world, ath_reader *reader) {
    const bool waits_as_before = ath_read_bits(reader, 8) == digest_waits(world);
    const moment now = present_moment(world);
    ATH_FOR_HOLDERS(index, world, ATH_MUTABLE) {
        ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
        const uint32_t nth = stage_named(world, mutable, mutable->current);
        if (nth == ATH_NO_STAGE) {
            ath_reject(reader, "the saved world has something in the stage '%.60s', which '%.60s' does not have",
                       ath_def_of(world->catalog, ATH_KIND_STAGE, mutable->current)->name,
                       ath_def_of(world->catalog, ATH_KIND_LIFE_CYCLE, mutable->mutations)->name);
        }
        if (reader->failed || !open_calendar(world)) {
            return;
        }
        mutable->cache = cache_for(ath_entity_in(world, index), 0);
        const passage way = begin_passage(index, mutable, ath_stages_of(world->catalog, mutable->mutations), nth);
        if (!waits_as_before) {
            draw_waits(world, &way, 1, now);
        } else if (mutable->due && ath_insist(reader, way.stage->next_stage != ATH_NO_STAGE)) {
            file_under(world, state_of(world), index, mutable->due);
        }
    }
}

const ath_module ath_mutation_module = {.declare = declare,
                                        .link = link_stages,
                                        .slot = ATH_STATE_MUTATION,
                                        .state_size = sizeof(mutation_state),
                                        .create = create,
                                        .destroy = destroy,
                                        .arrive = arrive,
                                        .copy = copy,
                                        .save = save,
                                        .restore = restore};
