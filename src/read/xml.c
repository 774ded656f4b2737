// XML to a tree of elements, through Expat.
#include "base/letters.h"
#include "base/names.h"
#include "read/elements.h"
#include "read/readers.h"

#include <expat.h>
#include <stdio.h>

// Expat takes in all of a tag before it hands over any of it, so the limit on values would come too late.
enum { LONGEST_TAG = 256 << 10 };
// It also keeps every name of an attribute in a table, which is slow once it outgrows the cache.
enum { MOST_ATTRIBUTE_NAMES = 10000 };

typedef struct open_element {
    const char *name;
    ath_spot spot, text_spot;
    uint32_t text_start; // in `text`
} open_element;

// Follows the text of a start tag to find its attributes, for which Expat gives no places.
typedef struct tag_scan {
    ath_spot spot;
    char quote, previous;
    bool awaits_name;
} tag_scan;

typedef struct reader {
    ath_builder *builder;
    XML_Parser parser;
    ath_spot origin; // of the text that the parser was started on
    char encoding[32];
    open_element open[ATH_DEEPEST_ELEMENT];
    uint32_t depth;
    ath_bytes text; // of the open elements
    tag_scan scan;
    ATH_ARRAY(ath_spot) attribute_spots;
    ath_names attribute_names;
} reader;

static ath_spot current_spot(const reader *read) {
    const uint32_t lines = (uint32_t)XML_GetCurrentLineNumber(read->parser) - 1;
    const uint32_t columns = (uint32_t)XML_GetCurrentColumnNumber(read->parser);
    return (ath_spot){read->origin.file, read->origin.line + lines, (lines ? 1 : read->origin.column) + columns};
}

static void stop_if_failed(const reader *read) {
    read->builder->has_failed |= read->builder->report->memory->failed;
    if (read->builder->has_failed) {
        (void)XML_StopParser(read->parser, XML_FALSE);
    }
}

static void scan_tag(void *user, const XML_Char *text, int length) {
    reader *const read = user;
    tag_scan *const scan = &read->scan;
    for (int i = 0; i < length; i++) {
        const char letter = text[i];
        if (scan->quote) {
            scan->awaits_name = letter == scan->quote;
            scan->quote = (char)(scan->awaits_name ? 0 : scan->quote);
        } else if (letter == '"' || letter == '\'') {
            scan->quote = letter;
        } else if (ath_is_space(letter)) {
            scan->awaits_name |= !read->attribute_spots.count;
        } else if (scan->awaits_name) {
            (void)ATH_PUSH(read->builder->report->memory, &read->attribute_spots, scan->spot);
            scan->awaits_name = false;
        }
        if (letter == '\r' || letter == '\n') {
            scan->spot.line += letter == '\r' || scan->previous != '\r';
            scan->spot.column = 1;
        } else {
            scan->spot.column += ((unsigned char)letter & 0xC0U) != 0x80;
        }
        scan->previous = letter;
    }
}

static void count_attribute_name(reader *read, const ath_node *name) {
    if (!name || ath_names_find(&read->attribute_names, name->text)) {
        return;
    }
    if (read->attribute_names.count == MOST_ATTRIBUTE_NAMES) {
        ath_error(read->builder->report, name->spot, ATH_PROBLEM_LIMIT,
                  "a file can have at most %d different names of attributes", MOST_ATTRIBUTE_NAMES);
        read->builder->has_failed = true;
    }
    ath_names_add(read->builder->report->memory, &read->attribute_names, name->text, 1);
}

static void add_attributes(reader *read, ath_spot spot, const XML_Char **attributes) {
    read->scan = (tag_scan){.spot = spot};
    read->attribute_spots.count = 0;
    XML_SetDefaultHandlerExpand(read->parser, scan_tag);
    XML_DefaultCurrent(read->parser);
    XML_SetDefaultHandlerExpand(read->parser, NULL);
    ath_build_open_under(read->builder, spot, "attributes", ATH_NODE_MAP);
    for (size_t i = 0; attributes[2 * i]; i++) {
        const ath_spot at = i < read->attribute_spots.count ? read->attribute_spots.items[i] : spot;
        count_attribute_name(read, ath_build_literal(read->builder, at, attributes[2 * i]));
        ath_build_literal(read->builder, at, attributes[2 * i + 1]);
    }
    ath_build_close(read->builder);
}

static void refuse_long_tag(const reader *read) {
    ath_error(read->builder->report, current_spot(read), ATH_PROBLEM_LIMIT, "a tag or a comment can be at most %d KiB",
              LONGEST_TAG >> 10);
    read->builder->has_failed = true;
}

static void check_length(const reader *read) {
    if (!read->builder->has_failed && XML_GetCurrentByteCount(read->parser) > LONGEST_TAG) {
        refuse_long_tag(read);
    }
}

static void pass_comment(void *user, const XML_Char *text) {
    (void)text;
    check_length(user);
    stop_if_failed(user);
}

static void start_element(void *user, const XML_Char *name, const XML_Char **attributes) {
    reader *const read = user;
    ath_builder *const builder = read->builder;
    const ath_spot spot = current_spot(read);
    if (read->depth == ATH_DEEPEST_ELEMENT) {
        ath_error(builder->report, spot, ATH_PROBLEM_LIMIT, "elements nest more than %d deep", ATH_DEEPEST_ELEMENT);
        builder->has_failed = true;
    }
    check_length(read);
    ath_build_open(builder, spot, ATH_NODE_MAP);
    ath_build_literal(builder, spot, "name");
    const ath_node *const kept = ath_build_literal(builder, spot, name);
    if (kept) {
        read->open[read->depth++] = (open_element){.name = kept->text, .spot = spot, .text_start = read->text.count};
        add_attributes(read, spot, attributes);
        ath_build_open_under(builder, spot, "children", ATH_NODE_LIST);
    }
    stop_if_failed(read);
}

static void add_text(void *user, const XML_Char *text, int length) {
    reader *const read = user;
    for (int i = 0; i < length && !read->builder->has_failed; i++) {
        open_element *const element = &read->open[read->depth - 1];
        if (!element->text_spot.line && !ath_is_space(text[i])) {
            element->text_spot = current_spot(read);
            element->text_spot.column += (uint32_t)i;
        }
        if (element->text_spot.line) {
            (void)ATH_PUSH(read->builder->report->memory, &read->text, text[i]);
            stop_if_failed(read);
        }
    }
}

static void end_element(void *user, const XML_Char *name) {
    (void)name;
    reader *const read = user;
    if (read->builder->has_failed) {
        return;
    }
    const open_element *const element = &read->open[--read->depth];
    ath_build_close(read->builder);
    if (element->text_spot.line) {
        while (ath_is_space(read->text.items[read->text.count - 1])) {
            read->text.count--;
        }
        ath_build_literal(read->builder, element->text_spot, "text");
        ath_build_scalar(read->builder, element->text_spot, read->text.items + element->text_start,
                         read->text.count - element->text_start, ATH_LITERAL);
        read->text.count = element->text_start;
    }
    ath_build_close(read->builder);
    stop_if_failed(read);
}

static void note_encoding(void *user, const XML_Char *version, const XML_Char *encoding, int standalone) {
    (void)version, (void)standalone;
    reader *const read = user;
    (void)snprintf(read->encoding, sizeof read->encoding, "%s", encoding ? encoding : "");
}

// Without a DTD there are no entities to expand and no other files to fetch.
static void refuse_doctype(void *user, const XML_Char *name, const XML_Char *system, const XML_Char *id, int subset) {
    (void)name, (void)system, (void)id, (void)subset;
    reader *const read = user;
    ath_error(read->builder->report, current_spot(read), ATH_PROBLEM_SYNTAX,
              "a DTD is not allowed; remove the <!DOCTYPE ...> and write its entities out");
    read->builder->has_failed = true;
    stop_if_failed(read);
}

static const char *explain(enum XML_Error error) {
    switch (error) {
    case XML_ERROR_INVALID_TOKEN:
        return "this character cannot stand here; check that values are in straight quotes and tags end in '>', that "
               "'&' and '<' in text are written '&amp;' and '&lt;', and that the file is saved as UTF-8";
    case XML_ERROR_SYNTAX: return "expected an element, such as <entity>";
    case XML_ERROR_UNCLOSED_TOKEN: return "this tag, or a quote or comment in it, is never closed";
    case XML_ERROR_DUPLICATE_ATTRIBUTE: return "this attribute is given twice";
    case XML_ERROR_UNDEFINED_ENTITY: return "unknown entity; write the character itself, or '&amp;' for '&'";
    case XML_ERROR_MISPLACED_XML_PI: return "nothing can come before '<?xml ...?>', not even a blank line";
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "the file cannot be read in the encoding that it declares; save it as UTF-8, and declare that";
    default: return XML_ErrorString(error);
    }
}

static void report_error(const reader *read, enum XML_Error error) {
    ath_report *const report = read->builder->report;
    const open_element *const element = read->depth ? &read->open[read->depth - 1] : NULL;
    if (error == XML_ERROR_NO_MEMORY) {
        report->memory->failed = true;
    } else if (element && error == XML_ERROR_TAG_MISMATCH) {
        ath_error(report, current_spot(read), ATH_PROBLEM_SYNTAX,
                  "this does not close the <%.60s> at line %u; end that with '/>' or '</%.60s>'", element->name,
                  (unsigned)element->spot.line, element->name);
    } else if (element && error == XML_ERROR_NO_ELEMENTS) {
        ath_error(report, element->spot, ATH_PROBLEM_SYNTAX, "this <%.60s> is never closed", element->name);
    } else {
        ath_error(report, current_spot(read), ATH_PROBLEM_SYNTAX, "%s", explain(error));
    }
    read->builder->has_failed = true;
}

// Expat copies each piece that it is given, so the first are small, for the sake of many small top-level elements.
static enum XML_Error feed(const reader *read, const char *text, size_t length) {
    size_t parsed = 0;
    for (size_t fed = 0, most = 1024;; most = ATH_MIN(2 * most, (size_t)LONGEST_TAG)) {
        const size_t size = ATH_MIN(length - fed, most);
        const bool is_last = fed + size == length;
        if (XML_Parse(read->parser, text + fed, (int)size, is_last) != XML_STATUS_OK || is_last) {
            return XML_GetErrorCode(read->parser);
        }
        fed += size;
        const XML_Index index = XML_GetCurrentByteIndex(read->parser);
        parsed = index < 0 ? parsed : (size_t)index;
        // It may put off an unfinished tag until it has twice as much, so only a wider gap is certain.
        if (fed - parsed > (size_t)4 * LONGEST_TAG) {
            refuse_long_tag(read);
            return XML_ERROR_ABORTED;
        }
    }
}

static enum XML_Error parse_document(reader *read, const char *text, size_t length) {
    (void)XML_ParserReset(read->parser, *read->encoding ? read->encoding : NULL);
    XML_SetUserData(read->parser, read);
    XML_SetXmlDeclHandler(read->parser, note_encoding);
    XML_SetStartDoctypeDeclHandler(read->parser, refuse_doctype);
    XML_SetElementHandler(read->parser, start_element, end_element);
    XML_SetCommentHandler(read->parser, pass_comment);
    XML_SetCharacterDataHandler(read->parser, add_text);
    return feed(read, text, length);
}

// XML allows one top-level element and Chrysalis's fragments have many, so each is parsed as a document of its own.
static void parse_documents(reader *read, const char *text, size_t length) {
    enum XML_Error error = parse_document(read, text, length);
    while (error == XML_ERROR_JUNK_AFTER_DOC_ELEMENT) {
        const size_t used = (size_t)XML_GetCurrentByteIndex(read->parser);
        read->origin = current_spot(read);
        text += used;
        length -= used;
        error = parse_document(read, text, length);
    }
    const bool is_empty = error == XML_ERROR_NO_ELEMENTS && !read->depth;
    if (error != XML_ERROR_NONE && !is_empty && !read->builder->has_failed) {
        report_error(read, error);
    }
}

void ath_read_xml(ath_builder *builder, const ath_source *source) {
    reader read = {.builder = builder,
                   .parser = XML_ParserCreate(NULL),
                   .origin = {source->path, 1, 1},
                   .attribute_names.is_exact = true};
    if (!read.parser) {
        builder->report->memory->failed = builder->has_failed = true;
        return;
    }
    ath_build_open(builder, read.origin, ATH_NODE_LIST);
    // Expat would count it as a column, and tells the encoding without it.
    const size_t mark = ath_mark_size(source->text, source->length);
    parse_documents(&read, source->text + mark, source->length - mark);
    ath_build_close(builder);
    XML_ParserFree(read.parser);
    ATH_FREE_ARRAY(builder->report->memory, &read.text);
    ATH_FREE_ARRAY(builder->report->memory, &read.attribute_spots);
    ath_names_free(builder->report->memory, &read.attribute_names);
}
