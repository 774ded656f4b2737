// The log, and what floats over the map: the aim, the cast bar, errors and tooltips.
#include "sandbox/state.h"

#include <string.h>

enum { WIDEST_CARD = 76, TOOLTIP_COLUMNS = 40 };

// Up to three paragraphs in a frame; any may be empty.
typedef struct card {
    const char *heading, *body, *footer;
    uint32_t colour;
    ui_align align;
} card;

uint32_t sandbox_colour_of(view_tone tone) {
    static const uint32_t colours[VIEW_TONES] = {
        [VIEW_PLAIN] = UI_TEXT,  [VIEW_MAGIC] = UI_BLUE,   [VIEW_HARM] = UI_RED,    [VIEW_HELP] = UI_GREEN,
        [VIEW_FIRE] = UI_ORANGE, [VIEW_CAPTION] = UI_GOLD, [VIEW_FEEDBACK] = UI_DIM};
    return colours[tone];
}

void sandbox_draw_log(sandbox *box, ui_box area, uint32_t skipped) {
    ui_screen *const ui = &box->ui;
    for (uint32_t nth = skipped; game_get_message(box->game, nth); nth++) {
        const game_message *const message = game_get_message(box->game, nth);
        text_line line = {0};
        text_add(&line, message->text);
        if (message->repeats > 1) {
            text_format(&line, " \u00D7%u", (unsigned)message->repeats);
        }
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

static SDL_Point measure(const ui_screen *ui, card text, int widest) {
    const char *const parts[] = {text.heading, text.body, text.footer};
    SDL_Point size = {0, 2 * ui->pad};
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        size.x = GREATER(size.x, LESSER(ui_width(ui, UI_REGULAR, parts[i]), widest - 4 * ui->pad));
    }
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        size.y += ui_paragraph_height(ui, size.x, parts[i]);
    }
    return (SDL_Point){size.x + 3 * ui->pad + 2, size.y};
}

static void draw_card(ui_screen *ui, ui_box area, card text) {
    ui_veil(ui, (ui_box){area.x + ui->pad / 3, area.y + ui->pad / 3, area.w, area.h}, 0, 110);
    ui_panel(ui, area, UI_PANEL, text.colour == UI_RED ? UI_RED : UI_FAINT);
    area = ui_inset(area, ui->pad * 3 / 2, ui->pad);
    ui_box footer = ui_cut_bottom(&area, ui_paragraph_height(ui, area.w, text.footer));
    ui_paragraph(ui, &area, (ui_style){text.colour, UI_BOLD, text.align}, text.heading);
    ui_paragraph(ui, &area, (ui_style){UI_TEXT, UI_REGULAR, text.align}, text.body);
    ui_paragraph(ui, &footer, (ui_style){UI_DIM, UI_REGULAR, text.align}, text.footer);
}

static void post_card(ui_screen *ui, ui_box *room, bool is_at_top, card text) {
    const SDL_Point size = measure(ui, text, LESSER(room->w, WIDEST_CARD * ui->column));
    const ui_box strip = (is_at_top ? ui_cut_top : ui_cut_bottom)(room, size.y + ui->pad / 2);
    draw_card(ui, ui_centre(strip, size.x, size.y), text);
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
              (card){heading.text, forecast->outcome.text, "Click or Enter casts \u00B7 Tab: next target \u00B7 Esc",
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
    if (*problems && !box->hides_problems) {
        const bool is_warning =
            strstr(problems, "warning: ") && !strstr(problems, "error: ") && !strstr(problems, "restart");
        post_card(ui, &room, true,
                  is_warning ? (card){"Loaded, with warnings", problems, "Esc hides this", UI_ORANGE}
                             : (card){"The edit did not load", problems,
                                      "The old content runs on \u00B7 Esc hides this", UI_RED});
    }
    if (box->is_editing || box->screen) {
        return;
    }
    if (game_get_pace(box->game)->is_paused) {
        post_card(ui, &room, true, (card){"Paused", "", "Space goes on", UI_GOLD, UI_CENTRE});
    }
    if (player && !ath_is_alive(world, player)) {
        post_card(ui, &room, false,
                  (card){"You have died", "Ctrl+R starts again \u00B7 Ctrl+L loads your save",
                         "The comma key turns back time", UI_RED, UI_CENTRE});
    } else if (box->aim.spell) {
        draw_aim(box, &room);
    } else if (casting) {
        draw_cast_bar(box, &room, casting);
    } else if (player) {
        draw_prompt(box, &room);
    }
}

static void describe_thing(const sandbox *box, ath_entity thing, text_line parts[3]) {
    const ath_pool *const health = ath_get(game_world(box->game), thing, ATH_HEALTH);
    game_add_title(&parts[0], box->game, thing);
    if (health) {
        text_format(&parts[0], "  %.0f/%.0f", SDL_ceil((double)health->current / ATH_UNIT),
                    SDL_ceil((double)health->maximum / ATH_UNIT));
    }
    text_add(&parts[1], scn_description_of(game_run(box->game), thing));
    game_add_conditions(&parts[2], box->game, thing);
}

void sandbox_draw_tooltip(sandbox *box) {
    ui_screen *const ui = &box->ui;
    const ath_content *const content = ath_world_content(game_world(box->game));
    const ui_spot spot = ui_spot_under_mouse(ui);
    text_line parts[3] = {0};
    ath_cell cell;
    if (spot.action == DO_SLOT) {
        const ath_id spell = game_slot(box->game, (uint32_t)spot.value);
        game_add_spell_name(&parts[0], box->game, spell);
        text_add(&parts[1],
                 ath_content_string(content,
                                    ((const ath_spell *)ath_definition(content, ATH_KIND_SPELL, spell))->description));
        game_add_spell_facts(&parts[2], box->game, spell);
    } else if (spot.action == DO_ENTITY || spot.action == DO_ITEM) {
        describe_thing(box, (ath_entity)spot.value, parts);
    } else if (!box->is_editing && !box->aim.spell && sandbox_pointed_cell(box, &cell) &&
               game_sees_cell(box->game, cell)) {
        const ath_entity thing = game_thing_at(box->game, cell);
        if (thing) {
            describe_thing(box, thing, parts);
        } else if (ath_top_fluid(game_world(box->game), cell.x, cell.y)) {
            game_add_sights(&parts[1], box->game, cell);
        }
    }
    if (parts[0].length || parts[1].length) {
        const card text = {parts[0].text, parts[1].text, parts[2].text, UI_GOLD};
        const SDL_Point size = measure(ui, text, TOOLTIP_COLUMNS * ui->column);
        const int above = (spot.action == DO_SLOT ? spot.box.y : ui->mouse.y) - size.y - ui->pad;
        const int x = LESSER(ui->mouse.x + 2 * ui->pad, ui->canvas.width - size.x - ui->pad);
        draw_card(ui, (ui_box){x, above > 0 ? above : ui->mouse.y + ui->line, size.x, size.y}, text);
    }
}
