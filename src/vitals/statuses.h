// Statuses: the instances that entities have.
#ifndef ATH_VITALS_STATUSES_H
#define ATH_VITALS_STATUSES_H

#include "vitals/vitals.h"

// Powers are multiplied along a chain of casts, and must stay finite.
#define ATH_MOST_POWER 1e12F

// What some status of an entity has, so that nothing searches its statuses in vain.
enum {
    ATH_HAS_MODIFIERS = 1U << 0U,
    ATH_HAS_RESISTANCES = 1U << 1U,
    ATH_HAS_IMMUNITIES = 1U << 2U,
    ATH_HAS_TRIGGERS = 1U << 3U,
    ATH_CHANGES_POOLS = 1U << 4U
};

// Sets of controls, as bits.
enum {
    ATH_DISPLACING = 1U << ATH_PULL | 1U << ATH_KNOCKBACK | 1U << ATH_THROW,
    ATH_HELPLESS = 1U << ATH_KNOCKDOWN | 1U << ATH_POLYMORPH | 1U << ATH_THROW,
};

typedef struct ath_application {
    ath_id status, spell;
    ath_entity source;
    ath_time duration; // 0 for the status's own
    float power;
    int32_t stacks;
    ath_status_origin origin;
} ath_application;

// The moments that a trigger can wait for. Those that share an event and a party are next to each other.
typedef struct ath_occasion {
    ath_event_kind event;
    bool is_for_blame; // it is the trigger of the one to blame, not of the subject
    int32_t detail;    // that the event must have, or -1
} ath_occasion;

extern const ath_occasion ath_occasions[];
extern const uint32_t ath_occasion_count;
extern const ath_shape ath_trigger_shape;
extern const ath_shape ath_factor_shape;
extern const char *const ath_affects_names[];

static inline const ath_status *ath_status_def_of(const ath_world *world, ath_id status) {
    return ath_data_of(world->catalog, ATH_KIND_STATUS, status);
}

// An entity's instances. They move when the world changes.
static inline ath_active_status *ath_instances_of(const ath_world *world, uint32_t index, uint32_t *count) {
    const ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    *count = ath_heap_count(&world->heap, active ? active->list : 0);
    return ath_heap_items(&world->heap, active ? active->list : 0);
}

enum { ATH_FEW_STATUSES = 16 };

// What they add up to, if any has one of `features`; with 0, in any case. A few stand for themselves. Of more, those
// of one status and power are one tally, which has only `status`, `power` and `stacks`. One with triggers stays apart,
// with its `cause`, so tallies too are in the order of their events.
static inline const ath_active_status *ath_tallies_of(const ath_world *world, uint32_t index, uint32_t features,
                                                      uint32_t *count) {
    const ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    const bool has_any = active && (!features || active->features & features);
    const ath_list list = !has_any ? 0 : active->tallies ? active->tallies : active->list;
    *count = ath_heap_count(&world->heap, list);
    return ath_heap_items(&world->heap, list);
}

// How many of them began before an event. Instances are in the order of their events.
static inline uint32_t ath_instances_before(const ath_active_status *all, uint32_t count, uint64_t event) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = (low + count) / 2;
        *(all[middle].cause < event ? &low : &count) = middle + (all[middle].cause < event);
    }
    return low;
}

// The instance that an event began, or NULL. `active` may be NULL.
static inline ath_active_status *ath_instance_from(const ath_world *world, const ath_active_statuses *active,
                                                   uint64_t event) {
    const ath_list list = active ? active->list : 0;
    ath_active_status *const all = ath_heap_items(&world->heap, list);
    const uint32_t nth = ath_instances_before(all, ath_heap_count(&world->heap, list), event);
    return nth < ath_heap_count(&world->heap, list) && all[nth].cause == event ? &all[nth] : NULL;
}

static inline uint32_t ath_control_of(const ath_world *world, uint32_t index) {
    const ath_active_statuses *const active = ath_lookup(world, index, ATH_ACTIVE_STATUSES);
    return active ? active->control : 0;
}

// statuses.c
void ath_give_status(ath_world *world, uint32_t index, ath_application application);
typedef bool ath_status_filter(const ath_world *world, const ath_active_status *instance, const void *context);
// Ends the newest `most` instances that pass the filter.
void ath_end_statuses(ath_world *world, uint32_t index, ath_status_filter *filter, const void *context, uint32_t most,
                      ath_status_end why);
// `instance` is in the entity's list.
void ath_end_status(ath_world *world, uint32_t index, const ath_active_status *instance, ath_status_end why);
void ath_resume_statuses(ath_world *world, uint32_t index);
void ath_restore_statuses(ath_world *world, ath_reader *reader);
void ath_declare_status_rules(ath_content *content);

// nature.c
void ath_declare_nature(ath_content *content);

// digests.c
// These may move the world's lists. The first counts an instance in, with a `sign` of 1, or out, with -1.
void ath_tally(ath_world *world, ath_active_statuses *active, const ath_active_status *instance, int32_t sign);
void ath_enter_rival(ath_world *world, ath_active_statuses *active, const ath_active_status *instance);
// After the list has changed in length.
void ath_settle_digest(ath_world *world, ath_active_statuses *active);
void ath_discard_digest(ath_world *world, ath_active_statuses *active);
// The oldest instance that a new one would meet, or NULL.
ath_active_status *ath_rival_of(ath_world *world, uint32_t index, const ath_active_status *fresh);

// status_calls.c
void ath_declare_status_effects(ath_content *content);
// Does what an ATH_SIGNAL_STATUS_WANTED asks. Its subject must exist.
void ath_grant_status_wish(ath_world *world, const ath_event *wish);

// status_tables.c
void ath_declare_statuses(ath_content *content);

// auras.c
void ath_pulse_aura(ath_world *world, uint32_t owner, const ath_active_status *aura);
void ath_withdraw_aura(ath_world *world, uint32_t owner, const ath_active_status *aura);

// attributes.c
void ath_declare_attributes(ath_content *content);
// `product` multiplied by `factor` so many times, and kept finite.
double ath_compound(double product, double factor, int32_t times);
double ath_attribute_of(const ath_world *world, uint32_t index, ath_id attribute);
// The pool whose maximum an attribute stands for, or 0.
ath_id ath_pool_named_like(const ath_content *content, ath_id attribute);
// The base of a pool with its modifiers.
ath_amount ath_maximum_of(const ath_world *world, uint32_t index, ath_id pool, ath_amount base);

static inline bool ath_may_have_attributes(const ath_world *world, uint32_t index) {
    return ath_page_has_any(world, index, ath_bit(ATH_ATTRIBUTES) | ath_bit(ATH_ACTIVE_STATUSES));
}

// factions.c
void ath_declare_factions(ath_content *content);
// `source` may be gone, and is then neutral.
bool ath_is_affected(const ath_world *world, ath_entity source, uint32_t index, int32_t affects);

#endif
