// Warns of spells that none of those who know them could ever pay for.
#include "spell/spell.h"

#include "content/loader.h"

typedef struct prospects {
    ath_id pauper, pool; // the first prefab that cannot pay, and what it is short of
    bool is_affordable;
} prospects;

// By component id: whether some status can raise that pool's maximum.
static bool *find_raisable_pools(ath_loader *loader) {
    const ath_catalog *const catalog = loader->catalog;
    bool *const is_raisable = ath_scratch_memory(loader, (size_t)ath_def_count(catalog, ATH_KIND_COMPONENT) + 1);
    for (ath_id id = 1; is_raisable && id <= ath_def_count(catalog, ATH_KIND_STATUS); id++) {
        const ath_list list = ((const ath_status *)ath_data_of(catalog, ATH_KIND_STATUS, id))->modifiers;
        const ath_modifier *const modifiers = ath_catalog_items(catalog, list);
        for (uint32_t i = 0; i < ath_catalog_count(catalog, list); i++) {
            is_raisable[modifiers[i].pool] |= modifiers[i].add > 0 || modifiers[i].multiply > 1;
        }
    }
    return is_raisable;
}

static const ath_pool *pool_at_spawn(const ath_catalog *catalog, ath_id prefab, ath_id pool) {
    const ath_pool *const own = ath_prefab_value(catalog, prefab, pool);
    const bool is_filled_in =
        (pool == ATH_HEALTH || pool == ATH_QI) && ath_prefab_value(catalog, prefab, ATH_PARTICIPANT);
    return own || !is_filled_in ? own : ath_data_of(catalog, ATH_KIND_COMPONENT, pool);
}

// 0 if it can pay.
static ath_id pool_short_of(const ath_catalog *catalog, ath_id prefab, ath_id spell, const bool *is_raisable) {
    const ath_list list = ((const ath_spell *)ath_data_of(catalog, ATH_KIND_SPELL, spell))->cost;
    const ath_cost *const costs = ath_catalog_items(catalog, list);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, list); i++) {
        const ath_pool *const pool = pool_at_spawn(catalog, prefab, costs[i].pool);
        if (costs[i].amount && (!pool || (pool->base < costs[i].amount && !is_raisable[costs[i].pool]))) {
            return costs[i].pool;
        }
    }
    return 0;
}

// Anyone may come along and cast a public spell.
static void consider(const ath_catalog *catalog, ath_id prefab, const bool *is_raisable, prospects *by_spell) {
    const ath_spellbook *const book = ath_prefab_value(catalog, prefab, ATH_SPELLBOOK);
    for (uint32_t i = 0; book && i < ath_catalog_count(catalog, book->public_spells); i++) {
        by_spell[((const ath_spellbook_entry *)ath_catalog_items(catalog, book->public_spells))[i].spell]
            .is_affordable = true;
    }
    for (uint32_t i = 0; book && i < ath_catalog_count(catalog, book->private_spells); i++) {
        const ath_id spell = ((const ath_spellbook_entry *)ath_catalog_items(catalog, book->private_spells))[i].spell;
        const ath_id pool = by_spell[spell].is_affordable ? 0 : pool_short_of(catalog, prefab, spell, is_raisable);
        if (!pool || !by_spell[spell].pauper) {
            by_spell[spell] = (prospects){prefab, pool, !pool};
        }
    }
}

void ath_warn_of_prices(ath_loader *loader) {
    const ath_catalog *const catalog = loader->catalog;
    const uint32_t spells = ath_def_count(catalog, ATH_KIND_SPELL);
    const bool *const is_raisable = find_raisable_pools(loader);
    prospects *const by_spell = ath_scratch_memory(loader, ((size_t)spells + 1) * sizeof *by_spell);
    if (!is_raisable || !by_spell) {
        return;
    }
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_PREFAB); id++) {
        consider(catalog, id, is_raisable, by_spell);
    }
    for (ath_id id = 1; id <= spells; id++) {
        const prospects found = by_spell[id];
        const ath_def *const pauper = ath_def_of(catalog, ATH_KIND_PREFAB, found.pauper);
        if (found.pauper && !found.is_affordable) {
            ath_warn(loader->report, ath_child_or_self(pauper->node, "spellbook")->spot, ATH_PROBLEM_RULE,
                     "nobody who knows '%.60s' can pay for it: '%.60s' %s %.60s",
                     ath_def_of(catalog, ATH_KIND_SPELL, id)->name, pauper->name,
                     pool_at_spawn(catalog, found.pauper, found.pool) ? "can never have enough" : "has no",
                     ath_def_of(catalog, ATH_KIND_COMPONENT, found.pool)->name);
        }
    }
}
