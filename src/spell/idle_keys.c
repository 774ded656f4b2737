// Keys that do nothing, where only the rest of the content can show that.
#include "spell/spell.h"

#include "content/effects.h"
#include "content/loader.h"

static bool has_use_for_power(const ath_status *status) {
    return status->modifiers || status->effects || status->final_effects || status->aura.status ||
           status->stacking == ATH_STRONGEST;
}

static void check_applications(ath_loader *loader, const ath_def *owner, const char *key, ath_list list) {
    const ath_part *const parts = ath_catalog_items(loader->catalog, list);
    for (uint32_t i = 0; i < ath_catalog_count(loader->catalog, list); i++) {
        if (strcmp(ath_effect_of(loader->catalog, &parts[i])->name, "apply") != 0) {
            continue;
        }
        const ath_application *const application = ath_catalog_items(loader->catalog, parts[i].value);
        const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_STATUS, application->status);
        const ath_status *const status = def->data;
        if (application->stacks != 1 && status->stacking != ATH_STACK) {
            ath_error(loader->report, ath_child_or_self(owner->node, key)->spot, ATH_PROBLEM_RULE,
                      "'stacks' goes with 'stacking: stack', which '%.60s' lacks", def->name);
        }
        if (application->power != 1 && !has_use_for_power(status)) {
            ath_error(loader->report, ath_child_or_self(owner->node, key)->spot, ATH_PROBLEM_RULE,
                      "'power' scales modifiers and effects, and '%.60s' has none", def->name);
        }
    }
}

// By spell id: whether a prefab offers it to others.
static bool *find_public_spells(ath_loader *loader) {
    const ath_catalog *const catalog = loader->catalog;
    bool *const is_public = ath_scratch_memory(loader, (size_t)ath_def_count(catalog, ATH_KIND_SPELL) + 1);
    for (ath_id id = 1; is_public && id <= ath_def_count(catalog, ATH_KIND_PREFAB); id++) {
        const ath_spellbook *const book = ath_prefab_value(catalog, id, ATH_SPELLBOOK);
        for (uint32_t i = 0; book && i < ath_catalog_count(catalog, book->public_spells); i++) {
            is_public[((const ath_spellbook_entry *)ath_catalog_items(catalog, book->public_spells))[i].spell] = true;
        }
    }
    return is_public;
}

// A designer who gives these shapes a range expects it to be their size. A game may still make the spell public as it
// runs, and the range then limits how far away its owner can be, so this is only a warning.
static void check_range(ath_loader *loader, const ath_def *def) {
    const ath_spell *const spell = def->data;
    const int32_t shape = spell->targeting.shape;
    const bool has_range = spell->range.min > 0 || spell->range.max < ATH_ANY_RANGE;
    if (has_range && shape >= ATH_CONE && shape <= ATH_SOURCE_BASED_AOE &&
        spell->range.max != spell->targeting.radius) {
        ath_warn(loader->report, ath_child_or_self(def->node, "range")->spot, ATH_PROBLEM_RULE,
                 "this area starts at the caster and reaches as far as its 'radius'; 'range' does nothing unless the "
                 "spell is public");
    }
}

void ath_report_idle_keys(ath_loader *loader) {
    const bool *const is_public = find_public_spells(loader);
    for (ath_id id = 1; is_public && id <= ath_def_count(loader->catalog, ATH_KIND_SPELL); id++) {
        const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_SPELL, id);
        check_applications(loader, def, "effects", ((const ath_spell *)def->data)->effects);
        if (!is_public[id]) {
            check_range(loader, def);
        }
    }
    for (ath_id id = 1; id <= ath_def_count(loader->catalog, ATH_KIND_STATUS); id++) {
        const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_STATUS, id);
        check_applications(loader, def, "effects", ((const ath_status *)def->data)->effects);
        check_applications(loader, def, "finalEffects", ((const ath_status *)def->data)->final_effects);
    }
}
