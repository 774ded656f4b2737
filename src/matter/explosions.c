// What explodes in the fire phase after it was lit, and what its blast reaches.
#include "matter/state.h"

#include "base/random.h"
#include "ecs/events.h"
#include "ecs/write.h"
#include "vitals/vitals.h"

#include <stdlib.h>

typedef struct box {
    ath_cell low, high;
} box;

// The cells of the grid within a radius of a box, along each axis.
static box widened(const ath_world *world, box inner, float radius) {
    const int32_t reach = (int32_t)ATH_MIN((radius + ATH_RANGE_SLACK) / world->def.cell_size, ATH_MAX_GRID_SIDE);
    return (box){
        {ATH_MAX(inner.low.x - reach, 0), ATH_MAX(inner.low.y - reach, 0)},
        {ATH_MIN(inner.high.x + reach, world->def.width - 1), ATH_MIN(inner.high.y + reach, world->def.height - 1)}};
}

// Fills `disc` with how many cells a blast reaches to each side, in its own row and in those further away.
// Distance is from cell to cell, so that it does not matter where in its cell the host puts a thing.
static void measure_disc(ath_world *world, float radius) {
    ath_matter *const matter = ath_matter_of(world);
    const float size = world->def.cell_size;
    const ath_cell far = widened(world, (box){0}, radius).high;
    matter->disc_radius = radius;
    matter->disc.count = 0;
    for (int32_t x = far.x, y = 0; x >= 0 && y <= far.y;) {
        if (ath_measure(world, (ath_point){0}, (ath_point){(float)x * size, (float)y * size, 0}) >
            radius + ATH_RANGE_SLACK) {
            x--;
        } else {
            (void)ATH_PUSH(&world->memory, &matter->disc, (uint32_t)x);
            y++;
        }
    }
}

// Takes some cells of one row of a chunk. `first` is that row's first cell.
typedef void stretch_fn(ath_world *world, const ath_blast *blast, uint32_t chunk, ath_cell first, uint64_t cells);

// Goes row by row through the cells that a blast would reach if there were no walls.
ATH_INLINE void sweep_disc(ath_world *world, const ath_blast *blast, float radius, stretch_fn *visit) {
    const ath_space *const space = ath_space_of(world);
    const ath_matter *const matter = ath_matter_of(world);
    if (matter->disc_radius != radius) {
        measure_disc(world, radius);
    }
    const ath_cell middle = blast->cell;
    const int32_t rows = (int32_t)matter->disc.count - 1;
    for (int32_t y = ATH_MAX(middle.y - rows, 0); y <= ATH_MIN(middle.y + rows, space->height - 1); y++) {
        const int32_t half = (int32_t)matter->disc.items[abs(y - middle.y)];
        const uint32_t last = (uint32_t)ATH_MIN(middle.x + half, space->width - 1);
        for (uint32_t x = (uint32_t)ATH_MAX(middle.x - half, 0); x <= last; x = (x | 63U) + 1) {
            visit(world, blast, ath_chunk_index(space, (int32_t)x, y), (ath_cell){(int32_t)(x & ~63U), y},
                  2 * ath_bit(ATH_MIN(last, x | 63U)) - ath_bit(x));
        }
    }
}

ATH_INLINE uint64_t unlit_fuel(const ath_world *world, ath_fluid_chunk *chunk, uint32_t row) {
    return ath_fuel_cells(world, chunk)[row] & ~(chunk->flames ? chunk->flames->lit[row] : 0);
}

static bool has_unlit_fuel(const ath_world *world, ath_fluid_chunk *chunk) {
    uint64_t any = 0;
    for (uint32_t row = 0; chunk && row < ATH_CHUNK_HEIGHT; row++) {
        any |= unlit_fuel(world, chunk, row);
    }
    return any;
}

// However small its blast or large the cells, an exploding fluid can light that of the cells beside it, as any fire
// can.
static float lighting_radius(const ath_world *world, ath_id material) {
    return ATH_MAX(ath_material_of(world, material)->explosion.radius, world->def.cell_size);
}

// Where it has none, a chunk's blasts need not be followed one by one.
static bool has_targets_near(const ath_world *world, const ath_fluid_chunk *chunk, float radius) {
    const ath_cell last = {chunk->corner.x + ATH_CHUNK_WIDTH - 1, chunk->corner.y + ATH_CHUNK_HEIGHT - 1};
    const box near = widened(world, (box){chunk->corner, last}, radius);
    const ath_space *const space = ath_space_of(world);
    for (int32_t y = near.low.y; y <= near.high.y; y = (int32_t)((uint32_t)y | (ATH_CHUNK_HEIGHT - 1U)) + 1) {
        for (int32_t x = near.low.x; x <= near.high.x; x = (int32_t)((uint32_t)x | 63U) + 1) {
            const uint32_t index = ath_chunk_index(space, x, y);
            if (space->chunks[index].population || has_unlit_fuel(world, ath_matter_of(world)->chunks[index])) {
                return true;
            }
        }
    }
    return false;
}

static void blow_up_row(ath_world *world, ath_fluid_chunk *chunk, uint32_t layer, uint32_t row, uint64_t cells,
                        bool has_targets) {
    ath_matter *const matter = ath_matter_of(world);
    const ath_id material = ath_tables_of(world)->layers[layer].material;
    int16_t *const depths = chunk->depths[layer] + ath_row_slot(row);
    ath_burst burst = ath_begin_burst(world, ATH_CHUNK_WIDTH);
    if (!burst.next) {
        return;
    }
    ath_amount burnt = 0;
    for (uint64_t left = cells; left; left &= left - 1) {
        const uint32_t x = ath_lowest_bit(left);
        const ath_cell cell = {chunk->corner.x + (int32_t)x, chunk->corner.y + (int32_t)row};
        burst.cause = chunk->flames->causes[row * ATH_CHUNK_WIDTH + x];
        ath_add_to_burst(
            &burst,
            (ath_event){.kind = ATH_EVENT_EXPLODED, .what = material, .x = (int16_t)cell.x, .y = (int16_t)cell.y});
        burnt += depths[x];
        depths[x] = 0;
        if (has_targets) {
            const ath_blast blast = {{burst.last_id, burst.cause.blame}, 0, cell, material};
            (void)ATH_PUSH(&world->memory, &matter->blasts, blast);
        }
    }
    ath_end_burst(world, &burst, ATH_EVENT_EXPLODED);
    matter->ledgers[layer].burnt += burnt;
    chunk->flames->lit[row] &= ~cells;
    chunk->was_lit[row] &= ~cells;
    chunk->burning[row] = chunk->hot[row] | chunk->was_lit[row];
    chunk->fuel[row] &= ~cells;
    ath_fume_in_row(world, chunk, &ath_material_of(world, material)->burns, row, cells);
}

// The ends of each run of lit cells. The processor foresees the rest of a long one.
ATH_INLINE void warm_flames(const ath_fluid_chunk *chunk, uint32_t layer) {
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t cells = chunk->was_lit[row];
        for (uint64_t ends = cells ^ (cells & cells << 1U & cells >> 1U); ends; ends &= ends - 1) {
            ATH_PREFETCH(&chunk->flames->causes[row * ATH_CHUNK_WIDTH + ath_lowest_bit(ends)]);
            ATH_PREFETCH(&chunk->depths[layer][ath_row_slot(row) + ath_lowest_bit(ends)]);
        }
    }
}

static void blow_up_layer(ath_world *world, ath_fluid_chunk *chunk, uint32_t layer) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const bool is_only_fuel = (chunk->present & tables->flammable) == ath_layer_bit(layer);
    const bool has_targets = has_targets_near(world, chunk, lighting_radius(world, tables->layers[layer].material));
    ath_cell_bits on_top;
    uint32_t sides = 0;
    warm_flames(chunk, layer);
    if (!is_only_fuel) {
        ath_find_tops(world, chunk, UINT32_MAX, ath_layer_bit(layer), on_top);
    }
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t cells = chunk->was_lit[row] & (is_only_fuel ? UINT64_MAX : on_top[row]);
        if (cells) {
            blow_up_row(world, chunk, layer, row, cells, has_targets);
            sides |= ath_sides_of_row(row, cells);
        }
    }
    ath_stir(world, chunk, sides);
}

static void blow_up_cells(ath_world *world) {
    const ath_matter *const matter = ath_matter_of(world);
    for (uint32_t i = 0; i < matter->burning_chunks.count; i++) {
        ath_fluid_chunk *const chunk = matter->chunks[matter->burning_chunks.items[i]];
        for (uint32_t layers = chunk->present & ath_tables_of(world)->explosive; layers; layers &= layers - 1) {
            blow_up_layer(world, chunk, ath_lowest_bit(layers));
        }
    }
}

static void blow_up_things(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    for (uint32_t i = 0; i < matter->eventful.count; i++) {
        const uint32_t index = matter->eventful.items[i];
        ath_blast blast = {.material = ath_made_of(world, index)};
        if (ath_material_of(world, blast.material)->explosion.radius <= 0) {
            continue;
        }
        const ath_on_fire *const fire = ath_value(world, index, ATH_ON_FIRE);
        const ath_cause outer = ath_because(world, fire->cause, fire->blame);
        blast.thing = ath_entity_in(world, index);
        blast.cause.blame = fire->blame;
        blast.cause.event =
            ath_emit(world, (ath_event){.kind = ATH_EVENT_EXPLODED, .subject = blast.thing, .what = blast.material});
        world->cause = outer;
        ath_find_whereabouts(world, index, &blast.cell);
        (void)ATH_PUSH(&world->memory, &matter->blasts, blast);
    }
}

static void light_cells(ath_world *world, const ath_blast *blast, ath_fluid_chunk *chunk, ath_cell first,
                        uint64_t cells) {
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_BLAST_IGNITES_CELL, world->now);
    for (; cells; cells &= cells - 1) {
        const ath_cell cell = {first.x + (int32_t)ath_lowest_bit(cells), first.y};
        const uint32_t layer = ath_fuel_layer(world, chunk, ath_slot(cell.x, cell.y));
        const float chance = ath_fluid_in_layer(ath_tables_of(world), layer)->burns.ignition_chance;
        if (ath_succeeds(ath_roll(dice, ath_cell_number(cell), blast->cause.event), chance) &&
            ath_cells_see(world, blast->cell, cell)) {
            ath_light_fluid(world, chunk, cell, layer, blast->cause, 0);
        }
    }
}

ATH_INLINE void light_stretch(ath_world *world, const ath_blast *blast, uint32_t index, ath_cell first,
                              uint64_t cells) {
    ath_fluid_chunk *const chunk = ath_matter_of(world)->chunks[index];
    const uint64_t fuel = chunk ? cells & unlit_fuel(world, chunk, (uint32_t)first.y % ATH_CHUNK_HEIGHT) : 0;
    if (fuel) {
        light_cells(world, blast, chunk, first, fuel);
    }
}

void ath_set_off_explosives(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    matter->blasts.count = 0;
    matter->disc_radius = 0;
    blow_up_cells(world);
    if (matter->has_lit_explosives) {
        blow_up_things(world);
    }
    for (uint32_t i = 0; i < matter->blasts.count && !world->memory.failed; i++) {
        const ath_blast *const blast = &matter->blasts.items[i];
        if (ath_on_grid(ath_space_of(world), blast->cell.x, blast->cell.y)) {
            const float radius = blast->thing ? ath_material_of(world, blast->material)->explosion.radius
                                              : lighting_radius(world, blast->material);
            sweep_disc(world, blast, radius, light_stretch);
        }
    }
}

static bool is_new_victim(const ath_world *world, uint32_t index) {
    return !ath_is_marked(&ath_matter_of(world)->dealt_with, index) &&
           (ath_holds(world, index, ATH_HEALTH) || ath_holds(world, index, ATH_FLAMMABLE));
}

static void find_in_cells(ath_world *world, const ath_blast *blast, ath_cell first, uint64_t cells) {
    const ath_space *const space = ath_space_of(world);
    ath_indices *const found = &ath_matter_of(world)->found;
    for (; cells; cells &= cells - 1) {
        const ath_cell cell = {first.x + (int32_t)ath_lowest_bit(cells), first.y};
        const uint32_t before = found->count;
        ATH_FOR_IN_CELL(each, space, cell) {
            if (is_new_victim(world, each.index)) {
                (void)ATH_PUSH(&world->memory, found, each.index);
            }
        }
        if (found->count > before && !ath_cells_see(world, blast->cell, cell)) {
            found->count = before;
        }
    }
}

ATH_INLINE void find_in_stretch(ath_world *world, const ath_blast *blast, uint32_t chunk, ath_cell first,
                                uint64_t cells) {
    const uint64_t occupied = cells & ath_space_of(world)->chunks[chunk].occupied[(uint32_t)first.y % ATH_CHUNK_HEIGHT];
    if (occupied) {
        find_in_cells(world, blast, first, occupied);
    }
}

// Adds to `contacts` those that no blast has reached yet.
static void find_victims(ath_world *world, const ath_blast *blast) {
    ath_matter *const matter = ath_matter_of(world);
    const float radius = ath_material_of(world, blast->material)->explosion.radius;
    if (blast->thing) {
        const ath_area area = ath_circle_around(world, ath_index(blast->thing), radius);
        ath_gather_in_area(world, &area, &matter->found);
    } else {
        matter->found.count = 0;
        sweep_disc(world, blast, radius, find_in_stretch);
        ath_sort_indices(matter->found.items, matter->found.count);
    }
    for (uint32_t i = 0; i < matter->found.count; i++) {
        const uint32_t index = matter->found.items[i];
        if (is_new_victim(world, index)) {
            ath_mark(&matter->dealt_with, index);
            (void)ATH_PUSH(&world->memory, &matter->contacts, ((ath_contact){blast->cause, index, blast->material}));
        }
    }
}

// The blast has taken all of its own material that it held.
static void use_up(ath_world *world, const ath_blast *blast) {
    const uint32_t index = ath_index(blast->thing);
    const uint32_t layer = ath_tables_of(world)->layer_of[blast->material];
    const ath_burns *const burns = &ath_material_of(world, blast->material)->burns;
    ath_mixture left = ath_contents_of(world, index);
    world->cause = blast->cause;
    if (left.layers & ath_layer_bit(layer)) {
        ath_matter_of(world)->ledgers[layer].burnt += ath_skim(&left, ath_layer_bit(layer), INT64_MAX).total;
        ath_store_contents(world, index, &left);
    }
    if (burns->fumes && ath_on_grid(ath_space_of(world), blast->cell.x, blast->cell.y)) {
        ath_fume(world, burns, blast->cell);
    }
    if (ath_holds(world, index, ATH_HEALTH) && !ath_holds(world, index, ATH_DEAD)) {
        ath_kill(world, index, (ath_hit){.damage_type = burns->damage_type});
    }
    ath_take(world, index, ATH_ON_FIRE);
}

// All victims are found before any is hurt, so a door that a blast breaks has sheltered what is behind it.
void ath_strike_with_blasts(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    const ath_matter_tables *const tables = ath_tables_of(world);
    matter->contacts.count = 0;
    ath_marks_reserve(&world->memory, &matter->dealt_with, ath_index_limit(world));
    for (uint32_t rank = 0; rank < tables->explosive_count; rank++) {
        for (uint32_t i = 0; i < matter->blasts.count && !world->memory.failed; i++) {
            if (matter->blasts.items[i].material == tables->explosives[rank]) {
                find_victims(world, &matter->blasts.items[i]);
            }
        }
    }
    ath_marks_take(&world->memory, &matter->dealt_with, &matter->found);
    for (uint32_t i = 0; i < matter->contacts.count && !world->memory.failed; i++) {
        const ath_contact contact = matter->contacts.items[i];
        const ath_material *const material = ath_material_of(world, contact.material);
        world->cause = contact.cause;
        ath_try_to_light(world, contact.index);
        ath_hurt(world, contact.index,
                 (ath_hit){.amount = material->explosion.damage,
                           .damage_type = material->burns.damage_type,
                           .is_burn = true});
    }
    for (uint32_t i = 0; i < matter->blasts.count && !world->memory.failed; i++) {
        if (matter->blasts.items[i].thing) {
            use_up(world, &matter->blasts.items[i]);
        }
    }
}

// What their deaths set off comes first.
void ath_clear_away_explosives(ath_world *world) {
    const ath_matter *const matter = ath_matter_of(world);
    ath_drain_signals(world);
    for (uint32_t i = 0; i < matter->blasts.count && !world->memory.failed; i++) {
        const ath_blast blast = matter->blasts.items[i];
        if (ath_is_live(world, blast.thing)) {
            world->cause = blast.cause;
            ath_delete_with_event(world, ath_index(blast.thing));
        }
    }
}
