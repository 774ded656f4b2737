// Particles and geometry. None is stored: each is worked out from its burst's seed and age.
#include "view/scene.h"

#include <math.h>

enum { SIDES_OF_A_CIRCLE = 20 };

typedef enum motion { OUTWARDS, RISING, STREAMING } motion;

struct view_spray {
    const char *words;
    view_colour colour; // black for one that depends on the word
    motion motion;
    view_sprite_kind kind;
    uint32_t count;
    float seconds;
    float size;  // of a particle, in cells
    float fall;  // in cells, by the end
    float flash; // how brightly it lights its surroundings
    bool has_shock;
};

// The last is for any other word.
static const view_spray sprays[] = {
    {"explosion blast", {255, 104, 20}, OUTWARDS, VIEW_GLOW, 36, 0.85F, 2.1F, -0.5F, 2.2F, true},
    {"flames fire burn", {255, 150, 50}, RISING, VIEW_FLAME, 9, 0.9F, 1.3F, -0.8F, 1},
    {"blueFlames", {70, 130, 255}, RISING, VIEW_GLOW, 22, 0.9F, 1, -1.1F, 1},
    {"sparks embers lightning", {255, 200, 90}, OUTWARDS, VIEW_GLOW, 18, 0.5F, 0.4F, 0.3F, 0.6F},
    {"sparkle heal holy", {140, 255, 170}, RISING, VIEW_GLOW, 20, 1.1F, 0.5F, -1.2F, 0.7F},
    {"frost ice snow", {170, 220, 255}, RISING, VIEW_GLOW, 16, 1.3F, 0.4F, 0.5F, 0.4F},
    {"droplets splash", {110, 170, 255}, OUTWARDS, VIEW_GLOW, 26, 0.6F, 0.45F, 0.5F},
    {"slick", {120, 96, 40}, OUTWARDS, VIEW_SHADOW, 20, 0.6F, 0.5F, 0.5F},
    {"blood", {200, 24, 32}, OUTWARDS, VIEW_SHADOW, 10, 0.4F, 0.32F, 0.4F},
    {"smoke dust steam", {176, 164, 152}, RISING, VIEW_PUFF, 6, 0.8F, 0.8F, -0.8F},
    {"shimmer", {255, 226, 170}, RISING, VIEW_GLOW, 30, 1, 0.4F, -0.7F, 0.4F},
    {"siphon drain beam", {235, 50, 110}, STREAMING, VIEW_GLOW, 26, 0.8F, 0.6F, 0, 0.5F},
    {"", {0, 0, 0}, OUTWARDS, VIEW_GLOW, 22, 0.8F, 0.55F, -0.3F, 0.6F},
};

void view_choose_spray(view_burst *burst, const char *word) {
    const view_spray *spray = sprays;
    while (*spray->words && !view_is_among(word, spray->words)) {
        spray++;
    }
    burst->spray = spray;
    burst->colour = *spray->words ? spray->colour : view_colour_of("", word);
}

float view_burst_seconds(const view_burst *burst) {
    return burst->spray && !burst->sides ? burst->spray->seconds : 0.9F;
}

// From 0 to 1.
static float age_of(const view_stage *stage, const view_burst *burst) {
    return (float)(stage->now - burst->born) / view_burst_seconds(burst);
}

void view_light_burst(view_stage *stage, const view_burst *burst, bool lasts) {
    const float strength = lasts ? 1 : 1 - view_ease(age_of(stage, burst));
    view_lamp lamp = burst->lamp;
    lamp.at = burst->at;
    lamp.colour = view_scale(lamp.colour, strength * 1.5F);
    view_add_lamp(stage, lamp);
    if (burst->spray && burst->spray->flash > 0) {
        view_add_lamp(stage, (view_lamp){burst->at, view_scale(burst->colour, burst->spray->flash * strength),
                                         burst->reach * 2 + 2.5F});
    }
}

static view_point heading(float turns) {
    return (view_point){cosf(turns * VIEW_TURN), sinf(turns * VIEW_TURN)};
}

static void show_particle(view_stage *stage, const view_burst *burst, view_point origin, uint32_t seed, float age) {
    const view_spray *const spray = burst->spray;
    const float far = sqrtf(view_roll(seed, 2));
    const float left = 1 - age;
    const view_point way = heading(view_roll(seed, 1));
    view_point at;
    if (spray->motion == STREAMING) {
        at = view_along(view_between(burst->other, origin, age), way, sinf(age * VIEW_TURN / 2) * 0.3F);
    } else {
        at = view_along(origin, way, burst->reach * far * (spray->motion == RISING ? 0.7F : 1 - left * left * left));
        at.y += spray->fall * (spray->motion == RISING ? age - 0.2F : age * age);
    }
    const bool is_light = spray->kind == VIEW_GLOW;
    const view_colour young = view_mix(burst->colour, (view_colour){255, 250, 210}, is_light ? left * left * 0.4F : 0);
    if (view_spot_in_sight(stage, at)) {
        view_add_sprite(
            stage, (view_sprite){spray->kind, at, spray->size * (0.55F + 0.6F * view_roll(seed, 3)), young,
                                 view_ease(left * 1.6F) * view_ease(0.3F + age * 8) * (spray->has_shock ? 0.6F : 1),
                                 fmodf(age * 2 + far, 1)});
    }
}

static void show_spray(view_stage *stage, const view_burst *burst, view_point origin, bool lasts) {
    const view_spray *const spray = burst->spray;
    const float age = age_of(stage, burst);
    for (uint32_t i = 0; i < spray->count; i++) {
        const uint32_t seed = view_hash((int32_t)i, 0, burst->seed);
        const double lives = stage->now / spray->seconds + view_roll(seed, 0);
        const float own_age = lasts ? (float)(lives - floor(lives)) : age * (1 + view_roll(seed, 0) * 0.7F);
        if (own_age < 1) {
            show_particle(stage, burst, origin, lasts ? seed + 2 * (uint32_t)(int64_t)lives : seed, own_age);
        }
    }
    if (spray->has_shock && !lasts && age < 0.5F && view_spot_in_sight(stage, origin)) {
        const float left = 1 - age * 2;
        const float across = (burst->reach + 0.8F) * 2;
        view_add_sprite(stage, (view_sprite){VIEW_GLOW, origin, across, {255, 236, 190}, left * left});
        view_add_sprite(stage, (view_sprite){VIEW_RING, origin, across * (1.25F - left * left), {255, 200, 130}, left});
    }
}

// A slowly turning figure of light.
static void show_geometry(view_stage *stage, const view_burst *burst, view_point origin, float opacity) {
    const float turned = (float)fmod(stage->now * 0.1, 1);
    const float radius = GREATER(burst->reach, 0.95F);
    view_add_sprite(stage, (view_sprite){VIEW_GLOW, origin, radius * 3, burst->outline, opacity * 0.3F});
    view_add_sprite(stage, (view_sprite){VIEW_RING, origin, radius * 2.3F, burst->outline, opacity});
    for (uint32_t i = 0; burst->sides < SIDES_OF_A_CIRCLE && i < burst->sides; i++) {
        const view_point from = view_along(origin, heading(turned + (float)i / (float)burst->sides), radius);
        const view_point to = view_along(origin, heading(turned + (float)(i + 1) / (float)burst->sides), radius);
        view_add_sprite(stage, (view_sprite){VIEW_RAY, from, 0.12F, burst->outline, opacity, .to = to});
    }
}

void view_show_burst(view_stage *stage, const view_burst *burst, bool lasts) {
    const view_point origin = view_along(burst->at, burst->anchor, 1);
    if (burst->spray && stage->is_detailed) {
        show_spray(stage, burst, origin, lasts);
    }
    if (burst->sides && view_spot_in_sight(stage, origin)) {
        show_geometry(stage, burst, origin, lasts ? 1 : view_ease((1 - age_of(stage, burst)) * 2));
    }
}
