// Spells: spellbooks and casting.
#ifndef ATHANOR_SPELL_H
#define ATHANOR_SPELL_H

#include "athanor/matter.h"

ATH_BEGIN_DECLS

enum ath_spell_components {
    ATH_SPELLBOOK = ATH_MATTER_COMPONENTS_END, // ath_spellbook
    ATH_PARTICIPANT,                           // a tag: fills in a name, health and qi where they are missing
    ATH_CASTING,                               // ath_casting, read-only: present while a cast is in flight
    ATH_COOLDOWNS,                             // read-only; ask ath_cooldown_left()
    ATH_SPELL_COMPONENTS_END,
};

typedef enum ath_payload {
    ATH_ON_COMPLETION,
    ATH_IMMEDIATE,
    ATH_CHANNELLED_DURATION,
    ATH_CHANNELLED_ACTIVE,
} ath_payload;

typedef enum ath_targeting { ATH_SINGLE_TARGET, ATH_TARGET_SELF, ATH_TARGET_NONE } ath_targeting;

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

typedef struct ath_spell {
    ath_time cast_duration, cooldown, global_cooldown, interval;
    ath_range range;
    int32_t payload;   // ath_payload
    int32_t targeting; // ath_targeting
    int32_t source;    // ath_spell_source
    ath_list cost;     // of ath_cost
    ath_list effects;  // of ath_part
    ath_text display_name, description;
    ath_doc extras;
} ath_spell;

typedef struct ath_spellbook_entry {
    ath_id spell;
} ath_spellbook_entry;

typedef struct ath_spellbook {
    ath_list private_spells; // of ath_spellbook_entry: its owner's to cast
} ath_spellbook;

typedef struct ath_casting {
    ath_entity target;
    ath_time started, ends;
    uint64_t cause; // the `castStarted` event
    ath_id spell;
    int32_t landings; // so far
} ath_casting;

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
} ath_cancel_reason;

// A refused cast changes nothing. `target` may be 0 for a spell that needs none.
ATH_API ath_refusal ath_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target);
ATH_API ath_refusal ath_cast_named(ath_world *world, ath_entity caster, const char *spell, ath_entity target);
// What ath_cast() would answer, without casting.
ATH_API ath_refusal ath_can_cast(ath_world *world, ath_entity caster, ath_id spell, ath_entity target);
// Stops the entity's cast, if it has one.
ATH_API ath_status ath_cancel(ath_world *world, ath_entity caster);
// Lets go of the entity's `channelledActive` cast, if it has one.
ATH_API ath_status ath_release(ath_world *world, ath_entity caster);
ATH_API ath_time ath_cooldown_left(const ath_world *world, ath_entity caster, ath_id spell);

// "tooFar"
ATH_API const char *ath_refusal_name(ath_refusal refusal);

ATH_END_DECLS

#endif
