#include "ecs/history.h"

#include "athanor/history.h"
#include "ecs/events.h"

// How much an event deserves its place. Each passes its claim on to its cause.
enum { OLD, BEHIND_RECENT, LASTING, RECENT, RANKS };

// The events that are kept and those that are coming, as one row in the order of their ids.
typedef struct candidates {
    const ath_event *kept, *coming;
    uint32_t kept_count, count;
} candidates;

// How many of them come before an id.
static uint32_t count_before(const ath_event *events, uint32_t count, uint64_t id) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        *(events[middle].id < id ? &low : &count) = middle + (events[middle].id < id);
    }
    return low;
}

static const ath_event *candidate(const candidates *all, uint32_t nth) {
    return nth < all->kept_count ? &all->kept[nth] : &all->coming[nth - all->kept_count];
}

static void pass_on(const candidates *all, uint64_t cause, uint8_t rank, uint8_t *ranks) {
    uint32_t nth = count_before(all->kept, all->kept_count, cause);
    nth += nth == all->kept_count ? count_before(all->coming, all->count - all->kept_count, cause) : 0;
    if (nth < all->count && candidate(all, nth)->id == cause) {
        ranks[nth] = ATH_MAX(ranks[nth], rank);
    }
}

// A cause comes before its effects, so one pass from the newest reaches the start of every chain.
static void rank_all(const ath_world *world, const candidates *all, uint8_t *ranks, uint32_t totals[RANKS]) {
    memset(ranks, OLD, all->count);
    for (uint32_t i = all->count; i-- > 0;) {
        const ath_event *const event = candidate(all, i);
        const bool is_recent = all->count - i <= world->history.limit / 4;
        const bool is_lasting = ranks[i] == LASTING || world->history.is_lasting(world, event);
        const uint8_t claim = is_lasting ? LASTING : is_recent ? BEHIND_RECENT : ranks[i];
        if (claim != OLD && event->cause) {
            pass_on(all, event->cause, claim, ranks);
        }
        ranks[i] = is_recent ? RECENT : claim;
        totals[ranks[i]]++;
    }
}

// Leaves a quarter of the room free, so that the work is spread over that many events.
static void keep_the_best(ath_world *world, const candidates *all) {
    ath_history *const history = &world->history;
    if (!ATH_RESERVE(&world->memory, &history->ranks, all->count)) {
        return;
    }
    uint32_t surplus[RANKS] = {0};
    rank_all(world, all, history->ranks.items, surplus);
    uint32_t room = history->limit - history->limit / 4;
    for (uint32_t rank = RANKS; rank-- > 0;) {
        const uint32_t taken = ATH_MIN(surplus[rank], room);
        surplus[rank] -= taken;
        room -= taken;
    }
    history->events.count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        if (surplus[history->ranks.items[i]]) {
            surplus[history->ranks.items[i]]--;
        } else {
            history->events.items[history->events.count++] = *candidate(all, i);
        }
    }
}

static bool resize(ath_world *world, uint32_t capacity) {
    ath_event_array *const events = &world->history.events;
    ath_event *const items =
        ath_reallocate(&world->memory, events->items, events->capacity * sizeof *items, capacity * sizeof *items);
    *events = items ? (ath_event_array){items, events->count, capacity} : *events;
    return items;
}

static void record(ath_world *world, const ath_event *coming, uint32_t count) {
    ath_event_array *const events = &world->history.events;
    const uint32_t limit = world->history.limit;
    const uint32_t total = events->count + count;
    if (ATH_MIN(total, limit) > events->capacity && !resize(world, (uint32_t)ATH_MIN(2 * (uint64_t)total, limit))) {
        return;
    }
    if (total > limit) {
        keep_the_best(world, &(candidates){events->items, coming, events->count, total});
    } else if (count) {
        memcpy(events->items + events->count, coming, count * sizeof *coming);
        events->count = total;
    }
}

// `is_unwanted` is NULL for events that were sent while no history was kept, and so are all wanted.
static void sift(ath_world *world, const bool *is_unwanted) {
    ath_event_array *const pending = &world->events;
    const uint32_t end = pending->count;
    const uint32_t start = count_before(pending->items, end, world->history.last_sifted + 1);
    if (world->history.limit) {
        record(world, pending->items + start, end - start);
    }
    world->most_events = ATH_MAX(world->most_events, end);
    world->history.last_sifted = world->last_event;
    pending->count = start;
    for (uint32_t i = start; i < end; i++) {
        if (!is_unwanted || !is_unwanted[pending->items[i].kind]) {
            pending->items[pending->count++] = pending->items[i];
        }
    }
}

void ath_sift_events(ath_world *world) {
    sift(world, world->is_unwanted);
}

void ath_set_history_limit(ath_world *world, uint32_t limit, ath_lasting_fn *is_lasting) {
    ath_history *const history = &world->history;
    ath_update_history(world);
    history->limit = limit;
    history->is_lasting = is_lasting;
    if (!limit) {
        ath_free_history(world);
    } else if (history->events.capacity > limit) {
        record(world, NULL, 0);
        (void)(history->events.count <= limit && resize(world, limit));
    }
    sift(world, NULL);
    ath_route_events(world);
}

void ath_forget_deaths(ath_world *world) {
    ATH_FREE_ARRAY(&world->memory, &world->history.deaths);
    world->history.last_indexed = 0;
}

void ath_copy_history(ath_world *to, const ath_world *from) {
    ath_forget_deaths(to);
    to->history.events.count = 0;
    to->history.last_sifted = from->history.last_sifted;
    if (to->history.limit) {
        record(to, from->history.events.items, from->history.events.count);
    }
    if (to->history.limit || from->history.limit) {
        sift(to, from->history.limit ? from->is_unwanted : NULL);
    }
}

void ath_free_history(ath_world *world) {
    ath_forget_deaths(world);
    ATH_FREE_ARRAY(&world->memory, &world->history.events);
    ATH_FREE_ARRAY(&world->memory, &world->history.ranks);
}

uint32_t ath_count_history(const ath_world *world) {
    return world ? world->history.events.count : 0;
}

static const ath_event *find_in(const ath_event_array *events, uint64_t id) {
    const uint32_t nth = count_before(events->items, events->count, id);
    return nth < events->count && events->items[nth].id == id ? &events->items[nth] : NULL;
}

const ath_event *ath_recall(const ath_world *world, uint64_t event) {
    if (!ath_is_usable(world) || !world->history.limit) {
        return NULL;
    }
    return find_in(event > world->history.last_sifted ? &world->events : &world->history.events, event);
}

ath_chain ath_trace(const ath_world *world, uint64_t event, ath_event *events, uint32_t capacity) {
    ath_chain chain = {.forgotten = event};
    for (const ath_event *link = NULL; (link = ath_recall(world, chain.forgotten)); chain.count++) {
        if (events && chain.count < capacity) {
            events[chain.count] = *link;
        }
        // A host can write any number in a fire's `cause`, and a chain must end.
        chain.forgotten = link->cause < link->id ? link->cause : 0;
    }
    return chain;
}
