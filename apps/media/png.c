#include "media/png.h"

#include <SDL_image.h>

typedef struct sink {
    ath_write_fn *write;
    void *user;
} sink;

static size_t SDLCALL pass_on(SDL_RWops *stream, const void *bytes, size_t size, size_t count) {
    const sink *const out = stream->hidden.unknown.data1;
    out->write(bytes, size * count, out->user);
    return count;
}

bool media_write_png(const view_canvas *canvas, ath_write_fn *write, void *user) {
    SDL_Surface *const surface = SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, canvas->width, canvas->height, 32,
                                                                    canvas->pitch, SDL_PIXELFORMAT_RGBA32);
    sink out = {write, user};
    SDL_RWops stream = {.write = pass_on, .hidden.unknown.data1 = &out};
    const bool ok = surface && IMG_SavePNG_RW(surface, &stream, 0) == 0;
    SDL_FreeSurface(surface);
    return ok;
}
