// Which spell gets a walker through a door. Paths ask this from afar, so nobody walks up to a door only to be refused.
#include "creature/creature.h"

#include "spell/refusals.h"
#include "spell/things.h"

typedef struct errand {
    ath_entity walker; // may be 0
    uint32_t door;
    ath_role role;
    bool is_next; // no other verb must clear the way for it
} errand;

// Whether the walker would be refused in the next cell, for a reason that a short wait does not mend.
static bool is_denied(ath_world *world, errand task, ath_id id) {
    const ath_spell *const spell = ath_spell_of(world, id);
    const uint32_t walker = ath_index(task.walker);
    const ath_landing landing = {task.walker, ath_entity_in(world, task.door), id, .power = 1};
    return ath_check_range(spell, world->def.cell_size) || ath_check_price(world, walker, spell, true) ||
           (spell->silenceable && ath_is_under(world, walker, ATH_SILENCE)) ||
           (spell->needs_sight && ath_is_blind(world, walker)) || ath_unmet_condition(world, landing, spell) ||
           (task.is_next && spell->has_verbs && ath_verb_obstacle(world, landing, spell));
}

static ath_id spell_in_book(ath_world *world, errand task, ath_list entries) {
    for (uint32_t i = 0; i < ath_list_count(world, entries); i++) {
        const ath_spellbook_entry entry = ((const ath_spellbook_entry *)ath_list_items(world, entries))[i];
        if (!entry.disabled && ath_serves(world, entry.spell, task.role) &&
            !(task.walker && is_denied(world, task, entry.spell))) {
            return entry.spell;
        }
    }
    return 0;
}

static ath_id spell_for(ath_world *world, errand task) {
    const ath_spellbook *const offers = ath_lookup(world, task.door, ATH_SPELLBOOK);
    const ath_spellbook *const own = task.walker ? ath_lookup(world, ath_index(task.walker), ATH_SPELLBOOK) : NULL;
    const bool may_use_offers = offers && (!task.walker || ath_is_participant(world, ath_index(task.walker)));
    const ath_id offered = may_use_offers ? spell_in_book(world, task, offers->public_spells) : 0;
    return offered || !own || !ath_is_participant(world, task.door) ? offered
                                                                    : spell_in_book(world, task, own->private_spells);
}

ath_id ath_spell_for_door(ath_world *world, ath_entity walker, uint32_t door) {
    const ath_openable *const openable = ath_lookup(world, door, ATH_OPENABLE);
    const ath_id opens = openable ? spell_for(world, (errand){walker, door, ATH_ROLE_OPEN, !openable->locked}) : 0;
    if (!opens || !openable->locked) {
        return opens;
    }
    const bool has_key = !openable->key || (walker && ath_carries(world, ath_index(walker), openable->key, 1));
    return has_key ? spell_for(world, (errand){walker, door, ATH_ROLE_UNLOCK, true}) : 0;
}
