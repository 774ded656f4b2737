#include "support/audit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool holds, const char *claim, const ath_world *world) {
    if (!holds) {
        (void)fprintf(stderr, "does not hold: %s\nlast error: %s\n", claim, ath_last_error(world));
        abort();
    }
}

void append_to(const char *bytes, size_t length, void *user) {
    saved *const to = user;
    char *const grown = realloc(to->bytes, to->size + length);
    REQUIRE(grown, NULL);
    memcpy(grown + to->size, bytes, length);
    *to = (saved){grown, to->size + length};
}

ath_result try_to_save(ath_world *world, saved *save) {
    *save = (saved){0};
    return ath_save(world, append_to, save);
}

static void *resize_within(void *user, void *block, size_t old_size, size_t new_size) {
    budget *const limit = user;
    if (new_size > limit->most - (limit->bytes - old_size)) {
        return NULL;
    }
    limit->bytes += new_size - old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

ath_allocator limit_to(budget *limit) {
    return (ath_allocator){resize_within, limit};
}

bool has_failed(ath_world *world) {
    return ath_destroy(world, 0) == ATH_ERROR_MEMORY;
}

static ath_amount in_containers(ath_world *world, ath_id fluid) {
    ath_amount total = 0;
    for (ath_query query = {.with = {ATH_CONTAINER}}; ath_next(world, &query);) {
        total += ath_contained(world, query.entity, fluid);
    }
    return total;
}

void audit_ledgers(ath_world *world) {
    for (ath_id id = 1; id <= ath_count_of(ath_world_content(world), ATH_KIND_MATERIAL) && !has_failed(world); id++) {
        const ath_ledger sums = ath_get_ledger(world, id);
        const ath_amount gone = sums.drained + sums.used + sums.burnt + sums.evaporated + sums.overflowed;
        REQUIRE(sums.lying + sums.held == sums.poured + sums.made - gone, world);
        REQUIRE(sums.held == in_containers(world, id), world);
    }
}

// A hash of 0 is that of a world which has run out of memory.
static bool are_alike(ath_world *a, ath_world *b) {
    const uint64_t first = ath_hash(a);
    const uint64_t second = ath_hash(b);
    return first == second || !first || !second;
}

static void audit_future(ath_world *world, ath_world *restored, ath_time duration) {
    ath_world *const clone = ath_clone_world(world);
    ath_advance(clone, duration);
    ath_advance(restored, duration);
    REQUIRE(are_alike(clone, restored), restored);
    ath_destroy_world(clone);
}

void audit_save(ath_world *world, const ath_world_def *def, ath_time duration) {
    saved save;
    ath_result result = try_to_save(world, &save);
    REQUIRE(result == ATH_OK || result == ATH_ERROR_MEMORY, world);
    ath_world *const restored = save.bytes ? ath_create_world((ath_content *)ath_world_content(world), def) : NULL;
    result = restored ? ath_restore(restored, save.bytes, save.size) : ATH_ERROR_MEMORY;
    REQUIRE(result == ATH_OK || result == ATH_ERROR_MEMORY, restored);
    if (result == ATH_OK) {
        REQUIRE(are_alike(world, restored) && ath_count_cues(world) == ath_count_cues(restored), restored);
        audit_future(world, restored, duration);
    }
    ath_destroy_world(restored);
    free(save.bytes);
}
