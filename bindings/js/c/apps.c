#include "apps.h"

#include "game/dungeon.h"
#include "numbers.h"

static void tell_events(void *user, const ath_event *events, uint32_t count) {
    js_call_lent(user, JS_NEWS_EVENTS, js_address(events), count);
}

static void tell_remark(void *user, const char *sentence, bool is_caption) {
    js_call_lent(user, JS_NEWS_REMARK, js_address(sentence), is_caption);
}

static void tell_failure(void *user, const char *message) {
    js_call_lent(user, JS_NEWS_FAILURE, js_address(message), 0);
}

scn_observer js_get_observer(void) {
    return (scn_observer){tell_events, tell_remark, tell_failure};
}

static int64_t ask_clock(void *user) {
    return (int64_t)js_call_lent(user, JS_NEWS_CLOCK, 0, 0);
}

static void draw_glyph(uint32_t letter, int32_t size, uint8_t *coverage, void *user) {
    js_call_lent(user, letter, size, js_address(coverage));
}

static void listen(void *user, const view_sentence *sentence) {
    js_call_lent(user, js_address(sentence->text), sentence->tone, 0);
}

js_app_functions js_get_app_functions(void) {
    return (js_app_functions){ask_clock, tell_events, draw_glyph, listen};
}

void js_write_dungeon(game_buffer *out, uint32_t seed) {
    game_put(out, game_dungeon_content);
    game_put(out, "\n");
    game_generate_dungeon(out, seed, true);
}
