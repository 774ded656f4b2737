#include "cli/options.h"

#include "scenario/variadic.h"
#include "view/frame.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// What getopt_long() returns for the first row of the table: above every short option.
enum { FIRST_OPTION = 256 };
enum { MOST_SEEDS = 1000000000 };

typedef struct option_row {
    const char *name;
    uint32_t group;
    const char *help;
    size_t flag;        // the offset of the bool that it sets, if it takes no value
    const char *value;  // "SECONDS"
    const char *wanted; // what the value must be
    bool (*parse)(const char *text, cli_options *options);
} option_row;

bool cli_error(const char *format, ...) {
    text_line safe = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&safe, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "athanor: error: %s\n", safe.text);
    return false;
}

void cli_write(const char *bytes, size_t length, void *stream) {
    (void)fwrite(bytes, 1, length, stream);
}

bool cli_parse_whole(const char *text, uint64_t min, uint64_t max, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && !errno && *number >= min && *number <= max;
}

static bool parse_between(const char *text, double min, double max, double *number) {
    return ath_parse_number(text, number) && *number >= min && *number <= max;
}

static bool parse_time(const char *text, double min, ath_time *time) {
    double seconds = 0;
    text_line bare = {0};
    text_add(&bare, text);
    // The log writes times as "2.5s".
    bare.text[bare.length - (bare.length && bare.text[bare.length - 1] == 's')] = '\0';
    const bool ok = parse_between(bare.text, min, (double)ATH_MAX_TIME / ATH_SECOND, &seconds);
    *time = ath_seconds(seconds);
    return ok;
}

static bool parse_for(const char *text, cli_options *options) {
    return parse_time(text, 0, &options->run.extra);
}

static bool parse_step(const char *text, cli_options *options) {
    return parse_time(text, 1e-6, &options->run.frame);
}

static bool parse_seed(const char *text, cli_options *options) {
    options->run.has_seed = true;
    return cli_parse_whole(text, 0, UINT64_MAX, &options->run.seed);
}

static bool parse_threads(const char *text, cli_options *options) {
    uint64_t threads = 0;
    const bool ok = cli_parse_whole(text, 1, ATH_MAX_THREADS, &threads);
    options->run.threads = (uint32_t)threads;
    return ok;
}

static bool parse_speed(const char *text, cli_options *options) {
    return parse_between(text, 0.01, 1000, &options->speed);
}

static bool parse_at(const char *text, cli_options *options) {
    options->has_at = true;
    return parse_for(text, options);
}

static bool parse_history(const char *text, cli_options *options) {
    uint64_t events = 0;
    const bool ok = cli_parse_whole(text, ATH_MIN_HISTORY, ATH_MAX_HISTORY, &events);
    options->history = (uint32_t)events;
    return ok;
}

// "FIRST..LAST", or "N" for "1..N".
static bool parse_seeds(const char *text, cli_options *options) {
    const char *const dots = strstr(text, "..");
    text_line first = {0};
    text_format(&first, "%.*s", dots ? (int)(dots - text) : 1, dots ? text : "1");
    uint64_t last = 0;
    const bool ok = cli_parse_whole(first.text, 0, UINT64_MAX, &options->first_seed) &&
                    cli_parse_whole(dots ? dots + 2 : text, options->first_seed, UINT64_MAX, &last);
    options->seed_count = last - options->first_seed + 1;
    return ok && last - options->first_seed < MOST_SEEDS;
}

static bool parse_path(const char *text, cli_options *options) {
    for (uint32_t i = 0; i < options->path_count; i++) {
        if (strcmp(text, options->paths[i]) == 0) {
            return true;
        }
    }
    if (options->path_count == CLI_MOST_PATHS) {
        return false;
    }
    options->paths[options->path_count++] = text;
    return true;
}

static bool parse_record(const char *text, cli_options *options) {
    options->recording = text;
    return *text;
}

// The ending keeps a forgotten file name from costing the scenario that came next on the line.
static bool ends_in(const char *path, const char *ending) {
    return strrchr(path, '.') && strcasecmp(strrchr(path, '.'), ending) == 0;
}

static bool parse_png(const char *text, cli_options *options) {
    options->png = text;
    return ends_in(text, ".png");
}

static bool parse_gif(const char *text, cli_options *options) {
    options->gif = text;
    return ends_in(text, ".gif");
}

static bool parse_size(const char *text, cli_options *options) {
    const char *const cross = strchr(text, 'x');
    text_line across = {0};
    text_format(&across, "%.*s", cross ? (int)(cross - text) : 0, text);
    uint64_t width = 0;
    uint64_t height = 0;
    const bool ok = cross && cli_parse_whole(across.text, 1, VIEW_MAX_PIXELS, &width) &&
                    cli_parse_whole(cross + 1, 1, VIEW_MAX_PIXELS, &height);
    options->size = (ath_cell){(int32_t)width, (int32_t)height};
    return ok;
}

static bool parse_window(const char *text, cli_options *options) {
    cli_options sized = {0};
    const bool ok = parse_size(text, &sized);
    options->window = sized.size;
    return ok && sized.size.x >= 800 && sized.size.y >= 560;
}

static bool parse_save(const char *text, cli_options *options) {
    options->save = text;
    return *text;
}

static bool parse_new(const char *text, cli_options *options) {
    options->new_folder = text;
    return *text;
}

#define FLAG(member) .flag = offsetof(cli_options, member)

static const option_row rows[] = {
    {"watch", OPTIONS_TO_RUN, "Animate the run in the terminal, in real time", FLAG(watch)},
    {"speed", OPTIONS_TO_RUN, "Watch, or play the GIF, this many times as fast", .value = "FACTOR",
     "a number from 0.01 to 1000", parse_speed},
    {"png", OPTIONS_TO_RUN, "Write a picture of the final state", .value = "FILE", "a file name that ends in .png",
     parse_png},
    {"gif", OPTIONS_TO_RUN, "Write an animation of the whole run", .value = "FILE", "a file name that ends in .gif",
     parse_gif},
    {"size", OPTIONS_TO_RUN, "Of the PNG and the GIF, in pixels", .value = "WxH",
     "a size such as 1280x800, from 1 to 8192 each way", parse_size},
    {"edit", OPTIONS_TO_PLAY, "Start in the editor", FLAG(edit)},
    {"new", OPTIONS_TO_PLAY, "Write a dungeon's files there to edit, and open them", .value = "FOLDER",
     "the name of a folder", parse_new},
    {"save", OPTIONS_TO_PLAY, "Save to and load from this file", .value = "FILE", "the name of a file", parse_save},
    {"window", OPTIONS_TO_PLAY, "The window's size", .value = "WxH", "a size from 800x560 to 8192x8192", parse_window},
    {"for", OPTIONS_TO_RUN, "Go on for this long after the steps", .value = "SECONDS",
     "a number of seconds from 0 to a billion", parse_for},
    {"path", OPTIONS_TO_SWEEP, "Report this value, such as rat.health; give it again for more", .value = "PATH",
     "a path, and at most 64 in all", parse_path},
    {"seeds", OPTIONS_TO_SWEEP, "FIRST..LAST, or N for 1..N (default: 100)", .value = "RANGE",
     "a range such as 1..1000, of at most a billion seeds", parse_seeds},
    {"at", OPTIONS_TO_ASK | OPTIONS_TO_SWEEP, "End the run at this time, before or after its last step",
     .value = "SECONDS", "a number of seconds from 0 to a billion", parse_at},
    {"history", OPTIONS_TO_ASK, "Remember this many events (default: a million)", .value = "N",
     "a whole number from 16 to 16777216", parse_history},
    {"seed", OPTIONS_TO_PLAY | OPTIONS_TO_RUN | OPTIONS_TO_ASK, "Use this seed in place of the scenario's",
     .value = "N", "a whole number from 0 to 18446744073709551615", parse_seed},
    {"threads", OPTIONS_TO_PLAY | OPTIONS_TO_REPLAY | OPTIONS_TO_RUN | OPTIONS_TO_ASK | OPTIONS_TO_SWEEP,
     "Use this many threads (default: one for each core)", .value = "N", "a whole number from 1 to 256", parse_threads},
    {"step", OPTIONS_TO_RUN, "Cut time into frames of this length", .value = "SECONDS",
     "a number of seconds from 0.000001 to a billion", parse_step},
    {"reload", OPTIONS_TO_RUN, "Save, and load into a new world, after every step", FLAG(run.reloads)},
    {"record", OPTIONS_TO_RUN, "Write a recording, for 'athanor replay'", .value = "FILE", "the name of a file",
     parse_record},
    {"full-log", OPTIONS_TO_RUN, "Leave nothing out of a long log", FLAG(full_log)},
    {"quiet", OPTIONS_TO_RUN, "Print failures only", FLAG(quiet)},
    {"hash", OPTIONS_TO_RUN, "Print only the hash of the final state", FLAG(hash)},
    {"json", OPTIONS_TO_RUN, "Print events as JSON Lines", FLAG(json)},
    {"json", OPTIONS_TO_SWEEP, "Print a line of JSON for each seed", FLAG(json)},
    {"merge", OPTIONS_TO_SWEEP, "Run nothing: join the files of earlier sweeps with --json", FLAG(merge)},
    {"markdown", OPTIONS_TO_DESCRIBE, "Print a reference for people instead", FLAG(markdown)},
    {"no-stock", OPTIONS_TO_LOAD, "Do not load the stock content first", FLAG(no_stock)},
    {"help", UINT32_MAX, "Show this help", FLAG(help)},
};

void cli_print_help(const cli_command *command) {
    printf("Usage: athanor %s [OPTION...] %sFILE...%s\n\n%s.\nFiles are YAML, JSON or Chrysalis XML.\n\n",
           command->name, command->options & OPTIONS_TO_REPLAY ? "RECORDING " : "",
           command->options & OPTIONS_TO_ASK ? " [SUBJECT]" : "", command->summary);
    printf("%s%sOptions:\n", command->usage ? command->usage : "", command->usage ? "\n" : "");
    for (uint32_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].group & command->options) {
            printf("  --%s %-*s %s\n", rows[i].name, 15 - (int)strlen(rows[i].name), rows[i].value ? rows[i].value : "",
                   rows[i].help);
        }
    }
}

static bool refuse_unknown(const cli_command *command, const char *argument) {
    char typed[100];
    char names[COUNT_OF(rows)][24];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    text_guess guess = {.typed = typed};
    for (uint32_t i = 0; i < COUNT_OF(rows); i++) {
        (void)snprintf(names[i], sizeof names[i], "--%s", rows[i].name);
        if (rows[i].group & command->options) {
            text_consider(&guess, names[i]);
        }
    }
    text_line message = {0};
    text_add_unknown(&message, "option", &guess);
    return cli_error("%s", message.text);
}

// getopt_long() has moved past a long option, but may be in the middle of a run of short ones.
static bool refuse(const cli_command *command, char **arguments) {
    if (optopt >= FIRST_OPTION) {
        const option_row *const row = &rows[optopt - FIRST_OPTION];
        return cli_error("--%s takes %s", row->name, row->value ? row->wanted : "no value");
    }
    const char *const next = arguments[optind];
    const bool is_within = optopt && next && next[0] == '-' && next[1] == (char)optopt;
    return refuse_unknown(command, is_within ? next : arguments[optind - 1]);
}

// getopt_long() takes the start of a name for the whole, and would run `sweep --seed 5` as `--seeds 5`.
static bool is_spelt_out(const cli_command *command, const option_row *row, char **arguments) {
    const char *const typed = arguments[optind - (row->value && optarg == arguments[optind - 1] ? 2 : 1)];
    return strcspn(typed + 2, "=") == strlen(row->name) || refuse_unknown(command, typed);
}

static bool apply(const option_row *row, cli_options *options) {
    if (!row->parse) {
        *((bool *)options + row->flag) = true;
        return true;
    }
    return row->parse(optarg, options) || cli_error("--%s takes %s, not '%.60s'", row->name, row->wanted, optarg);
}

static bool are_compatible(const cli_options *options) {
    const char *const terse = options->json ? "json" : options->hash ? "hash" : options->quiet ? "quiet" : NULL;
    const char *const other = terse ? terse : options->watch && options->full_log ? "full-log" : NULL;
    if (other && (options->watch || options->full_log)) {
        return cli_error("--%s does not go with --%s", options->watch ? "watch" : "full-log", other);
    }
    if (options->merge && (options->path_count || options->seed_count || options->has_at || options->no_stock)) {
        return cli_error("--merge runs nothing, so it does not go with --path, --seeds, --at or --no-stock");
    }
    if (options->json && options->quiet) {
        return cli_error("--quiet does not go with --json");
    }
    if (options->watch && options->gif) {
        return cli_error("--watch does not go with --gif");
    }
    if (options->size.x && !options->png && !options->gif) {
        return cli_error("--size goes with --png or --gif");
    }
    return options->watch || options->gif || options->speed == 0 || cli_error("--speed goes with --watch or --gif");
}

static bool ends_like_content(const char *argument) {
    return ends_in(argument, ".yaml") || ends_in(argument, ".yml") || ends_in(argument, ".json") ||
           ends_in(argument, ".xml");
}

// By its spelling alone, so that a command means the same in any folder.
static bool names_a_file(const char *argument) {
    return ends_like_content(argument) || strchr(argument, '/');
}

// A word that is neither spelt like a file nor is one was most likely meant as something else.
static bool refuse_strays(const cli_options *options, const char *advice) {
    for (uint32_t i = 0; i < options->file_count; i++) {
        if (!names_a_file(options->files[i]) && access(options->files[i], F_OK) != 0) {
            return cli_error("there is no file '%.200s'; %s", options->files[i], advice);
        }
    }
    return true;
}

static bool take_recording(cli_options *options) {
    const bool is_swapped = options->file_count >= 2 && ends_like_content(options->files[0]) &&
                            !ends_like_content(options->files[options->file_count - 1]);
    if (options->file_count < 2 || is_swapped) {
        return cli_error(
            "'replay' needs a recording and then content, as in: athanor replay run.rec examples/demo.yaml");
    }
    options->recording = *options->files++;
    options->file_count--;
    return true;
}

// Takes what is not a content file out of `files`.
static bool sort_operands(const cli_command *command, cli_options *options) {
    if (command->options & OPTIONS_TO_REPLAY) {
        return take_recording(options);
    }
    if (options->merge) {
        return options->file_count || cli_error("--merge needs files of results, or - for standard input");
    }
    if (!(command->options & (OPTIONS_TO_DESCRIBE | OPTIONS_TO_PLAY)) && !options->file_count) {
        return cli_error("'%s' needs a file, as in: athanor %s examples/demo.yaml", command->name, command->name);
    }
    if (command->options & OPTIONS_TO_ASK) {
        if (options->file_count > 1 && !names_a_file(options->files[options->file_count - 1])) {
            options->subject = options->files[--options->file_count];
        }
        return refuse_strays(options, "the subject is one word after the files, such as rat or 3,4");
    }
    return !(command->options & OPTIONS_TO_SWEEP) || refuse_strays(options, "a value to report goes after --path");
}

bool cli_parse_options(const cli_command *command, int count, char **arguments, cli_options *options) {
    struct option known[COUNT_OF(rows) + 1] = {0};
    for (uint32_t i = 0, used = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].group & command->options) {
            known[used++] = (struct option){rows[i].name, rows[i].value ? required_argument : no_argument, NULL,
                                            FIRST_OPTION + (int)i};
        }
    }
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *options = (cli_options){.first_seed = 1, .run.threads = cores < 1 ? 1 : (uint32_t)LESSER(cores, ATH_MAX_THREADS)};
    opterr = 0;
    for (int found; !options->help && (found = getopt_long(count, arguments, "h", known, NULL)) != -1;) {
        if (found == 'h') {
            options->help = true;
        } else if (found < FIRST_OPTION) {
            return refuse(command, arguments);
        } else if (!is_spelt_out(command, &rows[found - FIRST_OPTION], arguments) ||
                   !apply(&rows[found - FIRST_OPTION], options)) {
            return false;
        }
    }
    options->files = arguments + optind;
    options->file_count = (uint32_t)(count - optind);
    return options->help || (sort_operands(command, options) && are_compatible(options));
}
