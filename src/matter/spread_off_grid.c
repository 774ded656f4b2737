// How fire passes between things that the grid cannot answer for. Nothing here changes an entity.
#include "matter/heat.h"

static bool are_together(const ath_world *world, uint32_t first, uint32_t second) {
    const ath_position *const a = ath_value(world, first, ATH_POSITION);
    const ath_position *const b = ath_value(world, second, ATH_POSITION);
    const ath_cell here = ath_cell_of(world, a);
    const ath_cell there = ath_cell_of(world, b);
    return here.x == there.x && here.y == there.y && a->z == b->z;
}

// Fires in one cell and at one height reach the same things, so the first rolls for all. Returns how many they are.
static uint32_t join_fires(ath_world *world, uint32_t burner) {
    ath_matter *const matter = ath_matter_of(world);
    uint32_t fires = 1;
    for (uint32_t i = 0; i < matter->found.count && !world->def.space.neighbours; i++) {
        const uint32_t other = matter->found.items[i];
        if (ath_holds(world, other, ATH_ON_FIRE) && are_together(world, burner, other)) {
            ath_mark(&matter->dealt_with, other);
            fires++;
        }
    }
    return fires;
}

static void spread_from(ath_world *world, uint32_t burner, ath_dice dice) {
    ath_matter *const matter = ath_matter_of(world);
    ath_cell cell;
    const bool grid_has_rolled = !world->def.space.neighbours && ath_find_cell(world, burner, &cell);
    const bool is_inland =
        grid_has_rolled && cell.x > 0 && cell.y > 0 && cell.x < world->def.width - 1 && cell.y < world->def.height - 1;
    if (is_inland || !ath_gather_neighbours(world, burner, &matter->found) ||
        !ath_marks_reserve(&world->memory, &matter->dealt_with, ath_index_limit(world))) {
        return;
    }
    const uint32_t fires = join_fires(world, burner);
    for (uint32_t i = 0; i < matter->found.count; i++) {
        const uint32_t index = matter->found.items[i];
        if (ath_can_catch(world, index) && !ath_is_marked(&matter->dealt_with, index) &&
            !(grid_has_rolled && ath_find_cell(world, index, &cell)) &&
            ath_succeeds_in_tries(ath_roll(dice, ath_entity_in(world, index), ath_entity_in(world, burner)),
                                  ath_chance_to_catch(world, index), fires)) {
            const ath_contact contact = {.cause = ath_read_cause(ath_value(world, burner, ATH_ON_FIRE)),
                                         .index = index};
            (void)ATH_PUSH(&world->memory, &matter->contacts, contact);
            ath_mark(&matter->dealt_with, index);
        }
    }
}

void ath_spread_off_grid(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    if (!matter->burners.count || (!world->def.space.neighbours && !ath_space_of(world)->loose_population) ||
        !ath_marks_reserve(&world->memory, &matter->dealt_with, ath_index_limit(world))) {
        return;
    }
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_FIRE_SPREAD, world->now);
    for (uint32_t i = 0; i < matter->burners.count && !world->memory.failed; i++) {
        if (!ath_is_marked(&matter->dealt_with, matter->burners.items[i])) {
            spread_from(world, matter->burners.items[i], dice);
        }
    }
    ath_marks_take(&world->memory, &matter->dealt_with, &matter->found);
}
