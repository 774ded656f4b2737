#include "content/effects.h"

#include "base/maths.h"

static const char *ask(ath_world *world, ath_check_fn *check, void *user, const ath_part *part,
                       const ath_landing *landing) {
    const bool outer = ath_begin_callback(world);
    const char *const why = check(world, landing, ath_catalog_items(world->catalog, part->value), user);
    ath_end_callback(world, outer);
    return why;
}

const char *ath_effect_obstacle(ath_world *world, const ath_part *effect, const ath_landing *landing) {
    const ath_effect_def *const def = ath_effect_of(world->catalog, effect);
    return def->check ? ask(world, def->check, def->user, effect, landing) : NULL;
}

const char *ath_condition_obstacle(ath_world *world, const ath_part *condition, const ath_landing *landing) {
    const ath_condition_def *const def = ath_def_of(world->catalog, ATH_KIND_CONDITION, condition->kind)->code;
    const char *const why = ask(world, def->check, def->user, condition, landing);
    return why && condition->because ? ath_catalog_items(world->catalog, condition->because) : why;
}

ath_amount ath_empowered(ath_amount amount, float power) {
    return ath_scale(amount, ath_as_written(power));
}
