// Content: create it, register the host's own things, load files, then make worlds from it.
#ifndef ATHANOR_CONTENT_H
#define ATHANOR_CONTENT_H

#include "athanor/reflect.h"

ATH_BEGIN_DECLS

typedef struct ath_source {
    const char *path; // shown in diagnostics; includes are relative to it
    const char *text; // NULL to read the file at `path`
    size_t length;
} ath_source;

typedef struct ath_tree ath_tree;

typedef struct ath_reader_hook {
    // Optional. Is asked first for each source, stock and included ones too. It either builds the source's tree with
    // the calls of athanor/tree.h and returns true, or leaves the source to the library.
    bool (*read)(ath_tree *tree, const ath_source *source, void *user);
    void *user;
} ath_reader_hook;

typedef struct ath_diagnostic ath_diagnostic;

typedef struct ath_failure_hook {
    // Optional. If ath_create_content() fails, is given each error in the stock content; none if memory ran out.
    void (*report)(const ath_diagnostic *error, void *user);
    void *user;
} ath_failure_hook;

typedef struct ath_content_def {
    ath_allocator allocator;
    bool stock; // load the embedded stock content first; true by default
    ath_reader_hook reader;
    ath_failure_hook failure;
} ath_content_def;

typedef enum ath_problem {
    ATH_PROBLEM_FILE,
    ATH_PROBLEM_SYNTAX,
    ATH_PROBLEM_UNKNOWN_KEY,
    ATH_PROBLEM_UNKNOWN_NAME,
    ATH_PROBLEM_DUPLICATE,
    ATH_PROBLEM_MISSING,
    ATH_PROBLEM_TYPE,
    ATH_PROBLEM_RANGE,
    ATH_PROBLEM_RULE,
    ATH_PROBLEM_LIMIT,
} ath_problem;

struct ath_diagnostic {
    ath_problem problem;
    bool is_error; // otherwise a warning
    const char *file;
    uint32_t line, column; // from 1; 0 when the whole file is meant
    const char *message;
    const char *text; // "file:line:column: error: message", free of control characters
};

typedef enum ath_metric { ATH_EUCLIDEAN, ATH_CHEBYSHEV, ATH_MANHATTAN } ath_metric;

typedef struct ath_phase_setting {
    ath_id system;
    int32_t every; // runs on every Nth tick; 0 is off
} ath_phase_setting;

typedef struct ath_settings {
    ath_time tick;
    ath_amount ceiling;
    int32_t distance; // ath_metric
    ath_list phases;  // of ath_phase_setting
} ath_settings;

typedef struct ath_prefab {
    ath_id parent;
    ath_list components; // of ath_part, the parent's included
    uint32_t lane;       // private
} ath_prefab;

typedef enum ath_origin {
    ATH_FROM_CODE,    // built in or registered
    ATH_FROM_STOCK,   //
    ATH_FROM_FILE,    // by name in a loaded file
    ATH_FROM_MENTION, // a tag or a stage, or written in place inside something else
} ath_origin;

ATH_API ath_content_def ath_default_content_def(void);
// `def` may be NULL. Returns NULL when memory runs out or the stock content does not load.
ATH_API ath_content *ath_create_content(const ath_content_def *def);
// Worlds keep their content alive, so this may come before or after they are destroyed.
ATH_API void ath_destroy_content(ath_content *content);

// Loads YAML, JSON or Chrysalis XML, with the files that they include. Sources of one call may refer to each other
// and to earlier loads. Every call checks all the content again, so give many files in one call.
// A failed load changes nothing. Content that a world uses cannot load more.
ATH_API ath_result ath_load(ath_content *content, const ath_source *sources, uint32_t count);
ATH_API ath_result ath_load_file(ath_content *content, const char *path);
ATH_API ath_result ath_load_text(ath_content *content, const char *name, const char *text);

// The errors and warnings of the last load or registration, in file order. They last until the next.
ATH_API const ath_diagnostic *ath_diagnostics(const ath_content *content, uint32_t *count);

typedef void ath_write_fn(const char *bytes, size_t length, void *user);

// Writes all that has been loaded, but for the stock content, as one YAML file that loads to the same.
// ATH_ERROR_CONTENT means that a prefab is named after a file whose name is not UTF-8.
ATH_API ath_result ath_dump(const ath_content *content, ath_write_fn *write, void *user);

// Makes `name` a top-level key of content files, loaded and checked by `shape`.
// Returns an id of ATH_KIND_SECTION, or 0 with a diagnostic. ath_definition() gives NULL if no file has the section.
ATH_API ath_id ath_register_section(ath_content *content, const char *name, const ath_shape *shape);

// Returns 0 for an unknown name. Ids stay the same across later loads, but for those of origin ATH_FROM_MENTION.
ATH_API ath_id ath_find(const ath_content *content, ath_kind kind, const char *name);
// The definition that a misspelt name most likely means, or 0.
ATH_API ath_id ath_find_near(const ath_content *content, ath_kind kind, const char *name);
// Ids run from 1 to this count.
ATH_API uint32_t ath_count_of(const ath_content *content, ath_kind kind);
// As it was spelt where it was defined; "" for an unknown id.
ATH_API const char *ath_name_of(const ath_content *content, ath_kind kind, ath_id id);
ATH_API ath_origin ath_origin_of(const ath_content *content, ath_kind kind, ath_id id);
// "damage type", for messages.
ATH_API const char *ath_kind_name(ath_kind kind);

// The loaded struct (ath_spell, ath_status, ath_prefab) or a component's default value. NULL for an unknown id.
ATH_API const void *ath_definition(const ath_content *content, ath_kind kind, ath_id id);
ATH_API const ath_shape *ath_shape_of(const ath_content *content, ath_kind kind, ath_id id);
ATH_API const ath_settings *ath_get_settings(const ath_content *content);

// Strings and lists inside definitions. Never NULL for a string; `count` may be NULL.
ATH_API const char *ath_content_string(const ath_content *content, ath_text text);
ATH_API const void *ath_content_items(const ath_content *content, ath_list list, uint32_t *count);

ATH_END_DECLS

#endif
