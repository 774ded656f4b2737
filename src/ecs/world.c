#include "ecs/world.h"

#include <stdarg.h>
#include <stdio.h>

ath_result ath_fail(ath_world *world, ath_result result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(world->error, sizeof world->error, format, arguments);
    va_end(arguments);
    return result;
}

ath_result ath_unusable(ath_world *world) {
    return world ? ath_fail(world, ATH_ERROR_MEMORY, "the world ran out of memory, and its state is incomplete")
                 : ATH_ERROR_ARGUMENT;
}

ath_result ath_trouble(ath_world *world) {
    if (world->memory.failed) {
        return ath_unusable(world);
    }
    if (world->depth || world->is_advancing) {
        return ATH_OK;
    }
    world->hooks_went_wrong = false;
    if (world->misadjustment[0]) {
        ath_fail(world, ATH_ERROR_ARGUMENT, "a hook's adjustment was undone: %.160s", world->misadjustment);
        world->misadjustment[0] = 0;
        return ATH_ERROR_ARGUMENT;
    }
    return ath_fail(world, ATH_ERROR_LIMIT, "hooks kept asking for changes that set off hooks; the last were dropped");
}

const char *ath_last_error(const ath_world *world) {
    return world ? world->error : "there is no world";
}

const ath_content *ath_world_content(const ath_world *world) {
    return world ? world->content : NULL;
}

void *ath_world_user(const ath_world *world) {
    return world ? world->def.user : NULL;
}

size_t ath_world_memory(const ath_world *world) {
    return world ? world->memory.used : 0;
}
