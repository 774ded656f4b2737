// Writing to standard output in colour, within the width of the terminal.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "view/picture.h"
#include "view/story.h"

typedef enum cli_palette { CLI_NO_COLOUR, CLI_256_COLOURS, CLI_TRUE_COLOUR } cli_palette;

typedef struct cli_terminal {
    bool is_terminal; // one that can move its cursor
    cli_palette palette;
    int32_t columns, rows;
    bool is_screen; // lines are cut at the edge, and drawn over what was there
    int32_t column, row;
    int32_t ink, paper; // the codes that are in force; -1 for the terminal's own
} cli_terminal;

bool cli_is_terminal(int descriptor);
// Standard output as it is now.
cli_terminal cli_find_terminal(void);
// Seconds on a clock that only goes forward.
double cli_clock(void);

// NULL is the terminal's own colour.
void cli_set_colours(cli_terminal *terminal, const view_colour *ink, const view_colour *paper);
// The text must be safe to show.
void cli_put(cli_terminal *terminal, const char *text);
void cli_put_in(cli_terminal *terminal, const view_colour *ink, const char *text);
// A whole paragraph, broken between words if the output is a terminal.
void cli_put_wrapped(cli_terminal *terminal, const char *text);
void cli_end_line(cli_terminal *terminal);
int32_t cli_width_of(const char *text);

extern const view_colour cli_faint, cli_good, cli_bad;

void cli_put_sentence(cli_terminal *terminal, const view_sentence *sentence);
void cli_put_map(cli_terminal *terminal, const view_picture *picture);
// With a note if the map is scaled. Fills at most `most_lines`.
void cli_put_key(cli_terminal *terminal, const view_picture *picture, int32_t most_lines);

#endif
