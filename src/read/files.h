// The file system.
#ifndef ATH_READ_FILES_H
#define ATH_READ_FILES_H

#include "content/diagnostics.h"

enum { ATH_LARGEST_FILE = 32 << 20 };

// Replaces `bytes` with the file's. Returns 0, or an `errno`: EFBIG past the limit.
int ath_read_whole_file(ath_memory *memory, const char *path, uint32_t limit, ath_bytes *bytes);
void ath_refuse_large_file(ath_report *report, const char *path);
// The same for a content file. On failure reports why at `wanted_at`.
bool ath_read_file(ath_report *report, ath_spot wanted_at, const char *path, ath_bytes *bytes);
// The same string for every path to one file; NULL if there is no such file.
const char *ath_file_identity(ath_memory *memory, ath_arena *arena, const char *path);
// `name` as seen from the folder of the file `from`, with either kind of slash.
const char *ath_path_beside(ath_memory *memory, ath_arena *arena, const char *from, const char *name);
// Without `.` and `folder/..`, by its text alone: for names of things that are not on disk.
const char *ath_shortest_path(ath_memory *memory, ath_arena *arena, const char *path);

#endif
