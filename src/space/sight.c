// Fields of view, by shadowcasting. A beam is all the lines of lines.c between two edges, both included: a line is in
// the cell nearest to it at each step, and in either where it runs exactly between two.
#include "space/space.h"

enum { WIDEST_BEAM = 63 }; // cells

typedef struct view {
    ath_world *world;
    ath_cell from;
    double reach;           // in cells
    int32_t diagonal_reach; // in steps
    ath_window window;
    uint8_t *cells;
} view;

typedef struct span {
    int32_t first, last;
} span;

// A quarter of the view, in which lines take steps along one axis and drift along the other.
typedef struct quarter {
    const ath_chunk *chunks;
    uint32_t chunks_across;
    bool is_sideways; // it steps along x
    int32_t sign;     // of its steps
    int32_t from_along, from_across;
    int32_t last_step;
    int32_t last_free_step;  // at which even the widest beam fits the radius, the grid and a word
    span on_grid, in_window; // drifts
} quarter;

// A bit for each of `count` cells, up to 64, that stops sight. They are on the grid.
ATH_INLINE uint64_t read_stoppers(const quarter *part, int32_t step, int32_t drift, uint32_t count) {
    const uint32_t along = (uint32_t)(part->from_along + part->sign * step);
    const uint32_t across = (uint32_t)(part->from_across + drift);
    if (!part->is_sideways) {
        const ath_chunk *const chunk =
            &part->chunks[along / ATH_CHUNK_HEIGHT * part->chunks_across + across / ATH_CHUNK_WIDTH];
        const uint32_t shift = across % ATH_CHUNK_WIDTH;
        const uint64_t next =
            shift + count > 64 ? ath_sight_stoppers(chunk + 1, along % ATH_CHUNK_HEIGHT) << (64 - shift) : 0;
        return (ath_sight_stoppers(chunk, along % ATH_CHUNK_HEIGHT) >> shift | next) & UINT64_MAX >> (64 - count);
    }
    const ath_chunk *const column = &part->chunks[along / ATH_CHUNK_WIDTH];
    uint64_t bits = 0;
    for (uint32_t y = across + count; y-- > across;) {
        const ath_chunk *const chunk = column + (size_t)(y / ATH_CHUNK_HEIGHT) * part->chunks_across;
        bits = 2 * bits + (ath_sight_stoppers(chunk, y % ATH_CHUNK_HEIGHT) >> along % ATH_CHUNK_WIDTH & 1U);
    }
    return bits;
}

ATH_INLINE void show(const view *eye, const quarter *part, int32_t step, span drifts, ath_visibility visibility) {
    const ath_window window = eye->window;
    const size_t width = (size_t)window.width;
    const int32_t first = ATH_MAX(drifts.first, part->in_window.first);
    const int32_t last = ATH_MIN(drifts.last, part->in_window.last);
    const uint32_t along = (uint32_t)(part->from_along + part->sign * step - (part->is_sideways ? window.x : window.y));
    if (first > last || along >= (uint32_t)(part->is_sideways ? window.width : window.height)) {
        return;
    }
    const size_t across = (size_t)(first - part->in_window.first);
    const size_t count = (size_t)(last - first) + 1;
    if (visibility == ATH_GLIMPSED) {
        // The other half of a split beam may have seen it.
        uint8_t *const cell = &eye->cells[part->is_sideways ? across * width + along : along * width + across];
        *cell = ATH_MAX(*cell, (uint8_t)ATH_GLIMPSED);
    } else if (part->is_sideways) {
        for (size_t i = 0; i < count; i++) {
            eye->cells[(across + i) * width + along] = (uint8_t)visibility;
        }
    } else {
        memset(&eye->cells[along * width + across], (int)visibility, count);
    }
}

// How far a line can have drifted by a step, and still be within the radius.
ATH_INLINE int32_t widest_drift(const view *eye, int32_t step) {
    const int32_t metric = eye->world->catalog->settings.distance;
    const double left = metric == ATH_EUCLIDEAN   ? sqrt(eye->reach * eye->reach - (double)step * step)
                        : metric == ATH_MANHATTAN ? eye->reach - step
                                                  : step;
    return (int32_t)left;
}

// The edge that runs along the outer side of a cell.
ATH_INLINE ath_beam_edge edge_beside(int32_t step, int32_t cell) {
    return (ath_beam_edge){.cell = cell + 1, .rise = 2 * cell + 1, .run = 2 * step};
}

// The edge a step further on, after it has been drawn in to the cell `outermost` if it lay beyond.
ATH_INLINE ath_beam_edge edge_after(ath_beam_edge edge, int32_t step, int32_t outermost) {
    edge = outermost < edge.cell ? edge_beside(step, outermost) : edge;
    edge.into += edge.rise;
    const int32_t carry = (edge.into >= edge.run) - (edge.into < 0);
    edge.cell += carry;
    edge.into -= carry * edge.run;
    return edge;
}

static void put_off(const view *eye, ath_beam beam) {
    (void)ATH_PUSH(&eye->world->memory, &ath_space_of(eye->world)->beams, beam);
}

// The cells that a beam touches. One that is too wide for a word of bits is split.
ATH_INLINE span cells_touched(const view *eye, const quarter *part, ath_beam *beam) {
    if (beam->step <= part->last_free_step) {
        return (span){-beam->low.cell, beam->high.cell};
    }
    const int32_t widest = widest_drift(eye, beam->step);
    span touched = {ATH_MAX(ATH_MAX(-beam->low.cell, -widest), part->on_grid.first),
                    ATH_MIN(ATH_MIN(beam->high.cell, widest), part->on_grid.last)};
    if (ATH_UNLIKELY(touched.last - touched.first >= WIDEST_BEAM)) {
        touched.last = touched.first + WIDEST_BEAM / 2;
        put_off(eye, (ath_beam){beam->step, edge_beside(beam->step, -touched.last), beam->high});
        beam->high = edge_beside(beam->step, touched.last - 1);
    }
    return touched;
}

// Whether the only way into a cell is between two that touch at a corner. That can happen only at a beam's edge.
ATH_INLINE bool is_sealed(const quarter *part, int32_t step, int32_t drift, int32_t outwards) {
    return drift * outwards > 0 && read_stoppers(part, step, drift - outwards, 1) &&
           read_stoppers(part, step - 1, drift, 1);
}

// Shows the cells that a beam touches, and returns a bit for each that it gets through.
ATH_INLINE uint64_t light_up(const view *eye, const quarter *part, const ath_beam *beam, span touched) {
    const int32_t step = beam->step;
    const uint32_t top = (uint32_t)(touched.last - touched.first);
    const uint64_t stoppers = read_stoppers(part, step, touched.first, top + 1);
    const bool may_be_sealed = stoppers || !top;
    const bool is_first_sealed = may_be_sealed && is_sealed(part, step, touched.first, -1);
    const bool is_last_sealed = may_be_sealed && is_sealed(part, step, touched.last, 1);
    const span middles = {-beam->low.cell + (2 * beam->low.into < beam->low.run),
                          beam->high.cell - (2 * beam->high.into < beam->high.run)};
    const span seen = {ATH_MAX(touched.first + is_first_sealed, middles.first),
                       ATH_MIN(touched.last - is_last_sealed, middles.last)};
    show(eye, part, step, seen, ATH_SEEN);
    if (stoppers & (seen.first > touched.first)) {
        show(eye, part, step, (span){touched.first, touched.first}, ATH_GLIMPSED);
    }
    if (stoppers >> top & (seen.last < touched.last)) {
        show(eye, part, step, (span){touched.last, touched.last}, ATH_GLIMPSED);
    }
    return ~(stoppers | is_first_sealed | (uint64_t)is_last_sealed << top) & (ath_bit(top + 1) - 1);
}

// Takes a beam a step further, and returns whether any of it is left. Where it splits, the other parts wait their turn.
ATH_INLINE bool cast_beam(const view *eye, const quarter *part, ath_beam *beam) {
    const span touched = cells_touched(eye, part, beam);
    uint64_t open = touched.first <= touched.last ? light_up(eye, part, beam, touched) : 0;
    while (open && beam->step < part->last_step) {
        const uint64_t beyond = open + (open & (0 - open)); // the carry clears the first run of bits
        const ath_beam next = {beam->step + 1,
                               edge_after(beam->low, beam->step, -(touched.first + (int32_t)ath_lowest_bit(open))),
                               edge_after(beam->high, beam->step, touched.first + (int32_t)ath_lowest_bit(beyond) - 1)};
        open &= beyond;
        if (!open) {
            *beam = next;
            return true;
        }
        put_off(eye, next);
    }
    return false;
}

ATH_INLINE void look_along(view eye, bool is_sideways, int32_t sign) {
    ath_space *const space = ath_space_of(eye.world);
    const int32_t along = is_sideways ? eye.from.x : eye.from.y;
    const int32_t across = is_sideways ? eye.from.y : eye.from.x;
    const int32_t to_edge = sign < 0 ? along : (is_sideways ? space->width : space->height) - 1 - along;
    const int32_t window_from = (is_sideways ? eye.window.y : eye.window.x) - across;
    const span on_grid = {-across, (is_sideways ? space->height : space->width) - 1 - across};
    const int32_t room = ATH_MIN(ATH_MIN(-on_grid.first, on_grid.last), WIDEST_BEAM / 2);
    const quarter part = {
        .chunks = space->chunks,
        .chunks_across = (uint32_t)space->chunks_across,
        .is_sideways = is_sideways,
        .sign = sign,
        .from_along = along,
        .from_across = across,
        .last_step = ATH_MIN((int32_t)eye.reach, to_edge),
        .last_free_step = ATH_MIN(eye.diagonal_reach, room),
        .on_grid = on_grid,
        .in_window = {window_from, window_from + (is_sideways ? eye.window.height : eye.window.width) - 1}};
    const ath_beam_edge diagonal = {.cell = 1, .into = 1, .rise = 2, .run = 2};
    ath_beam beam = {1, diagonal, diagonal};
    show(&eye, &part, 0, (span){0, 0}, ATH_SEEN);
    while (part.last_step) {
        if (!cast_beam(&eye, &part, &beam)) {
            if (!space->beams.count) {
                break;
            }
            beam = space->beams.items[--space->beams.count];
        }
    }
}

ath_result ath_check_window(ath_world *world, const ath_window *window, const void *cells) {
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

ath_result ath_field_of_view(ath_world *world, ath_cell from, float radius, const ath_window *window, uint8_t *cells) {
    ath_result result = ath_check_cell(world, from.x, from.y);
    result = result == ATH_OK ? ath_check_window(world, window, cells) : result;
    if (result != ATH_OK) {
        return result;
    }
    if (!(radius >= 0)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "a radius must be 0 or more");
    }
    const double reach = ATH_MIN((radius + ATH_RANGE_SLACK) / world->def.cell_size, 2 * ATH_MAX_GRID_SIDE);
    const double diagonal = ath_measure(world, (ath_point){0, 0, 0}, (ath_point){1, 1, 0});
    const view eye = {world, from, reach, (int32_t)(reach / diagonal), *window, cells};
    memset(cells, ATH_UNSEEN, (size_t)window->width * (size_t)window->height);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        look_along(eye, false, sign);
        look_along(eye, true, sign);
    }
    return world->memory.failed ? ath_unusable(world) : ATH_OK;
}
