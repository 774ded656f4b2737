#include "read/yaml_text.h"

#include "base/letters.h"

#include <stdio.h>

static const char no_break_space = '\xA0';

static size_t unit_size(const ath_yaml_text *text) {
    return text->parser->encoding == YAML_UTF16LE_ENCODING || text->parser->encoding == YAML_UTF16BE_ENCODING ? 2 : 1;
}

// A byte of UTF-8 or a word of UTF-16; 0 past the end.
static uint32_t unit_at(const ath_yaml_text *text, size_t byte) {
    if (byte + unit_size(text) > text->source.length) {
        return 0;
    }
    const unsigned char *const at = (const unsigned char *)text->source.text + byte;
    const bool is_big = text->parser->encoding == YAML_UTF16BE_ENCODING;
    return unit_size(text) == 1 ? *at : (uint32_t)at[!is_big] << 8U | at[is_big];
}

static bool continues_letter(const ath_yaml_text *text, size_t byte) {
    return unit_size(text) == 1 ? unit_at(text, byte) >> 6U == 2 : unit_at(text, byte) >> 10U == 0x37;
}

// The letter if it is ASCII or a no-break space, '?' if it is not, and 0 past the end.
static char letter_at(ath_yaml_text *text, size_t index) {
    const size_t step = unit_size(text);
    if (!text->cursor_letter) {
        text->cursor_byte = ath_mark_size(text->source.text, text->source.length);
    }
    for (; text->cursor_letter < index; text->cursor_letter++) {
        do {
            text->cursor_byte += step;
        } while (continues_letter(text, text->cursor_byte));
    }
    for (; text->cursor_letter > index; text->cursor_letter--) {
        do {
            text->cursor_byte -= step;
        } while (text->cursor_byte && continues_letter(text, text->cursor_byte));
    }
    const uint32_t unit = unit_at(text, text->cursor_byte);
    if (step == 2 ? unit == 0xA0 : unit == 0xC2 && unit_at(text, text->cursor_byte + 1) == 0xA0) {
        return no_break_space;
    }
    return (char)(unit < 0x80 ? unit : '?');
}

// Counts the end of the text as one of any set.
static bool is_among(char letter, const char *set) {
    return strchr(set, letter);
}

static yaml_mark_t next_mark(ath_yaml_text *text, yaml_mark_t mark) {
    const char letter = letter_at(text, mark.index++);
    const bool ends_line = letter == '\n' || (letter == '\r' && letter_at(text, mark.index) != '\n');
    mark.line += ends_line;
    mark.column = ends_line ? 0 : mark.column + 1;
    return mark;
}

static yaml_mark_t skip(ath_yaml_text *text, yaml_mark_t mark, const char *set) {
    while (letter_at(text, mark.index) && is_among(letter_at(text, mark.index), set)) {
        mark = next_mark(text, mark);
    }
    return mark;
}

bool ath_report_lost_value(ath_yaml_text *text, yaml_mark_t mark) {
    mark = skip(text, mark, " \t");
    if (letter_at(text, mark.index) == ':') {
        mark = skip(text, next_mark(text, mark), " \t");
    }
    if (letter_at(text, mark.index) != '#') {
        return false;
    }
    const yaml_mark_t end = skip(text, next_mark(text, mark), "0123456789abcdefABCDEF");
    const size_t digits = end.index - mark.index - 1;
    // "#add more here" is a comment after all.
    const bool stands_alone = is_among(letter_at(text, skip(text, end, " \t").index), digits ? ",]}#\r\n" : ",]}\r\n");
    const bool is_long = (digits == 6 || digits == 8) && is_among(letter_at(text, end.index), " \t,]}\r\n");
    if (!is_long && !(stands_alone && (digits == 0 || digits == 3 || digits == 4))) {
        return false;
    }
    char value[10] = "";
    for (size_t i = 0; i <= digits; i++) {
        value[i] = letter_at(text, mark.index + i);
    }
    ath_error(text->report, ath_yaml_spot(text, mark), ATH_PROBLEM_SYNTAX,
              "'#' starts a comment, so this value is lost; write it in quotes: \"%s\"", value);
    return true;
}

static void report_comment(const ath_yaml_text *text, ath_spot spot) {
    ath_error(text->report, spot, ATH_PROBLEM_SYNTAX,
              "comments start with '#', not '//' or '/*'; if this is meant as text, put it in quotes");
}

static void report_no_break_space(const ath_yaml_text *text, ath_spot spot) {
    ath_error(text->report, spot, ATH_PROBLEM_SYNTAX,
              "there is a no-break space here, as in text copied from a web page; type a plain space instead");
}

bool ath_report_stray_text(ath_yaml_text *text, ath_spot spot, const char *plain) {
    for (const char *at = strchr(plain, '\xC2'); at; at = strchr(at + 1, '\xC2')) {
        if (at[1] == no_break_space && (at == plain || at[-1] == ':')) {
            report_no_break_space(text, spot);
            return true;
        }
    }
    for (const char *at = strchr(plain, '/'); at; at = strchr(at + 1, '/')) {
        if ((at[1] == '/' || at[1] == '*') && (at == plain || is_among(at[-1], " \t\n"))) {
            report_comment(text, spot);
            return true;
        }
    }
    return false;
}

// A comment that swallows a brace, or one of another language, shows as an error some way after it.
static bool report_earlier_cause(ath_yaml_text *text, yaml_mark_t mark, size_t last_line) {
    bool is_quoted = false;
    bool is_comment = false;
    for (char previous = ' '; mark.line <= last_line && letter_at(text, mark.index); mark = next_mark(text, mark)) {
        const char letter = letter_at(text, mark.index);
        is_quoted = mark.column && is_quoted;
        is_comment = mark.column && is_comment;
        is_quoted ^= letter == '"' && previous != '\\';
        is_comment |= letter == '#' && !is_quoted;
        const bool is_bare = !is_quoted && !is_comment;
        if (is_bare && is_among(letter, ":[") && ath_report_lost_value(text, next_mark(text, mark))) {
            return true;
        }
        if (is_bare && letter == no_break_space && is_among(previous, ": \r\n")) {
            report_no_break_space(text, ath_yaml_spot(text, mark));
            return true;
        }
        const char next = letter_at(text, mark.index + 1);
        if (is_bare && letter == '/' && (next == '/' || next == '*') && is_among(previous, " \t\r\n,{[\"")) {
            report_comment(text, ath_yaml_spot(text, mark));
            return true;
        }
        previous = letter;
    }
    return false;
}

// libyaml decodes ahead of what it parses, so it knows only the byte.
static void report_encoding(ath_yaml_text *text) {
    yaml_mark_t mark = {0};
    while (letter_at(text, mark.index) && text->cursor_byte < text->parser->problem_offset) {
        mark = next_mark(text, mark);
    }
    // A broken letter is found out at its second byte.
    mark.column -= mark.column && strstr(text->parser->problem, "trailing");
    const bool is_control = strstr(text->parser->problem, "control");
    ath_error(text->report, ath_yaml_spot(text, mark), ATH_PROBLEM_SYNTAX, "%s; save the file as UTF-8 text",
              is_control ? "a control character cannot stand here" : "this character is not valid UTF-8");
}

typedef struct explanation {
    const char *problem; // part of libyaml's words
    const char *message;
    const char *opened; // what starts at the context's place, if that helps
    bool is_at_context;
} explanation;

static const explanation explanations[] = {
    {"tab character", "a tab cannot indent a line; use spaces"},
    {"unexpected end of stream", "this quote is never closed", .is_at_context = true},
    {"unexpected document indicator", "this quote is never closed", .is_at_context = true},
    {"expected ',' or '}'", "expected ',' or '}' here, to go on with or close", "'{'"},
    {"expected ',' or ']'", "expected ',' or ']' here, to go on with or close", "'['"},
    {"expected key", "check the indentation, quotes and brackets here; this does not fit", "mapping"},
    {"expected '-' indicator", "check the indentation here; this does not line up with", "list"},
    {"could not find expected ':'", "expected 'key: value', with a space after the colon", .is_at_context = true},
    {"unexpected ':'", "put a space after the colon", .is_at_context = true},
    {"mapping values are not allowed",
     "a key cannot start here; check its indentation and that the line above has ': ', or put text that holds ': ' "
     "in quotes"},
    {"block sequence entries are not allowed", "start a list's '-' on a line of its own, or put this text in quotes"},
    {"cannot start any token", "text that starts with this character needs quotes"},
    {"alphabetic or numeric", "text that starts with '&' or '*' needs quotes", .is_at_context = true},
    {"expected node content", "expected a value here; look for a stray comma, or a bracket that is never closed"},
    {"unknown escape", "unknown escape; write a backslash as '\\\\', or use single quotes"},
    {"hexdecimal", "this escape needs hexadecimal digits; write a backslash as '\\\\', or use single quotes"},
    {"invalid Unicode character escape", "this escape is not a whole character; write the character itself"},
    {"<document start>", "this comes after the end of the content; check the indentation and the brackets above"},
};

static explanation explain(ath_yaml_text *text) {
    const yaml_parser_t *const parser = text->parser;
    if (letter_at(text, parser->problem_mark.index) == '\t') {
        return explanations[0];
    }
    if (letter_at(text, parser->problem_mark.index) == '`' && letter_at(text, parser->problem_mark.index + 1) == '`') {
        return (explanation){.message = "this is the fence of a Markdown code block; remove the lines with '```'"};
    }
    for (uint32_t i = 0; i < ATH_COUNT_OF(explanations); i++) {
        if (strstr(parser->problem, explanations[i].problem)) {
            return explanations[i];
        }
    }
    return (explanation){.message = parser->problem};
}

void ath_report_yaml_error(ath_yaml_text *text, yaml_mark_t since) {
    const yaml_parser_t *const parser = text->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        text->report->memory->failed = true;
        return;
    }
    if (parser->error == YAML_READER_ERROR) {
        report_encoding(text);
        return;
    }
    const explanation found = explain(text);
    const yaml_mark_t mark = found.is_at_context ? parser->context_mark : parser->problem_mark;
    if (report_earlier_cause(text, since, mark.line)) {
        return;
    }
    char opened[80] = "";
    if (found.opened) {
        const ath_spot start = ath_yaml_spot(text, parser->context_mark);
        (void)snprintf(opened, sizeof opened, " the %s at line %u, column %u", found.opened, (unsigned)start.line,
                       (unsigned)start.column);
    }
    ath_error(text->report, ath_yaml_spot(text, mark), ATH_PROBLEM_SYNTAX, "%s%s", found.message, opened);
}
