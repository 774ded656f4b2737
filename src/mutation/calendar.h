// When each entity leaves its stage: what the mutation module keeps in a world, and what its files share.
#ifndef ATH_MUTATION_CALENDAR_H
#define ATH_MUTATION_CALENDAR_H

#include "base/marks.h"
#include "base/random.h"
#include "ecs/store.h"
#include "mutation/stages.h"

#include <math.h>

enum { ATH_CALENDAR_SLOTS = 1024, ATH_STAGE_BITS = 10 };

// An entity on its way into a stage.
typedef struct ath_crossing {
    ath_entity entity;
    ath_mutable *mutable;
    const ath_stage *stage;
} ath_crossing;

// `mutable.due` is the truth; the calendar only says whom to look at. A longer wait goes round it more than once.
typedef struct ath_mutation_state {
    ath_bucket *calendar; // NULL until something waits
    ath_block_pool pool;
    ath_marks marks;
    ath_indices work;
    ath_indices spent; // those that ath_force_stage() has moved in the tick `spent_in`
    int64_t spent_in;
    int32_t every;
    uint32_t forced_count;
    ath_crossing forced[32]; // whose waits are not drawn yet; none between phases
} ath_mutation_state;

// What all that enter a stage at one instant have in common.
typedef struct ath_moment {
    ath_dice dice;
    uint32_t phase; // the last to have begun, or that of the tick under way
    double phases_left;
} ath_moment;

static inline ath_mutation_state *ath_mutation_of(const ath_world *world) {
    return world->states[ATH_STATE_MUTATION];
}

static inline ath_moment ath_present_moment(const ath_world *world) {
    const int32_t every = ath_mutation_of(world)->every;
    const uint32_t phase = (uint32_t)(every > 1 ? world->ticks / every : world->ticks);
    return (ath_moment){ath_make_dice(world->def.seed, ATH_ROLL_MUTATION, world->now), phase,
                        every ? UINT32_MAX - phase : 0};
}

static inline void ath_file_under(ath_world *world, ath_mutation_state *state, uint32_t index, uint32_t due) {
    uint32_t *const entry =
        ath_bucket_append(&world->memory, &state->pool, &state->calendar[due % ATH_CALENDAR_SLOTS], sizeof index);
    if (entry) {
        ATH_PREFETCH(entry + 16);
        *entry = index;
    }
}

// `cache` holds the stage's place in its list and the entity's generation, which saves a trip to memory for each.
static inline uint32_t ath_stage_in(const ath_mutable *mutable) {
    return mutable->cache & ((1U << ATH_STAGE_BITS) - 1);
}

static inline uint32_t ath_cache_for(ath_entity entity, uint32_t stage) {
    return (uint32_t)(entity >> 32U) << ATH_STAGE_BITS | stage;
}

static inline ath_entity ath_owner_of(const ath_mutable *mutable, uint32_t index) {
    return (uint64_t)(mutable->cache >> ATH_STAGE_BITS) << 32U | index;
}

static inline ath_crossing ath_begin_crossing(uint32_t index, ath_mutable *mutable, const ath_stage *stages,
                                              uint32_t nth) {
    mutable->cache += nth - ath_stage_in(mutable);
    mutable->current = stages[nth].name;
    return (ath_crossing){ath_owner_of(mutable, index), mutable, &stages[nth]};
}

// The wait on entering a stage follows from ath_exponential() of this.
static inline float ath_wait_fraction(ath_entity entity, ath_moment now) {
    return ath_open_fraction(ath_roll_once(now.dice, entity));
}

ATH_INLINE void ath_start_wait(ath_world *world, ath_crossing way, float draw, ath_moment now) {
    const double wait = way.stage->least_wait + draw * way.stage->waiting_scale;
    const uint32_t due = way.mutable->due = wait < now.phases_left ? now.phase + (uint32_t)wait : 0;
    if (due) {
        ath_file_under(world, ath_mutation_of(world), ath_index(way.entity), due);
    }
}

static inline void ath_draw_wait(ath_world *world, ath_crossing way, ath_moment now) {
    const bool is_drawn = way.stage->waiting_scale < INFINITY;
    ath_start_wait(world, way, is_drawn ? ath_exponential(ath_wait_fraction(way.entity, now)) : 1, now);
}

static inline bool ath_open_calendar(ath_world *world) {
    ath_mutation_state *const state = ath_mutation_of(world);
    if (!state->calendar) {
        state->calendar = ath_allocate(&world->memory, ATH_CALENDAR_SLOTS * sizeof *state->calendar);
    }
    return state->calendar;
}

static inline uint32_t ath_stage_named(const ath_world *world, const ath_mutable *mutable, ath_id name) {
    return mutable ? ath_find_stage(world->catalog, ath_stage_list(world->catalog, mutable->mutations), name)
                   : ATH_NO_STAGE;
}

// mutation.c
void ath_declare_mutation(ath_content *content);

// waits.c
// Conditions are first asked in the next mutation phase, when the stage's components are in place.
void ath_await_conditions(ath_world *world, uint32_t index, double first_phase);
// Draws the wait again for those whose chance may have changed. `changed` is working memory.
void ath_recheck_waits(ath_world *world, ath_indices *changed, uint32_t phase);
// The stage that an entity which is due goes to, or ATH_NO_STAGE if it waits on.
uint32_t ath_decide_stage(ath_world *world, uint32_t index, const ath_stage *stage);

#endif
