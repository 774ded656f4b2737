// Classes of ASCII, which <ctype.h> would leave to the host's locale.
#ifndef ATH_BASE_LETTERS_H
#define ATH_BASE_LETTERS_H

#include <stdbool.h>
#include <string.h>

static inline bool ath_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool ath_is_space(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

// Of a byte order mark of UTF-8 or UTF-16 at the start of the text; 0 if there is none.
static inline size_t ath_mark_size(const char *text, size_t length) {
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        return 3;
    }
    return length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0) ? 2 : 0;
}

#endif
