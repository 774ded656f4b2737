// Text for people: UTF-8, bounded sentences, numbers and suggestions.
#ifndef SCENARIO_TEXT_H
#define SCENARIO_TEXT_H

#include "athanor/athanor.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#ifdef __GNUC__
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

enum { TEXT_BAD_LETTER = 0xFFFD };

// Returns the letter at the cursor and moves past it; 0 at the end, and TEXT_BAD_LETTER for a byte that is not UTF-8.
uint32_t text_next(const char **cursor);
// Writes a letter and a terminator, and returns `bytes`.
const char *text_encode(uint32_t letter, char bytes[5]);
// Whether a terminal would obey the letter in place of showing it.
bool text_is_control(uint32_t letter);

// Text that is safe to show: control characters become '?', and what does not fit is dropped. Start it as {0}.
typedef struct text_line {
    uint32_t length;
    char text[1020];
} text_line;

void text_add(text_line *line, const char *text);
void text_format(text_line *line, const char *format, ...) PRINTF_LIKE(2);
// A name from a file, cut short with "..." if it would crowd out the sentence.
void text_add_name(text_line *line, const char *name);
// With up to `decimals` decimals and no trailing zeros.
void text_add_number(text_line *line, double number, int decimals);
void text_add_amount(text_line *line, ath_amount amount);
// "2.0s", "1.999s"
void text_add_time(text_line *line, ath_time time);
// "1 spell", "3 spells"
void text_add_count(text_line *line, uint64_t count, const char *noun);

// Finds what a misspelt word most likely means. Start it as {.typed = word}.
typedef struct text_guess {
    const char *typed, *best;
    uint32_t distance, choice_count;
    const char *choices[24]; // the first that were considered
} text_guess;

void text_consider(text_guess *guess, const char *known);
// "unknown NOUN 'typed'", then the likely word, or else the choices if they are few.
void text_add_unknown(text_line *line, const char *noun, const text_guess *guess);

#endif
