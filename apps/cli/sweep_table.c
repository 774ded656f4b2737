// The results of a sweep as two tables, one of numbers and one of shares, and a verdict.
#include "cli/results.h"
#include "cli/terminal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MOST_COLUMNS = 4 + VIEW_QUANTILES, MOST_WORDS = 8, GAP = 2 };

static const view_colour chart_colour = {70, 170, 200};

typedef struct row {
    text_line cells[MOST_COLUMNS], chart;
} row;

// Each table is made twice: once to measure its columns, and once to print them.
typedef struct table {
    cli_terminal *terminal;
    const char *const *headings; // ends with NULL
    uint32_t text_columns;       // those at the left, which are aligned left
    int32_t widths[MOST_COLUMNS], chart_width;
    uint32_t rows;
    bool is_measured;
} table;

static void put_spaces(cli_terminal *terminal, int32_t count) {
    while (count-- > 0) {
        cli_put(terminal, " ");
    }
}

static void measure_row(table *grid, const row *cells) {
    for (uint32_t i = 0; grid->headings[i]; i++) {
        grid->widths[i] = GREATER(grid->widths[i], cli_width_of(cells->cells[i].text));
    }
    grid->chart_width = GREATER(grid->chart_width, cli_width_of(cells->chart.text));
    grid->rows++;
}

static bool is_too_wide(const table *grid) {
    int32_t width = grid->chart_width;
    for (uint32_t i = 0; grid->headings[i]; i++) {
        width += grid->widths[i] + GAP;
    }
    return width > grid->terminal->columns;
}

// In a narrow terminal each path has a line to itself, so that its figures and its chart stay side by side.
static void put_row(table *grid, const row *cells, const view_colour *ink) {
    cli_terminal *const terminal = grid->terminal;
    if (!grid->is_measured) {
        measure_row(grid, cells);
        return;
    }
    const bool is_split = is_too_wide(grid);
    if (is_split && !ink && cells->cells[0].length) {
        cli_put(terminal, cells->cells[0].text);
        cli_end_line(terminal);
    }
    for (uint32_t i = is_split; grid->headings[i]; i++) {
        const int32_t room = grid->widths[i] - cli_width_of(cells->cells[i].text);
        put_spaces(terminal, (i ? GAP : 0) + (i < grid->text_columns ? 0 : room));
        cli_put_in(terminal, ink, cells->cells[i].text);
        put_spaces(terminal, i < grid->text_columns ? room : 0);
    }
    put_spaces(terminal, cells->chart.length ? GAP : 0);
    cli_put_in(terminal, &chart_colour, cells->chart.text);
    cli_end_line(terminal);
}

// Four figures are enough to compare by eye; --json has the rest.
static void add_figure(text_line *line, double number) {
    const double size = fabs(number);
    text_add_number(line, size < 0.0005 ? 0 : number, size < 10 ? 3 : size < 100 ? 2 : 1);
}

// A share that is not all or nothing never shows as either.
static void add_share(text_line *line, uint64_t count, uint64_t total) {
    const double percent = 100 * (double)count / (double)total;
    text_add(line, count && percent < 0.1 ? "<" : count < total && percent > 99.9 ? ">" : "");
    text_format(line, "%.1f%%", count && count < total ? fmin(fmax(percent, 0.1), 99.9) : percent);
}

static void put_numbers(table *grid, const cli_results *results, uint32_t path, uint32_t numbers) {
    if (!numbers) {
        return;
    }
    const view_statistics found = view_measure(results->spreads[path].outcomes, numbers);
    row cells = {0};
    text_add_name(&cells.cells[0], results->paths[path]);
    text_format(&cells.cells[1], "%" PRIu64, found.count);
    add_figure(&cells.cells[2], found.mean);
    add_figure(&cells.cells[3], found.deviation);
    for (uint32_t i = 0; i < VIEW_QUANTILES; i++) {
        add_figure(&cells.cells[4 + i], found.quantiles[i]);
    }
    view_add_histogram(&cells.chart, results->spreads[path].outcomes, numbers);
    put_row(grid, &cells, NULL);
}

static void put_words(table *grid, const cli_results *results, uint32_t path, uint32_t numbers) {
    const view_spread *const spread = &results->spreads[path];
    for (uint32_t i = numbers; i < spread->count; i++) {
        row cells = {0};
        uint64_t count = spread->outcomes[i].count;
        text_add_name(&cells.cells[0], i == numbers ? results->paths[path] : "");
        if (i - numbers == MOST_WORDS && i + 1 < spread->count) {
            text_format(&cells.cells[1], "(%" PRIu32 " others)", spread->count - i);
            while (i + 1 < spread->count) {
                count += spread->outcomes[++i].count;
            }
        } else {
            text_add_name(&cells.cells[1], spread->outcomes[i].word);
        }
        text_format(&cells.cells[2], "%" PRIu64, count);
        add_share(&cells.cells[3], count, results->seeds);
        view_add_bar(&cells.chart, (double)count / (double)results->seeds);
        put_row(grid, &cells, NULL);
    }
}

typedef void row_maker(table *grid, const cli_results *results, uint32_t path, uint32_t numbers);

static void put_table(table grid, const cli_results *results, const uint32_t *numbers, row_maker *put_rows) {
    row headings = {0};
    for (uint32_t i = 0; grid.headings[i]; i++) {
        text_add(&headings.cells[i], grid.headings[i]);
    }
    for (uint32_t pass = 0; pass < 2 && grid.rows != 1; pass++) {
        grid.is_measured = pass;
        put_row(&grid, &headings, &cli_faint);
        for (uint32_t path = 0; path < results->path_count; path++) {
            put_rows(&grid, results, path, numbers[path]);
        }
    }
    if (grid.is_measured) {
        cli_end_line(grid.terminal);
    }
}

static void put_failures(cli_terminal *terminal, const cli_results *results) {
    text_line line = {0};
    text_add(&line, results->failed == 1 ? "Failed: seed" : "Failed: seeds");
    for (uint64_t i = 0; i < LESSER(results->failed, (uint64_t)FAILING_SEEDS_SHOWN); i++) {
        text_format(&line, "%s %" PRIu64, i ? "," : "", results->failing[i]);
    }
    if (results->failed > FAILING_SEEDS_SHOWN) {
        text_format(&line, " and %" PRIu64 " more", results->failed - FAILING_SEEDS_SHOWN);
    }
    if (results->stopped) {
        text_format(&line, "; a failed step stopped %" PRIu64, results->stopped);
    }
    text_format(&line, ". See one with 'athanor run --seed %" PRIu64 "'.", results->failing[0]);
    cli_put_wrapped(terminal, line.text);
}

static void put_verdict(cli_terminal *terminal, const cli_results *results) {
    text_line line = {0};
    text_add_count(&line, results->seeds, "seed");
    text_format(&line, ", %" PRIu64 "..%" PRIu64, results->first_seed, results->last_seed);
    const uint64_t missing = results->last_seed - results->first_seed - (results->seeds - 1);
    if (missing) {
        text_format(&line, " with %" PRIu64 " missing", missing);
    }
    if (results->has_expectations || results->failed) {
        text_format(&line, ": %" PRIu64 " (", results->seeds - results->failed);
        add_share(&line, results->seeds - results->failed, results->seeds);
        text_add(&line, results->has_expectations ? ") met every expectation" : ") ran to the end");
    }
    text_add(&line, ".");
    cli_put_in(terminal, results->failed ? &cli_bad : &cli_good, line.text);
    cli_end_line(terminal);
}

void cli_print_results(cli_results *results) {
    static const char *const of_numbers[] = {"path", "count", "mean", "sd", "min", "5%", "median", "95%", "max", NULL};
    static const char *const of_words[] = {"path", "value", "count", "share", NULL};
    uint32_t numbers[CLI_MOST_PATHS] = {0};
    for (uint32_t path = 0; path < results->path_count; path++) {
        numbers[path] = view_sort_spread(&results->spreads[path]);
    }
    cli_terminal terminal = cli_find_terminal();
    put_table((table){&terminal, of_numbers, 1}, results, numbers, put_numbers);
    put_table((table){&terminal, of_words, 2}, results, numbers, put_words);
    put_verdict(&terminal, results);
    if (results->failed) {
        put_failures(&terminal, results);
    }
    if (!results->path_count) {
        cli_put_wrapped(&terminal,
                        "To see how a value is spread, sweep with a path, such as --path world.events.died.");
    }
}
