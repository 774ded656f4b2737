// How each step is written.
#include "scenario/expect.h"
#include "scenario/steps.h"
#include "scenario/walks.h"

#define REQUIRED .flags = ATH_FIELD_REQUIRED

static void check_point(ath_check *check, void *value) {
    ((scn_point *)value)->has_z = ath_check_given(check, "z");
}

static const ath_field point_fields[] = {
    {ATH_FIELD("x", scn_point, position.x, FLOAT), REQUIRED, .min = -1e9, .max = 1e9, .help = "Across."},
    {ATH_FIELD("y", scn_point, position.y, FLOAT), REQUIRED, .min = -1e9, .max = 1e9, .help = "Down the map."},
    {ATH_FIELD("z", scn_point, position.z, FLOAT), .min = -1e9, .max = 1e9, .help = "The height."},
    SCN_PLACE(scn_point),
};
static const ath_shape point_shape = {ATH_SHAPE(scn_point, point_fields), .flags = ATH_SHAPE_TUPLE,
                                      .check = check_point};

static const ath_field cast_fields[] = {
    {SCN_WORD("by", scn_cast, by), REQUIRED, .help = "The caster."},
    {SCN_WORD("spell", scn_cast, spell), REQUIRED, .help = "What it casts."},
    {SCN_WORD("target", scn_cast, target), .help = "A named entity, or the nearest of a prefab."},
    {ATH_FIELD("at", scn_cast, at, STRUCT), .shape = &point_shape, .help = "The point to aim at."},
    {ATH_FIELD("power", scn_cast, power, FLOAT), .initial = 1, .max = 1e6, .help = "Scales the spell's quantities."},
    {SCN_WORD("refused", scn_cast, refused), .help = "The reason for which it should be refused."},
};
static const ath_shape cast_shape = {ATH_SHAPE(scn_cast, cast_fields)};

static const ath_field options_fields[] = {
    {SCN_WORD("by", scn_cast, by), REQUIRED, .help = "The caster."},
    {SCN_WORD("target", scn_cast, target), .help = "What it would cast at."},
};
static const ath_shape options_shape = {ATH_SHAPE(scn_cast, options_fields)};

static const ath_field move_fields[] = {
    {SCN_WORD("who", scn_move, who), REQUIRED, .help = "A named entity."},
    {ATH_FIELD("to", scn_move, to, STRUCT), REQUIRED, .shape = &point_shape, .help = "Its new position."},
};
static const ath_shape move_shape = {ATH_SHAPE(scn_move, move_fields)};

static const ath_field set_fields[] = {
    {ATH_FIELD("entity", scn_entry, key, STRING)},
    {ATH_FIELD("components", scn_entry, value, PART), .flags = ATH_FIELD_KEYED | ATH_FIELD_PATCH | ATH_FIELD_REQUIRED,
     .kind = ATH_KIND_COMPONENT},
    SCN_PLACE(scn_entry),
};
static const ath_shape set_shape = {ATH_SHAPE(scn_entry, set_fields)};

static void check_removal(ath_check *check, void *value) {
    uint32_t count = 0;
    const ath_content *const content = ath_check_content(check);
    const ath_id *const components = ath_content_items(content, ((const scn_entry *)value)->value, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (ath_is_read_only(content, components[i])) {
            text_line message = {0};
            text_format(&message, "only the simulation removes '%.60s'",
                        ath_name_of(content, ATH_KIND_COMPONENT, components[i]));
            ath_check_error(check, NULL, message.text);
        }
    }
}

static const ath_field remove_fields[] = {
    {ATH_FIELD("entity", scn_entry, key, STRING)},
    {ATH_FIELD("components", scn_entry, value, REF), .flags = ATH_FIELD_LIST | ATH_FIELD_REQUIRED,
     .kind = ATH_KIND_COMPONENT},
    SCN_PLACE(scn_entry),
};
static const ath_shape remove_shape = {ATH_SHAPE(scn_entry, remove_fields), .check = check_removal};

static const ath_field apply_fields[] = {
    {SCN_WORD("who", scn_apply, who), REQUIRED, .help = "A named entity."},
    {ATH_FIELD("status", scn_apply, status, REF), REQUIRED, .kind = ATH_KIND_STATUS, .help = "What it gets."},
    {SCN_WORD("from", scn_apply, from), .help = "The named entity that is its source."},
    {ATH_FIELD("times", scn_apply, times, INT), .initial = 1, .min = 1, .max = SCN_MOST_APPLICATIONS,
     .help = "How often it is applied, for stacks."},
};
static const ath_shape apply_shape = {ATH_SHAPE(scn_apply, apply_fields)};

static void check_pour(ath_check *check, void *value) {
    scn_check_fluid(check, "fluid", ((const scn_pour *)value)->dose.fluid);
}

static const ath_field pour_fields[] = {
    {ATH_FIELD("fluid", scn_pour, dose.fluid, REF), REQUIRED, .kind = ATH_KIND_MATERIAL, .help = "What to pour."},
    {ATH_FIELD("volume", scn_pour, dose.volume, AMOUNT), REQUIRED, .max = 1e9, .help = "How much."},
    {ATH_FIELD("at", scn_pour, at, STRUCT), REQUIRED, .shape = &scn_cell_shape, .help = "The cell."},
};
static const ath_shape pour_shape = {ATH_SHAPE(scn_pour, pour_fields), .flags = ATH_SHAPE_CHECK_ALWAYS,
                                     .check = check_pour};

static void check_ignite(ath_check *check, void *value) {
    (void)value;
    const bool has_name = ath_check_given(check, "entity");
    if (ath_check_given(check, "x") == has_name || ath_check_given(check, "y") == has_name) {
        ath_check_error(check, NULL, "'ignite' takes an entity's name or a cell, such as [3, 4]");
    }
}

static const ath_field ignite_fields[] = {
    {ATH_FIELD("x", scn_ignite, cell.at.x, INT), .help = "The column, from 0."},
    {ATH_FIELD("y", scn_ignite, cell.at.y, INT), .help = "The row, from 0."},
    {ATH_FIELD("place", scn_ignite, cell.place, PLACE)},
    {SCN_WORD("entity", scn_ignite, name), .flags = ATH_FIELD_SHORTHAND, .help = "A named entity, in place of a cell."},
};
static const ath_shape ignite_shape = {ATH_SHAPE(scn_ignite, ignite_fields), .flags = ATH_SHAPE_TUPLE,
                                       .check = check_ignite};

static void check_terrain(ath_check *check, void *value) {
    scn_terrain *const step = value;
    step->has_floor = ath_check_given(check, "floor");
    step->has_solid = ath_check_given(check, "solid");
    scn_check_floor(check, step->terrain.floor);
    if (!step->has_floor && !step->has_solid) {
        ath_check_error(check, NULL, "'terrain' needs 'solid' or 'floor'");
    }
}

static const ath_field terrain_fields[] = {
    {ATH_FIELD("at", scn_terrain, at, STRUCT), REQUIRED, .shape = &scn_cell_shape, .help = "The cell."},
    {ATH_FIELD("solid", scn_terrain, terrain.solid, BOOL), .help = "Whether it is a wall."},
    {ATH_FIELD("floor", scn_terrain, terrain.floor, AMOUNT), .max = 1e6, .help = "The height of its floor."},
};
static const ath_shape terrain_shape = {ATH_SHAPE(scn_terrain, terrain_fields), .check = check_terrain};

#define STEP(key, member, of) ATH_FIELD(key, scn_step, as.member, STRUCT), .shape = &(of)

static const ath_field step_fields[] = {
    {ATH_FIELD("wait", scn_step, as.wait, TIME), .help = "Lets time pass."},
    {ATH_FIELD("ticks", scn_step, as.ticks, INT), .max = INT32_MAX, .help = "Goes on to the Nth tick from now."},
    {STEP("cast", cast, cast_shape), .help = "Casts a spell."},
    {STEP("options", cast, options_shape), .help = "Logs what an entity can cast, and why not the rest."},
    {STEP("cancel", word, scn_word_shape), .help = "Stops an entity's cast."},
    {STEP("release", word, scn_word_shape), .help = "Lets go of an entity's channel."},
    {STEP("move", move, move_shape), .help = "Puts an entity somewhere else."},
    {STEP("walk", walk, scn_walk_shape), .help = "Takes one step, if the way is free."},
    {STEP("destroy", word, scn_word_shape), .help = "Destroys an entity."},
    {STEP("set", entries, set_shape), .flags = ATH_FIELD_KEYED, .help = "Changes or adds components."},
    {STEP("remove", entries, remove_shape), .flags = ATH_FIELD_KEYED, .help = "Takes components away."},
    {STEP("apply", apply, apply_shape), .help = "Gives an entity a status."},
    {STEP("pour", pour, pour_shape), .help = "Pours a fluid into a cell."},
    {STEP("ignite", ignite, ignite_shape), .help = "Lights an entity or a cell."},
    {STEP("terrain", terrain, terrain_shape), .help = "Changes a cell."},
    {STEP("say", word, scn_word_shape), .help = "Puts a caption in the log."},
    {STEP("expect", entries, scn_expectation_shape), .flags = ATH_FIELD_KEYED, .help = "Tests values by their paths."},
    SCN_PLACE(scn_step),
};
const ath_shape scn_step_shape = {ATH_SHAPE(scn_step, step_fields), .flags = ATH_SHAPE_ONE_OF | ATH_SHAPE_CHECK_ALWAYS,
                                  .check = scn_note_step_kind};
