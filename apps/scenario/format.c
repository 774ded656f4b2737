// The field tables of the `scenario` section, and the check of the whole.
#include "scenario/format.h"

#include "scenario/expect.h"
#include "scenario/map.h"
#include "scenario/scenario.h"
#include "scenario/steps.h"

static const char section_name[] = "scenario";

static const ath_field word_fields[] = {
    {ATH_FIELD("text", scn_word, text, STRING), .flags = ATH_FIELD_SHORTHAND | ATH_FIELD_REQUIRED},
    SCN_PLACE(scn_word),
};
const ath_shape scn_word_shape = {ATH_SHAPE(scn_word, word_fields)};

static const ath_field cell_fields[] = {
    {ATH_FIELD("x", scn_cell, at.x, INT), .flags = ATH_FIELD_REQUIRED, .help = "The column, from 0."},
    {ATH_FIELD("y", scn_cell, at.y, INT), .flags = ATH_FIELD_REQUIRED, .help = "The row, from 0."},
    SCN_PLACE(scn_cell),
};
const ath_shape scn_cell_shape = {ATH_SHAPE(scn_cell, cell_fields), .flags = ATH_SHAPE_TUPLE};

static const ath_field size_fields[] = {
    {ATH_FIELD("width", scn_cell, at.x, INT), .flags = ATH_FIELD_REQUIRED, .min = 1, .max = ATH_MAX_GRID_SIDE,
     .help = "In cells."},
    {ATH_FIELD("height", scn_cell, at.y, INT), .flags = ATH_FIELD_REQUIRED, .min = 1, .max = ATH_MAX_GRID_SIDE,
     .help = "In cells."},
    SCN_PLACE(scn_cell),
};
static const ath_shape size_shape = {ATH_SHAPE(scn_cell, size_fields), .flags = ATH_SHAPE_TUPLE};

bool scn_is_fluid(const ath_content *content, ath_id material) {
    const ath_material *const definition = ath_definition(content, ATH_KIND_MATERIAL, material);
    return definition && definition->flows.rate > 0;
}

void scn_check_fluid(ath_check *check, const char *field, ath_id material) {
    const ath_content *const content = ath_check_content(check);
    if (material && !scn_is_fluid(content, material)) {
        text_line message = {0};
        text_format(&message, "'%.60s' cannot be poured, since the material has no 'flows'",
                    ath_name_of(content, ATH_KIND_MATERIAL, material));
        ath_check_error(check, field, message.text);
    }
}

void scn_check_floor(ath_check *check, ath_amount floor) {
    const ath_amount ceiling = ath_get_settings(ath_check_content(check))->ceiling;
    if (floor > ceiling) {
        text_line message = {0};
        text_add(&message, "'floor' cannot be above the ceiling, which is at ");
        text_add_amount(&message, ceiling);
        ath_check_error(check, "floor", message.text);
    }
}

static void check_dose(ath_check *check, void *value) {
    scn_check_fluid(check, NULL, ((const scn_dose *)value)->fluid);
}

static const ath_field dose_fields[] = {
    {ATH_FIELD("fluid", scn_dose, fluid, REF), .kind = ATH_KIND_MATERIAL},
    {ATH_FIELD("volume", scn_dose, volume, AMOUNT), .flags = ATH_FIELD_REQUIRED, .max = 1e9},
};
static const ath_shape dose_shape = {ATH_SHAPE(scn_dose, dose_fields), .check = check_dose};

static void check_recipe(ath_check *check, void *value) {
    scn_recipe *const recipe = value;
    recipe->has_floor = ath_check_given(check, "floor");
    recipe->has_solid = ath_check_given(check, "solid");
    scn_check_floor(check, recipe->floor);
}

static const ath_field recipe_fields[] = {
    {ATH_FIELD("spawn", scn_recipe, spawn, REF), .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND, .kind = ATH_KIND_PREFAB,
     .help = "Prefabs to spawn in the cell."},
    {ATH_FIELD("floor", scn_recipe, floor, AMOUNT), .max = 1e6, .help = "The height of the floor."},
    {ATH_FIELD("pour", scn_recipe, pour, STRUCT), .flags = ATH_FIELD_KEYED, .shape = &dose_shape,
     .help = "A volume of each fluid."},
    {ATH_FIELD("solid", scn_recipe, solid, BOOL), .help = "Whether the cell is a wall."},
    SCN_PLACE(scn_recipe),
};
static const ath_shape recipe_shape = {ATH_SHAPE(scn_recipe, recipe_fields), .flags = ATH_SHAPE_CHECK_ALWAYS,
                                       .check = check_recipe};

static const ath_field legend_fields[] = {
    {ATH_FIELD("character", scn_legend_entry, key, STRING)},
    {ATH_FIELD("cell", scn_legend_entry, recipe, STRUCT), .shape = &recipe_shape},
    SCN_PLACE(scn_legend_entry),
};
static const ath_shape legend_shape = {ATH_SHAPE(scn_legend_entry, legend_fields)};

static const ath_field entity_fields[] = {
    {ATH_FIELD("name", scn_entry, key, STRING)},
    {ATH_FIELD("entity", scn_entry, value, REF), .flags = ATH_FIELD_INLINE, .kind = ATH_KIND_PREFAB},
    SCN_PLACE(scn_entry),
};
static const ath_shape entity_shape = {ATH_SHAPE(scn_entry, entity_fields)};

static void check_goal(ath_check *check, void *value) {
    if (!((const scn_goal *)value)->expectations) {
        ath_check_error(check, "when", "'when' needs a path and its value, such as { hero.carries.key: 1 }");
    }
}

static const ath_field goal_fields[] = {
    {ATH_FIELD("when", scn_goal, expectations, STRUCT), .flags = ATH_FIELD_KEYED | ATH_FIELD_REQUIRED,
     .shape = &scn_expectation_shape, .help = "Values by their paths, which must all hold at once."},
    {ATH_FIELD("say", scn_goal, say, STRING), .initial_text = "The goal is met.",
     .help = "The caption for that moment."},
};
static const ath_shape goal_shape = {ATH_SHAPE(scn_goal, goal_fields), .check = check_goal};

const void *scn_part_value(const ath_content *content, ath_list parts, ath_id component) {
    uint32_t count = 0;
    const ath_part *const items = ath_content_items(content, parts, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].kind == component && items[i].value) {
            return ath_content_items(content, items[i].value, NULL);
        }
    }
    return NULL;
}

const void *scn_prefab_value(const ath_content *content, ath_id prefab, ath_id component) {
    const ath_prefab *const definition = ath_definition(content, ATH_KIND_PREFAB, prefab);
    return definition ? scn_part_value(content, definition->components, component) : NULL;
}

static void check_entity(scn_checker *checker, uint32_t nth) {
    const scn_outline *const outline = &checker->outline;
    const scn_entry *const entity = &outline->entities[nth];
    const char *const name = scn_text(outline, entity->key);
    const scn_entry *const first = &outline->entities[scn_find_entity(outline, name) - 1];
    if (first != entity) {
        scn_error(checker, entity->place, "the entity '%.60s' is given twice; the first is at %.600s:%d:%d", name,
                  scn_text(outline, first->place.file), (int)first->place.line, (int)first->place.column);
    } else if (ath_is_same_name(name, "world") || ath_is_same_name(name, "")) {
        scn_error(checker, entity->place, "an entity cannot be called '%.60s'; choose another name", name);
    }
    scn_check_position(checker, entity->place, scn_prefab_value(outline->content, entity->value, ATH_POSITION));
}

static void check_scenario(ath_check *check, void *value) {
    scn_checker checker = {.check = check};
    if (scn_start_outline(&checker.outline, ath_check_content(check), value)) {
        scn_check_map(&checker);
        for (uint32_t i = 0; i < checker.outline.entity_count; i++) {
            check_entity(&checker, i);
        }
        scn_check_steps(&checker);
        scn_check_expectations(&checker, checker.outline.scenario->goal.expectations);
    } else {
        ath_check_error(check, NULL, "there is not enough memory to check the scenario");
    }
    scn_free_outline(&checker.outline);
}

static const ath_field scenario_fields[] = {
    {ATH_FIELD("seed", scn_scenario, seed, LONG), .max = 9e15, .help = "Decides every roll."},
    {SCN_WORD("map", scn_scenario, map), .help = "Rows of characters: '#' is solid, '.' is open."},
    {ATH_FIELD("size", scn_scenario, size, STRUCT), .shape = &size_shape, .help = "An open grid, in place of a map."},
    {ATH_FIELD("legend", scn_scenario, legend, STRUCT), .flags = ATH_FIELD_KEYED, .shape = &legend_shape,
     .help = "What the map's characters stand for."},
    {ATH_FIELD("fill", scn_scenario, fill, STRUCT), .shape = &recipe_shape, .help = "What every open cell gets."},
    {ATH_FIELD("entities", scn_scenario, entities, STRUCT), .flags = ATH_FIELD_KEYED, .shape = &entity_shape,
     .help = "Named entities, each written like a prefab."},
    {ATH_FIELD("steps", scn_scenario, steps, STRUCT), .flags = ATH_FIELD_LIST, .shape = &scn_step_shape,
     .help = "What to do and what to expect, in order."},
    {ATH_FIELD("goal", scn_scenario, goal, STRUCT), .shape = &goal_shape, .help = "What wins the game."},
};
static const ath_shape scenario_shape = {ATH_SHAPE(scn_scenario, scenario_fields), .flags = ATH_SHAPE_CHECK_ALWAYS,
                                         .check = check_scenario};

bool scn_register(ath_content *content) {
    return ath_register_section(content, section_name, &scenario_shape);
}

const scn_scenario *scn_find(const ath_content *content) {
    const ath_id id = ath_find(content, ATH_KIND_SECTION, section_name);
    const bool is_ours = ath_shape_of(content, ATH_KIND_SECTION, id) == &scenario_shape;
    return is_ours ? ath_definition(content, ATH_KIND_SECTION, id) : NULL;
}

bool scn_is_present(const ath_content *content) {
    return scn_find(content);
}
