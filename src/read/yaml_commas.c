#include "read/yaml_commas.h"

#include "base/letters.h"

// As in `[damage: 1,5]`, where the 5 follows a mapping.
static bool follows_pair(const ath_builder *builder) {
    const ath_open_node *const open = &builder->open[builder->depth - 1];
    return builder->pending.count > open->first &&
           builder->pending.items[builder->pending.count - 1]->type == ATH_NODE_MAP;
}

// `[1,5]` is two numbers, but `[1,5, 2]` may well not be three.
static void end_list(ath_commas *commas, ath_report *report) {
    if (commas->split_item.line && commas->has_spaced_items) {
        ath_warn(report, commas->split_item, ATH_PROBLEM_SYNTAX,
                 "this comma parts two numbers; write a decimal with a point, or else put a space after it");
    }
    commas->split_item.line = 0;
    commas->has_spaced_items = false;
}

static bool take_scalar(ath_commas *commas, const ath_builder *builder, const yaml_event_t *event, ath_spot spot) {
    const char *const text = event->data.scalar.plain_implicit ? (const char *)event->data.scalar.value : "";
    const char *const digits = text + (*text == '-');
    const bool is_beside = commas->follows_number && event->start_mark.line == commas->number_end.line;
    const size_t gap = event->start_mark.index - commas->number_end.index;
    const bool is_split = is_beside && gap == 1 && commas->follows_whole && ath_is_digit(*text);
    const bool is_in_list = builder->depth && builder->open[builder->depth - 1].node->type == ATH_NODE_LIST;
    const ath_spot comma = {spot.file, spot.line, spot.column - 1};
    const bool is_lone_key = commas->split_key.line && event->start_mark.index == event->end_mark.index;
    const bool is_cut = is_lone_key || (is_split && is_in_list && follows_pair(builder));
    if (is_cut) {
        ath_error(builder->report, is_lone_key ? commas->split_key : comma, ATH_PROBLEM_SYNTAX,
                  "a comma ends a value, so write decimals with a point, and thousands with no separator");
    } else if (is_split && is_in_list && !commas->split_item.line) {
        commas->split_item = comma;
    }
    commas->has_spaced_items |= is_in_list && is_beside && gap > 1 && ath_is_digit(*digits);
    commas->split_key = is_split && !is_in_list ? comma : (ath_spot){0};
    commas->follows_number = ath_is_digit(*digits);
    commas->follows_whole = commas->follows_number && !digits[strspn(digits, "0123456789")];
    commas->number_end = event->end_mark;
    return is_cut;
}

bool ath_report_decimal_comma(ath_commas *commas, const ath_builder *builder, const yaml_event_t *event,
                              ath_spot spot) {
    if (event->type == YAML_SCALAR_EVENT) {
        return take_scalar(commas, builder, event, spot);
    }
    if (event->type == YAML_SEQUENCE_END_EVENT) {
        end_list(commas, builder->report);
    }
    // Only the end of a pair can come between the halves.
    if (event->type != YAML_MAPPING_END_EVENT) {
        *commas = (ath_commas){0};
    }
    return false;
}
