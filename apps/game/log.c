// The message log: what the player perceives, in sentences, with repeats folded.
#include "game/state.h"
#include "scenario/variadic.h"

#include <string.h>

enum { MOST_TOLD = 256, FOLDED_WITHIN = 5 };

const game_message *game_get_message(const game_session *game, uint32_t nth) {
    const bool is_kept = nth < game->logged && nth < GAME_LOG_LENGTH;
    return is_kept ? &game->log[(game->logged - 1 - nth) % GAME_LOG_LENGTH] : NULL;
}

static game_message *find_repeated(game_session *game, const game_message *message) {
    for (uint32_t nth = 0; nth < LESSER(game->logged, (uint32_t)FOLDED_WITHIN); nth++) {
        game_message *const old = &game->log[(game->logged - 1 - nth) % GAME_LOG_LENGTH];
        const bool is_recent = message->time - old->time < 3 * ATH_SECOND;
        if (message->likeness ? is_recent && old->likeness == message->likeness
                              : nth == 0 && strcmp(old->text, message->text) == 0) {
            return old;
        }
    }
    return NULL;
}

static void add_message(game_session *game, view_tone tone, uint64_t likeness, const char *text) {
    game_message message = {.tone = tone, .time = ath_now(game->world), .likeness = likeness};
    const char *end = text;
    for (const char *next = text; text_next(&next) && (size_t)(next - text) < sizeof message.text;) {
        end = next;
    }
    memcpy(message.text, text, (size_t)(end - text));
    game_message *const old = find_repeated(game, &message);
    // "9 rats die" takes the place of "3 rats die", and is no repeat of it.
    message.repeats = old && strcmp(old->text, message.text) == 0 ? old->repeats + 1 : 1;
    *(old ? old : &game->log[game->logged++ % GAME_LOG_LENGTH]) = message;
}

void game_say(game_session *game, view_tone tone, const char *format, ...) {
    text_line safe = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&safe, format, arguments);
    va_end(arguments);
    add_message(game, tone, 0, safe.text);
}

static void hear_sentence(void *user, const view_sentence *sentence) {
    text_line line = {0};
    game_add_sentence(&line, sentence->text);
    add_message(user, sentence->tone, sentence->likeness, line.text);
}

static bool is_character(const game_session *game, ath_entity entity) {
    return scn_is_named(game->run, entity) || ath_has(game->world, entity, ATH_CREATURE);
}

// What the picture shows well enough is left out.
static bool is_news(const game_session *game, const ath_event *event) {
    const ath_spell *const spell = ath_definition(game->content, ATH_KIND_SPELL, event->spell);
    switch (event->kind) {
    case ATH_EVENT_CAST_STARTED: return spell && (spell->cost || spell->cast_duration);
    case ATH_EVENT_DAMAGED:
    case ATH_EVENT_MUTATED:
    case ATH_EVENT_BURNT_OUT:
    case ATH_EVENT_EXTINGUISHED:
    case ATH_EVENT_SOAKED:
    case ATH_EVENT_STATUS_APPLIED:
    case ATH_EVENT_STATUS_ENDED: return is_character(game, event->subject);
    case ATH_EVENT_DESTROYED: return scn_is_named(game->run, event->subject);
    case ATH_EVENT_IGNITED: return event->time || event->cause; // not what starts alight
    case ATH_EVENT_SPILLED: return !ath_has(game->world, event->subject, ATH_BLEEDS);
    case ATH_EVENT_NOTICED: return event->other == game->player;
    case ATH_EVENT_PASSAGE_CHANGED:
    case ATH_EVENT_CAST_LANDED:
    case ATH_EVENT_CAST_SUCCEEDED:
    case ATH_EVENT_CUE:
    case ATH_EVENT_CUE_STOPPED:
    case ATH_EVENT_LAUNCHED:
    case ATH_EVENT_IMPACT:
    case ATH_EVENT_STEPPED:
    case ATH_EVENT_DRIED: return false;
    default: return true;
    }
}

static bool is_perceived(const game_session *game, const ath_event *event) {
    return event->subject ? game_sees(game, event->subject) : game_sees_cell(game, (ath_cell){event->x, event->y});
}

static void hear_events(void *user, const ath_event *events, uint32_t count) {
    game_session *const game = user;
    ath_event told[MOST_TOLD];
    uint32_t told_count = 0;
    game_look_around(game);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_hurt = events[i].kind == ATH_EVENT_DAMAGED && events[i].subject == game->player;
        game->order.kind = is_hurt && game->order.kind == ORDER_TRAVEL ? ORDER_NONE : game->order.kind;
        if (is_news(game, &events[i]) && is_perceived(game, &events[i])) {
            told[told_count++] = events[i];
        }
        if (told_count == MOST_TOLD || i + 1 == count) {
            view_tell(game->run, told, told_count, hear_sentence, game);
            told_count = 0;
        }
    }
    if (game->def.events) {
        game->def.events(game->def.user, events, count);
    }
}

static void hear_remark(void *user, const char *sentence, bool is_caption) {
    if (is_caption) {
        add_message(user, VIEW_CAPTION, 0, sentence);
    }
}

static void hear_failure(void *user, const char *message) {
    add_message(user, VIEW_HARM, 0, message);
}

scn_observer game_observer(game_session *game) {
    return (scn_observer){.events = hear_events, .remark = hear_remark, .failure = hear_failure, .user = game};
}
