// How materials, and the components of things made of them, are written.
#include "matter/matter.h"

#include "content/core.h"

static const ath_field flows_fields[] = {
    {ATH_FIELD("rate", ath_flows, rate, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = 0.001, .max = 0.2,
     .help = "The share of a difference in surface that crosses an edge in a tick."},
    {ATH_FIELD("residue", ath_flows, residue, AMOUNT), .max = 30, .help = "The depth that stays behind."},
    {ATH_FIELD("density", ath_flows, density, FLOAT), .initial = 1, .min = 0.000001, .max = 1e6,
     .help = "Denser fluids lie under lighter ones."},
};
static const ath_shape flows_shape = {ATH_SHAPE(ath_flows, flows_fields)};

static const ath_field burns_fields[] = {
    {ATH_FIELD("ignitionChance", ath_burns, ignition_chance, FLOAT), .initial = 1, .max = 1},
    {ATH_FIELD("fuel", ath_burns, fuel, FLOAT), .min = 0.001, .max = 1e6, .help = "Ticks of burning for a mass of 1."},
    {ATH_FIELD("damage", ath_burns, damage, AMOUNT), .initial = 2, .max = 1e12, .help = "Dealt in each tick."},
    {ATH_FIELD("damageType", ath_burns, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE,
     .help = "The first that ignites, by default."},
    {ATH_FIELD("always", ath_burns, always, BOOL), .help = "Burns without end, and cannot be put out."},
};
static const ath_shape burns_shape = {ATH_SHAPE(ath_burns, burns_fields)};

static const ath_field material_fields[] = {
    {ATH_FIELD("flows", ath_material, flows, STRUCT), .shape = &flows_shape, .help = "Makes it a fluid."},
    {ATH_FIELD("burns", ath_material, burns, STRUCT), .shape = &burns_shape},
    {ATH_FIELD("burnsTo", ath_material, burns_to, REF), .kind = ATH_KIND_STAGE, .initial_text = "burnt",
     .help = "The stage that a thing enters when its fuel ends."},
    {ATH_FIELD("appearance", ath_material, appearance, STRUCT), .shape = &ath_appearance_shape},
};
static const ath_shape material_shape = {ATH_SHAPE(ath_material, material_fields)};

static const ath_field made_of_fields[] = {{.name = "name",
                                            .type = ATH_TYPE_REF,
                                            .kind = ATH_KIND_MATERIAL,
                                            .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND}};
static const ath_shape made_of_shape = {ATH_SHAPE(ath_id, made_of_fields)};

static const ath_field mass_fields[] = {
    {.name = "value", .type = ATH_TYPE_FLOAT, .flags = ATH_FIELD_SHORTHAND, .initial = 1, .min = 0.000001, .max = 1e9}};
static const ath_shape mass_shape = {ATH_SHAPE(float, mass_fields)};

static const ath_field flammable_fields[] = {
    {ATH_FIELD("ignitionChance", ath_flammable, ignition_chance, FLOAT), .initial = 1, .max = 1},
    {ATH_FIELD("fuel", ath_flammable, fuel, INT), .initial = 1, .min = 1, .max = 2e9, .help = "Ticks of burning left."},
    {ATH_FIELD("rolls", ath_flammable, rolls, INT), .flags = ATH_FIELD_STATE},
};
static const ath_shape flammable_shape = {ATH_SHAPE(ath_flammable, flammable_fields)};

static const ath_field on_fire_fields[] = {
    {ATH_FIELD("cause", ath_on_fire, cause, LONG), .flags = ATH_FIELD_STATE},
    {ATH_FIELD("blame", ath_on_fire, blame, ENTITY), .flags = ATH_FIELD_STATE},
};
static const ath_shape on_fire_shape = {ATH_SHAPE(ath_on_fire, on_fire_fields)};

static void declare(ath_content *content) {
    ath_declare_component(content, ATH_MATERIAL,
                          (ath_component_def){"material", &made_of_shape, .help = "What it is made of."});
    ath_declare_component(content, ATH_MASS, (ath_component_def){"mass", &mass_shape, .help = "1 by default."});
    ath_declare_component(
        content, ATH_FLAMMABLE,
        (ath_component_def){"flammable", &flammable_shape, .help = "Derived from material and mass."});
    ath_declare_component(content, ATH_ON_FIRE,
                          (ath_component_def){"onFire", &on_fire_shape, .help = "It is burning."});
    ath_declare_component(
        content, ATH_CALCULATE_FLAMMABILITY,
        (ath_component_def){"calculateFlammability", .help = "Derives 'flammable' afresh in the next tick."});
    content->kinds[ATH_KIND_MATERIAL] = (ath_kind_def){.section = "materials", .shape = &material_shape};
}

const ath_module ath_matter_module = {.declare = declare};
