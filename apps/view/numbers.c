// Floating numbers. Quick hits add up into one, and none is drawn over another.
#include "view/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NUDGES = 3 };

static const float life_seconds = 1.2F, adding_seconds = 0.6F, least_pixels = 15;

static uint32_t kept_count(const view_stage *stage) {
    return LESSER(stage->number_count, (uint32_t)VIEW_MOST_NUMBERS);
}

void view_float_number(view_stage *stage, const ath_event *event, view_point at) {
    // Those out of view would crowd out the rest.
    if (event->amount <= 0 || (stage->frame.tiles && !view_tile_at(&stage->frame, view_cell_of(at)))) {
        return;
    }
    view_keep_busy(stage, life_seconds);
    for (view_number *number = stage->numbers; number < stage->numbers + kept_count(stage); number++) {
        if (number->entity == event->subject && number->kind == event->kind &&
            stage->now - number->born < adding_seconds) {
            number->amount = LESSER(number->amount + event->amount, ATH_MAX_AMOUNT);
            number->grown = stage->now;
            return;
        }
    }
    stage->numbers[stage->number_count++ % VIEW_MOST_NUMBERS] =
        (view_number){stage->now, stage->now, event->subject, at, event->amount, event->kind};
}

static view_sprite sprite_of(const view_stage *stage, const view_number *number) {
    static const view_colour wound = {255, 96, 80}, blow = {255, 236, 170}, cure = {130, 255, 140},
                             qi = {130, 190, 255};
    const bool is_gain = number->kind == ATH_EVENT_HEALED || number->kind == ATH_EVENT_REPLENISHED;
    const bool is_own = number->entity == stage->frame.camera.viewer;
    const float age = (float)(stage->now - number->born) / life_seconds;
    const view_colour colour = number->kind == ATH_EVENT_DAMAGED  ? (is_own ? wound : blow)
                               : number->kind == ATH_EVENT_HEALED ? cure
                                                                  : qi;
    view_sprite sprite = {VIEW_TEXT,
                          {number->at.x, number->at.y - 0.85F - age * (2 - age) * 0.8F},
                          GREATER(0.78F, least_pixels / (float)stage->frame.camera.cell_pixels),
                          view_mix(VIEW_WHITE, colour, (float)(stage->now - number->grown) * 6),
                          view_ease((1 - age) * 3.5F),
                          .entity = number->entity};
    const double units = (double)number->amount / ATH_UNIT;
    (void)snprintf(sprite.text, sizeof sprite.text,
                   units < 0.95  ? "%s%.1g"
                   : units < 1e6 ? "%s%.0f"
                                 : "%s%.0e",
                   is_gain ? "+" : "", units);
    return sprite;
}

static bool collides(const view_stage *stage, uint32_t first, const view_sprite *sprite) {
    for (const view_sprite *other = stage->sprites + first; other < stage->sprites + stage->frame.sprite_count;
         other++) {
        const float letters = (float)(strlen(sprite->text) + strlen(other->text)) / 2 + 0.7F;
        if (fabsf(other->at.x - sprite->at.x) < letters * VIEW_LETTER_WIDTH * sprite->size &&
            fabsf(other->at.y - sprite->at.y) < sprite->size * 0.85F) {
            return true;
        }
    }
    return false;
}

// The newest keep their places. Older ones move up, or give way.
void view_show_numbers(view_stage *stage) {
    const uint32_t first = stage->frame.sprite_count;
    for (uint32_t i = 1; stage->is_detailed && i <= kept_count(stage); i++) {
        const view_number *const number = &stage->numbers[(stage->number_count - i) % VIEW_MOST_NUMBERS];
        if (stage->now - number->born >= life_seconds || !view_spot_in_sight(stage, number->at)) {
            continue;
        }
        view_sprite sprite = sprite_of(stage, number);
        for (int nudge = 0; nudge < MOST_NUDGES && collides(stage, first, &sprite); nudge++) {
            sprite.at.y -= sprite.size * 0.45F;
        }
        if (!collides(stage, first, &sprite)) {
            view_add_sprite(stage, sprite);
        }
    }
}
