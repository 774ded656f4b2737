// Usage: busy_record FILE > TAPE
// Loads the stock and a file, and writes the tape of it.
#include "portability/tape.h"
#include "read/files.h"
#include "read/tree.h"

#include <stdio.h>

static void write_record(uint32_t kind, ath_spot spot, const char *text) {
    (void)fwrite(&(tape_record){kind, spot.line, spot.column, (uint32_t)strlen(text)}, sizeof(tape_record), 1, stdout);
    (void)fputs(text, stdout);
}

static ath_tree_node kind_of(const ath_node *node) {
    static const ath_tree_node styles[] = {
        [ATH_PLAIN] = ATH_TREE_PLAIN, [ATH_QUOTED] = ATH_TREE_STRING, [ATH_LITERAL] = ATH_TREE_TEXT};
    switch (node->type) {
    case ATH_NODE_NULL: return ATH_TREE_NULL;
    case ATH_NODE_LIST: return ATH_TREE_LIST;
    case ATH_NODE_MAP: return ATH_TREE_MAP;
    default: return styles[node->style];
    }
}

static void write_node(const ath_node *node, ath_tree_node kind) {
    write_record(kind, node->spot, node->is_tilde ? "~" : node->text);
    if (node->type < ATH_NODE_LIST) {
        return;
    }
    for (uint32_t i = 0; i < node->count * (node->type == ATH_NODE_MAP ? 2 : 1); i++) {
        write_node(node->children[i], kind_of(node->children[i]));
    }
    write_record(ATH_TREE_END, node->spot, "");
}

static bool record_source(ath_tree *tree, const ath_source *source, void *user) {
    (void)user;
    ath_report *const report = tree->builder.report;
    ath_bytes bytes = {0};
    if (source->text) {
        ath_tree_parse(tree, source->text, source->length);
    } else if (ath_read_file(report, (ath_spot){source->path}, source->path, &bytes)) {
        ath_tree_parse(tree, bytes.items, bytes.count);
    }
    ATH_FREE_ARRAY(report->memory, &bytes);
    const ath_builder *const builder = tree->elements.arena ? &tree->elements : &tree->builder;
    if (!builder->has_failed && builder->pending.count) {
        const ath_node *const root = builder->pending.items[0];
        write_node(root, tree->elements.arena ? ATH_TREE_ELEMENTS : kind_of(root));
    }
    write_record(TAPE_END_OF_SOURCE, (ath_spot){0}, "");
    return true;
}

int main(int count, char **arguments) {
    ath_content_def def = ath_default_content_def();
    def.reader.read = record_source;
    ath_content *const content = ath_create_content(&def);
    const ath_result result = ath_load_file(content, count == 2 ? arguments[1] : NULL);
    uint32_t found = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &found);
    for (uint32_t i = 0; i < found; i++) {
        (void)fprintf(stderr, "%s\n", diagnostics[i].text);
    }
    ath_destroy_content(content);
    return result != ATH_OK || fflush(stdout) != 0;
}
