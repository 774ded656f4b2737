// Once a tick an aura gives its status to those in reach, for just long enough to meet the next pulse.
#include "vitals/statuses.h"

#include "space/space.h"

static ath_id radiated_by(const ath_world *world, const ath_active_status *aura) {
    const ath_id other = ath_status_def_of(world, aura->status)->aura.status;
    return other ? other : aura->status;
}

// What an aura gives never radiates, so nothing here comes back to this list.
static const ath_indices *gather(ath_world *world, uint32_t owner, const ath_active_status *aura) {
    ath_indices *const found = &ath_vitals_of(world)->in_aura;
    const ath_area area = ath_circle_around(world, owner, ath_status_def_of(world, aura->status)->aura.radius);
    ath_gather_in_area(world, &area, found);
    return found;
}

void ath_pulse_aura(ath_world *world, uint32_t owner, const ath_active_status *aura) {
    const ath_application application = {.status = radiated_by(world, aura),
                                         .spell = aura->spell,
                                         .source = ath_entity_in(world, owner),
                                         .duration = world->catalog->settings.tick + 1,
                                         .power = aura->power,
                                         .stacks = aura->stacks,
                                         .origin = ATH_STATUS_FROM_AURA};
    const int32_t affects = ath_status_def_of(world, aura->status)->aura.affects;
    const ath_indices *const found = gather(world, owner, aura);
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t index = found->items[i];
        const bool has_it_already = index == owner && application.status == aura->status;
        if (!has_it_already && ath_is_participant(world, index) &&
            ath_is_affected(world, application.source, index, affects)) {
            ath_give_status(world, index, application);
        }
    }
}

static bool radiates(const ath_world *world, uint32_t index, ath_id status) {
    uint32_t count = 0;
    const ath_active_status *const all = ath_instances_of(world, index, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].next_pulse && radiated_by(world, &all[i]) == status) {
            return true;
        }
    }
    return false;
}

// Those who have left its reach since the last pulse lose it within the tick, as they would have anyway. What another
// aura may keep going is left to run out too. To end it until that one's next pulse would be no mere flicker: a pool
// whose maximum dips stays low.
void ath_withdraw_aura(ath_world *world, uint32_t owner, const ath_active_status *aura) {
    if (radiates(world, owner, radiated_by(world, aura))) {
        return;
    }
    const ath_active_status given = {
        .source = ath_entity_in(world, owner), .status = radiated_by(world, aura), .origin = ATH_STATUS_FROM_AURA};
    const ath_indices *const found = gather(world, owner, aura);
    for (uint32_t i = 0; i < found->count; i++) {
        const ath_active_status *const instance = ath_rival_of(world, found->items[i], &given);
        if (instance && instance->source == given.source && !instance->is_shared) {
            ath_end_status(world, found->items[i], instance, ATH_STATUS_REMOVED);
        }
    }
}
