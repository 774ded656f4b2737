#include "game/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void game_write(const char *bytes, size_t length, void *buffer) {
    game_buffer *const out = buffer;
    if (!out->has_failed && out->length + length >= out->capacity) {
        const size_t capacity = (out->length + length) * 3 / 2 + 64;
        char *const grown = realloc(out->bytes, capacity);
        out->has_failed = !grown;
        out->bytes = grown ? grown : out->bytes;
        out->capacity = grown ? capacity : out->capacity;
    }
    if (!out->has_failed) {
        memcpy(out->bytes + out->length, bytes, length);
        game_truncate(out, out->length + length);
    }
}

void game_put(game_buffer *buffer, const char *text) {
    game_write(text, strlen(text), buffer);
}

void game_print(game_buffer *buffer, const char *format, ...) {
    char piece[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    game_put(buffer, piece);
}

static bool is_plain_word(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const bool is_reserved =
        ath_is_same_name(text, "null") || ath_is_same_name(text, "true") || ath_is_same_name(text, "false");
    return *text > '9' && !text[strspn(text, letters)] && !is_reserved;
}

void game_put_quoted(game_buffer *buffer, const char *text) {
    if (is_plain_word(text)) {
        game_put(buffer, text);
        return;
    }
    game_put(buffer, "\"");
    for (uint32_t letter; (letter = text_next(&text));) {
        char bytes[5];
        if (text_is_control(letter)) {
            game_print(buffer, "\\U%08X", (unsigned)letter);
        } else {
            game_print(buffer, "%s%s", letter == '"' || letter == '\\' ? "\\" : "", text_encode(letter, bytes));
        }
    }
    game_put(buffer, "\"");
}

void game_truncate(game_buffer *buffer, size_t length) {
    if (buffer->bytes) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

const char *game_text(const game_buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

void game_free_buffer(game_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (game_buffer){0};
}
