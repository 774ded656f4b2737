// What differs between operating systems. Paths are UTF-8 on Windows too, and a failure sets `errno`.
#ifndef ATH_READ_SYSTEM_FILES_H
#define ATH_READ_SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// For reading.
FILE *ath_open_file(const char *path);
// For writing. Fails with EEXIST if there is one.
FILE *ath_create_file(const char *path);
// 0 if it has none.
int64_t ath_file_size(FILE *file);
// Readies a file to replace the one at `path`, and waits until it is on the disk.
bool ath_settle_file(FILE *file, const char *path);
// Replaces `to` in one step.
bool ath_move_file(const char *from, const char *to);
void ath_remove_file(const char *path);
// With links followed, to be freed with free(). NULL if there is no such file.
char *ath_real_path(const char *path);
// Writes the path of a file that differs from `path` in letter case alone, if there is one.
bool ath_find_other_case(const char *path, char *found, size_t size);

#endif
