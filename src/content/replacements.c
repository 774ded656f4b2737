// Stock content is sound by itself, so an error inside it comes of a definition that the user has replaced. The user
// cannot edit the stock, so the error is moved to the replacement.
#include "content/loader.h"

typedef struct suspect {
    const ath_def *def;
    ath_kind kind;
} suspect;

static bool is_after(ath_spot spot, const ath_diagnostic *error) {
    return spot.line != error->line ? spot.line > error->line : spot.column > error->column;
}

// The pair of a mapping that the error lies in; the count of pairs if there is none.
static uint32_t pair_around(const ath_node *map, const ath_diagnostic *error) {
    uint32_t found = map->count;
    for (uint32_t i = 0; map->type == ATH_NODE_MAP && i < map->count; i++) {
        found = is_after(ath_key_at(map, i)->spot, error) ? found : i;
    }
    return found;
}

// Of the replaced definitions that the node names, keeps the last before the error, or else the first after it.
static void find_suspect(const ath_loader *loader, const ath_node *node, const ath_diagnostic *error, suspect *found) {
    if (node->type != ATH_NODE_SCALAR) {
        for (uint32_t i = 0; i < (node->type == ATH_NODE_MAP ? 2 : 1) * node->count; i++) {
            find_suspect(loader, node->children[i], error, found);
        }
        return;
    }
    for (ath_kind kind = 0; kind < ATH_KIND_COUNT && !(found->def && is_after(node->spot, error)); kind++) {
        const ath_id id = ath_id_of(loader->catalog, kind, node->text);
        if (id && ath_def_of(loader->catalog, kind, id)->replaces_stock) {
            *found = (suspect){ath_def_of(loader->catalog, kind, id), kind};
        }
    }
}

static const ath_node *stock_root(const ath_content *content, const char *path) {
    for (uint32_t i = 0; i < content->documents.count; i++) {
        const ath_document *const document = &content->documents.items[i];
        if (document->is_stock && strcmp(document->path, path) == 0) {
            return document->root;
        }
    }
    return NULL;
}

// Reports the error again at the replacement, if one can be found.
static bool restate(ath_loader *loader, ath_diagnostic error) {
    const ath_node *const root = error.is_error ? stock_root(loader->content, error.file) : NULL;
    const uint32_t section = root ? pair_around(root, &error) : 0;
    const ath_node *const members = root && section < root->count ? ath_value_at(root, section) : NULL;
    const uint32_t broken = members ? pair_around(members, &error) : 0;
    suspect found = {0};
    if (members && broken < members->count) {
        find_suspect(loader, ath_value_at(members, broken), &error, &found);
    }
    if (found.def) {
        ath_error(loader->report, found.def->key->spot, error.problem,
                  "this %s '%.60s' does not suit '%.60s' in the stock %s, so replace that too (%s:%u:%u: %.600s)",
                  ath_kind_name(found.kind), found.def->name, ath_key_at(members, broken)->text,
                  ath_key_at(root, section)->text, error.file, (unsigned)error.line, (unsigned)error.column,
                  error.message);
    }
    return found.def;
}

void ath_blame_replacements(ath_loader *loader) {
    ath_report *const report = loader->report;
    const uint32_t count = report->list.count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < report->list.count; i++) {
        const ath_diagnostic diagnostic = report->list.items[i];
        if (i >= count || ath_should_stop(loader) || !restate(loader, diagnostic)) {
            report->list.items[kept++] = diagnostic;
        }
    }
    report->list.count = kept;
}
