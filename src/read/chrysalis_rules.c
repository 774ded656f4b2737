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
    {"timer", ATH_XML_SETTING, timer_attributes, .flags = ATH_XML_ALSO_KEPT},

    {"damage", ATH_XML_EFFECT, damage, "damage"},
    {"self-harm", ATH_XML_EFFECT, damage, "damage", ATH_XML_ON_SOURCE},
    {"heal", ATH_XML_EFFECT, change, "heal"},
    {"utilise-qi", ATH_XML_EFFECT, change, "drain", ATH_XML_CAN_BE_COST},
    {"replenish-qi", ATH_XML_EFFECT, change, "replenish"},
    {"damage-over-time", ATH_XML_EFFECT, lasting_damage, "damageOverTime"},
    {"heal-over-time", ATH_XML_EFFECT, lasting_change, "healOverTime"},
    {"utilise-qi-over-time", ATH_XML_EFFECT, lasting_change, "drainOverTime"},
    {"replenish-qi-over-time", ATH_XML_EFFECT, lasting_change, "replenishOverTime"},

    {"health", ATH_XML_POOL, pool, "health"},
    {"qi", ATH_XML_POOL, pool, "qi"},

    {"buff"},
    {"debuff"},
    {"aura"},
    {"movement-factor"},
    {"area-of-effect"},
    {"cancel-on-movement"},
    {"crowd-control-blind"},
    {"crowd-control-disarm"},
    {"crowd-control-movement-restricted"},
    {"crowd-control-rotation-restricted"},
    {"crowd-control-flee"},
    {"crowd-control-mind-control"},
    {"crowd-control-pull"},
    {"crowd-control-taunt"},
    {"crowd-control-throw"},
    {"crowd-control-knockback"},
    {"crowd-control-knockdown"},
    {"crowd-control-polymorph"},
    {"crowd-control-silence"},

    {"open", .flags = ATH_XML_ACTION},
    {"close", .flags = ATH_XML_ACTION},
    {"lock", .flags = ATH_XML_ACTION},
    {"unlock", .flags = ATH_XML_ACTION},
    {"take", .flags = ATH_XML_ACTION},
    {"drop", .flags = ATH_XML_ACTION},
    {"throw", .flags = ATH_XML_ACTION},
    {"switch", .flags = ATH_XML_ACTION},
    {"inspect", .flags = ATH_XML_ACTION},
    {"examine", .flags = ATH_XML_ACTION},

    {"render-light"},
    {"animation-", .flags = ATH_XML_FAMILY},
    {"schematyc", .flags = ATH_XML_ACTION},
    {"drs", .flags = ATH_XML_ACTION},
};

// The rest of a name that starts with `prefix`, or NULL.
static const char *after_prefix(const char *name, const char *prefix) {
    char start[32] = "";
    for (size_t length = 0; length + 1 < sizeof start && name[length]; length++) {
        start[length] = name[length];
        if (ath_same_name(start, prefix)) {
            return name + length + 1;
        }
    }
    return NULL;
}

const ath_xml_rule *ath_xml_rule_for(const char *name) {
    const char *const action = after_prefix(name, "spell-action-");
    for (const ath_xml_rule *rule = rules; rule < rules + ATH_COUNT_OF(rules); rule++) {
        if (ath_same_name(action && rule->flags & ATH_XML_ACTION ? action : name, rule->name) ||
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
    return ath_same_name(attribute, "CryXmlVersion") || ath_same_name(attribute, "entityId") ||
           strncmp(attribute, "xmlns", 5) == 0 || strncmp(attribute, "xsi:", 4) == 0;
}

static const ath_xml_attribute *find_attribute(const ath_xml_attribute *known, const char *name) {
    while (known->name && !ath_same_name(known->name, name)) {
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
    return ath_parse_number(a, &first) && ath_parse_number(b, &second) ? first == second : ath_same_name(a, b);
}

void ath_xml_fill(ath_report *report, ath_xml_value *slot, ath_xml_value value) {
    if (!slot->text) {
        *slot = value;
    } else if (!is_same_value(slot->text, value.text)) {
        ath_error_twice(report, value.spot, slot->spot, "the value of", value.label);
    }
}

// A simple element's `value` goes by the name of the element.
static const char *label_for(const ath_node *element, const char *attribute) {
    return ath_same_name(attribute, "value") ? ath_element_name(element) : attribute;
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
            ath_xml_fill(report, &values->of[attribute->slot],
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
