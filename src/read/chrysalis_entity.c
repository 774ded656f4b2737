// One Chrysalis entity: its name, a prefab's pools, and what is only kept for the host.
#include "read/chrysalis_draft.h"

// The numbers are on an inner element of any name, or on the pool itself.
static void write_pool(const ath_xml_draft *entity, const ath_node *element, const ath_xml_rule *rule) {
    ath_xml_values values = {0};
    ath_xml_read_attributes(entity->report, element, rule->attributes, &values);
    const ath_node *const inner = ath_children_of(element);
    for (uint32_t i = 0; i < inner->count; i++) {
        ath_xml_read_leaf(entity, inner->children[i], rule, &values);
    }
    const ath_amount base = ath_xml_read_amount(entity, values.of[ATH_XML_BASE], 100);
    ath_amount maximum = base + ath_xml_read_amount(entity, values.of[ATH_XML_BASE_MODIFIERS], 0);
    if (maximum < 0) {
        ath_error(entity->report, element->spot, ATH_PROBLEM_RANGE, "'base' plus 'baseModifiers' cannot be below 0");
        maximum = 0;
    }
    const ath_amount current = maximum + ath_xml_read_amount(entity, values.of[ATH_XML_MODIFIERS], 0);
    ath_build_open_under(entity->builder, element->spot, rule->key, ATH_NODE_MAP);
    ath_xml_write_amount(entity->builder, element->spot, "base", maximum);
    ath_xml_write_amount(entity->builder, element->spot, "current", ATH_MIN(ATH_MAX(current, 0), maximum));
    ath_build_close(entity->builder);
}

static void write_prefab(ath_xml_draft *entity) {
    ath_xml_value *const shown = &entity->values.of[ATH_XML_DISPLAY_NAME];
    if (!shown->text || !*shown->text) {
        *shown = entity->values.of[ATH_XML_NAME];
    }
    ath_build_open_under(entity->builder, shown->spot, "name", ATH_NODE_MAP);
    ath_xml_write(entity->builder, "text", *shown);
    ath_build_close(entity->builder);
    for (uint32_t i = 0; i < entity->count; i++) {
        const ath_xml_rule *const rule = ath_xml_rule_in_role(entity, i, ATH_XML_POOL);
        if (rule) {
            write_pool(entity, entity->components[i], rule);
        }
    }
}

static void warn_of_kept(const ath_xml_draft *entity, const ath_node *element, const ath_xml_rule *rule) {
    const char *const name = ath_element_name(element);
    if (!rule) {
        const char *const similar = ath_keeps_warnings(entity->report) ? ath_xml_near_element(name) : NULL;
        ath_warn(entity->report, element->spot, ATH_PROBLEM_UNKNOWN_KEY,
                 "unknown element '%.60s' is only kept in 'extras'%s%s%s", name, similar ? "; did you mean '" : "",
                 similar ? similar : "", similar ? "'?" : "");
    } else {
        ath_warn(entity->report, element->spot, ATH_PROBLEM_RULE,
                 "<%.60s> does nothing in an entity %s a <spell>, and is only kept in 'extras'", name,
                 entity->is_spell ? "with" : "without");
    }
}

static void write_extras(const ath_xml_draft *entity) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entity->count && !entity->builder->has_failed; i++) {
        const ath_node *const element = entity->components[i];
        const ath_xml_rule *const rule = ath_xml_rule_for(ath_element_name(element));
        if (ath_xml_has_meaning(entity, rule)) {
            continue;
        }
        if (!kept++) {
            ath_build_open_under(entity->builder, element->spot, "extras", ATH_NODE_LIST);
        }
        warn_of_kept(entity, element, rule);
        ath_xml_copy_whole(entity->builder, element);
    }
    if (kept) {
        ath_build_close(entity->builder);
    }
}

void ath_translate_entity(ath_builder *builder, ath_builder *statuses, const ath_node *entity,
                          const ath_node *const *components, uint32_t count, bool is_spell) {
    ath_xml_draft made = {builder, statuses, builder->report, entity->spot, components, count, is_spell};
    const uint32_t errors = builder->report->errors;
    ath_xml_read_settings(&made, ATH_XML_IDENTITY);
    const ath_xml_value name = made.values.of[ATH_XML_NAME];
    if (!name.text) {
        if (builder->report->errors == errors) {
            ath_error(builder->report, entity->spot, ATH_PROBLEM_MISSING, "this entity needs a <name name=\"...\"/>");
        }
        return;
    }
    ath_build_open_under(builder, name.spot, name.text, ATH_NODE_MAP);
    if (is_spell) {
        ath_xml_write_spell(&made);
    } else {
        write_prefab(&made);
    }
    write_extras(&made);
    ath_build_close(builder);
}
