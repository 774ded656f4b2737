// The brushes that content allows, and what they do to a cell.
#include "game/state.h"
#include "scenario/format.h"
#include "scenario/run.h"

#include <stdio.h>

enum { FLOOR_STEPS = 10 };

typedef struct palette {
    const ath_content *content;
    game_brush *brushes;
    uint32_t count, capacity;
} palette;

static void add(palette *all, game_brush brush, const char *name) {
    text_line label = {0};
    game_add_words(&label, name);
    if (all->count < all->capacity) {
        (void)snprintf(brush.label, sizeof brush.label, "%.63s", label.text);
        all->brushes[all->count] = brush;
    }
    all->count++;
}

static void add_materials(palette *all, game_brush_kind kind) {
    for (ath_id id = 1; id <= ath_count_of(all->content, ATH_KIND_MATERIAL); id++) {
        const ath_material *const material = ath_definition(all->content, ATH_KIND_MATERIAL, id);
        if (scn_is_fluid(all->content, id) == (kind == GAME_FLUID)) {
            add(all,
                (game_brush){kind, id, .glyph = ath_content_string(all->content, material->appearance.glyph),
                             .tint = ath_content_string(all->content, material->appearance.tint)},
                ath_name_of(all->content, ATH_KIND_MATERIAL, id));
        }
    }
}

// A prefab may get its looks from a stage, so each is spawned to see.
static void add_prefabs(palette *all, ath_content *content) {
    ath_world *const studio = ath_create_world(content, NULL);
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_PREFAB); id++) {
        if (ath_origin_of(content, ATH_KIND_PREFAB, id) == ATH_FROM_MENTION) {
            continue;
        }
        const ath_appearance *const look = studio ? ath_get(studio, ath_spawn(studio, id), ATH_APPEARANCE) : NULL;
        add(all,
            (game_brush){GAME_PREFAB, id, .glyph = ath_content_string(content, look ? look->glyph : 0),
                         .tint = ath_content_string(content, look ? look->tint : 0)},
            ath_name_of(content, ATH_KIND_PREFAB, id));
    }
    ath_destroy_world(studio);
}

static ath_amount height_of(const ath_content *content, ath_id step) {
    return ath_get_settings(content)->ceiling * step / FLOOR_STEPS;
}

uint32_t game_list_brushes(const game_session *game, game_brush *brushes, uint32_t capacity) {
    palette all = {game->content, brushes, 0, capacity};
    add(&all, (game_brush){GAME_ERASE, .glyph = "x", .tint = "#e06c6c"}, "eraser");
    add(&all, (game_brush){GAME_WALL, .glyph = "#", .tint = "#a89f94"}, "wall");
    add(&all, (game_brush){GAME_FIRE, .glyph = "^", .tint = "#ff8a1f"}, "fire");
    add_materials(&all, GAME_FLUID);
    add_prefabs(&all, game->content);
    for (ath_id step = 0; step < FLOOR_STEPS; step++) {
        text_line label = {0};
        text_add(&label, "floor at ");
        text_add_amount(&label, height_of(game->content, step));
        add(&all, (game_brush){GAME_FLOOR, step, .glyph = ".", .tint = "#c9bfae"}, label.text);
    }
    add_materials(&all, GAME_SUBSTANCE);
    return all.count;
}

static void erase(game_session *game, ath_cell cell) {
    ath_entity found[GAME_MOST_IN_CELL];
    // What is destroyed may drop things, so this goes on until the cell is empty.
    for (bool has_erased = true; has_erased;) {
        has_erased = false;
        for (uint32_t i = game_things_at(game, cell, found); i--;) {
            has_erased |= found[i] != game->player && ath_destroy(game->world, found[i]) == ATH_OK;
        }
    }
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_MATERIAL); id++) {
        const ath_amount depth = ath_fluid_depth(game->world, id, cell.x, cell.y);
        if (depth) {
            ath_drain_fluid(game->world, id, depth, cell.x, cell.y, NULL);
        }
    }
}

// A stroke passes over a cell many times, and should leave one thing there.
static void place(game_session *game, ath_id prefab, ath_cell cell) {
    ath_entity found[GAME_MOST_IN_CELL];
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        if (ath_is_alive(game->world, found[i]) && scn_is_a(game->run, found[i], prefab)) {
            return;
        }
    }
    ath_spawn_at(game->world, prefab, (float)cell.x, (float)cell.y);
}

static void transmute(game_session *game, ath_id material, ath_cell cell) {
    const ath_entity thing = game_thing_at(game, cell);
    if (thing) {
        ath_set(game->world, thing, ATH_MATERIAL, &material);
        ath_set(game->world, thing, ATH_CALCULATE_FLAMMABILITY, NULL);
    }
}

static void paint_cell(game_session *game, const game_brush *brush, ath_cell cell) {
    ath_terrain terrain = ath_get_terrain(game->world, cell.x, cell.y);
    ath_cell player;
    const bool has_player = game_cell_of(game, game->player, &player) && player.x == cell.x && player.y == cell.y;
    if (brush->kind == GAME_ERASE || (brush->kind == GAME_WALL && !has_player)) {
        erase(game, cell);
        terrain.solid = brush->kind == GAME_WALL;
        ath_set_terrain(game->world, cell.x, cell.y, &terrain);
    } else if (brush->kind == GAME_FLOOR) {
        ath_set_terrain(game->world, cell.x, cell.y, &(ath_terrain){height_of(game->content, brush->id), false});
    } else if (terrain.solid) {
        return;
    } else if (brush->kind == GAME_FIRE) {
        ath_ignite_cell(game->world, cell.x, cell.y, 0);
    } else if (brush->kind == GAME_FLUID) {
        ath_pour_fluid(game->world, brush->id, ATH_UNIT, cell.x, cell.y);
    } else if (brush->kind == GAME_PREFAB) {
        place(game, brush->id, cell);
    } else if (brush->kind == GAME_SUBSTANCE) {
        transmute(game, brush->id, cell);
    }
}

void game_paint(game_session *game, const game_brush *brush, ath_cell centre, int32_t radius) {
    const ath_cell size = ath_grid_size(game->world);
    for (int32_t y = GREATER(centre.y - radius, 0); y <= LESSER(centre.y + radius, size.y - 1); y++) {
        for (int32_t x = GREATER(centre.x - radius, 0); x <= LESSER(centre.x + radius, size.x - 1); x++) {
            if ((x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= radius * radius + radius / 2) {
                paint_cell(game, brush, (ath_cell){x, y});
            }
        }
    }
    game->is_set_up |= game->pace.is_paused;
    game_pass_time(game, 0);
}
