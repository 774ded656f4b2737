// Watches the content's files, and reads and writes saves and scenes.
#include "media/file.h"
#include "sandbox/state.h"
#include "scenario/table.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static const char *next_path(const game_buffer *paths, const char *path) {
    path = path ? path + strlen(path) + 1 : paths->bytes;
    return path && path < paths->bytes + paths->length ? path : NULL;
}

bool sandbox_note_file(ath_tree *tree, const ath_source *source, void *box) {
    (void)tree;
    game_buffer *const paths = &((sandbox *)box)->watched;
    const char *known = next_path(paths, NULL);
    while (known && strcmp(known, source->path) != 0) {
        known = next_path(paths, known);
    }
    if (!source->text && !known) {
        game_write(source->path, strlen(source->path) + 1, paths);
    }
    return false;
}

static uint64_t stamp_of(const game_buffer *paths) {
    uint64_t stamp = 0;
    for (const char *path = next_path(paths, NULL); path; path = next_path(paths, path)) {
        struct stat file = {0};
        (void)stat(path, &file);
        const int64_t traits[] = {file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_size, (int64_t)file.st_ino};
        stamp = scn_hash_bytes(stamp, (const char *)traits, sizeof traits);
    }
    return stamp;
}

void sandbox_mark_files_read(sandbox *box) {
    box->stamp = box->last_stamp = stamp_of(&box->watched);
}

// A change counts once it has lasted from one look to the next, so that a file is not read half written.
bool sandbox_watch_files(sandbox *box) {
    const uint64_t stamp = stamp_of(&box->watched);
    const bool is_due = stamp != box->stamp && stamp == box->last_stamp;
    box->last_stamp = stamp;
    if (is_due) {
        box->stamp = stamp;
        box->hides_problems = false;
        game_reload(box->game);
    }
    return is_due;
}

// Each set of files has a save of its own.
static const char *save_path(sandbox *box) {
    if (!box->def.save_path && !box->save_path.length) {
        const game_def *const def = &box->def.game;
        char *const first = def->source_count ? realpath(def->sources[0].path, NULL) : NULL;
        char *const folder = SDL_GetPrefPath("", "athanor");
        game_put(&box->save_path, folder ? folder : "");
        if (first) {
            game_print(&box->save_path, "%.100s-%08x", strrchr(first, '/') + 1, (unsigned)ath_name_hash(first));
        }
        game_put(&box->save_path, first ? ".save" : "dungeon.save");
        SDL_free(folder);
        free(first);
    }
    return box->def.save_path ? box->def.save_path : game_text(&box->save_path);
}

static bool holds_something_else(const char *path) {
    char head[32];
    FILE *const file = fopen(path, "rb");
    const size_t length = file ? fread(head, 1, sizeof head, file) : 0;
    if (file) {
        (void)fclose(file);
    }
    return length && !game_is_save(head, length);
}

void sandbox_save(sandbox *box) {
    const char *const path = save_path(box);
    game_buffer bytes = {0};
    if (holds_something_else(path)) {
        game_say(box->game, VIEW_HARM, "Not saved: %s is no saved game, and is left as it is.", path);
    } else if (game_save(box->game, &bytes)) {
        if (media_replace_file(path, bytes.bytes, bytes.length)) {
            game_say(box->game, VIEW_HELP, "Saved.");
        } else {
            game_say(box->game, VIEW_HARM, "Cannot save to %s: %s.", path, strerror(errno));
        }
    }
    game_free_buffer(&bytes);
}

void sandbox_load(sandbox *box) {
    size_t length = 0;
    char *const bytes = SDL_LoadFile(save_path(box), &length);
    if (!bytes) {
        game_say(box->game, VIEW_HARM, "There is no saved game to read at %s.", save_path(box));
    } else if (game_load(box->game, bytes, length)) {
        view_forget(box->stage);
        game_say(box->game, VIEW_HELP, "Loaded.");
    }
    SDL_free(bytes);
}

// Always to a new file.
void sandbox_export(sandbox *box) {
    game_buffer text = {0};
    game_buffer left_out = {0};
    game_export(box->game, &text, &left_out);
    char path[32] = "";
    bool is_written = false;
    errno = text.has_failed ? ENOMEM : EEXIST;
    for (int number = 1; !is_written && errno == EEXIST; number++) {
        (void)snprintf(path, sizeof path, "scene-%d.yaml", number);
        is_written = media_create_file(path, text.bytes, text.length);
    }
    if (!is_written) {
        game_say(box->game, VIEW_HARM, "Cannot write the scene: %s.", strerror(errno));
    } else {
        game_say(box->game, VIEW_HELP, "Wrote %s. Open it with: athanor play %s", path, path);
        game_say(box->game, left_out.length ? VIEW_FIRE : VIEW_FEEDBACK,
                 "It leaves out %s%sthe clock and any effects over time. A saved game keeps those.",
                 game_text(&left_out), left_out.length ? ", " : "");
    }
    game_free_buffer(&text);
    game_free_buffer(&left_out);
}
