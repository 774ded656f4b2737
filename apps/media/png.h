// PNG pictures, through SDL2_image.
#ifndef MEDIA_PNG_H
#define MEDIA_PNG_H

#include "view/raster.h"

// Gives the file's bytes to `write`. False on failure, and then SDL_GetError() says why.
bool media_write_png(const view_canvas *canvas, ath_write_fn *write, void *user);

#endif
