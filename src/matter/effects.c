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
        ath_pour_fluid(world, portion->material, volume, cell.x, cell.y);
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
        ath_light_fluid(world, chunk, landing->cell, layer, world->cause, 0);
    } else if (landing->subject) {
        ath_light_thing(world, ath_index(landing->subject), 0);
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
    const uint64_t roll = ath_roll(dice, ath_cell_number(cell), ath_next_occurrence(world));
    if (ath_succeeds(roll, tables->materials[tables->layers[layer].material].burns.ignition_chance)) {
        ath_light_fluid(world, chunk, cell, layer, world->cause, 0);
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

static ath_outcome soak(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_id fluid = *(const ath_id *)arguments;
    ath_soak_thing(world, ath_index(landing->subject), fluid);
    if (ath_tables_of(world)->materials[fluid].quenches) {
        ath_put_out_thing(world, ath_index(landing->subject));
    }
    return ATH_DONE;
}

// Takes up to `most` of `layers` out of a cell, from the top down.
static ath_mixture skim_cell(ath_world *world, ath_cell cell, uint32_t layers, ath_amount most) {
    ath_mixture lying = ath_mixture_at(world, cell);
    const ath_mixture taken = ath_skim(&lying, layers, most);
    for (layers = taken.layers; layers; layers &= layers - 1) {
        ath_take_fluid(world, cell, ath_lowest_bit(layers), taken.volumes[ath_lowest_bit(layers)]);
    }
    return taken;
}

static ath_outcome dry(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    ath_cell cell;
    if (cell_of_landing(world, landing, &cell)) {
        const ath_amount most = ath_empowered(*(const ath_amount *)arguments, landing->power);
        const ath_mixture taken = skim_cell(world, cell, ath_tables_of(world)->wetting, most);
        for (uint32_t layers = taken.layers; layers; layers &= layers - 1) {
            ath_matter_of(world)->ledgers[ath_lowest_bit(layers)].evaporated += taken.volumes[ath_lowest_bit(layers)];
        }
    }
    if (landing->subject) {
        ath_dry_thing(world, ath_index(landing->subject));
    }
    return ATH_DONE;
}

static const char *why_not_fill(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    const uint32_t index = ath_index(landing->subject);
    return !ath_holds(world, index, ATH_CONTAINER) ? "it is not a container"
           : ath_holds(world, index, ATH_DEAD)     ? "it is broken"
           : !ath_room_left(world, index)          ? "it is full"
                                                   : NULL;
}

static ath_outcome fill(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_portion *const portion = arguments;
    ath_fill_container(world, landing->subject, portion->material, ath_empowered(portion->volume, landing->power),
                       NULL);
    return ATH_DONE;
}

static uint32_t scooped_layers(const ath_world *world, const ath_portion *portion) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    return portion->material ? ath_layer_bit(tables->layer_of[portion->material]) : ~tables->gases;
}

static const char *why_not_scoop(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    const char *const why = why_not_fill(world, landing, arguments, user);
    ath_cell cell;
    uint32_t layers = 0;
    const bool has_cell = ath_find_whereabouts(world, ath_index(landing->subject), &cell);
    for (uint32_t nth = 0; has_cell && nth <= ATH_SIDES; nth++) {
        layers |= ath_mixture_at(world, ath_nth_in_reach(cell, nth)).layers;
    }
    return why ? why : layers & scooped_layers(world, arguments) ? NULL : "there is nothing to fill it with";
}

static ath_outcome scoop(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const uint32_t index = ath_index(landing->subject);
    ath_amount room = ATH_MIN(ath_room_left(world, index), ((const ath_portion *)arguments)->volume);
    ath_mixture contents = ath_contents_of(world, index);
    ath_cell cell;
    ath_find_whereabouts(world, index, &cell);
    for (uint32_t nth = 0; nth <= ATH_SIDES; nth++) {
        const ath_mixture taken = skim_cell(world, ath_nth_in_reach(cell, nth), scooped_layers(world, arguments), room);
        for (uint32_t layers = taken.layers; layers; layers &= layers - 1) {
            contents.volumes[ath_lowest_bit(layers)] += taken.volumes[ath_lowest_bit(layers)];
        }
        room -= taken.total;
    }
    ath_store_contents(world, index, &contents);
    return ATH_DONE;
}

static const char *why_not_empty(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    const ath_container *const container = ath_lookup(world, ath_index(landing->subject), ATH_CONTAINER);
    return !container || container->is_body ? "it is not a container" : !container->volume ? "it is empty" : NULL;
}

static ath_outcome empty(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    ath_tip_out(world, ath_index(landing->subject), *(const ath_amount *)arguments);
    return ATH_DONE;
}

static const ath_field pour_fields[] = {
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "Which fluid."},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .initial = 1, .max = 1e6,
     .help = "Into each cell, or each container."},
};
static const ath_shape pour_shape = {ATH_SHAPE(ath_portion, pour_fields), .check = ath_check_portion};

static const ath_field scoop_fields[] = {
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL, .flags = ATH_FIELD_SHORTHAND,
     .help = "Any liquid, by default."},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .initial = 2e9, .max = 2e9,
     .help = "All that fits, by default."},
};
static const ath_shape scoop_shape = {ATH_SHAPE(ath_portion, scoop_fields), .check = ath_check_portion};

static const ath_field empty_fields[] = {{.name = "volume",
                                          .type = ATH_TYPE_AMOUNT,
                                          .flags = ATH_FIELD_SHORTHAND,
                                          .initial = 2e9,
                                          .max = 2e9,
                                          .help = "All of it, by default."}};
static const ath_shape empty_shape = {ATH_SHAPE(ath_amount, empty_fields)};

static const ath_field dry_fields[] = {{.name = "depth",
                                        .type = ATH_TYPE_AMOUNT,
                                        .flags = ATH_FIELD_SHORTHAND,
                                        .max = 30,
                                        .help = "How much it takes from the top of each cell."}};
static const ath_shape dry_shape = {ATH_SHAPE(ath_amount, dry_fields)};

static const ath_effect_def effects[] = {
    {"pour", &pour_shape, pour, .reach = ATH_REACH_CELLS_TOO,
     .help = "Pours fluid where the target stands, or over an area."},
    {"ignite", NULL, ignite, .reach = ATH_REACH_CELLS_TOO, .help = "Lights what is flammable, without a roll.",
     .sends = ATH_EVENT_IGNITED},
    {"extinguish", NULL, extinguish, .reach = ATH_REACH_CELLS_TOO, .help = "Puts out what does not always burn."},
    {"soak", &ath_film_shape, soak, .help = "Makes it wet, and puts it out if the fluid quenches."},
    {"dry", &dry_shape, dry, .reach = ATH_REACH_CELLS_TOO,
     .help = "Dries what is wet, and evaporates liquids that wet."},
    {"fill", &pour_shape, fill, .check = why_not_fill, .help = "Makes fluid inside a container."},
    {"scoop", &scoop_shape, scoop, .check = why_not_scoop, .is_verb = true,
     .help = "Fills a container from its cell and the four beside it."},
    {"empty", &empty_shape, empty, .check = why_not_empty, .is_verb = true,
     .help = "Tips a container out where it is."},
};

void ath_declare_matter_effects(ath_content *content) {
    ath_declare_effects(content, effects, ATH_COUNT_OF(effects));
    ath_declare_listener(content, ATH_SIGNAL_CELL_SCORCHED, 0, on_cell_scorched);
}
