// Copies of the world at past moments. They are whole worlds, so that "why" can be asked of them too.
#include "game/state.h"

#include <stdlib.h>
#include <string.h>

static const ath_time usual_gap = ATH_SECOND / 2;
// A world is copied once in a gap for each so many bytes, so that copying stays a small share of the time.
static const size_t bytes_in_a_gap = (size_t)8 << 20U;

static ath_time time_of(const game_session *game, uint32_t nth) {
    return ath_now(game->moments[nth].world);
}

static void drop(game_session *game, uint32_t nth) {
    ath_destroy_world(game->moments[nth].world);
    memmove(&game->moments[nth], &game->moments[nth + 1], (--game->moment_count - nth) * sizeof *game->moments);
}

void game_drop_moments(game_session *game) {
    while (game->moment_count) {
        drop(game, game->moment_count - 1);
    }
    game->is_rewound = game->is_set_up = false;
}

void game_drop_future(game_session *game) {
    while (game->is_rewound && game->moment_count && time_of(game, game->moment_count - 1) > ath_now(game->world)) {
        drop(game, game->moment_count - 1);
    }
    game->is_rewound = false;
}

game_span game_get_span(const game_session *game) {
    game_span span = {ath_now(game->world), ath_now(game->world), game->moment_count, 0};
    for (uint32_t i = 0; i < game->moment_count; i++) {
        span.first = LESSER(span.first, time_of(game, i));
        span.last = GREATER(span.last, time_of(game, i));
        span.memory += ath_world_memory(game->moments[i].world);
    }
    return span;
}

// The one whose loss leaves the smallest gap for its age. The first goes last.
static uint32_t least_missed(const game_session *game) {
    uint32_t best = game->moment_count - 1;
    double least = 2;
    for (uint32_t i = 1; i + 1 < game->moment_count; i++) {
        const double gap = (double)(time_of(game, i + 1) - time_of(game, i - 1));
        const double share = gap / (double)(ath_now(game->world) - time_of(game, i - 1) + 1);
        best = share < least ? i : best;
        least = LESSER(share, least);
    }
    return best;
}

static void keep_present(game_session *game) {
    const size_t size = ath_world_memory(game->world);
    const size_t roomy = size < GAME_TIMELINE_MEMORY ? GAME_TIMELINE_WORLDS * size : 0;
    const size_t budget = GREATER(roomy, GAME_TIMELINE_MEMORY);
    while (game->moment_count && size <= budget &&
           (game->moment_count == GAME_MOST_MOMENTS || game_get_span(game).memory + size > budget)) {
        drop(game, least_missed(game));
    }
    ath_world *const copy = size <= budget ? ath_clone_world(game->world) : NULL;
    if (copy) {
        game->moments[game->moment_count++] = (game_moment){copy, scn_get_bookmark(game->run)};
    }
}

void game_keep_moment(game_session *game) {
    const ath_time gap = usual_gap * (ath_time)(1 + ath_world_memory(game->world) / bytes_in_a_gap);
    if (!game->moment_count || ath_now(game->world) / gap > time_of(game, game->moment_count - 1) / gap) {
        keep_present(game);
    }
}

// In place of what was kept of this instant, since things may have been painted.
static void renew_present(game_session *game) {
    if (game->moment_count && time_of(game, game->moment_count - 1) == ath_now(game->world)) {
        drop(game, game->moment_count - 1);
    }
    keep_present(game);
    game->is_set_up = false;
}

void game_keep_setting(game_session *game) {
    if (game->is_set_up) {
        renew_present(game);
    }
}

// So that one can come back to it.
static void leave_present(game_session *game) {
    game->pace.is_paused = true;
    if (!game->is_rewound) {
        renew_present(game);
    }
}

static void go_to(game_session *game, uint32_t nth) {
    const game_moment *const moment = &game->moments[nth];
    if (ath_world_content(moment->world) != game->content && ath_reload(moment->world, game->content) != ATH_OK) {
        game_say(game, VIEW_HARM, "Cannot go back there: %s.", ath_last_error(moment->world));
    } else if (ath_copy_world(game->world, moment->world) != ATH_OK) {
        game_say(game, VIEW_HARM, "Cannot go back there: %s.", ath_last_error(game->world));
    } else {
        scn_set_bookmark(game->run, &moment->bookmark);
        game->is_rewound = true;
        game_note_leap(game);
    }
}

void game_seek(game_session *game, ath_time time) {
    leave_present(game);
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < game->moment_count; i++) {
        nearest = llabs(time_of(game, i) - time) <= llabs(time_of(game, nearest) - time) ? i : nearest;
    }
    if (game->moment_count && (!game->is_rewound || time_of(game, nearest) != ath_now(game->world))) {
        go_to(game, nearest);
    }
}

void game_seek_next(game_session *game, bool is_forward) {
    leave_present(game);
    for (uint32_t i = 0; i < game->moment_count; i++) {
        const uint32_t nth = is_forward ? i : game->moment_count - 1 - i;
        if (is_forward ? time_of(game, nth) > ath_now(game->world) : time_of(game, nth) < ath_now(game->world)) {
            go_to(game, nth);
            return;
        }
    }
}
