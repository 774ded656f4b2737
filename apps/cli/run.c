// `athanor run`: runs the scenario, and reports on it in the way that the options ask for.
#include "cli/json.h"
#include "cli/options.h"
#include "cli/pictures.h"
#include "cli/replay.h"
#include "cli/watch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_FAILURES = 100, ROWS_BESIDE_MAP = 5, MOST_KEY_ROWS = 8 };

static const double progress_after = 0.7, progress_every = 0.2;

typedef struct report {
    const cli_options *options;
    scn_run *run;
    cli_terminal terminal;
    bool is_watching;
    cli_log log;
    cli_ticker ticker;
    cli_recording recording;
    cli_pictures *pictures; // NULL unless they are asked for
    // Kept for the end, where they will be seen.
    text_line failures[MOST_FAILURES];
    uint64_t failure_count;
} report;

static void on_sentence(void *user, const view_sentence *sentence) {
    report *const out = user;
    if (out->is_watching) {
        cli_add_to_ticker(&out->ticker, sentence);
    }
    if (out->options->full_log) {
        cli_put_sentence(&out->terminal, sentence);
    } else {
        cli_add_to_log(&out->log, sentence);
    }
}

static bool is_in_words(const cli_options *options) {
    return !options->quiet && !options->hash && !options->json;
}

static void on_events(void *user, const ath_event *events, uint32_t count) {
    const report *const out = user;
    if (out->pictures) {
        cli_show_events(out->pictures);
    }
    if (is_in_words(out->options)) {
        view_tell(out->run, events, count, on_sentence, user);
    }
    for (uint32_t i = 0; out->options->json && i < count; i++) {
        cli_print_json(out->run, &events[i]);
    }
}

static void on_remark(void *user, const char *sentence, bool is_caption) {
    const ath_time now = ath_now(scn_world(((const report *)user)->run));
    on_sentence(user, &(view_sentence){now, is_caption ? VIEW_CAPTION : VIEW_PLAIN, 0, sentence});
}

static void on_failure(void *user, const char *message) {
    report *const out = user;
    if (out->failure_count < MOST_FAILURES) {
        text_add(&out->failures[out->failure_count], message);
    }
    out->failure_count++;
}

static bool run_a_slice(const report *out) {
    return scn_continue(out->run, out->pictures ? cli_film(out->pictures) : ATH_MAX_TIME);
}

static void run_to_end(const report *out) {
    // Lines that stream to the terminal are progress enough, and would be mixed up with it.
    const bool is_streaming = (out->options->json || out->options->full_log) && isatty(STDOUT_FILENO);
    const bool may_show = cli_is_terminal(STDERR_FILENO) && !is_streaming && !out->options->quiet;
    const double duration = (double)scn_duration(out->run) / ATH_SECOND;
    bool is_showing = false;
    for (double due = cli_clock() + progress_after; run_a_slice(out) && !ferror(stdout);) {
        if (may_show && cli_clock() >= due) {
            const double now = (double)ath_now(scn_world(out->run)) / ATH_SECOND;
            (void)fprintf(stderr, "\rRunning: %.0f%%, %.1f of %.1f s\033[K", 100 * now / duration, now, duration);
            due = cli_clock() + progress_every;
            is_showing = true;
        }
    }
    (void)fputs(is_showing ? "\r\033[K" : "", stderr);
}

static void put_story_and_map(report *out) {
    cli_terminal *const terminal = &out->terminal;
    cli_put_log(terminal, &out->log);
    view_picture picture = {0};
    const ath_cell room = {terminal->columns, GREATER(terminal->rows - ROWS_BESIDE_MAP, ROWS_BESIDE_MAP)};
    if (view_paint(&picture, out->run, room, 0) && picture.width) {
        if (terminal->row) {
            cli_end_line(terminal);
        }
        cli_put_map(terminal, &picture);
        cli_put_key(terminal, &picture, MOST_KEY_ROWS);
    }
    view_free_picture(&picture);
    if (terminal->row) {
        cli_end_line(terminal);
    }
}

static void print_failures(const report *out) {
    (void)fflush(stdout);
    for (uint32_t i = 0; i < LESSER(out->failure_count, MOST_FAILURES); i++) {
        (void)fprintf(stderr, "%s\n", out->failures[i].text);
    }
    if (out->failure_count > MOST_FAILURES) {
        (void)fprintf(stderr, "... and %" PRIu64 " more.\n", out->failure_count - MOST_FAILURES);
    }
}

static void put_verdict(report *out) {
    const scn_tally tally = scn_get_tally(out->run);
    text_line verdict = {0};
    text_add(&verdict, tally.is_stopped     ? "Stopped by a failed step at "
                       : tally.unmet        ? "Failed after "
                       : tally.expectations ? "Passed after "
                                            : "Ran for ");
    text_add_time(&verdict, ath_now(scn_world(out->run)));
    if (tally.expectations) {
        text_format(&verdict, ": %" PRIu64 " of ", tally.expectations - tally.unmet);
        text_add_count(&verdict, tally.expectations, "expectation");
        text_add(&verdict, " met");
    }
    text_add(&verdict, ".");
    cli_put_in(&out->terminal, out->failure_count ? &cli_bad : &cli_good, verdict.text);
    cli_end_line(&out->terminal);
}

static int run_and_report(report *out) {
    const cli_options *const options = out->options;
    if (scn_duration(out->run) > ATH_MAX_TIME) {
        cli_error("with --for, the run would go past the end of time, at a billion seconds");
        return EXIT_BAD_INPUT;
    }
    if (options->png || options->gif) {
        out->pictures = cli_start_pictures(options, out->run);
        if (!out->pictures) {
            return EXIT_BAD_INPUT;
        }
    }
    if (!cli_open_recording(&out->recording)) {
        return EXIT_BAD_INPUT;
    }
    if (out->is_watching) {
        cli_watch(out->run, &out->ticker, options->speed > 0 ? options->speed : 1);
        out->terminal = cli_find_terminal();
    } else {
        run_to_end(out);
    }
    if (is_in_words(options)) {
        put_story_and_map(out);
    }
    if (options->hash) {
        printf(options->json ? "{\"hash\":\"%016" PRIx64 "\"}\n" : "%016" PRIx64 "\n", ath_hash(scn_world(out->run)));
    }
    print_failures(out);
    if (is_in_words(options)) {
        put_verdict(out);
    }
    if (out->pictures && !cli_save_pictures(out->pictures)) {
        return EXIT_BAD_INPUT;
    }
    return out->failure_count ? EXIT_UNMET : EXIT_PASSED;
}

static bool start(report *out, const cli_options *options, ath_content *content) {
    out->options = options;
    out->terminal = cli_find_terminal();
    out->is_watching = options->watch && out->terminal.is_terminal;
    if (options->watch && !out->is_watching) {
        (void)fputs("athanor: --watch needs a terminal, so this is a plain run.\n", stderr);
    }
    scn_options run = options->run;
    run.observer = (scn_observer){.failure = on_failure, .user = out};
    run.observer.events = options->json || is_in_words(options) || options->png || options->gif ? on_events : NULL;
    run.observer.remark = is_in_words(options) ? on_remark : NULL;
    if (!cli_plan_recording(&out->recording, options, &run)) {
        return false;
    }
    out->run = scn_start(content, &run);
    return out->run || cli_error("there is not enough memory for the scenario's world");
}

bool cli_continue(scn_run *run, const cli_options *options) {
    const ath_time end = options->has_at ? options->run.extra : ATH_MAX_TIME;
    const bool is_there = ath_now(scn_world(run)) == end;
    return scn_continue(run, end) && !is_there;
}

bool cli_has_scenario(const cli_options *options, const ath_content *content) {
    if (!scn_is_present(content)) {
        cli_error("%.400s%s has no 'scenario' section, so there is nothing to run", options->files[0],
                  options->file_count > 1 ? ", like the other files," : "");
        (void)fputs("Add one, as in 'scenario: { size: [8, 8], steps: [wait: 10] }', or give a file that has one\n"
                    "as well. 'athanor check' checks content without running it.\n",
                    stderr);
        return false;
    }
    return true;
}

int cli_run(const cli_options *options, ath_content *content) {
    if (!cli_has_scenario(options, content)) {
        return EXIT_BAD_INPUT;
    }
    report *const out = calloc(1, sizeof *out);
    if (!out) {
        cli_error("out of memory");
        return EXIT_BAD_INPUT;
    }
    int status = start(out, options, content) ? run_and_report(out) : EXIT_BAD_INPUT;
    status = cli_close_recording(&out->recording, out->run ? scn_world(out->run) : NULL) ? status : EXIT_BAD_INPUT;
    cli_free_pictures(out->pictures);
    scn_destroy(out->run);
    cli_free_log(&out->log);
    free(out);
    return status;
}
