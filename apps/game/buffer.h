// Text or bytes that grow.
#ifndef GAME_BUFFER_H
#define GAME_BUFFER_H

#include "scenario/text.h"

// Start it as {0}. A terminator follows the bytes. Once memory has run out, it takes no more.
typedef struct game_buffer {
    char *bytes;
    size_t length, capacity;
    bool has_failed;
} game_buffer;

// An ath_write_fn.
void game_write(const char *bytes, size_t length, void *buffer);
void game_put(game_buffer *buffer, const char *text);
// For pieces of less than a thousand bytes.
void game_print(game_buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
// As a YAML scalar that reads back as the same text.
void game_put_quoted(game_buffer *buffer, const char *text);
void game_truncate(game_buffer *buffer, size_t length);
// Never NULL.
const char *game_text(const game_buffer *buffer);
void game_free_buffer(game_buffer *buffer);

#endif
