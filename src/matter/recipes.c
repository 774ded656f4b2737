// How reactions are written, and their translation into layers and volumes a tick.
#include "matter/tables.h"

#include "base/maths.h"
#include "content/loader.h"

enum { MOST_RECIPES = 10000 };

static const ath_field portion_fields[] = {
    {ATH_FIELD("material", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL, .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .flags = ATH_FIELD_REQUIRED, .min = 0.001, .max = 1000},
};
static const ath_shape portion_shape = {ATH_SHAPE(ath_portion, portion_fields)};

static const ath_field reaction_fields[] = {
    {ATH_FIELD("meets", ath_reaction, meets, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_LIST | ATH_FIELD_REQUIRED,
     .help = "The materials that must all be together. One may be a solid, which a thing is made of."},
    {ATH_FIELD("uses", ath_reaction, uses, STRUCT), .shape = &portion_shape, .flags = ATH_FIELD_KEYED,
     .help = "Volumes used up. A cell that has less reacts in proportion."},
    {ATH_FIELD("makes", ath_reaction, makes, STRUCT), .shape = &portion_shape, .flags = ATH_FIELD_KEYED,
     .help = "Volumes made. A solid raises the floor."},
    {ATH_FIELD("rate", ath_reaction, rate, FLOAT), .initial = 1, .max = 1000,
     .help = "What the volumes are multiplied by, for one tick. 0 switches the reaction off."},
    {ATH_FIELD("withTag", ath_reaction, with_tag, REF), .kind = ATH_KIND_TAG,
     .help = "Any material with this tag must be there too."},
    {ATH_FIELD("usesTagged", ath_reaction, uses_tagged, AMOUNT), .max = 1000,
     .help = "The volume of that material used up."},
    {ATH_FIELD("spawns", ath_reaction, spawns, REF), .kind = ATH_KIND_PREFAB,
     .help = "Appears in the cell, unless one is there."},
    {ATH_FIELD("spawnChance", ath_reaction, spawn_chance, FLOAT), .initial = 1, .min = 0.0001, .max = 1,
     .help = "In each tick."},
    {ATH_FIELD("damage", ath_reaction, damage, AMOUNT), .max = 1e12,
     .help = "Dealt in each tick to a thing that takes part."},
    {ATH_FIELD("damageType", ath_reaction, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE,
     .help = "That of the fluid that it meets, by default."},
};

static void check_reaction(ath_check *check, void *value) {
    const ath_reaction *const reaction = value;
    if (!reaction->meets) {
        ath_check_error(check, "meets", "'meets' needs at least one fluid");
    } else if (!reaction->uses && !reaction->makes && !reaction->uses_tagged && !reaction->spawns &&
               !reaction->damage && reaction->rate > 0) {
        ath_check_error(check, NULL, "a reaction needs 'uses' or 'makes', 'spawns' or 'damage'");
    } else if (reaction->uses_tagged && !reaction->with_tag) {
        ath_check_error(check, "usesTagged", "'usesTagged' needs 'withTag'");
    } else if (!reaction->spawns && ath_check_given(check, "spawnChance")) {
        ath_check_error(check, "spawnChance", "'spawnChance' needs 'spawns'");
    } else if (!reaction->damage && reaction->damage_type) {
        ath_check_error(check, "damageType", "'damageType' needs 'damage'");
    } else if (reaction->damage && !reaction->with_tag &&
               ath_catalog_count(check->loader->catalog, reaction->meets) < 2) {
        ath_check_error(check, "damage", "'damage' is for a thing made of one material that meets another");
    }
    ath_note_needed(check, "withTag", ATH_KIND_TAG, reaction->with_tag);
}

static const ath_shape reaction_shape = {ATH_SHAPE(ath_reaction, reaction_fields), .check = check_reaction};

void ath_declare_reactions(ath_content *content) {
    content->kinds[ATH_KIND_REACTION] =
        (ath_kind_def){.section = "reactions", .shape = &reaction_shape, .most = MOST_RECIPES};
}

typedef struct translation {
    ath_loader *loader;
    const ath_matter_tables *tables;
    const ath_def *def;
    const ath_reaction *reaction;
    ath_recipe recipe;
    bool is_sound;
} translation;

// A stock reaction just lapses when a file changes one of its materials so that it cannot run.
static void refuse(translation *job, const char *key, ath_id material, const char *problem) {
    job->is_sound = false;
    if (job->def->origin != ATH_FROM_STOCK) {
        ath_error(job->loader->report, ath_child_or_self(job->def->node, key)->spot, ATH_PROBLEM_RULE,
                  "'%.60s' in '%s' %s", ath_def_of(job->loader->catalog, ATH_KIND_MATERIAL, material)->name, key,
                  problem);
    }
}

static void add_meeting(translation *job, const char *key, ath_id material) {
    const uint32_t layer = job->tables->layer_of[material];
    if (layer != ATH_NO_LAYER) {
        job->recipe.meets |= ath_layer_bit(layer);
    } else if (job->recipe.solid && job->recipe.solid != material) {
        refuse(job, key, material, "is a second solid: only one of the materials can lack 'flows'");
    } else {
        job->recipe.solid = material;
    }
}

static ath_term term_of(translation *job, const char *key, ath_portion portion, uint32_t count) {
    const double rate = ath_as_written(job->reaction->rate);
    const ath_amount volume = ath_scale(portion.volume, rate);
    const uint32_t layer = job->tables->layer_of[portion.material];
    if (count == ATH_MAX_REACTION_TERMS) {
        refuse(job, key, portion.material, "is one too many: there can be 4");
    } else if (rate > 0 && (volume < 1 || volume > ATH_DEEPEST)) {
        refuse(job, key, portion.material, "must come to between 0.001 and 30 a tick, once multiplied by 'rate'");
    }
    return (ath_term){layer, (int16_t)(job->is_sound ? volume : 0),
                      (int16_t)(layer == ATH_NO_LAYER ? 0 : job->tables->layers[layer].cap)};
}

static void add_use(translation *job, const char *key, ath_portion portion) {
    ath_recipe *const recipe = &job->recipe;
    const ath_term term = term_of(job, key, portion, recipe->use_count);
    if (portion.material == recipe->solid) {
        recipe->wear = term.volume;
    } else if (!(recipe->meets & ath_layer_bit(term.layer))) {
        refuse(job, key, portion.material, "must be in 'meets' too");
    } else if (job->is_sound) {
        recipe->uses[recipe->use_count++] = term;
    }
}

static void add_product(translation *job, const char *key, ath_portion portion) {
    const ath_term term = term_of(job, key, portion, job->recipe.make_count);
    if (job->is_sound) {
        job->recipe.makes[job->recipe.make_count++] = term;
        job->recipe.made |= ath_layer_bit(term.layer);
    }
}

static void add_each(translation *job, const char *key, ath_list list,
                     void (*add)(translation *, const char *, ath_portion)) {
    const ath_portion *const portions = ath_catalog_items(job->loader->catalog, list);
    for (uint32_t i = 0; i < ath_catalog_count(job->loader->catalog, list) && job->is_sound; i++) {
        add(job, key, portions[i]);
    }
}

// `tagged` is 0 for a reaction that has no tag.
static void translate(translation *job, ath_id tagged) {
    const ath_reaction *const reaction = job->reaction;
    const ath_id *const meets = ath_catalog_items(job->loader->catalog, reaction->meets);
    for (uint32_t i = 0; i < ath_catalog_count(job->loader->catalog, reaction->meets); i++) {
        add_meeting(job, "meets", meets[i]);
    }
    if (tagged) {
        add_meeting(job, "withTag", tagged);
    }
    if (!job->recipe.meets) {
        refuse(job, "meets", meets[0], "is not a fluid, and a reaction needs one");
    }
    add_each(job, "uses", reaction->uses, add_use);
    if (reaction->uses_tagged && job->is_sound) {
        add_use(job, "usesTagged", (ath_portion){tagged, reaction->uses_tagged});
    }
    add_each(job, "makes", reaction->makes, add_product);
    if (reaction->spawns) {
        const int16_t chance = (int16_t)ath_scale(ATH_CERTAIN, ath_as_written(reaction->spawn_chance));
        job->recipe.makes[job->recipe.make_count++] = (ath_term){ATH_NO_LAYER, chance, .prefab = reaction->spawns};
    }
}

// Whether the reaction has a recipe with this material in the place of its tag; with 0 if it has no tag.
static bool stands_for_tag(const ath_catalog *catalog, const ath_reaction *reaction, ath_id material) {
    const ath_material *const def = ath_data_of(catalog, ATH_KIND_MATERIAL, material);
    return !material ? !reaction->with_tag
                     : ath_has_id(&catalog->heap, def->tags, reaction->with_tag) &&
                           !ath_has_id(&catalog->heap, reaction->meets, material);
}

static void note_partners(ath_matter_tables *tables, const ath_recipe *recipe) {
    tables->partners[recipe->solid] |= recipe->solid ? recipe->meets : 0;
    for (uint32_t layers = recipe->meets; layers; layers &= layers - 1) {
        const ath_id material = tables->layers[ath_lowest_bit(layers)].material;
        tables->partners[material] |= ath_partners_of(tables, recipe, material);
    }
}

// Returns how many recipes the reaction has, and adds them if the tables have room by now.
static uint32_t add_recipes(ath_loader *loader, ath_matter_tables *tables, ath_id id) {
    const ath_def *const def = ath_def_of(loader->catalog, ATH_KIND_REACTION, id);
    const ath_reaction *const reaction = def->data;
    const ath_id last = reaction->with_tag ? ath_def_count(loader->catalog, ATH_KIND_MATERIAL) : 0;
    uint32_t count = 0;
    for (ath_id tagged = 0; tagged <= last; tagged++) {
        const bool applies = stands_for_tag(loader->catalog, reaction, tagged);
        count += applies;
        if (!applies || !tables->recipes) {
            continue;
        }
        translation job = {loader,
                           tables,
                           def,
                           reaction,
                           {.reaction = id, .damage = reaction->damage, .damage_type = reaction->damage_type},
                           true};
        translate(&job, tagged);
        if (job.is_sound && reaction->rate > 0) {
            tables->recipes[tables->recipe_count++] = job.recipe;
            note_partners(tables, &job.recipe);
        }
    }
    return count;
}

void ath_link_reactions(ath_loader *loader, ath_matter_tables *tables) {
    const uint32_t reactions = ath_def_count(loader->catalog, ATH_KIND_REACTION);
    const size_t materials = (size_t)ath_def_count(loader->catalog, ATH_KIND_MATERIAL) + 1;
    size_t count = 0;
    for (ath_id id = 1; id <= reactions; id++) {
        count += add_recipes(loader, tables, id);
        if (count > MOST_RECIPES) {
            ath_error(loader->report, ath_def_of(loader->catalog, ATH_KIND_REACTION, id)->key->spot, ATH_PROBLEM_LIMIT,
                      "there can be %d reactions, and one with a tag counts once for each material", MOST_RECIPES);
            return;
        }
    }
    tables->partners = ath_catalog_memory(loader, materials * sizeof *tables->partners);
    tables->recipes = ath_catalog_memory(loader, count * sizeof *tables->recipes);
    for (ath_id id = 1; id <= reactions && !ath_should_stop(loader); id++) {
        add_recipes(loader, tables, id);
    }
}
