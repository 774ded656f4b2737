// The camera, the picture of the world, and what is laid over it.
#include "sandbox/state.h"

#include <math.h>

enum { MOST_CHUNKS_SHOWN = 4096, CHUNK_WIDTH = 64, CHUNK_HEIGHT = 16, LONGEST_ROUTE = 300 };

static const view_colour gold = {255, 205, 110};
static const view_colour red = {255, 90, 80};
static const view_colour white = {255, 255, 255};
static const view_colour green = {110, 230, 150};

static int fitting_zoom(const sandbox *box) {
    return view_fit_camera(game_world(box->game), box->map.w, box->map.h).cell_pixels;
}

// A small map fills the view. A large one is played close up, and edited whole.
static int zoom_of(const sandbox *box) {
    const int fitting = LESSER(fitting_zoom(box), 3 * box->ui.line);
    const int usual = box->is_editing ? fitting : GREATER(fitting, box->ui.line * 3 / 2);
    const int chosen = box->zooms[box->is_editing];
    return SDL_clamp(chosen ? chosen : usual, 1, VIEW_MAX_CELL_PIXELS);
}

void sandbox_fit(sandbox *box) {
    const ath_cell size = ath_grid_size(game_world(box->game));
    box->zooms[box->is_editing] = 0;
    box->camera.x = (float)size.x / 2;
    box->camera.y = (float)size.y / 2;
}

// What is under the mouse stays there.
void sandbox_zoom(sandbox *box, int steps) {
    const int before = zoom_of(box);
    const int wanted = (int)lround(before * pow(1.25, SDL_clamp(steps, -8, 8))) + (before < 4 ? steps : 0);
    const int after = SDL_clamp(wanted, 1, VIEW_MAX_CELL_PIXELS);
    if (box->is_pointing && SDL_PointInRect(&box->ui.mouse, &box->map)) {
        const float change = 1 / (float)before - 1 / (float)after;
        box->camera.x += ((float)(box->ui.mouse.x - box->map.x) - (float)box->map.w / 2) * change;
        box->camera.y += ((float)(box->ui.mouse.y - box->map.y) - (float)box->map.h / 2) * change;
    }
    box->zooms[box->is_editing] = box->camera.cell_pixels = after;
}

static float keep_in_view(float place, int32_t cells, int32_t pixels, int32_t cell_pixels, bool may_overshoot) {
    const float half = (float)pixels / (float)cell_pixels / 2;
    const float margin = may_overshoot ? half / 2 : half;
    return (float)cells <= 2 * half ? (float)cells / 2 : SDL_clamp(place, margin, (float)cells - margin);
}

static void place_camera(sandbox *box) {
    ath_world *const world = game_world(box->game);
    const ath_entity player = game_player(box->game);
    const ath_cell size = ath_grid_size(world);
    view_camera *const camera = &box->camera;
    camera->width = box->map.w;
    camera->height = box->map.h;
    camera->cell_pixels = zoom_of(box);
    camera->viewer =
        !box->is_editing && ath_has(world, player, ATH_CREATURE) && ath_is_alive(world, player) ? player : 0;
    if (!box->is_editing && ath_locate(world, player)) {
        const view_point place = view_place_of(box->stage, world, player);
        camera->x = place.x;
        camera->y = place.y;
    }
    // One who sees only what is near stays in the middle.
    if (!camera->viewer || camera->cell_pixels <= fitting_zoom(box)) {
        camera->x = keep_in_view(camera->x, size.x, camera->width, camera->cell_pixels, box->is_editing);
        camera->y = keep_in_view(camera->y, size.y, camera->height, camera->cell_pixels, box->is_editing);
    }
}

ath_cell sandbox_cell_near_mouse(const sandbox *box) {
    const SDL_Point at = {box->ui.mouse.x - box->map.x, box->ui.mouse.y - box->map.y};
    return view_cell_under(&box->camera, SDL_clamp(at.x, 0, box->map.w - 1), SDL_clamp(at.y, 0, box->map.h - 1));
}

bool sandbox_pointed_cell(const sandbox *box, ath_cell *cell) {
    if (ui_spot_under_mouse(&box->ui).action != DO_MAP) {
        return false;
    }
    const ath_cell size = ath_grid_size(game_world(box->game));
    *cell = sandbox_cell_near_mouse(box);
    return cell->x >= 0 && cell->y >= 0 && cell->x < size.x && cell->y < size.y;
}

static ath_window around(ath_cell cell, int32_t radius) {
    return (ath_window){cell.x - radius, cell.y - radius, 2 * radius + 1, 2 * radius + 1};
}

static void draw_aim(sandbox *box, const view_canvas *canvas) {
    const view_colour colour = box->forecast.verdict.refusal ? red : gold;
    for (uint32_t i = 0; i < box->forecast.cell_count; i++) {
        view_tint_cells(&box->camera, canvas, around(box->forecast.cells[i], 0), colour, 0.28F);
    }
    view_outline_cells(&box->camera, canvas, around(box->aim.cell, 0), colour, 1);
}

static void draw_route(sandbox *box, const view_frame *frame, const view_canvas *canvas, ath_cell goal) {
    ath_cell route[LONGEST_ROUTE];
    const view_tile *const tile = view_tile_at(frame, goal);
    if (!tile || tile->flags & VIEW_HIDDEN) {
        return;
    }
    for (uint32_t i = game_route(box->game, goal, route, LONGEST_ROUTE); i--;) {
        view_tint_cells(&box->camera, canvas, around(route[i], 0), white, 0.08F);
    }
    view_outline_cells(&box->camera, canvas, around(goal, 0), white, 0.6F);
}

static void draw_awake_chunks(sandbox *box, const view_canvas *canvas) {
    static ath_cell corners[MOST_CHUNKS_SHOWN];
    const ath_cell size = ath_grid_size(game_world(box->game));
    const uint32_t count = ath_list_awake_chunks(game_world(box->game), corners, MOST_CHUNKS_SHOWN);
    for (uint32_t i = 0; i < count && i < MOST_CHUNKS_SHOWN; i++) {
        const ath_window chunk = {corners[i].x, corners[i].y, LESSER(CHUNK_WIDTH, size.x - corners[i].x),
                                  LESSER(CHUNK_HEIGHT, size.y - corners[i].y)};
        view_tint_cells(&box->camera, canvas, chunk, green, 0.08F);
        view_outline_cells(&box->camera, canvas, chunk, green, 0.7F);
    }
}

static void draw_overlays(sandbox *box, const view_frame *frame, const view_canvas *canvas, const ath_cell *pointed) {
    if (box->aim.spell) {
        draw_aim(box, canvas);
    } else if (pointed && box->is_editing) {
        view_outline_cells(&box->camera, canvas, around(*pointed, box->brush < 0 ? 0 : box->brush_radius), white, 0.8F);
    } else if (pointed && ath_is_alive(game_world(box->game), game_player(box->game))) {
        draw_route(box, frame, canvas, *pointed);
    }
    if (box->is_editing && box->is_pinned) {
        view_outline_cells(&box->camera, canvas, around(box->inspected, 0), gold, 1);
    }
    if (box->is_editing && box->tab == TAB_TIMINGS) {
        draw_awake_chunks(box, canvas);
    }
}

void sandbox_draw_map(sandbox *box) {
    const view_canvas *const whole = &box->ui.canvas;
    const view_canvas canvas = {whole->pixels + (ptrdiff_t)box->map.y * whole->pitch + (ptrdiff_t)box->map.x * 4,
                                box->map.w, box->map.h, whole->pitch};
    place_camera(box);
    const view_frame *const frame = view_compose(box->stage, game_world(box->game), &box->camera);
    if (!frame) {
        ui_fill(&box->ui, box->map, 0);
        return;
    }
    ui_add_spot(&box->ui, box->map, DO_MAP, 0);
    view_draw(box->painter, frame, &canvas);
    ath_cell cell;
    draw_overlays(box, frame, &canvas,
                  box->is_pointing && !box->screen && sandbox_pointed_cell(box, &cell) ? &cell : NULL);
}
