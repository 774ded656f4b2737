// Up to three paragraphs in a frame.
#ifndef SANDBOX_CARD_H
#define SANDBOX_CARD_H

#include "sandbox/ui.h"

typedef struct ui_card {
    const char *heading, *body, *footer; // any may be empty
    uint32_t colour;
    ui_align align;
    bool is_grand; // its heading is one short line of large letters
} ui_card;

SDL_Point ui_measure_card(const ui_screen *ui, ui_card text, int widest);
void ui_draw_card(ui_screen *ui, ui_box area, ui_card text);

#endif
