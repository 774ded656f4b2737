// One Chrysalis entity, written as a spell or a prefab.
#include "read/chrysalis.h"

#include "content/loader.h"

#include <stdio.h>

typedef struct draft {
    ath_builder *builder;
    ath_report *report;
    ath_spot spot;
    const ath_node *const *components;
    uint32_t count;
    bool is_spell;
    ath_xml_values values;
} draft;

// The key that a slot's value is written under. A list of them ends in one with no key.
typedef struct slot_key {
    ath_xml_slot slot;
    const char *key;
} slot_key;

static const slot_key spell_keys[] = {
    {ATH_XML_DISPLAY_NAME, "displayName"},
    {ATH_XML_TARGETING, "targeting"},
    {ATH_XML_SOURCE, "source"},
    {ATH_XML_PAYLOAD, "payload"},
    {ATH_XML_CAST_DURATION, "castDuration"},
    {ATH_XML_COOLDOWN, "cooldown"},
    {ATH_XML_GLOBAL_COOLDOWN, "globalCooldown"},
    {0},
};
static const slot_key range_keys[] = {{ATH_XML_MIN_RANGE, "min"}, {ATH_XML_MAX_RANGE, "max"}, {0}};
static const slot_key cost_keys[] = {{ATH_XML_COST, "qi"}, {0}};
static const slot_key name_keys[] = {{ATH_XML_DISPLAY_NAME, "text"}, {0}};
static const slot_key effect_keys[] = {
    {ATH_XML_QUANTITY, "quantity"}, {ATH_XML_DAMAGE_TYPE, "damageType"},
    {ATH_XML_DURATION, "duration"}, {ATH_XML_INTERVAL, "interval"},
    {ATH_XML_RECEIVER, "to"},       {0},
};

static void write_value(const draft *entity, const char *key, ath_xml_value value) {
    if (value.text) {
        ath_build_literal(entity->builder, value.spot, key);
        ath_build_labelled(entity->builder, value.spot, value.text, value.label);
    }
}

static void write_values(const draft *entity, const slot_key *keys, const ath_xml_values *values) {
    for (; keys->key; keys++) {
        write_value(entity, keys->key, values->of[keys->slot]);
    }
}

static void write_group(const draft *entity, ath_spot spot, const char *key, const slot_key *keys,
                        const ath_xml_values *values) {
    ath_build_open_under(entity->builder, spot, key, ATH_NODE_MAP);
    write_values(entity, keys, values);
    ath_build_close(entity->builder);
}

static bool has_meaning(const draft *entity, const ath_xml_rule *rule) {
    return rule && rule->role != ATH_XML_KEPT &&
           (rule->role == ATH_XML_IDENTITY || entity->is_spell == (rule->role != ATH_XML_POOL));
}

// The rule for a component, if it has this role in this entity.
static const ath_xml_rule *rule_in_role(const draft *entity, uint32_t nth, ath_xml_role role) {
    const ath_xml_rule *const rule = ath_xml_rule_for(ath_element_name(entity->components[nth]));
    return has_meaning(entity, rule) && rule->role == role ? rule : NULL;
}

static void read_leaf(const draft *entity, const ath_node *element, const ath_xml_rule *rule, ath_xml_values *values) {
    ath_xml_read_attributes(entity->report, element, rule->attributes, values);
    const ath_node *const children = ath_children_of(element);
    if (children->count) {
        ath_error(entity->report, children->children[0]->spot, ATH_PROBLEM_UNKNOWN_KEY,
                  "<%.60s> cannot hold <%.60s>, or any other element", ath_element_name(element),
                  ath_element_name(children->children[0]));
    }
}

static void read_settings(draft *entity, ath_xml_role role) {
    for (uint32_t i = 0; i < entity->count; i++) {
        const ath_xml_rule *const rule = rule_in_role(entity, i, role);
        if (rule) {
            read_leaf(entity, entity->components[i], rule, &entity->values);
        }
    }
}

static void write_effect(draft *entity, const ath_node *element, const ath_xml_rule *rule) {
    ath_xml_values values = {0};
    read_leaf(entity, element, rule, &values);
    ath_xml_value *const receiver = &values.of[ATH_XML_RECEIVER];
    const ath_xml_value quantity = values.of[ATH_XML_QUANTITY];
    if (!quantity.text) {
        return;
    }
    if (rule->flags & ATH_XML_CAN_BE_COST && (!receiver->text || ath_same_name(receiver->text, "source"))) {
        ath_xml_value *const cost = &entity->values.of[ATH_XML_COST];
        if (cost->text) {
            ath_error_twice(entity->report, quantity.spot, cost->spot, "the cost", ath_element_name(element));
        }
        *cost = quantity;
        return;
    }
    if (rule->flags & ATH_XML_ON_SOURCE) {
        receiver->text = "source";
    }
    ath_build_open(entity->builder, element->spot, ATH_NODE_MAP);
    write_group(entity, element->spot, rule->key, effect_keys, &values);
    ath_build_close(entity->builder);
}

static void apply_channel(draft *entity) {
    ath_xml_value *const of = entity->values.of;
    const ath_xml_value flag = of[ATH_XML_CHANNELLED];
    bool is_channel = flag.text && strcmp(flag.text, "1") == 0;
    if (flag.text && !is_channel && strcmp(flag.text, "0") != 0 &&
        !ath_read_bool(&(ath_node){.text = flag.text, .type = ATH_NODE_SCALAR}, &is_channel)) {
        ath_error(entity->report, flag.spot, ATH_PROBLEM_TYPE, "'%.60s' must be true or false, not '%.60s'", flag.label,
                  flag.text);
    }
    if (is_channel) {
        of[ATH_XML_PAYLOAD] = (ath_xml_value){"channelledDuration", flag.label, flag.spot};
        of[ATH_XML_CAST_DURATION] = of[of[ATH_XML_TIMER].text ? ATH_XML_TIMER : ATH_XML_CAST_DURATION];
    }
}

static void write_spell(draft *entity) {
    ath_xml_values *const values = &entity->values;
    read_settings(entity, ATH_XML_SETTING);
    apply_channel(entity);
    // Either of two elements may give it, so it is the default of neither.
    if (!values->of[ATH_XML_MAX_RANGE].text) {
        values->of[ATH_XML_MAX_RANGE].text = "30";
    }
    write_values(entity, spell_keys, values);
    write_group(entity, entity->spot, "range", range_keys, values);
    ath_build_open_under(entity->builder, entity->spot, "effects", ATH_NODE_LIST);
    for (uint32_t i = 0; i < entity->count; i++) {
        const ath_xml_rule *const rule = rule_in_role(entity, i, ATH_XML_EFFECT);
        if (rule) {
            write_effect(entity, entity->components[i], rule);
        }
    }
    ath_build_close(entity->builder);
    write_group(entity, entity->spot, "cost", cost_keys, values);
}

static ath_amount read_amount(const draft *entity, ath_xml_value value, double initial) {
    double number = initial;
    if (value.text && (!ath_parse_number(value.text, &number) || number < -1e11 || number > 1e11)) {
        ath_error(entity->report, value.spot, ATH_PROBLEM_TYPE,
                  "'%.60s' must be a number from -1e11 to 1e11, not '%.60s'", value.label, value.text);
        number = initial;
    }
    return ath_units(number);
}

static void write_amount(const draft *entity, ath_spot spot, const char *key, ath_amount amount) {
    char text[48];
    (void)snprintf(text, sizeof text, "%lld.%03d", (long long)(amount / ATH_UNIT), (int)(amount % ATH_UNIT));
    write_value(entity, key, (ath_xml_value){text, key, spot});
}

// The numbers are on an inner element of any name, or on the pool itself.
static void write_pool(const draft *entity, const ath_node *element, const ath_xml_rule *rule) {
    ath_xml_values values = {0};
    ath_xml_read_attributes(entity->report, element, rule->attributes, &values);
    const ath_node *const inner = ath_children_of(element);
    for (uint32_t i = 0; i < inner->count; i++) {
        read_leaf(entity, inner->children[i], rule, &values);
    }
    const ath_amount base = read_amount(entity, values.of[ATH_XML_BASE], 100);
    ath_amount maximum = base + read_amount(entity, values.of[ATH_XML_BASE_MODIFIERS], 0);
    if (maximum < 0) {
        ath_error(entity->report, element->spot, ATH_PROBLEM_RANGE, "'base' plus 'baseModifiers' cannot be below 0");
        maximum = 0;
    }
    const ath_amount current = maximum + read_amount(entity, values.of[ATH_XML_MODIFIERS], 0);
    ath_build_open_under(entity->builder, element->spot, rule->key, ATH_NODE_MAP);
    write_amount(entity, element->spot, "base", maximum);
    write_amount(entity, element->spot, "current", ATH_MIN(ATH_MAX(current, 0), maximum));
    ath_build_close(entity->builder);
}

static void write_prefab(draft *entity) {
    ath_xml_value *const shown = &entity->values.of[ATH_XML_DISPLAY_NAME];
    if (!shown->text || !*shown->text) {
        *shown = entity->values.of[ATH_XML_NAME];
    }
    write_group(entity, shown->spot, "name", name_keys, &entity->values);
    for (uint32_t i = 0; i < entity->count; i++) {
        const ath_xml_rule *const rule = rule_in_role(entity, i, ATH_XML_POOL);
        if (rule) {
            write_pool(entity, entity->components[i], rule);
        }
    }
}

// Leaves out what only ties an element to its file, so that both layouts give the same.
static void copy_whole(ath_builder *builder, const ath_node *node) {
    if (node->type == ATH_NODE_SCALAR) {
        ath_build_literal(builder, node->spot, node->text);
        return;
    }
    ath_build_open(builder, node->spot, (ath_node_type)node->type);
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->type == ATH_NODE_LIST) {
            copy_whole(builder, node->children[i]);
        } else if (!ath_xml_is_bookkeeping(ath_key_at(node, i)->text)) {
            copy_whole(builder, ath_key_at(node, i));
            copy_whole(builder, ath_value_at(node, i));
        }
    }
    ath_build_close(builder);
}

static void warn_if_unexpected(const draft *entity, const ath_node *element, const ath_xml_rule *rule) {
    const char *const name = ath_element_name(element);
    if (!rule) {
        const char *const similar = ath_xml_near_element(name);
        ath_warn(entity->report, element->spot, ATH_PROBLEM_UNKNOWN_KEY,
                 "unknown element '%.60s' is only kept in 'extras'%s%s%s", name, similar ? "; did you mean '" : "",
                 similar ? similar : "", similar ? "'?" : "");
    } else if (rule->role != ATH_XML_KEPT && !(rule->flags & ATH_XML_ALSO_KEPT)) {
        ath_warn(entity->report, element->spot, ATH_PROBLEM_RULE,
                 "<%.60s> does nothing in an entity %s a <spell>, and is only kept in 'extras'", name,
                 entity->is_spell ? "with" : "without");
    }
}

static void write_extras(const draft *entity) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entity->count; i++) {
        const ath_node *const element = entity->components[i];
        const ath_xml_rule *const rule = ath_xml_rule_for(ath_element_name(element));
        if (has_meaning(entity, rule) && !(rule->flags & ATH_XML_ALSO_KEPT)) {
            continue;
        }
        if (!kept++) {
            ath_build_open_under(entity->builder, element->spot, "extras", ATH_NODE_LIST);
        }
        warn_if_unexpected(entity, element, rule);
        copy_whole(entity->builder, element);
    }
    if (kept) {
        ath_build_close(entity->builder);
    }
}

void ath_translate_entity(ath_builder *builder, const ath_node *entity, const ath_node *const *components,
                          uint32_t count, bool is_spell) {
    draft made = {builder, builder->report, entity->spot, components, count, is_spell};
    const uint32_t errors = builder->report->errors;
    read_settings(&made, ATH_XML_IDENTITY);
    const ath_xml_value name = made.values.of[ATH_XML_NAME];
    if (!name.text) {
        if (builder->report->errors == errors) {
            ath_error(builder->report, entity->spot, ATH_PROBLEM_MISSING, "this entity needs a <name name=\"...\"/>");
        }
        return;
    }
    ath_build_open_under(builder, name.spot, name.text, ATH_NODE_MAP);
    if (is_spell) {
        write_spell(&made);
    } else {
        write_prefab(&made);
    }
    write_extras(&made);
    ath_build_close(builder);
}
