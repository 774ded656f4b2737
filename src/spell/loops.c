// Warns of spells that set each other off. The graph has a node for each spell, kind of event and type of damage.
// Answering a blow with a blow is what a shield is for, so a spell has no edge back to what triggers it.
#include "spell/spell.h"

#include "content/effects.h"
#include "content/loader.h"

typedef enum progress { UNSEEN, ON_PATH, FINISHED } progress;

typedef struct edge {
    uint32_t from, to, next;
} edge;

typedef struct vertex {
    uint32_t first_edge; // an index plus 1
    uint32_t came_from;
    uint32_t answered_by; // the last spell seen that it triggers
    uint32_t first_cause; // of a spell: the edges into it from triggers, linked through `causes`
    progress state;
} vertex;

// Spells are numbered by their ids. Events and then types of damage follow.
typedef struct graph {
    ath_loader *loader;
    vertex *vertices;
    ATH_ARRAY(edge) edges;
    ATH_ARRAY(edge) causes;
    uint32_t events, damage_types;
} graph;

static void connect(graph *all, uint32_t from, uint32_t to) {
    const edge added = {from, to, all->vertices[from].first_edge};
    all->vertices[from].first_edge = ATH_PUSH(all->loader->memory, &all->edges, added);
}

static void add_triggers(graph *all, ath_list list) {
    const ath_trigger *const triggers = ath_catalog_items(all->loader->catalog, list);
    for (uint32_t i = 0; i < ath_catalog_count(all->loader->catalog, list); i++) {
        const ath_event_kind event = ath_occasions[triggers[i].when].event;
        const bool is_typed = triggers[i].damage_type && event == ATH_EVENT_DAMAGED;
        const uint32_t from = is_typed ? all->damage_types + triggers[i].damage_type : all->events + event;
        vertex *const spell = &all->vertices[triggers[i].spell];
        connect(all, from, triggers[i].spell);
        spell->first_cause =
            ATH_PUSH(all->loader->memory, &all->causes, ((edge){from, triggers[i].spell, spell->first_cause}));
    }
}

static void add_outcome(graph *all, ath_id spell, uint32_t outcome) {
    if (all->vertices[outcome].answered_by != spell) {
        connect(all, spell, outcome);
    }
}

// What the first of an effect's fields of that kind names, or 0.
static ath_id named_by(const ath_catalog *catalog, const ath_part *part, ath_kind kind) {
    const ath_shape *const shape = ath_effect_of(catalog, part)->shape;
    const char *const arguments = ath_catalog_items(catalog, part->value);
    for (uint32_t i = 0; shape && i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        if (field->type == ATH_TYPE_REF && field->kind == kind && !(field->flags & ATH_FIELD_LIST)) {
            return *(const ath_id *)(const void *)(arguments + field->offset);
        }
    }
    return 0;
}

// An effect that names no event leads to `destroyed`, which no trigger waits for.
static void add_effect(graph *all, ath_id spell, const ath_part *part) {
    const ath_catalog *const catalog = all->loader->catalog;
    const ath_event_kind event = ath_effect_of(catalog, part)->sends;
    const ath_id cast = event == ATH_EVENT_CAST_STARTED ? named_by(catalog, part, ATH_KIND_SPELL) : 0;
    if (cast) {
        connect(all, spell, cast);
    } else if (event == ATH_EVENT_DAMAGED) {
        add_outcome(all, spell, all->damage_types + named_by(catalog, part, ATH_KIND_DAMAGE_TYPE));
    }
    add_outcome(all, spell, all->events + event);
}

static void add_spell(graph *all, ath_id id) {
    const ath_catalog *const catalog = all->loader->catalog;
    const ath_list effects = ((const ath_spell *)ath_data_of(catalog, ATH_KIND_SPELL, id))->effects;
    for (uint32_t link = all->vertices[id].first_cause; link && all->causes.items;
         link = all->causes.items[link - 1].next) {
        all->vertices[all->causes.items[link - 1].from].answered_by = id;
    }
    for (uint32_t i = 0; i < ath_catalog_count(catalog, effects); i++) {
        add_effect(all, id, (const ath_part *)ath_catalog_items(catalog, effects) + i);
    }
}

// Every edge has a spell at one end at least.
static void warn_of(const graph *all, edge closing) {
    const uint32_t first = closing.to < all->events ? closing.to : closing.from;
    const uint32_t before = first == closing.to ? closing.from : all->vertices[first].came_from;
    const uint32_t last = before < all->events ? before : all->vertices[before].came_from;
    const ath_def *const def = ath_def_of(all->loader->catalog, ATH_KIND_SPELL, ATH_MIN(first, last));
    ath_warn(all->loader->report, def->node->spot, ATH_PROBLEM_RULE,
             "'%.60s' leads to '%.60s', which sets it off again; each runs once in such a loop", def->name,
             ath_def_of(all->loader->catalog, ATH_KIND_SPELL, ATH_MAX(first, last))->name);
}

static void search_from(graph *all, uint32_t at) {
    while (at && all->edges.items && !ath_should_stop(all->loader)) {
        vertex *const here = &all->vertices[at];
        here->state = here->first_edge ? ON_PATH : FINISHED;
        if (!here->first_edge) {
            at = here->came_from;
            continue;
        }
        const edge way = all->edges.items[here->first_edge - 1];
        here->first_edge = way.next;
        if (all->vertices[way.to].state == ON_PATH) {
            warn_of(all, way);
        } else if (all->vertices[way.to].state == UNSEEN) {
            all->vertices[way.to].came_from = at;
            at = way.to;
        }
    }
}

void ath_warn_of_loops(ath_loader *loader) {
    const ath_catalog *const catalog = loader->catalog;
    graph all = {loader, .events = ath_def_count(catalog, ATH_KIND_SPELL) + 1};
    all.damage_types = all.events + ATH_EVENT_KIND_COUNT;
    all.vertices = ath_scratch_memory(
        loader, ((size_t)all.damage_types + ath_def_count(catalog, ATH_KIND_DAMAGE_TYPE) + 1) * sizeof *all.vertices);
    if (!all.vertices) {
        return;
    }
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_PREFAB); id++) {
        const ath_list *const triggers = ath_prefab_value(catalog, id, ATH_TRIGGERS);
        add_triggers(&all, triggers ? *triggers : 0);
    }
    for (ath_id id = 1; id <= ath_def_count(catalog, ATH_KIND_STATUS); id++) {
        add_triggers(&all, ((const ath_status *)ath_data_of(catalog, ATH_KIND_STATUS, id))->triggers);
    }
    for (ath_id id = 1; id < all.events; id++) {
        add_spell(&all, id);
    }
    for (ath_id id = 1; id < all.events; id++) {
        search_from(&all, all.vertices[id].state == UNSEEN ? id : 0);
    }
    ATH_FREE_ARRAY(loader->memory, &all.edges);
    ATH_FREE_ARRAY(loader->memory, &all.causes);
}
