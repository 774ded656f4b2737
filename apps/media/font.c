#include "media/font.h"

#include "scenario/text.h"

#include <SDL_ttf.h>
#include <stdio.h>
#include <stdlib.h>

struct media_font {
    TTF_Font *face;
    int32_t size;
};

// The font's em, as a share of its line.
static const float em = 0.86F;

static bool can_read(const char *path) {
    SDL_RWops *const file = SDL_RWFromFile(path, "rb");
    return file && SDL_RWclose(file) == 0;
}

const char *media_find_font(bool is_bold) {
    // Debian, Fedora, Arch, Alpine, the BSDs and macOS, then Homebrew's, which is in the home folder.
    static const char *const folders[] = {"/usr/share/fonts/truetype/dejavu",
                                          "/usr/share/fonts/dejavu-sans-mono-fonts",
                                          "/usr/share/fonts/TTF",
                                          "/usr/share/fonts/dejavu",
                                          "/usr/local/share/fonts/dejavu",
                                          "/Library/Fonts",
                                          "~/Library/Fonts"};
    static char paths[2][1024];
    const char *const chosen = SDL_getenv("ATHANOR_FONT");
    if (chosen && *chosen) {
        return chosen;
    }
    const char *const home = SDL_getenv("HOME");
    for (uint32_t i = 0; i < COUNT_OF(folders); i++) {
        const bool is_at_home = *folders[i] == '~';
        (void)snprintf(paths[is_bold], sizeof *paths, "%s%s/DejaVuSansMono%s.ttf", is_at_home && home ? home : "",
                       folders[i] + is_at_home, is_bold ? "-Bold" : "");
        if (can_read(paths[is_bold])) {
            return paths[is_bold];
        }
    }
    return NULL;
}

media_font *media_open_font(void) {
    static const char advice[] =
        "Install DejaVu Sans Mono (fonts-dejavu-core on Debian, font-dejavu in Homebrew), or set "
        "ATHANOR_FONT to a monospaced font's file";
    const char *const path = media_find_font(true);
    if (!path) {
        SDL_SetError("there is no font. %s", advice);
        return NULL;
    }
    media_font *const font = calloc(1, sizeof *font);
    if (!font || TTF_Init() != 0) {
        free(font);
        SDL_SetError("SDL2_ttf cannot start");
        return NULL;
    }
    font->face = TTF_OpenFont(path, 16);
    if (!font->face) {
        SDL_SetError("the font %.400s cannot be read. %s", path, advice);
        media_close_font(font);
        return NULL;
    }
    TTF_SetFontHinting(font->face, TTF_HINTING_LIGHT);
    return font;
}

void media_close_font(media_font *font) {
    if (font) {
        TTF_CloseFont(font->face);
        TTF_Quit();
        free(font);
    }
}

void media_draw_glyph(uint32_t letter, int32_t size, uint8_t *coverage, void *font) {
    media_font *const chosen = font;
    if (size != chosen->size && TTF_SetFontSize(chosen->face, GREATER((int)((float)size * em + 0.5F), 1)) == 0) {
        chosen->size = size;
    }
    // White on black, with a byte of coverage for each pixel.
    SDL_Surface *const drawn =
        TTF_RenderGlyph32_Shaded(chosen->face, letter, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (!drawn) {
        return;
    }
    const int32_t left = (size - drawn->w) / 2;
    const int32_t top = (size - drawn->h) / 2;
    for (int32_t y = GREATER(top, 0); y < LESSER(top + drawn->h, size); y++) {
        for (int32_t x = GREATER(left, 0); x < LESSER(left + drawn->w, size); x++) {
            coverage[y * size + x] = ((const uint8_t *)drawn->pixels)[(y - top) * drawn->pitch + x - left];
        }
    }
    SDL_FreeSurface(drawn);
}
