#include "read/tree.h"

#include "read/chrysalis.h"
#include "read/elements.h"
#include "read/files.h"
#include "read/readers.h"

static bool is_xml(const ath_source *source) {
    const char *const extension = strrchr(source->path, '.');
    if (ath_is_same_name(extension, ".xml")) {
        return true;
    }
    if (ath_is_same_name(extension, ".yaml") || ath_is_same_name(extension, ".yml") ||
        ath_is_same_name(extension, ".json")) {
        return false;
    }
    // White space, byte order marks, and the zero bytes of UTF-16.
    static const char blanks[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t at = 0;
    while (at < source->length && memchr(blanks, source->text[at], sizeof blanks)) {
        at++;
    }
    return at < source->length && source->text[at] == '<';
}

static ath_builder *builder_in_use(ath_tree *tree) {
    return tree->elements.arena ? &tree->elements : &tree->builder;
}

static ath_builder *start_elements(ath_tree *tree) {
    tree->elements.report = tree->builder.report;
    tree->elements.arena = &tree->scratch;
    return &tree->elements;
}

static bool refuse(ath_tree *tree, ath_spot spot, const char *message) {
    ath_error(tree->builder.report, spot, ATH_PROBLEM_SYNTAX, "%s", message);
    builder_in_use(tree)->has_failed = true;
    return false;
}

// Whether another node can come: there is one at the top.
static bool has_room(ath_tree *tree, ath_spot spot) {
    const ath_builder *const builder = builder_in_use(tree);
    return !builder->has_failed &&
           (builder->depth || !builder->pending.count || refuse(tree, spot, "the reader gave more than one tree"));
}

void ath_tree_parse(ath_tree *tree, const char *text, size_t length) {
    if (!tree || !has_room(tree, (ath_spot){tree->path})) {
        return;
    }
    const ath_source source = {tree->path, text ? text : "", text ? length : 0};
    if (builder_in_use(tree)->depth) {
        refuse(tree, (ath_spot){tree->path}, "the reader asked for text to be parsed in the middle of a tree");
    } else if (source.length > ATH_LARGEST_FILE) {
        ath_refuse_large_file(tree->builder.report, tree->path);
        tree->builder.has_failed = true;
    } else if (is_xml(&source)) {
        ath_read_xml(start_elements(tree), &source);
    } else {
        ath_read_yaml(&tree->builder, &source);
    }
}

static void add_node(ath_tree *tree, ath_tree_node node, const char *text, size_t length, ath_spot spot) {
    ath_builder *const builder = builder_in_use(tree);
    switch (node) {
    case ATH_TREE_NULL: ath_build_null(builder, spot, length == 1 && *text == '~'); break;
    case ATH_TREE_PLAIN: ath_build_scalar(builder, spot, text, length, ATH_PLAIN); break;
    case ATH_TREE_STRING: ath_build_scalar(builder, spot, text, length, ATH_QUOTED); break;
    case ATH_TREE_TEXT: ath_build_scalar(builder, spot, text, length, ATH_LITERAL); break;
    case ATH_TREE_LIST: ath_build_open(builder, spot, ATH_NODE_LIST); break;
    case ATH_TREE_MAP: ath_build_open(builder, spot, ATH_NODE_MAP); break;
    case ATH_TREE_ELEMENTS:
        if (!builder->depth || refuse(tree, spot, "the reader gave XML in the middle of a tree")) {
            ath_build_open(start_elements(tree), spot, ATH_NODE_LIST);
        }
        break;
    case ATH_TREE_END:
        if ((builder->depth && !ath_open_key(builder)) || refuse(tree, spot, "the reader ended a list too soon")) {
            ath_build_close(builder);
        }
        break;
    default: refuse(tree, spot, "the reader gave an unknown kind of node"); break;
    }
}

bool ath_tree_add(ath_tree *tree, ath_tree_node node, const char *text, size_t length, uint32_t line, uint32_t column) {
    if (!tree) {
        return false;
    }
    const ath_spot spot = {tree->path, line, column};
    if (node == ATH_TREE_ERROR || node == ATH_TREE_WARNING) {
        const char *const message =
            ath_arena_string(tree->builder.report->memory, &tree->scratch, text, text ? ATH_MIN(length, 1000U) : 0);
        if (node == ATH_TREE_ERROR) {
            return refuse(tree, spot, message ? message : "");
        }
        ath_warn(tree->builder.report, spot, ATH_PROBLEM_SYNTAX, "%s", message ? message : "");
    } else if (has_room(tree, spot)) {
        add_node(tree, node, text ? text : "", text ? length : 0, spot);
    }
    return !builder_in_use(tree)->has_failed;
}

static bool has_member(const ath_node *element, const char *key, ath_node_type type) {
    return ath_child(element, key) && ath_child(element, key)->type == type;
}

static bool are_elements(const ath_node *list, uint32_t depth) {
    for (uint32_t i = 0; i < list->count; i++) {
        const ath_node *const element = list->children[i];
        if (depth == ATH_DEEPEST_ELEMENT || !has_member(element, "name", ATH_NODE_SCALAR) ||
            !has_member(element, "attributes", ATH_NODE_MAP) || ath_attributes_of(element)->height > 1 ||
            !has_member(element, "children", ATH_NODE_LIST) || !are_elements(ath_children_of(element), depth + 1)) {
            return false;
        }
    }
    return true;
}

const ath_node *ath_finish_tree(ath_tree *tree) {
    if (builder_in_use(tree)->depth && !builder_in_use(tree)->has_failed) {
        refuse(tree, (ath_spot){tree->path}, "the reader left a list or a mapping open");
    }
    if (tree->elements.arena) {
        const ath_node *const elements = ath_finish_building(&tree->elements);
        const bool is_sound =
            elements && (are_elements(elements, 0) ||
                         refuse(tree, elements->spot, "the reader's elements are malformed, or nest too deep"));
        if (is_sound) {
            ath_translate_chrysalis(&tree->builder, elements);
        }
        tree->builder.has_failed |= !is_sound;
    }
    ath_arena_free(tree->builder.report->memory, &tree->scratch);
    return ath_finish_building(&tree->builder);
}
