// What floats over the map: errors, the ending, the aim and the cast bar.
#include "sandbox/card.h"
#include "sandbox/state.h"

#include <string.h>

enum { WIDEST_CARD = 76, WIDEST_ENDING = 72 };

static void post_card(ui_screen *ui, ui_box *room, bool is_at_top, ui_card text) {
    const SDL_Point size = ui_measure_card(ui, text, LESSER(room->w, WIDEST_CARD * ui->column));
    const ui_box strip = (is_at_top ? ui_cut_top : ui_cut_bottom)(room, size.y + ui->pad / 2);
    ui_draw_card(ui, ui_centre(strip, size.x, size.y), text);
}

// As many whole problems as fit, with a blank line between them, and a count of the rest.
static void draw_problems(ui_screen *ui, ui_box *room, const char *problems) {
    const bool is_warning =
        strstr(problems, "warning: ") && !strstr(problems, "error: ") && !strstr(problems, "restart");
    ui_card text =
        is_warning ? (ui_card){"Loaded, with warnings", "", "Esc hides this", UI_ORANGE}
                   : (ui_card){"The edit did not load", "", "The old content runs on \u00B7 Esc hides this", UI_RED};
    game_buffer body = {0};
    uint32_t left_out = 0;
    for (const char *line = problems; *line; line += strcspn(line, "\n") + 1) {
        const size_t before = body.length;
        if (!left_out) {
            game_put(&body, "\n");
            game_write(line, strcspn(line, "\n") + 1, &body);
        }
        text.body = game_text(&body);
        if (left_out ||
            (before &&
             ui_measure_card(ui, text, LESSER(room->w, WIDEST_CARD * ui->column)).y + 4 * ui->line > room->h)) {
            game_truncate(&body, before);
            left_out++;
        }
    }
    if (left_out) {
        game_print(&body, "\nand %u more\n", (unsigned)left_out);
    }
    game_put(&body, "\n");
    text.body = game_text(&body);
    post_card(ui, room, true, text);
    game_free_buffer(&body);
}

static void draw_ending(sandbox *box, ui_box *room) {
    const bool is_won = box->ending == GAME_WON;
    text_line words = {0};
    game_add_ending(&words, box->game);
    game_buffer body = {0};
    game_print(&body, "\n%.900s\n\n", words.text);
    const char *const after_winning = game_is_generated(box->game) ? "Ctrl+N: a new dungeon \u00B7 Esc: play on"
                                                                   : "Ctrl+R: start again \u00B7 Esc: play on";
    ui_box narrow = ui_centre(*room, WIDEST_ENDING * box->ui.column, room->h);
    post_card(
        &box->ui, &narrow, false,
        (ui_card){is_won ? "You have won" : "You have died", words.length ? game_text(&body) : "\n",
                  is_won
                      ? after_winning
                      : "Ctrl+R: start again \u00B7 Ctrl+L: load your save\nComma: turn back time \u00B7 Esc: look on",
                  is_won ? UI_GOLD : UI_RED, UI_CENTRE, .is_grand = true});
    game_free_buffer(&body);
}

static void draw_aim(sandbox *box, ui_box *room) {
    const game_forecast *const forecast = &box->forecast;
    text_line heading = {0};
    game_add_spell_name(&heading, box->game, box->aim.spell);
    if (forecast->verdict.refusal) {
        text_format(&heading, ": %s", forecast->verdict.why);
    }
    // It keeps to the half of the map that is not being aimed at.
    const bool is_aimed_low = (float)box->aim.cell.y > box->camera.y && ath_grid_size(game_world(box->game)).x;
    post_card(&box->ui, room, is_aimed_low,
              (ui_card){heading.text, forecast->outcome.text, "Click or Enter casts \u00B7 Tab: next target \u00B7 Esc",
                        forecast->verdict.refusal ? UI_RED : UI_GOLD, UI_CENTRE});
}

static void draw_cast_bar(sandbox *box, ui_box *room, const ath_casting *casting) {
    ui_screen *const ui = &box->ui;
    const ui_box bar = ui_centre(ui_cut_bottom(room, 2 * ui->line), 34 * ui->column, ui->line + ui->pad / 2);
    text_line name = {0};
    game_add_spell_name(&name, box->game, casting->aim.spell);
    ui_panel(ui, ui_inset(bar, -2, -2), UI_PANEL, UI_GOLD);
    ui_meter(ui, bar, ath_cast_progress(game_world(box->game), game_player(box->game)), 0xA8741E);
    ui_text(ui, bar, (ui_style){0xFFFFFF, UI_BOLD, UI_CENTRE}, name.text);
}

static void draw_prompt(sandbox *box, ui_box *room) {
    ui_screen *const ui = &box->ui;
    const ath_entity thing = game_thing_in_front(box->game);
    if (thing) {
        text_line prompt = {0};
        text_add(&prompt, "E  ");
        game_add_title(&prompt, box->game, thing);
        const ui_box pill = ui_centre(ui_cut_bottom(room, 2 * ui->line), ui_button_width(ui, prompt.text) + ui->pad,
                                      ui->line + ui->pad);
        ui_button(ui, pill, prompt.text, false, DO_CONFIRM, 0);
    }
}

void sandbox_draw_notices(sandbox *box) {
    ui_screen *const ui = &box->ui;
    ath_world *const world = game_world(box->game);
    const ath_entity player = game_player(box->game);
    const ath_casting *const casting = ath_get(world, player, ATH_CASTING);
    const char *const problems = game_problems(box->game);
    ui_box room = ui_inset(box->map, ui->pad, ui->pad);
    const bool shows_ending = box->ending && !box->hides_ending && !box->is_editing;
    if (shows_ending) {
        ui_veil(ui, box->map, box->ending == GAME_WON ? UI_GOLD : 0x500000, box->ending == GAME_WON ? 28 : 70);
    }
    if (*problems && !box->hides_problems) {
        draw_problems(ui, &room, problems);
    }
    if (box->is_editing || box->screen) {
        return;
    }
    if (game_get_pace(box->game)->is_paused && room.h > 12 * ui->line) {
        post_card(ui, &room, true, (ui_card){"Paused", "", "Space goes on", UI_GOLD, UI_CENTRE});
    }
    if (box->aim.spell) {
        draw_aim(box, &room);
    } else if (shows_ending) {
        draw_ending(box, &room);
    } else if (casting) {
        draw_cast_bar(box, &room, casting);
    } else if (ath_is_alive(world, player)) {
        draw_prompt(box, &room);
    }
}
