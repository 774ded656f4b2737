// From a cue's words to bursts, gestures and sounds. Lasting cues are read from the world, not kept from their events,
// so they are right after any restore.
#include "view/scene.h"

#include <math.h>

static const view_colour lamplight = {900, 790, 500};
static const float held_seconds = 0.6F;
static const float most_crowded = 16; // the reaches of all bursts of one style, in cells

// Whether it could show in the last frame's window.
static bool is_near(const view_stage *stage, view_point at, float reach) {
    const ath_window *const window = &stage->frame.window;
    return fabsf(at.x - (float)window->x - (float)window->width / 2) < (float)window->width / 2 + reach &&
           fabsf(at.y - (float)window->y - (float)window->height / 2) < (float)window->height / 2 + reach;
}

// A lake of oil explodes in every cell. A few bursts say as much as a thousand, and do not white out the picture.
static bool is_lost_in_others(const view_stage *stage, const view_burst *burst) {
    float crowd = 0;
    for (uint32_t i = 0; i < LESSER(stage->burst_count, (uint32_t)VIEW_MOST_BURSTS); i++) {
        const view_burst *const other = &stage->bursts[i];
        const float age = (float)(stage->now - other->born) / view_burst_seconds(other);
        if (other->spray == burst->spray && age < 1) {
            const bool overlaps = hypotf(other->at.x - burst->at.x, other->at.y - burst->at.y) < burst->reach * 1.4F;
            crowd += overlaps && age < 0.45F ? most_crowded : other->reach;
        }
    }
    return crowd >= most_crowded;
}

void view_start_burst(view_stage *stage, view_burst burst) {
    const bool is_far = stage->frame.tiles && !is_near(stage, burst.at, burst.reach + burst.lamp.radius);
    if (is_far || (burst.spray && !burst.sides && burst.lamp.radius == 0 && is_lost_in_others(stage, &burst))) {
        return;
    }
    burst.born = stage->now;
    burst.seed = view_hash((int32_t)(stage->burst_count & INT32_MAX), 3, stage->seed);
    stage->bursts[stage->burst_count++ % VIEW_MOST_BURSTS] = burst;
    view_keep_busy(stage, view_burst_seconds(&burst));
}

static view_point anchor_of(const char *word, view_point facing) {
    if (view_is_among(word, "hand hands leftHand rightHand weapon")) {
        return view_along((view_point){0, 0}, facing, 0.4F);
    }
    return (view_point){0, view_is_among(word, "head mouth eyes") ? -0.35F
                           : view_is_among(word, "feet ground")   ? 0.35F
                                                                  : 0};
}

static uint32_t sides_of(const char *word) {
    return view_is_among(word, "circle ring sphere dome bubble shield") ? UINT32_MAX
                                                                        : 3 + (uint32_t)(ath_name_hash(word) % 4);
}

static view_burst burst_of(const ath_world *world, const ath_cue *cue, ath_entity subject, view_point at) {
    const ath_content *const content = ath_world_content(world);
    const ath_spell *const spell = ath_definition(content, ATH_KIND_SPELL, cue->spell);
    const ath_position *const position = ath_locate(world, subject);
    const char *const colour = ath_content_string(content, cue->light.color);
    view_burst burst = {.follows = subject,
                        .at = at,
                        .other = {at.x, at.y - 1.5F},
                        .anchor = anchor_of(ath_content_string(content, cue->anchor), view_facing_of(world, subject)),
                        .reach = view_clamp(spell && !subject ? spell->targeting.radius : 0, 0.7F, 12),
                        .lamp = {at, *colour ? view_colour_of(colour, colour) : lamplight, cue->light.radius,
                                 position ? position->facing : 0, cue->light.angle}};
    if (cue->particles) {
        view_choose_spray(&burst, ath_content_string(content, cue->particles));
    }
    if (cue->geometry) {
        burst.sides = sides_of(ath_content_string(content, cue->geometry));
        burst.outline = view_colour_of(colour, ath_content_string(content, cue->geometry));
    }
    return burst;
}

static bool shows(const view_burst *burst) {
    return burst->spray || burst->sides || burst->lamp.radius > 0;
}

static void direct_actor(view_stage *stage, const ath_world *world, const ath_cue *cue, ath_entity subject,
                         bool lasts) {
    const ath_content *const content = ath_world_content(world);
    if (subject && cue->animation) {
        view_gesticulate(stage, view_actor_of(stage, subject), ath_content_string(content, cue->animation), lasts);
    }
    if (subject && cue->held_item) {
        view_actor *const actor = view_actor_of(stage, subject);
        actor->held = view_mark_of_word(content, ath_content_string(content, cue->held_item));
        actor->holds_until = stage->now + (lasts ? 0 : held_seconds);
        view_keep_busy(stage, lasts ? 0 : held_seconds);
    }
}

void view_start_cue(view_stage *stage, ath_world *world, const ath_event *event) {
    const ath_content *const content = ath_world_content(world);
    const ath_cue *const cue = ath_definition(content, ATH_KIND_CUE, event->what);
    const ath_point point = ath_event_point(event);
    view_point at = view_middle_of(ath_cell_at(world, point.x, point.y));
    const bool has_place = view_true_place(world, event->subject, &at) || !ath_exists(world, event->subject);
    if (!cue) {
        return;
    }
    direct_actor(stage, world, cue, event->subject, false);
    if (event->detail) {
        stage->pins[event->id % VIEW_MOST_LASTING].handle = event->id;
        stage->pins[event->id % VIEW_MOST_LASTING].at = at;
        return;
    }
    view_burst burst = burst_of(world, cue, event->subject, at);
    if (event->other != event->subject) {
        view_true_place(world, event->other, &burst.other);
    }
    if (has_place && shows(&burst)) {
        view_start_burst(stage, burst);
    }
    if (cue->sound) {
        view_play_at(stage->mixer, ath_content_string(content, cue->sound), has_place ? &at : NULL, 1);
    }
}

static bool find_place(const view_stage *stage, ath_world *world, ath_entity keeper, const ath_lasting_cue *lasting,
                       view_point *at) {
    if (!lasting->subject && stage->pins[lasting->handle % VIEW_MOST_LASTING].handle == lasting->handle) {
        *at = stage->pins[lasting->handle % VIEW_MOST_LASTING].at;
        return true;
    }
    const ath_entity bearer = lasting->subject ? lasting->subject : keeper;
    *at = view_place_of(stage, world, bearer);
    return ath_locate(world, bearer);
}

static void follow_cue(view_stage *stage, ath_world *world, ath_entity keeper, const ath_lasting_cue *lasting) {
    const ath_cue *const cue = ath_definition(ath_world_content(world), ATH_KIND_CUE, lasting->cue);
    view_point at;
    const bool has_place = find_place(stage, world, keeper, lasting, &at);
    if (cue && cue->sound) {
        view_hold_loop(stage->mixer, lasting->handle, ath_content_string(ath_world_content(world), cue->sound),
                       has_place ? &at : NULL, 1);
    }
    if (!cue || !has_place || !is_near(stage, at, cue->light.radius)) {
        return;
    }
    direct_actor(stage, world, cue, lasting->subject, true);
    view_burst burst = burst_of(world, cue, lasting->subject, at);
    const ath_casting *const cast = ath_get(world, keeper, ATH_CASTING);
    const ath_entity partner = keeper != lasting->subject ? keeper : cast ? cast->aim.target : 0;
    if (ath_locate(world, partner)) {
        burst.other = view_place_of(stage, world, partner);
    }
    burst.seed = (uint32_t)lasting->handle + stage->seed;
    if (shows(&burst) && stage->lasting_count < VIEW_MOST_LASTING) {
        stage->lasting[stage->lasting_count++] = burst;
    }
}

void view_follow_cues(view_stage *stage, ath_world *world) {
    stage->lasting_count = 0;
    for (ath_query query = {.with = {ATH_CUES}}; ath_next(world, &query);) {
        uint32_t count = 0;
        const ath_lasting_cue *const cues = ath_items(world, *(const ath_list *)query.values[0], &count);
        for (uint32_t i = 0; i < count; i++) {
            follow_cue(stage, world, query.entity, &cues[i]);
        }
    }
    view_release_loops(stage->mixer);
}

void view_visit_bursts(view_stage *stage, void (*visit)(view_stage *, const view_burst *, bool lasts)) {
    for (uint32_t i = 0; i < stage->lasting_count; i++) {
        visit(stage, &stage->lasting[i], true);
    }
    for (uint32_t i = 0; i < LESSER(stage->burst_count, (uint32_t)VIEW_MOST_BURSTS); i++) {
        view_burst *const burst = &stage->bursts[i];
        if (stage->now - burst->born < view_burst_seconds(burst)) {
            burst->at = ath_locate(stage->world, burst->follows) ? view_place_of(stage, stage->world, burst->follows)
                                                                 : burst->at;
            if (is_near(stage, burst->at, burst->reach + burst->lamp.radius)) {
                visit(stage, burst, false);
            }
        }
    }
}
