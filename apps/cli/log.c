#include "cli/log.h"

#include "scenario/text.h"

#include <stdio.h>

// How often one thing is said about unnamed things before it counts as a repeat.
enum { TELLINGS = 3 };

cli_line cli_keep_line(const view_sentence *sentence) {
    cli_line line = {.sentence = *sentence};
    line.sentence.text = NULL;
    (void)snprintf(line.text, sizeof line.text, "%s", sentence->text);
    return line;
}

void cli_put_line(cli_terminal *terminal, const cli_line *line) {
    view_sentence sentence = line->sentence;
    sentence.text = line->text;
    cli_put_sentence(terminal, &sentence);
}

// Without the memory to count it, a line is simply never a repeat.
static bool is_repeat(cli_log *log, uint64_t likeness) {
    const uint32_t times = likeness ? scn_table_get(&log->seen, likeness) : 0;
    if (likeness && times < TELLINGS) {
        scn_table_put(&log->seen, likeness, times + 1);
    }
    return times == TELLINGS;
}

static void drop_repeats(cli_log *log) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        if (!log->lines[i].is_repeat) {
            log->lines[kept++] = log->lines[i];
        }
    }
    log->repeats = log->count - kept;
    log->count = kept;
    log->drops_repeats = true;
}

void cli_add_to_log(cli_log *log, const view_sentence *sentence) {
    const bool repeats = is_repeat(log, sentence->likeness);
    if (log->count == COUNT_OF(log->lines) && !log->drops_repeats) {
        drop_repeats(log);
    }
    if (repeats && log->drops_repeats) {
        log->repeats++;
        return;
    }
    const size_t at = log->count < COUNT_OF(log->lines) ? log->count++ : LOG_HEAD + log->skipped++ % LOG_TAIL;
    log->lines[at] = cli_keep_line(sentence);
    log->lines[at].is_repeat = repeats;
}

static void put_gap(cli_terminal *terminal, uint64_t lines, const char *which) {
    text_line note = {0};
    text_add(&note, "    ...  ");
    text_add_count(&note, lines, which);
    text_add(&note, " left out; --full-log shows everything.");
    cli_put_in(terminal, &cli_faint, note.text);
    cli_end_line(terminal);
}

void cli_put_log(cli_terminal *terminal, const cli_log *log) {
    for (uint32_t i = 0; i < log->count; i++) {
        if (i == LOG_HEAD && log->skipped) {
            put_gap(terminal, log->skipped, "line");
        }
        cli_put_line(terminal, &log->lines[i < LOG_HEAD ? i : LOG_HEAD + (i - LOG_HEAD + log->skipped) % LOG_TAIL]);
    }
    if (log->repeats) {
        put_gap(terminal, log->repeats, "repetitive line");
    }
}

void cli_free_log(cli_log *log) {
    scn_table_free(&log->seen);
}
