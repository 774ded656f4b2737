// Questions about space that a host may answer itself.
#include "space/space.h"

#include "base/marks.h"

#include <math.h>

double ath_measure(const ath_world *world, const ath_position *from, const ath_position *to) {
    const double x = fabs((double)to->x - from->x);
    const double y = fabs((double)to->y - from->y);
    const double z = fabs((double)to->z - from->z);
    switch (world->catalog->settings.distance) {
    case ATH_CHEBYSHEV: return ATH_MAX(x, ATH_MAX(y, z));
    case ATH_MANHATTAN: return x + y + z;
    default: return sqrt(x * x + y * y + z * z);
    }
}

double ath_distance_between(ath_world *world, uint32_t from, uint32_t to) {
    const ath_space_hooks *const hooks = &world->def.space;
    if (hooks->distance) {
        const bool outer = ath_begin_callback(world);
        const float answer = hooks->distance(world, ath_entity_in(world, from), ath_entity_in(world, to), hooks->user);
        ath_end_callback(world, outer);
        return isnan(answer) ? -1 : answer;
    }
    const ath_position *const here = ath_lookup(world, from, ATH_POSITION);
    const ath_position *const there = ath_lookup(world, to, ATH_POSITION);
    return here && there ? ath_measure(world, here, there) : -1;
}

bool ath_distance(ath_world *world, ath_entity from, ath_entity to, float *distance) {
    if (!ath_exists(world, from) || !ath_exists(world, to) || !distance) {
        return false;
    }
    ath_enter(world);
    *distance = (float)ath_distance_between(world, ath_index(from), ath_index(to));
    return ath_leave(world) == ATH_OK && *distance >= 0;
}

static void ask_for_neighbours(ath_world *world, uint32_t index, ath_indices *found) {
    const ath_space_hooks *const hooks = &world->def.space;
    ath_words *const answer = &ath_space_of(world)->answer;
    const bool outer = ath_begin_callback(world);
    uint32_t count = 16;
    uint32_t room = 0;
    for (uint32_t tries = 0; tries < 2 && count > room && ATH_RESERVE(&world->memory, answer, count); tries++) {
        room = answer->capacity;
        count = hooks->neighbours(world, ath_entity_in(world, index), answer->items, room, hooks->user);
        count = ATH_MIN(count, ATH_MAX_ENTITIES);
    }
    ath_end_callback(world, outer);
    for (uint32_t i = 0; i < count && i < room; i++) {
        if (ath_is_live(world, answer->items[i])) {
            (void)ATH_PUSH(&world->memory, found, ath_index(answer->items[i]));
        }
    }
    ath_sort_indices(found->items, found->count);
}

static bool is_beside(const ath_world *world, const ath_position *here, const ath_position *there) {
    const ath_cell a = ath_cell_of(world, here);
    const ath_cell b = ath_cell_of(world, there);
    return (a.x == b.x || a.y == b.y) && fabs((double)here->z - there->z) <= world->def.cell_size + ATH_RANGE_SLACK;
}

bool ath_gather_neighbours(ath_world *world, uint32_t index, ath_indices *found) {
    const ath_position *const here = world->def.space.neighbours ? NULL : ath_lookup(world, index, ATH_POSITION);
    found->count = 0;
    if (here) {
        const ath_cell cell = ath_cell_of(world, here);
        ath_gather_in_box(world, (ath_cell){cell.x - 1, cell.y - 1}, (ath_cell){cell.x + 1, cell.y + 1}, found);
    } else if (world->def.space.neighbours) {
        ask_for_neighbours(world, index, found);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t other = found->items[i];
        const bool is_new = other != index && (!kept || found->items[kept - 1] != other);
        if (is_new && (!here || is_beside(world, here, ath_value(world, other, ATH_POSITION)))) {
            found->items[kept++] = other;
        }
    }
    found->count = kept;
    return !world->memory.failed;
}
