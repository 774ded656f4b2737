// Editing: painting, inspecting, rewinding, timing, and writing the scene out.
#ifndef GAME_EDIT_H
#define GAME_EDIT_H

#include "game/game.h"

typedef enum game_brush_kind {
    GAME_ERASE,
    GAME_WALL,
    GAME_FIRE,
    GAME_FLOOR,
    GAME_FLUID,
    GAME_SUBSTANCE, // a material that does not flow: what is in the cell becomes made of it
    GAME_PREFAB,
    GAME_BRUSH_KINDS,
} game_brush_kind;

typedef struct game_brush {
    game_brush_kind kind;
    ath_id id; // of the material or the prefab; a floor's height, in tenths of the ceiling
    char label[64];
    const char *glyph, *tint; // as in an `appearance`; they last until the next leap
} game_brush;

// Every brush that the content allows, by kind. Writes up to `capacity`, and returns how many there are.
uint32_t game_list_brushes(const game_session *game, game_brush *brushes, uint32_t capacity);
// Paints a disc. A radius of 0 is one cell.
void game_paint(game_session *game, const game_brush *brush, ath_cell centre, int32_t radius);

// These give lines of text. Headings are VIEW_CAPTION, and the simulation's own state is VIEW_FEEDBACK.
void game_inspect_cell(const game_session *game, ath_cell cell, view_listener *listener, void *user);
void game_inspect(const game_session *game, ath_entity entity, view_listener *listener, void *user);
// What led to the deaths, fires and statuses in a cell, and to that of `entity` if it is not 0.
void game_why(const game_session *game, ath_cell cell, ath_entity entity, view_listener *listener, void *user);

// The moments that are kept lie closer together the newer they are, and take at most this many bytes, or this many
// times the world if that is more. A world that is itself past the first has none.
#define GAME_TIMELINE_MEMORY ((size_t)192 << 20U)
#define GAME_TIMELINE_WORLDS 4

typedef struct game_span {
    ath_time first, last;
    uint32_t moments;
    size_t memory;
} game_span;

game_span game_get_span(const game_session *game);
// Pauses at the kept moment that is nearest to the time. Later ones stay until the world next changes.
void game_seek(game_session *game, ath_time time);
// The same, to the moment before or after the present.
void game_seek_next(game_session *game, bool is_forward);

// The microseconds that a system has taken in a tick, of late. System 0 is the rest: casts, statuses and creatures.
double game_system_time(const game_session *game, ath_id system);

// Writes one file with the content and a scenario of the scene as it is. `left_out` gets a list of what the scenario
// cannot say, such as "2 cooldowns, 1 projectile", and stays empty if there is nothing. See `has_failed` for memory.
void game_export(const game_session *game, game_buffer *out, game_buffer *left_out);
// The same without the loaded content, which only a build with the readers can write: the scenario and its new prefabs.
void game_export_scene(const game_session *game, game_buffer *out, game_buffer *left_out);

#endif
