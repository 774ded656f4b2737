#include "apps.h"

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
