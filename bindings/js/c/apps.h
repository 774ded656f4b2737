// The second module: the library with the code that the apps share. JavaScript can call all that this declares.
#ifndef JS_APPS_H
#define JS_APPS_H

#include "bridge.h"
#include "game/edit.h"
#include "game/play.h"
#include "scenario/scenario.h"
#include "schema/schema.h"
#include "view/raster.h"
#include "view/stage.h"

// Its `user` is to be a lent function, which gets a js_news and then the arguments.
scn_observer js_get_observer(void);

typedef enum js_news { JS_NEWS_EVENTS, JS_NEWS_REMARK, JS_NEWS_FAILURE, JS_NEWS_CLOCK } js_news;

// The `user` of each is a lent function. The first two are for a game_def, and begin with a js_news.
typedef struct js_app_functions {
    int64_t (*clock)(void *user);
    void (*events)(void *user, const ath_event *events, uint32_t count);
    view_glyph_fn *draw_glyph;
    view_listener *listen;
} js_app_functions;

js_app_functions js_get_app_functions(void);

// The generated dungeon with its content, as one file.
void js_write_dungeon(game_buffer *out, uint32_t seed);

#endif
