// Panels, text and buttons, drawn in software. Each frame notes where it can be clicked, for the input that follows.
#ifndef SANDBOX_UI_H
#define SANDBOX_UI_H

#include "view/raster.h"

#include <SDL_ttf.h>

// Colours are 0xRRGGBB.
enum {
    UI_PANEL = 0x13121A,
    UI_RAISED = 0x1F1D2A,
    UI_HOVER = 0x302C42,
    UI_EDGE = 0x353147,
    UI_TEXT = 0xE4DFD3,
    UI_DIM = 0x9A94A8,
    UI_FAINT = 0x6B667C,
    UI_GOLD = 0xF0BE5E,
    UI_RED = 0xF07A72,
    UI_GREEN = 0x8FD68A,
    UI_BLUE = 0x86B8FF,
    UI_ORANGE = 0xFFA24F,
};

typedef enum ui_face { UI_REGULAR, UI_BOLD, UI_SMALL, UI_TITLE, UI_FACES } ui_face;
typedef enum ui_align { UI_LEFT, UI_CENTRE, UI_RIGHT } ui_align;
enum { UI_GLYPHS = 512, UI_MOST_SPOTS = 512 };

typedef SDL_Rect ui_box;

typedef struct ui_style {
    uint32_t colour;
    ui_face face;
    ui_align align;
} ui_style;

typedef struct ui_font {
    TTF_Font *font;
    int advance, height;
    uint32_t letters[UI_GLYPHS]; // a letter's picture is kept at its remainder
    SDL_Surface *pictures[UI_GLYPHS];
} ui_font;

typedef struct ui_spot {
    ui_box box;
    int action;
    int64_t value;
} ui_spot;

// Start it as {0}.
typedef struct ui_screen {
    view_canvas canvas;
    ui_font fonts[UI_FACES];
    int points;
    int column, line, pad; // the units of layout, in pixels
    SDL_Point mouse;
    ui_spot spots[UI_MOST_SPOTS];
    int spot_count;
} ui_screen;

// Fits the canvas and the fonts to a size in pixels. On failure, SDL_GetError() says why.
bool ui_resize(ui_screen *ui, int width, int height, float density);
void ui_free(ui_screen *ui);

// These take a strip off a side of `from`, and return it.
ui_box ui_cut_top(ui_box *from, int height);
ui_box ui_cut_bottom(ui_box *from, int height);
ui_box ui_cut_left(ui_box *from, int width);
ui_box ui_cut_right(ui_box *from, int width);
ui_box ui_inset(ui_box box, int across, int down);
// No larger than `within`.
ui_box ui_centre(ui_box within, int width, int height);

// `opacity` is from 0 to 255.
void ui_veil(ui_screen *ui, ui_box box, uint32_t colour, uint32_t opacity);
void ui_fill(ui_screen *ui, ui_box box, uint32_t colour);
void ui_panel(ui_screen *ui, ui_box box, uint32_t colour, uint32_t edge);
void ui_meter(ui_screen *ui, ui_box box, double share, uint32_t colour);
// Made light enough to read on a panel.
uint32_t ui_tint(view_colour colour);

int ui_width(const ui_screen *ui, ui_face face, const char *text);
// On one line, in the middle of the box's height. What does not fit gives way to an ellipsis.
void ui_text(ui_screen *ui, ui_box box, ui_style style, const char *text);
// Where the first line ends. Moves `text` on to the second.
const char *ui_break_line(const char **text, int columns);
// Breaks at spaces, and cuts the lines off the top of `from` while there is room.
void ui_paragraph(ui_screen *ui, ui_box *from, ui_style style, const char *text);
int ui_paragraph_height(const ui_screen *ui, int width, const char *text);

// Later spots cover earlier ones. Returns whether the mouse is in the box.
bool ui_add_spot(ui_screen *ui, ui_box box, int action, int64_t value);
// Its action is 0 if there is none.
ui_spot ui_spot_under_mouse(const ui_screen *ui);
int ui_button_width(const ui_screen *ui, const char *label);
void ui_button(ui_screen *ui, ui_box box, const char *label, bool is_on, int action, int64_t value);

#endif
