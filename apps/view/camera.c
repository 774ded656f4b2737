#include "scenario/text.h"
#include "view/frame.h"
#include "view/noise.h"

view_camera view_fit_camera(const ath_world *world, int32_t width, int32_t height) {
    const ath_cell size = ath_grid_size(world);
    const int32_t fitting = LESSER(width / GREATER(size.x, 1), height / GREATER(size.y, 1));
    return (view_camera){(float)size.x / 2, (float)size.y / 2, GREATER(1, LESSER(fitting, VIEW_MAX_CELL_PIXELS)), width,
                         height};
}

// The corner of the map falls on a whole pixel, so that cells keep their size while the camera glides.
static ath_cell origin_of(const view_camera *camera) {
    return (ath_cell){view_floor((double)camera->width / 2 - (double)camera->x * camera->cell_pixels),
                      view_floor((double)camera->height / 2 - (double)camera->y * camera->cell_pixels)};
}

ath_cell view_cell_under(const view_camera *camera, int32_t x, int32_t y) {
    const ath_cell origin = origin_of(camera);
    return (ath_cell){view_floor((double)(x - origin.x) / camera->cell_pixels),
                      view_floor((double)(y - origin.y) / camera->cell_pixels)};
}

view_point view_pixel_of(const view_camera *camera, view_point place) {
    const ath_cell origin = origin_of(camera);
    const float pixels = (float)camera->cell_pixels;
    return (view_point){(float)origin.x + place.x * pixels, (float)origin.y + place.y * pixels};
}

const view_tile *view_tile_at(const view_frame *frame, ath_cell cell) {
    const ath_window *const window = &frame->window;
    if (cell.x < window->x || cell.y < window->y || cell.x >= window->x + window->width ||
        cell.y >= window->y + window->height) {
        return NULL;
    }
    return &frame->tiles[(cell.y - window->y) / frame->stride * frame->columns + (cell.x - window->x) / frame->stride];
}
