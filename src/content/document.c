#include "content/document.h"

#include "base/hasher.h"

const ath_node *ath_child(const ath_node *map, const char *key) {
    for (uint32_t i = 0; map && map->type == ATH_NODE_MAP && i < map->count; i++) {
        if (ath_is_same_name(ath_key_at(map, i)->text, key)) {
            return ath_value_at(map, i);
        }
    }
    return NULL;
}

const ath_node *ath_child_or_self(const ath_node *map, const char *key) {
    const ath_node *const child = ath_child(map, key);
    return child ? child : map;
}

const char *ath_label_of(const ath_node *node, const char *key) {
    return node->has_label ? node->text + node->count + 1 : key;
}

const char *ath_node_noun(const ath_node *node) {
    static const char *const nouns[] = {"nothing", "a single value", "a list", "a mapping"};
    return nouns[node->type];
}

static bool spend(ath_builder *builder, ath_spot spot, size_t weight, uint32_t height) {
    if (builder->has_failed) {
        return false;
    }
    if (weight > ATH_HEAVIEST_DOCUMENT - builder->weight) {
        ath_error(builder->report, spot, ATH_PROBLEM_LIMIT, "the file holds more than %d values%s",
                  ATH_HEAVIEST_DOCUMENT,
                  builder->has_aliases ? ", counting each use of an alias in full" : "; split it up");
    } else if (builder->depth + height > ATH_DEEPEST_DOCUMENT) {
        ath_error(builder->report, spot, ATH_PROBLEM_LIMIT, "lists and mappings nest more than %d deep",
                  ATH_DEEPEST_DOCUMENT);
    } else {
        builder->weight += (uint32_t)weight;
        return true;
    }
    builder->has_failed = true;
    return false;
}

static void *allocate(ath_builder *builder, size_t size) {
    void *const block = ath_arena_allocate(builder->report->memory, builder->arena, size);
    builder->has_failed |= !block;
    return block;
}

static const ath_node *add(ath_builder *builder, const ath_node *node) {
    builder->has_failed |= !node || !ATH_PUSH(builder->report->memory, &builder->pending, node);
    return builder->has_failed ? NULL : node;
}

static ath_node *make_node(ath_builder *builder, ath_spot spot, ath_node_type type, size_t length) {
    const size_t weight = 1 + length / 32;
    const bool fits = spend(builder, spot, weight, type >= ATH_NODE_LIST);
    ath_node *const node = fits ? allocate(builder, sizeof *node + length + 1) : NULL;
    if (node) {
        *node = (ath_node){.text = (const char *)(node + 1),
                           .spot = spot,
                           .count = (uint32_t)length,
                           .weight = (uint32_t)weight,
                           .type = (uint8_t)type};
    }
    return node;
}

const ath_node *ath_build_null(ath_builder *builder, ath_spot spot, bool is_tilde) {
    ath_node *const node = make_node(builder, spot, ATH_NODE_NULL, 0);
    if (node) {
        node->is_tilde = is_tilde;
    }
    return add(builder, node);
}

const ath_node *ath_build_scalar(ath_builder *builder, ath_spot spot, const char *text, size_t length,
                                 ath_scalar_style style) {
    ath_node *const node = make_node(builder, spot, ATH_NODE_SCALAR, length);
    if (node) {
        ath_copy(node + 1, text, length);
        node->style = (uint8_t)style;
    }
    if (node && strlen(node->text) != length) {
        ath_error(builder->report, spot, ATH_PROBLEM_SYNTAX, "text cannot hold a null character");
    }
    return add(builder, node);
}

const ath_node *ath_build_labelled(ath_builder *builder, ath_spot spot, const char *text, const char *label) {
    const size_t length = strlen(text);
    ath_node *const node = make_node(builder, spot, ATH_NODE_SCALAR, length + 1 + strlen(label));
    if (node) {
        ath_copy(node + 1, text, length);
        ath_copy((char *)(node + 1) + length + 1, label, strlen(label));
        node->count = (uint32_t)length;
        node->style = ATH_LITERAL;
        node->has_label = true;
    }
    return add(builder, node);
}

const ath_node *ath_build_finished(ath_builder *builder, ath_spot spot, const ath_node *node) {
    return spend(builder, spot, node->weight, node->height) ? add(builder, node) : NULL;
}

const ath_node *ath_build_alias(ath_builder *builder, ath_spot spot, const ath_node *node) {
    builder->has_aliases = true;
    return ath_build_finished(builder, spot, node);
}

void ath_build_open(ath_builder *builder, ath_spot spot, ath_node_type type) {
    ath_node *const node = make_node(builder, spot, type, 0);
    if (node) {
        builder->open[builder->depth++] = (ath_open_node){node, builder->pending.count};
    }
}

const ath_node *ath_open_key(const ath_builder *builder) {
    const ath_open_node *const open = builder->depth ? &builder->open[builder->depth - 1] : NULL;
    const bool has_key = open && open->node->type == ATH_NODE_MAP && (builder->pending.count - open->first) % 2;
    return has_key ? builder->pending.items[builder->pending.count - 1] : NULL;
}

static bool is_merge_key(const ath_node *key) {
    return key->style == ATH_PLAIN && key->count == 2 && strcmp(key->text, "<<") == 0;
}

static void push_pairs_of(ath_builder *builder, const ath_node *map) {
    if (map->type != ATH_NODE_MAP) {
        ath_error(builder->report, map->spot, ATH_PROBLEM_TYPE, "'<<' takes a mapping, or a list of them");
        return;
    }
    for (uint32_t i = 0; i < 2 * map->count; i++) {
        add(builder, map->children[i]);
    }
}

// Merged pairs go after the written ones, which win by coming first.
static void push_merged_pairs(ath_builder *builder, uint32_t first) {
    const uint32_t end = builder->pending.count;
    for (uint32_t at = first; at + 1 < end; at += 2) {
        const ath_node *const value = builder->pending.items[at + 1];
        const bool is_list = value->type == ATH_NODE_LIST;
        for (uint32_t i = 0; is_merge_key(builder->pending.items[at]) && i < (is_list ? value->count : 1); i++) {
            push_pairs_of(builder, is_list ? value->children[i] : value);
        }
    }
}

// Keys are compared exactly here: 'a' and 'A' are different characters in a map's legend.
static const ath_node *earlier_twin(ath_builder *builder, const ath_node *key, uint32_t at) {
    const uint32_t mask = builder->seen.count - 1;
    for (uint32_t slot = (uint32_t)ath_hash_of(key->text, key->count);; slot++) {
        uint32_t *const seen = &builder->seen.items[slot & mask];
        if (!*seen) {
            *seen = at + 1;
            return NULL;
        }
        const ath_node *const other = builder->pending.items[*seen - 1];
        if (other->count == key->count && memcmp(other->text, key->text, key->count) == 0) {
            return other;
        }
    }
}

static void keep_sound_pairs(ath_builder *builder, uint32_t first) {
    const uint32_t written_end = builder->pending.count;
    push_merged_pairs(builder, first);
    const uint32_t slots = 2U << ath_highest_bit(builder->pending.count - first + 1);
    if (builder->has_failed || !ATH_RESERVE(builder->report->memory, &builder->seen, slots)) {
        builder->has_failed = true;
        return;
    }
    builder->seen.count = slots;
    memset(builder->seen.items, 0, slots * sizeof *builder->seen.items);
    const ath_node **const nodes = builder->pending.items;
    uint32_t kept = first;
    for (uint32_t at = first; at + 1 < builder->pending.count; at += 2) {
        const ath_node *const key = nodes[at];
        if (key->type != ATH_NODE_SCALAR) {
            ath_error(builder->report, key->spot, ATH_PROBLEM_TYPE, "a key must be a name, not %s", ath_node_noun(key));
        } else if (!is_merge_key(key)) {
            const ath_node *const twin = earlier_twin(builder, key, kept);
            const bool is_repeat = twin && at < written_end;
            if (is_repeat) {
                ath_error_twice(builder->report, key->spot, twin->spot, "the key", key->text);
            }
            // A repeated section stays, or each use of what it defines would be one more error.
            if (!twin || (is_repeat && !builder->depth)) {
                nodes[kept++] = key;
                nodes[kept++] = nodes[at + 1];
            }
        }
    }
    builder->pending.count = kept;
}

const ath_node *ath_build_close(ath_builder *builder) {
    if (builder->has_failed) {
        return NULL;
    }
    const ath_open_node open = builder->open[--builder->depth];
    ath_node *const node = open.node;
    if (node->type == ATH_NODE_MAP) {
        keep_sound_pairs(builder, open.first);
    }
    const uint32_t count = builder->pending.count - open.first;
    const ath_node **const children = allocate(builder, count * sizeof(const ath_node *));
    if (builder->has_failed) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        children[i] = builder->pending.items[open.first + i];
        node->weight += children[i]->weight;
        node->height = ATH_MAX(node->height, children[i]->height);
    }
    node->height++;
    node->children = children;
    node->count = node->type == ATH_NODE_MAP ? count / 2 : count;
    builder->pending.count = open.first;
    return add(builder, node);
}

const ath_node *ath_finish_building(ath_builder *builder) {
    const bool has_root = !builder->has_failed && !builder->depth && builder->pending.count;
    const ath_node *const root = has_root ? builder->pending.items[builder->pending.count - 1] : NULL;
    ATH_FREE_ARRAY(builder->report->memory, &builder->pending);
    ATH_FREE_ARRAY(builder->report->memory, &builder->seen);
    return root;
}
