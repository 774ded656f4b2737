// The generated dungeon, as the text of two files.
#ifndef GAME_DUNGEON_H
#define GAME_DUNGEON_H

#include "game/buffer.h"

// The text of dungeon.yaml.
extern const char game_dungeon_content[];

// Writes a scenario for that content. A seed gives the same one on every machine.
void game_generate_dungeon(game_buffer *out, uint32_t seed, bool sets_tick);

#endif
