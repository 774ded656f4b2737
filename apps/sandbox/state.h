// What the window keeps, and the functions that its files share.
#ifndef SANDBOX_STATE_H
#define SANDBOX_STATE_H

#include "game/edit.h"
#include "game/play.h"
#include "sandbox/sandbox.h"
#include "sandbox/ui.h"
#include "view/stage.h"

// What a key or a click does. Beside each, its value.
typedef enum sandbox_action {
    DO_NOTHING,
    DO_MAP,
    DO_SLOT,   // from 0
    DO_ENTITY, // in the sidebar
    DO_ITEM,   // that is carried
    DO_CHOICE, // a spell that the menu's target offers
    DO_CONFIRM,
    DO_BACK,
    DO_NEXT, // target while aiming, and otherwise mode
    DO_WAIT,
    DO_SHOW, // a sandbox_screen
    DO_EDIT, // whether to
    DO_TURNS,
    DO_PAUSE,
    DO_STEP,
    DO_SEEK_NEXT, // whether forward
    DO_SCRUB,
    DO_SPEED, // 1 for faster, -1 for slower
    DO_ZOOM,  // likewise
    DO_FIT,
    DO_BRUSH,      // from 0, or -1 to inspect
    DO_BRUSH_SIZE, // 1 or -1
    DO_TAB,        // a sandbox_tab
    DO_INSPECTOR,
    DO_MUTE,
    DO_SAVE,
    DO_LOAD,
    DO_EXPORT,
    DO_RESTART,
    DO_RESEED,
    DO_QUIT,
} sandbox_action;

typedef enum sandbox_screen { NO_SCREEN, MAIN_MENU, CHOICES, INVENTORY, HELP, JOURNAL } sandbox_screen;
typedef enum sandbox_tab { TAB_INSPECT, TAB_WHY, TAB_TIMINGS } sandbox_tab;
enum { MOST_ENTRIES = 256 };

typedef struct sandbox_entry {
    char label[96], note[160];
    bool is_refused;
    sandbox_action action;
    int64_t value;
} sandbox_entry;

typedef struct sandbox_list {
    text_line title, subtitle;
    sandbox_entry entries[MOST_ENTRIES];
    int count;
} sandbox_list;

typedef struct sandbox {
    sandbox_def def;
    game_session *game;
    uint32_t leaps;
    bool is_over, is_muted, is_editing, hides_problems, hides_ending;
    game_ending ending; // as it was last noted
    view_stage *stage;
    view_painter *painter;
    ui_screen ui;
    double frame_time; // milliseconds of work, of late

    game_buffer watched; // paths, each with its terminator
    uint64_t stamp;      // of those files when they were last read
    uint64_t last_stamp; // and when they were last looked at
    game_buffer save_path;

    ui_box map;
    int hotbar_top;
    view_camera camera;
    int zooms[2]; // pixels in a cell, to play and to edit; 0 for the usual
    sandbox_screen screen;
    sandbox_list list;
    int selected; // of the list; or how far back the journal is scrolled
    ath_entity menu_target;

    game_aim aim; // its spell is 0 while none is being aimed
    uint32_t aim_turn;
    game_forecast forecast;
    bool is_forecast_stale, is_pointing; // the mouse has moved since the last key
    uint32_t held_keys;
    uint64_t held_since;

    game_brush *brushes;
    int brush_count, brush, brush_radius, palette_scroll;
    sandbox_tab tab;
    int inspector_scroll;
    ath_cell inspected;
    ath_entity inspected_entity;
    ui_spot dragged; // where the button went down
    uint8_t drag_button;
    bool is_pinned; // the inspector keeps to what was clicked
    int drag_distance;
    ath_cell painted;
    uint64_t painted_at;
} sandbox;

// actions.c
void sandbox_do(sandbox *box, sandbox_action action, int64_t value);
void sandbox_aim_at(sandbox *box, ath_cell cell, ath_entity target);
// Brings what is on screen in line with a world that has leapt, if it has.
void sandbox_catch_up(sandbox *box);
void sandbox_note_ending(sandbox *box);

// input.c
void sandbox_handle(sandbox *box, const SDL_Event *event);
// For keys and buttons that are held down. Returns whether any is.
bool sandbox_repeat(sandbox *box, double seconds);
void sandbox_scroll_screen(sandbox *box, int lines);

// mouse.c
void sandbox_handle_mouse(sandbox *box, const SDL_Event *event);
// A brush that is held still goes on pouring. Returns whether one is held.
bool sandbox_keep_painting(sandbox *box);

// files.c
// A reader that notes each file that content comes from, and leaves the reading to the library.
bool sandbox_note_file(ath_tree *tree, const ath_source *source, void *box);
// Reloads if a file has changed, and returns whether it did.
bool sandbox_watch_files(sandbox *box);
void sandbox_mark_files_read(sandbox *box);
void sandbox_save(sandbox *box);
void sandbox_load(sandbox *box);
void sandbox_export(sandbox *box);

// map.c
void sandbox_draw_map(sandbox *box);
// The nearest that its panel shows, which may lie beyond the map.
ath_cell sandbox_cell_near_mouse(const sandbox *box);
// False if the mouse is not over a cell of the map.
bool sandbox_pointed_cell(const sandbox *box, ath_cell *cell);
void sandbox_zoom(sandbox *box, int steps);
void sandbox_fit(sandbox *box);

// hud.c
void sandbox_draw_sidebar(sandbox *box, ui_box area);
void sandbox_draw_hotbar(sandbox *box, ui_box *from);
// Its glyph and its title.
void sandbox_draw_label(sandbox *box, ui_box area, ath_entity entity);

// editor.c
void sandbox_draw_palette(sandbox *box, ui_box area);
void sandbox_draw_inspector(sandbox *box, ui_box area);
void sandbox_draw_timeline(sandbox *box, ui_box area);

// menus.c
void sandbox_fill_list(sandbox *box);
void sandbox_draw_screen(sandbox *box);

// log.c
uint32_t sandbox_colour_of(view_tone tone);
// The newest at the bottom, after passing over `skipped` of them.
void sandbox_draw_log(sandbox *box, ui_box area, uint32_t skipped);
int sandbox_log_height(const sandbox *box, int width);

// notices.c
void sandbox_draw_notices(sandbox *box);

// tooltip.c
void sandbox_draw_tooltip(sandbox *box);

// layout.c
void sandbox_draw(sandbox *box);

#endif
