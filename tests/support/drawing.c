#include "support/drawing.h"

#include <string.h>

void make_solid(ath_world *world, int32_t x, int32_t y) {
    assert_ok(ath_set_terrain(world, x, y, &(ath_terrain){.solid = true}));
}

ath_cell cell_of(const ath_world *world, ath_entity entity) {
    const ath_position *const position = ath_locate(world, entity);
    assert_non_null(position);
    return ath_cell_at(world, position->x, position->y);
}

static void draw(ath_world *world, char mark, int32_t x, int32_t y) {
    if (mark == '#') {
        make_solid(world, x, y);
    } else if (mark == '~') {
        assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, "lava"), ATH_UNIT / 2, x, y));
    } else if (mark == '+' || mark == '*') {
        const ath_entity door = spawn_at(world, "door", (float)x, (float)y);
        ath_openable openable = *(const ath_openable *)ath_get(world, door, ATH_OPENABLE);
        openable.locked = mark == '*';
        assert_ok(ath_set(world, door, ATH_OPENABLE, &openable));
    }
}

ath_world *world_drawn(const char *picture, const char *text, const ath_world_def *def) {
    ath_world_def sized = def ? *def : ath_default_world_def();
    sized.width = (int32_t)strcspn(picture, "\n");
    sized.height = (int32_t)strlen(picture) / (sized.width + 1);
    ath_world *const world = world_with(text, &sized);
    for (int32_t y = 0; y < sized.height; y++) {
        for (int32_t x = 0; x < sized.width; x++) {
            draw(world, picture[y * (sized.width + 1) + x], x, y);
        }
    }
    return world;
}
