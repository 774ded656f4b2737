// In brackets and braces a decimal comma is sound YAML: it ends one value and starts another.
#ifndef ATH_READ_YAML_COMMAS_H
#define ATH_READ_YAML_COMMAS_H

#include "content/document.h"

#include <yaml.h>

typedef struct ath_commas {
    yaml_mark_t number_end;
    bool follows_number, follows_whole; // the last scalar was a number; one without a point
    ath_spot split_key;                 // of a comma between digits, if the last scalar is a key that came after it
    ath_spot split_item;                // of the first such comma in the innermost list
    bool has_spaced_items;              // that list also has numbers with a space between them
} ath_commas;

// Call with each event, before it is built. True if it shows that a number was cut in two.
bool ath_report_decimal_comma(ath_commas *commas, const ath_builder *builder, const yaml_event_t *event, ath_spot spot);

#endif
