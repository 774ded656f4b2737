// What must hold of any world. These abort when it does not, so tests and fuzzers can share them.
#ifndef TESTS_SUPPORT_AUDIT_H
#define TESTS_SUPPORT_AUDIT_H

#include "athanor/athanor.h"

#define REQUIRE(holds, world) require(holds, #holds, world)
// Shows the world's last error too. `world` may be NULL.
void require(bool holds, const char *claim, const ath_world *world);

typedef struct saved {
    char *bytes; // the caller frees them
    size_t size;
} saved;

// An ath_write_fn that appends to a `saved`.
void append_to(const char *bytes, size_t length, void *user);
// Leaves `save` empty on failure.
ath_result try_to_save(ath_world *world, saved *save);

// Refuses to go past `most` bytes, so that content which breeds without end fails its world and no more.
typedef struct budget {
    size_t bytes, most;
} budget;

enum { MEMORY_BUDGET = 32 << 20 };

ath_allocator limit_to(budget *limit);

// Whether it has run out of memory.
bool has_failed(ath_world *world);
// That each fluid is accounted for, and that the ledger agrees with the containers.
void audit_ledgers(ath_world *world);
// That a save opens in a world of `def` and has the same hash; and that it still has after `duration`, against a clone.
void audit_save(ath_world *world, const ath_world_def *def, ath_time duration);

#endif
