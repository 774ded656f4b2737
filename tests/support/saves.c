#include "support/saves.h"

saved save_of(ath_world *world) {
    saved save;
    assert_ok(try_to_save(world, &save));
    return save;
}

void restore_or_fail(ath_world *world, saved save) {
    if (ath_restore(world, save.bytes, save.size) != ATH_OK) {
        fail_msg("%s", ath_last_error(world));
    }
}
