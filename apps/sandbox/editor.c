// The panels of the editor: the palette, the inspector and the timeline.
#include "sandbox/state.h"

#include <string.h>

enum { BAR_COLOUR = 0xC8963E };

// A column of lines, of which those that are scrolled past or do not fit are only counted.
typedef struct scroller {
    ui_screen *ui;
    ui_box whole, area;
    int skipped, lines;
} scroller;

// Of no height if it does not show.
static ui_box next_line(scroller *list) {
    const bool shows = list->lines++ >= list->skipped && list->area.h >= list->ui->line;
    return ui_cut_top(&list->area, shows ? list->ui->line : 0);
}

// Draws the scroll bar, and returns how far the column can be scrolled at most.
static int finish(const scroller *list) {
    const int room = list->whole.h / list->ui->line;
    if (list->lines > GREATER(room, 0)) {
        const ui_box whole = list->whole;
        const int skipped = LESSER(list->skipped, list->lines - room);
        ui_fill(list->ui,
                (ui_box){whole.x + whole.w + list->ui->pad / 2, whole.y + whole.h * skipped / list->lines,
                         list->ui->pad / 3, GREATER(whole.h * room / list->lines, 4)},
                UI_FAINT);
    }
    return GREATER(list->lines - room, 0);
}

static void draw_brush(sandbox *box, ui_box row, int index) {
    ui_screen *const ui = &box->ui;
    const game_brush *const brush =
        index < 0 ? &(game_brush){.label = "inspect", .glyph = "?", .tint = "#86b8ff"} : &box->brushes[index];
    if (!row.h) {
        return;
    }
    if (ui_add_spot(ui, row, DO_BRUSH, index) || index == box->brush) {
        ui_fill(ui, ui_inset(row, -ui->pad / 3, 0), UI_HOVER);
    }
    const char *glyph = *brush->glyph ? brush->glyph : "\u2022";
    char bytes[5];
    ui_text(ui, ui_cut_left(&row, 2 * ui->column),
            (ui_style){*brush->tint ? ui_tint(view_colour_of(brush->tint, brush->label)) : UI_TEXT, UI_BOLD},
            text_encode(text_next(&glyph), bytes));
    ui_text(ui, row, (ui_style){index == box->brush ? UI_GOLD : UI_TEXT}, brush->label);
}

void sandbox_draw_palette(sandbox *box, ui_box area) {
    static const char *const headings[GAME_BRUSH_KINDS] = {[GAME_FLUID] = "POUR",
                                                           [GAME_PREFAB] = "PLACE",
                                                           [GAME_FLOOR] = "DIG OR RAISE",
                                                           [GAME_SUBSTANCE] = "TURN A THING TO"};
    ui_screen *const ui = &box->ui;
    ui_box size = ui_cut_top(&area, ui->line + ui->pad / 2);
    text_line label = {0};
    text_format(&label, "Brush %d", 2 * box->brush_radius + 1);
    ui_button(ui, ui_cut_right(&size, ui_button_width(ui, "+")), "+", false, DO_BRUSH_SIZE, 1);
    ui_button(ui, ui_cut_right(&size, ui_button_width(ui, "-")), "-", false, DO_BRUSH_SIZE, -1);
    ui_text(ui, size, (ui_style){UI_DIM}, label.text);
    ui_cut_top(&area, ui->pad);
    ui_add_spot(ui, area, DO_BRUSH, box->brush);
    scroller list = {ui, area, area, box->palette_scroll = GREATER(box->palette_scroll, 0)};
    draw_brush(box, next_line(&list), -1);
    for (int i = 0; i < box->brush_count; i++) {
        const game_brush_kind kind = box->brushes[i].kind;
        if (headings[kind] && kind != box->brushes[i - 1].kind) {
            next_line(&list);
            ui_text(ui, next_line(&list), (ui_style){UI_DIM, UI_SMALL}, headings[kind]);
        }
        draw_brush(box, next_line(&list), i);
    }
    const int most = finish(&list);
    box->palette_scroll = LESSER(box->palette_scroll, most);
}

static void draw_sentence(void *user, const view_sentence *sentence) {
    scroller *const list = user;
    ui_screen *const ui = list->ui;
    const bool is_heading = sentence->tone == VIEW_CAPTION;
    if (is_heading && list->lines) {
        next_line(list);
    }
    text_line line = {0};
    if (sentence->time >= 0 && !is_heading) {
        text_format(&line, "%.1fs ", (double)sentence->time / ATH_SECOND);
    }
    text_add(&line, sentence->text);
    // What runs on is set in, so that each field and each event stands out.
    const int indent = (int)strspn(line.text, " ");
    const int hanging = indent || (sentence->time >= 0 && !is_heading);
    for (const char *rest = line.text + indent; *rest;) {
        const char *const start = rest;
        ui_box row = next_line(list);
        ui_cut_left(&row, (indent + (start > line.text + indent ? hanging : 0)) * ui->column);
        text_line piece = {0};
        text_format(&piece, "%.*s", (int)(ui_break_line(&rest, row.w / ui->column) - start), start);
        ui_text(ui, row, (ui_style){sandbox_colour_of(sentence->tone), is_heading ? UI_BOLD : UI_REGULAR}, piece.text);
    }
}

// A share above 0 shows as a bar under it.
static void draw_figure(scroller *list, const char *name, const char *format, double figure, double share) {
    ui_box row = next_line(list);
    ui_fill(list->ui, (ui_box){row.x, row.y + row.h - 1, (int)(row.w * share), row.h ? 2 : 0}, BAR_COLOUR);
    char text[40];
    (void)SDL_snprintf(text, sizeof text, format, figure);
    text_line words = {0};
    game_add_words(&words, name);
    ui_text(list->ui, ui_cut_right(&row, ui_width(list->ui, UI_REGULAR, text)), (ui_style){UI_TEXT}, text);
    ui_text(list->ui, row, (ui_style){UI_DIM}, words.text);
}

static void draw_timings(sandbox *box, scroller *list) {
    ath_world *const world = game_world(box->game);
    const ath_content *const content = ath_world_content(world);
    const uint32_t count = ath_count_of(content, ATH_KIND_SYSTEM);
    double total = 0;
    for (ath_id id = 0; id <= count; id++) {
        total += game_system_time(box->game, id);
    }
    draw_sentence(list, &(view_sentence){.tone = VIEW_CAPTION, .text = "Time in a tick"});
    for (ath_id nth = 1; nth <= count + 1; nth++) {
        const ath_id id = nth % (count + 1);
        const double spent = game_system_time(box->game, id);
        draw_figure(list, id ? ath_name_of(content, ATH_KIND_SYSTEM, id) : "casts and creatures", "%.0f \u00B5s", spent,
                    spent / GREATER(total, 1));
    }
    draw_sentence(list, &(view_sentence){.tone = VIEW_CAPTION, .text = "Now"});
    draw_figure(list, "a frame, in all", "%.1f ms", box->frame_time, 0);
    draw_figure(list, "awake chunks (green)", "%.0f", ath_count_awake_chunks(world), 0);
    draw_figure(list, "entities", "%.0f", ath_count(world, 0), 0);
    draw_figure(list, "on fire", "%.0f", ath_count(world, ATH_ON_FIRE), 0);
    draw_figure(list, "world", "%.1f MB", (double)ath_world_memory(world) / 1e6, 0);
    draw_figure(list, "timeline", "%.1f MB", (double)game_get_span(box->game).memory / 1e6, 0);
}

void sandbox_draw_inspector(sandbox *box, ui_box area) {
    static const char *const tabs[] = {"Inspect", "Why", "Timings"};
    ui_screen *const ui = &box->ui;
    ui_box row = ui_cut_top(&area, ui->line + ui->pad / 2);
    for (int i = 0; i < 3; i++) {
        ui_button(ui, ui_cut_left(&row, row.w / (3 - i)), tabs[i], box->tab == (sandbox_tab)i, DO_TAB, i);
    }
    ui_cut_top(&area, ui->pad);
    ui_add_spot(ui, area, DO_INSPECTOR, 0);
    scroller list = {ui, area, area, box->inspector_scroll = GREATER(box->inspector_scroll, 0)};
    const ath_entity entity = box->is_pinned ? box->inspected_entity : 0;
    const bool exists = ath_exists(game_world(box->game), entity);
    // A pinned creature is followed as it moves.
    const bool has_cell = exists ? game_cell_of(box->game, entity, &box->inspected) : box->inspected.x >= 0;
    if (box->tab == TAB_TIMINGS) {
        draw_timings(box, &list);
    } else if (!exists && (!has_cell || !ath_grid_size(game_world(box->game)).x)) {
        draw_sentence(&list,
                      &(view_sentence){-1, VIEW_FEEDBACK, 0, "Point at something, or click it to keep it here."});
    } else if (box->tab == TAB_WHY) {
        game_why(box->game, box->inspected, entity, draw_sentence, &list);
    } else if (has_cell) {
        game_inspect_cell(box->game, box->inspected, draw_sentence, &list);
    } else {
        game_inspect(box->game, entity, draw_sentence, &list);
    }
    const int most = finish(&list);
    box->inspector_scroll = LESSER(box->inspector_scroll, most);
}

static void add_button(ui_screen *ui, ui_box *row, const char *label, sandbox_action action, int value) {
    ui_button(ui, ui_cut_left(row, ui_button_width(ui, label)), label, false, (int)action, value);
}

void sandbox_draw_timeline(sandbox *box, ui_box area) {
    ui_screen *const ui = &box->ui;
    const game_pace *const pace = game_get_pace(box->game);
    const game_span span = game_get_span(box->game);
    const ath_time now = ath_now(game_world(box->game));
    ui_fill(ui, area, UI_PANEL);
    ui_fill(ui, ui_cut_top(&area, 1), UI_EDGE);
    ui_box row = ui_inset(area, ui->pad, ui->pad / 2);
    add_button(ui, &row, "Back", DO_SEEK_NEXT, false);
    add_button(ui, &row, pace->is_paused ? " Run " : "Pause", DO_PAUSE, 0);
    add_button(ui, &row, "Step", DO_STEP, 0);
    ui_cut_left(&row, ui->pad);
    text_line text = {0};
    text_format(&text, "\u00D7%g", pace->speed);
    add_button(ui, &row, "-", DO_SPEED, -1);
    ui_text(ui, ui_cut_left(&row, 6 * ui->column), (ui_style){UI_TEXT, UI_REGULAR, UI_CENTRE}, text.text);
    add_button(ui, &row, "+", DO_SPEED, 1);
    ui_button(ui, ui_cut_right(&row, ui_button_width(ui, "Export")), "Export", false, DO_EXPORT, 0);
    text = (text_line){0};
    text_format(&text, "%.1fs of %.1fs ", (double)now / ATH_SECOND, (double)span.last / ATH_SECOND);
    ui_text(ui, ui_cut_right(&row, 20 * ui->column), (ui_style){UI_DIM, UI_REGULAR, UI_RIGHT}, text.text);

    row = ui_inset(row, 2 * ui->pad, 0);
    const double share = (double)(now - span.first) / (double)GREATER(span.last - span.first, 1);
    ui_add_spot(ui, row, DO_SCRUB, 0);
    ui_meter(ui, ui_centre(row, row.w, ui->pad / 2 + 1), share, BAR_COLOUR);
    ui_fill(ui, (ui_box){row.x + (int)(row.w * share) - ui->pad / 3, row.y + 3, ui->pad * 2 / 3, row.h - 6}, UI_TEXT);
}
