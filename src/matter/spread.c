// How fire reaches things. On the grid each target counts the k fires in reach and draws once, with the chance that
// at least one of k rolls would succeed, so a crowded cell costs no more than its crowd.
// Nothing here changes an entity: the lists of the cells are being walked.
#include "matter/state.h"

#include "base/random.h"

// The four sides, and then the cell itself.
enum { HERE = ATH_SIDES, PLACES };

// For one row of a chunk: bit x of word p is set when there is fire at place p from cell x.
typedef struct row_heat {
    uint64_t things[PLACES], hot[PLACES], lit[PLACES];
} row_heat;

// A cell's burning fluid, or all its burning things.
typedef struct source {
    uint32_t count;
    uint32_t first_thing; // NO_THING for fluid
    ath_cell cell;
} source;

#define NO_THING UINT32_MAX

typedef struct sources {
    uint32_t count, fires;
    source items[2 * PLACES];
} sources;

typedef struct spreading {
    ath_world *world;
    ath_matter *matter;
    const ath_space *space;
    ath_dice for_things, for_cells;
} spreading;

// An entity index plus 1, or 0.
static uint32_t first_in(const ath_space *space, ath_cell cell) {
    return ath_chunk_at(space, cell.x, cell.y)->heads[ath_cell_in_chunk(cell.x, cell.y)];
}

static ath_cause cause_in_thing(const ath_world *world, uint32_t index) {
    const ath_on_fire *const fire = ath_value(world, index, ATH_ON_FIRE);
    return (ath_cause){fire->cause, fire->blame};
}

// Nobody is to blame for a fluid that always burns.
static ath_cause cause_in_fluid(const ath_world *world, ath_cell cell) {
    const ath_fluid_chunk *const chunk =
        ath_matter_of(world)->chunks[ath_chunk_index(ath_space_of(world), cell.x, cell.y)];
    return ath_cell_bit(chunk->was_lit, cell.x, cell.y) ? chunk->flames->causes[ath_cell_in_chunk(cell.x, cell.y)]
                                                        : (ath_cause){0};
}

// The cell has at least one.
static source burning_things(const spreading *now, ath_cell cell) {
    if (!ath_cell_bit(ath_chunk_at(now->space, cell.x, cell.y)->crowded, cell.x, cell.y)) {
        return (source){1, first_in(now->space, cell) - 1};
    }
    source things = {.first_thing = NO_THING};
    for (uint32_t link = first_in(now->space, cell); link; link = now->space->links.items[link - 1].next) {
        if (ath_holds(now->world, link - 1, ATH_ON_FIRE)) {
            things.count++;
            things.first_thing = ATH_MIN(things.first_thing, link - 1);
        }
    }
    return things;
}

static void add_source(sources *found, source one) {
    found->items[found->count++] = one;
    found->fires += one.count;
}

ATH_INLINE void find_sources(const spreading *now, const row_heat *heat, ath_cell cell, bool with_things,
                             sources *found) {
    const uint64_t bit = ath_bit((uint32_t)cell.x);
    uint32_t fluids = 0;
    uint32_t things = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        fluids |= (uint32_t)(((heat->hot[place] | heat->lit[place]) & bit) != 0) << place;
        things |= (uint32_t)((heat->things[place] & bit) != 0) << place;
    }
    found->count = found->fires = 0;
    for (; fluids; fluids &= fluids - 1) {
        add_source(found, (source){1, NO_THING, ath_step(cell, ath_lowest_bit(fluids))});
    }
    for (; with_things && things; things &= things - 1) {
        add_source(found, burning_things(now, ath_step(cell, ath_lowest_bit(things))));
    }
}

static double chance_in_tries(double chance, uint32_t tries) {
    double all_fail = 1;
    for (double fail = 1 - chance; tries; tries /= 2) {
        all_fail *= tries % 2 ? fail : 1;
        fail *= fail;
    }
    return 1 - all_fail;
}

// Whether the target catches. If so, one of the fires is drawn to be the cause.
static inline bool catches(const ath_world *world, const sources *found, uint64_t roll, float chance,
                           ath_cause *cause) {
    if (!found->count || !ath_succeeds(roll, chance_in_tries(chance, found->fires))) {
        return false;
    }
    const source *chosen = found->items;
    for (uint64_t nth = (ath_mix(roll) >> 32U) * found->fires >> 32U; nth >= chosen->count; chosen++) {
        nth -= chosen->count;
    }
    *cause = chosen->first_thing == NO_THING ? cause_in_fluid(world, chosen->cell)
                                             : cause_in_thing(world, chosen->first_thing);
    return true;
}

static bool can_catch(const ath_world *world, uint32_t index) {
    return ath_holds(world, index, ATH_FLAMMABLE) && !ath_holds(world, index, ATH_ON_FIRE);
}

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

// Leaves in `in_cell`, in index order, the entities that fire can do something to.
static bool gather_targets(const spreading *now, ath_cell cell, bool fluid_burns) {
    ath_world *const world = now->world;
    ath_indices *const targets = &now->matter->in_cell;
    targets->count = 0;
    const bool is_crowded = ath_cell_bit(ath_chunk_at(now->space, cell.x, cell.y)->crowded, cell.x, cell.y);
    for (uint32_t link = first_in(now->space, cell); link; link = now->space->links.items[link - 1].next) {
        if (can_catch(world, link - 1) || (fluid_burns && ath_holds(world, link - 1, ATH_HEALTH))) {
            (void)ATH_PUSH(&world->memory, targets, link - 1);
        }
        if (!is_crowded) {
            break; // which spares a read from memory
        }
    }
    if (targets->count > 1) {
        ath_sort_indices(targets->items, targets->count);
    }
    return targets->count;
}

static void reach_things(const spreading *now, const row_heat *heat, ath_cell cell) {
    ath_world *const world = now->world;
    const bool fluid_burns = (heat->hot[HERE] | heat->lit[HERE]) & ath_bit((uint32_t)cell.x);
    if (!gather_targets(now, cell, fluid_burns)) {
        return;
    }
    sources found;
    find_sources(now, heat, cell, !world->def.space.neighbours, &found);
    const ath_fluid_chunk *const chunk = fluid_burns ? ath_fluid_at(world, cell) : NULL;
    const ath_id fluid = chunk ? fiercest_fluid(world, chunk, cell) : 0;
    const bool is_quenched = now->matter->layers_seen && ath_quenches(world, cell);
    for (uint32_t i = 0; i < now->matter->in_cell.count; i++) {
        const uint32_t index = now->matter->in_cell.items[i];
        const uint64_t roll = ath_roll(now->for_things, ath_entity_in(world, index), 0);
        ath_contact contact = {.index = index};
        if (!is_quenched && can_catch(world, index) &&
            catches(world, &found, roll, ath_chance_unless_quenched(world, index), &contact.cause)) {
            (void)ATH_PUSH(&world->memory, &now->matter->contacts, contact);
        }
        if (chunk) {
            contact = (ath_contact){cause_in_fluid(world, cell), index, fluid};
            (void)ATH_PUSH(&world->memory, &now->matter->contacts, contact);
        }
    }
}

static void reach_fluid(const spreading *now, const row_heat *heat, ath_fluid_chunk *chunk, ath_cell cell) {
    const ath_matter_tables *const tables = ath_tables_of(now->world);
    const uint32_t layer = ath_top_layer(chunk, ath_slot(cell.x, cell.y), tables->flammable);
    ath_cause cause = {0};
    if (!(heat->hot[HERE] & ath_bit((uint32_t)cell.x))) {
        const uint64_t roll = ath_roll(now->for_cells, ath_cell_number(cell), 0);
        const float chance = tables->materials[tables->layers[layer].material].burns.ignition_chance;
        sources found;
        find_sources(now, heat, cell, true, &found);
        if (!catches(now->world, &found, roll, chance, &cause)) {
            return;
        }
    }
    ath_light_fluid(now->world, chunk, cell, layer, cause, cause.event ? 0 : ath_endless_fire_near(now->world, cell));
}

// One kind of fire in a chunk and in the four around it.
typedef struct fire_map {
    const uint64_t *places[PLACES];
} fire_map;

// Returns the cells that it reaches.
static inline uint64_t shift_rows(const fire_map *map, uint32_t row, uint64_t shifted[PLACES]) {
    const uint64_t *const here = map->places[HERE];
    shifted[ATH_ABOVE] = row > 0 ? here[row - 1] : map->places[ATH_ABOVE][ATH_CHUNK_HEIGHT - 1];
    shifted[ATH_LEFT] = here[row] << 1U | map->places[ATH_LEFT][row] >> 63U;
    shifted[ATH_RIGHT] = here[row] >> 1U | map->places[ATH_RIGHT][row] << 63U;
    shifted[ATH_BELOW] = row < ATH_CHUNK_HEIGHT - 1 ? here[row + 1] : map->places[ATH_BELOW][0];
    shifted[HERE] = here[row];
    return shifted[ATH_ABOVE] | shifted[ATH_LEFT] | shifted[ATH_RIGHT] | shifted[ATH_BELOW] | shifted[HERE];
}

typedef struct fire_maps {
    fire_map things, hot, lit;
} fire_maps;

static fire_maps maps_around(const spreading *now, uint32_t index) {
    static const ath_cell_bits none;
    uint32_t places[PLACES] = {[HERE] = index};
    ath_chunks_around(now->world, index, places);
    fire_maps maps;
    for (uint32_t place = 0; place < PLACES; place++) {
        const ath_fluid_chunk *const chunk = now->matter->chunks[places[place]];
        maps.things.places[place] = now->matter->burner_cells ? now->matter->burner_cells[places[place]] : none;
        maps.hot.places[place] = chunk && chunk->is_hot ? chunk->hot : none;
        maps.lit.places[place] = chunk && chunk->flames ? chunk->was_lit : none;
    }
    return maps;
}

// Rules out the cells whose one thing fire can do nothing to, and starts to fetch what the others need: walking a
// cell's list is a chain of reads from all over memory.
ATH_INLINE void sift_things(const spreading *now, const ath_chunk *chunk, const row_heat *heats, ath_cell_bits cells) {
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t plain = ~(chunk->crowded[row] | heats[row].hot[HERE] | heats[row].lit[HERE]);
        cells[row] &= ~(plain & heats[row].things[HERE]);
        for (uint64_t left = cells[row]; left; left &= left - 1) {
            ATH_PREFETCH(&chunk->heads[row * ATH_CHUNK_WIDTH + ath_lowest_bit(left)]);
        }
    }
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const uint64_t plain = ~(chunk->crowded[row] | heats[row].hot[HERE] | heats[row].lit[HERE]);
        uint64_t inert = 0;
        for (uint64_t left = cells[row]; left; left &= left - 1) {
            const uint32_t x = ath_lowest_bit(left);
            inert |= (uint64_t)!ath_holds(now->world, chunk->heads[row * ATH_CHUNK_WIDTH + x] - 1, ATH_FLAMMABLE) << x;
        }
        cells[row] &= ~(plain & inert);
        for (uint64_t left = cells[row]; left; left &= left - 1) {
            const uint32_t index = chunk->heads[row * ATH_CHUNK_WIDTH + ath_lowest_bit(left)] - 1;
            if (ath_bit(ath_lowest_bit(left)) & chunk->crowded[row]) {
                ATH_PREFETCH(&now->space->links.items[index]);
            }
            ath_warm_generation(now->world, index);
            ath_warm(now->world, index, ATH_FLAMMABLE);
            ath_warm(now->world, index, ATH_ON_FIRE);
        }
    }
}

// Returns whether fluid that always burns has anything in reach. Other fire asks for a visit in each phase.
static bool spread_in_chunk(const spreading *now, uint32_t index) {
    const fire_maps maps = maps_around(now, index);
    ath_fluid_chunk *const chunk = now->matter->chunks[index];
    const ath_chunk *const cells = &now->space->chunks[index];
    const bool has_fuel = chunk && chunk->present & ath_tables_of(now->world)->flammable;
    row_heat heats[ATH_CHUNK_HEIGHT];
    ath_cell_bits things;
    ath_cell_bits fuel;
    uint64_t near_hot = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        row_heat *const heat = &heats[row];
        const uint64_t hot = shift_rows(&maps.hot, row, heat->hot);
        const uint64_t reach =
            hot | shift_rows(&maps.things, row, heat->things) | shift_rows(&maps.lit, row, heat->lit);
        things[row] = reach & cells->occupied[row];
        fuel[row] = reach && has_fuel ? reach & ath_fuel_cells(now->world, chunk)[row] & ~heat->lit[HERE] : 0;
        near_hot |= hot & (things[row] | fuel[row]);
    }
    sift_things(now, cells, heats, things);
    const ath_cell corner = ath_chunk_corner(now->world, index);
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const int32_t y = corner.y + (int32_t)row;
        for (uint64_t left = things[row]; left; left &= left - 1) {
            reach_things(now, &heats[row], (ath_cell){corner.x + (int32_t)ath_lowest_bit(left), y});
        }
        if (fuel[row] && !(fuel[row] & ~heats[row].hot[HERE]) && ath_light_hot_row(now->world, chunk, row, fuel[row])) {
            continue;
        }
        for (uint64_t left = fuel[row]; left; left &= left - 1) {
            reach_fluid(now, &heats[row], chunk, (ath_cell){corner.x + (int32_t)ath_lowest_bit(left), y});
        }
    }
    return near_hot;
}

static void map_burners(const spreading *now) {
    enum { LOOK_AHEAD = 32 };
    ath_matter *const matter = now->matter;
    const ath_indices *const burners = &matter->burners;
    if (burners->count && !matter->burner_cells) {
        matter->burner_cells =
            ath_allocate(&now->world->memory, ((size_t)matter->chunk_count + 1) * sizeof *matter->burner_cells);
    }
    for (uint32_t i = 0; matter->burner_cells && i < burners->count; i++) {
        ath_cell cell;
        ath_warm(now->world, burners->items[ATH_MIN(i + LOOK_AHEAD, burners->count - 1)], ATH_POSITION);
        if (ath_find_cell(now->world, burners->items[i], &cell)) {
            const uint32_t index = ath_chunk_index(now->space, cell.x, cell.y);
            ath_set_cell_bit(matter->burner_cells[index], cell.x, cell.y, true);
            ath_mark_around(now->world, &matter->agendas[ATH_NEAR_FIRE], index, ath_sides_of_cell(cell.x, cell.y));
        }
    }
}

void ath_spread_on_grid(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    const spreading now = {world, matter, ath_space_of(world),
                           ath_make_dice(world->def.seed, ATH_ROLL_FIRE_SPREAD, world->now),
                           ath_make_dice(world->def.seed, ATH_ROLL_FIRE_SPREAD_TO_CELL, world->now)};
    map_burners(&now);
    ath_marks_take(&world->memory, &matter->agendas[ATH_NEAR_FIRE], &matter->work);
    for (uint32_t i = 0; i < matter->work.count && !world->memory.failed; i++) {
        if (spread_in_chunk(&now, matter->work.items[i])) {
            ath_mark(&matter->agendas[ATH_NEAR_FIRE], matter->work.items[i]);
        }
    }
    for (uint32_t i = 0; matter->burners.count && matter->burner_cells && i < matter->work.count; i++) {
        memset(matter->burner_cells[matter->work.items[i]], 0, sizeof *matter->burner_cells);
    }
}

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
        if (can_catch(world, index) && !ath_is_marked(&matter->dealt_with, index) &&
            !(grid_has_rolled && ath_find_cell(world, index, &cell)) &&
            ath_succeeds(ath_roll(dice, ath_entity_in(world, index), ath_entity_in(world, burner)),
                         chance_in_tries(ath_chance_to_catch(world, index), fires))) {
            const ath_contact contact = {.cause = cause_in_thing(world, burner), .index = index};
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
