// A Chrysalis spell's timing, reach and cost.
#include "read/chrysalis_draft.h"

#include "content/loader.h"

// The targeting that needs a radius, and what that is without an <area-of-effect>. NULL is the spell's range.
static const struct {
    const char *name, *radius;
} round_shapes[] = {
    {"cone"}, {"column"}, {"sourceBasedAOE"}, {"chain", "5"}, {"targetBasedAOE", "5"}, {"groundTargettedAOE", "5"}};

static bool read_flag(const ath_xml_draft *spell, ath_xml_value flag) {
    bool is_set = flag.text && strcmp(flag.text, "1") == 0;
    if (flag.text && !is_set && strcmp(flag.text, "0") != 0 &&
        !ath_read_bool(&(ath_node){.text = flag.text, .type = ATH_NODE_SCALAR}, &is_set)) {
        ath_error(spell->report, flag.spot, ATH_PROBLEM_TYPE, "'%.60s' must be true or false, not '%.60s'", flag.label,
                  flag.text);
    }
    return is_set;
}

static void write_timing(ath_xml_draft *spell) {
    const ath_xml_value *const of = spell->values.of;
    spell->is_channel = read_flag(spell, of[ATH_XML_CHANNELLED]);
    if (spell->is_channel) {
        ath_xml_write_word(spell->builder, of[ATH_XML_CHANNELLED].spot, "payload", "channelledDuration");
    } else {
        ath_xml_write(spell->builder, "payload", of[ATH_XML_PAYLOAD]);
    }
    const bool lasts_for_timer = spell->is_channel && of[ATH_XML_TIMER].text;
    ath_xml_write(spell->builder, "castDuration", of[lasts_for_timer ? ATH_XML_TIMER : ATH_XML_CAST_DURATION]);
    if (read_flag(spell, of[ATH_XML_CANCEL_ON_MOVEMENT])) {
        ath_xml_write_word(spell->builder, spell->spot, "cancelOnMovement", "true");
    }
    ath_xml_write(spell->builder, "cooldown", of[ATH_XML_COOLDOWN]);
    ath_xml_write(spell->builder, "globalCooldown", of[ATH_XML_GLOBAL_COOLDOWN]);
}

static bool starts_at_caster(const char *shape) {
    static const char *const shapes[] = {"cone", "column", "sourceBasedAOE", "self", "none"};
    for (uint32_t i = 0; i < ATH_COUNT_OF(shapes); i++) {
        if (ath_is_same_name(shape, shapes[i])) {
            return true;
        }
    }
    return false;
}

// Either of two elements may give the maximum, so its default belongs to neither. An area that starts at the caster
// has no range but its own.
static void write_range(ath_xml_draft *spell) {
    ath_xml_value *const of = spell->values.of;
    if (!of[ATH_XML_MAX_RANGE].text) {
        const bool is_area = of[ATH_XML_AREA].text && !spell->has_aura && starts_at_caster(of[ATH_XML_TARGETING].text);
        of[ATH_XML_MAX_RANGE].text = is_area ? of[ATH_XML_AREA].text : "30";
    }
    if (!of[ATH_XML_MIN_RANGE].text || strcmp(of[ATH_XML_MIN_RANGE].text, "0") == 0) {
        ath_xml_write(spell->builder, "range", of[ATH_XML_MAX_RANGE]);
        return;
    }
    ath_build_open_under(spell->builder, spell->spot, "range", ATH_NODE_MAP);
    ath_xml_write(spell->builder, "min", of[ATH_XML_MIN_RANGE]);
    ath_xml_write(spell->builder, "max", of[ATH_XML_MAX_RANGE]);
    ath_build_close(spell->builder);
}

// What an <area-of-effect> makes of a targeting.
static const char *widened(const ath_xml_draft *spell, ath_xml_value shape) {
    if (!shape.text || ath_is_same_name(shape.text, "singleTarget")) {
        return "targetBasedAOE";
    }
    if (ath_is_same_name(shape.text, "groupMembers") || ath_is_same_name(shape.text, "raidMembers")) {
        ath_warn(spell->report, spell->values.of[ATH_XML_AREA].spot, ATH_PROBLEM_RULE,
                 "<area-of-effect> does nothing for a group or a raid, which the spell reaches as far as its range");
    }
    return ath_is_same_name(shape.text, "self") || ath_is_same_name(shape.text, "none") ? "sourceBasedAOE" : shape.text;
}

static void write_targeting(const ath_xml_draft *spell) {
    const ath_xml_value *const of = spell->values.of;
    ath_xml_value shape = of[ATH_XML_TARGETING];
    ath_xml_value radius = of[ATH_XML_AREA];
    const bool is_on_self = ath_is_same_name(shape.text, "self");
    if (radius.text && !spell->has_aura) {
        shape.text = widened(spell, shape);
    }
    uint32_t nth = 0;
    while (nth < ATH_COUNT_OF(round_shapes) && !ath_is_same_name(shape.text, round_shapes[nth].name)) {
        nth++;
    }
    if (nth == ATH_COUNT_OF(round_shapes)) {
        ath_xml_write(spell->builder, "targeting", shape);
        return;
    }
    if (!radius.text) {
        radius = of[ATH_XML_MAX_RANGE];
        radius.text = round_shapes[nth].radius ? round_shapes[nth].radius : radius.text;
    }
    ath_build_open_under(spell->builder, shape.spot, "targeting", ATH_NODE_MAP);
    ath_xml_write(spell->builder, "shape", shape);
    ath_xml_write(spell->builder, "radius", radius);
    ath_xml_write_word(spell->builder, shape.spot, "includeCaster", is_on_self ? "true" : NULL);
    ath_build_close(spell->builder);
}

static void note_tags_and_aura(ath_xml_draft *spell) {
    for (uint32_t i = 0; i < spell->count; i++) {
        const ath_xml_rule *const rule = ath_xml_rule_for(ath_element_name(spell->components[i]));
        spell->has_aura |= rule && rule->flags & ATH_XML_AURA && spell->values.of[ATH_XML_TIMER].text;
        if (rule && rule->role == ATH_XML_TAG) {
            ath_xml_read_leaf(spell, spell->components[i], rule, &spell->values);
            *(strcmp(rule->name, "buff") == 0 ? &spell->buff : &spell->debuff) = spell->components[i];
        }
    }
}

void ath_xml_write_spell(ath_xml_draft *spell) {
    const ath_xml_value *const of = spell->values.of;
    ath_xml_read_settings(spell, ATH_XML_SETTING);
    note_tags_and_aura(spell);
    ath_xml_write(spell->builder, "displayName", of[ATH_XML_DISPLAY_NAME]);
    ath_xml_write(spell->builder, "source", of[ATH_XML_SOURCE]);
    write_range(spell);
    write_targeting(spell);
    write_timing(spell);
    ath_xml_write_effects(spell);
    if (of[ATH_XML_COST].text) {
        ath_build_open_under(spell->builder, spell->spot, "cost", ATH_NODE_MAP);
        ath_xml_write(spell->builder, "qi", of[ATH_XML_COST]);
        ath_build_close(spell->builder);
    }
    // Silence stops words of power, not hands.
    if (spell->verb_count && spell->verb_count == spell->effect_count) {
        ath_xml_write_word(spell->builder, spell->spot, "silenceable", "false");
    }
    ath_xml_write_cues(spell);
}
