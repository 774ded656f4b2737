// `athanor sweep`: runs the scenario once for each seed. Each thread has a world of its own, and they share the
// content.
#include "cli/json.h"
#include "cli/results.h"
#include "cli/terminal.h"
#include "scenario/paths.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// How far ahead of the oldest unfinished seed the threads may get.
enum { WINDOW = 1024 };

static const double progress_after = 0.7, progress_every = 0.2;

typedef struct sweep {
    const cli_options *options;
    ath_content *content;
    scn_path paths[CLI_MOST_PATHS];
    uint64_t fingerprint, total;

    pthread_mutex_t lock; // for all that follows
    pthread_cond_t has_room;
    uint64_t started, finished;
    char *lines[WINDOW]; // that wait for their turn
    const char *problem;
    cli_results results;
    bool may_show, is_showing;
    double began, progress_due;
} sweep;

static void write_value(FILE *stream, scn_value value) {
    text_line number = {0};
    if (value.type == SCN_NAME || value.type == SCN_TEXT) {
        cli_write_quoted(stream, value.text);
    } else if (value.type == SCN_NUMBER && isfinite(value.number)) {
        text_add_number(&number, value.number, 6);
        (void)fputs(number.text, stream);
    } else {
        (void)fputs(value.type != SCN_FLAG ? "null" : value.number != 0 ? "true" : "false", stream);
    }
}

static void write_result(FILE *stream, const sweep *all, const scn_run *run, uint64_t seed) {
    const scn_tally tally = scn_get_tally(run);
    (void)fprintf(stream,
                  "{\"seed\":%" PRIu64 ",\"expectations\":%" PRIu64 ",\"unmet\":%" PRIu64
                  ",\"stopped\":%s,\"sweep\":\"%016" PRIx64 "\",\"values\":{",
                  seed, tally.expectations, tally.unmet, tally.is_stopped ? "true" : "false", all->fingerprint);
    for (uint32_t i = 0; i < all->options->path_count; i++) {
        (void)fputs(i ? "," : "", stream);
        cli_write_quoted(stream, all->options->paths[i]);
        (void)fputc(':', stream);
        write_value(stream, all->paths[i].read(run, &all->paths[i]));
    }
    (void)fputs("}}\n", stream);
}

// Returns the seed's line, or NULL when memory runs out.
static char *run_seed(const sweep *all, uint64_t seed) {
    const scn_options options = {.has_seed = true, .seed = seed, .threads = 1, .extra = all->options->run.extra};
    scn_run *const run = scn_start(all->content, &options);
    for (bool goes_on = run; goes_on;) {
        goes_on = cli_continue(run, all->options);
    }
    char *line = NULL;
    size_t size = 0;
    FILE *const stream = run ? open_memstream(&line, &size) : NULL;
    if (stream) {
        write_result(stream, all, run, seed);
        if (ferror(stream) | fclose(stream)) {
            free(line);
            line = NULL;
        }
    }
    scn_destroy(run);
    return line;
}

static void show_progress(sweep *all) {
    const double now = all->may_show ? cli_clock() : 0;
    if (all->may_show && all->finished && now >= all->progress_due) {
        const double share = (double)all->finished / (double)all->total;
        (void)fprintf(stderr, "\rSweeping: %.0f%%, %" PRIu64 " of %" PRIu64 " seeds, %.0f s left\033[K",
                      floor(100 * share), all->finished, all->total, ceil((now - all->began) * (1 - share) / share));
        all->progress_due = now + progress_every;
        all->is_showing = true;
    }
}

// Hands on, in the order of their seeds, the lines whose turn has come.
static void hand_on(sweep *all) {
    for (char **next = NULL; !all->problem && *(next = &all->lines[all->finished % WINDOW]); all->finished++) {
        uint64_t seed = 0;
        if (all->options->json) {
            (void)fputs(*next, stdout);
        } else {
            all->problem = cli_add_result(&all->results, *next, &seed);
        }
        free(*next);
        *next = NULL;
    }
    show_progress(all);
}

static void *work(void *user) {
    sweep *const all = user;
    pthread_mutex_lock(&all->lock);
    while (all->started < all->total && !all->problem && !ferror(stdout)) {
        if (all->started - all->finished == WINDOW) {
            pthread_cond_wait(&all->has_room, &all->lock);
            continue;
        }
        const uint64_t nth = all->started++;
        pthread_mutex_unlock(&all->lock);
        char *const line = run_seed(all, all->options->first_seed + nth);
        pthread_mutex_lock(&all->lock);
        all->lines[nth % WINDOW] = line;
        all->problem =
            line ? all->problem : "there is not enough memory for the scenario's worlds; try fewer --threads";
        hand_on(all);
        pthread_cond_broadcast(&all->has_room);
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

// This thread works too, so a system that grants no others only makes it slower.
static void work_on_all_threads(sweep *all) {
    pthread_t others[ATH_MAX_THREADS];
    uint32_t count = 0;
    while (count + 1 < LESSER(all->options->run.threads, all->total) &&
           pthread_create(&others[count], NULL, work, all) == 0) {
        count++;
    }
    work(all);
    while (count) {
        pthread_join(others[--count], NULL);
    }
    (void)fputs(all->is_showing ? "\r\033[K" : "", stderr);
}

static bool parse_paths(sweep *all) {
    scn_outline outline;
    bool ok = scn_start_outline(&outline, all->content, scn_find(all->content)) || cli_error("out of memory");
    for (uint32_t i = 0; ok && i < all->options->path_count; i++) {
        text_line problem = {0};
        ok = scn_parse_path(&outline, all->options->paths[i], false, &all->paths[i], &problem) ||
             cli_error("--path %.100s: %s", all->options->paths[i], problem.text);
    }
    scn_free_outline(&outline);
    return ok;
}

static void add_to_fingerprint(const char *bytes, size_t length, void *user) {
    uint64_t *const fingerprint = user;
    *fingerprint = scn_hash_bytes(*fingerprint, bytes, length);
}

// Of all but the seed that decides a result. A dump has no comments and no folders, so it is the same on any machine.
static bool take_fingerprint(sweep *all) {
    const cli_options *const options = all->options;
    text_line rest = {0};
    text_format(&rest, ATH_VERSION " %d %" PRId64, options->no_stock, options->has_at ? options->run.extra : -1);
    add_to_fingerprint(rest.text, rest.length + (size_t)1, &all->fingerprint);
    for (uint32_t i = 0; i < options->path_count; i++) {
        add_to_fingerprint(options->paths[i], strlen(options->paths[i]) + 1, &all->fingerprint);
    }
    const ath_result result = ath_dump(all->content, add_to_fingerprint, &all->fingerprint);
    return result == ATH_OK || cli_error("cannot take the content's fingerprint: %s", ath_result_name(result));
}

int cli_sweep(const cli_options *options, ath_content *content) {
    sweep all = {options, content, .total = options->seed_count ? options->seed_count : CLI_USUAL_SEEDS,
                 .lock = PTHREAD_MUTEX_INITIALIZER, .has_room = PTHREAD_COND_INITIALIZER};
    if (!cli_has_scenario(options, content) || !parse_paths(&all) || !take_fingerprint(&all)) {
        return EXIT_BAD_INPUT;
    }
    all.may_show = cli_is_terminal(STDERR_FILENO) && !(options->json && isatty(STDOUT_FILENO));
    all.began = cli_clock();
    all.progress_due = all.began + progress_after;
    work_on_all_threads(&all);
    if (all.problem) {
        cli_error("%s", all.problem);
    } else if (!options->json) {
        cli_print_results(&all.results);
    }
    for (uint32_t i = 0; i < WINDOW; i++) {
        free(all.lines[i]);
    }
    cli_free_results(&all.results);
    return all.problem ? EXIT_BAD_INPUT : EXIT_PASSED;
}
