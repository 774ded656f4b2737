#include "support/saves.h"

#include <stdlib.h>
#include <string.h>

static void keep(const char *bytes, size_t length, void *user) {
    *(saved *)user = (saved){memcpy(malloc(length), bytes, length), length};
}

saved save_of(ath_world *world) {
    saved save = {0};
    assert_ok(ath_save(world, keep, &save));
    return save;
}

void restore_or_fail(ath_world *world, saved save) {
    if (ath_restore(world, save.bytes, save.size) != ATH_OK) {
        fail_msg("%s", ath_last_error(world));
    }
}
