// How an entity differs from a fresh one of its prefab, as YAML.
#ifndef GAME_CHANGES_H
#define GAME_CHANGES_H

#include "game/state.h"

typedef struct game_comparer {
    const game_session *game;
    ath_world *studio;  // where fresh entities are spawned
    ath_entity *models; // one of them for each prefab, once it is needed
    game_buffer own, other;
    uint32_t left_out;
} game_comparer;

// False when memory runs out. Free it in either case.
bool game_start_comparer(game_comparer *comparer, const game_session *game);
void game_free_comparer(game_comparer *comparer);
// The nearest of its prefabs that has a name; 0 for none.
ath_id game_base_of(const game_session *game, ath_entity entity);
// Whether the component is a pool that a status has let rise above its base.
bool game_is_overfull(const game_session *game, ath_entity entity, ath_id component);
// Writes ", component: { field: value }" for each difference but the position.
void game_write_changes(game_comparer *comparer, ath_entity entity, game_buffer *out);

#endif
