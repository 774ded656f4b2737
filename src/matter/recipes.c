// How reactions are written, and their translation into layers and volumes a tick.
#include "matter/tables.h"

#include "base/maths.h"
#include "content/loader.h"

static const ath_field portion_fields[] = {
    {ATH_FIELD("material", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL, .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .flags = ATH_FIELD_REQUIRED, .min = 0.001, .max = 1000},
};
static const ath_shape portion_shape = {ATH_SHAPE(ath_portion, portion_fields)};

static const ath_field reaction_fields[] = {
    {ATH_FIELD("meets", ath_reaction, meets, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_LIST | ATH_FIELD_REQUIRED, .help = "The fluids that must all be in a cell."},
    {ATH_FIELD("uses", ath_reaction, uses, STRUCT), .shape = &portion_shape, .flags = ATH_FIELD_KEYED,
     .help = "Volumes used up. A cell that has less reacts in proportion."},
    {ATH_FIELD("makes", ath_reaction, makes, STRUCT), .shape = &portion_shape, .flags = ATH_FIELD_KEYED},
    {ATH_FIELD("rate", ath_reaction, rate, FLOAT), .initial = 1, .max = 1000,
     .help = "What the volumes are multiplied by, for one tick. 0 switches the reaction off."},
};

static void check_reaction(ath_check *check, void *value) {
    const ath_reaction *const reaction = value;
    if (!reaction->meets) {
        ath_check_error(check, "meets", "'meets' needs at least one fluid");
    } else if (!reaction->uses && !reaction->makes && reaction->rate > 0) {
        ath_check_error(check, NULL, "a reaction needs 'uses' or 'makes'");
    }
}

static const ath_shape reaction_shape = {ATH_SHAPE(ath_reaction, reaction_fields), .check = check_reaction};

void ath_declare_reactions(ath_content *content) {
    content->kinds[ATH_KIND_REACTION] = (ath_kind_def){.section = "reactions", .shape = &reaction_shape};
}

typedef struct translation {
    ath_loader *loader;
    const ath_matter_tables *tables;
    const ath_def *def;
    bool is_sound;
} translation;

// A stock reaction just lapses when a file makes a solid of one of its fluids.
static void refuse(translation *job, const char *key, ath_id material, const char *problem) {
    job->is_sound = false;
    if (job->def->origin != ATH_FROM_STOCK) {
        ath_error(job->loader->report, ath_child_or_self(job->def->node, key)->spot, ATH_PROBLEM_RULE,
                  "'%.60s' in '%s' %s", ath_def_of(job->loader->catalog, ATH_KIND_MATERIAL, material)->name, key,
                  problem);
    }
}

static uint32_t layer_of(translation *job, const char *key, ath_id material) {
    const uint32_t layer = job->tables->layer_of[material];
    if (layer == ATH_NO_LAYER) {
        refuse(job, key, material, "is not a fluid: it has no 'flows'");
    }
    return layer;
}

static uint32_t translate_terms(translation *job, const char *key, ath_list list, uint32_t allowed, ath_term *terms) {
    const ath_catalog *const catalog = job->loader->catalog;
    const ath_portion *const portions = ath_catalog_items(catalog, list);
    const double rate = ath_as_written(((const ath_reaction *)job->def->data)->rate);
    const uint32_t count = ath_catalog_count(catalog, list);
    for (uint32_t i = 0; i < count && job->is_sound; i++) {
        const ath_id material = portions[i].material;
        const uint32_t layer = layer_of(job, key, material);
        const ath_amount volume = ath_scale(portions[i].volume, rate);
        if (i == ATH_MAX_REACTION_TERMS) {
            refuse(job, key, material, "is one too many: there can be 4");
        } else if (job->is_sound && !(allowed & ath_layer_bit(layer))) {
            refuse(job, key, material, "must be in 'meets' too");
        } else if (rate > 0 && (volume < 1 || volume > ATH_DEEPEST)) {
            refuse(job, key, material, "must come to between 0.001 and 30 a tick, once multiplied by 'rate'");
        } else {
            terms[i] = (ath_term){layer, (int16_t)volume};
        }
    }
    return count;
}

static void add_recipe(ath_loader *loader, ath_matter_tables *tables, ath_id id) {
    translation job = {loader, tables, ath_def_of(loader->catalog, ATH_KIND_REACTION, id), true};
    const ath_reaction *const reaction = job.def->data;
    const ath_id *const meets = ath_catalog_items(loader->catalog, reaction->meets);
    ath_recipe recipe = {.reaction = id};
    for (uint32_t i = 0; i < ath_catalog_count(loader->catalog, reaction->meets); i++) {
        recipe.meets |= ath_layer_bit(layer_of(&job, "meets", meets[i]));
    }
    recipe.use_count = translate_terms(&job, "uses", reaction->uses, recipe.meets, recipe.uses);
    recipe.make_count = translate_terms(&job, "makes", reaction->makes, UINT32_MAX, recipe.makes);
    if (job.is_sound && reaction->rate > 0) {
        tables->recipes[tables->recipe_count++] = recipe;
    }
}

void ath_link_reactions(ath_loader *loader, ath_matter_tables *tables) {
    const uint32_t count = ath_def_count(loader->catalog, ATH_KIND_REACTION);
    tables->recipes = ath_catalog_memory(loader, count * sizeof *tables->recipes);
    for (ath_id id = 1; id <= count && !ath_should_stop(loader); id++) {
        add_recipe(loader, tables, id);
    }
}
