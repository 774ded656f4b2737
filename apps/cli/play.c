// `athanor play`: opens the sandbox, and writes out the dungeon's files for those who want to edit them.
#include "cli/options.h"
#include "game/dungeon.h"
#include "sandbox/sandbox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static bool write_new_file(const game_buffer *path, const char *text) {
    FILE *const file = fopen(game_text(path), "wx");
    const bool is_written = file && fputs(text, file) >= 0;
    return (file && fclose(file) == 0 && is_written) ||
           cli_error("cannot write %.400s: %s", game_text(path), strerror(errno));
}

// `level` gets the path of the scenario's file.
static bool write_dungeon(const char *folder, uint32_t seed, game_buffer *level) {
    game_buffer content = {0};
    game_buffer scenario = {0};
    game_put(&content, folder);
    game_put(&content, "/dungeon.yaml");
    game_put(level, folder);
    game_put(level, "/level.yaml");
    game_put(&scenario, "include: dungeon.yaml\n\n");
    game_generate_dungeon(&scenario, seed, true);
    struct stat found;
    bool ok = !(content.has_failed || level->has_failed || scenario.has_failed) || cli_error("out of memory");
    if (ok && (stat(game_text(&content), &found) == 0 || stat(game_text(level), &found) == 0)) {
        ok = cli_error("%.300s has a dungeon already. Choose another folder, or open it with: athanor play %.300s",
                       folder, game_text(level));
    }
    ok = ok && (mkdir(folder, 0777) == 0 || errno == EEXIST ||
                cli_error("cannot make the folder %.400s: %s", folder, strerror(errno)));
    ok = ok && write_new_file(&content, game_dungeon_content) && write_new_file(level, game_text(&scenario));
    if (ok) {
        puts("Wrote dungeon.yaml and level.yaml. Save either while the window is open, and the edit applies.");
    }
    game_free_buffer(&content);
    game_free_buffer(&scenario);
    return ok;
}

static bool open_window(const sandbox_def *def) {
#ifdef ATHANOR_HAS_MEDIA
    text_line problem = {0};
    return sandbox_run(def, &problem) || cli_error("%s", problem.text);
#else
    (void)def;
    return cli_error("this build has no window. Install pkg-config, SDL2, SDL2_ttf, SDL2_image and giflib and build "
                     "again, as scripts/run does; or try: athanor run --watch examples/demo.yaml");
#endif
}

static bool are_playable(const cli_options *options, const ath_content *content) {
    if (options->new_folder && options->file_count) {
        return cli_error("--new writes files of its own, so it takes no others");
    }
    return !options->no_stock || scn_is_present(content) ||
           cli_error("the dungeon needs the stock content, so --no-stock needs a file with a scenario");
}

int cli_play(const cli_options *options, ath_content *content) {
    const bool draws_seed = !options->run.has_seed && !scn_is_present(content);
    ath_source *const sources = calloc(options->file_count + (size_t)1, sizeof *sources);
    sandbox_def def = {.game = {.sources = sources,
                                .source_count = options->file_count,
                                .no_stock = options->no_stock,
                                .has_seed = options->run.has_seed || (draws_seed && !options->new_folder),
                                .seed = draws_seed ? (uint64_t)time(NULL) % 1000000 : options->run.seed,
                                .threads = options->run.threads},
                       .save_path = options->save,
                       .size = options->window,
                       .starts_editing = options->edit};
    for (uint32_t i = 0; sources && i < options->file_count; i++) {
        sources[i].path = options->files[i];
    }
    game_buffer level = {0};
    bool ok = sources ? are_playable(options, content) : cli_error("out of memory");
    if (ok && sources && options->new_folder) {
        ok = write_dungeon(options->new_folder, (uint32_t)def.game.seed, &level);
        sources[def.game.source_count++].path = game_text(&level);
    }
    ok = ok && open_window(&def);
    game_free_buffer(&level);
    free(sources);
    return ok ? EXIT_PASSED : EXIT_BAD_INPUT;
}
