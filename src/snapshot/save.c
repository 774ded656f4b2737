// Writes a world, for a save or for its hash. Definitions count by name and in no order of their own, so content that
// a world does not use changes neither.
#include "snapshot/snapshot.h"

#include "base/hasher.h"
#include "ecs/store.h"
#include "ecs/timers.h"

static void write_header(ath_writer *writer, const ath_world *world) {
    ath_write_number(writer, world->def.seed);
    ath_write_number(writer, (uint32_t)world->def.width);
    ath_write_number(writer, (uint32_t)world->def.height);
    ath_write_float(writer, world->def.cell_size);
    ath_write_float(writer, world->def.origin_x);
    ath_write_float(writer, world->def.origin_y);
    ath_write_number(writer, (uint64_t)world->now);
    ath_write_number(writer, (uint64_t)world->catalog->settings.tick);
    ath_write_number(writer, world->last_event);
    ath_write_number(writer, world->occurred_at == world->now ? world->occurrences : 0);
}

// The order of the open pages decides the handles of the entities to come.
static void write_slots(ath_writer *writer, const ath_store *store) {
    ath_write_number(writer, store->page_count);
    for (uint32_t index = 0; index < store->page_count * ATH_PAGE; index++) {
        const uint32_t generation = store->generations[index];
        ath_write_number(writer, (generation & ~ATH_VACANT) << 1U | !(generation & ATH_VACANT));
    }
    for (uint32_t page = 0; page < store->page_count; page++) {
        ath_write_number(writer, store->page_states[page].lane);
    }
    for (uint32_t lane = 0; lane < ATH_LANES; lane++) {
        for (uint32_t open = store->open[lane]; open; open = store->page_states[open - 1].next_open) {
            ath_write_number(writer, open);
        }
    }
    ath_write_number(writer, 0);
}

static void write_column(ath_writer *writer, ath_id id) {
    const ath_world *const world = writer->world;
    const ath_column *const column = &world->store.columns[id];
    const ath_shape *const shape = column->component->def->shape;
    ath_write_name(writer, ATH_KIND_COMPONENT, id);
    ath_write_shape(writer, shape);
    for (uint32_t next = 0, page = 0; (page = ath_next_page(world, id, next)) < world->store.page_count;
         next = page + 1) {
        ath_write_number(writer, page - next + 1);
        ath_write_bits(writer, column->pages[page].present, 8);
        for (uint64_t bits = column->size ? column->pages[page].present : 0; bits; bits &= bits - 1) {
            void *const value = column->pages[page].values + (size_t)ath_lowest_bit(bits) * column->size;
            if (column->refresh) {
                column->refresh(world, value);
            }
            ath_write_value(writer, shape, value);
        }
    }
    ath_write_number(writer, 0);
}

static uint64_t rank_of(const ath_world *world, ath_id component) {
    return ath_def_of(world->catalog, ATH_KIND_COMPONENT, component)->name_hash;
}

// The component in use that comes after `last` in the order of their names' hashes, or 0.
static ath_id next_column(const ath_world *world, ath_id last) {
    ath_id next = 0;
    for (ath_id id = 1; id < world->store.column_count; id++) {
        if (world->store.columns[id].count && (!last || rank_of(world, id) > rank_of(world, last)) &&
            (!next || rank_of(world, id) < rank_of(world, next))) {
            next = id;
        }
    }
    return next;
}

static void write_timers(ath_writer *writer, ath_world *world) {
    ath_timer_array timers = {0};
    ath_list_timers(world, &timers);
    ath_write_number(writer, timers.count);
    ath_time last = world->now;
    for (uint32_t i = 0; i < timers.count; i++) {
        const ath_timer *const timer = &timers.items[i];
        const ath_timer_def *const def = &world->registry->timers[ath_timer_kind_of(timer)];
        ath_write_number(writer, ath_timer_kind_of(timer));
        ath_write_number(writer, (uint64_t)(ath_timer_time(timer) - last));
        ath_write_entity(writer, timer->subject);
        ath_write_entity(writer, timer->blame);
        ath_write_number(writer, timer->cause);
        ath_write_number(writer, def->forgets_serial ? 0 : timer->serial);
        ath_write_name(writer, def->what, timer->what);
        ath_write_number(writer, timer->count);
        ath_write_float(writer, timer->power);
        last = ath_timer_time(timer);
    }
    ATH_FREE_ARRAY(&world->memory, &timers);
}

static void write_world(ath_writer *writer, ath_world *world) {
    write_header(writer, world);
    write_slots(writer, &world->store);
    for (ath_id id = next_column(world, 0); id; id = next_column(world, id)) {
        write_column(writer, id);
    }
    ath_write_name(writer, ATH_KIND_COMPONENT, 0);
    for (uint32_t i = 0; i < world->registry->module_count; i++) {
        if (world->registry->modules[i]->save) {
            world->registry->modules[i]->save(world, writer);
        }
    }
    write_timers(writer, world);
    ath_flush_writer(writer);
}

// Writing changes nothing, so the world is still whole if memory runs out meanwhile.
static ath_result check_memory(ath_world *world, const ath_writer *writer) {
    if (!world->memory.failed && !writer->memory.failed) {
        return ATH_OK;
    }
    world->memory.failed = false;
    return ath_fail(world, ATH_ERROR_MEMORY, "there is not enough memory to write the world out");
}

uint64_t ath_hash(ath_world *world) {
    if (!ath_is_usable(world)) {
        return 0;
    }
    ath_writer writer;
    ath_start_writer(&writer, world, false);
    write_world(&writer, world);
    return check_memory(world, &writer) == ATH_OK ? writer.hash : 0;
}

ath_result ath_make_save(ath_world *world, ath_writer *writer) {
    ath_start_writer(writer, world, true);
    const ath_result result = ath_is_usable(world) ? ath_check_at_rest(world) : ath_unusable(world);
    return result == ATH_OK ? ath_write_save(world, writer) : result;
}

ath_result ath_write_save(ath_world *world, ath_writer *writer) {
    for (uint32_t i = 0; i < ATH_MAGIC_SIZE; i++) {
        ath_write_bits(writer, (uint8_t)ATH_SAVE_MAGIC[i], 1);
    }
    ath_write_bits(writer, ATH_SAVE_VERSION, ATH_VERSION_SIZE);
    write_world(writer, world);
    ath_write_bits(writer, ath_hash_of(writer->bytes.items, writer->bytes.count), ATH_CHECKSUM_SIZE);
    ath_flush_writer(writer);
    if (check_memory(world, writer) != ATH_OK) {
        return ATH_ERROR_MEMORY;
    }
    return writer->bytes.count > ATH_MAX_SAVE_SIZE ? ath_fail(world, ATH_ERROR_LIMIT, "a save can be at most 1 GiB")
                                                   : ATH_OK;
}

ath_result ath_save(ath_world *world, ath_write_fn *write, void *user) {
    if (!world || !write) {
        return world ? ath_fail(world, ATH_ERROR_ARGUMENT, "the function to write with is NULL") : ATH_ERROR_ARGUMENT;
    }
    ath_writer writer;
    const ath_result result = ath_make_save(world, &writer);
    if (result == ATH_OK) {
        write(writer.bytes.items, writer.bytes.count, user);
    }
    ath_free_writer(&writer);
    return result;
}
