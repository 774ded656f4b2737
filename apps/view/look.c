#include "view/look.h"

#include "view/scene.h"

static const char *state_of(ath_world *world, ath_entity entity) {
    const ath_openable *const openable = ath_get(world, entity, ATH_OPENABLE);
    const ath_switchable *const switchable = ath_get(world, entity, ATH_SWITCHABLE);
    const ath_mutable *const life = ath_get(world, entity, ATH_MUTABLE);
    if (ath_has(world, entity, ATH_DEAD)) {
        return openable ? "broken" : "dead";
    }
    if (openable) {
        return openable->open ? "open" : openable->locked ? "locked" : "closed";
    }
    if (switchable) {
        return switchable->on ? "switched-on" : "switched-off";
    }
    return life ? ath_name_of(ath_world_content(world), ATH_KIND_STAGE, life->current) : NULL;
}

view_look view_look_of(const scn_run *run, ath_entity entity, view_look under) {
    ath_world *const world = scn_world(run);
    const char *const name = scn_name_of(run, entity);
    const view_mark mark = view_mark_as(world, entity, name);
    const bool burns = ath_has(world, entity, ATH_ON_FIRE);
    return (view_look){mark.glyph,   view_mix(mark.colour, VIEW_WHITE, burns ? 0.6F : 0),
                       under.paper,  .is_named = scn_is_named(run, entity),
                       .name = name, .state = burns ? "burning" : state_of(world, entity)};
}

static view_look look_of_tile(const scn_run *run, const view_tile *tile) {
    const ath_content *const content = ath_world_content(scn_world(run));
    view_look look = {tile->glyph, tile->ink, view_add(view_mix(tile->paper, tile->haze, tile->haze_share), tile->glow),
                      .is_surface = true};
    look.paper = view_lit(look.paper, VIEW_WHITE);
    if (tile->flags & VIEW_BURNING) {
        look.glyph = '^';
        look.ink = view_mix(tile->ink, VIEW_WHITE, 0.4F);
        look.name = "flames";
    } else if (tile->gas) {
        const view_mark mark = view_mark_of_material(content, tile->gas);
        look.glyph = mark.glyph;
        look.ink = view_mix(mark.colour, VIEW_WHITE, 0.3F);
        look.name = ath_name_of(content, ATH_KIND_MATERIAL, tile->gas);
    } else if (tile->entity) {
        look = view_look_of(run, tile->entity, look);
        look.ink = tile->ink;
    } else {
        look.name = tile->material            ? ath_name_of(content, ATH_KIND_MATERIAL, tile->material)
                    : tile->flags & VIEW_WALL ? "wall"
                                              : NULL;
    }
    return look;
}

view_look view_look_at(const scn_run *run, const view_stage *stage, int32_t tile) {
    const view_look look = look_of_tile(run, &stage->frame.tiles[tile]);
    const ath_entity thing = ((const view_spot *)stage->spots.bytes)[tile].thing;
    const bool is_hidden = stage->frame.tiles[tile].flags & VIEW_BURNING && !scn_is_named(run, thing);
    return thing && !is_hidden ? view_look_of(run, thing, look) : look;
}
