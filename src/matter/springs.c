// Entities that pour fluid into their cell, or take it out, as each flow phase begins.
#include "matter/state.h"

#include "content/loader.h"

static void well_up(ath_world *world, const ath_spring *spring, ath_cell cell) {
    const uint32_t layer = ath_tables_of(world)->layer_of[spring->fluid];
    const ath_amount lacking = spring->depth - ath_fluid_depth(world, spring->fluid, cell.x, cell.y);
    if (layer == ATH_NO_LAYER || lacking <= 0) {
        return;
    }
    const ath_amount volume = ATH_MIN(ATH_MIN(spring->volume, lacking), ath_room_for(world, cell, layer));
    if (volume > 0) {
        ath_matter_of(world)->ledgers[layer].poured += volume;
        ath_place_fluid(world, (ath_spill){cell, layer, volume});
    }
}

// From the bottom up.
static void run_off(ath_world *world, ath_portion drain, ath_cell cell) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    uint32_t layers = !chunk ? 0 : drain.material ? ath_layer_bit(tables->layer_of[drain.material]) : chunk->liquids;
    for (; layers && drain.volume; layers &= layers - 1) {
        const ath_amount taken = ath_take_fluid(world, cell, ath_lowest_bit(layers), drain.volume);
        ath_matter_of(world)->ledgers[ath_lowest_bit(layers)].drained += taken;
        drain.volume -= taken;
    }
}

// From a closed cell it works on the open ones beside it, which share its volume equally.
static void run_one(ath_world *world, ath_id component, const void *value, ath_cell cell) {
    ath_cell cells[ATH_SIDES];
    const uint32_t count = ath_list_outlets(world, cell, cells);
    for (uint32_t i = 0; i < count; i++) {
        if (component == ATH_SPRING) {
            ath_spring share = *(const ath_spring *)value;
            share.volume /= count;
            well_up(world, &share, cells[i]);
        } else {
            const ath_portion *const drain = value;
            run_off(world, (ath_portion){drain->material, drain->volume / count}, cells[i]);
        }
    }
}

static void run_each(ath_world *world, ath_id component) {
    ath_indices *const things = &ath_matter_of(world)->stirred;
    if (!ath_count(world, component) || !ath_gather(world, component, things)) {
        return;
    }
    for (uint32_t i = 0; i < things->count; i++) {
        const uint32_t index = things->items[i];
        ath_cell cell;
        if (!ath_holds(world, index, ATH_DEAD) && ath_find_whereabouts(world, index, &cell)) {
            run_one(world, component, ath_value(world, index, component), cell);
        }
    }
}

void ath_run_springs(ath_world *world) {
    run_each(world, ATH_SPRING);
    run_each(world, ATH_DRAIN);
}

static void check_spring(ath_check *check, void *value) {
    ath_check_flows(check, "fluid", ((const ath_spring *)value)->fluid);
}

static const ath_field spring_fields[] = {
    {ATH_FIELD("fluid", ath_spring, fluid, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "What wells up."},
    {ATH_FIELD("volume", ath_spring, volume, AMOUNT), .initial = 1, .max = 30, .help = "The most in a tick."},
    {ATH_FIELD("depth", ath_spring, depth, AMOUNT), .initial = 1, .max = 30,
     .help = "It rests while its fluid lies this deep in its cell."},
};
static const ath_shape spring_shape = {ATH_SHAPE(ath_spring, spring_fields), .check = check_spring};

static const ath_field drain_fields[] = {
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .flags = ATH_FIELD_SHORTHAND, .initial = 1, .max = 30,
     .help = "The most in a tick."},
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL, .help = "Every liquid, by default."},
};
static const ath_shape drain_shape = {ATH_SHAPE(ath_portion, drain_fields), .check = ath_check_portion};

void ath_declare_springs(ath_content *content) {
    ath_declare_component(content, ATH_SPRING,
                          (ath_component_def){"spring", &spring_shape, .help = "Pours fluid into its cell."});
    ath_declare_component(content, ATH_DRAIN,
                          (ath_component_def){"drain", &drain_shape, .help = "Takes fluid out of its cell."});
}
