// DejaVu Sans Mono through SDL2_ttf, for the window and for pictures. It needs no display.
#ifndef MEDIA_FONT_H
#define MEDIA_FONT_H

#include "view/raster.h"

typedef struct media_font media_font;

// The file that ATHANOR_FONT names, or else DejaVu Sans Mono where systems keep it. NULL if there is none.
const char *media_find_font(bool is_bold);
// NULL on failure, and then SDL_GetError() says what to do.
media_font *media_open_font(void);
void media_close_font(media_font *font);
// A view_glyph_fn, whose `user` is the font.
void media_draw_glyph(uint32_t letter, int32_t size, uint8_t *coverage, void *font);

#endif
