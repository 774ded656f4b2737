// Warns of stages that nothing leads to, which is what a forgotten or misdirected `next` looks like.
#include "mutation/stages.h"

#include "content/loader.h"
#include "ecs/fields.h"

// A stage's name has no code of its own, so that member is free for the mark.
void ath_note_stage_asked(ath_loader *loader, ath_id name) {
    if (name) {
        ath_def_of(loader->catalog, ATH_KIND_STAGE, name)->code = "";
    }
}

// Definitions of later modules lead to the stages that they name, as a material does with `burnsTo`.
static void note_stages_named_by(ath_loader *loader, ath_kind kind) {
    const ath_catalog *const catalog = loader->catalog;
    const ath_shape *const shape = loader->content->kinds[kind].shape;
    for (uint32_t i = 0; shape && i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (field->type != ATH_TYPE_REF || field->kind != ATH_KIND_STAGE || ath_field_is(field, ATH_FIELD_LIST)) {
            continue;
        }
        ath_note_stage_asked(loader, field->initial_text ? ath_id_of(catalog, ATH_KIND_STAGE, field->initial_text) : 0);
        for (ath_id id = 1; id <= ath_def_count(catalog, kind); id++) {
            const void *const member = (const char *)ath_data_of(catalog, kind, id) + field->offset;
            ath_note_stage_asked(loader, *(const ath_id *)member);
        }
    }
}

static void reach(const ath_catalog *catalog, ath_stage *stages, uint32_t nth);

static void reach_onward(const ath_catalog *catalog, ath_stage *stages, const ath_stage *from) {
    const ath_branch *const branches = ath_catalog_items(catalog, from->branches);
    if (from->chance <= 0 && !from->rates) {
        return;
    }
    reach(catalog, stages, from->following);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, from->branches); i++) {
        reach(catalog, stages, branches[i].stage);
    }
}

static void reach(const ath_catalog *catalog, ath_stage *stages, uint32_t nth) {
    if (nth != ATH_NO_STAGE && !stages[nth].is_reached) {
        stages[nth].is_reached = true;
        reach_onward(catalog, stages, &stages[nth]);
    }
}

static void warn_of_life_cycle(ath_loader *loader, ath_id id) {
    const ath_catalog *const catalog = loader->catalog;
    ath_stage *const stages = ath_heap_items(&catalog->heap, ath_stage_list(catalog, id));
    const uint32_t count = ath_catalog_count(catalog, ath_stage_list(catalog, id));
    bool moves_by_itself = false;
    for (uint32_t i = 0; i < count; i++) {
        moves_by_itself |= stages[i].next || stages[i].branches;
        stages[i].is_reached |= stages[i].is_for_game || ath_def_of(catalog, ATH_KIND_STAGE, stages[i].name)->code;
        if (stages[i].is_reached) {
            reach_onward(catalog, stages, &stages[i]);
        }
    }
    // Stages with no `next` among them are plainly the game's to switch between.
    const ath_node *const list = ath_def_of(catalog, ATH_KIND_LIFE_CYCLE, id)->node;
    for (uint32_t i = 0; moves_by_itself && i < count; i++) {
        if (!stages[i].is_reached) {
            const ath_node *const node = list->type == ATH_NODE_LIST && i < list->count ? list->children[i] : list;
            ath_warn(loader->report, ath_child_or_self(node, "name")->spot, ATH_PROBLEM_RULE,
                     "nothing leads to the stage '%.60s'; if the game's code asks for it, write 'askedByGame: true'",
                     ath_def_of(catalog, ATH_KIND_STAGE, stages[i].name)->name);
        }
    }
}

void ath_warn_of_unreachable_stages(ath_loader *loader) {
    for (uint32_t kind = 0; kind < ATH_KIND_COUNT; kind++) {
        note_stages_named_by(loader, (ath_kind)kind);
    }
    for (ath_id id = 1; id <= ath_def_count(loader->catalog, ATH_KIND_LIFE_CYCLE); id++) {
        warn_of_life_cycle(loader, id);
    }
}
