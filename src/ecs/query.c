// Queries AND the presence bits of a page at a time. They keep nothing in the world, so changing it meanwhile is safe.
#include "ecs/changes.h"
#include "ecs/checks.h"
#include "ecs/input.h"

static uint32_t term_count(const ath_id *terms) {
    uint32_t count = 0;
    while (count < ATH_QUERY_TERMS && terms[count]) {
        count++;
    }
    return count;
}

static ath_result check_terms(ath_world *world, const ath_query *query) {
    for (uint32_t i = 0; i < ATH_QUERY_TERMS; i++) {
        const ath_id highest = ATH_MAX(query->with[i], query->without[i]);
        if (highest >= world->store.column_count) {
            return ath_refuse_id(world, ATH_KIND_COMPONENT, highest);
        }
        const ath_component *const component = world->store.columns[query->with[i]].component;
        if (query->writes >> i & 1U && (!component || !component->is_plain)) {
            return ath_fail(world, ATH_ERROR_ARGUMENT, "'%s' cannot be written in a query; use ath_set()",
                            component ? component->def->name : "");
        }
    }
    return ATH_OK;
}

static inline uint64_t matches(const ath_world *world, const ath_query *query, uint32_t page) {
    const ath_column *const columns = world->store.columns;
    uint64_t bits = columns[query->with[0]].pages[page].present;
    for (uint32_t i = 1; i < ATH_QUERY_TERMS && query->with[i]; i++) {
        bits &= columns[query->with[i]].pages[page].present;
    }
    for (uint32_t i = 0; i < ATH_QUERY_TERMS && query->without[i]; i++) {
        bits &= ~columns[query->without[i]].pages[page].present;
    }
    return bits;
}

static uint32_t next_candidate(const ath_world *world, const ath_query *query, uint32_t page) {
    const ath_column *const columns = world->store.columns;
    ath_id rarest = query->with[0];
    for (uint32_t i = 1; i < ATH_QUERY_TERMS && query->with[i]; i++) {
        rarest = columns[query->with[i]].count < columns[rarest].count ? query->with[i] : rarest;
    }
    return ath_next_page(world, rarest, page);
}

// Moves the cursor to the next match, and returns the matches from there to the end of its page.
static inline uint64_t seek(ath_world *world, ath_query *query) {
    if (!world || !query) {
        return 0;
    }
    if (!query->end) {
        query->result = check_terms(world, query);
        // Pages added from here on are not visited, so a loop that spawns what it looks for still ends.
        query->end = query->result == ATH_OK ? ath_index_limit(world) : 0;
    }
    query->count = 0;
    while (query->cursor < query->end) {
        const uint32_t page = query->cursor / ATH_PAGE;
        const uint64_t ahead = matches(world, query, page) >> (query->cursor % ATH_PAGE);
        if (ahead) {
            query->cursor += ath_lowest_bit(ahead);
            return ahead >> ath_lowest_bit(ahead);
        }
        query->cursor = next_candidate(world, query, page + 1) * ATH_PAGE;
    }
    return 0;
}

static inline bool yield(ath_world *world, ath_query *query, uint32_t count) {
    query->entity = ath_entity_in(world, query->cursor);
    query->count = count;
    for (uint32_t i = 0; i < ATH_QUERY_TERMS && query->with[i]; i++) {
        const ath_column *const column = &world->store.columns[query->with[i]];
        char *const values = ath_value(world, query->cursor, query->with[i]);
        for (uint32_t nth = 0; column->refresh && nth < count; nth++) {
            column->refresh(world, values + (size_t)nth * column->size);
        }
        query->values[i] = values;
        query->writable[i] = query->writes >> i & 1U ? values : NULL;
        for (uint32_t nth = 0; ATH_UNLIKELY(column->is_watched) && query->writable[i] && nth < count; nth++) {
            ath_note_change(world, query->cursor + nth);
        }
    }
    if (ATH_UNLIKELY(world->takes_input) && query->writes) {
        world->tape->lend(world, query);
    }
    query->cursor += count;
    return true;
}

bool ath_next(ath_world *world, ath_query *query) {
    return seek(world, query) && yield(world, query, 1);
}

static uint32_t count_leading(uint64_t bits) {
    return bits == UINT64_MAX ? 64 : ath_lowest_bit(~bits);
}

// Pages come from slabs in order, so entities spawned together mostly lie in one array across pages.
static bool follows_in_memory(const ath_world *world, const ath_query *query, uint32_t terms, uint32_t page) {
    for (uint32_t i = 0; i < terms; i++) {
        const ath_column *const column = &world->store.columns[query->with[i]];
        if (column->pages[page].values != column->pages[page - 1].values + (size_t)column->size * ATH_PAGE) {
            return false;
        }
    }
    return true;
}

bool ath_next_run(ath_world *world, ath_query *query) {
    const uint64_t ahead = seek(world, query);
    if (!ahead) {
        return false;
    }
    const uint32_t terms = term_count(query->with);
    uint32_t end = query->cursor + count_leading(ahead);
    for (uint32_t more = ATH_PAGE; more == ATH_PAGE && end % ATH_PAGE == 0 && end < query->end; end += more) {
        const uint32_t page = end / ATH_PAGE;
        more = follows_in_memory(world, query, terms, page) ? count_leading(matches(world, query, page)) : 0;
    }
    return yield(world, query, end - query->cursor);
}

ath_entity ath_run_entity(const ath_world *world, const ath_query *query, uint32_t nth) {
    if (!world || !query || nth >= query->count) {
        return 0;
    }
    const uint32_t index = ath_index(query->entity) + nth;
    return index < ath_index_limit(world) && ath_holds(world, index, 0) ? ath_entity_in(world, index) : 0;
}
