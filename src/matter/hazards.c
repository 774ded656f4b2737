// Which cells would hurt whom, for finding paths.
#include "matter/state.h"

#include "vitals/vitals.h"

// Where a reaction needs several fluids, each counts as a danger.
static uint32_t harmful_partners(const ath_world *world, uint32_t index) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_id own = ath_made_of(world, index);
    uint32_t harmful = 0;
    for (uint32_t i = 0; tables->partners[own] && i < tables->recipe_count; i++) {
        const ath_recipe *const recipe = &tables->recipes[i];
        const uint32_t partners = ath_partners_of(tables, recipe, own);
        if (partners && (recipe->wear ||
                         (recipe->damage && ath_can_be_hurt_by(world, index, ath_harm_of(tables, recipe, partners))))) {
            harmful |= partners;
        }
    }
    return harmful;
}

ath_dangers ath_dangers_to(const ath_world *world, uint32_t index) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_id own = ath_made_of(world, index);
    const bool catches = ath_holds(world, index, ATH_FLAMMABLE);
    ath_dangers dangers = {.fears_flames =
                               catches && ath_can_be_hurt_by(world, index, tables->materials[own].burns.damage_type)};
    for (uint32_t layer = 0; layer < tables->layer_count; layer++) {
        const ath_material *const fluid = ath_fluid_in_layer(tables, layer);
        if (ath_can_burn(fluid) && fluid->burns.damage &&
            !(fluid->burns.always && own == tables->layers[layer].material) &&
            ath_can_be_hurt_by(world, index, fluid->burns.damage_type)) {
            *(fluid->burns.always ? &dangers.fluids : &dangers.when_lit) |= ath_layer_bit(layer);
        }
        if (fluid->explosion.damage && ath_can_be_hurt_by(world, index, fluid->burns.damage_type)) {
            dangers.when_lit |= ath_layer_bit(layer);
        }
        if (fluid->gas.damage && own != tables->layers[layer].material &&
            ath_can_be_hurt_by(world, index, fluid->damage_type)) {
            dangers.when_thick |= ath_layer_bit(layer);
        }
    }
    dangers.fluids |= harmful_partners(world, index);
    return dangers;
}

static bool has_burning_thing(const ath_world *world, ath_cell cell) {
    ATH_FOR_IN_CELL(each, ath_space_of(world), cell) {
        if (ath_holds(world, each.index, ATH_ON_FIRE)) {
            return true;
        }
    }
    return false;
}

bool ath_is_dangerous(const ath_world *world, ath_dangers dangers, ath_cell cell) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    const bool is_lit = chunk && chunk->flames && ath_cell_bit(chunk->flames->lit, cell.x, cell.y);
    const uint32_t layers = dangers.fluids | (is_lit ? dangers.when_lit : 0);
    return (chunk && ath_top_layer(chunk, ath_slot(cell.x, cell.y), layers) != ATH_NO_LAYER) ||
           (chunk && ath_deep_layers(ath_tables_of(world), chunk, ath_slot(cell.x, cell.y), dangers.when_thick)) ||
           (dangers.fears_flames && ath_count(world, ATH_ON_FIRE) && ath_on_grid(ath_space_of(world), cell.x, cell.y) &&
            has_burning_thing(world, cell));
}

bool ath_has_dangerous_fluid(const ath_world *world, ath_dangers dangers, uint32_t chunk) {
    const ath_fluid_chunk *const fluid = ath_matter_of(world)->chunks[chunk];
    return fluid && fluid->present & (dangers.fluids | dangers.when_lit | dangers.when_thick);
}

bool ath_cell_harms(const ath_world *world, ath_entity entity, int32_t x, int32_t y) {
    return ath_exists(world, entity) &&
           ath_is_dangerous(world, ath_dangers_to(world, ath_index(entity)), (ath_cell){x, y});
}
