// How statuses and triggers are written.
#include "vitals/statuses.h"

#include "base/maths.h"
#include "content/loader.h"

// clang-format off
#define OCCASIONS(X) \
    X("damaged", DAMAGED, false, -1) \
    X("healed", HEALED, false, -1) \
    X("died", DIED, false, -1) \
    X("dealtDamage", DAMAGED, true, -1) \
    X("killed", DIED, true, -1) \
    X("ignited", IGNITED, false, -1) \
    X("mutated", MUTATED, false, -1) \
    X("statusApplied", STATUS_APPLIED, false, -1) \
    X("castSucceeded", CAST_SUCCEEDED, false, -1) \
    X("soaked", SOAKED, false, -1) \
    X("dried", DRIED, false, -1) \
    X("contentsChanged", CONTENTS_CHANGED, false, -1) \
    X("steppedOn", STEPPED_ON, false, -1) \
    X("opened", OPENED, false, -1) \
    X("closed", CLOSED, false, -1) \
    X("locked", LOCKED, false, -1) \
    X("unlocked", UNLOCKED, false, -1) \
    X("switched", SWITCHED, false, -1) \
    X("switchedOn", SWITCHED, false, 1) \
    X("switchedOff", SWITCHED, false, 0) \
    X("taken", TAKEN, false, -1) \
    X("dropped", DROPPED, false, -1) \
    X("thrown", THROWN, false, -1) \
    X("held", HELD, false, 1) \
    X("used", USED, false, -1) \
    X("inspected", INSPECTED, false, -1) \
    X("examined", EXAMINED, false, -1)
#define OCCASION_NAME(name, event, is_for_blame, detail) name,
#define OCCASION(name, event, is_for_blame, detail) {ATH_EVENT_##event, is_for_blame, detail},
// clang-format on

static const char *const occasion_names[] = {OCCASIONS(OCCASION_NAME) NULL};
const ath_occasion ath_occasions[] = {OCCASIONS(OCCASION)};
const uint32_t ath_occasion_count = ATH_COUNT_OF(ath_occasions);

static void check_trigger(ath_check *check, void *value) {
    const ath_trigger *const trigger = value;
    const ath_event_kind event = ath_occasions[trigger->when].event;
    if (trigger->damage_type && ath_event_what(event) != ATH_KIND_DAMAGE_TYPE) {
        ath_check_error(check, "damageType", "'damageType' goes with triggers on damage or death");
    }
    if (trigger->scaled && event != ATH_EVENT_DAMAGED && event != ATH_EVENT_HEALED) {
        ath_check_error(check, "scaled", "'scaled' goes with triggers on damage or healing");
    }
}

static const char *const trigger_targets[] = {"other", "self", NULL};
static const ath_field trigger_fields[] = {
    {ATH_FIELD("when", ath_trigger, when, ENUM), .choices = occasion_names, .flags = ATH_FIELD_REQUIRED,
     .help = "The event that sets it off."},
    {ATH_FIELD("cast", ath_trigger, spell, REF), .kind = ATH_KIND_SPELL, .flags = ATH_FIELD_REQUIRED | ATH_FIELD_INLINE,
     .help = "A spell, by name or written in place."},
    {ATH_FIELD("target", ath_trigger, target, ENUM), .choices = trigger_targets,
     .help = "The other party, or the owner."},
    {ATH_FIELD("chance", ath_trigger, chance, FLOAT), .initial = 1, .max = 1, .help = "The chance that it fires."},
    {ATH_FIELD("damageType", ath_trigger, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE,
     .help = "Only for damage of this type."},
    {ATH_FIELD("scaled", ath_trigger, scaled, BOOL), .help = "Multiplies the spell's quantities by the amount."},
};
const ath_shape ath_trigger_shape = {ATH_SHAPE(ath_trigger, trigger_fields), .check = check_trigger};

static void check_modifier(ath_check *check, void *value) {
    ath_modifier *const modifier = value;
    modifier->pool = ath_pool_named_like(ath_check_content(check), modifier->attribute);
    modifier->exact_add = ath_as_written(modifier->add);
    modifier->exact_multiply = ath_as_written(modifier->multiply);
    if (!ath_check_given(check, "add") && !ath_check_given(check, "multiply")) {
        ath_check_error(check, NULL, "a modifier needs 'add' or 'multiply'");
    }
    ath_note_needed(check, "attribute", ATH_KIND_ATTRIBUTE, modifier->pool ? 0 : modifier->attribute);
}

static const ath_field modifier_fields[] = {
    {ATH_FIELD("attribute", ath_modifier, attribute, REF), .kind = ATH_KIND_ATTRIBUTE, .flags = ATH_FIELD_REQUIRED,
     .help = "Or a pool, for its maximum."},
    {ATH_FIELD("add", ath_modifier, add, FLOAT), .min = -1e12, .max = 1e12, .help = "Added to the base."},
    {ATH_FIELD("multiply", ath_modifier, multiply, FLOAT), .initial = 1, .max = 1e6,
     .help = "Applied after all that is added."},
};
static const ath_shape modifier_shape = {ATH_SHAPE(ath_modifier, modifier_fields), .check = check_modifier};

static const ath_field aura_fields[] = {
    {ATH_FIELD("radius", ath_aura, radius, FLOAT), .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .min = 0.001,
     .max = 1e6, .help = "How far it reaches."},
    {ATH_FIELD("affects", ath_aura, affects, ENUM), .choices = ath_affects_names, .initial = ATH_AFFECTS_LIKED,
     .help = "Only those that the owner feels so about."},
    {ATH_FIELD("status", ath_aura, status, REF), .kind = ATH_KIND_STATUS,
     .help = "What they get; this status by default."},
};
static const ath_shape aura_shape = {ATH_SHAPE(ath_aura, aura_fields)};

static void note_tags(ath_check *check, ath_list list, const char *needed_in) {
    const ath_catalog *const catalog = check->loader->catalog;
    for (uint32_t i = 0; i < ath_catalog_count(catalog, list); i++) {
        const ath_id tag = ((const ath_id *)ath_catalog_items(catalog, list))[i];
        if (needed_in) {
            ath_note_needed(check, needed_in, ATH_KIND_TAG, tag);
        } else {
            ath_note_provided(check, ATH_KIND_TAG, tag);
        }
    }
}

static void derive_status(const ath_catalog *catalog, ath_status *def) {
    const int32_t *const controls = ath_catalog_items(catalog, def->control);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, def->control); i++) {
        def->control_bits |= 1U << (uint32_t)controls[i];
    }
    def->features = (def->modifiers ? ATH_HAS_MODIFIERS : 0U) | (def->damage_taken ? ATH_HAS_RESISTANCES : 0U) |
                    (def->immune_to ? ATH_HAS_IMMUNITIES : 0U) | (def->triggers ? ATH_HAS_TRIGGERS : 0U);
    const ath_modifier *const modifiers = ath_catalog_items(catalog, def->modifiers);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, def->modifiers); i++) {
        def->features |= modifiers[i].pool ? ATH_CHANGES_POOLS : 0U;
    }
}

static void check_status(ath_check *check, void *value) {
    ath_status *const def = value;
    derive_status(check->loader->catalog, def);
    note_tags(check, def->tags, NULL);
    note_tags(check, def->immune_to, "immuneTo");
    if (ath_check_given(check, "maxStacks") && def->stacking != ATH_STACK) {
        ath_check_error(check, "maxStacks", "'maxStacks' goes with 'stacking: stack'");
    }
    if (ath_check_given(check, "interval") && !def->effects) {
        ath_check_error(check, "interval", "'interval' is the time between 'effects', and there are none");
    }
    if (ath_check_given(check, "distance") && !(def->control_bits & ATH_DISPLACING)) {
        ath_check_error(check, "distance", "'distance' goes with the controls pull, knockback and throw");
    }
}

static const char *const stackings[] = {"independent", "refresh",   "restart", "extend",
                                        "stack",       "strongest", "ignore",  NULL};
static const char *const controls[] = {
    "blind", "disarm", "movementRestricted", "rotationRestricted", "flee",      "mindControl", "pull",
    "taunt", "throw",  "knockback",          "knockdown",          "polymorph", "silence",     NULL};

static const ath_field status_fields[] = {
    {ATH_FIELD("displayName", ath_status, display_name, STRING), .help = "What players call it."},
    {ATH_FIELD("description", ath_status, description, STRING), .help = "For the game to show."},
    {ATH_FIELD("duration", ath_status, duration, TIME), .min = 0.000001, .max = 1e9,
     .help = "Without one, it lasts until it is removed."},
    {ATH_FIELD("stacking", ath_status, stacking, ENUM), .choices = stackings, .help = "What applying it again does."},
    {ATH_FIELD("maxStacks", ath_status, max_stacks, INT), .initial = 1e6, .min = 1, .max = 1e6,
     .help = "The most that it can stack up to."},
    {ATH_FIELD("tags", ath_status, tags, REF), .kind = ATH_KIND_TAG, .flags = ATH_FIELD_LIST,
     .help = "For 'dispel' and 'immuneTo'."},
    {ATH_FIELD("immuneTo", ath_status, immune_to, REF), .kind = ATH_KIND_TAG, .flags = ATH_FIELD_LIST,
     .help = "Statuses with these tags do not take meanwhile."},
    {ATH_FIELD("modifiers", ath_status, modifiers, STRUCT), .shape = &modifier_shape, .flags = ATH_FIELD_LIST,
     .help = "Changes to attributes, and to the maxima of pools."},
    {ATH_FIELD("damageTaken", ath_status, damage_taken, STRUCT), .shape = &ath_factor_shape, .flags = ATH_FIELD_KEYED,
     .help = "A factor for each type of damage."},
    {ATH_FIELD("control", ath_status, control, ENUM), .choices = controls, .flags = ATH_FIELD_LIST,
     .help = "What it stops its owner from doing, or makes it do."},
    {ATH_FIELD("distance", ath_status, distance, FLOAT), .initial = 3, .max = 1e6,
     .help = "Of a pull, a knockback or a throw."},
    {ATH_FIELD("interval", ath_status, interval, TIME), .initial = 1, .min = 0.001, .max = 1e9,
     .help = "The time between landings of its effects."},
    {ATH_FIELD("effects", ath_status, effects, PART), .kind = ATH_KIND_EFFECT, .flags = ATH_FIELD_LIST,
     .help = "Land on its owner at each interval."},
    {ATH_FIELD("finalEffects", ath_status, final_effects, PART), .kind = ATH_KIND_EFFECT, .flags = ATH_FIELD_LIST,
     .help = "Land when it runs out."},
    {ATH_FIELD("triggers", ath_status, triggers, STRUCT), .shape = &ath_trigger_shape, .flags = ATH_FIELD_LIST,
     .help = "Spells that events set off meanwhile."},
    {ATH_FIELD("aura", ath_status, aura, STRUCT), .shape = &aura_shape,
     .help = "Gives a status to those nearby, on each tick."},
    {ATH_FIELD("extras", ath_status, extras, DOC), .help = "Any data, kept for the game."},
};
static const ath_shape status_shape = {ATH_SHAPE(ath_status, status_fields), .check = check_status};

static const ath_field innate_fields[] = {{.name = "names",
                                           .type = ATH_TYPE_REF,
                                           .kind = ATH_KIND_STATUS,
                                           .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND | ATH_FIELD_REQUIRED}};
static const ath_shape innate_shape = {ATH_SHAPE(ath_list, innate_fields)};

static const ath_field instance_fields[] = {
    {ATH_FIELD("status", ath_active_status, status, REF), .kind = ATH_KIND_STATUS},
    {ATH_FIELD("spell", ath_active_status, spell, REF), .kind = ATH_KIND_SPELL},
    {ATH_FIELD("cause", ath_active_status, cause, LONG), .flags = ATH_FIELD_EVENT},
    {ATH_FIELD("source", ath_active_status, source, ENTITY)},
    {ATH_FIELD("blame", ath_active_status, blame, ENTITY)},
    {ATH_FIELD("ends", ath_active_status, ends, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("nextTick", ath_active_status, next_tick, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("nextPulse", ath_active_status, next_pulse, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("wake", ath_active_status, wake, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("power", ath_active_status, power, FLOAT), .max = ATH_MOST_POWER},
    {ATH_FIELD("stacks", ath_active_status, stacks, INT), .max = 1e6},
    {ATH_FIELD("origin", ath_active_status, origin, INT)},
    {ATH_FIELD("reliefPower", ath_active_status, relief_power, FLOAT), .max = ATH_MOST_POWER},
    {ATH_FIELD("reliefStacks", ath_active_status, relief_stacks, INT), .max = 1e6},
    {ATH_FIELD("isShared", ath_active_status, is_shared, BOOL)},
};
static const ath_shape instance_shape = {ATH_SHAPE(ath_active_status, instance_fields)};
static const ath_field active_fields[] = {
    {ATH_FIELD("list", ath_active_statuses, list, STRUCT), .shape = &instance_shape, .flags = ATH_FIELD_LIST}};
static const ath_shape active_shape = {ATH_SHAPE(ath_active_statuses, active_fields)};

static void check_immunities(ath_check *check, void *value) {
    note_tags(check, *(const ath_list *)value, "tags");
}

static const ath_field immunity_fields[] = {
    {.name = "tags", .type = ATH_TYPE_REF, .kind = ATH_KIND_TAG, .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND}};
static const ath_shape immunity_shape = {ATH_SHAPE(ath_list, immunity_fields), .check = check_immunities};

static const ath_field triggers_fields[] = {{.name = "list",
                                             .type = ATH_TYPE_STRUCT,
                                             .shape = &ath_trigger_shape,
                                             .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND}};
static const ath_shape triggers_shape = {ATH_SHAPE(ath_list, triggers_fields)};

void ath_declare_statuses(ath_content *content) {
    ath_declare_component(content, ATH_STATUSES,
                          (ath_component_def){"statuses", &innate_shape, .help = "Those that it has by nature."});
    ath_declare_component(
        content, ATH_ACTIVE_STATUSES,
        (ath_component_def){"activeStatuses", &active_shape, .read_only = true, .help = "Those that it has now."});
    ath_declare_component(
        content, ATH_IMMUNE_TO,
        (ath_component_def){"immuneTo", &immunity_shape, .help = "Statuses with these tags do not take."});
    ath_declare_component(
        content, ATH_TRIGGERS,
        (ath_component_def){"triggers", &triggers_shape, .help = "Spells that it casts when things happen."});
    ath_declare_component(
        content, ATH_REACTIVE,
        (ath_component_def){"reactive", .read_only = true, .help = "One of its statuses has triggers."});
    content->kinds[ATH_KIND_STATUS] = (ath_kind_def){.section = "statuses", .shape = &status_shape};
    ath_declare_status_rules(content);
    ath_declare_status_effects(content);
}
