// Making and opening saves, for this module and those after it.
#ifndef ATH_SNAPSHOT_SNAPSHOT_H
#define ATH_SNAPSHOT_SNAPSHOT_H

#include "athanor/save.h"
#include "ecs/reader.h"
#include "ecs/writer.h"

// A save is these eight letters, its version, the state, and a checksum of all that.
#define ATH_SAVE_MAGIC "ATHSAVE\x1A"
enum { ATH_MAGIC_SIZE = 8, ATH_VERSION_SIZE = 4, ATH_CHECKSUM_SIZE = 8 };

// copy.c
// That the world exists and is not in the middle of anything. It may have failed.
ath_result ath_check_at_rest(ath_world *world);
// Gives `world` the state and the content of `fresh`, and destroys what it had. It keeps its choice of events.
// If `fresh` has run out of memory, that is destroyed and `world` stays as it was.
ath_result ath_become(ath_world *world, ath_world *fresh);

// save.c
// Leaves the save in the writer's bytes. The caller frees the writer, whatever the result.
ath_result ath_make_save(ath_world *world, ath_writer *writer);
// The same with a writer that has been started, for a sound world that is at rest or has just ended a tick.
ath_result ath_write_save(ath_world *world, ath_writer *writer);

// restore.c
// A new world of `content` in the saved state, with the hooks of `like`, which also gets the error.
ath_result ath_open_save(ath_world *like, ath_content *content, const void *bytes, size_t size, ath_world **opened);

// restore_values.c
// How the saved fields of a struct map to those of its shape today.
typedef struct ath_plan ath_plan;

typedef struct ath_shared_value {
    uint32_t handle; // in the content's heap if that has the same, or else in the world's, to be copied for each use
    ath_shared_type of;
} ath_shared_value;

typedef struct ath_value_reader {
    ath_reader *reader;
    const ath_component *component; // being read
    ATH_ARRAY(ath_shared_value) shared;
    ath_indices blocks; // of the content's heap, by a hash of their bytes; empty until it is needed
    uint32_t depth;
    uint64_t heap_budget; // in words
} ath_value_reader;

const ath_plan *ath_read_plan(ath_value_reader *values, const ath_shape *shape);
// `value` must be zeroed.
void ath_read_value(ath_value_reader *values, const ath_plan *plan, void *value);
void ath_free_value_reader(ath_value_reader *values);

#endif
