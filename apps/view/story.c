#include "view/story.h"

#include "scenario/text.h"
#include "view/phrasings.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_GROUPS = 128 };

// Like events of one instant.
typedef struct group {
    const ath_event *first;
    uint64_t likeness;
    uint64_t count;
    ath_amount amount;
    ath_entity last_subject;
} group;

const char *view_fluid_behind(const scn_run *run, const ath_event *event) {
    const bool has_one = (event->kind == ATH_EVENT_IGNITED || event->kind == ATH_EVENT_DAMAGED) && event->detail;
    return has_one ? ath_name_of(ath_world_content(scn_world(run)), ATH_KIND_MATERIAL, event->detail) : NULL;
}

const char *view_detail_name(const ath_event *event) {
    return view_phrasings[event->kind].explain ? view_phrasings[event->kind].explain(event->detail).name : NULL;
}

bool view_has_point(const ath_event *event) {
    return event->kind == ATH_EVENT_LAUNCHED || event->kind == ATH_EVENT_IMPACT || event->kind == ATH_EVENT_CUE ||
           (event->kind == ATH_EVENT_CAST_STARTED && event->detail);
}

static ath_amount amount_of(const ath_event *event) {
    return view_has_point(event) ? 0 : event->amount;
}

void view_cue_texts(const ath_content *content, const ath_cue *cue, view_cue_text texts[VIEW_CUE_TEXTS]) {
    static const char *const keys[VIEW_CUE_TEXTS] = {"animation", "sound",  "particles", "geometry",
                                                     "heldItem",  "anchor", "until",     "while"};
    const ath_text values[VIEW_CUE_TEXTS] = {cue->animation, cue->sound,  cue->particles, cue->geometry,
                                             cue->held_item, cue->anchor, cue->until};
    for (uint32_t i = 0; i < VIEW_CUE_TEXTS; i++) {
        texts[i] = (view_cue_text){keys[i], ath_content_string(content, values[i])};
    }
    texts[VIEW_CUE_WHILE].text = cue->status ? ath_name_of(content, ATH_KIND_STATUS, cue->status) : "";
}

static const char *name_of_what(const scn_run *run, const ath_event *event) {
    return ath_name_of(ath_world_content(scn_world(run)), ath_event_what(event->kind), event->what);
}

// By the regular rules of English. What ends in 's' or in no small letter is left, as "grass" and "MK2" should be.
static void make_plural(text_line *line) {
    const char *const end = line->text + line->length - 2;
    if (end[1] == 'y' && !strchr("aeiou", end[0])) {
        line->length--;
        text_add(line, "ies");
    } else if (end[1] == 'x' || (end[1] == 'h' && strchr("cs", end[0]))) {
        text_add(line, "es");
    } else if (end[1] >= 'a' && end[1] <= 'z' && end[1] != 's') {
        text_add(line, "s");
    }
}

static void add_subject(text_line *line, const scn_run *run, const group *told) {
    const ath_event *const event = told->first;
    if (told->count > 1) {
        text_format(line, "%" PRIu64 " %s", told->count, event->subject ? "" : event->what ? "cells of " : "cells");
    }
    text_add_name(line, event->subject ? scn_name_of(run, event->subject) : name_of_what(run, event));
    if (told->count > 1 && event->subject) {
        make_plural(line);
    } else if (told->count == 1 && !event->subject) {
        text_format(line, "%s [%d, %d]", event->what ? " at" : "the cell at", event->x, event->y);
    }
}

static bool add_entity(text_line *line, const scn_run *run, ath_entity entity) {
    text_add_name(line, entity ? scn_name_of(run, entity) : "");
    return entity;
}

// "lava meets water"
static void add_meeting(text_line *line, const ath_content *content, ath_id id) {
    const ath_reaction *const reaction = ath_definition(content, ATH_KIND_REACTION, id);
    uint32_t count = 0;
    const ath_id *const materials = ath_content_items(content, reaction ? reaction->meets : 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        text_add(line, i == 0 ? "" : i == 1 ? " meets " : " and ");
        text_add_name(line, ath_name_of(content, ATH_KIND_MATERIAL, materials[i]));
    }
    if (reaction && reaction->with_tag) {
        text_add(line, count == 1 ? " meets something " : " and something ");
        text_add_name(line, ath_name_of(content, ATH_KIND_TAG, reaction->with_tag));
    } else if (count == 1) {
        text_add(line, " reacts");
    }
}

static bool add_used(text_line *line, const ath_content *content, ath_id id) {
    const ath_reaction *const reaction = ath_definition(content, ATH_KIND_REACTION, id);
    uint32_t count = 0;
    const ath_portion *const portions = ath_content_items(content, reaction ? reaction->uses : 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        text_add(line, i ? " and " : "");
        text_add_name(line, ath_name_of(content, ATH_KIND_MATERIAL, portions[i].material));
    }
    return count;
}

// A cue from XML keeps its element there, with the element's `name`.
static const char *name_of_extras(const ath_content *content, const ath_doc *extras) {
    uint32_t count = 0;
    const ath_doc *const entries = ath_content_items(content, extras->children, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i].text && ath_is_same_name(ath_content_string(content, entries[i].key), "name")) {
            return ath_content_string(content, entries[i].text);
        }
    }
    return "extras";
}

// "light of radius 12, sound click, until recast"
static bool add_cue(text_line *line, const ath_content *content, const ath_event *event) {
    const ath_cue *const cue = ath_definition(content, ATH_KIND_CUE, event->what);
    if (!cue) {
        return false;
    }
    const uint32_t start = line->length;
    if (cue->light.radius > 0) {
        text_format(line, "light of radius %g", (double)cue->light.radius);
    }
    view_cue_text texts[VIEW_CUE_TEXTS];
    view_cue_texts(content, cue, texts);
    for (uint32_t i = 0; i < VIEW_CUE_UNTIL; i++) {
        if (*texts[i].text) {
            text_format(line, "%s%s ", line->length > start ? ", " : "", texts[i].key);
            text_add_name(line, texts[i].text);
        }
    }
    if (line->length == start) {
        text_add_name(line, name_of_extras(content, &cue->extras));
    }
    if (event->kind == ATH_EVENT_CUE && cue->span == ATH_FOR_A_TIME) {
        text_add(line, ", for ");
        text_add_time(line, cue->duration);
    } else if (event->kind == ATH_EVENT_CUE && cue->span != ATH_ONCE) {
        text_add(line, cue->span == ATH_WHILE_STATUS ? ", while " : ", until ");
        text_add_name(line, texts[cue->status ? VIEW_CUE_WHILE : VIEW_CUE_UNTIL].text);
    }
    return true;
}

static void add_point(text_line *line, ath_point point) {
    const float parts[] = {point.x, point.y, point.z};
    for (uint32_t i = 0; i < (point.z != 0 ? 3U : 2U); i++) {
        text_add(line, i ? ", " : "[");
        text_add_number(line, parts[i], 1);
    }
    text_add(line, "]");
}

// False if the event has no such thing.
static bool add_slot(text_line *line, const scn_run *run, const group *told, char slot) {
    const ath_event *const event = told->first;
    const ath_content *const content = ath_world_content(scn_world(run));
    switch (slot) {
    case 's': add_subject(line, run, told); return true;
    case 'o': return event->other != event->subject && add_entity(line, run, event->other);
    case 'b': return add_entity(line, run, event->blame);
    case 'p': text_add_name(line, ath_name_of(content, ATH_KIND_SPELL, event->spell)); return event->spell;
    case 'w': text_add_name(line, name_of_what(run, event)); return event->what;
    case 'a': text_add_amount(line, GREATER(told->amount, -told->amount)); return true;
    case 'n': text_add_amount(line, event->amount); return event->amount > ATH_UNIT;
    case 'z': add_subject(line, run, told); return event->subject;
    case 't': text_add_name(line, scn_title_of(run, event->subject)); return true;
    case 'x': text_add(line, scn_description_of(run, event->subject)); return *scn_description_of(run, event->subject);
    case 'q': return add_cue(line, content, event);
    case 'e': add_point(line, ath_event_point(event)); return true;
    case '1': return event->detail == 1;
    case '-': return event->amount < 0;
    case 'm': add_meeting(line, content, event->what); return true;
    case 'u': return add_used(line, content, event->what);
    case 'c': text_format(line, "[%d, %d]", event->x, event->y); return true;
    case 'd': text_add(line, view_phrasings[event->kind].explain(event->detail).phrase); return true;
    default: return false;
    }
}

// Fills in the form from `at` up to `end`. If something is missing, it adds nothing and returns false.
static bool add_form(text_line *line, const scn_run *run, const group *told, const char *at, const char *end) {
    const uint32_t start = line->length;
    bool is_whole = true;
    for (; is_whole && at < end; at++) {
        if (*at == '%') {
            is_whole = add_slot(line, run, told, *++at);
        } else if (*at == '{') {
            add_form(line, run, told, at + 1, strchr(at, '}'));
            at = strchr(at, '}');
        } else if (*at == '<') {
            const char *const bar = strchr(at, '|');
            const char *const close = strchr(at, '>');
            add_form(line, run, told, (told->count > 1 ? bar : at) + 1, told->count > 1 ? close : bar);
            at = close;
        } else {
            text_add(line, (const char[]){*at, '\0'});
        }
    }
    line->length = is_whole ? line->length : start;
    line->text[line->length] = '\0';
    return is_whole;
}

static void tell_group(const scn_run *run, const group *told, view_listener *listener, void *user) {
    const phrasing *const how = &view_phrasings[told->first->kind];
    text_line line = {0};
    for (const char *const *form = how->forms; *form && !line.length; form++) {
        add_form(&line, run, told, *form, *form + strlen(*form));
    }
    if (!line.length) {
        add_subject(&line, run, told);
        text_format(&line, ": %s.", ath_event_name(told->first->kind));
    }
    listener(user, &(view_sentence){told->first->time, how->tone, told->likeness, line.text});
}

static uint64_t hash_of_name(const scn_run *run, ath_entity entity) {
    return entity ? ath_name_hash(scn_name_of(run, entity)) : 0;
}

static uint64_t likeness_of(const scn_run *run, const ath_event *event) {
    if (event->subject && scn_is_named(run, event->subject)) {
        return 0;
    }
    const uint64_t traits[] = {event->kind,
                               event->what,
                               event->spell,
                               event->detail,
                               hash_of_name(run, event->subject),
                               hash_of_name(run, event->other),
                               event->amount || event->kind == ATH_EVENT_DIED ? hash_of_name(run, event->blame) : 0};
    uint64_t likeness = 0;
    for (uint32_t i = 0; i < COUNT_OF(traits); i++) {
        likeness = (likeness ^ likeness >> 29U ^ traits[i]) * UINT64_C(0xBF58476D1CE4E5B9) + 1;
    }
    return likeness | 1U;
}

// Returns the new number of groups.
static uint32_t add_to_groups(group *groups, uint32_t count, const ath_event *event, uint64_t likeness) {
    uint32_t at = likeness ? 0 : count;
    while (at < count && groups[at].likeness != likeness) {
        at++;
    }
    if (at == count) {
        groups[count++] = (group){event, likeness};
    }
    groups[at].count += !event->subject || event->subject != groups[at].last_subject;
    groups[at].amount = LESSER(groups[at].amount + amount_of(event), ATH_MAX_AMOUNT * 1000);
    groups[at].last_subject = event->subject;
    return count;
}

// A door that opens stops blocking and then stops hiding; only where that leaves the cell is news.
static bool is_superseded(const ath_event *event, const ath_event *end) {
    const ath_event *const next = event + 1;
    return event->kind == ATH_EVENT_PASSAGE_CHANGED && next < end && next->kind == event->kind &&
           next->time == event->time && next->x == event->x && next->y == event->y;
}

void view_tell(const scn_run *run, const ath_event *events, uint32_t count, view_listener *listener, void *user) {
    for (uint32_t next = 0; next < count;) {
        group groups[MOST_GROUPS];
        uint32_t group_count = 0;
        for (const ath_time instant = events[next].time;
             next < count && events[next].time == instant && group_count < MOST_GROUPS; next++) {
            const phrasing *const how = &view_phrasings[events[next].kind];
            if ((!how->is_told || how->is_told(run, &events[next])) && !is_superseded(&events[next], events + count)) {
                group_count = add_to_groups(groups, group_count, &events[next], likeness_of(run, &events[next]));
            }
        }
        for (uint32_t i = 0; i < group_count; i++) {
            tell_group(run, &groups[i], listener, user);
        }
    }
}
