// `athanor sweep --merge`: joins the results of several ranges of seeds.
#include "cli/results.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1U << 20U };

// Lines that follow each other in a file, and whose seeds do too.
typedef struct range {
    uint64_t first, last;
    const char *file;
    off_t offset; // in the copy
} range;

typedef struct merger {
    cli_results results;
    range *ranges;
    size_t count, capacity;
    FILE *copy; // of every line, to print them in order without holding them in memory; NULL for a table
    char line[LONGEST_LINE];
} merger;

static bool note_seed(merger *merging, const char *file, uint64_t seed, off_t offset) {
    range *const last = merging->count ? &merging->ranges[merging->count - 1] : NULL;
    if (last && last->file == file && seed && last->last == seed - 1) {
        last->last = seed;
        return true;
    }
    if (!merging->ranges || merging->count == merging->capacity) {
        merging->capacity = 2 * merging->capacity + 16;
        range *const ranges = realloc(merging->ranges, merging->capacity * sizeof *ranges);
        if (!ranges) {
            return cli_error("out of memory");
        }
        merging->ranges = ranges;
    }
    merging->ranges[merging->count++] = (range){seed, seed, file, offset};
    return true;
}

static bool read_lines(merger *merging, const char *file, FILE *stream) {
    uint64_t number = 0;
    while (fgets(merging->line, LONGEST_LINE, stream)) {
        const off_t offset = merging->copy ? ftello(merging->copy) : 0;
        if (merging->copy) {
            (void)fprintf(merging->copy, "%.*s\n", (int)strcspn(merging->line, "\r\n"), merging->line);
        }
        uint64_t seed = 0;
        const char *const problem = cli_add_result(&merging->results, merging->line, &seed);
        number++;
        if (problem) {
            return cli_error("%.400s:%" PRIu64 ": %s", file, number, problem);
        }
        if (!note_seed(merging, file, seed, offset)) {
            return false;
        }
    }
    return ferror(stream) ? cli_error("cannot read %.400s: %s", file, strerror(errno))
                          : number || cli_error("%.400s holds no results", file);
}

static bool read_file(merger *merging, const char *file) {
    if (strcmp(file, "-") == 0) {
        return read_lines(merging, "standard input", stdin);
    }
    FILE *const stream = fopen(file, "r");
    if (!stream) {
        return cli_error("cannot read %.400s: %s", file, strerror(errno));
    }
    const bool ok = read_lines(merging, file, stream);
    (void)fclose(stream);
    return ok;
}

static int compare_ranges(const void *first, const void *second) {
    const range *const a = first;
    const range *const b = second;
    return (a->first > b->first) - (a->first < b->first);
}

static bool sort_ranges(merger *merging) {
    qsort(merging->ranges, merging->count, sizeof *merging->ranges, compare_ranges);
    for (const range *next = merging->ranges + 1; next < merging->ranges + merging->count; next++) {
        if (next->first <= next[-1].last) {
            return cli_error("seed %" PRIu64 " comes twice, in %.400s and in %.400s", next->first, next[-1].file,
                             next->file);
        }
    }
    return true;
}

static bool print_in_order(merger *merging) {
    bool ok = fflush(merging->copy) == 0 && !ferror(merging->copy);
    for (const range *each = merging->ranges; ok && each < merging->ranges + merging->count; each++) {
        ok = fseeko(merging->copy, each->offset, SEEK_SET) == 0;
        for (uint64_t i = 0; ok && i <= each->last - each->first; i++) {
            ok = fgets(merging->line, LONGEST_LINE, merging->copy);
            (void)fputs(ok ? merging->line : "", stdout);
        }
    }
    return ok || cli_error("cannot use a temporary file: %s", strerror(errno));
}

static bool merge(merger *merging, const cli_options *options) {
    if (options->json && !(merging->copy = tmpfile())) {
        return cli_error("cannot make a temporary file: %s", strerror(errno));
    }
    for (uint32_t i = 0; i < options->file_count; i++) {
        if (!read_file(merging, options->files[i])) {
            return false;
        }
    }
    if (!merging->ranges || !sort_ranges(merging)) {
        return false;
    }
    if (options->json) {
        return print_in_order(merging);
    }
    cli_print_results(&merging->results);
    return true;
}

int cli_merge(const cli_options *options) {
    merger *const merging = calloc(1, sizeof *merging);
    if (!merging) {
        cli_error("out of memory");
        return EXIT_BAD_INPUT;
    }
    const bool ok = merge(merging, options);
    if (merging->copy) {
        (void)fclose(merging->copy);
    }
    cli_free_results(&merging->results);
    free(merging->ranges);
    free(merging);
    return ok ? EXIT_PASSED : EXIT_BAD_INPUT;
}
