// The neutral tree that every file format is read into, and the builder that keeps it within limits.
#ifndef ATH_CONTENT_DOCUMENT_H
#define ATH_CONTENT_DOCUMENT_H

#include "content/diagnostics.h"

enum {
    ATH_DEEPEST_DOCUMENT = 64,
    ATH_HEAVIEST_DOCUMENT = 2000000, // see `weight`
};

typedef enum ath_node_type { ATH_NODE_NULL, ATH_NODE_SCALAR, ATH_NODE_LIST, ATH_NODE_MAP } ath_node_type;

typedef enum ath_scalar_style {
    ATH_PLAIN,
    ATH_QUOTED,
    ATH_LITERAL, // never the name of a constant
} ath_scalar_style;

// An alias shares its node, so this is a graph without cycles.
typedef struct ath_node {
    const char *text;                       // of a scalar; "" otherwise
    const struct ath_node *const *children; // a list's items, or a mapping's keys and values in turn
    ath_spot spot;
    uint32_t count;  // of bytes, items or pairs
    uint32_t weight; // how many nodes it expands to; 32 bytes of text count as one more
    uint8_t type, style, height;
    bool has_label; // see ath_label_of()
    bool is_tilde;  // a null written `~`, which is also a common glyph
} ath_node;

static inline const ath_node *ath_key_at(const ath_node *map, uint32_t pair) {
    return map->children[(size_t)2 * pair];
}

static inline const ath_node *ath_value_at(const ath_node *map, uint32_t pair) {
    return map->children[(size_t)2 * pair + 1];
}

// The value under a key, or NULL, also when `map` is NULL or no mapping.
const ath_node *ath_child(const ath_node *map, const char *key);
// The same, but `map` itself when there is none: the nearest place for a message.
const ath_node *ath_child_or_self(const ath_node *map, const char *key);
// What the file calls a value: `key`, unless it was translated from a format with words of its own.
const char *ath_label_of(const ath_node *node, const char *key);
// "a list", for messages.
const char *ath_node_noun(const ath_node *node);

typedef struct ath_open_node {
    ath_node *node;
    uint32_t first; // in `pending`
} ath_open_node;

// Start with `{.report = ..., .arena = ...}`, add nodes in reading order, and finish. After an error that ends the
// reading, `has_failed` is set and further calls do nothing.
typedef struct ath_builder {
    ath_report *report;
    ath_arena *arena;
    bool has_failed, has_aliases;
    ATH_ARRAY(const ath_node *) pending;
    ath_indices seen;
    ath_open_node open[ATH_DEEPEST_DOCUMENT];
    uint32_t depth, weight;
} ath_builder;

// These return the finished node, or NULL on failure. Text is copied; `spot.file` is not.
const ath_node *ath_build_null(ath_builder *builder, ath_spot spot, bool is_tilde);
const ath_node *ath_build_scalar(ath_builder *builder, ath_spot spot, const char *text, size_t length,
                                 ath_scalar_style style);
// Literal text that messages call `label`, whatever key it is put under.
const ath_node *ath_build_labelled(ath_builder *builder, ath_spot spot, const char *text, const char *label);
// Adds a node that another builder has made in the same arena.
const ath_node *ath_build_finished(ath_builder *builder, ath_spot spot, const ath_node *node);
// Adds a finished node again, here at `spot`.
const ath_node *ath_build_alias(ath_builder *builder, ath_spot spot, const ath_node *node);
void ath_build_open(ath_builder *builder, ath_spot spot, ath_node_type type);
// The key that the next node will be the value of, or NULL.
const ath_node *ath_open_key(const ath_builder *builder);
// Reports keys that are repeated or not scalars, and takes in the mappings under a plain `<<` key.
const ath_node *ath_build_close(ath_builder *builder);
// Frees the builder's own memory. Returns the last top-level node, or NULL if there is none or it failed.
const ath_node *ath_finish_building(ath_builder *builder);

#endif
