// YAML and JSON, through libyaml's events.
#include "read/readers.h"
#include "read/yaml_commas.h"
#include "read/yaml_text.h"

// libyaml compares each `%TAG` with all the others, and an empty document costs time but no node.
enum { MOST_DIRECTIVES = 100, MOST_DOCUMENTS = 100 };
// For each token it also visits every open bracket.
enum { MOST_NESTING = 30000000 };
// An anchor costs more than the value that it marks.
enum { MOST_ANCHORS = 100000 };

typedef struct reader {
    ath_builder *builder;
    ath_yaml_text text;
    size_t bytes_read;
    ath_names anchor_names;
    ATH_ARRAY(const ath_node *) anchors;
    const char *open_anchors[ATH_DEEPEST_DOCUMENT];
    uint32_t documents, nesting;
    yaml_mark_t document_start, last_end, last_start, start_before_last;
    ath_spot long_quote; // of the latest quoted text, if it ran on over several lines
    ath_commas commas;
    bool is_misread; // the rest is still worth reading for more of the same, but not worth loading
} reader;

static const char *keep(const reader *read, const yaml_char_t *name) {
    const char *const text = (const char *)name;
    return text ? ath_arena_string(read->builder->report->memory, read->builder->arena, text, strlen(text)) : NULL;
}

static void remember(reader *read, const char *name, const ath_node *node) {
    if (!name || !node) {
        return;
    }
    ath_memory *const memory = read->builder->report->memory;
    const uint32_t earlier = ath_names_find(&read->anchor_names, name);
    if (earlier) {
        read->anchors.items[earlier - 1] = node;
    } else if (read->anchors.count == MOST_ANCHORS) {
        ath_error(read->builder->report, node->spot, ATH_PROBLEM_LIMIT, "a file can have at most %d anchors",
                  MOST_ANCHORS);
        read->builder->has_failed = true;
    } else if (ATH_PUSH(memory, &read->anchors, node)) {
        ath_names_add(memory, &read->anchor_names, name, read->anchors.count);
    }
}

static void add_alias(reader *read, ath_spot spot, const char *name) {
    const uint32_t found = ath_names_find(&read->anchor_names, name);
    if (found) {
        ath_build_alias(read->builder, spot, read->anchors.items[found - 1]);
        return;
    }
    ath_error(read->builder->report, spot, ATH_PROBLEM_UNKNOWN_NAME,
              "'*%.60s' needs a finished value marked '&%.60s' above it in this file; if it is text, put it in quotes",
              name, name);
    read->builder->has_failed = true;
}

static bool is_tag(const yaml_char_t *tag, const char *name) {
    return tag && strcmp((const char *)tag, name) == 0;
}

static void refuse_tag(reader *read, ath_spot spot, const yaml_char_t *tag) {
    ath_error(read->builder->report, spot, ATH_PROBLEM_SYNTAX,
              "the tag '%.60s' is not supported; put text that starts with '!' in quotes", (const char *)tag);
    read->is_misread = true;
}

// A value can be missing because it became a comment, or part of its key.
static void check_missing_value(reader *read, const yaml_event_t *event) {
    const ath_node *const key = ath_open_key(read->builder);
    if (key && key->style == ATH_PLAIN && strchr(key->text, ':') && !strstr(key->text, ": ") &&
        event->start_mark.index != read->last_end.index + 1) {
        ath_error(read->builder->report, key->spot, ATH_PROBLEM_SYNTAX, "put a space after the colon in '%.60s'",
                  key->text);
        read->is_misread = true;
    } else {
        read->is_misread |= ath_report_lost_value(&read->text, key ? read->last_end : event->start_mark);
    }
}

static const ath_node *add_scalar(reader *read, ath_spot spot, const yaml_event_t *event) {
    const char *const text = (const char *)event->data.scalar.value;
    const size_t length = event->data.scalar.length;
    const yaml_char_t *const tag = event->data.scalar.tag;
    const yaml_scalar_style_t style = event->data.scalar.style;
    bool is_plain = style == YAML_PLAIN_SCALAR_STYLE;
    if (tag) {
        is_plain = is_tag(tag, YAML_INT_TAG) || is_tag(tag, YAML_FLOAT_TAG) || is_tag(tag, YAML_BOOL_TAG) ||
                   (is_tag(tag, YAML_NULL_TAG) && ath_is_yaml_null(text, length));
        if (!is_plain && !is_tag(tag, YAML_STR_TAG)) {
            refuse_tag(read, spot, tag);
        }
    } else if (is_plain && !length) {
        check_missing_value(read, event);
    } else if (is_plain) {
        read->is_misread |= ath_report_stray_text(&read->text, spot, text);
    } else if (style < YAML_LITERAL_SCALAR_STYLE && event->end_mark.line > event->start_mark.line) {
        read->long_quote = spot;
    }
    if (is_plain && ath_is_yaml_null(text, length)) {
        return ath_build_null(read->builder, spot, *text == '~');
    }
    const ath_scalar_style as_text = tag ? ATH_LITERAL : ATH_QUOTED;
    return ath_build_scalar(read->builder, spot, text, length, is_plain ? ATH_PLAIN : as_text);
}

static void open_node(reader *read, ath_spot spot, ath_node_type type, const yaml_char_t *name,
                      const yaml_char_t *tag) {
    if (tag && !is_tag(tag, type == ATH_NODE_MAP ? YAML_MAP_TAG : YAML_SEQ_TAG)) {
        refuse_tag(read, spot, tag);
    }
    ath_build_open(read->builder, spot, type);
    if (!read->builder->has_failed) {
        read->open_anchors[read->builder->depth - 1] = keep(read, name);
    }
}

// Whether a node at the top belongs in the tree. Empty documents, as after a last `---`, are passed over.
static bool starts_content(reader *read, const yaml_event_t *event) {
    const bool is_empty = event->type == YAML_SCALAR_EVENT && event->start_mark.index == event->end_mark.index;
    if (++read->documents > MOST_DOCUMENTS || (!is_empty && read->builder->pending.count)) {
        ath_error(read->builder->report, ath_yaml_spot(&read->text, read->document_start), ATH_PROBLEM_SYNTAX,
                  "a file holds one document; remove this '---', or move what follows to another file");
        read->builder->has_failed = true;
    }
    return !is_empty && !read->builder->has_failed;
}

static void take_event(reader *read, const yaml_event_t *event) {
    const ath_spot spot = ath_yaml_spot(&read->text, event->start_mark);
    if (!read->builder->depth && event->type >= YAML_ALIAS_EVENT && !starts_content(read, event)) {
        return;
    }
    read->is_misread |= ath_report_decimal_comma(&read->commas, read->builder, event, spot);
    switch (event->type) {
    case YAML_SCALAR_EVENT: remember(read, keep(read, event->data.scalar.anchor), add_scalar(read, spot, event)); break;
    case YAML_ALIAS_EVENT: add_alias(read, spot, (const char *)event->data.alias.anchor); break;
    case YAML_SEQUENCE_START_EVENT:
        open_node(read, spot, ATH_NODE_LIST, event->data.sequence_start.anchor, event->data.sequence_start.tag);
        break;
    case YAML_MAPPING_START_EVENT:
        open_node(read, spot, ATH_NODE_MAP, event->data.mapping_start.anchor, event->data.mapping_start.tag);
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: {
        const char *const name = read->open_anchors[read->builder->depth - 1];
        remember(read, name, ath_build_close(read->builder));
        break;
    }
    case YAML_DOCUMENT_START_EVENT: read->document_start = event->start_mark; break;
    default: break;
    }
}

static bool has_too_many_directives(const yaml_parser_t *parser) {
    return parser->tag_directives.top - parser->tag_directives.start > MOST_DIRECTIVES;
}

static int supply_text(void *user, unsigned char *buffer, size_t size, size_t *given) {
    reader *const read = user;
    *given = ATH_MIN(size, read->text.source.length - read->bytes_read);
    ath_copy(buffer, read->text.source.text + read->bytes_read, *given);
    read->bytes_read += *given;
    return !has_too_many_directives(read->text.parser);
}

static void report_failure(reader *read) {
    const yaml_parser_t *const parser = read->text.parser;
    ath_report *const report = read->builder->report;
    // A quote left open is closed by the next one, and it is the text after that which fails.
    const bool follows_long_quote =
        parser->error != YAML_READER_ERROR && read->long_quote.line == read->last_start.line + 1 &&
        read->long_quote.column == read->last_start.column + 1 && parser->problem_mark.line == read->last_end.line;
    if (has_too_many_directives(parser)) {
        ath_error(report, ath_yaml_spot(&read->text, parser->mark), ATH_PROBLEM_LIMIT,
                  "there are too many %%TAG lines");
    } else if (follows_long_quote) {
        ath_error(report, read->long_quote, ATH_PROBLEM_SYNTAX, "this quote runs on to line %u; is its end missing?",
                  (unsigned)read->last_end.line + 1);
    } else if (!read->is_misread) {
        ath_report_yaml_error(&read->text, read->start_before_last);
    }
    read->builder->has_failed = true;
}

static void count_nesting(reader *read) {
    read->nesting += read->builder->depth;
    if (read->nesting > MOST_NESTING) {
        ath_error(read->builder->report, ath_yaml_spot(&read->text, read->last_start), ATH_PROBLEM_LIMIT,
                  "the depths of the file's values add up to more than %d", MOST_NESTING);
        read->builder->has_failed = true;
    }
}

static void read_events(reader *read, yaml_parser_t *parser) {
    const ath_report *const report = read->builder->report;
    for (bool is_over = false; !is_over && !read->builder->has_failed;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            report_failure(read);
            return;
        }
        take_event(read, &event);
        read->start_before_last = read->last_start;
        read->last_start = event.start_mark;
        read->last_end = event.end_mark;
        is_over = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        count_nesting(read);
        read->builder->has_failed |= report->is_cut_short || report->memory->failed;
    }
}

void ath_read_yaml(ath_builder *builder, const ath_source *source) {
    ath_memory *const memory = builder->report->memory;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        memory->failed = builder->has_failed = true;
        return;
    }
    ath_bytes copy = {0};
    reader read = {.builder = builder,
                   .text = {builder->report, &parser, ath_json_as_yaml(memory, source, &copy)},
                   .anchor_names.is_exact = true};
    yaml_parser_set_input(&parser, supply_text, &read);
    read_events(&read, &parser);
    builder->has_failed |= read.is_misread;
    yaml_parser_delete(&parser);
    ATH_FREE_ARRAY(memory, &copy);
    ATH_FREE_ARRAY(memory, &read.anchors);
    ath_names_free(memory, &read.anchor_names);
}
