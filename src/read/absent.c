// Stands in for the parsers and the file system in a build without them, where a host's reader brings all content.
#include "athanor/save.h"
#include "ecs/world.h"
#include "read/files.h"
#include "read/readers.h"
#include "read/yaml_writer.h"

#define NO_READERS "this build of Athanor has no parsers and reads no files"

void ath_read_yaml(ath_builder *builder, const ath_source *source) {
    ath_error(builder->report, (ath_spot){source->path}, ATH_PROBLEM_FILE, NO_READERS);
    builder->has_failed = true;
}

void ath_read_xml(ath_builder *builder, const ath_source *source) {
    ath_read_yaml(builder, source);
}

ath_status ath_write_yaml(const ath_node *root, ath_write_fn *write, void *user) {
    (void)root, (void)write, (void)user;
    return ATH_ERROR_STATE;
}

bool ath_read_file(ath_report *report, ath_spot wanted_at, const char *path, ath_bytes *bytes) {
    (void)bytes;
    ath_error(report, wanted_at, ATH_PROBLEM_FILE, "cannot read '%.800s': " NO_READERS, path);
    return false;
}

const char *ath_file_identity(ath_memory *memory, ath_arena *arena, const char *path) {
    (void)memory, (void)arena, (void)path;
    return NULL;
}

ath_status ath_save_file(ath_world *world, const char *path) {
    (void)path;
    return world ? ath_fail(world, ATH_ERROR_FILE, NO_READERS) : ATH_ERROR_ARGUMENT;
}

ath_status ath_restore_file(ath_world *world, const char *path) {
    return ath_save_file(world, path);
}
