// The spell module: how spells and their components are written.
#include "content/loader.h"
#include "ecs/write.h"
#include "spell/cooldowns.h"

static void check_range(ath_check *check, void *value) {
    const ath_range *const range = value;
    if (range->min > range->max) {
        ath_check_error(check, "min", "'min' cannot be above 'max'");
    }
}

static const ath_field range_fields[] = {
    {ATH_FIELD("min", ath_range, min, FLOAT), .max = ATH_ANY_RANGE},
    {ATH_FIELD("max", ath_range, max, FLOAT), .flags = ATH_FIELD_SHORTHAND, .initial = ATH_ANY_RANGE,
     .max = ATH_ANY_RANGE},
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

static void check_spell(ath_check *check, void *value) {
    const ath_spell *const spell = value;
    if (ath_is_channel(spell) && !spell->cast_duration) {
        ath_check_error(check, "payload", "a channel needs a 'castDuration'");
    }
    if (!ath_is_channel(spell) && ath_check_given(check, "interval")) {
        ath_check_error(check, "interval", "only a channel has an 'interval'; set 'payload' to make it one");
    }
}

static const char *const payloads[] = {"onCompletion", "immediate", "channelledDuration", "channelledActive", NULL};
static const char *const targetings[] = {"singleTarget", "self", "none", NULL};
static const char *const sources[] = {"self", "none", NULL};

static const ath_field spell_fields[] = {
    {ATH_FIELD("displayName", ath_spell, display_name, STRING)},
    {ATH_FIELD("description", ath_spell, description, STRING)},
    {ATH_FIELD("targeting", ath_spell, targeting, ENUM), .choices = targetings},
    {ATH_FIELD("source", ath_spell, source, ENUM), .choices = sources, .help = "With 'none', nobody is blamed."},
    {ATH_FIELD("range", ath_spell, range, STRUCT), .shape = &range_shape, .help = "Any distance by default."},
    {ATH_FIELD("payload", ath_spell, payload, ENUM), .choices = payloads, .help = "When the effects land."},
    {ATH_FIELD("castDuration", ath_spell, cast_duration, TIME), .help = "How long the caster is busy."},
    {ATH_FIELD("interval", ath_spell, interval, TIME), .initial = 1, .min = 0.001, .max = 1e9,
     .help = "The time between a channel's landings."},
    {ATH_FIELD("cooldown", ath_spell, cooldown, TIME), .help = "Starts when the cost is paid."},
    {ATH_FIELD("globalCooldown", ath_spell, global_cooldown, TIME),
     .help = "Stops all the caster's spells, from the start."},
    {ATH_FIELD("cost", ath_spell, cost, STRUCT), .shape = &cost_shape, .flags = ATH_FIELD_KEYED},
    {ATH_FIELD("effects", ath_spell, effects, PART), .kind = ATH_KIND_EFFECT, .flags = ATH_FIELD_LIST},
    {ATH_FIELD("extras", ath_spell, extras, DOC), .help = "Any data, kept for the game."},
};
static const ath_shape spell_shape = {ATH_SHAPE(ath_spell, spell_fields), .check = check_spell};

static const ath_field entry_fields[] = {
    {ATH_FIELD("spell", ath_spellbook_entry, spell, REF), .kind = ATH_KIND_SPELL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND},
};
static const ath_shape entry_shape = {ATH_SHAPE(ath_spellbook_entry, entry_fields)};
static const ath_field spellbook_fields[] = {
    {ATH_FIELD("private", ath_spellbook, private_spells, STRUCT), .shape = &entry_shape,
     .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND, .help = "Its owner's to cast."},
};
static const ath_shape spellbook_shape = {ATH_SHAPE(ath_spellbook, spellbook_fields)};

static const ath_field casting_fields[] = {
    {ATH_FIELD("spell", ath_casting, spell, REF), .kind = ATH_KIND_SPELL},
    {ATH_FIELD("target", ath_casting, target, ENTITY)},
    {ATH_FIELD("started", ath_casting, started, TIME)},
    {ATH_FIELD("ends", ath_casting, ends, TIME)},
    {ATH_FIELD("cause", ath_casting, cause, LONG)},
    {ATH_FIELD("landings", ath_casting, landings, INT)},
};
static const ath_shape casting_shape = {ATH_SHAPE(ath_casting, casting_fields)};

// A prefab written in place is named by its whole trail, of which the end is what people call it.
static void give_a_name(ath_world *world, uint32_t index) {
    const ath_id *const prefab = ath_lookup(world, index, ATH_PREFAB);
    const ath_def *const def = ath_def_of(world->catalog, ATH_KIND_PREFAB, prefab ? *prefab : 0);
    const char *const dot = def->origin == ATH_FROM_MENTION ? strrchr(def->name, '.') : NULL;
    const char *const text = dot ? dot + 1 : prefab ? def->name : "participant";
    const ath_name name = {.text = ath_heap_store(&world->memory, &world->heap, text, (uint32_t)strlen(text), 1)};
    if (name.text) {
        ath_put(world, index, ATH_NAME, &name);
        ath_heap_release(&world->heap, name.text);
    }
}

static void on_participant(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    const uint32_t index = ath_index(entity);
    if (after && !ath_holds(world, index, ATH_NAME)) {
        give_a_name(world, index);
    }
    for (ath_id pool = ATH_HEALTH; after && pool <= ATH_QI; pool++) {
        if (!ath_holds(world, index, pool)) {
            ath_put(world, index, pool, ath_data_of(world->catalog, ATH_KIND_COMPONENT, pool));
        }
    }
}

static void declare(ath_content *content) {
    ath_declare_component(content, ATH_SPELLBOOK,
                          (ath_component_def){"spellbook", &spellbook_shape, .help = "The spells that it offers."});
    ath_declare_component(content, ATH_PARTICIPANT,
                          (ath_component_def){"participant", .help = "Fills in a name, 100 health and 100 qi."});
    ath_declare_component(
        content, ATH_CASTING,
        (ath_component_def){"casting", &casting_shape, .read_only = true, .help = "Its cast in flight."});
    ath_declare_component(content, ATH_COOLDOWNS,
                          (ath_component_def){"cooldowns", &ath_cooldowns_shape, .read_only = true,
                                              .help = "When its spells are ready again."});
    ath_declare_hook(content, ATH_PARTICIPANT, on_participant);
    ath_declare_hook(content, ATH_CASTING, ath_on_casting);
    ath_declare_listener(content, ATH_SIGNAL_LOST, 0, ath_on_participant_lost);
    content->kinds[ATH_KIND_SPELL] = (ath_kind_def){.section = "spells", .shape = &spell_shape};
    content->registry.timers[ATH_TIMER_CAST] = ath_cast_timer;
}

static void destroy(ath_world *world) {
    ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->aims);
    ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->scratch);
}

static void copy(ath_world *to, const ath_world *from) {
    (void)ATH_COPY_ARRAY(&to->memory, &ath_spell_state_of(to)->aims, &ath_spell_state_of(from)->aims);
}

const ath_module ath_spell_module = {.declare = declare,
                                     .slot = ATH_STATE_SPELL,
                                     .state_size = sizeof(ath_spell_state),
                                     .destroy = destroy,
                                     .copy = copy};
