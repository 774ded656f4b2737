// Reads a save into a new world, which takes the place of the old one only once it is whole.
#include "snapshot/snapshot.h"

#include "base/hasher.h"
#include "ecs/clock.h"
#include "ecs/timers.h"
#include "ecs/write.h"

#include <math.h>

enum { FRAME_SIZE = ATH_MAGIC_SIZE + ATH_VERSION_SIZE + ATH_CHECKSUM_SIZE };

// A save may expand to this many words of strings and lists for each of its bytes, and to the allowance besides.
enum { HEAP_WORDS_A_BYTE = 32, HEAP_ALLOWANCE = 4 << 20 };

// Leaves the reader on the state.
static void open_frame(ath_reader *reader) {
    const uint8_t *const start = reader->at;
    const size_t size = ath_bytes_left(reader);
    if (size < ATH_MAGIC_SIZE || memcmp(ath_read_bytes(reader, ATH_MAGIC_SIZE), ATH_SAVE_MAGIC, ATH_MAGIC_SIZE) != 0) {
        ath_reject(reader, size ? "that is not an Athanor save" : "the save is empty");
        return;
    }
    ath_reader tail = {.world = reader->world, .at = reader->end - ATH_CHECKSUM_SIZE, .end = reader->end};
    if (size < FRAME_SIZE || ath_read_bits(&tail, ATH_CHECKSUM_SIZE) != ath_hash_of(start, size - ATH_CHECKSUM_SIZE)) {
        ath_reject(reader, "the save is damaged or cut short: its checksum does not match");
        return;
    }
    reader->end -= ATH_CHECKSUM_SIZE;
    const uint32_t version = (uint32_t)ath_read_bits(reader, ATH_VERSION_SIZE);
    if (version != ATH_SAVE_VERSION) {
        ath_reject(reader, "the save is of version %u, and this Athanor reads up to version %d", (unsigned)version,
                   ATH_SAVE_VERSION);
    }
}

static void read_def(ath_reader *reader, ath_world_def *def) {
    def->seed = ath_read_number(reader, UINT64_MAX);
    def->width = (int32_t)ath_read_number(reader, ATH_MAX_GRID_SIDE);
    def->height = (int32_t)ath_read_number(reader, ATH_MAX_GRID_SIDE);
    def->cell_size = ath_read_float(reader);
    def->origin_x = ath_read_float(reader);
    def->origin_y = ath_read_float(reader);
    // Each chunk of 1,024 cells takes at least a byte.
    const bool has_room = (size_t)def->width * (size_t)def->height / 1024 <= ath_bytes_left(reader);
    if (!has_room || ath_world_def_problem(def)) {
        ath_insist(reader, false);
    }
}

// Ticks fall on multiples of their length, so they follow from the time even if that length has been edited.
static void read_clock(ath_reader *reader, ath_world *world) {
    const ath_time tick = world->catalog->settings.tick;
    world->now = world->occurred_at = (ath_time)ath_read_number(reader, ATH_MAX_TIME);
    reader->saved_tick = (ath_time)ath_read_number(reader, ATH_MAX_TIME);
    ath_insist(reader, reader->saved_tick >= ATH_SECOND / 1000);
    world->ticks = world->now / tick;
    world->next_tick = (world->ticks + 1) * tick;
    world->last_event = ath_read_number(reader, UINT64_C(1) << 53U);
    world->occurrences = (uint32_t)ath_read_number(reader, UINT32_MAX);
}

static void read_slot(ath_reader *reader, ath_world *world, uint32_t index) {
    const uint32_t saved = (uint32_t)ath_read_number(reader, 2 * ATH_LAST_GENERATION + 1);
    const bool is_live = saved & 1U;
    world->store.generations[index] = saved >> 1U | (is_live ? 0 : ATH_VACANT);
    if (is_live || saved >> 1U == ATH_LAST_GENERATION) {
        world->store.page_states[index / ATH_PAGE].taken |= ath_bit(index);
    }
    if (is_live && ath_insist(reader, saved > 1)) {
        ath_attach(world, index, 0);
    }
}

// Every page with room is in the list of its lane, once.
static void read_open_pages(ath_reader *reader, ath_store *store) {
    uint32_t unlisted = 0;
    for (uint32_t page = 0; page < store->page_count; page++) {
        store->page_states[page].lane = (uint32_t)ath_read_number(reader, ATH_LANES - 1);
        unlisted += store->page_states[page].taken != UINT64_MAX;
    }
    uint32_t lasts[ATH_LANES] = {0};
    for (uint32_t open = 0; (open = (uint32_t)ath_read_number(reader, store->page_count)); unlisted--) {
        const ath_page_state *const state = &store->page_states[open - 1];
        uint32_t *const last = &lasts[state->lane];
        ath_insist(reader, state->taken != UINT64_MAX && !state->next_open && *last != open);
        *(*last ? &store->page_states[*last - 1].next_open : &store->open[state->lane]) = open;
        *last = open;
    }
    ath_insist(reader, !unlisted);
}

static void read_slots(ath_reader *reader, ath_world *world) {
    const uint64_t most = ATH_MIN(ath_bytes_left(reader), ATH_MAX_ENTITIES) / ATH_PAGE;
    if (!ath_set_page_count(world, (uint32_t)ath_read_number(reader, most))) {
        return;
    }
    for (uint32_t index = 0; index < ath_index_limit(world); index++) {
        read_slot(reader, world, index);
    }
    read_open_pages(reader, &world->store);
}

static void read_page(ath_value_reader *values, const ath_plan *plan, ath_id id, uint32_t page) {
    ath_world *const world = values->reader->world;
    uint64_t bits = ath_read_bits(values->reader, 8);
    ath_insist(values->reader, !(bits & ~world->store.columns[0].pages[page].present));
    for (; bits && ath_can_read(values->reader); bits &= bits - 1) {
        void *const value = ath_attach(world, page * ATH_PAGE + ath_lowest_bit(bits), id);
        if (value) {
            ath_read_value(values, plan, value);
            ath_note_ownership_of(world, id, value);
        }
    }
}

static void read_columns(ath_reader *reader, ath_world *world) {
    ath_value_reader values = {reader,
                               .heap_budget = HEAP_ALLOWANCE + HEAP_WORDS_A_BYTE * (uint64_t)ath_bytes_left(reader)};
    for (ath_id id = 0; ath_can_read(reader) && (id = ath_read_name(reader, ATH_KIND_COMPONENT));) {
        values.component = world->store.columns[id].component;
        ath_insist(reader, !world->store.columns[id].count);
        const ath_plan *const plan = ath_read_plan(&values, values.component->def->shape);
        for (uint32_t next = 0, gap = 0;
             plan && (gap = (uint32_t)ath_read_number(reader, world->store.page_count - next));) {
            next += gap;
            read_page(&values, plan, id, next - 1);
        }
    }
    ath_free_value_reader(&values);
}

static ath_time read_timer(ath_reader *reader, ath_world *world, ath_time last) {
    const ath_timer_kind kind = (ath_timer_kind)ath_read_number(reader, ATH_TIMER_KIND_COUNT - 1);
    const ath_timer_def *const def = &world->registry->timers[kind];
    const ath_time time = last + (ath_time)ath_read_number(reader, (uint64_t)(ATH_LAST_TIMER - last));
    ath_timer timer = {.time_and_kind = (uint64_t)time << 8U | kind};
    timer.subject = ath_read_entity(reader);
    timer.blame = ath_read_entity(reader);
    timer.cause = ath_read_number(reader, UINT64_MAX);
    timer.serial = (uint32_t)ath_read_number(reader, UINT32_MAX);
    timer.what = ath_read_name(reader, def->what);
    timer.count = (uint32_t)ath_read_number(reader, UINT32_MAX);
    timer.power = ath_read_float(reader);
    // One that is not live has been overtaken by an edit, and must not come to life later.
    if (ath_insist(reader, isfinite(timer.power)) && (!def->is_live || def->is_live(world, &timer)) &&
        ath_insist(reader, !def->restore || def->restore(world, &timer))) {
        ath_set_timer(world, kind, time, timer);
    }
    return time;
}

static void read_world(ath_reader *reader, ath_world *world) {
    ath_free_timers(world);
    read_clock(reader, world);
    read_slots(reader, world);
    read_columns(reader, world);
    for (uint32_t i = 0; i < world->registry->module_count && ath_can_read(reader); i++) {
        if (world->registry->modules[i]->restore) {
            world->registry->modules[i]->restore(world, reader);
        }
    }
    ath_time last = world->now;
    for (uint32_t left = ath_read_count(reader); left && ath_can_read(reader); left--) {
        last = read_timer(reader, world, last);
    }
    if (ath_insist(reader, !ath_bytes_left(reader))) {
        ath_schedule_new_systems(world);
    }
}

ath_result ath_open_save(ath_world *like, ath_content *content, const void *bytes, size_t size, ath_world **opened) {
    if (size > ATH_MAX_SAVE_SIZE) {
        return ath_fail(like, ATH_ERROR_LIMIT, "a save can be at most 1 GiB");
    }
    // The header says what world to make. Until then, this holds the error.
    ath_world stand_in = {0};
    ath_reader reader = {.world = &stand_in, .at = bytes, .end = (const uint8_t *)bytes + size};
    ath_world_def def = like->def;
    open_frame(&reader);
    read_def(&reader, &def);
    if (reader.failed) {
        return ath_fail(like, ATH_ERROR_SAVE, "%s", stand_in.error);
    }
    ath_world *const world = reader.world = ath_create_world(content, &def);
    if (world) {
        read_world(&reader, world);
        ATH_FREE_ARRAY(&world->memory, &reader.names);
        ath_arena_free(&world->memory, &reader.scratch);
    }
    const ath_result result = !ath_is_usable(world)
                                  ? ath_fail(like, ATH_ERROR_MEMORY, "there is not enough memory to open the save")
                              : reader.failed ? ath_fail(like, ATH_ERROR_SAVE, "%s", world->error)
                                              : ATH_OK;
    if (result != ATH_OK) {
        ath_destroy_world(world);
        return result;
    }
    *opened = world;
    return ATH_OK;
}

ath_result ath_restore(ath_world *world, const void *bytes, size_t size) {
    ath_world *fresh = NULL;
    ath_result result = ath_check_at_rest(world);
    if (result == ATH_OK) {
        result = ath_open_save(world, world->content, bytes ? bytes : "", bytes ? size : 0, &fresh);
    }
    return result == ATH_OK ? ath_become(world, fresh) : result;
}
