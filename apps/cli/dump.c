// `athanor dump`: the files have loaded, so what is left is to print them as YAML.
#include "cli/options.h"

#include <stdio.h>

int cli_dump(const cli_options *options, ath_content *content) {
    (void)options;
    const ath_result result = ath_dump(content, cli_write, stdout);
    if (result != ATH_OK) {
        cli_error("%s", result == ATH_ERROR_CONTENT
                            ? "a prefab is named after a file whose name is not UTF-8; rename it"
                            : "out of memory");
    }
    return result == ATH_OK ? EXIT_PASSED : EXIT_BAD_INPUT;
}
