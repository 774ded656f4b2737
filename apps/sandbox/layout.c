// Divides the window, and draws its top bar.
#include "sandbox/state.h"

#include <string.h>

enum { SIDEBAR_COLUMNS = 27, PALETTE_COLUMNS = 24, INSPECTOR_COLUMNS = 36 };

static void add_button(ui_screen *ui, ui_box *row, const char *label, bool is_on, sandbox_action action, int value) {
    ui_button(ui, ui_cut_right(row, ui_button_width(ui, label)), label, is_on, (int)action, value);
}

static void draw_top_bar(sandbox *box, ui_box area) {
    ui_screen *const ui = &box->ui;
    const game_pace *const pace = game_get_pace(box->game);
    ui_fill(ui, area, UI_PANEL);
    ui_fill(ui, ui_cut_bottom(&area, 1), UI_EDGE);
    ui_box row = ui_inset(area, ui->pad, ui->pad / 2);
    add_button(ui, &row, "Menu", box->screen == MAIN_MENU, DO_SHOW, MAIN_MENU);
    add_button(ui, &row, "Help", box->screen == HELP, DO_SHOW, HELP);
    ui_cut_right(&row, ui->pad);
    add_button(ui, &row, "Pause", pace->is_paused, DO_PAUSE, 0);
    add_button(ui, &row, "Turns", pace->is_turn_based, DO_TURNS, 0);
    ui_cut_right(&row, ui->pad);
    add_button(ui, &row, "Edit", box->is_editing, DO_EDIT, true);
    add_button(ui, &row, "Play", !box->is_editing, DO_EDIT, false);
    ui_text(ui, ui_cut_left(&row, ui_width(ui, UI_TITLE, "ATHANOR  ")), (ui_style){UI_GOLD, UI_TITLE}, "ATHANOR");

    text_line title = {0};
    if (game_is_generated(box->game)) {
        text_format(&title, "Dungeon %llu", (unsigned long long)game_seed(box->game));
    } else {
        const char *const path = box->def.game.sources[box->def.game.source_count - 1].path;
        text_add(&title, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    }
    if (pace->speed != 1) {
        text_format(&title, "  \u00D7%g", pace->speed);
    }
    text_add(&title, box->is_muted ? "  muted" : "");
    ui_text(ui, row, (ui_style){UI_DIM}, title.text);
}

// Fills a panel, with a rule on the side that faces the map, and returns the room inside it.
static ui_box side_panel(ui_screen *ui, ui_box area, bool is_left) {
    ui_fill(ui, area, UI_PANEL);
    ui_fill(ui, (is_left ? ui_cut_right : ui_cut_left)(&area, 1), UI_EDGE);
    return ui_inset(area, ui->pad + 2, ui->pad);
}

static void draw_log_panel(sandbox *box, ui_box area) {
    ui_fill(&box->ui, area, UI_PANEL);
    ui_fill(&box->ui, ui_cut_top(&area, 1), UI_EDGE);
    ui_add_spot(&box->ui, area, DO_SHOW, JOURNAL);
    sandbox_draw_log(box, ui_inset(area, box->ui.pad + 2, box->ui.pad / 2), 0);
}

void sandbox_draw(sandbox *box) {
    ui_screen *const ui = &box->ui;
    const bool has_map = ath_grid_size(game_world(box->game)).x;
    ui_box rest = {0, 0, ui->canvas.width, ui->canvas.height};
    ui->spot_count = 0;
    if (box->aim.spell && box->is_forecast_stale) {
        game_foresee(box->game, box->aim, &box->forecast);
        box->is_forecast_stale = false;
    }
    draw_top_bar(box, ui_cut_top(&rest, ui->line + 2 * ui->pad));
    if (box->is_editing) {
        sandbox_draw_timeline(box, ui_cut_bottom(&rest, ui->line + 2 * ui->pad));
        sandbox_draw_inspector(box, side_panel(ui, ui_cut_right(&rest, INSPECTOR_COLUMNS * ui->column), false));
    } else {
        sandbox_draw_hotbar(box, &rest);
        box->hotbar_top = rest.y + rest.h;
    }
    if (box->is_editing && has_map) {
        sandbox_draw_palette(box, side_panel(ui, ui_cut_left(&rest, PALETTE_COLUMNS * ui->column), true));
    } else {
        sandbox_draw_sidebar(box, side_panel(ui, ui_cut_left(&rest, SIDEBAR_COLUMNS * ui->column), true));
    }
    // Without a map, its place is left to the notices, and the log has more room.
    const int log_height = has_map ? (box->is_editing ? 3 : 4) * ui->line + ui->pad + 2 : rest.h * 2 / 5;
    draw_log_panel(box, ui_cut_bottom(&rest, GREATER(log_height, 0)));
    box->map = rest;
    if (has_map) {
        sandbox_draw_map(box);
    } else {
        ui_fill(ui, rest, UI_RAISED);
        ui_text(ui, ui_cut_top(&box->map, 2 * ui->line), (ui_style){UI_DIM, UI_REGULAR, UI_CENTRE},
                "This scenario has no map.");
    }
    sandbox_draw_notices(box);
    if (box->screen) {
        sandbox_draw_screen(box);
    } else if (box->is_pointing) {
        sandbox_draw_tooltip(box);
    }
}
