// YAML and JSON, through libyaml's events.
#include "read/readers.h"

#include <yaml.h>

typedef struct anchor {
    const char *name;
    const ath_node *node;
} anchor;

typedef struct reader {
    ath_builder *builder;
    const ath_source *source;
    ATH_ARRAY(anchor) anchors;
    const char *open_anchors[ATH_DEEPEST_DOCUMENT];
    uint32_t documents;
} reader;

static ath_spot spot_of(const reader *read, yaml_mark_t mark) {
    return (ath_spot){read->source->path, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static const char *keep(const reader *read, const yaml_char_t *name) {
    const char *const text = (const char *)name;
    return text ? ath_arena_string(read->builder->report->memory, read->builder->arena, text, strlen(text)) : NULL;
}

static void remember(reader *read, const char *name, const ath_node *node) {
    if (name && node) {
        (void)ATH_PUSH(read->builder->report->memory, &read->anchors, ((anchor){name, node}));
    }
}

static void add_alias(reader *read, ath_spot spot, const char *name) {
    for (uint32_t i = read->anchors.count; i-- > 0;) {
        if (strcmp(read->anchors.items[i].name, name) == 0) {
            ath_build_alias(read->builder, spot, read->anchors.items[i].node);
            return;
        }
    }
    ath_error(read->builder->report, spot, ATH_PROBLEM_UNKNOWN_NAME, "there is no anchor '&%.60s' before this", name);
    read->builder->has_failed = true;
}

static const ath_node *add_scalar(reader *read, ath_spot spot, const yaml_event_t *event) {
    const char *const text = (const char *)event->data.scalar.value;
    const bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (is_plain && (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0)) {
        return ath_build_null(read->builder, spot);
    }
    return ath_build_scalar(read->builder, spot, text, event->data.scalar.length, is_plain ? ATH_PLAIN : ATH_QUOTED);
}

static void open_node(reader *read, ath_spot spot, ath_node_type type, const yaml_char_t *name) {
    ath_build_open(read->builder, spot, type);
    if (!read->builder->has_failed) {
        read->open_anchors[read->builder->depth - 1] = keep(read, name);
    }
}

static void take_event(reader *read, const yaml_event_t *event) {
    const ath_spot spot = spot_of(read, event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: remember(read, keep(read, event->data.scalar.anchor), add_scalar(read, spot, event)); break;
    case YAML_ALIAS_EVENT: add_alias(read, spot, (const char *)event->data.alias.anchor); break;
    case YAML_SEQUENCE_START_EVENT: open_node(read, spot, ATH_NODE_LIST, event->data.sequence_start.anchor); break;
    case YAML_MAPPING_START_EVENT: open_node(read, spot, ATH_NODE_MAP, event->data.mapping_start.anchor); break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: {
        const char *const name = read->open_anchors[read->builder->depth - 1];
        remember(read, name, ath_build_close(read->builder));
        break;
    }
    case YAML_DOCUMENT_START_EVENT:
        if (read->documents++) {
            ath_error(read->builder->report, spot, ATH_PROBLEM_SYNTAX, "a file holds one document; remove this '---'");
            read->builder->has_failed = true;
        }
        break;
    default: break;
    }
}

void ath_read_yaml(ath_builder *builder, const ath_source *source) {
    reader read = {.builder = builder, .source = source};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        builder->report->memory->failed = builder->has_failed = true;
        return;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, source->length);
    for (bool is_over = false; !is_over && !builder->has_failed;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ath_error(builder->report, spot_of(&read, parser.problem_mark), ATH_PROBLEM_SYNTAX, "%s", parser.problem);
            builder->has_failed = true;
            break;
        }
        take_event(&read, &event);
        is_over = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    ATH_FREE_ARRAY(builder->report->memory, &read.anchors);
}
