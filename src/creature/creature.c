// The creature module: its components, and the life of its state.
#include "creature/creature.h"

#include "content/content.h"
#include "ecs/write.h"

static const ath_field creature_fields[] = {
    {ATH_FIELD("turn", ath_creature, turn, TIME), .max = 1e6,
     .help = "How long an action takes at a speed of 1; 0 for one tick."},
    {ATH_FIELD("sight", ath_creature, sight, FLOAT), .initial = 8, .max = 1000, .help = "How far it sees."},
    {ATH_FIELD("viewAngle", ath_creature, view_angle, FLOAT), .initial = 360, .max = 360,
     .help = "How wide it sees around its facing, in degrees."},
    {ATH_FIELD("memory", ath_creature, memory, TIME), .initial = 10, .max = 1e6,
     .help = "How long it stays aware of what it has seen or been hurt by."},
    {ATH_FIELD("wakesWithin", ath_creature, wakes_within, FLOAT), .initial = 4, .max = ATH_FARTHEST_WAKING,
     .help = "How near one that it hates must come to wake it."},
};
static const ath_shape creature_shape = {ATH_SHAPE(ath_creature, creature_fields)};

static const ath_field behaviour_fields[] = {
    {ATH_FIELD("attacks", ath_behaviour, attacks, REF), .kind = ATH_KIND_SPELL, .flags = ATH_FIELD_LIST,
     .help = "Spells from its spellbook, best first. By default, those that deal damage."},
    {ATH_FIELD("retaliates", ath_behaviour, retaliates, BOOL),
     .help = "What hurts it is an enemy too, unless it likes that."},
    {ATH_FIELD("fleesAt", ath_behaviour, flees_at, FLOAT), .max = 1,
     .help = "It runs from enemies at or below this share of its health; 1 for always."},
    {ATH_FIELD("keepsWithin", ath_behaviour, keeps_within, FLOAT), .initial = 3, .max = 1000,
     .help = "How near it keeps to what it likes; 0 not to follow."},
    {ATH_FIELD("wanders", ath_behaviour, wanders, FLOAT), .initial = 0.5, .max = 1,
     .help = "The chance of a step in a turn with nothing to do."},
    {ATH_FIELD("avoidsHazards", ath_behaviour, avoids_hazards, BOOL), .initial = 1,
     .help = "It keeps out of cells that would hurt it."},
    {ATH_FIELD("opensDoors", ath_behaviour, opens_doors, BOOL), .initial = 1,
     .help = "It opens doors in its way, and unlocks those whose key it carries."},
    {ATH_FIELD("sleepsAfter", ath_behaviour, sleeps_after, TIME), .max = 1e6,
     .help = "It falls asleep after so long without an enemy; 0 for never."},
};
static const ath_shape behaviour_shape = {ATH_SHAPE(ath_behaviour, behaviour_fields)};

static const ath_field turn_fields[] = {
    {ATH_FIELD("ready", ath_turn, ready, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("calmSince", ath_turn, calm_since, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("speed", ath_turn, speed, FLOAT), .initial = 1},
    {ATH_FIELD("serial", ath_turn, serial, INT)},
};
static const ath_shape turn_shape = {ATH_SHAPE(ath_turn, turn_fields)};

static const ath_field sighting_fields[] = {
    {ATH_FIELD("entity", ath_sighting, entity, ENTITY)},
    {ATH_FIELD("until", ath_sighting, until, TIME), .flags = ATH_FIELD_INSTANT},
    {ATH_FIELD("x", ath_sighting, cell.x, INT)},
    {ATH_FIELD("y", ath_sighting, cell.y, INT)},
    {ATH_FIELD("hasHurt", ath_sighting, has_hurt, BOOL)},
};
static const ath_shape sighting_shape = {ATH_SHAPE(ath_sighting, sighting_fields)};
static const ath_field awareness_fields[] = {
    {.name = "sightings", .type = ATH_TYPE_STRUCT, .shape = &sighting_shape, .flags = ATH_FIELD_LIST}};
static const ath_shape awareness_shape = {ATH_SHAPE(ath_list, awareness_fields)};

static void declare(ath_content *content) {
    ath_declare_component(
        content, ATH_CREATURE,
        (ath_component_def){"creature", &creature_shape, .help = "It takes turns, sees, and is in the way."});
    ath_declare_component(
        content, ATH_BEHAVIOUR,
        (ath_component_def){"behaviour", &behaviour_shape, .alias = "behavior", .help = "It acts by itself."});
    ath_declare_component(content, ATH_ASLEEP,
                          (ath_component_def){"asleep", .help = "It does nothing until something wakes it."});
    ath_declare_component(content, ATH_TURN,
                          (ath_component_def){"turn", &turn_shape, .read_only = true, .help = "When it may act."});
    ath_declare_component(content, ATH_AWARENESS,
                          (ath_component_def){"awareness", &awareness_shape, .read_only = true, .stays_behind = true,
                                              .help = "What it has seen or been hurt by lately."});
    ath_declare_turns(content);
    ath_declare_awareness(content);
}

// What it knew was of the other world, so it starts with an empty mind.
static void arrive(ath_world *to, uint32_t index, const ath_world *from) {
    (void)from;
    if (ath_holds(to, index, ATH_CREATURE)) {
        ath_put(to, index, ATH_AWARENESS, &(ath_list){0});
    }
}

static void destroy(ath_world *world) {
    ATH_FREE_ARRAY(&world->memory, &ath_creature_state_of(world)->near);
    ATH_FREE_ARRAY(&world->memory, &ath_creature_state_of(world)->roused);
}

static void create(ath_world *world) {
    ath_spell_state_of(world)->bodies = ATH_CREATURE;
}

const ath_module ath_creature_module = {.declare = declare,
                                        .link = ath_warn_of_unknown_attacks,
                                        .slot = ATH_STATE_CREATURE,
                                        .state_size = sizeof(ath_creature_state),
                                        .create = create,
                                        .arrive = arrive,
                                        .destroy = destroy};
