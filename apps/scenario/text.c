#include "scenario/text.h"

#include "scenario/variadic.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 60 };

uint32_t text_next(const char **cursor) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *const bytes = (const unsigned char *)*cursor;
    *cursor += bytes[0] != 0;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    const uint32_t more = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t letter = bytes[0] & (0x3FU >> more);
    for (uint32_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return TEXT_BAD_LETTER;
        }
        letter = letter << 6U | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = letter >= 0xD800 && letter <= 0xDFFF;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || letter < least[more] || letter > 0x10FFFF || is_surrogate) {
        return TEXT_BAD_LETTER;
    }
    *cursor += more;
    return letter;
}

const char *text_encode(uint32_t letter, char bytes[5]) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const uint32_t more = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
    bytes[0] = (char)(leads[more] | letter >> (6 * more));
    for (uint32_t i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80U | (letter >> (6 * (more - i)) & 0x3FU));
    }
    bytes[more + 1] = '\0';
    return bytes;
}

bool text_is_control(uint32_t letter) {
    const bool breaks_or_reorders = (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
    return letter < 0x20 || (letter >= 0x7F && letter < 0xA0) || breaks_or_reorders;
}

// Returns the text that is left over.
static const char *add_letters(text_line *line, const char *text, uint32_t most) {
    for (; *text && most && line->length + 5 <= sizeof line->text; most--) {
        const uint32_t letter = text_next(&text);
        const char *const added = text_encode(text_is_control(letter) ? '?' : letter, line->text + line->length);
        line->length += (uint32_t)strlen(added);
    }
    return text;
}

void text_add(text_line *line, const char *text) {
    add_letters(line, text, UINT32_MAX);
}

void text_format_list(text_line *line, const char *format, va_list arguments) {
    char text[sizeof line->text];
    (void)vsnprintf(text, sizeof text, format, arguments);
    text_add(line, text);
}

void text_format(text_line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, format, arguments);
    va_end(arguments);
}

void text_add_name(text_line *line, const char *name) {
    if (*add_letters(line, name, LONGEST_NAME)) {
        text_add(line, "...");
    }
}

void text_add_number(text_line *line, double number, int decimals) {
    char digits[400];
    int length = snprintf(digits, sizeof digits, "%.*f", decimals, number);
    while (digits[length - 1] == '0') {
        length--;
    }
    digits[length - (digits[length - 1] == '.')] = '\0';
    text_add(line, digits);
}

void text_add_amount(text_line *line, ath_amount amount) {
    text_add_number(line, (double)amount / ATH_UNIT, 3);
}

void text_add_time(text_line *line, ath_time time) {
    text_add_number(line, (double)time / ATH_SECOND, 6);
    text_add(line, time % ATH_SECOND ? "s" : ".0s");
}

void text_add_count(text_line *line, uint64_t count, const char *noun) {
    const char *const ending = noun[strlen(noun) - 1] == 's' ? "es" : "s";
    text_format(line, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : ending);
}

void text_consider(text_guess *guess, const char *known) {
    const uint32_t distance = ath_name_distance(guess->typed, known);
    if (distance != UINT32_MAX && (!guess->best || distance < guess->distance)) {
        guess->best = known;
        guess->distance = distance;
    }
    if (guess->choice_count < COUNT_OF(guess->choices)) {
        guess->choices[guess->choice_count] = known;
    }
    guess->choice_count++;
}

void text_add_unknown(text_line *line, const char *noun, const text_guess *guess) {
    text_format(line, "unknown %s '", noun);
    text_add_name(line, guess->typed);
    text_add(line, "'");
    if (guess->best) {
        text_add(line, "; did you mean '");
        text_add_name(line, guess->best);
        text_add(line, "'?");
        return;
    }
    for (uint32_t i = 0; i < guess->choice_count && guess->choice_count <= COUNT_OF(guess->choices); i++) {
        text_add(line, i ? ", " : guess->choice_count == 1 ? "; the only choice is " : "; the choices are ");
        text_add_name(line, guess->choices[i]);
    }
}
