// The screens that cover the game: menus, the inventory, the journal and the help.
#include "sandbox/state.h"

enum { KEY_COLUMNS = 16, HELP_COLUMNS = 50, LIST_COLUMNS = 58, JOURNAL_COLUMNS = 96, JOURNAL_LINES = 26 };

// A row without keys is a heading. Each half is a column.
static const char *const help[][2] = {
    {NULL, "PLAY"},
    {"WASD, arrows", "Walk; two for a diagonal"},
    {"Walk into it", "Open, switch, attack or take"},
    {"Click", "Travel there"},
    {"E, right click", "What can be done to a thing"},
    {"1-0, F1-F12", "Aim a spell; again to cast it"},
    {"Tab", "While aiming, the next target"},
    {"Esc", "Stop aiming or casting; menu"},
    {"I, L", "Inventory; the whole log"},
    {"T", "Turn by turn, or real time"},
    {".", "Wait a turn"},
    {NULL, "GAME"},
    {"Ctrl+S, Ctrl+L", "Save; load"},
    {"Ctrl+R, Ctrl+N", "Restart; with a new seed"},
    {"Wheel, Z, X, F", "Zoom in, out, and back"},
    {"M, Ctrl+Q", "Mute; quit"},
    {NULL, "EDIT"},
    {"Tab", "Edit, or play"},
    {"Left button", "Paint with the chosen brush"},
    {"[ ]", "The brush's size"},
    {"Right click", "Keep a cell in the inspector"},
    {"Y", "Why did that die, or burn?"},
    {"Drag, WASD", "Pan; drag with the right button"},
    {"Ctrl+E", "Write the scene as a scenario"},
    {"Save a file", "Its edits apply at once"},
    {"", "To get the dungeon's files:"},
    {"", "athanor play --new FOLDER"},
    {NULL, "TIME"},
    {"Space", "Pause"},
    {".", "While paused, one tick on"},
    {",", "Back in time"},
    {"- +", "Slower; faster"},
};

static sandbox_entry *add_entry(sandbox_list *list, const char *label, const char *note, sandbox_action action,
                                int64_t value) {
    sandbox_entry *const entry = &list->entries[LESSER(list->count, MOST_ENTRIES - 1)];
    list->count = LESSER(list->count + 1, MOST_ENTRIES);
    *entry = (sandbox_entry){.action = action, .value = value};
    SDL_utf8strlcpy(entry->label, label, sizeof entry->label);
    SDL_utf8strlcpy(entry->note, note, sizeof entry->note);
    return entry;
}

static void list_commands(sandbox *box, sandbox_list *list) {
    text_add(&list->title, "Athanor");
    add_entry(list, "Go on", "Esc", DO_BACK, 0);
    add_entry(list, "Help", "H", DO_SHOW, HELP);
    add_entry(list, "Save", "Ctrl+S", DO_SAVE, 0);
    add_entry(list, "Load", "Ctrl+L", DO_LOAD, 0);
    add_entry(list, "Restart", "Ctrl+R", DO_RESTART, 0);
    add_entry(list, game_is_generated(box->game) ? "New dungeon" : "Restart with a new seed", "Ctrl+N", DO_RESEED, 0);
    add_entry(list, "Write the scene to a file", "Ctrl+E", DO_EXPORT, 0);
    add_entry(list, box->is_muted ? "Sound on" : "Sound off", "M", DO_MUTE, 0);
    add_entry(list, "Quit", "Ctrl+Q", DO_QUIT, 0);
}

static void list_choices(sandbox *box, sandbox_list *list) {
    game_menu menu;
    game_list_choices(box->game, box->menu_target, &menu);
    game_add_title(&list->title, box->game, menu.target);
    text_add(&list->subtitle, scn_description_of(game_run(box->game), menu.target));
    text_add(&list->subtitle, menu.count || list->subtitle.length ? "" : "It offers nothing to do.");
    for (uint32_t i = 0; i < menu.count; i++) {
        const ath_verdict *const choice = &menu.choices[i];
        // These pass in a moment, and the order waits for that.
        const bool is_refused = choice->refusal && choice->refusal != ATH_REFUSED_BUSY;
        text_line name = {0};
        game_add_spell_name(&name, box->game, choice->spell);
        add_entry(list, name.text, is_refused ? choice->why : "", is_refused ? DO_NOTHING : DO_CHOICE, choice->spell)
            ->is_refused = is_refused;
    }
}

static void list_items(sandbox *box, sandbox_list *list) {
    uint32_t count = 0;
    const ath_entity *const items = game_inventory(box->game, &count);
    const ath_carrying *const carrying = ath_get(game_world(box->game), game_player(box->game), ATH_CARRYING);
    text_add(&list->title, "Inventory");
    text_add(&list->subtitle, count ? "" : "You carry nothing. Walk over a thing to take it.");
    for (uint32_t i = 0; i < count; i++) {
        add_entry(list, "", items[i] == carrying->held ? "held" : "", DO_ITEM, (int64_t)items[i]);
    }
}

void sandbox_fill_list(sandbox *box) {
    sandbox_list *const list = &box->list;
    list->count = 0;
    list->title = list->subtitle = (text_line){0};
    if (box->screen == MAIN_MENU) {
        list_commands(box, list);
    } else if (box->screen == CHOICES) {
        list_choices(box, list);
    } else if (box->screen == INVENTORY) {
        list_items(box, list);
    }
}

// Dims the game, and returns the room under the title. A click outside closes it.
static ui_box open_dialog(ui_screen *ui, const char *title, int columns, int height) {
    const ui_box whole = {0, 0, ui->canvas.width, ui->canvas.height};
    const int heading = ui->line * 2;
    ui_veil(ui, whole, 0x050408, 140);
    ui_add_spot(ui, whole, DO_BACK, 0);
    const ui_box frame = ui_centre(ui_inset(whole, ui->pad, ui->pad), columns * ui->column + 4 * ui->pad,
                                   height + heading + 3 * ui->pad);
    ui_panel(ui, frame, UI_PANEL, UI_FAINT);
    ui_add_spot(ui, frame, DO_NOTHING, 0);
    ui_box inside = ui_inset(frame, 2 * ui->pad, ui->pad);
    ui_box top = ui_cut_top(&inside, heading);
    const ui_box close = ui_cut_right(&top, 4 * ui->column);
    ui_text(ui, close, (ui_style){ui_add_spot(ui, close, DO_BACK, 0) ? UI_GOLD : UI_FAINT, UI_SMALL, UI_RIGHT}, "Esc");
    ui_text(ui, top, (ui_style){UI_GOLD, UI_TITLE}, title);
    ui_fill(ui, ui_cut_top(&inside, 1), UI_EDGE);
    ui_cut_top(&inside, ui->pad - 1);
    return inside;
}

static void draw_entry(sandbox *box, ui_box row, const sandbox_entry *entry, bool is_selected) {
    ui_screen *const ui = &box->ui;
    if (is_selected) {
        ui_box mark = ui_inset(row, -ui->pad, 0);
        ui_fill(ui, mark, UI_HOVER);
        ui_fill(ui, ui_cut_left(&mark, ui->pad / 3), entry->is_refused ? UI_FAINT : UI_GOLD);
    }
    const int room = row.w - ui_width(ui, UI_REGULAR, entry->label) - 2 * ui->column;
    const int wanted = ui_width(ui, UI_REGULAR, entry->note);
    ui_text(ui, ui_cut_right(&row, SDL_clamp(room, 0, wanted)), (ui_style){entry->is_refused ? 0xB87A76 : UI_DIM},
            entry->note);
    if (entry->action == DO_ITEM) {
        sandbox_draw_label(box, row, (ath_entity)entry->value);
    } else {
        ui_text(ui, row, (ui_style){entry->is_refused ? UI_FAINT : UI_TEXT}, entry->label);
    }
}

static void draw_list(sandbox *box) {
    ui_screen *const ui = &box->ui;
    const sandbox_list *const list = &box->list;
    const int columns = box->screen == CHOICES ? LIST_COLUMNS : LIST_COLUMNS * 2 / 3;
    const int row_height = ui->line + ui->pad / 2;
    const int gap = list->subtitle.length ? ui->pad : 0;
    const int lead = ui_paragraph_height(ui, columns * ui->column, list->subtitle.text) + gap;
    ui_box area = open_dialog(ui, list->title.text, columns, lead + list->count * row_height);
    ui_paragraph(ui, &area, (ui_style){UI_DIM}, list->subtitle.text);
    ui_cut_top(&area, gap);
    const int page = GREATER(area.h / row_height, 1);
    const int first = box->selected / page * page;
    const int shown = LESSER(page, list->count - first);
    if (box->is_pointing && SDL_PointInRect(&ui->mouse, &(ui_box){area.x, area.y, area.w, shown * row_height})) {
        box->selected = first + (ui->mouse.y - area.y) / row_height;
    }
    for (int i = first; i < first + shown; i++) {
        const ui_box row = ui_cut_top(&area, row_height);
        ui_add_spot(ui, row, (int)list->entries[i].action, list->entries[i].value);
        draw_entry(box, row, &list->entries[i], i == box->selected);
    }
}

static void draw_help(ui_screen *ui) {
    const int rows = COUNT_OF(help) / 2;
    ui_box area = open_dialog(ui, "Keys", 2 * HELP_COLUMNS, (rows + 1) * ui->line);
    const ui_box left = ui_cut_left(&area, area.w / 2);
    ui_box columns[] = {left, area};
    for (int i = 0; i < (int)COUNT_OF(help); i++) {
        ui_box *const column = &columns[i / rows];
        ui_cut_top(column, !help[i][0] && i % rows ? ui->line : 0);
        ui_box row = ui_cut_top(column, ui->line);
        if (help[i][0]) {
            ui_text(ui, ui_cut_left(&row, KEY_COLUMNS * ui->column), (ui_style){UI_BLUE}, help[i][0]);
        }
        ui_text(ui, row, help[i][0] ? (ui_style){UI_TEXT} : (ui_style){UI_GOLD, UI_BOLD}, help[i][1]);
    }
}

static void draw_journal(sandbox *box) {
    while (box->selected && !game_get_message(box->game, (uint32_t)box->selected)) {
        box->selected--;
    }
    ui_screen *const ui = &box->ui;
    const int wanted = sandbox_log_height(box, JOURNAL_COLUMNS * ui->column);
    const ui_box area = open_dialog(ui, "Log", JOURNAL_COLUMNS, SDL_clamp(wanted, ui->line, JOURNAL_LINES * ui->line));
    // What fits whole has nowhere to scroll to.
    box->selected = wanted > area.h ? box->selected : 0;
    sandbox_draw_log(box, area, (uint32_t)box->selected);
    ui_text(ui, area, (ui_style){UI_DIM}, wanted ? "" : "Nothing has happened yet.");
}

void sandbox_draw_screen(sandbox *box) {
    sandbox_fill_list(box);
    if (box->screen == HELP) {
        draw_help(&box->ui);
    } else if (box->screen == JOURNAL) {
        draw_journal(box);
    } else {
        draw_list(box);
    }
}
