// One source on its way to being a document, by the library's parsers or by a host's reader.
#ifndef ATH_READ_TREE_H
#define ATH_READ_TREE_H

#include "athanor/tree.h"
#include "content/document.h"

// Start with `{.builder = {...}, .path = ...}`.
struct ath_tree {
    ath_builder builder;
    const char *path;
    ath_builder elements; // of XML, to be translated; in use if it has an arena
    ath_arena scratch;
};

// The document, or NULL if it is empty or `builder.has_failed`.
const ath_node *ath_finish_tree(ath_tree *tree);

#endif
