#include "view/look.h"

#include "scenario/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_A_CELL = 32 };

static const view_colour black = {0, 0, 0}, white = {255, 255, 255};
static const view_colour low_ground = {24, 22, 22}, high_ground = {132, 108, 84};
static const view_colour dark_rock = {52, 50, 56}, light_rock = {74, 71, 78};
static const view_colour ember = {150, 24, 8}, flame = {255, 128, 16}, blaze = {255, 232, 120};

view_colour view_mix(view_colour from, view_colour to, float share) {
    share = fminf(fmaxf(share, 0), 1);
    return (view_colour){from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
                         from.blue + (to.blue - from.blue) * share};
}

// From 0 to 1, and always the same for one cell and beat.
static float noise(ath_cell cell, uint32_t beat) {
    uint32_t bits = (uint32_t)cell.x * 0x9E3779B1U ^ (uint32_t)cell.y * 0x85EBCA77U ^ beat * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12U) * 0x297A2D39U;
    return (float)(bits >> 16U) / 0xFFFF;
}

// Glides from one beat's noise to the next, each cell out of step with the others.
static float flicker(ath_cell cell, double beats) {
    beats = fmod(beats, 1e6) + noise(cell, 0);
    const float from = noise(cell, (uint32_t)beats + 1);
    return from + (noise(cell, (uint32_t)beats + 2) - from) * (float)(beats - floor(beats));
}

// "#4f7942" or "#4a4". Anything else gets a light colour that depends on the name.
static view_colour colour_of(const char *tint, const char *name) {
    const size_t digits = *tint == '#' ? strspn(tint + 1, "0123456789abcdefABCDEF") : 0;
    const unsigned long bits = digits ? strtoul(tint + 1, NULL, 16) : (unsigned long)ath_name_hash(name);
    if (digits == 3) {
        return (view_colour){(float)(bits >> 8U) * 17, (float)(bits >> 4U & 15U) * 17, (float)(bits & 15U) * 17};
    }
    const view_colour colour = {(float)(bits >> 16U & 255U), (float)(bits >> 8U & 255U), (float)(bits & 255U)};
    return digits == 6 ? colour : view_mix(colour, white, 0.4F);
}

static uint32_t first_letter(const char *text, uint32_t otherwise) {
    const uint32_t letter = text_next(&text);
    return text_is_control(letter) ? otherwise : letter;
}

static view_look look_of_terrain(const ath_world *world, ath_cell cell) {
    const ath_terrain terrain = ath_get_terrain(world, cell.x, cell.y);
    if (terrain.solid) {
        const view_colour rock = view_mix(dark_rock, light_rock, noise(cell, 0));
        return (view_look){'#', view_mix(rock, white, 0.12F), rock, .is_surface = true, .name = "wall"};
    }
    const float height = (float)terrain.floor / (float)ath_get_settings(ath_world_content(world))->ceiling;
    const view_colour ground = view_mix(low_ground, high_ground, height + noise(cell, 0) * 0.04F);
    return (view_look){'.', view_mix(ground, white, 0.16F), ground, .is_surface = true};
}

static view_look in_flames(view_look look, ath_cell cell, double moment) {
    const float heat = flicker(cell, moment * 9);
    look.paper = view_mix(ember, flame, heat * (look.is_named ? 0.5F : 0.9F));
    look.ink = view_mix(flame, look.is_named ? white : blaze, 0.6F + heat);
    look.glyph = look.is_named ? look.glyph : '^';
    look.is_surface = !look.is_named;
    look.glow = 0.6F + 0.4F * heat;
    look.name = look.is_named ? look.name : "flames";
    look.state = look.is_named ? "burning" : NULL;
    return look;
}

static view_look look_of_fluid(const ath_world *world, ath_id fluid, view_look under, ath_cell cell, double moment) {
    const ath_content *const content = ath_world_content(world);
    const ath_material *const material = ath_definition(content, ATH_KIND_MATERIAL, fluid);
    view_look look = {.glyph = first_letter(ath_content_string(content, material->appearance.glyph), '~'),
                      .is_surface = true,
                      .name = ath_name_of(content, ATH_KIND_MATERIAL, fluid)};
    const view_colour tint = colour_of(ath_content_string(content, material->appearance.tint), look.name);
    const float depth = (float)ath_fluid_depth(world, fluid, cell.x, cell.y) / ATH_UNIT;
    const float ripple = flicker(cell, moment * 1.5);
    if (material->burns.always) {
        // What burns for ever shines, and the more the deeper it lies.
        const float heat = depth / (depth + 0.5F) + (ripple - 0.5F) * 0.35F;
        look.paper = view_mix(view_mix(view_mix(tint, black, 0.6F), tint, heat * 1.8F), blaze, (heat - 0.55F) * 1.3F);
        look.ink = view_mix(look.paper, blaze, 0.25F + ripple * 0.6F);
        look.glow = fminf(0.4F + heat, 1);
        return look;
    }
    // What lies below shows through shallows, and depths are dark.
    look.paper = view_mix(under.paper, view_mix(tint, black, depth / (depth + 3) * 0.9F), 0.3F + depth * 1.2F);
    look.ink = view_mix(view_mix(look.paper, tint, 0.7F), white, 0.05F + ripple * 0.35F);
    look.glow = under.glow / 2;
    return material->burns.fuel > 0 && ath_cell_burning(world, cell.x, cell.y) ? in_flames(look, cell, moment) : look;
}

// What shows through the top layer: the deepest of the other liquids, or 0.
static ath_id fluid_under(const ath_world *world, ath_id top, ath_cell cell) {
    const ath_content *const content = ath_world_content(world);
    ath_id deepest = 0;
    ath_amount most = 0;
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_MATERIAL); id++) {
        const bool is_gas = ((const ath_material *)ath_definition(content, ATH_KIND_MATERIAL, id))->gas.rate > 0;
        const ath_amount depth = id == top || is_gas ? 0 : ath_fluid_depth(world, id, cell.x, cell.y);
        deepest = depth > most ? id : deepest;
        most = GREATER(depth, most);
    }
    return deepest;
}

// A wisp tints what lies under it, and a cloud covers it.
static view_look under_gas(const ath_world *world, ath_id gas, view_look look, ath_cell cell, double moment) {
    const ath_content *const content = ath_world_content(world);
    const ath_material *const material = ath_definition(content, ATH_KIND_MATERIAL, gas);
    const char *const name = ath_name_of(content, ATH_KIND_MATERIAL, gas);
    const view_colour tint = colour_of(ath_content_string(content, material->appearance.tint), name);
    const float thickness = (float)ath_fluid_depth(world, gas, cell.x, cell.y) / (float)material->gas.thick_at;
    look.paper = view_mix(look.paper, tint, thickness / (thickness + 1) * (0.6F + 0.2F * flicker(cell, moment * 2)));
    if (thickness >= 1) {
        look.glyph = first_letter(ath_content_string(content, material->appearance.glyph), 'o');
        look.ink = view_mix(tint, white, 0.3F);
        look.name = name;
    }
    return look;
}

// An entity with no appearance of its own looks like its material.
static void appearance_of(ath_world *world, ath_entity entity, const char **glyph, const char **tint) {
    const ath_content *const content = ath_world_content(world);
    const ath_appearance *const own = ath_get(world, entity, ATH_APPEARANCE);
    const ath_id *const made_of = ath_get(world, entity, ATH_MATERIAL);
    const ath_material *const material = made_of ? ath_definition(content, ATH_KIND_MATERIAL, *made_of) : NULL;
    const ath_appearance shared = material ? material->appearance : (ath_appearance){0};
    *glyph = own && own->glyph ? ath_string(world, own->glyph) : ath_content_string(content, shared.glyph);
    *tint = own && own->tint ? ath_string(world, own->tint) : ath_content_string(content, shared.tint);
}

// A door's glyph is for when it is shut.
static view_look in_its_state(ath_world *world, ath_entity entity, view_look look) {
    const ath_openable *const openable = ath_get(world, entity, ATH_OPENABLE);
    const ath_switchable *const switchable = ath_get(world, entity, ATH_SWITCHABLE);
    if (openable) {
        look.glyph = openable->open ? '\'' : look.glyph;
        look.state = openable->open ? "open" : openable->locked ? "locked" : "closed";
    } else if (switchable) {
        look.ink = view_mix(look.ink, switchable->on ? white : black, 0.3F);
        look.state = switchable->on ? "switched-on" : "switched-off";
    }
    return look;
}

view_look view_look_of(const scn_run *run, ath_entity entity, view_look under, ath_cell cell, double moment) {
    ath_world *const world = scn_world(run);
    const ath_mutable *const life = ath_get(world, entity, ATH_MUTABLE);
    view_look look = {.paper = under.paper,
                      .glow = under.glow,
                      .is_named = scn_is_named(run, entity),
                      .name = scn_name_of(run, entity),
                      .state = life ? ath_name_of(ath_world_content(world), ATH_KIND_STAGE, life->current) : NULL};
    const char *glyph;
    const char *tint;
    appearance_of(world, entity, &glyph, &tint);
    const bool is_flying = ath_has(world, entity, ATH_PROJECTILE);
    look.glyph = first_letter(glyph, is_flying ? '*' : first_letter(look.name, '?'));
    look.ink = colour_of(tint, look.name);
    look = in_its_state(world, entity, look);
    if (ath_has(world, entity, ATH_DEAD)) {
        look.glyph = '%';
        look.ink = view_mix(look.ink, light_rock, 0.5F);
        look.state = ath_has(world, entity, ATH_OPENABLE) ? "broken" : "dead";
    } else if (is_flying) {
        look.glow = 0.5F;
    } else if (!look.is_named && !ath_has(world, entity, ATH_HEALTH) && !ath_has(world, entity, ATH_SPELLBOOK)) {
        // Scenery colours its ground, a little unevenly, so that a field of it reads as one.
        look.ink = view_mix(look.ink, black, noise(cell, 0) * 0.25F);
        look.paper = view_mix(look.paper, look.ink, 0.26F);
    }
    return ath_has(world, entity, ATH_ON_FIRE) ? in_flames(look, cell, moment) : look;
}

enum { SCENERY = 1, FLUID_LEVEL, ITEM, FIRE, CREATURE, PROJECTILE, NAMED_THING, NAMED_CREATURE };

// Whoever stands in a doorway, or on a key or a corpse, hides it.
static int prominence(const scn_run *run, ath_entity entity) {
    const ath_world *const world = scn_world(run);
    const bool has_health = ath_has(world, entity, ATH_HEALTH);
    const bool is_creature = has_health && ath_alive(world, entity) && !ath_has(world, entity, ATH_OPENABLE);
    if (scn_is_named(run, entity)) {
        return is_creature ? NAMED_CREATURE : NAMED_THING;
    }
    return ath_has(world, entity, ATH_PROJECTILE)                ? PROJECTILE
           : is_creature                                         ? CREATURE
           : ath_has(world, entity, ATH_ON_FIRE)                 ? FIRE
           : has_health || ath_has(world, entity, ATH_SPELLBOOK) ? ITEM
                                                                 : SCENERY;
}

view_look view_look_at(const scn_run *run, ath_cell cell, double moment) {
    ath_world *const world = scn_world(run);
    view_look look = look_of_terrain(world, cell);
    const ath_id fluid = ath_top_fluid(world, cell.x, cell.y);
    if (fluid) {
        const ath_id lower = fluid_under(world, fluid, cell);
        look = lower ? look_of_fluid(world, lower, look, cell, moment) : look;
        look = look_of_fluid(world, fluid, look, cell, moment);
    }
    const ath_id gas = ath_thickest_gas(world, cell.x, cell.y);
    look = gas ? under_gas(world, gas, look, cell, moment) : look;
    ath_entity found[MOST_IN_A_CELL];
    const uint32_t count = ath_entities_at(world, cell.x, cell.y, found, MOST_IN_A_CELL);
    ath_entity top = 0;
    int highest = fluid ? FLUID_LEVEL : 0;
    for (uint32_t i = 0; i < LESSER(count, (uint32_t)MOST_IN_A_CELL); i++) {
        const int level = prominence(run, found[i]);
        top = level >= highest ? found[i] : top;
        highest = GREATER(level, highest);
    }
    return top ? view_look_of(run, top, look, cell, moment) : look;
}
