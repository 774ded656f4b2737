// Inventories, doors, switches, and the verbs that work them.
#ifndef ATH_SPELL_THINGS_H
#define ATH_SPELL_THINGS_H

#include "athanor/things.h"
#include "ecs/events.h"
#include "ecs/store.h"

// What `doer` has done to the entity in a slot.
static inline uint64_t ath_tell_of_deed(ath_world *world, ath_event_kind kind, uint32_t index, ath_entity doer,
                                        ath_id spell, bool detail) {
    return ath_emit(world, (ath_event){.kind = (uint16_t)kind,
                                       .subject = ath_entity_in(world, index),
                                       .other = doer,
                                       .spell = spell,
                                       .detail = detail});
}

// inventory.c
void ath_declare_inventories(ath_content *content);
void ath_link_inventories(ath_loader *loader);
void ath_restore_inventories(ath_world *world, ath_reader *reader);
// Whether the entity was spawned from the prefab, or from one that extends it.
bool ath_is_a(const ath_world *world, uint32_t index, ath_id prefab);
bool ath_carries(const ath_world *world, uint32_t holder, ath_id prefab, uint32_t wanted);
// Destroys up to `count` of them, the newest first.
void ath_use_up(ath_world *world, uint32_t holder, ath_id prefab, uint32_t count);
void ath_put_away(ath_world *world, uint32_t holder);
const ath_entity *ath_items_of(const ath_world *world, uint32_t holder, uint32_t *count);
ath_entity ath_holder_of(const ath_world *world, uint32_t item);
void ath_stow(ath_world *world, uint32_t holder, uint32_t item);
// `to` may be NULL for where its holder is.
void ath_let_go(ath_world *world, uint32_t item, ath_event_kind kind, ath_id spell, const ath_point *to);

// handling.c
void ath_declare_handling(ath_content *content);

// verbs.c
void ath_declare_verbs(ath_content *content);

#endif
