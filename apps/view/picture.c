#include "view/picture.h"

#include "view/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// At this size a frame has light, but no particles.
enum { CELL_PIXELS = 8, MOST_BEAMS = 64 };

static const view_colour spell_light = {200, 150, 255};

static int32_t divide_up(int32_t number, int32_t divisor) {
    return (number + divisor - 1) / divisor;
}

// NULL beyond the picture.
static view_look *look_in(const view_picture *picture, int32_t x, int32_t y) {
    const bool is_inside = x >= 0 && y >= 0 && x < picture->width && y < picture->height;
    return is_inside ? &picture->cells[y * picture->width + x].look : NULL;
}

static view_look *look_over(const view_picture *picture, ath_cell cell) {
    return cell.x < 0 || cell.y < 0 ? NULL : look_in(picture, cell.x / picture->scale, cell.y / picture->scale);
}

static bool paint_cells(view_picture *picture, const scn_run *run, double moment) {
    const ath_cell size = ath_grid_size(scn_world(run));
    picture->stage = picture->stage ? picture->stage : view_create_stage(0);
    if (!picture->stage) {
        return false;
    }
    view_pass_time(picture->stage, moment - picture->moment);
    picture->moment = moment;
    const view_frame *const frame =
        view_compose_cells(picture->stage, scn_world(run), &(view_camera){.cell_pixels = CELL_PIXELS},
                           (ath_window){0, 0, size.x, size.y}, picture->scale);
    for (int32_t i = 0; frame && i < picture->width * picture->height; i++) {
        picture->cells[i].look = view_look_at(run, picture->stage, i);
    }
    for (uint32_t i = 0; frame && i < frame->sprite_count; i++) {
        const view_sprite *const sprite = &frame->sprites[i];
        view_look *const look = look_over(picture, view_cell_of(sprite->at));
        if (look && !look->is_named && ath_has(scn_world(run), sprite->entity, ATH_PROJECTILE)) {
            *look = view_look_of(run, sprite->entity, *look);
        }
    }
    return frame;
}

// Scaling or a crowd must not hide what the scenario is about.
static void paint_named(const view_picture *picture, const scn_run *run) {
    ath_world *const world = scn_world(run);
    for (uint32_t i = 0; i < scn_named_count(run); i++) {
        const ath_position *const at = ath_get(world, scn_named(run, i), ATH_POSITION);
        const ath_cell cell = at ? ath_cell_at(world, at->x, at->y) : (ath_cell){-1, -1};
        view_look *const look = look_over(picture, cell);
        if (look && (!look->is_named || view_rank_of(world, scn_named(run, i)) == VIEW_CREATURE)) {
            *look = view_look_of(run, scn_named(run, i), *look);
        }
    }
}

// A streak of light that reaches the target as the cast ends.
static void paint_beam(const view_picture *picture, const ath_world *world, const ath_position *from,
                       const ath_position *to, float progress) {
    const float length = fmaxf(fabsf(to->x - from->x), fabsf(to->y - from->y)) / (float)picture->scale;
    const int32_t steps = (int32_t)fminf(length, (float)(picture->width + picture->height));
    for (int32_t step = 0; step < steps && (float)step <= progress * (float)steps; step++) {
        const float share = (float)step / (float)steps;
        const ath_cell cell = ath_cell_at(world, roundf(from->x + (to->x - from->x) * share),
                                          roundf(from->y + (to->y - from->y) * share));
        view_look *const look = look_over(picture, cell);
        if (look) {
            look->paper = view_mix(look->paper, spell_light, 0.12F + 0.6F / (1 + (progress - share) * (float)steps));
        }
    }
}

static void paint_casts(const view_picture *picture, ath_world *world) {
    ath_query query = {.with = {ATH_CASTING, ATH_POSITION}};
    for (uint32_t beams = 0; beams < MOST_BEAMS && ath_next(world, &query); beams++) {
        const ath_casting *const cast = query.values[0];
        const ath_position *const target = ath_get(world, cast->aim.target, ATH_POSITION);
        if (target) {
            paint_beam(picture, world, query.values[1], target, (float)ath_cast_progress(world, query.entity));
        }
    }
}

static bool is_taken(const view_picture *picture, uint32_t glyph) {
    bool taken = glyph <= ' ' || glyph == '.' || text_is_control(glyph);
    for (uint32_t i = 0; i < picture->key_count; i++) {
        taken |= picture->keys[i].plain_glyph == glyph;
    }
    return taken;
}

// Its own glyph, or else its initial (but not a stage's) or the first spare mark that is free.
static uint32_t choose_plain_glyph(const view_picture *picture, const view_key *key) {
    char choices[sizeof key->label + 64];
    (void)snprintf(choices, sizeof choices, "%.1s%s", key->look.state ? "" : key->label,
                   ";:+=&!$0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ<>/?");
    uint32_t glyph = key->look.glyph;
    for (const char *next = choices; *next && is_taken(picture, glyph); next++) {
        glyph = *next & 0x80 ? ' ' : (uint32_t)*next;
    }
    return glyph;
}

// NULL when the key is full.
static view_key *key_for(view_picture *picture, const view_look *look) {
    const uint64_t identity =
        (ath_name_hash(look->name) * 31 + ath_name_hash(look->state ? look->state : "")) * 31 + look->glyph;
    for (uint32_t i = 0; i < picture->key_count; i++) {
        if (picture->keys[i].identity == identity) {
            return &picture->keys[i];
        }
    }
    if (picture->key_count == VIEW_MOST_KEYS) {
        return NULL;
    }
    view_key key = {.look = *look, .identity = identity};
    text_line label = {0};
    text_format(&label, "%.20s%s%.40s", look->state ? look->state : "", look->state ? " " : "", look->name);
    (void)snprintf(key.label, sizeof key.label, "%.99s", label.text);
    key.plain_glyph = choose_plain_glyph(picture, &key);
    key.look.name = key.look.state = NULL;
    picture->keys[picture->key_count] = key;
    return &picture->keys[picture->key_count++];
}

static void fill_key(view_picture *picture, bool with_named) {
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        view_cell *const cell = &picture->cells[i];
        if (cell->look.is_named != with_named) {
            continue;
        }
        view_key *const key = cell->look.name ? key_for(picture, &cell->look) : NULL;
        cell->plain_glyph = key ? key->plain_glyph : cell->look.glyph;
        if (key) {
            key->is_shown = true;
        }
    }
}

bool view_paint(view_picture *picture, const scn_run *run, ath_cell room, double moment) {
    const ath_cell size = ath_grid_size(scn_world(run));
    const int32_t across = divide_up(size.x, GREATER(room.x, 1));
    const int32_t down = divide_up(size.y, GREATER(room.y, 1));
    const int32_t scale = across > down ? across : GREATER(down, 1);
    const ath_cell scaled = {divide_up(size.x, scale), divide_up(size.y, scale)};
    view_cell *const cells = realloc(picture->cells, ((size_t)scaled.x * (size_t)scaled.y + 1) * sizeof *cells);
    if (!cells) {
        return false;
    }
    picture->cells = cells;
    picture->width = scaled.x;
    picture->height = scaled.y;
    picture->scale = scale;
    for (uint32_t i = 0; i < picture->key_count; i++) {
        picture->keys[i].is_shown = false;
    }
    if (!paint_cells(picture, run, moment)) {
        return false;
    }
    paint_named(picture, run);
    fill_key(picture, true);
    fill_key(picture, false);
    paint_casts(picture, scn_world(run));
    return true;
}

void view_free_picture(view_picture *picture) {
    free(picture->cells);
    view_destroy_stage(picture->stage);
    picture->cells = NULL;
    picture->stage = NULL;
}
