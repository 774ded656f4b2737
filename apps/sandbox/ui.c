#include "sandbox/ui.h"

#include "media/font.h"
#include "scenario/text.h"

#include <stdlib.h>
#include <string.h>

enum { ELLIPSIS = 0x2026, SMALLEST_POINTS = 12 };

static void close_font(ui_font *font) {
    for (int i = 0; i < UI_GLYPHS; i++) {
        SDL_FreeSurface(font->pictures[i]);
    }
    TTF_CloseFont(font->font);
    *font = (ui_font){0};
}

static bool open_fonts(ui_screen *ui, int points) {
    const int sizes[UI_FACES] = {points, points, points * 6 / 7, points * 4 / 3};
    for (int face = 0; face < UI_FACES; face++) {
        ui_font *const font = &ui->fonts[face];
        const char *const bold = face == UI_BOLD || face == UI_TITLE ? media_find_font(true) : NULL;
        close_font(font);
        font->font = TTF_OpenFont(bold ? bold : media_find_font(false), sizes[face]);
        if (!font->font || TTF_GlyphMetrics32(font->font, 'M', NULL, NULL, NULL, NULL, &font->advance) != 0) {
            return false;
        }
        font->advance = GREATER(font->advance, 1);
        font->height = TTF_FontHeight(font->font);
    }
    ui->points = points;
    ui->column = ui->fonts[UI_REGULAR].advance;
    ui->line = ui->fonts[UI_REGULAR].height + points / 6;
    ui->pad = points * 2 / 3;
    return true;
}

bool ui_resize(ui_screen *ui, int width, int height, float density) {
    // Text grows with the window, but more slowly, so that a larger window also shows more.
    const int least = (int)(SMALLEST_POINTS * density);
    const int fitting = LESSER(width / 75, height / 46);
    const int points = GREATER(least, (least + 2 * fitting) / 3);
    free(ui->canvas.pixels);
    ui->canvas = (view_canvas){calloc((size_t)width * (size_t)height, 4), width, height, width * 4};
    return ui->canvas.pixels ? points == ui->points || open_fonts(ui, points) : SDL_OutOfMemory() == 0;
}

void ui_free(ui_screen *ui) {
    for (int face = 0; face < UI_FACES; face++) {
        close_font(&ui->fonts[face]);
    }
    free(ui->canvas.pixels);
}

ui_box ui_cut_top(ui_box *from, int height) {
    const ui_box strip = {from->x, from->y, from->w, LESSER(height, from->h)};
    from->y += strip.h;
    from->h -= strip.h;
    return strip;
}

ui_box ui_cut_bottom(ui_box *from, int height) {
    height = LESSER(height, from->h);
    from->h -= height;
    return (ui_box){from->x, from->y + from->h, from->w, height};
}

ui_box ui_cut_left(ui_box *from, int width) {
    const ui_box strip = {from->x, from->y, LESSER(width, from->w), from->h};
    from->x += strip.w;
    from->w -= strip.w;
    return strip;
}

ui_box ui_cut_right(ui_box *from, int width) {
    width = LESSER(width, from->w);
    from->w -= width;
    return (ui_box){from->x + from->w, from->y, width, from->h};
}

ui_box ui_inset(ui_box box, int across, int down) {
    return (ui_box){box.x + across, box.y + down, GREATER(box.w - 2 * across, 0), GREATER(box.h - 2 * down, 0)};
}

ui_box ui_centre(ui_box within, int width, int height) {
    width = LESSER(width, within.w);
    height = LESSER(height, within.h);
    return (ui_box){within.x + (within.w - width) / 2, within.y + (within.h - height) / 2, width, height};
}

static uint32_t *row_of(const ui_screen *ui, int y) {
    return (uint32_t *)(void *)(ui->canvas.pixels + (size_t)y * (size_t)ui->canvas.pitch);
}

static uint32_t pixel_of(uint32_t colour) {
    return SDL_SwapBE32(colour << 8U | 255U);
}

// Two channels at a time.
static uint32_t blend(uint32_t under, uint32_t over, uint32_t opacity) {
    const uint32_t mask = 0x00FF00FF;
    const uint32_t share = opacity + (opacity >> 7U);
    const uint32_t low = ((under & mask) * (256 - share) + (over & mask) * share) >> 8U;
    const uint32_t high = (under >> 8U & mask) * (256 - share) + (over >> 8U & mask) * share;
    return (low & mask) | (high & ~mask);
}

static ui_box on_canvas(const ui_screen *ui, ui_box box) {
    ui_box inside;
    return SDL_IntersectRect(&box, &(ui_box){0, 0, ui->canvas.width, ui->canvas.height}, &inside) ? inside
                                                                                                  : (ui_box){0};
}

void ui_veil(ui_screen *ui, ui_box box, uint32_t colour, uint32_t opacity) {
    box = on_canvas(ui, box);
    for (int y = box.y; y < box.y + box.h; y++) {
        uint32_t *const row = row_of(ui, y) + box.x;
        for (int x = 0; x < box.w; x++) {
            row[x] = blend(row[x], pixel_of(colour), opacity);
        }
    }
}

void ui_fill(ui_screen *ui, ui_box box, uint32_t colour) {
    box = on_canvas(ui, box);
    for (int y = box.y; y < box.y + box.h; y++) {
        SDL_memset4(row_of(ui, y) + box.x, pixel_of(colour), (size_t)box.w);
    }
}

void ui_panel(ui_screen *ui, ui_box box, uint32_t colour, uint32_t edge) {
    const int thickness = 1 + ui->points / 24;
    ui_fill(ui, ui_inset(box, thickness, 0), edge);
    ui_fill(ui, ui_inset(box, 0, thickness), edge);
    ui_fill(ui, ui_inset(box, thickness, thickness), colour);
}

void ui_meter(ui_screen *ui, ui_box box, double share, uint32_t colour) {
    ui_fill(ui, box, blend(UI_PANEL, colour, 56));
    box.w = (int)(box.w * SDL_clamp(share, 0, 1));
    ui_fill(ui, box, colour);
    ui_veil(ui, ui_cut_top(&box, box.h / 3), 0xFFFFFF, 22);
}

uint32_t ui_tint(view_colour colour) {
    return blend((uint32_t)colour.red << 16U | (uint32_t)colour.green << 8U | (uint32_t)colour.blue, 0xFFFFFF, 40);
}

static int count_letters(const char *text, const char *end) {
    int count = 0;
    while (text < end && text_next(&text)) {
        count++;
    }
    return count;
}

int ui_width(const ui_screen *ui, ui_face face, const char *text) {
    return count_letters(text, text + strlen(text)) * ui->fonts[face].advance;
}

static void draw_letter(ui_screen *ui, ui_font *font, uint32_t letter, SDL_Point at, uint32_t colour) {
    const uint32_t slot = letter % UI_GLYPHS;
    if (font->letters[slot] != letter) {
        SDL_FreeSurface(font->pictures[slot]);
        font->pictures[slot] = TTF_RenderGlyph32_Blended(font->font, letter, (SDL_Color){255, 255, 255, 255});
        font->letters[slot] = letter;
    }
    const SDL_Surface *const picture = font->pictures[slot];
    const ui_box box = picture ? on_canvas(ui, (ui_box){at.x, at.y, picture->w, picture->h}) : (ui_box){0};
    for (int y = box.y; picture && y < box.y + box.h; y++) {
        const uint32_t *const ink = (const uint32_t *)picture->pixels + (ptrdiff_t)(y - at.y) * (picture->pitch / 4);
        uint32_t *const row = row_of(ui, y);
        for (int x = box.x; x < box.x + box.w; x++) {
            row[x] = blend(row[x], pixel_of(colour), ink[x - at.x] >> 24U);
        }
    }
}

static void draw_span(ui_screen *ui, ui_box box, ui_style style, const char *text, const char *end) {
    ui_font *const font = &ui->fonts[style.face];
    const int count = count_letters(text, end);
    const int shown = box.h < font->height ? 0 : LESSER(count, box.w / font->advance);
    SDL_Point at = {box.x + (box.w - shown * font->advance) * (int)style.align / 2, box.y + (box.h - font->height) / 2};
    for (int i = 0; i < shown; i++, at.x += font->advance) {
        const uint32_t letter = i == shown - 1 && shown < count ? ELLIPSIS : text_next(&text);
        if (letter != ' ') {
            draw_letter(ui, font, text_is_control(letter) ? '?' : letter, at, style.colour);
        }
    }
}

void ui_text(ui_screen *ui, ui_box box, ui_style style, const char *text) {
    draw_span(ui, box, style, text, text + strlen(text));
}

const char *ui_break_line(const char **text, int columns) {
    const char *end = *text;
    const char *gap = NULL;
    for (int i = 0; i < GREATER(columns, 1) && *end && *end != '\n'; i++) {
        const bool is_in_word = *end != ' ';
        text_next(&end);
        gap = is_in_word && *end == ' ' ? end : gap;
    }
    end = *end && *end != '\n' && gap ? gap : end;
    *text = end + (*end == ' ' || *end == '\n');
    return end;
}

void ui_paragraph(ui_screen *ui, ui_box *from, ui_style style, const char *text) {
    while (*text && from->h >= ui->line) {
        const char *const start = text;
        const char *const end = ui_break_line(&text, from->w / ui->column);
        const bool is_last = from->h < 2 * ui->line;
        draw_span(ui, ui_cut_top(from, ui->line), style, start, is_last ? start + strcspn(start, "\n") : end);
    }
}

int ui_paragraph_height(const ui_screen *ui, int width, const char *text) {
    int height = 0;
    for (; *text; height += ui->line) {
        ui_break_line(&text, width / ui->column);
    }
    return height;
}

bool ui_add_spot(ui_screen *ui, ui_box box, int action, int64_t value) {
    if (ui->spot_count < UI_MOST_SPOTS) {
        ui->spots[ui->spot_count++] = (ui_spot){box, action, value};
    }
    return SDL_PointInRect(&ui->mouse, &box);
}

ui_spot ui_spot_under_mouse(const ui_screen *ui) {
    for (int i = ui->spot_count; i--;) {
        if (SDL_PointInRect(&ui->mouse, &ui->spots[i].box)) {
            return ui->spots[i];
        }
    }
    return (ui_spot){0};
}

int ui_button_width(const ui_screen *ui, const char *label) {
    return ui_width(ui, UI_REGULAR, label) + 2 * ui->pad + 4;
}

void ui_button(ui_screen *ui, ui_box box, const char *label, bool is_on, int action, int64_t value) {
    const bool is_hovered = ui_add_spot(ui, box, action, value);
    ui_panel(ui, ui_inset(box, 2, 0), is_hovered || is_on ? UI_HOVER : UI_RAISED, is_on ? UI_GOLD : UI_EDGE);
    ui_text(ui, box, (ui_style){is_on ? UI_GOLD : UI_TEXT, UI_REGULAR, UI_CENTRE}, label);
}
