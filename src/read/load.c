// Reads sources and the files that they include, and hands the documents to the content.
#include "content/content.h"
#include "read/files.h"
#include "read/stock.h"
#include "read/tree.h"

enum { MOST_FILES = 10000 };

typedef struct wanted_file {
    ath_source source;
    const char *identity;
    ath_spot wanted_at;
} wanted_file;

typedef struct loading {
    ath_content *content;
    ath_arena arena;
    ATH_ARRAY(wanted_file) wanted;
    ATH_ARRAY(ath_document) documents;
    ath_names identities, text_names; // of the files, and of the texts from memory, loaded or wanted
    ath_bytes bytes;
    bool is_stock;
    bool is_incomplete; // a file could not be read to its end
} loading;

// False if the name was there already.
static bool add_new(loading *load, ath_names *names, const char *name) {
    return name && !ath_names_find(names, name) && ath_names_add(&load->content->memory, names, name, 1);
}

// Text from memory is known by its name, so that other text can include it.
static void note_text(loading *load, const char *path) {
    add_new(load, &load->text_names, ath_shortest_path(&load->content->memory, &load->arena, path));
}

static bool is_in_memory(loading *load, const char *path) {
    const char *const name =
        load->text_names.count ? ath_shortest_path(&load->content->memory, &load->arena, path) : NULL;
    return name && ath_names_find(&load->text_names, name);
}

static void note_earlier_loads(loading *load) {
    for (uint32_t i = 0; i < load->content->documents.count; i++) {
        const ath_document *const document = &load->content->documents.items[i];
        if (document->identity) {
            add_new(load, &load->identities, document->identity);
        } else if (!document->is_stock) {
            note_text(load, document->path);
        }
    }
}

static void want(loading *load, ath_source source, ath_spot wanted_at) {
    ath_memory *const memory = &load->content->memory;
    const char *const identity = source.text ? NULL : ath_file_identity(memory, &load->arena, source.path);
    if (identity && !add_new(load, &load->identities, identity)) {
        return;
    }
    if (load->wanted.count == MOST_FILES) {
        ath_error(&load->content->report, wanted_at, ATH_PROBLEM_LIMIT, "one load can take at most %d files",
                  MOST_FILES);
        load->is_incomplete = load->content->report.is_cut_short = true;
        return;
    }
    // What is not on disk may still come from the host's reader, and is then known by its name too.
    if (!identity) {
        note_text(load, source.path);
    }
    (void)ATH_PUSH(memory, &load->wanted, ((wanted_file){source, identity, wanted_at}));
}

static void want_includes(loading *load, const ath_document *document) {
    const ath_node *const includes = ath_child(document->root, "include");
    const bool is_list = includes && includes->type == ATH_NODE_LIST;
    const uint32_t count = is_list ? includes->count : includes && includes->type != ATH_NODE_NULL;
    for (uint32_t i = 0; i < count && !load->content->report.is_cut_short; i++) {
        const ath_node *const name = is_list ? includes->children[i] : includes;
        if (name->type != ATH_NODE_SCALAR) {
            ath_error(&load->content->report, name->spot, ATH_PROBLEM_TYPE, "'include' takes paths of files, not %s",
                      ath_node_noun(name));
            load->is_incomplete = true;
            continue;
        }
        const char *const path = ath_path_beside(&load->content->memory, &load->arena, document->path, name->text);
        if (path && !is_in_memory(load, path)) {
            want(load, (ath_source){.path = path}, name->spot);
        }
    }
}

// False if the file cannot be read.
static bool fill_tree(loading *load, ath_tree *tree, wanted_file file) {
    const ath_reader_hook reader = load->content->reader;
    if (reader.read && reader.read(tree, &file.source, reader.user)) {
        return true;
    }
    if (file.source.text) {
        ath_tree_parse(tree, file.source.text, file.source.length);
        return true;
    }
    const bool is_read = ath_read_file(&load->content->report, file.wanted_at, file.source.path, &load->bytes);
    if (is_read) {
        ath_tree_parse(tree, load->bytes.items, load->bytes.count);
    }
    return is_read;
}

static void read_wanted(loading *load, wanted_file file) {
    ath_tree tree = {.builder = {.report = &load->content->report, .arena = &load->arena}, .path = file.source.path};
    load->is_incomplete |= !fill_tree(load, &tree, file);
    const ath_document document = {ath_finish_tree(&tree), file.source.path, file.identity, load->is_stock};
    load->is_incomplete |= tree.builder.has_failed;
    if (document.root && ATH_PUSH(&load->content->memory, &load->documents, document)) {
        want_includes(load, &document);
    }
}

// Without the whole of a file, every use of what it defines would be one more error, and none of them the cause.
static ath_result finish(loading *load) {
    ath_content *const content = load->content;
    if (!load->is_incomplete && !content->report.is_cut_short && !content->memory.failed) {
        return ath_add_documents(content, load->documents.items, load->documents.count, &load->arena);
    }
    ath_arena_free(&content->memory, &load->arena);
    ath_sort_report(&content->report);
    return content->memory.failed ? ATH_ERROR_MEMORY : ATH_ERROR_CONTENT;
}

static ath_result load_sources(ath_content *content, const ath_source *sources, uint32_t count, bool is_stock) {
    loading load = {.content = content, .is_stock = is_stock, .identities.is_exact = true, .text_names.is_exact = true};
    note_earlier_loads(&load);
    for (uint32_t i = 0; i < count && !content->report.is_cut_short; i++) {
        ath_source source = sources[i];
        source.path = ath_arena_string(&content->memory, &load.arena, source.path, strlen(source.path));
        if (source.path) {
            want(&load, source, (ath_spot){source.path});
        }
    }
    content->is_reading = true;
    for (uint32_t i = 0; i < load.wanted.count && !content->memory.failed && !content->report.is_cut_short; i++) {
        read_wanted(&load, load.wanted.items[i]);
    }
    content->is_reading = false;
    ATH_FREE_ARRAY(&content->memory, &load.bytes);
    ATH_FREE_ARRAY(&content->memory, &load.wanted);
    ath_names_free(&content->memory, &load.identities);
    ath_names_free(&content->memory, &load.text_names);
    const ath_result result = finish(&load);
    ATH_FREE_ARRAY(&content->memory, &load.documents);
    return result;
}

ath_result ath_load_stock(ath_content *content) {
    return load_sources(content, ath_stock_files, ath_stock_file_count, true);
}

ath_result ath_load(ath_content *content, const ath_source *sources, uint32_t count) {
    const ath_result result = ath_begin_change(content);
    if (result != ATH_OK) {
        return result;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!sources || !sources[i].path) {
            ath_error(&content->report, (ath_spot){0}, ATH_PROBLEM_FILE, "each source needs a path, and text its text");
            return ATH_ERROR_ARGUMENT;
        }
    }
    return load_sources(content, sources, count, false);
}

ath_result ath_load_file(ath_content *content, const char *path) {
    return ath_load(content, &(ath_source){.path = path}, 1);
}

ath_result ath_load_text(ath_content *content, const char *name, const char *text) {
    return ath_load(content, &(ath_source){text ? name : NULL, text, text ? strlen(text) : 0}, 1);
}
