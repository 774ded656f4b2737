// Events as plain sentences.
#ifndef VIEW_STORY_H
#define VIEW_STORY_H

#include "scenario/scenario.h"

typedef enum view_tone {
    VIEW_PLAIN,
    VIEW_MAGIC,
    VIEW_HARM,
    VIEW_HELP,
    VIEW_FIRE,
    VIEW_CAPTION,
    VIEW_FEEDBACK,
    VIEW_TONES
} view_tone;

typedef struct view_sentence {
    ath_time time;
    view_tone tone;
    // Equal for sentences that say the same about unnamed things; 0 for one about a named entity or a step.
    uint64_t likeness;
    const char *text; // safe to show
} view_sentence;

typedef void view_listener(void *user, const view_sentence *sentence);

// Like events of one instant on unnamed things become one sentence. Call it before the world changes again.
void view_tell(const scn_run *run, const ath_event *events, uint32_t count, view_listener *listener, void *user);
// The event's `detail` as a word, such as "tooFar"; NULL for a kind that has none.
const char *view_detail_name(const ath_event *event);
// The name of the fluid or gas that lit or hurt the subject, or NULL.
const char *view_fluid_behind(const scn_run *run, const ath_event *event);
// Whether its `amount`, `x` and `y` hold a point.
bool view_has_point(const ath_event *event);

enum { VIEW_CUE_UNTIL = 6, VIEW_CUE_WHILE, VIEW_CUE_TEXTS };

typedef struct view_cue_text {
    const char *key, *text; // "" if the cue has none; not yet safe to show
} view_cue_text;

void view_cue_texts(const ath_content *content, const ath_cue *cue, view_cue_text texts[VIEW_CUE_TEXTS]);

#endif
