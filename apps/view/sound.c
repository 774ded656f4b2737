// One kind of voice makes every sound: a gliding tone and filtered noise under an envelope.
#include "view/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VOICES = 24, NOTES_IN_A_TUNE = 16 };

typedef struct timbre {
    const char *words;
    float seconds;
    float attack;            // the share of it that swells
    float tone, from, to;    // a level, and a pitch in hertz
    float noise, open, shut; // a level, and how much the filter lets through at each end, from 0 to 1
    float flutter;           // in hertz
    float pops;              // in a second
} timbre;

// The last is for any other word: a note, or if it lasts, a tune.
static const timbre timbres[] = {
    {"boom explosion thunder", 1.3F, 0.006F, 0.55F, 95, 28, 1.7F, 0.12F, 0.006F},
    {"thud knock clunk", 0.2F, 0.02F, 0.55F, 150, 55, 0.5F, 0.1F, 0.02F},
    {"hit punch", 0.14F, 0.03F, 0.35F, 220, 80, 0.6F, 0.3F, 0.05F},
    {"fall death", 0.6F, 0.02F, 0.4F, 240, 45, 0.4F, 0.08F, 0.02F},
    {"step", 0.08F, 0.08F, 0.12F, 110, 70, 0.4F, 0.1F, 0.04F},
    {"click tick", 0.06F, 0.04F, 0.2F, 1700, 1100, 0.25F, 0.6F, 0.3F},
    {"creak", 0.55F, 0.25F, 0.25F, 210, 390, 0.08F, 0.2F, 0.2F, 34},
    {"rattle", 0.3F, 0.05F, 0.08F, 820, 640, 0.45F, 0.5F, 0.3F, 26},
    {"squeak", 0.14F, 0.2F, 0.2F, 2100, 3000},
    {"splash", 0.5F, 0.05F, 0.06F, 380, 820, 0.6F, 0.4F, 0.08F, 13},
    {"glug drink", 0.45F, 0.1F, 0.4F, 170, 420, 0.1F, 0.05F, 0.05F, 9},
    {"hiss fizzle", 0.8F, 0.12F, 0, 0, 0, 0.25F, 0.9F, 0.6F},
    {"whoosh", 0.55F, 0.35F, 0, 0, 0, 0.9F, 0.03F, 0.16F},
    {"crackle fire", 0.9F, 0.05F, 0, 0, 0, 0.7F, 0.012F, 0.012F, 0, 26},
    {"hum charge", 1, 0.4F, 0.16F, 165, 165, 0.12F, 0.03F, 0.03F, 6},
    {"zap", 0.3F, 0.02F, 0.3F, 1500, 160, 0.2F, 0.5F, 0.2F, 55},
    {"chime bell", 0.8F, 0.01F, 0.25F, 880, 884, 0, 0, 0, 7},
    {"", 0.3F, 0.03F, 0.28F, 330, 330},
};

static const timbre *const tuneful = &timbres[COUNT_OF(timbres) - 1];
static const uint64_t blaze_handle = UINT64_MAX;
static const float earshot = 40, least_gap = 0.07F; // in cells; in seconds, between two of one sound
static const float glide = 1.0F / 600;              // of a change of loudness, in each sample

typedef struct voice {
    const timbre *timbre; // NULL if it is free
    uint64_t handle;      // of a loop, or 0
    bool is_held;
    uint32_t seed, sample, round;
    float wanted[2], gain[2];
    float phase, filtered, pop;
} voice;

struct view_mixer {
    voice voices[MOST_VOICES];
    view_point listener;
    uint32_t started;
};

view_mixer *view_create_mixer(void) {
    return calloc(1, sizeof(view_mixer));
}

void view_listen_from(view_mixer *mixer, view_point place) {
    mixer->listener = place;
}

static const timbre *timbre_of(const char *word) {
    const timbre *found = timbres;
    while (found != tuneful && !view_is_among(word, found->words)) {
        found++;
    }
    return found;
}

// False if it cannot be heard.
static bool find_gains(const view_mixer *mixer, const view_point *at, float gain, float gains[2]) {
    const view_point away =
        at ? (view_point){at->x - mixer->listener.x, at->y - mixer->listener.y} : (view_point){0, 0};
    const float distance = sqrtf(away.x * away.x + away.y * away.y);
    const float pan = view_clamp(away.x / 14, -0.8F, 0.8F);
    gain *= view_clamp(1 - distance / earshot, 0, 1) / (1 + distance / 12);
    gains[0] = gain * sqrtf((1 - pan) / 2);
    gains[1] = gain * sqrtf((1 + pan) / 2);
    return gain > 0.004F;
}

// NULL if all are in use.
static voice *start_voice(view_mixer *mixer, const char *word, uint64_t handle) {
    for (voice *next = mixer->voices; next < mixer->voices + MOST_VOICES; next++) {
        if (!next->timbre) {
            const timbre *const sound = timbre_of(word);
            *next =
                (voice){sound, handle, .seed = sound == tuneful ? (uint32_t)ath_name_hash(word) : 2 * ++mixer->started};
            return next;
        }
    }
    return NULL;
}

// A hundred of one sound at once are heard as the loudest of them.
void view_play_at(view_mixer *mixer, const char *word, const view_point *at, float gain) {
    float gains[2];
    if (!find_gains(mixer, at, gain, gains)) {
        return;
    }
    const timbre *const sound = timbre_of(word);
    const float gap = GREATER(least_gap, sound->seconds / 5) * VIEW_SAMPLE_RATE;
    voice *chosen = NULL;
    for (voice *other = mixer->voices; other < mixer->voices + MOST_VOICES; other++) {
        chosen = other->timbre == sound && !other->handle && (float)other->sample < gap ? other : chosen;
    }
    chosen = chosen ? chosen : start_voice(mixer, word, 0);
    for (uint32_t ear = 0; chosen && ear < 2; ear++) {
        chosen->wanted[ear] = GREATER(chosen->wanted[ear], gains[ear]);
        chosen->gain[ear] = chosen->sample ? chosen->gain[ear] : chosen->wanted[ear];
    }
}

void view_play(view_mixer *mixer, const char *word) {
    view_play_at(mixer, word, NULL, 1);
}

void view_hold_loop(view_mixer *mixer, uint64_t handle, const char *word, const view_point *at, float gain) {
    voice *chosen = NULL;
    for (voice *other = mixer->voices; other < mixer->voices + MOST_VOICES; other++) {
        chosen = other->timbre && other->handle == handle ? other : chosen;
    }
    float gains[2];
    const bool is_heard = find_gains(mixer, at, gain, gains);
    chosen = chosen || !is_heard ? chosen : start_voice(mixer, word, handle);
    if (chosen) {
        chosen->wanted[0] = is_heard ? gains[0] : 0;
        chosen->wanted[1] = is_heard ? gains[1] : 0;
        chosen->is_held = true;
    }
}

void view_set_blaze(view_mixer *mixer, view_point at, float gain) {
    view_hold_loop(mixer, blaze_handle, "crackle", &at, gain);
}

void view_release_loops(view_mixer *mixer) {
    for (voice *loop = mixer->voices; loop < mixer->voices + MOST_VOICES; loop++) {
        if (loop->handle && loop->handle != blaze_handle && !loop->is_held) {
            loop->wanted[0] = loop->wanted[1] = 0;
        }
        loop->is_held = false;
    }
}

void view_hush(view_mixer *mixer) {
    for (voice *each = mixer->voices; each < mixer->voices + MOST_VOICES; each++) {
        each->wanted[0] = each->wanted[1] = 0;
    }
}

bool view_is_silent(const view_mixer *mixer) {
    bool is_silent = true;
    for (uint32_t i = 0; i < MOST_VOICES; i++) {
        is_silent &= !mixer->voices[i].timbre;
    }
    return is_silent;
}

// Close to a sine, for a phase from 0 to 1.
static float wave(float phase) {
    const float swing = (phase - (float)(int32_t)phase) * 2 - 1;
    return 4 * swing * (fabsf(swing) - 1);
}

// On a pentatonic scale any run of notes is a tune.
static float pitch_of(const voice *played) {
    static const float scale[] = {0.75F, 0.8889F, 1, 1.1852F, 1.3333F, 1.5F, 1.7778F, 2};
    return played->timbre == tuneful
               ? scale[view_hash((int32_t)(played->round % NOTES_IN_A_TUNE), 0, played->seed) % COUNT_OF(scale)]
               : 0.94F + view_roll(played->seed, 0) * 0.12F;
}

// A loop holds steady at the middle of its sound, but for a tune, which strikes each note.
static float next_sample(voice *played, float pitch) {
    const timbre *const sound = played->timbre;
    const float share = (float)played->sample / (sound->seconds * VIEW_SAMPLE_RATE);
    const bool is_steady = played->handle && sound != tuneful && sound->from == sound->to;
    const float left = (1 - share) / (1 - sound->attack);
    const float envelope = is_steady ? 0.6F : share < sound->attack ? view_ease(share / sound->attack) : left * left;
    const float along = is_steady ? 0.5F : 1 - (1 - share) * (1 - share);
    played->phase += (sound->from + (sound->to - sound->from) * along) * pitch / VIEW_SAMPLE_RATE;
    played->phase -= (float)(int32_t)played->phase;
    const uint32_t bits = view_hash((int32_t)played->sample, (int32_t)(played->round & INT32_MAX), played->seed);
    const float white = (float)(bits & 0xFFFFU) / 0x8000 - 1;
    played->filtered += (white - played->filtered) * (sound->open + (sound->shut - sound->open) * along);
    const bool pops = (float)(bits >> 16U) < sound->pops * 0x10000 / VIEW_SAMPLE_RATE;
    played->pop = pops ? fabsf(white) * 0.4F : played->pop > 1e-4F ? played->pop * 0.992F : 0;
    const float flutter =
        sound->flutter > 0 ? 0.65F + 0.35F * wave(share * roundf(sound->seconds * sound->flutter)) : 1;
    const float tone = wave(played->phase) * 0.8F + wave(played->phase * 2) * 0.2F;
    return (tone * sound->tone + played->filtered * sound->noise + played->pop * white) * envelope * flutter;
}

static void mix_voice(voice *played, float *samples, uint32_t count) {
    const uint32_t length = (uint32_t)(played->timbre->seconds * VIEW_SAMPLE_RATE);
    float pitch = pitch_of(played);
    for (size_t i = 0; i < count; i++) {
        const float sample = next_sample(played, pitch);
        for (uint32_t ear = 0; ear < 2; ear++) {
            played->gain[ear] += (played->wanted[ear] - played->gain[ear]) * glide;
            samples[2 * i + ear] += sample * played->gain[ear];
        }
        if (++played->sample == length) {
            played->sample = 0;
            played->round++;
            pitch = pitch_of(played);
        }
        const bool has_faded = played->wanted[0] + played->wanted[1] + played->gain[0] + played->gain[1] < 1e-3F;
        if (has_faded || (played->round && !played->handle)) {
            played->timbre = NULL;
            return;
        }
    }
}

void view_mix_sound(view_mixer *mixer, float *samples, uint32_t count) {
    memset(samples, 0, (size_t)count * 2 * sizeof *samples);
    for (voice *played = mixer->voices; played < mixer->voices + MOST_VOICES; played++) {
        if (played->timbre) {
            mix_voice(played, samples, count);
        }
    }
    // A din is bent towards full scale, and never reaches it.
    for (size_t i = 0; i < (size_t)count * 2; i++) {
        samples[i] /= sqrtf(1 + samples[i] * samples[i]);
    }
}
