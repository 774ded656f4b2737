// How fire reaches the things on the grid. Chunks are looked at side by side, so nothing here changes the world.
#include "matter/heat.h"

enum { CHUNKS_A_THREAD = 24 };

// Something that fire may light or hurt.
typedef struct target {
    union {
        uint64_t roll;
        const void *cause; // drawn with it
    };
    ath_fires fires;
    uint32_t index;
    bool is_caught;
} target;

typedef struct spreading {
    const ath_world *world;
    const ath_chunk *chunk;
    const ath_fluid_chunk *fluid; // may be NULL
    ath_heat heat;
} spreading;

// Of a burning cell's fluids, the one that burns and does the most harm.
static ath_id fiercest_fluid(const ath_world *world, const ath_fluid_chunk *chunk, ath_cell cell) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const uint32_t slot = ath_slot(cell.x, cell.y);
    const bool is_lit = ath_cell_bit(chunk->was_lit, cell.x, cell.y);
    uint32_t layers = tables->always_burning | (is_lit ? ath_layer_bit(ath_fuel_layer(world, chunk, slot)) : 0);
    ath_id fiercest = 0;
    for (layers &= chunk->present; layers; layers &= layers - 1) {
        const ath_id material = tables->layers[ath_lowest_bit(layers)].material;
        if (chunk->depths[ath_lowest_bit(layers)][slot] &&
            (!fiercest || tables->materials[material].burns.damage > tables->materials[fiercest].burns.damage)) {
            fiercest = material;
        }
    }
    return fiercest;
}

ATH_INLINE bool is_target(const spreading *now, uint32_t index, uint32_t spot) {
    const bool is_in_flames = ath_spot_bit(now->heat.fluids[ATH_HERE], spot);
    return (uint32_t)ath_can_catch(now->world, index) | (is_in_flames && ath_holds(now->world, index, ATH_HEALTH));
}

// Leaves out the cells whose one thing is burning already, and so can only be hurt.
static uint32_t list_spots(const spreading *now, uint16_t *spots) {
    const ath_heat *const heat = &now->heat;
    ath_cell_bits cells;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t done = heat->things[ATH_HERE][row] & ~(now->chunk->crowded[row] | heat->fluids[ATH_HERE][row]);
        cells[row] = heat->reach[row] & now->chunk->occupied[row] & ~done;
    }
    return ath_list_spots(now->chunk, cells, spots);
}

// In index order. `indices` is working memory.
static uint32_t list_crowd(const spreading *now, uint16_t spot, target *targets, uint32_t *indices) {
    uint32_t count = 0;
    ATH_FOR_IN_CELL(each, ath_space_of(now->world), ath_cell_at_spot(now->heat.corner, spot)) {
        indices[count] = each.index;
        count += is_target(now, each.index, spot);
    }
    ath_sort_indices(indices, count);
    for (uint32_t i = 0; i < count; i++) {
        targets[i] = (target){.fires.spot = spot, .index = indices[i]};
    }
    return count;
}

static uint32_t list_targets(const spreading *now, target *targets, uint32_t *indices) {
    uint16_t spots[ATH_CHUNK_CELLS];
    const uint32_t spot_count = list_spots(now, spots);
    uint32_t count = 0;
    for (uint32_t i = 0; i < spot_count; i++) {
        const uint32_t index = now->chunk->heads[spots[i]] - 1;
        if (ATH_UNLIKELY(ath_spot_bit(now->chunk->crowded, spots[i]))) {
            count += list_crowd(now, spots[i], targets + count, indices);
        } else {
            targets[count] = (target){.fires.spot = spots[i], .index = index};
            count += is_target(now, index, spots[i]);
        }
    }
    return count;
}

static uint32_t quenching_layers(const spreading *now) {
    return now->fluid ? now->fluid->present & ath_tables_of(now->world)->quenching : 0;
}

ATH_INLINE void warm_quenchers(const spreading *now, const target *targets, uint32_t count) {
    for (uint32_t layers = quenching_layers(now); layers; layers &= layers - 1) {
        for (const target *each = targets; each < targets + count; each++) {
            ATH_PREFETCH(&now->fluid->depths[ath_lowest_bit(layers)][ath_slot_at_spot(each->fires.spot)]);
        }
    }
}

static void spare_the_quenched(const spreading *now, target *targets, uint32_t count) {
    const uint32_t layers = quenching_layers(now);
    for (target *each = targets; layers && each < targets + count; each++) {
        each->is_caught &=
            !ath_deep_layers(ath_tables_of(now->world), now->fluid, ath_slot_at_spot(each->fires.spot), layers);
    }
}

// Each of these loops is short and has no branch that depends on a roll, so the processor works on several targets at
// once, and their reads from all over memory overlap.
static void roll_for_targets(spreading *now, target *targets, uint32_t count) {
    const ath_world *const world = now->world;
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_FIRE_SPREAD, world->now);
    for (target *each = targets; each < targets + count; each++) {
        ath_warm_generation(world, each->index);
        ath_warm(world, each->index, ATH_FLAMMABLE);
        if (ath_holds(world, each->index, ATH_WET)) {
            ath_warm(world, each->index, ATH_WET);
        }
        each->fires = ath_fires_at(world, &now->heat, each->fires.spot);
    }
    for (target *each = targets; each < targets + count; each++) {
        each->roll = ath_roll(dice, ath_entity_in(world, each->index), 0);
        each->is_caught =
            ath_can_catch(world, each->index) &&
            ath_succeeds_in_tries(each->roll, ath_chance_unless_quenched(world, each->index), each->fires.count);
    }
}

static uint32_t list_contacts(spreading *now, target *targets, uint32_t target_count, ath_contact *contacts) {
    uint32_t reached = 0;
    for (uint32_t i = 0; i < target_count; i++) {
        targets[reached] = targets[i];
        reached += targets[i].is_caught | ath_spot_bit(now->heat.fluids[ATH_HERE], targets[i].fires.spot);
    }
    for (target *each = targets; each < targets + reached; each++) {
        each->cause = each->is_caught ? ath_draw_cause(now->world, &now->heat, each->fires, each->roll) : NULL;
        ATH_PREFETCH(each->cause);
    }
    uint32_t count = 0;
    for (const target *each = targets; each < targets + reached; each++) {
        if (each->is_caught) {
            contacts[count++] = (ath_contact){ath_read_cause(each->cause), each->index};
        }
        if (now->fluid && ath_spot_bit(now->heat.fluids[ATH_HERE], each->fires.spot)) {
            const ath_cell cell = ath_cell_at_spot(now->heat.corner, each->fires.spot);
            contacts[count++] = (ath_contact){ath_read_cause(ath_cause_in_fluid(now->world, cell)), each->index,
                                              fiercest_fluid(now->world, now->fluid, cell)};
        }
    }
    return count;
}

// A thing makes at most two contacts. The room for a third holds the targets.
static uint32_t spread_in_chunk(void *task, uint32_t job, void *results, uint32_t room) {
    _Static_assert(sizeof(target) <= sizeof(ath_contact), "a target must fit in the room for a contact");
    const ath_world *const world = task;
    const uint32_t index = ath_matter_of(world)->work.items[job];
    spreading now;
    now.world = world;
    now.chunk = &ath_space_of(world)->chunks[index];
    now.fluid = ath_matter_of(world)->chunks[index];
    const uint32_t population = now.chunk->population;
    if (!population || room < 3 * population) {
        return 3 * population;
    }
    ath_warm_next_chunk(world, job);
    target *const targets = (target *)(void *)((ath_contact *)results + room - population);
    ath_find_heat(world, index, !world->def.space.neighbours, &now.heat);
    const uint32_t count = list_targets(&now, targets, results);
    warm_quenchers(&now, targets, count);
    roll_for_targets(&now, targets, count);
    spare_the_quenched(&now, targets, count);
    return list_contacts(&now, targets, count, results);
}

const ath_contact *ath_spread_to_things(ath_world *world, uint32_t *count) {
    ath_matter *const matter = ath_matter_of(world);
    const ath_jobs jobs = {spread_in_chunk, world, matter->work.count, CHUNKS_A_THREAD};
    return ath_reap(&world->memory, &world->def.threads, &matter->harvest, jobs, sizeof(ath_contact), count);
}
