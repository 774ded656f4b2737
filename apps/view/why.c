#include "view/why.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A pattern of up to this many events is folded, once it comes often enough for that to save lines.
enum { LONGEST_PATTERN = 8, FEWEST_REPEATS = 4, DECIMALS = 4 };

typedef struct speaker {
    const scn_run *run;
    view_listener *listener;
    void *user;
} speaker;

static void say(const speaker *out, view_tone tone, const text_line *line) {
    out->listener(out->user, &(view_sentence){VIEW_NO_TIME, tone, 0, line->text});
}

static bool are_alike(const scn_run *run, const ath_event *a, const ath_event *b) {
    return a->kind == b->kind && a->what == b->what && a->spell == b->spell &&
           strcmp(scn_name_of(run, a->subject), scn_name_of(run, b->subject)) == 0;
}

// How many times in a row a pattern comes, from the last of `count` events towards the first.
static uint32_t count_repeats(const scn_run *run, const ath_event *events, uint32_t count, uint32_t period) {
    uint32_t length = period;
    while (length < count && are_alike(run, &events[count - 1 - length], &events[count - 1 - length + period])) {
        length++;
    }
    return length / period;
}

static void tell_backwards(const speaker *out, const ath_event *events, uint32_t count) {
    while (count--) {
        view_tell(out->run, &events[count], 1, out->listener, out->user);
    }
}

static void say_fold(const speaker *out, const ath_event *first, uint32_t period, uint32_t repeats) {
    text_line line = {0};
    if (period == 1 && first->kind == ATH_EVENT_IGNITED) {
        const ath_content *const content = ath_world_content(scn_world(out->run));
        text_format(&line, "... the fire passes through %" PRIu32 " more %s", repeats,
                    first->subject ? "" : "cells of ");
        text_add_name(&line, first->subject ? scn_name_of(out->run, first->subject)
                                            : ath_name_of(content, ATH_KIND_MATERIAL, first->what));
    } else {
        text_format(&line, "... and the like, %" PRIu32 " more times", repeats);
    }
    say(out, VIEW_FEEDBACK, &line);
}

// Of a run of repeats it tells the first and the last.
static void tell_chain(const speaker *out, const ath_event *events, uint32_t count) {
    while (count) {
        uint32_t period = 0;
        uint32_t repeats = 0;
        while (repeats < FEWEST_REPEATS && period < LONGEST_PATTERN) {
            repeats = count_repeats(out->run, events, count, ++period);
        }
        if (repeats < FEWEST_REPEATS) {
            tell_backwards(out, &events[--count], 1);
            continue;
        }
        tell_backwards(out, &events[count - period], period);
        say_fold(out, &events[count - 1], period, repeats - 2);
        count -= period * repeats;
        tell_backwards(out, &events[count], period);
    }
}

// Says what came before the first event, where that event leaves one wondering.
static void say_origin(const speaker *out, const ath_event *first, uint64_t forgotten) {
    text_line line = {0};
    if (forgotten) {
        text_format(&line, "... cut off: the history does not hold event %" PRIu64, forgotten);
    } else if (view_fluid_behind(out->run, first)) {
        text_add(&line, "... it starts with the touch of ");
        text_add_name(&line, view_fluid_behind(out->run, first));
    } else if ((first->kind == ATH_EVENT_IGNITED || first->kind == ATH_EVENT_DAMAGED) && !first->blame) {
        text_add(&line, "... it starts with the scenario");
    }
    if (line.length) {
        say(out, VIEW_FEEDBACK, &line);
    }
}

bool view_explain_event(const scn_run *run, uint64_t event, view_listener *listener, void *user) {
    const speaker out = {run, listener, user};
    const ath_chain chain = ath_trace(scn_world(run), event, NULL, 0);
    text_line line = {0};
    if (!chain.count) {
        text_format(&line, "That goes back to event %" PRIu64 ", which the history does not hold.", event);
        say(&out, VIEW_CAPTION, &line);
        return true;
    }
    ath_event *const events = calloc(chain.count, sizeof *events);
    if (!events) {
        return false;
    }
    view_sum_up(&line, run, events, ath_trace(scn_world(run), event, events, chain.count));
    say(&out, VIEW_CAPTION, &line);
    say_origin(&out, &events[chain.count - 1], chain.forgotten);
    tell_chain(&out, events, chain.count);
    free(events);
    return true;
}

static void say_number(const speaker *out, const char *before, double number, const char *after) {
    text_line line = {0};
    text_add(&line, before);
    text_add_number(&line, number, DECIMALS);
    text_add(&line, after);
    say(out, VIEW_PLAIN, &line);
}

static void say_contribution(const speaker *out, const ath_contribution *part, const char *sign, double number) {
    const ath_world *const world = scn_world(out->run);
    text_line origin = {0};
    text_add(&origin, " from ");
    text_add_name(&origin, ath_name_of(ath_world_content(world), ATH_KIND_STATUS, part->status));
    if (part->stacks > 1) {
        text_format(&origin, " (%d stacks)", (int)part->stacks);
    }
    if (part->source) {
        text_add(&origin, ", given by ");
        text_add_name(&origin, scn_name_of(out->run, part->source));
    }
    const ath_event *const applied = ath_recall(world, part->cause);
    if (applied) {
        text_add(&origin, ", since ");
        text_add_time(&origin, applied->time);
    }
    say_number(out, sign, number, origin.text);
}

// In the order of the arithmetic: all that is added, and then all that multiplies.
static void say_working(const speaker *out, const ath_breakdown *sum, const ath_contribution *parts) {
    say_number(out, "  ", sum->base, sum->count ? " is the base" : " is the base, and nothing modifies it");
    for (uint32_t i = 0; i < sum->count; i++) {
        if (parts[i].add != 0) {
            say_contribution(out, &parts[i], parts[i].add < 0 ? "- " : "+ ", fabs(parts[i].add));
        }
    }
    for (uint32_t i = 0; i < sum->count; i++) {
        if (parts[i].multiply != 1) {
            say_contribution(out, &parts[i], "x ", parts[i].multiply);
        }
    }
    text_line clamp = {0};
    if (sum->unclamped < sum->min || sum->unclamped > sum->max) {
        text_add(&clamp, sum->unclamped < sum->min ? ", but it cannot be below " : ", but it cannot be above ");
        text_add_number(&clamp, sum->value, DECIMALS);
    }
    if (sum->count || clamp.length) {
        say_number(out, "= ", sum->unclamped, clamp.text);
    }
}

bool view_explain_number(const scn_run *run, ath_entity entity, ath_id attribute, ath_id pool, view_listener *listener,
                         void *user) {
    const speaker out = {run, listener, user};
    const ath_world *const world = scn_world(run);
    ath_breakdown (*const explain)(const ath_world *, ath_entity, ath_id, ath_contribution *, uint32_t) =
        pool ? ath_explain_maximum : ath_explain_attribute;
    const ath_id id = pool ? pool : attribute;
    const ath_breakdown sum = explain(world, entity, id, NULL, 0);
    ath_contribution *const parts = calloc(sum.count + (size_t)1, sizeof *parts);
    if (!parts) {
        return false;
    }
    explain(world, entity, id, parts, sum.count);
    text_line line = {0};
    text_add_name(&line, scn_name_of(run, entity));
    text_add(&line, pool ? "'s maximum " : "'s ");
    text_add_name(&line, ath_name_of(ath_world_content(world), pool ? ATH_KIND_COMPONENT : ATH_KIND_ATTRIBUTE, id));
    text_add(&line, " is ");
    text_add_number(&line, sum.value, DECIMALS);
    text_add(&line, " at ");
    text_add_time(&line, ath_now(world));
    text_add(&line, ".");
    say(&out, VIEW_CAPTION, &line);
    say_working(&out, &sum, parts);
    free(parts);
    return true;
}
