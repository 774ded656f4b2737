#include "content/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_KEPT = 1000, MOST_WITH_REPEATS = 20000, LONGEST_MESSAGE = 1024, LONGEST_PATH = 1024 };

static uint32_t sequence_length(const unsigned char *text) {
    const uint32_t length = *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : *text >= 0xC2 ? 2 : *text < 0x80;
    for (uint32_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return length;
}

// A name must not move a terminal's cursor, and a bounded format may have cut a letter in half.
static void make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at;) {
        const uint32_t length = sequence_length(at);
        if (!length || *at < 0x20 || *at == 0x7F || (*at == 0xC2 && at[1] < 0xA0)) {
            *at++ = '?';
        } else {
            at += length;
        }
    }
}

// An alias or a constant shows one mistake in many places, and a repeated key can be noticed at two stages.
static bool is_repeat(const ath_report *report, const ath_diagnostic *added, const char *text) {
    for (uint32_t i = 0; i < report->list.count; i++) {
        const ath_diagnostic *const old = &report->list.items[i];
        if (old->line == added->line && old->column == added->column && old->problem == added->problem &&
            (old->problem == ATH_PROBLEM_DUPLICATE && old->line ? strcmp(old->file, added->file)
                                                                : strcmp(old->text, text)) == 0) {
            return true;
        }
    }
    return false;
}

static void keep(ath_report *report, ath_diagnostic diagnostic, const char *message) {
    char place[32] = "";
    if (diagnostic.line) {
        (void)snprintf(place, sizeof place, ":%u:%u", (unsigned)diagnostic.line, (unsigned)diagnostic.column);
    }
    char text[LONGEST_PATH + LONGEST_MESSAGE + 64];
    (void)snprintf(text, sizeof text, "%.*s%s: %s: %s", LONGEST_PATH, diagnostic.file, place,
                   diagnostic.is_error ? "error" : "warning", message);
    make_printable(text);
    if (is_repeat(report, &diagnostic, text)) {
        return;
    }
    ++*(diagnostic.is_error ? &report->kept_errors : &report->kept_warnings);
    const size_t length = strlen(text);
    diagnostic.text = ath_arena_string(report->memory, &report->arena, text, length);
    diagnostic.file = ath_arena_string(report->memory, &report->arena, diagnostic.file, strlen(diagnostic.file));
    if (diagnostic.text && diagnostic.file) {
        diagnostic.message = diagnostic.text + length - strlen(message);
        (void)ATH_PUSH(report->memory, &report->list, diagnostic);
    }
}

static void add(ath_report *report, ath_spot spot, ath_problem problem, bool is_error, const char *format,
                va_list arguments) {
    const uint32_t nth = is_error ? ++report->errors : ++report->warnings;
    uint32_t *const kept = is_error ? &report->kept_errors : &report->kept_warnings;
    if (*kept > MOST_KEPT || report->is_cut_short) {
        return;
    }
    const bool is_last = *kept == MOST_KEPT || nth > MOST_WITH_REPEATS;
    char message[LONGEST_MESSAGE] = "more follow, which are not shown";
    if (is_last) {
        *kept = MOST_KEPT + 1;
    } else {
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the callers start it
        (void)vsnprintf(message, sizeof message, format, arguments);
    }
    report->is_cut_short |= is_error && is_last;
    keep(report,
         (ath_diagnostic){.problem = is_last ? ATH_PROBLEM_LIMIT : problem,
                          .is_error = is_error,
                          .file = spot.file ? spot.file : "athanor",
                          .line = spot.line,
                          .column = spot.column},
         message);
}

void ath_error(ath_report *report, ath_spot spot, ath_problem problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(report, spot, problem, true, format, arguments);
    va_end(arguments);
}

void ath_warn(ath_report *report, ath_spot spot, ath_problem problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(report, spot, problem, false, format, arguments);
    va_end(arguments);
}

bool ath_keeps_warnings(const ath_report *report) {
    return report->kept_warnings <= MOST_KEPT;
}

// U+0300 to U+033F, as in the names of files from a Mac.
static bool has_combining_accent(const char *name) {
    return name && strchr(name, '\xCC');
}

void ath_error_unknown(ath_report *report, ath_spot spot, ath_problem problem, const char *noun, const ath_guess *guess,
                       const char *otherwise) {
    if (guess->best && has_combining_accent(guess->typed) != has_combining_accent(guess->best)) {
        ath_error(report, spot, problem,
                  "unknown %s '%.60s'; did you mean '%.60s'? In one of them an accent is a character of its own", noun,
                  guess->typed, guess->best);
    } else if (guess->best) {
        ath_error(report, spot, problem, "unknown %s '%.60s'; did you mean '%.60s'?", noun, guess->typed, guess->best);
    } else {
        ath_error(report, spot, problem, "unknown %s '%.60s'%s%s", noun, guess->typed, otherwise ? "; " : "",
                  otherwise ? otherwise : "");
    }
}

void ath_error_twice(ath_report *report, ath_spot second, ath_spot first, const char *noun, const char *name) {
    ath_error(report, second, ATH_PROBLEM_DUPLICATE, "%s '%.60s' is given twice; the first is at %.800s:%u:%u", noun,
              name, first.file, (unsigned)first.line, (unsigned)first.column);
}

static bool comes_before(const ath_diagnostic *a, const ath_diagnostic *b) {
    const int order = strcmp(a->file, b->file);
    return order ? order < 0 : a->line != b->line ? a->line < b->line : a->column < b->column;
}

void ath_sort_report(ath_report *report) {
    ath_diagnostic *const items = report->list.items;
    for (uint32_t i = 1; i < report->list.count; i++) {
        const ath_diagnostic moving = items[i];
        uint32_t at = i;
        for (; at > 0 && comes_before(&moving, &items[at - 1]); at--) {
            items[at] = items[at - 1];
        }
        items[at] = moving;
    }
}

void ath_clear_report(ath_report *report) {
    ATH_FREE_ARRAY(report->memory, &report->list);
    ath_arena_free(report->memory, &report->arena);
    *report = (ath_report){.memory = report->memory};
}
