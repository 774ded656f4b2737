// `group.name` in place of any value.
#include "content/loader.h"

enum { LONGEST_GROUP = 100, LONGEST_CHAIN = 16 };

static const char *join(ath_loader *loader, const char *group, const ath_node *key) {
    const size_t length = strlen(group);
    loader->expanded += (length + key->count) / 32;
    char *const name = ath_catalog_memory(loader, length + key->count + 2);
    if (name) {
        ath_copy(name, group, length);
        name[length] = '.';
        ath_copy(name + length + 1, key->text, key->count);
    }
    return name;
}

static bool within_budget(ath_loader *loader, const ath_node *node) {
    if (loader->expanded <= ATH_HEAVIEST_DOCUMENT) {
        return true;
    }
    ath_error(loader->report, node->spot, ATH_PROBLEM_LIMIT, "constants expand to more than %d values",
              ATH_HEAVIEST_DOCUMENT);
    loader->report->is_cut_short = true;
    return false;
}

static void add_constant(ath_loader *loader, ath_constant constant) {
    const uint32_t earlier = ath_names_find(&loader->constant_names, constant.name);
    if (!earlier) {
        ath_count_definition(loader, constant.key->spot);
        if (ATH_PUSH(loader->memory, &loader->constants, constant)) {
            ath_names_add(loader->memory, &loader->constant_names, constant.name, loader->constants.count);
        }
        return;
    }
    ath_constant *const first = &loader->constants.items[earlier - 1];
    if (first->is_stock && !constant.is_stock) {
        *first = constant;
    } else {
        ath_error_twice(loader->report, constant.key->spot, first->key->spot, "the constant", constant.name);
    }
}

// A mapping is a constant itself, and so is each thing in it: `balance.fire` and `balance.fire.damage`.
static void declare_members(ath_loader *loader, const char *group, const ath_node *members, bool is_stock) {
    for (uint32_t i = 0; i < members->count && !ath_should_stop(loader) && within_budget(loader, members); i++) {
        const ath_node *const value = ath_value_at(members, i);
        const char *const name = join(loader, group, ath_key_at(members, i));
        if (name) {
            add_constant(loader, (ath_constant){name, ath_key_at(members, i), value, is_stock});
        }
        if (name && value->type == ATH_NODE_MAP) {
            declare_members(loader, name, value, is_stock);
        }
    }
}

void ath_declare_constants(ath_loader *loader, const ath_node *groups, bool is_stock) {
    for (uint32_t i = 0; i < groups->count && !ath_should_stop(loader); i++) {
        const ath_node *const key = ath_key_at(groups, i);
        double number;
        if (key->count > LONGEST_GROUP || strchr(key->text, '.') || ath_is_same_name(key->text, "") ||
            ath_parse_number(key->text, &number)) {
            ath_error(loader->report, key->spot, ATH_PROBLEM_RULE,
                      "a group of constants needs a name of up to %d bytes, with no dot, that is not a number",
                      LONGEST_GROUP);
        } else if (ath_value_at(groups, i)->type != ATH_NODE_MAP) {
            ath_error(loader->report, key->spot, ATH_PROBLEM_TYPE,
                      "constants come in groups: write 'group: { %.60s: ... }', and use it as 'group.%.60s'", key->text,
                      key->text);
        } else {
            if (!ath_names_find(&loader->constant_groups, key->text)) {
                ath_count_definition(loader, key->spot);
                ath_names_add(loader->memory, &loader->constant_groups, key->text, 1);
            }
            declare_members(loader, key->text, ath_value_at(groups, i), is_stock);
        }
    }
}

static bool names_a_group(const ath_loader *loader, const ath_node *node) {
    if (node->type != ATH_NODE_SCALAR || node->style == ATH_LITERAL) {
        return false;
    }
    const char *const dot = memchr(node->text, '.', ATH_MIN(node->count, LONGEST_GROUP + 1U));
    // "Colors. Many of them." is a sentence.
    if (!dot || dot[1] == ' ' || dot[1] == '\0' || dot[1] == '\n') {
        return false;
    }
    char group[LONGEST_GROUP + 1] = "";
    memcpy(group, node->text, (size_t)(dot - node->text));
    return ath_names_find(&loader->constant_groups, group);
}

static const ath_node *look_up(ath_loader *loader, const ath_node *name) {
    const uint32_t found = ath_names_find(&loader->constant_names, name->text);
    if (found) {
        const ath_node *const value = loader->constants.items[found - 1].value;
        loader->expanded += value->weight;
        return within_budget(loader, name) ? value : NULL;
    }
    ath_guess guess = {.typed = name->text};
    uint32_t nth = 0;
    while (nth < loader->constants.count &&
           ath_consider_within_budget(loader, &guess, loader->constants.items[nth].name)) {
        nth++;
    }
    ath_error_unknown(loader->report, name->spot, ATH_PROBLEM_UNKNOWN_NAME, "constant", &guess, NULL);
    return NULL;
}

const ath_node *ath_resolve(ath_loader *loader, const ath_node *node) {
    const ath_node *value = node;
    for (uint32_t links = 0; value && names_a_group(loader, value); links++) {
        if (links == LONGEST_CHAIN) {
            ath_error(loader->report, node->spot, ATH_PROBLEM_RULE,
                      "the constant '%.60s' leads round in a circle, or through more than %d others", node->text,
                      LONGEST_CHAIN - 1);
            return NULL;
        }
        value = look_up(loader, value);
    }
    if (value && loader->depth > 2 * ATH_DEEPEST_DOCUMENT) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_LIMIT, "constants nest too deep, or hold themselves");
        loader->report->is_cut_short = true;
    }
    return ath_should_stop(loader) ? NULL : value;
}

void ath_check_constants(ath_loader *loader) {
    for (uint32_t i = 0; i < loader->constants.count && !ath_should_stop(loader); i++) {
        const ath_node *const value = loader->constants.items[i].value;
        ath_resolve(loader, value);
        for (uint32_t k = 0; value->type == ATH_NODE_LIST && k < value->count && !ath_should_stop(loader); k++) {
            ath_resolve(loader, value->children[k]);
        }
    }
}

void ath_list_constants(ath_loader *loader) {
    ath_catalog *const catalog = loader->catalog;
    catalog->constant_names = ath_catalog_memory(loader, loader->constants.count * sizeof(const char *));
    for (uint32_t i = 0; catalog->constant_names && i < loader->constants.count; i++) {
        catalog->constant_names[catalog->constant_count++] = loader->constants.items[i].name;
    }
}
