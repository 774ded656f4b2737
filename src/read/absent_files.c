// Stands in for the file system in a build without readers.
#include "athanor/save.h"
#include "ecs/world.h"
#include "read/files.h"

#define NO_FILES "this build of Athanor opens no files"

bool ath_read_file(ath_report *report, ath_spot wanted_at, const char *path, ath_bytes *bytes) {
    (void)bytes;
    ath_error(report, wanted_at, ATH_PROBLEM_FILE, "cannot read '%.800s': " NO_FILES, path);
    return false;
}

const char *ath_file_identity(ath_memory *memory, ath_arena *arena, const char *path) {
    (void)memory, (void)arena, (void)path;
    return NULL;
}

ath_result ath_save_file(ath_world *world, const char *path) {
    (void)path;
    return world ? ath_fail(world, ATH_ERROR_FILE, NO_FILES) : ATH_ERROR_ARGUMENT;
}

ath_result ath_restore_file(ath_world *world, const char *path) {
    return ath_save_file(world, path);
}
