// The message log, in its panel and in the journal.
#include "sandbox/state.h"

uint32_t sandbox_colour_of(view_tone tone) {
    static const uint32_t colours[VIEW_TONES] = {
        [VIEW_PLAIN] = UI_TEXT,  [VIEW_MAGIC] = UI_BLUE,   [VIEW_HARM] = UI_RED,    [VIEW_HELP] = UI_GREEN,
        [VIEW_FIRE] = UI_ORANGE, [VIEW_CAPTION] = UI_GOLD, [VIEW_FEEDBACK] = UI_DIM};
    return colours[tone];
}

static text_line line_of(const game_message *message) {
    text_line line = {0};
    text_add(&line, message->text);
    if (message->repeats > 1) {
        text_format(&line, " \u00D7%u", (unsigned)message->repeats);
    }
    return line;
}

int sandbox_log_height(const sandbox *box, int width) {
    int height = 0;
    for (uint32_t nth = 0; game_get_message(box->game, nth); nth++) {
        height += ui_paragraph_height(&box->ui, width, line_of(game_get_message(box->game, nth)).text);
    }
    return height;
}

void sandbox_draw_log(sandbox *box, ui_box area, uint32_t skipped) {
    ui_screen *const ui = &box->ui;
    for (uint32_t nth = skipped; game_get_message(box->game, nth); nth++) {
        const game_message *const message = game_get_message(box->game, nth);
        const text_line line = line_of(message);
        const int height = ui_paragraph_height(ui, area.w, line.text);
        if (height > area.h && nth > skipped) {
            return;
        }
        const ui_box place = ui_cut_bottom(&area, height);
        ui_box rest = place;
        ui_paragraph(ui, &rest, (ui_style){sandbox_colour_of(message->tone)}, line.text);
        if (box->screen != JOURNAL && nth && ath_now(game_world(box->game)) - message->time > 6 * ATH_SECOND) {
            ui_veil(ui, place, UI_PANEL, 110);
        }
    }
}
