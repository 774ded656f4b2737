// Content keeps what was registered and the documents that were loaded. Every change builds a new catalog from all
// of them, and takes effect only if that succeeds.
#ifndef ATH_CONTENT_CONTENT_H
#define ATH_CONTENT_CONTENT_H

#include "athanor/effect.h"
#include "content/document.h"
#include "ecs/catalog.h"

typedef struct ath_document {
    const ath_node *root;
    const char *path;     // as shown in diagnostics
    const char *identity; // the same for every way of naming one file; NULL for text from memory
    bool is_stock;
} ath_document;

// How the definitions of a kind are written.
typedef struct ath_kind_def {
    const char *section; // the top-level key that holds them by name, or NULL
    const ath_shape *shape;
    const char *const *known; // names that are always there, with the first ids; ends in NULL
    bool is_open;             // mentioning a name makes it
    uint32_t most;            // 0 if only the limit on all definitions holds
} ath_kind_def;

// A component that content can declare more of, as in `stamina: pool`. Whatever shares its `refresh`
// gets its hook first.
typedef struct ath_template {
    ath_component_def def;
    ath_hook_fn *hook;
} ath_template;

struct ath_content {
    ath_catalog catalog;
    ath_registry registry;
    ath_kind_def kinds[ATH_KIND_COUNT];
    ath_template template;
    ath_memory memory;
    ath_arena arena; // registrations and documents
    ATH_ARRAY(ath_document) documents;
    ath_report report;
    ath_reader_hook reader;
    bool is_reading; // a load is under way, and the reader may not start another
    bool is_ready;   // the modules have declared themselves, and there is a catalog
    int64_t holders; // its creator, and each world
    int64_t serials; // see ath_block_pool
};

// Content with nothing in it. Register with it, then call ath_compile().
ath_content *ath_start_content(ath_allocator allocator);
void ath_hold_content(ath_content *content);

// Starts a load or a registration: forgets the old diagnostics, and refuses content that is in use.
ath_result ath_begin_change(ath_content *content);
// Replaces the catalog with one built from the registry and the documents, unless the report has or gains errors.
ath_result ath_compile(ath_content *content);
// Adds documents and compiles; on failure drops them again. Either way takes over the arena that holds them.
ath_result ath_add_documents(ath_content *content, const ath_document *documents, uint32_t count, ath_arena *arena);

// Loads the embedded stock content, as the first compilation. Whatever reads files supplies this.
ath_result ath_load_stock(ath_content *content);

// For modules' `declare`. A built-in component says which constant of the public headers it is.
void ath_declare_component(ath_content *content, ath_id id, ath_component_def def);
// Unlike a host's hook, a module's changes the world directly, and must cope with what its changes set off.
// Its `user` is the component's ath_component.
void ath_declare_hook(ath_content *content, ath_id component, ath_hook_fn *hook);
// The same, for a hook that only keeps track of who has the component. Of a module's hooks, only these and those of
// `position` run when an entity moves between worlds, which is neither a birth nor a death.
void ath_declare_index(ath_content *content, ath_id component, ath_hook_fn *hook);
void ath_declare_listener(ath_content *content, uint32_t signal, ath_id needs, ath_listener_fn *run);
void ath_add_listener(ath_content *content, ath_listener listener);
void ath_declare_effects(ath_content *content, const ath_effect_def *effects, uint32_t count);

#endif
