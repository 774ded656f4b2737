// Entities, components and queries.
#ifndef ATHANOR_ENTITY_H
#define ATHANOR_ENTITY_H

#include "athanor/reflect.h"

ATH_BEGIN_DECLS

#define ATH_MAX_ENTITIES (UINT32_C(1) << 26U)
#define ATH_MAX_COMPONENTS 4096

// Built-in components have constant ids. Each subject's header goes on from the last.
enum ath_core_components {
    ATH_PREFAB = 1, // ath_id: what the entity was spawned from
    ATH_NAME,       // ath_name
    ATH_APPEARANCE, // ath_appearance
    ATH_EXTRAS,     // ath_doc: anything that the host wants kept
    ATH_DEAD,       // a tag
    ATH_CORE_COMPONENTS_END,
};

typedef struct ath_name {
    ath_text text, description;
} ath_name;

// For renderers; the simulation does not read it.
typedef struct ath_appearance {
    ath_text glyph, tint, tile_set;
} ath_appearance;

typedef struct ath_component_def {
    const char *name;
    const ath_shape *shape; // NULL for a tag
    const char *alias;      // optional: a second name
    const char *help;
    bool read_only; // only the simulation writes it
    // Optional, for a value that is computed when read: brings it up to date, and changes nothing else.
    void (*refresh)(const ath_world *world, void *value);
    bool stays_behind; // ath_transfer() removes it
} ath_component_def;

// Called after a component is added (`before` is NULL), set, or removed (`after` is NULL), with the values on both
// sides. It may adjust `after`; an adjustment out of range is undone, with an error. Sets, removals and destructions
// that it asks for wait until it has returned.
typedef void ath_hook_fn(ath_world *world, ath_entity entity, const void *before, void *after, void *user);

ATH_API ath_component_def ath_default_component_def(void);
// Register before loading files. Returns the component's id, or 0 with a diagnostic.
ATH_API ath_id ath_register_component(ath_content *content, const ath_component_def *def);
// Whether only the simulation writes the component.
ATH_API bool ath_is_read_only(const ath_content *content, ath_id component);
// Any component that is not read-only, a built-in one too, can have hooks. They run in the order registered.
ATH_API ath_result ath_register_hook(ath_content *content, ath_id component, ath_hook_fn *hook, void *user);

// Prefab 0 makes an empty entity. These return 0 on failure: see ath_last_error().
ATH_API ath_entity ath_spawn(ath_world *world, ath_id prefab);
ATH_API ath_entity ath_spawn_named(ath_world *world, const char *prefab);
ATH_API ath_result ath_destroy(ath_world *world, ath_entity entity);
ATH_API bool ath_exists(const ath_world *world, ath_entity entity);

// NULL when the entity or the component is missing. The pointer is valid until the component is removed.
ATH_API const void *ath_get(ath_world *world, ath_entity entity, ath_id component);
ATH_API bool ath_has(const ath_world *world, ath_entity entity, ath_id component);
// Adds or replaces a component. NULL gives the defaults. The value is checked, and copied with its strings and lists.
ATH_API ath_result ath_set(ath_world *world, ath_entity entity, ath_id component, const void *value);
// Takes an array of values, one an entity. If any entity or value is refused, none is set.
ATH_API ath_result ath_set_many(ath_world *world, const ath_entity *entities, uint32_t count, ath_id component,
                                const void *values);
// Checks a value as ath_set() would. Nothing else checks what a hook makes of `after`.
ATH_API ath_result ath_validate(ath_world *world, ath_id component, const void *value);
// Sets the fields that were written in a content list of component parts, and removes those written as null.
ATH_API ath_result ath_patch(ath_world *world, ath_entity entity, ath_list parts);
// Removing a component that is absent is not an error.
ATH_API ath_result ath_remove(ath_world *world, ath_entity entity, ath_id component);
// How many entities have the component; with 0, how many there are.
ATH_API uint32_t ath_count(const ath_world *world, ath_id component);

// Strings and lists in components. The pointers last until the world next changes. `count` may be NULL.
ATH_API const char *ath_string(const ath_world *world, ath_text text);
ATH_API const void *ath_items(const ath_world *world, ath_list list, uint32_t *count);
// Make a string or a list to put in a value for ath_set(). It lasts until the next ath_advance() ends.
ATH_API ath_text ath_make_string(ath_world *world, const char *string);
ATH_API ath_list ath_make_list(ath_world *world, const void *items, uint32_t count, uint32_t item_size);

#define ATH_QUERY_TERMS 8

// Fill in `with`, `without` and `writes`, leave the rest zero, and call ath_next() or ath_next_run() until false.
// Entities come in index order. Changing the world meanwhile is safe.
typedef struct ath_query {
    ath_id with[ATH_QUERY_TERMS];    // ends at the first 0; none matches every entity
    ath_id without[ATH_QUERY_TERMS]; //
    // Bit N lets the host write to with[N] in place. Only for components that have no hooks and hold plain numbers;
    // others go through ath_set().
    uint32_t writes;

    ath_entity entity;                   // the first of the run
    uint32_t count;                      // of the run; 1 from ath_next()
    const void *values[ATH_QUERY_TERMS]; // an array of `count` for each of `with`
    void *writable[ATH_QUERY_TERMS];     // the same, for those in `writes`
    ath_result result;                   // why the query ended early, if it did
    uint32_t cursor, end;                // private
} ath_query;

// One entity at a time. One that stops matching before its turn is not visited.
ATH_API bool ath_next(ath_world *world, ath_query *query);
// As many neighbouring entities as lie in plain arrays. A run is fixed when it is returned.
ATH_API bool ath_next_run(ath_world *world, ath_query *query);
// The Nth entity of the current run, or 0 if it has been destroyed.
ATH_API ath_entity ath_run_entity(const ath_world *world, const ath_query *query, uint32_t nth);

typedef struct ath_changes {
    const ath_entity *entities; // each once; some may have been destroyed
    uint32_t count;
    bool is_reset; // the world has been restored, reloaded or copied to, so anything may have changed
} ath_changes;

// Lists an entity in the feed when the component is added, set or removed, by a spawn or a destruction too. What the
// simulation counts in place, such as fuel or the current stage, is no change here, and pools and read-only components
// cannot be watched: events tell of those. Watching never changes what happens.
ATH_API ath_result ath_watch_component(ath_world *world, ath_id component, bool is_watched);
// The feed for renderers. It covers the same stretch as ath_events(), and lasts as long.
ATH_API ath_changes ath_get_changes(const ath_world *world);

ATH_END_DECLS

#endif
