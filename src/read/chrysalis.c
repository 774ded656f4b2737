// Finds each entity's components, in either of Chrysalis's layouts.
#include "read/chrysalis.h"

typedef struct member {
    const ath_node *element;
    uint32_t next; // from 1, as are `first` and `last`
} member;

typedef struct found_entity {
    const ath_node *element;
    uint32_t first, last;
    bool is_spell;
} found_entity;

typedef struct layout {
    ath_builder *builder;
    ath_builder statuses; // which the spells add to as they are written
    ath_report *report;
    ATH_ARRAY(found_entity) entities;
    ATH_ARRAY(member) members;
    ATH_ARRAY(const ath_node *) components; // of the entity being translated
    ath_names ids;
} layout;

static const ath_node *id_of(const ath_node *element) {
    return ath_child(ath_attributes_of(element), "entityId");
}

// The children of an element that is only there to hold them.
static const ath_node *open_container(const layout *found, const ath_node *element) {
    static const ath_xml_attribute none[] = {{0}};
    ath_xml_read_attributes(found->report, element, none, NULL);
    return ath_children_of(element);
}

static void report_misplaced(const layout *found, const ath_node *element, const char *const *expected,
                             const char *advice) {
    ath_guess guess = {.typed = ath_element_name(element)};
    for (; *expected; expected++) {
        ath_consider(&guess, *expected);
    }
    ath_error(found->report, element->spot, ATH_PROBLEM_UNKNOWN_KEY, "<%.60s> does not belong here; %s%s%s",
              guess.typed, guess.best ? "did you mean <" : advice, guess.best ? guess.best : "",
              guess.best ? ">?" : "");
    // What it holds is lost, and each use of that would be one more error.
    found->builder->has_failed = true;
}

static void add_member(layout *found, found_entity *entity, const ath_node *element) {
    const uint32_t added = ATH_PUSH(found->report->memory, &found->members, ((member){element}));
    if (added) {
        *(entity->last ? &found->members.items[entity->last - 1].next : &entity->first) = added;
        entity->last = added;
        entity->is_spell |= ath_element_is(element, "spell");
    }
}

static void note_id(layout *found, const ath_node *id, uint32_t entity) {
    const uint32_t earlier = ath_names_find(&found->ids, id->text);
    if (earlier) {
        ath_error_twice(found->report, id->spot, id_of(found->entities.items[earlier - 1].element)->spot,
                        "the entityId", id->text);
    } else {
        ath_names_add(found->report->memory, &found->ids, id->text, entity);
    }
}

static void find_entity(layout *found, const ath_node *element) {
    found_entity entity = {element};
    const ath_node *const groups = open_container(found, element);
    for (uint32_t i = 0; i < groups->count; i++) {
        if (!ath_element_is(groups->children[i], "components")) {
            report_misplaced(found, groups->children[i], (const char *const[]){"components", NULL},
                             "put it inside the entity's <components>");
            continue;
        }
        const ath_node *const components = open_container(found, groups->children[i]);
        for (uint32_t k = 0; k < components->count; k++) {
            add_member(found, &entity, components->children[k]);
        }
    }
    if (ATH_PUSH(found->report->memory, &found->entities, entity) && id_of(element)) {
        note_id(found, id_of(element), found->entities.count);
    }
}

static void join_by_id(layout *found, const ath_node *components) {
    for (uint32_t i = 0; i < components->count; i++) {
        const ath_node *const element = components->children[i];
        const ath_node *const id = id_of(element);
        const uint32_t entity = id ? ath_names_find(&found->ids, id->text) : 0;
        if (entity && found->entities.items) {
            add_member(found, &found->entities.items[entity - 1], element);
        } else if (id) {
            ath_error(found->report, id->spot, ATH_PROBLEM_UNKNOWN_NAME,
                      "no <entity> in <entities> has the entityId '%.60s'", id->text);
        } else {
            ath_error(found->report, element->spot, ATH_PROBLEM_MISSING,
                      "<%.60s> needs an 'entityId' to say which entity it belongs to", ath_element_name(element));
        }
    }
}

// Entities come first, wherever they are written, so that components can be joined to them.
static void find_entities(layout *found, const ath_node *elements, bool is_in_ecs) {
    for (uint32_t i = 0; i < elements->count; i++) {
        const ath_node *const element = elements->children[i];
        if (ath_element_is(element, "entity")) {
            find_entity(found, element);
        } else if (ath_element_is(element, "entities") || ath_element_is(element, "ecs")) {
            find_entities(found, open_container(found, element), ath_element_is(element, "ecs"));
        } else if (!ath_element_is(element, "meta") && !(is_in_ecs && ath_element_is(element, "components"))) {
            report_misplaced(found, element,
                             (const char *const[]){"entity", "entities", "ecs", is_in_ecs ? "components" : NULL, NULL},
                             "Chrysalis XML holds <entity> elements, bare or in <entities> or <ecs>");
        }
    }
    for (uint32_t i = 0; is_in_ecs && i < elements->count && !found->builder->has_failed; i++) {
        if (ath_element_is(elements->children[i], "components")) {
            join_by_id(found, open_container(found, elements->children[i]));
        }
    }
}

static const ath_node *find_fragments(const ath_node *elements) {
    const ath_node *found = NULL;
    for (uint32_t i = 0; !found && i < elements->count; i++) {
        const ath_node *const element = elements->children[i];
        found = ath_element_is(element, "fragments") ? element : find_fragments(ath_children_of(element));
    }
    return found;
}

static void write_section(layout *found, ath_spot spot, bool of_spells) {
    ath_build_open_under(found->builder, spot, of_spells ? "spells" : "prefabs", ATH_NODE_MAP);
    for (uint32_t i = 0; i < found->entities.count && !found->builder->has_failed; i++) {
        const found_entity *const entity = &found->entities.items[i];
        found->components.count = 0;
        for (uint32_t at = entity->is_spell == of_spells ? entity->first : 0; at;
             at = found->members.items[at - 1].next) {
            (void)ATH_PUSH(found->report->memory, &found->components, found->members.items[at - 1].element);
        }
        if (found->components.count) {
            ath_translate_entity(found->builder, &found->statuses, entity->element, found->components.items,
                                 found->components.count, of_spells);
        }
    }
    ath_build_close(found->builder);
}

static void write_spells(layout *found, ath_spot spot) {
    ath_builder *const builder = found->builder;
    found->statuses = (ath_builder){.report = builder->report, .arena = builder->arena};
    ath_build_open(&found->statuses, spot, ATH_NODE_MAP);
    write_section(found, spot, true);
    ath_build_close(&found->statuses);
    const ath_node *const statuses = ath_finish_building(&found->statuses);
    builder->has_failed |= !statuses;
    if (statuses) {
        ath_build_literal(builder, spot, "statuses");
        ath_build_finished(builder, spot, statuses);
    }
}

void ath_translate_chrysalis(ath_builder *builder, const ath_node *elements) {
    const ath_node *const fragments = find_fragments(elements);
    if (fragments) {
        ath_error(builder->report, fragments->spot, ATH_PROBLEM_RULE,
                  "Chrysalis's later layout with <fragments> is not supported; write each effect as a component of "
                  "its spell's entity");
        builder->has_failed = true;
        return;
    }
    layout found = {.builder = builder, .report = builder->report, .ids.is_exact = true};
    find_entities(&found, elements, false);
    ath_build_open(builder, elements->spot, ATH_NODE_MAP);
    write_spells(&found, elements->spot);
    write_section(&found, elements->spot, false);
    ath_build_close(builder);
    ath_memory *const memory = builder->report->memory;
    ATH_FREE_ARRAY(memory, &found.entities);
    ATH_FREE_ARRAY(memory, &found.members);
    ATH_FREE_ARRAY(memory, &found.components);
    ath_names_free(memory, &found.ids);
}
