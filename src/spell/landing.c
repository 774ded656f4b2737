// Effects arriving on everything that a cast reaches: each effect on all of them, before the next on any.
#include "spell/spell.h"

#include "content/effects.h"

typedef struct delivery {
    const ath_cast_context *cast;
    ath_landing landing;
    ath_burst_area burst;
    ath_scene scene;
    const ath_part *effect; // the one that is landing
} delivery;

static void land_on_cell(ath_world *world, ath_cell cell, void *context) {
    const delivery *const job = context;
    ath_landing landing = job->landing;
    landing.cell = cell;
    if (!ath_is_shielded(world, &job->burst, ath_point_in_cell(world, cell, landing.point))) {
        ath_apply_effect(world, job->effect, &landing);
    }
}

static ath_outcome land_on(ath_world *world, const delivery *job, ath_target target, bool is_in_area) {
    ath_landing landing = job->landing;
    landing.subject = target.entity;
    landing.power *= target.weight;
    landing.is_area = is_in_area;
    return ath_is_live(world, target.entity) ? ath_apply_effect(world, job->effect, &landing) : ATH_DONE;
}

static void land_on_ground(ath_world *world, delivery *job) {
    const ath_cell cell = ath_cell_of_point(world, job->landing.point);
    if (job->landing.is_area) {
        ath_visit_area_cells(world, &job->burst.area, land_on_cell, job);
    } else if (job->landing.has_point && ath_on_grid(ath_space_of(world), cell.x, cell.y)) {
        land_on_cell(world, cell, job);
    }
}

// A verb can fail a cast, or hold it up, only when it has one subject.
static ath_outcome land_effect(ath_world *world, delivery *job) {
    const ath_spell *const spell = job->cast->spell;
    const ath_reach reach = ath_effect_of(world->catalog, job->effect)->reach;
    const bool is_on_a_place =
        ath_is_area(spell) || (spell->targeting.shape == ATH_TARGET_NONE && !job->scene.target_count);
    if (job->effect->on_source) {
        return land_on(world, job, (ath_target){job->cast->caster, 1}, false);
    }
    if (is_on_a_place && reach == ATH_REACH_PLACE) {
        return ath_apply_effect(world, job->effect, &job->landing);
    }
    ath_outcome outcome = ATH_DONE;
    for (uint32_t i = 0; i < job->scene.target_count; i++) {
        outcome = land_on(world, job, ath_spell_state_of(world)->targets.items[job->scene.first_target + i],
                          job->landing.is_area);
    }
    if (is_on_a_place && reach == ATH_REACH_CELLS_TOO) {
        land_on_ground(world, job);
    }
    return ath_has_one_target(spell) ? outcome : ATH_DONE;
}

static int32_t land_effects(ath_world *world, delivery *job, ath_effect_choice choice, uint32_t first) {
    const ath_list effects = job->cast->spell->effects;
    for (uint32_t i = first; i < ath_catalog_count(world->catalog, effects); i++) {
        job->effect = (const ath_part *)ath_catalog_items(world->catalog, effects) + i;
        const bool is_verb = ath_effect_of(world->catalog, job->effect)->is_verb;
        const ath_outcome outcome =
            choice == (is_verb ? ATH_ALL_BUT_VERBS : ATH_ONLY_VERBS) ? ATH_DONE : land_effect(world, job);
        if (outcome == ATH_FAILED) {
            return ATH_LANDING_FAILED;
        }
        if (outcome == ATH_PENDING && !job->cast->is_triggered) {
            return (int32_t)i + 1;
        }
    }
    return ATH_LANDED;
}

// Cues come after the effects, which may start the status that they last for, but play where things were before.
static ath_cast_context as_it_lands(const ath_world *world, const delivery *job) {
    ath_cast_context cast = *job->cast;
    const ath_position *const there = ath_locate(world, cast.state.aim.target);
    cast.state.aim.has_point = job->landing.has_point || there;
    cast.state.aim.point = job->landing.has_point || !there ? job->landing.point : ath_point_of(there);
    return cast;
}

int32_t ath_deliver(ath_world *world, const ath_cast_context *cast, ath_effect_choice choice, uint32_t first) {
    ath_spell_state *const state = ath_spell_state_of(world);
    delivery job = {cast, ath_landing_for(cast->caster, &cast->state.aim), .scene = {state->targets.count}};
    ath_choose_targets(world, cast, &job.burst);
    job.scene.target_count = state->targets.count - job.scene.first_target;
    job.landing.subject = 0;
    if (ath_is_area(cast->spell)) {
        job.landing.is_area = true;
        job.landing.point = job.burst.area.origin;
        job.landing.has_point = job.burst.area.has_origin;
    }
    const ath_cast_context landed = as_it_lands(world, &job);
    const int32_t result = land_effects(world, &job, choice, first);
    if (cast->spell->feedback && !first && result != ATH_LANDING_FAILED) {
        ath_play_cues(world, &landed, ATH_AT_LANDING, job.scene);
    }
    state->targets.count = job.scene.first_target;
    return result;
}
