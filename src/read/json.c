// The two ways in which JSON is not YAML to libyaml: tabs around the outer braces, and surrogate pairs.
#include "base/letters.h"
#include "read/yaml_text.h"

#include <stdio.h>
#include <stdlib.h>

enum { ESCAPE = 6, PAIR = 2 * ESCAPE, LONG_ESCAPE = 10 };

static uint32_t escaped_unit(const char *text) {
    char digits[5] = "";
    memcpy(digits, text + 2, 4);
    return text[0] == '\\' && text[1] == 'u' ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

// The letter that a pair of escapes stands for, or 0.
static uint32_t escaped_pair(const char *text, size_t length) {
    const uint32_t high = length >= PAIR ? escaped_unit(text) - 0xD800 : UINT32_MAX;
    const uint32_t low = high < 0x400 ? escaped_unit(text + ESCAPE) - 0xDC00 : UINT32_MAX;
    return low < 0x400 ? 0x10000 + (high << 10U | low) : 0;
}

// YAML's escape is the shorter, so spaces after the closing quote make up the difference.
static void join_pairs(char *text, size_t length) {
    size_t to = 0;
    for (size_t from = 0; from < length;) {
        const char letter = text[from];
        const uint32_t joined = letter == '\\' ? escaped_pair(text + from, length - from) : 0;
        if (joined) {
            (void)snprintf(text + to, LONG_ESCAPE + 1, "\\U%08X", (unsigned)joined);
            to += LONG_ESCAPE;
            from += PAIR;
            continue;
        }
        text[to++] = text[from++];
        if (letter == '\\' && from < length) {
            text[to++] = text[from++];
        }
        while ((letter == '"' || from == length) && to < from) {
            text[to++] = ' ';
        }
    }
}

ath_source ath_json_as_yaml(ath_memory *memory, const ath_source *source, ath_bytes *copy) {
    const char *const text = source->text;
    size_t start = ath_mark_size(text, source->length);
    size_t end = source->length;
    while (start < end && ath_is_space(text[start])) {
        start++;
    }
    while (start < end && ath_is_space(text[end - 1])) {
        end--;
    }
    if (start == end || text[start] != '{' || text[end - 1] != '}' || !ATH_RESERVE(memory, copy, end)) {
        return *source;
    }
    memcpy(copy->items, text, end);
    for (size_t i = 0; i < start; i++) {
        copy->items[i] = (char)(text[i] == '\t' ? ' ' : text[i]);
    }
    join_pairs(copy->items, end);
    return (ath_source){source->path, copy->items, end};
}
