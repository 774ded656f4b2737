// Turns keys into actions, and passes on what the mouse does.
#include "sandbox/state.h"

enum { REPEAT_AFTER_MS = 190, PAN_LINES_A_SECOND = 40 };

typedef struct binding {
    SDL_Keycode key;
    sandbox_action action;
    int value;
    bool repeats;
} binding;

static const binding plain_keys[] = {
    {SDLK_e, DO_CONFIRM},
    {SDLK_RETURN, DO_CONFIRM},
    {SDLK_KP_ENTER, DO_CONFIRM},
    {SDLK_ESCAPE, DO_BACK},
    {SDLK_TAB, DO_NEXT},
    {SDLK_PERIOD, DO_WAIT, 0, true},
    {SDLK_KP_5, DO_WAIT, 0, true},
    {SDLK_COMMA, DO_SEEK_NEXT, false, true},
    {SDLK_SPACE, DO_PAUSE},
    {SDLK_t, DO_TURNS},
    {SDLK_i, DO_SHOW, INVENTORY},
    {SDLK_l, DO_SHOW, JOURNAL},
    {SDLK_h, DO_SHOW, HELP},
    {SDLK_SLASH, DO_SHOW, HELP},
    {SDLK_QUESTION, DO_SHOW, HELP},
    {SDLK_m, DO_MUTE},
    {SDLK_f, DO_FIT},
    {SDLK_y, DO_TAB, TAB_WHY},
    {SDLK_z, DO_ZOOM, 1, true},
    {SDLK_x, DO_ZOOM, -1, true},
    {SDLK_EQUALS, DO_SPEED, 1},
    {SDLK_PLUS, DO_SPEED, 1},
    {SDLK_KP_PLUS, DO_SPEED, 1},
    {SDLK_MINUS, DO_SPEED, -1},
    {SDLK_KP_MINUS, DO_SPEED, -1},
    {SDLK_RIGHTBRACKET, DO_BRUSH_SIZE, 1, true},
    {SDLK_LEFTBRACKET, DO_BRUSH_SIZE, -1, true},
    {0},
};

static const binding control_keys[] = {
    {SDLK_s, DO_SAVE},
    {SDLK_l, DO_LOAD},
    {SDLK_e, DO_EXPORT},
    {SDLK_r, DO_RESTART},
    {SDLK_n, DO_RESEED},
    {SDLK_q, DO_QUIT},
    {0},
};

// By where the keys lie, whatever is printed on them.
static const struct {
    SDL_Scancode key;
    ath_cell step;
} step_keys[] = {
    {SDL_SCANCODE_UP, {0, -1}},    {SDL_SCANCODE_DOWN, {0, 1}},     {SDL_SCANCODE_LEFT, {-1, 0}},
    {SDL_SCANCODE_RIGHT, {1, 0}},  {SDL_SCANCODE_W, {0, -1}},       {SDL_SCANCODE_S, {0, 1}},
    {SDL_SCANCODE_A, {-1, 0}},     {SDL_SCANCODE_D, {1, 0}},        {SDL_SCANCODE_KP_8, {0, -1}},
    {SDL_SCANCODE_KP_2, {0, 1}},   {SDL_SCANCODE_KP_4, {-1, 0}},    {SDL_SCANCODE_KP_6, {1, 0}},
    {SDL_SCANCODE_KP_7, {-1, -1}}, {SDL_SCANCODE_KP_9, {1, -1}},    {SDL_SCANCODE_KP_1, {-1, 1}},
    {SDL_SCANCODE_KP_3, {1, 1}},   {SDL_SCANCODE_HOME, {-1, -1}},   {SDL_SCANCODE_PAGEUP, {1, -1}},
    {SDL_SCANCODE_END, {-1, 1}},   {SDL_SCANCODE_PAGEDOWN, {1, 1}},
};

static uint32_t bit_of(SDL_Scancode key) {
    for (uint32_t i = 0; i < COUNT_OF(step_keys); i++) {
        if (step_keys[i].key == key) {
            return 1U << i;
        }
    }
    return 0;
}

static ath_cell step_of(uint32_t keys) {
    ath_cell sum = {0};
    for (uint32_t i = 0; i < COUNT_OF(step_keys); i++) {
        sum.x += keys >> i & 1U ? step_keys[i].step.x : 0;
        sum.y += keys >> i & 1U ? step_keys[i].step.y : 0;
    }
    return (ath_cell){SDL_clamp(sum.x, -1, 1), SDL_clamp(sum.y, -1, 1)};
}

void sandbox_scroll_screen(sandbox *box, int lines) {
    if (box->screen == JOURNAL) {
        box->selected = GREATER(box->selected - lines, 0);
    } else if (box->list.count) {
        box->selected = ((box->selected + lines) % box->list.count + box->list.count) % box->list.count;
    }
}

static void press_step(sandbox *box, uint32_t bit, bool is_repeat) {
    const ath_cell step = step_of(bit);
    if (box->screen) {
        sandbox_scroll_screen(box, step.y);
    } else if (box->aim.spell) {
        sandbox_aim_at(box, (ath_cell){box->aim.cell.x + step.x, box->aim.cell.y + step.y}, 0);
    } else if (!is_repeat) {
        box->held_since = box->held_keys ? box->held_since : SDL_GetTicks64();
        box->held_keys |= bit;
        const ath_cell sum = step_of(box->held_keys);
        if (!box->is_editing && (sum.x || sum.y)) {
            game_walk(box->game, sum);
        }
    }
}

static void press_key(sandbox *box, const SDL_KeyboardEvent *event) {
    const SDL_Scancode place = event->keysym.scancode;
    const bool has_control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    const bool is_digit = place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0;
    box->is_pointing = false;
    if (!has_control && bit_of(place)) {
        press_step(box, bit_of(place), event->repeat);
        return;
    }
    if (!event->repeat && (is_digit || (place >= SDL_SCANCODE_F1 && place <= SDL_SCANCODE_F12))) {
        sandbox_do(box, DO_SLOT, is_digit ? place - SDL_SCANCODE_1 : place - SDL_SCANCODE_F1 + 10);
    }
    for (const binding *row = has_control ? control_keys : plain_keys; row->key; row++) {
        if (row->key == event->keysym.sym && (row->repeats || !event->repeat)) {
            sandbox_do(box, row->action, row->value);
        }
    }
}

void sandbox_handle(sandbox *box, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: box->is_over = true; break;
    case SDL_KEYDOWN: press_key(box, &event->key); break;
    case SDL_KEYUP: box->held_keys &= ~bit_of(event->key.keysym.scancode); break;
    default: sandbox_handle_mouse(box, event); break;
    }
}

// A held key goes on walking and fighting, but works a switch only once.
static void keep_walking(sandbox *box, ath_cell step) {
    ath_world *const world = game_world(box->game);
    if (SDL_GetTicks64() - box->held_since >= REPEAT_AFTER_MS && game_is_idle(box->game) &&
        !game_get_pace(box->game)->is_paused) {
        ath_entity obstacle = 0;
        ath_judge_walk(world, game_player(box->game), step.x, step.y, &obstacle);
        if (!ath_has(world, obstacle, ATH_SWITCHABLE)) {
            game_walk(box->game, step);
        }
    }
}

bool sandbox_repeat(sandbox *box, double seconds) {
    const ath_cell step = step_of(box->held_keys);
    if (box->is_editing) {
        const float cells = (float)(seconds * PAN_LINES_A_SECOND * box->ui.line / GREATER(box->camera.cell_pixels, 1));
        box->camera.x += (float)step.x * cells;
        box->camera.y += (float)step.y * cells;
    } else if (step.x || step.y) {
        keep_walking(box, step);
    }
    return sandbox_keep_painting(box) || box->held_keys;
}
