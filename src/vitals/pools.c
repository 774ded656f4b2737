// Health, qi, and the pools that content declares. No phase visits them: a pool works out what it has regained when it
// is next read.
#include "vitals/statuses.h"

#include "base/maths.h"
#include "content/loader.h"
#include "ecs/events.h"

static void check_pool(ath_check *check, void *value) {
    ath_pool *const pool = value;
    const bool knows_base = !check->reading->is_patch || ath_check_given(check, "base");
    if (ath_check_given(check, "base") && !ath_check_given(check, "current")) {
        pool->current = pool->base;
        ath_check_give(check, "current");
    } else if (knows_base && pool->current > pool->base) {
        ath_check_error(check, "current", "'current' cannot be above 'base'");
    }
}

#define POOL_FIELDS(rate, delay_help)                                                                                  \
    {ATH_FIELD("base", ath_pool, base, AMOUNT), .flags = ATH_FIELD_SHORTHAND, .initial = 100, .max = 1e12,             \
     .help = "The maximum, before modifiers."},                                                                        \
        {ATH_FIELD("current", ath_pool, current, AMOUNT), .initial = 100, .max = 1e12, .help = "Full by default."},    \
        {ATH_FIELD("regeneration", ath_pool, regeneration, FLOAT), .initial = (rate), .max = 1000,                     \
         .help = "The share of the base regained in a second."},                                                       \
        {ATH_FIELD("regenerationDelay", ath_pool, regeneration_delay, TIME), .initial = 5, .help = (delay_help)},      \
        {ATH_FIELD("maximum", ath_pool, maximum, AMOUNT), .flags = ATH_FIELD_STATE,                                    \
         .help = "The base with its modifiers."},                                                                      \
    {                                                                                                                  \
        ATH_FIELD("regenerated", ath_pool, regenerated, LONG), .flags = ATH_FIELD_STATE                                \
    }

static const ath_field health_fields[] = {POOL_FIELDS(0, "How long after being hurt it starts to come back.")};
static const ath_field qi_fields[] = {POOL_FIELDS(0.02, "How long after casting it starts to come back.")};
static const ath_shape health_shape = {ATH_SHAPE(ath_pool, health_fields), .check = check_pool};
static const ath_shape qi_shape = {ATH_SHAPE(ath_pool, qi_fields), .check = check_pool};

bool ath_is_pool(const ath_content *content, ath_id component) {
    const ath_shape *const shape = ath_shape_of(content, ATH_KIND_COMPONENT, component);
    return shape == &health_shape || shape == &qi_shape;
}

void ath_regeneration_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    ath_vitals_of(world)->regenerations++;
}

void ath_refresh_pool(const ath_world *world, void *value) {
    ath_pool *const pool = value;
    const ath_vitals *const vitals = ath_vitals_of(world);
    if (pool->regenerated >= vitals->regenerations) {
        return;
    }
    // Each phase gives the same whole number of thousandths, so it does not matter how often the pool is read.
    const ath_amount each = ath_scale(pool->base, pool->regeneration * ((double)vitals->period * 1e-6));
    const ath_amount regained = ath_scale(each, (double)(vitals->regenerations - pool->regenerated));
    pool->current = ATH_MIN(pool->current + regained, pool->maximum);
    pool->regenerated = vitals->regenerations;
}

void ath_pause_regeneration(const ath_world *world, ath_pool *pool) {
    const ath_vitals *const vitals = ath_vitals_of(world);
    if (vitals->period && pool->regeneration > 0) {
        const int64_t last_missed = (world->now + pool->regeneration_delay - 1) / vitals->period;
        pool->regenerated = ATH_MAX(pool->regenerated, last_missed);
    }
}

static void on_pool(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    const ath_id component = (ath_id)((const ath_component *)user - world->catalog->components);
    const ath_pool *const old = before;
    ath_pool *const pool = after;
    if (!pool) {
        return;
    }
    const bool is_dead = ath_holds(world, ath_index(entity), ATH_DEAD);
    pool->maximum = ath_maximum_of(world, ath_index(entity), component, pool->base);
    pool->current = ATH_MIN(pool->current, pool->maximum);
    pool->regenerated = is_dead ? ATH_NEVER_REGENERATES : old ? old->regenerated : ath_vitals_of(world)->regenerations;
    pool->life = old ? old->life : 0;
}

static void on_health(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    const ath_pool *const health = after;
    if (health && !health->current && !ath_holds(world, ath_index(entity), ATH_DEAD)) {
        ath_kill(world, ath_index(entity), (ath_hit){0});
    }
}

static void on_dead(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    if (before && after) {
        return;
    }
    for (uint32_t i = 0; i < ath_pools_of(world)->count; i++) {
        ath_pool *const pool = ath_lookup(world, ath_index(entity), ath_pools_of(world)->ids[i]);
        // A pool that spawns together with `dead` has not been through its own hook yet.
        if (pool && pool->maximum) {
            ath_refresh_pool(world, pool);
            pool->regenerated = after ? ATH_NEVER_REGENERATES : ath_vitals_of(world)->regenerations;
            pool->life++;
        }
    }
    if (after) {
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_LOST, .subject = entity});
    }
}

void ath_update_maximums(ath_world *world, uint32_t index) {
    for (uint32_t i = 0; i < ath_pools_of(world)->count; i++) {
        ath_pool *const pool = ath_pool_of(world, index, ath_pools_of(world)->ids[i]);
        if (pool) {
            pool->maximum = ath_maximum_of(world, index, ath_pools_of(world)->ids[i], pool->base);
            pool->current = ATH_MIN(pool->current, pool->maximum);
        }
    }
}

void ath_resume_pools(ath_world *to, uint32_t index, const ath_world *from) {
    for (uint32_t i = 0; i < ath_pools_of(to)->count; i++) {
        ath_pool *const pool = ath_lookup(to, index, ath_pools_of(to)->ids[i]);
        if (pool && pool->regenerated != ATH_NEVER_REGENERATES) {
            pool->regenerated += ath_vitals_of(to)->regenerations - ath_vitals_of(from)->regenerations;
        }
    }
}

// The count differs if the length of a tick has been edited.
void ath_restore_pools(ath_world *world, int64_t regenerations) {
    ath_vitals *const vitals = ath_vitals_of(world);
    vitals->regenerations = vitals->period ? world->now / vitals->period : 0;
    for (uint32_t i = 0; vitals->regenerations != regenerations && i < ath_pools_of(world)->count; i++) {
        ATH_FOR_HOLDERS(index, world, ath_pools_of(world)->ids[i]) {
            ath_pool *const pool = ath_value(world, index, ath_pools_of(world)->ids[i]);
            pool->regenerated += pool->regenerated == ATH_NEVER_REGENERATES ? 0 : vitals->regenerations - regenerations;
        }
    }
}

void ath_link_pools(ath_loader *loader) {
    const uint32_t components = ath_def_count(loader->catalog, ATH_KIND_COMPONENT);
    ath_pool_list *const pools = ath_catalog_memory(loader, sizeof *pools + components * sizeof(ath_id));
    for (ath_id id = 1; pools && id <= components; id++) {
        if (ath_is_pool(loader->content, id)) {
            pools->ids[pools->count++] = id;
        }
    }
    loader->catalog->linked[ATH_STATE_VITALS] = pools;
}

void ath_declare_pools(ath_content *content) {
    ath_declare_component(content, ATH_HEALTH,
                          (ath_component_def){"health", &health_shape, .refresh = ath_refresh_pool,
                                              .help = "A pool. At 0 the entity dies."});
    ath_declare_component(content, ATH_QI,
                          (ath_component_def){"qi", &qi_shape, .refresh = ath_refresh_pool,
                                              .help = "The pool that spells are paid from."});
    content->template = (ath_template){{"pool", &qi_shape, .refresh = ath_refresh_pool}, on_pool};
    ath_declare_hook(content, ATH_HEALTH, on_health);
    ath_declare_hook(content, ATH_DEAD, on_dead);
}
