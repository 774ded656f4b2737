// Content from anywhere: a game's archives, its own file format, or another language's objects and parsers.
// A `reader` in ath_content_def is asked for each source, and builds the tree that the file would have given.
#ifndef ATHANOR_TREE_H
#define ATHANOR_TREE_H

#include "athanor/content.h"

ATH_BEGIN_DECLS

typedef enum ath_tree_node {
    ATH_TREE_NULL,   // `text` may say how it was spelt: "~" is also a common glyph
    ATH_TREE_PLAIN,  // as YAML without quotes: a number, true or false, or a word
    ATH_TREE_STRING, // as YAML in quotes. Both can name a constant
    ATH_TREE_TEXT,   // a string that cannot
    ATH_TREE_LIST,   // its items follow, and then ATH_TREE_END
    ATH_TREE_MAP,    // its keys and values follow in turn, and then ATH_TREE_END
    // At the top only: a list of the elements of Chrysalis XML. Each is a mapping of `name`, `attributes` (a mapping),
    // `children` (a list of elements) and optionally `text`.
    ATH_TREE_ELEMENTS,
    ATH_TREE_END,
    ATH_TREE_ERROR,   // fails the load, with `text` as the message
    ATH_TREE_WARNING, // reports `text`, and adds nothing to the tree
} ath_tree_node;

// Adds the next node in reading order, and copies its text. `line` and `column` are for diagnostics, and may be 0.
// False once the tree has failed or passed a limit, when there is no use in going on.
ATH_API bool ath_tree_add(ath_tree *tree, ath_tree_node node, const char *text, size_t length, uint32_t line,
                          uint32_t column);
// In place of that, has the library parse the whole of a file that the reader has fetched.
ATH_API void ath_tree_parse(ath_tree *tree, const char *text, size_t length);

ATH_END_DECLS

#endif
