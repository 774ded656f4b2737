#include "view/appearance.h"

#include "scenario/text.h"

#include <string.h>

// -1 for what is not one.
static int32_t hex_digit(char letter) {
    const int32_t lower = (int32_t)((uint32_t)letter | 0x20U);
    return letter >= '0' && letter <= '9' ? letter - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

view_colour view_colour_of(const char *tint, const char *name) {
    uint32_t bits = 0;
    uint32_t digits = 0;
    while (*tint == '#' && hex_digit(tint[digits + 1]) >= 0) {
        bits = bits << 4U | (uint32_t)hex_digit(tint[++digits]);
    }
    if (digits == 3) {
        return (view_colour){(float)(bits >> 8U) * 17, (float)(bits >> 4U & 15U) * 17, (float)(bits & 15U) * 17};
    }
    bits = digits == 6 ? bits : (uint32_t)ath_name_hash(name);
    const view_colour colour = {(float)(bits >> 16U & 255U), (float)(bits >> 8U & 255U), (float)(bits & 255U)};
    return digits == 6 ? colour : view_mix(colour, VIEW_WHITE, 0.4F);
}

static uint32_t first_letter(const char *text, uint32_t otherwise) {
    const uint32_t letter = text_next(&text);
    return text_is_control(letter) ? otherwise : letter;
}

view_rank view_rank_of(const ath_world *world, ath_entity entity) {
    if (ath_has(world, entity, ATH_HEALTH) || ath_has(world, entity, ATH_CREATURE)) {
        const bool is_thing = ath_has(world, entity, ATH_OPENABLE) ||
                              (ath_has(world, entity, ATH_CONTAINER) && !ath_has(world, entity, ATH_CREATURE));
        return ath_has(world, entity, ATH_DEAD) ? VIEW_CORPSE : is_thing ? VIEW_THING : VIEW_CREATURE;
    }
    if (ath_has(world, entity, ATH_PROJECTILE)) {
        return VIEW_MISSILE;
    }
    const bool stands_out = ath_has(world, entity, ATH_SPELLBOOK) || ath_has(world, entity, ATH_BLOCKING) ||
                            ath_has(world, entity, ATH_SPRING) || ath_has(world, entity, ATH_DRAIN);
    return stands_out ? VIEW_THING : VIEW_SCENERY;
}

const ath_material *view_material_of(ath_world *world, ath_entity entity) {
    const ath_id *const made_of = ath_get(world, entity, ATH_MATERIAL);
    return made_of ? ath_definition(ath_world_content(world), ATH_KIND_MATERIAL, *made_of) : NULL;
}

static const char *title_of(ath_world *world, ath_entity entity) {
    const ath_name *const name = ath_get(world, entity, ATH_NAME);
    const ath_id *const prefab = ath_get(world, entity, ATH_PREFAB);
    if (name && name->text) {
        return ath_string(world, name->text);
    }
    // A prefab that is written in place is named by its path, as in "scenario.entities.mage".
    const char *const path = ath_name_of(ath_world_content(world), ATH_KIND_PREFAB, prefab ? *prefab : 0);
    return strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
}

// An entity with no appearance of its own looks like its material, or else like its name.
static view_mark plain_mark_of(ath_world *world, ath_entity entity, const char *name) {
    const ath_appearance *const own = ath_get(world, entity, ATH_APPEARANCE);
    if (own && own->glyph && own->tint) {
        const char *const tint = ath_string(world, own->tint);
        return (view_mark){first_letter(ath_string(world, own->glyph), '?'), view_colour_of(tint, tint)};
    }
    const ath_content *const content = ath_world_content(world);
    const ath_material *const material = view_material_of(world, entity);
    const ath_appearance shared = material ? material->appearance : (ath_appearance){0};
    const char *const glyph =
        own && own->glyph ? ath_string(world, own->glyph) : ath_content_string(content, shared.glyph);
    const char *const tint = own && own->tint ? ath_string(world, own->tint) : ath_content_string(content, shared.tint);
    const char *const title = name ? name : title_of(world, entity);
    return (view_mark){first_letter(glyph, ath_has(world, entity, ATH_PROJECTILE) ? '*' : first_letter(title, '?')),
                       view_colour_of(tint, title)};
}

// A door's glyph is for when it is shut.
view_mark view_mark_as(ath_world *world, ath_entity entity, const char *name) {
    static const view_colour ashen = {110, 96, 96};
    const view_mark mark = plain_mark_of(world, entity, name);
    if (ath_has(world, entity, ATH_DEAD)) {
        return (view_mark){'%', view_mix(mark.colour, ashen, 0.55F)};
    }
    const ath_openable *const openable = ath_get(world, entity, ATH_OPENABLE);
    if (openable && openable->open) {
        return (view_mark){'\'', mark.colour};
    }
    const ath_switchable *const switchable = ath_get(world, entity, ATH_SWITCHABLE);
    return switchable ? (view_mark){mark.glyph, view_mix(mark.colour, switchable->on ? VIEW_WHITE : VIEW_BLACK, 0.3F)}
                      : mark;
}

view_mark view_mark_of(ath_world *world, ath_entity entity) {
    return view_mark_as(world, entity, NULL);
}

static view_mark mark_from(const ath_content *content, ath_appearance appearance, const char *name,
                           uint32_t otherwise) {
    return (view_mark){first_letter(ath_content_string(content, appearance.glyph), otherwise),
                       view_colour_of(ath_content_string(content, appearance.tint), name)};
}

view_mark view_mark_of_material(const ath_content *content, ath_id material) {
    const ath_material *const definition = ath_definition(content, ATH_KIND_MATERIAL, material);
    return mark_from(content, definition ? definition->appearance : (ath_appearance){0},
                     ath_name_of(content, ATH_KIND_MATERIAL, material),
                     definition && definition->gas.rate > 0 ? 'o' : '~');
}

view_mark view_mark_of_word(const ath_content *content, const char *word) {
    const ath_prefab *const prefab = ath_definition(content, ATH_KIND_PREFAB, ath_find(content, ATH_KIND_PREFAB, word));
    uint32_t count = 0;
    const ath_part *const parts = ath_content_items(content, prefab ? prefab->components : 0, &count);
    ath_appearance appearance = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].kind == ATH_APPEARANCE && parts[i].value) {
            appearance = *(const ath_appearance *)ath_content_items(content, parts[i].value, NULL);
        }
    }
    return mark_from(content, appearance, word, first_letter(word, '?'));
}
