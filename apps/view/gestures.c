// What a cue's `animation` makes a glyph do.
#include "view/scene.h"

#include <math.h>
#include <string.h>

struct view_gesture {
    const char *words;
    float seconds;
    float lunge, rise, shake; // in cells
    float swell, aura;
};

// The last is for any other word.
static const view_gesture gestures[] = {
    {"conjure channel cast pray", 0.9F, .rise = 0.1F, .swell = 0.1F, .aura = 1},
    {"punch swipe bite attack stab slash kick throw", 0.24F, .lunge = 0.5F},
    {"slam stomp jump", 0.34F, .lunge = 0.4F, .rise = 0.35F, .swell = 0.2F},
    {"push reach use turnKey tip draw choke peer glance", 0.36F, .lunge = 0.24F},
    {"pull recoil dodge", 0.36F, .lunge = -0.24F},
    {"stoop pickUp putDown crouch slump", 0.45F, .rise = -0.18F, .swell = -0.2F},
    {"drink eat", 0.6F, .lunge = -0.08F, .rise = 0.12F},
    {"struggle shake shiver", 0.5F, .shake = 0.12F},
    {"", 0.45F, .rise = 0.2F, .swell = 0.1F},
};

void view_gesticulate(view_stage *stage, view_actor *actor, const char *word, bool lasts) {
    const view_gesture *gesture = gestures;
    while (*gesture->words && !view_is_among(word, gesture->words)) {
        gesture++;
    }
    // A lasting gesture waits at its height, and so plays out its second half when the cue stops.
    const double began = actor->gesture == gesture ? actor->gestured : 0;
    actor->gestured = lasts ? GREATER(began, stage->now - gesture->seconds / 2) : stage->now;
    actor->gesture = gesture;
    if (!lasts) {
        view_keep_busy(stage, gesture->seconds);
    }
}

view_pose view_pose_of(const view_stage *stage, const view_actor *actor) {
    const view_gesture *const gesture = actor->gesture;
    const float share = gesture ? (float)(stage->now - actor->gestured) / gesture->seconds : 1;
    if (!gesture || share >= 1) {
        return (view_pose){.size = 1};
    }
    const float height = sinf(share * VIEW_TURN / 2) * (0.88F + 0.12F * (float)sin(stage->now * 8));
    const view_point shift = {gesture->shake * (float)sin(stage->now * 40) * height, -gesture->rise * height};
    return (view_pose){view_along(shift, actor->aim, gesture->lunge * height), 1 + gesture->swell * height,
                       gesture->aura * height};
}

bool view_is_among(const char *word, const char *words) {
    while (*words) {
        char known[24] = {0};
        const size_t length = strcspn(words, " ");
        memcpy(known, words, LESSER(length, sizeof known - 1));
        if (ath_is_same_name(word, known)) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}
