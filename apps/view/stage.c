#include "view/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Light reaches into the viewport from this many cells beyond it.
enum { MARGIN = 5, LEAST_DETAILED_PIXELS = 6, MOST_TILES = 44000 };

// The clock starts late, so that 0 is long ago.
static const double dawn = 100, longest_pause = 3600;
static const float farthest_camera = 1e6F;

view_stage *view_create_stage(uint32_t seed) {
    view_stage *const stage = calloc(1, sizeof *stage);
    view_mixer *const mixer = stage ? view_create_mixer() : NULL;
    if (!mixer) {
        free(stage);
        return NULL;
    }
    stage->seed = seed;
    stage->now = dawn;
    stage->frame_count = 1;
    stage->mixer = mixer;
    return stage;
}

void view_destroy_stage(view_stage *stage) {
    if (stage) {
        free(stage->mixer);
        view_forget(stage);
        free(stage->seen_tiles.bytes);
        free(stage->seen_spots.bytes);
        free(stage->tiles.bytes);
        free(stage->spots.bytes);
        free(stage->planes.bytes);
        free(stage->scratch.bytes);
        free(stage);
    }
}

void view_reset(view_stage *stage) {
    memset(stage->actors, 0, sizeof stage->actors);
    stage->burst_count = stage->number_count = 0;
    stage->busy_until = 0;
    view_hush(stage->mixer);
}

void view_pass_time(view_stage *stage, double seconds) {
    stage->now += seconds > 0 ? LESSER(seconds, longest_pause) : 0;
}

void view_keep_busy(view_stage *stage, double seconds) {
    stage->busy_until = GREATER(stage->busy_until, stage->now + seconds);
}

bool view_is_busy(const view_stage *stage) {
    return stage->now < stage->busy_until;
}

view_mixer *view_mixer_of(view_stage *stage) {
    return stage->mixer;
}

void *view_reserve(view_buffer *buffer, size_t size) {
    if (size >= buffer->size) {
        free(buffer->bytes);
        buffer->size = size + size / 8 + 1;
        buffer->bytes = malloc(buffer->size);
        buffer->size = buffer->bytes ? buffer->size : 0;
    }
    return buffer->bytes;
}

void view_add_sprite(view_stage *stage, view_sprite sprite) {
    if (stage->frame.sprite_count < VIEW_MOST_SPRITES && sprite.opacity > 0.01F) {
        stage->sprites[stage->frame.sprite_count++] = sprite;
    }
}

const view_spot *view_spot_in_sight(const view_stage *stage, view_point place) {
    const view_tile *const tile = view_tile_at(&stage->frame, view_cell_of(place));
    const view_spot *const spot = tile ? (const view_spot *)stage->spots.bytes + (tile - stage->frame.tiles) : NULL;
    return spot && spot->visibility != ATH_UNSEEN ? spot : NULL;
}

const view_frame *view_compose_cells(view_stage *stage, ath_world *world, const view_camera *camera, ath_window window,
                                     int32_t stride) {
    const int32_t columns = (window.width + stride - 1) / stride;
    const int32_t rows = (window.height + stride - 1) / stride;
    const size_t count = (size_t)columns * (size_t)rows;
    if (!view_reserve(&stage->tiles, count * sizeof(view_tile)) ||
        !view_reserve(&stage->spots, count * sizeof(view_spot))) {
        return NULL;
    }
    stage->frame =
        (view_frame){*camera, window, stride, columns, rows, stage->tiles.bytes, stage->sprites, 0, stage->now};
    stage->world = world;
    stage->is_detailed = stride == 1 && camera->cell_pixels >= LEAST_DETAILED_PIXELS;
    stage->lamp_count = 0;
    stage->frame_count++;
    if (!view_lay_ground(stage, &stage->frame, stage->tiles.bytes, stage->spots.bytes) || !view_find_visible(stage)) {
        return NULL;
    }
    view_give_depth(stage);
    view_move_actors(stage);
    view_listen_from(stage->mixer, ath_locate(world, camera->viewer) ? view_place_of(stage, world, camera->viewer)
                                                                     : (view_point){camera->x, camera->y});
    view_follow_cues(stage, world);
    view_visit_bursts(stage, view_light_burst);
    if (!view_light_tiles(stage)) {
        return NULL;
    }
    view_show_air(stage);
    view_show_actors(stage);
    view_visit_bursts(stage, view_show_burst);
    view_show_bars(stage);
    view_show_numbers(stage);
    return &stage->frame;
}

static int32_t within(int32_t value, int32_t most) {
    return value < 0 ? 0 : LESSER(value, most);
}

const view_frame *view_compose(view_stage *stage, ath_world *world, const view_camera *camera) {
    if (camera->cell_pixels < 1 || camera->cell_pixels > VIEW_MAX_CELL_PIXELS || camera->width < 1 ||
        camera->width > VIEW_MAX_PIXELS || camera->height < 1 || camera->height > VIEW_MAX_PIXELS ||
        !(fabsf(camera->x) + fabsf(camera->y) < farthest_camera)) {
        return NULL;
    }
    const ath_cell size = ath_grid_size(world);
    ath_cell first = view_cell_under(camera, 0, 0);
    ath_cell end = view_cell_under(camera, camera->width, camera->height);
    first = (ath_cell){within(first.x - MARGIN, size.x), within(first.y - MARGIN, size.y)};
    end = (ath_cell){within(end.x + MARGIN, size.x), within(end.y + MARGIN, size.y)};
    int32_t stride = 1;
    while (camera->cell_pixels < LEAST_DETAILED_PIXELS &&
           (end.x - first.x) / stride * ((end.y - first.y) / stride) > MOST_TILES) {
        stride++;
    }
    // The same cells are sampled wherever the camera is, or panning would shimmer.
    first = (ath_cell){first.x - first.x % stride, first.y - first.y % stride};
    return view_compose_cells(stage, world, camera, (ath_window){first.x, first.y, end.x - first.x, end.y - first.y},
                              stride);
}
