// Chooses the styles that a designer would, and leaves the rest to libyaml's emitter.
#include "read/yaml_writer.h"

#include "read/yaml_text.h"

// The root, its sections and their definitions have a line for each key.
enum { DEEPEST_DEFINITION = 2, WIDEST_FLOW = 88, TALLEST_FLOW = 2 };

typedef struct writer {
    yaml_emitter_t emitter;
    ath_write_fn *write;
    void *user;
    ath_result result;
} writer;

static int pass_on(void *user, unsigned char *bytes, size_t length) {
    const writer *const out = user;
    out->write((const char *)bytes, length, out->user);
    return 1;
}

// The emitter takes the event over, whether or not it succeeds.
static void emit(writer *out, yaml_event_t *event, int is_made) {
    if (out->result != ATH_OK) {
        yaml_event_delete(event);
    } else if (!is_made) {
        out->result = ATH_ERROR_CONTENT;
    } else if (!yaml_emitter_emit(&out->emitter, event)) {
        out->result = ATH_ERROR_MEMORY;
    }
}

// Unicode's own line breaks, which libyaml escapes only inside double quotes.
static bool has_odd_break(const char *text) {
    return strstr(text, "\xC2\x85") || strstr(text, "\xE2\x80\xA8") || strstr(text, "\xE2\x80\xA9");
}

// libyaml would put it in quotes, whatever it was asked.
static bool needs_quotes(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == 0x7F || *at >= 0xF0) {
            return true;
        }
    }
    return has_odd_break(text) || strcmp(text, "-") == 0 || strncmp(text, "---", 3) == 0 ||
           strncmp(text, "...", 3) == 0;
}

// A name or a number, which means the same with no quotes wherever it stands.
static bool is_simple(const char *text) {
    const size_t length = strlen(text);
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < 0x80 && strchr("!\"#$%&'*,/:;<=>?@[\\]^`{|}~", *at)) {
            return false;
        }
    }
    return !ath_is_yaml_null(text, length) && !needs_quotes(text) && !strstr(text, "\xC2\xA0") && *text != ' ' &&
           text[length - 1] != ' ' && strncmp(text, "- ", 2) != 0;
}

// In any content, since more groups of constants may be loaded beside the dump. A number is never a group.
static bool may_name_a_constant(const char *text) {
    const char *const dot = strchr(text, '.');
    return dot && !strchr(" \n", dot[1]) && text + strspn(text, "0123456789") < dot;
}

// Free-form data tells quoted text from plain. A labelled value is never such data, so it can lose its quotes.
static yaml_scalar_style_t style_of(const ath_node *node, bool is_key) {
    const char *const text = node->text;
    const bool is_plain = is_key || node->has_label ? is_simple(text) : node->style == ATH_PLAIN && !needs_quotes(text);
    if (is_plain) {
        return YAML_PLAIN_SCALAR_STYLE;
    }
    return !is_key && strchr(text, '\n') && !has_odd_break(text) ? YAML_LITERAL_SCALAR_STYLE
                                                                 : YAML_DOUBLE_QUOTED_SCALAR_STYLE;
}

static void write_scalar(writer *out, const ath_node *node, bool is_key) {
    const bool is_null = node->type == ATH_NODE_NULL;
    const bool is_tagged = !is_key && node->style == ATH_LITERAL && may_name_a_constant(node->text);
    const yaml_scalar_style_t style = is_null ? YAML_PLAIN_SCALAR_STYLE : style_of(node, is_key);
    yaml_event_t event = {0};
    emit(out, &event,
         yaml_scalar_event_initialize(&event, NULL, (yaml_char_t *)YAML_STR_TAG,
                                      (yaml_char_t *)(is_null ? "null" : node->text), -1, !is_tagged, !is_tagged,
                                      is_tagged ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : style));
}

static uint32_t child_count(const ath_node *node) {
    return node->type == ATH_NODE_MAP ? 2 * node->count : node->type == ATH_NODE_LIST ? node->count : 0;
}

// About how wide it is on one line; more than WIDEST_FLOW if it cannot go on one.
static size_t flow_width(const ath_node *node, bool is_key, uint32_t levels) {
    if (node->type < ATH_NODE_LIST) {
        const bool is_plain = style_of(node, is_key) == YAML_PLAIN_SCALAR_STYLE;
        return strpbrk(node->text, is_plain ? ",:?[]{}" : "\n") ? WIDEST_FLOW + 1 : strlen(node->text);
    }
    size_t width = levels || !node->count ? 0 : WIDEST_FLOW + 1;
    for (uint32_t i = 0; i < child_count(node) && width <= WIDEST_FLOW; i++) {
        width += 2 + flow_width(node->children[i], node->type == ATH_NODE_MAP && i % 2 == 0, levels - 1);
    }
    return width;
}

// A list of mappings has a line for each, and an item such as `- damage: {...}` needs no braces of its own.
static bool goes_on_one_line(const ath_node *node, bool is_item) {
    const bool is_map = node->type == ATH_NODE_MAP;
    const bool is_block = is_map ? is_item && node->count == 1 : node->count && node->children[0]->type == ATH_NODE_MAP;
    return !is_block && flow_width(node, false, TALLEST_FLOW) <= WIDEST_FLOW;
}

static void write_node(writer *out, const ath_node *node, uint32_t depth, bool is_item) {
    if (node->type < ATH_NODE_LIST) {
        write_scalar(out, node, false);
        return;
    }
    const bool is_map = node->type == ATH_NODE_MAP;
    const bool is_flow = depth + !is_map > DEEPEST_DEFINITION && goes_on_one_line(node, is_item);
    yaml_event_t event = {0};
    emit(out, &event,
         is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
                                                      is_flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE)
                : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                                       is_flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE));
    for (uint32_t i = 0; i < child_count(node) && out->result == ATH_OK; i++) {
        if (is_map && i % 2 == 0) {
            write_scalar(out, node->children[i], true);
        } else {
            write_node(out, node->children[i], depth + 1, !is_map);
        }
    }
    emit(out, &event, is_map ? yaml_mapping_end_event_initialize(&event) : yaml_sequence_end_event_initialize(&event));
}

ath_result ath_write_yaml(const ath_node *root, ath_write_fn *write, void *user) {
    writer out = {.write = write, .user = user};
    if (!yaml_emitter_initialize(&out.emitter)) {
        return ATH_ERROR_MEMORY;
    }
    yaml_emitter_set_output(&out.emitter, pass_on, &out);
    yaml_emitter_set_unicode(&out.emitter, 1);
    yaml_emitter_set_width(&out.emitter, -1);
    yaml_event_t event = {0};
    emit(&out, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(&out, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    write_node(&out, root, 0, false);
    emit(&out, &event, yaml_document_end_event_initialize(&event, 1));
    emit(&out, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&out.emitter);
    return out.result;
}
