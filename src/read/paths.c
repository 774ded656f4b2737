// What can be said of files without asking the file system.
#include "read/files.h"

void ath_refuse_large_file(ath_report *report, const char *path) {
    ath_error(report, (ath_spot){path}, ATH_PROBLEM_LIMIT, "a file can be at most %d MiB", ATH_LARGEST_FILE >> 20);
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
