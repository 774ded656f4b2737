// What reactions make besides fluids: solids, which raise the floor, and entities.
#include "matter/state.h"

#include "base/random.h"
#include "ecs/write.h"

void ath_leave_deposit(ath_world *world, ath_deposit deposit) {
    if (deposit.amount && ath_on_grid(ath_space_of(world), deposit.cell.x, deposit.cell.y)) {
        deposit.cause = world->cause.event;
        (void)ATH_PUSH(&world->memory, &ath_matter_of(world)->deposits, deposit);
    }
}

// A floor that reaches the ceiling is a wall.
static void raise_floor(ath_world *world, ath_deposit deposit) {
    const ath_amount ceiling = ath_matter_of(world)->ceiling;
    ath_terrain terrain = ath_get_terrain(world, deposit.cell.x, deposit.cell.y);
    terrain.floor = ATH_MIN(terrain.floor + deposit.amount, ceiling);
    terrain.solid |= terrain.floor == ceiling;
    ath_set_terrain(world, deposit.cell.x, deposit.cell.y, &terrain);
}

static bool has_one(ath_world *world, ath_cell cell, ath_id prefab) {
    ath_indices *const found = &ath_matter_of(world)->found;
    ath_gather_in_box(world, cell, cell, found);
    for (uint32_t i = 0; i < found->count; i++) {
        const ath_id *const own = ath_lookup(world, found->items[i], ATH_PREFAB);
        if (own && *own == prefab) {
            return true;
        }
    }
    return false;
}

static void spawn(ath_world *world, ath_deposit deposit) {
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_REACTION_SPAWNS, world->now);
    const uint64_t roll = ath_roll(dice, ath_cell_number(deposit.cell), ath_next_occurrence(world));
    if (!ath_succeeds(roll, (double)deposit.amount / ATH_CERTAIN) || has_one(world, deposit.cell, deposit.prefab)) {
        return;
    }
    const ath_entity entity = ath_create_with_event(world, deposit.prefab);
    if (entity) {
        const ath_point corner = {world->def.origin_x, world->def.origin_y, 0};
        ath_place_at(world, ath_index(entity), ath_point_in_cell(world, deposit.cell, corner));
    }
}

void ath_settle_deposits(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    for (uint32_t i = 0; i < matter->deposits.count && !world->memory.failed; i++) {
        const ath_deposit deposit = matter->deposits.items[i];
        ath_because(world, deposit.cause, 0);
        (deposit.prefab ? spawn : raise_floor)(world, deposit);
    }
    matter->deposits.count = 0;
}
