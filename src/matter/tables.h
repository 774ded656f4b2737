// Materials and reactions in the form that a tick reads them.
#ifndef ATH_MATTER_TABLES_H
#define ATH_MATTER_TABLES_H

#include "athanor/matter.h"
#include "ecs/world.h"

enum {
    ATH_NO_LAYER = ATH_MAX_FLUIDS,
    ATH_DEEPEST = 30000,    // the highest ceiling; sums and differences of depths fit 16 bits
    ATH_WADING_DEPTH = 100, // a liquid wets and quenches from here on
    ATH_CERTAIN = 30000,    // a chance of 1, as a volume
};

// A fluid. Layers are numbered from the densest, gases last, and a set of them is a word of bits.
typedef struct ath_layer {
    ath_id material;
    int16_t rate; // in 65536ths
    int16_t residue;
    int16_t burnt_a_tick, evaporates;
    int16_t cap;     // 0 for a liquid
    int16_t felt_at; // the depth from which it acts on things and on sight
} ath_layer;

// A product with no layer is a solid, or else the chance of an entity.
typedef struct ath_term {
    uint32_t layer;
    int16_t volume; // a tick, at full speed
    int16_t cap;    // of a gas
    ath_id prefab;
} ath_term;

enum { ATH_MAX_PRODUCTS = ATH_MAX_REACTION_TERMS + 1 };

// A reaction, with one material in the place of its tag.
typedef struct ath_recipe {
    ath_id reaction;
    uint32_t meets, made; // layers
    ath_id solid;         // that a thing must be made of, or 0
    ath_id damage_type;
    ath_amount damage, wear; // what that thing loses of its health and its mass
    uint32_t use_count, make_count;
    ath_term uses[ATH_MAX_REACTION_TERMS], makes[ATH_MAX_PRODUCTS];
} ath_recipe;

// Where the `flammable` of a prefab's entities comes from.
typedef enum ath_flammability {
    ATH_FLAMMABILITY_DERIVED,
    ATH_FLAMMABILITY_WRITTEN,
    ATH_FLAMMABILITY_REFUSED, // written as false or null
} ath_flammability;

typedef struct ath_matter_tables {
    ath_material *materials; // by id; the first has the defaults, for things with no material
    uint8_t *layer_of;       // by material
    uint8_t *flammability;   // by prefab; NULL when all are derived
    ath_recipe *recipes;
    uint32_t recipe_count, layer_count;
    uint32_t always_burning, flammable;                              // layers; none is in both
    uint32_t gases, hiding, scalding, wetting, quenching, explosive; // layers
    uint32_t fumes;                                                  // the layers that some fluid gives off as it burns
    uint32_t *partners; // by material: the layers that a thing made of it reacts with
    ath_id *explosives; // materials, the strongest first
    uint32_t explosive_count;
    ath_layer layers[ATH_MAX_FLUIDS];
} ath_matter_tables;

static inline const ath_matter_tables *ath_tables_of(const ath_world *world) {
    return world->catalog->linked[ATH_STATE_MATTER];
}

static inline const ath_material *ath_material_of(const ath_world *world, ath_id id) {
    return &ath_tables_of(world)->materials[id];
}

static inline uint32_t ath_layer_bit(uint32_t layer) {
    return (uint32_t)ath_bit(layer);
}

static inline const ath_material *ath_fluid_in_layer(const ath_matter_tables *tables, uint32_t layer) {
    return &tables->materials[tables->layers[layer].material];
}

static inline bool ath_can_burn(const ath_material *material) {
    return material->burns.fuel > 0 || material->burns.always;
}

static inline bool ath_is_gas(const ath_matter_tables *tables, uint32_t layer) {
    return tables->gases & ath_layer_bit(layer);
}

// The layers that a thing made of the material must meet for this reaction; none if it takes no part.
static inline uint32_t ath_partners_of(const ath_matter_tables *tables, const ath_recipe *recipe, ath_id material) {
    const uint32_t own = ath_layer_bit(tables->layer_of[material]);
    return (recipe->solid ? recipe->solid == material : recipe->meets & own) ? recipe->meets & ~own : 0;
}

// The type of the damage that a thing takes from its partners.
static inline ath_id ath_harm_of(const ath_matter_tables *tables, const ath_recipe *recipe, uint32_t partners) {
    return recipe->damage_type ? recipe->damage_type
                               : ath_fluid_in_layer(tables, ath_lowest_bit(partners))->damage_type;
}

// materials.c
void ath_declare_materials(ath_content *content);
// An error at the field unless the material, if there is one, flows.
void ath_check_flows(ath_check *check, const char *field, ath_id material);
// The same for an ath_portion whose material is written as `fluid`, and for a `fluid` that must wet things.
void ath_check_portion(ath_check *check, void *value);
void ath_check_wets(ath_check *check, ath_id fluid);
void ath_link_materials(ath_loader *loader, ath_matter_tables *tables);

// recipes.c
void ath_declare_reactions(ath_content *content);
void ath_link_reactions(ath_loader *loader, ath_matter_tables *tables);

#endif
