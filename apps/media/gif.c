// Each frame holds only the pixels that have visibly changed, in a palette of its own.
#include "media/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

// Index 0 leaves a pixel as it was. Later frames have fewer colours, which pack better.
enum { UNCHANGED = 0, FIRST_COLOURS = 256, LATER_COLOURS = 64 };
// Squared distances between colours: the least that is redrawn, and the most that is fudged to lengthen a run.
enum { NOTICED = 24 * 24, FUDGED = 13 * 13 };

typedef struct dot {
    uint8_t colour[3];
    uint32_t at;
} dot;

typedef struct group {
    uint32_t first, count;
    double mean[3];
    double spread; // along `axis`, on which it is greatest
    uint32_t axis;
} group;

struct media_gif {
    GifFileType *file;
    ath_write_fn *write;
    void *user;
    int32_t width, height;
    bool has_begun;
    GifColorType *shown;
    GifPixelType *indices;
    dot *dots;
};

static int pass_on(GifFileType *file, const GifByteType *bytes, int count) {
    const media_gif *const gif = file->UserData;
    gif->write((const char *)bytes, (size_t)count, gif->user);
    return count;
}

bool media_end_gif(media_gif *gif) {
    int error = 0;
    const bool ok = gif->file && EGifCloseFile(gif->file, &error) == GIF_OK;
    free(gif->shown);
    free(gif->indices);
    free(gif->dots);
    free(gif);
    return ok;
}

static bool put_heading(const media_gif *gif) {
    static const GifByteType for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->width, gif->height, 8, 0, NULL) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(gif->file);
}

media_gif *media_start_gif(int32_t width, int32_t height, ath_write_fn *write, void *user) {
    media_gif *const gif = malloc(sizeof *gif);
    if (!gif) {
        return NULL;
    }
    const size_t count = (size_t)width * (size_t)height;
    int error = 0;
    *gif = (media_gif){EGifOpen(gif, pass_on, &error),
                       write,
                       user,
                       width,
                       height,
                       false,
                       calloc(count, sizeof *gif->shown),
                       malloc(count),
                       malloc(count * sizeof *gif->dots)};
    if (!gif->file || !gif->shown || !gif->indices || !gif->dots || !put_heading(gif)) {
        media_end_gif(gif);
        return NULL;
    }
    return gif;
}

static int32_t distance(const uint8_t *colour, GifColorType other) {
    const int32_t red = colour[0] - other.Red, green = colour[1] - other.Green, blue = colour[2] - other.Blue;
    return red * red + green * green + blue * blue;
}

static group measure(const dot *dots, uint32_t first, uint32_t count) {
    group found = {first, count};
    for (uint32_t axis = 0; count && axis < 3; axis++) {
        uint64_t sum = 0, squares = 0;
        for (const dot *each = dots + first; each < dots + first + count; each++) {
            sum += each->colour[axis];
            squares += (uint64_t)each->colour[axis] * each->colour[axis];
        }
        found.mean[axis] = (double)sum / count;
        const double spread = (double)squares - found.mean[axis] * (double)sum;
        found.axis = spread > found.spread ? axis : found.axis;
        found.spread = spread > found.spread ? spread : found.spread;
    }
    return found;
}

// Splits the most varied group at its mean, until there are enough.
static void choose_colours(media_gif *gif, uint32_t dot_count, GifColorType *colours, uint32_t colour_count) {
    group groups[FIRST_COLOURS] = {[1] = measure(gif->dots, 0, dot_count)};
    for (uint32_t next = 2; next < colour_count; next++) {
        group *widest = &groups[1];
        for (uint32_t i = 2; i < next; i++) {
            widest = groups[i].spread > widest->spread ? &groups[i] : widest;
        }
        uint32_t middle = widest->first;
        const uint32_t end = widest->first + widest->count;
        for (uint32_t i = middle; i < end; i++) {
            const dot moved = gif->dots[i];
            if (moved.colour[widest->axis] <= widest->mean[widest->axis]) {
                gif->dots[i] = gif->dots[middle];
                gif->dots[middle++] = moved;
            }
        }
        groups[next] = measure(gif->dots, middle, end - middle);
        *widest = measure(gif->dots, widest->first, middle - widest->first);
    }
    for (uint32_t i = 1; i < colour_count; i++) {
        colours[i] = (GifColorType){(GifByteType)(groups[i].mean[0] + 0.5), (GifByteType)(groups[i].mean[1] + 0.5),
                                    (GifByteType)(groups[i].mean[2] + 0.5)};
        for (uint32_t nth = 0; nth < groups[i].count; nth++) {
            gif->indices[gif->dots[groups[i].first + nth].at] = (GifPixelType)i;
        }
    }
}

static uint32_t find_changes(media_gif *gif, const view_canvas *canvas) {
    uint32_t count = 0;
    for (int32_t y = 0; y < gif->height; y++) {
        const uint8_t *pixel = canvas->pixels + (ptrdiff_t)y * canvas->pitch;
        for (int32_t at = y * gif->width; at < (y + 1) * gif->width; at++, pixel += 4) {
            // The eye notes less of a change in what is bright.
            const int32_t level = pixel[0] + pixel[1] + pixel[2];
            if (!gif->has_begun || distance(pixel, gif->shown[at]) > NOTICED * (level * level + 1000) / 90000) {
                gif->dots[count++] = (dot){{pixel[0], pixel[1], pixel[2]}, (uint32_t)at};
            }
        }
    }
    return count;
}

static bool put_row(media_gif *gif, const view_canvas *canvas, int32_t y, const GifColorType *colours) {
    const uint8_t *const pixels = canvas->pixels + (ptrdiff_t)y * canvas->pitch;
    GifPixelType *const indices = gif->indices + (ptrdiff_t)y * gif->width;
    GifColorType *const shown = gif->shown + (ptrdiff_t)y * gif->width;
    for (ptrdiff_t x = 0; x < gif->width; x++) {
        if (gif->has_begun && x && indices[x - 1] != UNCHANGED) {
            const int32_t fudge = distance(pixels + x * 4, colours[indices[x - 1]]);
            const bool runs_on = fudge < FUDGED && fudge < distance(pixels + x * 4, shown[x]);
            indices[x] = runs_on ? indices[x - 1] : indices[x];
        }
        shown[x] = indices[x] == UNCHANGED ? shown[x] : colours[indices[x]];
    }
    return EGifPutLine(gif->file, indices, gif->width);
}

bool media_add_to_gif(media_gif *gif, const view_canvas *canvas, int32_t hundredths_of_a_second) {
    GifColorType colours[FIRST_COLOURS] = {0};
    const int colour_count = gif->has_begun ? LATER_COLOURS : FIRST_COLOURS;
    memset(gif->indices, UNCHANGED, (size_t)gif->width * (size_t)gif->height);
    choose_colours(gif, find_changes(gif, canvas), colours, (uint32_t)colour_count);
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, hundredths_of_a_second, UNCHANGED}, control);
    const ColorMapObject palette = {colour_count, GifBitSize(colour_count), false, colours};
    bool ok = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
              EGifPutImageDesc(gif->file, 0, 0, gif->width, gif->height, false, &palette);
    for (int32_t y = 0; ok && y < gif->height; y++) {
        ok = put_row(gif, canvas, y, colours);
    }
    gif->has_begun = true;
    return ok;
}
