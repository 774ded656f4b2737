#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for realpath

#include "read/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int ath_read_whole_file(ath_memory *memory, const char *path, uint32_t limit, ath_bytes *bytes) {
    bytes->count = 0;
    FILE *const file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    // A pipe has no size to ask for, and is read until it passes the limit.
    struct stat about;
    int problem = fstat(fileno(file), &about) == 0 && about.st_size > (int64_t)limit ? EFBIG : 0;
    while (!problem && !feof(file)) {
        const bool has_room = ATH_RESERVE(memory, bytes, bytes->count + 65536U);
        bytes->count += has_room ? (uint32_t)fread(bytes->items + bytes->count, 1, 65536, file) : 0;
        problem = !has_room ? ENOMEM : ferror(file) ? errno : bytes->count > limit ? EFBIG : 0;
    }
    (void)fclose(file);
    return problem;
}

void ath_refuse_large_file(ath_report *report, const char *path) {
    ath_error(report, (ath_spot){path}, ATH_PROBLEM_LIMIT, "a file can be at most %d MiB", ATH_LARGEST_FILE >> 20);
}

bool ath_read_file(ath_report *report, ath_spot wanted_at, const char *path, ath_bytes *bytes) {
    const int problem = ath_read_whole_file(report->memory, path, ATH_LARGEST_FILE, bytes);
    if (problem == EFBIG) {
        ath_refuse_large_file(report, path);
    } else if (problem && wanted_at.line) {
        ath_error(report, wanted_at, ATH_PROBLEM_FILE, "cannot read '%.800s': %s", path, strerror(problem));
    } else if (problem) {
        ath_error(report, wanted_at, ATH_PROBLEM_FILE, "cannot read it: %s", strerror(problem));
    }
    return !problem && !report->memory->failed;
}

const char *ath_file_identity(ath_memory *memory, ath_arena *arena, const char *path) {
#ifdef _WIN32
    char *const full = _fullpath(NULL, path, 0);
#else
    char *const full = realpath(path, NULL);
#endif
    const char *const identity = full ? ath_arena_string(memory, arena, full, strlen(full)) : NULL;
    free(full);
    return identity;
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

const char *ath_path_beside(ath_memory *memory, ath_arena *arena, const char *from, const char *name) {
    const bool is_absolute = is_slash(name[0]) || (name[0] && name[1] == ':');
    size_t folder = is_absolute ? 0 : strlen(from);
    while (folder && !is_slash(from[folder - 1])) {
        folder--;
    }
    while (name[0] == '.' && is_slash(name[1])) {
        name += 2;
    }
    const size_t length = strlen(name);
    char *const path = ath_arena_allocate(memory, arena, folder + length + 1);
    if (path) {
        ath_copy(path, from, folder);
    }
    for (size_t i = 0; path && i < length; i++) {
        path[folder + i] = (char)(is_slash(name[i]) ? '/' : name[i]);
    }
    return path;
}

const char *ath_shortest_path(ath_memory *memory, ath_arena *arena, const char *path) {
    char *const shortest = ath_arena_allocate(memory, arena, strlen(path) + 2);
    size_t length = 0;
    uint32_t folders = 0; // that a `..` can take back
    for (const char *part = path; shortest && *part;) {
        const size_t size = strcspn(part, "/\\");
        const bool is_up = size == 2 && memcmp(part, "..", 2) == 0;
        if (is_up && folders) {
            folders--;
            do {
                length--;
            } while (length && shortest[length - 1] != '/');
        } else if (size ? size > 1 || *part != '.' : part == path) {
            folders += size && !is_up;
            ath_copy(shortest + length, part, size);
            length += size;
            shortest[length++] = '/';
        }
        part += size + (part[size] != '\0');
    }
    if (shortest) {
        shortest[length ? length - 1 : 0] = '\0';
    }
    return shortest;
}
