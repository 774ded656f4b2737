// Clicks, drags and the wheel: painting, panning, aiming and travelling.
#include "sandbox/state.h"

#include <stdlib.h>

enum { REPAINT_MS = 200, CLICK_PIXELS = 6 };

// Along the whole line from the last cell, since the mouse may have skipped some.
static void paint_to(sandbox *box, ath_cell cell) {
    const ath_cell from = box->painted;
    const int32_t steps = GREATER(GREATER(abs(cell.x - from.x), abs(cell.y - from.y)), 1);
    for (int32_t i = 1; i <= steps; i++) {
        const ath_cell at = {from.x + (cell.x - from.x) * i / steps, from.y + (cell.y - from.y) * i / steps};
        game_paint(box->game, &box->brushes[box->brush], at, box->brush_radius);
    }
    box->painted = cell;
    box->painted_at = SDL_GetTicks64();
}

static bool is_painting(const sandbox *box) {
    return box->is_editing && box->brush >= 0 && box->drag_button == SDL_BUTTON_LEFT && box->dragged.action == DO_MAP;
}

static void pin(sandbox *box, ath_cell cell) {
    box->is_pinned = true;
    box->inspected = cell;
    const ath_entity thing = game_thing_at(box->game, cell);
    box->inspected_entity = ath_has(game_world(box->game), thing, ATH_CREATURE) ? thing : 0;
    box->inspector_scroll = 0;
}

static void click_map(sandbox *box, ath_cell cell, bool is_left) {
    if (box->aim.spell) {
        sandbox_aim_at(box, cell, 0);
        sandbox_do(box, is_left ? DO_CONFIRM : DO_BACK, 0);
    } else if (is_left) {
        game_travel(box->game, cell);
    } else if (game_sees_cell(box->game, cell)) {
        sandbox_do(box, DO_ITEM, (int64_t)game_thing_at(box->game, cell));
    }
}

static void press_button(sandbox *box, uint8_t button) {
    box->dragged = ui_spot_under_mouse(&box->ui);
    box->drag_button = button;
    box->drag_distance = 0;
    ath_cell cell;
    if (is_painting(box)) {
        box->painted = sandbox_cell_near_mouse(box);
        paint_to(box, box->painted);
    } else if (!sandbox_pointed_cell(box, &cell)) {
        sandbox_do(box, button == SDL_BUTTON_LEFT ? (sandbox_action)box->dragged.action : DO_NOTHING,
                   box->dragged.value);
    } else if (!box->is_editing && button != SDL_BUTTON_MIDDLE) {
        click_map(box, cell, button == SDL_BUTTON_LEFT);
    }
}

static void release_button(sandbox *box) {
    ath_cell cell;
    if (box->is_editing && box->dragged.action == DO_MAP && !is_painting(box) && box->drag_distance < CLICK_PIXELS &&
        sandbox_pointed_cell(box, &cell)) {
        pin(box, cell);
    }
    box->dragged = (ui_spot){0};
}

static void move_mouse(sandbox *box, SDL_Point to) {
    const SDL_Point by = {to.x - box->ui.mouse.x, to.y - box->ui.mouse.y};
    box->ui.mouse = to;
    box->is_pointing = true;
    box->drag_distance = LESSER(box->drag_distance + abs(by.x) + abs(by.y), CLICK_PIXELS);
    ath_cell cell;
    const bool is_on_map = sandbox_pointed_cell(box, &cell);
    if (box->dragged.action == DO_SCRUB && box->drag_button == SDL_BUTTON_LEFT) {
        sandbox_do(box, DO_SCRUB, 0);
    } else if (is_painting(box)) {
        const ath_cell end = sandbox_cell_near_mouse(box);
        if (end.x != box->painted.x || end.y != box->painted.y) {
            paint_to(box, end);
        }
    } else if (box->is_editing && box->dragged.action == DO_MAP) {
        box->camera.x -= (float)by.x / (float)box->camera.cell_pixels;
        box->camera.y -= (float)by.y / (float)box->camera.cell_pixels;
    } else if (is_on_map && box->aim.spell) {
        sandbox_aim_at(box, cell, 0);
    }
    if (is_on_map && !box->is_pinned) {
        box->inspected = cell;
        box->inspected_entity = 0;
    }
}

static void turn_wheel(sandbox *box, int notches) {
    const int action = ui_spot_under_mouse(&box->ui).action;
    if (box->screen) {
        sandbox_scroll_screen(box, -notches);
    } else if (action == DO_MAP) {
        sandbox_zoom(box, notches);
    } else if (action == DO_BRUSH) {
        box->palette_scroll -= 3 * notches;
    } else if (action == DO_INSPECTOR) {
        box->inspector_scroll -= 3 * notches;
    }
}

void sandbox_handle_mouse(sandbox *box, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: move_mouse(box, (SDL_Point){event->motion.x, event->motion.y}); break;
    case SDL_MOUSEBUTTONDOWN: press_button(box, event->button.button); break;
    case SDL_MOUSEBUTTONUP: release_button(box); break;
    case SDL_MOUSEWHEEL: turn_wheel(box, event->wheel.y); break;
    case SDL_WINDOWEVENT: box->is_pointing &= event->window.event != SDL_WINDOWEVENT_LEAVE; break;
    default: break;
    }
}

bool sandbox_keep_painting(sandbox *box) {
    if (is_painting(box) && SDL_GetTicks64() - box->painted_at >= REPAINT_MS) {
        paint_to(box, box->painted);
    }
    return is_painting(box);
}
