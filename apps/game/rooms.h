// What the dungeon is made from: rooms that are drawn by hand, and the meaning of their letters.
#ifndef GAME_ROOMS_H
#define GAME_ROOMS_H

// Corridors come in along the middle row and the middle column, as far as the first open cell.
enum { ROOM_WIDTH = 17, ROOM_HEIGHT = 13 };

typedef enum game_room { ROOM_CAMP, ROOM_VAULT, ROOM_STORE, ROOM_DAM, ROOM_CRYPT, ROOM_LIBRARY, ROOM_COUNT } game_room;

extern const char game_rooms[ROOM_COUNT][ROOM_HEIGHT][ROOM_WIDTH + 1];
// As the entries of a scenario's `legend`.
extern const char game_legend[];
// The letters of cells that can be walked over without harm, once a door is open.
extern const char game_footing[];

#endif
