// Saves on disk.
#include "read/files.h"
#include "read/system_files.h"
#include "snapshot/snapshot.h"

#include <errno.h>

enum { MOST_DRAFTS = 1000 };

// A file beside `path` that nobody else has, not even another process that is saving to the same place.
static FILE *open_draft(const char *path, char *draft, size_t room) {
    FILE *file = NULL;
    errno = EEXIST;
    for (int nth = 0; !file && errno == EEXIST && nth < MOST_DRAFTS; nth++) {
        (void)snprintf(draft, room, "%s.%d.tmp", path, nth);
        file = ath_create_file(draft);
    }
    return file;
}

// Returns 0, or an `errno`.
static int replace_file(ath_memory *memory, const char *path, const void *bytes, size_t size) {
    ath_arena arena = {0};
    // Saving to a link replaces the file that it leads to.
    const char *const linked = ath_file_identity(memory, &arena, path);
    const char *const target = linked ? linked : path;
    const size_t room = strlen(target) + 16;
    char *const draft = ath_arena_allocate(memory, &arena, room);
    FILE *const file = memory->failed ? NULL : open_draft(target, draft, room);
    int problem = file ? 0 : memory->failed ? ENOMEM : errno;
    if (file) {
        problem =
            fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && ath_settle_file(file, target) ? 0 : errno;
        problem = fclose(file) != 0 && !problem ? errno : problem;
        problem = problem || ath_move_file(draft, target) ? problem : errno;
    }
    if (file && problem) {
        ath_remove_file(draft);
    }
    ath_arena_free(memory, &arena);
    return problem;
}

static ath_result refuse_file(ath_world *world, const char *verb, const char *path, int problem) {
    return ath_fail(world, problem == ENOMEM ? ATH_ERROR_MEMORY : ATH_ERROR_FILE, "cannot %s '%.120s': %s", verb, path,
                    strerror(problem));
}

static ath_result check_path(ath_world *world, const char *path) {
    const ath_result result = ath_check_at_rest(world);
    return result != ATH_OK || path ? result : ath_fail(world, ATH_ERROR_ARGUMENT, "the path is NULL");
}

ath_result ath_save_file(ath_world *world, const char *path) {
    ath_result result = check_path(world, path);
    if (result != ATH_OK) {
        return result;
    }
    ath_writer writer;
    result = ath_make_save(world, &writer);
    ath_memory memory = ath_make_memory(world->def.allocator);
    const int problem = result == ATH_OK ? replace_file(&memory, path, writer.bytes.items, writer.bytes.count) : 0;
    ath_free_writer(&writer);
    return problem ? refuse_file(world, "write", path, problem) : result;
}

ath_result ath_restore_file(ath_world *world, const char *path) {
    ath_result result = check_path(world, path);
    if (result != ATH_OK) {
        return result;
    }
    ath_memory memory = ath_make_memory(world->def.allocator);
    ath_bytes bytes = {0};
    const int problem = ath_read_whole_file(&memory, path, ATH_MAX_SAVE_SIZE, &bytes);
    result = problem == EFBIG ? ath_fail(world, ATH_ERROR_LIMIT, "a save can be at most 1 GiB")
             : problem        ? refuse_file(world, "read", path, problem)
                              : ath_restore(world, bytes.items, bytes.count);
    ATH_FREE_ARRAY(&memory, &bytes);
    return result;
}
