// Saves twice to a path that no one code page can spell, and restores from it. scripts/portability then looks for it.
#include "athanor/athanor.h"
#include "athanor/save.h"

#include <stdio.h>

int main(void) {
    static const char path[] = "Zoë/сейв 火.save";
    ath_content *const content = ath_create_content(&(ath_content_def){0});
    ath_world *const world = ath_create_world(content, NULL);
    const bool is_ok = ath_save_file(world, path) == ATH_OK && ath_advance(world, ATH_SECOND) == ATH_OK &&
                       ath_save_file(world, path) == ATH_OK && ath_advance(world, ATH_SECOND) == ATH_OK &&
                       ath_restore_file(world, path) == ATH_OK && ath_now(world) == ATH_SECOND;
    if (!is_ok) {
        (void)fprintf(stderr, "save_to_path: %s\n", ath_last_error(world));
    }
    ath_destroy_world(world);
    ath_destroy_content(content);
    return !is_ok;
}
