// Spells are prototypes in content, participants are entities, and a cast in flight is a component of its caster.
#ifndef ATH_SPELL_SPELL_H
#define ATH_SPELL_SPELL_H

#include "athanor/effect.h"
#include "athanor/things.h"
#include "space/space.h"
#include "vitals/statuses.h"

// Entity indices plus 1: each entity heads a list of the casters that are aiming at it, so that losing a target
// finds its casts without looking at any others.
typedef struct ath_aiming {
    uint32_t first, next, previous;
} ath_aiming;

typedef struct ath_target {
    ath_entity entity;
    float weight; // while they are being chosen, the distance; then what the power is multiplied by
} ath_target;

typedef struct ath_membership {
    ath_id tag;
    uint32_t next, previous; // entity indices plus 1
} ath_membership;

// Who has each value of a component that is one tag.
typedef struct ath_roster {
    ath_indices firsts;                // by tag: an entity index plus 1
    ATH_ARRAY(ath_membership) members; // by entity index
} ath_roster;

enum { ATH_ROSTERS = 3 };

typedef struct ath_spell_state {
    ATH_ARRAY(ath_aiming) aimings; // by entity index plus 1; the first takes the writes that are meant for none
    ATH_ARRAY(ath_target) targets; // a stack, since one landing can lead to another
    ath_indices scratch, underfoot;
    uint32_t lasting_cues;
    ath_id bodies;           // the component of what stops a push; the module that declares it fills this in
    uint32_t last_cue_found; // where a search begins; it changes no result
    bool has_hooks;          // the host answers for distance or sight, or adjusts casts
    ath_roster rosters[ATH_ROSTERS];
} ath_spell_state;

// The execution context: a cast's own state, and its prototype.
typedef struct ath_cast_context {
    ath_entity caster;
    const ath_spell *spell;
    ath_casting state;
    bool is_triggered;          // it takes no time, and so can wait for nothing
    const ath_point *came_from; // for a projectile; NULL for wherever the caster is
} ath_cast_context;

extern const ath_module ath_spell_module;

static inline ath_spell_state *ath_spell_state_of(const ath_world *world) {
    return world->states[ATH_STATE_SPELL];
}

static inline const ath_spell *ath_spell_of(const ath_world *world, ath_id spell) {
    return ath_data_of(world->catalog, ATH_KIND_SPELL, spell);
}

static inline bool ath_is_channel(const ath_spell *spell) {
    return spell->payload >= ATH_CHANNELLED_DURATION;
}

static inline bool ath_has_one_target(const ath_spell *spell) {
    return spell->targeting.shape <= ATH_TARGET_SELF;
}

static inline bool ath_needs_target(const ath_spell *spell) {
    const int32_t shape = spell->targeting.shape;
    return shape == ATH_SINGLE_TARGET || shape == ATH_CHAIN || shape == ATH_TARGET_BASED_AOE;
}

static inline bool ath_is_area(const ath_spell *spell) {
    return spell->targeting.shape >= ATH_CONE;
}

// Whether it has an effect of that role on others than its caster.
static inline bool ath_serves(const ath_world *world, ath_id spell, ath_role role) {
    return (uint32_t)ath_spell_of(world, spell)->roles >> role & 1U;
}

static inline ath_entity ath_blame_for(const ath_spell *spell, ath_entity caster) {
    return spell->source == ATH_SOURCE_NONE ? 0 : caster;
}

ATH_INLINE ath_landing ath_landing_for(ath_entity caster, const ath_aim *aim) {
    return (ath_landing){.source = caster,
                         .subject = aim->target,
                         .spell = aim->spell,
                         .power = aim->power,
                         .point = aim->point,
                         .has_point = aim->has_point};
}

// tables.c
extern const ath_shape ath_aim_shape;
void ath_declare_spells(ath_content *content);

// spellbooks.c
void ath_declare_spellbooks(ath_content *content);

static inline bool ath_book_allows(const ath_world *world, ath_list entries, ath_id spell) {
    const ath_spellbook_entry *const items = ath_list_items(world, entries);
    for (uint32_t i = 0; i < ath_list_count(world, entries); i++) {
        if (items[i].spell == spell && !items[i].disabled) {
            return true;
        }
    }
    return false;
}

// refusals.c
typedef enum ath_cast_manner { ATH_BY_CHOICE, ATH_BY_TRIGGER, ATH_BY_LAST_GASP } ath_cast_manner;

// Whether the conditions about targets hold for this one.
bool ath_suits(ath_world *world, const ath_cast_context *cast, ath_entity target);
const char *ath_reason_for(ath_refusal refusal);

// conditions.c
void ath_declare_conditions(ath_content *content);

// casts.c
void ath_restore_casts(ath_world *world, ath_reader *reader);
void ath_declare_casting(ath_content *content);
void ath_accept_cast(ath_world *world, ath_entity caster, const ath_aim *aim, bool is_triggered);
// Checks and accepts a cast by choice for which ath_is_bare() holds.
ath_refusal ath_try_bare_cast(ath_world *world, ath_entity caster, const ath_spell *spell, const ath_aim *aim);
// Ends the entity's cast in flight, if it has one.
void ath_stop_cast(ath_world *world, uint32_t caster, ath_event_kind kind, uint32_t detail);
// The entity must have a cast that is pending.
void ath_resume_cast(ath_world *world, uint32_t caster);

// All that a cast reads of either side. Fetched together, they take one trip to memory and not ten.
ATH_INLINE void ath_warm_cast(const ath_world *world, uint32_t caster, uint32_t target) {
    const ath_spell_state *const state = ath_spell_state_of(world);
    const ath_column *const columns = world->store.columns;
    ath_warm_pool(world, caster, ATH_QI);
    ath_warm_in(columns[ATH_POSITION].pages, caster, sizeof(ath_position), 0);
    ath_warm_in(columns[ATH_POSITION].pages, target, sizeof(ath_position), 0);
    ath_warm_in(columns[ATH_CASTING].pages, caster, sizeof(ath_casting), 0);
    ath_warm(world, caster, ATH_COOLDOWNS);
    ath_warm_generation(world, caster);
    ath_warm_generation(world, target);
    if (ATH_MAX(caster, target) + 1 < state->aimings.count) {
        ATH_PREFETCH(&state->aimings.items[caster + 1]);
        ATH_PREFETCH(&state->aimings.items[caster + 1].previous);
        ATH_PREFETCH(&state->aimings.items[target + 1]);
    }
}

// interruptions.c
void ath_declare_interruptions(ath_content *content);
void ath_break_off_cast(ath_world *world, uint32_t caster);

// calls.c
// Lets the host adjust a cast, checks it, and starts it if `for_real`.
ath_refusal ath_try_cast(ath_world *world, ath_cast_def asked, ath_cast_manner manner, bool for_real, const char **why);

// landing.c
typedef enum ath_effect_choice { ATH_ALL_EFFECTS, ATH_ALL_BUT_VERBS, ATH_ONLY_VERBS } ath_effect_choice;

// What a landing comes to, if not the number of effects that have landed before a verb that is pending.
enum { ATH_LANDED = 0, ATH_LANDING_FAILED = -1 };

// Lands the chosen effects from the Nth on, with the cues for that if N is 0.
int32_t ath_deliver(ath_world *world, const ath_cast_context *cast, ath_effect_choice choice, uint32_t first);

// targeting.c
// An area whose middle is in something that stops it, such as a closed door, stays on the side that it came from.
typedef struct ath_burst_area {
    ath_area area;
    ath_point near_side;
    bool is_one_sided;
} ath_burst_area;

static inline bool ath_is_shielded(const ath_world *world, const ath_burst_area *burst, ath_point point) {
    return burst->is_one_sided && !ath_points_see(world, burst->near_side, point);
}

// Pushes whom the cast reaches now on the stack of targets. Fills in `burst` if the spell has an area.
void ath_choose_targets(ath_world *world, const ath_cast_context *cast, ath_burst_area *burst);

// rosters.c
void ath_restore_rosters(ath_world *world);
void ath_declare_rosters(ath_content *content);
// Those whose ATH_GROUP, ATH_RAID or ATH_WIRED is `tag`, in index order; nobody for 0.
void ath_gather_members(ath_world *world, ath_id component, ath_id tag, ath_indices *found);

// loops.c
void ath_warn_of_loops(ath_loader *loader);

// prices.c
void ath_warn_of_prices(ath_loader *loader);

// idle_keys.c
void ath_report_idle_keys(ath_loader *loader);

// projectiles.c
void ath_declare_projectiles(ath_content *content);
void ath_launch(ath_world *world, const ath_cast_context *cast);

// cues.c
// What a moment's cues can play on, besides the caster.
typedef struct ath_scene {
    uint32_t first_target, target_count; // on the stack of targets; with none, the cast's own
    ath_entity projectile;
} ath_scene;

void ath_declare_cues(ath_content *content);
void ath_play_cues(ath_world *world, const ath_cast_context *cast, ath_cue_moment moment, ath_scene scene);
// Stops those that were to last until the end of this cast, and plays those for the way that it ended.
void ath_end_cues(ath_world *world, const ath_cast_context *cast, bool succeeded);

// cue_tables.c
extern const ath_shape ath_cue_shape;
void ath_check_cues(ath_check *check, const ath_spell *spell);

// steps.c
void ath_declare_steps(ath_content *content);

// triggers.c
void ath_declare_triggers(ath_content *content);
// Casts once the present effect or hook is over.
void ath_want_cast(ath_world *world, ath_entity caster, const ath_aim *aim, ath_cast_manner manner);

// effects.c
void ath_declare_spell_effects(ath_content *content);

#endif
