#include "support/loading.h"

static void join_diagnostics(const ath_content *content, char *text, size_t size) {
    uint32_t count = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    *text = '\0';
    for (uint32_t i = 0; i < count; i++) {
        APPEND_WITHIN(text, size, "%s\n", diagnostics[i].text);
    }
}

void assert_diagnostics(const ath_content *content, const char *expected) {
    char text[4096];
    join_diagnostics(content, text, sizeof text);
    assert_string_equal(text, expected);
}

void assert_loads(ath_content *content, const char *name, const char *text, size_t length) {
    if (ath_load(content, &(ath_source){name, text, length}, 1) != ATH_OK) {
        assert_diagnostics(content, "");
        fail();
    }
}

void assert_mistakes(const char *name, const mistake *mistakes, size_t count) {
    ath_content *const content = ath_create_content(NULL);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const ath_result result = ath_load_text(content, name, mistakes[i].text);
        uint32_t reported = 0;
        ath_diagnostics(content, &reported);
        if (result != ATH_ERROR_CONTENT || reported != 1 || !has_diagnostic(content, mistakes[i].expected)) {
            char text[600];
            join_diagnostics(content, text, sizeof text);
            print_error("loading: %.200s\nexpected: %s\ngot: %s\n", mistakes[i].text, mistakes[i].expected, text);
            wrong++;
        }
    }
    ath_destroy_content(content);
    assert_int_equal(wrong, 0);
}

const void *definition_of(const ath_content *content, ath_kind kind, const char *name) {
    const void *const definition = ath_definition(content, kind, ath_find(content, kind, name));
    if (!definition) {
        fail_msg("there is no %s called %s", ath_kind_name(kind), name);
    }
    return definition;
}

void describe_doc(const ath_content *content, const ath_doc *doc, char *text, size_t size) {
    static const char *const starts[] = {"null", "", "'", "[", "{"};
    static const char *const ends[] = {"", "", "'", "]", "}"};
    uint32_t count = 0;
    const ath_doc *const children = ath_content_items(content, doc->children, &count);
    APPEND_WITHIN(text, size, "%s%s", starts[doc->type], ath_content_string(content, doc->text));
    for (uint32_t i = 0; i < count; i++) {
        APPEND_WITHIN(text, size, "%s%s%s", i ? " " : "", ath_content_string(content, children[i].key),
                      doc->type == ATH_DOC_MAP ? ":" : "");
        describe_doc(content, &children[i], text, size);
    }
    APPEND_WITHIN(text, size, "%s", ends[doc->type]);
}

static void describe_item(const ath_content *content, const ath_field *field, const void *item, char *text,
                          size_t size) {
    switch (field->type) {
    case ATH_TYPE_STRUCT: describe_struct(content, field->shape, item, text, size); break;
    case ATH_TYPE_DOC: describe_doc(content, item, text, size); break;
    case ATH_TYPE_STRING: APPEND_WITHIN(text, size, "%s", ath_content_string(content, *(const ath_text *)item)); break;
    case ATH_TYPE_REF: APPEND_WITHIN(text, size, "%s", ath_name_of(content, field->kind, *(const ath_id *)item)); break;
    case ATH_TYPE_ENUM: APPEND_WITHIN(text, size, "%s", field->choices[*(const int32_t *)item]); break;
    default: APPEND_WITHIN(text, size, "%g", ath_field_number(field, item)); break;
    }
}

static void describe_list(const ath_content *content, const ath_field *field, ath_list list, char *text, size_t size) {
    uint32_t count = 0;
    const char *const items = ath_content_items(content, list, &count);
    APPEND_WITHIN(text, size, "[");
    for (size_t i = 0; i < count; i++) {
        APPEND_WITHIN(text, size, "%s", i ? " " : "");
        describe_item(content, field, items + i * ath_field_size(field), text, size);
    }
    APPEND_WITHIN(text, size, "]");
}

void describe_struct(const ath_content *content, const ath_shape *shape, const void *value, char *text, size_t size) {
    APPEND_WITHIN(text, size, "{");
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const void *const member = (const char *)value + field->offset;
        APPEND_WITHIN(text, size, "%s%s:", i ? " " : "", field->name);
        if (field->flags & ATH_FIELD_LIST) {
            describe_list(content, field, *(const ath_list *)member, text, size);
        } else {
            describe_item(content, field, member, text, size);
        }
    }
    APPEND_WITHIN(text, size, "}");
}

void assert_component(const ath_content *content, const char *prefab, const char *component, const char *expected) {
    const ath_id id = ath_find(content, ATH_KIND_COMPONENT, component);
    assert_true(id);
    const ath_prefab *const definition = definition_of(content, ATH_KIND_PREFAB, prefab);
    uint32_t count = 0;
    const ath_part *const parts = ath_content_items(content, definition->components, &count);
    char text[1024] = "";
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].kind == id) {
            describe_struct(content, ath_shape_of(content, ATH_KIND_COMPONENT, id),
                            ath_content_items(content, parts[i].value, NULL), text, sizeof text);
        }
    }
    assert_string_equal(text, expected);
}

static size_t put_unit(char *bytes, size_t at, uint32_t unit, encoding saved_as) {
    bytes[at + (saved_as == UTF16_BIG)] = (char)(unit & 0xFFU);
    bytes[at + (saved_as != UTF16_BIG)] = (char)(unit >> 8U);
    return at + 2;
}

size_t encode(const char *text, encoding saved_as, char *bytes) {
    if (saved_as < UTF16_LITTLE) {
        return (size_t)sprintf(bytes, "%s%s", saved_as == UTF8 ? "" : "\xEF\xBB\xBF", text);
    }
    size_t length = put_unit(bytes, 0, 0xFEFF, saved_as);
    for (const unsigned char *at = (const unsigned char *)text; *at; at += *at < 0x80 ? 1 : 2) {
        length = put_unit(bytes, length, *at < 0x80 ? *at : (*at & 0x1FU) << 6U | (at[1] & 0x3FU), saved_as);
    }
    return length;
}
