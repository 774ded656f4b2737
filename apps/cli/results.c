#include "cli/results.h"

#include <stdlib.h>
#include <string.h>

static const char malformed[] = "this is not a whole line of 'athanor sweep --json'";
static const char mismatched[] = "this comes from another sweep: its content, paths, --at or version of Athanor differ";
static const char no_memory[] = "out of memory";

static bool take(char **at, const char *expected) {
    const bool is_there = strncmp(*at, expected, strlen(expected)) == 0;
    *at += is_there ? strlen(expected) : 0;
    return is_there;
}

// Returns what is between the quotes, still escaped, or NULL.
static const char *take_string(char **at) {
    if (!take(at, "\"")) {
        return NULL;
    }
    char *const start = *at;
    while (**at && **at != '"') {
        *at += **at == '\\' && (*at)[1] ? 2 : 1;
    }
    if (!take(at, "\"")) {
        return NULL;
    }
    (*at)[-1] = '\0';
    return start;
}

// Copies a value that has no quotes.
static bool take_bare(char **at, char *word, size_t size) {
    const size_t length = strcspn(*at, ",}");
    if (length >= size) {
        return false;
    }
    memcpy(word, *at, length);
    word[length] = '\0';
    *at += length;
    return true;
}

static bool take_whole(char **at, const char *key, uint64_t *number) {
    char digits[24];
    return take(at, key) && take_bare(at, digits, sizeof digits) && cli_parse_whole(digits, 0, UINT64_MAX, number);
}

static bool take_flag(char **at, const char *key, bool *flag) {
    if (!take(at, key)) {
        return false;
    }
    *flag = take(at, "true");
    return *flag || take(at, "false");
}

static const char *add_value(view_spread *spread, char **at) {
    char bare[400];
    double number = 0;
    if (**at == '"') {
        const char *const word = take_string(at);
        return !word ? malformed : view_add_word(spread, word) ? NULL : no_memory;
    }
    if (!take_bare(at, bare, sizeof bare)) {
        return malformed;
    }
    if (strcmp(bare, "true") == 0 || strcmp(bare, "false") == 0 || strcmp(bare, "null") == 0) {
        return view_add_word(spread, bare) ? NULL : no_memory;
    }
    return !ath_parse_number(bare, &number) ? malformed : view_add_number(spread, number) ? NULL : no_memory;
}

// The first line says what the paths are.
static const char *match_path(cli_results *results, uint32_t nth, const char *path) {
    if (results->seeds) {
        return nth < results->path_count && strcmp(path, results->paths[nth]) == 0 ? NULL : mismatched;
    }
    results->paths[results->path_count++] = strdup(path);
    return results->paths[nth] ? NULL : no_memory;
}

static const char *add_values(cli_results *results, char *at) {
    uint32_t nth = 0;
    for (; !take(&at, "}}"); nth++) {
        const char *const path = nth < CLI_MOST_PATHS && (!nth || take(&at, ",")) ? take_string(&at) : NULL;
        const char *problem = path && take(&at, ":") ? match_path(results, nth, path) : malformed;
        problem = problem ? problem : add_value(&results->spreads[nth], &at);
        if (problem) {
            return problem;
        }
    }
    return at[strspn(at, "\r\n")] ? malformed : nth == results->path_count ? NULL : mismatched;
}

static void note_failure(cli_results *results, uint64_t seed) {
    uint64_t at = LESSER(results->failed, (uint64_t)FAILING_SEEDS_SHOWN);
    for (; at && results->failing[at - 1] > seed; at--) {
        results->failing[at] = results->failing[at - 1];
    }
    results->failing[at] = seed;
    results->failed++;
}

const char *cli_add_result(cli_results *results, char *line, uint64_t *seed) {
    uint64_t expectations = 0;
    uint64_t unmet = 0;
    bool is_stopped = false;
    const bool has_tally = take_whole(&line, "{\"seed\":", seed) &&
                           take_whole(&line, ",\"expectations\":", &expectations) &&
                           take_whole(&line, ",\"unmet\":", &unmet) && take_flag(&line, ",\"stopped\":", &is_stopped);
    const char *const fingerprint = has_tally && take(&line, ",\"sweep\":") ? take_string(&line) : NULL;
    if (!fingerprint || strlen(fingerprint) != FINGERPRINT_DIGITS || !take(&line, ",\"values\":{")) {
        return malformed;
    }
    if (results->seeds && strcmp(fingerprint, results->fingerprint) != 0) {
        return mismatched;
    }
    memcpy(results->fingerprint, fingerprint, sizeof results->fingerprint);
    const char *const problem = add_values(results, line);
    results->first_seed = results->seeds++ ? LESSER(results->first_seed, *seed) : *seed;
    results->last_seed = GREATER(results->last_seed, *seed);
    results->has_expectations |= expectations != 0;
    results->stopped += is_stopped;
    if (unmet || is_stopped) {
        note_failure(results, *seed);
    }
    return problem;
}

void cli_free_results(cli_results *results) {
    for (uint32_t i = 0; i < results->path_count; i++) {
        free(results->paths[i]);
        view_free_spread(&results->spreads[i]);
    }
}
