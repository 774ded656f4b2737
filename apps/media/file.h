// Files that are written whole or not at all.
#ifndef MEDIA_FILE_H
#define MEDIA_FILE_H

#include <stdbool.h>
#include <stddef.h>

// On failure these leave nothing behind, and `errno` says why. The first fails with EEXIST if there is such a file.
bool media_create_file(const char *path, const char *bytes, size_t length);
bool media_replace_file(const char *path, const char *bytes, size_t length);

#endif
