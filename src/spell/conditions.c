// The built-in kinds of condition.
#include "spell/spell.h"

#include "base/maths.h"
#include "content/loader.h"
#include "spell/things.h"

#include <float.h>

typedef struct bounds {
    ath_id name;
    float min, max;
} bounds;

// "the caster ..." or "the target ...", as a constant.
#define ABOUT(landing, words) ((landing)->subject == (landing)->source ? "the caster " words : "the target " words)

static bool has_component(const ath_world *world, const ath_landing *landing, const void *component) {
    return ath_holds(world, ath_index(landing->subject), *(const ath_id *)component);
}

static const char *has(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    return has_component(world, landing, arguments) ? NULL : ABOUT(landing, "lacks what it takes");
}

static const char *lacks(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    return has_component(world, landing, arguments) ? ABOUT(landing, "has something that prevents it") : NULL;
}

// The simulation may write its own components without running hooks.
static ath_id named_component(const ath_content *content, const void *arguments) {
    return ath_is_read_only(content, *(const ath_id *)arguments) ? 0 : *(const ath_id *)arguments;
}

static const char *has_status(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    return ath_count_stacks(world, landing->subject, *(const ath_id *)arguments)
               ? NULL
               : ABOUT(landing, "is not in the right state");
}

static const char *lacks_status(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    return has_status(world, landing, arguments, user) ? NULL : ABOUT(landing, "is in a state that prevents it");
}

static const char *is(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    return ath_is_a(world, ath_index(landing->subject), *(const ath_id *)arguments)
               ? NULL
               : ABOUT(landing, "is not the right kind of thing");
}

static const char *in_stage(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_mutable *const mutable = ath_lookup(world, ath_index(landing->subject), ATH_MUTABLE);
    return mutable && mutable->current == *(const ath_id *)arguments ? NULL
                                                                     : ABOUT(landing, "is not at the right stage");
}

static const char *holding(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_carrying *const carrying = ath_lookup(world, ath_index(landing->subject), ATH_CARRYING);
    const bool holds =
        carrying && carrying->held && ath_is_a(world, ath_index(carrying->held), *(const ath_id *)arguments);
    return holds ? NULL : ABOUT(landing, "is not holding the right thing");
}

static const char *disposition(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    static const char *const reasons[] = {[ATH_AFFECTS_LIKED] = "the target is not a friend",
                                          [ATH_AFFECTS_HATED] = "the target is not an enemy",
                                          [ATH_AFFECTS_NEUTRAL] = "the target is not neutral",
                                          [ATH_AFFECTS_NOT_LIKED] = "the target is a friend"};
    const int32_t wanted = *(const int32_t *)arguments;
    return ath_is_affected(world, landing->source, ath_index(landing->subject), wanted) ? NULL : reasons[wanted];
}

// Like range and sight, it holds where there are no positions to go by.
static const char *behind(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_position *const caster = ath_locate(world, landing->source);
    const ath_position *const target = ath_locate(world, landing->subject);
    ath_point way = {0};
    if (!caster || !target) {
        return NULL;
    }
    const bool is_apart =
        ath_direction_between((ath_point){caster->x, caster->y}, (ath_point){target->x, target->y}, &way);
    const ath_point facing = ath_facing_of(target);
    const double alignment = (double)way.x * facing.x + (double)way.y * facing.y;
    return is_apart && alignment >= ath_cosine(*(const float *)arguments / 2.0) - 1e-6
               ? NULL
               : "the caster is not behind the target";
}

static const char *within(const ath_landing *landing, const bounds *limits, double value) {
    return (float)value < limits->min   ? ABOUT(landing, "has too little")
           : (float)value > limits->max ? ABOUT(landing, "has too much")
                                        : NULL;
}

static const char *pool(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_pool *const value = ath_pool_of(world, ath_index(landing->subject), ((const bounds *)arguments)->name);
    return within(landing, arguments, value && value->maximum ? (double)value->current / (double)value->maximum : 0);
}

static const char *attribute(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    return within(landing, arguments, ath_attribute_value(world, landing->subject, ((const bounds *)arguments)->name));
}

static void check_bounds(ath_check *check, const bounds *limits) {
    if ((!ath_check_given(check, "min") && !ath_check_given(check, "max")) || limits->min > limits->max) {
        ath_check_error(check, "min", "this needs a 'min' or a 'max', and the first not above the second");
    }
}

static void check_pool(ath_check *check, void *value) {
    check_bounds(check, value);
    if (!ath_is_pool(ath_check_content(check), ((const bounds *)value)->name)) {
        ath_check_error(check, "name", "that component is not a pool");
    }
}

static void check_attribute(ath_check *check, void *value) {
    const ath_id name = ((const bounds *)value)->name;
    check_bounds(check, value);
    ath_note_needed(check, "name", ATH_KIND_ATTRIBUTE, ath_pool_named_like(ath_check_content(check), name) ? 0 : name);
}

static void check_stage(ath_check *check, void *value) {
    ath_note_needed(check, "name", ATH_KIND_STAGE, *(const ath_id *)value);
}

// clang-format off
#define NAME_OF(what) {.name = "name", .type = ATH_TYPE_REF, .kind = ATH_KIND_##what, \
                       .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "Which one."}
// clang-format on

static const ath_field component_fields[] = {NAME_OF(COMPONENT)};
static const ath_field status_fields[] = {NAME_OF(STATUS)};
static const ath_field prefab_fields[] = {NAME_OF(PREFAB)};
static const ath_field stage_fields[] = {NAME_OF(STAGE)};
static const ath_field disposition_fields[] = {{.name = "is",
                                                .type = ATH_TYPE_ENUM,
                                                .choices = ath_affects_names,
                                                .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND}};
static const ath_field behind_fields[] = {
    {.name = "angle", .type = ATH_TYPE_FLOAT, .flags = ATH_FIELD_SHORTHAND, .initial = 120, .max = 360}};
static const ath_field pool_fields[] = {
    NAME_OF(COMPONENT),
    {ATH_FIELD("min", bounds, min, FLOAT), .max = 1, .help = "As a share of the maximum."},
    {ATH_FIELD("max", bounds, max, FLOAT), .initial = 1, .max = 1, .help = "The fullest that it may be, from 0 to 1."},
};
static const ath_field attribute_fields[] = {
    NAME_OF(ATTRIBUTE),
    {ATH_FIELD("min", bounds, min, FLOAT), .initial = -FLT_MAX, .help = "The least that it may be."},
    {ATH_FIELD("max", bounds, max, FLOAT), .initial = FLT_MAX, .help = "The most that it may be."},
};

static const ath_shape component_shape = {ATH_SHAPE(ath_id, component_fields)};
static const ath_shape status_shape = {ATH_SHAPE(ath_id, status_fields)};
static const ath_shape prefab_shape = {ATH_SHAPE(ath_id, prefab_fields)};
static const ath_shape stage_shape = {ATH_SHAPE(ath_id, stage_fields), .check = check_stage};
static const ath_shape disposition_shape = {ATH_SHAPE(int32_t, disposition_fields)};
static const ath_shape behind_shape = {ATH_SHAPE(float, behind_fields)};
static const ath_shape pool_shape = {ATH_SHAPE(bounds, pool_fields), .check = check_pool};
static const ath_shape attribute_shape = {ATH_SHAPE(bounds, attribute_fields), .check = check_attribute};

static const ath_condition_def conditions[] = {
    {"has", &component_shape, has, .watches = named_component, .help = "It has the component."},
    {"lacks", &component_shape, lacks, .watches = named_component, .help = "It does not have the component."},
    {"hasStatus", &status_shape, has_status, .help = "It has the status."},
    {"lacksStatus", &status_shape, lacks_status, .help = "It does not have the status."},
    {"is", &prefab_shape, is, .help = "It comes from the prefab, or from one that extends it."},
    {"inStage", &stage_shape, in_stage, .help = "Its life cycle is at the stage."},
    {"holding", &prefab_shape, holding, .help = "The caster has such a thing in hand.", .is_about_source = true},
    {"disposition", &disposition_shape, disposition, .help = "How the caster feels about it."},
    {"behind", &behind_shape, behind, .help = "The caster is within an arc behind it."},
    {"pool", &pool_shape, pool, .help = "How full one of its pools is."},
    {"attribute", &attribute_shape, attribute, .help = "The value of one of its attributes."},
};

void ath_declare_conditions(ath_content *content) {
    for (uint32_t i = 0; i < ATH_COUNT_OF(conditions); i++) {
        ath_register_condition(content, &conditions[i]);
    }
}
