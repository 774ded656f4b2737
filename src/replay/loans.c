// What a host writes in place is found by comparing each value that a query has handed out with a copy.
#include "replay/tape.h"

#include "ecs/store.h"

// Those that this query has moved on from are looked at once more, as new ones, and then only before a step.
static void close_loans(ath_loans *loans, uintptr_t query) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < loans->open.count; i++) {
        const uint32_t nth = loans->open.items[i];
        if (loans->all.items[nth].query == query) {
            loans->settled = ATH_MIN(loans->settled, nth);
        } else {
            loans->open.items[kept++] = nth;
        }
    }
    loans->open.count = kept;
}

static void add_loan(ath_memory *memory, ath_loans *loans, ath_loan loan, const void *value, uint32_t size) {
    if (ATH_RESERVE(memory, &loans->shadows, (size_t)loans->shadows.count + size) &&
        ATH_PUSH(memory, &loans->all, loan)) {
        ath_copy(loans->shadows.items + loan.shadow, value, size);
        loans->shadows.count += size;
        (void)ATH_PUSH(memory, &loans->open, loans->all.count - 1);
    }
}

void ath_add_loans(ath_world *world, ath_memory *memory, ath_loans *loans, const ath_query *query) {
    close_loans(loans, (uintptr_t)query);
    for (uint32_t term = 0; term < ATH_QUERY_TERMS && query->with[term]; term++) {
        const ath_id component = query->with[term];
        const uint32_t size = world->store.columns[component].size;
        for (uint32_t nth = 0; size && query->writable[term] && nth < query->count; nth++) {
            const uint32_t index = ath_index(query->entity) + nth;
            const ath_loan loan = {ath_entity_in(world, index), (uintptr_t)query, component, loans->shadows.count};
            add_loan(memory, loans, loan, ath_value(world, index, component), size);
        }
    }
}

// Returns whether the value had changed.
static bool update_shadow(const ath_world *world, const ath_loans *loans, const ath_loan *loan) {
    const uint32_t size = world->store.columns[loan->component].size;
    const void *const value =
        ath_is_live(world, loan->entity) ? ath_lookup(world, ath_index(loan->entity), loan->component) : NULL;
    if (!value || memcmp(value, loans->shadows.items + loan->shadow, size) == 0) {
        return false;
    }
    ath_copy(loans->shadows.items + loan->shadow, value, size);
    return true;
}

ath_id ath_collect_loans(ath_world *world, ath_memory *memory, ath_loans *loans, ath_words *entities) {
    const uint32_t unsettled = loans->all.count - loans->settled;
    ath_id component = 0;
    entities->count = 0;
    for (uint32_t i = 0; i < unsettled + loans->open.count; i++) {
        const ath_loan *const loan =
            &loans->all.items[i < unsettled ? loans->settled + i : loans->open.items[i - unsettled]];
        if ((!component || loan->component == component) && update_shadow(world, loans, loan)) {
            component = loan->component;
            (void)ATH_PUSH(memory, entities, loan->entity);
        }
    }
    loans->settled = component ? loans->settled : loans->all.count;
    return component;
}

void ath_renew_loans(ath_world *world, ath_loans *loans) {
    for (uint32_t i = 0; i < loans->open.count; i++) {
        update_shadow(world, loans, &loans->all.items[loans->open.items[i]]);
    }
}

void ath_clear_loans(ath_loans *loans) {
    loans->all.count = loans->shadows.count = loans->open.count = loans->settled = 0;
}

void ath_free_loans(ath_memory *memory, ath_loans *loans) {
    ATH_FREE_ARRAY(memory, &loans->all);
    ATH_FREE_ARRAY(memory, &loans->shadows);
    ATH_FREE_ARRAY(memory, &loans->open);
}
