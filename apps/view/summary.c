// A chain of events in one sentence, which names only the links that a player would.
#include "view/why.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LINKS = 6 };

static const char *name_of(const scn_run *run, ath_kind kind, ath_id id) {
    return ath_name_of(ath_world_content(scn_world(run)), kind, id);
}

static const char *what_of(const scn_run *run, const ath_event *event) {
    return name_of(run, ath_event_what(event->kind), event->what);
}

static const char *subject_of(const scn_run *run, const ath_event *event) {
    return event->subject ? scn_name_of(run, event->subject) : what_of(run, event);
}

static void add_names(text_line *line, const char *before, const char *first, const char *between, const char *second) {
    text_add(line, before);
    text_add_name(line, first);
    text_add(line, between);
    text_add_name(line, second);
}

// Adds nothing for an event that is only a step on the way, such as a hit or a landing.
static void add_link(text_line *line, const scn_run *run, const ath_event *effect, const ath_event *event) {
    const bool is_own = event->subject && event->subject == effect->subject;
    const bool is_its_end = is_own && (effect->kind == ATH_EVENT_DESTROYED || effect->kind == ATH_EVENT_DIED);
    const char *const subject = subject_of(run, event);
    switch (event->kind) {
    case ATH_EVENT_IGNITED: text_add_name(line, is_its_end ? "its fire" : subject); break;
    case ATH_EVENT_EXPLODED:
        add_names(line, is_its_end ? "its own " : "exploding ", is_its_end ? "explosion" : subject, "", "");
        break;
    case ATH_EVENT_DIED: add_names(line, "the death of ", subject, "", ""); break;
    case ATH_EVENT_REACTED: add_names(line, "the reaction ", what_of(run, event), "", ""); break;
    case ATH_EVENT_CAST_STARTED: add_names(line, "", subject, "'s ", name_of(run, ATH_KIND_SPELL, event->spell)); break;
    case ATH_EVENT_STATUS_APPLIED: add_names(line, "the status ", what_of(run, event), " on ", subject); break;
    case ATH_EVENT_MUTATED: add_names(line, "", subject, " becoming ", what_of(run, event)); break;
    case ATH_EVENT_STEPPED_ON: add_names(line, "", scn_name_of(run, event->other), " stepping on ", subject); break;
    default: break;
    }
}

// The words between an effect and its cause.
static const char *joint_after(const ath_event *effect) {
    switch (effect->kind) {
    case ATH_EVENT_IGNITED: return ", lit by ";
    case ATH_EVENT_EXPLODED:
    case ATH_EVENT_CAST_STARTED: return ", set off by ";
    case ATH_EVENT_DIED: return ", killed by ";
    default: return ", from ";
    }
}

// What burns before it explodes or dies is one link, not two.
static bool is_own_fire(const ath_event *effect, const ath_event *cause) {
    return cause->kind == ATH_EVENT_IGNITED && cause->subject == effect->subject &&
           (effect->kind == ATH_EVENT_EXPLODED || effect->kind == ATH_EVENT_DIED);
}

static void add_outcome(text_line *line, const scn_run *run, const ath_event *events, uint32_t count) {
    const char *const subject = subject_of(run, events);
    const bool is_burnt = count > 2 && events[1].kind == ATH_EVENT_DAMAGED && is_own_fire(events, &events[2]);
    switch (events->kind) {
    case ATH_EVENT_DIED: add_names(line, "", subject, is_burnt ? " burned to death" : " died", ""); break;
    case ATH_EVENT_DESTROYED: add_names(line, "", subject, " was destroyed", ""); break;
    case ATH_EVENT_IGNITED: add_names(line, "", subject, " caught fire", ""); break;
    case ATH_EVENT_STATUS_APPLIED: add_names(line, "", subject, " gained the status ", what_of(run, events)); break;
    default: text_format(line, "Event %" PRIu64 " (%s) came", events->id, ath_event_name(events->kind)); break;
    }
    text_add(line, " at ");
    text_add_time(line, events->time);
}

// Like links in a row.
typedef struct stretch {
    const char *joint;
    text_line link;
    uint32_t count;
} stretch;

static void add_stretch(text_line *line, const stretch *like, const char *joint) {
    if (like->count) {
        text_format(line, "%s%s", joint, like->link.text);
    }
    if (like->count > 1) {
        text_format(line, " (%" PRIu32 " in a row)", like->count);
    }
}

// Returns the last link that it names.
static const ath_event *add_links(text_line *line, const scn_run *run, const ath_event *events, uint32_t count) {
    const ath_event *effect = events;
    stretch like = {0};
    uint32_t stretches = 0;
    for (const ath_event *cause = events + 1; cause < events + count; cause++) {
        text_line link = {0};
        add_link(&link, run, effect, cause);
        if (!link.length) {
            continue;
        }
        const bool is_new = !is_own_fire(effect, cause);
        if (is_new && strcmp(link.text, like.link.text) != 0) {
            if (stretches++ < MOST_LINKS) {
                add_stretch(line, &like, like.joint);
            }
            like = (stretch){joint_after(effect), link};
        }
        like.count += is_new;
        effect = cause;
    }
    add_stretch(line, &like, stretches > MOST_LINKS ? ", and so on back to " : like.joint);
    return effect;
}

void view_sum_up(text_line *line, const scn_run *run, const ath_event *events, ath_chain chain) {
    add_outcome(line, run, events, chain.count);
    const ath_event *const last = add_links(line, run, events, chain.count);
    const ath_entity blame = events[chain.count - 1].blame;
    const char *const fluid = chain.forgotten ? NULL : view_fluid_behind(run, &events[chain.count - 1]);
    if (fluid) {
        add_names(line, joint_after(last), fluid, "", "");
    } else if (blame && blame != last->subject) {
        add_names(line, ", thanks to ", scn_name_of(run, blame), "", "");
    }
    text_add(line, chain.forgotten ? "; the rest is forgotten." : ".");
}
