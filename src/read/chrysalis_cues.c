// The elements of a Chrysalis spell that are the host's to play, as cues.
#include "read/chrysalis_draft.h"

#include <stdio.h>

static ath_xml_value attribute_of(const ath_node *element, const char *name, const char *initial) {
    const ath_node *const value = ath_child(ath_attributes_of(element), name);
    return (ath_xml_value){value ? value->text : initial, name, value ? value->spot : element->spot};
}

// Chrysalis counts from 0 to 1.
static unsigned channel_of(const ath_xml_draft *spell, const ath_node *color, const char *name) {
    const ath_amount share = ath_xml_read_amount(spell, attribute_of(color, name, NULL), 1);
    return (unsigned)((ATH_MIN(ATH_MAX(share, 0), ATH_UNIT) * 255 + ATH_UNIT / 2) / ATH_UNIT);
}

static void write_color(const ath_xml_draft *spell, const ath_node *children) {
    for (uint32_t i = 0; i < children->count; i++) {
        const ath_node *const color = children->children[i];
        if (ath_element_is(color, "color")) {
            char text[32];
            (void)snprintf(text, sizeof text, "#%02x%02x%02x", channel_of(spell, color, "r"),
                           channel_of(spell, color, "g"), channel_of(spell, color, "b"));
            ath_xml_write_word(spell->builder, color->spot, "color", text);
            return;
        }
    }
}

static void write_light(const ath_xml_draft *spell, const ath_node *element) {
    static const double degrees_in_radian = 57.29577951308232;
    ath_builder *const builder = spell->builder;
    ath_xml_write_word(builder, element->spot, "on", "source");
    ath_xml_write_word(builder, element->spot, "until", "recast");
    ath_build_open_under(builder, element->spot, "light", ATH_NODE_MAP);
    ath_xml_write(builder, "radius", attribute_of(element, "radius", "10"));
    const ath_xml_value opening = attribute_of(element, "fovAngle", NULL);
    const double degrees = (double)ath_xml_read_amount(spell, opening, 0) / ATH_UNIT * degrees_in_radian;
    // Read to a thousandth, a full turn comes out a little short.
    if (degrees > 0 && degrees < 359.9) {
        ath_xml_write_amount(builder, opening.spot, "angle", ath_units(degrees));
    }
    write_color(spell, ath_children_of(element));
    ath_build_close(builder);
}

void ath_xml_write_cues(const ath_xml_draft *spell) {
    uint32_t written = 0;
    for (uint32_t i = 0; i < spell->count; i++) {
        const ath_node *const element = spell->components[i];
        const ath_xml_rule *const rule = ath_xml_rule_in_role(spell, i, ATH_XML_CUE);
        if (!rule) {
            continue;
        }
        if (!written++) {
            ath_build_open_under(spell->builder, element->spot, "feedback", ATH_NODE_LIST);
        }
        ath_build_open(spell->builder, element->spot, ATH_NODE_MAP);
        ath_xml_write_word(spell->builder, element->spot, "when", "land");
        if (rule->flags & ATH_XML_LIGHT) {
            write_light(spell, element);
        }
        ath_build_literal(spell->builder, element->spot, "extras");
        ath_xml_copy_whole(spell->builder, element);
        ath_build_close(spell->builder);
    }
    if (written) {
        ath_build_close(spell->builder);
    }
}
