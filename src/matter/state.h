// What the matter module keeps in a world, and the functions that its files share.
#ifndef ATH_MATTER_STATE_H
#define ATH_MATTER_STATE_H

#include "base/harvest.h"
#include "base/marks.h"
#include "matter/kernels.h"
#include "matter/matter.h"

// Blocks of one size, which are reused and freed only with the world.
typedef struct ath_stockpile {
    ath_plot plot;
    void *spare;
} ath_stockpile;

// Fluid that is looking for room.
typedef struct ath_spill {
    ath_cell cell;
    uint32_t layer;
    ath_amount volume;
} ath_spill;

// Something that fire has reached in this phase.
typedef struct ath_contact {
    ath_cause cause;
    uint32_t index;
    ath_id material; // of the burning fluid that hurts it; 0 when it catches fire
} ath_contact;

// The cells of a chunk in which things were burning when the fire phase began.
typedef struct ath_pyre {
    uint32_t chunk;
    bool has_throngs;
    ath_cell_bits cells;
    ath_cell_bits throngs; // those with more than one
} ath_pyre;

// An explosion in this phase.
typedef struct ath_blast {
    ath_cause cause;
    ath_entity thing; // 0 for a cell's fluid
    ath_cell cell;    // off the grid if the thing is
    ath_id material;
} ath_blast;

// What a reaction has left in a cell.
typedef struct ath_deposit {
    ath_cell cell;
    ath_id prefab;     // 0 for a solid
    ath_amount amount; // the solid's height, or the entity's chance out of ATH_CERTAIN
    uint64_t cause;
} ath_deposit;

// The search for room: cells are numbered row by row.
typedef struct ath_search {
    ath_marks seen;
    ath_indices ring, next, rooms;
    bool seen_is_full; // the last search found no room, and nothing has changed since
} ath_search;

typedef struct ath_derivation {
    ath_id material;
    float mass;
    ath_flammable flammable;
} ath_derivation;

// What is known of the things in a chunk, so that those for which nothing has changed are left alone.
typedef struct ath_census {
    ath_cell_bits reactive; // may hold a thing whose material reacts with a fluid
    ath_cell_bits news;     // a thing has come or changed since the last wetness phase here
    ath_cell_bits felt[];   // as of that phase, for each layer that wets or quenches
} ath_census;

// Fluids that are together in one place.
typedef struct ath_mixture {
    ath_amount volumes[ATH_MAX_FLUIDS]; // by layer
    ath_amount total;
    uint32_t layers;
} ath_mixture;

#define ATH_MOST_HELD (INT64_C(1000000) * ATH_UNIT) // by a body, and in one effect

// The sets of chunks that the phases must look at next. Looking at more would change nothing.
enum { ATH_TO_FLOW, ATH_TO_REACT, ATH_TO_MEET, ATH_TO_SOAK, ATH_TO_SURVEY, ATH_NEAR_FIRE, ATH_AGENDAS };

typedef struct ath_matter {
    const ath_kernels *kernels;
    int16_t ceiling;
    uint32_t chunk_count;     // also the index that stands for a chunk beyond the map
    ath_fluid_chunk **chunks; // NULL where it is dry
    ath_census **censuses;    // by chunk; NULL until fluid has come near things there
    ath_stockpile chunk_stock, plane_stock, flame_stock, census_stock;
    ath_ledger ledgers[ATH_MAX_FLUIDS]; // by layer, without `lying`

    ath_marks agendas[ATH_AGENDAS];
    uint32_t hot_count;   // of chunks
    uint32_t layers_seen; // those that any chunk has had

    // Working memory.
    ath_indices work, burning_chunks, found, in_cell, stirred;
    ath_indices burners, eventful; // the second has those that do more than lose fuel
    ATH_ARRAY(ath_pyre) pyres;
    ath_indices pyre_numbers; // by chunk, plus 1
    ath_harvest harvest;
    ATH_ARRAY(ath_blast) blasts;
    ath_indices disc; // the shape of a blast of `disc_radius`
    float disc_radius;
    ATH_ARRAY(ath_deposit) deposits;
    ATH_ARRAY(ath_flow_job) flow_jobs;
    ATH_ARRAY(ath_reaction_job) reaction_jobs;
    ATH_ARRAY(ath_spill) spills;
    ATH_ARRAY(ath_contact) contacts;
    ath_marks dealt_with; // entities that a step has picked, or is done with; empty between steps
    ath_search search;
    ath_derivation last_derived;
    bool has_lit_explosives; // among the burners
    bool is_booked;          // the container that is being written has its change in the ledger already
} ath_matter;

static inline ath_matter *ath_matter_of(const ath_world *world) {
    return world->states[ATH_STATE_MATTER];
}

// NULL where it is dry, or beyond the map.
static inline ath_fluid_chunk *ath_fluid_at(const ath_world *world, ath_cell cell) {
    const ath_space *const space = ath_space_of(world);
    return ath_on_grid(space, cell.x, cell.y) ? ath_matter_of(world)->chunks[ath_chunk_index(space, cell.x, cell.y)]
                                              : NULL;
}

// The id of what an entity is made of, or 0.
static inline ath_id ath_made_of(const ath_world *world, uint32_t index) {
    const ath_id *const material = ath_lookup_sized(world, index, ATH_MATERIAL, sizeof *material);
    return material ? *material : 0;
}

// False when it has no position of its own, or one off the grid.
static inline bool ath_find_cell(const ath_world *world, uint32_t index, ath_cell *cell) {
    *cell = ath_cell_or_nowhere(world, ath_position_of(world, index));
    return ath_on_grid(ath_space_of(world), cell->x, cell->y);
}

// The cell that an entity or its holder is in. False if that is nowhere, or off the grid.
static inline bool ath_find_whereabouts(const ath_world *world, uint32_t index, ath_cell *cell) {
    *cell = ath_cell_or_nowhere(world, ath_whereabouts(world, index));
    return ath_on_grid(ath_space_of(world), cell->x, cell->y);
}

// A cell, and then the four beside it.
static inline ath_cell ath_nth_in_reach(ath_cell cell, uint32_t nth) {
    return ath_step(cell, nth ? nth - 1 : ATH_SIDES);
}

// A material as an event's `detail`; 0 if it does not fit there.
static inline uint16_t ath_as_detail(ath_id material) {
    return material <= UINT16_MAX ? (uint16_t)material : 0;
}

// Starts to fetch where things are in the chunk that follows one of `work`, and the head of its fluid.
ATH_INLINE void ath_warm_next_chunk(const ath_world *world, uint32_t nth) {
    const ath_indices *const work = &ath_matter_of(world)->work;
    const uint32_t index = work->items[ATH_MIN(nth + 1, work->count - 1)];
    const ath_chunk *const chunk = &ath_space_of(world)->chunks[index];
    for (uint32_t row = 0; row <= ATH_CHUNK_HEIGHT; row += 8) {
        ATH_PREFETCH(chunk->occupied + row);
        ATH_PREFETCH(chunk->crowded + row);
    }
    ATH_PREFETCH(&chunk->population);
    ATH_PREFETCH(ath_matter_of(world)->chunks[index]);
}

// fluids.c
// ATH_NO_LAYER for any id but a fluid's.
uint32_t ath_layer_of(const ath_world *world, ath_id fluid);
ath_result ath_check_volume(ath_world *world, ath_id fluid, ath_amount volume);
ath_mixture ath_mixture_at(const ath_world *world, ath_cell cell);

// containers.c
// After a save has been read, perhaps with other materials that flow and react.
void ath_recount_containers(ath_world *world);
void ath_declare_containers(ath_content *content);
// Empty if the container is NULL, or the entity has none.
ath_mixture ath_mixture_in(const ath_world *world, const ath_container *container);
ath_mixture ath_contents_of(const ath_world *world, uint32_t index);
// Takes up to `most` of `layers`, from the top down.
ath_mixture ath_skim(ath_mixture *from, uint32_t layers, ath_amount most);
// 0 for what has no container, or is dead.
ath_amount ath_room_left(const ath_world *world, uint32_t index);
// Replaces what a container holds. The caller books where the difference came from or went.
void ath_store_contents(ath_world *world, uint32_t index, const ath_mixture *mixture);
// These two spill where the entity is: fluid that is neither lying nor held, and what its container holds.
void ath_let_out(ath_world *world, uint32_t index, uint32_t layer, ath_amount volume);
void ath_tip_out(ath_world *world, uint32_t index, ath_amount most);
// Gives a thing made of fluid its mass of it to spill, unless it has a container of its own.
void ath_shape_body(ath_world *world, uint32_t index);

// chunks.c. Those that return a pointer give NULL when memory runs out.
ath_cell ath_chunk_corner(const ath_world *world, uint32_t index);
void ath_chunks_around(const ath_world *world, uint32_t index, uint32_t around[ATH_SIDES]);
// Marks the chunk, and those beyond the sides in `sides`.
void ath_mark_around(const ath_world *world, ath_marks *marks, uint32_t index, uint32_t sides);
// These three make what is missing.
ath_fluid_chunk *ath_need_chunk(ath_world *world, uint32_t index);
int16_t *ath_need_depths(ath_world *world, ath_fluid_chunk *chunk, uint32_t layer);
ath_flames *ath_need_flames(ath_world *world, ath_fluid_chunk *chunk);
// Its contents are whatever they last were.
void *ath_take_block(ath_world *world, ath_stockpile *stock, size_t size);
// NULL for NULL.
void *ath_copy_block(ath_world *world, ath_stockpile *stock, const void *block, size_t size);
int16_t *ath_take_plane(ath_world *world);
void ath_give_back(ath_stockpile *stock, void *block);
// Gives back the planes of `layers`, and the chunk itself if that leaves nothing in it.
void ath_drop_layers(ath_world *world, ath_fluid_chunk *chunk, uint32_t layers);
// Tells every phase of a change in a chunk's fluid.
void ath_stir(ath_world *world, const ath_fluid_chunk *chunk, uint32_t sides);
int16_t ath_bed_at(const ath_world *world, ath_cell cell);

static inline bool ath_is_open(const ath_world *world, ath_cell cell) {
    return ath_bed_at(world, cell) < ath_matter_of(world)->ceiling;
}

// The cell if it is open, and else the open ones beside it. Returns their number; with none, the first is a closed
// cell.
static inline uint32_t ath_list_outlets(const ath_world *world, ath_cell cell, ath_cell cells[ATH_SIDES]) {
    cells[0] = cell;
    uint32_t count = ath_is_open(world, cell);
    for (ath_side side = count ? ATH_SIDES : 0; side < ATH_SIDES; side++) {
        cells[count] = ath_step(cell, side);
        count += ath_is_open(world, cells[count]);
    }
    return count;
}

// Brings the copies of a cell's bed up to date, and wakes the fluid in and beside it.
void ath_refresh_bed(ath_world *world, ath_cell cell);
// Sets the cells that have any of `layers`: at all, or if `must_be_felt`, deep enough to act.
void ath_find_deep_cells(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t layers, bool must_be_felt,
                         ath_cell_bits cells);
void ath_copy_chunks(ath_world *to, const ath_world *from);

// saving.c
void ath_save_matter(const ath_world *world, ath_writer *writer);
void ath_restore_matter(ath_world *world, ath_reader *reader);

// spill.c
// How much more of a fluid the cell can take. Negative when the bed has just risen under its liquids.
int32_t ath_room_for(const ath_world *world, ath_cell cell, uint32_t layer);
// The change must fit.
void ath_change_depth(ath_world *world, ath_cell cell, uint32_t layer, ath_amount change);
// Puts fluid that the ledger has counted in the cell, or else as near as it fits.
void ath_place_fluid(ath_world *world, ath_spill spill);
// The same for many. Neighbouring cells that spill one fluid do so as one, if they are listed together and in chunk
// order: a search from each would cross all the others.
void ath_place_spills(ath_world *world, ath_spill *spills, uint32_t count);
// Returns how much there was to take.
ath_amount ath_take_fluid(ath_world *world, ath_cell cell, uint32_t layer, ath_amount most);
void ath_on_cell_changed(ath_world *world, const ath_event *signal);

// flammability.c
void ath_declare_flammability(ath_content *content);
// Lights it if it is flammable and not burning, with the world's present cause. `lit_by` is the event's detail.
void ath_light_thing(ath_world *world, uint32_t index, uint16_t lit_by);
// The same for one that has caught by its chance, and so is not in a fluid that will put it out.
void ath_catch_fire(ath_world *world, uint32_t index, uint16_t lit_by);
// Rolls its chance once.
void ath_try_to_light(ath_world *world, uint32_t index);
// After an edit that has made its material burn always, or cease to.
void ath_rekindle(ath_world *world, uint32_t index);
// Stops it burning, and gives it the fuel to be lit again.
void ath_end_burning(ath_world *world, uint32_t index);
// Stops it burning, with an event, and leaves it the fuel that it has.
void ath_put_out_thing(ath_world *world, uint32_t index);

// effects.c
void ath_declare_matter_effects(ath_content *content);

// flames.c
void ath_put_out_cell(ath_world *world, ath_cell cell);
void ath_light_fluid(ath_world *world, ath_fluid_chunk *chunk, ath_cell cell, uint32_t layer, ath_cause cause,
                     uint16_t lit_by);
// A fire with no cause comes from a fluid that always burns. This finds one in the cell, or else beside it.
uint16_t ath_endless_fire_near(const ath_world *world, ath_cell cell);
// The same in one go, for cells of a row that have fuel and a fluid that always burns. Declines, and returns false,
// if the chunk has a choice of either.
bool ath_light_hot_row(ath_world *world, ath_fluid_chunk *chunk, uint32_t row, uint64_t cells);
// Sets the cells whose top, among `layers`, is one of `wanted`. A gas counts only if it can burn, and where it is
// thick.
void ath_find_tops(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t layers, uint32_t wanted,
                   ath_cell_bits cells);
// Finds which cells burn as a fire phase begins.
void ath_survey_fluids(ath_world *world);

// What a fire in the cell would burn: a thick gas, or else the top liquid. ATH_NO_LAYER if neither can be lit.
static inline uint32_t ath_fuel_layer(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t slot) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const uint32_t gases = ath_deep_layers(tables, chunk, slot, tables->flammable & tables->gases);
    const uint32_t layer = ath_top_layer(chunk, slot, chunk->liquids | gases);
    return tables->flammable & ath_layer_bit(layer) ? layer : ATH_NO_LAYER;
}

static inline const uint64_t *ath_fuel_cells(const ath_world *world, ath_fluid_chunk *chunk) {
    if (ATH_UNLIKELY(!chunk->knows_fuel)) {
        ath_find_tops(world, chunk, UINT32_MAX, ath_tables_of(world)->flammable, chunk->fuel);
        chunk->knows_fuel = true;
    }
    return chunk->fuel;
}

// Uses up fuel in the cells that were lit when the phase began.
void ath_burn_fluids(ath_world *world);

// burners.c. Fills `burners`, `eventful` and `pyres`.
void ath_survey_burners(ath_world *world);

static inline bool ath_can_catch(const ath_world *world, uint32_t index) {
    const bool is_flammable = ath_holds(world, index, ATH_FLAMMABLE);
    const bool is_burning = ath_holds(world, index, ATH_ON_FIRE);
    return is_flammable & !is_burning;
}

// spread.c and its like. The first two roll for what is in or beside a cell with fire in it, in the chunks of `work`.
// The contacts are in `harvest`.
const ath_contact *ath_spread_to_things(ath_world *world, uint32_t *count);
void ath_spread_to_fluids(ath_world *world);
// Adds to `contacts`.
void ath_spread_off_grid(ath_world *world);

// explosions.c: the steps of a fire phase. The first uses up lit cells, fills `blasts` and lights fluids, and changes
// no entity.
void ath_set_off_explosives(ath_world *world);
void ath_strike_with_blasts(ath_world *world);
void ath_clear_away_explosives(ath_world *world);

// gases.c
// These three bring space's `clouded` bits up to date, which must follow every change of a gas.
void ath_refresh_clouds(const ath_world *world, const ath_fluid_chunk *chunk);
void ath_refresh_cloud(const ath_world *world, const ath_fluid_chunk *chunk, ath_cell cell);
// Enough where these layers have only grown.
void ath_thicken_clouds(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t layers);
// Puts gas that the ledger has counted in the cell, and books what is over the cap.
void ath_give_off(ath_world *world, ath_spill gas);
// The same, and from a closed cell into the open ones beside it.
void ath_share_out_gas(ath_world *world, ath_spill gas);
void ath_displace_gases(ath_world *world, ath_cell cell);
// A tick's fumes in a cell; `burns` must have some.
void ath_fume(ath_world *world, const ath_burns *burns, ath_cell cell);
// The same, if there are any, in open cells of a chunk that the caller then stirs and refreshes the clouds of.
void ath_fume_in_row(ath_world *world, ath_fluid_chunk *chunk, const ath_burns *burns, uint32_t row, uint64_t cells);

// contact.c
// Has the fluids look at a thing again. Returns whether it stands in any.
bool ath_notice_thing(ath_world *world, uint32_t index);
void ath_notice_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user);
void ath_notice_blocking(ath_world *world, ath_entity entity, const void *before, void *after, void *user);
// These two empty their agendas, and replace `things` with the indices, rising, of those that fluid may act on.
void ath_gather_to_meet(ath_world *world, ath_indices *things);
void ath_gather_to_soak(ath_world *world, ath_indices *things);
void ath_copy_censuses(ath_world *to, const ath_world *from);

// wetness.c
void ath_declare_wetness(ath_content *content);
// The thing has moved.
void ath_notice_wading(ath_world *world, uint32_t index);
void ath_soak_thing(ath_world *world, uint32_t index, ath_id fluid);
void ath_dry_thing(ath_world *world, uint32_t index);
float ath_damp_chance(const ath_world *world, const ath_wet *wet, float dry_chance);
// Whether the cell's fluid keeps things there from burning.
bool ath_quenches(const ath_world *world, ath_cell cell);
// The chance that one fire lights a flammable thing.
float ath_chance_to_catch(const ath_world *world, uint32_t index);

static inline float ath_chance_unless_quenched(const ath_world *world, uint32_t index) {
    const float chance = ((const ath_flammable *)ath_value(world, index, ATH_FLAMMABLE))->ignition_chance;
    const ath_wet *const wet = world->store.columns[ATH_WET].count ? ath_lookup(world, index, ATH_WET) : NULL;
    return wet ? ath_damp_chance(world, wet, chance) : chance;
}

// meetings.c
// Keeps `reacting` in step with what a container holds and is made of.
void ath_review_contents(ath_world *world, uint32_t index);
void ath_react_with_things(ath_world *world);

// deposits.c. They wait for the end of the reaction phase.
void ath_leave_deposit(ath_world *world, ath_deposit deposit);
void ath_settle_deposits(ath_world *world);

// springs.c
void ath_declare_springs(ath_content *content);
void ath_run_springs(ath_world *world);

// conditions.c
extern const ath_shape ath_film_shape; // the ath_id of a fluid that wets
void ath_declare_matter_conditions(ath_content *content);

#endif
