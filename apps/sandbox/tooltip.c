// What is under the mouse, in a card beside it.
#include "sandbox/card.h"
#include "sandbox/state.h"

enum { TOOLTIP_COLUMNS = 40 };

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
        const ui_card text = {parts[0].text, parts[1].text, parts[2].text, UI_GOLD};
        const SDL_Point size = ui_measure_card(ui, text, TOOLTIP_COLUMNS * ui->column);
        const int above = (spot.action == DO_SLOT ? box->hotbar_top : ui->mouse.y) - size.y - ui->pad;
        const int x = LESSER(ui->mouse.x + 2 * ui->pad, ui->canvas.width - size.x - ui->pad);
        ui_draw_card(
            ui,
            (ui_box){x, above > 0 ? above : LESSER(ui->mouse.y + ui->line, ui->canvas.height - size.y), size.x, size.y},
            text);
    }
}
