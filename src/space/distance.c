// Questions about space that a host may answer itself.
#include "space/space.h"

#include "base/marks.h"

double ath_ask_distance(ath_world *world, uint32_t from, uint32_t to) {
    const ath_space_hooks *const hooks = &world->def.space;
    const bool outer = ath_begin_callback(world);
    const float answer = hooks->distance(world, ath_entity_in(world, from), ath_entity_in(world, to), hooks->user);
    ath_end_callback(world, outer);
    return isnan(answer) ? -1 : answer;
}

bool ath_distance(ath_world *world, ath_entity from, ath_entity to, float *distance) {
    if (!ath_exists(world, from) || !ath_exists(world, to) || !distance) {
        return false;
    }
    ath_enter(world);
    *distance = (float)ath_distance_between(world, ath_index(from), ath_index(to));
    return ath_leave(world) == ATH_OK && *distance >= 0;
}

void ath_ask_host(ath_world *world, ath_asking_fn *ask, const void *question, ath_indices *found) {
    ath_words *const answer = &ath_space_of(world)->answer;
    const bool outer = ath_begin_callback(world);
    uint32_t count = 16;
    uint32_t room = 0;
    for (uint32_t tries = 0; tries < 2 && count > room && ATH_RESERVE(&world->memory, answer, count); tries++) {
        room = answer->capacity;
        count = ask(world, question, answer->items, room);
        count = ATH_MIN(count, ATH_MAX_ENTITIES);
    }
    ath_end_callback(world, outer);
    found->count = 0;
    for (uint32_t i = 0; i < count && i < room; i++) {
        if (ath_is_live(world, answer->items[i])) {
            (void)ATH_PUSH(&world->memory, found, ath_index(answer->items[i]));
        }
    }
    ath_sort_indices(found->items, found->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        found->items[kept] = found->items[i];
        kept += !kept || found->items[kept - 1] != found->items[i];
    }
    found->count = kept;
}

static uint32_t ask_for_neighbours(ath_world *world, const void *entity, ath_entity *found, uint32_t capacity) {
    return world->def.space.neighbours(world, *(const ath_entity *)entity, found, capacity, world->def.space.user);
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
        ath_ask_host(world, ask_for_neighbours, &(ath_entity){ath_entity_in(world, index)}, found);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t other = found->items[i];
        if (other != index && (!here || is_beside(world, here, ath_value(world, other, ATH_POSITION)))) {
            found->items[kept++] = other;
        }
    }
    found->count = kept;
    return !world->memory.failed;
}
