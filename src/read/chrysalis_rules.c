// The elements and attributes of Chrysalis, and where their values go.
#include "read/chrysalis.h"

#include <stdio.h>

static const ath_xml_attribute name_attributes[] = {
    {"name", ATH_XML_NAME, .is_required = true}, {"displayName", ATH_XML_DISPLAY_NAME}, {0}};

static const ath_xml_attribute spell_attributes[] = {
    {"minRange", ATH_XML_MIN_RANGE},
    {"maxRange", ATH_XML_MAX_RANGE},
    {"range", ATH_XML_MAX_RANGE},
    {"castDuration", ATH_XML_CAST_DURATION, "2"},
    {"cooldown", ATH_XML_COOLDOWN},
    {"globalCooldown", ATH_XML_GLOBAL_COOLDOWN},
    {"sourceTargetType", ATH_XML_SOURCE},
    {"targetTargetType", ATH_XML_TARGETING},
    {"spellcastPayload", ATH_XML_PAYLOAD},
    {"spell-rewire", ATH_XML_IGNORED},
    {0},
};
static const ath_xml_attribute range_attributes[] = {
    {"minRange", ATH_XML_MIN_RANGE}, {"maxRange", ATH_XML_MAX_RANGE}, {"value", ATH_XML_MAX_RANGE}, {0}};
static const ath_xml_attribute cooldown_attributes[] = {{"value", ATH_XML_COOLDOWN}, {0}};
static const ath_xml_attribute channelled_attributes[] = {{"value", ATH_XML_CHANNELLED, "true"}, {0}};
static const ath_xml_attribute timer_attributes[] = {{"value", ATH_XML_TIMER, .is_required = true}, {0}};
static const ath_xml_attribute area_attributes[] = {{"value", ATH_XML_AREA, .is_required = true}, {0}};
static const ath_xml_attribute cancel_attributes[] = {{"value", ATH_XML_CANCEL_ON_MOVEMENT, "true"}, {0}};

static const ath_xml_attribute bare[] = {{0}};
static const ath_xml_attribute verb[] = {{"targetTargetType", ATH_XML_RECEIVER}, {0}};
static const ath_xml_attribute factor[] = {{"value", ATH_XML_FACTOR, .is_required = true}, {0}};
static const ath_xml_attribute restriction[] = {{"value", ATH_XML_FACTOR, "0"}, {0}};
static const ath_xml_attribute displacement[] = {{"value", ATH_XML_DISTANCE}, {0}};

// clang-format off
#define CHANGE {"quantity", ATH_XML_QUANTITY, .is_required = true}, {"targetTargetType", ATH_XML_RECEIVER}
#define DAMAGE_TYPE {"damageType", ATH_XML_DAMAGE_TYPE}
#define TIMING {"duration", ATH_XML_DURATION, "10"}, {"interval", ATH_XML_INTERVAL, "1"}
// clang-format on

static const ath_xml_attribute change[] = {CHANGE, {0}};
static const ath_xml_attribute damage[] = {CHANGE, DAMAGE_TYPE, {0}};
static const ath_xml_attribute lasting_change[] = {CHANGE, TIMING, {0}};
static const ath_xml_attribute lasting_damage[] = {CHANGE, DAMAGE_TYPE, TIMING, {0}};

static const ath_xml_attribute pool[] = {
    {"base", ATH_XML_BASE}, {"baseModifiers", ATH_XML_BASE_MODIFIERS}, {"modifiers", ATH_XML_MODIFIERS}, {0}};

static const ath_xml_rule rules[] = {
    {"name", ATH_XML_IDENTITY, name_attributes},
    {"spell", ATH_XML_SETTING, spell_attributes},
    {"range", ATH_XML_SETTING, range_attributes},
    {"cooldown", ATH_XML_SETTING, cooldown_attributes},
    {"channelled", ATH_XML_SETTING, channelled_attributes},
    {"timer", ATH_XML_SETTING, timer_attributes},
    {"area-of-effect", ATH_XML_SETTING, area_attributes},
    {"cancel-on-movement", ATH_XML_SETTING, cancel_attributes},

    {"damage", ATH_XML_EFFECT, damage, "damage"},
    {"self-harm", ATH_XML_EFFECT, damage, "damage", ATH_XML_ON_SOURCE},
    {"heal", ATH_XML_EFFECT, change, "heal"},
    {"utilise-qi", ATH_XML_EFFECT, change, "drain", ATH_XML_CAN_BE_COST},
    {"replenish-qi", ATH_XML_EFFECT, change, "replenish"},
    {"damage-over-time", ATH_XML_EFFECT, lasting_damage, "damageOverTime", .tick = "damage"},
    {"heal-over-time", ATH_XML_EFFECT, lasting_change, "healOverTime", .tick = "heal"},
    {"utilise-qi-over-time", ATH_XML_EFFECT, lasting_change, "drainOverTime", .tick = "drain"},
    {"replenish-qi-over-time", ATH_XML_EFFECT, lasting_change, "replenishOverTime", .tick = "replenish"},

    {"health", ATH_XML_POOL, pool, "health"},
    {"qi", ATH_XML_POOL, pool, "qi"},

    {"buff", ATH_XML_TAG, bare},
    {"debuff", ATH_XML_TAG, bare},
    {"aura", ATH_XML_TRAIT, bare, .flags = ATH_XML_AURA},
    {"movement-factor", ATH_XML_TRAIT, factor, .scales = "speed"},
    {"crowd-control-movement-restricted", ATH_XML_TRAIT, restriction, "movementRestricted", .scales = "speed"},
    {"crowd-control-rotation-restricted", ATH_XML_TRAIT, restriction, "rotationRestricted", .scales = "turning"},
    {"crowd-control-pull", ATH_XML_TRAIT, displacement, "pull"},
    {"crowd-control-throw", ATH_XML_TRAIT, displacement, "throw"},
    {"crowd-control-knockback", ATH_XML_TRAIT, displacement, "knockback"},
    {"crowd-control-blind", ATH_XML_TRAIT, bare, "blind"},
    {"crowd-control-disarm", ATH_XML_TRAIT, bare, "disarm"},
    {"crowd-control-flee", ATH_XML_TRAIT, bare, "flee"},
    {"crowd-control-mind-control", ATH_XML_TRAIT, bare, "mindControl"},
    {"crowd-control-taunt", ATH_XML_TRAIT, bare, "taunt"},
    {"crowd-control-knockdown", ATH_XML_TRAIT, bare, "knockdown"},
    {"crowd-control-polymorph", ATH_XML_TRAIT, bare, "polymorph"},
    {"crowd-control-silence", ATH_XML_TRAIT, bare, "silence"},

    {"open", ATH_XML_EFFECT, verb, "open", ATH_XML_ACTION | ATH_XML_VERB},
    {"close", ATH_XML_EFFECT, verb, "close", ATH_XML_ACTION | ATH_XML_VERB},
    {"lock", ATH_XML_EFFECT, verb, "lock", ATH_XML_ACTION | ATH_XML_VERB},
    {"unlock", ATH_XML_EFFECT, verb, "unlock", ATH_XML_ACTION | ATH_XML_VERB},
    {"take", ATH_XML_EFFECT, verb, "take", ATH_XML_ACTION | ATH_XML_VERB},
    {"drop", ATH_XML_EFFECT, verb, "drop", ATH_XML_ACTION | ATH_XML_VERB},
    {"throw", ATH_XML_EFFECT, verb, "throw", ATH_XML_ACTION | ATH_XML_VERB},
    {"switch", ATH_XML_EFFECT, verb, "switch", ATH_XML_ACTION | ATH_XML_VERB},
    {"inspect", ATH_XML_EFFECT, verb, "inspect", ATH_XML_ACTION | ATH_XML_VERB},
    {"examine", ATH_XML_EFFECT, verb, "examine", ATH_XML_ACTION | ATH_XML_VERB},

    {"render-light", ATH_XML_CUE, .flags = ATH_XML_LIGHT},
    {"animation-", ATH_XML_CUE, .flags = ATH_XML_FAMILY},
    {"schematyc", ATH_XML_CUE, .flags = ATH_XML_ACTION},
    {"drs", ATH_XML_CUE, .flags = ATH_XML_ACTION},
};

// The rest of a name that starts with `prefix`, or NULL.
static const char *after_prefix(const char *name, const char *prefix) {
    char start[32] = "";
    for (size_t length = 0; length + 1 < sizeof start && name[length]; length++) {
        start[length] = name[length];
        if (ath_is_same_name(start, prefix)) {
            return name + length + 1;
        }
    }
    return NULL;
}

const ath_xml_rule *ath_xml_rule_for(const char *name) {
    const char *const action = after_prefix(name, "spell-action-");
    for (const ath_xml_rule *rule = rules; rule < rules + ATH_COUNT_OF(rules); rule++) {
        if (ath_is_same_name(action && rule->flags & ATH_XML_ACTION ? action : name, rule->name) ||
            (rule->flags & ATH_XML_FAMILY && after_prefix(name, rule->name))) {
            return rule;
        }
    }
    return NULL;
}

const char *ath_xml_near_element(const char *name) {
    const char *const action = after_prefix(name, "spell-action-");
    ath_guess guess = {.typed = action ? action : name};
    for (const ath_xml_rule *rule = rules; rule < rules + ATH_COUNT_OF(rules); rule++) {
        ath_consider(&guess, !action || rule->flags & ATH_XML_ACTION ? rule->name : NULL);
    }
    return guess.best;
}

bool ath_xml_is_bookkeeping(const char *attribute) {
    return ath_is_same_name(attribute, "CryXmlVersion") || ath_is_same_name(attribute, "entityId") ||
           strncmp(attribute, "xmlns", 5) == 0 || strncmp(attribute, "xsi:", 4) == 0;
}

static const ath_xml_attribute *find_attribute(const ath_xml_attribute *known, const char *name) {
    while (known->name && !ath_is_same_name(known->name, name)) {
        known++;
    }
    return known->name ? known : NULL;
}

// Returns the attribute that was most likely meant, so that it is not reported again as a missing one.
static const ath_xml_attribute *report_unknown(ath_report *report, const ath_node *element, const ath_node *key,
                                               const ath_xml_attribute *known) {
    ath_guess guess = {.typed = key->text};
    char advice[400];
    (void)snprintf(advice, sizeof advice, "<%.60s> takes%s", ath_element_name(element), known->name ? "" : " none");
    for (uint32_t i = 0; known[i].name; i++) {
        const size_t used = strlen(advice);
        (void)snprintf(advice + used, sizeof advice - used, "%s %s", i ? "," : "", known[i].name);
        ath_consider(&guess, known[i].name);
    }
    ath_consider(&guess, "entityId");
    ath_consider(&guess, "CryXmlVersion");
    ath_error_unknown(report, key->spot, ATH_PROBLEM_UNKNOWN_KEY, "attribute", &guess, advice);
    return find_attribute(known, guess.best);
}

static bool is_same_value(const char *a, const char *b) {
    double first;
    double second;
    return ath_parse_number(a, &first) && ath_parse_number(b, &second) ? first == second : ath_is_same_name(a, b);
}

// Reports a slot that has another value already.
static void fill_slot(ath_report *report, ath_xml_value *slot, ath_xml_value value) {
    if (!slot->text) {
        *slot = value;
    } else if (!is_same_value(slot->text, value.text)) {
        ath_error_twice(report, value.spot, slot->spot, "the value of", value.label);
    }
}

// A simple element's `value` goes by the name of the element.
static const char *label_for(const ath_node *element, const char *attribute) {
    return ath_is_same_name(attribute, "value") ? ath_element_name(element) : attribute;
}

static void fill_in_missing(ath_report *report, const ath_node *element, const ath_xml_attribute *known,
                            ath_xml_values *values) {
    for (; known->name; known++) {
        ath_xml_value *const slot = &values->of[known->slot];
        if (!slot->text && known->is_required) {
            ath_error(report, element->spot, ATH_PROBLEM_MISSING, "<%.60s> needs '%s'", ath_element_name(element),
                      known->name);
        } else if (!slot->text) {
            *slot = (ath_xml_value){known->initial, label_for(element, known->name), element->spot};
        }
    }
}

void ath_xml_read_attributes(ath_report *report, const ath_node *element, const ath_xml_attribute *known,
                             ath_xml_values *values) {
    const ath_node *const attributes = ath_attributes_of(element);
    for (uint32_t i = 0; i < attributes->count && !report->is_cut_short; i++) {
        const ath_node *const key = ath_key_at(attributes, i);
        const ath_xml_attribute *attribute = find_attribute(known, key->text);
        if (!attribute && !ath_xml_is_bookkeeping(key->text)) {
            attribute = report_unknown(report, element, key, known);
            attribute = attribute && !values->of[attribute->slot].text ? attribute : NULL;
        }
        if (attribute && attribute->slot != ATH_XML_IGNORED) {
            fill_slot(report, &values->of[attribute->slot],
                      (ath_xml_value){ath_value_at(attributes, i)->text, label_for(element, key->text), key->spot});
        }
    }
    const ath_node *const text = ath_child(element, "text");
    if (text) {
        ath_error(report, text->spot, ATH_PROBLEM_SYNTAX, "stray text '%.60s' in <%.60s>; values go in attributes",
                  text->text, ath_element_name(element));
    }
    fill_in_missing(report, element, known, values);
}
