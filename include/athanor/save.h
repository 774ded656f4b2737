// Saves, hot reload, rollback and previews. None of these may be called from inside one of the world's callbacks.
#ifndef ATHANOR_SAVE_H
#define ATHANOR_SAVE_H

#include "athanor/content.h"
#include "athanor/spell.h"

ATH_BEGIN_DECLS

#define ATH_SAVE_VERSION 1
#define ATH_MAX_SAVE_SIZE (UINT32_C(1) << 30U)

// Calls `write` once, with the whole save. The bytes are the same on every platform. Events that have not been handed
// over yet are no part of it.
ATH_API ath_result ath_save(ath_world *world, ath_write_fn *write, void *user);
// Replaces the file in one step, so a crash or a full disk leaves the old one whole.
ATH_API ath_result ath_save_file(ath_world *world, const char *path);

// Puts a world in a saved state, seed and grid included; to load a game, make any world and restore it. The world
// keeps its content, hooks, allocator, threads and choice of events, and no hook runs. Definitions and fields are found
// by name, and new fields get their defaults. On failure the world is as it was, and ath_last_error() names the cause.
// This also revives a world that has run out of memory.
ATH_API ath_result ath_restore(ath_world *world, const void *bytes, size_t size);
ATH_API ath_result ath_restore_file(ath_world *world, const char *path);

// Moves a running world to other content, as a save and a restore would. Besides, where an entity's field still has the
// value that its prefab or its stage gave it, it follows the edit; and transient fields are kept. Entity handles stay
// valid, and ids must be looked up again. On failure the world runs on as it was.
ATH_API ath_result ath_reload(ath_world *world, ath_content *content);

// Makes `to` go on exactly as `from` would, and keeps its hooks, allocator, threads and choice of events. For rollback:
// between worlds of one content and grid it reuses the memory of `to`, and so allocates nothing once warm.
// If memory runs out, `to` has failed until it is next copied to or restored.
ATH_API ath_result ath_copy_world(ath_world *to, ath_world *from);

// What a cast would do: a copy of the world in which it has been made and `duration` has passed. ath_events() of the
// copy has all that followed. Destroy it after use. NULL if the cast is refused; `refusal`, which may be NULL, says
// why.
ATH_API ath_world *ath_preview_cast(ath_world *world, const ath_cast_def *cast, ath_time duration,
                                    ath_refusal *refusal);
// For hooks and systems that act outside the world, and should not do so for a preview.
ATH_API bool ath_is_preview(const ath_world *world);

ATH_END_DECLS

#endif
