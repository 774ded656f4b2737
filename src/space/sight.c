// Fields of view, by shadowcasting. A beam is all the lines of lines.c between two slopes, both included: a line is in
// the cell nearest to it at each step, and in either where it runs exactly between two.
#include "space/space.h"

// A quarter of the view, in which lines take steps `forward` and drift `across`.
typedef struct view {
    ath_world *world;
    ath_space *space;
    ath_cell from, forward, across;
    double reach; // in cells
    ath_window window;
    uint8_t *cells;
} view;

ATH_INLINE ath_cell cell_on(const view *eye, int32_t step, int32_t drift) {
    return (ath_cell){eye->from.x + step * eye->forward.x + drift * eye->across.x,
                      eye->from.y + step * eye->forward.y + drift * eye->across.y};
}

ATH_INLINE bool stops_sight(const view *eye, int32_t step, int32_t drift) {
    const ath_cell cell = cell_on(eye, step, drift);
    return !ath_on_grid(eye->space, cell.x, cell.y) ||
           ath_sight_stoppers(ath_chunk_at(eye->space, cell.x, cell.y), (uint32_t)cell.y % ATH_CHUNK_HEIGHT) &
               ath_bit((uint32_t)cell.x);
}

ATH_INLINE void show(const view *eye, ath_cell cell, ath_visibility visibility) {
    const uint32_t x = (uint32_t)cell.x - (uint32_t)eye->window.x;
    const uint32_t y = (uint32_t)cell.y - (uint32_t)eye->window.y;
    if (x < (uint32_t)eye->window.width && y < (uint32_t)eye->window.height &&
        ath_on_grid(eye->space, cell.x, cell.y)) {
        eye->cells[(size_t)y * (uint32_t)eye->window.width + x] = (uint8_t)visibility;
    }
}

// How far a line can have drifted by a step, and still be within the radius.
ATH_INLINE int32_t widest_drift(const view *eye, int32_t step) {
    const int32_t metric = eye->world->catalog->settings.distance;
    const double left = metric == ATH_EUCLIDEAN   ? sqrt(eye->reach * eye->reach - (double)step * step)
                        : metric == ATH_MANHATTAN ? eye->reach - step
                                                  : step;
    return ATH_MIN((int32_t)left, step);
}

// The last cell that a slope touches at a step. Adding `step` keeps the quotient from being negative.
ATH_INLINE int32_t last_touched(int32_t step, int32_t rise, int32_t run) {
    return (int32_t)((2 * (uint32_t)step * (uint32_t)(rise + run) + (uint32_t)run) / (2 * (uint32_t)run)) - step;
}

ATH_INLINE bool is_below(ath_slope a, ath_slope b) {
    return a.rise * b.run < b.rise * a.run;
}

// The part of a beam that gets through the open cells from `first` to `last` goes on to the next step.
ATH_INLINE void pass_on(const view *eye, ath_beam beam, int32_t first, int32_t last) {
    const ath_slope low = {2 * first - 1, 2 * beam.step};
    const ath_slope high = {2 * last + 1, 2 * beam.step};
    if (first <= last && beam.step + 1 <= eye->reach) {
        const ath_beam next = {beam.step + 1, is_below(beam.low, low) ? low : beam.low,
                               is_below(high, beam.high) ? high : beam.high};
        (void)ATH_PUSH(&eye->world->memory, &eye->space->beams, next);
    }
}

ATH_INLINE void cast_beam(const view *eye, ath_beam beam) {
    const int32_t step = beam.step;
    const int32_t widest = widest_drift(eye, step);
    const int32_t lowest = -last_touched(step, -beam.low.rise, beam.low.run);
    const int32_t highest = last_touched(step, beam.high.rise, beam.high.run);
    const int32_t last = ATH_MIN(highest, widest);
    int32_t open_from = ATH_MAX(lowest, -widest);
    bool before = stops_sight(eye, step, open_from - 1);
    bool here = stops_sight(eye, step, open_from);
    for (int32_t drift = open_from; drift <= last; drift++) {
        const bool after = stops_sight(eye, step, drift + 1);
        // The only way in would be between two cells that touch at a corner.
        const bool is_sealed = (drift > 0 ? before : drift < 0 && after) && stops_sight(eye, step - 1, drift);
        const ath_slope middle = {drift, step};
        const bool is_seen = !is_sealed && !is_below(middle, beam.low) && !is_below(beam.high, middle);
        if (is_seen || here) {
            show(eye, cell_on(eye, step, drift), is_seen ? ATH_SEEN : ATH_GLIMPSED);
        }
        if (here || is_sealed) {
            pass_on(eye, beam, open_from, drift - 1);
            open_from = drift + 1;
        }
        before = here;
        here = after;
    }
    pass_on(eye, beam, open_from, last);
}

ATH_INLINE void look_towards(view eye, int32_t x, int32_t y) {
    eye.forward = (ath_cell){x, y};
    eye.across = (ath_cell){y != 0, x != 0};
    eye.space->beams.count = 0;
    (void)ATH_PUSH(&eye.world->memory, &eye.space->beams, ((ath_beam){1, {-1, 1}, {1, 1}}));
    while (eye.space->beams.count) {
        cast_beam(&eye, eye.space->beams.items[--eye.space->beams.count]);
    }
}

ath_status ath_check_window(ath_world *world, const ath_window *window, const void *cells) {
    const int32_t most = 2 * ATH_MAX_GRID_SIDE + 1;
    if (!window || !cells) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "the window or the array for its cells is NULL");
    }
    if (window->width < 0 || window->height < 0 || window->width > most || window->height > most || window->x < -most ||
        window->y < -most || window->x > most || window->y > most) {
        return ath_fail(world, ATH_ERROR_ARGUMENT,
                        "a window is from 0 to %d cells each way, and its corner as near to cell 0, 0", (int)most);
    }
    return ATH_OK;
}

ath_status ath_field_of_view(ath_world *world, ath_cell from, float radius, const ath_window *window, uint8_t *cells) {
    ath_status status = ath_check_cell(world, from.x, from.y);
    status = status == ATH_OK ? ath_check_window(world, window, cells) : status;
    if (status != ATH_OK) {
        return status;
    }
    if (!(radius >= 0)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a radius must be 0 or more");
    }
    const double reach = (radius + ATH_RANGE_SLACK) / world->def.cell_size;
    const view eye = {.world = world,
                      .space = ath_space_of(world),
                      .from = from,
                      .reach = ATH_MIN(reach, 2 * ATH_MAX_GRID_SIDE),
                      .window = *window,
                      .cells = cells};
    memset(cells, ATH_UNSEEN, (size_t)window->width * (size_t)window->height);
    show(&eye, from, ATH_SEEN);
    if (reach >= 1) {
        look_towards(eye, 1, 0);
        look_towards(eye, -1, 0);
        look_towards(eye, 0, 1);
        look_towards(eye, 0, -1);
    }
    return world->memory.failed ? ath_unusable(world) : ATH_OK;
}
