// Straight lines: what can be seen, and how far something gets.
#include "space/space.h"

#include "base/maths.h"

#include <stdlib.h>

enum { CLOUD = 1U << 8U }; // stops a line as the ath_passage bits do

// A line, with its longer axis called "along". Where it runs exactly between two cells it may take either, which makes
// it the same from both ends.
typedef struct line {
    const ath_world *world;
    ath_cell from;
    int32_t steps, rise; // rise: how far across it gets
    int32_t along_sign, across_sign;
    bool is_steep;
    uint32_t stops;
} line;

// The one or two cells across that a step can be in. Empty when `low` is above `high`.
typedef struct span {
    int32_t low, high;
} span;

int32_t ath_line_steps(ath_cell from, ath_cell to) {
    return ATH_MAX(abs(to.x - from.x), abs(to.y - from.y));
}

static ath_cell cell_on(const line *path, int32_t step, int32_t across) {
    const int32_t a = step * path->along_sign;
    const int32_t b = across * path->across_sign;
    return (ath_cell){path->from.x + (path->is_steep ? b : a), path->from.y + (path->is_steep ? a : b)};
}

ATH_INLINE uint64_t stoppers_in(const ath_chunk *chunk, int32_t y, uint32_t stops) {
    const uint32_t row = (uint32_t)y % ATH_CHUNK_HEIGHT;
    return (stops & ATH_PASSAGE_SOLID ? chunk->solid[row] : 0) |
           (stops & ATH_PASSAGE_BLOCKED ? chunk->blocked[row] : 0) |
           (stops & ATH_PASSAGE_OPAQUE ? chunk->opaque[row] : 0) | (stops & CLOUD ? chunk->clouded[row] : 0);
}

ATH_INLINE bool is_stopped(const line *path, int32_t step, int32_t across) {
    const ath_cell cell = cell_on(path, step, across);
    const ath_space *const space = ath_space_of(path->world);
    return ath_on_grid(space, cell.x, cell.y)
               ? stoppers_in(ath_chunk_at(space, cell.x, cell.y), cell.y, path->stops) & ath_bit((uint32_t)cell.x)
               : path->stops & ATH_PASSAGE_SOLID;
}

static span span_at(const line *path, int32_t step) {
    const int64_t twice = (int64_t)2 * step * path->rise + path->steps;
    const int64_t whole = (int64_t)2 * path->steps;
    return (span){(int32_t)((twice - 1) / whole), (int32_t)(twice / whole)};
}

// A diagonal move cannot squeeze between two closed cells that touch at a corner.
static bool can_enter(const line *path, span before, int32_t step, int32_t across) {
    if (step < path->steps && is_stopped(path, step, across)) {
        return false;
    }
    for (int32_t from = ATH_MAX(before.low, across - 1); from <= ATH_MIN(before.high, across); from++) {
        if (from == across || !is_stopped(path, step - 1, across) || !is_stopped(path, step, from)) {
            return true;
        }
    }
    return false;
}

// Where a walk that has got as far as this step can be.
static span span_reached(const line *path, int32_t step) {
    const span all = step ? span_at(path, step) : (span){0, 0};
    if (all.low < all.high && is_stopped(path, step, all.high)) {
        return (span){all.low, all.low};
    }
    return all.low < all.high && is_stopped(path, step, all.low) ? (span){all.high, all.high} : all;
}

int32_t ath_walk_line(const ath_world *world, ath_cell from, ath_cell to, uint32_t stops, int32_t first, int32_t last,
                      ath_cell *reached) {
    const ath_cell apart = {to.x - from.x, to.y - from.y};
    const bool is_steep = abs(apart.y) > abs(apart.x);
    const int32_t along = is_steep ? apart.y : apart.x;
    const int32_t across = is_steep ? apart.x : apart.y;
    const line path = {world, from, abs(along), abs(across), along < 0 ? -1 : 1, across < 0 ? -1 : 1, is_steep, stops};
    span open = span_reached(&path, first - 1);
    int32_t step = first;
    for (; step <= last; step++) {
        const span all = span_at(&path, step);
        const span next = {all.low + !can_enter(&path, open, step, all.low),
                           all.high - (all.high > all.low && !can_enter(&path, open, step, all.high))};
        if (next.low > next.high) {
            break;
        }
        open = next;
    }
    if (reached) {
        *reached = cell_on(&path, step - 1, open.low + (open.high > open.low && is_stopped(&path, step - 1, open.low)));
    }
    return step - 1;
}

// Whether the box with these corners is free of stops, and narrow enough to tell by a word a row.
ATH_INLINE bool is_plainly_free(const ath_space *space, ath_cell a, ath_cell b, uint32_t stops) {
    const uint32_t left = (uint32_t)ATH_MIN(a.x, b.x);
    const uint32_t right = (uint32_t)ATH_MAX(a.x, b.x);
    if (left / ATH_CHUNK_WIDTH != right / ATH_CHUNK_WIDTH || abs(a.y - b.y) > ATH_CHUNK_HEIGHT) {
        return false;
    }
    uint64_t any = 0;
    for (int32_t y = ATH_MIN(a.y, b.y); y <= ATH_MAX(a.y, b.y); y++) {
        any |= stoppers_in(ath_chunk_at(space, a.x, y), y, stops);
    }
    return !(any & (2 * ath_bit(right) - ath_bit(left)));
}

ATH_INLINE bool joins(const ath_world *world, ath_cell a, ath_cell b, uint32_t stops) {
    const ath_space *const space = ath_space_of(world);
    const int32_t steps = ath_line_steps(a, b);
    return !space->has_obstacles || is_plainly_free(space, a, b, stops) ||
           ath_walk_line(world, a, b, stops, 1, steps, NULL) == steps;
}

bool ath_cells_see(const ath_world *world, ath_cell from, ath_cell to) {
    return joins(world, from, to, ATH_PASSAGE_SOLID | ATH_PASSAGE_OPAQUE);
}

ATH_INLINE bool is_clear(const ath_world *world, ath_point from, ath_point to, uint32_t also_stops) {
    const ath_space *const space = ath_space_of(world);
    const ath_cell a = ath_cell_of_point(world, from);
    const ath_cell b = ath_cell_of_point(world, to);
    return !ath_on_grid(space, a.x, a.y) || !ath_on_grid(space, b.x, b.y) ||
           joins(world, a, b, ATH_PASSAGE_SOLID | ATH_PASSAGE_OPAQUE | also_stops);
}

bool ath_points_see(const ath_world *world, ath_point from, ath_point to) {
    return is_clear(world, from, to, 0);
}

bool ath_is_in_view(const ath_world *world, ath_point from, ath_point to) {
    return is_clear(world, from, to, CLOUD);
}

bool ath_entities_see(ath_world *world, uint32_t from, uint32_t to) {
    const ath_space_hooks *const hooks = &world->def.space;
    if (hooks->sight && from != to) {
        const bool outer = ath_begin_callback(world);
        const bool sees = hooks->sight(world, ath_entity_in(world, from), ath_entity_in(world, to), hooks->user);
        ath_end_callback(world, outer);
        return sees;
    }
    const ath_position *const here = ath_whereabouts(world, from);
    const ath_position *const there = ath_whereabouts(world, to);
    return !here || !there || ath_is_in_view(world, ath_point_of(here), ath_point_of(there));
}

bool ath_can_see(ath_world *world, ath_entity from, ath_entity to) {
    if (!ath_exists(world, from) || !ath_exists(world, to)) {
        return false;
    }
    ath_enter(world);
    const bool sees = ath_entities_see(world, ath_index(from), ath_index(to));
    ath_leave(world);
    return sees;
}

ath_point ath_point_in_cell(const ath_world *world, ath_cell cell, ath_point like) {
    const ath_cell own = ath_cell_of_point(world, like);
    const double size = world->def.cell_size;
    const ath_point shifted = {(float)(like.x + ((double)cell.x - own.x) * size),
                               (float)(like.y + ((double)cell.y - own.y) * size), like.z};
    const ath_cell found = ath_cell_of_point(world, shifted);
    // Rounding can tip a point on a cell's edge into the next.
    return found.x == cell.x && found.y == cell.y
               ? shifted
               : (ath_point){(float)(world->def.origin_x + (cell.x + 0.5) * size),
                             (float)(world->def.origin_y + (cell.y + 0.5) * size), like.z};
}

ath_point ath_slide(const ath_world *world, ath_point from, ath_point to, ath_id bodies) {
    const ath_cell start = ath_cell_of_point(world, from);
    const ath_cell end = ath_cell_of_point(world, to);
    if (!ath_on_grid(ath_space_of(world), start.x, start.y)) {
        return to;
    }
    const uint32_t stops = ATH_PASSAGE_SOLID | ATH_PASSAGE_BLOCKED;
    const int32_t steps = ath_line_steps(start, end);
    int32_t last = steps - (steps && ath_get_passage(world, end.x, end.y) & stops);
    ath_cell reached;
    for (int32_t step = 1; bodies && step <= last; step++) {
        if (ath_walk_line(world, start, end, stops, step, step, &reached) < step ||
            ath_one_in_cell(world, reached, bodies, 0)) {
            last = step - 1;
        }
    }
    return ath_walk_line(world, start, end, stops, 1, last, &reached) == steps
               ? to
               : ath_point_in_cell(world, reached, from);
}

bool ath_direction_between(ath_point from, ath_point to, ath_point *direction) {
    const double x = (double)to.x - from.x;
    const double y = (double)to.y - from.y;
    const double z = (double)to.z - from.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (length > 0) {
        *direction = (ath_point){(float)(x / length), (float)(y / length), (float)(z / length)};
    }
    return length > 0;
}

ath_point ath_facing_of(const ath_position *position) {
    return (ath_point){(float)ath_cosine(position->facing), (float)ath_cosine((double)position->facing - 90), 0};
}

static float along_axis(float from, float direction, double distance) {
    const double to = from + direction * distance;
    return (float)ATH_MIN(ATH_MAX(to, -ATH_FARTHEST), ATH_FARTHEST);
}

ath_point ath_point_along(ath_point from, ath_point direction, double distance) {
    return (ath_point){along_axis(from.x, direction.x, distance), along_axis(from.y, direction.y, distance),
                       along_axis(from.z, direction.z, distance)};
}
