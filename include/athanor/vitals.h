// Health, qi, damage, attributes, statuses and factions.
#ifndef ATHANOR_VITALS_H
#define ATHANOR_VITALS_H

#include "athanor/mutation.h"

ATH_BEGIN_DECLS

enum ath_vitals_components {
    ATH_HEALTH = ATH_MUTATION_COMPONENTS_END, // ath_pool
    ATH_QI,                                   // ath_pool
    ATH_DAMAGE_TAKEN,                         // ath_list of ath_damage_factor
    ATH_IMMORTAL,                             // a tag
    ATH_ATTRIBUTES,                           // ath_list of ath_attribute
    ATH_STATUSES,                             // ath_list of status ids: those that it has by nature
    ATH_ACTIVE_STATUSES,                      // ath_active_statuses, read-only
    ATH_IMMUNE_TO,                            // ath_list of tag ids
    ATH_TRIGGERS,                             // ath_list of ath_trigger
    ATH_REACTIVE,                             // a read-only tag: one of its statuses has triggers
    ATH_FACTION,                              // ath_id of ATH_KIND_FACTION
    ATH_GROUP,                                // ath_id of ATH_KIND_TAG
    ATH_RAID,                                 // ath_id of ATH_KIND_TAG
    ATH_VITALS_COMPONENTS_END,
};

typedef struct ath_pool {
    ath_amount current;
    float regeneration; // the share of the base regained in a second
    uint32_t life;      // private
    ath_amount maximum; // derived: the base with its modifiers
    ath_amount base;
    ath_time regeneration_delay;
    int64_t regenerated; // private
} ath_pool;

typedef struct ath_damage_factor {
    ath_id damage_type;
    float factor;
} ath_damage_factor;

typedef struct ath_damage_type {
    bool ignites;
} ath_damage_type;

// Damage on its way, as the host's hook sees it.
struct ath_blow {
    ath_entity victim, blame;
    ath_amount amount;
    ath_id damage_type, spell;
};

// The attributes that the simulation knows, as ids of ATH_KIND_ATTRIBUTE, and their values for one who lacks them.
enum ath_known_attributes {
    ATH_POWER = 1,    // 1: scales the quantities of its spells
    ATH_HASTE,        // 0: cast times are divided by 1 + haste
    ATH_DAMAGE_BONUS, // 0: added to each `damage` effect that it casts, but not to ticks
    ATH_SPEED,        // 1: for whatever moves it
    ATH_TURNING,      // 1: likewise
};

typedef struct ath_attribute {
    ath_id name;
    float base, min, max;
} ath_attribute;

typedef enum ath_control {
    ATH_BLIND,
    ATH_DISARM,
    ATH_MOVEMENT_RESTRICTED,
    ATH_ROTATION_RESTRICTED,
    ATH_FLEE,
    ATH_MIND_CONTROL,
    ATH_PULL,
    ATH_TAUNT,
    ATH_THROW,
    ATH_KNOCKBACK,
    ATH_KNOCKDOWN,
    ATH_POLYMORPH,
    ATH_SILENCE,
} ath_control;

typedef enum ath_stacking {
    ATH_INDEPENDENT,
    ATH_REFRESH,
    ATH_RESTART,
    ATH_EXTEND,
    ATH_STACK,
    ATH_STRONGEST,
    ATH_IGNORE
} ath_stacking;

typedef struct ath_modifier {
    ath_id attribute;
    float add, multiply;
    ath_id pool;                      // derived: of the attribute's name, if there is one
    double exact_add, exact_multiply; // private
} ath_modifier;

typedef struct ath_aura {
    float radius;    // 0 for a status that has no aura
    int32_t affects; // ath_affects
    ath_id status;
} ath_aura;

// What ath_definition() gives for a status.
typedef struct ath_status {
    ath_time duration; // 0 for one that lasts until it is removed
    ath_time interval;
    int32_t stacking; // ath_stacking
    int32_t max_stacks;
    ath_list tags, immune_to;        // of tag ids
    ath_list modifiers;              // of ath_modifier
    ath_list damage_taken;           // of ath_damage_factor
    ath_list control;                // of ath_control, as int32_t
    ath_list effects, final_effects; // of ath_part
    ath_list triggers;               // of ath_trigger
    ath_aura aura;
    float distance;
    ath_text display_name, description;
    ath_doc extras;
    uint32_t control_bits, features; // private
} ath_status;

typedef enum ath_status_origin { ATH_STATUS_APPLIED, ATH_STATUS_INNATE, ATH_STATUS_FROM_AURA } ath_status_origin;
typedef enum ath_status_end {
    ATH_STATUS_RAN_OUT,
    ATH_STATUS_DISPELLED,
    ATH_STATUS_REMOVED,
    ATH_STATUS_OWNER_LOST
} ath_status_end;

typedef struct ath_active_status {
    uint64_t cause; // its first `statusApplied` event
    ath_entity source, blame;
    ath_time ends;                        // 0 if it does not
    ath_time next_tick, next_pulse, wake; // private
    ath_id status, spell;
    float power;
    int32_t stacks;
    int32_t origin;        // ath_status_origin
    float relief_power;    // private
    int32_t relief_stacks; // private
    bool is_shared;        // private
} ath_active_status;

typedef struct ath_active_statuses {
    ath_list list;                               // of ath_active_status, oldest first
    uint32_t control;                            // bit N is set while ath_control N applies
    uint32_t features, tallies, rivals, entered; // private
} ath_active_statuses;

// A `damageOverTime`, or one of its kin, that is running on an entity.
typedef struct ath_effect_over_time {
    uint64_t cause; // the event at which it landed
    ath_entity blame;
    ath_time next_tick, interval;
    ath_amount change; // to the pool in each tick, before resistance: below 0 for damage or a drain
    ath_id spell, pool, damage_type;
    uint32_t ticks_left;
} ath_effect_over_time;

// The owner casts a spell when something happens to it.
typedef struct ath_trigger {
    int32_t when; // an index into the field's `choices`
    ath_id spell;
    ath_id damage_type; // only for damage of this type; 0 for any
    float chance;
    int32_t target; // 0: the other party; 1: the owner
    bool scaled;    // the cast's power is multiplied by the amount of the damage or healing
} ath_trigger;

typedef enum ath_disposition { ATH_NEUTRAL, ATH_LIKES, ATH_HATES } ath_disposition;

// Whom an area, an aura or a condition takes in, by how the source feels about them.
typedef enum ath_affects {
    ATH_AFFECTS_ALL,
    ATH_AFFECTS_LIKED,
    ATH_AFFECTS_HATED,
    ATH_AFFECTS_NEUTRAL,
    ATH_AFFECTS_NOT_LIKED
} ath_affects;

// These do what the effects of the same names do. `blame` may be 0. An entity without the pool is left alone.
// Called from an effect of yours, their events name its spell.
ATH_API ath_result ath_damage(ath_world *world, ath_entity victim, ath_amount amount, ath_id damage_type,
                              ath_entity blame);
ATH_API ath_result ath_heal(ath_world *world, ath_entity patient, ath_amount amount, ath_entity blame);

// Follows the status's stacking rule. `source` may be 0. Inside a hook, this and the next follow when it has returned.
ATH_API ath_result ath_apply_status(ath_world *world, ath_entity entity, ath_id status, ath_entity source);
// Ends every instance of it.
ATH_API ath_result ath_remove_status(ath_world *world, ath_entity entity, ath_id status);

// Stacks and instances together.
ATH_API uint32_t ath_count_stacks(const ath_world *world, ath_entity entity, ath_id status);
// Writes the oldest `capacity` of them, and returns how many there are. They are kept nowhere but in their timers, so
// this looks through all the world's: ask about the few entities that the interface shows.
ATH_API uint32_t ath_list_effects_over_time(const ath_world *world, ath_entity entity, ath_effect_over_time *effects,
                                            uint32_t capacity);
ATH_API bool ath_is_controlled(const ath_world *world, ath_entity entity, ath_control control);
// The source of the newest status that brings the control: whom to flee from or to obey. 0 if there is none.
ATH_API ath_entity ath_controller(const ath_world *world, ath_entity entity, ath_control control);
// With its modifiers. 0 for an entity or an attribute that does not exist.
ATH_API double ath_attribute_value(const ath_world *world, ath_entity entity, ath_id attribute);
ATH_API ath_disposition ath_get_disposition(const ath_world *world, ath_entity from, ath_entity towards);

// Whether it exists and is not dead.
ATH_API bool ath_is_alive(const ath_world *world, ath_entity entity);
// Whether values of the component are an ath_pool.
ATH_API bool ath_is_pool(const ath_content *content, ath_id component);

ATH_END_DECLS

#endif
