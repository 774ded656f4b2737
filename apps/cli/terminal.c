#include "cli/terminal.h"

#include "scenario/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

// What a file or a pipe is taken to hold.
enum { PAGE_COLUMNS = 160, PAGE_ROWS = 120 };

// Middling in lightness, to be read on a dark terminal or a light one.
const view_colour cli_faint = {135, 135, 135}, cli_good = {80, 175, 95}, cli_bad = {235, 85, 75};

static bool variable_is(const char *name, const char *value) {
    const char *const found = getenv(name);
    return strcmp(found ? found : "", value) == 0;
}

bool cli_is_terminal(int descriptor) {
    return isatty(descriptor) && !variable_is("TERM", "dumb");
}

cli_terminal cli_find_terminal(void) {
    cli_terminal terminal = {cli_is_terminal(STDOUT_FILENO), .columns = PAGE_COLUMNS, PAGE_ROWS, .ink = -1, -1};
    if (!terminal.is_terminal) {
        return terminal;
    }
    struct winsize size = {0};
    const bool has_size = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row;
    terminal.columns = has_size ? size.ws_col : 80;
    terminal.rows = has_size ? size.ws_row : 24;
    const bool has_all = variable_is("COLORTERM", "truecolor") || variable_is("COLORTERM", "24bit");
    terminal.palette = !variable_is("NO_COLOR", "") ? CLI_NO_COLOUR : has_all ? CLI_TRUE_COLOUR : CLI_256_COLOURS;
    return terminal;
}

double cli_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The steps of the 256 colours' cube are 0, 95, 135, 175, 215 and 255.
static int32_t cube_step(float level) {
    return level < 48 ? 0 : level < 115 ? 1 : (int32_t)(level - 35) / 40;
}

static float cube_level(int32_t step) {
    return step ? 55 + 40 * (float)step : 0;
}

static float difference(view_colour a, view_colour b) {
    return fabsf(a.red - b.red) + fabsf(a.green - b.green) + fabsf(a.blue - b.blue);
}

static int32_t nearest_of_256(view_colour colour) {
    const float most = fmaxf(fmaxf(colour.red, colour.green), colour.blue);
    const float least = fminf(fminf(colour.red, colour.green), colour.blue);
    // The palette has few dark hues, and by distance alone a meadow would be grey. Keep the hue, not the lightness.
    if (most > 50 && most < 115 && most - least > 0.35F * most) {
        const float lit = least + 0.75F * (most - least);
        return 16 + 36 * (colour.red > lit) + 6 * (colour.green > lit) + (colour.blue > lit);
    }
    const int32_t red = cube_step(colour.red);
    const int32_t green = cube_step(colour.green);
    const int32_t blue = cube_step(colour.blue);
    const float grey = fminf(fmaxf(roundf(((colour.red + colour.green + colour.blue) / 3 - 8) / 10), 0), 23);
    const view_colour on_ramp = {8 + 10 * grey, 8 + 10 * grey, 8 + 10 * grey};
    const view_colour in_cube = {cube_level(red), cube_level(green), cube_level(blue)};
    return difference(colour, on_ramp) < difference(colour, in_cube) ? 232 + (int32_t)grey
                                                                     : 16 + 36 * red + 6 * green + blue;
}

// `layer` is 3 for the ink and 4 for the paper.
static void set_colour(cli_palette palette, int layer, const view_colour *colour, int32_t *in_force) {
    int32_t code = -1;
    if (colour && palette == CLI_TRUE_COLOUR) {
        code = (int32_t)colour->red << 16 | (int32_t)colour->green << 8 | (int32_t)colour->blue;
    } else if (colour && palette == CLI_256_COLOURS) {
        code = nearest_of_256(*colour);
    }
    if (code == *in_force) {
        return;
    }
    *in_force = code;
    if (code < 0) {
        printf("\033[%d9m", layer);
    } else if (palette == CLI_TRUE_COLOUR) {
        printf("\033[%d8;2;%d;%d;%dm", layer, (int)code >> 16, (int)code >> 8 & 255, (int)code & 255);
    } else {
        printf("\033[%d8;5;%dm", layer, (int)code);
    }
}

static bool is_below_screen(const cli_terminal *terminal) {
    return terminal->is_screen && terminal->row >= terminal->rows;
}

void cli_set_colours(cli_terminal *terminal, const view_colour *ink, const view_colour *paper) {
    set_colour(terminal->palette, 3, ink, &terminal->ink);
    set_colour(terminal->palette, 4, paper, &terminal->paper);
}

static int32_t letter_width(uint32_t letter) {
    const int width = wcwidth((wchar_t)letter);
    return width < 0 ? 1 : width;
}

int32_t cli_width_of(const char *text) {
    int32_t width = 0;
    while (*text) {
        width += letter_width(text_next(&text));
    }
    return width;
}

static void put_letter(cli_terminal *terminal, uint32_t letter) {
    char bytes[5];
    terminal->column += letter_width(letter);
    if (!terminal->is_screen || (terminal->column <= terminal->columns && !is_below_screen(terminal))) {
        (void)fputs(text_encode(letter, bytes), stdout);
    }
}

void cli_put(cli_terminal *terminal, const char *text) {
    while (*text) {
        put_letter(terminal, text_next(&text));
    }
}

void cli_put_in(cli_terminal *terminal, const view_colour *ink, const char *text) {
    cli_set_colours(terminal, ink, NULL);
    cli_put(terminal, text);
}

void cli_end_line(cli_terminal *terminal) {
    cli_set_colours(terminal, NULL, NULL);
    // Erasing from the last column would take its letter too.
    if (terminal->is_screen && terminal->column < terminal->columns && !is_below_screen(terminal)) {
        (void)fputs("\033[K", stdout);
    }
    terminal->column = 0;
    terminal->row++;
    if (!is_below_screen(terminal)) {
        putchar('\n');
    }
}

void cli_put_wrapped(cli_terminal *terminal, const char *text) {
    for (; *text; text += *text == ' ') {
        text_line word = {0};
        text_format(&word, "%.*s", (int)strcspn(text, " "), text);
        text += strcspn(text, " ");
        if (terminal->is_terminal && terminal->column &&
            terminal->column + cli_width_of(word.text) >= terminal->columns) {
            cli_end_line(terminal);
        }
        cli_put(terminal, terminal->column ? " " : "");
        cli_put(terminal, word.text);
    }
    cli_end_line(terminal);
}

void cli_put_sentence(cli_terminal *terminal, const view_sentence *sentence) {
    static const view_colour tones[VIEW_TONES] = {
        [VIEW_MAGIC] = {175, 135, 245}, [VIEW_HARM] = {235, 100, 90},    [VIEW_HELP] = {80, 175, 95},
        [VIEW_FIRE] = {230, 145, 50},   [VIEW_CAPTION] = {70, 170, 200}, [VIEW_FEEDBACK] = {130, 130, 140},
    };
    text_line time = {0};
    text_add_time(&time, sentence->time);
    text_line margin = {0};
    text_format(&margin, "%7s  ", time.text);
    cli_put_in(terminal, &cli_faint, margin.text);
    cli_put_in(terminal, sentence->tone ? &tones[sentence->tone] : NULL, sentence->text);
    cli_end_line(terminal);
}

// Fills exactly `width` columns, 1 or 2.
static void put_look(cli_terminal *terminal, const view_look *look, uint32_t plain_glyph, int32_t width) {
    uint32_t glyph = terminal->palette ? look->glyph : plain_glyph;
    glyph = letter_width(glyph) < 1 || letter_width(glyph) > width ? '?' : glyph;
    cli_set_colours(terminal, &look->ink, &look->paper);
    put_letter(terminal, glyph);
    if (letter_width(glyph) < width) {
        put_letter(terminal, look->is_surface && glyph != '.' ? glyph : ' ');
    }
}

// Two columns make a cell about square. Plain text keeps to one, as maps are written, unless a glyph needs two.
static int32_t cell_width(const cli_terminal *terminal, const view_picture *picture) {
    bool wants_two = terminal->palette;
    for (uint32_t i = 0; i < picture->key_count; i++) {
        wants_two |= letter_width(picture->keys[i].look.glyph) == 2;
    }
    return wants_two && picture->width * 2 <= terminal->columns ? 2 : 1;
}

void cli_put_map(cli_terminal *terminal, const view_picture *picture) {
    const int32_t width = cell_width(terminal, picture);
    for (const view_cell *cell = picture->cells; cell < picture->cells + (ptrdiff_t)picture->width * picture->height;) {
        for (int32_t x = 0; x < picture->width; x++, cell++) {
            put_look(terminal, &cell->look, cell->plain_glyph, width);
        }
        cli_end_line(terminal);
    }
}

void cli_put_key(cli_terminal *terminal, const view_picture *picture, int32_t most_lines) {
    const int32_t last_row = terminal->row + most_lines - 1;
    if (picture->scale > 1) {
        text_line note = {0};
        text_format(&note, "(scaled 1:%d to fit)", (int)picture->scale);
        cli_put_in(terminal, &cli_faint, note.text);
    }
    for (const view_key *key = picture->keys; key < picture->keys + picture->key_count; key++) {
        const int32_t glyph_width = letter_width(key->look.glyph) == 2 ? 2 : 1;
        const bool fits = terminal->column + 3 + glyph_width + cli_width_of(key->label) <= terminal->columns;
        if (!key->is_shown || (!fits && terminal->row == last_row)) {
            continue;
        }
        if (!fits && terminal->column) {
            cli_end_line(terminal);
        }
        cli_put_in(terminal, &cli_faint, terminal->column ? "  " : "");
        put_look(terminal, &key->look, key->plain_glyph, glyph_width);
        cli_put_in(terminal, &cli_faint, " ");
        cli_put(terminal, key->label);
    }
    if (terminal->column) {
        cli_end_line(terminal);
    }
}
