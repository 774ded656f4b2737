// A saved game is a signature, numbers of eight bytes with the lowest first, and then the world's own save.
#include "game/state.h"

#include <string.h>

static const char signature[] = "Athanor game 1\n";

typedef struct reader {
    const char *at;
    size_t left;
    bool is_short;
} reader;

static void put_number(game_buffer *out, uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
        game_write(&(char){(char)(number >> shift & 255U)}, 1, out);
    }
}

static uint64_t take_number(reader *in) {
    uint64_t number = 0;
    in->is_short |= in->left < sizeof number;
    for (unsigned shift = 0; !in->is_short && shift < 64; shift += 8, in->left--) {
        number |= (uint64_t)(unsigned char)*in->at++ << shift;
    }
    return number;
}

// Names go by their hashes, so that a save still fits when entities or kinds of event are added or reordered.
bool game_save(game_session *game, game_buffer *out) {
    const scn_bookmark bookmark = scn_get_bookmark(game->run);
    game_put(out, signature);
    put_number(out, game_seed(game));
    put_number(out, (uint64_t)bookmark.busy_until);
    put_number(out, bookmark.next_step);
    put_number(out, bookmark.is_stopped);
    put_number(out, bookmark.is_won);
    put_number(out, ATH_EVENT_KIND_COUNT);
    for (int kind = 0; kind < ATH_EVENT_KIND_COUNT; kind++) {
        put_number(out, ath_name_hash(ath_event_name((ath_event_kind)kind)));
        put_number(out, bookmark.event_counts[kind]);
    }
    put_number(out, scn_named_count(game->run));
    for (uint32_t i = 0; i < scn_named_count(game->run); i++) {
        put_number(out, ath_name_hash(scn_key_of(game->run, i)));
        put_number(out, scn_named(game->run, i));
    }
    const bool is_saved = ath_save(game->world, game_write, out) == ATH_OK;
    if (!is_saved || out->has_failed) {
        game_say(game, VIEW_HARM, "Cannot save: %s.", is_saved ? "out of memory" : ath_last_error(game->world));
    }
    return is_saved && !out->has_failed;
}

// Passes over a count and its pairs, and returns a reader of the pairs.
static reader take_pairs(reader *in) {
    const uint64_t count = take_number(in);
    in->is_short |= count > in->left / 16;
    const reader pairs = {in->at, in->is_short ? 0 : (size_t)count * 16};
    in->at += pairs.left;
    in->left -= pairs.left;
    return pairs;
}

// The Nth pair is tried first, since the order seldom changes.
static uint64_t look_up(reader pairs, size_t nth, const char *name) {
    const uint64_t wanted = ath_name_hash(name);
    for (size_t i = 0, count = pairs.left / 16; i < count; i++) {
        reader pair = {pairs.at + (nth + i) % count * 16, 16};
        if (take_number(&pair) == wanted) {
            return take_number(&pair);
        }
    }
    return 0;
}

bool game_is_save(const char *bytes, size_t length) {
    return length >= sizeof signature - 1 && memcmp(bytes, signature, sizeof signature - 1) == 0;
}

bool game_load(game_session *game, const char *bytes, size_t length) {
    const size_t head = sizeof signature - 1;
    reader in = game_is_save(bytes, length) ? (reader){bytes + head, length - head} : (reader){signature, 0};
    const uint64_t seed = take_number(&in);
    scn_bookmark bookmark = {.busy_until = (ath_time)take_number(&in)};
    bookmark.next_step = (uint32_t)take_number(&in);
    bookmark.is_stopped = take_number(&in);
    bookmark.is_won = take_number(&in);
    const reader counts = take_pairs(&in);
    const reader names = take_pairs(&in);
    const bool is_damaged = in.is_short || bookmark.busy_until < 0 || bookmark.busy_until > ATH_MAX_TIME;
    if (is_damaged || ath_restore(game->world, in.at, in.left) != ATH_OK) {
        game_say(game, VIEW_HARM, "Cannot load: %s.",
                 is_damaged ? "that is no saved game" : ath_last_error(game->world));
        return false;
    }
    for (int kind = 0; kind < ATH_EVENT_KIND_COUNT; kind++) {
        bookmark.event_counts[kind] = look_up(counts, (size_t)kind, ath_event_name((ath_event_kind)kind));
    }
    for (uint32_t i = 0; i < scn_named_count(game->run); i++) {
        scn_set_named(game->run, i, look_up(names, i, scn_key_of(game->run, i)));
    }
    scn_set_bookmark(game->run, &bookmark);
    game->def.has_seed = true;
    game->def.seed = seed;
    game_drop_moments(game);
    game_note_leap(game);
    game_keep_moment(game);
    return true;
}
