// Tiles before they are lit: terrain, scenery, liquids from the bottom up, fire and gas.
#include "view/scene.h"

enum { MOST_IN_A_CELL = 32, TERRAIN_PLANES = 2 };

static const view_colour low_floor = {74, 76, 92}, high_floor = {150, 130, 112}, soil = {52, 44, 36};
static const view_colour cool_rock = {104, 104, 120}, warm_rock = {118, 110, 108};
static const view_colour blaze = {255, 226, 110}, firelight = {255, 146, 30}, coals = {190, 52, 8};

typedef struct layer {
    ath_id id;
    const ath_material *material;
    view_mark mark;
    uint16_t *depths; // of the row
} layer;

// One row of cells at a time, so that memory follows the width of the view.
typedef struct strip {
    uint16_t *floors, *states;
    layer layers[ATH_MAX_FLUIDS]; // liquids, densest first, then gases
    uint32_t layer_count;
    int32_t left; // the column that the planes start at
    float ceiling;
} strip;

static bool lies_under(const ath_material *a, const ath_material *b) {
    return a->gas.rate == 0 && (b->gas.rate > 0 || a->flows.density > b->flows.density);
}

static void list_layers(strip *row, const ath_content *content) {
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_MATERIAL) && row->layer_count < ATH_MAX_FLUIDS; id++) {
        const ath_material *const material = ath_definition(content, ATH_KIND_MATERIAL, id);
        if (material->flows.rate > 0) {
            uint32_t at = row->layer_count++;
            for (; at > 0 && lies_under(material, row->layers[at - 1].material); at--) {
                row->layers[at] = row->layers[at - 1];
            }
            row->layers[at] = (layer){id, material, view_mark_of_material(content, id)};
        }
    }
}

static void set_paper(view_tile *tile, view_colour paper, float contrast) {
    tile->paper = paper;
    tile->low = view_scale(paper, 1 - contrast);
    tile->high = view_scale(paper, 1 + contrast);
}

static void lay_terrain(view_tile *tile, view_spot *spot, const strip *row, int32_t at, uint32_t seed) {
    const float grain = view_roll(seed, 1);
    if (row->states[at] & ATH_CELL_SOLID) {
        const view_colour rock = view_scale(view_mix(cool_rock, warm_rock, grain), 0.95F + view_roll(seed, 2) * 0.1F);
        *tile = (view_tile){'#', view_scale(rock, 1.35F), .flags = VIEW_WALL, .surface = VIEW_ROCK};
        set_paper(tile, rock, 0.75F);
        *spot = (view_spot){.level = row->ceiling * 2, .visibility = ATH_SEEN, .stops_light = true};
        return;
    }
    *spot = (view_spot){.level = (float)row->floors[at] / ATH_UNIT, .visibility = ATH_SEEN};
    const view_colour stone = view_mix(low_floor, high_floor, spot->level / row->ceiling * 1.4F);
    *tile = (view_tile){'.', view_scale(stone, 1.5F), .surface = VIEW_PAVING};
    set_paper(tile, view_scale(stone, 0.66F + grain * 0.12F), 0.6F);
}

// Scenery colours its ground, a little unevenly, so that a field of it reads as one.
static void lay_scenery(view_tile *tile, const view_stage *stage, ath_entity entity, ath_cell cell, uint32_t seed) {
    const view_mark mark = view_mark_of(stage->world, entity);
    const float patch = stage->is_detailed ? view_hills((float)cell.x / 3.3F, (float)cell.y / 3.3F, 4096, 5) : 0.5F;
    const view_colour cast = {215 + 70 * patch, 255, 290 - 100 * patch};
    tile->glyph = mark.glyph;
    tile->entity = entity;
    tile->ink = view_scale(view_lit(mark.colour, cast), 0.8F + view_roll(seed, 3) * 0.35F);
    tile->surface = VIEW_SOIL;
    const view_colour earth = view_mix(view_mix(tile->paper, soil, 0.8F), tile->ink, 0.2F + patch * 0.08F);
    set_paper(tile, view_scale(earth, 0.8F), 0.4F);
}

// Returns whether one of them is on fire.
static bool lay_entities(view_tile *tile, view_spot *spot, const view_stage *stage, ath_cell cell, uint32_t seed) {
    ath_world *const world = stage->world;
    ath_entity found[MOST_IN_A_CELL];
    const uint32_t all = ath_entities_at(world, cell.x, cell.y, found, MOST_IN_A_CELL);
    ath_entity scenery = 0;
    bool burns = false;
    for (uint32_t i = 0; i < LESSER(all, (uint32_t)MOST_IN_A_CELL); i++) {
        const view_rank rank = view_rank_of(world, found[i]);
        burns |= ath_has(world, found[i], ATH_ON_FIRE);
        if (rank == VIEW_SCENERY) {
            scenery = found[i];
        } else if (rank >= spot->rank && rank != VIEW_MISSILE) {
            spot->rank = (uint8_t)rank;
            spot->thing = found[i];
        }
    }
    if (scenery) {
        lay_scenery(tile, stage, scenery, cell, seed);
    }
    spot->stops_light |= all && stage->is_detailed && ath_get_passage(world, cell.x, cell.y) & ATH_PASSAGE_OPAQUE;
    return burns;
}

// What burns for ever shines. It has a dark crust where it lies thin.
static void lay_melt(view_tile *tile, view_spot *spot, view_colour tint, float depth, float swell) {
    const float heat = depth / (depth + 0.7F) * (0.85F + swell * 0.3F);
    const view_colour deep = {tint.red * 0.8F, tint.green * 0.42F, tint.blue * 0.3F};
    tile->low = view_mix(view_add(view_scale(deep, 0.16F), (view_colour){14, 8, 10}), deep, heat * heat * 1.3F);
    tile->high = view_mix(tint, blaze, heat * 1.1F);
    tile->paper = view_mix(tile->low, tile->high, 0.4F);
    tile->ink = tile->high;
    tile->surface = VIEW_CRUST;
    spot->light = view_scale(view_mix(tint, firelight, 0.5F), 0.7F + heat * 0.8F);
    spot->shines = true;
}

// What lies below shows through shallows, and depths are dark. A film only stains the ground.
static void lay_liquid(view_tile *tile, view_spot *spot, const layer *liquid, float depth, float swell) {
    const view_colour tint = liquid->mark.colour;
    spot->level += depth;
    tile->flags |= VIEW_LIQUID;
    tile->material = liquid->id;
    tile->entity = 0;
    tile->glyph = liquid->mark.glyph;
    if (liquid->material->burns.always) {
        lay_melt(tile, spot, tint, depth, swell);
        return;
    }
    const view_colour body = view_scale(tint, (0.42F + 0.6F / (1 + depth * 0.9F)) * (0.95F + swell * 0.1F));
    const bool is_film = depth < 0.12F && !spot->shines;
    set_paper(tile, view_mix(tile->paper, body, is_film ? 0.25F + depth * 3 : 0.55F + depth * 0.6F), 0.4F);
    tile->ink = view_mix(view_mix(tile->paper, tint, 0.7F), VIEW_WHITE, 0.1F + swell * 0.25F);
    if (!is_film) {
        tile->low = view_scale(tile->paper, 0.8F);
        tile->high =
            view_add(view_scale(tile->paper, 1.45F), view_scale((view_colour){34, 50, 44}, 0.5F + swell * 0.6F));
        tile->surface = VIEW_RIPPLES;
    }
    spot->light = view_scale(spot->light, 0.5F);
}

// A wisp tints what lies under it, and a cloud covers it.
static void lay_gas(view_tile *tile, const layer *gas, float depth, float swell) {
    const float thickness = depth * ATH_UNIT / (float)GREATER(gas->material->gas.thick_at, 1);
    const float share = thickness / (thickness + 0.6F) * (0.58F + swell * 0.2F);
    const float total = share + tile->haze_share * (1 - share);
    tile->haze = view_mix(tile->haze, gas->mark.colour, share / total);
    tile->haze_share = total;
    if (thickness >= 1 && share * 2 > total) {
        tile->gas = gas->id;
    }
}

static void lay_fire(view_tile *tile, view_spot *spot, float heat) {
    tile->flags |= VIEW_BURNING;
    tile->low = view_mix(view_scale(tile->low, 0.5F), coals, 0.12F + heat * 0.1F);
    tile->high = view_mix(view_scale(coals, 0.75F), firelight, heat * 0.35F);
    tile->paper = view_mix(coals, firelight, heat * 0.7F);
    tile->ink = view_mix(firelight, blaze, heat);
    spot->light = view_scale(firelight, 0.9F + heat * 0.8F);
    spot->shines = true;
}

static void lay_cell(const view_stage *stage, const strip *row, view_tile *tile, view_spot *spot, ath_cell cell) {
    const int32_t at = cell.x - row->left;
    const uint32_t seed = view_hash(cell.x, cell.y, stage->seed);
    lay_terrain(tile, spot, row, at, seed);
    bool burns = lay_entities(tile, spot, stage, cell, seed);
    for (const layer *fluid = row->layers; fluid < row->layers + row->layer_count; fluid++) {
        if (!fluid->depths[at]) {
            continue;
        }
        const float depth = (float)fluid->depths[at] / ATH_UNIT;
        const float swell = stage->is_detailed ? view_flicker(seed, stage->now * 0.9) : 0.5F;
        if (fluid->material->gas.rate > 0) {
            lay_gas(tile, fluid, depth, swell);
        } else {
            lay_liquid(tile, spot, fluid, depth, swell);
        }
        burns |=
            row->states[at] & ATH_CELL_BURNING && fluid->material->burns.fuel > 0 && !fluid->material->burns.always;
    }
    if (burns && tile->surface != VIEW_CRUST) {
        lay_fire(tile, spot, view_flicker(seed, stage->now * 7));
    }
}

static bool is_wall(const view_stage *stage, int32_t column, int32_t row) {
    const view_frame *const frame = &stage->frame;
    return column < 0 || row < 0 || column >= frame->columns || row >= frame->rows ||
           frame->tiles[row * frame->columns + column].flags & VIEW_WALL;
}

// A wall shows its face to the south, and sinks into darkness away from open ground.
static void shape_wall(const view_stage *stage, view_tile *tile, int32_t column, int32_t row) {
    bool is_buried = true;
    for (int32_t i = 0; i < 9 && is_buried; i++) {
        is_buried = is_wall(stage, column + i % 3 - 1, row + i / 3 - 1);
    }
    if (is_buried) {
        set_paper(tile, view_scale(tile->paper, 0.3F), 0.7F);
        tile->ink = view_scale(tile->paper, 1.6F);
    } else if (!is_wall(stage, column, row + 1)) {
        tile->surface = VIEW_MASONRY;
    }
}

static float shadow_from(float above) {
    return above > 0 ? 0.62F * above / (above + 0.7F) : 0;
}

// Colour changes gently across a pool or a meadow, and not in steps.
static void blend_with(view_tile *tile, const view_tile *neighbour) {
    if (tile->surface == neighbour->surface && tile->surface != VIEW_PAVING && tile->material == neighbour->material &&
        tile->flags == neighbour->flags) {
        tile->low = view_mix(tile->low, neighbour->low, 0.28F);
        tile->high = view_mix(tile->high, neighbour->high, 0.28F);
    }
}

void view_give_depth(const view_stage *stage) {
    const int32_t columns = stage->frame.columns;
    view_tile *tile = stage->tiles.bytes;
    const view_spot *spot = stage->spots.bytes;
    for (int32_t row = 0; row < stage->frame.rows; row++) {
        for (int32_t column = 0; column < columns; column++, tile++, spot++) {
            if (tile->flags & VIEW_WALL) {
                shape_wall(stage, tile, column, row);
            } else if (stage->is_detailed) {
                tile->north_shadow = row ? shadow_from(spot[-columns].level - spot->level) : 0;
                tile->west_shadow = column ? shadow_from(spot[-1].level - spot->level) * 0.8F : 0;
                blend_with(tile, tile + (column + 1 < columns));
                blend_with(tile, row + 1 < stage->frame.rows ? tile + columns : tile);
                blend_with(tile, tile - (column > 0));
                blend_with(tile, row ? tile - columns : tile);
            }
        }
    }
}

static bool read_strip(strip *row, ath_world *world, int32_t x, int32_t y, int32_t width) {
    bool ok = ath_read_floors(world, x, y, width, 1, row->floors) == ATH_OK &&
              ath_read_cells(world, x, y, width, 1, row->states) == ATH_OK;
    for (uint32_t i = 0; ok && i < row->layer_count; i++) {
        ok = ath_read_fluid(world, row->layers[i].id, x, y, width, 1, row->layers[i].depths) == ATH_OK;
    }
    return ok;
}

bool view_lay_ground(view_stage *stage, const view_frame *area, view_tile *tiles, view_spot *spots) {
    const ath_content *const content = ath_world_content(stage->world);
    const size_t width = (size_t)area->window.width;
    strip row = {.left = area->window.x, .ceiling = (float)ath_get_settings(content)->ceiling / ATH_UNIT};
    list_layers(&row, content);
    row.floors = view_reserve(&stage->planes, (TERRAIN_PLANES + row.layer_count) * width * sizeof *row.floors);
    if (!row.floors) {
        return false;
    }
    row.states = row.floors + width;
    for (uint32_t i = 0; i < row.layer_count; i++) {
        row.layers[i].depths = row.floors + (TERRAIN_PLANES + i) * width;
    }
    for (int32_t y = 0; width && y < area->rows; y++) {
        if (!read_strip(&row, stage->world, area->window.x, view_cell_of_tile(area, 0, y).y, area->window.width)) {
            return false;
        }
        for (int32_t x = 0; x < area->columns; x++) {
            lay_cell(stage, &row, tiles++, spots++, view_cell_of_tile(area, x, y));
        }
    }
    return true;
}
