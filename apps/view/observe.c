// What events show and how they sound, when no cue says.
#include "view/scene.h"

#include <math.h>

typedef struct response {
    const char *sound;
    float gain;
    bool of_cells; // also for an event about a cell
    const char *spray;
} response;

static const response responses[ATH_EVENT_KIND_COUNT] = {
    [ATH_EVENT_DAMAGED] = {"hit", 0.7F},
    [ATH_EVENT_HEALED] = {"chime", 0.4F},
    [ATH_EVENT_DIED] = {"fall", 0.9F, false, "dust"},
    [ATH_EVENT_IGNITED] = {"whoosh", 0.25F, true},
    [ATH_EVENT_EXTINGUISHED] = {"hiss", 0.4F, true, "steam"},
    [ATH_EVENT_REACTED] = {"hiss", 0.15F, true},
    [ATH_EVENT_EXPLODED] = {"boom", 1, true, "explosion"},
    [ATH_EVENT_SOAKED] = {"splash", 0.4F},
    [ATH_EVENT_SPILLED] = {"splash", 0.5F},
    [ATH_EVENT_LAUNCHED] = {"whoosh", 0.8F},
    [ATH_EVENT_STEPPED] = {"step", 0.35F},
    [ATH_EVENT_TAKEN] = {"click", 0.5F},
    [ATH_EVENT_DROPPED] = {"thud", 0.4F},
};

// What has been destroyed in this step was last seen somewhere.
static bool find_place(view_stage *stage, ath_world *world, const ath_event *event, view_point *at) {
    if (!event->subject) {
        *at = view_middle_of((ath_cell){event->x, event->y});
        return responses[event->kind].of_cells;
    }
    if (view_true_place(world, event->subject, at)) {
        return true;
    }
    *at = view_place_of(stage, world, event->subject);
    return at->x != 0 || at->y != 0;
}

static void respond(view_stage *stage, ath_world *world, const ath_event *event) {
    const response *const answer = &responses[event->kind];
    view_point at;
    if (!find_place(stage, world, event, &at)) {
        return;
    }
    if (answer->sound) {
        view_play_at(stage->mixer, answer->sound, &at, answer->gain);
    }
    if (answer->spray) {
        const ath_material *const material =
            event->kind == ATH_EVENT_EXPLODED ? ath_definition(ath_world_content(world), ATH_KIND_MATERIAL, event->what)
                                              : NULL;
        view_burst burst = {.at = at, .reach = view_clamp(material ? material->explosion.radius : 0, 0.6F, 12)};
        view_choose_spray(&burst, answer->spray);
        view_start_burst(stage, burst);
    }
    if (event->kind >= ATH_EVENT_DAMAGED && event->kind <= ATH_EVENT_REPLENISHED) {
        view_float_number(stage, event, at);
    }
    if (event->kind == ATH_EVENT_DAMAGED) {
        view_actor_of(stage, event->subject)->hurt = stage->now;
    }
}

// A gesture goes towards the cast's target.
static void take_aim(view_stage *stage, ath_world *world, const ath_event *event) {
    view_point from;
    if (!view_true_place(world, event->subject, &from)) {
        return;
    }
    const ath_point point = ath_event_point(event);
    view_point to = event->detail ? view_middle_of(ath_cell_at(world, point.x, point.y)) : from;
    view_true_place(world, event->other, &to);
    const float distance = hypotf(to.x - from.x, to.y - from.y);
    view_actor_of(stage, event->subject)->aim =
        distance > 0 ? (view_point){(to.x - from.x) / distance, (to.y - from.y) / distance}
                     : view_facing_of(world, event->subject);
}

void view_observe(view_stage *stage, ath_world *world) {
    if (ath_get_changes(world).is_reset) {
        view_reset(stage);
    }
    uint32_t count = 0;
    const ath_event *const events = ath_events(world, &count);
    for (const ath_event *event = events; count && event < events + count; event++) {
        if (event->kind == ATH_EVENT_CUE) {
            view_start_cue(stage, world, event);
        } else if (event->kind == ATH_EVENT_CAST_STARTED) {
            take_aim(stage, world, event);
        } else if (responses[event->kind].sound || event->kind == ATH_EVENT_DRAINED ||
                   event->kind == ATH_EVENT_REPLENISHED) {
            respond(stage, world, event);
        }
    }
    if (count) {
        view_follow_cues(stage, world);
    }
}
