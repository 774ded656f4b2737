// Materials, fluids, reactions and fire.
#ifndef ATHANOR_MATTER_H
#define ATHANOR_MATTER_H

#include "athanor/vitals.h"

ATH_BEGIN_DECLS

#define ATH_MAX_FLUIDS 32
#define ATH_MAX_REACTION_TERMS 4 // fluids that one reaction uses, and that it makes

enum ath_matter_components {
    ATH_MATERIAL = ATH_VITALS_COMPONENTS_END, // ath_id of ATH_KIND_MATERIAL
    ATH_MASS,                                 // float
    ATH_FLAMMABLE,                            // ath_flammable
    ATH_ON_FIRE,                              // ath_on_fire
    ATH_CALCULATE_FLAMMABILITY,               // a tag
    ATH_CONTAINER,                            // ath_container
    ATH_BLEEDS,   // ath_portion: the fluid, or 0 for its own material, and the volume for a point of damage
    ATH_REACTING, // a tag, read-only: what its container holds is reacting
    ATH_WET,      // ath_wet
    ATH_SPRING,   // ath_spring
    ATH_DRAIN,    // ath_portion: the fluid, or 0 for every liquid, and the most that it takes in a tick
    ATH_MATTER_COMPONENTS_END,
};

typedef struct ath_flows {
    float rate; // 0 for a material that does not flow
    float density;
    ath_amount residue;
} ath_flows;

typedef struct ath_burns {
    float ignition_chance;
    float fuel;        // 0 for a material that does not burn, unless it always does
    ath_amount damage; // a tick
    ath_id damage_type;
    ath_id fumes;           // a gas, or 0
    ath_amount fume_volume; // a tick
    bool always;
} ath_burns;

typedef struct ath_explosion {
    float radius; // 0 for a material that does not explode
    ath_amount damage;
} ath_explosion;

typedef struct ath_gas {
    float rate; // 0 for a material that is not a gas; `flows` has the same
    bool hides;
    ath_amount cap;      // the most in a cell
    ath_amount thick_at; // from here on it hides, hurts and burns
    ath_amount damage;   // a tick
} ath_gas;

typedef struct ath_material {
    ath_flows flows;
    ath_gas gas;
    ath_burns burns;
    ath_explosion explosion;
    ath_amount evaporates; // from each cell in a tick
    ath_time wets;         // how long things stay wet with it; 0 if it wets nothing
    bool quenches, washes;
    ath_list tags;      // of ath_id
    ath_id burns_to;    // ATH_KIND_STAGE
    ath_id damage_type; // of the blows of things made of it, and of its touch
    ath_appearance appearance;
} ath_material;

typedef struct ath_portion {
    ath_id material;
    ath_amount volume;
} ath_portion;

typedef struct ath_reaction {
    ath_list meets;       // of ath_id: the materials that must be in a cell
    ath_list uses, makes; // of ath_portion
    float rate;           // how many times over in a tick
    ath_id with_tag;      // a material with this tag must be there too
    ath_amount uses_tagged;
    ath_id spawns; // a prefab
    float spawn_chance;
    ath_amount damage; // to a thing that takes part, in a tick
    ath_id damage_type;
} ath_reaction;

typedef struct ath_flammable {
    float ignition_chance;
    int32_t fuel;  // ticks of burning left
    int32_t rolls; // private
} ath_flammable;

typedef struct ath_on_fire {
    uint64_t cause; // the `ignited` event
    ath_entity blame;
} ath_on_fire;

typedef struct ath_wet {
    ath_id fluid;
    int32_t occurrence; // private
    ath_time dries_at;  // 0 while it stands in the fluid; kept by the simulation
} ath_wet;

typedef struct ath_spring {
    ath_id fluid;
    ath_amount volume; // the most in a tick
    ath_amount depth;  // it rests while the fluid lies this deep in its cell
} ath_spring;

typedef struct ath_container {
    ath_list holds;      // of ath_portion
    ath_amount capacity; // raised to the volume if it is less
    ath_amount volume;   // of all that it holds; kept by the simulation
    bool is_body;        // it was given to a thing made of fluid, and follows its material and mass
} ath_container;

// Where a fluid's volume came from and went:
// lying + held = poured + made - drained - used - burnt - evaporated - overflowed.
typedef struct ath_ledger {
    ath_amount lying;           // in cells now
    ath_amount held;            // in containers now
    ath_amount poured, drained; // also what containers start with, and what the host writes into them
    ath_amount made, used;      // by reactions; fumes are made too
    ath_amount burnt, evaporated;
    ath_amount overflowed; // fitted nowhere
} ath_ledger;

enum ath_cell_state {
    ATH_CELL_SOLID = 1U << 0U,
    ATH_CELL_BURNING = 1U << 1U, // its fluid
    ATH_CELL_CLOUDED = 1U << 2U, // by a gas that hides
};

// A liquid that does not fit in the cell goes to the nearest open cells; a gas over its cap goes in the ledger.
ATH_API ath_result ath_pour_fluid(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y);
// Takes up to `volume` out of the cell. `taken` may be NULL.
ATH_API ath_result ath_drain_fluid(ath_world *world, ath_id fluid, ath_amount volume, int32_t x, int32_t y,
                                   ath_amount *taken);
ATH_API ath_amount ath_fluid_depth(const ath_world *world, ath_id fluid, int32_t x, int32_t y);
// Writes width x height depths, row by row, for a renderer. Cells beyond the map read as 0.
ATH_API ath_result ath_read_fluid(ath_world *world, ath_id fluid, int32_t x, int32_t y, int32_t width, int32_t height,
                                  uint16_t *depths);
// The same for heights of floors, and for ath_cell_state bits.
ATH_API ath_result ath_read_floors(ath_world *world, int32_t x, int32_t y, int32_t width, int32_t height,
                                   uint16_t *floors);
ATH_API ath_result ath_read_cells(ath_world *world, int32_t x, int32_t y, int32_t width, int32_t height,
                                  uint16_t *states);
// The material of the cell's top liquid, or of its thickest gas; 0 if it has none.
ATH_API ath_id ath_top_fluid(const ath_world *world, int32_t x, int32_t y);
ATH_API ath_id ath_thickest_gas(const ath_world *world, int32_t x, int32_t y);
ATH_API ath_ledger ath_get_ledger(const ath_world *world, ath_id fluid);
// How many chunks of 64 by 16 cells the next flow phase will look at. 0 means that all fluid is at rest.
ATH_API uint32_t ath_count_awake_chunks(const ath_world *world);
// Writes the top left cells of up to `capacity` of them, and returns how many there are in all.
ATH_API uint32_t ath_list_awake_chunks(const ath_world *world, ath_cell *corners, uint32_t capacity);

// These two add what fits, or take what there is, up to `volume`. The last argument may be NULL.
ATH_API ath_result ath_fill_container(ath_world *world, ath_entity entity, ath_id fluid, ath_amount volume,
                                      ath_amount *added);
ATH_API ath_result ath_empty_container(ath_world *world, ath_entity entity, ath_id fluid, ath_amount volume,
                                       ath_amount *taken);
// How much of a fluid is in the entity's container; of all fluids if `fluid` is 0.
ATH_API ath_amount ath_contained(const ath_world *world, ath_entity entity, ath_id fluid);
// Whether what is in the cell now would hurt the entity, or set it alight.
ATH_API bool ath_cell_harms(const ath_world *world, ath_entity entity, int32_t x, int32_t y);

// Lights what is flammable without a roll, and leaves the rest alone. `blame` may be 0.
ATH_API ath_result ath_ignite(ath_world *world, ath_entity entity, ath_entity blame);
// Lights the cell's fluid and everything flammable in it.
ATH_API ath_result ath_ignite_cell(ath_world *world, int32_t x, int32_t y, ath_entity blame);
// Whether the cell's fluid burns.
ATH_API bool ath_is_cell_burning(const ath_world *world, int32_t x, int32_t y);

ATH_END_DECLS

#endif
