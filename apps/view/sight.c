// What a viewer sees, and what it remembers of the rest.
#include "view/scene.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK = 16 }; // the side of a block of memory, in cells

static const view_colour lantern = {330, 270, 170};

view_field view_field_from(view_stage *stage, ath_cell from, int32_t reach) {
    const ath_window window = {from.x - reach, from.y - reach, 2 * reach + 1, 2 * reach + 1};
    const size_t size = (size_t)window.width * (size_t)window.height;
    uint8_t *const cells = view_reserve(&stage->scratch, size);
    const ath_cell grid = ath_grid_size(stage->world);
    const bool is_on_map = from.x >= 0 && from.y >= 0 && from.x < grid.x && from.y < grid.y;
    if (cells && !(is_on_map && ath_field_of_view(stage->world, from, (float)reach, &window, cells) == ATH_OK)) {
        memset(cells, ATH_UNSEEN, size);
    }
    return (view_field){window, cells};
}

static uint8_t visibility_in(const view_field *seen, ath_cell cell) {
    const int32_t x = cell.x - seen->window.x;
    const int32_t y = cell.y - seen->window.y;
    const bool is_inside = x >= 0 && y >= 0 && x < seen->window.width && y < seen->window.height;
    return is_inside ? seen->cells[y * seen->window.width + x] : (uint8_t)ATH_UNSEEN;
}

static size_t count_blocks(ath_cell size) {
    return (size_t)(size.x / BLOCK + 1) * (size_t)(size.y / BLOCK + 1);
}

static view_memory **block_of(const view_stage *stage, ath_cell cell) {
    return &stage->memory[cell.y / BLOCK * (stage->memory_size.x / BLOCK + 1) + cell.x / BLOCK];
}

static int32_t place_in_block(ath_cell cell) {
    return cell.y % BLOCK * BLOCK + cell.x % BLOCK;
}

void view_forget(view_stage *stage) {
    for (size_t i = 0; stage->memory && i < count_blocks(stage->memory_size); i++) {
        free(stage->memory[i]);
    }
    free((void *)stage->memory);
    stage->memory = NULL;
    stage->memory_size = (ath_cell){0, 0};
}

const view_memory *view_recall(const view_stage *stage, ath_cell cell) {
    const view_memory *const block = *block_of(stage, cell);
    return block && block[place_in_block(cell)].is_known ? &block[place_in_block(cell)] : NULL;
}

// A creature will not have stayed where it was seen, so it is not remembered while it lives.
static bool remember_cell(view_stage *stage, ath_cell cell, const view_tile *tile, const view_spot *spot) {
    view_memory **const block = block_of(stage, cell);
    *block = *block ? *block : calloc((size_t)BLOCK * BLOCK, sizeof **block);
    if (!*block) {
        return false;
    }
    view_memory *const memory = &(*block)[place_in_block(cell)];
    *memory = (view_memory){*tile, spot->level, .is_known = true};
    if (spot->thing && (spot->rank == VIEW_CORPSE || !ath_has(stage->world, spot->thing, ATH_CREATURE))) {
        memory->thing = view_mark_of(stage->world, spot->thing);
        memory->door = view_door_of(stage->world, spot->thing, cell);
    }
    return true;
}

// The viewer may see further than the frame reaches, so its cells are laid for themselves.
static bool remember(view_stage *stage, const view_field *seen) {
    const ath_cell size = ath_grid_size(stage->world);
    if (!stage->memory || size.x != stage->memory_size.x || size.y != stage->memory_size.y) {
        view_forget(stage);
        stage->memory = (view_memory **)calloc(count_blocks(size), sizeof(view_memory *));
        stage->memory_size = size;
    }
    const ath_cell first = {GREATER(seen->window.x, 0), GREATER(seen->window.y, 0)};
    const int32_t columns = GREATER(LESSER(seen->window.x + seen->window.width, size.x) - first.x, 0);
    const int32_t rows = GREATER(LESSER(seen->window.y + seen->window.height, size.y) - first.y, 0);
    const view_frame area = {.window = {first.x, first.y, columns, rows}, 1, columns, rows};
    view_tile *const tiles = view_reserve(&stage->seen_tiles, (size_t)columns * (size_t)rows * sizeof *tiles);
    view_spot *const spots = view_reserve(&stage->seen_spots, (size_t)columns * (size_t)rows * sizeof *spots);
    bool ok = stage->memory && tiles && spots && view_lay_ground(stage, &area, tiles, spots);
    for (int32_t i = 0; ok && i < columns * rows; i++) {
        const ath_cell cell = {first.x + i % columns, first.y + i / columns};
        ok = visibility_in(seen, cell) == ATH_UNSEEN || remember_cell(stage, cell, &tiles[i], &spots[i]);
    }
    return ok;
}

// The spot keeps its light, so that a fire round the corner still shines on what is in sight.
static void show_as_remembered(const view_memory *memory, view_tile *tile, view_spot *spot) {
    if (memory) {
        *tile = memory->tile;
        spot->level = memory->level;
    }
    tile->flags |= memory ? VIEW_REMEMBERED : VIEW_HIDDEN;
}

bool view_find_visible(view_stage *stage) {
    const view_frame *const frame = &stage->frame;
    view_point eye;
    if (!view_true_place(stage->world, frame->camera.viewer, &eye)) {
        return true;
    }
    const ath_creature *const creature = ath_get(stage->world, frame->camera.viewer, ATH_CREATURE);
    const float sight = creature ? view_clamp(creature->sight, 1, VIEW_LONGEST_REACH) : VIEW_LONGEST_REACH;
    const bool is_blind = ath_is_controlled(stage->world, frame->camera.viewer, ATH_BLIND);
    const view_field seen = view_field_from(stage, view_cell_of(eye), is_blind ? 1 : (int32_t)sight);
    if (!seen.cells || !remember(stage, &seen)) {
        return false;
    }
    view_tile *tile = stage->tiles.bytes;
    view_spot *spot = stage->spots.bytes;
    for (int32_t row = 0; row < frame->rows; row++) {
        for (int32_t column = 0; column < frame->columns; column++, spot++, tile++) {
            const ath_cell cell = view_cell_of_tile(frame, column, row);
            spot->visibility = visibility_in(&seen, cell);
            if (spot->visibility == ATH_UNSEEN) {
                show_as_remembered(view_recall(stage, cell), tile, spot);
            }
        }
    }
    view_add_lamp(stage, (view_lamp){view_place_of(stage, stage->world, frame->camera.viewer),
                                     view_scale(lantern, 0.9F + 0.1F * view_flicker(1, stage->now * 3)), 11});
    return true;
}
