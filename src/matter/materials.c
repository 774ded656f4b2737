// How materials, and the components of things made of them, are written.
#include "matter/tables.h"

#include "athanor/mutation.h"
#include "base/maths.h"
#include "content/core.h"
#include "content/loader.h"

// Each reaction with a tag looks at every material.
enum { MOST_MATERIALS = 10000 };

static const ath_field flows_fields[] = {
    {ATH_FIELD("rate", ath_flows, rate, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = 0.001, .max = 0.2,
     .help = "The share of a difference in surface that crosses an edge in a tick."},
    {ATH_FIELD("residue", ath_flows, residue, AMOUNT), .max = 30, .help = "The depth that stays behind."},
    {ATH_FIELD("density", ath_flows, density, FLOAT), .initial = 1, .min = 0.000001, .max = 1e6,
     .help = "Denser fluids lie under lighter ones."},
};
static const ath_shape flows_shape = {ATH_SHAPE(ath_flows, flows_fields)};

static const ath_field burns_fields[] = {
    {ATH_FIELD("ignitionChance", ath_burns, ignition_chance, FLOAT), .initial = 1, .max = 1,
     .help = "The chance that a fire in reach lights it, on each tick."},
    {ATH_FIELD("fuel", ath_burns, fuel, FLOAT), .min = 0.001, .max = 1e6, .help = "Ticks of burning for a mass of 1."},
    {ATH_FIELD("damage", ath_burns, damage, AMOUNT), .initial = 2, .max = 1e12, .help = "Dealt in each tick."},
    {ATH_FIELD("damageType", ath_burns, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE,
     .help = "The first that ignites, by default."},
    {ATH_FIELD("fumes", ath_burns, fumes, REF), .kind = ATH_KIND_MATERIAL, .help = "A gas that its fire gives off."},
    {ATH_FIELD("fumeVolume", ath_burns, fume_volume, AMOUNT), .initial = 0.3, .min = 0.001, .max = 30,
     .help = "In each tick."},
    {ATH_FIELD("always", ath_burns, always, BOOL), .help = "Burns without end, and cannot be put out."},
};

static void refuse_unless(ath_check *check, bool is_sound, const char *field, const char *message) {
    if (!is_sound && ath_check_given(check, field)) {
        ath_check_error(check, field, message);
    }
}

static void check_burns(ath_check *check, void *value) {
    const ath_burns *const burns = value;
    if (burns->fuel <= 0 && !burns->always) {
        ath_check_error(check, NULL, "'burns' needs 'fuel', the ticks that it burns for, or 'always: true'");
    }
    refuse_unless(check, !burns->always, "fumes", "what always burns gives off no fumes; a reaction can make them");
    refuse_unless(check, burns->fumes, "fumeVolume", "'fumeVolume' needs 'fumes'");
}

static const ath_shape burns_shape = {ATH_SHAPE(ath_burns, burns_fields), .check = check_burns};

static const ath_field gas_fields[] = {
    {ATH_FIELD("rate", ath_gas, rate, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = 0.001, .max = 0.2,
     .help = "The share of a difference in volume that crosses an edge in a tick."},
    {ATH_FIELD("cap", ath_gas, cap, AMOUNT), .initial = 10, .min = 0.001, .max = 30, .help = "The most in a cell."},
    {ATH_FIELD("thickAt", ath_gas, thick_at, AMOUNT), .initial = 0.5, .min = 0.001, .max = 30,
     .help = "The volume in a cell from which it hides, hurts and burns."},
    {ATH_FIELD("hides", ath_gas, hides, BOOL), .help = "Stops sight where it is thick."},
    {ATH_FIELD("damage", ath_gas, damage, AMOUNT), .max = 1e12, .help = "Dealt in each tick where it is thick."},
};
static const ath_shape gas_shape = {ATH_SHAPE(ath_gas, gas_fields)};

static const ath_field explosion_fields[] = {
    {ATH_FIELD("radius", ath_explosion, radius, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = 0.001, .max = 64,
     .help = "How far the blast reaches."},
    {ATH_FIELD("damage", ath_explosion, damage, AMOUNT), .max = 1e12, .help = "Of the type that its fire deals."},
};
static const ath_shape explosion_shape = {ATH_SHAPE(ath_explosion, explosion_fields)};

static const ath_field material_fields[] = {
    {ATH_FIELD("flows", ath_material, flows, STRUCT), .shape = &flows_shape, .help = "Makes it a liquid."},
    {ATH_FIELD("gas", ath_material, gas, STRUCT), .shape = &gas_shape, .help = "Makes it a gas."},
    {ATH_FIELD("burns", ath_material, burns, STRUCT), .shape = &burns_shape,
     .help = "How it burns. Without this it does not."},
    {ATH_FIELD("burnsTo", ath_material, burns_to, REF), .kind = ATH_KIND_STAGE, .initial_text = "burnt",
     .help = "The stage that a thing enters when its fuel ends."},
    {ATH_FIELD("damageType", ath_material, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE,
     .help = "Of its touch, and of damage with no type from things made of it. Its fire's, if it always burns."},
    {ATH_FIELD("explosion", ath_material, explosion, STRUCT), .shape = &explosion_shape,
     .help = "It explodes in the tick after it is lit."},
    {ATH_FIELD("evaporates", ath_material, evaporates, AMOUNT), .max = 30, .help = "What each cell loses in a tick."},
    {ATH_FIELD("wets", ath_material, wets, TIME), .initial = 10, .max = 1e9,
     .help = "How long things stay wet after they leave it; 0 if it wets nothing."},
    {ATH_FIELD("quenches", ath_material, quenches, BOOL), .help = "Puts out what stands in it."},
    {ATH_FIELD("washes", ath_material, washes, BOOL), .help = "Takes the place of other fluids on what is wet."},
    {ATH_FIELD("tags", ath_material, tags, REF), .kind = ATH_KIND_TAG, .flags = ATH_FIELD_LIST,
     .help = "For reactions that are written 'withTag'."},
    {ATH_FIELD("appearance", ath_material, appearance, STRUCT), .shape = &ath_appearance_shape,
     .help = "How to draw it where it lies in a cell."},
};

static void check_material(ath_check *check, void *value) {
    ath_material *const material = value;
    const bool is_gas = material->gas.rate > 0;
    const bool is_liquid = material->flows.rate > 0;
    const bool acts_when_thick = material->gas.hides || material->gas.damage || ath_can_burn(material);
    const bool wets = is_liquid && !material->burns.always;
    refuse_unless(check, !is_gas, "flows", "a material has 'flows' or 'gas', not both");
    refuse_unless(check, !is_gas || !material->burns.always, "burns", "a gas cannot burn 'always': give it 'fuel'");
    refuse_unless(check, !acts_when_thick || material->gas.thick_at <= material->gas.cap, "gas",
                  "this gas can never be thick: its 'cap' is below 'thickAt', which is 0.5 by default");
    refuse_unless(check, is_gas || is_liquid, "evaporates", "only a fluid evaporates: this needs 'flows' or 'gas'");
    refuse_unless(check, is_liquid, "quenches", "only a liquid quenches: this needs 'flows'");
    refuse_unless(check, wets, "wets", "only a liquid that does not always burn wets things");
    refuse_unless(check, wets && material->wets, "washes", "only a liquid that wets things washes them");
    refuse_unless(check, !material->burns.always && material->explosion.radius <= 0, "burnsTo",
                  "what explodes or always burns never runs out of fuel, so it enters no stage");
    refuse_unless(check, material->burns.fuel > 0 && !material->burns.always, "explosion",
                  "an 'explosion' needs 'burns', without 'always'");
    material->wets = wets ? material->wets : 0;
    material->flows = is_gas ? (ath_flows){.rate = material->gas.rate} : material->flows;
    for (uint32_t i = 0; i < ath_catalog_count(check->loader->catalog, material->tags); i++) {
        ath_note_provided(check, ATH_KIND_TAG,
                          ((const ath_id *)ath_catalog_items(check->loader->catalog, material->tags))[i]);
    }
}

static const ath_shape material_shape = {ATH_SHAPE(ath_material, material_fields), .check = check_material};

static const ath_field made_of_fields[] = {{.name = "name",
                                            .type = ATH_TYPE_REF,
                                            .kind = ATH_KIND_MATERIAL,
                                            .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND}};
static const ath_shape made_of_shape = {ATH_SHAPE(ath_id, made_of_fields)};

static const ath_field mass_fields[] = {
    {.name = "value", .type = ATH_TYPE_FLOAT, .flags = ATH_FIELD_SHORTHAND, .initial = 1, .min = 0.000001, .max = 1e9}};
static const ath_shape mass_shape = {ATH_SHAPE(float, mass_fields)};

static const ath_field flammable_fields[] = {
    {ATH_FIELD("ignitionChance", ath_flammable, ignition_chance, FLOAT), .initial = 1, .max = 1,
     .help = "The chance that a fire in reach lights it, on each tick."},
    {ATH_FIELD("fuel", ath_flammable, fuel, INT), .initial = 1, .min = 1, .max = 2e9, .help = "Ticks of burning left."},
    {ATH_FIELD("rolls", ath_flammable, rolls, INT), .flags = ATH_FIELD_STATE},
};
static const ath_shape flammable_shape = {ATH_SHAPE(ath_flammable, flammable_fields)};

static const ath_field on_fire_fields[] = {
    {ATH_FIELD("cause", ath_on_fire, cause, LONG), .flags = ATH_FIELD_EVENT | ATH_FIELD_STATE},
    {ATH_FIELD("blame", ath_on_fire, blame, ENTITY), .flags = ATH_FIELD_STATE},
};
static const ath_shape on_fire_shape = {ATH_SHAPE(ath_on_fire, on_fire_fields)};

void ath_check_flows(ath_check *check, const char *field, ath_id material) {
    const ath_material *const def = ath_data_of(check->loader->catalog, ATH_KIND_MATERIAL, material);
    if (def && def->flows.rate <= 0) {
        ath_check_error(check, field, "that material is not a fluid: it has no 'flows'");
    }
}

void ath_check_portion(ath_check *check, void *value) {
    ath_check_flows(check, "fluid", ((const ath_portion *)value)->material);
}

void ath_check_wets(ath_check *check, ath_id fluid) {
    const ath_material *const def = ath_data_of(check->loader->catalog, ATH_KIND_MATERIAL, fluid);
    if (def && !def->wets) {
        ath_check_error(check, "fluid", "that material wets nothing");
    }
}

void ath_declare_materials(ath_content *content) {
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
    content->kinds[ATH_KIND_MATERIAL] =
        (ath_kind_def){.section = "materials", .shape = &material_shape, .most = MOST_MATERIALS};
}

static ath_id first_type_that_ignites(const ath_catalog *catalog) {
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_DAMAGE_TYPE); id++) {
        if (((const ath_damage_type *)ath_data_of(catalog, ATH_KIND_DAMAGE_TYPE, id))->ignites) {
            return id;
        }
    }
    return 0;
}

static int16_t rounded_up(double value) {
    const int16_t whole = (int16_t)ATH_MIN(value, ATH_DEEPEST);
    return (int16_t)(whole + (whole < value && whole < ATH_DEEPEST));
}

// Above every fluid that is at least as dense.
static void add_layer(ath_matter_tables *tables, ath_id id) {
    const ath_material *const material = &tables->materials[id];
    ath_layer *at = &tables->layers[tables->layer_count++];
    for (; at > tables->layers && tables->materials[at[-1].material].flows.density < material->flows.density; at--) {
        *at = at[-1];
    }
    *at = (ath_layer){.material = id,
                      .rate = rounded_up(ath_as_written(material->flows.rate) * 65536),
                      .residue = (int16_t)material->flows.residue,
                      .evaporates = (int16_t)material->evaporates,
                      .cap = (int16_t)(material->gas.rate > 0 ? material->gas.cap : 0),
                      .felt_at = (int16_t)(material->gas.rate > 0 ? material->gas.thick_at : ATH_WADING_DEPTH)};
    if (material->burns.fuel > 0) {
        at->burnt_a_tick = rounded_up(ATH_UNIT / ath_as_written(material->burns.fuel));
    }
}

static void note_qualities(ath_matter_tables *tables, uint32_t layer) {
    const ath_material *const material = ath_fluid_in_layer(tables, layer);
    tables->gases |= (uint32_t)(material->gas.rate > 0) << layer;
    tables->hiding |= (uint32_t)material->gas.hides << layer;
    tables->scalding |= (uint32_t)(material->gas.damage > 0) << layer;
    tables->wetting |= (uint32_t)(material->wets > 0) << layer;
    tables->quenching |= (uint32_t)material->quenches << layer;
    tables->explosive |= (uint32_t)(material->explosion.radius > 0) << layer;
}

// After every explosive that is at least as strong.
static void add_explosive(ath_matter_tables *tables, ath_id id) {
    ath_id *at = &tables->explosives[tables->explosive_count++];
    for (;
         at > tables->explosives && tables->materials[at[-1]].explosion.damage < tables->materials[id].explosion.damage;
         at--) {
        *at = at[-1];
    }
    *at = id;
}

// A stock material's fumes just lapse when a file makes something else of their gas.
static void link_fumes(ath_loader *loader, ath_id id, ath_burns *burns) {
    const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_MATERIAL, id);
    const ath_material *const fumes = ath_data_of(loader->catalog, ATH_KIND_MATERIAL, burns->fumes);
    if (!fumes || fumes->gas.rate > 0) {
        return;
    }
    if (def->origin != ATH_FROM_STOCK) {
        ath_error(loader->report, ath_child_or_self(def->node, "burns")->spot, ATH_PROBLEM_RULE,
                  "the 'fumes' of '%.60s' must be a gas", def->name);
    }
    burns->fumes = 0;
}

static void link_layers(ath_loader *loader, ath_matter_tables *tables) {
    for (ath_id id = 1; id <= ath_def_count(loader->catalog, ATH_KIND_MATERIAL); id++) {
        if (tables->materials[id].flows.rate <= 0) {
            continue;
        }
        if (tables->layer_count == ATH_MAX_FLUIDS) {
            const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_MATERIAL, id);
            ath_error(loader->report, def->key->spot, ATH_PROBLEM_LIMIT,
                      "'%.60s' is one fluid too many: content can have %d, stock ones included", def->name,
                      ATH_MAX_FLUIDS);
            break;
        }
        add_layer(tables, id);
    }
    for (uint32_t layer = 0; layer < tables->layer_count; layer++) {
        const ath_material *const material = &tables->materials[tables->layers[layer].material];
        tables->layer_of[tables->layers[layer].material] = (uint8_t)layer;
        note_qualities(tables, layer);
        if (ath_can_burn(material)) {
            *(material->burns.always ? &tables->always_burning : &tables->flammable) |= ath_layer_bit(layer);
        }
    }
    for (uint32_t layer = 0; layer < tables->layer_count; layer++) {
        tables->fumes |= ath_layer_bit(tables->layer_of[ath_fluid_in_layer(tables, layer)->burns.fumes]);
    }
}

// A prefab keeps no trace of what it has taken away, so that is read from where it and its ancestors were written.
static ath_flammability flammability_of(ath_loader *loader, ath_id prefab) {
    if (ath_prefab_value(loader->catalog, prefab, ATH_FLAMMABLE)) {
        return ATH_FLAMMABILITY_WRITTEN;
    }
    const char *const key = ath_def_of(loader->catalog, ATH_KIND_COMPONENT, ATH_FLAMMABLE)->name;
    while (prefab) {
        const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_PREFAB, prefab);
        if (ath_child(ath_resolve(loader, def->node), key)) {
            return ATH_FLAMMABILITY_REFUSED;
        }
        prefab = ((const ath_prefab *)def->data)->parent;
    }
    return ATH_FLAMMABILITY_DERIVED;
}

static void warn_of_fire_without_fuel(ath_loader *loader, const ath_matter_tables *tables, ath_id prefab) {
    const ath_catalog *const catalog = loader->catalog;
    if (!ath_prefab_value(catalog, prefab, ATH_ON_FIRE) || ath_prefab_value(catalog, prefab, ATH_FLAMMABLE) ||
        ath_prefab_value(catalog, prefab, ATH_MUTABLE)) {
        return;
    }
    const ath_id *const material = ath_prefab_value(catalog, prefab, ATH_MATERIAL);
    if (!material || !ath_can_burn(&tables->materials[*material])) {
        const ath_def *const def = ath_def_of(catalog, ATH_KIND_PREFAB, prefab);
        ath_warn(loader->report, ath_child_or_self(def->node, "onFire")->spot, ATH_PROBLEM_RULE,
                 "'%.60s' cannot be on fire: give it 'flammable', or a material that burns", def->name);
    }
}

static void warn_of_bloodless_bleeding(ath_loader *loader, const ath_matter_tables *tables, ath_id prefab) {
    const ath_catalog *const catalog = loader->catalog;
    const ath_portion *const bleeds = ath_prefab_value(catalog, prefab, ATH_BLEEDS);
    const ath_id *const material = ath_prefab_value(catalog, prefab, ATH_MATERIAL);
    if (bleeds && !bleeds->material && material && tables->layer_of[*material] == ATH_NO_LAYER &&
        !ath_prefab_value(catalog, prefab, ATH_MUTABLE)) {
        const ath_def *const def = ath_def_of(catalog, ATH_KIND_PREFAB, prefab);
        ath_warn(loader->report, ath_child_or_self(def->node, "bleeds")->spot, ATH_PROBLEM_RULE,
                 "'%.60s' is not made of a fluid, so 'bleeds' must name one", def->name);
    }
}

static void link_prefabs(ath_loader *loader, ath_matter_tables *tables) {
    const uint32_t count = ath_def_count(loader->catalog, ATH_KIND_PREFAB);
    for (ath_id prefab = 1; prefab <= count && !ath_should_stop(loader); prefab++) {
        const ath_flammability flammability = flammability_of(loader, prefab);
        if (flammability != ATH_FLAMMABILITY_DERIVED && !tables->flammability) {
            tables->flammability = ath_catalog_memory(loader, (size_t)count + 1);
        }
        if (tables->flammability) {
            tables->flammability[prefab] = (uint8_t)flammability;
        }
        warn_of_fire_without_fuel(loader, tables, prefab);
        warn_of_bloodless_bleeding(loader, tables, prefab);
    }
}

void ath_link_materials(ath_loader *loader, ath_matter_tables *tables) {
    const size_t count = (size_t)ath_def_count(loader->catalog, ATH_KIND_MATERIAL) + 1;
    tables->materials = ath_catalog_memory(loader, count * sizeof *tables->materials);
    tables->layer_of = ath_catalog_memory(loader, count);
    tables->explosives = ath_catalog_memory(loader, count * sizeof *tables->explosives);
    if (!tables->materials || !tables->layer_of || !tables->explosives) {
        return;
    }
    memset(tables->layer_of, ATH_NO_LAYER, count);
    ath_set_defaults(loader, &material_shape, tables->materials);
    const ath_id fire = first_type_that_ignites(loader->catalog);
    for (ath_id id = 0; id < count; id++) {
        ath_material *const material =
            id ? ath_def_of(loader->catalog, ATH_KIND_MATERIAL, id)->data : tables->materials;
        material->burns.damage_type = material->burns.damage_type ? material->burns.damage_type : fire;
        if (!material->damage_type && material->burns.always) {
            material->damage_type = material->burns.damage_type;
        }
        link_fumes(loader, id, &material->burns);
        tables->materials[id] = *material;
        if (material->explosion.radius > 0) {
            add_explosive(tables, id);
        }
    }
    link_layers(loader, tables);
    link_prefabs(loader, tables);
}
