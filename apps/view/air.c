// What rises from the ground: flames, embers, and billows of gas.
#include "view/scene.h"

#include <math.h>

// The rest are for actors and bursts.
enum { MOST_AIR_SPRITES = VIEW_MOST_SPRITES / 2, LEAST_PIXELS = 9 };

typedef struct life {
    float age;     // from 0 to 1
    uint32_t seed; // another in each life
} life;

static life life_of(const view_stage *stage, uint32_t seed, double seconds) {
    const double lives = stage->now / seconds + view_roll(seed, 20);
    const int64_t whole = (int64_t)lives;
    return (life){(float)(lives - (double)whole), view_hash((int32_t)(whole & INT32_MAX), 1, seed)};
}

static float arch(float age) {
    return 4 * age * (1 - age);
}

static void show_flames(view_stage *stage, view_point at, uint32_t seed) {
    for (uint32_t i = 0; i < 2; i++) {
        const life tongue = life_of(stage, seed + 2 * i, i ? 0.7 : 1.1);
        const float size = (i ? 0.8F : 1.25F) * (0.55F + 0.45F * arch(tongue.age)) + view_roll(tongue.seed, 2) * 0.4F;
        const view_point foot = {at.x + (view_roll(tongue.seed, 1) - 0.5F) * 0.7F,
                                 at.y + 0.5F - view_roll(tongue.seed, 3) * 0.4F - tongue.age * 0.2F};
        view_add_sprite(stage, (view_sprite){VIEW_FLAME,
                                             {foot.x, foot.y - size * 0.4F},
                                             size,
                                             VIEW_WHITE,
                                             view_ease(arch(tongue.age) * 1.5F),
                                             life_of(stage, tongue.seed, 0.45).age});
    }
}

static void show_ember(view_stage *stage, view_point at, uint32_t seed, float chance) {
    static const view_colour hot = {255, 220, 120}, cooling = {255, 80, 20};
    const life ember = life_of(stage, seed + 6, 1.7);
    if (view_roll(ember.seed, 0) < chance) {
        const float drift = (view_roll(ember.seed, 1) - 0.3F) * 1.4F * ember.age + sinf(ember.age * 9) * 0.08F;
        view_add_sprite(stage, (view_sprite){VIEW_GLOW,
                                             {at.x + drift, at.y - ember.age * 2.3F},
                                             0.3F,
                                             view_mix(hot, cooling, ember.age),
                                             view_ease((1 - ember.age) * 2.5F)});
    }
}

static void show_billow(view_stage *stage, const view_tile *tile, view_point at, uint32_t seed) {
    const life billow = life_of(stage, seed + 8, 2.8);
    if (view_roll(billow.seed, 0) < 0.55F) {
        const view_point place = {at.x + view_roll(billow.seed, 1) - 0.5F + billow.age * 0.3F,
                                  at.y + 0.3F - billow.age};
        view_add_sprite(stage, (view_sprite){VIEW_PUFF, place, 1.5F + billow.age * 0.8F, view_scale(tile->haze, 1.1F),
                                             arch(billow.age) * tile->haze_share, view_roll(billow.seed, 2)});
    }
}

static bool has_room_for_air(const view_frame *frame, view_point at) {
    if (frame->camera.cell_pixels < LEAST_PIXELS || frame->sprite_count > MOST_AIR_SPRITES) {
        return false;
    }
    const view_point pixel = view_pixel_of(&frame->camera, at);
    const float margin = 2 * (float)frame->camera.cell_pixels;
    return pixel.x >= -margin && pixel.y >= -margin && pixel.x <= (float)frame->camera.width + margin &&
           pixel.y <= (float)frame->camera.height + margin;
}

// The fires in sight are heard as one, from their middle.
void view_show_air(view_stage *stage) {
    const view_frame *const frame = &stage->frame;
    const view_tile *tile = frame->tiles;
    view_point sum = {0, 0};
    float fires = 0;
    for (int32_t row = 0; row < frame->rows; row++) {
        for (int32_t column = 0; column < frame->columns; column++, tile++) {
            const bool burns = tile->flags & VIEW_BURNING;
            if (tile->flags & (VIEW_HIDDEN | VIEW_REMEMBERED) ||
                !(burns || tile->surface == VIEW_CRUST || tile->haze_share > 0.1F)) {
                continue;
            }
            const ath_cell cell = view_cell_of_tile(frame, column, row);
            const view_point at = view_middle_of(cell);
            sum = view_along(sum, at, burns);
            fires += (float)burns;
            if (!has_room_for_air(frame, at)) {
                continue;
            }
            const uint32_t seed = view_hash(cell.x, cell.y, stage->seed);
            if (tile->haze_share > 0.1F) {
                show_billow(stage, tile, at, seed);
            }
            if (burns) {
                show_flames(stage, at, seed);
            }
            show_ember(stage, at, seed, burns ? 0.45F : tile->surface == VIEW_CRUST ? 0.14F : 0);
        }
    }
    view_set_blaze(stage->mixer, view_along((view_point){0, 0}, sum, 1 / GREATER(fires, 1)),
                   sqrtf(fires / (fires + 20)));
}
