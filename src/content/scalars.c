// Values that are written as one word, and free-form documents.
#include "content/loader.h"

#include "ecs/fields.h"

#include <math.h>
#include <stdio.h>

bool ath_read_bool(const ath_node *node, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (uint32_t i = 0; node->type == ATH_NODE_SCALAR && i < ATH_COUNT_OF(words); i++) {
        if (ath_is_same_name(node->text, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

static void report_type(ath_loader *loader, const ath_field *field, const ath_node *node, const char *wanted) {
    const char *const comma = strchr(node->text, ',');
    const bool looks_decimal = comma && comma[1] >= '0' && comma[1] <= '9';
    ath_error(loader->report, node->spot, ATH_PROBLEM_TYPE, "'%.60s' must be %s, not '%.60s'%s",
              ath_label_of(node, field->name), wanted, node->text,
              looks_decimal ? "; write decimals with a point, and thousands with no separator" : "");
}

static bool find_choice(const ath_field *field, const char *text, double *index) {
    for (uint32_t i = 0; field->choices && field->choices[i]; i++) {
        if (ath_is_same_name(field->choices[i], text)) {
            *index = i;
            return true;
        }
    }
    return false;
}

static void report_choice(ath_loader *loader, const ath_field *field, const ath_node *node) {
    ath_guess guess = {.typed = node->text};
    char all[600] = "the choices are";
    for (uint32_t i = 0; field->choices[i]; i++) {
        ath_consider(&guess, field->choices[i]);
        const size_t used = strlen(all);
        (void)snprintf(all + used, sizeof all - used, "%s %s", i ? "," : "", field->choices[i]);
    }
    ath_error_unknown(loader->report, node->spot, ATH_PROBLEM_UNKNOWN_NAME, ath_label_of(node, field->name), &guess,
                      all);
}

static bool read_seconds(const ath_loader *loader, const char *text, double *seconds) {
    static const struct {
        const char *name;
        double seconds; // 0 for the length of a tick
    } units[] = {{"", 1},      {"s", 1},    {"second", 1}, {"seconds", 1}, {"ms", 0.001},
                 {"turns", 0}, {"turn", 0}, {"ticks", 0},  {"tick", 0}};
    char digits[64] = "";
    const size_t length = strspn(text, "0123456789.+-eE");
    memcpy(digits, text, length < sizeof digits ? length : 0);
    for (uint32_t i = 0; i < ATH_COUNT_OF(units); i++) {
        if (ath_is_same_name(text + length, units[i].name) && ath_parse_number(digits, seconds)) {
            const double unit = units[i].seconds > 0 ? units[i].seconds : (double)loader->tick / ATH_SECOND;
            *seconds *= unit;
            return unit > 0;
        }
    }
    return false;
}

// Returns NULL, or what the value should have been.
static const char *read_number(const ath_loader *loader, const ath_field *field, const ath_node *node, double *number) {
    bool flag = false;
    switch (field->type) {
    case ATH_TYPE_BOOL:
        if (!ath_read_bool(node, &flag)) {
            return "true or false";
        }
        *number = flag;
        return NULL;
    case ATH_TYPE_TIME:
        if (read_seconds(loader, node->text, number)) {
            return NULL;
        }
        return loader->tick ? "a time, such as 1.5 (seconds) or '3 turns'" : "a time in seconds";
    case ATH_TYPE_INT:
    case ATH_TYPE_LONG:
        if (field->choices && ath_read_bool(node, &flag)) {
            *number = flag;
            return NULL;
        }
        return find_choice(field, node->text, number) ||
                       (ath_parse_number(node->text, number) && floor(*number) == *number)
                   ? NULL
                   : "a whole number";
    default: return ath_parse_number(node->text, number) ? NULL : "a number";
    }
}

static bool is_in_range(ath_loader *loader, const ath_field *field, const ath_node *node, double number) {
    double min;
    double max;
    ath_field_range(field, &min, &max);
    if (number >= min && number <= max) {
        return true;
    }
    const bool has_both = field->max != 0 && field->max < 1e9;
    if (has_both) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_RANGE, "'%.60s' must be from %.10g to %.10g, not %.60s",
                  ath_label_of(node, field->name), min, max, node->text);
    } else {
        ath_error(loader->report, node->spot, ATH_PROBLEM_RANGE, "'%.60s' must be at %s %.13g, not %.60s",
                  ath_label_of(node, field->name), number < min ? "least" : "most", number < min ? min : max,
                  node->text);
    }
    return false;
}

static void decode_number(ath_loader *loader, const ath_field *field, const ath_node *node, void *item) {
    double number = 0;
    const char *const wanted = read_number(loader, field, node, &number);
    if (wanted) {
        report_type(loader, field, node, wanted);
    } else if (is_in_range(loader, field, node, number)) {
        ath_store_number(field, item, number);
    }
}

void ath_decode_scalar(ath_loader *loader, const ath_field *field, const ath_node *node, void *item) {
    if (!ath_expect(loader, node, ATH_NODE_SCALAR, ath_label_of(node, field->name))) {
        return;
    }
    double index = 0;
    switch (field->type) {
    case ATH_TYPE_STRING: *(ath_text *)item = ath_store_text(loader, node->text); break;
    case ATH_TYPE_REF: *(ath_id *)item = ath_resolve_name(loader, field->kind, node); break;
    case ATH_TYPE_ENUM:
        if (find_choice(field, node->text, &index)) {
            ath_store_number(field, item, index);
        } else {
            report_choice(loader, field, node);
        }
        break;
    case ATH_TYPE_ENTITY:
        ath_error(loader->report, node->spot, ATH_PROBLEM_TYPE,
                  "'%.60s' holds an entity, so only the running game can set it", ath_label_of(node, field->name));
        break;
    default: decode_number(loader, field, node, item); break;
    }
}

static ath_list decode_doc_children(ath_loader *loader, const ath_node *node) {
    const bool is_map = node->type == ATH_NODE_MAP;
    ath_doc *const children = ath_scratch_memory(loader, node->count * sizeof *children);
    loader->depth++;
    for (uint32_t i = 0; children && i < node->count; i++) {
        const ath_node *const child = ath_resolve(loader, is_map ? ath_value_at(node, i) : node->children[i]);
        if (child) {
            ath_decode_doc(loader, child, &children[i]);
            children[i].key = is_map ? ath_store_text(loader, ath_key_at(node, i)->text) : 0;
        }
    }
    loader->depth--;
    return children ? ath_heap_store(loader->memory, &loader->catalog->heap, children, node->count, sizeof *children)
                    : 0;
}

void ath_decode_doc(ath_loader *loader, const ath_node *node, ath_doc *doc) {
    *doc = (ath_doc){.type = ATH_DOC_NULL};
    if (node->type == ATH_NODE_SCALAR) {
        doc->type = node->style == ATH_PLAIN ? ATH_DOC_SCALAR : ATH_DOC_STRING;
        doc->text = ath_store_text(loader, node->text);
    } else if (node->type != ATH_NODE_NULL) {
        doc->type = node->type == ATH_NODE_MAP ? ATH_DOC_MAP : ATH_DOC_LIST;
        doc->children = decode_doc_children(loader, node);
    }
}
