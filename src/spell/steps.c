// Tells the things that wait for it, such as traps and soft grass, that something has moved into their cell.
#include "spell/spell.h"

#include "content/content.h"

static bool has_step_trigger(const ath_world *world, ath_list list) {
    const ath_trigger *const triggers = ath_list_items(world, list);
    for (uint32_t i = 0; i < ath_list_count(world, list); i++) {
        if (ath_occasions[triggers[i].when].event == ATH_EVENT_STEPPED_ON) {
            return true;
        }
    }
    return false;
}

static bool awaits_steps(const ath_world *world, uint32_t index) {
    const ath_list *const own = ath_lookup(world, index, ATH_TRIGGERS);
    bool awaits = own && has_step_trigger(world, *own);
    uint32_t count = 0;
    const ath_active_status *const all = ath_tallies_of(world, index, ATH_HAS_TRIGGERS, &count);
    for (uint32_t i = 0; i < count && !awaits; i++) {
        awaits = has_step_trigger(world, ath_status_def_of(world, all[i].status)->triggers);
    }
    return awaits;
}

// Being spawned or dropped in a cell is no step, and nor is flying over it.
static void on_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    if (!before || !after || !(world->routes[ATH_EVENT_STEPPED_ON] & ATH_ROUTE_LISTENERS) ||
        ath_holds(world, ath_index(entity), ATH_PROJECTILE)) {
        return;
    }
    const ath_cell from = ath_cell_of(world, before);
    const ath_cell to = ath_cell_of(world, after);
    ath_indices *const found = &ath_spell_state_of(world)->underfoot;
    if ((from.x == to.x && from.y == to.y) || !ath_gather_in_box(world, to, to, found)) {
        return;
    }
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->items[i] != ath_index(entity) && awaits_steps(world, found->items[i])) {
            ath_emit(world, (ath_event){.kind = ATH_EVENT_STEPPED_ON,
                                        .subject = ath_entity_in(world, found->items[i]),
                                        .other = entity});
        }
    }
}

void ath_declare_steps(ath_content *content) {
    ath_declare_hook(content, ATH_POSITION, on_position);
}
