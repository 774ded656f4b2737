#include "cli/pictures.h"

#ifdef ATHANOR_HAS_MEDIA

#include "media/file.h"
#include "media/font.h"
#include "media/gif.h"
#include "media/png.h"
#include "view/stage.h"

#include <SDL_error.h>
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FRAME_HUNDREDTHS = 10, LAST_FRAME_HUNDREDTHS = 120, MOST_FRAMES = 3000, LONGEST_PATH = 4096 };

static const ath_cell usual_png = {1280, 800}, usual_gif = {800, 500};

// A file is kept in memory until it is whole.
typedef struct draft {
    FILE *stream;
    char *bytes;
    size_t size;
} draft;

struct cli_pictures {
    const cli_options *options;
    ath_world *world;
    view_stage *stage;
    media_font *font;
    view_painter *painter;
    uint8_t *pixels;
    double speed;
    ath_time shown, due; // how far the stage has got, and the time of the next frame
    media_gif *gif;
    draft gif_file, png_file;
    bool has_failed;
};

// Without --size, a picture is cut down to the map's own shape.
static view_camera camera_for(const cli_pictures *pictures, ath_cell usual) {
    const ath_cell size = pictures->options->size.x ? pictures->options->size : usual;
    view_camera camera = view_fit_camera(pictures->world, size.x, size.y);
    if (!pictures->options->size.x) {
        const ath_cell grid = ath_grid_size(pictures->world);
        camera.width = GREATER(LESSER(size.x, grid.x * camera.cell_pixels), LESSER(grid.x, VIEW_MAX_PIXELS));
        camera.height = GREATER(LESSER(size.y, grid.y * camera.cell_pixels), LESSER(grid.y, VIEW_MAX_PIXELS));
    }
    return camera;
}

static void catch_up(cli_pictures *pictures) {
    view_pass_time(pictures->stage,
                   (double)(ath_now(pictures->world) - pictures->shown) / ATH_SECOND / pictures->speed);
    pictures->shown = ath_now(pictures->world);
}

static bool draw(cli_pictures *pictures, ath_cell usual, view_canvas *canvas) {
    const view_camera camera = camera_for(pictures, usual);
    catch_up(pictures);
    const view_frame *const frame = view_compose(pictures->stage, pictures->world, &camera);
    uint8_t *const pixels = realloc(pictures->pixels, (size_t)camera.width * (size_t)camera.height * 4);
    pictures->pixels = pixels ? pixels : pictures->pixels;
    *canvas = (view_canvas){pixels, camera.width, camera.height, camera.width * 4};
    if (frame && pixels) {
        view_draw(pictures->painter, frame, canvas);
    }
    return frame && pixels;
}

static bool add_frame(cli_pictures *pictures, int32_t hundredths) {
    view_canvas canvas;
    return draw(pictures, usual_gif, &canvas) && media_add_to_gif(pictures->gif, &canvas, hundredths);
}

static bool open_draft(draft *file) {
    file->stream = open_memstream(&file->bytes, &file->size);
    return file->stream;
}

static bool refuse_file(const char *path) {
    return cli_error("cannot write '%.200s': %s", path, strerror(errno));
}

// So that a long run is not wasted.
static bool can_write(const char *path) {
    char copy[LONGEST_PATH];
    errno = ENAMETOOLONG;
    return !path || (snprintf(copy, sizeof copy, "%s", path) < LONGEST_PATH && access(dirname(copy), W_OK) == 0) ||
           refuse_file(path);
}

static bool can_start(const cli_options *options, const scn_run *run, double speed) {
    if (!ath_grid_size(scn_world(run)).x) {
        return cli_error("the scenario has no 'map' or 'size', so there is nothing to picture");
    }
    const double seconds = (double)scn_duration(run) / ATH_SECOND / speed;
    const int most_seconds = MOST_FRAMES * FRAME_HUNDREDTHS / 100;
    if (options->gif && seconds > most_seconds) {
        return cli_error("the GIF would last %.0f seconds, and the limit is %d: raise --speed", seconds, most_seconds);
    }
    return can_write(options->png) && can_write(options->gif);
}

cli_pictures *cli_start_pictures(const cli_options *options, const scn_run *run) {
    const double speed = options->speed > 0 ? options->speed : 1;
    if (!can_start(options, run, speed)) {
        return NULL;
    }
    media_font *const font = media_open_font();
    cli_pictures *const pictures = font ? malloc(sizeof *pictures) : NULL;
    if (!pictures) {
        cli_error("%s", font ? "out of memory" : SDL_GetError());
        media_close_font(font);
        return NULL;
    }
    *pictures = (cli_pictures){
        options,       scn_world(run), view_create_stage(0), font, view_create_painter(media_draw_glyph, font),
        .speed = speed};
    if (options->gif && open_draft(&pictures->gif_file)) {
        const view_camera camera = camera_for(pictures, usual_gif);
        pictures->gif = media_start_gif(camera.width, camera.height, cli_write, pictures->gif_file.stream);
    }
    if (!pictures->stage || !pictures->painter || (options->gif && !pictures->gif)) {
        cli_error("out of memory");
        cli_free_pictures(pictures);
        return NULL;
    }
    return pictures;
}

void cli_show_events(cli_pictures *pictures) {
    catch_up(pictures);
    view_observe(pictures->stage, pictures->world);
}

ath_time cli_film(cli_pictures *pictures) {
    if (pictures->gif && ath_now(pictures->world) >= pictures->due) {
        pictures->has_failed |= !add_frame(pictures, FRAME_HUNDREDTHS);
        pictures->due += ath_seconds(pictures->speed * FRAME_HUNDREDTHS / 100);
    }
    return pictures->gif ? pictures->due : ATH_MAX_TIME;
}

static bool publish(const draft *file, const char *path) {
    return (fflush(file->stream) == 0 && !ferror(file->stream) && media_replace_file(path, file->bytes, file->size)) ||
           refuse_file(path);
}

static bool save_png(cli_pictures *pictures) {
    view_canvas canvas;
    if (!draw(pictures, usual_png, &canvas) || !open_draft(&pictures->png_file)) {
        return cli_error("there is not enough memory for the PNG");
    }
    return media_write_png(&canvas, cli_write, pictures->png_file.stream)
               ? publish(&pictures->png_file, pictures->options->png)
               : cli_error("%s", SDL_GetError());
}

static bool save_gif(cli_pictures *pictures) {
    const bool has_frames = !pictures->has_failed && add_frame(pictures, LAST_FRAME_HUNDREDTHS);
    const bool has_ended = media_end_gif(pictures->gif);
    pictures->gif = NULL;
    return has_frames && has_ended ? publish(&pictures->gif_file, pictures->options->gif)
                                   : cli_error("there is not enough memory for the GIF");
}

bool cli_save_pictures(cli_pictures *pictures) {
    const bool ok = !pictures->options->gif || save_gif(pictures);
    return (!pictures->options->png || save_png(pictures)) && ok;
}

static void drop_draft(const draft *file) {
    if (file->stream) {
        (void)fclose(file->stream);
        free(file->bytes);
    }
}

void cli_free_pictures(cli_pictures *pictures) {
    if (!pictures) {
        return;
    }
    if (pictures->gif) {
        media_end_gif(pictures->gif);
    }
    drop_draft(&pictures->gif_file);
    drop_draft(&pictures->png_file);
    view_destroy_painter(pictures->painter);
    view_destroy_stage(pictures->stage);
    media_close_font(pictures->font);
    free(pictures->pixels);
    free(pictures);
}

#else

// Built without SDL, there are never any pictures to call the rest on.
cli_pictures *cli_start_pictures(const cli_options *options, const scn_run *run) {
    (void)options, (void)run;
    cli_error("this build cannot make pictures. Install pkg-config, SDL2, SDL2_ttf, SDL2_image and giflib (on Debian: "
              "pkg-config libsdl2-ttf-dev libsdl2-image-dev libgif-dev fonts-dejavu-core), and build again");
    return NULL;
}

void cli_show_events(cli_pictures *pictures) {
    (void)pictures;
}

ath_time cli_film(cli_pictures *pictures) {
    (void)pictures;
    return ATH_MAX_TIME;
}

bool cli_save_pictures(cli_pictures *pictures) {
    (void)pictures;
    return false;
}

void cli_free_pictures(cli_pictures *pictures) {
    (void)pictures;
}

#endif
