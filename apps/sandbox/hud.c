// The sidebar and the hotbar.
#include "sandbox/state.h"
#include "view/appearance.h"

enum { MOST_COMPANY = 12, HEALTH_COLOUR = 0xA8323C, QI_COLOUR = 0x2F62B8, POOL_COLOUR = 0x3D8A58, DIGIT_SLOTS = 10 };

void sandbox_draw_label(sandbox *box, ui_box area, ath_entity entity) {
    ui_screen *const ui = &box->ui;
    const view_mark mark = view_mark_of(game_world(box->game), entity);
    char bytes[5];
    ui_text(ui, ui_cut_left(&area, 2 * ui->column), (ui_style){ui_tint(mark.colour), UI_BOLD},
            text_encode(mark.glyph, bytes));
    text_line title = {0};
    game_add_title(&title, box->game, entity);
    ui_text(ui, area, (ui_style){UI_TEXT, entity == game_player(box->game) ? UI_BOLD : UI_REGULAR}, title.text);
}

static double share_of(const ath_pool *pool) {
    return (double)pool->current / (double)GREATER(pool->maximum, 1);
}

static void draw_pools(sandbox *box, ui_box *area, ath_entity entity) {
    ui_screen *const ui = &box->ui;
    ath_world *const world = game_world(box->game);
    const ath_content *const content = ath_world_content(world);
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_COMPONENT); id++) {
        const ath_pool *const pool = ath_is_pool(content, id) ? ath_get(world, entity, id) : NULL;
        if (!pool) {
            continue;
        }
        ui_cut_top(area, ui->pad / 2);
        ui_box row = ui_cut_top(area, ui->line + 2);
        ui_meter(ui, row, share_of(pool), id == ATH_HEALTH ? HEALTH_COLOUR : id == ATH_QI ? QI_COLOUR : POOL_COLOUR);
        row = ui_inset(row, ui->pad / 2 + 1, 0);
        text_line figures = {0};
        text_format(&figures, "%.0f/%.0f", SDL_ceil((double)pool->current / ATH_UNIT),
                    SDL_ceil((double)pool->maximum / ATH_UNIT));
        ui_text(ui, ui_cut_right(&row, ui_width(ui, UI_REGULAR, figures.text)), (ui_style){0xFFFFFF}, figures.text);
        ui_text(ui, row, (ui_style){0xFFFFFF}, ath_name_of(content, ATH_KIND_COMPONENT, id));
    }
}

static void draw_conditions(sandbox *box, ui_box *area, ath_entity entity) {
    text_line conditions = {0};
    game_add_conditions(&conditions, box->game, entity);
    ui_paragraph(&box->ui, area, (ui_style){UI_ORANGE, UI_SMALL}, conditions.text);
}

static void draw_heading(ui_screen *ui, ui_box *area, const char *heading) {
    ui_cut_top(area, ui->pad);
    ui_box row = ui_cut_top(area, ui->line);
    ui_text(ui, ui_cut_left(&row, ui_width(ui, UI_SMALL, heading) + ui->pad), (ui_style){UI_DIM, UI_SMALL}, heading);
    ui_fill(ui, ui_centre(row, row.w, 1), UI_EDGE);
}

static void draw_row(sandbox *box, ui_box row, ath_entity entity, sandbox_action action) {
    const bool is_aimed_at = box->aim.spell && box->aim.target == entity;
    if (ui_add_spot(&box->ui, row, (int)action, (int64_t)entity) || is_aimed_at) {
        ui_fill(&box->ui, ui_inset(row, -box->ui.pad / 2, 0), UI_HOVER);
    }
    sandbox_draw_label(box, row, entity);
}

static void draw_belongings(sandbox *box, ui_box *area) {
    ui_screen *const ui = &box->ui;
    uint32_t count = 0;
    const ath_entity *const items = game_inventory(box->game, &count);
    const ath_carrying *const carrying = ath_get(game_world(box->game), game_player(box->game), ATH_CARRYING);
    const uint32_t shown = LESSER(count, (uint32_t)(area->h / 3 / ui->line));
    if (count) {
        draw_heading(ui, area, "CARRYING");
    }
    for (uint32_t i = 0; i < shown; i++) {
        ui_box row = ui_cut_top(area, ui->line);
        const ui_box mark = ui_cut_right(&row, items[i] == carrying->held ? 5 * ui->column : 0);
        draw_row(box, row, items[i], DO_ITEM);
        ui_text(ui, mark, (ui_style){UI_GOLD, UI_SMALL, UI_RIGHT}, "held");
    }
    if (shown < count) {
        text_line more = {0};
        text_format(&more, "  and %u more (I)", (unsigned)(count - shown));
        ui_text(ui, ui_cut_top(area, ui->line), (ui_style){UI_DIM}, more.text);
    }
}

static void draw_company(sandbox *box, ui_box *area) {
    ui_screen *const ui = &box->ui;
    ath_world *const world = game_world(box->game);
    ath_entity company[MOST_COMPANY];
    const uint32_t count = game_list_company(box->game, company, MOST_COMPANY);
    if (count) {
        draw_heading(ui, area, "IN SIGHT");
    }
    for (uint32_t i = 0; i < count && area->h >= 2 * ui->line; i++) {
        draw_row(box, ui_cut_top(area, ui->line), company[i], DO_ENTITY);
        const ath_pool *const health = ath_get(world, company[i], ATH_HEALTH);
        const bool is_foe = ath_get_disposition(world, company[i], game_player(box->game)) == ATH_HATES;
        if (health) {
            ui_meter(ui, ui_cut_top(area, ui->pad / 2 + 1), share_of(health), is_foe ? HEALTH_COLOUR : POOL_COLOUR);
        }
        draw_conditions(box, area, company[i]);
        ui_cut_top(area, ui->pad / 2);
    }
}

static void draw_hints(ui_screen *ui, ui_box *area) {
    static const char *const hints[][2] = {
        {"H", "all the keys"}, {"Tab", "edit the world"}, {"E", "use a thing"}, {"1-0", "cast"}, {"WASD", "walk"}};
    for (uint32_t i = 0; i < COUNT_OF(hints) && area->h >= ui->line; i++) {
        ui_box row = ui_cut_bottom(area, ui->line);
        ui_text(ui, ui_cut_left(&row, 6 * ui->column), (ui_style){UI_DIM, UI_SMALL}, hints[i][0]);
        ui_text(ui, row, (ui_style){UI_FAINT, UI_SMALL}, hints[i][1]);
    }
}

void sandbox_draw_sidebar(sandbox *box, ui_box area) {
    const ath_entity player = game_player(box->game);
    if (ath_exists(game_world(box->game), player)) {
        draw_row(box, ui_cut_top(&area, box->ui.line), player, DO_ENTITY);
        draw_pools(box, &area, player);
        ui_cut_top(&area, box->ui.pad / 2);
        draw_conditions(box, &area, player);
        draw_belongings(box, &area);
    }
    draw_company(box, &area);
    if (!box->is_editing) {
        draw_hints(&box->ui, &area);
    }
}

// The time until it is ready, or else its first cost.
static void add_slot_note(const sandbox *box, ath_id spell, ath_time left, text_line *note) {
    const ath_content *const content = ath_world_content(game_world(box->game));
    uint32_t count = 0;
    const ath_cost *const costs =
        ath_content_items(content, ((const ath_spell *)ath_definition(content, ATH_KIND_SPELL, spell))->cost, &count);
    if (left) {
        text_format(note, "%.1fs", (double)left / ATH_SECOND);
    } else if (count) {
        text_add_amount(note, costs->amount);
    }
}

static void draw_slot(sandbox *box, ui_box area, uint32_t slot) {
    ui_screen *const ui = &box->ui;
    ath_world *const world = game_world(box->game);
    const ath_id spell = game_slot(box->game, slot);
    const ath_spell *const def = ath_definition(ath_world_content(world), ATH_KIND_SPELL, spell);
    const ath_time left = ath_cooldown_left(world, game_player(box->game), spell);
    const ath_casting *const casting = ath_get(world, game_player(box->game), ATH_CASTING);
    const ath_refusal refusal = game_judge(box->game, (game_aim){spell, game_player(box->game)}).refusal;
    const bool is_out =
        left || refusal == ATH_REFUSED_COST || refusal == ATH_REFUSED_DEAD || refusal == ATH_REFUSED_SILENCED;
    const bool is_chosen = box->aim.spell == spell || (casting && casting->aim.spell == spell);
    const bool is_hovered = ui_add_spot(ui, area, DO_SLOT, slot);
    ui_panel(ui, area, is_hovered || is_chosen ? UI_HOVER : UI_RAISED, is_chosen ? UI_GOLD : UI_EDGE);
    ui_box shade = ui_inset(area, 1, 1);
    shade.w = (int)(shade.w * LESSER((double)left / (double)GREATER(def->cooldown, 1), 1));
    ui_veil(ui, shade, QI_COLOUR, 60);

    text_line key = {0};
    text_line note = {0};
    text_line name = {0};
    text_format(&key, slot < DIGIT_SLOTS ? "%u" : "F%u", (unsigned)(slot < DIGIT_SLOTS ? (slot + 1) % 10 : slot - 9));
    add_slot_note(box, spell, left, &note);
    game_add_spell_name(&name, box->game, spell);
    area = ui_inset(area, ui->pad / 3 + 1, 2);
    ui_box top = ui_cut_top(&area, ui->fonts[UI_SMALL].height);
    ui_text(ui, ui_cut_left(&top, 3 * ui->column), (ui_style){UI_GOLD, UI_SMALL}, key.text);
    ui_text(ui, top, (ui_style){refusal == ATH_REFUSED_COST ? UI_RED : UI_BLUE, UI_SMALL, UI_RIGHT}, note.text);
    const ui_face face = ui_width(ui, UI_REGULAR, name.text) <= area.w ? UI_REGULAR : UI_SMALL;
    ui_text(ui, area, (ui_style){is_out ? UI_DIM : UI_TEXT, face, UI_CENTRE}, name.text);
}

void sandbox_draw_hotbar(sandbox *box, ui_box *from) {
    ui_screen *const ui = &box->ui;
    int count = 0;
    while (count < GAME_SLOTS && game_slot(box->game, (uint32_t)count)) {
        count++;
    }
    const int gap = ui->pad / 4;
    const int rows = (count > 0) + (count > DIGIT_SLOTS);
    const int height = ui->fonts[UI_SMALL].height + ui->line + 4 + 2 * gap;
    ui_box area = ui_cut_bottom(from, rows ? rows * height + 2 * gap + 1 : 0);
    ui_fill(ui, area, UI_PANEL);
    ui_fill(ui, ui_cut_top(&area, 1), UI_EDGE);
    area = ui_inset(area, gap, gap);
    for (int slot = 0; slot < count; slot++) {
        const int row = slot >= DIGIT_SLOTS;
        const int across = row ? GREATER(count - DIGIT_SLOTS, DIGIT_SLOTS) : DIGIT_SLOTS;
        const int column = slot - row * DIGIT_SLOTS;
        const ui_box cell = {area.x + area.w * column / across, area.y + row * height, area.w / across, height};
        draw_slot(box, ui_inset(cell, gap, gap), (uint32_t)slot);
    }
}
