// Light: what turns the ground's own colours into those that show.
#include "view/scene.h"

#include <math.h>

static const view_colour open_air = {150, 162, 198}, underground = {112, 122, 168};
static const view_colour recollection = {74, 86, 146};
// The share of firelight that gets from one cell to the next.
static const float carry = 0.55F;

void view_add_lamp(view_stage *stage, view_lamp lamp) {
    const ath_window *const window = &stage->frame.window;
    lamp.radius = LESSER(lamp.radius, (float)VIEW_LONGEST_REACH);
    const bool is_near = lamp.at.x + lamp.radius > (float)window->x && lamp.at.y + lamp.radius > (float)window->y &&
                         lamp.at.x - lamp.radius < (float)(window->x + window->width) &&
                         lamp.at.y - lamp.radius < (float)(window->y + window->height);
    if (is_near && lamp.radius > 0 && stage->lamp_count < VIEW_MOST_LAMPS) {
        stage->lamps[stage->lamp_count++] = lamp;
    }
}

// Carries light both ways along a line of cells. A wall takes it in, and passes none on.
static void spread_along(view_spot *first, ptrdiff_t step, int32_t count, view_colour *forward) {
    view_colour carried = VIEW_BLACK;
    for (int32_t i = 0; i < count; i++) {
        const view_spot *const spot = first + i * step;
        forward[i] = carried;
        carried = view_scale(view_add(carried, spot->light), spot->stops_light ? 0 : carry);
    }
    carried = VIEW_BLACK;
    for (int32_t i = count - 1; i >= 0; i--) {
        view_spot *const spot = first + i * step;
        const view_colour own = view_add(carried, spot->light);
        spot->light = view_scale(view_add(own, forward[i]), spot->stops_light ? 0.62F : 0.5F);
        // A trace is dropped, since subnormal numbers are slow.
        carried = view_scale(own, spot->stops_light || own.red + own.green + own.blue < 0.01F ? 0 : carry);
    }
}

// A meadow on fire is thousands of lights, so theirs is spread in sweeps whose cost does not depend on the number.
static bool spread_firelight(view_stage *stage) {
    const int32_t columns = stage->frame.columns;
    const int32_t rows = stage->frame.rows;
    view_spot *const spots = stage->spots.bytes;
    view_colour *const line = view_reserve(&stage->scratch, (size_t)GREATER(columns, rows) * sizeof *line);
    for (int sweep = 0; line && sweep < 4; sweep++) {
        const bool is_across = sweep == 0 || sweep == 3;
        for (int32_t i = 0; i < (is_across ? rows : columns); i++) {
            spread_along(spots + (is_across ? i * columns : i), is_across ? 1 : columns, is_across ? columns : rows,
                         line);
        }
    }
    return line;
}

static float strength_of(const view_lamp *lamp, view_point place) {
    const view_point away = {place.x - lamp->at.x, place.y - lamp->at.y};
    const float distance = sqrtf(away.x * away.x + away.y * away.y);
    const float near = view_clamp(1 - distance / (lamp->radius + 0.5F), 0, 1);
    if (lamp->angle <= 0 || lamp->angle >= 360) {
        return near * near;
    }
    const float off = fabsf(remainderf(atan2f(away.y, away.x) * 360 / VIEW_TURN - lamp->facing, 360));
    const float inside = (lamp->angle / 2 - off) * VIEW_TURN / 360 * distance; // in cells, from the cone's edge
    return distance < 0.5F ? 0.3F : sqrtf(near) * view_ease(0.5F + inside * 0.8F);
}

static bool shine(view_stage *stage, const view_lamp *lamp) {
    const view_field seen = view_field_from(stage, view_cell_of(lamp->at), (int32_t)lamp->radius + 1);
    for (int32_t i = 0; seen.cells && i < seen.window.width * seen.window.height; i++) {
        const ath_cell cell = {seen.window.x + i % seen.window.width, seen.window.y + i / seen.window.width};
        const view_tile *const tile = seen.cells[i] ? view_tile_at(&stage->frame, cell) : NULL;
        if (tile) {
            view_spot *const spot = (view_spot *)stage->spots.bytes + (tile - stage->frame.tiles);
            spot->light = view_add(spot->light, view_scale(lamp->colour, strength_of(lamp, view_middle_of(cell))));
        }
    }
    return seen.cells;
}

static view_colour recalled(view_colour colour) {
    const float grey = LESSER((colour.red + colour.green + colour.blue) / 3, 170);
    return view_lit(view_mix(colour, (view_colour){grey, grey, grey}, 0.75F), recollection);
}

static void dim_tile(view_tile *tile) {
    if (tile->flags & VIEW_HIDDEN) {
        *tile = (view_tile){.haze_share = 1, .flags = VIEW_HIDDEN};
        return;
    }
    tile->ink = view_scale(recalled(tile->ink), 1.3F);
    tile->paper = recalled(tile->paper);
    tile->low = recalled(tile->low);
    tile->high = recalled(tile->high);
    tile->flags &= ~(uint32_t)VIEW_BURNING;
    tile->haze_share = 0;
    tile->gas = 0;
}

static void light_tile(view_tile *tile, view_spot *spot, view_colour ambient) {
    // However many lights there are, they keep their hue and stop short of a glare.
    const float most = GREATER(spot->light.red, GREATER(spot->light.green, spot->light.blue));
    spot->light = view_scale(spot->light, 500 / (most + 440));
    tile->glow = view_scale(spot->light, tile->flags & VIEW_WALL ? 0.02F : 0.075F);
    // The eye adjusts: where there is other light, the cold of the dark gives way.
    spot->light = view_add(spot->light, view_scale(ambient, 1 - 0.35F * most / (most + 300)));
    if (tile->haze_share > 0) {
        tile->haze = view_lit(tile->haze, view_mix(spot->light, VIEW_WHITE, 0.4F));
    }
    if (!spot->shines) {
        tile->ink = view_lit(tile->ink, view_mix(spot->light, VIEW_WHITE, 0.2F));
        // Orange light would turn a blue pool grey, so only its ripples catch the whole of it.
        const view_colour deep = view_mix(spot->light, ambient, tile->surface == VIEW_RIPPLES ? 0.55F : 0);
        tile->paper = view_lit(tile->paper, deep);
        tile->low = view_lit(tile->low, deep);
        tile->high = view_lit(tile->high, spot->light);
    }
}

bool view_light_tiles(view_stage *stage) {
    bool ok = !stage->is_detailed || spread_firelight(stage);
    for (uint32_t i = 0; ok && stage->is_detailed && i < stage->lamp_count; i++) {
        ok = shine(stage, &stage->lamps[i]);
    }
    const bool has_viewer = ath_locate(stage->world, stage->frame.camera.viewer);
    // From afar all that is in sight keeps its own colour.
    for (int32_t i = 0; (stage->is_detailed || has_viewer) && i < stage->frame.columns * stage->frame.rows; i++) {
        view_tile *const tile = (view_tile *)stage->tiles.bytes + i;
        if (tile->flags & (VIEW_HIDDEN | VIEW_REMEMBERED)) {
            dim_tile(tile);
        } else if (stage->is_detailed) {
            light_tile(tile, (view_spot *)stage->spots.bytes + i, has_viewer ? underground : open_air);
        }
    }
    return ok;
}
