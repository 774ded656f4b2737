#include "scenario/run.h"

#include "scenario/expect.h"
#include "scenario/map.h"
#include "scenario/steps.h"

#include <stdlib.h>

// However long a frame is asked for, events are handed over often enough for memory to stay flat.
enum { MOST_TICKS_IN_A_FRAME = 64 };

ath_entity scn_entity(const scn_run *run, ath_text name) {
    const uint32_t nth = scn_find_entity(&run->outline, scn_text(&run->outline, name));
    return nth ? run->named[nth - 1] : 0;
}

void scn_remark(const scn_run *run, const text_line *sentence, bool is_caption) {
    if (run->options.observer.remark) {
        run->options.observer.remark(run->options.observer.user, sentence->text, is_caption);
    }
}

void scn_say(const scn_run *run, ath_text text) {
    text_line caption = {0};
    text_add(&caption, scn_text(&run->outline, text));
    scn_remark(run, &caption, true);
}

ath_entity scn_existing(scn_run *run, ath_text name) {
    const ath_entity entity = scn_entity(run, name);
    if (ath_exists(run->world, entity)) {
        return entity;
    }
    text_line message = {0};
    text_format(&message, "expected %.60s to exist, but it has been destroyed", scn_name_of(run, entity));
    scn_stop(run, message.text);
    return 0;
}

void scn_report(scn_run *run, ath_place place, const char *message) {
    text_line line = {0};
    if (place.line) {
        text_format(&line, "%.400s:%d:%d: ", scn_text(&run->outline, place.file), (int)place.line, (int)place.column);
    }
    text_add(&line, "failed at ");
    text_add_time(&line, ath_now(run->world));
    text_format(&line, ": %s", message);
    if (run->options.observer.failure) {
        run->options.observer.failure(run->options.observer.user, line.text);
    }
}

void scn_stop(scn_run *run, const char *message) {
    run->tally.is_stopped = true;
    scn_report(run, run->place, message);
}

bool scn_succeeds(scn_run *run, ath_result result) {
    if (result != ATH_OK) {
        scn_stop(run, ath_last_error(run->world));
    }
    return result == ATH_OK;
}

// Keeps what is needed to name an entity after it has gone. False when memory runs out.
static bool remember(scn_run *run, const ath_event *event) {
    if (event->kind == ATH_EVENT_LAUNCHED) {
        return scn_table_put(&run->launched, event->subject, event->spell);
    }
    return event->kind != ATH_EVENT_DESTROYED || !event->what ||
           scn_table_put(&run->departed, event->subject, event->what);
}

static void test_goal(scn_run *run) {
    const scn_goal *const goal = &run->outline.scenario->goal;
    if (goal->expectations && !run->tally.is_won && scn_are_met(run, goal->expectations)) {
        run->tally.is_won = true;
        scn_say(run, goal->say);
    }
}

static void advance(scn_run *run, ath_time duration) {
    const ath_stopwatch *const watch = run->options.stopwatch;
    if (!scn_succeeds(run,
                      watch ? ath_advance_timed(run->world, duration, watch) : ath_advance(run->world, duration))) {
        return;
    }
    uint32_t count = 0;
    const ath_event *const events = ath_events(run->world, &count);
    const scn_observer *const observer = &run->options.observer;
    for (uint32_t i = 0; i < count; i++) {
        run->event_counts[events[i].kind]++;
        if (observer->events && !remember(run, &events[i])) {
            scn_stop(run, "out of memory");
            return;
        }
    }
    if (count && observer->events) {
        observer->events(observer->user, events, count);
    }
    test_goal(run);
}

static bool spawn_named(scn_run *run) {
    for (uint32_t i = 0; i < run->outline.entity_count; i++) {
        const ath_entity entity = ath_spawn(run->world, run->outline.entities[i].value);
        if (!entity || !scn_set_named(run, i, entity)) {
            return false;
        }
    }
    return true;
}

static bool build_world(scn_run *run, ath_content *content) {
    ath_world_def def = ath_default_world_def();
    def.seed = run->options.has_seed ? run->options.seed : (uint64_t)run->outline.scenario->seed;
    def.width = run->outline.size.x;
    def.height = run->outline.size.y;
    def.threads.count = GREATER(run->options.threads, 1U);
    run->world = ath_create_world(content, &def);
    run->named = calloc(run->outline.entity_count + (size_t)1, sizeof *run->named);
    if (run->options.recording.write && ath_start_recording(run->world, &run->options.recording) != ATH_OK) {
        return false;
    }
    // The walls that a map starts with are not changes to it.
    return run->world && run->named && ath_want_events(run->world, ATH_EVENT_PASSAGE_CHANGED, false) == ATH_OK &&
           scn_build_map(&run->outline, run->world) && spawn_named(run) &&
           ath_want_events(run->world, ATH_EVENT_PASSAGE_CHANGED, true) == ATH_OK;
}

scn_run *scn_start(ath_content *content, const scn_options *options) {
    const scn_scenario *const scenario = scn_find(content);
    scn_run *const run = scenario ? calloc(1, sizeof *run) : NULL;
    if (!run) {
        return NULL;
    }
    run->options = *options;
    if (!scn_start_outline(&run->outline, content, scenario) || !build_world(run, content)) {
        scn_destroy(run);
        return NULL;
    }
    run->duration = scn_steps_duration(&run->outline) + options->extra;
    return run;
}

void scn_destroy(scn_run *run) {
    if (run) {
        ath_destroy_world(run->world);
        scn_free_outline(&run->outline);
        scn_table_free(&run->by_handle);
        scn_table_free(&run->departed);
        scn_table_free(&run->launched);
        free(run->named);
        free(run);
    }
}

static void restore(const char *bytes, size_t length, void *user) {
    scn_run *const run = user;
    scn_succeeds(run, ath_restore(run->world, bytes, length));
}

// Advancing by 0 after each hands over the events that it caused, before the next step counts them.
static void run_due_steps(scn_run *run) {
    uint32_t count = 0;
    const scn_step *const steps = ath_content_items(run->outline.content, run->outline.scenario->steps, &count);
    while (!run->tally.is_stopped && ath_now(run->world) == run->busy_until) {
        if (run->options.reloads) {
            scn_succeeds(run, ath_save(run->world, restore, run));
        }
        if (run->next_step == count || run->tally.is_stopped) {
            run->busy_until = run->duration;
            return;
        }
        const scn_step *const step = &steps[run->next_step++];
        run->place = step->place;
        run->busy_until = scn_step_end(&run->outline, step, run->busy_until);
        scn_run_step(run, step);
        advance(run, 0);
    }
}

static ath_time slice_length(const scn_run *run) {
    const ath_time tick = ath_get_settings(run->outline.content)->tick;
    const ath_time to_next_tick = tick - ath_now(run->world) % tick;
    return run->options.frame ? LESSER(run->options.frame, MOST_TICKS_IN_A_FRAME * tick) : to_next_tick;
}

bool scn_continue(scn_run *run, ath_time limit) {
    if (!run->is_built) {
        run->is_built = true;
        advance(run, 0);
    }
    run_due_steps(run);
    const ath_time now = ath_now(run->world);
    if (run->tally.is_stopped || now == run->busy_until) {
        return false;
    }
    const ath_time room = LESSER(run->busy_until, limit) - now;
    const ath_time slice = slice_length(run);
    if (room > 0) {
        advance(run, LESSER(room, slice));
    }
    return true;
}

bool scn_play(scn_run *run, ath_time duration) {
    const ath_time end = ath_now(run->world) + duration;
    if (!duration) {
        advance(run, 0);
    }
    for (ath_time now = ath_now(run->world); now < end; now = ath_now(run->world)) {
        if (now > run->busy_until || !scn_continue(run, end)) {
            const ath_time slice = slice_length(run);
            advance(run, LESSER(end - now, slice));
        }
        if (ath_now(run->world) == now) {
            return false;
        }
    }
    return true;
}

ath_world *scn_world(const scn_run *run) {
    return run->world;
}

scn_tally scn_get_tally(const scn_run *run) {
    return run->tally;
}

ath_time scn_duration(const scn_run *run) {
    return run->duration;
}
