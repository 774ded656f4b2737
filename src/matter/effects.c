// What spells do to fluids and fire.
#include "matter/state.h"

#include "base/random.h"
#include "content/effects.h"
#include "content/loader.h"
#include "ecs/events.h"

// The cell that an effect is about: the landing's own, or that of its one target.
static bool cell_of_landing(const ath_world *world, const ath_landing *landing, ath_cell *cell) {
    const ath_position *const position =
        landing->subject && !landing->is_area ? ath_whereabouts(world, ath_index(landing->subject)) : NULL;
    *cell = position ? ath_cell_of(world, position) : landing->cell;
    return (position || !landing->subject) && ath_on_grid(ath_space_of(world), cell->x, cell->y);
}

static ath_outcome pour(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_portion *const portion = arguments;
    ath_cell cell;
    if (cell_of_landing(world, landing, &cell)) {
        const ath_amount volume = ath_empowered(portion->volume, landing->power);
        ath_pour(world, portion->material, volume, cell.x, cell.y);
    }
    return ATH_DONE;
}

// Returns the chunk if the cell's top layer can be lit.
static ath_fluid_chunk *fuel_at(const ath_world *world, ath_cell cell, uint32_t *layer) {
    ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    *layer = chunk ? ath_fuel_layer(world, chunk, ath_slot(cell.x, cell.y)) : ATH_NO_LAYER;
    return *layer == ATH_NO_LAYER ? NULL : chunk;
}

static ath_outcome ignite(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    uint32_t layer;
    ath_fluid_chunk *const chunk = landing->subject ? NULL : fuel_at(world, landing->cell, &layer);
    if (chunk) {
        ath_light_fluid(world, chunk, landing->cell, layer, world->cause);
    } else if (landing->subject) {
        ath_light_thing(world, ath_index(landing->subject));
    }
    return ATH_DONE;
}

static void on_cell_scorched(ath_world *world, const ath_event *signal) {
    const ath_cell cell = {signal->x, signal->y};
    uint32_t layer;
    ath_fluid_chunk *const chunk = fuel_at(world, cell, &layer);
    if (!chunk) {
        return;
    }
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_DAMAGE_IGNITES_CELL, world->now);
    const uint64_t roll = ath_roll(dice, (uint64_t)cell.y << 32U | (uint32_t)cell.x, ath_next_occurrence(world));
    if (ath_succeeds(roll, tables->materials[tables->layers[layer].material].burns.ignition_chance)) {
        ath_light_fluid(world, chunk, cell, layer, world->cause);
    }
}

static ath_outcome extinguish(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    if (landing->subject) {
        ath_put_out_thing(world, ath_index(landing->subject));
    } else {
        ath_put_out_cell(world, landing->cell);
    }
    return ATH_DONE;
}

static void check_pour(ath_check *check, void *value) {
    ath_check_flows(check, "fluid", ((const ath_portion *)value)->material);
}

static const ath_field pour_fields[] = {
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .initial = 1, .max = 1e6, .help = "Into each cell."},
};
static const ath_shape pour_shape = {ATH_SHAPE(ath_portion, pour_fields), .check = check_pour};

static const ath_effect_def effects[] = {
    {"pour", &pour_shape, pour, .reach = ATH_REACH_CELLS_TOO,
     .help = "Pours fluid where the target stands, or over an area."},
    {"ignite", NULL, ignite, .reach = ATH_REACH_CELLS_TOO, .help = "Lights what is flammable, without a roll."},
    {"extinguish", NULL, extinguish, .reach = ATH_REACH_CELLS_TOO, .help = "Puts out what does not always burn."},
};

void ath_declare_matter_effects(ath_content *content) {
    ath_declare_effects(content, effects, ATH_COUNT_OF(effects));
    ath_declare_listener(content, ATH_SIGNAL_CELL_SCORCHED, 0, on_cell_scorched);
}
