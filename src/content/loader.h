// The state of one compilation, shared by the files that turn document trees into definitions.
#ifndef ATH_CONTENT_LOADER_H
#define ATH_CONTENT_LOADER_H

#include "content/content.h"

// The way from a definition down to the value being loaded. It names what is defined in place.
typedef struct ath_trail {
    const struct ath_trail *outer;
    const char *name; // NULL for an item of a list
    uint32_t item;
} ath_trail;

typedef struct ath_constant {
    const char *name; // "group.name"
    const ath_node *key, *value;
    bool is_stock;
} ath_constant;

struct ath_loader {
    ath_content *content;
    ath_catalog *catalog;
    ath_memory *memory;
    ath_report *report;
    ath_arena scratch; // lasts for the definition being loaded, or for the linking
    const ath_trail *trail;
    ath_kind kind; // and id of the named definition being loaded
    ath_id id;
    uint32_t depth;
    uint64_t expanded, compared; // work done for constants, and for suggestions
    uint32_t defined;            // definitions and constants
    uint64_t inherited;          // entries copied from parents
    uint64_t unread_sections;    // a bit for each kind whose section was there but could not be read
    ath_time tick;               // 0 until the settings have loaded
    ATH_ARRAY(ath_constant) constants;
    ath_names constant_names, constant_groups;
};

// How a struct is being loaded.
typedef struct ath_reading {
    uint64_t inherited;          // a bit for each field that has a value already
    bool is_patch;               // the rest of the value is not known until it is applied
    const ath_shape *also_known; // keys that the caller has taken out, to suggest with the rest
    uint64_t given;              // a bit for each field that has been written
} ath_reading;

struct ath_check {
    ath_loader *loader;
    const ath_shape *shape;
    const ath_node *node;
    ath_reading *reading;
};

static inline bool ath_should_stop(const ath_loader *loader) {
    return loader->memory->failed || loader->report->is_cut_short;
}

// Zeroed memory that lasts as long as the catalog, or as long as `scratch`.
void *ath_catalog_memory(ath_loader *loader, size_t size);
void *ath_scratch_memory(ath_loader *loader, size_t size);
ath_text ath_store_text(ath_loader *loader, const char *text);
// Whether the node has the type; if not, reports "'what' must be ...".
bool ath_expect(ath_loader *loader, const ath_node *node, ath_node_type type, const char *what);
// Shows a name to the guess, until so many have been compared that suggestions cost too much. False from then on.
bool ath_consider_within_budget(ath_loader *loader, ath_guess *guess, const char *known);
// Reports that content has more than `most` of something, and stops the load.
void ath_refuse_excess(ath_loader *loader, ath_spot spot, uint32_t most, const char *noun);
// Counts a definition or a constant. Past the limit, the load stops.
void ath_count_definition(ath_loader *loader, ath_spot spot);
// Adds a definition, and counts it. 0 if memory runs out.
ath_id ath_define(ath_loader *loader, ath_kind kind, const char *name, ath_origin origin, ath_spot spot);
// Counts entries copied from a parent. False, with an error, past the limit.
bool ath_may_inherit(ath_loader *loader, const ath_node *node, uint32_t count);
// Among a mapping's keys or a list's items. The builder catches only keys that are spelt the same.
void ath_report_repeated_names(ath_loader *loader, const ath_node *node, const char *noun);
// Whether the key is the one that the caller deals with. Reports it if `*first` shows that it came before.
bool ath_is_skipped(ath_loader *loader, const ath_node *key, const char *skip, const ath_node **first);
// The id that a name stands for; 0, with an error and a suggestion, if there is none.
ath_id ath_resolve_name(ath_loader *loader, ath_kind kind, const ath_node *name);
// A tag or an attribute needs no definition, so a misspelt one would pass unseen. Where something has one, that is
// noted; a use of one that nothing has is then warned of, once all has loaded.
void ath_note_provided(ath_check *check, ath_kind kind, ath_id id);
void ath_note_needed(ath_check *check, const char *field, ath_kind kind, ath_id id);
void ath_warn_of_unprovided(ath_loader *loader);
// That a list of component ids has none that only the simulation writes.
void ath_check_removable(ath_check *check, const char *field, ath_list components);
// A definition named after the trail, with zeroed data of its kind's shape.
ath_id ath_define_in_place(ath_loader *loader, ath_kind kind, const ath_node *node);

// decode.c: structs and lists.
void ath_set_defaults(ath_loader *loader, const ath_shape *shape, void *value);
void ath_decode_struct(ath_loader *loader, const ath_shape *shape, const ath_node *node, void *value, ath_reading *how);

// scalars.c: everything that is written as one word, and free-form documents.
void ath_decode_scalar(ath_loader *loader, const ath_field *field, const ath_node *node, void *item);
void ath_decode_doc(ath_loader *loader, const ath_node *node, ath_doc *doc);
// False when the node is not written as true or false.
bool ath_read_bool(const ath_node *node, bool *value);

// parts.c: components and effects with their values.
// What any effect, or any condition, takes besides its own keys. NULL for other kinds.
const ath_shape *ath_common_keys(ath_kind kind);
void ath_decode_part(ath_loader *loader, const ath_field *field, const ath_node *node, ath_part *part);
// Puts the mapping's entries, but for the key `skip`, on top of `inherited`. The result is scratch memory, or NULL.
ath_part *ath_decode_parts(ath_loader *loader, const ath_field *field, const ath_node *map, ath_list inherited,
                           const char *skip, uint32_t *count);
// So that hooks run in the order of the modules, however the keys were written. What is taken away comes last; returns
// how many come before that.
uint32_t ath_sort_parts(ath_part *parts, uint32_t count);

// constants.c
void ath_declare_constants(ath_loader *loader, const ath_node *groups, bool is_stock);
// Reports constants that name unknown ones, even if nothing uses them.
void ath_check_constants(ath_loader *loader);
// Lists their names in the catalog.
void ath_list_constants(ath_loader *loader);
// The node itself, or the constant that it names. NULL after an error.
const ath_node *ath_resolve(ath_loader *loader, const ath_node *node);

// prefabs.c
extern const ath_shape ath_prefab_shape;
void ath_load_prefab(ath_loader *loader, ath_id id);

// components.c: those that content declares, and the tables for all.
void ath_load_components(ath_loader *loader);

// settings.c
void ath_load_settings(ath_loader *loader);

// replacements.c: moves errors in stock content to the definitions of the user's that brought them about.
void ath_blame_replacements(ath_loader *loader);

// compile.c
bool ath_is_built_in_section(const ath_content *content, const char *name);
// The prefab that a loaded file is as a whole, or NULL if it is a file of sections.
const ath_def *ath_prefab_of_file(const ath_content *content, const ath_document *document, ath_memory *memory,
                                  ath_arena *scratch);

#endif
