// `athanor run --record` and `athanor replay`.
#include "cli/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char first_letters[] = "ATHPLAY";

// Each piece goes out at once, so that a run which is interrupted leaves a recording that plays.
static void write_piece(const char *bytes, size_t length, void *user) {
    cli_recording *const recording = user;
    if (!recording->file) {
        game_write(bytes, length, &recording->start);
    } else if (!recording->problem &&
               (fwrite(bytes, 1, length, recording->file) != length || fflush(recording->file) != 0)) {
        recording->problem = errno;
    }
}

// A forgotten file name must not cost the scenario that came next on the line.
static bool holds_something_else(const char *path) {
    struct stat about;
    FILE *const file = stat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_size ? fopen(path, "rb") : NULL;
    char start[sizeof first_letters] = "";
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        (void)fclose(file);
    }
    return file && strcmp(start, first_letters) != 0;
}

bool cli_plan_recording(cli_recording *recording, const cli_options *options, scn_options *run) {
    *recording = (cli_recording){.path = options->recording};
    if (!recording->path) {
        return true;
    }
    if (holds_something_else(recording->path)) {
        return cli_error("--record would overwrite '%.200s', which is not a recording", recording->path);
    }
    run->recording = ath_default_recording_def();
    run->recording.write = write_piece;
    run->recording.user = recording;
    return true;
}

bool cli_open_recording(cli_recording *recording) {
    if (!recording->path) {
        return true;
    }
    errno = ENOMEM;
    recording->file = recording->start.has_failed ? NULL : fopen(recording->path, "wb");
    if (recording->file) {
        write_piece(game_text(&recording->start), recording->start.length, recording);
    }
    return recording->file || cli_error("cannot write '%.200s': %s", recording->path, strerror(errno));
}

bool cli_close_recording(cli_recording *recording, ath_world *world) {
    game_free_buffer(&recording->start);
    if (!recording->file) {
        return true;
    }
    const bool is_whole = !world || ath_stop_recording(world) == ATH_OK || cli_error("%s", ath_last_error(world));
    if (fclose(recording->file) != 0 && !recording->problem) {
        recording->problem = errno;
    }
    return recording->problem ? cli_error("cannot write '%.200s': %s", recording->path, strerror(recording->problem))
                              : is_whole;
}

// Returns 0, or an `errno`. The caller frees the bytes. It stops early at what is no recording, which may be endless.
static int read_recording(const char *path, char **bytes, size_t *size) {
    FILE *const file = fopen(path, "rb");
    int problem = file ? 0 : errno;
    for (size_t room = 4096; !problem; room *= 2) {
        char *const larger = realloc(*bytes, room);
        if (!larger) {
            problem = ENOMEM;
            break;
        }
        *bytes = larger;
        *size += fread(larger + *size, 1, room - *size, file);
        problem = ferror(file) ? errno : 0;
        if (*size < room || memcmp(larger, first_letters, sizeof first_letters - 1) != 0) {
            break;
        }
    }
    if (file) {
        (void)fclose(file);
    }
    return problem;
}

static int tell(const ath_world *world, const ath_replay_report *report) {
    text_line line = {0};
    if (report->difference.kind) {
        text_add(&line, report->difference.sentence);
    } else {
        text_add(&line, "No difference in ");
        text_add_time(&line, ath_now(world));
        text_add(&line, ": ");
        text_add_count(&line, report->calls, "call");
        text_add(&line, " and ");
        text_add_count(&line, report->checks, "check");
        text_add(&line, report->is_cut_short ? ". The recording is cut short there." : ".");
    }
    puts(line.text);
    return report->difference.kind ? EXIT_UNMET : EXIT_PASSED;
}

int cli_replay(const cli_options *options, ath_content *content) {
    ath_world_def def = ath_default_world_def();
    def.threads.count = options->run.threads;
    ath_world *const world = ath_create_world(content, &def);
    char *bytes = NULL;
    size_t size = 0;
    const int problem = world ? read_recording(options->recording, &bytes, &size) : ENOMEM;
    ath_replay_report report;
    int status = EXIT_BAD_INPUT;
    if (problem) {
        cli_error("cannot read '%.200s': %s", options->recording, strerror(problem));
    } else if (ath_replay(world, bytes, size, &report) != ATH_OK) {
        cli_error("%.200s: %s", options->recording, ath_last_error(world));
    } else {
        status = tell(world, &report);
    }
    free(bytes);
    ath_destroy_world(world);
    return status;
}
