#include "mutation/stages.h"

#include "base/random.h"
#include "content/loader.h"
#include "ecs/write.h"

#include <math.h>

enum { MOST_STAGES = 1000 };

uint32_t ath_find_stage(const ath_catalog *catalog, ath_list stages, ath_id name) {
    const ath_stage *const items = ath_catalog_items(catalog, stages);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, stages); i++) {
        if (items[i].name == name) {
            return i;
        }
    }
    return ATH_NO_STAGE;
}

static uint32_t expect_stage(const ath_check *check, const ath_node *at, ath_list stages, ath_id name) {
    const ath_catalog *const catalog = check->loader->catalog;
    const uint32_t found = ath_find_stage(catalog, stages, name);
    if (found != ATH_NO_STAGE) {
        return found;
    }
    const ath_stage *const items = ath_catalog_items(catalog, stages);
    ath_guess guess = {.typed = ath_def_of(catalog, ATH_KIND_STAGE, name)->name};
    for (uint32_t i = 0; i < ath_catalog_count(catalog, stages); i++) {
        ath_consider(&guess, ath_def_of(catalog, ATH_KIND_STAGE, items[i].name)->name);
    }
    ath_error_unknown(check->loader->report, at->spot, ATH_PROBLEM_UNKNOWN_NAME, "stage", &guess,
                      "it is not among these mutations");
    return ATH_NO_STAGE;
}

static void check_way_out(ath_check *check, const ath_stage *stage) {
    static const char *const timings[] = {"after", "conditions", "rates"};
    if (stage->next && stage->branches) {
        ath_check_error(check, "nextOneOf", "write 'next' or 'nextOneOf', not both");
    }
    for (uint32_t i = 0; !stage->next && !stage->branches && i < ATH_COUNT_OF(timings); i++) {
        if (ath_check_given(check, timings[i])) {
            ath_check_error(check, timings[i], "this says when a stage moves on, so it needs 'next' or 'nextOneOf'");
        }
    }
}

static void check_stage(ath_check *check, void *value) {
    ath_stage *const stage = value;
    const ath_catalog *const catalog = check->loader->catalog;
    ath_note_provided(check, ATH_KIND_STAGE, stage->name);
    const ath_part *const added = ath_catalog_items(catalog, stage->added);
    for (uint32_t i = 0, most = 0; i < ath_catalog_count(catalog, stage->added); i++) {
        const uint32_t size = catalog->components[added[i].kind].def->shape->size;
        stage->bulkiest = size > most ? added[i].kind : stage->bulkiest;
        most = ATH_MAX(most, size);
    }
    ath_check_removable(check, "removeComponents", stage->removed);
    check_way_out(check, stage);
}

static const ath_field branch_fields[] = {
    {ATH_FIELD("name", ath_branch, name, REF), .kind = ATH_KIND_STAGE, .flags = ATH_FIELD_REQUIRED,
     .help = "A stage that may follow."},
    {ATH_FIELD("weight", ath_branch, weight, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = 1e-9, .max = 1e9,
     .help = "Its share of the chance."},
};
static const ath_shape branch_shape = {ATH_SHAPE(ath_branch, branch_fields)};

static const ath_field rate_fields[] = {
    {ATH_FIELD("conditions", ath_rate, conditions, PART), .kind = ATH_KIND_CONDITION,
     .flags = ATH_FIELD_LIST | ATH_FIELD_REQUIRED, .help = "All must hold."},
    {ATH_FIELD("chanceToMutate", ath_rate, chance, FLOAT), .flags = ATH_FIELD_REQUIRED, .max = 1,
     .help = "The chance of moving on in each tick while they do."},
};
static const ath_shape rate_shape = {ATH_SHAPE(ath_rate, rate_fields)};

static const ath_field stage_fields[] = {
    {ATH_FIELD("name", ath_stage, name, REF), .kind = ATH_KIND_STAGE, .flags = ATH_FIELD_REQUIRED,
     .help = "What the stage is called."},
    {ATH_FIELD("next", ath_stage, next, REF), .kind = ATH_KIND_STAGE,
     .help = "The stage that it moves on to by chance."},
    {ATH_FIELD("chanceToMutate", ath_stage, chance, FLOAT), .initial = 1, .max = 1,
     .help = "The chance of moving on in each tick."},
    {ATH_FIELD("nextOneOf", ath_stage, branches, STRUCT), .shape = &branch_shape, .flags = ATH_FIELD_KEYED,
     .help = "In place of 'next': stages to choose from, each with its weight."},
    {ATH_FIELD("after", ath_stage, delay, TIME), .help = "How long it lasts before its first chance of moving on."},
    {ATH_FIELD("conditions", ath_stage, conditions, PART), .kind = ATH_KIND_CONDITION, .flags = ATH_FIELD_LIST,
     .help = "It moves on only while all of these hold."},
    {ATH_FIELD("rates", ath_stage, rates, STRUCT), .shape = &rate_shape, .flags = ATH_FIELD_LIST,
     .help = "The first whose conditions hold replaces 'chanceToMutate'."},
    {ATH_FIELD("askedByGame", ath_stage, is_for_game, BOOL),
     .help = "The game's code asks for this stage, so nothing in content need lead to it."},
    {ATH_FIELD("addComponents", ath_stage, added, PART), .kind = ATH_KIND_COMPONENT, .flags = ATH_FIELD_KEYED,
     .help = "Each replaces the component whole on entering the stage."},
    {ATH_FIELD("removeComponents", ath_stage, removed, REF), .kind = ATH_KIND_COMPONENT, .flags = ATH_FIELD_LIST,
     .help = "Removed on entering the stage, after the others are added."},
    {ATH_FIELD("forbid", ath_stage, forbidden, REF), .kind = ATH_KIND_STAGE, .flags = ATH_FIELD_LIST,
     .help = "Stages that 'mutateTo' cannot reach from this one."},
};
static const ath_shape stage_shape = {ATH_SHAPE(ath_stage, stage_fields), .check = check_stage};

static void link_stage(ath_check *check, ath_list stages, uint32_t nth) {
    const ath_catalog *const catalog = check->loader->catalog;
    ath_stage *const stage = (ath_stage *)ath_heap_items(&catalog->heap, stages) + nth;
    const ath_node *const node = check->node->type == ATH_NODE_LIST ? check->node->children[nth] : check->node;
    if (ath_find_stage(catalog, stages, stage->name) != nth) {
        ath_error(check->loader->report, ath_child_or_self(node, "name")->spot, ATH_PROBLEM_DUPLICATE,
                  "an earlier mutation is also called '%.60s'", ath_def_of(catalog, ATH_KIND_STAGE, stage->name)->name);
    }
    const ath_id *const forbidden = ath_catalog_items(catalog, stage->forbidden);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, stage->forbidden); i++) {
        expect_stage(check, ath_child_or_self(node, "forbid"), stages, forbidden[i]);
    }
    const uint32_t next =
        stage->next ? expect_stage(check, ath_child_or_self(node, "next"), stages, stage->next) : ATH_NO_STAGE;
    ath_branch *const branches = ath_heap_items(&catalog->heap, stage->branches);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, stage->branches); i++) {
        branches[i].stage = expect_stage(check, ath_child_or_self(node, "nextOneOf"), stages, branches[i].name);
    }
    const bool is_drawn_on_entry = (stage->next || stage->branches) && stage->chance > 0 && !ath_is_conditional(stage);
    stage->following = next;
    stage->next_stage = stage->branches || ath_is_conditional(stage) ? ATH_UNDECIDED_STAGE : next;
    stage->waiting_scale = is_drawn_on_entry ? ath_waiting_scale(stage->chance) : INFINITY;
}

static void check_life_cycle(ath_check *check, void *value) {
    const ath_list stages = ((const ath_life_cycle *)value)->stages;
    const uint32_t count = ath_catalog_count(check->loader->catalog, stages);
    if (!count || count > MOST_STAGES) {
        ath_check_error(check, NULL, "there must be from 1 to 1000 mutations");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        link_stage(check, stages, i);
    }
}

static const ath_field life_cycle_fields[] = {
    {ATH_FIELD("stages", ath_life_cycle, stages, STRUCT), .shape = &stage_shape,
     .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND, .help = "The stages."},
};
static const ath_shape life_cycle_shape = {ATH_SHAPE(ath_life_cycle, life_cycle_fields), .check = check_life_cycle};

static void check_mutable(ath_check *check, void *value) {
    ath_mutable *const mutable = value;
    const ath_catalog *const catalog = check->loader->catalog;
    const ath_list stages = mutable->mutations ? ath_stage_list(catalog, mutable->mutations) : 0;
    if (stages && mutable->current) {
        expect_stage(check, ath_child_or_self(check->node, "current"), stages, mutable->current);
    }
    if (!stages) {
        ath_note_stage_asked(check->loader, mutable->current);
    } else if (ath_catalog_count(catalog, stages)) {
        const uint32_t first = mutable->current ? ath_find_stage(catalog, stages, mutable->current) : 0;
        ((ath_stage *)ath_heap_items(&catalog->heap, stages))[first == ATH_NO_STAGE ? 0 : first].is_reached = true;
    }
}

static const ath_field mutable_fields[] = {
    {ATH_FIELD("current", ath_mutable, current, REF), .kind = ATH_KIND_STAGE, .help = "The first stage by default."},
    {ATH_FIELD("mutations", ath_mutable, mutations, REF), .kind = ATH_KIND_LIFE_CYCLE,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_INLINE, .help = "The list of stages."},
    {ATH_FIELD("due", ath_mutable, due, INT), .flags = ATH_FIELD_STATE},
};
static const ath_shape mutable_shape = {ATH_SHAPE(ath_mutable, mutable_fields), .check = check_mutable};

static void check_mutate_to(ath_check *check, void *value) {
    ath_note_needed(check, "name", ATH_KIND_STAGE, ((const ath_mutate_to *)value)->name);
    ath_note_stage_asked(check->loader, ((const ath_mutate_to *)value)->name);
}

static const ath_field mutate_to_fields[] = {
    {ATH_FIELD("name", ath_mutate_to, name, REF), .kind = ATH_KIND_STAGE,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND},
    {ATH_FIELD("held", ath_mutate_to, held, INT), .flags = ATH_FIELD_INSTANT | ATH_FIELD_STATE},
};
static const ath_shape mutate_to_shape = {ATH_SHAPE(ath_mutate_to, mutate_to_fields), .check = check_mutate_to};

static const ath_field wait_fields[] = {
    {ATH_FIELD("from", ath_mutation_wait, from, INT)},
    {ATH_FIELD("chance", ath_mutation_wait, chance, FLOAT)},
};
static const ath_shape wait_shape = {ATH_SHAPE(ath_mutation_wait, wait_fields)};

static ath_outcome ask_for_stage(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    if (ath_holds(world, ath_index(landing->subject), ATH_MUTABLE)) {
        ath_put(world, ath_index(landing->subject), ATH_MUTATE_TO, arguments);
    }
    return ATH_DONE;
}

void ath_declare_stages(ath_content *content) {
    ath_register_effect(content, &(ath_effect_def){"mutate", &mutate_to_shape, ask_for_stage,
                                                   .help = "Gives 'mutateTo' to what has a life cycle."});
    ath_declare_component(content, ATH_MUTABLE,
                          (ath_component_def){"mutable", &mutable_shape, .help = "A life cycle, and its stage."});
    ath_declare_component(
        content, ATH_MUTATE_TO,
        (ath_component_def){"mutateTo", &mutate_to_shape, .help = "Asks for a stage in the next mutation phase."});
    ath_declare_component(
        content, ATH_MUTATION_WAIT,
        (ath_component_def){"mutationWait", &wait_shape, .read_only = true, .help = "Its stage has conditions."});
    ath_declare_component(
        content, ATH_MUTATION_RECHECK,
        (ath_component_def){"mutationRecheck", .read_only = true, .help = "Its stage's conditions are to be asked."});
    content->kinds[ATH_KIND_STAGE] = (ath_kind_def){.is_open = true};
    content->kinds[ATH_KIND_LIFE_CYCLE] = (ath_kind_def){.shape = &life_cycle_shape};
}
