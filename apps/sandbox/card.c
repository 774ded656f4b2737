#include "sandbox/card.h"

#include "scenario/text.h"

// Of its longest line, once it is broken to fit.
static int width_of(const ui_screen *ui, const char *text, int widest) {
    int width = 0;
    while (*text) {
        const char *const start = text;
        text_line line = {0};
        text_format(&line, "%.*s", (int)(ui_break_line(&text, widest / ui->column) - start), start);
        width = GREATER(width, ui_width(ui, UI_REGULAR, line.text));
    }
    return width;
}

SDL_Point ui_measure_card(const ui_screen *ui, ui_card text, int widest) {
    const char *const parts[] = {text.heading, text.body, text.footer};
    SDL_Point size = {0, 2 * ui->pad + (text.is_grand ? ui->line : 0)};
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        size.x = GREATER(size.x, width_of(ui, parts[i], widest - 4 * ui->pad));
    }
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        size.y += ui_paragraph_height(ui, size.x, parts[i]);
    }
    return (SDL_Point){size.x + 3 * ui->pad + 2, size.y};
}

void ui_draw_card(ui_screen *ui, ui_box area, ui_card text) {
    ui_veil(ui, (ui_box){area.x + ui->pad / 3, area.y + ui->pad / 3, area.w, area.h}, 0, 110);
    ui_panel(ui, area, UI_PANEL, text.colour == UI_RED || text.is_grand ? text.colour : UI_FAINT);
    area = ui_inset(area, ui->pad * 3 / 2, ui->pad);
    ui_box footer = ui_cut_bottom(&area, ui_paragraph_height(ui, area.w, text.footer));
    if (text.is_grand) {
        ui_text(ui, ui_cut_top(&area, 2 * ui->line), (ui_style){text.colour, UI_TITLE, text.align}, text.heading);
    } else {
        ui_paragraph(ui, &area, (ui_style){text.colour, UI_BOLD, text.align}, text.heading);
    }
    ui_paragraph(ui, &area, (ui_style){UI_TEXT, UI_REGULAR, text.align}, text.body);
    ui_paragraph(ui, &footer, (ui_style){UI_DIM, UI_REGULAR, text.align}, text.footer);
}
