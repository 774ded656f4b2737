// Worlds, time, and the host's own systems.
#ifndef ATHANOR_WORLD_H
#define ATHANOR_WORLD_H

#include "athanor/base.h"

ATH_BEGIN_DECLS

#define ATH_MAX_GRID_SIDE 16384
#define ATH_MAX_THREADS 256

typedef struct ath_area ath_area;
typedef struct ath_blow ath_blow;
typedef struct ath_cast_def ath_cast_def;
typedef struct ath_intent ath_intent;

// A host with its own space answers these in place of positions and the grid. Each is optional.
// They may read the world. Sets, removals, destructions, casts and statuses that they ask for wait until they have
// returned; docs/engines.md lists what the other calls do.
typedef struct ath_space_hooks {
    float (*distance)(ath_world *world, ath_entity from, ath_entity to, void *user);
    bool (*sight)(ath_world *world, ath_entity from, ath_entity to, void *user);
    // These two write up to `capacity` entities and return how many there are in all: those that an area reaches,
    // walls taken into account, and those that fire can reach from `entity`.
    uint32_t (*area)(ath_world *world, const ath_area *area, ath_entity *found, uint32_t capacity, void *user);
    uint32_t (*neighbours)(ath_world *world, ath_entity entity, ath_entity *found, uint32_t capacity, void *user);
    void *user;
} ath_space_hooks;

// A host's own rules, on the same terms.
typedef struct ath_rule_hooks {
    // May change the amount of any damage, after resistances. It is not asked about a victim who is immune.
    void (*damage)(ath_world *world, ath_blow *blow, void *user);
    // May change any cast before it is checked, those of triggers too. It also runs for dry runs.
    void (*cast)(ath_world *world, ath_cast_def *cast, void *user);
    // May change what a creature with a `behaviour` means to do with its turn, unless it is taunted or made to flee.
    void (*decide)(ath_world *world, ath_entity creature, ath_intent *intent, void *user);
    void *user;
} ath_rule_hooks;

// The fluid kernel's instruction sets. All give the same results.
typedef enum ath_simd { ATH_SIMD_BASELINE, ATH_SIMD_AVX2, ATH_SIMD_AVX512 } ath_simd;

typedef struct ath_world_def {
    uint64_t seed;
    int32_t width, height;    // of the grid, in cells; 0 for none
    float cell_size;          // 1 by default
    float origin_x, origin_y; // the position of the corner of cell 0, 0
    ath_space_hooks space;
    ath_rule_hooks rules;
    ath_allocator allocator;
    ath_threads threads; // one by default
    ath_simd max_simd;   // the widest to use if the processor has it; the widest of all by default
    bool sleep;          // still fluid sleeps; true by default, and results are the same without
    void *user;
} ath_world_def;

typedef enum ath_schedule {
    ATH_EVERY_TICK,   // as a phase of the tick
    ATH_EVERY_PERIOD, // on a timer of its own
    ATH_EVERY_FRAME,  // at the end of each ath_advance(), so what it changes depends on the length of frames
} ath_schedule;

typedef struct ath_system_def {
    const char *name;
    // `elapsed` is the time between two runs. It may change the world freely, but not advance it.
    void (*run)(ath_world *world, ath_time elapsed, void *user);
    void *user;
    ath_schedule schedule;
    const char *before; // the phase that it precedes, such as "fire"; NULL for the end of the tick
    ath_time period;
} ath_system_def;

// Where a step's time goes, by a clock of the host's.
typedef struct ath_stopwatch {
    int64_t (*clock)(void *user); // in any unit
    void *user;
    // Is added to: at a system's id for that system, and at 0 for the rest, such as casts, statuses and creatures.
    int64_t *spent;
    uint32_t count; // of `spent`; systems from this id on count as the rest
} ath_stopwatch;

ATH_API ath_system_def ath_default_system_def(void);
// Register before making worlds. Returns an id of ATH_KIND_SYSTEM, or 0 with a diagnostic.
ATH_API ath_id ath_register_system(ath_content *content, const ath_system_def *def);

ATH_API ath_world_def ath_default_world_def(void);
// NULL if a world can be made from `def`, or else what is wrong with it.
ATH_API const char *ath_world_def_problem(const ath_world_def *def);
// `def` may be NULL. Returns NULL when `def` has a problem or memory runs out.
ATH_API ath_world *ath_create_world(ath_content *content, const ath_world_def *def);
// An independent copy that goes on exactly as the original would. NULL inside a callback or when memory runs out.
ATH_API ath_world *ath_clone_world(ath_world *world);
// Runs no hooks.
ATH_API void ath_destroy_world(ath_world *world);

// Runs everything that is due up to and including the new time. How time is cut into calls changes nothing.
ATH_API ath_result ath_advance(ath_world *world, ath_time duration);
// The same, and times each system. That never changes what happens.
ATH_API ath_result ath_advance_timed(ath_world *world, ath_time duration, const ath_stopwatch *stopwatch);
// Advances to the instant of the Nth tick from now.
ATH_API ath_result ath_advance_ticks(ath_world *world, uint32_t ticks);
ATH_API ath_time ath_now(const ath_world *world);
ATH_API int64_t ath_count_ticks(const ath_world *world);

// Equal for worlds in the same logical state, on any machine. 0 when memory has run out.
ATH_API uint64_t ath_hash(ath_world *world);

// Why the last call that failed did so, in a sentence.
ATH_API const char *ath_last_error(const ath_world *world);
ATH_API const ath_content *ath_world_content(const ath_world *world);
ATH_API void *ath_world_user(const ath_world *world);
// Bytes that the world has allocated, without its content.
ATH_API size_t ath_world_memory(const ath_world *world);

ATH_END_DECLS

#endif
