// A Chrysalis entity on its way to becoming a definition.
#ifndef ATH_READ_CHRYSALIS_DRAFT_H
#define ATH_READ_CHRYSALIS_DRAFT_H

#include "read/chrysalis.h"

typedef struct ath_xml_draft {
    ath_builder *builder, *statuses;
    ath_report *report;
    ath_spot spot;
    const ath_node *const *components;
    uint32_t count;
    bool is_spell;
    ath_xml_values values;

    // Of a spell.
    const ath_node *buff, *debuff;
    bool is_channel, has_aura;
    uint32_t status_count, effect_count, verb_count;
} ath_xml_draft;

// chrysalis_draft.c: reading components, and writing values.

bool ath_xml_has_meaning(const ath_xml_draft *entity, const ath_xml_rule *rule);
// The rule for a component, if it has this role in this entity.
const ath_xml_rule *ath_xml_rule_in_role(const ath_xml_draft *entity, uint32_t nth, ath_xml_role role);
// Reads an element that holds no others.
void ath_xml_read_leaf(const ath_xml_draft *entity, const ath_node *element, const ath_xml_rule *rule,
                       ath_xml_values *values);
// Reads all the components of a role into the entity's own slots.
void ath_xml_read_settings(ath_xml_draft *entity, ath_xml_role role);
ath_amount ath_xml_read_amount(const ath_xml_draft *entity, ath_xml_value value, double initial);

// Adds a key and its value to the open mapping, if the value was given.
void ath_xml_write(ath_builder *builder, const char *key, ath_xml_value value);
void ath_xml_write_word(ath_builder *builder, ath_spot spot, const char *key, const char *word);
// The amount must not be negative.
void ath_xml_write_amount(ath_builder *builder, ath_spot spot, const char *key, ath_amount amount);
// Leaves out what only ties an element to its file, so that both layouts give the same.
void ath_xml_copy_whole(ath_builder *builder, const ath_node *node);

// chrysalis_spell.c: adds the spell's keys to the open mapping.
void ath_xml_write_spell(ath_xml_draft *spell);

// chrysalis_effects.c: the spell's `effects`, and the statuses that they give.
void ath_xml_write_effects(ath_xml_draft *spell);

// chrysalis_cues.c: the spell's `feedback`.
void ath_xml_write_cues(const ath_xml_draft *spell);

#endif
