// XML as document nodes. An element is `{ name: ..., attributes: { ... }, children: [ ... ] }`, with `text` too if it
// holds more than white space. All scalars are literal.
#ifndef ATH_READ_ELEMENTS_H
#define ATH_READ_ELEMENTS_H

#include "content/document.h"

enum { ATH_DEEPEST_ELEMENT = 24 };

static inline const char *ath_element_name(const ath_node *element) {
    return ath_child(element, "name")->text;
}

static inline bool ath_element_is(const ath_node *element, const char *name) {
    return ath_is_same_name(ath_element_name(element), name);
}

static inline const ath_node *ath_attributes_of(const ath_node *element) {
    return ath_child(element, "attributes");
}

static inline const ath_node *ath_children_of(const ath_node *element) {
    return ath_child(element, "children");
}

static inline const ath_node *ath_build_literal(ath_builder *builder, ath_spot spot, const char *text) {
    return ath_build_scalar(builder, spot, text, strlen(text), ATH_LITERAL);
}

// Adds a key, and opens the list or mapping that is its value.
static inline void ath_build_open_under(ath_builder *builder, ath_spot spot, const char *key, ath_node_type type) {
    ath_build_literal(builder, spot, key);
    ath_build_open(builder, spot, type);
}

#endif
