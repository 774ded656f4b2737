#include "view/story.h"

#include "scenario/text.h"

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

typedef struct detail {
    const char *name, *phrase;
} detail;

// In a form, %s is the subject, %o the other, %b who is to blame, %p the spell, %w `what`, %a the amount, %c the cell,
// %d the detail, %m what meets in a reaction and %u what it uses.
// <one|many> agrees with the subject, and {a part} is left out if it names something missing.
// The first form that names nothing missing is used.
typedef struct phrasing {
    view_tone tone;
    const char *forms[3];
    detail (*explain)(uint32_t code);
    bool (*is_told)(const ath_content *content, const ath_event *event); // NULL for always
} phrasing;

static detail pick(const detail *details, size_t count, uint32_t code) {
    return code < count ? details[code] : (detail){"other", "for another reason"};
}

static detail explain_passage(uint32_t bits) {
    return bits & ATH_PASSAGE_SOLID ? (detail){"solid", "walled up"}
           : bits                   ? (detail){"blocked", "blocked"}
                                    : (detail){"open", "open"};
}

static detail explain_mutation(uint32_t code) {
    static const detail details[] = {
        [ATH_MUTATION_NO_SUCH_STAGE] = {"noSuchStage", "there is no such stage"},
        [ATH_MUTATION_FORBIDDEN] = {"forbidden", "the present stage forbids it"},
        [ATH_MUTATION_BURNT_OUT] = {"burntOut", "the fire got there first"},
    };
    return pick(details, COUNT_OF(details), code);
}

static detail explain_refusal(uint32_t code) {
    static const char *const phrases[ATH_REFUSAL_COUNT] = {
        [ATH_REFUSED_BAD_TARGET] = "the target will not do",
        [ATH_REFUSED_TOO_CLOSE] = "the target is too close",
        [ATH_REFUSED_TOO_FAR] = "the target is too far away",
        [ATH_REFUSED_NO_LINE_OF_SIGHT] = "the target is out of sight",
        [ATH_REFUSED_COST] = "the cost cannot be paid",
        [ATH_REFUSED_REAGENT] = "a reagent is missing",
    };
    const char *const name = ath_refusal_name(code);
    return (detail){name, code < ATH_REFUSAL_COUNT && phrases[code] ? phrases[code] : name};
}

static detail explain_cancel(uint32_t code) {
    static const detail details[] = {
        [ATH_CANCELLED_BY_HOST] = {"byHost", "is called off"},
        [ATH_CANCELLED_CASTER_LOST] = {"casterLost", "ends with its caster"},
        [ATH_CANCELLED_TARGET_LOST] = {"targetLost", "loses its target"},
    };
    return pick(details, COUNT_OF(details), code);
}

// A cast that takes no time is told in one sentence, when it starts.
static bool takes_time(const ath_content *content, const ath_event *event) {
    const ath_spell *const spell = ath_definition(content, ATH_KIND_SPELL, event->spell);
    return spell && spell->cast_duration;
}

// A landing shows in its effects.
static bool never(const ath_content *content, const ath_event *event) {
    (void)content, (void)event;
    return false;
}

static const phrasing phrasings[ATH_EVENT_KIND_COUNT] = {
    [ATH_EVENT_DESTROYED] = {VIEW_PLAIN, {"%s <is|are> destroyed."}},
    [ATH_EVENT_PASSAGE_CHANGED] = {VIEW_PLAIN, {"%s <is|are> now %d."}, explain_passage},
    [ATH_EVENT_MUTATED] = {VIEW_PLAIN, {"%s <is|are> now %w."}},
    [ATH_EVENT_MUTATION_REFUSED] = {VIEW_PLAIN, {"%s cannot become %w: %d."}, explain_mutation},
    [ATH_EVENT_DAMAGED] = {VIEW_HARM,
                           {"{%b's }%p hits %s for %a {%w }damage<| in all>.",
                            "%s <takes|take> %a {%w }damage<| in all>{, thanks to %b}."}},
    [ATH_EVENT_HEALED] = {VIEW_HELP, {"{%b's }%p heals %s for %a<| in all>.", "%s <is|are> healed for %a<| in all>."}},
    [ATH_EVENT_DRAINED] = {VIEW_MAGIC, {"{%b's }%p drains %a %w from %s.", "%s <loses|lose> %a %w<| in all>."}},
    [ATH_EVENT_REPLENISHED] = {VIEW_HELP, {"{%b's }%p gives %s %a %w.", "%s <gains|gain> %a %w<| in all>."}},
    [ATH_EVENT_DIED] = {VIEW_HARM,
                        {"%s <is|are> killed by {%b's }%p.", "%s <dies|die>{ of %w damage}{, thanks to %b}."}},
    [ATH_EVENT_IGNITED] = {VIEW_FIRE, {"%s <catches|catch> fire."}},
    [ATH_EVENT_BURNT_OUT] = {VIEW_PLAIN, {"%s <burns|burn> out."}},
    [ATH_EVENT_REACTED] = {VIEW_FIRE, {"%m< near %c| here and there>{, using up %a %u}."}},
    [ATH_EVENT_OVERFLOWED] = {VIEW_PLAIN, {"%a %w< at %c|> fits nowhere and is lost."}},
    [ATH_EVENT_CAST_STARTED] = {VIEW_MAGIC, {"%s <casts|cast> %p{ at %o}."}},
    [ATH_EVENT_CAST_LANDED] = {.is_told = never},
    [ATH_EVENT_CAST_SUCCEEDED] = {VIEW_MAGIC, {"%s <finishes|finish> casting %p."}, .is_told = takes_time},
    [ATH_EVENT_CAST_FAILED] = {VIEW_MAGIC, {"%s's %p fails: %d."}, explain_refusal},
    [ATH_EVENT_CAST_CANCELLED] = {VIEW_MAGIC, {"%s's %p %d."}, explain_cancel},
};

const char *view_detail_name(const ath_event *event) {
    return phrasings[event->kind].explain ? phrasings[event->kind].explain(event->detail).name : NULL;
}

static const char *name_of_what(const scn_run *run, const ath_event *event) {
    return ath_name_of(ath_world_content(scn_world(run)), ath_event_what(event->kind), event->what);
}

static void add_subject(text_line *line, const scn_run *run, const group *told) {
    const ath_event *const event = told->first;
    if (told->count > 1) {
        text_format(line, "%" PRIu64 " %s", told->count, event->subject ? "" : event->what ? "cells of " : "cells");
    }
    text_add_name(line, event->subject ? scn_name_of(run, event->subject) : name_of_what(run, event));
    if (told->count == 1 && !event->subject) {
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
    text_add(line, count == 1 ? " reacts" : "");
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
    case 'a': text_add_amount(line, told->amount); return true;
    case 'm': add_meeting(line, content, event->what); return true;
    case 'u': return add_used(line, content, event->what);
    case 'c': text_format(line, "[%d, %d]", event->x, event->y); return true;
    case 'd': text_add(line, phrasings[event->kind].explain(event->detail).phrase); return true;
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
    const phrasing *const how = &phrasings[told->first->kind];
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
    groups[at].amount = LESSER(groups[at].amount + event->amount, ATH_MAX_AMOUNT * 1000);
    groups[at].last_subject = event->subject;
    return count;
}

void view_tell(const scn_run *run, const ath_event *events, uint32_t count, view_listener *listener, void *user) {
    const ath_content *const content = ath_world_content(scn_world(run));
    for (uint32_t next = 0; next < count;) {
        group groups[MOST_GROUPS];
        uint32_t group_count = 0;
        for (const ath_time instant = events[next].time;
             next < count && events[next].time == instant && group_count < MOST_GROUPS; next++) {
            const phrasing *const how = &phrasings[events[next].kind];
            if (!how->is_told || how->is_told(content, &events[next])) {
                group_count = add_to_groups(groups, group_count, &events[next], likeness_of(run, &events[next]));
            }
        }
        for (uint32_t i = 0; i < group_count; i++) {
            tell_group(run, &groups[i], listener, user);
        }
    }
}
