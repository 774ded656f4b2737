// The `athanor` program: picks a command, loads its files and runs it.
#include "cli/options.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cli_command commands[] = {
    {"play", "Open the sandbox: play and edit a scenario, or a generated dungeon", OPTIONS_TO_LOAD | OPTIONS_TO_PLAY,
     cli_play, "Files are optional. If none has a scenario, they add to a dungeon made from the seed.\n"},
    {"run", "Run a scenario, then tell what happened and draw the map", OPTIONS_TO_LOAD | OPTIONS_TO_RUN, cli_run},
    {"why", "Run a scenario, and tell what led to something", OPTIONS_TO_LOAD | OPTIONS_TO_ASK, cli_why,
     "After the files comes the subject. Without one, each death is explained.\n"
     "  rat                   Its death, or else its fire and its statuses\n"
     "  rat.onFire            Its fire\n"
     "  rat.statuses.slowed   A status\n"
     "  rat.attributes.speed  What makes up an attribute\n"
     "  rat.health            What makes up a pool's maximum\n"
     "  3,4                   The fire in a cell\n"
     "  57                    An event, by its id in 'athanor run --json'\n"},
    {"sweep", "Run a scenario with many seeds, and show how values are spread", OPTIONS_TO_LOAD | OPTIONS_TO_SWEEP,
     cli_sweep, "For example:\n  athanor sweep examples/demo.yaml --seeds 1..200 --path world.events.ignited\n"},
    {"replay", "Play a recording with these files, and tell the first difference", OPTIONS_TO_LOAD | OPTIONS_TO_REPLAY,
     cli_replay,
     "For example:\n  athanor run --record demo.rec examples/demo.yaml\n  athanor replay demo.rec "
     "examples/demo.yaml\n"},
    {"check", "Report the mistakes in files, and count what they define", OPTIONS_TO_LOAD, cli_check},
    {"dump", "Print the content of files, XML too, as one YAML file", OPTIONS_TO_LOAD, cli_dump},
    {"schema", "Print a JSON Schema, with which editors complete and check files",
     OPTIONS_TO_LOAD | OPTIONS_TO_DESCRIBE, cli_schema,
     "Files are optional: they add their own components and names.\n"},
};

static void print_usage(FILE *stream) {
    (void)fputs("Athanor simulates spells, fire, fluids and life cycles that are written as data.\n\n"
                "Usage: athanor COMMAND [OPTION...] FILE...\n"
                "       athanor --version\n\nCommands:\n",
                stream);
    for (uint32_t i = 0; i < COUNT_OF(commands); i++) {
        (void)fprintf(stream, "  %-7s %s\n", commands[i].name, commands[i].summary);
    }
    (void)fputs("\n'athanor COMMAND --help' lists a command's options. To see it at work:\n"
                "  athanor run --watch examples/demo.yaml\n\n"
                "Exit status: 0, or 1 if a step, an expectation or a replay failed, or 2 for bad input.\n",
                stream);
}

static bool print_diagnostics(const ath_content *content, ath_result result) {
    uint32_t count = 0;
    uint32_t errors = 0;
    const ath_diagnostic *const diagnostics = ath_diagnostics(content, &count);
    for (uint32_t i = 0; i < count; i++) {
        text_line safe = {0};
        text_add(&safe, diagnostics[i].text);
        (void)fprintf(stderr, "%s\n", safe.text);
        errors += diagnostics[i].is_error;
    }
    return result == ATH_OK || (!errors && cli_error("the files did not load: %s", ath_result_name(result)));
}

static void print_stock_error(const ath_diagnostic *error, void *has_printed) {
    *(bool *)has_printed = true;
    (void)fprintf(stderr, "%s\n", error->text);
}

// NULL after printing what is wrong.
static ath_content *create_content(const cli_options *options) {
    bool is_stock_broken = false;
    ath_content_def def = ath_default_content_def();
    def.stock = !options->no_stock;
    def.failure = (ath_failure_hook){print_stock_error, &is_stock_broken};
    ath_content *const content = ath_create_content(&def);
    if (!content) {
        cli_error("%s", is_stock_broken ? "the stock content did not load; mend it in content/ and build again"
                                        : "out of memory");
    }
    return content;
}

static bool load(ath_content *content, const cli_options *options) {
    if (!scn_register(content)) {
        return print_diagnostics(content, ATH_ERROR_MEMORY);
    }
    ath_source *const sources = calloc(options->file_count + 1, sizeof *sources);
    if (!sources) {
        return cli_error("out of memory");
    }
    for (uint32_t i = 0; i < options->file_count; i++) {
        sources[i].path = options->files[i];
    }
    const ath_result result = ath_load(content, sources, options->file_count);
    free(sources);
    return print_diagnostics(content, result);
}

static int run_command(const cli_command *command, int count, char **arguments) {
    cli_options options;
    if (!cli_parse_options(command, count, arguments, &options)) {
        return EXIT_BAD_INPUT;
    }
    if (options.help) {
        cli_print_help(command);
        return EXIT_PASSED;
    }
    if (options.merge) {
        return cli_merge(&options);
    }
    ath_content *const content = create_content(&options);
    const int status = content && load(content, &options) ? command->run(&options, content) : EXIT_BAD_INPUT;
    ath_destroy_content(content);
    return status;
}

// NULL after printing what is wrong.
static const cli_command *find_command(const char *name) {
    text_guess guess = {.typed = name};
    for (uint32_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return &commands[i];
        }
        text_consider(&guess, commands[i].name);
    }
    text_consider(&guess, "--help");
    text_consider(&guess, "--version");
    text_line message = {0};
    text_add_unknown(&message, "command", &guess);
    if (strchr(name, '.')) {
        cli_error("a command comes first, as in: athanor run %.200s", name);
    } else if (*name == '-' && !guess.best) {
        cli_error("%s, and a command comes before its options", message.text);
    } else {
        cli_error("%s", message.text);
    }
    return NULL;
}

static int dispatch(int count, char **arguments) {
    if (count < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *const first = arguments[1];
    const bool wants_help = strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (strcmp(first, "--version") == 0) {
        puts("athanor " ATH_VERSION);
        return EXIT_PASSED;
    }
    if (wants_help && count == 2) {
        print_usage(stdout);
        return EXIT_PASSED;
    }
    const cli_command *const command = find_command(arguments[wants_help ? 2 : 1]);
    if (command && wants_help) {
        cli_print_help(command);
        return EXIT_PASSED;
    }
    return command ? run_command(command, count - 1, arguments + 1) : EXIT_BAD_INPUT;
}

int main(int count, char **arguments) {
    // When a reader such as `head` has had enough, stop at once and in silence, whatever the parent had set.
    (void)signal(SIGPIPE, SIG_DFL);
    // For the widths of letters. Numbers stay in the C locale.
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    const int status = dispatch(count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_error("cannot write the output: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return status;
}
