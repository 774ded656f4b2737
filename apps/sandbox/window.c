// Opens the window and the sound device, and runs the loop.
#include "media/font.h"
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { FRAME_MS = 16, WATCH_MS = 150, SETTLE_MS = 1500, LEAST_WIDTH = 800, LEAST_HEIGHT = 560 };
enum { QUEUED_SAMPLES = VIEW_SAMPLE_RATE / 15 };

typedef struct devices {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_AudioDeviceID speaker; // 0 for none
    media_font *font;
    float density; // pixels in one of the window's units
} devices;

static int64_t read_clock(void *user) {
    (void)user;
    return (int64_t)((double)SDL_GetPerformanceCounter() * 1e6 / (double)SDL_GetPerformanceFrequency());
}

static void observe(void *user, const ath_event *events, uint32_t count) {
    (void)events, (void)count;
    sandbox *const box = user;
    if (box->game) {
        sandbox_catch_up(box);
        view_observe(box->stage, game_world(box->game));
    }
}

static bool fail(text_line *problem, const char *lead) {
    text_format(problem, "%s%s", lead, SDL_GetError());
    return false;
}

// With no display, SDL falls back on drivers that show nothing.
static bool open_display(text_line *problem) {
    const bool is_open = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    const char *const driver = is_open ? SDL_GetCurrentVideoDriver() : "";
    const bool is_blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (!is_open || (is_blind && !SDL_getenv("SDL_VIDEODRIVER"))) {
        text_add(problem, "there is no display to open a window on. Run this on a desktop, or set DISPLAY; "
                          "in a terminal, try: athanor run --watch examples/demo.yaml");
        return false;
    }
    return true;
}

static bool open_devices(devices *io, const sandbox_def *def, text_line *problem) {
    if (!open_display(problem)) {
        return false;
    }
    io->font = media_open_font();
    if (!io->font) {
        return fail(problem, "");
    }
    SDL_Rect room = {0, 0, 1422, 888};
    SDL_GetDisplayUsableBounds(0, &room);
    const int height = def->size.y ? def->size.y : GREATER(room.h * 17 / 20, LEAST_HEIGHT);
    const int width = def->size.x ? def->size.x : GREATER(LESSER(height * 8 / 5, room.w * 19 / 20), LEAST_WIDTH);
    io->window = SDL_CreateWindow("Athanor", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                  SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    io->renderer = io->window ? SDL_CreateRenderer(io->window, -1, 0) : NULL;
    if (!io->renderer) {
        return fail(problem, "cannot open a window: ");
    }
    SDL_SetWindowMinimumSize(io->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_StopTextInput();
    SDL_EnableScreenSaver();
    const SDL_AudioSpec wanted = {.freq = VIEW_SAMPLE_RATE, .format = AUDIO_F32SYS, .channels = 2, .samples = 512};
    io->speaker = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    return true;
}

static bool fit_window(sandbox *box, devices *io) {
    int width = 0;
    int height = 0;
    int units = 0;
    SDL_GetRendererOutputSize(io->renderer, &width, &height);
    SDL_GetWindowSize(io->window, &units, NULL);
    io->density = (float)width / (float)GREATER(units, 1);
    width = SDL_clamp(width, 1, VIEW_MAX_PIXELS);
    height = SDL_clamp(height, 1, VIEW_MAX_PIXELS);
    if (width == box->ui.canvas.width && height == box->ui.canvas.height) {
        return true;
    }
    SDL_DestroyTexture(io->texture);
    io->texture = SDL_CreateTexture(io->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height);
    return io->texture && ui_resize(&box->ui, width, height, io->density);
}

static void present(sandbox *box, const devices *io) {
    sandbox_draw(box);
    SDL_UpdateTexture(io->texture, NULL, box->ui.canvas.pixels, box->ui.canvas.pitch);
    SDL_RenderCopy(io->renderer, io->texture, NULL, NULL);
    SDL_RenderPresent(io->renderer);
}

static void play_sound(const sandbox *box, const devices *io, bool is_live) {
    static float samples[2 * QUEUED_SAMPLES];
    if (io->speaker) {
        const uint32_t queued = SDL_GetQueuedAudioSize(io->speaker) / (2 * sizeof *samples);
        const uint32_t count = is_live && queued < QUEUED_SAMPLES ? QUEUED_SAMPLES - queued : 0;
        view_mix_sound(view_mixer_of(box->stage), samples, count);
        SDL_QueueAudio(io->speaker, samples, box->is_muted ? 0 : count * 2 * (uint32_t)sizeof *samples);
        SDL_PauseAudioDevice(io->speaker, !is_live);
    }
}

// Waits for the first, and returns whether there were any.
static bool handle_events(sandbox *box, const devices *io, int wait) {
    SDL_Event event;
    bool has_any = false;
    for (; has_any || !wait ? SDL_PollEvent(&event) : SDL_WaitEventTimeout(&event, wait); has_any = true) {
        if (event.type == SDL_MOUSEMOTION) {
            event.motion.x = (int)((float)event.motion.x * io->density);
            event.motion.y = (int)((float)event.motion.y * io->density);
        }
        // A click lands on the panels as the keys before it have left them, though no frame has shown those yet.
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            sandbox_draw(box);
        }
        sandbox_handle(box, &event);
        sandbox_catch_up(box);
    }
    return has_any;
}

// Time stands still for a menu and while a spell is aimed.
static bool pass_time(sandbox *box, ath_time elapsed, bool is_settling) {
    const game_pace *const pace = game_get_pace(box->game);
    const bool is_held = pace->is_paused || box->screen || box->aim.spell;
    const double seconds = (double)LESSER(elapsed, ATH_SECOND / 4) / ATH_SECOND;
    const bool is_steered = sandbox_repeat(box, seconds);
    if (!is_held) {
        game_update(box->game, elapsed);
    }
    const bool is_live = !is_held || is_steered || (is_settling && view_is_busy(box->stage));
    view_pass_time(box->stage, is_live ? seconds * (is_held ? 1 : LESSER(pace->speed, 2)) : 0);
    return is_live;
}

static bool run_loop(sandbox *box, devices *io) {
    int64_t last = read_clock(NULL);
    uint64_t watched_at = 0;
    uint64_t touched_at = 0;
    for (bool is_live = true; !box->is_over;) {
        bool has_changed = handle_events(box, io, is_live ? 0 : WATCH_MS);
        const uint64_t start = SDL_GetTicks64();
        if (start - watched_at >= WATCH_MS) {
            watched_at = start;
            has_changed |= sandbox_watch_files(box);
            sandbox_catch_up(box);
        }
        touched_at = has_changed ? start : touched_at;
        const int64_t now = read_clock(NULL);
        has_changed |= is_live;
        is_live = pass_time(box, is_live ? now - last : 0, start - touched_at < SETTLE_MS);
        last = now;
        sandbox_note_ending(box);
        play_sound(box, io, is_live);
        if (!is_live && !has_changed) {
            continue;
        }
        if (!fit_window(box, io)) {
            return false;
        }
        if (!(SDL_GetWindowFlags(io->window) & SDL_WINDOW_MINIMIZED)) {
            present(box, io);
        }
        box->frame_time += ((double)(read_clock(NULL) - now) / 1000 - box->frame_time) / 16;
        const uint64_t spent = SDL_GetTicks64() - start;
        SDL_Delay(spent < FRAME_MS ? (uint32_t)(FRAME_MS - spent) : 0);
    }
    return true;
}

static bool start_game(sandbox *box, const devices *io, text_line *problem) {
    box->def.game.reader = (ath_reader_hook){sandbox_note_file, box};
    box->def.game.clock = read_clock;
    box->def.game.events = observe;
    box->def.game.user = box;
    box->stage = view_create_stage(1);
    box->painter = view_create_painter(media_draw_glyph, io->font);
    box->game = box->stage && box->painter ? game_create(&box->def.game) : NULL;
    if (!box->game || !game_run(box->game)) {
        const char *const why = box->game ? game_problems(box->game) : "out of memory";
        text_format(problem, "%.*s", (int)strcspn(why, "\n"), why);
        return false;
    }
    sandbox_mark_files_read(box);
    box->brush = -1;
    sandbox_fit(box);
    sandbox_catch_up(box);
    sandbox_do(box, DO_EDIT, box->def.starts_editing || !game_player(box->game));
    return true;
}

bool sandbox_run(const sandbox_def *def, text_line *problem) {
    sandbox *const box = calloc(1, sizeof *box);
    if (!box) {
        text_add(problem, "out of memory");
        return false;
    }
    box->def = *def;
    devices io = {0};
    const bool ok = open_devices(&io, def, problem) && (fit_window(box, &io) || fail(problem, "cannot draw: ")) &&
                    start_game(box, &io, problem) && (run_loop(box, &io) || fail(problem, "cannot draw: "));
    game_destroy(box->game);
    view_destroy_stage(box->stage);
    view_destroy_painter(box->painter);
    ui_free(&box->ui);
    game_free_buffer(&box->watched);
    game_free_buffer(&box->save_path);
    free(box->brushes);
    free(box);
    media_close_font(io.font);
    SDL_DestroyRenderer(io.renderer);
    SDL_DestroyWindow(io.window);
    SDL_Quit();
    return ok;
}
