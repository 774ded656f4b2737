// What spells and prefabs share: reading components, and writing values.
#include "read/chrysalis_draft.h"

#include <stdio.h>

bool ath_xml_has_meaning(const ath_xml_draft *entity, const ath_xml_rule *rule) {
    return rule && (rule->role == ATH_XML_IDENTITY || entity->is_spell == (rule->role != ATH_XML_POOL));
}

const ath_xml_rule *ath_xml_rule_in_role(const ath_xml_draft *entity, uint32_t nth, ath_xml_role role) {
    const ath_xml_rule *const rule = ath_xml_rule_for(ath_element_name(entity->components[nth]));
    return ath_xml_has_meaning(entity, rule) && rule->role == role ? rule : NULL;
}

void ath_xml_read_leaf(const ath_xml_draft *entity, const ath_node *element, const ath_xml_rule *rule,
                       ath_xml_values *values) {
    ath_xml_read_attributes(entity->report, element, rule->attributes, values);
    const ath_node *const children = ath_children_of(element);
    if (children->count) {
        ath_error(entity->report, children->children[0]->spot, ATH_PROBLEM_UNKNOWN_KEY,
                  "<%.60s> cannot hold <%.60s>, or any other element", ath_element_name(element),
                  ath_element_name(children->children[0]));
    }
}

void ath_xml_read_settings(ath_xml_draft *entity, ath_xml_role role) {
    for (uint32_t i = 0; i < entity->count; i++) {
        const ath_xml_rule *const rule = ath_xml_rule_in_role(entity, i, role);
        if (rule) {
            ath_xml_read_leaf(entity, entity->components[i], rule, &entity->values);
        }
    }
}

ath_amount ath_xml_read_amount(const ath_xml_draft *entity, ath_xml_value value, double initial) {
    double number = initial;
    if (value.text && (!ath_parse_number(value.text, &number) || number < -1e11 || number > 1e11)) {
        ath_error(entity->report, value.spot, ATH_PROBLEM_TYPE,
                  "'%.60s' must be a number from -1e11 to 1e11, not '%.60s'", value.label, value.text);
        number = initial;
    }
    return ath_units(number);
}

void ath_xml_write(ath_builder *builder, const char *key, ath_xml_value value) {
    if (value.text) {
        ath_build_literal(builder, value.spot, key);
        ath_build_labelled(builder, value.spot, value.text, value.label);
    }
}

void ath_xml_write_word(ath_builder *builder, ath_spot spot, const char *key, const char *word) {
    ath_xml_write(builder, key, (ath_xml_value){word, key, spot});
}

void ath_xml_write_amount(ath_builder *builder, ath_spot spot, const char *key, ath_amount amount) {
    char text[48];
    int length = snprintf(text, sizeof text, "%lld.%03d", (long long)(amount / ATH_UNIT), (int)(amount % ATH_UNIT));
    while (text[length - 1] == '0') {
        length--;
    }
    text[length - (text[length - 1] == '.')] = '\0';
    ath_xml_write_word(builder, spot, key, text);
}

void ath_xml_copy_whole(ath_builder *builder, const ath_node *node) {
    if (node->type == ATH_NODE_SCALAR) {
        ath_build_literal(builder, node->spot, node->text);
        return;
    }
    ath_build_open(builder, node->spot, (ath_node_type)node->type);
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->type == ATH_NODE_LIST) {
            ath_xml_copy_whole(builder, node->children[i]);
        } else if (!ath_xml_is_bookkeeping(ath_key_at(node, i)->text)) {
            ath_xml_copy_whole(builder, ath_key_at(node, i));
            ath_xml_copy_whole(builder, ath_value_at(node, i));
        }
    }
    ath_build_close(builder);
}
