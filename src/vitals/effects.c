// Effects on pools, at once and over time. One over time is a single timer that sets itself again: it has no record
// to look up or to free.
#include "vitals/statuses.h"

#include "base/maths.h"
#include "content/effects.h"
#include "content/loader.h"
#include "ecs/timers.h"

enum { LOOK_AHEAD = 48 };

typedef enum change_kind { DAMAGE, GAIN, LOSS } change_kind;

// The arguments of all these effects, and the definition of an effect over time.
typedef struct change {
    ath_amount quantity;
    ath_time duration, interval;
    ath_id damage_type, pool;
    float steal;

    // Derived, for an effect over time.
    change_kind kind;
    uint32_t ticks;
    ath_id periodic, spell;
} change;

static inline ath_amount amount_of(const change *what, float power) {
    return power == 1 ? what->quantity : ath_empowered(what->quantity, power);
}

static inline ath_id pool_changed_by(const change *what) {
    return what->pool ? what->pool : ATH_HEALTH;
}

ATH_INLINE void change_pool(ath_world *world, uint32_t index, change_kind kind, const change *what, ath_hit hit) {
    if (kind == DAMAGE) {
        ath_hurt(world, index, hit);
    } else {
        ath_shift_pool(world, index, pool_changed_by(what), kind == GAIN ? hit.amount : -hit.amount, hit.spell);
    }
}

// The thief gets a share of what the victim really loses: after resistance, and without the overkill.
static ATH_NOINLINE void steal(ath_world *world, ath_entity thief, uint32_t index, change_kind kind, const change *what,
                               ath_hit hit) {
    const ath_pool *const pool = ath_pool_of(world, index, pool_changed_by(what));
    const ath_amount before = pool ? pool->current : 0;
    change_pool(world, index, kind, what, hit);
    if (pool && pool->current < before && ath_is_live(world, thief) && ath_index(thief) != index) {
        ath_shift_pool(world, ath_index(thief), pool_changed_by(what),
                       ath_scale(before - pool->current, ath_as_written(what->steal)), hit.spell);
    }
}

ATH_INLINE void make_change(ath_world *world, ath_entity source, ath_entity subject, change_kind kind,
                            const change *what, ath_hit hit) {
    if (ATH_UNLIKELY(ath_bits_of(what->steal))) {
        steal(world, source, ath_index(subject), kind, what, hit);
    } else {
        change_pool(world, ath_index(subject), kind, what, hit);
    }
}

static ath_amount bonus_of(const ath_world *world, ath_entity source) {
    const bool may_have = ath_is_live(world, source) && ath_may_have_attributes(world, ath_index(source));
    return may_have ? ath_scale(ATH_UNIT, ath_attribute_of(world, ath_index(source), ATH_DAMAGE_BONUS)) : 0;
}

static ath_outcome apply_damage(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const change *const what = arguments;
    const ath_amount amount = amount_of(what, landing->power);
    const ath_id type =
        what->damage_type ? what->damage_type : ath_vitals_of(world)->natural_damage_type(world, landing->source);
    if (!landing->subject) {
        ath_scorch_cell(world, landing->cell, (ath_hit){.amount = amount, .damage_type = type});
        return ATH_DONE;
    }
    const bool is_blow = amount && landing->subject != landing->source && !landing->is_tick;
    const ath_amount bonus = is_blow ? bonus_of(world, landing->source) : 0;
    make_change(world, landing->source, landing->subject, DAMAGE, what,
                (ath_hit){.amount = amount + bonus, .damage_type = type, .spell = landing->spell});
    return ATH_DONE;
}

static ath_outcome apply_gain(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    change_pool(world, ath_index(landing->subject), GAIN, arguments,
                (ath_hit){.amount = amount_of(arguments, landing->power), .spell = landing->spell});
    return ATH_DONE;
}

static ath_outcome apply_loss(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    make_change(world, landing->source, landing->subject, LOSS, arguments,
                (ath_hit){.amount = amount_of(arguments, landing->power), .spell = landing->spell});
    return ATH_DONE;
}

// Death changes it, which ends every effect over time on the entity, even if it is then brought back.
static inline uint32_t life_of(const ath_world *world, uint32_t index) {
    const ath_pool *const health = ath_lookup_sized(world, index, ATH_HEALTH, sizeof *health);
    return health ? health->life : 0;
}

static ath_outcome apply_over_time(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const change *const what = arguments;
    const uint32_t index = ath_index(landing->subject);
    if (what->ticks && !ath_holds(world, index, ATH_DEAD) && (!landing->is_area || ath_is_participant(world, index))) {
        ath_set_timer(world, ATH_TIMER_PERIODIC, world->now + what->interval,
                      (ath_timer){.subject = landing->subject,
                                  .blame = world->cause.blame,
                                  .cause = world->cause.event,
                                  .serial = life_of(world, index),
                                  .what = what->periodic,
                                  .count = what->ticks,
                                  .power = landing->power});
    }
    return ATH_DONE;
}

static inline bool is_running(const ath_world *world, const ath_timer *timer) {
    return ath_is_live(world, timer->subject) && life_of(world, ath_index(timer->subject)) == timer->serial;
}

ATH_INLINE void tick(ath_world *world, const ath_timer *timer) {
    if (!is_running(world, timer)) {
        return;
    }
    const change *const what = ath_data_of(world->catalog, ATH_KIND_PERIODIC, timer->what);
    if (timer->count > 1) {
        ath_timer next = *timer;
        next.count--;
        ath_set_timer(world, ATH_TIMER_PERIODIC, world->now + what->interval, next);
    }
    make_change(world, timer->blame, timer->subject, what->kind, what,
                (ath_hit){amount_of(what, timer->power), what->damage_type, what->spell});
}

// The victim's health, if this tick can be nothing more than a flesh wound.
ATH_INLINE ath_pool *plain_victim(const ath_store *store, const ath_page *healths, uint64_t complications,
                                  const ath_timer *timer, ath_amount amount) {
    const uint32_t index = ath_index(timer->subject);
    const ath_page page = healths[index / ATH_PAGE];
    if (store->generations[index] != timer->subject >> 32U || !(page.present & ath_bit(index)) ||
        store->masks[(size_t)(index / ATH_PAGE) * store->mask_words] & complications) {
        return NULL;
    }
    ath_pool *const health = (ath_pool *)(void *)page.values + index % ATH_PAGE;
    return health->life == timer->serial && ath_is_flesh_wound(health, amount) ? health : NULL;
}

// Which tick is a last one cannot be foreseen, so that one is written too, where it is not kept, to spare a branch.
ATH_INLINE void set_again(ath_world *world, ath_bucket *bucket, const ath_timer *timer, ath_time time) {
    const bool goes_on = timer->count > 1;
    if (ATH_UNLIKELY(bucket->next == bucket->end) &&
        !(goes_on && ath_bucket_extend(&world->memory, &world->wheel.pool, bucket))) {
        return;
    }
    ath_timer *const again = (void *)bucket->next;
    *again = *timer;
    again->time_and_kind = (uint64_t)time << 8U | ATH_TIMER_PERIODIC;
    again->count = timer->count - 1;
    bucket->next += goes_on * sizeof *again;
}

// In a big fight, thousands of ticks of one effect fall due together. This does those at the front that set nothing
// else off, with all that they share looked up once, and returns how many.
ATH_INLINE uint32_t tick_plainly(ath_world *world, const ath_timer *timers, uint32_t count) {
    const uint64_t run = timers->time_and_kind;
    const ath_id periodic = timers->what;
    const change *const what = ath_data_of(world->catalog, ATH_KIND_PERIODIC, periodic);
    const ath_time next = world->now + what->interval;
    ath_bucket *const bucket = what->kind == DAMAGE && !ath_bits_of(what->steal) ? ath_bucket_for(world, next) : NULL;
    ath_burst burst = ath_begin_burst(world, count);
    if (!bucket || !burst.next) {
        return 0;
    }
    const ath_hit hit = {what->quantity, what->damage_type, what->spell};
    const ath_page *const healths = world->store.columns[ATH_HEALTH].pages;
    const uint64_t complications = ath_complications(world);
    const ath_timer *timer = timers;
    const ath_timer *const last_to_warm = timers + count - ATH_MIN(count, (uint32_t)LOOK_AHEAD);
    for (const ath_timer *const end = timers + count; timer < end && timer->time_and_kind == run; timer++) {
        if (timer < last_to_warm && timer[LOOK_AHEAD].time_and_kind == run) {
            const uint32_t ahead = ath_index(timer[LOOK_AHEAD].subject);
            ath_warm_generation(world, ahead);
            ath_warm_in(healths, ahead, sizeof(ath_pool), 0);
        }
        ath_pool *const health = plain_victim(&world->store, healths, complications, timer, hit.amount);
        if (!health || timer->what != periodic || ath_bits_of(timer->power) != ath_bits_of(1)) {
            break;
        }
        health->current -= hit.amount;
        burst.cause = (ath_cause){timer->cause, timer->blame};
        ath_add_to_burst(&burst, ath_damaged(timer->subject, hit));
        set_again(world, bucket, timer, next);
    }
    const uint32_t done = (uint32_t)(burst.last_id - world->last_event);
    ath_end_burst(world, &burst, ATH_EVENT_DAMAGED);
    world->wheel.fired += done;
    return done;
}

ATH_INLINE void warm_tick(ath_world *world, const ath_timer *timer) {
    ath_warm_generation(world, ath_index(timer->subject));
    ath_warm(world, ath_index(timer->subject), ATH_HEALTH);
}

static ATH_NOINLINE void tick_in_full(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, tick, warm_tick);
}

// Where plain ticks are few, trying for them costs more than it saves.
static void tick_some(ath_world *world, const ath_timer *timers, uint32_t count) {
    const uint32_t plain = tick_plainly(world, timers, count);
    if (plain < count && timers[plain].time_and_kind == timers->time_and_kind) {
        tick_in_full(world, timers + plain, ATH_MIN(plain < LOOK_AHEAD ? 64U : 1U, count - plain));
    }
}

typedef struct census {
    const ath_world *world;
    ath_entity entity;
    ath_effect_over_time *found;
    uint32_t capacity, count;
} census;

static bool is_older(const ath_effect_over_time *a, const ath_effect_over_time *b) {
    return a->cause != b->cause ? a->cause < b->cause : a->next_tick < b->next_tick;
}

static void count_running(void *context, const ath_timer *timer) {
    census *const all = context;
    if (ath_timer_kind_of(timer) != ATH_TIMER_PERIODIC || timer->subject != all->entity) {
        return;
    }
    const change *const what = ath_data_of(all->world->catalog, ATH_KIND_PERIODIC, timer->what);
    const ath_amount amount = amount_of(what, timer->power);
    const ath_effect_over_time running = {.cause = timer->cause,
                                          .blame = timer->blame,
                                          .next_tick = ath_timer_time(timer),
                                          .interval = what->interval,
                                          .change = what->kind == GAIN ? amount : -amount,
                                          .spell = what->spell,
                                          .pool = pool_changed_by(what),
                                          .damage_type = what->damage_type,
                                          .ticks_left = timer->count};
    uint32_t at = ATH_MIN(all->count, all->capacity);
    for (; at && is_older(&running, &all->found[at - 1]); at--) {
        if (at < all->capacity) {
            all->found[at] = all->found[at - 1];
        }
    }
    if (at < all->capacity) {
        all->found[at] = running;
    }
    all->count++;
}

uint32_t ath_list_effects_over_time(const ath_world *world, ath_entity entity, ath_effect_over_time *effects,
                                    uint32_t capacity) {
    census all = {world, entity, effects, effects ? capacity : 0};
    if (ath_is_alive(world, entity)) {
        ath_visit_timers(world, ath_bit(ath_index(entity)), count_running, &all);
    }
    return all.count;
}

static void check_pool(ath_check *check, void *value) {
    const ath_id pool = ((const change *)value)->pool;
    if (pool && !ath_is_pool(ath_check_content(check), pool)) {
        ath_check_error(check, "pool", "that component is not a pool");
    }
}

static void define_periodic(ath_check *check, change *what, change_kind kind) {
    ath_loader *const loader = check->loader;
    check_pool(check, what);
    if (what->duration / what->interval > INT32_MAX) {
        ath_check_error(check, "interval", "that would be more than two billion ticks");
    } else if (what->duration < what->interval) {
        ath_warn(loader->report, check->node->spot, ATH_PROBLEM_RULE,
                 "this never ticks, since its 'duration' is shorter than its 'interval'");
    }
    what->kind = kind;
    what->ticks = (uint32_t)(what->duration / what->interval);
    what->spell = loader->kind == ATH_KIND_SPELL ? loader->id : 0;
    what->periodic = ath_define_in_place(loader, ATH_KIND_PERIODIC, check->node);
    if (what->periodic) {
        *(change *)ath_def_of(loader->catalog, ATH_KIND_PERIODIC, what->periodic)->data = *what;
    }
}

static void check_damage_over_time(ath_check *check, void *value) {
    define_periodic(check, value, DAMAGE);
}

static void check_gain_over_time(ath_check *check, void *value) {
    define_periodic(check, value, GAIN);
}

static void check_loss_over_time(ath_check *check, void *value) {
    define_periodic(check, value, LOSS);
}

// clang-format off
#define QUANTITY {ATH_FIELD("quantity", change, quantity, AMOUNT), .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, \
                  .max = 1e12, .help = "How much; over time, how much in each tick."}
#define DAMAGE_TYPE(usual) {ATH_FIELD("damageType", change, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE, \
                            .help = "By default, " usual}
#define POOL {ATH_FIELD("pool", change, pool, REF), .kind = ATH_KIND_COMPONENT, .initial_text = "qi", \
              .help = "Which pool."}
#define STEAL {ATH_FIELD("steal", change, steal, FLOAT), .max = 1000, \
               .help = "The share of what the victim loses that the caster gains."}
#define TIMING {ATH_FIELD("duration", change, duration, TIME), .flags = ATH_FIELD_REQUIRED, .help = "How long it lasts."}, \
               {ATH_FIELD("interval", change, interval, TIME), .initial = 1, .min = 0.000001, .max = 1e9, \
                .help = "The time to the first tick, and between ticks."}
// clang-format on

static const ath_field damage_fields[] = {QUANTITY, DAMAGE_TYPE("that of the caster's material."), STEAL};
static const ath_field heal_fields[] = {QUANTITY};
static const ath_field pool_fields[] = {QUANTITY, POOL};
static const ath_field drain_fields[] = {QUANTITY, POOL, STEAL};
static const ath_field lasting_damage_fields[] = {QUANTITY, DAMAGE_TYPE("it has no type."), STEAL, TIMING};
static const ath_field lasting_heal_fields[] = {QUANTITY, TIMING};
static const ath_field lasting_pool_fields[] = {QUANTITY, POOL, TIMING};
static const ath_field lasting_drain_fields[] = {QUANTITY, POOL, STEAL, TIMING};

static const ath_shape damage_shape = {ATH_SHAPE(change, damage_fields)};
static const ath_shape heal_shape = {ATH_SHAPE(change, heal_fields)};
static const ath_shape pool_shape = {ATH_SHAPE(change, pool_fields), .check = check_pool};
static const ath_shape drain_shape = {ATH_SHAPE(change, drain_fields), .check = check_pool};
static const ath_shape lasting_damage_shape = {ATH_SHAPE(change, lasting_damage_fields),
                                               .check = check_damage_over_time};
static const ath_shape lasting_heal_shape = {ATH_SHAPE(change, lasting_heal_fields), .check = check_gain_over_time};
static const ath_shape lasting_gain_shape = {ATH_SHAPE(change, lasting_pool_fields), .check = check_gain_over_time};
static const ath_shape lasting_loss_shape = {ATH_SHAPE(change, lasting_drain_fields), .check = check_loss_over_time};

static const ath_effect_def effects[] = {
    {"damage", &damage_shape, apply_damage, .reach = ATH_REACH_CELLS_TOO, .role = ATH_ROLE_HARM,
     .help = "Takes health, after the victim's resistance.", .sends = ATH_EVENT_DAMAGED},
    {"heal", &heal_shape, apply_gain, .help = "Gives health, up to the maximum.", .sends = ATH_EVENT_HEALED},
    {"drain", &drain_shape, apply_loss, .help = "Takes from a pool, down to 0."},
    {"replenish", &pool_shape, apply_gain, .help = "Adds to a pool, up to the maximum."},
    {"damageOverTime", &lasting_damage_shape, apply_over_time, .role = ATH_ROLE_HARM, .help = "'damage' at intervals."},
    {"healOverTime", &lasting_heal_shape, apply_over_time, .help = "'heal' at intervals."},
    {"drainOverTime", &lasting_loss_shape, apply_over_time, .help = "'drain' at intervals."},
    {"replenishOverTime", &lasting_gain_shape, apply_over_time, .help = "'replenish' at intervals."},
};

void ath_declare_vital_effects(ath_content *content) {
    ath_declare_effects(content, effects, ATH_COUNT_OF(effects));
    content->kinds[ATH_KIND_PERIODIC] = (ath_kind_def){.shape = &lasting_damage_shape};
    content->registry.timers[ATH_TIMER_PERIODIC] = (ath_timer_def){.fire = tick_some,
                                                                   .is_live = is_running,
                                                                   .what = ATH_KIND_PERIODIC,
                                                                   .restore = ath_names_something,
                                                                   .forgets_serial = true};
}
