// The life of a content object, and looking things up in it.
#include "content/content.h"

#include "ecs/checks.h"

ath_content_def ath_default_content_def(void) {
    return (ath_content_def){.stock = true};
}

ath_content *ath_start_content(ath_allocator allocator) {
    ath_memory memory = ath_make_memory(allocator);
    ath_content *const content = ath_allocate(&memory, sizeof *content);
    if (content) {
        content->memory = memory;
        content->report.memory = &content->memory;
        content->holders = 1;
    }
    return content;
}

void ath_hold_content(ath_content *content) {
    ath_atomic_add(&content->holders, 1);
}

void ath_destroy_content(ath_content *content) {
    if (!content || ath_atomic_add(&content->holders, -1) > 0) {
        return;
    }
    ath_clear_report(&content->report);
    ath_memory memory = content->memory;
    ath_free_catalog(&memory, &content->catalog);
    ATH_FREE_ARRAY(&memory, &content->registry.named);
    ATH_FREE_ARRAY(&memory, &content->registry.hooks);
    ATH_FREE_ARRAY(&memory, &content->registry.listeners);
    ATH_FREE_ARRAY(&memory, &content->documents);
    ath_arena_free(&memory, &content->arena);
    ath_free(&memory, content, sizeof *content);
}

ath_result ath_begin_change(ath_content *content) {
    if (!content) {
        return ATH_ERROR_ARGUMENT;
    }
    if (content->is_reading) {
        return ATH_ERROR_STATE;
    }
    if (content->is_ready) {
        ath_clear_report(&content->report);
        content->memory.failed = false;
    }
    if (ath_atomic_add(&content->holders, 0) > 1) {
        ath_error(&content->report, (ath_spot){0}, ATH_PROBLEM_RULE, "content cannot change while a world uses it");
        return ATH_ERROR_STATE;
    }
    return ATH_OK;
}

ath_result ath_add_documents(ath_content *content, const ath_document *documents, uint32_t count, ath_arena *arena) {
    const uint32_t before = content->documents.count;
    for (uint32_t i = 0; i < count; i++) {
        (void)ATH_PUSH(&content->memory, &content->documents, documents[i]);
    }
    const ath_result result = ath_compile(content);
    if (result == ATH_OK) {
        ath_arena_adopt(&content->arena, arena);
    } else {
        content->documents.count = before;
        ath_arena_free(&content->memory, arena);
    }
    return result;
}

const ath_diagnostic *ath_diagnostics(const ath_content *content, uint32_t *count) {
    if (count) {
        *count = content ? content->report.list.count : 0;
    }
    return content ? content->report.list.items : NULL;
}

static bool has_kind(const ath_content *content, ath_kind kind) {
    return content && (uint32_t)kind < ATH_KIND_COUNT;
}

static const ath_def *def_or_blank(const ath_content *content, ath_kind kind, ath_id id) {
    static const ath_def blank = {.name = ""};
    const bool known = has_kind(content, kind) && ath_is_defined(&content->catalog, kind, id);
    return known ? ath_def_of(&content->catalog, kind, id) : &blank;
}

ath_id ath_find(const ath_content *content, ath_kind kind, const char *name) {
    return has_kind(content, kind) && name ? ath_id_of(&content->catalog, kind, name) : 0;
}

ath_id ath_find_near(const ath_content *content, ath_kind kind, const char *name) {
    return has_kind(content, kind) && name ? ath_nearest_def(&content->catalog, kind, name) : 0;
}

uint32_t ath_count_of(const ath_content *content, ath_kind kind) {
    return has_kind(content, kind) ? ath_def_count(&content->catalog, kind) : 0;
}

const char *ath_name_of(const ath_content *content, ath_kind kind, ath_id id) {
    return def_or_blank(content, kind, id)->name;
}

ath_origin ath_origin_of(const ath_content *content, ath_kind kind, ath_id id) {
    return def_or_blank(content, kind, id)->origin;
}

const void *ath_definition(const ath_content *content, ath_kind kind, ath_id id) {
    return def_or_blank(content, kind, id)->data;
}

const ath_shape *ath_shape_of(const ath_content *content, ath_kind kind, ath_id id) {
    return def_or_blank(content, kind, id)->shape;
}

bool ath_is_read_only(const ath_content *content, ath_id component) {
    const ath_component_def *const def = def_or_blank(content, ATH_KIND_COMPONENT, component)->code;
    return def && def->read_only;
}

const ath_settings *ath_get_settings(const ath_content *content) {
    return content ? &content->catalog.settings : NULL;
}

const char *ath_content_string(const ath_content *content, ath_text text) {
    return content ? ath_heap_read(&content->catalog.heap, text, NULL) : "";
}

const void *ath_content_items(const ath_content *content, ath_list list, uint32_t *count) {
    if (count) {
        *count = 0;
    }
    return content ? ath_heap_read(&content->catalog.heap, list, count) : NULL;
}
