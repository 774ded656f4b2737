// Materials and reactions in the form that a tick reads them.
#ifndef ATH_MATTER_TABLES_H
#define ATH_MATTER_TABLES_H

#include "athanor/matter.h"
#include "ecs/world.h"

enum {
    ATH_NO_LAYER = ATH_MAX_FLUIDS,
    ATH_DEEPEST = 30000, // the highest ceiling; sums and differences of depths fit 16 bits
};

// A fluid. Layers are numbered from the densest, and a set of them is a word of bits.
typedef struct ath_layer {
    ath_id material;
    int16_t rate; // in 65536ths
    int16_t residue;
    int16_t burnt_a_tick;
} ath_layer;

typedef struct ath_term {
    uint32_t layer;
    int16_t volume; // a tick, at full speed
} ath_term;

typedef struct ath_recipe {
    ath_id reaction;
    uint32_t meets; // layers
    uint32_t use_count, make_count;
    ath_term uses[ATH_MAX_REACTION_TERMS], makes[ATH_MAX_REACTION_TERMS];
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
    uint32_t always_burning, flammable; // layers; none is in both
    ath_layer layers[ATH_MAX_FLUIDS];
} ath_matter_tables;

static inline const ath_matter_tables *ath_tables_of(const ath_world *world) {
    return world->catalog->linked[ATH_STATE_MATTER];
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

// materials.c
void ath_declare_materials(ath_content *content);
// An error at the field unless the material, if there is one, flows.
void ath_check_flows(ath_check *check, const char *field, ath_id material);
void ath_link_materials(ath_loader *loader, ath_matter_tables *tables);

// recipes.c
void ath_declare_reactions(ath_content *content);
void ath_link_reactions(ath_loader *loader, ath_matter_tables *tables);

#endif
