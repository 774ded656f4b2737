#include "cli/watch.h"

#include "scenario/text.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LEAST_LOG_ROWS = 3, MOST_BAR_ROWS = 6, NAME_COLUMNS = 10, BAR_COLUMNS = 20 };

static const double frame_seconds = 1.0 / 20, last_frame_seconds = 1.5;

// The alternate screen, with no cursor.
static const char enter_screen[] = "\033[?1049h\033[?25l";
static const char leave_screen[] = "\033[0m\033[?25h\033[?1049l";
static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

static void drop_line(cli_ticker *ticker, uint32_t at) {
    memmove(&ticker->lines[at], &ticker->lines[at + 1], (--ticker->count - at) * sizeof *ticker->lines);
}

// A meadow has news on every tick. It gets a few lines, rewritten in place, so that the rest stay to be read.
void cli_add_to_ticker(cli_ticker *ticker, const view_sentence *sentence) {
    if (sentence->tone == VIEW_CAPTION) {
        ticker->caption = cli_keep_line(sentence);
        return;
    }
    for (uint32_t i = 0; sentence->likeness && i < ticker->count; i++) {
        if (ticker->lines[i].sentence.likeness == sentence->likeness) {
            drop_line(ticker, i);
        }
    }
    if (ticker->count == WATCH_LINES) {
        drop_line(ticker, 0);
    }
    ticker->lines[ticker->count++] = cli_keep_line(sentence);
}

// The newest lines, of which at most half are about unnamed things unless there is nothing else to show.
static void put_ticker(cli_terminal *screen, const cli_ticker *ticker) {
    bool is_shown[WATCH_LINES] = {0};
    int32_t room = screen->rows - screen->row;
    int32_t background = room / 2;
    for (int pass = 0; pass < 2; pass++, background = room) {
        for (uint32_t i = ticker->count; i > 0 && room > 0; i--) {
            if (!is_shown[i - 1] && (!ticker->lines[i - 1].sentence.likeness || background-- > 0)) {
                is_shown[i - 1] = true;
                room--;
            }
        }
    }
    for (uint32_t i = 0; i < ticker->count; i++) {
        if (is_shown[i]) {
            cli_put_line(screen, &ticker->lines[i]);
        }
    }
}

static void put_padded(cli_terminal *screen, const char *text, int32_t width, const view_colour *papers, float share) {
    static const view_colour ink = {240, 240, 240};
    const int32_t start = screen->column;
    while (screen->column < start + width) {
        char bytes[5];
        const char *letter = *text ? text_encode(text_next(&text), bytes) : " ";
        letter = screen->column + cli_width_of(letter) > start + width ? " " : letter;
        if (papers) {
            cli_set_colours(screen, &ink, &papers[(float)(screen->column - start) + 0.5F < share * (float)width]);
        }
        cli_put(screen, letter);
    }
}

// The label lies on the bar. Without colour, the bar is drawn before it.
static void put_bar(cli_terminal *screen, const char *label, float share, view_colour colour) {
    const view_colour papers[] = {{44, 44, 50}, colour};
    text_line line = {0};
    for (int mark = 0; !screen->palette && mark < 5; mark++) {
        text_add(&line, (float)mark + 0.5F < share * 5 ? "=" : "-");
    }
    text_format(&line, " %s", label);
    cli_put_in(screen, NULL, " ");
    put_padded(screen, line.text, BAR_COLUMNS + (screen->palette ? 0 : 2), papers, share);
}

static void put_pool(cli_terminal *screen, ath_world *world, ath_entity entity, ath_id component, view_colour colour) {
    const ath_pool *const pool = ath_get(world, entity, component);
    if (pool) {
        text_line label = {0};
        text_format(&label, "%s %.0f/%.0f", ath_name_of(ath_world_content(world), ATH_KIND_COMPONENT, component),
                    ceil((double)pool->current / ATH_UNIT), ceil((double)pool->maximum / ATH_UNIT));
        put_bar(screen, label.text, (float)pool->current / (float)GREATER(pool->maximum, 1), colour);
    }
}

// Each once, with its stacks, and the seconds left of its oldest instance.
static void put_statuses(cli_terminal *screen, ath_world *world, ath_entity entity) {
    static const view_colour ink = {215, 180, 90};
    const ath_active_statuses *const active = ath_get(world, entity, ATH_ACTIVE_STATUSES);
    uint32_t count = 0;
    const ath_active_status *const all = ath_items(world, active ? active->list : 0, &count);
    text_line line = {0};
    for (uint32_t i = 0; i < count && (int32_t)line.length < screen->columns; i++) {
        uint32_t first = 0;
        while (all[first].status != all[i].status) {
            first++;
        }
        if (first < i) {
            continue;
        }
        const uint32_t stacks = ath_count_stacks(world, entity, all[i].status);
        text_add(&line, i ? ", " : " ");
        text_add_name(&line, ath_name_of(ath_world_content(world), ATH_KIND_STATUS, all[i].status));
        if (stacks > 1) {
            text_format(&line, " x%u", (unsigned)stacks);
        }
        if (all[i].ends) {
            text_format(&line, " %.0fs", ceil((double)(all[i].ends - ath_now(world)) / ATH_SECOND));
        }
    }
    cli_put_in(screen, &ink, line.text);
}

static void put_bars(cli_terminal *screen, const scn_run *run, ath_entity entity) {
    ath_world *const world = scn_world(run);
    text_line name = {0};
    text_add_name(&name, scn_name_of(run, entity));
    put_padded(screen, name.text, NAME_COLUMNS, NULL, 0);
    put_pool(screen, world, entity, ATH_HEALTH, (view_colour){170, 42, 42});
    put_pool(screen, world, entity, ATH_QI, (view_colour){45, 100, 185});
    const ath_casting *const cast = ath_get(world, entity, ATH_CASTING);
    if (cast) {
        put_bar(screen, ath_name_of(ath_world_content(world), ATH_KIND_SPELL, cast->aim.spell),
                (float)ath_cast_progress(world, entity), (view_colour){130, 80, 200});
    }
    const bool is_dead = !ath_is_alive(world, entity);
    cli_put_in(screen, &cli_bad, is_dead ? " dead" : ath_has(world, entity, ATH_ON_FIRE) ? " burning" : "");
    put_statuses(screen, world, entity);
    cli_end_line(screen);
}

typedef struct show {
    const scn_run *run;
    const cli_ticker *ticker;
    double speed;
    view_picture picture;
    ath_entity barred[MOST_BAR_ROWS]; // chosen once, so that the layout stays still
    int32_t bar_count;
} show;

static void choose_bars(show *shown) {
    const ath_world *const world = scn_world(shown->run);
    for (uint32_t i = 0; i < scn_named_count(shown->run) && shown->bar_count < MOST_BAR_ROWS; i++) {
        const ath_entity entity = scn_named(shown->run, i);
        if (ath_has(world, entity, ATH_HEALTH) || ath_has(world, entity, ATH_QI) ||
            ath_has(world, entity, ATH_SPELLBOOK)) {
            shown->barred[shown->bar_count++] = entity;
        }
    }
}

static void put_heading(cli_terminal *screen, const show *shown) {
    static const view_colour caption = {70, 170, 200};
    text_line clock = {0};
    text_format(&clock, "%5.1f/%.0fs ", (double)ath_now(scn_world(shown->run)) / ATH_SECOND,
                ceil((double)scn_duration(shown->run) / ATH_SECOND));
    if (shown->speed != 1) {
        text_format(&clock, "x%g ", shown->speed);
    }
    cli_put_in(screen, &cli_faint, clock.text);
    cli_put(screen, " ");
    if (*shown->ticker->caption.text) {
        cli_put_in(screen, &caption, shown->ticker->caption.text);
    } else {
        cli_put(screen, "Ctrl-C stops.");
    }
    cli_end_line(screen);
}

static void draw(show *shown, double moment) {
    cli_terminal screen = cli_find_terminal();
    screen.is_screen = true;
    const int32_t bar_rows = LESSER(shown->bar_count, screen.rows / 6);
    const int32_t free_rows = screen.rows - 1 - bar_rows - LEAST_LOG_ROWS;
    const int32_t key_rows = free_rows - ath_grid_size(scn_world(shown->run)).y >= 2 ? 2 : 1;
    (void)fputs("\033[H", stdout);
    put_heading(&screen, shown);
    if (view_paint(&shown->picture, shown->run, (ath_cell){screen.columns, free_rows - key_rows}, moment) &&
        shown->picture.width) {
        cli_put_map(&screen, &shown->picture);
        const int32_t below_key = screen.row + key_rows;
        cli_put_key(&screen, &shown->picture, key_rows);
        while (screen.row < below_key) {
            cli_end_line(&screen);
        }
    }
    for (int32_t i = 0; i < bar_rows; i++) {
        put_bars(&screen, shown->run, shown->barred[i]);
    }
    put_ticker(&screen, shown->ticker);
    (void)fputs(screen.row < screen.rows ? "\033[J" : "", stdout);
    (void)fflush(stdout);
}

static void write_now(const char *text, size_t size) {
    // There is nothing to do about a terminal that has gone.
    const ssize_t written = write(STDOUT_FILENO, text, size - 1);
    (void)written;
}

static void on_signal(int number) {
    const int error = errno;
    write_now(leave_screen, sizeof leave_screen);
    if (number == SIGTSTP) {
        (void)raise(SIGSTOP);
        write_now(enter_screen, sizeof enter_screen);
    } else {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    errno = error;
}

static void sleep_until(double time) {
    const double seconds = time - cli_clock();
    if (seconds > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(fmin(seconds, frame_seconds) * 1e9)}, NULL);
    }
}

// A frame adds a bounded stretch of time, so a suspended or overloaded run slows down and does not leap ahead.
static void play(scn_run *run, show *shown) {
    const ath_world *const world = scn_world(run);
    bool is_running = true;
    double last = cli_clock();
    for (double moment = 0, lingered = 0; lingered < last_frame_seconds / fmax(shown->speed, 1) && !ferror(stdout);) {
        const double now = cli_clock();
        const double elapsed = fmin(now - last, 4 * frame_seconds);
        const ath_time target = ath_now(world) + ath_seconds(elapsed * shown->speed);
        do {
            is_running = is_running && scn_continue(run, target);
        } while (is_running && ath_now(world) < target && cli_clock() < now + 2 * frame_seconds);
        last = now;
        moment += elapsed;
        lingered += is_running ? 0 : elapsed;
        draw(shown, moment);
        sleep_until(now + frame_seconds);
    }
}

void cli_watch(scn_run *run, const cli_ticker *ticker, double speed) {
    // A whole frame goes out in one write, so that it does not tear.
    static char frame[1U << 18U];
    (void)setvbuf(stdout, frame, _IOFBF, sizeof frame);
    struct sigaction before[COUNT_OF(signals)];
    for (uint32_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, &before[i]);
    }
    write_now(enter_screen, sizeof enter_screen);
    show shown = {run, ticker, speed};
    choose_bars(&shown);
    play(run, &shown);
    view_free_picture(&shown.picture);
    write_now(leave_screen, sizeof leave_screen);
    for (uint32_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &before[i], NULL);
    }
}
