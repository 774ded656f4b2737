// The second module: the library with the code that the apps share. JavaScript can call all that this declares.
#ifndef JS_APPS_H
#define JS_APPS_H

#include "bridge.h"
#include "scenario/scenario.h"

// Its `user` is to be a lent function, which gets a js_news and then the arguments.
scn_observer js_get_observer(void);

typedef enum js_news { JS_NEWS_EVENTS, JS_NEWS_REMARK, JS_NEWS_FAILURE } js_news;

#endif
