// `athanor check`: the files have loaded, so what is left is to count what they define.
#include "cli/options.h"

#include <stdio.h>

static uint32_t count_defined(const ath_content *content, ath_kind kind) {
    uint32_t count = 0;
    for (ath_id id = 1; id <= ath_count_of(content, kind); id++) {
        count += ath_origin_of(content, kind, id) == ATH_FROM_FILE;
    }
    return count;
}

int cli_check(const cli_options *options, ath_content *content) {
    (void)options;
    text_line defined = {0};
    for (ath_kind kind = 0; kind < ATH_KIND_COUNT; kind++) {
        const uint32_t count = count_defined(content, kind);
        if (count) {
            text_add(&defined, defined.length ? ", " : "");
            text_add_count(&defined, count, kind == ATH_KIND_SECTION ? "scenario" : ath_kind_name(kind));
        }
    }
    uint32_t warning_count = 0;
    ath_diagnostics(content, &warning_count);
    text_line warnings = {0};
    if (warning_count) {
        text_add(&warnings, ", ");
        text_add_count(&warnings, warning_count, "warning");
    }
    printf("No errors%s. Defined: %s.\n", warnings.text, defined.length ? defined.text : "nothing");
    return EXIT_PASSED;
}
