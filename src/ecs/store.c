#include "ecs/store.h"

#include "ecs/events.h"

enum { FIRST_PAGES = 64 };

// Tags have no bytes, but their values must not be NULL.
static char no_values[1];

static size_t summary_size(uint32_t pages) {
    return pages / 64 * sizeof(uint64_t);
}

static size_t mask_size(const ath_store *store, uint32_t pages) {
    return (size_t)pages * store->mask_words * sizeof(uint64_t);
}

static uint64_t *mask_word(const ath_store *store, uint32_t page, ath_id component) {
    return &store->masks[(size_t)page * store->mask_words + component / 64];
}

// A column's summary lies after its pages, in one block.
static size_t table_size(uint32_t pages) {
    return pages * sizeof(ath_page) + summary_size(pages);
}

static bool start_column(ath_world *world, ath_id component) {
    ath_column *const column = &world->store.columns[component];
    ath_page *const pages = ath_allocate(&world->memory, table_size(world->store.page_capacity));
    if (!pages) {
        return false;
    }
    column->pages = pages;
    column->summary = (uint64_t *)(void *)(pages + world->store.page_capacity);
    ath_wake_listeners(world, component);
    return true;
}

bool ath_open_page(ath_world *world, uint32_t page, ath_id component) {
    ath_column *const column = &world->store.columns[component];
    if (!column->summary && !start_column(world, component)) {
        return false;
    }
    char **const values = &column->pages[page].values;
    if (!*values) {
        *values = column->size ? ath_plot_allocate(&world->memory, &column->plot, (size_t)column->size * ATH_PAGE)
                               : no_values;
    }
    if (!*values) {
        return false;
    }
    column->summary[page / 64] |= ath_bit(page);
    *mask_word(&world->store, page, component) |= ath_bit(component);
    return true;
}

void ath_close_page(ath_world *world, uint32_t page, ath_id component) {
    world->store.columns[component].summary[page / 64] &= ~ath_bit(page);
    *mask_word(&world->store, page, component) &= ~ath_bit(component);
}

uint32_t ath_next_page(const ath_world *world, ath_id component, uint32_t page) {
    const ath_column *const column = &world->store.columns[component];
    for (; column->count && page < world->store.page_count; page = (page | 63U) + 1) {
        const uint64_t ahead = column->summary[page / 64] >> (page % 64);
        if (ahead) {
            return page + ath_lowest_bit(ahead);
        }
    }
    return world->store.page_count;
}

uint32_t ath_next_holder(const ath_world *world, ath_id component, uint32_t index) {
    for (; index < ath_index_limit(world); index = ath_next_page(world, component, index / ATH_PAGE + 1) * ATH_PAGE) {
        const uint64_t ahead = ath_page_of(world, index, component)->present >> (index % ATH_PAGE);
        if (ahead) {
            return index + ath_lowest_bit(ahead);
        }
    }
    return UINT32_MAX;
}

bool ath_gather(ath_world *world, ath_id component, ath_indices *indices) {
    const ath_column *const column = &world->store.columns[component];
    indices->count = 0;
    if (!ATH_RESERVE(&world->memory, indices, column->count)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t group = 0; count < column->count; group++) {
        for (uint64_t used = column->summary[group]; used; used &= used - 1) {
            const uint32_t page = group * 64 + ath_lowest_bit(used);
            for (uint64_t bits = column->pages[page].present; bits; bits &= bits - 1) {
                indices->items[count++] = page * ATH_PAGE + ath_lowest_bit(bits);
            }
        }
    }
    indices->count = count;
    return true;
}

static void free_tables(ath_memory *memory, const ath_store *store) {
    const uint32_t pages = store->page_capacity;
    for (uint32_t id = 0; store->columns && id < store->column_count; id++) {
        if (store->columns[id].summary) {
            ath_free(memory, store->columns[id].pages, table_size(pages));
        }
    }
    ath_free(memory, store->generations, (size_t)pages * ATH_PAGE * sizeof *store->generations);
    ath_free(memory, store->blank, pages * sizeof *store->blank);
    ath_free(memory, store->page_states, pages * sizeof *store->page_states);
    ath_free(memory, store->masks, mask_size(store, pages));
    ath_free(memory, store->columns, store->column_count * sizeof *store->columns);
}

// Gives `grown` tables of its own capacity, with the entries of `store`. The values stay where they are.
static bool copy_tables(ath_memory *memory, ath_store *grown, const ath_store *store) {
    const uint32_t pages = grown->page_capacity;
    const uint32_t used = store->page_count;
    grown->generations = ath_allocate(memory, (size_t)pages * ATH_PAGE * sizeof *store->generations);
    grown->blank = ath_allocate(memory, pages * sizeof *store->blank);
    grown->page_states = ath_allocate(memory, pages * sizeof *store->page_states);
    grown->masks = ath_allocate(memory, mask_size(store, pages));
    grown->columns = ath_allocate(memory, store->column_count * sizeof *store->columns);
    for (uint32_t id = 0; !memory->failed && id < store->column_count; id++) {
        const ath_column *const old = &store->columns[id];
        ath_page *const table = old->summary ? ath_allocate(memory, table_size(pages)) : NULL;
        ath_column *const column = &grown->columns[id];
        *column = *old;
        column->pages = table ? table : grown->blank;
        column->summary = table ? (uint64_t *)(void *)(table + pages) : NULL;
        if (table) {
            ath_copy(column->pages, old->pages, used * sizeof *table);
            ath_copy(column->summary, old->summary, summary_size(store->page_capacity));
        }
    }
    if (memory->failed) {
        return false;
    }
    ath_copy(grown->generations, store->generations, (size_t)used * ATH_PAGE * sizeof *store->generations);
    ath_copy(grown->page_states, store->page_states, used * sizeof *store->page_states);
    ath_copy(grown->masks, store->masks, mask_size(store, used));
    return true;
}

// All or nothing. The columns themselves keep their addresses, which callers hold across spawns.
static bool grow_tables(ath_world *world, uint32_t pages) {
    ath_store *const store = &world->store;
    ath_store grown = *store;
    grown.page_capacity = pages;
    if (!copy_tables(&world->memory, &grown, store)) {
        free_tables(&world->memory, &grown);
        return false;
    }
    ath_store old = *store;
    for (uint32_t id = 0; id < store->column_count; id++) {
        const ath_column column = old.columns[id];
        old.columns[id] = grown.columns[id];
        grown.columns[id] = column;
    }
    old.columns = grown.columns;
    grown.columns = store->columns;
    *store = grown;
    free_tables(&world->memory, &old);
    return true;
}

static bool add_page(ath_world *world, uint32_t lane) {
    ath_store *const store = &world->store;
    if (store->page_count == ATH_MAX_ENTITIES / ATH_PAGE) {
        ath_fail(world, ATH_ERROR_LIMIT, "a world can have at most %u entities", (unsigned)ATH_MAX_ENTITIES);
        return false;
    }
    const uint32_t roomier = (store->page_capacity + store->page_capacity / 2 + 63) & ~63U;
    if (store->page_count == store->page_capacity && !grow_tables(world, roomier)) {
        return false;
    }
    const uint32_t page = store->page_count++;
    for (uint32_t slot = 0; slot < ATH_PAGE; slot++) {
        store->generations[page * ATH_PAGE + slot] = ATH_VACANT;
    }
    store->page_states[page] = (ath_page_state){.lane = lane};
    store->open[lane] = page + 1;
    return true;
}

ath_entity ath_claim_slot(ath_world *world, uint32_t lane) {
    ath_store *const store = &world->store;
    if (ATH_UNLIKELY(!store->open[lane]) && !add_page(world, lane)) {
        return 0;
    }
    const uint32_t page = store->open[lane] - 1;
    ath_page_state *const state = &store->page_states[page];
    const uint32_t index = page * ATH_PAGE + ath_lowest_bit(~state->taken);
    if (!ath_attach(world, index, 0)) {
        return 0;
    }
    state->taken |= ath_bit(index);
    if (state->taken == UINT64_MAX) {
        store->open[lane] = state->next_open;
        state->next_open = 0;
    }
    store->generations[index] = (store->generations[index] & ~ATH_VACANT) + 1;
    return ath_entity_in(world, index);
}

void ath_vacate_slot(ath_world *world, uint32_t index) {
    ath_store *const store = &world->store;
    const bool worn_out = store->generations[index] == ATH_LAST_GENERATION;
    store->generations[index] |= ATH_VACANT;
    ath_detach(world, index, 0);
    // A slot that has used up its generations stays taken, so that no handle ever comes back to life.
    if (worn_out) {
        return;
    }
    ath_page_state *const state = &store->page_states[index / ATH_PAGE];
    if (state->taken == UINT64_MAX) {
        state->next_open = store->open[state->lane];
        store->open[state->lane] = index / ATH_PAGE + 1;
    }
    state->taken &= ~ath_bit(index);
}

bool ath_start_store(ath_world *world) {
    ath_store *const store = &world->store;
    store->column_count = ath_def_count(world->catalog, ATH_KIND_COMPONENT) + 1;
    store->mask_words = (store->column_count + 63) / 64;
    store->columns = ath_allocate(&world->memory, store->column_count * sizeof *store->columns);
    for (ath_id id = 1; store->columns && id < store->column_count; id++) {
        const ath_component *const component = &world->catalog->components[id];
        store->columns[id] = (ath_column){
            .size = component->def->shape->size, .component = component, .refresh = component->def->refresh};
        ath_settle_inertia(&store->columns[id]);
    }
    return store->columns && grow_tables(world, FIRST_PAGES);
}

void ath_free_store(ath_world *world) {
    free_tables(&world->memory, &world->store);
}

bool ath_set_page_count(ath_world *world, uint32_t count) {
    if (count > world->store.page_capacity && !grow_tables(world, (count + 63) & ~63U)) {
        return false;
    }
    world->store.page_count = count;
    return true;
}

// Its pages keep their memory, for the next use.
static void empty_column(ath_world *world, ath_id id) {
    const uint32_t end = world->store.page_count;
    for (uint32_t page = ath_next_page(world, id, 0); page < end; page = ath_next_page(world, id, page + 1)) {
        world->store.columns[id].pages[page].present = 0;
        ath_close_page(world, page, id);
    }
}

// Bytes that are yet to be copied. Pages mostly follow each other in memory, and one long copy beats many short ones.
typedef struct stretch {
    char *to;
    const char *from;
    size_t size;
} stretch;

static void add_to_stretch(stretch *pending, stretch next) {
    if (pending->size && next.to == pending->to + pending->size && next.from == pending->from + pending->size) {
        pending->size += next.size;
        return;
    }
    ath_copy(pending->to, pending->from, pending->size);
    *pending = next;
}

static bool copy_column(ath_world *to, const ath_world *from, ath_id id) {
    const ath_column *const source = &from->store.columns[id];
    ath_column *const column = &to->store.columns[id];
    const uint32_t end = from->store.page_count;
    stretch pending = {0};
    for (uint32_t page = ath_next_page(from, id, 0); page < end; page = ath_next_page(from, id, page + 1)) {
        if (!ath_open_page(to, page, id)) {
            return false;
        }
        const uint64_t present = column->pages[page].present = source->pages[page].present;
        // By eights, so that a few absent values do not end the stretch.
        const size_t start = (size_t)(ath_lowest_bit(present) & ~7U) * source->size;
        const size_t stop = (size_t)((ath_highest_bit(present) | 7U) + 1) * source->size;
        add_to_stretch(&pending,
                       (stretch){column->pages[page].values + start, source->pages[page].values + start, stop - start});
    }
    add_to_stretch(&pending, (stretch){0});
    column->count = source->count;
    column->owns_memory = source->owns_memory;
    ath_settle_inertia(column);
    return true;
}

bool ath_copy_store(ath_world *to, const ath_world *from) {
    const ath_store *const source = &from->store;
    ath_store *const store = &to->store;
    for (ath_id id = 0; id < store->column_count; id++) {
        empty_column(to, id);
        store->columns[id].count = 0;
    }
    if (!ath_set_page_count(to, source->page_count)) {
        return false;
    }
    ath_copy(store->generations, source->generations, ath_index_limit(from) * sizeof *store->generations);
    ath_copy(store->page_states, source->page_states, source->page_count * sizeof *store->page_states);
    memcpy(store->open, source->open, sizeof store->open);
    for (ath_id id = 0; id < store->column_count; id++) {
        if (!copy_column(to, from, id)) {
            return false;
        }
    }
    return true;
}
