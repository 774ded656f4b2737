// A warning for attacks that a creature could never cast.
#include "creature/creature.h"

#include "athanor/mutation.h"
#include "content/loader.h"

typedef struct armoury {
    ath_list attacks, known;
} armoury;

// No attacks where its spellbook may be yet to come: from a stage, or from the prefabs that extend it.
static armoury armoury_of(const ath_catalog *catalog, ath_id prefab, const bool *is_extended) {
    const ath_behaviour *const habits = prefab ? ath_prefab_value(catalog, prefab, ATH_BEHAVIOUR) : NULL;
    const ath_spellbook *const book = habits ? ath_prefab_value(catalog, prefab, ATH_SPELLBOOK) : NULL;
    if (!habits || ath_prefab_value(catalog, prefab, ATH_MUTABLE) || (!book && is_extended[prefab])) {
        return (armoury){0};
    }
    return (armoury){habits->attacks, book ? book->private_spells : 0};
}

// `known_by` has, for each spell, the last prefab that was found to know it.
static void warn_of_armoury(ath_loader *loader, ath_id prefab, armoury own, ath_id *known_by) {
    const ath_catalog *const catalog = loader->catalog;
    const ath_def *const def = ath_def_of(catalog, ATH_KIND_PREFAB, prefab);
    const ath_spellbook_entry *const entries = ath_catalog_items(catalog, own.known);
    const ath_id *const attacks = ath_catalog_items(catalog, own.attacks);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, own.known); i++) {
        known_by[entries[i].spell] = prefab;
    }
    for (uint32_t i = 0; i < ath_catalog_count(catalog, own.attacks) && !ath_should_stop(loader); i++) {
        if (known_by[attacks[i]] != prefab) {
            ath_warn(loader->report, ath_child_or_self(def->node, "behaviour")->spot, ATH_PROBLEM_RULE,
                     "'%.60s' cannot attack with '%.60s', which is not among the private spells of its spellbook",
                     def->name, ath_def_of(catalog, ATH_KIND_SPELL, attacks[i])->name);
        }
    }
}

static ath_id parent_of(const ath_catalog *catalog, ath_id prefab) {
    return ((const ath_prefab *)ath_data_of(catalog, ATH_KIND_PREFAB, prefab))->parent;
}

// What a prefab only inherits is told of at its parent.
void ath_warn_of_unknown_attacks(ath_loader *loader) {
    const ath_catalog *const catalog = loader->catalog;
    const uint32_t prefabs = ath_def_count(catalog, ATH_KIND_PREFAB);
    bool *const is_extended = ath_scratch_memory(loader, (size_t)prefabs + 1);
    ath_id *const known_by =
        ath_scratch_memory(loader, ((size_t)ath_def_count(catalog, ATH_KIND_SPELL) + 1) * sizeof *known_by);
    if (!is_extended || !known_by) {
        return;
    }
    for (ath_id id = 1; id <= prefabs; id++) {
        is_extended[parent_of(catalog, id)] = true;
    }
    for (ath_id id = 1; id <= prefabs; id++) {
        const armoury own = armoury_of(catalog, id, is_extended);
        const armoury inherited = armoury_of(catalog, parent_of(catalog, id), is_extended);
        if (own.attacks && (own.attacks != inherited.attacks || own.known != inherited.known)) {
            warn_of_armoury(loader, id, own, known_by);
        }
    }
}
