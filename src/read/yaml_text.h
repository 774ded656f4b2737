// What libyaml's events leave out: the text behind them, and what a designer most likely meant by it.
#ifndef ATH_READ_YAML_TEXT_H
#define ATH_READ_YAML_TEXT_H

#include "content/diagnostics.h"

#include <yaml.h>

// Start with everything but the cursor.
typedef struct ath_yaml_text {
    ath_report *report;
    const yaml_parser_t *parser;
    ath_source source;
    size_t cursor_letter, cursor_byte; // libyaml counts in letters; each look moves on from the last
} ath_yaml_text;

static inline ath_spot ath_yaml_spot(const ath_yaml_text *text, yaml_mark_t mark) {
    return (ath_spot){text->source.path, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

// Whether text that is written without quotes means no value.
static inline bool ath_is_yaml_null(const char *text, size_t length) {
    return !length || (length == 1 && *text == '~') ||
           (length == 4 &&
            (memcmp(text, "null", 4) == 0 || memcmp(text, "Null", 4) == 0 || memcmp(text, "NULL", 4) == 0));
}

// Reports a `#4f7942` or a lone `#` that follows the mark, where YAML saw a comment and so no value.
bool ath_report_lost_value(ath_yaml_text *text, yaml_mark_t mark);
// Reports `//`, or a no-break space that was meant as a plain one, in text written without quotes.
bool ath_report_stray_text(ath_yaml_text *text, ath_spot spot, const char *plain);
// Reports why the parser stopped. Its cause may lie as far back as `since`.
void ath_report_yaml_error(ath_yaml_text *text, yaml_mark_t since);

// JSON that libyaml would refuse is written to `copy` in a form that it takes, with every value in its old place.
// Returns the source to parse.
ath_source ath_json_as_yaml(ath_memory *memory, const ath_source *source, ath_bytes *copy);

#endif
