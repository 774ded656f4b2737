// How spells are written.
#include "spell/cooldowns.h"

#include "content/effects.h"
#include "content/loader.h"

#include <stdio.h>

static void check_range(ath_check *check, void *value) {
    const ath_range *const range = value;
    if (range->min > range->max) {
        ath_check_error(check, "min", "'min' cannot be above 'max'");
    }
}

static const ath_field range_fields[] = {
    {ATH_FIELD("min", ath_range, min, FLOAT), .max = ATH_ANY_RANGE, .help = "The nearest that the target may be."},
    {ATH_FIELD("max", ath_range, max, FLOAT), .flags = ATH_FIELD_SHORTHAND, .initial = ATH_ANY_RANGE,
     .max = ATH_ANY_RANGE, .help = "The farthest that the target may be."},
};
static const ath_shape range_shape = {ATH_SHAPE(ath_range, range_fields), .check = check_range};

static void check_cost(ath_check *check, void *value) {
    const ath_id pool = ((const ath_cost *)value)->pool;
    if (pool && !ath_is_pool(ath_check_content(check), pool)) {
        ath_check_error(check, NULL, "a cost is paid from a pool, such as qi or health");
    }
}

static const ath_field cost_fields[] = {
    {ATH_FIELD("pool", ath_cost, pool, REF), .kind = ATH_KIND_COMPONENT},
    {ATH_FIELD("amount", ath_cost, amount, AMOUNT), .flags = ATH_FIELD_REQUIRED, .max = 1e12},
};
static const ath_shape cost_shape = {ATH_SHAPE(ath_cost, cost_fields), .check = check_cost};

static void check_reagent(ath_check *check, void *value) {
    ath_reagent *const reagent = value;
    const char *const name = ath_def_of(check->loader->catalog, ATH_KIND_PREFAB, reagent->item)->name;
    char text[160];
    (void)snprintf(text, sizeof text, "the caster must carry %d %.100s", (int)reagent->count, name);
    reagent->because = reagent->because ? reagent->because : ath_store_text(check->loader, text);
}

static const ath_field reagent_fields[] = {
    {ATH_FIELD("item", ath_reagent, item, REF), .kind = ATH_KIND_PREFAB,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "Which prefab."},
    {ATH_FIELD("count", ath_reagent, count, INT), .initial = 1, .min = 1, .max = 1e6, .help = "How many."},
    {ATH_FIELD("consumed", ath_reagent, consumed, BOOL), .help = "It is used up; a key is not."},
    {ATH_FIELD("because", ath_reagent, because, STRING), .help = "What to tell a player who lacks it."},
};
static const ath_shape reagent_shape = {ATH_SHAPE(ath_reagent, reagent_fields), .check = check_reagent};

static void refuse_unless(ath_check *check, const char *field, bool is_allowed, const char *message) {
    if (!is_allowed && ath_check_given(check, field)) {
        ath_check_error(check, field, message);
    }
}

static void check_targeting(ath_check *check, void *value) {
    ath_targeting *const targeting = value;
    const bool has_several = targeting->shape >= ATH_GROUP_MEMBERS;
    const bool has_radius = targeting->shape >= ATH_CHAIN;
    if (has_radius && !ath_check_given(check, "radius")) {
        ath_check_error(check, NULL, "this targeting needs a 'radius', as in { shape: cone, radius: 5 }");
    }
    refuse_unless(check, "radius", has_radius, "'radius' goes with an area or a chain");
    refuse_unless(check, "falloff", has_radius, "'falloff' goes with an area or a chain");
    refuse_unless(check, "angle", targeting->shape == ATH_CONE, "'angle' goes with a cone");
    refuse_unless(check, "width", targeting->shape == ATH_COLUMN, "'width' goes with a column");
    refuse_unless(check, "maxTargets", has_several, "'maxTargets' goes with targeting that reaches several");
    refuse_unless(check, "includeCaster", has_several, "'includeCaster' goes with targeting that reaches several");
    refuse_unless(check, "affects", has_several,
                  "'affects' goes with targeting that reaches several; for one, use a 'disposition' condition");
    targeting->includes_caster |= has_several && !has_radius && !ath_check_given(check, "includeCaster");
    targeting->max_targets = targeting->shape == ATH_CHAIN && !targeting->max_targets ? 3 : targeting->max_targets;
    targeting->width = targeting->shape == ATH_COLUMN ? targeting->width : 0;
}

static const char *const shapes[] = {
    "singleTarget", "self",   "none",           "groupMembers",   "raidMembers",        "chain",
    "cone",         "column", "sourceBasedAOE", "targetBasedAOE", "groundTargettedAOE", NULL};
static const ath_field targeting_fields[] = {
    {ATH_FIELD("shape", ath_targeting, shape, ENUM), .choices = shapes,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "Whom or what the spell reaches."},
    {ATH_FIELD("radius", ath_targeting, radius, FLOAT), .max = 1e6,
     .help = "Also a cone's or a column's length, and a chain's longest jump."},
    {ATH_FIELD("angle", ath_targeting, angle, FLOAT), .initial = 90, .max = 360,
     .help = "A cone's whole opening, in degrees."},
    {ATH_FIELD("width", ath_targeting, width, FLOAT), .initial = 1, .max = 1e6, .help = "Of a column."},
    {ATH_FIELD("falloff", ath_targeting, falloff, FLOAT), .max = 1,
     .help = "The share of power lost by the edge, or in each jump."},
    {ATH_FIELD("maxTargets", ath_targeting, max_targets, INT), .min = 1, .max = 1000,
     .help = "The nearest; 3 for a chain."},
    {ATH_FIELD("affects", ath_targeting, affects, ENUM), .choices = ath_affects_names,
     .help = "Only those that the caster feels so about."},
    {ATH_FIELD("includeCaster", ath_targeting, includes_caster, BOOL),
     .help = "True by default for a group or a raid."},
};
static const ath_shape targeting_shape = {ATH_SHAPE(ath_targeting, targeting_fields), .check = check_targeting};

static void check_flight(ath_check *check, void *value) {
    refuse_unless(check, "interceptable", !((const ath_flight *)value)->host_reports,
                  "with 'hostReports', the game decides what is hit");
}

static const ath_field flight_fields[] = {
    {ATH_FIELD("speed", ath_flight, speed, FLOAT), .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .min = 0.001,
     .max = 1e6, .help = "Distance in a second."},
    {ATH_FIELD("prefab", ath_flight, prefab, REF), .kind = ATH_KIND_PREFAB, .help = "What it is spawned from."},
    {ATH_FIELD("interceptable", ath_flight, interceptable, BOOL),
     .help = "It hits the first thing with health in its way."},
    {ATH_FIELD("hostReports", ath_flight, host_reports, BOOL), .help = "The game moves it and says what it hits."},
    {ATH_FIELD("lifetime", ath_flight, lifetime, TIME), .initial = 60,
     .help = "After this it is gone, with no effect."},
};
static const ath_shape flight_shape = {ATH_SHAPE(ath_flight, flight_fields), .check = check_flight};

static void derive_spell(const ath_catalog *catalog, ath_spell *spell) {
    const ath_part *const effects = ath_catalog_items(catalog, spell->effects);
    bool has_others = false;
    for (uint32_t i = 0; i < ath_catalog_count(catalog, spell->effects); i++) {
        *(ath_effect_of(catalog, &effects[i])->is_verb ? &spell->has_verbs : &has_others) = true;
        if (!effects[i].on_source && spell->targeting.shape != ATH_TARGET_NONE &&
            spell->targeting.shape != ATH_TARGET_SELF) {
            spell->roles |= (uint8_t)(1U << ath_effect_of(catalog, &effects[i])->role);
        }
    }
    const bool has_pulses = ath_is_channel(spell) && (has_others || !spell->has_verbs);
    spell->pulses = has_pulses ? (int32_t)ATH_MIN(spell->cast_duration / spell->interval, INT32_MAX) : 0;
    spell->is_plain =
        ath_has_one_target(spell) && !spell->has_verbs && !spell->feedback && spell->projectile.speed <= 0;
    spell->is_bare = spell->is_plain && spell->targeting.shape == ATH_SINGLE_TARGET &&
                     spell->payload == ATH_ON_COMPLETION && !spell->conditions && !spell->reagents;
}

// It is shot wherever the game likes, and lands on what the game says that it hit.
static bool is_aimed_freely(const ath_spell *spell) {
    return spell->targeting.shape == ATH_TARGET_NONE && spell->projectile.host_reports;
}

static void check_untargeted(ath_check *check, const ath_spell *spell) {
    const ath_catalog *const catalog = check->loader->catalog;
    const ath_part *const effects = ath_catalog_items(catalog, spell->effects);
    const ath_part *const conditions = ath_catalog_items(catalog, spell->conditions);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, spell->effects) && !is_aimed_freely(spell); i++) {
        if (!effects[i].on_source && ath_effect_of(catalog, &effects[i])->reach == ATH_REACH_ENTITIES) {
            ath_warn(check->loader->report, ath_child_or_self(check->node, "effects")->spot, ATH_PROBLEM_RULE,
                     "with no targeting, '%s' lands on nobody; add 'to: source'",
                     ath_effect_of(catalog, &effects[i])->name);
        }
    }
    for (uint32_t i = 0; i < ath_catalog_count(catalog, spell->conditions); i++) {
        refuse_unless(check, "conditions", conditions[i].on_source,
                      "with no targeting, a condition must be 'of: source'");
    }
}

static void check_spell(ath_check *check, void *value) {
    ath_spell *const spell = value;
    derive_spell(check->loader->catalog, spell);
    if (ath_is_channel(spell) && !spell->cast_duration) {
        ath_check_error(check, "payload", "a channel needs a 'castDuration'");
    }
    if (ath_is_channel(spell) && spell->cast_duration && !spell->pulses && !spell->has_verbs) {
        ath_warn(check->loader->report, check->node->spot, ATH_PROBLEM_RULE,
                 "this channel never lands, since its 'castDuration' is shorter than its 'interval'");
    }
    refuse_unless(check, "projectile", !ath_is_channel(spell) || !spell->has_verbs,
                  "a channel's verbs happen once, so its projectiles cannot carry them");
    refuse_unless(check, "interval", ath_is_channel(spell),
                  "only a channel has an 'interval'; set 'payload' to make it one");
    if (!spell->cast_duration && (spell->cancel_on_movement || !spell->interruptible)) {
        const char *const key = spell->cancel_on_movement ? "cancelOnMovement" : "interruptible";
        ath_warn(check->loader->report, ath_child_or_self(check->node, key)->spot, ATH_PROBLEM_RULE,
                 "'%s' does nothing without a 'castDuration'", key);
    }
    refuse_unless(check, "charges", spell->cooldown && spell->cooldown <= ATH_MAX_TIME / spell->charges,
                  "charges come back one a 'cooldown', so they need one");
    refuse_unless(
        check, "projectile",
        spell->projectile.speed <= 0 || ath_needs_target(spell) || is_aimed_freely(spell) ||
            spell->targeting.shape == ATH_GROUND_TARGETTED_AOE,
        "a projectile needs targeting that aims at an entity or at the ground, or else 'none' and 'hostReports'");
    if (spell->targeting.shape == ATH_TARGET_NONE) {
        check_untargeted(check, spell);
    }
    ath_check_cues(check, spell);
}

static const char *const payloads[] = {"onCompletion", "immediate", "channelledDuration", "channelledActive", NULL};
static const char *const sources[] = {"self", "none", NULL};

static const ath_field spell_fields[] = {
    {ATH_FIELD("displayName", ath_spell, display_name, STRING), .help = "What players call it."},
    {ATH_FIELD("description", ath_spell, description, STRING), .help = "For the game to show."},
    {ATH_FIELD("targeting", ath_spell, targeting, STRUCT), .shape = &targeting_shape, .help = "Whom it reaches."},
    {ATH_FIELD("source", ath_spell, source, ENUM), .choices = sources, .help = "With 'none', nobody is blamed."},
    {ATH_FIELD("range", ath_spell, range, STRUCT), .shape = &range_shape, .help = "Any distance by default."},
    {ATH_FIELD("needsSight", ath_spell, needs_sight, BOOL), .initial = 1,
     .help = "Whether the caster must see the target."},
    {ATH_FIELD("payload", ath_spell, payload, ENUM), .choices = payloads, .help = "When the effects land."},
    {ATH_FIELD("castDuration", ath_spell, cast_duration, TIME), .help = "How long the caster is busy."},
    {ATH_FIELD("interval", ath_spell, interval, TIME), .initial = 1, .min = 0.001, .max = 1e9,
     .help = "The time between a channel's landings."},
    {ATH_FIELD("cancelOnMovement", ath_spell, cancel_on_movement, BOOL), .help = "Whether moving cancels the cast."},
    {ATH_FIELD("interruptible", ath_spell, interruptible, BOOL), .initial = 1,
     .help = "Whether an interruption cancels the cast."},
    {ATH_FIELD("silenceable", ath_spell, silenceable, BOOL), .initial = 1, .help = "Whether silence stops it."},
    {ATH_FIELD("cooldown", ath_spell, cooldown, TIME), .help = "Starts when the cost is paid."},
    {ATH_FIELD("cooldownGroup", ath_spell, cooldown_group, REF), .kind = ATH_KIND_TAG,
     .help = "Spells of one group share their cooldown."},
    {ATH_FIELD("charges", ath_spell, charges, INT), .initial = 1, .min = 1, .max = 1000,
     .help = "Casts in store. They come back in turn, one for each cooldown."},
    {ATH_FIELD("globalCooldown", ath_spell, global_cooldown, TIME),
     .help = "Stops all the caster's spells, from the start."},
    {ATH_FIELD("offGlobalCooldown", ath_spell, off_global_cooldown, BOOL),
     .help = "Can be cast during a global cooldown."},
    {ATH_FIELD("cost", ath_spell, cost, STRUCT), .shape = &cost_shape, .flags = ATH_FIELD_KEYED,
     .help = "What it takes from each pool when it first lands."},
    {ATH_FIELD("reagents", ath_spell, reagents, STRUCT), .shape = &reagent_shape, .flags = ATH_FIELD_LIST,
     .help = "What the caster must carry."},
    {ATH_FIELD("conditions", ath_spell, conditions, PART), .kind = ATH_KIND_CONDITION, .flags = ATH_FIELD_LIST,
     .help = "All must hold for the cast to start."},
    {ATH_FIELD("projectile", ath_spell, projectile, STRUCT), .shape = &flight_shape,
     .help = "Makes it fly to its target before it lands."},
    {ATH_FIELD("effects", ath_spell, effects, PART), .kind = ATH_KIND_EFFECT, .flags = ATH_FIELD_LIST,
     .help = "What happens when it lands, in order."},
    {ATH_FIELD("feedback", ath_spell, feedback, REF), .kind = ATH_KIND_CUE, .flags = ATH_FIELD_LIST | ATH_FIELD_INLINE,
     .help = "Cues for animation, sound and light."},
    {ATH_FIELD("extras", ath_spell, extras, DOC), .help = "Any data, kept for the game."},
};
static const ath_shape spell_shape = {ATH_SHAPE(ath_spell, spell_fields), .check = check_spell};

static const ath_field aim_fields[] = {
    {ATH_FIELD("spell", ath_aim, spell, REF), .kind = ATH_KIND_SPELL, .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("target", ath_aim, target, ENTITY)},
    {ATH_FIELD("power", ath_aim, power, FLOAT), .max = ATH_MOST_POWER},
    {ATH_FIELD("hasPoint", ath_aim, has_point, BOOL)},
    {ATH_FIELD("x", ath_aim, point.x, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST},
    {ATH_FIELD("y", ath_aim, point.y, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST},
    {ATH_FIELD("z", ath_aim, point.z, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST},
};
const ath_shape ath_aim_shape = {ATH_SHAPE(ath_aim, aim_fields)};

static const ath_field casting_fields[] = {
    {ATH_FIELD("aim", ath_casting, aim, STRUCT), .shape = &ath_aim_shape},
    {ATH_FIELD("started", ath_casting, started, TIME)},
    {ATH_FIELD("ends", ath_casting, ends, TIME)},
    {ATH_FIELD("cause", ath_casting, cause, LONG)},
    {ATH_FIELD("landings", ath_casting, landings, INT), .max = 2e9},
    {ATH_FIELD("pending", ath_casting, pending, INT), .max = 2e9},
};
static const ath_shape casting_shape = {ATH_SHAPE(ath_casting, casting_fields)};

void ath_declare_spells(ath_content *content) {
    ath_declare_component(content, ATH_CASTING,
                          (ath_component_def){"casting", &casting_shape, .stays_behind = true, .read_only = true,
                                              .help = "Its cast in flight."});
    ath_declare_component(content, ATH_COOLDOWNS,
                          (ath_component_def){"cooldowns", &ath_cooldowns_shape, .read_only = true,
                                              .help = "When its spells are ready again."});
    content->kinds[ATH_KIND_SPELL] = (ath_kind_def){.section = "spells", .shape = &spell_shape};
}
