// A* and Dijkstra's search in one. Costs are small integers, so the queue is a ring of buckets. A chunk gets a page of
// waypoints when the search first reaches it, so the work follows the search and not the map.
#include "space/routes.h"

#include <stdlib.h>

const ath_cell ath_directions[ATH_DIRECTIONS] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

enum { DOWN = 2, UP = 6 };
// The ring is longer than the most that an estimate can rise by in a step.
enum { RING = 2048, RING_WORDS = RING / 64 };
// A waypoint's marks. The lowest bits are the direction of its next step.
enum { DIRECTION = 7, SETTLED = 1U << 3U, COST_SHIFT = 4 };
// A cell that cannot be entered: it is not settled, and no offer undercuts it.
#define BARRED (UINT32_MAX ^ SETTLED)
#define MOST_COST ((UINT32_MAX >> COST_SHIFT) - RING)

typedef struct search {
    const ath_route_rules *rules;
    ath_memory *memory;
    const ath_space *space;
    ath_routes *routes;
    ath_cell start;
    bool has_start;
    uint32_t max_cost;
    uint64_t filled[RING_WORDS];
    uint32_t heads[RING]; // of the buckets that are filled: leads, plus 1
} search;

// A waypoint holds its cost counted down from the top, so that a zeroed one is dearer than any other.
ATH_INLINE uint32_t pack(uint32_t cost, uint32_t direction) {
    return ~cost << COST_SHIFT | direction;
}

ATH_INLINE uint32_t cost_in(uint32_t waypoint) {
    return ~waypoint >> COST_SHIFT;
}

ATH_INLINE ath_route_page *page_at(const ath_space *space, ath_cell cell) {
    const uint32_t number = space->routes.page_numbers.items[ath_chunk_index(space, cell.x, cell.y)];
    return number ? &space->routes.pages.items[number - 1] : NULL;
}

// Pages move when one is added. NULL when memory runs out.
static ath_route_page *open_page(search *job, ath_cell cell) {
    ath_routes *const routes = job->routes;
    const uint32_t chunk = ath_chunk_index(job->space, cell.x, cell.y);
    const bool has_room = ATH_RESERVE(job->memory, &routes->pages, (size_t)routes->pages.count + 1);
    ath_route_page *const page = has_room ? &routes->pages.items[routes->pages.count] : NULL;
    if (!page) {
        return NULL;
    }
    routes->page_numbers.items[chunk] = ++routes->pages.count;
    page->chunk = chunk;
    memset(page->waypoints, 0, sizeof page->waypoints);
    memcpy(page->solid, job->space->chunks[chunk].solid, sizeof page->solid);
    memcpy(page->blocked, job->space->chunks[chunk].blocked, sizeof page->blocked);
    memcpy(page->suspects, page->blocked, sizeof page->suspects);
    job->rules->add_suspects(job->rules, chunk, page->suspects);
    return page;
}

ATH_INLINE ath_route_page *need_page(search *job, ath_cell cell) {
    ath_route_page *const page = page_at(job->space, cell);
    return page ? page : open_page(job, cell);
}

ATH_INLINE uint32_t least_cost_to_start(const search *job, ath_cell cell) {
    const uint32_t x = (uint32_t)abs(cell.x - job->start.x);
    const uint32_t y = (uint32_t)abs(cell.y - job->start.y);
    return ATH_STRAIGHT_COST * ATH_MAX(x, y) + (ATH_DIAGONAL_COST - ATH_STRAIGHT_COST) * ATH_MIN(x, y);
}

ATH_INLINE void offer(search *job, uint32_t *waypoint, ath_cell cell, uint32_t cost, uint32_t direction) {
    const uint32_t estimate = cost + (job->has_start ? least_cost_to_start(job, cell) : 0);
    const uint32_t bucket = estimate % RING;
    const ath_lead lead = {(uint16_t)cell.x, (uint16_t)cell.y,
                           job->filled[bucket / 64] & ath_bit(bucket) ? job->heads[bucket] : 0};
    if (estimate <= job->max_cost && ATH_PUSH(job->memory, &job->routes->leads, lead)) {
        *waypoint = pack(cost, direction);
        job->heads[bucket] = job->routes->leads.count;
        job->filled[bucket / 64] |= ath_bit(bucket);
    }
}

ATH_INLINE void offer_if_cheaper(search *job, uint32_t *waypoint, ath_cell cell, uint32_t cost, uint32_t direction) {
    if (cost < cost_in(*waypoint)) {
        offer(job, waypoint, cell, cost, direction);
    }
}

// Three cells side by side in one chunk.
typedef struct triple {
    uint32_t *middle; // its waypoint
    uint32_t solid, blocked;
} triple;

ATH_INLINE triple triple_at(ath_route_page *page, int32_t x, int32_t y) {
    const uint32_t row = (uint32_t)y % ATH_CHUNK_HEIGHT;
    const uint32_t shift = (uint32_t)x % ATH_CHUNK_WIDTH - 1;
    return (triple){&page->waypoints[ath_cell_in_chunk(x, y)], page->solid[row] >> shift & 7U,
                    page->blocked[row] >> shift & 7U};
}

// From the bits of three triples, a bit for each direction.
ATH_INLINE uint32_t bits_around(uint32_t above, uint32_t level, uint32_t below) {
    static const uint8_t from_level[8] = {0x00, 0x10, 0x00, 0x10, 0x01, 0x11, 0x01, 0x11};
    static const uint8_t from_below[8] = {0x00, 0x08, 0x04, 0x0C, 0x02, 0x0A, 0x06, 0x0E};
    return above << 5U | from_level[level] | from_below[below];
}

// The directions that lead neither into a wall nor between two closed cells.
ATH_INLINE uint32_t ways_out(uint32_t solid, uint32_t blocked) {
    const uint32_t closed = (solid | blocked) & 0x55U;
    return ~(solid | (closed << 1U & (closed >> 1U | closed << 7U))) & 0xFFU;
}

ATH_INLINE uint32_t cost_of_step(uint32_t direction) {
    return direction % 2 ? ATH_DIAGONAL_COST : ATH_STRAIGHT_COST;
}

// Most neighbours have a cheaper way already, and are ruled out without a branch.
ATH_INLINE void spread_quickly(search *job, ath_cell cell, uint32_t cost, triple above, triple level, triple below) {
    uint32_t *const around[ATH_DIRECTIONS] = {level.middle + 1, below.middle + 1, below.middle, below.middle - 1,
                                              level.middle - 1, above.middle - 1, above.middle, above.middle + 1};
    uint32_t dearer = 0;
    for (uint32_t way = 0; way < ATH_DIRECTIONS; way++) {
        dearer |= (uint32_t)(pack(cost + cost_of_step(way), 0) > *around[way]) << way;
    }
    const uint32_t open = ways_out(bits_around(above.solid, level.solid, below.solid),
                                   bits_around(above.blocked, level.blocked, below.blocked));
    for (uint32_t ways = open & dearer; ways; ways &= ways - 1) {
        const uint32_t way = ath_lowest_bit(ways);
        offer(job, around[way], ath_beside(cell, way), cost + cost_of_step(way), way ^ 4U);
    }
}

static void spread_carefully(search *job, ath_cell cell, uint32_t cost) {
    uint32_t solid = 0;
    uint32_t blocked = 0;
    for (uint32_t way = 0; way < ATH_DIRECTIONS; way++) {
        const ath_cell next = ath_beside(cell, way);
        const ath_chunk *const chunk =
            ath_on_grid(job->space, next.x, next.y) ? ath_chunk_at(job->space, next.x, next.y) : NULL;
        solid |= (uint32_t)(!chunk || ath_cell_bit(chunk->solid, next.x, next.y)) << way;
        blocked |= (uint32_t)(chunk && ath_cell_bit(chunk->blocked, next.x, next.y)) << way;
    }
    for (uint32_t ways = ways_out(solid, blocked); ways; ways &= ways - 1) {
        const uint32_t way = ath_lowest_bit(ways);
        const ath_cell next = ath_beside(cell, way);
        ath_route_page *const page = need_page(job, next);
        if (page) {
            offer_if_cheaper(job, &page->waypoints[ath_cell_in_chunk(next.x, next.y)], next, cost + cost_of_step(way),
                             way ^ 4U);
        }
    }
}

ATH_INLINE void spread(search *job, ath_route_page *page, ath_cell cell, uint32_t cost) {
    const uint32_t row = (uint32_t)cell.y % ATH_CHUNK_HEIGHT;
    ath_route_page *const above = row > 0 ? page : cell.y ? page_at(job->space, ath_beside(cell, UP)) : NULL;
    ath_route_page *const below = row < ATH_CHUNK_HEIGHT - 1        ? page
                                  : cell.y + 1 < job->space->height ? page_at(job->space, ath_beside(cell, DOWN))
                                                                    : NULL;
    if (above && below && ((uint32_t)cell.x + 1) % ATH_CHUNK_WIDTH > 1) {
        spread_quickly(job, cell, cost, triple_at(above, cell.x, cell.y - 1), triple_at(page, cell.x, cell.y),
                       triple_at(below, cell.x, cell.y + 1));
    } else {
        spread_carefully(job, cell, cost);
    }
}

// Returns whether the search goes on. A toll is paid on the way in, so it falls on the cells that lead to this one.
ATH_INLINE bool settle(search *job, ath_cell cell) {
    ath_route_page *const page = page_at(job->space, cell);
    uint32_t *const waypoint = &page->waypoints[ath_cell_in_chunk(cell.x, cell.y)];
    if (*waypoint & SETTLED || *waypoint == BARRED) {
        return true;
    }
    *waypoint |= SETTLED;
    if (job->has_start && cell.x == job->start.x && cell.y == job->start.y) {
        return false;
    }
    const uint32_t cost = cost_in(*waypoint);
    const uint32_t toll = cost && ath_cell_bit(page->suspects, cell.x, cell.y) ? job->rules->toll(job->rules, cell) : 0;
    if (toll == ATH_NO_WAY) {
        *waypoint = BARRED;
    } else {
        spread(job, page, cell, cost + toll);
    }
    return true;
}

// The first filled bucket from `bucket` on, or RING if all are empty.
ATH_INLINE uint32_t next_filled(const search *job, uint32_t bucket) {
    uint64_t ahead = job->filled[bucket / 64] >> (bucket % 64);
    for (uint32_t words = 0; !ahead && words < RING_WORDS; words++) {
        bucket = ((bucket | 63U) + 1) % RING;
        ahead = job->filled[bucket / 64];
    }
    return ahead ? bucket + ath_lowest_bit(ahead) : RING;
}

static bool forget_routes(ath_world *world, ath_space *space) {
    ath_routes *const routes = &space->routes;
    while (routes->pages.count) {
        routes->page_numbers.items[routes->pages.items[--routes->pages.count].chunk] = 0;
    }
    routes->leads.count = 0;
    return ATH_EXTEND(&world->memory, &routes->page_numbers, (uint32_t)(space->chunks_across * space->chunks_down));
}

void ath_search_routes(const ath_route_rules *rules, const ath_cell *goals, uint32_t goal_count,
                       const ath_cell *start) {
    ath_space *const space = ath_space_of(rules->world);
    if (!forget_routes(rules->world, space)) {
        return;
    }
    search job; // without an initialiser, which would clear the whole ring
    job.rules = rules;
    job.memory = &rules->world->memory;
    job.space = space;
    job.routes = &space->routes;
    job.start = start ? *start : (ath_cell){0, 0};
    job.has_start = start;
    job.max_cost = ATH_MIN(rules->def.max_cost, MOST_COST);
    memset(job.filled, 0, sizeof job.filled);
    for (uint32_t i = 0; i < goal_count; i++) {
        const ath_cell goal = goals[i];
        ath_route_page *const page = need_page(&job, goal);
        if (page && !ath_cell_bit(space->chunks[page->chunk].solid, goal.x, goal.y)) {
            offer_if_cheaper(&job, &page->waypoints[ath_cell_in_chunk(goal.x, goal.y)], goal, 0, 0);
        }
    }
    for (uint32_t bucket = next_filled(&job, 0); bucket < RING;) {
        const ath_lead lead = space->routes.leads.items[job.heads[bucket] - 1];
        job.heads[bucket] = lead.next;
        job.filled[bucket / 64] &= lead.next ? UINT64_MAX : ~ath_bit(bucket);
        if (!settle(&job, (ath_cell){lead.x, lead.y})) {
            break;
        }
        bucket = lead.next ? bucket : next_filled(&job, bucket);
    }
}

void ath_read_route_costs(const ath_world *world, ath_cell first, int32_t count, uint32_t *costs) {
    const ath_space *const space = ath_space_of(world);
    const int32_t end = first.x + count;
    memset(costs, 0xFF, (size_t)count * sizeof *costs);
    for (int32_t x = ATH_MAX(first.x, 0); x < end && ath_on_grid(space, x, first.y);) {
        const ath_route_page *const page = page_at(space, (ath_cell){x, first.y});
        const int32_t length = ATH_MIN(end - x, ATH_CHUNK_WIDTH - x % ATH_CHUNK_WIDTH);
        const uint32_t *const waypoints = page ? &page->waypoints[ath_cell_in_chunk(x, first.y)] : NULL;
        for (int32_t i = 0; waypoints && i < length; i++) {
            costs[x - first.x + i] = waypoints[i] & SETTLED ? cost_in(waypoints[i]) : ATH_NO_WAY;
        }
        x += length;
    }
}

ath_cell ath_next_on_route(const ath_world *world, ath_cell cell) {
    return ath_beside(cell,
                      page_at(ath_space_of(world), cell)->waypoints[ath_cell_in_chunk(cell.x, cell.y)] & DIRECTION);
}
