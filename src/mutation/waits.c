// The waits of stages that have conditions or a choice of what follows.
#include "mutation/calendar.h"

#include "ecs/write.h"

// The rolls that one entity can need in a phase, besides that for the wait on entering a stage.
enum { ROLL_RECHECKED_WAIT = 1, ROLL_ACCEPTANCE, ROLL_FURTHER_WAIT, ROLL_BRANCH };

void ath_await_conditions(ath_world *world, uint32_t index, double first_phase) {
    ath_put(world, index, ATH_MUTATION_WAIT, &(ath_mutation_wait){.from = (uint32_t)ATH_MIN(first_phase, UINT32_MAX)});
    ath_put(world, index, ATH_MUTATION_RECHECK, NULL);
}

static void draw_conditional_wait(ath_world *world, uint32_t index, double first_phase, uint32_t purpose) {
    const ath_mutation_wait *const wait = ath_value(world, index, ATH_MUTATION_WAIT);
    ath_mutable *const mutable = ath_value(world, index, ATH_MUTABLE);
    const float draw = ath_exponential(
        ath_open_fraction(ath_roll(ath_present_moment(world).dice, ath_owner_of(mutable, index), purpose)));
    const double due =
        wait->chance > 0 ? ATH_MAX(first_phase, wait->from) + draw * ath_waiting_scale(wait->chance) : UINT32_MAX;
    mutable->due = due < UINT32_MAX ? (uint32_t)due : 0;
    if (mutable->due) {
        ath_file_under(world, ath_mutation_of(world), index, mutable->due);
    }
}

// A chance in each tick has no memory, so the wait can be drawn again whenever the chance changes.
static void recheck(ath_world *world, uint32_t index, uint32_t phase) {
    ath_take(world, index, ATH_MUTATION_RECHECK);
    ath_mutation_wait *const wait = ath_lookup(world, index, ATH_MUTATION_WAIT);
    const ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    if (!wait || !mutable) {
        return;
    }
    const ath_stage *const stage = &ath_stages_of(world->catalog, mutable->mutations)[ath_stage_in(mutable)];
    const float chance = ath_highest_chance(world, ath_owner_of(mutable, index), stage);
    if (chance != wait->chance) {
        wait->chance = chance;
        draw_conditional_wait(world, index, phase, ROLL_RECHECKED_WAIT);
    }
}

void ath_recheck_waits(ath_world *world, ath_indices *changed, uint32_t phase) {
    ath_gather(world, ATH_MUTATION_RECHECK, changed);
    for (uint32_t i = 0; i < changed->count && ath_open_calendar(world); i++) {
        recheck(world, changed->items[i], phase);
    }
}

// The wait was drawn with the highest chance that it could have. Taking the share of that which the present chance is
// comes to the same as a roll in every phase.
uint32_t ath_decide_stage(ath_world *world, uint32_t index, const ath_stage *stage) {
    const ath_moment now = ath_present_moment(world);
    const ath_entity entity = ath_entity_in(world, index);
    const ath_mutation_wait *const wait = ath_lookup(world, index, ATH_MUTATION_WAIT);
    if (wait && !ath_succeeds(ath_roll(now.dice, entity, ROLL_ACCEPTANCE),
                              (double)ath_present_chance(world, entity, stage) / wait->chance)) {
        draw_conditional_wait(world, index, now.phase + 1.0, ROLL_FURTHER_WAIT);
        return ATH_NO_STAGE;
    }
    ath_take(world, index, ATH_MUTATION_WAIT);
    return ath_choose_branch(world->catalog, stage, ath_roll(now.dice, entity, ROLL_BRANCH));
}
