// What each key, button and entry of a menu does.
#include "sandbox/state.h"

#include <stdlib.h>

enum { LARGEST_BRUSH = 32 };

void sandbox_catch_up(sandbox *box) {
    if (box->leaps == game_leaps(box->game)) {
        return;
    }
    box->leaps = game_leaps(box->game);
    box->aim.spell = 0;
    box->screen = box->screen == CHOICES ? NO_SCREEN : box->screen;
    view_reset(box->stage);
    const uint32_t count = game_list_brushes(box->game, NULL, 0);
    free(box->brushes);
    box->brushes = calloc(count, sizeof *box->brushes);
    box->brush_count = box->brushes ? (int)game_list_brushes(box->game, box->brushes, count) : 0;
    box->brush = LESSER(box->brush, box->brush_count - 1);
}

void sandbox_note_ending(sandbox *box) {
    const game_ending ending = game_get_ending(box->game);
    if (ending != box->ending && ending == GAME_WON) {
        view_play(view_mixer_of(box->stage), "chime");
    }
    box->hides_ending &= ending == box->ending;
    box->ending = ending;
}

void sandbox_aim_at(sandbox *box, ath_cell cell, ath_entity target) {
    box->is_forecast_stale |= cell.x != box->aim.cell.x || cell.y != box->aim.cell.y || target != box->aim.target;
    box->aim.cell = cell;
    box->aim.target = target;
}

static void show(sandbox *box, sandbox_screen screen) {
    box->screen = screen;
    box->selected = 0;
    box->aim.spell = 0;
    box->held_keys = 0;
    sandbox_fill_list(box);
    while (screen == CHOICES && box->selected + 1 < box->list.count && box->list.entries[box->selected].is_refused) {
        box->selected++;
    }
}

static void cast_aimed(sandbox *box) {
    const ath_refusal refusal = game_judge(box->game, box->aim).refusal;
    game_cast(box->game, box->aim);
    // After a bad aim one tries again.
    box->aim.spell = refusal >= ATH_REFUSED_BAD_TARGET && refusal <= ATH_REFUSED_NO_LINE_OF_SIGHT ? box->aim.spell : 0;
}

// A second press casts.
static void press_slot(sandbox *box, uint32_t slot) {
    const ath_id spell = box->is_editing || box->screen ? 0 : game_slot(box->game, slot);
    if (!spell) {
        return;
    }
    if (spell != box->aim.spell) {
        box->aim_turn = 0;
        box->aim = game_suggest_aim(box->game, spell, 0);
        box->is_forecast_stale = true;
        box->held_keys = 0;
        if (game_needs_aim(box->game, spell)) {
            return;
        }
        box->aim.target = 0;
    }
    cast_aimed(box);
}

static void offer_choices(sandbox *box, ath_entity target) {
    if (!ath_is_alive(game_world(box->game), game_player(box->game))) {
        return;
    }
    if (!target) {
        game_say(box->game, VIEW_FEEDBACK, "There is nothing here to use.");
        return;
    }
    box->menu_target = target;
    show(box, CHOICES);
}

static void pick_entity(sandbox *box, ath_entity entity) {
    ath_cell cell;
    game_cell_of(box->game, entity, &cell);
    if (box->is_editing) {
        box->inspected_entity = entity;
        box->inspected = cell;
        box->is_pinned = true;
    } else if (box->aim.spell) {
        sandbox_aim_at(box, cell, entity);
        cast_aimed(box);
    } else {
        offer_choices(box, entity);
    }
}

static void set_editing(sandbox *box, bool is_editing) {
    if (is_editing && !box->is_editing && !box->is_pinned) {
        game_cell_of(box->game, game_player(box->game), &box->inspected);
    }
    box->is_editing = is_editing;
    game_reveal(box->game, is_editing);
    show(box, NO_SCREEN);
}

static void confirm(sandbox *box) {
    if (box->screen == HELP || box->screen == JOURNAL) {
        show(box, NO_SCREEN);
    } else if (box->screen && box->selected < box->list.count) {
        sandbox_do(box, box->list.entries[box->selected].action, box->list.entries[box->selected].value);
    } else if (box->aim.spell) {
        cast_aimed(box);
    } else if (!box->screen && !box->is_editing) {
        offer_choices(box, game_thing_in_front(box->game));
    }
}

static void go_back(sandbox *box) {
    if (box->screen || box->aim.spell) {
        show(box, NO_SCREEN);
    } else if (*game_problems(box->game) && !box->hides_problems) {
        box->hides_problems = true;
    } else if (!box->is_editing && box->ending && !box->hides_ending) {
        box->hides_ending = true;
    } else if (box->is_editing && (box->brush >= 0 || box->is_pinned)) {
        box->brush = -1;
        box->is_pinned = false;
    } else if (!box->is_editing && ath_has(game_world(box->game), game_player(box->game), ATH_CASTING)) {
        game_stop(box->game);
    } else {
        show(box, MAIN_MENU);
    }
}

static void go_next(sandbox *box) {
    if (box->aim.spell) {
        box->aim = game_suggest_aim(box->game, box->aim.spell, ++box->aim_turn);
        box->is_forecast_stale = true;
    } else {
        set_editing(box, !box->is_editing);
    }
}

static void restart(sandbox *box, bool reseeds) {
    box->hides_problems = false;
    if (reseeds ? game_reseed(box->game, SDL_GetPerformanceCounter() % 1000000) : game_restart(box->game)) {
        view_forget(box->stage);
        game_get_pace(box->game)->is_paused &= box->is_editing;
    }
}

// These close the menu that they are chosen from.
static void do_command(sandbox *box, sandbox_action action, int64_t value) {
    game_pace *const pace = game_get_pace(box->game);
    show(box, NO_SCREEN);
    switch (action) {
    case DO_CHOICE: game_cast(box->game, (game_aim){(ath_id)value, box->menu_target}); break;
    case DO_EDIT: set_editing(box, value); break;
    case DO_TURNS:
        pace->is_turn_based = !pace->is_turn_based;
        game_say(box->game, VIEW_HELP, pace->is_turn_based ? "Time now waits for your turn." : "Time now runs freely.");
        break;
    case DO_MUTE: box->is_muted = !box->is_muted; break;
    case DO_SAVE: sandbox_save(box); break;
    case DO_LOAD: sandbox_load(box); break;
    case DO_EXPORT: sandbox_export(box); break;
    case DO_RESTART:
    case DO_RESEED: restart(box, action == DO_RESEED); break;
    case DO_QUIT: box->is_over = true; break;
    default: break;
    }
}

static void scrub(sandbox *box) {
    const game_span span = game_get_span(box->game);
    const double share = (double)(box->ui.mouse.x - box->dragged.box.x) / GREATER(box->dragged.box.w, 1);
    game_seek(box->game, span.first + (ath_time)((double)(span.last - span.first) * share));
}

void sandbox_do(sandbox *box, sandbox_action action, int64_t value) {
    game_pace *const pace = game_get_pace(box->game);
    switch (action) {
    case DO_NOTHING:
    case DO_MAP:
    case DO_INSPECTOR: break;
    case DO_SLOT: press_slot(box, (uint32_t)value); break;
    case DO_ENTITY: pick_entity(box, (ath_entity)value); break;
    case DO_ITEM: offer_choices(box, (ath_entity)value); break;
    case DO_CONFIRM: confirm(box); break;
    case DO_BACK: go_back(box); break;
    case DO_NEXT: go_next(box); break;
    case DO_WAIT: (pace->is_paused || box->is_editing ? game_step : game_wait)(box->game); break;
    case DO_SHOW: show(box, box->screen == value ? NO_SCREEN : (sandbox_screen)value); break;
    case DO_PAUSE: pace->is_paused = !pace->is_paused; break;
    case DO_STEP: game_step(box->game); break;
    case DO_SEEK_NEXT: game_seek_next(box->game, value); break;
    case DO_SCRUB: scrub(box); break;
    case DO_SPEED: pace->speed = SDL_clamp(value > 0 ? pace->speed * 2 : pace->speed / 2, 0.125, 64); break;
    case DO_ZOOM: sandbox_zoom(box, (int)value); break;
    case DO_FIT: sandbox_fit(box); break;
    case DO_BRUSH: box->brush = (int)value; break;
    case DO_BRUSH_SIZE: box->brush_radius = SDL_clamp(box->brush_radius + (int)value, 0, LARGEST_BRUSH); break;
    case DO_TAB:
        box->tab = (sandbox_tab)value;
        box->inspector_scroll = 0;
        set_editing(box, true);
        break;
    default: do_command(box, action, value); break;
    }
}
