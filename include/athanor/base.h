// Handles, units, error codes and the two hooks that connect Athanor to a host: memory and threads.
#ifndef ATHANOR_BASE_H
#define ATHANOR_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(ATH_EXPORTING)
#define ATH_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ATH_API __attribute__((visibility("default")))
#else
#define ATH_API
#endif

// clang-format off
#ifdef __cplusplus
#define ATH_BEGIN_DECLS extern "C" {
#define ATH_END_DECLS }
#else
#define ATH_BEGIN_DECLS
#define ATH_END_DECLS
#endif
// clang-format on

#define ATH_VERSION "0.1.0"

ATH_BEGIN_DECLS

// Definitions loaded from files. Immutable while a world uses it, so worlds on any threads can share it.
typedef struct ath_content ath_content;
// One running simulation. One thread at a time may call into it, reads included.
typedef struct ath_world ath_world;

// An index and a generation in 53 bits. 0 is no entity. A destroyed entity's handle is never valid again.
typedef uint64_t ath_entity;
// A definition among those of its kind (a component, a material, a spell), counted from 1. 0 is none.
typedef uint32_t ath_id;
// Whole microseconds.
typedef int64_t ath_time;
// Thousandths: health, qi, damage, fluid volume and heights.
typedef int64_t ath_amount;
// A string or a list kept by a world or its content. 0 is the empty one. Read with ath_string() and ath_items().
typedef uint32_t ath_text;
typedef uint32_t ath_list;

typedef struct ath_point {
    float x, y, z;
} ath_point;

typedef struct ath_cell {
    int32_t x, y;
} ath_cell;

#define ATH_SECOND INT64_C(1000000)
#define ATH_UNIT INT64_C(1000)
#define ATH_MAX_TIME (INT64_C(1000000000) * ATH_SECOND)
#define ATH_MAX_AMOUNT (INT64_C(1000000000000) * ATH_UNIT)

typedef enum ath_result {
    ATH_OK,
    ATH_ERROR_ARGUMENT, // a null pointer, a NaN, an unknown id or a value out of range
    ATH_ERROR_STALE,    // the entity does not exist
    ATH_ERROR_CONTENT,  // a load failed: see ath_diagnostics()
    ATH_ERROR_STATE,    // the call is not allowed now, such as advancing inside a callback
    ATH_ERROR_LIMIT,    // past a documented limit
    ATH_ERROR_MEMORY,   // an allocation failed; a world then refuses every change until it is restored
    ATH_ERROR_SAVE,     // a save is damaged, or does not fit the content
    ATH_ERROR_FILE,     // a file cannot be read or written
} ath_result;

typedef struct ath_allocator {
    // Like realloc, and like free when new_size is 0. Blocks are aligned as malloc's are. NULL selects the C library.
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} ath_allocator;

// Does the items from `first` up to but not including `end`.
typedef void ath_task_fn(void *task, uint32_t first, uint32_t end);

typedef struct ath_threads {
    uint32_t count;
    // Calls `run` on ranges that cover 0 to `items` once, on any threads, and returns when all are done.
    // NULL selects OpenMP where the library was built with it.
    void (*parallel_for)(void *user, ath_task_fn *run, void *task, uint32_t items);
    void *user;
} ath_threads;

// Round to the nearest microsecond or thousandth. A NaN or a value past the limits gives one that every call refuses.
ATH_API ath_time ath_seconds(double seconds);
ATH_API ath_amount ath_units(double units);

ATH_API const char *ath_result_name(ath_result result);

// Whether two names are the same apart from letter case, spaces, '-' and '_'.
ATH_API bool ath_is_same_name(const char *a, const char *b);
// Equal for names that are the same, for a host's own tables of names. `name` must not be NULL.
ATH_API uint64_t ath_name_hash(const char *name);
// How many letters to change to turn one name into the other, or UINT32_MAX when it is too far to be a slip.
ATH_API uint32_t ath_name_distance(const char *typed, const char *known);

ATH_END_DECLS

#endif
