// Registering code with content. The modules and the host go through the same functions.
#include "content/content.h"
#include "content/loader.h"
#include "ecs/fields.h"

static ath_id refuse(ath_content *content, const char *name, const char *problem) {
    ath_error(&content->report, (ath_spot){0}, ATH_PROBLEM_RULE, "cannot register '%.60s': %s", name ? name : "",
              problem);
    return 0;
}

static const ath_registration *find_registration(const ath_content *content, ath_kind kind, const char *name) {
    for (uint32_t i = 0; i < content->registry.named.count; i++) {
        const ath_registration *const registration = &content->registry.named.items[i];
        if (registration->kind == kind && ath_is_same_name(registration->name, name)) {
            return registration;
        }
    }
    return NULL;
}

static ath_id count_registrations(const ath_content *content, ath_kind kind) {
    ath_id count = 0;
    for (uint32_t i = 0; i < content->registry.named.count; i++) {
        count += content->registry.named.items[i].kind == kind;
    }
    return count;
}

static const char *keep_string(ath_content *content, const char *string) {
    return string ? ath_arena_string(&content->memory, &content->arena, string, strlen(string)) : NULL;
}

static bool takes_effect(ath_content *content) {
    return content->is_ready ? ath_compile(content) == ATH_OK : !content->memory.failed;
}

// `def` is copied. Its strings must be the content's own already.
static ath_id add_named(ath_content *content, ath_registration registration, size_t def_size) {
    if (content->memory.failed) {
        return 0;
    }
    if (!registration.name || !*registration.name) {
        return refuse(content, "", "it needs a name");
    }
    if (find_registration(content, registration.kind, registration.name)) {
        return refuse(content, registration.name, "the name is taken");
    }
    const char *const problem = ath_shape_problem(registration.shape);
    if (problem) {
        return refuse(content, registration.name, problem);
    }
    void *const copy = ath_arena_allocate(&content->memory, &content->arena, def_size);
    if (!copy) {
        return 0;
    }
    ath_copy(copy, registration.def, def_size);
    registration.def = copy;
    if (!ATH_PUSH(&content->memory, &content->registry.named, registration)) {
        return 0;
    }
    if (!takes_effect(content)) {
        content->registry.named.count--;
        return 0;
    }
    return count_registrations(content, registration.kind);
}

static bool can_register(ath_content *content, const void *def) {
    return ath_begin_change(content) == ATH_OK && (def || refuse(content, "", "the definition is NULL"));
}

ath_component_def ath_default_component_def(void) {
    return (ath_component_def){0};
}

ath_id ath_register_component(ath_content *content, const ath_component_def *def) {
    if (!can_register(content, def)) {
        return 0;
    }
    const ath_id registered = count_registrations(content, ATH_KIND_COMPONENT);
    if (content->is_ready && ath_def_count(&content->catalog, ATH_KIND_COMPONENT) > registered) {
        return refuse(content, def->name, "it would change the ids of components that loaded files declare");
    }
    ath_component_def kept = *def;
    kept.name = keep_string(content, def->name);
    kept.alias = keep_string(content, def->alias);
    kept.help = keep_string(content, def->help);
    kept.shape = def->shape ? def->shape : &ath_tag_shape;
    return add_named(content, (ath_registration){ATH_KIND_COMPONENT, kept.name, kept.shape, &kept}, sizeof kept);
}

ath_effect_def ath_default_effect_def(void) {
    return (ath_effect_def){0};
}

static bool has_field(const ath_shape *shape, const char *name) {
    return shape && !ath_shape_problem(shape) && ath_find_field(shape, name);
}

ath_id ath_register_effect(ath_content *content, const ath_effect_def *def) {
    if (!can_register(content, def)) {
        return 0;
    }
    if (!def->apply || (uint32_t)def->reach > ATH_REACH_PLACE || has_field(def->shape, "to")) {
        return refuse(content, def->name,
                      "an effect needs a function and a reach, and cannot have a field called 'to'");
    }
    if ((uint32_t)def->role > ATH_ROLE_TAKE || (uint32_t)def->sends >= ATH_EVENT_KIND_COUNT) {
        return refuse(content, def->name, "there is no such role or event");
    }
    ath_effect_def kept = *def;
    kept.name = keep_string(content, def->name);
    kept.help = keep_string(content, def->help);
    kept.shape = def->shape ? def->shape : &ath_tag_shape;
    return add_named(content, (ath_registration){ATH_KIND_EFFECT, kept.name, kept.shape, &kept}, sizeof kept);
}

ath_condition_def ath_default_condition_def(void) {
    return (ath_condition_def){0};
}

ath_id ath_register_condition(ath_content *content, const ath_condition_def *def) {
    if (!can_register(content, def)) {
        return 0;
    }
    if (!def->check || has_field(def->shape, "of") || has_field(def->shape, "because")) {
        return refuse(content, def->name,
                      "a condition needs a function, and cannot have a field called 'of' or 'because'");
    }
    ath_condition_def kept = *def;
    kept.name = keep_string(content, def->name);
    kept.help = keep_string(content, def->help);
    kept.shape = def->shape ? def->shape : &ath_tag_shape;
    return add_named(content, (ath_registration){ATH_KIND_CONDITION, kept.name, kept.shape, &kept}, sizeof kept);
}

ath_system_def ath_default_system_def(void) {
    return (ath_system_def){.schedule = ATH_EVERY_TICK};
}

static const char *system_problem(const ath_content *content, const ath_system_def *def) {
    if (!def->run || (uint32_t)def->schedule > ATH_EVERY_FRAME) {
        return "a system needs a function and a schedule";
    }
    if (def->schedule == ATH_EVERY_PERIOD ? def->period <= 0 || def->period > ATH_MAX_TIME : def->period != 0) {
        return "a system that runs every so often needs a period above 0, and no other takes one";
    }
    const ath_registration *const next = def->before ? find_registration(content, ATH_KIND_SYSTEM, def->before) : NULL;
    const bool is_phase = next && ((const ath_system_def *)next->def)->schedule == ATH_EVERY_TICK;
    if (def->before && (!is_phase || def->schedule != ATH_EVERY_TICK)) {
        return "'before' must name a phase of the tick, and is only for a system that runs every tick";
    }
    return NULL;
}

ath_id ath_register_system(ath_content *content, const ath_system_def *def) {
    if (!can_register(content, def)) {
        return 0;
    }
    const char *const problem = system_problem(content, def);
    if (problem) {
        return refuse(content, def->name, problem);
    }
    ath_system_def kept = *def;
    kept.name = keep_string(content, def->name);
    kept.before = keep_string(content, def->before);
    return add_named(content, (ath_registration){ATH_KIND_SYSTEM, kept.name, &ath_tag_shape, &kept}, sizeof kept);
}

ath_id ath_register_section(ath_content *content, const char *name, const ath_shape *shape) {
    if (!can_register(content, shape)) {
        return 0;
    }
    if (ath_is_built_in_section(content, name)) {
        return refuse(content, name, "the name is taken");
    }
    return add_named(content, (ath_registration){ATH_KIND_SECTION, keep_string(content, name), shape, NULL}, 0);
}

ath_result ath_register_hook(ath_content *content, ath_id component, ath_hook_fn *hook, void *user) {
    const ath_result result = ath_begin_change(content);
    if (result != ATH_OK) {
        return result;
    }
    if (!hook || !ath_is_defined(&content->catalog, ATH_KIND_COMPONENT, component) ||
        content->catalog.components[component].def->read_only) {
        refuse(content, "hook", "it needs a function, and a component that is not read-only");
        return ATH_ERROR_ARGUMENT;
    }
    const ath_hook added = {.component = component, .from_host = true, .run = hook, .user = user};
    if (!ATH_PUSH(&content->memory, &content->registry.hooks, added)) {
        return ATH_ERROR_MEMORY;
    }
    const ath_result compiled = ath_compile(content);
    content->registry.hooks.count -= compiled != ATH_OK;
    return compiled;
}

void ath_declare_component(ath_content *content, ath_id id, ath_component_def def) {
    if (ath_register_component(content, &def) != id) {
        refuse(content, def.name, "it is declared out of the order of its constant");
    }
}

void ath_declare_hook(ath_content *content, ath_id component, ath_hook_fn *hook) {
    (void)ATH_PUSH(&content->memory, &content->registry.hooks, ((ath_hook){.component = component, .run = hook}));
}

void ath_declare_index(ath_content *content, ath_id component, ath_hook_fn *hook) {
    (void)ATH_PUSH(&content->memory, &content->registry.hooks,
                   ((ath_hook){.component = component, .run = hook, .keeps_index = true}));
}

void ath_add_listener(ath_content *content, ath_listener listener) {
    ath_registry *const registry = &content->registry;
    if (!ATH_PUSH(&content->memory, &registry->listeners, listener)) {
        return;
    }
    uint32_t *link = &registry->first_listeners[listener.signal];
    while (*link) {
        link = &registry->listeners.items[*link - 1].next;
    }
    *link = registry->listeners.count;
}

void ath_declare_listener(ath_content *content, uint32_t signal, ath_id needs, ath_listener_fn *run) {
    ath_add_listener(content, (ath_listener){signal, needs, run});
}

void ath_declare_effects(ath_content *content, const ath_effect_def *effects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        ath_register_effect(content, &effects[i]);
    }
}
