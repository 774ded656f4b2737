#include "read/files.h"

#include "read/system_files.h"

#include <errno.h>
#include <stdlib.h>

int ath_read_whole_file(ath_memory *memory, const char *path, uint32_t limit, ath_bytes *bytes) {
    bytes->count = 0;
    FILE *const file = ath_open_file(path);
    if (!file) {
        return errno;
    }
    // A pipe has no size to ask for, and is read until it passes the limit.
    int problem = ath_file_size(file) > (int64_t)limit ? EFBIG : 0;
    while (!problem && !feof(file)) {
        const bool has_room = ATH_RESERVE(memory, bytes, bytes->count + 65536U);
        bytes->count += has_room ? (uint32_t)fread(bytes->items + bytes->count, 1, 65536, file) : 0;
        problem = !has_room ? ENOMEM : ferror(file) ? errno : bytes->count > limit ? EFBIG : 0;
    }
    (void)fclose(file);
    return problem;
}

bool ath_read_file(ath_report *report, ath_spot wanted_at, const char *path, ath_bytes *bytes) {
    const int problem = ath_read_whole_file(report->memory, path, ATH_LARGEST_FILE, bytes);
    char other[400];
    if (problem == EFBIG) {
        ath_refuse_large_file(report, path);
    } else if (problem == ENOENT && ath_find_other_case(path, other, sizeof other)) {
        ath_error(report, wanted_at, ATH_PROBLEM_FILE,
                  "cannot read '%.400s': letter case counts in paths here; did you mean '%s'?", path, other);
    } else if (problem && wanted_at.line) {
        ath_error(report, wanted_at, ATH_PROBLEM_FILE, "cannot read '%.800s': %s", path, strerror(problem));
    } else if (problem) {
        ath_error(report, wanted_at, ATH_PROBLEM_FILE, "cannot read it: %s", strerror(problem));
    }
    return !problem && !report->memory->failed;
}

const char *ath_file_identity(ath_memory *memory, ath_arena *arena, const char *path) {
    char *const full = ath_real_path(path);
    const char *const identity = full ? ath_arena_string(memory, arena, full, strlen(full)) : NULL;
    free(full);
    return identity;
}
