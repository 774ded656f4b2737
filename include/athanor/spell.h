// Spells: spellbooks, casting, projectiles and feedback.
#ifndef ATHANOR_SPELL_H
#define ATHANOR_SPELL_H

#include "athanor/matter.h"

ATH_BEGIN_DECLS

enum ath_spell_components {
    ATH_SPELLBOOK = ATH_MATTER_COMPONENTS_END, // ath_spellbook
    ATH_PARTICIPANT,                           // a tag: fills in a name, health and qi where they are missing
    ATH_CASTING,                               // ath_casting, read-only: present while a cast is in flight
    ATH_COOLDOWNS,                             // read-only; ask ath_cooldown_left()
    ATH_PROJECTILE,                            // ath_projectile, read-only
    ATH_CUES,                                  // ath_list of ath_lasting_cue, read-only
    ATH_SPELL_COMPONENTS_END,
};

typedef enum ath_payload {
    ATH_ON_COMPLETION,
    ATH_IMMEDIATE,
    ATH_CHANNELLED_DURATION,
    ATH_CHANNELLED_ACTIVE
} ath_payload;

typedef enum ath_targeting_shape {
    ATH_SINGLE_TARGET,
    ATH_TARGET_SELF,
    ATH_TARGET_NONE,
    ATH_GROUP_MEMBERS,
    ATH_RAID_MEMBERS,
    ATH_CHAIN,
    ATH_CONE,
    ATH_COLUMN,
    ATH_SOURCE_BASED_AOE,
    ATH_TARGET_BASED_AOE,
    ATH_GROUND_TARGETTED_AOE,
} ath_targeting_shape;

typedef struct ath_targeting {
    int32_t shape; // ath_targeting_shape
    float radius, angle, width, falloff;
    int32_t max_targets; // 0 for any number
    int32_t affects;     // ath_affects
    bool includes_caster;
} ath_targeting;

typedef enum ath_spell_source { ATH_SOURCE_SELF, ATH_SOURCE_NONE } ath_spell_source;

// The `max` of a spell that reaches any distance.
#define ATH_ANY_RANGE 1e10F

typedef struct ath_range {
    float min, max;
} ath_range;

typedef struct ath_cost {
    ath_id pool;
    ath_amount amount;
} ath_cost;

typedef struct ath_reagent {
    ath_id item; // a prefab; those that extend it count too
    int32_t count;
    bool consumed;
    ath_text because; // a refusal's `why`
} ath_reagent;

typedef struct ath_flight {
    float speed; // 0 for a spell that has no projectile
    ath_id prefab;
    ath_time lifetime;
    bool interceptable, host_reports;
} ath_flight;

typedef struct ath_spell {
    ath_time cast_duration, cooldown, global_cooldown, interval;
    ath_range range;
    ath_targeting targeting;
    int32_t payload; // ath_payload
    int32_t source;  // ath_spell_source
    int32_t charges;
    ath_id cooldown_group; // a tag
    ath_list cost;         // of ath_cost
    ath_list reagents;     // of ath_reagent
    ath_list conditions;   // of ath_part
    ath_list effects;      // of ath_part
    ath_list feedback;     // of cue ids
    bool needs_sight, silenceable, interruptible, cancel_on_movement, off_global_cooldown;
    bool has_verbs, is_plain, is_bare; // private
    uint8_t roles;                     // private
    int32_t pulses;                    // private
    ath_flight projectile;
    ath_text display_name, description;
    ath_doc extras;
} ath_spell;

typedef enum ath_cue_moment { ATH_AT_START, ATH_AT_LAUNCH, ATH_AT_LANDING, ATH_AT_END, ATH_AT_CANCEL } ath_cue_moment;
typedef enum ath_cue_place { ATH_ON_SOURCE, ATH_ON_TARGET, ATH_AT_POINT, ATH_ON_PROJECTILE } ath_cue_place;
typedef enum ath_cue_span {
    ATH_ONCE,
    ATH_UNTIL_END,
    ATH_UNTIL_RECAST,
    ATH_UNTIL_IMPACT,
    ATH_FOR_A_TIME,
    ATH_WHILE_STATUS
} ath_cue_span;

typedef struct ath_light {
    float radius; // 0 for a cue that has no light
    float angle;  // the whole opening, in degrees
    ath_text color;
} ath_light;

// The definition that a cue event's `what` names.
typedef struct ath_cue {
    int32_t when; // ath_cue_moment
    int32_t on;   // ath_cue_place
    ath_time offset;
    ath_text until, anchor, animation, sound, particles, geometry, held_item;
    ath_id status; // that it lasts as long as, or 0
    ath_light light;
    ath_doc extras;

    // Derived.
    int32_t span; // ath_cue_span
    ath_id spell;
    ath_time duration;
} ath_cue;

typedef struct ath_lasting_cue {
    uint64_t handle;
    ath_entity subject;
    ath_id cue;
    ath_point point; // of one with no subject
} ath_lasting_cue;

typedef struct ath_spellbook_entry {
    ath_id spell;
    bool hidden;   // left out of ath_list_options()
    bool disabled; // refused as not known
} ath_spellbook_entry;

typedef struct ath_spellbook {
    ath_list private_spells; // of ath_spellbook_entry: its owner's to cast
    ath_list public_spells;  // for others to cast on its owner
} ath_spellbook;

// What a cast, or its projectile, is after.
typedef struct ath_aim {
    ath_entity target;
    ath_point point;
    float power;
    ath_id spell;
    bool has_point;
} ath_aim;

typedef struct ath_casting {
    ath_aim aim;
    ath_time started, ends;
    uint64_t cause;   // the `castStarted` event
    int32_t landings; // of a channel, so far
    int32_t pending;  // above 0 while it waits for ath_finish_cast()
} ath_casting;

typedef struct ath_projectile {
    ath_aim aim; // the point is where it is heading
    ath_entity caster;
    uint64_t cause;            // the `launched` event
    ath_point from;            // where this stretch of its flight began
    int32_t step;              // private
    ath_time set_off, arrives; // of this stretch, for a renderer to move it smoothly
    ath_time expires;
    ath_list chain; // private
} ath_projectile;

typedef enum ath_impact { ATH_IMPACT_ARRIVED, ATH_IMPACT_STOPPED, ATH_IMPACT_EXPIRED } ath_impact;

// Why a cast is not accepted. The first that applies is given.
typedef enum ath_refusal {
    ATH_ACCEPTED,
    ATH_REFUSED_UNKNOWN_SPELL,
    ATH_REFUSED_DEAD,
    ATH_REFUSED_NOT_KNOWN,
    ATH_REFUSED_SILENCED,
    ATH_REFUSED_BUSY,
    ATH_REFUSED_GLOBAL_COOLDOWN,
    ATH_REFUSED_COOLDOWN,
    ATH_REFUSED_BAD_TARGET,
    ATH_REFUSED_TOO_CLOSE,
    ATH_REFUSED_TOO_FAR,
    ATH_REFUSED_NO_LINE_OF_SIGHT,
    ATH_REFUSED_COST,
    ATH_REFUSED_REAGENT,
    ATH_REFUSED_CONDITION,
    ATH_REFUSED_ERROR, // the call itself was wrong, or the world has failed: see ath_last_error()
    ATH_REFUSAL_COUNT,
} ath_refusal;

typedef enum ath_cancel_reason {
    ATH_CANCELLED_BY_HOST,
    ATH_CANCELLED_CASTER_LOST, // it died or was destroyed
    ATH_CANCELLED_TARGET_LOST,
    ATH_CANCELLED_INTERRUPTED,
    ATH_CANCELLED_MOVED,
    ATH_CANCELLED_RELEASED, // before its verb
} ath_cancel_reason;

struct ath_cast_def {
    ath_entity caster;
    ath_aim aim; // a spell takes what it needs of the target and the point; the power is 1 by default
};

typedef struct ath_verdict {
    ath_id spell;
    ath_refusal refusal;
    const char *why; // in words for a player; "" if it is accepted
} ath_verdict;

ATH_API ath_cast_def ath_default_cast_def(void);

// A refused cast changes nothing. `target` may be 0 for a spell that needs none. Inside a hook, the answer is that of
// a dry run, and the cast follows when the hook has returned.
ATH_API ath_refusal ath_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target);
ATH_API ath_refusal ath_cast_named(ath_world *world, ath_entity caster, const char *spell, ath_entity target);
ATH_API ath_refusal ath_cast_with(ath_world *world, const ath_cast_def *def);
// The same as ath_cast_with() on each in turn, and quicker for a crowd. `refusals` may be NULL.
ATH_API ath_result ath_cast_many(ath_world *world, const ath_cast_def *defs, uint32_t count, ath_refusal *refusals);

// Dry runs: what a cast would answer.
ATH_API ath_refusal ath_judge_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target);
ATH_API ath_verdict ath_judge_cast_with(ath_world *world, const ath_cast_def *def);
// For an interaction menu: the target's public spells, then the caster's private ones that take a target, each with
// its verdict. With no target, all the caster's private ones. Writes up to `capacity`, and returns how many there are.
ATH_API uint32_t ath_list_options(ath_world *world, ath_entity caster, ath_entity target, ath_verdict *options,
                                  uint32_t capacity);
// Switches the spell's entries in the owner's spellbook on or off.
ATH_API ath_result ath_enable_spell(ath_world *world, ath_entity owner, ath_id spell, bool enabled);

// These do nothing to an entity that has no such cast in flight.
ATH_API ath_result ath_cancel_cast(ath_world *world, ath_entity caster);
// Cancels it if the spell is `interruptible`. `blame` may be 0.
ATH_API ath_result ath_interrupt_cast(ath_world *world, ath_entity caster, ath_entity blame);
// Lets go of a `channelledActive` cast.
ATH_API ath_result ath_release_cast(ath_world *world, ath_entity caster);
// Ends the wait of a cast whose verb answered ATH_PENDING, so only once `apply` has returned. Not from inside a hook.
ATH_API ath_result ath_finish_cast(ath_world *world, ath_entity caster, bool succeeded);

// Lands a projectile's spell on what the host's physics says that it hit. `target` may be 0, for scenery, and `point`
// NULL, for where the target or else the projectile is. A target that is dead or gone is missed, and an area still
// bursts. Not from inside a hook.
ATH_API ath_result ath_report_hit(ath_world *world, ath_entity projectile, ath_entity target, const ath_point *point);

// From 0 to 1; negative when the entity is not casting.
ATH_API double ath_cast_progress(const ath_world *world, ath_entity caster);
// Until it can next be cast, as far as its own cooldown or its group's goes.
ATH_API ath_time ath_cooldown_left(const ath_world *world, ath_entity caster, ath_id spell);
ATH_API ath_time ath_global_cooldown_left(const ath_world *world, ath_entity caster);
ATH_API uint32_t ath_charges_left(const ath_world *world, ath_entity caster, ath_id spell);
// Until the next charge comes back; 0 when it has them all.
ATH_API ath_time ath_recharge_left(const ath_world *world, ath_entity caster, ath_id spell);
// Brings the spell's cooldown, or its group's, that much nearer its end; ATH_MAX_TIME gives back every charge. With no
// spell it does so to all the caster's cooldowns, the global one too.
ATH_API ath_result ath_shorten_cooldown(ath_world *world, ath_entity caster, ath_id spell, ath_time by);
// Lasting cues that have started and not stopped.
ATH_API uint32_t ath_count_cues(const ath_world *world);
// The same, and writes up to `capacity` of them in no set order: what should be showing after a load or a rollback.
ATH_API uint32_t ath_list_cues(const ath_world *world, ath_lasting_cue *cues, uint32_t capacity);

// "tooFar"
ATH_API const char *ath_refusal_name(ath_refusal refusal);

ATH_END_DECLS

#endif
