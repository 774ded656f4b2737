// Prefabs. A child starts from its parent's loaded values, so what it leaves alone is shared and checked once.
#include "content/loader.h"

#include "ecs/world.h"

enum { LONGEST_ANCESTRY = 64 };

// In `lane`, until the prefab has loaded.
enum { NOT_STARTED = 0, LOADING = ATH_LANES };

static const ath_field prefab_fields[] = {
    {ATH_FIELD("extends", ath_prefab, parent, REF), .kind = ATH_KIND_PREFAB,
     .help = "The prefab whose components this one starts from."},
    {ATH_FIELD("components", ath_prefab, components, PART), .flags = ATH_FIELD_KEYED, .kind = ATH_KIND_COMPONENT},
};
const ath_shape ath_prefab_shape = {ATH_SHAPE(ath_prefab, prefab_fields)};

static ath_prefab *prefab_of(const ath_loader *loader, ath_id id) {
    return ath_def_of(loader->catalog, ATH_KIND_PREFAB, id)->data;
}

static uint32_t count_ancestors(const ath_loader *loader, ath_id id) {
    uint32_t count = 0;
    for (; id; id = prefab_of(loader, id)->parent) {
        count++;
    }
    return count;
}

static ath_id load_parent(ath_loader *loader, const ath_node *node) {
    const ath_node *const written = ath_child(node, "extends");
    const ath_node *const name = written ? ath_resolve(loader, written) : NULL;
    ath_id parent = 0;
    if (name) {
        ath_decode_scalar(loader, &prefab_fields[0], name, &parent);
    }
    if (!parent) {
        return 0;
    }
    if (prefab_of(loader, parent)->lane == LOADING) {
        ath_error(loader->report, name->spot, ATH_PROBLEM_RULE, "'%.60s' ends up extending itself", name->text);
        return 0;
    }
    if (loader->depth < LONGEST_ANCESTRY) {
        ath_load_prefab(loader, parent);
    }
    if (prefab_of(loader, parent)->lane == NOT_STARTED || count_ancestors(loader, parent) > LONGEST_ANCESTRY) {
        ath_error(loader->report, name->spot, ATH_PROBLEM_LIMIT, "'extends' goes more than %d deep", LONGEST_ANCESTRY);
        return 0;
    }
    return parent;
}

// Prefabs with the same components share pages. Names decide, so that unrelated content changes no entity's handle.
static uint32_t choose_lane(const ath_loader *loader, const ath_part *parts, uint32_t count) {
    uint64_t family = 0;
    for (uint32_t i = 0; i < count; i++) {
        family += ath_def_of(loader->catalog, ATH_KIND_COMPONENT, parts[i].kind)->name_hash;
    }
    return 1 + (uint32_t)(family % (ATH_LANES - 1));
}

static void load_components(ath_loader *loader, ath_id id, const ath_node *node) {
    ath_prefab *const prefab = prefab_of(loader, id);
    const ath_list inherited = prefab->parent ? prefab_of(loader, prefab->parent)->components : 0;
    uint32_t count = 0;
    // What a parent that failed would have given is not known, so nothing can be called missing.
    ath_field field = prefab_fields[1];
    field.flags |= !prefab->parent && ath_child(node, "extends") ? ATH_FIELD_PATCH : 0U;
    ath_part *const parts = ath_decode_parts(loader, &field, node, inherited, "extends", &count);
    if (!parts) {
        return;
    }
    // The parent's own `prefab` part sorts first.
    const uint32_t own = inherited ? 0 : count++;
    ath_heap *const heap = &loader->catalog->heap;
    parts[own] = (ath_part){.kind = ATH_PREFAB, .value = ath_heap_store(loader->memory, heap, &id, 1, sizeof id)};
    count = ath_sort_parts(parts, count);
    prefab->components = ath_heap_store(loader->memory, heap, parts, count, sizeof *parts);
    prefab->lane = choose_lane(loader, parts, count);
}

void ath_load_prefab(ath_loader *loader, ath_id id) {
    const ath_def def = *ath_def_of(loader->catalog, ATH_KIND_PREFAB, id);
    ath_prefab *const prefab = def.data;
    if (prefab->lane != NOT_STARTED) {
        return;
    }
    prefab->lane = LOADING;
    const ath_node empty = {.text = "", .spot = def.node->spot, .type = ATH_NODE_MAP};
    const ath_node *node = ath_resolve(loader, def.node);
    if (!node || node->type == ATH_NODE_NULL || !ath_expect(loader, node, ATH_NODE_MAP, def.name)) {
        node = &empty;
    }
    const ath_trail *const outer = loader->trail;
    const ath_trail trail = {NULL, def.name, 0};
    loader->trail = &trail;
    loader->depth++;
    prefab->parent = load_parent(loader, node);
    load_components(loader, id, node);
    loader->depth--;
    loader->trail = outer;
}
