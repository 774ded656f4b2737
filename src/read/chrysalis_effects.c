// A Chrysalis spell's effects, and the statuses that they give.
#include "read/chrysalis_draft.h"

#include <stdio.h>

// An item of a list of effects: `{ key: { ... } }`.
static void open_item(ath_builder *builder, ath_spot spot, const char *key) {
    ath_build_open(builder, spot, ATH_NODE_MAP);
    ath_build_open_under(builder, spot, key, ATH_NODE_MAP);
}

static void close_item(ath_builder *builder) {
    ath_build_close(builder);
    ath_build_close(builder);
}

// The first one opens the list, so that a spell with no effects has none.
static void count_effect(ath_xml_draft *spell) {
    if (!spell->effect_count++) {
        ath_build_open_under(spell->builder, spell->spot, "effects", ATH_NODE_LIST);
    }
}

static void write_change(ath_builder *builder, const ath_xml_value *of) {
    ath_xml_write(builder, "quantity", of[ATH_XML_QUANTITY]);
    ath_xml_write(builder, "damageType", of[ATH_XML_DAMAGE_TYPE]);
}

static void write_times(ath_builder *builder, const ath_xml_value *of) {
    ath_xml_write(builder, "duration", of[ATH_XML_DURATION]);
    ath_xml_write(builder, "interval", of[ATH_XML_INTERVAL]);
}

static void write_tags(const ath_xml_draft *spell) {
    if (!spell->buff && !spell->debuff) {
        return;
    }
    ath_build_open_under(spell->statuses, spell->spot, "tags", ATH_NODE_LIST);
    if (spell->buff) {
        ath_build_labelled(spell->statuses, spell->buff->spot, "buff", "buff");
    }
    if (spell->debuff) {
        ath_build_labelled(spell->statuses, spell->debuff->spot, "debuff", "debuff");
    }
    ath_build_close(spell->statuses);
}

// Has the spell apply a new status, whose definition is left open. The second is called "Name (2)".
static void open_status(ath_xml_draft *spell, ath_xml_value receiver) {
    ath_xml_value name = spell->values.of[ATH_XML_NAME];
    char numbered[240];
    if (spell->status_count++) {
        size_t length = ATH_MIN(strlen(name.text), 200U);
        while (((unsigned char)name.text[length] & 0xC0U) == 0x80U) {
            length--;
        }
        (void)snprintf(numbered, sizeof numbered, "%.*s (%u)", (int)length, name.text, (unsigned)spell->status_count);
        name.text = numbered;
    }
    count_effect(spell);
    open_item(spell->builder, name.spot, "apply");
    ath_xml_write(spell->builder, "status", name);
    ath_xml_write(spell->builder, "to", receiver);
    close_item(spell->builder);
    ath_build_open_under(spell->statuses, name.spot, name.text, ATH_NODE_MAP);
    ath_xml_write(spell->statuses, "displayName", spell->values.of[ATH_XML_DISPLAY_NAME]);
    write_tags(spell);
}

// Only a status can have tags, so the effect becomes the ticks of one.
static void write_tagged(ath_xml_draft *spell, ath_spot spot, const ath_xml_rule *rule, const ath_xml_value *of) {
    open_status(spell, of[ATH_XML_RECEIVER]);
    write_times(spell->statuses, of);
    ath_build_open_under(spell->statuses, spot, "effects", ATH_NODE_LIST);
    open_item(spell->statuses, spot, rule->tick);
    write_change(spell->statuses, of);
    close_item(spell->statuses);
    ath_build_close(spell->statuses);
    ath_build_close(spell->statuses);
}

static void set_cost(ath_xml_draft *spell, const ath_node *element, ath_xml_value quantity) {
    ath_xml_value *const cost = &spell->values.of[ATH_XML_COST];
    if (cost->text) {
        ath_error_twice(spell->report, quantity.spot, cost->spot, "the cost", ath_element_name(element));
    }
    *cost = quantity;
}

static void write_effect(ath_xml_draft *spell, const ath_node *element, const ath_xml_rule *rule) {
    ath_xml_values values = {0};
    ath_xml_read_leaf(spell, element, rule, &values);
    ath_xml_value *const receiver = &values.of[ATH_XML_RECEIVER];
    const bool is_verb = rule->flags & ATH_XML_VERB;
    if (!is_verb && !values.of[ATH_XML_QUANTITY].text) {
        return;
    }
    if (rule->flags & ATH_XML_CAN_BE_COST && (!receiver->text || ath_is_same_name(receiver->text, "source"))) {
        set_cost(spell, element, values.of[ATH_XML_QUANTITY]);
        return;
    }
    if (rule->flags & ATH_XML_ON_SOURCE) {
        receiver->text = "source";
    } else if (ath_is_same_name(receiver->text, "target")) {
        receiver->text = NULL;
    }
    if (rule->tick && (spell->buff || spell->debuff) && !spell->values.of[ATH_XML_TIMER].text) {
        write_tagged(spell, element->spot, rule, values.of);
        return;
    }
    count_effect(spell);
    spell->verb_count += is_verb;
    if (is_verb && !receiver->text) {
        ath_build_labelled(spell->builder, element->spot, rule->key, rule->key);
        return;
    }
    open_item(spell->builder, element->spot, rule->key);
    write_change(spell->builder, values.of);
    write_times(spell->builder, values.of);
    ath_xml_write(spell->builder, "to", *receiver);
    close_item(spell->builder);
}

static void write_controls(const ath_xml_draft *spell) {
    uint32_t written = 0;
    for (uint32_t i = 0; i < spell->count; i++) {
        const ath_xml_rule *const rule = ath_xml_rule_in_role(spell, i, ATH_XML_TRAIT);
        if (rule && rule->key) {
            if (!written++) {
                ath_build_open_under(spell->statuses, spell->spot, "control", ATH_NODE_LIST);
            }
            ath_build_labelled(spell->statuses, spell->components[i]->spot, rule->key, rule->name);
        }
    }
    if (written) {
        ath_build_close(spell->statuses);
    }
}

// Each factor is a modifier of its own, but the status has one distance.
static void write_trait_values(ath_xml_draft *spell) {
    uint32_t written = 0;
    for (uint32_t i = 0; i < spell->count; i++) {
        const ath_xml_rule *const rule = ath_xml_rule_in_role(spell, i, ATH_XML_TRAIT);
        ath_xml_value *const factor = &spell->values.of[ATH_XML_FACTOR];
        *factor = (ath_xml_value){0};
        if (rule) {
            ath_xml_read_leaf(spell, spell->components[i], rule, &spell->values);
        }
        if (!rule || !factor->text) {
            continue;
        }
        if (!written++) {
            ath_build_open_under(spell->statuses, spell->spot, "modifiers", ATH_NODE_LIST);
        }
        ath_build_open(spell->statuses, factor->spot, ATH_NODE_MAP);
        ath_xml_write_word(spell->statuses, factor->spot, "attribute", rule->scales);
        ath_xml_write(spell->statuses, "multiply", *factor);
        ath_build_close(spell->statuses);
    }
    if (written) {
        ath_build_close(spell->statuses);
    }
    ath_xml_write(spell->statuses, "distance", spell->values.of[ATH_XML_DISTANCE]);
}

static void write_timed_status(ath_xml_draft *spell) {
    const ath_xml_value *const of = spell->values.of;
    open_status(spell, (ath_xml_value){spell->has_aura ? "source" : NULL, "aura", spell->spot});
    ath_xml_write(spell->statuses, "duration", of[ATH_XML_TIMER]);
    // A channel gives it at each landing, and it is still to be one status.
    ath_xml_write_word(spell->statuses, spell->spot, "stacking", spell->is_channel ? "refresh" : NULL);
    write_controls(spell);
    write_trait_values(spell);
    if (spell->has_aura) {
        ath_xml_write(spell->statuses, "aura", of[of[ATH_XML_AREA].text ? ATH_XML_AREA : ATH_XML_MAX_RANGE]);
    }
    ath_build_close(spell->statuses);
}

void ath_xml_write_effects(ath_xml_draft *spell) {
    const bool has_timer = spell->values.of[ATH_XML_TIMER].text;
    bool has_status = !spell->is_channel || spell->buff || spell->debuff;
    for (uint32_t i = 0; i < spell->count; i++) {
        const ath_node *const element = spell->components[i];
        const ath_xml_rule *const rule = ath_xml_rule_for(ath_element_name(element));
        if (rule && rule->role == ATH_XML_EFFECT) {
            write_effect(spell, element, rule);
        } else if (rule && rule->role == ATH_XML_TRAIT && has_timer) {
            has_status = true;
        } else if (rule && rule->role == ATH_XML_TRAIT) {
            ath_warn(spell->report, element->spot, ATH_PROBLEM_RULE,
                     "<%.60s> does nothing without a <timer> to say how long it lasts", ath_element_name(element));
        }
    }
    if (has_timer && has_status) {
        write_timed_status(spell);
    }
    if (spell->effect_count) {
        ath_build_close(spell->builder);
    }
}
