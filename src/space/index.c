// Which entities are where: a doubly linked list for each cell of the grid, and hashed lists for the rest.
#include "space/space.h"

#include "athanor/spell.h"
#include "base/marks.h"
#include "base/random.h"

enum { LOOSE_SHIFT = 3 }; // off the grid, a square of 8 by 8 cells shares a list
enum { LONGEST_SEARCH = 4 };

static int32_t square_of(int32_t cell) {
    return (int32_t)(((uint32_t)cell + 0x80000000U) >> LOOSE_SHIFT);
}

static uint32_t *loose_head(const ath_space *space, int32_t square_x, int32_t square_y) {
    return &space->loose.items[ath_mix((uint64_t)square_x << 32U | (uint32_t)square_y) & (space->loose.count - 1)];
}

static uint32_t *head_of(const ath_space *space, ath_cell cell) {
    return ath_on_grid(space, cell.x, cell.y)
               ? &ath_chunk_at(space, cell.x, cell.y)->heads[ath_cell_in_chunk(cell.x, cell.y)]
               : loose_head(space, square_of(cell.x), square_of(cell.y));
}

static void link_in(ath_space *space, uint32_t *head, uint32_t index, bool goes_last) {
    ath_link *const links = space->links.items;
    const uint32_t first = *head;
    const uint32_t last = first ? links[first - 1].previous : index + 1;
    links[index] = (ath_link){goes_last ? 0 : first, last};
    if (first) {
        links[first - 1].previous = index + 1;
    }
    *(first && goes_last ? &links[last - 1].next : head) = index + 1;
}

static ath_cell cell_of_entity(const ath_world *world, uint32_t index) {
    return ath_cell_of(world, ath_value(world, index, ATH_POSITION));
}

static bool grow_loose(ath_world *world, ath_space *space) {
    ath_indices old = space->loose;
    const uint32_t count = old.count ? old.count * 2 : 64;
    ath_indices grown = {ath_allocate(&world->memory, count * sizeof(uint32_t)), count, count};
    if (!grown.items) {
        return false;
    }
    space->loose = grown;
    for (uint32_t list = 0; list < old.count; list++) {
        for (uint32_t link = old.items[list]; link;) {
            const uint32_t index = link - 1;
            link = space->links.items[index].next;
            link_in(space, head_of(space, cell_of_entity(world, index)), index, false);
        }
    }
    ATH_FREE_ARRAY(&world->memory, &old);
    return true;
}

static bool make_room(ath_world *world, ath_space *space, ath_cell cell) {
    if (!ATH_RESERVE(&world->memory, &space->links, ath_index_limit(world))) {
        return false;
    }
    space->links.count = ath_index_limit(world);
    if (!ath_on_grid(space, cell.x, cell.y)) {
        return space->loose_population < space->loose.count || grow_loose(world, space);
    }
    ath_chunk *const chunk = ath_chunk_at(space, cell.x, cell.y);
    if (!chunk->heads) {
        chunk->heads = ath_new_cell_table(world, ATH_CHUNK_CELLS * sizeof *chunk->heads);
    }
    return chunk->heads;
}

void ath_index_add(ath_world *world, uint32_t index, ath_cell cell) {
    ath_space *const space = ath_space_of(world);
    if (world->memory.failed || !make_room(world, space, cell)) {
        return;
    }
    link_in(space, head_of(space, cell), index, ath_holds(world, index, ATH_PROJECTILE));
    if (ath_on_grid(space, cell.x, cell.y)) {
        ath_chunk *const chunk = ath_chunk_at(space, cell.x, cell.y);
        ath_set_cell_bit(chunk->occupied, cell.x, cell.y, true);
        ath_set_cell_bit(chunk->crowded, cell.x, cell.y, space->links.items[index].previous != index + 1);
        if (ath_is_person(world, index)) {
            ath_set_cell_bit(chunk->peopled, cell.x, cell.y, true);
        }
        chunk->population++;
    } else {
        space->loose_population++;
    }
}

void ath_index_person(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_position *const position = after && !before ? ath_position_of(world, ath_index(entity)) : NULL;
    const ath_cell cell = position ? ath_cell_of(world, position) : (ath_cell){-1, -1};
    // One that is not in the index yet is seen to when it is added.
    if (ath_on_grid(ath_space_of(world), cell.x, cell.y) && ath_first_in_cell(ath_space_of(world), cell)) {
        ath_set_cell_bit(ath_chunk_at(ath_space_of(world), cell.x, cell.y)->peopled, cell.x, cell.y, true);
    }
}

// A long list is not searched, or emptying a crowded cell would take the square of its crowd.
static bool may_have_person(const ath_world *world, uint32_t link) {
    for (uint32_t tries = 0; link && tries < LONGEST_SEARCH && !ath_is_person(world, link - 1); tries++) {
        link = ath_space_of(world)->links.items[link - 1].next;
    }
    return link;
}

void ath_index_remove(ath_world *world, uint32_t index, ath_cell cell) {
    ath_space *const space = ath_space_of(world);
    // After a failed allocation the entity may never have been added.
    if (world->memory.failed) {
        return;
    }
    const ath_link link = space->links.items[index];
    uint32_t *const head = head_of(space, cell);
    *(*head == index + 1 ? head : &space->links.items[link.previous - 1].next) = link.next;
    const uint32_t first = *head;
    if (first) {
        space->links.items[(link.next ? link.next : first) - 1].previous = link.previous;
    }
    if (ath_on_grid(space, cell.x, cell.y)) {
        ath_chunk *const chunk = ath_chunk_at(space, cell.x, cell.y);
        ath_set_cell_bit(chunk->occupied, cell.x, cell.y, first);
        ath_set_cell_bit(chunk->crowded, cell.x, cell.y, first && space->links.items[first - 1].next);
        if (ath_cell_bit(chunk->peopled, cell.x, cell.y) && !may_have_person(world, first)) {
            ath_set_cell_bit(chunk->peopled, cell.x, cell.y, false);
        }
        chunk->population--;
    } else {
        space->loose_population--;
    }
}

// Adds the cells that have something, as a chunk's index times its cells plus the cell's, and starts to fetch them.
static void gather_row(ath_world *world, int32_t y, int32_t low, int32_t high, bool only_peopled, ath_indices *found) {
    const ath_space *const space = ath_space_of(world);
    const uint32_t row = (uint32_t)y % ATH_CHUNK_HEIGHT;
    for (int32_t x = low; x <= high; x = (int32_t)((uint32_t)x | 63U) + 1) {
        const uint32_t index = ath_chunk_index(space, x, y);
        const ath_chunk *const chunk = &space->chunks[index];
        uint64_t cells = (only_peopled ? chunk->peopled : chunk->occupied)[row] >> ((uint32_t)x % 64);
        cells &= high - x >= 63 ? UINT64_MAX : ath_bit((uint32_t)(high - x + 1)) - 1;
        for (; cells; cells &= cells - 1) {
            const uint32_t cell = ath_cell_in_chunk(x, y) + ath_lowest_bit(cells);
            ATH_PREFETCH(&chunk->heads[cell]);
            (void)ATH_PUSH(&world->memory, found, index * ATH_CHUNK_CELLS + cell);
        }
    }
}

// Marks an entity in `found` that may have another after it in its list.
enum { GOES_ON = 1U << 30U };

_Static_assert(ATH_MAX_ENTITIES <= GOES_ON, "an index must leave room for the mark");

// Replaces those cells with their entities. The lists are followed side by side, so that their reads from memory
// overlap.
static void follow_lists(ath_world *world, ath_indices *found) {
    const ath_chunk *const chunks = ath_space_of(world)->chunks;
    const ath_link *const links = ath_space_of(world)->links.items;
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t index = chunks[found->items[i] / ATH_CHUNK_CELLS].heads[found->items[i] % ATH_CHUNK_CELLS] - 1;
        ATH_PREFETCH(&links[index]);
        ath_warm(world, index, ATH_POSITION);
        ath_warm_generation(world, index);
        found->items[i] = index | GOES_ON;
    }
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t index = found->items[i] % GOES_ON;
        const ath_link link = found->items[i] & GOES_ON ? links[index] : (ath_link){0};
        found->items[i] = index;
        if (link.next) {
            ATH_PREFETCH(&links[ath_leads_to_last(link) ? index : link.next - 1]);
            (void)ATH_PUSH(&world->memory, found, (link.next - 1) | (ath_leads_to_last(link) ? 0 : GOES_ON));
        }
    }
}

static void gather_list(ath_world *world, uint32_t link, ath_cell low, ath_cell high, ath_indices *found) {
    for (; link; link = ath_space_of(world)->links.items[link - 1].next) {
        const ath_cell cell = cell_of_entity(world, link - 1);
        if (cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y) {
            (void)ATH_PUSH(&world->memory, found, link - 1);
        }
    }
}

// Squares can share a list, so each takes only the part of the box that lies in it.
static void gather_square(ath_world *world, ath_cell square, ath_cell low, ath_cell high, ath_indices *found) {
    const int32_t side = 1 << LOOSE_SHIFT;
    const int32_t x = (square.x - square_of(0)) * side;
    const int32_t y = (square.y - square_of(0)) * side;
    gather_list(world, *loose_head(ath_space_of(world), square.x, square.y),
                (ath_cell){ATH_MAX(low.x, x), ATH_MAX(low.y, y)},
                (ath_cell){ATH_MIN(high.x, x + side - 1), ATH_MIN(high.y, y + side - 1)}, found);
}

static void gather_loose(ath_world *world, ath_cell low, ath_cell high, ath_indices *found) {
    const ath_space *const space = ath_space_of(world);
    const ath_cell first = {square_of(low.x), square_of(low.y)};
    const ath_cell last = {square_of(high.x), square_of(high.y)};
    if ((int64_t)(last.x - first.x + 1) * (last.y - first.y + 1) >= space->loose.count) {
        for (uint32_t list = 0; list < space->loose.count; list++) {
            gather_list(world, space->loose.items[list], low, high, found);
        }
        return;
    }
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            gather_square(world, (ath_cell){x, y}, low, high, found);
        }
    }
}

static bool gather(ath_world *world, ath_cell low, ath_cell high, bool only_peopled, ath_indices *found) {
    const ath_space *const space = ath_space_of(world);
    found->count = 0;
    if (world->memory.failed) {
        return false;
    }
    for (int32_t y = ATH_MAX(low.y, 0); y <= high.y && y < space->height; y++) {
        gather_row(world, y, ATH_MAX(low.x, 0), ATH_MIN(high.x, space->width - 1), only_peopled, found);
    }
    follow_lists(world, found);
    if (space->loose_population && !(ath_on_grid(space, low.x, low.y) && ath_on_grid(space, high.x, high.y))) {
        gather_loose(world, low, high, found);
    }
    return !world->memory.failed;
}

bool ath_gather_persons(ath_world *world, ath_cell low, ath_cell high, ath_indices *found) {
    return gather(world, low, high, true, found);
}

bool ath_gather_in_box(ath_world *world, ath_cell low, ath_cell high, ath_indices *found) {
    const bool is_whole = gather(world, low, high, false, found);
    ath_sort_indices(found->items, found->count);
    return is_whole;
}

ath_entity ath_one_in_cell(const ath_world *world, ath_cell cell, ath_id component, ath_entity except) {
    const ath_space *const space = ath_space_of(world);
    uint32_t first = UINT32_MAX;
    ATH_FOR_IN_CELL(each, space, cell) {
        if (each.index < first && ath_holds(world, each.index, component) && !ath_holds(world, each.index, ATH_DEAD) &&
            ath_entity_in(world, each.index) != except) {
            first = each.index;
        }
    }
    return first == UINT32_MAX ? 0 : ath_entity_in(world, first);
}

uint32_t ath_entities_at(ath_world *world, int32_t x, int32_t y, ath_entity *found, uint32_t capacity) {
    ath_indices *const indices = world ? &ath_space_of(world)->scratch : NULL;
    if (!indices || !ath_gather_in_box(world, (ath_cell){x, y}, (ath_cell){x, y}, indices)) {
        return 0;
    }
    for (uint32_t i = 0; found && i < capacity && i < indices->count; i++) {
        found[i] = ath_entity_in(world, indices->items[i]);
    }
    return indices->count;
}
