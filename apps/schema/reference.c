// The content reference, in Markdown: a table of keys for each section, and for each kind of part.
#include "schema/schema.h"

#include "scenario/text.h"
#include "schema/tables.h"

#include <string.h>

// A limit this large is there for the arithmetic, and tells a designer nothing.
static const double large = 1e6;

typedef struct page {
    const ath_content *content;
    ath_write_fn *write;
    void *user;
} page;

static void put(const page *out, const char *text) {
    out->write(text, strlen(text), out->user);
}

// Names and help may be a user's, and must stay text inside one cell.
static void put_text(const page *out, const char *text) {
    text_line safe = {0};
    text_add(&safe, text ? text : "");
    for (const char *at = safe.text; *at; at++) {
        put(out, strchr("\\`*_[]<>|&", *at) ? "\\" : "");
        out->write(at, 1, out->user);
    }
}

// A struct with one key, which can stand for the whole, is described as that key.
static const ath_field *sole_field(const ath_shape *shape) {
    uint32_t written = 0;
    for (uint32_t i = 0; i < shape->field_count; i++) {
        written += ath_field_is_written(&shape->fields[i]);
    }
    return written == 1 ? schema_shorthand(shape) : NULL;
}

static void add_range(text_line *line, const ath_field *field) {
    const bool has_range = field->min != 0 || field->max != 0;
    if (has_range && field->max < large) {
        text_format(line, ", %g to %g", field->min, field->max);
    } else if (has_range && field->min > -large) {
        text_format(line, ", from %g", field->min);
    }
}

static void add_choices(text_line *line, const ath_field *field) {
    for (uint32_t i = 0; field->choices && field->choices[i]; i++) {
        text_format(line, "%s%s", i || field->type != ATH_TYPE_ENUM ? " / " : "", field->choices[i]);
    }
}

static void add_type(text_line *line, const ath_field *field);

static void add_struct_type(text_line *line, const ath_shape *shape) {
    if (sole_field(shape)) {
        add_type(line, sole_field(shape));
    } else {
        text_add(line, shape->flags & ATH_SHAPE_TUPLE ? "keys, or their values in a list" : "keys");
    }
}

static void add_keyed_type(text_line *line, const ath_field *field) {
    if (field->type == ATH_TYPE_PART) {
        text_format(line, "%ss by name", ath_kind_name(field->kind));
        return;
    }
    const ath_field *const key = &field->shape->fields[0];
    const ath_field *const value = schema_entry_value(field->shape);
    text_format(line, "for each %s: ", key->name);
    if (value) {
        add_type(line, value);
    } else {
        text_add(line, "keys");
    }
}

static void add_type(text_line *line, const ath_field *field) {
    static const char *const words[] = {
        [ATH_TYPE_BOOL] = "bool",     [ATH_TYPE_INT] = "int",
        [ATH_TYPE_LONG] = "int",      [ATH_TYPE_FLOAT] = "float",
        [ATH_TYPE_AMOUNT] = "amount", [ATH_TYPE_TIME] = "time",
        [ATH_TYPE_ENUM] = "",         [ATH_TYPE_STRING] = "string",
        [ATH_TYPE_DOC] = "anything",  [ATH_TYPE_ENTITY] = "entity, set by the game",
    };
    if (schema_field_is(field, ATH_FIELD_KEYED)) {
        add_keyed_type(line, field);
        return;
    }
    text_add(line, schema_field_is(field, ATH_FIELD_LIST) ? "list of " : "");
    if (field->type == ATH_TYPE_STRUCT) {
        add_struct_type(line, field->shape);
    } else if (field->type == ATH_TYPE_REF || field->type == ATH_TYPE_PART) {
        text_add(line, ath_kind_name(field->kind));
        text_add(line, schema_field_is(field, ATH_FIELD_INLINE) ? ", or its keys" : "");
    } else {
        text_add(line, words[field->type]);
        add_range(line, field);
        add_choices(line, field);
    }
}

static void add_default(text_line *line, const ath_field *field) {
    if (field->flags & (ATH_FIELD_REQUIRED | ATH_FIELD_LIST)) {
        text_add(line, schema_field_is(field, ATH_FIELD_REQUIRED) ? "required" : "");
    } else if (schema_default_word(field)) {
        text_add(line, schema_default_word(field));
    } else if (field->initial != 0 && field->type == ATH_TYPE_BOOL) {
        text_add(line, "true");
    } else if (field->initial >= large || field->initial <= -large) {
        text_add(line, "no limit");
    } else if (field->initial != 0) {
        text_format(line, "%g", field->initial);
    }
}

static void put_row(const page *out, const char *path, const ath_field *field, const char *help) {
    text_line type = {0};
    text_line initial = {0};
    if (field) {
        add_type(&type, field);
        add_default(&initial, field);
    }
    const char *const cells[] = {path, type.text, initial.text, help};
    for (uint32_t i = 0; i < COUNT_OF(cells); i++) {
        put(out, "| ");
        put_text(out, cells[i]);
        put(out, " ");
    }
    put(out, "|\n");
}

static void put_keys(const page *out, const char *outer, const ath_shape *shape, uint32_t first);

static void put_inner_keys(const page *out, const char *path, const ath_field *field) {
    const bool is_keyed = schema_field_is(field, ATH_FIELD_KEYED);
    if (field->type == ATH_TYPE_REF && schema_inline_shape(out->content, field) &&
        !ath_describe_kind(out->content, field->kind).section) {
        put_keys(out, path, schema_inline_shape(out->content, field), 0);
    } else if (field->type == ATH_TYPE_STRUCT) {
        const ath_field *const only = is_keyed ? schema_entry_value(field->shape) : sole_field(field->shape);
        if (only) {
            put_inner_keys(out, path, only);
        } else {
            put_keys(out, path, field->shape, is_keyed);
        }
    }
}

static void put_keys(const page *out, const char *outer, const ath_shape *shape, uint32_t first) {
    for (uint32_t i = first; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        text_line path = {0};
        text_format(&path, "%s%s%s", outer, *outer ? "." : "", field->name);
        text_line label = path;
        text_add(&label, schema_field_is(field, ATH_FIELD_SHORTHAND) ? " †" : "");
        // A shape may hold a list of itself; the path then fills up.
        if (ath_field_is_written(field) && path.length < sizeof path.text / 4) {
            put_row(out, label.text, field, field->help);
            put_inner_keys(out, path.text, field);
        }
    }
}

static void start_table(const page *out, const char *title, const char *note) {
    put(out, "\n## ");
    put_text(out, title);
    put(out, "\n\n");
    put(out, note);
    put(out, "| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
}

static void put_section(const page *out, const char *name, const ath_shape *shape) {
    start_table(out, name, "");
    put_keys(out, "", shape, 0);
}

static void put_part(const page *out, ath_kind kind, ath_id id) {
    const char *const name = ath_name_of(out->content, kind, id);
    const ath_shape *const shape = ath_shape_of(out->content, kind, id);
    const char *const alias = kind == ATH_KIND_COMPONENT ? ath_alias_of(out->content, id) : "";
    text_line help = {0};
    text_add(&help, ath_help_of(out->content, kind, id));
    if (*alias) {
        text_format(&help, " Also written '%s'.", alias);
    }
    const ath_field *const only = sole_field(shape);
    put_row(out, name, only, help.text);
    if (only) {
        put_inner_keys(out, name, only);
    } else {
        put_keys(out, name, shape, 0);
    }
}

static void put_parts(const page *out, ath_kind kind, const char *title, const char *note) {
    const ath_shape *const common_keys = ath_describe_kind(out->content, kind).common_keys;
    start_table(out, title, note);
    if (common_keys) {
        put_keys(out, "(any)", common_keys, 0);
    }
    for (ath_id id = 1; id <= ath_count_of(out->content, kind); id++) {
        if (schema_is_offered(out->content, kind, id)) {
            put_part(out, kind, id);
        }
    }
}

void schema_write_markdown(const ath_content *content, ath_write_fn *write, void *user) {
    const page out = {content, write, user};
    put(&out, "# Content reference\n\n"
              "Every key that content can write, as `athanor schema --markdown` prints it from the field tables.\n\n"
              "`a.b` is the key `b` inside `a`, or inside each item of `a`. A key marked † can stand for the whole: "
              "`health: 30`\nis `health: { base: 30 }`. Where no default is shown, it is 0, false or empty.\n");
    put_section(&out, "settings", ath_settings_shape());
    for (ath_kind kind = 0; kind < ATH_KIND_COUNT; kind++) {
        const ath_kind_info info = ath_describe_kind(content, kind);
        if (info.section && info.shape && kind != ATH_KIND_PREFAB) {
            put_section(&out, info.section, info.shape);
        }
    }
    put_parts(
        &out, ATH_KIND_COMPONENT, "Components",
        "A prefab holds these, and `extends`. `true` gives a component its defaults, and `null` takes it away.\n\n");
    put_parts(&out, ATH_KIND_EFFECT, "Effects", "");
    put_parts(&out, ATH_KIND_CONDITION, "Conditions", "");
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_SECTION); id++) {
        put_section(&out, ath_name_of(content, ATH_KIND_SECTION, id), ath_shape_of(content, ATH_KIND_SECTION, id));
    }
}
