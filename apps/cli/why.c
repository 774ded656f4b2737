// `athanor why`: runs the scenario with a history, and tells what led to something.
#include "view/why.h"
#include "cli/options.h"
#include "cli/subject.h"
#include "cli/terminal.h"

#include <inttypes.h>
#include <stdio.h>

enum { USUAL_HISTORY = 1000000, MOST_UNNAMED_DEATHS = 20 };

typedef struct inquiry {
    scn_run *run;
    cli_subject subject;
    cli_terminal terminal;
    uint64_t latest; // the last event that bears on the subject
    uint64_t deaths, unnamed_deaths;
    bool is_answered, is_out_of_memory;
    bool is_introduced; // the next answer follows on from a remark
} inquiry;

static void put_sentence(void *user, const view_sentence *sentence) {
    inquiry *const asking = user;
    cli_terminal *const terminal = &asking->terminal;
    if (sentence->tone == VIEW_CAPTION) {
        if (terminal->row && !asking->is_introduced) {
            cli_end_line(terminal);
        }
        asking->is_introduced = false;
        cli_put_wrapped(terminal, sentence->text);
    } else if (sentence->time == VIEW_NO_TIME) {
        cli_put(terminal, sentence->tone ? "         " : "   ");
        cli_put_in(terminal, sentence->tone ? &cli_faint : NULL, sentence->text);
        cli_end_line(terminal);
    } else {
        cli_put_sentence(terminal, sentence);
    }
}

static void remark(inquiry *asking, const text_line *line) {
    put_sentence(asking, &(view_sentence){VIEW_NO_TIME, VIEW_CAPTION, 0, line->text});
}

static void explain(inquiry *asking, uint64_t event) {
    asking->is_out_of_memory |= !view_explain_event(asking->run, event, put_sentence, asking);
}

static bool is_in_cell(const ath_world *world, ath_entity entity, ath_cell cell) {
    const ath_position *const position = ath_locate(world, entity);
    const ath_cell found = position ? ath_cell_at(world, position->x, position->y) : (ath_cell){-1, -1};
    return found.x == cell.x && found.y == cell.y;
}

static bool bears_on(const ath_world *world, const cli_subject *subject, const ath_event *event) {
    const bool is_its = event->subject == subject->entity;
    switch (subject->topic) {
    case ABOUT_ENTITY: return is_its && (event->kind == ATH_EVENT_DAMAGED || event->kind == ATH_EVENT_IGNITED);
    case ABOUT_FIRE: return is_its && event->kind == ATH_EVENT_IGNITED;
    case ABOUT_STATUS: return is_its && event->kind == ATH_EVENT_STATUS_APPLIED && event->what == subject->id;
    case ABOUT_CELL:
        return event->kind == ATH_EVENT_IGNITED &&
               (event->subject ? is_in_cell(world, event->subject, subject->cell)
                               : event->x == subject->cell.x && event->y == subject->cell.y);
    default: return false;
    }
}

static bool settles(const cli_subject *subject, const ath_event *event) {
    const bool is_an_end = event->kind == ATH_EVENT_DIED || event->kind == ATH_EVENT_DESTROYED;
    return subject->topic == ABOUT_EVENT
               ? event->id == subject->event
               : subject->topic == ABOUT_ENTITY && event->subject == subject->entity && is_an_end;
}

// A death is explained when it comes, while its causes are fresh in the history.
static void on_events(void *user, const ath_event *events, uint32_t count) {
    inquiry *const asking = user;
    for (const ath_event *event = events; event < events + count && !asking->is_answered; event++) {
        if (asking->subject.topic == ABOUT_DEATHS && event->kind == ATH_EVENT_DIED) {
            asking->deaths++;
            if (scn_is_named(asking->run, event->subject) || ++asking->unnamed_deaths <= MOST_UNNAMED_DEATHS) {
                explain(asking, event->id);
            }
        } else if (settles(&asking->subject, event)) {
            explain(asking, event->id);
            asking->is_answered = true;
        } else if (bears_on(scn_world(asking->run), &asking->subject, event)) {
            asking->latest = event->id;
        }
    }
}

// Unmet expectations are no concern here, but a step that stops the run early is.
static void on_failure(void *user, const char *message) {
    if (scn_get_tally(((const inquiry *)user)->run).is_stopped) {
        (void)fflush(stdout);
        (void)fprintf(stderr, "%s\n", message);
    }
}

// "At 9.0s, rat" or "At 9.0s, the cell at [3, 4]"
static text_line begin_remark(const inquiry *asking) {
    text_line line = {0};
    text_add(&line, "At ");
    text_add_time(&line, ath_now(scn_world(asking->run)));
    text_add(&line, ", ");
    if (asking->subject.entity) {
        text_add_name(&line, scn_name_of(asking->run, asking->subject.entity));
    } else if (asking->subject.topic == ABOUT_CELL) {
        text_format(&line, "the cell at [%d, %d]", (int)asking->subject.cell.x, (int)asking->subject.cell.y);
    }
    return line;
}

static void say_now(inquiry *asking, const char *state) {
    text_line line = begin_remark(asking);
    text_add(&line, state);
    remark(asking, &line);
}

// For a state that does not hold now, but may have before.
static void explain_latest(inquiry *asking, const char *state, const char *never, const char *before) {
    text_line words = {0};
    text_format(&words, "%s%s", state, asking->latest ? before : never);
    say_now(asking, words.text);
    asking->is_introduced = true;
    if (asking->latest) {
        explain(asking, asking->latest);
    }
}

static void explain_fire(inquiry *asking, uint64_t cause) {
    if (cause) {
        explain(asking, cause);
    } else {
        explain_latest(asking, " is not burning", ", and never has.", ". The last time:");
    }
}

static void explain_cell(inquiry *asking) {
    ath_world *const world = scn_world(asking->run);
    const ath_cell cell = asking->subject.cell;
    uint64_t cause = ath_cause_of_cell_fire(world, cell.x, cell.y);
    if (!cause && ath_is_cell_burning(world, cell.x, cell.y)) {
        say_now(asking, " holds a fluid that always burns.");
        return;
    }
    for (ath_query query = {.with = {ATH_ON_FIRE}}; !cause && ath_next(world, &query);) {
        cause = is_in_cell(world, query.entity, cell) ? ath_cause_of_fire(world, query.entity) : 0;
    }
    explain_fire(asking, cause);
}

// Of every status if `status` is 0. Returns whether there was any.
static bool explain_statuses(inquiry *asking, ath_id status) {
    ath_world *const world = scn_world(asking->run);
    const ath_active_statuses *const active = ath_get(world, asking->subject.entity, ATH_ACTIVE_STATUSES);
    uint32_t count = 0;
    bool has_any = false;
    const ath_active_status *const all = ath_items(world, active ? active->list : 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!status || all[i].status == status) {
            explain(asking, all[i].cause);
            has_any = true;
        }
    }
    return has_any;
}

static void explain_survivor(inquiry *asking) {
    const ath_world *const world = scn_world(asking->run);
    const uint64_t fire = ath_cause_of_fire(world, asking->subject.entity);
    if (fire) {
        explain(asking, fire);
    }
    if (explain_statuses(asking, 0) || fire) {
        return;
    }
    if (!ath_is_alive(world, asking->subject.entity)) {
        say_now(asking, " is dead or gone, by the scenario's own doing.");
    } else {
        explain_latest(asking, " is alive, with no fire and no status", ", and nothing has harmed it.",
                       ". The last harm that came to it:");
    }
}

static void explain_number(inquiry *asking) {
    const cli_subject *const subject = &asking->subject;
    const ath_id pool = subject->topic == ABOUT_POOL ? subject->id : 0;
    if (!ath_exists(scn_world(asking->run), subject->entity)) {
        say_now(asking, " has been destroyed. Ask about an earlier time with --at.");
    } else if (pool && !ath_has(scn_world(asking->run), subject->entity, pool)) {
        say_now(asking, " has no such pool.");
    } else {
        asking->is_out_of_memory |=
            !view_explain_number(asking->run, subject->entity, subject->id, pool, put_sentence, asking);
    }
}

static void sum_up_deaths(inquiry *asking) {
    if (!asking->deaths) {
        say_now(asking, "nothing has died. Name an entity, a path, a cell or an event to ask about.");
    } else if (asking->unnamed_deaths > MOST_UNNAMED_DEATHS) {
        text_line line = {0};
        text_add(&line, "Left out: ");
        text_add_count(&line, asking->unnamed_deaths - MOST_UNNAMED_DEATHS, "more death");
        text_add(&line, " of unnamed things. 'athanor run --json' gives their ids.");
        remark(asking, &line);
    }
}

// At the end of the run. False after printing what is wrong.
static bool answer(inquiry *asking) {
    const cli_subject *const subject = &asking->subject;
    switch (subject->topic) {
    case ABOUT_DEATHS: sum_up_deaths(asking); break;
    case ABOUT_ENTITY: explain_survivor(asking); break;
    case ABOUT_FIRE: explain_fire(asking, ath_cause_of_fire(scn_world(asking->run), subject->entity)); break;
    case ABOUT_CELL: explain_cell(asking); break;
    case ABOUT_STATUS:
        if (!explain_statuses(asking, subject->id)) {
            explain_latest(asking, " does not have that status", ", and never has.", ". The last time:");
        }
        break;
    case ABOUT_EVENT:
        return cli_error("the run has no event %" PRIu64 "; take an id from 'athanor run --json', with the same seed",
                         subject->event);
    default: explain_number(asking); break;
    }
    return true;
}

static bool inquire(inquiry *asking, const cli_options *options) {
    if (!cli_parse_subject(asking->run, options->subject, &asking->subject)) {
        return false;
    }
    if (ath_keep_history(scn_world(asking->run), options->history ? options->history : USUAL_HISTORY) != ATH_OK) {
        return cli_error("%s", ath_last_error(scn_world(asking->run)));
    }
    for (bool goes_on = true; goes_on && !asking->is_answered && !ferror(stdout);) {
        goes_on = cli_continue(asking->run, options);
    }
    return (asking->is_answered || answer(asking)) && (!asking->is_out_of_memory || cli_error("out of memory"));
}

int cli_why(const cli_options *options, ath_content *content) {
    if (!cli_has_scenario(options, content)) {
        return EXIT_BAD_INPUT;
    }
    inquiry asking = {.terminal = cli_find_terminal()};
    scn_options run = options->run;
    run.observer = (scn_observer){.events = on_events, .failure = on_failure, .user = &asking};
    asking.run = scn_start(content, &run);
    const bool ok =
        asking.run ? inquire(&asking, options) : cli_error("there is not enough memory for the scenario's world");
    const bool is_stopped = ok && scn_get_tally(asking.run).is_stopped;
    scn_destroy(asking.run);
    return !ok ? EXIT_BAD_INPUT : is_stopped ? EXIT_UNMET : EXIT_PASSED;
}
