// The mutation module: the life of its state, and how waits outlast saves, edits and moves between worlds.
#include "mutation/mutation.h"

#include "content/loader.h"
#include "ecs/reader.h"
#include "ecs/write.h"
#include "ecs/writer.h"
#include "mutation/calendar.h"

enum { BLOCK_INDICES = 122 };

static void arrive(ath_world *to, uint32_t index, const ath_world *from) {
    ath_mutable *const mutable = ath_lookup(to, index, ATH_MUTABLE);
    if (!mutable || !ath_open_calendar(to)) {
        return;
    }
    const ath_moment now = ath_present_moment(to);
    const uint32_t left_in = ath_present_moment(from).phase;
    // A system can move it in the very tick in which it was due.
    const uint32_t wait = ATH_MAX(mutable->due, left_in + 1) - left_in;
    ath_mutation_wait *const conditional = ath_lookup(to, index, ATH_MUTATION_WAIT);
    if (conditional) {
        conditional->from =
            (uint32_t)ATH_MIN((double)now.phase + ATH_MAX(conditional->from, left_in) - left_in, UINT32_MAX);
    }
    mutable->cache = ath_cache_for(ath_entity_in(to, index), ath_stage_in(mutable));
    mutable->due = mutable->due && wait < now.phases_left ? now.phase + wait : 0;
    if (mutable->due) {
        ath_file_under(to, ath_mutation_of(to), index, mutable->due);
    }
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
    ath_mutation_of(world)->pool = ath_make_pool(sizeof(uint32_t), BLOCK_INDICES, world->serials);
    ath_mutation_of(world)->every = ath_phase_every(world->catalog, ath_mutation_phase);
}

static void destroy(ath_world *world) {
    ath_mutation_state *const state = ath_mutation_of(world);
    ath_free(&world->memory, state->calendar, ATH_CALENDAR_SLOTS * sizeof *state->calendar);
    ath_marks_free(&world->memory, &state->marks);
    ATH_FREE_ARRAY(&world->memory, &state->work);
    ATH_FREE_ARRAY(&world->memory, &state->spent);
}

static void copy(ath_world *to, const ath_world *from) {
    ath_mutation_state *const state = ath_mutation_of(to);
    const ath_bucket *const source = ath_mutation_of(from)->calendar;
    state->spent.count = 0;
    for (uint32_t slot = 0; (source ? ath_open_calendar(to) : state->calendar != NULL) && slot < ATH_CALENDAR_SLOTS;
         slot++) {
        ath_bucket_copy(&to->memory, &state->pool, &state->calendar[slot], source ? &source[slot] : &(ath_bucket){0});
    }
}

// All that decides how long a stage lasts.
static uint64_t digest_waits(const ath_world *world) {
    ath_writer writer;
    ath_start_writer(&writer, (ath_world *)world, false);
    ath_write_number(&writer, (uint64_t)(world->catalog->settings.tick * ath_mutation_of(world)->every));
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

// After an edit, a wait by chance is drawn again, which costs nothing since it has no memory. A delay has, and runs on,
// though for no longer than the new one.
static void wait_anew(ath_world *world, ath_crossing way, ath_moment now) {
    const uint32_t index = ath_index(way.entity);
    const ath_mutation_wait *const wait = ath_lookup(world, index, ATH_MUTATION_WAIT);
    const uint32_t old_due = wait ? ATH_MAX(wait->from, now.phase + 1) : way.mutable->due;
    ath_stage rest = *way.stage;
    rest.least_wait = old_due > now.phase ? ATH_MIN(rest.least_wait, old_due - now.phase) : rest.least_wait;
    way.stage = &rest;
    ath_take(world, index, ATH_MUTATION_WAIT);
    ath_draw_wait(world, way, now);
    if (ath_is_conditional(&rest)) {
        ath_await_conditions(world, index, now.phase + rest.least_wait);
    }
}

static void restore(ath_world *world, ath_reader *reader) {
    const bool waits_as_before = ath_read_bits(reader, 8) == digest_waits(world);
    const ath_moment now = ath_present_moment(world);
    ATH_FOR_HOLDERS(index, world, ATH_MUTABLE) {
        ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
        const uint32_t nth = ath_stage_named(world, mutable, mutable->current);
        if (nth == ATH_NO_STAGE) {
            ath_reject(reader, "the saved world has something in the stage '%.60s', which '%.60s' does not have",
                       ath_def_of(world->catalog, ATH_KIND_STAGE, mutable->current)->name,
                       ath_def_of(world->catalog, ATH_KIND_LIFE_CYCLE, mutable->mutations)->name);
        }
        if (reader->failed || !ath_open_calendar(world)) {
            return;
        }
        mutable->cache = ath_cache_for(ath_entity_in(world, index), 0);
        const ath_crossing way =
            ath_begin_crossing(index, mutable, ath_stages_of(world->catalog, mutable->mutations), nth);
        if (!waits_as_before) {
            wait_anew(world, way, now);
        } else if (mutable->due && ath_insist(reader, way.stage->next_stage != ATH_NO_STAGE)) {
            ath_file_under(world, ath_mutation_of(world), index, mutable->due);
        }
    }
}

const ath_module ath_mutation_module = {.declare = ath_declare_mutation,
                                        .link = link_stages,
                                        .slot = ATH_STATE_MUTATION,
                                        .state_size = sizeof(ath_mutation_state),
                                        .create = create,
                                        .destroy = destroy,
                                        .arrive = arrive,
                                        .copy = copy,
                                        .save = save,
                                        .restore = restore};
