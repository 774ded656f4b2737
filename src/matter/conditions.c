// What spells and stages can ask about fluids.
#include "matter/state.h"

#include "content/loader.h"

typedef struct fullness {
    ath_id fluid;
    float min, max;
} fullness;

static const char *wet_with(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_wet *const wet = ath_lookup(world, ath_index(landing->subject), ATH_WET);
    return !wet ? "it is dry" : wet->fluid != *(const ath_id *)arguments ? "it is wet with something else" : NULL;
}

static const char *stands_in(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_portion *const wanted = arguments;
    ath_cell cell;
    return ath_find_cell(world, ath_index(landing->subject), &cell) &&
                   ath_fluid_depth(world, wanted->material, cell.x, cell.y) >= wanted->volume
               ? NULL
               : "it does not stand in the right fluid";
}

static const char *contains(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const fullness *const wanted = arguments;
    const ath_container *const container = ath_lookup(world, ath_index(landing->subject), ATH_CONTAINER);
    if (!container) {
        return "it is not a container";
    }
    const ath_amount volume = ath_contained(world, landing->subject, wanted->fluid);
    const float share = volume ? (float)((double)volume / (double)container->capacity) : 0;
    return share < wanted->min ? "it holds too little" : share > wanted->max ? "it holds too much" : NULL;
}

static ath_id watches_wet(const ath_content *content, const void *arguments) {
    (void)content, (void)arguments;
    return ATH_WET;
}

static ath_id watches_container(const ath_content *content, const void *arguments) {
    (void)content, (void)arguments;
    return ATH_CONTAINER;
}

static void check_film(ath_check *check, void *value) {
    ath_check_wets(check, *(const ath_id *)value);
}

// With no bounds, any amount will do, but there must be some.
static void check_fullness(ath_check *check, void *value) {
    fullness *const wanted = value;
    ath_check_flows(check, "fluid", wanted->fluid);
    if (!ath_check_given(check, "min") && !ath_check_given(check, "max")) {
        wanted->min = 1e-20F;
    } else if (wanted->min > wanted->max) {
        ath_check_error(check, "min", "'min' is above 'max'");
    }
}

static const ath_field film_fields[] = {{.name = "fluid",
                                         .type = ATH_TYPE_REF,
                                         .kind = ATH_KIND_MATERIAL,
                                         .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND,
                                         .help = "Which fluid."}};
static const ath_field depth_fields[] = {
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "Which fluid."},
    {ATH_FIELD("depth", ath_portion, volume, AMOUNT), .initial = 0.1, .min = 0.001, .max = 30, .help = "At least."},
};
static const ath_field fullness_fields[] = {
    {ATH_FIELD("fluid", fullness, fluid, REF), .kind = ATH_KIND_MATERIAL, .flags = ATH_FIELD_SHORTHAND,
     .help = "All of them together, by default."},
    {ATH_FIELD("min", fullness, min, FLOAT), .max = 1, .help = "As a share of the capacity."},
    {ATH_FIELD("max", fullness, max, FLOAT), .initial = 1, .max = 1, .help = "As a share of the capacity."},
};

const ath_shape ath_film_shape = {ATH_SHAPE(ath_id, film_fields), .check = check_film};
static const ath_shape depth_shape = {ATH_SHAPE(ath_portion, depth_fields), .check = ath_check_portion};
static const ath_shape fullness_shape = {ATH_SHAPE(fullness, fullness_fields), .check = check_fullness};

static const ath_condition_def conditions[] = {
    {"wetWith", &ath_film_shape, wet_with, .watches = watches_wet, .help = "It is wet with the fluid."},
    {"standsIn", &depth_shape, stands_in, .help = "The fluid is in its cell."},
    {"contains", &fullness_shape, contains, .watches = watches_container, .help = "How full its container is."},
};

void ath_declare_matter_conditions(ath_content *content) {
    for (uint32_t i = 0; i < ATH_COUNT_OF(conditions); i++) {
        ath_register_condition(content, &conditions[i]);
    }
}
