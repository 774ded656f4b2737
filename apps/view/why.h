// Answers to "why", as plain sentences. The world must keep a history.
#ifndef VIEW_WHY_H
#define VIEW_WHY_H

#include "scenario/text.h"
#include "view/story.h"

// The time of a line that stands for no one event.
enum { VIEW_NO_TIME = -1 };

// Each answer starts with a VIEW_CAPTION that sums it up, and goes on from the first cause to the last effect.
// They return false when memory runs out.
bool view_explain_event(const scn_run *run, uint64_t event, view_listener *listener, void *user);
// The maximum of `pool`, or if that is 0, the value of `attribute`.
bool view_explain_number(const scn_run *run, ath_entity entity, ath_id attribute, ath_id pool, view_listener *listener,
                         void *user);

// "rat burned to death at 7.0s, lit by grass, lit by Ana's Fireball." `events` are as ath_trace() gives them.
void view_sum_up(text_line *line, const scn_run *run, const ath_event *events, ath_chain chain);

#endif
