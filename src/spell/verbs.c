// Doors, switches, and the verbs that only say that they happened.
#include "spell/things.h"

#include "content/loader.h"
#include "ecs/write.h"
#include "spell/spell.h"

// Each verb's `user` is one of these.
static const ath_event_kind deeds[] = {ATH_EVENT_OPENED, ATH_EVENT_CLOSED,    ATH_EVENT_LOCKED,  ATH_EVENT_UNLOCKED,
                                       ATH_EVENT_USED,   ATH_EVENT_INSPECTED, ATH_EVENT_EXAMINED};

static void lift_while_open(ath_world *world, uint32_t index, ath_id component, bool is_open, bool *had) {
    if (is_open) {
        *had |= ath_holds(world, index, component);
        ath_take(world, index, component);
    } else if (*had) {
        *had = false;
        ath_put(world, index, component, NULL);
    }
}

static void on_openable(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_openable *const old = before;
    ath_openable *const openable = after;
    if (!openable) {
        return;
    }
    openable->blocks = old && old->blocks;
    openable->hides = old && old->hides;
    if (!openable->open && !openable->blocks && !openable->hides) {
        return;
    }
    const ath_cell cell = ath_cell_or_nowhere(world, ath_position_of(world, ath_index(entity)));
    const ath_cell *const outer = ath_space_of(world)->held_cell;
    ath_space_of(world)->held_cell = &cell;
    lift_while_open(world, ath_index(entity), ATH_BLOCKING, openable->open, &openable->blocks);
    lift_while_open(world, ath_index(entity), ATH_OPAQUE, openable->open, &openable->hides);
    ath_space_of(world)->held_cell = outer;
    ath_refresh_passage(world, cell);
}

// A stage, a spell or an edit can make an obstacle of what is open. That then waits for it to close.
static void on_obstacle(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    const ath_openable *const openable = after ? ath_lookup(world, ath_index(entity), ATH_OPENABLE) : NULL;
    if (openable && openable->open) {
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_OPENING_BARRED, .subject = entity});
    }
}

static void on_opening_barred(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    if (ath_holds(world, index, ATH_BLOCKING) || ath_holds(world, index, ATH_OPAQUE)) {
        ath_put(world, index, ATH_OPENABLE, ath_value(world, index, ATH_OPENABLE));
    }
}

static bool is_doorway_taken(ath_world *world, const ath_landing *landing) {
    const ath_cell cell = ath_cell_or_nowhere(world, ath_lookup(world, ath_index(landing->subject), ATH_POSITION));
    ath_indices *const found = &ath_space_of(world)->scratch;
    found->count = 0;
    if (ath_on_grid(ath_space_of(world), cell.x, cell.y)) {
        ath_gather_in_box(world, cell, cell, found);
    }
    for (uint32_t i = 0; i < found->count; i++) {
        const ath_entity other = ath_entity_in(world, found->items[i]);
        if (other != landing->subject && other != landing->source && ath_is_alive(world, other) &&
            ath_has(world, other, ATH_HEALTH)) {
            return true;
        }
    }
    return false;
}

static const char *why_not_turn_key(const ath_world *world, const ath_landing *landing, const ath_openable *openable,
                                    bool locks) {
    if (openable->locked == locks) {
        return locks ? "it is locked already" : "it is not locked";
    }
    if (locks && openable->open) {
        return "it is open";
    }
    const bool has_key = !openable->key || (ath_is_live(world, landing->source) &&
                                            ath_carries(world, ath_index(landing->source), openable->key, 1));
    return has_key ? NULL : "it needs a key";
}

static const char *why_not_work(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments;
    const ath_event_kind deed = *(const ath_event_kind *)user;
    const ath_openable *const openable = ath_lookup(world, ath_index(landing->subject), ATH_OPENABLE);
    if (!openable) {
        return "it does not open";
    }
    if (deed == ATH_EVENT_OPENED) {
        return openable->open ? "it is open already" : openable->locked ? "it is locked" : NULL;
    }
    if (deed == ATH_EVENT_CLOSED) {
        return !openable->open                                        ? "it is closed already"
               : openable->blocks && is_doorway_taken(world, landing) ? "someone is in the way"
                                                                      : NULL;
    }
    return why_not_turn_key(world, landing, openable, deed == ATH_EVENT_LOCKED);
}

static ath_outcome work(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments;
    const ath_event_kind deed = *(const ath_event_kind *)user;
    const uint32_t index = ath_index(landing->subject);
    ath_openable openable = *(const ath_openable *)ath_value(world, index, ATH_OPENABLE);
    *(deed <= ATH_EVENT_CLOSED ? &openable.open : &openable.locked) =
        deed == ATH_EVENT_OPENED || deed == ATH_EVENT_LOCKED;
    const ath_cause outer = ath_because(
        world, ath_tell_of_deed(world, deed, index, landing->source, landing->spell, false), world->cause.blame);
    ath_put(world, index, ATH_OPENABLE, &openable);
    world->cause = outer;
    return ATH_DONE;
}

static const char *why_not_switch(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    return ath_holds(world, ath_index(landing->subject), ATH_SWITCHABLE) ? NULL : "it has no switch";
}

static uint64_t set_switch(ath_world *world, uint32_t index, const ath_landing *landing, bool on) {
    const ath_switchable *const old = ath_lookup(world, index, ATH_SWITCHABLE);
    if (old) {
        ath_put(world, index, ATH_SWITCHABLE, &(ath_switchable){old->circuit, on});
    }
    return ath_tell_of_deed(world, ATH_EVENT_SWITCHED, index, landing->source, landing->spell, on);
}

static ath_outcome flip(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    const uint32_t index = ath_index(landing->subject);
    const ath_switchable old = *(const ath_switchable *)ath_value(world, index, ATH_SWITCHABLE);
    const ath_cause outer = ath_because(world, set_switch(world, index, landing, !old.on), world->cause.blame);
    ath_indices *const wired = &ath_spell_state_of(world)->scratch;
    ath_gather_members(world, ATH_WIRED, old.circuit, wired);
    for (uint32_t i = 0; i < wired->count; i++) {
        if (wired->items[i] != index) {
            set_switch(world, wired->items[i], landing, !old.on);
        }
    }
    world->cause = outer;
    return ATH_DONE;
}

static ath_outcome tell(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments;
    ath_tell_of_deed(world, *(const ath_event_kind *)user, ath_index(landing->subject), landing->source, landing->spell,
                     false);
    return ATH_DONE;
}

static const ath_effect_def verbs[] = {
    {"open", NULL, work, (void *)&deeds[0], "Opens an 'openable' that is not locked.", why_not_work, .is_verb = true,
     .role = ATH_ROLE_OPEN, .sends = ATH_EVENT_OPENED},
    {"close", NULL, work, (void *)&deeds[1], "Closes it, if nobody is in the way.", why_not_work, .is_verb = true,
     .sends = ATH_EVENT_CLOSED},
    {"lock", NULL, work, (void *)&deeds[2], "Locks it, with its key if it has one.", why_not_work, .is_verb = true,
     .sends = ATH_EVENT_LOCKED},
    {"unlock", NULL, work, (void *)&deeds[3], "Unlocks it, with its key if it has one.", why_not_work, .is_verb = true,
     .role = ATH_ROLE_UNLOCK, .sends = ATH_EVENT_UNLOCKED},
    {"switch", NULL, flip, NULL, "Flips a 'switchable', and sets off what is wired to it.", why_not_switch,
     .is_verb = true, .sends = ATH_EVENT_SWITCHED},
    {"use", NULL, tell, (void *)&deeds[4], "Sets off its 'used' triggers.", .is_verb = true, .sends = ATH_EVENT_USED},
    {"inspect", NULL, tell, (void *)&deeds[5], "Asks for its name.", .is_verb = true, .sends = ATH_EVENT_INSPECTED},
    {"examine", NULL, tell, (void *)&deeds[6], "Asks for its description.", .is_verb = true,
     .sends = ATH_EVENT_EXAMINED},
};

static const ath_field openable_fields[] = {
    {ATH_FIELD("open", ath_openable, open, BOOL), .help = "Whether it is open."},
    {ATH_FIELD("locked", ath_openable, locked, BOOL), .help = "Whether it is locked."},
    {ATH_FIELD("key", ath_openable, key, REF), .kind = ATH_KIND_PREFAB, .help = "What locking and unlocking need."},
    {ATH_FIELD("blocks", ath_openable, blocks, BOOL), .flags = ATH_FIELD_STATE},
    {ATH_FIELD("hides", ath_openable, hides, BOOL), .flags = ATH_FIELD_STATE},
};
static const ath_shape openable_shape = {ATH_SHAPE(ath_openable, openable_fields)};

static void check_switchable(ath_check *check, void *value) {
    ath_note_needed(check, "circuit", ATH_KIND_TAG, ((const ath_switchable *)value)->circuit);
}

static void check_wired(ath_check *check, void *value) {
    ath_note_provided(check, ATH_KIND_TAG, *(const ath_id *)value);
}

static const ath_field switchable_fields[] = {
    {ATH_FIELD("on", ath_switchable, on, BOOL), .help = "Whether it is on."},
    {ATH_FIELD("circuit", ath_switchable, circuit, REF), .kind = ATH_KIND_TAG,
     .help = "Sets off what is 'wired' to this."},
};
static const ath_shape switchable_shape = {ATH_SHAPE(ath_switchable, switchable_fields), .check = check_switchable};
static const ath_field wired_fields[] = {
    {.name = "circuit", .type = ATH_TYPE_REF, .kind = ATH_KIND_TAG, .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND}};
static const ath_shape wired_shape = {ATH_SHAPE(ath_id, wired_fields), .check = check_wired};

void ath_declare_verbs(ath_content *content) {
    ath_declare_component(content, ATH_OPENABLE,
                          (ath_component_def){"openable", &openable_shape, .help = "A door or a lid."});
    ath_declare_component(content, ATH_SWITCHABLE,
                          (ath_component_def){"switchable", &switchable_shape, .help = "It can be on or off."});
    ath_declare_component(
        content, ATH_WIRED,
        (ath_component_def){"wired", &wired_shape, .help = "Switches of this circuit switch it too."});
    ath_declare_hook(content, ATH_OPENABLE, on_openable);
    ath_declare_hook(content, ATH_BLOCKING, on_obstacle);
    ath_declare_hook(content, ATH_OPAQUE, on_obstacle);
    ath_declare_listener(content, ATH_SIGNAL_OPENING_BARRED, ATH_OPENABLE, on_opening_barred);
    ath_declare_effects(content, verbs, ATH_COUNT_OF(verbs));
}
