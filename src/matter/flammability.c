// Keeps `flammable` and `onFire` in step with what a thing is made of, whoever writes them.
#include "matter/state.h"

#include "base/random.h"
#include "content/content.h"
#include "ecs/events.h"
#include "ecs/write.h"

#include <math.h>

enum { LOOK_AHEAD = 12, MOST_FUEL = 2000000000 };

// This file's own changes need none of its hooks, so they take the write path only for the sake of someone else's.
static inline bool is_unwatched(const ath_world *world, ath_id component) {
    return world->store.columns[component].component->hook_count == 1 && !world->store.columns[component].is_watched;
}

// Where to write a component's new value: in place, or else in `staged`, which must then be put.
ATH_INLINE void *place_for(ath_world *world, uint32_t index, ath_id component, void *staged) {
    void *slot = NULL;
    if (is_unwatched(world, component)) {
        slot = ath_holds(world, index, component) ? ath_value(world, index, component)
                                                  : ath_attach(world, index, component);
    }
    return slot ? slot : staged;
}

static bool always_burns(const ath_world *world, ath_id material) {
    return ath_tables_of(world)->materials[material].burns.always;
}

static inline ath_flammability flammability_of(const ath_world *world, uint32_t index) {
    const uint8_t *const by_prefab = ath_tables_of(world)->flammability;
    const ath_id *const prefab = by_prefab ? ath_lookup(world, index, ATH_PREFAB) : NULL;
    return prefab ? by_prefab[*prefab] : ATH_FLAMMABILITY_DERIVED;
}

static ath_flammable work_out(const ath_burns *burns, float mass) {
    const double lightness = 1 / sqrt(ath_as_written(mass));
    const double chance = ath_as_written(burns->ignition_chance) * ATH_MIN(ATH_MAX(lightness, 0.1), 2);
    // The nudge keeps a product that is a half as written, such as 0.35 x 90, from rounding down.
    const double fuel = ath_as_written(burns->fuel) * ath_as_written(mass) + 1e-9;
    return (ath_flammable){.ignition_chance = (float)ATH_MIN(chance, 1),
                           .fuel = (int32_t)ath_round(ATH_MIN(ATH_MAX(fuel, 1), MOST_FUEL))};
}

// The material must burn. Things come in crowds of one kind, so the last answer is kept.
static inline const ath_flammable *derived_from(const ath_world *world, uint32_t index, ath_id material) {
    ath_derivation *const last = &ath_matter_of(world)->last_derived;
    const float *const written = ath_lookup(world, index, ATH_MASS);
    const float mass = written ? *written : 1;
    if (ATH_UNLIKELY(last->material != material || last->mass != mass)) {
        *last = (ath_derivation){material, mass, work_out(&ath_tables_of(world)->materials[material].burns, mass)};
    }
    return &last->flammable;
}

ATH_INLINE void derive(ath_world *world, uint32_t index, bool may_refuel) {
    const ath_id material = ath_made_of(world, index);
    if (!material || flammability_of(world, index) == ATH_FLAMMABILITY_REFUSED) {
        return;
    }
    if (!ath_can_burn(&ath_tables_of(world)->materials[material])) {
        ath_take(world, index, ATH_FLAMMABLE);
        return;
    }
    const ath_flammable *const fresh = derived_from(world, index, material);
    const ath_flammable *const old = ath_lookup(world, index, ATH_FLAMMABLE);
    const int32_t fuel = old && !may_refuel && ath_holds(world, index, ATH_ON_FIRE) ? old->fuel : fresh->fuel;
    const int32_t rolls = old ? old->rolls : 0;
    ath_flammable staged;
    ath_flammable *const flammable = place_for(world, index, ATH_FLAMMABLE, &staged);
    *flammable = (ath_flammable){fresh->ignition_chance, fuel, rolls};
    if (flammable == &staged) {
        ath_put(world, index, ATH_FLAMMABLE, &staged);
    }
}

void ath_flammability_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    ath_indices *const asking = &ath_matter_of(world)->work;
    if (!ath_count(world, ATH_CALCULATE_FLAMMABILITY) || !ath_gather(world, ATH_CALCULATE_FLAMMABILITY, asking)) {
        return;
    }
    for (uint32_t i = 0; i < asking->count && !world->memory.failed; i++) {
        const uint32_t ahead = asking->items[ATH_MIN(i + LOOK_AHEAD, asking->count - 1)];
        ath_warm(world, ahead, ATH_MATERIAL);
        ath_warm(world, ahead, ATH_MASS);
        ath_warm(world, ahead, ATH_FLAMMABLE);
        derive(world, asking->items[i], false);
        ath_take(world, asking->items[i], ATH_CALCULATE_FLAMMABILITY);
    }
}

static void start_burning(ath_world *world, uint32_t index, uint16_t lit_by) {
    const ath_event event = {.kind = ATH_EVENT_IGNITED,
                             .subject = ath_entity_in(world, index),
                             .what = ath_made_of(world, index),
                             .detail = lit_by};
    ath_on_fire staged;
    ath_on_fire *const fire = place_for(world, index, ATH_ON_FIRE, &staged);
    *fire = (ath_on_fire){ath_emit(world, event), world->cause.blame};
    if (fire == &staged) {
        ath_put(world, index, ATH_ON_FIRE, &staged);
    }
}

void ath_catch_fire(ath_world *world, uint32_t index, uint16_t lit_by) {
    if (ath_holds(world, index, ATH_FLAMMABLE) && !ath_holds(world, index, ATH_ON_FIRE)) {
        start_burning(world, index, lit_by);
    }
}

void ath_light_thing(ath_world *world, uint32_t index, uint16_t lit_by) {
    ath_notice_thing(world, index);
    ath_catch_fire(world, index, lit_by);
}

static int32_t full_fuel(const ath_world *world, uint32_t index) {
    if (flammability_of(world, index) == ATH_FLAMMABILITY_WRITTEN) {
        const ath_id prefab = *(const ath_id *)ath_value(world, index, ATH_PREFAB);
        return ((const ath_flammable *)ath_prefab_value(world->catalog, prefab, ATH_FLAMMABLE))->fuel;
    }
    const ath_id material = ath_made_of(world, index);
    return ath_can_burn(&ath_tables_of(world)->materials[material]) ? derived_from(world, index, material)->fuel : 1;
}

void ath_end_burning(ath_world *world, uint32_t index) {
    ((ath_flammable *)ath_value(world, index, ATH_FLAMMABLE))->fuel = full_fuel(world, index);
    if (is_unwatched(world, ATH_ON_FIRE)) {
        ath_detach(world, index, ATH_ON_FIRE);
    } else {
        ath_take(world, index, ATH_ON_FIRE);
    }
}

void ath_put_out_thing(ath_world *world, uint32_t index) {
    const ath_id material = ath_made_of(world, index);
    if (ath_holds(world, index, ATH_ON_FIRE) && !always_burns(world, material)) {
        ath_emit(world,
                 (ath_event){.kind = ATH_EVENT_EXTINGUISHED, .subject = ath_entity_in(world, index), .what = material});
        ath_take(world, index, ATH_ON_FIRE);
    }
}

// Waits until the spawn, the stage or the patch is whole, so that the order of its components does not matter.
static void settle_later(ath_world *world, ath_entity entity) {
    ath_signal(world, (ath_event){.kind = ATH_SIGNAL_FIRE_SET, .subject = entity});
}

static void settle(ath_world *world, const ath_event *signal) {
    if (!ath_is_live(world, signal->subject)) {
        return;
    }
    const uint32_t index = ath_index(signal->subject);
    const bool always = always_burns(world, ath_made_of(world, index));
    const ath_on_fire *const fire = ath_lookup(world, index, ATH_ON_FIRE);
    ath_notice_thing(world, index);
    // A new fire cannot wait for the end of the tick to learn that it has fuel.
    if (fire && !fire->cause && ath_holds(world, index, ATH_CALCULATE_FLAMMABILITY)) {
        derive(world, index, false);
    }
    if (!always && !ath_holds(world, index, ATH_FLAMMABLE)) {
        ath_take(world, index, ATH_ON_FIRE);
    } else if (fire ? !fire->cause : always) {
        // What burns of its own nature answers for its own fire.
        world->cause.blame = always ? signal->subject : fire->blame ? fire->blame : signal->blame;
        start_burning(world, index, 0);
    }
}

void ath_rekindle(ath_world *world, uint32_t index) {
    if (flammability_of(world, index) == ATH_FLAMMABILITY_DERIVED) {
        derive(world, index, true);
    }
    settle_later(world, ath_entity_in(world, index));
}

static void on_material(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const uint32_t index = ath_index(entity);
    const ath_id old = before ? *(const ath_id *)before : 0;
    const ath_id material = after ? *(const ath_id *)after : 0;
    if (old == material) {
        return;
    }
    if (!material && flammability_of(world, index) == ATH_FLAMMABILITY_DERIVED) {
        ath_take(world, index, ATH_FLAMMABLE);
    } else if (old || !ath_holds(world, index, ATH_FLAMMABLE)) {
        derive(world, index, always_burns(world, old));
    }
    ath_shape_body(world, index);
    if (old || ath_holds(world, index, ATH_CONTAINER)) {
        ath_review_contents(world, index);
    }
    ath_notice_thing(world, index);
    if (always_burns(world, old) || always_burns(world, material)) {
        settle_later(world, entity);
    }
}

static void on_mass(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)after, (void)user;
    const uint32_t index = ath_index(entity);
    if (ath_holds(world, index, ATH_CONTAINER)) {
        ath_shape_body(world, index);
    }
    if (ath_holds(world, index, ATH_FLAMMABLE) && !ath_holds(world, index, ATH_ON_FIRE) &&
        flammability_of(world, index) == ATH_FLAMMABILITY_DERIVED &&
        ath_can_burn(&ath_tables_of(world)->materials[ath_made_of(world, index)])) {
        derive(world, index, false);
    }
}

static void on_flammable(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    if (before && after) {
        ((ath_flammable *)after)->rolls = ((const ath_flammable *)before)->rolls;
    } else if (!after && ath_holds(world, ath_index(entity), ATH_ON_FIRE)) {
        settle_later(world, entity);
    }
}

static void on_fire(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_on_fire *const old = before;
    ath_on_fire *const fire = after;
    if (old && fire && old->cause) {
        *fire = *old;
    } else if (fire || always_burns(world, ath_made_of(world, ath_index(entity)))) {
        settle_later(world, entity);
    }
}

void ath_try_to_light(ath_world *world, uint32_t index) {
    if (!ath_holds(world, index, ATH_FLAMMABLE) || ath_holds(world, index, ATH_ON_FIRE)) {
        return;
    }
    ath_flammable *const flammable = ath_value(world, index, ATH_FLAMMABLE);
    const ath_dice dice = ath_make_dice(world->def.seed, ATH_ROLL_DAMAGE_IGNITES, world->now);
    flammable->rolls = (int32_t)(((uint32_t)flammable->rolls + 1) & INT32_MAX);
    if (ath_succeeds(ath_roll(dice, ath_entity_in(world, index), (uint64_t)flammable->rolls),
                     ath_chance_to_catch(world, index))) {
        start_burning(world, index, 0);
    }
}

static void on_scorched(ath_world *world, const ath_event *signal) {
    ath_try_to_light(world, ath_index(signal->subject));
}

void ath_declare_flammability(ath_content *content) {
    ath_declare_hook(content, ATH_MATERIAL, on_material);
    ath_declare_hook(content, ATH_MASS, on_mass);
    ath_declare_hook(content, ATH_FLAMMABLE, on_flammable);
    ath_declare_hook(content, ATH_ON_FIRE, on_fire);
    ath_declare_listener(content, ATH_SIGNAL_FIRE_SET, 0, settle);
    ath_declare_listener(content, ATH_SIGNAL_SCORCHED, ATH_FLAMMABLE, on_scorched);
}
