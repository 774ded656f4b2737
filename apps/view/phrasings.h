// The words for each kind of event.
#ifndef VIEW_PHRASINGS_H
#define VIEW_PHRASINGS_H

#include "view/story.h"

typedef struct detail {
    const char *name, *phrase;
} detail;

// In a form, %s is the subject, %o the other, %b who is to blame, %p the spell, %w `what`, %a the amount, %c the cell,
// %d the detail, %m what meets in a reaction and %u what it uses, %n the stacks if there are several, %t the subject's
// title and %x its description, %q what a cue plays, %e the point, and %z the subject if it is an entity. %1 adds
// nothing, and is missing unless the detail is 1; %- is the same for an amount below 0. <one|many> agrees with the
// subject, and {a part} is left out if it names something missing. The first form that names nothing missing is used.
typedef struct phrasing {
    view_tone tone;
    const char *forms[3];
    detail (*explain)(uint32_t code);
    bool (*is_told)(const scn_run *run, const ath_event *event); // NULL for always
} phrasing;

extern const phrasing view_phrasings[ATH_EVENT_KIND_COUNT];

#endif
