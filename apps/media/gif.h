// Looping GIF animations, through giflib.
#ifndef MEDIA_GIF_H
#define MEDIA_GIF_H

#include "view/raster.h"

typedef struct media_gif media_gif;

// The file's bytes go to `write`. These fail only when memory runs out.
media_gif *media_start_gif(int32_t width, int32_t height, ath_write_fn *write, void *user);
bool media_add_to_gif(media_gif *gif, const view_canvas *canvas, int32_t hundredths_of_a_second);
// Also frees it.
bool media_end_gif(media_gif *gif);

#endif
