// The fire phase, and the public calls that start fires.
#include "matter/state.h"

#include "ecs/checks.h"
#include "ecs/events.h"
#include "ecs/input.h"
#include "ecs/write.h"
#include "mutation/mutation.h"
#include "vitals/vitals.h"

enum { LOOK_AHEAD = 32 };

static void hurt_by_fire(ath_world *world, uint32_t index, const ath_burns *burns, ath_id fluid) {
    if (ath_holds(world, index, ATH_HEALTH)) {
        ath_hurt(world, index,
                 (ath_hit){.amount = burns->damage,
                           .damage_type = burns->damage_type,
                           .is_burn = true,
                           .fluid = ath_as_detail(fluid)});
    }
}

static void touch(ath_world *world, ath_contact contact) {
    const ath_burns *const burns = &ath_tables_of(world)->materials[contact.material].burns;
    world->cause = contact.cause;
    if (!contact.material) {
        ath_cell cell;
        const bool is_uncaused = !contact.cause.event && ath_find_cell(world, contact.index, &cell);
        ath_catch_fire(world, contact.index, is_uncaused ? ath_endless_fire_near(world, cell) : 0);
    } else if (!burns->always || contact.material != ath_made_of(world, contact.index)) {
        hurt_by_fire(world, contact.index, burns, contact.material);
    }
}

static void burn_out(ath_world *world, uint32_t index, ath_id material) {
    world->cause.event = ath_emit(
        world, (ath_event){.kind = ATH_EVENT_BURNT_OUT, .subject = ath_entity_in(world, index), .what = material});
    ath_end_burning(world, index);
    if (!ath_force_stage(world, index, ath_tables_of(world)->materials[material].burns_to) &&
        (!ath_holds(world, index, ATH_HEALTH) || ath_holds(world, index, ATH_DEAD))) {
        ath_delete_with_event(world, index);
    }
}

static void burn(ath_world *world, uint32_t index) {
    const ath_id material = ath_made_of(world, index);
    const ath_burns *const burns = &ath_tables_of(world)->materials[material].burns;
    const ath_on_fire *const fire = ath_lookup(world, index, ATH_ON_FIRE);
    ath_flammable *const flammable = ath_lookup(world, index, ATH_FLAMMABLE);
    if (burns->always || !fire || !flammable) {
        return;
    }
    ath_because(world, fire->cause, fire->blame);
    hurt_by_fire(world, index, burns, 0);
    ath_cell cell;
    if (burns->fumes && ath_find_whereabouts(world, index, &cell)) {
        ath_fume(world, burns, cell);
    }
    if (flammable->fuel > 1) {
        flammable->fuel--;
    } else {
        burn_out(world, index, material);
    }
}

static void burn_things(ath_world *world, const ath_indices *burners) {
    for (uint32_t i = 0; i < burners->count && !world->memory.failed; i++) {
        const uint32_t ahead = burners->items[ATH_MIN(i + LOOK_AHEAD / 2, burners->count - 1)];
        ath_warm_generation(world, ahead);
        ath_warm(world, ahead, ATH_MATERIAL);
        ath_warm(world, ahead, ATH_FLAMMABLE);
        ath_warm(world, ahead, ATH_ON_FIRE);
        ath_warm(world, ahead, ATH_MASS);
        ath_warm(world, ahead, ATH_MUTABLE);
        ath_warm(world, ahead, ATH_APPEARANCE);
        burn(world, burners->items[i]);
    }
    ath_start_forced_waits(world);
}

static void touch_all(ath_world *world, const ath_contact *contacts, uint32_t count) {
    for (uint32_t i = 0; i < count && !world->memory.failed; i++) {
        const uint32_t ahead = contacts[ATH_MIN(i + LOOK_AHEAD, count - 1)].index;
        ath_warm(world, ahead, ATH_MATERIAL);
        ath_warm(world, ahead, ATH_ON_FIRE);
        ath_warm_generation(world, ahead);
        touch(world, contacts[i]);
    }
}

// All that reads the state at the start of the phase comes first. The host's hooks, which may pour or light fluid,
// cannot run until the fluids have burnt.
void ath_fire_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    ath_matter *const matter = ath_matter_of(world);
    matter->contacts.count = 0;
    ath_survey_fluids(world);
    ath_survey_burners(world);
    ath_set_off_explosives(world);
    if (!ath_marks_take(&world->memory, &matter->agendas[ATH_NEAR_FIRE], &matter->work) || world->memory.failed) {
        return;
    }
    uint32_t count = 0;
    const ath_contact *const on_grid = matter->work.count ? ath_spread_to_things(world, &count) : NULL;
    ath_spread_to_fluids(world);
    ath_burn_fluids(world);
    ath_spread_off_grid(world);
    touch_all(world, on_grid, count);
    touch_all(world, matter->contacts.items, matter->contacts.count);
    if (matter->blasts.count) {
        ath_strike_with_blasts(world);
    }
    burn_things(world, &matter->eventful);
    ath_clear_away_explosives(world);
}

static void ignite_thing(ath_world *world, uint32_t index, ath_entity blame) {
    if (!ath_holds(world, index, ATH_FLAMMABLE)) {
        return;
    }
    if (world->in_callback) {
        ath_request_change(world, ath_entity_in(world, index), ATH_ON_FIRE, &(ath_on_fire){.blame = blame});
        return;
    }
    const ath_cause outer = ath_because(world, world->cause.event, blame);
    ath_light_thing(world, index, 0);
    world->cause = outer;
}

ath_result ath_ignite(ath_world *world, ath_entity entity, ath_entity blame) {
    ATH_RECORD(ath_result, world, ATH_INPUT_IGNITE, .entity = entity, .other = blame)
    const ath_result result = ath_check_entity(world, entity);
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    ignite_thing(world, ath_index(entity), blame);
    return ath_leave(world);
}

ath_result ath_ignite_cell(ath_world *world, int32_t x, int32_t y, ath_entity blame) {
    ATH_RECORD(ath_result, world, ATH_INPUT_IGNITE_CELL, .other = blame, .cell = {x, y})
    const ath_result result = ath_check_cell(world, x, y);
    if (result != ATH_OK) {
        return result;
    }
    const ath_cell cell = {x, y};
    ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    const uint32_t layer = chunk ? ath_fuel_layer(world, chunk, ath_slot(x, y)) : ATH_NO_LAYER;
    ath_enter(world);
    if (layer != ATH_NO_LAYER) {
        ath_light_fluid(world, chunk, cell, layer, (ath_cause){world->cause.event, blame}, 0);
    }
    // Lighting a thing runs hooks, which may come back here; so a callback has a list of its own.
    ath_indices *const things = world->in_callback ? &ath_matter_of(world)->in_cell : &ath_matter_of(world)->found;
    ath_gather_in_box(world, cell, cell, things);
    for (uint32_t i = 0; i < things->count; i++) {
        ignite_thing(world, things->items[i], blame);
    }
    return ath_leave(world);
}
