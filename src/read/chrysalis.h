// Chrysalis XML, from a tree of elements to an ordinary content document. Nothing here needs an XML parser.
#ifndef ATH_READ_CHRYSALIS_H
#define ATH_READ_CHRYSALIS_H

#include "read/elements.h"

// chrysalis.c: the layouts. The document shares no nodes with `elements`.
void ath_translate_chrysalis(ath_builder *builder, const ath_node *elements);

// chrysalis_entity.c: adds the entity's name and its definition to the open mapping, and any statuses that it gives to
// the open mapping of `statuses`.
void ath_translate_entity(ath_builder *builder, ath_builder *statuses, const ath_node *entity,
                          const ath_node *const *components, uint32_t count, bool is_spell);

// chrysalis_rules.c: what each element and attribute means.

// Where an attribute's value waits until it is written to the document.
typedef enum ath_xml_slot {
    ATH_XML_IGNORED,
    ATH_XML_NAME,
    ATH_XML_DISPLAY_NAME,
    ATH_XML_MIN_RANGE,
    ATH_XML_MAX_RANGE,
    ATH_XML_CAST_DURATION,
    ATH_XML_COOLDOWN,
    ATH_XML_GLOBAL_COOLDOWN,
    ATH_XML_SOURCE,
    ATH_XML_TARGETING,
    ATH_XML_PAYLOAD,
    ATH_XML_CHANNELLED,
    ATH_XML_TIMER,
    ATH_XML_AREA,
    ATH_XML_CANCEL_ON_MOVEMENT,
    ATH_XML_COST,
    ATH_XML_FACTOR,
    ATH_XML_DISTANCE,
    ATH_XML_QUANTITY,
    ATH_XML_DAMAGE_TYPE,
    ATH_XML_DURATION,
    ATH_XML_INTERVAL,
    ATH_XML_RECEIVER,
    ATH_XML_BASE,
    ATH_XML_BASE_MODIFIERS,
    ATH_XML_MODIFIERS,
    ATH_XML_SLOTS,
} ath_xml_slot;

typedef struct ath_xml_value {
    const char *text;  // NULL when it was not given
    const char *label; // what the XML calls it
    ath_spot spot;
} ath_xml_value;

typedef struct ath_xml_values {
    ath_xml_value of[ATH_XML_SLOTS];
} ath_xml_values;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order that reads best in a table
typedef struct ath_xml_attribute {
    const char *name;
    ath_xml_slot slot;
    const char *initial; // when the element is there without it
    bool is_required;
} ath_xml_attribute;

typedef enum ath_xml_role {
    ATH_XML_IDENTITY, // fills slots of any entity
    ATH_XML_SETTING,  // fills slots of a spell
    ATH_XML_EFFECT,
    ATH_XML_TAG,   // of the spell's statuses
    ATH_XML_TRAIT, // of the status that <timer> makes
    ATH_XML_CUE,
    ATH_XML_POOL,
} ath_xml_role;

enum ath_xml_flags {
    ATH_XML_FAMILY = 1U << 0U, // the name is how its members' names start
    ATH_XML_ACTION = 1U << 1U, // the name may follow `spell-action-`
    ATH_XML_VERB = 1U << 2U,
    ATH_XML_ON_SOURCE = 1U << 3U,   // an effect that lands on the caster, whatever its selector
    ATH_XML_CAN_BE_COST = 1U << 4U, // an effect that is the spell's cost unless it is on the target
    ATH_XML_AURA = 1U << 5U,
    ATH_XML_LIGHT = 1U << 6U,
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order that reads best in a table
typedef struct ath_xml_rule {
    const char *name;
    ath_xml_role role;
    const ath_xml_attribute *attributes; // ends in one with no name
    const char *key;                     // of the effect, the pool or the control
    uint32_t flags;
    const char *tick;   // what an effect over time does at each interval
    const char *scales; // the attribute that a trait's value multiplies
} ath_xml_rule;

// NULL for an unknown element.
const ath_xml_rule *ath_xml_rule_for(const char *name);
// The known element that an unknown one may be a slip for, or NULL.
const char *ath_xml_near_element(const char *name);
// Whether an attribute belongs to the file's layout and not to its element.
bool ath_xml_is_bookkeeping(const char *attribute);
// Fills slots from the element's attributes. Reports unknown and missing ones, and any text.
void ath_xml_read_attributes(ath_report *report, const ath_node *element, const ath_xml_attribute *known,
                             ath_xml_values *values);

#endif
