// `athanor schema`: the files, if any, have loaded, so their components and names are described with the rest.
#include "schema/schema.h"

#include "cli/options.h"

#include <stdio.h>

int cli_schema(const cli_options *options, ath_content *content) {
    if (options->markdown) {
        schema_write_markdown(content, cli_write, stdout);
    } else if (!schema_write_json(content, cli_write, stdout)) {
        cli_error("out of memory");
        return EXIT_BAD_INPUT;
    }
    return EXIT_PASSED;
}
