// What verbs act on: inventories, doors and switches.
#ifndef ATHANOR_THINGS_H
#define ATHANOR_THINGS_H

#include "athanor/spell.h"

ATH_BEGIN_DECLS

enum ath_thing_components {
    ATH_INVENTORY = ATH_SPELL_COMPONENTS_END, // ath_inventory: it can carry things
    ATH_CARRYING,                             // ath_carrying, read-only: present while it does
    ATH_OPENABLE,                             // ath_openable
    ATH_SWITCHABLE,                           // ath_switchable
    ATH_WIRED,                                // ath_id of ATH_KIND_TAG: switches of that circuit set it off
    ATH_THING_COMPONENTS_END,
};

typedef struct ath_inventory {
    ath_list starting_items; // of prefab ids, spawned into it at once; the list is then empty
    ath_id starting_held;    // one more, in its hand
    int32_t slots;           // 0 for any number
} ath_inventory;

typedef struct ath_carrying {
    ath_entity held; // one of the items, or 0
    ath_list items;  // of ath_entity, oldest first
} ath_carrying;

// While it is open it is neither `blocking` nor `opaque`; closing gives those back.
typedef struct ath_openable {
    ath_id key; // the prefab that locking and unlocking need, or 0
    bool open, locked;
    bool blocks, hides; // private
} ath_openable;

typedef struct ath_switchable {
    ath_id circuit; // a tag, or 0
    bool on;
} ath_switchable;

// These do what the verbs `take`, `drop` and `hold` do, with their events, at any distance and without casting.
// ATH_ERROR_STATE says why not, and they cannot be called from inside a hook.
ATH_API ath_result ath_give(ath_world *world, ath_entity holder, ath_entity item);
ATH_API ath_result ath_drop(ath_world *world, ath_entity item);
// With no item, puts away what is held.
ATH_API ath_result ath_hold(ath_world *world, ath_entity holder, ath_entity item);

ATH_END_DECLS

#endif
