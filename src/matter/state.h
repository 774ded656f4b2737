// What the matter module keeps in a world, and the functions that its files share.
#ifndef ATH_MATTER_STATE_H
#define ATH_MATTER_STATE_H

#include "base/marks.h"
#include "matter/kernels.h"
#include "matter/matter.h"

// Blocks of one size, which are reused and freed only with the world.
typedef struct ath_stockpile {
    ath_arena arena;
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

// Fluids that are together in one place.
typedef struct ath_mixture {
    ath_amount volumes[ATH_MAX_FLUIDS]; // by layer
    ath_amount total;
    uint32_t layers;
} ath_mixture;

#define ATH_MOST_HELD (INT64_C(1000000) * ATH_UNIT) // by a body, and in one effect

// The sets of chunks that the phases must look at next. Looking at more would change nothing.
enum { ATH_TO_FLOW, ATH_TO_REACT, ATH_TO_SURVEY, ATH_NEAR_FIRE, ATH_AGENDAS };

typedef struct ath_matter {
    const ath_kernels *kernels;
    int16_t ceiling;
    uint32_t chunk_count;     // also the index that stands for a chunk beyond the map
    ath_fluid_chunk **chunks; // NULL where it is dry
    ath_stockpile chunk_stock, plane_stock, flame_stock;
    ath_ledger ledgers[ATH_MAX_FLUIDS]; // by layer, without `lying`

    ath_marks agendas[ATH_AGENDAS];
    uint32_t hot_count;   // of chunks
    uint32_t layers_seen; // those that any chunk has had

    // Working memory.
    ath_indices work, burning_chunks, burners, found, in_cell;
    ATH_ARRAY(ath_flow_job) flow_jobs;
    ATH_ARRAY(ath_reaction_job) reaction_jobs;
    ATH_ARRAY(ath_spill) spills;
    ATH_ARRAY(ath_contact) contacts;
    ath_cell_bits *burner_cells; // by chunk; all 0 between phases
    ath_marks dealt_with;        // entities off the grid that have caught, or have spread their fire
    ath_search search;
    ath_derivation last_derived;
    bool is_booked; // the container that is being written has its change in the ledger already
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
    const ath_id *const material = ath_lookup(world, index, ATH_MATERIAL);
    return material ? *material : 0;
}

// The cell that an entity or its holder is in. False if that is nowhere, or off the grid.
static inline bool ath_find_whereabouts(const ath_world *world, uint32_t index, ath_cell *cell) {
    const ath_position *const position = ath_whereabouts(world, index);
    *cell = position ? ath_cell_of(world, position) : (ath_cell){-1, -1};
    return ath_on_grid(ath_space_of(world), cell->x, cell->y);
}

// fluids.c
// ATH_NO_LAYER for any id but a fluid's.
uint32_t ath_layer_of(const ath_world *world, ath_id fluid);
ath_status ath_check_volume(ath_world *world, ath_id fluid, ath_amount volume);

// containers.c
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
// These two spill into the cell `at`, or where the entity is if that is NULL: fluid that is neither lying nor held,
// and what the entity's container holds.
void ath_let_out(ath_world *world, uint32_t index, uint32_t layer, ath_amount volume, const ath_cell *at);
void ath_tip_out(ath_world *world, uint32_t index, ath_amount most, const ath_cell *at);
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
int16_t *ath_take_plane(ath_world *world);
void ath_give_back(ath_stockpile *stock, void *block);
// Gives back the planes of `layers`, and the chunk itself if that leaves nothing in it.
void ath_drop_layers(ath_world *world, ath_fluid_chunk *chunk, uint32_t layers);
// Tells every phase of a change in a chunk's fluid.
void ath_stir(ath_world *world, const ath_fluid_chunk *chunk, uint32_t sides);
int16_t ath_bed_at(const ath_world *world, ath_cell cell);
// Brings the copies of a cell's bed up to date, and wakes the fluid in and beside it.
void ath_refresh_bed(ath_world *world, ath_cell cell);
void ath_copy_chunks(ath_world *to, const ath_world *from);

// saving.c
void ath_save_matter(const ath_world *world, ath_writer *writer);
void ath_restore_matter(ath_world *world, ath_reader *reader);

// spill.c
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
// Lights it if it is flammable and not burning, with the world's present cause.
void ath_light_thing(ath_world *world, uint32_t index);
// Stops it burning, and gives it the fuel to be lit again.
void ath_end_burning(ath_world *world, uint32_t index);

// Stops it burning, with an event, and leaves it the fuel that it has.
void ath_put_out_thing(ath_world *world, uint32_t index);

// effects.c
void ath_declare_matter_effects(ath_content *content);

// flames.c
void ath_put_out_cell(ath_world *world, ath_cell cell);
// The cell's top layer if that can be lit, or else ATH_NO_LAYER.
uint32_t ath_fuel_layer(const ath_world *world, const ath_fluid_chunk *chunk, uint32_t slot);
void ath_light_fluid(ath_world *world, ath_fluid_chunk *chunk, ath_cell cell, uint32_t layer, ath_cause cause);
// Finds which cells burn as a fire phase begins.
void ath_survey_fluids(ath_world *world);
const uint64_t *ath_fuel_cells(const ath_world *world, ath_fluid_chunk *chunk);
// Uses up fuel in the cells that were lit when the phase began.
void ath_burn_fluids(ath_world *world);

// spread.c
// Rolls for what is in or beside a cell with fire in it. Lights fluids, and adds entities to `contacts`.
void ath_spread_on_grid(ath_world *world);
// The same among entities that the grid cannot answer for.
void ath_spread_off_grid(ath_world *world);
void ath_notice_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user);

#endif
